//! Where each cell's bit is.
//!
//! A word is a [tile](super::bitboard) of 8x8 cells. Only on a strip, which is too thin for tiles, do
//! the rows follow each other. Both surround the cells with bits that are never open, so that a move
//! needs no test for the edge of the grid.

use super::Tuning;
use super::bitboard::{TILE, rows_in_use};
use crate::kernels::bits::members;
use crate::kernels::lattice::{Bounds, Coords, Delta, Lattice};

/// The number of a bit: 64 times its word, plus its place in the word.
pub(super) type Position = usize;

/// Some cells of one word.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Patch {
    pub word: u32,
    pub cells: u64,
}

impl Patch {
    #[inline(always)]
    pub fn at(position: Position) -> Self {
        Self { word: (position / 64) as u32, cells: 1 << (position % 64) }
    }

    #[inline(always)]
    pub fn within(self, cells: u64) -> Self {
        Self { cells: self.cells & cells, ..self }
    }

    #[inline(always)]
    pub fn first(self) -> Position {
        self.word as usize * 64 + self.cells.trailing_zeros() as usize
    }

    #[inline(always)]
    pub fn positions(self) -> impl Iterator<Item = Position> + Clone {
        members(0, self.cells).map(move |bit| self.word as usize * 64 + bit as usize)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Tiling {
    pub(super) extents: [usize; 3],
    tiled: bool,
    /// Bits from one layer to the next, and from one row, or row of tiles, to the next.
    strides: [usize; 2],
    /// The position of the first cell.
    origin: Position,
    pub(super) words: usize,
}

impl Tiling {
    pub fn new(lattice: &Lattice, tuning: Tuning) -> Self {
        let extents @ [layers, rows, cols] = lattice.extents;
        let volume = usize::from(lattice.axes == 3);
        if Self::is_strip(extents, tuning) {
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
        Self::tiled(extents, 1, volume)
    }

    /// Whether tiles would be mostly empty, and the grid is large enough for that to matter.
    pub(super) fn is_strip([layers, rows, cols]: [usize; 3], tuning: Tuning) -> bool {
        rows.min(cols) < TILE / 2 && layers * rows * cols > tuning.strip_cells
    }

    /// With `dead_cols` after each row, and `dead_bands` of tiles and as many layers around each layer.
    pub(super) fn tiled(
        extents @ [layers, rows, cols]: [usize; 3],
        dead_cols: usize,
        dead_bands: usize,
    ) -> Self {
        // The dead columns serve the end of a row and the start of the next. Wide grids get more:
        // with a stride of 6 modulo 8, no column or diagonal of tiles falls into one cache set.
        let row = (cols + dead_cols).div_ceil(TILE);
        let row = if row < 64 { row } else { (row + 2).next_multiple_of(8) - 2 };
        let layer = row * (rows.div_ceil(TILE) + dead_bands);
        let margin = dead_bands * layer + row + 1;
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

    /// As [`beside`](Self::beside), but quicker for several moves from one cell.
    #[inline(always)]
    pub(super) fn around(&self, at: Coords) -> impl Fn(Delta) -> Position {
        let rows = [-1, 0, 1].map(|rows| self.beside(at, [0, rows, 0]));
        let (layer_stride, col_stride) =
            (self.strides[0] as isize, if self.tiled { TILE as isize } else { 1 });
        move |[layers, down, cols]| {
            rows[(down + 1) as usize]
                .wrapping_add_signed(layers as isize * layer_stride + cols as isize * col_stride)
        }
    }

    /// On a strip, how many cells lie between one guard bit and the next.
    pub(super) fn run(&self) -> usize {
        let [_, rows, cols] = self.extents;
        if cols > 1 { cols } else { rows }
    }

    /// On a strip, the position at which the given run of cells starts.
    #[inline(always)]
    pub(super) fn run_start(&self, run: usize) -> Position {
        let ([layers, rows, cols], [layer_stride, row_stride]) = (self.extents, self.strides);
        match (cols, layers) {
            (1, _) => run * layer_stride,
            (_, 1) => run * row_stride,
            _ => run / rows * layer_stride + run % rows * row_stride,
        }
    }

    #[inline]
    pub(super) fn coords(&self, position: Position) -> Coords {
        let ([layer_stride, row_stride], place) = (self.strides, position - self.origin);
        let layer = if place < layer_stride { 0 } else { place / layer_stride };
        let in_layer = place - layer * layer_stride;
        let (row, in_row) = (in_layer / row_stride, in_layer % row_stride);
        let at = if self.tiled {
            [layer, row * TILE + in_row % TILE, in_row / TILE]
        } else {
            [layer, row, in_row]
        };
        at.map(|coordinate| coordinate as u32)
    }

    /// The first cell of a tile. It divides in 32 bits, and so is quicker than [`coords`](Self::coords).
    #[inline(always)]
    pub(super) fn corner(&self, tile: u32) -> Coords {
        let [layer_stride, row_stride] = self.tile_strides().map(|stride| stride as u32);
        let place = tile - (self.origin / 64) as u32;
        let layer = if place < layer_stride { 0 } else { place / layer_stride };
        let in_layer = place - layer * layer_stride;
        [layer, in_layer / row_stride * TILE as u32, in_layer % row_stride * TILE as u32]
    }

    /// The box around a patch that is not empty.
    #[inline]
    pub(super) fn bounds(&self, patch: Patch) -> Bounds {
        if !self.tiled {
            return patch.positions().map(|position| self.coords(position)).collect();
        }
        let [layer, top, left] = self.corner(patch.word);
        let (rows, cells) = (rows_in_use(patch.cells), patch.cells);
        Bounds {
            low: [layer, top + rows.trailing_zeros(), left + cells.trailing_zeros() / 8],
            high: [layer, top + rows.ilog2(), left + cells.ilog2() / 8],
        }
    }
}
