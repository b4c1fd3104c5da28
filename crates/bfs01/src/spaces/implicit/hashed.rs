//! Searching any hashable states.

use std::fmt;
use std::hash::Hash;
use std::ops::ControlFlow;

use super::callback::{Fallible, Moves, Outcome};
use super::table::{Key, Table};
use crate::ends::{Roots, Targets};
use crate::kernels::scalar::{self, Bare, Entry, Expand, Plan, Scratch};
use crate::query::Options;
use crate::verbs::verify::certify;
use crate::{Claim, Error, Event, Path, Query, Result};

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
    space: Interned<S, M>,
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

    /// Makes a search give up with [`Error::StateLimit`] rather than visit more states than this.
    #[must_use]
    pub fn max_states(self, max_states: usize) -> Self {
        Self { max_states, ..self }
    }

    fn with(moves: F) -> Self {
        let space = Interned { table: Table::new(), moves, listed: Vec::new() };
        Self { space, scratch: Scratch::default(), max_states: usize::MAX }
    }
}

impl<S, F> Hashed<S, Fallible<F>> {
    /// A space whose `moves` can fail. Its error ends the search as [`Error::Callback`].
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
    /// The cost of the cheapest path from a source to a target.
    pub fn cost(&mut self, query: &Query<S>) -> Result<Option<u64>> {
        query.required_targets()?;
        self.cost_where(query, |_| false)
    }

    /// The cheapest path from a source to a target.
    pub fn path(&mut self, query: &Query<S>) -> Result<Option<Path<S>>> {
        query.required_targets()?;
        self.path_where(query, |_| false)
    }

    /// As [`cost`](Self::cost), with every state that `goal` accepts as a further target.
    pub fn cost_where<R: Outcome<bool>>(
        &mut self,
        query: &Query<S>,
        goal: impl FnMut(&S) -> R,
    ) -> Result<Option<u64>> {
        let (mut sources, targets) = self.space.begin(query)?;
        let plan = self.plan(&mut sources, &query.options)?;
        scalar::cost(&mut self.space, &mut self.scratch, plan, ends_at(&targets, goal))
    }

    /// As [`path`](Self::path), with every state that `goal` accepts as a further target.
    pub fn path_where<R: Outcome<bool>>(
        &mut self,
        query: &Query<S>,
        goal: impl FnMut(&S) -> R,
    ) -> Result<Option<Path<S>>> {
        let (mut sources, targets) = self.space.begin(query)?;
        let plan = self.plan(&mut sources, &query.options)?;
        let path = scalar::path(&mut self.space, &mut self.scratch, plan, ends_at(&targets, goal))?;
        Ok(path.map(|path| path.map(|id| self.space.table.state(id).clone())))
    }

    /// The distance of every state that the sources reach. Targets play no part.
    pub fn distances(&mut self, query: &Query<S>) -> Result<StateDistances<S>> {
        let mut order = Vec::new();
        self.settle(query, |_, id, cost| {
            order.push((id, cost));
            Ok(ControlFlow::Continue(()))
        })?;
        let table = std::mem::replace(&mut self.space.table, Table::new());
        let mut ranks = vec![u32::MAX; table.len()];
        (0..).zip(&order).for_each(|(rank, &(id, _))| ranks[id as usize] = rank);
        Ok(StateDistances { table, order, ranks })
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
        self.settle(query, |table, id, cost| visitor(table.state(id), cost).into_result())
    }

