//! Of the cheapest paths, the shortest by a space's [second measure](Space::has_lengths).
//!
//! The space's own kernel finds the distances, and [`Labels`] then searches the tight moves. It goes
//! back from the targets where it can, as it then meets only states that are on a cheapest path.

use std::mem::take;

use super::distances::Reached;
use super::reversed::Reversed;
use crate::kernels::labels::{Labels, Route};
use crate::kernels::lattice::Bounds;
use crate::space::{Forward, with_scratch};
use crate::{Error, Path, Problem, Result, Space, memory};

/// `cost` is that of the nearest target.
pub(crate) fn path<S: Space>(space: &S, problem: &Problem, cost: u64) -> Result<Option<Path<u32>>> {
    if S::REVERSIBLE && problem.roots().next_level() < Some(cost) {
        return backward(space, problem, cost);
    }
    let estimate = estimate(space, problem.targets());
    let (cheaper, is_target) = (cheaper(space, problem, cost)?, |at| Ok(problem.is_target(at)));
    forward(space, problem, (cost, &cheaper), estimate.as_deref(), is_target)
}

/// The distances below `cost`.
pub(crate) fn cheaper(space: &impl Space, problem: &Problem, cost: u64) -> Result<Reached> {
    match problem.roots().next_level() < Some(cost) {
        true => Reached::find(space, &problem.sources_within(cost - 1)?),
        false => Reached::listed(&[]),
    }
}

/// Any state that is not among the `cheaper`, but is reached within `cost`, is exactly that far.
pub(crate) fn forward(
    space: &impl Space,
    problem: &Problem,
    (cost, cheaper): (u64, &Reached),
    estimate: Option<&dyn Fn(u32) -> f64>,
    mut is_goal: impl FnMut(u32) -> Result<bool>,
) -> Result<Option<Path<u32>>> {
    let is_tight = |state, total| cheaper.get(state).unwrap_or(cost) == total;
    with_labels(space, problem, |labels| {
        labels.estimate = estimate;
        let roots = problem.sources();
        let found = first(space, labels, roots, is_tight, |route| is_goal(route.state))?;
        found.map(|route| path_along(labels, route)).transpose()
    })
}

/// A route's total is the cost from its state to a target.
fn backward(space: &impl Space, problem: &Problem, cost: u64) -> Result<Option<Path<u32>>> {
    let reached = Reached::find(space, &problem.sources_within(cost)?)?;
    let is_tight = |state, rest| rest <= cost && reached.get(state) == Some(cost - rest);
    let starts = problem.sources().filter(|&(state, start)| reached.get(state) == Some(start));
    let mut starts = memory::collect(starts.map(|(state, _)| state))?;
    starts.sort_unstable();
    let estimate = estimate(space, starts.iter().copied());
    let reversed = Reversed::new(space, &problem.options)?;
    with_labels(space, problem, |labels| {
        labels.estimate = estimate.as_deref();
        let roots = problem.targets().map(|target| (target, 0));
        let is_start = |route: Route| Ok(starts.binary_search(&route.state).is_ok());
        let Some(route) = first(&reversed, labels, roots, is_tight, is_start)? else {
            return Ok(None);
        };
        let states = memory::collect(labels.way_back(route).map(|(state, _)| state))?;
        Path::new(cost, states, labels.way_back(route).map(|(_, cost)| cost)).map(Some)
    })
}

fn first(
    space: &impl Space,
    labels: &mut Labels<'_>,
    roots: impl Iterator<Item = (u32, u64)>,
    is_tight: impl Fn(u32, u64) -> bool,
    mut is_goal: impl FnMut(Route) -> Result<bool>,
) -> Result<Option<Route>> {
    let mut roots = roots.filter(|&(state, total)| is_tight(state, total));
    roots.try_for_each(|(state, total)| labels.start(state, total))?;
    while let Some(route) = take_within_limit(space, labels)? {
        if is_goal(route)? {
            return Ok(Some(route));
        }
        labels.extend(&Forward(space), route, &is_tight)?;
    }
    Ok(None)
}

/// The length across open ground to the box around `ends`, if the space is a lattice with diagonals.
pub(crate) fn estimate<'a>(
    space: &'a impl Space,
    ends: impl Iterator<Item = u32>,
) -> Option<Box<dyn Fn(u32) -> f64 + 'a>> {
    let geometry = space.geometry().filter(|own| own.wrap == crate::Wrap::None)?;
    let lattice = Some(geometry.lattice).filter(|lattice| lattice.has_diagonals())?;
    let coords = move |state| lattice.coords(space.node_of(state));
    let bounds: Bounds = ends.map(coords).collect();
    Some(Box::new(move |state| lattice.least_length(bounds.gaps(coords(state)))))
}

pub(crate) fn with_labels<'a, R>(
    space: &impl Space,
    problem: &'a Problem,
    work: impl FnOnce(&mut Labels<'a>) -> Result<R>,
) -> Result<R> {
    with_scratch(space, |scratch| {
        let mut labels = Labels::new(take(&mut scratch.slots), space.states(), &problem.options)?;
        let result = work(&mut labels);
        scratch.slots = labels.slots;
        result
    })
}

pub(super) fn take_within_limit(
    space: &impl Space,
    labels: &mut Labels<'_>,
) -> Result<Option<Route>> {
    let (route, limit) = (labels.take()?, space.state_limit());
    if labels.visited > limit { Err(Error::StateLimit { limit }) } else { Ok(route) }
}

/// The path of a route that starts at a source.
pub(super) fn path_along(labels: &Labels<'_>, route: Route) -> Result<Path<u32>> {
    let way = memory::collect(labels.way_back(route))?;
    let states = memory::collect(way.iter().rev().map(|&(state, _)| state))?;
    Path::new(route.total, states, way.iter().rev().skip(1).map(|&(_, cost)| cost))
}
