//! The search loop.
//!
//! Invariant: every state cheaper than the current level is settled, and every move out of those has
//! been tried. So the first pop of a state is at its true distance. Its cost is final once it is at
//! the front of the deque, never when it is pushed at the back: a free move may still undercut it.

use std::ops::ControlFlow;

use super::Expand;
use super::entry::Entry;
use super::frontier::Frontier;
use super::marks::Marks;
use crate::ends::Roots;
use crate::query::Options;
use crate::{Error, Result};

/// The number of states settled between two looks at the cancel callback.
const POLL_INTERVAL: usize = 1 << 12;
/// How many states are expanded together, in a space that likes runs.
const RUN: usize = 32;

/// Where a search starts and what bounds it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Plan<'a> {
    pub roots: Roots<'a>,
    pub options: &'a Options,
    pub max_states: usize,
}

impl<'a> Plan<'a> {
    pub fn new(roots: Roots<'a>, options: &'a Options) -> Self {
        Self { roots, options, max_states: usize::MAX }
    }
}

/// What became of a source, a pop or a move.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Note {
    Root { state: u32, level: u64 },
    Stale { state: u32 },
    Relaxed { to: u32, cost: u32 },
    Passed { to: u32, cost: u32 },
    OverLimit { to: u32, cost: u32 },
}

/// Whoever the search reports to. A closure is a visitor that only hears of settled states.
pub(crate) trait Visitor<X, E> {
    /// Whether the search must keep to the textbook's order, one state at a time.
    const STEP_BY_STEP: bool = false;

    /// Called once for each reached state, in order of cost.
    fn settled(&mut self, space: &X, entry: E, level: u64) -> Result<ControlFlow<()>>;

    #[inline(always)]
    fn note(&mut self, _: Note) {}

    /// Called when all the moves out of a state have been tried.
    #[inline(always)]
    fn expanded(&mut self, _: &X, _: &Frontier<E>) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }
}

impl<X, E, F: FnMut(&X, E, u64) -> Result<ControlFlow<()>>> Visitor<X, E> for F {
    #[inline(always)]
    fn settled(&mut self, space: &X, entry: E, level: u64) -> Result<ControlFlow<()>> {
        self(space, entry, level)
    }
}

/// Settles states in order of cost. Returns the state at which `visitor` stopped, with its cost.
pub(crate) fn search<X: Expand, E: Entry>(
    space: &mut X,
    marks: &mut Marks,
    plan: Plan<'_>,
    visitor: &mut impl Visitor<X, E>,
) -> Result<Option<(u32, u64)>> {
    marks.reset(space.known_states())?;
    let mut search = Search {
        marks: std::mem::take(marks),
        frontier: Frontier::new(),
        plan,
        overflowed: Vec::new(),
    };
    let outcome = search.climb(space, visitor);
    search.marks.finish(search.frontier.iter().map(|(entry, _)| entry.state()));
    *marks = search.marks;
    outcome
}

struct Search<'a, E> {
    marks: Marks,
    frontier: Frontier<E>,
    plan: Plan<'a>,
    /// Where the moves led whose totals did not fit.
    overflowed: Vec<u32>,
}

impl<E: Entry> Search<'_, E> {
    #[inline(always)]
    fn climb<X: Expand, V: Visitor<X, E>>(
        &mut self,
        space: &mut X,
        visitor: &mut V,
    ) -> Result<Option<(u32, u64)>> {
        let in_runs = X::LIKES_RUNS && !V::STEP_BY_STEP;
        let (mut settled, mut checkpoint) = (0, 0);
        let mut run = [E::root(0); RUN];
        while let Some(level) = self.open_level(visitor) {
            let dearest_in_deque = u32::from(level < self.plan.options.limit());
            loop {
                // The states of a run tie in cost and in steps, so none can improve on another.
                let (mut count, mut most_steps) = (0, u32::MAX);
                while count < if in_runs { RUN } else { 1 }
                    && let Some(entry) = self.frontier.pop(most_steps)
                {
                    let state = entry.state();
                    if !self.marks.settle(state, E::FEWEST_STEPS) {
                        visitor.note(Note::Stale { state });
                        continue;
                    }
                    if settled == checkpoint {
                        checkpoint = self.next_checkpoint(settled)?;
                    }
                    settled += 1;
                    if visitor.settled(space, entry, level)?.is_break() {
                        return Ok(Some((state, level)));
                    }
                    (run[count], count, most_steps) = (entry, count + 1, entry.steps());
                }
                if count == 0 {
                    break;
                }
                space.expand_run(
                    &run[..count],
                    #[inline(always)]
                    |entry, to, cost| {
                        visitor.note(if cost > dearest_in_deque {
                            self.relax_dear(entry.then(to, cost), level, cost)
                        } else if self.marks.lower(to, cost, E::FEWEST_STEPS) {
                            self.frontier.push(entry.then(to, cost), cost, in_runs);
                            Note::Relaxed { to, cost }
                        } else {
                            Note::Passed { to, cost }
                        });
                    },
                )?;
                if visitor.expanded(space, &self.frontier).is_break() {
                    return Ok(None);
                }
            }
        }
        // A move that overflowed does no harm if its state was reached some cheaper way.
        let harmless = self.overflowed.iter().all(|&state| self.marks.is_final(state));
        if harmless { Ok(None) } else { Err(Error::Overflow) }
    }

    /// Climbs to the next level that holds anything, unless it is past the cost limit.
    #[inline(always)]
    fn open_level<X>(&mut self, visitor: &mut impl Visitor<X, E>) -> Option<u64> {
        let Plan { roots, options, .. } = &mut self.plan;
        let level = self.frontier.next_level().into_iter().chain(roots.next_level()).min();
        let level = level.filter(|&level| level <= options.limit())?;
        let due = roots.take(level);
        due.clone().for_each(|&state| visitor.note(Note::Root { state, level }));
        self.frontier.open(level, due.map(|&state| E::root(state)), |seed| {
            let is_live = self.marks.promote(seed.state(), E::FEWEST_STEPS);
            if !is_live {
                visitor.note(Note::Stale { state: seed.state() });
            }
            is_live
        });
        Some(level)
    }

    /// A move that the deque cannot take. Out of line, so that the 0/1 loop stays small enough to unroll.
    #[inline(never)]
    fn relax_dear(&mut self, entry: E, level: u64, cost: u32) -> Note {
        let (to, options) = (entry.state(), self.plan.options);
        if u64::from(cost) > options.limit() - level {
            self.overflowed.extend(options.max_cost.is_none().then_some(to));
            Note::OverLimit { to, cost }
        } else if self.marks.lower_dear(to, level, cost, E::FEWEST_STEPS) {
            self.frontier.push_dear(entry, cost);
            Note::Relaxed { to, cost }
        } else {
            Note::Passed { to, cost }
        }
    }

    #[cold]
    fn next_checkpoint(&self, settled: usize) -> Result<usize> {
        let Plan { options, max_states, .. } = self.plan;
        if settled == max_states {
            return Err(Error::StateLimit { limit: max_states });
        }
        options.check_cancelled()?;
        Ok(max_states.min(settled.saturating_add(POLL_INTERVAL)))
    }
}
