//! The search loop.
//!
//! Invariant: every state cheaper than the current level is settled, and every move out of a
//! settled state has been tried. So the first pop of a state is at its true distance. A state is
//! settled when it is popped, never when it is pushed: a later free move may still undercut it.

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

/// Where a search starts and what bounds it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Plan<'a> {
    pub roots: Roots<'a>,
    pub options: &'a Options,
    pub max_states: usize,
    /// Sends free moves behind the rest of their level, and not to the very front, so that an
    /// endless run of them cannot starve a target of the same cost.
    pub fair: bool,
}

impl<'a> Plan<'a> {
    pub fn new(roots: Roots<'a>, options: &'a Options) -> Self {
        Self { roots, options, max_states: usize::MAX, fair: false }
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
    let mut frontier = Frontier::new(plan.fair);
    let outcome = climb(space, marks, &mut frontier, plan, visitor);
    marks.finish(frontier.iter().map(|(entry, _)| entry.state()));
    outcome
}

#[inline(always)]
fn climb<X: Expand, E: Entry>(
    space: &mut X,
    marks: &mut Marks,
    frontier: &mut Frontier<E>,
    Plan { mut roots, options, max_states, .. }: Plan<'_>,
    visitor: &mut impl Visitor<X, E>,
) -> Result<Option<(u32, u64)>> {
    let (mut settled, mut checkpoint) = (0, 0);
    let mut overflowed = Vec::new();
    while let Some(level) = frontier.next_level().into_iter().chain(roots.next_level()).min() {
        let Some(allowance) = options.limit().checked_sub(level) else { break };
        let due = roots.take(level).inspect(|&&state| visitor.note(Note::Root { state, level }));
        frontier.open(level, due.map(|&state| E::root(state)));

        while let Some(entry) = frontier.pop() {
            let state = entry.state();
            if !marks.settle(state) {
                visitor.note(Note::Stale { state });
                continue;
            }
            if settled == checkpoint {
                checkpoint = next_checkpoint(settled, max_states, options)?;
            }
            settled += 1;
            if visitor.settled(space, entry, level)?.is_break() {
                return Ok(Some((state, level)));
            }
            space.expand(
                state,
                #[inline(always)]
                |to, cost| {
                    if u64::from(cost) > allowance {
                        overflowed.extend(options.max_cost.is_none().then_some(to));
                        visitor.note(Note::OverLimit { to, cost });
                    } else if marks.lower(to, level, cost, E::FEWEST_STEPS) {
                        frontier.push(entry.then(to, cost), cost);
                        visitor.note(Note::Relaxed { to, cost });
                    } else {
                        visitor.note(Note::Passed { to, cost });
                    }
                },
            )?;
            if visitor.expanded(space, frontier).is_break() {
                return Ok(None);
            }
        }
    }
    // A move that overflowed does no harm if its state was reached some cheaper way.
    if overflowed.iter().all(|&state| marks.is_settled(state)) {
        Ok(None)
    } else {
        Err(Error::Overflow)
    }
}

#[cold]
fn next_checkpoint(settled: usize, max_states: usize, options: &Options) -> Result<usize> {
    if settled == max_states {
        return Err(Error::StateLimit { limit: max_states });
    }
    options.check_cancelled()?;
    Ok(max_states.min(settled.saturating_add(POLL_INTERVAL)))
}
