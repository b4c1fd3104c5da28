//! Where the cells of a grid or a board stand on the ground.

use std::ops::Range;

use crate::kernels::kd_tree::Point;
use crate::kernels::lattice::{Coords, Lattice};
use crate::{Hex, Wrap};

/// Even a search between neighbours looks about this far around them.
const LEAST_GAP: usize = 8;

/// What the verbs that measure on the ground need of a space.
#[derive(Clone, Copy, Debug)]
pub struct Geometry<'a> {
    pub(crate) lattice: &'a Lattice,
    /// Whether the layers lie on the same ground, as a board's do.
    pub(crate) is_stacked: bool,
    pub(crate) hex: Option<Hex>,
    pub(crate) wrap: Wrap,
}

impl Geometry<'_> {
    /// How much longer than a straight step the move between two neighbours is: see [`Lattice`].
    pub(crate) fn excess(&self, from: u32, to: u32) -> u32 {
        let (from, to) = (self.coords(from), self.coords(to));
        self.lattice.across_open_ground([0, 1, 2].map(|axis| (from[axis] != to[axis]).into())).1
    }

    /// About how many nodes a search between two of them visits.
    pub(crate) fn nodes_around(&self, from: u32, to: u32) -> usize {
        let (from, to) = (self.coords(from), self.coords(to));
        let gaps = (0..3).map(|axis| from[axis].abs_diff(to[axis]) as usize);
        let side = gaps.fold(LEAST_GAP, usize::saturating_add);
        self.lattice.extents.iter().map(|&extent| extent.min(side)).product()
    }

    /// What the square of a gap between two [`middle`](Self::middle)s counts for, along each axis.
    /// Along a line of hexagons the unit is half a cell, so that all the numbers are whole.
    pub(crate) fn weights(&self) -> Point {
        match self.hex.map(Hex::shifted) {
            None => [1.0; 3],
            Some(Some((1, _))) => [1.0, 1.0, 3.0],
            Some(_) => [1.0, 3.0, 1.0],
        }
    }

    pub(crate) fn middle(&self, id: u32) -> Point {
        self.place(self.coords(id).map(i64::from))
    }

    /// The middle of a cell, and the places at which it is seen again across joined edges.
    pub(crate) fn images(&self, id: u32) -> impl Iterator<Item = Point> + '_ {
        let [layer, row, col] = self.coords(id).map(i64::from);
        let [_, rows, cols] = self.lattice.extents.map(|extent| extent as i64);
        // Each lap of slanting rows also leads sideways, so several can be the shortest way.
        let laps = if self.hex == Some(Hex::Axial) { 2 + cols / (2 * rows) } else { 1 };
        let (down, across) = (laps * i64::from(self.wrap.rows()), i64::from(self.wrap.cols()));
        (-down..down + 1).flat_map(move |down| {
            let [z, y, x] = self.place([layer, row + down * rows, col]);
            (-across..across + 1).map(move |across| [z, y, x + (across * self.width()) as f64])
        })
    }

    /// This cell and some that follow it in its row, all less than `gap` away.
    pub(crate) fn row_within(&self, id: u32, gap: f64) -> Range<u32> {
        let cells = (if self.hex.is_some() { gap / 2.0 } else { gap }) as u32;
        id..id + cells.max(1).min(self.lattice.extents[2] as u32 - self.coords(id)[2])
    }

    fn coords(&self, id: u32) -> Coords {
        let [layer, row, col] = self.lattice.coords(id);
        [if self.is_stacked { 0 } else { layer }, row, col]
    }

    fn width(&self) -> i64 {
        let in_halves = self.hex.is_some_and(|hex| !matches!(hex.shifted(), Some((1, _))));
        self.lattice.extents[2] as i64 * (1 + i64::from(in_halves))
    }

    fn place(&self, [layer, row, col]: [i64; 3]) -> Point {
        let shift = |line: i64, is_odd: bool| i64::from((line & 1 == 1) == is_odd);
        let (y, x) = match self.hex.map(Hex::shifted) {
            None => (row, col),
            Some(Some((0, is_odd))) => (row, 2 * col + shift(row, is_odd)),
            Some(Some((_, is_odd))) => (2 * row + shift(col, is_odd), col),
            Some(None) if self.wrap.cols() => (row, (2 * col + row).rem_euclid(self.width())),
            Some(None) => (row, 2 * col + row),
        };
        [layer, y, x].map(|coordinate| coordinate as f64)
    }
}
