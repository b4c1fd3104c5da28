//! Building a grid.

use super::Grid;
use super::store::{CellValue, Loader, Store};
use crate::kernels::lattice::{Lattice, describe};
use crate::kernels::scalar::MAX_STATES;
use crate::kernels::tiles::{BitKernel, Tiling, Tuning};
use crate::{Error, Result};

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
    pub(super) tuning: Tuning,
}

impl GridBuilder {
    pub(super) fn new(shape: &[usize]) -> Self {
        Self {
            shape: shape.to_vec(),
            neighbors: None,
            corner_cutting: true,
            pay_for: GridPayFor::Cells,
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
            let (mut values, mut blocked) = (Vec::new(), Vec::new());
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
            loads(lattice).try_for_each(|load| {
                loader.push(&values[load.clone()], blocked.map(|blocked| &blocked[load]))
            })
        })
    }

    fn load<E: From<Error>>(
        self,
        fill: impl FnOnce(&Lattice, &mut Loader<'_>) -> Result<(), E>,
    ) -> Result<Grid, E> {
        let lattice = self.lattice()?;
        let mut loader = Loader::new(&lattice, Tiling::new(&lattice, self.tuning))?;
        fill(&lattice, &mut loader)?;
        let guard_corners =
            !self.corner_cutting && (loader.any_blocked || self.pay_for == GridPayFor::Turns);
        let store = loader.finish();
        let bit_kernel = match &store {
            Store::Bits(terrain) if self.pay_for == GridPayFor::Cells => {
                BitKernel::new(&lattice, &terrain.tiling, guard_corners, self.tuning)
            }
            _ => None,
        };
        let Self { corner_cutting, pay_for, .. } = self;
        let step_price = if pay_for == GridPayFor::Cells { store.step_price() } else { 0 };
        Ok(Grid {
            lattice,
            store,
            corner_cutting,
            guard_corners,
            pay_for,
            step_price,
            bit_kernel,
            guided: Default::default(),
            scratch: Default::default(),
        })
    }

    fn lattice(&self) -> Result<Lattice> {
        let lattice = Lattice::new(&self.shape, self.neighbors)?;
        if !self.corner_cutting && !lattice.has_diagonals() {
            let count = lattice.steps.len();
            return Err(Error::invalid(format!(
                "with {count} neighbors no move is diagonal, so there is no corner cutting to forbid"
            )));
        }
        let most_cells = MAX_STATES / lattice.steps.len();
        if self.pay_for == GridPayFor::Turns && lattice.len() > most_cells {
            return Err(Error::TooLarge {
                what: "cells for a search by turns",
                limit: most_cells as u64,
            });
        }
        Ok(lattice)
    }
}

/// Ranges of whole rows that cover the grid.
fn loads(lattice: &Lattice) -> impl Iterator<Item = std::ops::Range<usize>> + use<> {
    let (cells, load) = (lattice.len(), CELLS_PER_LOAD.next_multiple_of(lattice.extents[2]));
    (0..cells).step_by(load).map(move |start| start..cells.min(start + load))
}
