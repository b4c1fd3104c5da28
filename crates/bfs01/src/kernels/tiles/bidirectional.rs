//! The cost between two sets of cells, by floods from both ends that stop where they touch.
//!
//! The backward side is the same flood, started at the targets, each at its own cost. Both sides
//! then count the cell where they meet, so the total is the two levels less that cell's cost.
//!
//! Invariant: with the sides on levels `a` and `b` and no contact so far, no path costs less than
//! `a + b`. On such a path the `a`-th wall from the source would be no later than the `b`-th from the
//! target, and one side would have seen the other when it opened its level. The side that opens a
//! level can therefore find `a + b - 1` at best, and any other contact is `a + b`: the first is final.

use std::ops::ControlFlow;

use super::ends::End;
use super::flood::{BestFirst, Flood, Spread};
use super::side::{Mark, Side};
use super::terrain::Ground;
use super::tiling::Position;
use super::{Search, Visit};
use crate::ends::Ends;
use crate::options::Options;
use crate::{Error, Result};

/// A cell on a cheapest path. Levels and cost leave out the sources' starting cost.
#[derive(Clone, Copy)]
pub(super) struct Meeting {
    pub cell: Position,
    /// Its level on the forward side and on the backward side.
    pub levels: [u64; 2],
    /// The level that the forward side was on.
    pub forward_level: u64,
    pub cost: u64,
}

#[derive(Clone, Copy)]
pub(super) struct Plan {
    /// Whether each side's levels are kept, for tracing a path.
    pub records: bool,
    /// The forward side does this many times the work of the backward one.
    pub bias: usize,
    /// Whether the sides may start [apart](super::apart), unwatched.
    pub is_threaded: bool,
}

impl Plan {
    pub const COST: Self = Self { records: false, bias: 1, is_threaded: false };
}

/// A search whose sources all start level, on tiles: one that can run from both ends.
#[derive(Clone, Copy)]
pub(super) struct TwoEnded<'a> {
    pub search: Search<'a>,
    spread: &'a Spread,
    pub ends: Ends<'a>,
    pub start_cost: u64,
    /// The most that a path may add to the starting cost.
    pub limit: u64,
    pub options: &'a Options,
}

impl<'a> TwoEnded<'a> {
    #[inline]
    pub fn new(search: Search<'a>, ends: Ends<'a>, options: &'a Options) -> Option<Self> {
        let spread = search.kernel.spread.as_ref()?;
        let start_cost =
            ends.sources.next_level().filter(|&first| Some(first) == ends.sources.last_level())?;
        let limit = options.max_cost.map_or(Some(u64::MAX), |most| most.checked_sub(start_cost))?;
        Some(Self { search, spread, ends, start_cost, limit, options })
    }

