//! The cost or the path of each of many pairs.

use std::iter::once;

use super::reversed::Reversed;
use super::sharing::{Group, Member, groups};
use super::{distances, tree};
use crate::memory::{self, Grow};
use crate::{Path, Query, Result, Space, Verbs, threads};

/// Pairs share their distances if alone they would visit the whole space so many times.
pub(crate) const DISTANCES_WORK: usize = 2;
/// Likewise for a tree.
const TREE_WORK: usize = 8;

type Pair<S> = (<S as Space>::Node, <S as Space>::Node);

/// `alone` is given the pairs that gain nothing from sharing.
pub(crate) fn costs<S: Space<Node: Clone + Sync> + Sync>(
    space: &S,
    pairs: &[Pair<S>],
    options: &Query<S::Node>,
    least_work: usize,
    alone: impl FnOnce(&[Pair<S>]) -> Result<Vec<Option<u64>>>,
) -> Result<Vec<Option<u64>>> {
    let together = |group: &Group| {
        let query = options.clone().source(group.hub(space, pairs));
        let distances = match group.is_reversed {
            true => distances::distances(&Reversed::new(space, &query.options)?, &query)?,
            false => distances::distances(space, &query)?,
        };
        group.each(|member| {
            let ids = space.ids(group.far_end(&pairs[member.number]))?;
            let onward = ids.filter_map(|id| distances.get(id as usize)).min();
            let cost = onward.map(|cost| cost + u64::from(member.stem.unwrap_or(0)));
            Ok(cost.filter(|&cost| cost <= query.options.limit()))
        })
    };
    answer(pairs, &groups(space, pairs, options, least_work)?, together, alone)
}

pub(super) fn paths<S: Space<Node: Clone + Send + Sync> + Sync>(
    space: &S,
    pairs: &[Pair<S>],
    options: &Query<S::Node>,
) -> Result<Vec<Option<Path<S::Node>>>> {
    let together = |group: &Group| {
        let query = options.clone().source(group.hub(space, pairs));
        let grow = if group.is_reversed { tree::reverse_tree } else { tree::tree };
        let tree = grow(space, &query)?;
        group.each(|&Member { number, stem }| {
            let pair @ (source, target) = &pairs[number];
            let path = match (tree.path_of_states(space, group.far_end(pair))?, stem) {
                (Some(path), Some(cost)) => Some(with_stem(space.id(source)?, cost, &path)?),
                (path, _) => path,
            };
            match path.filter(|path| path.cost() <= query.options.limit()) {
                None if options.or_closest => {
                    space.path(&options.clone().source(source.clone()).target(target.clone()))
                }
                path => path.map(|path| path.through(space)).transpose(),
            }
        })
    };
    let alone = |pairs: &[Pair<S>]| each_alone(pairs, options, |query| space.path(query));
    answer(pairs, &groups(space, pairs, options, TREE_WORK)?, together, alone)
}

fn with_stem(source: u32, cost: u32, onward: &Path<u32>) -> Result<Path<u32>> {
    let states = memory::collect(once(source).chain(onward.nodes().iter().copied()))?;
    Path::new(onward.cost() + u64::from(cost), states, once(cost).chain(onward.step_costs()))
}

/// Puts each pair to `ask` as a query of its own, on all threads.
pub(crate) fn each_alone<N: Clone + Sync, A: Send>(
    pairs: &[(N, N)],
    options: &Query<N>,
    ask: impl Fn(&Query<N>) -> Result<Option<A>> + Send + Sync,
) -> Result<Vec<Option<A>>> {
    let limits = options.batch_options()?;
    let mut answers = memory::collect(pairs.iter().map(|_| None))?;
    threads::try_fill(&mut answers, |pair| {
        limits.check_cancelled()?;
        let (source, target) = pairs[pair].clone();
        ask(&options.clone().source(source).target(target))
    })?;
    Ok(answers)
}

/// Answers each group on a thread, and then the other pairs.
fn answer<N: Clone, A: Send>(
    pairs: &[(N, N)],
    groups: &[Group],
    together: impl Fn(&Group) -> Result<Vec<Option<A>>> + Send + Sync,
    alone: impl FnOnce(&[(N, N)]) -> Result<Vec<Option<A>>>,
) -> Result<Vec<Option<A>>> {
    if groups.is_empty() {
        return alone(pairs);
    }
    let mut of_groups = memory::collect(groups.iter().map(|_| Vec::new()))?;
    threads::try_fill(&mut of_groups, |group| together(&groups[group]))?;
    let mut answers = memory::collect(pairs.iter().map(|_| None))?;
    let mut is_answered = memory::filled(pairs.len(), false)?;
    let members = groups.iter().flat_map(|group| &group.members);
    for (member, answer) in members.zip(of_groups.into_iter().flatten()) {
        (answers[member.number], is_answered[member.number]) = (answer, true);
    }
    let (others, mut rest) = ((0..pairs.len()).filter(|&number| !is_answered[number]), Vec::new());
    rest.try_extend(others.clone().map(|number| pairs[number].clone()))?;
    others.zip(alone(&rest)?).for_each(|(number, answer)| answers[number] = answer);
    Ok(answers)
}
