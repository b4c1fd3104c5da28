//! For every cell of a grid that pays for cells, the neighbour that its best route comes from.
//!
//! It is the [`flood`](super::flood) over tight moves, with those found beforehand, a row at a time.
//! A cell's mark has a bit for each tight move into it, until it is taken; then it has just the link.
//!
//! ```text
//! layer = the roots
//! while layer has cells:
//!     for each count of diagonals, from the least:
//!         take what straight moves lead to from the cells with that count
//!         take what diagonal moves lead to from the cells with one fewer
//! ```
//!
//! So a cell is first reached in the fewest steps, and of those by the fewest diagonals.

use std::hint::select_unpredictable;
use std::iter::repeat_n;
use std::mem::swap;

use super::bits::members;
use super::lattice::Lattice;
use super::tally;
use crate::Result;
use crate::memory::{self, Block, Grow};
use crate::options::{Options, POLL_INTERVAL};

/// The high byte of a mark: 0 until the cell is taken, and then the step into it, from 1, or this.
const ROOT: u16 = 15 << 8;
/// Positions, which include two margins, then fit in 32 bits.
const MAX_CELLS: usize = 1 << 30;

/// A search in progress: see the module.
#[derive(Debug)]
pub struct Backlinks {
    /// Behind a margin, so that a move needs no test for the edge of the grid.
    marks: Block<u16>,
    margin: usize,
    straight: Vec<Way>,
    diagonal: Vec<Way>,
    layers: [Layer; 2],
    since_poll: usize,
}

#[derive(Clone, Copy, Debug)]
struct Way {
    offset: u32,
    bit: u16,
    link: u16,
}

/// Cells that are equally many steps from the roots.
#[derive(Debug, Default)]
struct Layer {
    /// Longer than `len`, so that adding a cell needs no test for room.
    cells: Vec<u32>,
    len: usize,
    /// Each count of diagonals that occurs, in rising order, and where its cells end.
    runs: Vec<(u32, usize)>,
}

/// What the kernel reads of a grid.
pub(crate) struct Rows<'a, F> {
    pub lattice: &'a Lattice,
    pub guard_corners: bool,
    /// `read(row, costs, blocked)`. No cost is above 255.
    pub read: F,
}

impl Backlinks {
    /// `None` for a grid that the marks have no room for. If `is_reversed`, the distances are to the
    /// roots, and the links lead on.
    pub(crate) fn new(
        Rows { lattice, guard_corners, read }: Rows<'_, impl Fn(usize, &mut [u32], &mut [bool])>,
        distances: &[i32],
        is_reversed: bool,
    ) -> Result<Option<Self>> {
        if lattice.steps.len() > 8 || lattice.len() > MAX_CELLS {
            return Ok(None);
        }
        let margin = lattice.steps.iter().map(|step| step.offset.unsigned_abs()).max().unwrap_or(0);
        let mut marks = Block::zeroed(lattice.len() + 2 * margin)?;
        let (inner, cols) = (&mut marks[margin..], lattice.extents[2]);
        let (mut costs, mut blocked) = (memory::filled(cols, 0)?, memory::filled(cols, false)?);
        let mut wanted = memory::filled(cols, 0)?;
        for (row, own) in distances.chunks(cols).enumerate() {
            read(row, &mut costs, &mut blocked);
            // The distance that a neighbour has if the move that pays for this cell is tight.
            for ((wanted, own), &cost) in wanted.iter_mut().zip(own).zip(&costs) {
                *wanted =
                    if is_reversed { own.wrapping_add_unsigned(cost) } else { own - cost as i32 };
            }
            for (number, step) in lattice.steps.iter().enumerate() {
                let delta = if is_reversed { step.delta } else { step.delta.map(|by| -by) };
                let Some((col, other, len)) = lattice.overlap(row, delta) else { continue };
                let marks = &mut inner[if is_reversed { other } else { row * cols + col }..];
                let pairs = wanted[col..][..len].iter().zip(&distances[other..]);
                for (mark, (wanted, other)) in marks.iter_mut().zip(pairs) {
                    *mark |= if wanted == other { 1 << number } else { 0 };
                }
            }
        }
        for row in (0..distances.len() / cols).filter(|_| guard_corners) {
            read(row, &mut costs, &mut blocked);
            forbid_corners(lattice, row, &blocked, inner);
        }
        let ways = |is_diagonal: bool| {
            let steps =
                (0..).zip(&lattice.steps).filter(|(_, step)| (step.excess > 0) == is_diagonal);
            let way =
                |number: u16, offset| Way { offset, bit: 1 << number, link: (number + 1) << 8 };
            steps.map(|(number, step)| way(number, step.offset as u32)).collect()
        };
        let (straight, diagonal) = (ways(false), ways(true));
        Ok(Some(Self {
            marks,
            margin,
            straight,
            diagonal,
            layers: Default::default(),
            since_poll: 0,
        }))
    }

