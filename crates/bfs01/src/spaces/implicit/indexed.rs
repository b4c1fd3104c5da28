//! Searching states that are numbered, with no hashing.

use std::cell::RefCell;
use std::fmt;
use std::ops::ControlFlow;

use super::callback::{Fallible, Guided, Moves, Outcome, is_guided};
use crate::kernels::scalar::MAX_STATES;
use crate::verbs::reach::settle;
use crate::{Claim, Distances, Error, Event, Path, Problem, Query, Result, Scratch, Space, Verbs};

/// A space of the states `0..n`, given by a closure that lists the moves out of each.
///
/// It takes one byte a state, and eight more for paths. Keep it between queries, and a short one
/// costs only what it visits. There may be up to `u32::MAX` states; a move that leaves `0..n` is
/// [`Error::OutOfBounds`].
///
/// ```
/// use bfs01::{Indexed, Query};
///
/// // On a dial of 12, five notches forward is free and one notch back costs 1.
/// let mut dial = Indexed::new(12, |&at| [((at + 5) % 12, 0), ((at + 11) % 12, 1)]);
/// let path = dial.path(&Query::between(0, 3))?.unwrap();
/// assert_eq!((path.cost(), path.nodes()), (0, &[0, 5, 10, 3][..]));
/// # Ok::<(), bfs01::Error>(())
/// ```
pub struct Indexed<M> {
    states: usize,
    moves: M,
    scratch: Scratch,
    max_states: usize,
}

impl<F> Indexed<F> {
    /// A space of `states` states, whose `moves` returns anything that iterates over `(next state, cost)`.
    pub fn new<I>(states: usize, moves: F) -> Self
    where
        F: FnMut(&usize) -> I,
        I: IntoIterator<Item = (usize, u32)>,
    {
        Self::with(states, moves)
    }

    /// Makes a search give up with [`Error::StateLimit`] rather than visit more states than this.
    #[must_use]
    pub fn max_states(self, max_states: usize) -> Self {
        Self { max_states, ..self }
    }

    /// Heads for the goal when searching for a cost or a path: see [`Hashed::heuristic`](crate::Hashed::heuristic).
    #[must_use]
    pub fn heuristic<R: Outcome<u64>, H: FnMut(&usize) -> R>(
        self,
        heuristic: H,
    ) -> Indexed<Guided<F, H>> {
        Indexed::with(self.states, Guided(self.moves, heuristic)).max_states(self.max_states)
    }

    fn with(states: usize, moves: F) -> Self {
        Self { states, moves, scratch: Scratch::default(), max_states: usize::MAX }
    }
}

impl<F> Indexed<Fallible<F>> {
    /// A space whose `moves` can fail. Its error ends the search as [`Error::Callback`].
    pub fn fallible<I, E>(states: usize, moves: F) -> Self
    where
        F: FnMut(&usize) -> Result<I, E>,
        I: IntoIterator<Item = (usize, u32)>,
        E: Into<Box<dyn std::error::Error + Send + Sync>>,
    {
        Self::with(states, Fallible(moves))
    }
}

impl<M: Moves<usize>> Indexed<M> {
    /// These states as a [`Space`], which has all the [`Verbs`].
    pub fn space(&mut self) -> impl Space<Node = usize> {
        let Self { states, max_states, .. } = *self;
        Bounded { states, max_states, moves: RefCell::new(&mut self.moves), scratch: &self.scratch }
    }

    /// The cost of the cheapest path from a source to a target.
    pub fn cost(&mut self, query: &Query<usize>) -> Result<Option<u64>> {
        self.space().cost(query)
    }

    /// The cheapest path from a source to a target.
    pub fn path(&mut self, query: &Query<usize>) -> Result<Option<Path<usize>>> {
        self.space().path(query)
    }

    /// As [`cost`](Self::cost), with every state that `goal` accepts as a further target.
    pub fn cost_where<R: Outcome<bool>>(
        &mut self,
        query: &Query<usize>,
        goal: impl FnMut(&usize) -> R,
    ) -> Result<Option<u64>> {
        self.space().cost_where(query, goal)
    }

