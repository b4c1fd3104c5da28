//! The extent of a grid, and which cells are neighbours.

use std::f64::consts::SQRT_2;

use crate::{Error, Result};

/// The most cells that a grid may have.
pub(crate) const MAX_CELLS: usize = 4_000_000_000;

/// How much longer than a straight step a diagonal is, across two axes and across three: close to
/// the proportion of √2 - 1 to √3 - 1.
const EXCESS: [u32; 2] = [4, 7];

const SQRT_3: f64 = 1.732_050_807_568_877_2;

/// Layer, row and column. A 2-D grid has the one layer 0.
pub(crate) type Coords = [u32; 3];

/// The change of each coordinate in one move: -1, 0 or 1.
pub(crate) type Delta = [i32; 3];

/// A move to a neighbour.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Step {
    pub delta: Delta,
    /// The change of row-major index.
    pub offset: isize,
    /// See [`EXCESS`].
    pub excess: u32,
    /// The cells that a diagonal squeezes past, as a bit for the step to each.
    pub corners: u32,
}

/// Where a move leads. Stepping off the low edge wraps round to `u32::MAX`.
#[inline(always)]
pub(crate) fn moved(at: Coords, delta: Delta) -> Coords {
    [0, 1, 2].map(|axis| at[axis].wrapping_add_signed(delta[axis]))
}

/// A box of cells, with both corners inside it. The default holds none.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bounds {
    pub low: Coords,
    pub high: Coords,
}

impl Bounds {
    pub const EVERYTHING: Self = Self { low: [0; 3], high: [u32::MAX; 3] };

    #[inline]
    pub fn join(self, other: Self) -> Self {
        Self {
            low: [0, 1, 2].map(|axis| self.low[axis].min(other.low[axis])),
            high: [0, 1, 2].map(|axis| self.high[axis].max(other.high[axis])),
        }
    }

    /// How far a coordinate is outside the box.
    #[inline(always)]
    pub fn gap(&self, axis: usize, coordinate: u32) -> u32 {
        coordinate.saturating_sub(self.high[axis]).max(self.low[axis].saturating_sub(coordinate))
    }

    #[inline(always)]
    pub fn gaps(&self, at: Coords) -> [u64; 3] {
        [self.gap(0, at[0]).into(), self.gap(1, at[1]).into(), self.gap(2, at[2]).into()]
    }
}

impl Default for Bounds {
    fn default() -> Self {
        Self { low: [u32::MAX; 3], high: [0; 3] }
    }
}

