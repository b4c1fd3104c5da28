//! What is asked: a file for each question, written once over [`Space`].

mod closest;
mod corridor;
pub(crate) mod distances;
mod explain;
mod links;
pub(crate) mod pairs;
pub(crate) mod reach;
mod regions;
mod reversed;
mod routes;
mod sharing;
pub(crate) mod shortest;
pub(crate) mod tradeoffs;
pub(crate) mod tree;
pub(crate) mod verify;

use std::ops::ControlFlow;

pub use explain::{Event, Place};
pub use reach::Reach;
pub use tree::Tree;
pub use verify::Claim;

use crate::{Distances, Outcome, Path, Problem, Query, Regions, Result, Space};

/// The questions that every [`Space`] answers. An array has an entry for each node, in order of id.
///
/// This is implemented for every space, and cannot be overridden: a space that has a faster way
/// says so through the hooks of [`Space`].
pub trait Verbs: Space {
    /// The cost of the cheapest path from a source to a target.
    #[inline]
    fn cost(&self, query: &Query<Self::Node>) -> Result<Option<u64>> {
        self.find_cost(&Problem::between(self, query)?)
    }

    /// The cheapest path from a source to a target, and of those the one with the fewest steps; in
    /// a space with a [second measure](Space::has_lengths), the shortest.
    #[inline]
    fn path(&self, query: &Query<Self::Node>) -> Result<Option<Path<Self::Node>>> {
        let problem = Problem::between(self, query)?;
        if query.or_closest { closest::path(self, problem) } else { self.find_path(&problem) }
    }

    /// As [`cost`](Self::cost), with every node that `goal` accepts as a further target.
    fn cost_where<R: Outcome<bool>>(
        &self,
        query: &Query<Self::Node>,
        mut goal: impl FnMut(&Self::Node) -> R,
    ) -> Result<Option<u64>> {
        let is_goal = |state| goal(&self.node(self.node_of(state))).into_result();
        Problem::new(self, query)?.cost_until(self, is_goal)
    }

    /// As [`path`](Self::path), with every node that `goal` accepts as a further target.
    fn path_where<R: Outcome<bool>>(
        &self,
        query: &Query<Self::Node>,
        mut goal: impl FnMut(&Self::Node) -> R,
    ) -> Result<Option<Path<Self::Node>>> {
        let is_goal = |state| goal(&self.node(self.node_of(state))).into_result();
        Problem::new(self, query)?.path_until(self, is_goal)
    }

    /// The paths that no other beats in both cost and steps, cheapest first; in a space with a
    /// [second measure](Space::has_lengths), in both cost and length. The last is the shortest within the
    /// query's cost limit. There are none if there is no path.
    ///
    /// A route to a state is kept only if it is cheaper than every shorter one. A search that would keep
    /// more than 100,000,000 is [`Error::TooLarge`](crate::Error::TooLarge).
    ///
    /// ```
    /// use bfs01::{Grid, Query};
    ///
    /// let grid = Grid::new(&[3, 3], &[0u8, 0, 0, 1, 1, 0, 0, 0, 0])?;
    /// let paths = grid.tradeoffs(&Query::between((0, 0), (2, 0)).max_cost(5))?;
    /// let pairs: Vec<_> = paths.iter().map(|path| (path.cost(), path.steps())).collect();
    /// assert_eq!(pairs, [(0, 6), (1, 2)]);
    /// # Ok::<(), bfs01::Error>(())
    /// ```
    fn tradeoffs(&self, query: &Query<Self::Node>) -> Result<Vec<Path<Self::Node>>> {
        tradeoffs::tradeoffs(self, query)
    }

    /// As [`tradeoffs`](Self::tradeoffs), with every node that `goal` accepts as a further target.
    fn tradeoffs_where<R: Outcome<bool>>(
        &self,
        query: &Query<Self::Node>,
        mut goal: impl FnMut(&Self::Node) -> R,
    ) -> Result<Vec<Path<Self::Node>>> {
        let is_goal = |state| goal(&self.node(self.node_of(state))).into_result();
        tradeoffs::tradeoffs_until(self, query, is_goal)
    }

    /// The cost of each `(source, target)` pair, in order, on all threads. `options` may carry a
    /// cost limit and a way to cancel, but no ends. Pairs with a common end share one search, if that
    /// is less work.
    fn costs(
        &self,
        pairs: &[(Self::Node, Self::Node)],
        options: &Query<Self::Node>,
    ) -> Result<Vec<Option<u64>>>
    where
        Self: Sync,
        Self::Node: Clone + Sync,
    {
        options.batch_options().and_then(|_| self.find_costs(pairs, options))
    }

