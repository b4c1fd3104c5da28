//! Building a grid.

use super::presets::{GridMove, Presets};
use super::store::{CellValue, Loader, Store};
use super::{Arrow, Grid, Hex, radius};
use crate::kernels::lattice::{Lattice, describe};
use crate::kernels::scalar::MAX_STATES;
use crate::kernels::tiles::{BitKernel, Tiling, Tuning};
use crate::{Error, Result, Wrap, memory};

/// Short rows are loaded together, about this many cells at a time.
const CELLS_PER_LOAD: usize = 1 << 14;

/// What a move on a grid pays for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum GridPayFor {
    /// The cell that it enters: each value is a cost.
    #[default]
    Cells,
    /// A change of value: each value is a class, and a move between two classes costs 1.
    Borders,
    /// A change of heading, which costs 1. The first heading is free, and only cells of value 0
    /// can be walked.
    Turns,
    /// Leaving a cell other than along its arrow, which costs 1: each value is an [`Arrow`]'s, or 0.
    Arrows,
}

/// What decides between a grid's cheapest paths.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Measure {
    /// The fewest steps.
    #[default]
    Steps,
    /// The least length on the ground, in cells. A diagonal is √2 or √3, a step between hexagons is 1,
    /// and a stated move is as long as its offset.
    Length,
}

/// The options of a [`Grid`], from [`Grid::builder`].
///
/// ```
/// use bfs01::{Grid, GridPayFor, Query};
///
/// let grid = Grid::builder(&[3, 3]).pay_for(GridPayFor::Turns).build(&[0u8; 9])?;
/// let path = grid.path(&Query::between((0, 0), (2, 2)))?.unwrap();
/// assert_eq!((path.cost(), path.steps()), (1, 4));
/// # Ok::<(), bfs01::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct GridBuilder {
    shape: Vec<usize>,
    neighbors: Option<usize>,
    corner_cutting: bool,
    pay_for: GridPayFor,
    then: Measure,
    presets: Presets,
    radii: Option<Vec<f64>>,
    pub(crate) tuning: Tuning,
}

impl GridBuilder {
    pub(super) fn new(shape: &[usize]) -> Self {
        Self {
            shape: shape.to_vec(),
            neighbors: None,
            corner_cutting: true,
            pay_for: GridPayFor::Cells,
            then: Measure::Steps,
            presets: Presets::default(),
            radii: None,
            tuning: Tuning::default(),
        }
    }

    /// How many neighbours a cell has: 4 (the default) or 8 in 2-D; 6 (the default), 18 or 26 in 3-D.
    ///
    /// A diagonal move is one step, and slips through a diagonal wall that is one cell thick.
    pub fn neighbors(self, neighbors: usize) -> Self {
        Self { neighbors: Some(neighbors), ..self }
    }

    /// Whether a diagonal move may pass a blocked cell. By default it may.
    pub fn corner_cutting(self, corner_cutting: bool) -> Self {
        Self { corner_cutting, ..self }
    }

    /// What a move pays for.
    pub fn pay_for(self, pay_for: GridPayFor) -> Self {
        Self { pay_for, ..self }
    }

    /// What decides between the cheapest paths. [`Path::length`](crate::Path::length) gives a length.
    ///
    /// ```
    /// use bfs01::{Grid, Measure, Query};
    ///
    /// let grid = Grid::builder(&[2, 3]).neighbors(8).then(Measure::Length).build(&[0u8; 6])?;
    /// let path = grid.path(&Query::between((0, 0), (1, 2)))?.unwrap();
    /// assert_eq!(path.length(), Some(1.0 + 2f64.sqrt()));
    /// # Ok::<(), bfs01::Error>(())
    /// ```
    pub fn then(self, then: Measure) -> Self {
        Self { then, ..self }
    }

    /// Makes the cells of a 2-D grid hexagons, with six neighbours.
    pub fn hex(mut self, layout: Hex) -> Self {
        self.presets.hex = Some(layout);
        self
    }

    /// Joins opposite edges of a 2-D grid.
    pub fn wrap(mut self, wrap: Wrap) -> Self {
        self.presets.wrap = wrap;
        self
    }