    /// Runs the deque search and tells `listener` of each step, until it breaks.
    pub fn explain(
        &mut self,
        query: &Query<S>,
        listener: impl FnMut(Event<'_, S>) -> ControlFlow<()>,
    ) -> Result<()> {
        let (mut sources, targets) = self.space.begin(query)?;
        let plan = self.plan(&mut sources, &query.options)?;
        let name = |space: &Interned<S, M>, id| space.table.state(id).clone();
        scalar::explain(&mut self.space, plan, name, ends_at(&targets, |_| false), listener)
    }

    /// Checks a cost or a path by certificate, and returns [`Error::Unverified`] if it is wrong.
    ///
    /// That takes a visit to every state that is no dearer than the answer.
    pub fn verify(&mut self, query: &Query<S>, claim: Claim<'_, S>) -> Result<()> {
        if let Claim::Distances(_) = claim {
            return Err(Error::invalid(
                "hashed states have no array of distances; use `verify_distances`",
            ));
        }
        query.required_targets()?;
        let options = claim.horizon(&query.options);
        let distances = self.distances(&Query { options: options.clone(), ..query.clone() })?;
        self.judge(query, &options, &distances, Some(claim))
    }

    /// Checks distances by certificate, and returns [`Error::Unverified`] if they are wrong.
    pub fn verify_distances(
        &mut self,
        query: &Query<S>,
        distances: &StateDistances<S>,
    ) -> Result<()> {
        self.judge(query, &query.options, distances, None)
    }

    fn judge(
        &mut self,
        query: &Query<S>,
        options: &Options,
        distances: &StateDistances<S>,
        claim: Option<Claim<'_, S>>,
    ) -> Result<()> {
        self.space.table = distances.table.clone();
        let (sources, targets) = self.space.intern_ends(query)?;
        let certified =
            certify(&mut self.space, &sources, &targets, options, |id| distances.by_id(id))?;
        let Some(claim) = claim else { return Ok(()) };
        certified.check(&mut self.space, claim, |space, id, node| space.table.state(id) == node)
    }

    fn settle(
        &mut self,
        query: &Query<S>,
        mut visitor: impl FnMut(&Table<S>, u32, u64) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let (mut sources, _) = self.space.begin(query)?;
        let plan = self.plan(&mut sources, &query.options)?;
        let mut visitor = |space: &Interned<S, M>, Bare(id), cost| visitor(&space.table, id, cost);
        scalar::search(&mut self.space, &mut self.scratch.marks, plan, &mut visitor).map(drop)
    }

    fn plan<'a>(&self, sources: &'a mut [(u32, u64)], options: &'a Options) -> Result<Plan<'a>> {
        Ok(Plan { roots: Roots::new(sources)?, options, max_states: self.max_states })
    }
}

impl<S, M> fmt::Debug for Hashed<S, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Hashed").field("max_states", &self.max_states).finish_non_exhaustive()
    }
}

fn ends_at<S, M, R: Outcome<bool>>(
    targets: &Targets,
    mut goal: impl FnMut(&S) -> R,
) -> impl FnMut(&Interned<S, M>, u32) -> Result<bool> {
    move |space, id| Ok(targets.contains(id) || goal(space.table.state(id)).into_result()?)
}

/// The caller's moves, with states turned into ids.
struct Interned<S, M> {
    table: Table<S>,
    moves: M,
    /// The moves of a run: the place in it that each leaves, its cost, and where it leads.
    listed: Vec<(u32, u32, Key<S>)>,
}

impl<S: Hash + Eq + Clone, M> Interned<S, M> {
    fn begin(&mut self, query: &Query<S>) -> Result<(Vec<(u32, u64)>, Targets)> {
        self.table.clear();
        self.intern_ends(query)
    }

    fn intern_ends(&mut self, query: &Query<S>) -> Result<(Vec<(u32, u64)>, Targets)> {
        query.ends(|state| self.table.intern(self.table.key(state.clone())))
    }
}

impl<S: Hash + Eq, M: Moves<S>> Expand for Interned<S, M> {
    const LIKES_RUNS: bool = true;

    fn known_states(&self) -> usize {
        self.table.len()
    }

    #[inline(always)]
    fn expand(&mut self, from: u32, mut each: impl FnMut(u32, u32)) -> Result<()> {
        self.expand_run(&[Bare(from)], |_, to, cost| each(to, cost))
    }

    /// Hashes every move before it looks any up, so that their cache misses overlap.
    #[inline(always)]
    fn expand_run<E: Entry>(&mut self, run: &[E], mut each: impl FnMut(E, u32, u32)) -> Result<()> {
        let Self { table, moves, listed } = self;
        listed.clear();
        for (place, entry) in (0..).zip(run) {
            let moves = moves.list(table.state(entry.state()))?.into_iter();
            moves.for_each(|(to, cost)| listed.push((place, cost, table.key(to))));
        }
        for (place, cost, to) in listed.drain(..) {
            each(run[place as usize], table.intern(to)?, cost);
        }
        Ok(())
    }
}

/// The distance of every state that a search of hashed states reached.
#[derive(Clone)]
pub struct StateDistances<S> {
    table: Table<S>,
    /// The ids of the reached states with their distances, cheapest first.
    order: Vec<(u32, u64)>,
    /// Where each id stands in `order`; past its end for a state that was only glimpsed.
    ranks: Vec<u32>,
}

impl<S> StateDistances<S> {
    /// The distance of `state`, if it was reached.
    pub fn get(&self, state: &S) -> Option<u64>
    where
        S: Hash + Eq,
    {
        self.by_id(self.table.find(state)?)
    }

    /// The reached states and their distances, cheapest first.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&S, u64)> {
        self.order.iter().map(|&(id, distance)| (self.table.state(id), distance))
    }

    /// The number of reached states.
    pub fn len(&self) -> usize {
        self.order.len()
    }

    /// Whether nothing was reached: every source starts above the cost limit.
    pub fn is_empty(&self) -> bool {
        self.order.is_empty()
    }

    fn by_id(&self, id: u32) -> Option<u64> {
        let rank = *self.ranks.get(id as usize)?;
        self.order.get(rank as usize).map(|&(_, distance)| distance)
    }
}

impl<S: fmt::Debug> fmt::Debug for StateDistances<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}
