//! What every verb needs to know of a space.

use std::iter;

use crate::geometry::Geometry;
use crate::kernels::backlinks::Backlinks;
use crate::kernels::labels::Extent;
use crate::kernels::scalar::{self, Expand};
use crate::pool::Pool;
use crate::verbs::pairs;
use crate::verbs::verify::Certifier;
use crate::{Distances, Error, Mask, Path, Problem, Query, Result};

/// Something to search. Implement the first four methods, and the type has all the [`Verbs`](crate::Verbs).
///
/// Queries and paths name *nodes*, which have the ids `0..nodes()`; arrays have an entry for each
/// id. Moves join *states*. A node is one state, with its own id, unless the space has
/// [layers](Self::states). The other methods are hooks, for a space that has layers or a faster way.
///
/// A space that gives out an id that it does not have gets wrong answers or a panic.
///
/// ```
/// use bfs01::{Query, Result, Space, Verbs};
///
/// /// The hours of a clock. Five hours on is free, and one hour back costs 1.
/// struct Clock;
///
/// impl Space for Clock {
///     type Node = u32;
///
///     fn nodes(&self) -> usize { 12 }
///     fn id(&self, hour: &u32) -> Result<u32> { Ok(hour % 12) }
///     fn node(&self, id: u32) -> u32 { id }
///
///     fn moves(&self, from: u32, mut each: impl FnMut(u32, u32)) -> Result<()> {
///         each((from + 5) % 12, 0);
///         each((from + 11) % 12, 1);
///         Ok(())
///     }
/// }
///
/// assert_eq!(Clock.path(&Query::between(12, 3))?.unwrap().nodes(), [0, 5, 10, 3]);
/// # Ok::<(), bfs01::Error>(())
/// ```
pub trait Space: Sized {
    /// What queries and paths name: a cell, a station, a position of a puzzle.
    type Node;

    /// The number of nodes, at most `u32::MAX`.
    fn nodes(&self) -> usize;

    /// The id of a node; [`Error::out_of_bounds`] if the space has no such node.
    fn id(&self, node: &Self::Node) -> Result<u32>;

    /// The node that has an id.
    fn node(&self, id: u32) -> Self::Node;

    /// Calls `each(to, cost)` for every move out of the state `from`.
    /// `each` asks the space for nothing but [`node_of`](Self::node_of) and [`shown_cost`](Self::shown_cost).
    fn moves(&self, from: u32, each: impl FnMut(u32, u32)) -> Result<()>;

    /// The shape of an array with an entry for each node.
    fn shape(&self) -> Vec<usize> {
        vec![self.nodes()]
    }

    /// A node in the words of a message, such as `cell 3,4`.
    fn describe(&self, id: u32) -> String {
        format!("state {id}")
    }

    /// Whether several nodes stand at one *place*, as the layers of a [`Board`](crate::Board) do on
    /// a cell. A move that stays at its place is none of a path's [`steps`](Path::steps). Such a space
    /// gives [`places`](Self::places), and does not [grow](Self::GROWS).
    const STACKED: bool = false;

    /// The number of places, which divides that of the nodes: a node stands at `id % places`.
    /// A query's mask may have an entry for each place, and then holds all the nodes there.
    fn places(&self) -> usize {
        self.nodes()
    }

    /// The ids of the nodes that a source or a target stands for: several, if it names a place.
    fn ids(&self, end: &Self::Node) -> Result<impl Iterator<Item = u32>> {
        self.id(end).map(iter::once)
    }

    /// The number of states. A space has *layers* if they are more than its nodes: a cell with
    /// each heading, a station aboard each line. Such a space also gives
    /// [`states_at`](Self::states_at) and [`node_of`](Self::node_of).
    fn states(&self) -> usize {
        self.nodes()
    }

    /// The states that count as being at a node. It is as far away as the nearest of them.
    fn states_at(&self, id: u32) -> impl Iterator<Item = u32> {
        iter::once(id)
    }

    /// The id of the node that a state is at.
    fn node_of(&self, state: u32) -> u32 {
        state
    }

    /// The states in which a path from a node may start; an error if it cannot be a source.
    fn starts_at(&self, id: u32) -> Result<impl Iterator<Item = u32>> {
        Ok(self.states_at(id))
    }