    /// Allows these moves only, on a 2-D grid: at most [`Grid::MAX_MOVES`]. Each is an offset, in rows
    /// down and columns right, and a cost on top of what the grid pays for. It jumps what lies between.
    ///
    /// ```
    /// use bfs01::{Grid, Query};
    ///
    /// let left_is_paid = [((0, -1), 1), ((0, 1), 0), ((-1, 0), 0), ((1, 0), 0)];
    /// let grid = Grid::builder(&[2, 3]).moves(left_is_paid).build(&[0u8; 6])?;
    /// assert_eq!(grid.cost(&Query::between((0, 2), (1, 0)))?, Some(2));
    /// # Ok::<(), bfs01::Error>(())
    /// ```
    pub fn moves(mut self, moves: impl IntoIterator<Item = ((i32, i32), u32)>) -> Self {
        self.presets.moves = Some(moves.into_iter().take(Grid::MAX_MOVES + 1).collect());
        self
    }

    /// Adds `cost` to each move that does not point the same way as the one before. The first
    /// heading is free.
    pub fn turn_cost(mut self, cost: u32) -> Self {
        self.presets.turn_cost = Some(cost);
        self
    }

    /// Also blocks each cell whose middle is within `radius` cells of the middle of one that cannot be
    /// walked, so that a round body fits along any path. The edge of the grid blocks nothing.
    ///
    /// ```
    /// use bfs01::Grid;
    ///
    /// let pillar: Vec<bool> = (0..25).map(|cell| cell == 12).collect();
    /// let grid = Grid::builder(&[5, 5]).radius(2.0).build_blocked(&[0u8; 25], &pillar)?;
    /// assert_eq!((grid.value((0, 2)), grid.value((0, 1))), (None, Some(0)));
    /// # Ok::<(), bfs01::Error>(())
    /// ```
    pub fn radius(self, radius: f64) -> Self {
        Self { radii: Some(vec![radius; self.shape.len()]), ..self }
    }

    /// As [`radius`](Self::radius), for cells that are not square: the radius in cells along each axis.
    pub fn radii(self, radii: &[f64]) -> Self {
        Self { radii: Some(radii.to_vec()), ..self }
    }

    /// The error that these options would give whatever the cells are.
    pub fn check(&self) -> Result<()> {
        self.layout().map(drop)
    }

    /// Builds the grid from its values, in row-major order.
    pub fn build<T: CellValue>(self, values: &[T]) -> Result<Grid> {
        self.build_slices(values, None)
    }

    /// As [`build`](Self::build), with the cells that cannot be entered. Their values are not read.
    pub fn build_blocked<T: CellValue>(self, values: &[T], blocked: &[bool]) -> Result<Grid> {
        self.build_slices(values, Some(blocked))
    }

    /// Builds the grid a row at a time, so that no whole copy of it need exist.
    ///
    /// `fill(row, values, blocked)` is called for each row in order, counting on across layers.
    /// Both slices come to it as zeros.
    pub fn build_rows<T: CellValue, E: From<Error>>(
        self,
        mut fill: impl FnMut(usize, &mut [T], &mut [bool]) -> Result<(), E>,
    ) -> Result<Grid, E> {
        self.load(|lattice, loader| {
            let (cols, mut row) = (lattice.extents[2], 0);
            let longest = loads(lattice).next().map_or(0, |load| load.len());
            let mut values = memory::with_room(longest).map_err(Error::from)?;
            let mut blocked = memory::with_room(longest).map_err(Error::from)?;
            for load in loads(lattice) {
                values.clear();
                values.resize(load.len(), T::default());
                blocked.clear();
                blocked.resize(load.len(), false);
                for (values, blocked) in values.chunks_mut(cols).zip(blocked.chunks_mut(cols)) {
                    fill(row, values, blocked)?;
                    row += 1;
                }
                loader.push(&values, Some(&blocked))?;
            }
            Ok(())
        })
    }

    fn build_slices<T: CellValue>(self, values: &[T], blocked: Option<&[bool]>) -> Result<Grid> {
        self.load(|lattice, loader| {
            for (what, len) in
                [("values", Some(values.len())), ("blocked flags", blocked.map(<[bool]>::len))]
            {
                if let Some(len) = len.filter(|&len| len != lattice.len()) {
                    let (shape, cells) = (describe(lattice.shape()), lattice.len());
                    return Err(Error::invalid(format!(
                        "the {shape} grid needs {cells} {what}, not {len}"
                    )));
                }
            }
            if loader.take_whole(values, blocked) {
                return Ok(());
            }
            loads(lattice).try_for_each(|load| {
                loader.push(&values[load.clone()], blocked.map(|blocked| &blocked[load]))
            })
        })
    }