impl FromIterator<Coords> for Bounds {
    fn from_iter<I: IntoIterator<Item = Coords>>(cells: I) -> Self {
        cells
            .into_iter()
            .fold(Self::default(), |bounds, at| bounds.join(Self { low: at, high: at }))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Lattice {
    /// Layers, rows and columns.
    pub extents: [usize; 3],
    /// 2 or 3.
    pub axes: usize,
    /// The opposite of each step stands as far from the other end.
    pub steps: Vec<Step>,
    most_axes_moved: usize,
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
        if cells.is_none_or(|cells| cells > MAX_CELLS) {
            return Err(Error::TooLarge { what: "cells", limit: MAX_CELLS as u64 });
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
        let axes_moved = |delta: &Delta| delta.iter().filter(|&&by| by != 0).count();
        let deltas: Vec<Delta> = (0..27)
            .map(|code| [code / 9 - 1, code / 3 % 3 - 1, code % 3 - 1])
            .filter(|delta| axes == 3 || delta[0] == 0)
            .filter(|delta| (1..=most_axes_moved).contains(&axes_moved(delta)))
            .collect();
        let step = |&delta: &Delta| {
            let is_corner = |part: Delta| {
                part != delta && (0..3).all(|axis| [0, delta[axis]].contains(&part[axis]))
            };
            Step {
                delta,
                offset: (0..3).map(|axis| delta[axis] as isize * strides[axis] as isize).sum(),
                excess: [0, EXCESS[0], EXCESS[1]][axes_moved(&delta) - 1],
                corners: (0..)
                    .zip(&deltas)
                    .map(|(bit, &part)| u32::from(is_corner(part)) << bit)
                    .sum(),
            }
        };
        Ok(Self { extents, axes, steps: deltas.iter().map(step).collect(), most_axes_moved })
    }

    pub fn shape(&self) -> &[usize] {
        &self.extents[3 - self.axes..]
    }

    pub fn len(&self) -> usize {
        self.extents.iter().product()
    }

    pub fn has_diagonals(&self) -> bool {
        self.most_axes_moved > 1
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

    /// Indices fit, as a grid has at most [`MAX_CELLS`].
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

    /// Of the cells of `row`, counting on across layers, that have a neighbour at `delta`: the first's
    /// column, the index of its neighbour, and their number.
    #[inline]
    pub fn overlap(&self, row: usize, delta: Delta) -> Option<(usize, usize, usize)> {
        let (cols, col) = (self.extents[2], usize::from(delta[2] < 0));
        let [layer, row, _] = self.coords((row * cols) as u32);
        let (other, len) =
            (moved([layer, row, col as u32], delta), cols - delta[2].unsigned_abs() as usize);
        (len > 0 && self.contains(other)).then(|| (col, self.index(other) as usize, len))
    }

    /// A bit for each step that stays on the grid.
    #[inline(always)]
    pub fn steps_from(&self, at: Coords) -> u32 {
        if self.is_interior(at) { (1 << self.steps.len()) - 1 } else { self.steps_from_edge(at) }
    }

    #[inline(never)]
    fn steps_from_edge(&self, at: Coords) -> u32 {
        let stays = |step: &Step| u32::from(self.contains(moved(at, step.delta)));
        self.steps.iter().rev().fold(0, |bits, step| bits << 1 | stays(step))
    }

    /// Those of `steps` that squeeze past no cell that the others do not lead to.
    #[inline(always)]
    pub fn cutting_no_corner(&self, steps: u32) -> u32 {
        let is_clear = |step: &Step| u32::from(step.corners & !steps == 0);
        steps & self.steps.iter().rev().fold(0, |bits, step| bits << 1 | is_clear(step))
    }

    /// The steps of a path, and their excess.
    pub fn measure(&self, cells: &[Coords]) -> (u64, u64) {
        let gaps =
            |ends: &[Coords]| [0, 1, 2].map(|axis| ends[0][axis].abs_diff(ends[1][axis]).into());
        let excess = cells.windows(2).map(|ends| u64::from(self.across_open_ground(gaps(ends)).1));
        (excess.len() as u64, excess.sum())
    }

    /// The fewest steps that close `gaps` when nothing is in the way, and their least excess.
    #[inline(always)]
    pub fn across_open_ground(&self, gaps: [u64; 3]) -> (u64, u32) {
        let [steps, across_two, across_three] = self.steps_across(gaps);
        // No grid has room for more diagonals than this can count.
        (steps, across_two as u32 * EXCESS[0] + across_three as u32 * EXCESS[1])
    }

    /// The length of the shortest way that closes `gaps` when nothing is in the way.
    #[inline(always)]
    pub fn least_length(&self, gaps: [u64; 3]) -> f64 {
        let [steps, two, three] = self.steps_across(gaps).map(|count| count as i64 as f64);
        (steps - two - three) + two * SQRT_2 + three * SQRT_3
    }

    /// The steps of that way: all of them, and those across two axes and across three.
    #[inline(always)]
    fn steps_across(&self, [a, b, c]: [u64; 3]) -> [u64; 3] {
        let (sum, widest, narrowest) = (a + b + c, a.max(b).max(c), a.min(b).min(c));
        let (steps, across_three) = match self.most_axes_moved {
            1 => return [sum, 0, 0],
            2 => (widest.max(sum.div_ceil(2)), 0),
            _ => (widest, narrowest),
        };
        [steps, sum - steps - 2 * across_three, across_three]
    }
}

pub(crate) fn describe(shape: &[usize]) -> String {
    shape.iter().map(usize::to_string).collect::<Vec<_>>().join("x")
}