    /// The error of [`starts_at`](Self::starts_at) for the first member of `mask` that has one.
    fn check_sources(&self, mask: &Mask) -> Result<()> {
        mask.ids().try_for_each(|id| self.starts_at(id).map(drop))
    }

    /// The cost that a path shows for its move number `step`, which leaves the state `from`.
    /// This lets a space with layers show a payment on a later move than the one that makes it.
    fn shown_cost(&self, step: usize, from: u32, cost: u32) -> u32 {
        let _ = (step, from);
        cost
    }

    /// Whether ids are given out as nodes are met, so that [`nodes`](Self::nodes) rises during a
    /// search. Such a space may be endless: its free moves are tried breadth first.
    const GROWS: bool = false;

    /// The most states that a search may visit before it gives up with [`Error::StateLimit`].
    fn state_limit(&self) -> usize {
        usize::MAX
    }

    /// Whether the space gives [`moves_into`](Self::moves_into). Without that, a verb that walks
    /// backwards first lists the moves that it may need.
    const REVERSIBLE: bool = false;

    /// Calls `each(from, cost)` for every move into the state `to`.
    fn moves_into(&self, to: u32, each: impl FnMut(u32, u32)) -> Result<()> {
        let _ = (to, each);
        Err(Error::invalid("this space cannot list the moves into a state"))
    }

    /// Calls `each(place, to, cost)` for every move out of each of a few dozen states, in order;
    /// `place` counts the states from 0. A space can fetch their memory together.
    #[inline(always)]
    fn moves_of_many(
        &self,
        from: impl Iterator<Item = u32> + Clone,
        mut each: impl FnMut(usize, u32, u32),
    ) -> Result<()> {
        from.enumerate()
            .try_for_each(|(place, from)| self.moves(from, |to, cost| each(place, to, cost)))
    }

    /// Whether the space gives an [`estimate`](Self::estimate). The search for a cost or a path is then
    /// A*: its path is the cheapest, but need not have the fewest steps.
    const GUIDED: bool = false;

    /// At most the cost from a state to the nearest target; `u64::MAX` if none can be reached.
    fn estimate(&self, state: u32) -> Result<u64> {
        let _ = state;
        Ok(0)
    }

    /// Whether the space has a second measure, and gives each move's [`length`](Self::length). Of the
    /// cheapest paths the shortest is then taken, and of those the one with the fewest steps.
    fn has_lengths(&self) -> bool {
        false
    }

    /// The length of a move between two states, finite and not negative. Of several moves that join
    /// them at this cost, that of the shortest.
    fn length(&self, from: u32, to: u32, cost: u32) -> Result<f64> {
        let _ = (from, to, cost);
        Ok(1.0)
    }

    /// Where searches keep their memory for the next. Without it, each asks the system anew for a
    /// zeroed byte a state.
    fn scratch(&self) -> Option<&Scratch> {
        None
    }

    /// The cost of the nearest target.
    fn find_cost(&self, problem: &Problem) -> Result<Option<u64>> {
        problem.cost_in(self)
    }

    /// A cheapest path to the nearest target: the shortest, or the one with the fewest steps, unless
    /// any will do.
    fn find_path(&self, problem: &Problem) -> Result<Option<Path<Self::Node>>> {
        problem.path_in(self)
    }

    /// The distance of every state; in the space's [`shape`](Self::shape) unless it has layers.
    fn find_distances(&self, problem: &Problem) -> Result<Distances> {
        problem.distances_in(self)
    }

    /// The distance of every node, for a space with layers that can do without those of its states.
    fn find_node_distances(&self, problem: &Problem) -> Result<Distances> {
        crate::verbs::distances::through_states(self, problem)
    }

    /// The cost of each pair, for a space in which pairs can share work. `options` has no ends.
    fn find_costs(
        &self,
        pairs: &[(Self::Node, Self::Node)],
        options: &Query<Self::Node>,
    ) -> Result<Vec<Option<u64>>>
    where
        Self: Sync,
        Self::Node: Clone + Sync,
    {
        pairs::costs(self, pairs, options, pairs::DISTANCES_WORK, |rest| {
            pairs::each_alone(rest, options, |query| crate::Verbs::cost(self, query))
        })
    }

    // The other hooks are for this crate's own spaces, and may change.

