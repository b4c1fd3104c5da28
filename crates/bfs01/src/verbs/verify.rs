//! Checking an answer without trusting the kernel that gave it.
//!
//! Distances are right if no move lowers one, which makes them lower bounds, and if every reached
//! state has a chain of tight moves back to a source, which makes them attainable. Costs and paths
//! are then read off the certified distances.
//!
//! A claimed cost of `c` needs the distances below `c` only. Any other state that a move reaches at
//! `c` is then exactly that far, and those are searched only until a target turns up.
//!
//! A length is compared with that of a plain Dijkstra's search over the certified tight moves.

use super::distances::{Reached, few_states, of_nodes};
use super::{closest, shortest};
use crate::kernels::flood::{Arrival, Flood};
use crate::memory::{self, Grow};
use crate::space::{self, Forward, stays, with_scratch};
use crate::{Distances, Error, Path, Problem, Query, Result, Space};

/// Lengths that differ by less than this share are equal but for rounding.
const ROUNDING: f64 = 1e-9;

/// An answer, as handed to the `verify` method of a space together with its query.
///
/// ```
/// use bfs01::{Claim, Line, Query};
///
/// let (line, query) = (Line::default(), Query::between(5, 17));
/// assert!(line.verify(&query, Claim::Cost(Some(2))).is_ok());
/// assert!(line.verify(&query, Claim::Cost(Some(3))).is_err());
/// ```
#[derive(Debug)]
#[non_exhaustive]
pub enum Claim<'a, S> {
    /// What `cost` returned.
    Cost(Option<u64>),
    /// What `path` returned.
    Path(Option<&'a Path<S>>),
    /// What `distances` returned.
    Distances(&'a Distances),
}

impl<S> Clone for Claim<'_, S> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<S> Copy for Claim<'_, S> {}

/// A space's own checks, which share no code with its searches. Such a space has no layers.
pub trait Certifier {
    /// True only if these are the distances of the problem's sources.
    fn certifies(&self, problem: &Problem, distances: &Distances) -> Result<bool>;

    /// The fewest steps of a way to any target that is `cost` away, if they are fewer than `steps`.
    /// The distances have been certified.
    fn fewer_steps(
        &self,
        problem: &Problem,
        distances: &Distances,
        cost: u64,
        steps: usize,
    ) -> Result<Option<u32>>;
}

pub(super) fn verify<S: Space>(
    space: &S,
    query: &Query<S::Node>,
    mut is_goal: Option<impl FnMut(u32) -> Result<bool>>,
    claim: Claim<'_, S::Node>,
) -> Result<()> {
    let (claimed, path) = match claim {
        Claim::Cost(cost) => (cost, None),
        Claim::Path(path) => (path.map(Path::cost), path),
        Claim::Distances(claimed) => return verify_distances(space, query, claimed),
    };
    let pose = if is_goal.is_some() { Problem::new } else { Problem::between };
    let mut problem = pose(space, query)?;
    let may_fall_short = query.or_closest && is_goal.is_none() && matches!(claim, Claim::Path(_));
    if may_fall_short && !path.is_some_and(Path::arrived) {
        let reached = verify_answer(space, &mut problem, &mut is_goal, None, None)?;
        problem.targets = closest::stand_ins(space, &problem, &reached)?;
    } else {
        ensure(path.is_none_or(Path::arrived), || "the path says that it falls short".into())?;
    }
    verify_answer(space, &mut problem, &mut is_goal, claimed, path).map(drop)
}

/// Returns the certified distances: at least those below the claimed cost.
fn verify_answer<S: Space>(
    space: &S,
    problem: &mut Problem,
    is_goal: &mut Option<impl FnMut(u32) -> Result<bool>>,
    claimed: Option<u64>,
    path: Option<&Path<S::Node>>,
) -> Result<Reached> {
    let last_level = claimed.filter(|&cost| cost <= problem.options.limit());
    problem.options.max_cost = last_level.or(problem.options.max_cost);
    let steps = path.filter(|_| !problem.any_path() && !space.has_lengths()).map(Path::steps);
    let certified = match space.certifier().zip(last_level).filter(|_| is_goal.is_none()) {
        Some((certifier, cost)) => certify_by_space(space, certifier, problem, cost, steps)?,
        None => None,
    };
    let mut is_target = |state| {
        Ok(problem.is_target(state) || is_goal.as_mut().map_or(Ok(false), |goal| goal(state))?)
    };
    let (reached, best) = match certified {
        Some(certified) => certified,
        None => {
            let reached = match last_level {
                Some(cost) => shortest::cheaper(space, problem, cost)?,
                None => Reached::find(space, problem)?,
            };
            let best = certify(
                space,
                problem,
                (&reached, last_level),
                space.state_limit(),
                &mut is_target,
            )?;
            (reached, best)
        }
    };

    let actual = best.map(|best| best.total);
    ensure(claimed == actual, || {
        let (claimed, actual) = (describe(claimed), describe(actual));
        format!("the answer has {claimed}, but the certified distances give {actual}")
    })?;
    let (Some(path), Some(Arrival { steps: fewest, .. })) = (path, best) else {
        return Ok(reached);
    };
    if space.has_lengths() {
        let taken = follow(space, problem, path, &mut is_target)?;
        let is_near = |length: f64| (length - taken).abs() <= ROUNDING * taken;
        let shown = path.length().unwrap_or(taken);
        ensure(is_near(shown), || {
            format!("the path gives its length as {shown}, but it is {taken}")
        })?;
        let best = shortest::forward(space, problem, (path.cost(), &reached), None, is_target)?;
        let least =
            best.map(|best| best.through(space)).transpose()?.and_then(|best| best.length());
        return match least.filter(|&least| !problem.any_path() && !is_near(least)) {
            Some(least) => Err(Error::unverified(format!(
                "the path has the length {taken}, but the least is {least}"
            ))),
            None => Ok(reached),
        };
    }
    ensure(problem.any_path() || S::GUIDED || path.steps() == fewest as usize, || {
        format!("the path takes {} steps, but the fewest is {fewest}", path.steps())
    })?;
    follow(space, problem, path, is_target).map(|_| reached)
}

fn verify_distances<S: Space>(
    space: &S,
    query: &Query<S::Node>,
    claimed: &Distances,
) -> Result<()> {
    let (problem, shape) = (Problem::from_sources(space, query)?, space.shape());
    ensure(S::GROWS || claimed.shape() == shape, || {
        format!("the distances have the shape {:?}, but the space has {shape:?}", claimed.shape())
    })?;
    if space.certifier().map_or(Ok(false), |own| own.certifies(&problem, claimed))? {
        return Ok(());
    }
    // The claim as its own certificate cannot say which entry is wrong.
    let reached = Reached::Many(space.find_distances(&problem)?);
    certify(space, &problem, (&reached, None), space.state_limit(), |_| Ok(false))?;
    let Reached::Many(of_states) = reached else { unreachable!() };
    let right = of_nodes(space, &of_states)?;
    match (0..right.len().max(claimed.len())).find(|&id| right.get(id) != claimed.get(id)) {
        Some(id) => Err(Error::unverified(format!(
            "the distance of {} is not the certified one",
            space.describe(id as u32)
        ))),
        None => Ok(()),
    }
}

/// Checks distances that are given as a list of states, and so may pass 63 bits.
pub(crate) fn verify_listed<S: Space>(
    space: &S,
    query: &Query<S::Node>,
    claimed: &[(u32, u64)],
) -> Result<()> {
    let problem = Problem::from_sources(space, query)?;
    certify(space, &problem, (&Reached::listed(claimed)?, None), space.state_limit(), |_| Ok(false))
        .map(drop)
}

/// Checks that `reached` is right for every state within the cost limit, except that it may lack
/// those at `last_level`. Returns the way to the nearest target that has the fewest steps.
fn certify<S: Space>(
    space: &S,
    problem: &Problem,
    (reached, last_level): (&Reached, Option<u64>),
    max_states: usize,
    mut is_target: impl FnMut(u32) -> Result<bool>,
) -> Result<Option<Arrival>> {
    let (name, limit) = (|state| space.describe(space.node_of(state)), problem.options.limit());
    let (mut best, mut taken): (Option<Arrival>, _) = (None, 0);
    with_scratch(space, |scratch| {
        let chained = &mut scratch.visited;
        chained.reset(space.states())?;
        Flood::<false>::new(&problem.options).spread(
            &mut Forward(space),
            problem.sources(),
            |state, total| total <= limit && reached.get(state).is_none_or(|known| known >= total),
            |arrival @ Arrival { state, total, .. }, _| {
                let known = reached.get(state);
                ensure(known.or(last_level) == Some(total), || {
                    let (state, known) = (name(state), describe(known));
                    format!("{state} can be reached at cost {total}, but has {known}")
                })?;
                if (known.is_none() && best.is_some()) || !chained.insert(state)? {
                    return Ok(false);
                }
                if best.is_none_or(|best| total < best.total) && is_target(state)? {
                    best = Some(arrival);
                }
                taken += 1;
                if taken > max_states && best.is_none() {
                    return Err(Error::StateLimit { limit: max_states });
                }
                Ok(true)
            },
        )?;
        let loose = reached.iter().find(|&(state, _)| !chained.contains(state));
        loose.map_or(Ok(best), |(state, _)| {
            let state = name(state);
            Err(Error::unverified(format!(
                "no chain of moves from a source attains the distance of {state}"
            )))
        })
    })
}

/// As [`certify`] for a claim of `cost`; `None` if the space's own check does not vouch for its distances.
/// The way that it returns has the claimed `steps`, unless there is one with fewer.
fn certify_by_space(
    space: &impl Space,
    certifier: &dyn Certifier,
    problem: &Problem,
    cost: u64,
    steps: Option<usize>,
) -> Result<Option<(Reached, Option<Arrival>)>> {
    // The space's check reads every state, which a short query should not pay for.
    let most = few_states(space);
    let cheaper = match problem.roots().next_level() < Some(cost) {
        true => Reached::few(space, &problem.sources_within(cost - 1)?, most)?,
        false => Some(Reached::listed(&[])?),
    };
    if let Some(few) = cheaper {
        match certify(space, problem, (&few, Some(cost)), most, |at| Ok(problem.is_target(at))) {
            Err(Error::StateLimit { .. }) => {}
            best => return Ok(Some((few, best?))),
        }
    }
    let distances = match space.find_distances(problem) {
        Ok(distances) if certifier.certifies(problem, &distances)? => distances,
        Ok(_) | Err(Error::Overflow) => return Ok(None),
        Err(error) => return Err(error),
    };
    let nearest =
        problem.targets().filter_map(|state| Some((distances.get(state as usize)?, state))).min();
    let (fewer, claimed) = match steps {
        Some(steps) => (certifier.fewer_steps(problem, &distances, cost, steps)?, steps as u32),
        None => (None, 0),
    };
    let best =
        nearest.map(|(total, state)| Arrival { state, steps: fewer.unwrap_or(claimed), total });
    Ok(Some((Reached::Many(distances), best)))
}

/// Walks `path` from a source to a target, over moves that cost what it says that they do.
/// Returns its length, if the space has lengths.
fn follow<S: Space>(
    space: &S,
    problem: &Problem,
    path: &Path<S::Node>,
    mut is_target: impl FnMut(u32) -> Result<bool>,
) -> Result<f64> {
    let id = |step: usize| match space.id(&path.nodes()[step]) {
        Err(no_node @ (Error::OutOfBounds { .. } | Error::Invalid { .. })) => {
            Err(Error::unverified(no_node.to_string()))
        }
        id => id,
    };
    let paid: u64 = path.paid().map(|paid| u64::from(paid.cost())).sum();
    let start = (id(0)?, path.cost().checked_sub(paid));
    let starts = |&(state, cost): &(u32, u64)| (space.node_of(state), Some(cost)) == start;
    // The states that the path may be in so far, with their totals and least lengths.
    let mut here = memory::collect(problem.sources().filter(starts).map(|start| (start, 0.0)))?;
    ensure(!here.is_empty(), || {
        "the path does not start at a source, at its starting cost".into()
    })?;

    let (mut moves, mut next, mut room, mut steps) = (Vec::new(), Vec::new(), Ok(()), 0);
    for (step, shown) in path.step_costs().enumerate() {
        let (node, before) = (id(step + 1)?, here[0].0.0);
        for ((from, total), length) in here.drain(..) {
            space.moves(from, |to, cost| {
                if space.node_of(to) == node && space.shown_cost(step, from, cost) == shown {
                    room = room.and_then(|()| moves.try_push((to, cost)));
                }
            })?;
            room?;
            for (to, cost) in moves.drain(..) {
                let own =
                    if space.has_lengths() { space::length(space, from, to, cost)? } else { 0.0 };
                let total = total.checked_add(cost.into());
                next.try_extend(total.map(|total| ((to, total), length + own)))?;
            }
        }
        next.sort_unstable_by_key(|&(way, length): &(_, f64)| (way, length.to_bits()));
        next.dedup_by_key(|(way, _)| *way);
        ensure(!next.is_empty(), || {
            format!(
                "step {step} of the path, to {}, is no move of cost {shown}",
                space.describe(node)
            )
        })?;
        steps += usize::from(!stays(space, before, next[0].0.0));
        std::mem::swap(&mut here, &mut next);
    }
    ensure(steps == path.steps(), || {
        format!("the path counts {} steps, but takes {steps}", path.steps())
    })?;
    here.sort_unstable_by_key(|(_, length)| length.to_bits());
    for ((state, total), length) in here {
        if total == path.cost() && is_target(state)? {
            return Ok(length);
        }
    }
    Err(Error::unverified("the path does not end at a target"))
}

fn ensure(holds: bool, reason: impl FnOnce() -> String) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::unverified(reason())) }
}

fn describe(cost: Option<u64>) -> String {
    cost.map_or("no path".into(), |cost| format!("cost {cost}"))
}
