//! Searching states that are numbered, with no hashing.

use std::fmt;
use std::ops::ControlFlow;

use super::callback::{Fallible, Moves, Outcome};
use crate::ends::{Roots, Targets};
use crate::kernels::scalar::{self, Bare, Expand, MAX_STATES, Plan, Scratch};
use crate::query::Options;
use crate::verbs::verify::{certify, check_shape};
use crate::{Claim, Distances, Error, Event, Path, Query, Result};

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
    space: Bounded<M>,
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

    fn with(states: usize, moves: F) -> Self {
        Self {
            space: Bounded { states, moves },
            scratch: Scratch::default(),
            max_states: usize::MAX,
        }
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
    /// The cost of the cheapest path from a source to a target.
    pub fn cost(&mut self, query: &Query<usize>) -> Result<Option<u64>> {
        query.required_targets()?;
        self.cost_where(query, |_| false)
    }

    /// The cheapest path from a source to a target.
    pub fn path(&mut self, query: &Query<usize>) -> Result<Option<Path<usize>>> {
        query.required_targets()?;
        self.path_where(query, |_| false)
    }

    /// As [`cost`](Self::cost), with every state that `goal` accepts as a further target.
    pub fn cost_where<R: Outcome<bool>>(
        &mut self,
        query: &Query<usize>,
        goal: impl FnMut(&usize) -> R,
    ) -> Result<Option<u64>> {
        let (mut sources, targets) = self.space.ends(query)?;
        let plan = self.plan(&mut sources, &query.options)?;
        scalar::cost(&mut self.space, &mut self.scratch, plan, ends_at(&targets, goal))
    }

    /// As [`path`](Self::path), with every state that `goal` accepts as a further target.
    pub fn path_where<R: Outcome<bool>>(
        &mut self,
        query: &Query<usize>,
        goal: impl FnMut(&usize) -> R,
    ) -> Result<Option<Path<usize>>> {
        let (mut sources, targets) = self.space.ends(query)?;
        let plan = self.plan(&mut sources, &query.options)?;
        let path = scalar::path(&mut self.space, &mut self.scratch, plan, ends_at(&targets, goal))?;
        Ok(path.map(|path| path.map(|state| state as usize)))
    }

    /// The distance of every state. Targets play no part.
    pub fn distances(&mut self, query: &Query<usize>) -> Result<Distances> {
        let (mut sources, _) = self.space.ends(query)?;
        self.distances_from(&mut sources, &query.options)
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
        let (mut sources, _) = self.space.ends(query)?;
        let plan = self.plan(&mut sources, &query.options)?;
        let mut visitor =
            |_: &Bounded<M>, Bare(state), cost| visitor(&(state as usize), cost).into_result();
        scalar::search(&mut self.space, &mut self.scratch.marks, plan, &mut visitor).map(drop)
    }

    /// Runs the deque search and tells `listener` of each step, until it breaks.
    pub fn explain(
        &mut self,
        query: &Query<usize>,
        listener: impl FnMut(Event<'_, usize>) -> ControlFlow<()>,
    ) -> Result<()> {
        let (mut sources, targets) = self.space.ends(query)?;
        let plan = self.plan(&mut sources, &query.options)?;
        scalar::explain(
            &mut self.space,
            plan,
            |_, state| state as usize,
            ends_at(&targets, |_| false),
            listener,
        )
    }

    /// Checks an answer by certificate, and returns [`Error::Unverified`] if it is wrong.
    pub fn verify(&mut self, query: &Query<usize>, claim: Claim<'_, usize>) -> Result<()> {
        let (mut sources, targets) = self.space.ends(query)?;
        let options = claim.horizon(&query.options);
        let distances = match claim {
            Claim::Distances(claimed) => claimed,
            _ => &query
                .required_targets()
                .and_then(|_| self.distances_from(&mut sources, &options))?,
        };
        check_shape(distances, &[self.space.states])?;
        certify(&mut self.space, &sources, &targets, &options, |state| {
            distances.get(state as usize)
        })?
        .check(&mut self.space, claim, |_, state, &node| state as usize == node)
    }

    fn distances_from(
        &mut self,
        sources: &mut [(u32, u64)],
        options: &Options,
    ) -> Result<Distances> {
        let (plan, shape) = (self.plan(sources, options)?, [self.space.states]);
        scalar::distances(&mut self.space, &mut self.scratch, plan, &shape)
    }

    fn plan<'a>(&self, sources: &'a mut [(u32, u64)], options: &'a Options) -> Result<Plan<'a>> {
        Ok(Plan { max_states: self.max_states, ..Plan::new(Roots::new(sources)?, options) })
    }
}

impl<M> fmt::Debug for Indexed<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Indexed").field("states", &self.space.states).finish_non_exhaustive()
    }
}

fn ends_at<X, R: Outcome<bool>>(
    targets: &Targets,
    mut goal: impl FnMut(&usize) -> R,
) -> impl FnMut(&X, u32) -> Result<bool> {
    move |_, state| Ok(targets.contains(state) || goal(&(state as usize)).into_result()?)
}

/// The caller's moves, kept inside `0..states`.
struct Bounded<M> {
    states: usize,
    moves: M,
}

impl<M> Bounded<M> {
    fn ends(&self, query: &Query<usize>) -> Result<(Vec<(u32, u64)>, Targets)> {
        if self.states > MAX_STATES {
            return Err(Error::TooLarge { what: "states", limit: MAX_STATES as u64 });
        }
        query.ends(|&state| self.id(state))
    }

    #[inline(always)]
    fn id(&self, state: usize) -> Result<u32> {
        if state < self.states { Ok(state as u32) } else { Err(outside(state, self.states)) }
    }
}

#[cold]
fn outside(state: usize, states: usize) -> Error {
    Error::OutOfBounds {
        state: format!("state {state}"),
        bounds: format!("the space of {states} states"),
    }
}

impl<M: Moves<usize>> Expand for Bounded<M> {
    fn known_states(&self) -> usize {
        self.states
    }

    #[inline(always)]
    fn expand(&mut self, from: u32, mut each: impl FnMut(u32, u32)) -> Result<()> {
        // With no early exit, the compiler can unroll an array of moves and fold their costs in.
        let (states, mut stray) = (self.states, None);
        self.moves.list(&(from as usize))?.into_iter().for_each(
            #[inline(always)]
            |(to, cost)| {
                if to < states { each(to as u32, cost) } else { stray = Some(to) }
            },
        );
        stray.map_or(Ok(()), |state| Err(outside(state, states)))
    }
}
