//! Everything on a walk that is cheapest, or nearly so.

use super::distances::Reached;
use super::reversed::Reversed;
use crate::few::Few;
use crate::kernels::flood::{Arrival, Flood};
use crate::space::{Forward, with_scratch};
use crate::{Problem, Query, Result, Space, memory};

pub(super) fn corridor<S: Space>(
    space: &S,
    query: &Query<S::Node>,
    slack: u64,
) -> Result<Option<Vec<bool>>> {
    let mut problem = Problem::between(space, query)?;
    let Some(cost) = space.find_cost(&problem)? else { return Ok(None) };
    problem.options = problem.options.capped(cost.saturating_add(slack));
    let (reached, options) = (Reached::find(space, &problem)?, &problem.options);

    let spare = options.limit() - cost;
    let is_needed = |from, to, cost: u32| {
        let both = reached.get(from).zip(reached.get(to));
        both.is_some_and(|(from, to)| from.saturating_add(cost.into()).saturating_sub(to) <= spare)
    };
    let states = reached.iter().map(|(state, _)| state);
    let reversed = Reversed::of_part(space, states, is_needed, options)?;

    let mut inside: Vec<bool> = memory::sparse(space.nodes())?;
    let mut mark = |state| inside[space.node_of(state) as usize] = true;
    if spare == 0 {
        flood_back(&reversed, &problem, &reached, mark)?;
    } else {
        let ends = problem.targets().filter(|&target| reached.get(target).is_some());
        let ends = Few::Many(memory::collect(ends.map(|target| (target, 0)))?);
        let onward =
            Reached::find(&reversed, &Problem::of_states(ends, Vec::new(), options.clone()))?;
        let fits = |&(state, rest): &(u32, u64)| {
            reached.get(state).is_some_and(|so_far| so_far <= options.limit() - rest)
        };
        onward.iter().filter(fits).for_each(|(state, _)| mark(state));
    }
    Ok(Some(inside))
}

/// With nothing to spare, no second search is needed: tight moves lead back from the nearest targets.
fn flood_back(
    reversed: &impl Space,
    problem: &Problem,
    reached: &Reached,
    mut mark: impl FnMut(u32),
) -> Result<()> {
    with_scratch(reversed, |scratch| {
        let visited = &mut scratch.visited;
        visited.reset(reversed.states())?;
        Flood::<true>::new(&problem.options).spread(
            &mut Forward(reversed),
            problem.targets().map(|target| (target, problem.options.limit())),
            |state, total| reached.get(state) == Some(total),
            |Arrival { state, .. }, _| {
                mark(state);
                visited.insert(state)
            },
        )
    })
}
