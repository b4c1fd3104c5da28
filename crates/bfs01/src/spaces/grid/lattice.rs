//! The extent of a grid, and which cells are neighbours.

use super::{Cell, Grid};
use crate::{Error, Result};

/// Layer, row and column. A 2-D grid has the one layer 0.
pub(super) type Coords = [u32; 3];

/// The change of each coordinate in one move: -1, 0 or 1.
pub(super) type Delta = [i32; 3];

/// A move to a neighbour.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub delta: Delta,
    /// The change of row-major index.
    pub offset: isize,
}

/// Where a move leads. Stepping off the low edge wraps round to `u32::MAX`.
#[inline(always)]
pub(super) fn moved(at: Coords, delta: Delta) -> Coords {
    [0, 1, 2].map(|axis| at[axis].wrapping_add_signed(delta[axis]))
}

/// The cells that a diagonal move squeezes past: the rest of the box that it spans.
pub(super) fn corners(at: Coords, delta: Delta) -> impl Iterator<Item = Coords> {
    let moving = (0..3).filter(|&axis| delta[axis] != 0).fold(0, |axes, axis| axes | 1 << axis);
    let parts = (1..moving).filter(move |axes| axes & !moving == 0);
    parts.map(move |axes| moved(at, [0, 1, 2].map(|axis| delta[axis] * (axes >> axis & 1))))
}

#[derive(Clone, Debug)]
pub(super) struct Lattice {
    /// Layers, rows and columns.
    pub extents: [usize; 3],
    /// 2 or 3.
    pub axes: usize,
    /// The opposite of each step stands as far from the other end.
    pub steps: Vec<Step>,
}

impl Lattice {
    pub fn new(shape: &[usize], neighbors: Option<usize>) -> Result<Self> {
        let extents = match *shape {
            [rows, cols] => [1, rows, cols],
            [layers, rows, cols] => [layers, rows, cols],
            _ => {
                return Err(Error::invalid(format!("a grid has 2 or 3 axes, not {}", shape.len())));
            }
        };
        if extents.contains(&0) {
            return Err(Error::invalid(format!("the {} grid has no cells", describe(shape))));
        }
        let cells = extents.iter().try_fold(1, |cells: usize, &extent| cells.checked_mul(extent));
        if cells.is_none_or(|cells| cells > Grid::MAX_CELLS) {
            return Err(Error::TooLarge { what: "cells", limit: Grid::MAX_CELLS as u64 });
        }
        let axes = shape.len();
        let most_axes_moved = match (axes, neighbors) {
            (_, None) | (2, Some(4)) | (3, Some(6)) => 1,
            (2, Some(8)) | (3, Some(18)) => 2,
            (3, Some(26)) => 3,
            (_, Some(count)) => {
                let choices = if axes == 2 { "4 or 8" } else { "6, 18 or 26" };
                return Err(Error::invalid(format!(
                    "a cell of a {axes}-D grid has {choices} neighbors, not {count}"
                )));
            }
        };
        let strides = [extents[1] * extents[2], extents[2], 1];
        let steps = (0..27)
            .map(|code| [code / 9 - 1, code / 3 % 3 - 1, code % 3 - 1])
            .filter(|delta: &[i32; 3]| axes == 3 || delta[0] == 0)
            .filter(|delta| {
                (1..=most_axes_moved).contains(&delta.iter().map(|d| d.abs()).sum::<i32>())
            })
            .map(|delta| Step {
                delta,
                offset: (0..3).map(|axis| delta[axis] as isize * strides[axis] as isize).sum(),
            })
            .collect();
        Ok(Self { extents, axes, steps })
    }

    pub fn shape(&self) -> &[usize] {
        &self.extents[3 - self.axes..]
    }

    pub fn len(&self) -> usize {
        self.extents.iter().product()
    }

    pub fn has_diagonals(&self) -> bool {
        self.steps.len() > 2 * self.axes
    }

    #[inline(always)]
    pub fn contains(&self, at: Coords) -> bool {
        (0..3).fold(true, |inside, axis| inside & ((at[axis] as usize) < self.extents[axis]))
    }

    /// Whether every neighbour of the cell is on the grid.
    #[inline(always)]
    pub fn is_interior(&self, at: Coords) -> bool {
        let inside = |axis: usize| (at[axis] != 0) & (at[axis] as usize + 1 != self.extents[axis]);
        (self.axes == 2 || inside(0)) & inside(1) & inside(2)
    }

    /// Indices fit, as a grid has at most [`Grid::MAX_CELLS`].
    #[inline(always)]
    pub fn index(&self, [layer, row, col]: Coords) -> u32 {
        (layer * self.extents[1] as u32 + row) * self.extents[2] as u32 + col
    }

    #[inline(always)]
    pub fn coords(&self, index: u32) -> Coords {
        let [_, rows, cols] = self.extents.map(|extent| extent as u32);
        let (line, col) = (index / cols, index % cols);
        if self.axes == 2 { [0, line, col] } else { [line / rows, line % rows, col] }
    }

    pub fn cell(&self, at: Coords) -> Cell {
        Cell::at(at, self.axes)
    }

    pub fn locate(&self, cell: Cell) -> Result<Coords> {
        cell.within(self.shape()).ok_or_else(|| Error::OutOfBounds {
            state: format!("cell {cell}"),
            bounds: format!("the {} grid", describe(self.shape())),
        })
    }
}

pub(super) fn describe(shape: &[usize]) -> String {
    shape.iter().map(usize::to_string).collect::<Vec<_>>().join("x")
}
