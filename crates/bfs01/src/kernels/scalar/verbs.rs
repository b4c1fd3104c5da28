//! Cost, path and distances, each a visitor of the one search.

use std::ops::ControlFlow;

use super::Expand;
use super::entry::{Bare, Linked};
use super::marks::Marks;
use super::search::{Plan, search};
use crate::{Distances, Path, Result, memory};

/// The memory of a search that is worth keeping for the next one.
#[derive(Debug, Default)]
pub(crate) struct Scratch {
    pub marks: Marks,
    /// The parent of each settled state and the cost of the move from it. Written before it is
    /// read, so never cleared.
    links: Vec<[u32; 2]>,
}

pub(super) fn stop_if(found: bool) -> ControlFlow<()> {
    if found { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
}

/// The cost of the cheapest state that `is_goal` accepts.
pub(crate) fn cost<X: Expand>(
    space: &mut X,
    scratch: &mut Scratch,
    plan: Plan<'_>,
    mut is_goal: impl FnMut(&X, u32) -> Result<bool>,
) -> Result<Option<u64>> {
    let mut visitor = |space: &X, Bare(state), _| is_goal(space, state).map(stop_if);
    Ok(search(space, &mut scratch.marks, plan, &mut visitor)?.map(|(_, cost)| cost))
}

/// A path to the cheapest state that `is_goal` accepts.
pub(crate) fn path<X: Expand>(
    space: &mut X,
    scratch: &mut Scratch,
    plan: Plan<'_>,
    is_goal: impl FnMut(&X, u32) -> Result<bool>,
) -> Result<Option<Path<u32>>> {
    let found = if plan.options.any_path {
        link::<X, false>(space, scratch, plan, is_goal)
    } else {
        link::<X, true>(space, scratch, plan, is_goal)
    };
    Ok(found?.map(|(mut state, total)| {
        let (mut nodes, mut step_costs) = (vec![state], Vec::new());
        while let [parent, cost] = scratch.links[state as usize]
            && parent != state
        {
            nodes.push(parent);
            step_costs.push(cost);
            state = parent;
        }
        nodes.reverse();
        Path::new(total, nodes, step_costs.into_iter().rev())
    }))
}

fn link<X: Expand, const FEWEST_STEPS: bool>(
    space: &mut X,
    Scratch { marks, links }: &mut Scratch,
    plan: Plan<'_>,
    mut is_goal: impl FnMut(&X, u32) -> Result<bool>,
) -> Result<Option<(u32, u64)>> {
    if links.len() < space.known_states() {
        *links = memory::sparse(space.known_states())?;
    }
    search(space, marks, plan, &mut |space: &X, entry: Linked<FEWEST_STEPS>, _| {
        if links.len() <= entry.state as usize {
            links.resize(space.known_states(), [0; 2]);
        }
        links[entry.state as usize] = [entry.parent, entry.cost];
        is_goal(space, entry.state).map(stop_if)
    })
}

/// The distance of every state of a space that does not grow, as an array of `shape`.
pub(crate) fn distances<X: Expand>(
    space: &mut X,
    scratch: &mut Scratch,
    plan: Plan<'_>,
    shape: &[usize],
) -> Result<Distances> {
    let mut distances = Distances::unreached(shape)?;
    search(space, &mut scratch.marks, plan, &mut |_: &X, Bare(state), level| {
        distances.set(state as usize, level).map(ControlFlow::Continue)
    })?;
    Ok(distances)
}