    /// As [`path`](Self::path), with every state that `goal` accepts as a further target.
    pub fn path_where<R: Outcome<bool>>(
        &mut self,
        query: &Query<usize>,
        goal: impl FnMut(&usize) -> R,
    ) -> Result<Option<Path<usize>>> {
        self.space().path_where(query, goal)
    }

    /// The paths that no other beats in both cost and steps: see [`Verbs::tradeoffs`].
    pub fn tradeoffs(&mut self, query: &Query<usize>) -> Result<Vec<Path<usize>>> {
        self.space().tradeoffs(query)
    }

    /// As [`tradeoffs`](Self::tradeoffs), with every state that `goal` accepts as a further target.
    pub fn tradeoffs_where<R: Outcome<bool>>(
        &mut self,
        query: &Query<usize>,
        goal: impl FnMut(&usize) -> R,
    ) -> Result<Vec<Path<usize>>> {
        self.space().tradeoffs_where(query, goal)
    }

    /// The distance of every state. Targets play no part.
    pub fn distances(&mut self, query: &Query<usize>) -> Result<Distances> {
        let space = self.space();
        query.check_targets(&space).and_then(|()| space.distances(query))
    }

    /// Shows `visitor` each reached state and its distance, in order of cost, until it breaks.
    /// Targets play no part.
    pub fn visit<R>(
        &mut self,
        query: &Query<usize>,
        mut visitor: impl FnMut(&usize, u64) -> R,
    ) -> Result<()>
    where
        R: Outcome<ControlFlow<()>>,
    {
        let space = &self.space();
        query.check_targets(space)?;
        settle(space, &Problem::from_sources(space, query)?, |state, cost| {
            visitor(&(state as usize), cost).into_result()
        })
    }

    /// Runs the deque search and tells `listener` of each step, until it breaks.
    pub fn explain(
        &mut self,
        query: &Query<usize>,
        listener: impl FnMut(Event<'_, usize>) -> ControlFlow<()>,
    ) -> Result<()> {
        self.space().explain(query, listener)
    }

    /// Checks an answer by certificate, and returns [`Error::Unverified`] if it is wrong.
    pub fn verify(&mut self, query: &Query<usize>, claim: Claim<'_, usize>) -> Result<()> {
        let space = self.space();
        query.check_targets(&space).and_then(|()| space.verify(query, claim))
    }
}

impl<M> fmt::Debug for Indexed<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Indexed").field("states", &self.states).finish_non_exhaustive()
    }
}

/// The caller's moves, kept inside `0..states`.
struct Bounded<'a, M> {
    states: usize,
    max_states: usize,
    moves: RefCell<&'a mut M>,
    scratch: &'a Scratch,
}

#[cold]
fn outside(state: usize, states: usize) -> Error {
    Error::out_of_bounds(
        format_args!("state {state}"),
        format_args!("the space of {states} states"),
    )
}

impl<M: Moves<usize>> Space for Bounded<'_, M> {
    type Node = usize;
    const GUIDED: bool = is_guided::<usize, M>();

    fn nodes(&self) -> usize {
        self.states
    }

    fn id(&self, &state: &usize) -> Result<u32> {
        if self.states > MAX_STATES {
            return Err(Error::TooLarge { what: "states", limit: MAX_STATES as u64 });
        }
        if state < self.states { Ok(state as u32) } else { Err(outside(state, self.states)) }
    }

    fn node(&self, id: u32) -> usize {
        id as usize
    }

    #[inline(always)]
    fn moves(&self, from: u32, mut each: impl FnMut(u32, u32)) -> Result<()> {
        // With no early exit, the compiler can unroll an array of moves and fold their costs in.
        let (states, mut stray) = (self.states, None);
        let moves = self.moves.borrow_mut().list(&(from as usize))?;
        moves.into_iter().for_each(
            #[inline(always)]
            |(to, cost)| {
                if to < states { each(to as u32, cost) } else { stray = Some(to) }
            },
        );
        stray.map_or(Ok(()), |state| Err(outside(state, states)))
    }

    fn estimate(&self, state: u32) -> Result<u64> {
        self.moves.borrow_mut().estimate(&(state as usize))
    }

    fn state_limit(&self) -> usize {
        self.max_states
    }

    fn scratch(&self) -> Option<&Scratch> {
        Some(self.scratch)
    }
}
