//! Searching any hashable states.

use std::fmt;
use std::hash::Hash;
use std::marker::PhantomData;
use std::ops::ControlFlow;

use super::callback::{Borrowed, Fallible, Guided, Moves, Outcome};
use super::interned::{Interned, StateDistances};
use crate::verbs::reach::settle;
use crate::{Claim, Event, Path, Problem, Query, Result, Scratch, Space, Verbs};

/// The cheapest path, with the fewest steps, from `start` to a state that `goal` accepts.
///
/// `moves` lists the moves out of a state as `(next state, cost)`. For several sources, limits
/// and distances, see [`Hashed`].
///
/// # Example
///
/// Measure 4 litres with jugs of 3 and 5. Pouring is free; each trip to the tap or the drain costs 1.
///
/// ```
/// let moves = |&(small, big): &(u32, u32)| {
///     let (to_big, to_small) = (small.min(5 - big), big.min(3 - small));
///     [
///         ((small - to_big, big + to_big), 0),
///         ((small + to_small, big - to_small), 0),
///         ((3, big), 1),
///         ((small, 5), 1),
///         ((0, big), 1),
///         ((small, 0), 1),
///     ]
/// };
/// let path = bfs01::search((0, 0), moves, |&(_, big)| big == 4)?.unwrap();
/// assert_eq!((path.cost(), path.steps()), (3, 6));
/// # Ok::<(), bfs01::Error>(())
/// ```
pub fn search<S, I, R>(
    start: S,
    moves: impl FnMut(&S) -> I,
    goal: impl FnMut(&S) -> R,
) -> Result<Option<Path<S>>>
where
    S: Hash + Eq + Clone,
    I: IntoIterator<Item = (S, u32)>,
    R: Outcome<bool>,
{
    Hashed::new(moves).path_where(&Query::new().source(start), goal)
}

/// A space of hashable states, given by a closure that lists the moves out of each.
///
/// The space may be endless. A search stores each state that it meets once, and takes time in
/// proportion to the moves that it tries.
///
/// ```
/// use bfs01::{Hashed, Query};
///
/// // Doubling is free; adding or subtracting one costs 1.
/// let mut numbers = Hashed::new(|&n: &u8| {
///     [(n.saturating_mul(2), 0), (n.saturating_add(1), 1), (n.saturating_sub(1), 1)]
/// });
/// assert_eq!(numbers.cost(&Query::between(5, 17))?, Some(2));
/// assert_eq!(numbers.cost_where(&Query::new().source(5), |n| n % 7 == 0)?, Some(1));
/// assert_eq!(numbers.distances(&Query::new().source(5))?.get(&40), Some(0));
/// # Ok::<(), bfs01::Error>(())
/// ```
pub struct Hashed<S, M> {
    moves: M,
    state: PhantomData<S>,
    scratch: Scratch,
    max_states: usize,
}

impl<S, F> Hashed<S, F> {
    /// A space whose `moves` returns anything that iterates over `(next state, cost)`.
    pub fn new<I>(moves: F) -> Self
    where
        F: FnMut(&S) -> I,
        I: IntoIterator<Item = (S, u32)>,
    {
        Self::with(moves)
    }

    /// Makes a search give up with [`Error::StateLimit`](crate::Error::StateLimit) rather than visit more states than this.
    #[must_use]
    pub fn max_states(self, max_states: usize) -> Self {
        Self { max_states, ..self }
    }

    /// Heads for the goal when searching for a cost or a path: A*, with ties broken towards the goal.
    ///
    /// `heuristic` gives at most the cost left from a state, or `u64::MAX` if no goal can be reached
    /// from it. The cost is then exact, but the path need not have the fewest steps. An overestimate
    /// can give a dearer path; one that the path itself shows is [`Error::Invalid`](crate::Error::Invalid).
    ///
    /// ```
    /// use bfs01::{Hashed, Query};
    ///
    /// let moves = |&(x, y): &(i32, i32)| [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)].map(|to| (to, 1));
    /// let left = |&(x, y): &(i32, i32)| u64::from(x.abs_diff(300) + y.abs_diff(400));
    /// let mut plane = Hashed::new(moves).heuristic(left).max_states(1000);
    /// assert_eq!(plane.cost(&Query::between((0, 0), (300, 400)))?, Some(700));
    /// # Ok::<(), bfs01::Error>(())
    /// ```
    #[must_use]
    pub fn heuristic<R: Outcome<u64>, H: FnMut(&S) -> R>(
        self,
        heuristic: H,
    ) -> Hashed<S, Guided<F, H>> {
        Hashed::with(Guided(self.moves, heuristic)).max_states(self.max_states)
    }

    fn with(moves: F) -> Self {
        Self { moves, state: PhantomData, scratch: Scratch::default(), max_states: usize::MAX }
    }
}

impl<S, F> Hashed<S, Fallible<F>> {
    /// A space whose `moves` can fail. Its error ends the search as [`Error::Callback`](crate::Error::Callback).
    pub fn fallible<I, E>(moves: F) -> Self
    where
        F: FnMut(&S) -> Result<I, E>,
        I: IntoIterator<Item = (S, u32)>,
        E: Into<Box<dyn std::error::Error + Send + Sync>>,
    {
        Self::with(Fallible(moves))
    }
}

