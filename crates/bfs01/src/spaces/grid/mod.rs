//! Maps, images, rasters and volumes.
//!
//! [`model`] has the moves of each cost model, and [`preset_model`] those that [`presets`] change.
//! [`dispatch`] picks the kernel for each question.

mod arrow;
mod batch;
mod builder;
mod cell;
mod certificate;
mod connect;
mod dispatch;
mod guided;
mod hex;
mod layered;
mod lengths;
mod model;
mod preset_model;
mod presets;
mod radius;
mod rules;
mod store;
#[cfg(test)]
mod tests;
mod two_way;
mod verbs;

use std::fmt;
use std::sync::OnceLock;

pub use arrow::Arrow;
pub use builder::{GridBuilder, GridPayFor, Measure};
pub use cell::Cell;
pub use connect::Connection;
pub use hex::Hex;
pub use store::CellValue;

use crate::kernels::jump_points::Floor;
use crate::kernels::lattice::{self, Coords, Lattice};
use crate::kernels::tiles::BitKernel;
use crate::kernels::tiles::board::BoardKernel;
use crate::pool::Pool;
use crate::{Result, Scratch, Wrap};
use presets::{GridMove, Presets};
use store::{Lookup, Store};

/// A 2-D or 3-D array of cells, each free, paid or blocked.
///
/// A move pays for the cell that it enters; the start is not charged. A grid of zeros and ones
/// takes two bits a cell and is searched 64 cells at a time. A blocked source is
/// [`Error::BlockedSource`](crate::Error::BlockedSource); a blocked target cannot be reached.
///
/// A grid keeps the memory of its finished searches, so a short query costs what it visits and not
/// what the grid holds. It can be searched from several threads at once.
///
/// ```
/// use bfs01::{Grid, Query};
///
/// let walls: [u8; 12] = [
///     0, 0, 0, 1,
///     1, 1, 1, 1,
///     0, 1, 0, 0,
/// ];
/// let grid = Grid::new(&[3, 4], &walls)?;
/// let path = grid.path(&Query::between((0, 0), (2, 3)))?.unwrap();
/// assert_eq!((path.cost(), path.steps()), (1, 5));
/// assert_eq!(*path.paid().next().unwrap().to(), (1, 2));
/// # Ok::<(), bfs01::Error>(())
/// ```
#[derive(Clone)]
pub struct Grid {
    lattice: Lattice,
    store: Store,
    corner_cutting: bool,
    /// Whether corner cutting is forbidden and there is a corner that could be cut.
    guard_corners: bool,
    pay_for: GridPayFor,
    then: Measure,
    presets: Presets,
    /// Whether a preset or arrows change anything, so that the lattice alone does not give the moves.
    has_presets: bool,
    moves: Vec<GridMove>,
    /// The states of a cell: 1 unless turns cost.
    headings: u32,
    /// No move is cheaper. It is 0 if that is too weak a bound to guide a search.
    step_price: u32,
    bit_kernel: Option<BitKernel>,
    board_kernel: Option<BoardKernel>,
    /// The free cells, once a search for the least length has wanted them.
    floor: OnceLock<Box<Floor>>,
    guided: Pool<guided::Scratch>,
    scratch: Scratch,
}

impl Grid {
    /// The most cells that a grid may have.
    pub const MAX_CELLS: usize = lattice::MAX_CELLS;
    /// The most moves that can be [stated](GridBuilder::moves).
    pub const MAX_MOVES: usize = 1024;

    /// A grid of `shape` with no diagonal moves, from the cost of each cell in row-major order.
    pub fn new<T: CellValue>(shape: &[usize], costs: &[T]) -> Result<Self> {
        Self::builder(shape).build(costs)
    }

    /// Starts a grid of `shape`, which is `[rows, cols]` or `[layers, rows, cols]`.
    pub fn builder(shape: &[usize]) -> GridBuilder {
        GridBuilder::new(shape)
    }

    /// The extent of each axis.
    pub fn shape(&self) -> &[usize] {
        self.lattice.shape()
    }

    /// The number of cells, which is never 0.
    #[expect(clippy::len_without_is_empty)]
    pub fn len(&self) -> usize {
        self.lattice.len()
    }

    /// How many neighbours a cell has.
    pub fn neighbors(&self) -> usize {
        if self.presets.hex.is_some() { 6 } else { self.moves.len() }
    }

    /// How the cells stand as hexagons, if they do.
    pub fn hex(&self) -> Option<Hex> {
        self.presets.hex
    }

