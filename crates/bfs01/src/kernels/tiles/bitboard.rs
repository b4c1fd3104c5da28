//! A tile: 8x8 cells in a word, a byte to a column.
//!
//! ```text
//!  0  8 16 .. 56     A step down is a shift by 1, and a step right a shift by 8.
//!  1  9 17 .. 57     Cells that step off one edge land on the opposite edge of the next tile.
//!  :  :  :     :
//!  7 15 23 .. 63
//! ```

use crate::kernels::lattice::Delta;

/// The side of a tile.
pub(super) const TILE: usize = 8;

const TOP_ROW: u64 = 0x0101_0101_0101_0101;
const BOTTOM_ROW: u64 = TOP_ROW << 7;

/// The cells of the first `count` rows, of at most eight.
#[inline(always)]
pub(super) fn first_rows(count: u32) -> u64 {
    ((1 << count) - 1) * TOP_ROW
}

#[inline(always)]
pub(super) fn first_cols(count: u32) -> u64 {
    !u64::MAX.unbounded_shl(8 * count)
}

/// A bit for each row that holds any of `cells`.
#[inline(always)]
pub(super) fn rows_in_use(cells: u64) -> u8 {
    [32, 16, 8].into_iter().fold(cells, |cells, shift| cells | cells >> shift) as u8
}

/// Makes eight tiles of eight rows, each of 64 cells with its first column lowest.
#[inline(always)]
pub(super) fn from_rows(mut words: [u64; TILE]) -> [u64; TILE] {
    // Each pass exchanges a binary digit of the word's number with one of the bit's: first the row with
    // the column in a tile, and then that column with the tile.
    #[inline(always)]
    fn pass(words: &mut [u64; TILE], apart: usize, shift: u32) {
        let lower_halves = u64::MAX / ((1 << shift) + 1);
        for low in (0..TILE).filter(|low| low & apart == 0) {
            let differing = (words[low] >> shift ^ words[low + apart]) & lower_halves;
            words[low] ^= differing << shift;
            words[low + apart] ^= differing;
        }
    }
    pass(&mut words, 1, 1);
    pass(&mut words, 2, 2);
    pass(&mut words, 4, 4);
    pass(&mut words, 1, 8);
    pass(&mut words, 2, 16);
    pass(&mut words, 4, 32);
    words
}

/// An array with an entry for each direction has them in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Direction {
    Left,
    Right,
    Up,
    Down,
}

use Direction::{Down, Left, Right, Up};

impl Direction {
    #[inline(always)]
    pub fn delta(self) -> Delta {
        [[0, 0, -1], [0, 0, 1], [0, -1, 0], [0, 1, 0]][self as usize]
    }

    /// The tile that lies this way, where a row of tiles is `stride` words.
    #[inline(always)]
    pub fn beside(self, tile: usize, stride: usize) -> usize {
        match self {
            Left => tile - 1,
            Right => tile + 1,
            Up => tile - stride,
            Down => tile + stride,
        }
    }

    /// The bit from which a step this way leads to `position`.
    #[inline(always)]
    pub fn behind(self, position: usize, stride: usize) -> usize {
        let (row, to_next_band) = (position % TILE, 64 * stride - TILE);
        match self {
            Left => position + TILE,
            Right => position - TILE,
            Up => position + 1 + if row == TILE - 1 { to_next_band } else { 0 },
            Down => position - 1 - if row == 0 { to_next_band } else { 0 },
        }
    }

    /// The edge on which cells land when they enter a tile this way.
    #[inline(always)]
    pub fn landing_edge(self) -> u64 {
        [0xff << 56, 0xff, BOTTOM_ROW, TOP_ROW][self as usize]
    }

    /// Where `cells` land in their own tile.
    #[inline(always)]
    pub fn inside(self, cells: u64) -> u64 {
        self.shift(cells, 1) & !self.landing_edge()
    }

    /// Where `cells` land in the next tile.
    #[inline(always)]
    pub fn across(self, cells: u64) -> u64 {
        match self {
            Left => cells << 56,
            Right => cells >> 56,
            Up => (cells & TOP_ROW) << 7,
            Down => (cells & BOTTOM_ROW) >> 7,
        }
    }

    /// Adds to `cells` what they reach by going this way through `room`: a Kogge-Stone fill.
    #[inline(always)]
    pub fn fill(self, mut cells: u64, room: u64) -> u64 {
        let mut runs = room & !self.landing_edge();
        for steps in [1, 2, 4] {
            cells |= self.shift(cells, steps) & runs;
            runs &= self.shift(runs, steps);
        }
        cells
    }

    #[inline(always)]
    fn shift(self, cells: u64, steps: u32) -> u64 {
        match self {
            Left => cells >> (8 * steps),
            Right => cells << (8 * steps),
            Up => cells >> steps,
            Down => cells << steps,
        }
    }
}

/// The union of `cells(direction)` over the four directions.
#[inline(always)]
pub(super) fn any_way(cells: impl Fn(Direction) -> u64) -> u64 {
    cells(Left) | cells(Right) | cells(Up) | cells(Down)
}

/// An array of `entry(direction)`. Unlike `array::map`, it is always unrolled.
#[inline(always)]
pub(super) fn each_way<T>(mut entry: impl FnMut(Direction) -> T) -> [T; 4] {
    [entry(Left), entry(Right), entry(Up), entry(Down)]
}
