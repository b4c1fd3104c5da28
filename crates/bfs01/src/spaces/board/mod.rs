//! Grids whose moves the caller states.
//!
//! A state is `(layer * rows + row) * cols + col`. [`moves`] has the steps as plain data.

mod builder;
mod moves;
mod rules;
mod step;
mod verbs;

use std::fmt;

pub use builder::BoardBuilder;
pub use step::Step;

use crate::kernels::lattice::{self, Lattice, describe};
use crate::kernels::tiles::board::BoardKernel;
use crate::{Cell, Error, Result, Scratch, Wrap};
use moves::Moves;

/// A 2-D array of cells, and the [`Step`]s that may be made on it.
///
/// Of steps that join the same two states the cheapest counts. No list of edges is built: a board
/// takes a bit a cell for each distinct mask.
///
/// *Layers* hold a little more state, such as a heading or the keys held. With one layer a state is
/// `(row, col)`. With more it is `(layer, row, col)`, and a bare `(row, col)` as a source or a target
/// is that cell in every layer. A move that stays on its cell is none of a path's
/// [`steps`](crate::Path::steps).
///
/// ```
/// use bfs01::{Board, Query, Step};
///
/// // Moving left costs 1, and the corner can be reached only by a knight's jump.
/// let board = Board::new(&[3, 3], [Step::new((0, -1), 1), Step::new((2, 1), 0)])?;
/// let path = board.path(&Query::between((0, 2), (2, 2)))?.unwrap();
/// assert_eq!(path.nodes(), [(0, 2), (0, 1), (2, 2)]);
/// assert_eq!(path.cost(), 1);
/// # Ok::<(), bfs01::Error>(())
/// ```
#[derive(Clone)]
pub struct Board {
    /// It has three axes only if there are several layers.
    lattice: Lattice,
    steps: Vec<Step>,
    links: Vec<(Cell, Cell, u32)>,
    moves: Moves,
    tiles: Option<BoardKernel>,
    scratch: Scratch,
}

impl Board {
    /// The most states, which are layers times rows times columns.
    pub const MAX_STATES: usize = lattice::MAX_CELLS;
    /// The most layers.
    pub const MAX_LAYERS: usize = 1 << 16;
    /// The most [`Step`]s.
    pub const MAX_STEPS: usize = 1 << 20;

    /// A board of one layer whose `shape` is `[rows, cols]`.
    pub fn new(shape: &[usize], steps: impl IntoIterator<Item = Step>) -> Result<Self> {
        Self::builder(shape).build(steps)
    }

    /// Starts a board whose `shape` is `[rows, cols]`.
    pub fn builder(shape: &[usize]) -> BoardBuilder {
        BoardBuilder::new(shape)
    }

    /// The shape of an array of states: `[rows, cols]`, or with several layers `[layers, rows, cols]`.
    pub fn shape(&self) -> &[usize] {
        self.lattice.shape()
    }

    /// The number of layers.
    pub fn layers(&self) -> usize {
        self.lattice.extents[0]
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.lattice.extents[1]
    }

    /// The number of columns.
    pub fn cols(&self) -> usize {
        self.lattice.extents[2]
    }

    /// The number of states, which is never 0.
    #[expect(clippy::len_without_is_empty)]
    pub fn len(&self) -> usize {
        self.lattice.len()
    }

    /// Which edges join.
    pub fn wrap(&self) -> Wrap {
        self.moves.wrap
    }

    /// The steps, as they were given.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// The links, as they were given: from, to and cost.
    pub fn links(&self) -> &[(Cell, Cell, u32)] {
        &self.links
    }

    /// The name of the kernel that searches this board, for reports. The names may change.
    pub fn kernel(&self) -> &'static str {
        let mut costs =
            self.steps.iter().map(Step::cost).chain(self.links.iter().map(|link| link.2));
        let general = if costs.any(|cost| cost > 1) { "buckets" } else { "deque" };
        self.tiles.as_ref().map_or(general, BoardKernel::name)
    }

    /// Where a state stands in an array of [`shape`](Self::shape).
    pub fn index(&self, cell: impl Into<Cell>) -> Result<usize> {
        let cell = cell.into();
        match locate(&self.lattice, cell)? {
            (None, _) if self.layers() > 1 => Err(Error::invalid(format!(
                "cell {cell} is in each of the board's {} layers; name one, as in 0,{cell}",
                self.layers()
            ))),
            (layer, place) => Ok(self.moves.state(layer.unwrap_or(0), place) as usize),
        }
    }

    /// The state at an index of such an array.
    ///
    /// # Panics
    ///
    /// If `index` is not below [`len`](Self::len).
    pub fn cell(&self, index: usize) -> Cell {
        assert!(index < self.len(), "index {index} is outside a board of {} states", self.len());
        self.lattice.cell(self.lattice.coords(index as u32))
    }
}

/// The layer of a cell, if it names one, and its place within a layer.
fn locate(lattice: &Lattice, cell: Cell) -> Result<(Option<u32>, u32)> {
    let shape = &lattice.extents[usize::from(cell.layer().is_none())..];
    let Some([layer, row, col]) = cell.within(shape) else {
        let board = match (describe(&lattice.extents[1..]), lattice.extents[0]) {
            (sides, 1) => format!("the {sides} board"),
            (sides, layers) => format!("the {sides} board of {layers} layers"),
        };
        return Err(Error::out_of_bounds(format!("cell {cell}"), board));
    };
    Ok((cell.layer().map(|_| layer), lattice.index([0, row, col])))
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Board")
            .field("shape", &self.shape())
            .field("steps", &self.steps.len())
            .field("links", &self.links.len())
            .field("wrap", &self.wrap())
            .finish_non_exhaustive()
    }
}
