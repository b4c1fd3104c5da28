//! The path with the fewest steps between two sets of cells with four neighbours, a tile at a time.
//!
//! It is Hadlock's method (1977): A* with the Manhattan distance to the box around the goals. A step
//! towards the box leaves the estimate of the whole path as it is, and a step away adds two (one
//! alongside the box adds one). So this too is a search with free and paid moves, and the free ones
//! can be flooded.
//!
//! ```text
//! for each estimate, lowest first:
//!     the cells listed for it become pending
//!     while a tile has pending cells, the latest first:
//!         fill them through the tile, by steps towards the box
//!         hand the cells around the fill to their tiles: pending if the step was towards the box,
//!         and else listed for a later estimate
//! ```
//!
//! Taking the latest tile first crosses open country in a line.
//!
//! Invariant: a reached cell's estimate is final, and it is the present one if the cell is pending.

mod bearing;
mod moves;
mod visit;
mod walk_back;

use std::cmp::Reverse;

pub(super) use moves::{Floor, Landings, Moves, Tight};

use super::bitboard::TILE;
use super::cell_set::CellSet;
use super::levels::Residues;
use super::tiling::{Patch, Position, Tiling};
use super::work_list::WorkList;
use crate::Result;
use crate::kernels::lattice::{Bounds, Coords};
use crate::kernels::trail::Trail;
use crate::memory::{Block, Grow};
use crate::options::Options;

/// The most tiles that are visited between two looks at the lists' room.
const BATCH: usize = 64;
/// The number of batches between two looks at the cancel callback.
const POLL_INTERVAL: usize = 1 << 10;

/// The state of 64 cells.
#[derive(Clone, Copy, Debug, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(16))]
struct Mark {
    reached: u64,
    /// Reached cells that have not spread yet.
    pending: u64,
    /// Of the cells that have.
    estimates: Residues,
}

#[derive(Debug, Default)]
pub(super) struct Scratch {
    /// A path often keeps to a thin band of tiles, so these take memory only where they are written.
    marks: Block<Mark>,
    /// The tiles with pending cells: first those with which the estimate opened, and then a stack.
    now: WorkList,
    /// Cells for the next estimate and the one after, unless they are reached before.
    later: [WorkList<Patch>; 2],
    /// The seeds that are not due yet, with their estimates.
    seeds: Vec<(u64, Patch)>,
    /// The tiles that have been marked, but for those on the stack.
    trail: Trail,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Progress {
    Paused,
    Exhausted,
    /// At this goal.
    Arrived(Position),
}

/// A search that can be paused.
pub(super) struct Hadlock<'a, M> {
    tiling: &'a Tiling,
    scratch: &'a mut Scratch,
    moves: M,
    goals: &'a CellSet,
    bounds: Bounds,
    most_steps: u64,
    options: &'a Options,
    estimate: u64,
    /// The part of `now` with which the estimate opened, less what has been visited. Those tiles do
    /// not wait for each other, so they are taken in order.
    opening: std::ops::Range<usize>,
    batches: usize,
    progress: Progress,
}

impl<'a, M: Moves> Hadlock<'a, M> {
    /// `bounds` is any box around the goals.
    #[inline(always)]
    pub fn new(
        tiling: &'a Tiling,
        scratch: &'a mut Scratch,
        moves: M,
        goals: &'a CellSet,
        bounds: Bounds,
        most_steps: u64,
        options: &'a Options,
    ) -> Result<Self> {
        scratch.reset(tiling)?;
        let (estimate, opening, batches, progress) = (u64::MAX, 0..0, 0, Progress::Paused);
        Ok(Self {
            tiling,
            scratch,
            moves,
            goals,
            bounds,
            most_steps,
            options,
            estimate,
            opening,
            batches,
            progress,
        })
    }

