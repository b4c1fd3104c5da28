//! Where each cell's bit is.
//!
//! In the tiled layout a word is a tile of 8x8 cells, a byte to a column. In the linear layout the
//! rows follow each other. Both surround the cells with bits that are never open, so that a move
//! needs no test for the edge of the grid.

use super::Tuning;
use crate::Result;
use crate::memory::Block;
use crate::spaces::grid::lattice::{Coords, Delta, Lattice};

/// The side of a tile.
pub(super) const TILE: usize = 8;

/// The number of a bit: 64 times its word, plus its place in the word.
pub(super) type Position = usize;

#[inline(always)]
pub(super) fn split(position: Position) -> (usize, u64) {
    (position / 64, 1 << (position % 64))
}

#[derive(Clone, Copy, Debug)]
pub(in crate::spaces::grid) struct Layout {
    pub(super) extents: [usize; 3],
    tiled: bool,
    /// Bits from one layer to the next, and from one row, or row of tiles, to the next.
    strides: [usize; 2],
    /// The position of the first cell.
    origin: Position,
    pub(super) words: usize,
}

impl Layout {
    pub fn new(lattice: &Lattice, tuning: Tuning) -> Self {
        let extents @ [layers, rows, cols] = lattice.extents;
        let volume = usize::from(lattice.axes == 3);
        if rows.min(cols) < TILE / 2 && lattice.len() > tuning.strip_cells {
            // An axis of one cell has no moves along it, and so needs no guard.
            let row = cols + usize::from(cols > 1);
            let layer = row * (rows + volume * usize::from(rows > 1));
            return Self {
                extents,
                tiled: false,
                strides: [layer, row],
                origin: 0,
                words: (layers * layer).div_ceil(64),
            };
        }
        // One dead column serves the end of a row and the start of the next. Wide grids get more:
        // with a stride of 6 modulo 8, no column or diagonal of tiles falls into one cache set.
        let row = (cols + 1).div_ceil(TILE);
        let row = if row < 64 { row } else { (row + 2).next_multiple_of(8) - 2 };
        let layer = row * (rows.div_ceil(TILE) + volume);
        let margin = volume * layer + row + 1;
        Self {
            extents,
            tiled: true,
            strides: [layer * 64, row * 64],
            origin: margin * 64,
            words: layers * layer + 2 * margin,
        }
    }

    pub(super) fn is_tiled(&self) -> bool {
        self.tiled
    }

    /// Words from one layer to the next, and from one row of tiles to the next.
    pub(super) fn tile_strides(&self) -> [usize; 2] {
        self.strides.map(|stride| stride / 64)
    }

    /// The position of a cell on the grid.
    #[inline(always)]
    pub fn position(&self, at: Coords) -> Position {
        self.beside(at, [0; 3])
    }

    /// The position of the cell one move from `at`. Off the grid, it is dead or past the last word.
    #[inline(always)]
    pub(super) fn beside(&self, at: Coords, delta: Delta) -> Position {
        let [layer, row, col] = [0, 1, 2].map(|axis| at[axis] as isize + delta[axis] as isize);
        let [layer_stride, row_stride] = self.strides.map(|stride| stride as isize);
        let in_layer = if self.tiled {
            (row >> 3) * row_stride + col * 8 + (row & 7)
        } else {
            row * row_stride + col
        };
        self.origin.wrapping_add_signed(layer * layer_stride + in_layer)
    }

    /// In the linear layout, how many cells lie between one guard bit and the next.
    pub(super) fn run(&self) -> usize {
        let [_, rows, cols] = self.extents;
        if cols > 1 { cols } else { rows }
    }

    /// In the linear layout, the position at which the given run of cells starts.
    #[inline(always)]
    pub(super) fn run_start(&self, run: usize) -> Position {
        let ([layers, rows, cols], [layer_stride, row_stride]) = (self.extents, self.strides);
        match (cols, layers) {
            (1, _) => run * layer_stride,
            (_, 1) => run * row_stride,
            _ => run / rows * layer_stride + run % rows * row_stride,
        }
    }

    pub(super) fn coords(&self, position: Position) -> Coords {
        let [layer_stride, row_stride] = self.strides;
        let (layer, in_layer) =
            ((position - self.origin) / layer_stride, (position - self.origin) % layer_stride);
        let (row, in_row) = (in_layer / row_stride, in_layer % row_stride);
        let at = if self.tiled {
            [layer, row * TILE + in_row % TILE, in_row / TILE]
        } else {
            [layer, row, in_row]
        };
        at.map(|coordinate| coordinate as u32)
    }
}

/// 64 cells. A cell that is open and not free is a wall, which costs 1 to enter.
#[derive(Clone, Copy, Debug, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(16))]
pub(super) struct Ground {
    pub free: u64,
    pub open: u64,
}

/// A grid of zeros and ones.
#[derive(Clone, Debug)]
pub(in crate::spaces::grid) struct Terrain {
    pub layout: Layout,
    pub(super) ground: Block<Ground>,
}

impl Terrain {
    /// A terrain with every cell blocked.
    pub fn new(layout: Layout) -> Result<Self> {
        Ok(Self { layout, ground: Block::zeroed(layout.words)? })
    }

    /// What it costs to enter a cell; `None` if it is blocked or off the grid.
    #[inline(always)]
    pub fn cost(&self, position: Position) -> Option<u32> {
        let (word, bit) = split(position);
        let ground = self.ground.get(word)?;
        (ground.open & bit != 0).then_some(u32::from(ground.free & bit == 0))
    }
}