    /// Which edges join.
    pub fn wrap(&self) -> Wrap {
        self.presets.wrap
    }

    /// The offsets and costs that were given to [`GridBuilder::moves`].
    pub fn stated_moves(&self) -> Option<&[((i32, i32), u32)]> {
        self.presets.moves.as_deref()
    }

    /// What was given to [`GridBuilder::turn_cost`], or 0.
    pub fn turn_cost(&self) -> u32 {
        self.presets.turn_cost.unwrap_or(0)
    }

    /// Whether a diagonal move may pass a blocked cell.
    pub fn corner_cutting(&self) -> bool {
        self.corner_cutting
    }

    /// What a move pays for.
    pub fn pay_for(&self) -> GridPayFor {
        self.pay_for
    }

    /// What decides between the cheapest paths.
    pub fn then(&self) -> Measure {
        self.then
    }

    /// The name of the kernel that searches this grid, for reports. The names may change.
    pub fn kernel(&self) -> &'static str {
        let tiles = self
            .bit_kernel
            .as_ref()
            .map(BitKernel::name)
            .or(self.board_kernel.as_ref().map(BoardKernel::name));
        match (tiles, &self.store, self.pay_for) {
            (Some(name), ..) => name,
            (None, Store::Bytes(_) | Store::Words(_), GridPayFor::Cells) => "buckets",
            _ if self.has_presets && self.dearest_move() > 1 => "buckets",
            _ => "deque",
        }
    }

    /// Where a cell stands in row-major order.
    pub fn index(&self, cell: impl Into<Cell>) -> Result<usize> {
        Ok(self.lattice.index(self.lattice.locate(cell.into())?) as usize)
    }

    /// The cell at a row-major index.
    ///
    /// # Panics
    ///
    /// If `index` is not below [`len`](Self::len).
    pub fn cell(&self, index: usize) -> Cell {
        assert!(index < self.len(), "index {index} is outside a grid of {} cells", self.len());
        self.lattice.cell(self.lattice.coords(index as u32))
    }

    /// The value of a cell; `None` if it is blocked or outside the grid.
    pub fn value(&self, cell: impl Into<Cell>) -> Option<u32> {
        self.value_at(cell.into().within(self.shape())?)
    }

    /// Copies out one row, counting on across layers. A blocked cell's value reads as 0.
    ///
    /// # Panics
    ///
    /// If there is no such row, or a slice is not as long as a row.
    pub fn read_row(&self, row: usize, values: &mut [u32], blocked: &mut [bool]) {
        let [layers, rows, cols] = self.lattice.extents;
        assert!(row < layers * rows && values.len() == cols && blocked.len() == cols);
        self.store.read_row(&self.lattice, row, values, blocked);
    }

    /// The cells on the grid's edges, or a volume's faces, that can be walked.
    pub fn border(&self) -> Vec<Cell> {
        let [layers, rows, cols] = self.lattice.extents.map(|extent| extent as u32);
        let mut border = Vec::new();
        for (layer, row) in (0..layers).flat_map(|layer| (0..rows).map(move |row| (layer, row))) {
            let ends_only = cols > 2 && self.lattice.is_interior([layer, row, 1]);
            let line = (0..cols).step_by(if ends_only { cols as usize - 1 } else { 1 });
            let walkable = line.map(|col| [layer, row, col]).filter(|&at| self.is_walkable(at));
            border.extend(walkable.map(|at| self.lattice.cell(at)));
        }
        border
    }

    /// No move costs more.
    fn dearest_move(&self) -> u64 {
        let paid = match self.pay_for {
            GridPayFor::Cells => self.store.ceiling(),
            GridPayFor::Borders | GridPayFor::Arrows => 1,
            GridPayFor::Turns => 0,
        };
        let own = self.moves.iter().map(|way| way.cost).max().unwrap_or(0);
        [paid, own, self.price_of_turn()].map(u64::from).iter().sum()
    }

    fn value_at(&self, at: Coords) -> Option<u32> {
        self.store.value(at, self.lattice.index(at))
    }

    fn is_walkable(&self, at: Coords) -> bool {
        self.value_at(at).is_some_and(|value| value == 0 || self.pay_for != GridPayFor::Turns)
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Grid")
            .field("shape", &self.shape())
            .field("neighbors", &self.neighbors())
            .field("pay_for", &self.pay_for)
            .finish_non_exhaustive()
    }
}
