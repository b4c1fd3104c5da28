//! The search, told step by step.

use std::ops::ControlFlow;

use super::Expand;
use super::entry::Bare;
use super::frontier::Frontier;
use super::marks::Marks;
use super::search::{Note, Plan, Visitor, search};
use super::verbs::stop_if;
use crate::Result;

/// One thing that the deque search did, as reported by the `explain` method of each space.
#[derive(Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event<'a, S> {
    /// A source joined the deque, at its starting cost.
    #[non_exhaustive]
    Source {
        /// The source.
        state: &'a S,
        /// Its starting cost.
        cost: u64,
    },
    /// A state left the front of the deque, which makes its cost final.
    #[non_exhaustive]
    Pop {
        /// The state.
        state: &'a S,
        /// Its distance.
        cost: u64,
    },
    /// An entry came to the front of the deque and was dropped: a cheaper one had overtaken it.
    #[non_exhaustive]
    Stale {
        /// The state.
        state: &'a S,
    },
    /// A move out of the popped state was queued.
    #[non_exhaustive]
    Relax {
        /// Where the move leads.
        to: &'a S,
        /// What the move costs.
        step_cost: u32,
        /// The cost of `to` by way of this move.
        total: u64,
        /// Where `to` was queued.
        place: Place,
    },
    /// A move out of the popped state is no better than what is known.
    #[non_exhaustive]
    Pass {
        /// Where the move leads.
        to: &'a S,
        /// What the move costs.
        step_cost: u32,
        /// The cost of `to` by way of this move.
        total: u64,
    },
    /// A move out of the popped state would pass the cost limit.
    #[non_exhaustive]
    OverLimit {
        /// Where the move leads.
        to: &'a S,
        /// What the move costs.
        step_cost: u32,
    },
    /// What is queued once all of a state's moves have been tried.
    #[non_exhaustive]
    Deque {
        /// The states and their costs, from the front to the back, and then those in buckets.
        states: &'a [(S, u64)],
    },
    /// The popped state is a target, and the search is over.
    #[non_exhaustive]
    Found {
        /// The target.
        state: &'a S,
        /// Its distance.
        cost: u64,
    },
}

/// Where a relaxed state was queued.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Place {
    /// The front of the deque: the move is free.
    Front,
    /// The back of the deque: the move costs 1.
    Back,
    /// The bucket of its total: the move costs more.
    Bucket,
}

/// Runs the search and tells `listener` of each step, with states as `name` gives them.
pub(crate) fn explain<X: Expand, S>(
    space: &mut X,
    plan: Plan<'_>,
    name: impl Fn(&X, u32) -> S,
    is_goal: impl FnMut(&X, u32) -> Result<bool>,
    listener: impl FnMut(Event<'_, S>) -> ControlFlow<()>,
) -> Result<()> {
    let mut narrator =
        Narrator { name, is_goal, listener, notes: Vec::new(), level: 0, cut: false };
    search(space, &mut Marks::default(), plan, &mut narrator)?;
    let _ = narrator.tell_notes(space);
    Ok(())
}

struct Narrator<N, G, L> {
    name: N,
    is_goal: G,
    listener: L,
    /// A state cannot be named while the space is busy listing moves, so notes wait here.
    notes: Vec<Note>,
    level: u64,
    /// Whether the listener has heard enough.
    cut: bool,
}

impl<N, G, L> Narrator<N, G, L> {
    fn tell<S>(&mut self, event: Event<'_, S>) -> ControlFlow<()>
    where
        L: FnMut(Event<'_, S>) -> ControlFlow<()>,
    {
        self.cut = self.cut || (self.listener)(event).is_break();
        stop_if(self.cut)
    }

    fn tell_notes<X, S>(&mut self, space: &X) -> ControlFlow<()>
    where
        N: Fn(&X, u32) -> S,
        L: FnMut(Event<'_, S>) -> ControlFlow<()>,
    {
        for note in std::mem::take(&mut self.notes) {
            let (Note::Root { state, .. }
            | Note::Stale { state }
            | Note::Relaxed { to: state, .. }
            | Note::Passed { to: state, .. }
            | Note::OverLimit { to: state, .. }) = note;
            let state = &(self.name)(space, state);
            let total = |cost| self.level + u64::from(cost);
            let event = match note {
                Note::Root { level, .. } => Event::Source { state, cost: level },
                Note::Stale { .. } => Event::Stale { state },
                Note::Relaxed { cost, .. } => {
                    let place = [Place::Front, Place::Back, Place::Bucket][cost.min(2) as usize];
                    Event::Relax { to: state, step_cost: cost, total: total(cost), place }
                }
                Note::Passed { cost, .. } => {
                    Event::Pass { to: state, step_cost: cost, total: total(cost) }
                }
                Note::OverLimit { cost, .. } => Event::OverLimit { to: state, step_cost: cost },
            };
            self.tell(event)?;
        }
        ControlFlow::Continue(())
    }
}

impl<X, S, N, G, L> Visitor<X, Bare> for Narrator<N, G, L>
where
    N: Fn(&X, u32) -> S,
    G: FnMut(&X, u32) -> Result<bool>,
    L: FnMut(Event<'_, S>) -> ControlFlow<()>,
{
    const STEP_BY_STEP: bool = true;

    fn settled(&mut self, space: &X, Bare(id): Bare, cost: u64) -> Result<ControlFlow<()>> {
        self.level = cost;
        let state = &(self.name)(space, id);
        if self.tell_notes(space).is_break() || self.tell(Event::Pop { state, cost }).is_break() {
            return Ok(ControlFlow::Break(()));
        }
        let found = (self.is_goal)(space, id)?;
        if found {
            let _ = self.tell(Event::Found { state, cost });
        }
        Ok(stop_if(found))
    }

    fn note(&mut self, note: Note) {
        self.notes.push(note);
    }

    fn expanded(&mut self, space: &X, frontier: &Frontier<Bare>) -> ControlFlow<()> {
        self.tell_notes(space)?;
        let named = frontier.iter().map(|(Bare(state), total)| ((self.name)(space, state), total));
        let mut states: Vec<_> = named.collect();
        states.sort_by_key(|&(_, total)| total);
        self.tell(Event::Deque { states: &states })
    }
}