    /// Where the nodes stand, if they are cells.
    #[doc(hidden)]
    fn geometry(&self) -> Option<Geometry<'_>> {
        None
    }

    /// The distance from every state to the sources, if the space has a faster way than the general.
    #[doc(hidden)]
    fn find_distances_back(&self, _: &Problem) -> Result<Option<Distances>> {
        Ok(None)
    }

    /// The tight moves under these distances, if a kernel can flood them faster than the general.
    #[doc(hidden)]
    fn find_backlinks(&self, _: &Distances, _is_reversed: bool) -> Result<Option<Backlinks>> {
        Ok(None)
    }

    /// The tradeoffs as paths of states, if a kernel is faster than the general search. `_cheapest`
    /// is the cost of the first.
    #[doc(hidden)]
    fn find_tradeoffs(&self, _: &Problem, _cheapest: u64) -> Result<Option<Vec<Path<u32>>>> {
        Ok(None)
    }

    /// The position of each node's nearest source, if a kernel can do without the distances.
    #[doc(hidden)]
    fn find_nearest(&self, _: &Query<Self::Node>) -> Result<Option<Vec<i32>>> {
        Ok(None)
    }

    /// The state before each on its best route from a lone source, if a kernel can do without the
    /// distances. Those routes, turned round, must also be the best to the source.
    #[doc(hidden)]
    fn find_parents(&self, _: &Problem) -> Result<Option<Vec<i32>>> {
        Ok(None)
    }

    /// Checks that are faster than the general ones.
    #[doc(hidden)]
    fn certifier(&self) -> Option<&dyn Certifier> {
        None
    }

    /// How many states [`find_cost`](Self::find_cost) visits, if that is not the general search.
    #[doc(hidden)]
    fn find_work(&self, _: &Problem) -> Result<Option<usize>> {
        Ok(None)
    }
}

/// Passes each method on to another space, of the type `S`.
macro_rules! delegate {
    (|$own:ident| $space:expr => $(fn $name:ident($($arg:ident: $type:ty),*) -> $result:ty;)*) => {$(
        #[inline(always)]
        fn $name(&$own, $($arg: $type),*) -> $result {
            S::$name($space, $($arg),*)
        }
    )*};
}

pub(crate) use delegate;

/// A batch through a reference does without the space's own [`find_costs`](Space::find_costs).
impl<S: Space> Space for &S {
    type Node = S::Node;
    const GROWS: bool = S::GROWS;
    const GUIDED: bool = S::GUIDED;
    const REVERSIBLE: bool = S::REVERSIBLE;
    const STACKED: bool = S::STACKED;

    delegate! { |self| self =>
        fn nodes() -> usize;
        fn id(node: &S::Node) -> Result<u32>;
        fn node(id: u32) -> S::Node;
        fn moves(from: u32, each: impl FnMut(u32, u32)) -> Result<()>;
        fn shape() -> Vec<usize>;
        fn describe(id: u32) -> String;
        fn places() -> usize;
        fn ids(end: &S::Node) -> Result<impl Iterator<Item = u32>>;
        fn states() -> usize;
        fn states_at(id: u32) -> impl Iterator<Item = u32>;
        fn node_of(state: u32) -> u32;
        fn starts_at(id: u32) -> Result<impl Iterator<Item = u32>>;
        fn check_sources(mask: &Mask) -> Result<()>;
        fn shown_cost(step: usize, from: u32, cost: u32) -> u32;
        fn state_limit() -> usize;
        fn moves_into(to: u32, each: impl FnMut(u32, u32)) -> Result<()>;
        fn moves_of_many(from: impl Iterator<Item = u32> + Clone, each: impl FnMut(usize, u32, u32)) -> Result<()>;
        fn scratch() -> Option<&Scratch>;
        fn find_cost(problem: &Problem) -> Result<Option<u64>>;
        fn find_path(problem: &Problem) -> Result<Option<Path<S::Node>>>;
        fn find_distances(problem: &Problem) -> Result<Distances>;
        fn find_node_distances(problem: &Problem) -> Result<Distances>;
        fn estimate(state: u32) -> Result<u64>;
        fn has_lengths() -> bool;
        fn length(from: u32, to: u32, cost: u32) -> Result<f64>;
        fn find_tradeoffs(problem: &Problem, cheapest: u64) -> Result<Option<Vec<Path<u32>>>>;
        fn geometry() -> Option<Geometry<'_>>;
        fn find_distances_back(problem: &Problem) -> Result<Option<Distances>>;
        fn find_backlinks(distances: &Distances, is_reversed: bool) -> Result<Option<Backlinks>>;
        fn find_nearest(query: &Query<S::Node>) -> Result<Option<Vec<i32>>>;
        fn find_parents(problem: &Problem) -> Result<Option<Vec<i32>>>;
        fn certifier() -> Option<&dyn Certifier>;
        fn find_work(problem: &Problem) -> Result<Option<usize>>;
    }
}