impl<S: Hash + Eq + Clone, M: Moves<S>> Hashed<S, M> {
    /// These states as a [`Space`], which has all the [`Verbs`].
    ///
    /// It gives a state an id when it first meets it, and keeps the state until it is dropped.
    /// Entry `i` of an array belongs to [`node(i)`](Space::node).
    ///
    /// ```
    /// use bfs01::{Hashed, Query, Space, Verbs};
    ///
    /// let mut numbers = Hashed::new(|&n: &u8| [(n / 2, 1)]);
    /// let space = numbers.space();
    /// let nearest = space.nearest(&Query::new().sources([40, 11]))?;
    /// assert_eq!(nearest[space.id(&5)? as usize], 1);
    /// # Ok::<(), bfs01::Error>(())
    /// ```
    pub fn space(&mut self) -> impl Space<Node = S> {
        self.numbered()
    }

    /// As [`space`](Self::space), for one that must outlive this value: in a [`Reach`](crate::Reach), say.
    pub fn into_space(self) -> impl Space<Node = S> + use<S, M> {
        Interned::new(self.moves, |_: &S| Ok(()), None, self.max_states)
    }

    /// The cost of the cheapest path from a source to a target.
    pub fn cost(&mut self, query: &Query<S>) -> Result<Option<u64>> {
        self.numbered().cost(query)
    }

    /// The cheapest path from a source to a target.
    pub fn path(&mut self, query: &Query<S>) -> Result<Option<Path<S>>> {
        self.numbered().path(query)
    }

    /// As [`cost`](Self::cost), with every state that `goal` accepts as a further target.
    pub fn cost_where<R: Outcome<bool>>(
        &mut self,
        query: &Query<S>,
        mut goal: impl FnMut(&S) -> R,
    ) -> Result<Option<u64>> {
        let space = &self.numbered();
        let is_goal = |id| space.with_state(id, &mut goal).into_result();
        Problem::new(space, query)?.cost_until(space, is_goal)
    }

    /// As [`path`](Self::path), with every state that `goal` accepts as a further target.
    pub fn path_where<R: Outcome<bool>>(
        &mut self,
        query: &Query<S>,
        mut goal: impl FnMut(&S) -> R,
    ) -> Result<Option<Path<S>>> {
        let space = &self.numbered();
        let is_goal = |id| space.with_state(id, &mut goal).into_result();
        Problem::new(space, query)?.path_until(space, is_goal)
    }

    /// The paths that no other beats in both cost and steps: see [`Verbs::tradeoffs`].
    pub fn tradeoffs(&mut self, query: &Query<S>) -> Result<Vec<Path<S>>> {
        self.numbered().tradeoffs(query)
    }

    /// As [`tradeoffs`](Self::tradeoffs), with every state that `goal` accepts as a further target.
    pub fn tradeoffs_where<R: Outcome<bool>>(
        &mut self,
        query: &Query<S>,
        goal: impl FnMut(&S) -> R,
    ) -> Result<Vec<Path<S>>> {
        self.numbered().tradeoffs_where(query, goal)
    }

    /// The distance of every state that the sources reach. Targets play no part.
    pub fn distances(&mut self, query: &Query<S>) -> Result<StateDistances<S>> {
        self.numbered().into_distances(query)
    }

    /// Shows `visitor` each reached state and its distance, in order of cost, until it breaks.
    /// Targets play no part.
    pub fn visit<R>(
        &mut self,
        query: &Query<S>,
        mut visitor: impl FnMut(&S, u64) -> R,
    ) -> Result<()>
    where
        R: Outcome<ControlFlow<()>>,
    {
        let space = &self.numbered();
        settle(space, &Problem::from_sources(space, query)?, |id, cost| {
            space.with_state(id, |state| visitor(state, cost)).into_result()
        })
    }

    /// Runs the deque search and tells `listener` of each step, until it breaks.
    pub fn explain(
        &mut self,
        query: &Query<S>,
        listener: impl FnMut(Event<'_, S>) -> ControlFlow<()>,
    ) -> Result<()> {
        self.numbered().explain(query, listener)
    }

    /// Checks an answer by certificate: see [`Verbs::verify`].
    ///
    /// [`Claim::Distances`] relies on the closure listing its moves in the same order each time;
    /// [`verify_distances`](Self::verify_distances) does not.
    pub fn verify(&mut self, query: &Query<S>, claim: Claim<'_, S>) -> Result<()> {
        self.numbered().verify(query, claim)
    }

    /// Checks distances by certificate, and returns [`Error::Unverified`](crate::Error::Unverified) if they are wrong.
    pub fn verify_distances(
        &mut self,
        query: &Query<S>,
        distances: &StateDistances<S>,
    ) -> Result<()> {
        self.numbered().verify_distances(query, distances)
    }

    fn numbered(&mut self) -> Interned<'_, S, impl Moves<S>, impl Fn(&S) -> Result<()>> {
        let moves = Borrowed(&mut self.moves);
        Interned::new(moves, |_: &S| Ok(()), Some(&self.scratch), self.max_states)
    }
}

impl<S, M> fmt::Debug for Hashed<S, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Hashed").field("max_states", &self.max_states).finish_non_exhaustive()
    }
}