    /// Takes all that `roots` lead to and that is not yet taken, and shows each cell to `taken`.
    pub(crate) fn spread(
        &mut self,
        roots: impl Iterator<Item = u32>,
        options: &Options,
        mut taken: impl FnMut(u32),
    ) -> Result<()> {
        let (marks, margin, [layer, next]) =
            (&mut *self.marks, self.margin as u32, &mut self.layers);
        layer.clear();
        for root in roots.map(|root| root + margin) {
            if marks[root as usize] >> 8 == 0 {
                marks[root as usize] = ROOT;
                layer.room(1)?[0] = root;
                layer.len += 1;
            }
        }
        layer.end_run(0)?;
        loop {
            self.since_poll += 1 + layer.len;
            if self.since_poll >= POLL_INTERVAL {
                self.since_poll = 0;
                options.check_cancelled()?;
            }
            if layer.len == 0 {
                return Ok(());
            }
            tally::add("backlinks", layer.len);
            let cells = &layer.cells[..layer.len];
            cells.iter().for_each(|cell| taken(cell - margin));
            next.clear();
            if self.diagonal.is_empty() {
                next.take(marks, cells, &self.straight)?;
            } else {
                let mut start = 0;
                for &(diagonals, end) in &layer.runs {
                    next.take(marks, &cells[start..end], &self.straight)?;
                    next.end_run(diagonals)?;
                    next.take(marks, &cells[start..end], &self.diagonal)?;
                    next.end_run(diagonals + 1)?;
                    start = end;
                }
            }
            swap(layer, next);
        }
    }

    /// The index of the cell that each was taken from; -1 for a root, or if it was not taken.
    pub(crate) fn into_parents(self) -> Result<Vec<i32>> {
        let mut offsets = [0; 16];
        for way in self.straight.iter().chain(&self.diagonal) {
            offsets[usize::from(way.link >> 8)] = way.offset as i32;
        }
        let marks = &self.marks[self.margin..self.marks.len() - self.margin];
        let mut parents: Vec<i32> = memory::zeroed(marks.len())?;
        for (cell, (parent, mark)) in (0..).zip(parents.iter_mut().zip(marks)) {
            let offset = offsets[usize::from(mark >> 8) % 16];
            *parent = select_unpredictable(offset == 0, -1, cell - offset);
        }
        Ok(parents)
    }
}

impl Layer {
    fn clear(&mut self) {
        self.len = 0;
        self.runs.clear();
    }

    #[inline]
    fn room(&mut self, more: usize) -> Result<&mut [u32]> {
        if self.cells.len() < self.len + more {
            self.cells.try_extend(repeat_n(0, more.max(self.len)))?;
        }
        Ok(&mut self.cells[self.len..])
    }

    /// The cells since the last run have so many diagonals.
    #[inline]
    fn end_run(&mut self, diagonals: u32) -> Result<()> {
        match self.runs.last_mut() {
            Some(last) if last.0 == diagonals => last.1 = self.len,
            Some(last) if last.1 == self.len => {}
            _ => self.runs.try_push((diagonals, self.len))?,
        }
        Ok(())
    }

    /// Adds the cells that a tight move leads to from any of `cells`.
    #[inline(always)]
    fn take(&mut self, marks: &mut [u16], cells: &[u32], ways: &[Way]) -> Result<()> {
        let room = self.room(cells.len() * ways.len())?;
        self.len += match *ways {
            [a, b, c, d] => take_along(marks, cells, [a, b, c, d], room),
            [a, b, c, d, e, f] => take_along(marks, cells, [a, b, c, d, e, f], room),
            _ => unreachable!("a kind of step has 4 or 6 ways"),
        };
        Ok(())
    }
}

/// Marks a few cells' neighbours before it lists any, so that no load waits to learn where a store goes.
#[inline(always)]
fn take_along<const WAYS: usize>(
    marks: &mut [u16],
    cells: &[u32],
    ways: [Way; WAYS],
    room: &mut [u32],
) -> usize {
    let mut len = 0;
    for few in cells.chunks(64 / WAYS) {
        let mut taken = 0u64;
        for cell in few.iter().rev() {
            for way in ways.iter().rev() {
                let mark = &mut marks[cell.wrapping_add(way.offset) as usize];
                let is_taken = *mark & way.bit != 0;
                *mark = select_unpredictable(is_taken, way.link, *mark);
                taken = 2 * taken + u64::from(is_taken);
            }
        }
        for bit in members(0, taken).map(|bit| bit as usize) {
            room[len] = few[bit / WAYS].wrapping_add(ways[bit % WAYS].offset);
            len += 1;
        }
    }
    len
}

/// Clears the diagonals that squeeze past the blocked cells of a row.
fn forbid_corners(lattice: &Lattice, row: usize, blocked: &[bool], marks: &mut [u16]) {
    for (number, step) in lattice.steps.iter().enumerate().filter(|(_, step)| step.excess > 0) {
        let [_, down, right] = step.delta;
        let rests = [[0, down, 0], [0, 0, right]];
        for (col, other, len) in rests.into_iter().filter_map(|rest| lattice.overlap(row, rest)) {
            for (mark, &blocked) in marks[other..].iter_mut().zip(&blocked[col..][..len]) {
                *mark &= !(u16::from(blocked) << number);
            }
        }
    }
}
