//! The paths that no other beats in both cost and length.
//!
//! [`Labels`] finds them shortest first. Each lowers the budget for the rest, and the search ends at
//! the cheapest, whose cost is found beforehand.

use super::shortest::{path_along, take_within_limit, with_labels};
use crate::kernels::labels::{Extent, Route};
use crate::memory::{self, Grow};
use crate::space::Forward;
use crate::{Error, Path, Problem, Query, Result, Space};

/// The most routes that a search may keep.
pub(crate) const MAX_ROUTES: usize = 100_000_000;

pub(super) fn tradeoffs<S: Space>(space: &S, query: &Query<S::Node>) -> Result<Vec<Path<S::Node>>> {
    let problem = Problem::between(space, checked(query)?)?;
    let Some(cheapest) = space.find_cost(&problem)? else { return Ok(Vec::new()) };
    let paths = match space.find_tradeoffs(&problem, cheapest)? {
        Some(paths) => paths,
        None => search(space, &problem, cheapest, MAX_ROUTES, |_| Ok(false))?,
    };
    of_nodes(space, paths)
}

pub(super) fn tradeoffs_until<S: Space>(
    space: &S,
    query: &Query<S::Node>,
    mut is_goal: impl FnMut(u32) -> Result<bool>,
) -> Result<Vec<Path<S::Node>>> {
    let problem = Problem::new(space, checked(query)?)?;
    let Some(cheapest) = problem.cost_until(space, &mut is_goal)? else { return Ok(Vec::new()) };
    of_nodes(space, search(space, &problem, cheapest, MAX_ROUTES, is_goal)?)
}

fn checked<N>(query: &Query<N>) -> Result<&Query<N>> {
    let clash =
        "cannot combine tradeoffs with a path to the closest cell: they all end at a target";
    if query.or_closest { Err(Error::invalid(clash)) } else { Ok(query) }
}

fn search(
    space: &impl Space,
    problem: &Problem,
    cheapest: u64,
    max_routes: usize,
    mut is_goal: impl FnMut(u32) -> Result<bool>,
) -> Result<Vec<Path<u32>>> {
    with_labels(space, problem, |labels| {
        let (mut budget, mut found) = (problem.options.limit(), Vec::<Route>::new());
        let mut roots = problem.sources().filter(|&(_, total)| total <= budget);
        roots.try_for_each(|(state, total)| labels.start(state, total))?;
        while let Some(route) = take_within_limit(space, labels)? {
            if route.total > budget {
                continue;
            } else if problem.is_target(route.state) || is_goal(route.state)? {
                while found
                    .last()
                    .is_some_and(|dearer| !is_shorter(space, dearer.extent, route.extent))
                {
                    found.pop();
                }
                found.try_push(route)?;
                if route.total <= cheapest {
                    break;
                }
                budget = route.total - 1;
            }
            labels.extend(&Forward(space), route, |_, total| total <= budget)?;
            if labels.queued > max_routes {
                return Err(Error::too_many_routes(max_routes));
            }
        }
        let mut paths = memory::with_room(found.len())?;
        for &route in found.iter().rev() {
            paths.push(path_along(labels, route)?);
        }
        Ok(paths)
    })
}

/// By more than rounding can explain: 0.3 is no shorter than 0.1 + 0.2.
fn is_shorter(space: &impl Space, one: Extent, other: Extent) -> bool {
    let sums = if space.has_lengths() { f64::from(one.tie) + f64::from(other.tie) } else { 0.0 };
    one.length < other.length * (1.0 - sums * f64::EPSILON)
}

fn of_nodes<S: Space>(space: &S, paths: Vec<Path<u32>>) -> Result<Vec<Path<S::Node>>> {
    let mut named = memory::with_room(paths.len())?;
    for path in paths {
        named.push(path.through(space)?);
    }
    Ok(named)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Graph;

    /// Each rung is short or free, and all 4,096 ways to choose have different costs.
    #[test]
    fn a_search_that_keeps_too_many_routes_is_refused() {
        let rungs = || (0..12).flat_map(|rung| [(rung, 1 << rung, 0), (rung, 0, 1 << rung)]);
        let (from, costs): (Vec<u32>, Vec<u32>) = rungs().map(|rung| (rung.0, rung.1)).unzip();
        let to = Vec::from_iter(from.iter().map(|from| from + 1));
        let lengths = Vec::from_iter(rungs().map(|rung| f64::from(rung.2)));
        let graph = Graph::builder(13).build_measured(&from, &to, Some(&costs), &lengths).unwrap();
        let problem = Problem::between(&graph, &Query::between(0, 12)).unwrap();
        let within = |max_routes| search(&graph, &problem, 0, max_routes, |_| Ok(false));
        assert_eq!(within(10_000).unwrap().len(), 4096);
        let refusal = within(1000).unwrap_err().to_string();
        assert!(
            refusal.contains("tradeoffs") && refusal.ends_with("the most is 1000"),
            "{refusal}"
        );
    }
}