    /// Floods from each end in turn. `None` if they do not touch within the limit, or if `between`
    /// breaks; it is called after each batch, with the number of tiles in it.
    pub fn flood(
        &self,
        sides: &mut [Side; 2],
        plan: Plan,
        between: &mut dyn FnMut(usize) -> Result<ControlFlow<()>>,
    ) -> Result<Option<Meeting>> {
        let (ground, [from, to]) = (&self.search.terrain.ground[..], sides);
        let mut forward = self.start(from, plan, self.ends.targets.iter().next())?;
        let mut backward =
            self.start(to, plan, self.ends.sources.iter().next().map(|source| source.0))?;
        let (sources, targets) = (End::Sources(self.ends.sources), End::Targets(self.ends.targets));
        let free = |word: u32| ground[word as usize].free;
        self.search
            .each_patch(targets, |at| backward.side.enter(at.within(free(at.word))).map(drop))?;
        backward.open_level(0)?;
        self.search
            .each_patch(targets, |at| backward.side.enter(at.within(!free(at.word))).map(drop))?;
        self.search.each_patch(sources, |at| forward.side.enter(at).map(drop))?;

        let mut turn = 0;
        let mut contact = find_contact(ground, forward.open_level(0)?, &backward.side.front.marks);
        if plan.is_threaded && contact.is_none() {
            self.flood_apart(&mut forward, &mut backward)?;
        }
        let (cell, is_ahead) = loop {
            if let Some(contact) = contact {
                break contact;
            }
            // Long turns keep one side's frontier in the cache.
            let work = [forward.work, backward.work * plan.bias];
            if work[turn] > work[1 - turn] + work[1 - turn] / 16 {
                turn = 1 - turn;
            }
            let (own, other) =
                if turn == 0 { (&mut forward, &backward) } else { (&mut backward, &forward) };
            let others = &other.side.front.marks;
            contact = if let Some(visit) = own.visit()? {
                if between(visit.words.len())?.is_break() {
                    return Ok(None);
                }
                find_contact(ground, visit, others)
            } else if own.has_next_level() && own.level + other.level <= self.limit {
                find_contact(ground, own.open_level(own.level + 1)?, others)
            } else {
                return Ok(None);
            };
        };
        forward.stop();
        backward.stop();
        let mut levels = [forward.level, backward.level];
        levels[1 - turn] += u64::from(is_ahead);
        let cost = levels[0] + levels[1] - u64::from(self.search.terrain.cost(cell) == Some(1));
        Ok((cost <= self.limit).then_some(Meeting {
            cell,
            levels,
            forward_level: forward.level,
            cost,
        }))
    }

    pub fn flood_alone(&self, sides: &mut [Side; 2], plan: Plan) -> Result<Option<Meeting>> {
        self.flood(sides, plan, &mut |_| Ok(ControlFlow::Continue(())))
    }

    /// The same ends on another terrain, however dear they are there.
    pub fn without_limit(&self, search: Search<'a>) -> Self {
        Self { search, limit: u64::MAX, ..*self }
    }

    fn start<'s>(
        &'s self,
        side: &'s mut Side,
        plan: Plan,
        other_end: Option<u32>,
    ) -> Result<Flood<'s>> {
        let Search { lattice, terrain, kernel } = self.search;
        side.cleared(&terrain.tiling)?;
        if plan.records {
            side.levels.prepare(terrain.tiling.words, self.options.any_path)?;
        }
        let mut flood = Flood::new(&terrain.ground, self.spread, side, plan.records, self.options);
        let patience = kernel.tuning.rounds_before_best_first;
        flood.best_first =
            other_end.map(|cell| BestFirst::new(&terrain.tiling, lattice.coords(cell), patience));
        Ok(flood)
    }

    /// The starting cost and `cost` together.
    pub fn total(&self, cost: u64) -> Result<u64> {
        self.start_cost.checked_add(cost).ok_or(Error::Overflow)
    }
}

/// The best cell of `visit` that the other side has reached, and whether it is a level ahead there.
#[inline(always)]
fn find_contact(ground: &[Ground], visit: Visit<'_>, others: &[Mark]) -> Option<(Position, bool)> {
    let shared = visit
        .words
        .iter()
        .zip(visit.cells)
        .map(|(&word, &cells)| (word as usize, cells & others[word as usize].reached));
    if shared.clone().fold(0, |any, (_, cells)| any | cells) == 0 {
        return None;
    }
    let first = |choose: &dyn Fn(usize) -> u64| {
        let (word, cells) = shared
            .clone()
            .map(|(word, cells)| (word, cells & choose(word)))
            .find(|&(_, cells)| cells != 0)?;
        Some(word * 64 + cells.trailing_zeros() as usize)
    };
    let wall_of_both = first(&|word| !ground[word].free & !others[word].pending);
    let level_with_other = wall_of_both.or_else(|| first(&|word| ground[word].free));
    level_with_other.map(|cell| (cell, false)).or_else(|| Some((first(&|_| u64::MAX)?, true)))
}