/// The memory of finished searches. A [`Space`] that keeps one pays for a short query only what
/// that query visits. It may be shared among threads, and a clone starts empty.
#[derive(Clone, Debug, Default)]
pub struct Scratch(Pool<scalar::Scratch>);

impl Scratch {
    pub(crate) fn with<R>(
        &self,
        make: impl FnOnce() -> Result<scalar::Scratch>,
        work: impl FnOnce(&mut scalar::Scratch) -> Result<R>,
    ) -> Result<R> {
        self.0.with(make, work)
    }
}

pub(crate) fn has_layers(space: &impl Space) -> bool {
    space.states() != space.nodes()
}

/// Whether a move between two states stays at its place, and so is no step.
#[inline(always)]
pub(crate) fn stays<S: Space>(space: &S, from: u32, to: u32) -> bool {
    S::STACKED && {
        let (apart, places) =
            (space.node_of(from).abs_diff(space.node_of(to)), space.places() as u32);
        // Most moves are told without a division.
        apart == 0 || (apart >= places && apart % places == 0)
    }
}

/// The length of a move, checked.
#[inline]
pub(crate) fn length(space: &impl Space, from: u32, to: u32, cost: u32) -> Result<f64> {
    let length = space.length(from, to, cost)?;
    if (0.0..f64::INFINITY).contains(&length) {
        return Ok(length);
    }
    let [from, to] = [from, to].map(|state| space.describe(space.node_of(state)));
    Err(Error::invalid(format!(
        "the move between {from} and {to} has the length {length}, but a length is finite and not negative"
    )))
}

/// The ids of the nodes that a member of a query's `mask` stands for.
pub(crate) fn masked_ids<S: Space>(
    space: &S,
    mask: &Mask,
    member: u32,
) -> impl Iterator<Item = u32> + use<S> {
    (member..space.nodes() as u32).step_by(mask.len())
}

pub(crate) fn with_scratch<R>(
    space: &impl Space,
    work: impl FnOnce(&mut scalar::Scratch) -> Result<R>,
) -> Result<R> {
    match space.scratch() {
        Some(scratch) => scratch.with(|| Ok(Default::default()), work),
        None => work(&mut Default::default()),
    }
}

/// The moves of a space, as kernels take them.
pub(crate) struct Forward<'a, S>(pub &'a S);

impl<S: Space> Expand for Forward<'_, S> {
    const GROWS: bool = S::GROWS;
    const STACKED: bool = S::STACKED;

    #[inline(always)]
    fn stays(&self, from: u32, to: u32) -> bool {
        stays(self.0, from, to)
    }

    /// Its length and its steps; without a second measure, its steps and their excess on the ground.
    #[inline(always)]
    fn extent(&self, from: u32, to: u32, cost: u32) -> Result<Extent> {
        let (space, steps) = (self.0, u32::from(!self.stays(from, to)));
        if space.has_lengths() {
            return Ok(Extent { length: length(space, from, to, cost)?, tie: steps });
        }
        let geometry = space.geometry().filter(|own| own.lattice.has_diagonals());
        let tie = geometry.map_or(0, |own| own.excess(space.node_of(from), space.node_of(to)));
        Ok(Extent { length: steps.into(), tie })
    }

    fn known_states(&self) -> usize {
        self.0.states()
    }

    #[inline(always)]
    fn expand(&self, from: u32, each: impl FnMut(u32, u32)) -> Result<()> {
        self.0.moves(from, each)
    }

    #[inline(always)]
    fn expand_run(
        &self,
        run: impl Iterator<Item = u32> + Clone,
        each: impl FnMut(usize, u32, u32),
    ) -> Result<()> {
        self.0.moves_of_many(run, each)
    }
}
