//! The distances from sources that may start late, up to a cost limit: a [`Bfs`] with costs on its levels.
//!
//! A source enters at the level of its starting cost, if nothing has reached it by then. When the
//! search dies out before the next source is due, the empty levels are jumped over.

use std::ops::Range;

use super::arcs::Direction;
use super::bfs::{Bfs, Halt};
use crate::RowValue;
use crate::ends::Roots;
use crate::few::Few;
use crate::memory::{self, Grow};
use crate::options::Options;
use crate::threads;
use crate::{Error, Result};

/// The most nodes that are reached between two looks at the cancel callback, steps allowing.
pub(super) const POLL_INTERVAL: usize = 1 << 16;

/// The forward search of a query, whose starting costs leave room for one paid arc a node.
pub(super) struct ForwardSearch<'a> {
    pub bfs: &'a mut Bfs,
    pub direction: Direction<'a>,
    pub options: &'a Options,
    roots: Roots<'a>,
    /// A level and its cost, for the first level and after each jump. Others cost one more than
    /// the level before.
    jumps: Few<(usize, u64)>,
}

impl<'a> ForwardSearch<'a> {
    pub fn new(
        bfs: &'a mut Bfs,
        direction: Direction<'a>,
        roots: Roots<'a>,
        options: &'a Options,
    ) -> Self {
        bfs.reset();
        let first = roots.next_level().unwrap_or(0);
        let mut search = Self { bfs, direction, options, roots, jumps: Few::One((0, first)) };
        if first <= options.limit() {
            search.admit(first);
        }
        search
    }

    pub fn cost_of(&self, level: usize) -> u64 {
        let (jump, cost) = self.jumps[self.jumps.partition_point(|&(jump, _)| jump <= level) - 1];
        cost + (level - jump) as u64
    }

    /// The cost of the level that is being filled.
    pub fn cost(&self) -> u64 {
        self.cost_of(self.bfs.level())
    }

    pub fn all_roots_entered(&self) -> bool {
        self.roots.next_level().is_none()
    }

    /// Spreads until about `goal` nodes are reached in all. False once there is nothing left.
    pub fn advance(&mut self, goal: usize) -> Result<bool> {
        let limit = self.options.limit();
        loop {
            let due = self.roots.next_level().filter(|&cost| cost <= limit);
            let room = due.map_or(limit, |cost| cost - 1).saturating_sub(self.cost());
            let last = self.bfs.level().saturating_add(room.try_into().unwrap_or(usize::MAX));
            match (self.bfs.advance(&self.direction, goal, last), due) {
                (Halt::Paused, _) => return Ok(true),
                (_, None) => return Ok(false),
                (Halt::Closed, Some(cost)) => {
                    self.bfs.follow_paid(&self.direction);
                    self.admit(cost);
                }
                (Halt::Exhausted, Some(cost)) => {
                    self.jumps.try_push((self.bfs.level(), cost))?;
                    self.admit(cost);
                }
            }
        }
    }

    fn admit(&mut self, cost: u64) {
        debug_assert_eq!(cost, self.cost(), "a source enters at its own level");
        self.roots.take_all(cost).for_each(|root| self.bfs.seed(root));
    }

    /// Reaches all that can be reached.
    pub fn finish(&mut self) -> Result<()> {
        self.options.check_cancelled()?;
        while self.advance(self.bfs.order().len() + POLL_INTERVAL)? {
            self.options.check_cancelled()?;
        }
        Ok(())
    }

    /// The distance of the farthest node reached.
    pub fn farthest(&self) -> u64 {
        self.bfs
            .order()
            .len()
            .checked_sub(1)
            .map_or(0, |last| self.cost_of(self.bfs.level_at(last)))
    }

    /// Writes every node's distance.
    pub fn write<T: RowValue>(&self, row: &mut [T]) -> Result<()> {
        if self.farthest() > T::MAX {
            return Err(Error::Overflow);
        }
        self.write_sorted_runs(row);
        self.write_the_rest(row)
    }

    /// Fills the row a block at a time, which stays in the cache while each run adds its part.
    fn write_sorted_runs<T: RowValue>(&self, row: &mut [T]) {
        let (bfs, tuning) = (&*self.bfs, self.direction.tuning);
        let write_block = |first: usize, block: &mut [T]| {
            block.fill(T::UNREACHED);
            for run in bfs.sorted_runs() {
                let distance = T::from_distance(self.cost_of(bfs.level_at(run.start)));
                let run = &bfs.order()[run.clone()];
                for &node in &run[run.partition_point(|&node| (node as usize) < first)..] {
                    let Some(slot) = block.get_mut(node as usize - first) else { break };
                    *slot = distance;
                }
            }
        };
        // Threads would only take the row out of the cache of the one that writes the rest.
        let sorted = bfs.sorted_runs().iter().map(|run| run.len()).sum();
        let share = row.len().div_ceil(tuning.threads(sorted));
        threads::map(
            (0..).step_by(share).zip(row.chunks_mut(share)).collect(),
            |(first, share)| {
                let blocks = (first..).step_by(tuning.grain).zip(share.chunks_mut(tuning.grain));
                blocks.for_each(|(first, block)| write_block(first, block));
            },
        );
    }

    fn write_the_rest<T: RowValue>(&self, row: &mut [T]) -> Result<()> {
        let bfs = &*self.bfs;
        // Between these, the cost rises by one from each level to the next.
        let jumps = self.jumps.iter().map(|&(level, _)| bfs.starts()[level] as usize);
        let mut breaks = memory::collect(jumps.chain([bfs.order().len()]).map(|at| at..at))?;
        breaks.try_extend(bfs.sorted_runs().iter().cloned())?;
        breaks.sort_unstable_by_key(|skipped| (skipped.start, skipped.end));
        for pair in breaks.windows(2).filter(|pair| pair[0].end < pair[1].start) {
            self.write_stretch(pair[0].end..pair[1].start, row);
        }
        Ok(())
    }

    /// Writes a stretch of the order with no branch at the end of a level, as levels may be tiny.
    fn write_stretch<T: RowValue>(&self, stretch: Range<usize>, row: &mut [T]) {
        const BLOCK: usize = 256;
        let level = self.bfs.level_at(stretch.start);
        let (mut cost, mut starts) = (self.cost_of(level), &self.bfs.starts()[level + 1..]);
        for (first, nodes) in
            (stretch.start..).step_by(BLOCK).zip(self.bfs.order()[stretch].chunks(BLOCK))
        {
            let mut rises = [0u8; BLOCK];
            while let [start, later @ ..] = starts
                && let Some(rise) = rises.get_mut(*start as usize - first)
            {
                (*rise, starts) = (1, later);
            }
            for (&node, &rise) in nodes.iter().zip(&rises) {
                cost += u64::from(rise);
                row[node as usize] = T::from_distance(cost);
            }
        }
    }
}
