//! The search, told step by step.

use std::ops::ControlFlow;

use crate::kernels::scalar::{self, Bare, Frontier, Note, Visitor, stop_if};
use crate::memory::{self, Grow, NoRoom};
use crate::space::{Forward, with_scratch};
use crate::{Problem, Query, Result, Space};

/// One thing that the deque search did, as reported by [`Verbs::explain`](crate::Verbs::explain).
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

pub(super) fn explain<S: Space>(
    space: &S,
    query: &Query<S::Node>,
    listener: impl FnMut(Event<'_, S::Node>) -> ControlFlow<()>,
) -> Result<()> {
    let problem = &Problem::new(space, query)?;
    let (notes, room) = (Vec::new(), Ok(()));
    let mut narrator = Narrator { space, problem, listener, notes, room, level: 0, cut: false };
    with_scratch(space, |scratch| {
        scalar::search::<_, _, false>(
            &mut Forward(space),
            scratch,
            problem.plan(space),
            &mut narrator,
        )
    })?;
    let _ = narrator.tell_notes();
    Ok(narrator.room?)
}

struct Narrator<'a, S, L> {
    space: &'a S,
    problem: &'a Problem,
    listener: L,
    /// A state cannot be named while the space is busy listing moves, so notes wait here.
    notes: Vec<Note>,
    room: Result<(), NoRoom>,
    level: u64,
    /// Whether the listener has heard enough.
    cut: bool,
}

impl<S: Space, L: FnMut(Event<'_, S::Node>) -> ControlFlow<()>> Narrator<'_, S, L> {
    fn name(&self, state: u32) -> S::Node {
        self.space.node(self.space.node_of(state))
    }

    fn tell(&mut self, event: Event<'_, S::Node>) -> ControlFlow<()> {
        self.cut = self.cut || self.room.is_err() || (self.listener)(event).is_break();
        stop_if(self.cut)
    }

    fn tell_notes(&mut self) -> ControlFlow<()> {
        for note in std::mem::take(&mut self.notes) {
            let (Note::Root { state, .. }
            | Note::Stale { state }
            | Note::Relaxed { to: state, .. }
            | Note::Passed { to: state, .. }
            | Note::OverLimit { to: state, .. }) = note;
            let state = &self.name(state);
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

impl<X, S, L> Visitor<X, Bare> for Narrator<'_, S, L>
where
    S: Space,
    L: FnMut(Event<'_, S::Node>) -> ControlFlow<()>,
{
    const STEP_BY_STEP: bool = true;

    fn settled(&mut self, _: &X, Bare(id): Bare, cost: u64) -> Result<ControlFlow<()>> {
        self.level = cost;
        let state = &self.name(id);
        if self.tell_notes().is_break() || self.tell(Event::Pop { state, cost }).is_break() {
            return Ok(ControlFlow::Break(()));
        }
        let found = self.problem.is_target(id);
        if found {
            let _ = self.tell(Event::Found { state, cost });
        }
        Ok(stop_if(found))
    }

    fn note(&mut self, note: Note) {
        self.room = self.room.and_then(|()| self.notes.try_push(note));
    }

    fn expanded(&mut self, _: &X, frontier: &Frontier<Bare>) -> ControlFlow<()> {
        self.tell_notes()?;
        let named = frontier.iter().map(|(Bare(state), total)| (self.name(state), total));
        let states = memory::collect(named);
        let mut states =
            states.inspect_err(|&refusal| self.room = Err(refusal)).unwrap_or_default();
        memory::sort_by_key(&mut states, |&(_, total)| total);
        self.tell(Event::Deque { states: &states })
    }
}
