//! A cost, a path and all distances, each a visitor of the one search.

use std::iter::{repeat_n, successors};
use std::mem::take;
use std::ops::ControlFlow;

use super::Expand;
use super::entry::{Bare, Linked};
use super::search::{Plan, Scratch, search};
use crate::memory::{self, Grow};
use crate::{Distances, Path, Result};

pub(crate) fn stop_if(found: bool) -> ControlFlow<()> {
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
    Ok(search::<_, _, false>(space, scratch, plan, &mut visitor)?.map(|(_, cost)| cost))
}

/// A path to the cheapest state that `is_goal` accepts.
pub(crate) fn path<X: Expand>(
    space: &mut X,
    scratch: &mut Scratch,
    plan: Plan<'_>,
    mut is_goal: impl FnMut(&X, u32) -> Result<bool>,
) -> Result<Option<Path<u32>>> {
    let mut links = take(&mut scratch.links);
    if links.len() < space.known_states() {
        links = memory::sparse(space.known_states())?;
    }
    let mut steps = 0;
    let mut visitor = |space: &X, entry: Linked, _| {
        if links.len() <= entry.state as usize {
            links.try_extend(repeat_n([0; 2], space.known_states() - links.len()))?;
        }
        (links[entry.state as usize], steps) = ([entry.parent, entry.cost], entry.steps);
        is_goal(space, entry.state).map(stop_if)
    };
    let found = match plan.options.any_path {
        true => search::<_, _, false>(space, scratch, plan, &mut visitor),
        false => search::<_, _, true>(space, scratch, plan, &mut visitor),
    };
    scratch.links = links;
    let (links, Some((goal, total))) = (&scratch.links, found?) else { return Ok(None) };

    let mut nodes = memory::with_room(steps as usize + 1)?;
    let parent = |&state: &u32| Some(links[state as usize][0]).filter(|&parent| parent != state);
    nodes.try_extend(successors(Some(goal), parent))?;
    nodes.reverse();
    Path::entering(total, nodes, |&state| links[state as usize][1]).map(Some)
}

/// The distance of every state, as an array of `shape`; a longer one if the space grows.
pub(crate) fn distances<X: Expand>(
    space: &mut X,
    scratch: &mut Scratch,
    plan: Plan<'_>,
    shape: &[usize],
) -> Result<Distances> {
    let mut distances = Distances::unreached(shape)?;
    search::<_, _, false>(space, scratch, plan, &mut |space: &X, Bare(state), level| {
        if X::GROWS && distances.len() <= state as usize {
            distances.lengthen(space.known_states())?;
        }
        distances.set(state as usize, level).map(ControlFlow::Continue)
    })?;
    if X::GROWS {
        distances.lengthen(space.known_states())?;
    }
    Ok(distances)
}