    /// As [`costs`](Self::costs), with the [`path`](Self::path) of each pair.
    fn paths(
        &self,
        pairs: &[(Self::Node, Self::Node)],
        options: &Query<Self::Node>,
    ) -> Result<Vec<Option<Path<Self::Node>>>>
    where
        Self: Sync,
        Self::Node: Clone + Send + Sync,
    {
        pairs::paths(self, pairs, options)
    }

    /// The distance of every node. Targets play no part.
    fn distances(&self, query: &Query<Self::Node>) -> Result<Distances> {
        distances::distances(self, query)
    }

    /// Each reached node with its distance, in order of cost. The search goes only as far as the
    /// iterator is taken, and ends at the first error. Targets play no part.
    ///
    /// ```
    /// use bfs01::{Line, Query, Verbs};
    ///
    /// let line = Line::default();
    /// let numbers = line.space();
    /// let free: Result<Vec<_>, _> = numbers.reach(&Query::new().source(3))?.take(3).collect();
    /// assert_eq!(free?, [(3, 0), (6, 0), (12, 0)]);
    /// # Ok::<(), bfs01::Error>(())
    /// ```
    fn reach(&self, query: &Query<Self::Node>) -> Result<Reach<&Self>> {
        Reach::new(self, query)
    }

    /// The position in the query of each node's nearest source; -1 if none reaches it.
    /// Of sources that are equally near, the first given wins. Targets play no part.
    fn nearest(&self, query: &Query<Self::Node>) -> Result<Vec<i32>> {
        tree::nearest(self, query)
    }

    /// The cheapest paths to all nodes. Targets play no part.
    ///
    /// Of sources that are equally near, the first given wins, and predecessors lead back to it in
    /// the fewest steps, or the least length. In a space with layers, the best way through a node need not begin with the
    /// best way to it: a predecessor is then just the last node before.
    fn tree(&self, query: &Query<Self::Node>) -> Result<Tree> {
        tree::tree(self, query)
    }

    /// As [`tree`](Self::tree), with the paths leading from all nodes to the sources: a flow field.
    /// A starting cost is added to the paths that end there.
    fn reverse_tree(&self, query: &Query<Self::Node>) -> Result<Tree> {
        tree::reverse_tree(self, query)
    }

    /// The label of each node's nearest region; -1 if none reaches it. The lowest label wins a tie.
    /// `options` may carry a cost limit and a way to cancel, but no ends.
    fn nearest_region(&self, regions: &Regions, options: &Query<Self::Node>) -> Result<Vec<i32>>
    where
        Self::Node: Clone,
    {
        regions::nearest(self, regions, options)
    }

    /// The cost from each region to each other, on all threads: a row and a column for each label, in
    /// rising order, and at most 32,768. `options` is as for [`nearest_region`](Self::nearest_region).
    fn matrix(&self, regions: &Regions, options: &Query<Self::Node>) -> Result<Distances>
    where
        Self: Sync,
        Self::Node: Clone + Sync,
    {
        regions::matrix(self, regions, options)
    }

    /// Whether each node lies on some cheapest walk to the nearest targets; `None` if there is no path.
    ///
    /// A walk may double back, so this takes in the dead ends of each free region that it touches.
    fn corridor(&self, query: &Query<Self::Node>) -> Result<Option<Vec<bool>>> {
        corridor::corridor(self, query, 0)
    }

    /// As [`corridor`](Self::corridor), for the walks to any target that cost at most `slack` more than
    /// the cheapest, and are within the cost limit.
    fn corridor_with_slack(
        &self,
        query: &Query<Self::Node>,
        slack: u64,
    ) -> Result<Option<Vec<bool>>> {
        corridor::corridor(self, query, slack)
    }

    /// Runs the deque search, whatever kernel the space has, and tells `listener` of each step until
    /// it breaks. In a space with layers, a node appears once for each of its states.
    fn explain(
        &self,
        query: &Query<Self::Node>,
        listener: impl FnMut(Event<'_, Self::Node>) -> ControlFlow<()>,
    ) -> Result<()> {
        explain::explain(self, query, listener)
    }

    /// Checks an answer by certificate, and returns [`Error::Unverified`](crate::Error::Unverified)
    /// if it is wrong. A cost or a path takes a visit to every state that is cheaper.
    fn verify(&self, query: &Query<Self::Node>, claim: Claim<'_, Self::Node>) -> Result<()> {
        verify::verify(self, query, None::<fn(u32) -> _>, claim)
    }

    /// As [`verify`](Self::verify), for what [`cost_where`](Self::cost_where) or
    /// [`path_where`](Self::path_where) gave.
    fn verify_where<R: Outcome<bool>>(
        &self,
        query: &Query<Self::Node>,
        mut goal: impl FnMut(&Self::Node) -> R,
        claim: Claim<'_, Self::Node>,
    ) -> Result<()> {
        let is_goal = |state| goal(&self.node(self.node_of(state))).into_result();
        verify::verify(self, query, Some(is_goal), claim)
    }
}

impl<S: Space> Verbs for S {}
