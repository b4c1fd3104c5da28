//! A position on a grid.

use std::fmt;

use crate::kernels::lattice::{Coords, Lattice, describe};
use crate::{Error, Result};

/// The layer of a cell that has none.
const FLAT: u32 = u32::MAX;

/// A cell of a [`Grid`](crate::Grid) or a [`Board`](crate::Board): `row,col` or `layer,row,col`, each counted from 0.
///
/// Queries also take plain tuples and arrays, and a cell compares equal to its tuple.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell {
    layer: u32,
    row: u32,
    col: u32,
}

/// No grid is long enough to hold the clamped value, so such a cell stays outside every grid.
fn narrow(coordinate: usize) -> u32 {
    coordinate.min(FLAT as usize - 1) as u32
}

impl Cell {
    /// The cell at two or three coordinates.
    pub fn new(coords: &[usize]) -> Result<Self> {
        match *coords {
            _ if coords.iter().any(|&coordinate| narrow(coordinate) as usize != coordinate) => {
                let coords: Vec<_> = coords.iter().map(usize::to_string).collect();
                let state = format!("cell {}", coords.join(","));
                Err(Error::OutOfBounds { state, bounds: "the largest grid".into() })
            }
            [row, col] => Ok((row, col).into()),
            [layer, row, col] => Ok((layer, row, col).into()),
            _ => {
                Err(Error::invalid(format!("a cell has 2 or 3 coordinates, not {}", coords.len())))
            }
        }
    }

    /// The first coordinate of a 3-D cell.
    pub fn layer(self) -> Option<usize> {
        (self.layer != FLAT).then_some(self.layer as usize)
    }

    /// The row, from the top.
    pub fn row(self) -> usize {
        self.row as usize
    }

    /// The column, from the left.
    pub fn col(self) -> usize {
        self.col as usize
    }

    /// The two or three coordinates, in order.
    pub fn coords(self) -> impl Iterator<Item = usize> + Clone {
        self.layer().into_iter().chain([self.row(), self.col()])
    }

    #[inline]
    fn at([layer, row, col]: Coords, axes: usize) -> Self {
        Self { layer: if axes == 2 { FLAT } else { layer }, row, col }
    }

    /// The coordinates, if this is a cell of a grid of `shape`.
    #[inline]
    pub(crate) fn within(self, shape: &[usize]) -> Option<Coords> {
        let (layer, rows, cols) = match *shape {
            [rows, cols] if self.layer == FLAT => (0, rows, cols),
            [layers, rows, cols] if self.layer()? < layers => (self.layer, rows, cols),
            _ => return None,
        };
        (self.row() < rows && self.col() < cols).then_some([layer, self.row, self.col])
    }
}

impl Lattice {
    #[inline]
    pub(crate) fn cell(&self, at: Coords) -> Cell {
        Cell::at(at, self.axes)
    }

    #[inline]
    pub(super) fn locate(&self, cell: Cell) -> Result<Coords> {
        cell.within(self.shape()).ok_or_else(|| Error::OutOfBounds {
            state: format!("cell {cell}"),
            bounds: format!("the {} grid", describe(self.shape())),
        })
    }
}

impl crate::Distances {
    /// The distance of a grid's cell; `None` if it was not reached or is outside the grid.
    pub fn at(&self, cell: impl Into<Cell>) -> Option<u64> {
        let cell = cell.into();
        cell.within(self.shape())?;
        self.get(cell.coords().zip(self.shape()).fold(0, |index, (at, extent)| index * extent + at))
    }
}

impl From<(usize, usize)> for Cell {
    fn from((row, col): (usize, usize)) -> Self {
        Self { layer: FLAT, row: narrow(row), col: narrow(col) }
    }
}

impl From<(usize, usize, usize)> for Cell {
    fn from((layer, row, col): (usize, usize, usize)) -> Self {
        Self { layer: narrow(layer), row: narrow(row), col: narrow(col) }
    }
}

impl From<[usize; 2]> for Cell {
    fn from([row, col]: [usize; 2]) -> Self {
        (row, col).into()
    }
}

impl From<[usize; 3]> for Cell {
    fn from([layer, row, col]: [usize; 3]) -> Self {
        (layer, row, col).into()
    }
}

impl PartialEq<(usize, usize)> for Cell {
    fn eq(&self, other: &(usize, usize)) -> bool {
        *self == Self::from(*other)
    }
}

impl PartialEq<(usize, usize, usize)> for Cell {
    fn eq(&self, other: &(usize, usize, usize)) -> bool {
        *self == Self::from(*other)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(layer) = self.layer() {
            write!(f, "{layer},")?;
        }
        write!(f, "{},{}", self.row, self.col)
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({self})")
    }
}
