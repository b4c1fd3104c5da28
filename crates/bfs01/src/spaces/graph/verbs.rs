//! A graph as a [`Space`], and its verbs as methods that need no import.

use std::iter::once;
use std::ops::ControlFlow;

use super::Graph;
use crate::kernels::split_arcs::SplitGraph;
use crate::{
    Claim, Distances, Event, Mask, Path, Problem, Query, Result, Scratch, Space, Tree, Verbs,
};

impl Graph {
    /// The cost of the cheapest path from a source to a target.
    pub fn cost(&self, query: &Query<u32>) -> Result<Option<u64>> {
        Verbs::cost(self, query)
    }

    /// The cheapest path from a source to a target, and of those the one with the fewest steps, or the
    /// shortest if the edges have lengths.
    pub fn path(&self, query: &Query<u32>) -> Result<Option<Path<u32>>> {
        Verbs::path(self, query)
    }

    /// The paths that no other beats in both cost and steps: see [`Verbs::tradeoffs`].
    pub fn tradeoffs(&self, query: &Query<u32>) -> Result<Vec<Path<u32>>> {
        Verbs::tradeoffs(self, query)
    }

    /// The distance of every node. Targets play no part.
    pub fn distances(&self, query: &Query<u32>) -> Result<Distances> {
        Verbs::distances(self, query)
    }

    /// Whether each node lies on some cheapest walk: see [`Verbs::corridor`].
    pub fn corridor(&self, query: &Query<u32>) -> Result<Option<Vec<bool>>> {
        Verbs::corridor(self, query)
    }

    /// The position in the query of each node's nearest source: see [`Verbs::nearest`].
    pub fn nearest(&self, query: &Query<u32>) -> Result<Vec<i32>> {
        Verbs::nearest(self, query)
    }

    /// Runs the deque search and tells `listener` of each step: see [`Verbs::explain`].
    pub fn explain(
        &self,
        query: &Query<u32>,
        listener: impl FnMut(Event<'_, u32>) -> ControlFlow<()>,
    ) -> Result<()> {
        Verbs::explain(self, query, listener)
    }

    /// Checks an answer by certificate, and returns [`Error::Unverified`](crate::Error::Unverified) if it is wrong.
    pub fn verify(&self, query: &Query<u32>, claim: Claim<'_, u32>) -> Result<()> {
        Verbs::verify(self, query, claim)
    }

    /// The cheapest paths to all nodes: see [`Verbs::tree`].
    ///
    /// ```
    /// use bfs01::{Graph, Query};
    ///
    /// let graph = Graph::new(4, [(0, 1, 1), (1, 2, 1), (3, 2, 0)])?;
    /// let tree = graph.tree(&Query::new().sources([0, 3]))?;
    /// assert_eq!(tree.predecessors(), [-1, 0, 3, -1]);
    /// assert_eq!(tree.nearest(), [0, 0, 1, 1]);
    /// # Ok::<(), bfs01::Error>(())
    /// ```
    pub fn tree(&self, query: &Query<u32>) -> Result<Tree> {
        Verbs::tree(self, query)
    }

    /// The 0/1 kernels, if they can solve `problem`. Otherwise it takes the general search.
    fn kernel_for(&self, problem: &Problem) -> Option<&SplitGraph> {
        self.network.as_binary().filter(|binary| binary.accepts(problem.roots()))
    }
}

/// A node is its own id. When the graph pays for changes, a station has a further state for each line.
impl Space for Graph {
    type Node = u32;
    const REVERSIBLE: bool = true;

    fn nodes(&self) -> usize {
        self.nodes
    }

    #[inline]
    fn id(&self, &node: &u32) -> Result<u32> {
        if (node as usize) < self.nodes { Ok(node) } else { Err(super::outside(node, self.nodes)) }
    }

    fn node(&self, id: u32) -> u32 {
        id
    }

    #[inline(always)]
    fn moves(&self, from: u32, each: impl FnMut(u32, u32)) -> Result<()> {
        self.network.forward().for_each(from, each);
        Ok(())
    }