    fn load<E: From<Error>>(
        self,
        fill: impl FnOnce(&Lattice, &mut Loader<'_>) -> Result<(), E>,
    ) -> Result<Grid, E> {
        let (lattice, moves, headings) = self.layout()?;
        let mut loader = Loader::new(&lattice, Tiling::new(&lattice, self.tuning))?;
        fill(&lattice, &mut loader)?;
        if let Some(radii) = &self.radii {
            let store = loader.finish();
            loader = Loader::new(&lattice, Tiling::new(&lattice, self.tuning))?;
            radius::inflate(
                &store,
                &lattice,
                (radii, self.presets.wrap, self.pay_for),
                &mut loader,
            )?;
        }
        let guard_corners =
            !self.corner_cutting && (loader.any_blocked || self.pay_for == GridPayFor::Turns);
        let any_blocked = loader.any_blocked;
        let store = loader.finish();
        let has_presets = self.has_presets();
        let pays_for_cells_alone = self.pay_for == GridPayFor::Cells && !has_presets;
        let bit_kernel = match &store {
            Store::Bits(terrain) if pays_for_cells_alone => {
                BitKernel::new(&lattice, &terrain.tiling, guard_corners, self.tuning)
            }
            _ => None,
        };
        let Self { corner_cutting, pay_for, then, presets, .. } = self;
        let step_price = if pays_for_cells_alone { store.step_price() } else { 0 };
        let mut grid = Grid {
            lattice,
            store,
            corner_cutting,
            guard_corners,
            pay_for,
            then,
            presets,
            has_presets,
            moves,
            headings,
            step_price,
            bit_kernel,
            board_kernel: None,
            floor: Default::default(),
            guided: Default::default(),
            scratch: Default::default(),
        };
        if has_presets {
            check_values(&grid)?;
        }
        if !pays_for_cells_alone {
            grid.board_kernel = grid.board_kernel(any_blocked, self.tuning)?;
        }
        Ok(grid)
    }

    fn has_presets(&self) -> bool {
        let Presets { hex, wrap, moves, turn_cost } = &self.presets;
        hex.is_some()
            || *wrap != Wrap::None
            || moves.is_some()
            || turn_cost.is_some_and(|cost| cost > 0)
            || self.pay_for == GridPayFor::Arrows
    }

    /// The lattice, the moves, and the number of states that a cell has.
    fn layout(&self) -> Result<(Lattice, Vec<GridMove>, u32)> {
        self.presets.check(&self.shape, self.neighbors, self.corner_cutting, self.pay_for)?;
        let neighbors = self.neighbors.filter(|_| self.presets.hex.is_none());
        let lattice = Lattice::new(&self.shape, neighbors)?;
        if let Some(radii) = &self.radii {
            radius::check(radii, &self.shape, &self.presets)?;
        }
        if !self.corner_cutting && !lattice.has_diagonals() {
            let count = lattice.steps.len();
            return Err(Error::invalid(format!(
                "with {count} neighbors no move is diagonal, so there is no corner cutting to forbid"
            )));
        }
        let moves = self.presets.grid_moves(&lattice);
        let turns_cost = self.pay_for == GridPayFor::Turns || self.presets.turn_cost > Some(0);
        let headings = moves.iter().map(|way| way.heading + 1).max().filter(|_| turns_cost);
        let most_cells = MAX_STATES / headings.unwrap_or(1) as usize;
        if lattice.len() > most_cells {
            return Err(Error::TooLarge {
                what: "cells for a search by turns",
                limit: most_cells as u64,
            });
        }
        Ok((lattice, moves, headings.unwrap_or(1)))
    }
}

/// Refuses the values that a grid's presets cannot take.
fn check_values(grid: &Grid) -> Result<()> {
    let last_arrow = Arrow::ALL.len() as u32;
    if grid.pay_for == GridPayFor::Arrows && grid.store.ceiling() > last_arrow {
        let cells = (0..grid.len()).map(|index| grid.cell(index));
        let mut values = cells.filter_map(|cell| Some((cell, grid.value(cell)?)));
        if let Some((cell, value)) = values.find(|&(_, value)| value > last_arrow) {
            return Err(Error::invalid(format!(
                "cell {cell} holds {value}, which is no arrow: 1 to 4 are > < v ^, and 0 is none"
            )));
        }
    }
    match grid.dearest_move() {
        cost if cost > u32::MAX.into() => Err(Error::invalid(format!(
            "a move with its cell and its turn could cost {cost}, but the most is {}",
            u32::MAX
        ))),
        _ => Ok(()),
    }
}

/// Ranges of whole rows that cover the grid.
fn loads(lattice: &Lattice) -> impl Iterator<Item = std::ops::Range<usize>> + use<> {
    let (cells, load) = (lattice.len(), CELLS_PER_LOAD.next_multiple_of(lattice.extents[2]));
    (0..cells).step_by(load).map(move |start| start..cells.min(start + load))
}