    /// Adds cells to start from, before the search has advanced.
    #[inline(always)]
    pub fn seed(&mut self, patch: Patch) -> Result<()> {
        let corner @ [_, top, left] = self.tiling.corner(patch.word);
        let far_corner = [0, top + TILE as u32 - 1, left + TILE as u32 - 1];
        if patch.cells != 0 && self.steps_left(corner) + self.steps_left(far_corner) == 0 {
            self.estimate = 0;
            return Ok(self.scratch.later[0].push(patch)?);
        }
        for position in patch.positions() {
            let (row, col) = ((position % TILE) as u32, (position % 64 / TILE) as u32);
            let estimate = self.steps_left([0, top + row, left + col]);
            self.estimate = self.estimate.min(estimate);
            self.scratch.seeds.try_push((estimate, Patch::at(position)))?;
        }
        Ok(())
    }

    /// No path has fewer. Once the search has arrived, its path has as many.
    #[inline]
    pub fn fewest_steps(&self) -> u64 {
        self.estimate
    }

    #[inline]
    pub fn progress(&self) -> Progress {
        self.progress
    }

    /// Goes on until the search ends, or has visited `tiles` more tiles.
    pub fn advance(&mut self, mut tiles: usize) -> Result<Progress> {
        while self.progress == Progress::Paused && tiles > 0 {
            if self.batches.is_multiple_of(POLL_INTERVAL) {
                self.options.check_cancelled()?;
            }
            if self.opening.is_empty() && self.scratch.now.len == self.opening.end {
                self.open_next()?;
            }
            if self.progress == Progress::Paused {
                tiles -= self.visit_batch(tiles.min(BATCH))?;
            }
            self.batches += 1;
        }
        Ok(self.progress)
    }

    /// Goes on to the next estimate that has anything listed, and makes that pending.
    #[inline(always)]
    fn open_next(&mut self) -> Result<()> {
        let Scratch { marks, now, later, seeds, trail } = self.scratch;
        let mut rise = 1;
        if self.batches == 0 {
            seeds.sort_unstable_by_key(|&(estimate, _)| Reverse(estimate));
        } else {
            let listed = later
                .iter()
                .position(|list| list.len > 0)
                .map(|list| self.estimate + 1 + list as u64);
            let next =
                listed.into_iter().chain(seeds.last().map(|seed| seed.0)).min().unwrap_or(u64::MAX);
            (rise, self.estimate) = (next - self.estimate, next);
        }
        if self.estimate == u64::MAX || self.estimate > self.most_steps {
            self.progress = Progress::Exhausted;
            return Ok(());
        }

        let due = &mut later[usize::from(rise > 1)];
        while let Some((_, seed)) = seeds.pop_if(|seed| seed.0 == self.estimate) {
            due.push(seed)?;
        }
        now.len = 0;
        now.make_room(due.len)?;
        let (marks, mut now) = (&mut marks[..], now.end());
        for patch in due.items() {
            let mark = &mut marks[patch.word as usize];
            now.push_if(mark.reach(patch.cells & !mark.reached), patch.word);
        }
        trail.extend(&now.slots[..now.len]);
        (self.opening, due.len) = (0..now.len, 0);
        if rise == 1 {
            later.swap(0, 1);
        }
        Ok(())
    }

    #[inline(always)]
    fn steps_left(&self, [_, row, col]: Coords) -> u64 {
        u64::from(self.bounds.gap(1, row)) + u64::from(self.bounds.gap(2, col))
    }
}

impl Mark {
    /// Makes `fresh` cells pending, and says whether they are the tile's first.
    #[inline(always)]
    fn reach(&mut self, fresh: u64) -> bool {
        debug_assert_eq!(self.reached & fresh, 0, "a cell is reached once");
        let wakes = (fresh != 0) & (self.pending == 0);
        self.reached |= fresh;
        self.pending |= fresh;
        wakes
    }
}

impl Scratch {
    #[inline]
    fn reset(&mut self, tiling: &Tiling) -> Result<()> {
        if self.marks.is_empty() {
            (self.trail, self.marks) = (Trail::new(tiling.words)?, Block::sparse(tiling.words)?);
        }
        self.trail.extend(self.now.items());
        self.trail.erase(&mut self.marks);
        self.now.len = 0;
        self.later.iter_mut().for_each(|list| list.len = 0);
        self.seeds.clear();
        Ok(())
    }
}