    #[inline(always)]
    fn moves_into(&self, to: u32, each: impl FnMut(u32, u32)) -> Result<()> {
        self.network.backward().map(|arcs| arcs.for_each(to, each))
    }

    #[inline(always)]
    fn moves_of_many(
        &self,
        from: impl Iterator<Item = u32> + Clone,
        mut each: impl FnMut(usize, u32, u32),
    ) -> Result<()> {
        let arcs = self.network.forward();
        arcs.prefetch(from.clone());
        for (place, from) in from.enumerate() {
            arcs.for_each(
                from,
                #[inline(always)]
                |to, cost| each(place, to, cost),
            );
        }
        Ok(())
    }

    fn describe(&self, id: u32) -> String {
        format!("node {id}")
    }

    #[inline]
    fn states(&self) -> usize {
        self.transit.as_ref().map_or(self.nodes, |transit| transit.states())
    }

    #[inline]
    fn states_at(&self, id: u32) -> impl Iterator<Item = u32> {
        once(id).chain(self.transit.as_ref().map_or(0..0, |transit| transit.aboard_at(id)))
    }

    #[inline]
    fn node_of(&self, state: u32) -> u32 {
        self.transit.as_ref().map_or(state, |transit| transit.station(state))
    }

    /// A journey starts on the platform.
    fn starts_at(&self, id: u32) -> Result<impl Iterator<Item = u32>> {
        Ok(once(id))
    }

    fn check_sources(&self, _: &Mask) -> Result<()> {
        Ok(())
    }

    /// Unless there are walks, the network charges a change for getting off; a path shows it on the
    /// ride that leaves.
    fn shown_cost(&self, step: usize, from: u32, cost: u32) -> u32 {
        let leaves_platform = (from as usize) < self.nodes;
        let is_early = self.transit.is_some() && self.walking().is_none();
        if is_early { u32::from(step > 0 && leaves_platform) } else { cost }
    }

    #[inline]
    fn has_lengths(&self) -> bool {
        self.lengths().is_some()
    }

    #[inline]
    fn length(&self, from: u32, to: u32, cost: u32) -> Result<f64> {
        let origins = self.origins.as_ref().filter(|_| self.has_lengths());
        origins.map_or(Ok(1.0), |origins| origins.length(self, from, to, cost))
    }

    fn scratch(&self) -> Option<&Scratch> {
        Some(&self.scratch)
    }

    fn find_cost(&self, problem: &Problem) -> Result<Option<u64>> {
        let Some(kernel) = self.kernel_for(problem) else { return problem.cost_in(self) };
        kernel.cost(problem.roots(), &problem.targets, &problem.options)
    }

    fn find_path(&self, problem: &Problem) -> Result<Option<Path<u32>>> {
        let kernel = self.kernel_for(problem).filter(|_| !self.has_lengths());
        let Some(kernel) = kernel else { return problem.path_in(self) };
        let path = kernel.path(problem.roots(), &problem.targets, &problem.options)?;
        path.map(|path| path.through(self)).transpose()
    }

    fn find_distances(&self, problem: &Problem) -> Result<Distances> {
        let Some(kernel) = self.kernel_for(problem) else { return problem.distances_in(self) };
        kernel.distances(problem.roots(), &problem.options)
    }

    fn find_costs(&self, pairs: &[(u32, u32)], options: &Query<u32>) -> Result<Vec<Option<u64>>> {
        self.costs(pairs, options)
    }

    fn find_distances_back(&self, problem: &Problem) -> Result<Option<Distances>> {
        let is_two_way = self.transit.is_none() && self.network.is_undirected();
        is_two_way.then(|| self.find_distances(problem)).transpose()
    }

    fn find_work(&self, problem: &Problem) -> Result<Option<usize>> {
        let ends = problem.roots().lone().zip(problem.targets.lone());
        let search = self.plain_binary().zip(ends);
        search
            .map(|(kernel, ((from, _), to))| kernel.work((from, to), &problem.options))
            .transpose()
    }
}
