//! The states in order of cost: pulled from an iterator, or pushed to a visitor.

use std::fmt;
use std::iter::FusedIterator;
use std::ops::ControlFlow;

use crate::kernels::flood::Visited;
use crate::kernels::scalar::{self, Bare, Lazy};
use crate::space::{Forward, has_layers, with_scratch};
use crate::{Problem, Query, Result, Space};

/// Shows `visitor` each reached state and its distance, in order of cost, until it breaks.
pub(crate) fn settle<S: Space>(
    space: &S,
    problem: &Problem,
    mut visitor: impl FnMut(u32, u64) -> Result<ControlFlow<()>>,
) -> Result<()> {
    let mut visitor = |_: &Forward<'_, S>, Bare(state), distance| visitor(state, distance);
    with_scratch(space, |scratch| {
        let plan = problem.plan(space);
        scalar::search::<_, _, false>(&mut Forward(space), scratch, plan, &mut visitor).map(drop)
    })
}

/// The nodes that a search reaches, with their distances, cheapest first.
/// See [`Verbs::reach`](crate::Verbs::reach).
#[must_use = "nothing is searched until the iterator is used"]
pub struct Reach<S: Space> {
    space: S,
    problem: Problem,
    /// `None` after an error.
    search: Option<Lazy>,
    /// In a space with layers, the nodes that have been given out.
    given: Visited,
}

impl<S: Space> Reach<S> {
    /// As [`Verbs::reach`](crate::Verbs::reach), for an iterator that owns its space.
    pub fn new(space: S, query: &Query<S::Node>) -> Result<Self> {
        let problem = Problem::from_sources(&space, query)?;
        let (search, mut given) = with_scratch(&space, |scratch| {
            Ok((Lazy::new(scratch, space.states())?, std::mem::take(&mut scratch.visited)))
        })?;
        given.reset(if has_layers(&space) { space.nodes() } else { 0 })?;
        Ok(Self { space, problem, search: Some(search), given })
    }

    fn advance(&mut self) -> Result<Option<(S::Node, u64)>> {
        let (space, Some(search)) = (&self.space, &mut self.search) else { return Ok(None) };
        while let Some((state, cost)) =
            search.next(&mut Forward(space), self.problem.plan(space))?
        {
            let id = space.node_of(state);
            if !has_layers(space) || self.given.insert(id)? {
                return Ok(Some((space.node(id), cost)));
            }
        }
        self.finish();
        Ok(None)
    }

    /// Leaves the memory to the next search.
    fn finish(&mut self) {
        let Some(search) = self.search.take() else { return };
        _ = with_scratch(&self.space, |scratch| {
            search.leave_in(scratch);
            scratch.visited = std::mem::take(&mut self.given);
            Ok(())
        });
    }
}

impl<S: Space> Iterator for Reach<S> {
    type Item = Result<(S::Node, u64)>;

    fn next(&mut self) -> Option<Self::Item> {
        self.advance().inspect_err(|_| self.search = None).transpose()
    }
}

impl<S: Space> FusedIterator for Reach<S> {}

impl<S: Space> Drop for Reach<S> {
    fn drop(&mut self) {
        self.finish();
    }
}

impl<S: Space> fmt::Debug for Reach<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reach").finish_non_exhaustive()
    }
}
