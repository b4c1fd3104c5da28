//! Checking an answer without trusting the kernel that gave it.
//!
//! Distances are right if no move lowers one, which makes them lower bounds, and if every reached
//! state has a chain of tight moves back to a source, which makes them attainable. Costs and paths
//! are then read off the certified distances.

use crate::ends::Targets;
use crate::kernels::scalar::Expand;
use crate::query::Options;
use crate::verbs::tight::Walk;
use crate::{Distances, Error, Path, Result};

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

impl<S> Claim<'_, S> {
    /// The options of a search that goes just far enough to decide this claim.
    pub(crate) fn horizon(&self, options: &Options) -> Options {
        match self {
            Self::Cost(Some(cost)) => options.capped(*cost),
            Self::Path(Some(path)) => options.capped(path.cost()),
            _ => options.clone(),
        }
    }
}

/// Distances that have passed the certificate.
pub(crate) struct Certified<'a, D> {
    sources: &'a [(u32, u64)],
    targets: &'a Targets,
    distance: D,
    /// The cost of the nearest target, and the fewest steps that reach a target at that cost.
    best: Option<(u64, usize)>,
    any_path: bool,
}

/// Checks that `distance` is right for every state up to the cost limit of `options`.
pub(crate) fn certify<'a, X: Expand, D: Fn(u32) -> Option<u64>>(
    space: &mut X,
    sources: &'a [(u32, u64)],
    targets: &'a Targets,
    options: &Options,
    distance: D,
) -> Result<Certified<'a, D>> {
    if sources.is_empty() {
        return Err(Error::NoSource);
    }
    let known = space.known_states();
    let mut chained: Vec<bool> = crate::memory::sparse(known)?;
    let mut lowered = None;
    let mut offer = |walk: &mut Walk<'_>, state: u32, total: Option<u64>| {
        let Some(total) = total.filter(|&total| total <= options.limit()) else { return };
        match distance(state) {
            Some(claimed) if claimed < total => {}
            Some(claimed) if claimed == total => {
                if !std::mem::replace(&mut chained[state as usize], true) {
                    walk.push(state, total);
                }
            }
            _ => lowered = lowered.or(Some((state, total))),
        }
    };

    let mut walk = Walk::new(options);
    sources.iter().for_each(|&(source, start_cost)| offer(&mut walk, source, Some(start_cost)));
    let mut best: Option<(u64, usize)> = None;
    let (mut steps, mut left_in_layer) = (0, walk.len());
    while let Some((from, total)) = walk.pop()? {
        if targets.contains(from) && best.is_none_or(|(cost, _)| total < cost) {
            best = Some((total, steps));
        }
        space.expand(from, |to, cost| offer(&mut walk, to, total.checked_add(cost.into())))?;
        left_in_layer -= 1;
        if left_in_layer == 0 {
            (steps, left_in_layer) = (steps + 1, walk.len());
        }
    }

    if let Some((state, total)) = lowered {
        let claimed = describe(distance(state));
        return Err(Error::unverified(format!(
            "state {state} can be reached at cost {total}, but has {claimed}"
        )));
    }
    if let Some(state) =
        (0..known).find(|&state| !chained[state] && distance(state as u32).is_some())
    {
        return Err(Error::unverified(format!(
            "no chain of moves from a source attains the distance of state {state}"
        )));
    }
    Ok(Certified { sources, targets, distance, best, any_path: options.any_path })
}

/// Checks that claimed distances have one entry for each state of a space of `shape`.
pub(crate) fn check_shape(claimed: &Distances, shape: &[usize]) -> Result<()> {
    ensure(claimed.shape() == shape, || {
        format!("the distances have the shape {:?}, but the space has {shape:?}", claimed.shape())
    })
}

impl<D: Fn(u32) -> Option<u64>> Certified<'_, D> {
    /// Checks a claimed cost or path. `stands_for` says whether a state is a given node of a path:
    /// under a cost model that adds states, several are.
    ///
    /// A claim of distances passes, as those are what the caller has certified.
    pub fn check<X: Expand, S>(
        &self,
        space: &mut X,
        claim: Claim<'_, S>,
        stands_for: impl Fn(&X, u32, &S) -> bool,
    ) -> Result<()> {
        let (claimed, path) = match claim {
            Claim::Cost(cost) => (cost, None),
            Claim::Path(path) => (path.map(Path::cost), path),
            Claim::Distances(_) => return Ok(()),
        };
        let actual = self.best.map(|(cost, _)| cost);
        ensure(claimed == actual, || {
            format!(
                "the answer has {}, but the certified distances give {}",
                describe(claimed),
                describe(actual)
            )
        })?;
        let (Some(path), Some((_, fewest))) = (path, self.best) else { return Ok(()) };
        ensure(self.any_path || path.steps() == fewest, || {
            format!("the path takes {} steps, but the fewest is {fewest}", path.steps())
        })?;
        self.follow(space, path, stands_for)
    }

    /// Walks `path` over tight moves, from a source to a target.
    fn follow<X: Expand, S>(
        &self,
        space: &mut X,
        path: &Path<S>,
        stands_for: impl Fn(&X, u32, &S) -> bool,
    ) -> Result<()> {
        let paid: u64 = path.paid().map(|paid| u64::from(paid.cost())).sum();
        let start_cost = path.cost().checked_sub(paid);
        let mut here = self.sources.to_vec();
        here.retain(|&(_, cost)| Some(cost) == start_cost);
        for (step, node) in path.nodes().iter().enumerate() {
            if step > 0 {
                for (from, total) in std::mem::take(&mut here) {
                    space.expand(from, |to, cost| {
                        here.extend(total.checked_add(cost.into()).map(|total| (to, total)))
                    })?;
                }
            }
            here.retain(|&(state, total)| {
                (self.distance)(state) == Some(total) && stands_for(space, state, node)
            });
            here.sort_unstable();
            here.dedup();
            ensure(!here.is_empty(), || {
                format!("node {step} of the path is on no cheapest walk from a source")
            })?;
        }
        let arrives =
            here.iter().any(|&(state, total)| total == path.cost() && self.targets.contains(state));
        ensure(arrives, || "the path does not end at a target".into())
    }
}

fn ensure(holds: bool, reason: impl FnOnce() -> String) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::unverified(reason())) }
}

fn describe(cost: Option<u64>) -> String {
    cost.map_or("no path".into(), |cost| format!("cost {cost}"))
}
