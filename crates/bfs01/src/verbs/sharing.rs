//! Which pairs of a batch are better answered by one search from an end that they have in common.
//!
//! That search takes in the whole space, so near pairs are left alone however many share an end.

use std::ops::ControlFlow;

use super::reach::settle;
use crate::memory::{self, Grow};
use crate::space::has_layers;
use crate::{Problem, Query, Result, Space};

/// Fewer pairs never share.
const SMALLEST_GROUP: usize = 4;
/// One pair of a group is searched to learn what the others would cost, if it has this many.
const SMALLEST_SAMPLED: usize = 8;
/// Even the shortest search takes as long as visiting so many states.
const LEAST_WORK: usize = 32;

/// The first of the ids that an end stands for, and their number.
type End = (u32, u32);

pub(super) struct Group {
    /// Whether the common end is the target.
    pub is_reversed: bool,
    end: End,
    pub members: Vec<Member>,
}

#[derive(Clone, Copy)]
pub(super) struct Member {
    /// The pair's place in the batch.
    pub number: usize,
    /// The cost of the source's only move, if that leads to the common end. So the leaves of a hub
    /// share its search.
    pub stem: Option<u32>,
}

impl Group {
    /// The common end.
    pub fn hub<S: Space<Node: Clone>>(&self, space: &S, pairs: &[(S::Node, S::Node)]) -> S::Node {
        let (source, target) = &pairs[self.members[0].number];
        match self.end {
            (id, 1) => space.node(id),
            _ => if self.is_reversed { target } else { source }.clone(),
        }
    }

    pub fn far_end<'a, N>(&self, (source, target): &'a (N, N)) -> &'a N {
        if self.is_reversed { source } else { target }
    }

    pub fn each<A>(&self, mut answer: impl FnMut(&Member) -> Result<A>) -> Result<Vec<A>> {
        let mut answers = memory::with_room(self.members.len())?;
        self.members.iter().try_for_each(|member| answer(member).map(|own| answers.push(own)))?;
        Ok(answers)
    }
}

/// The groups whose pairs, each alone, would visit the space `least_work` times. Checks every end.
pub(super) fn groups<S: Space<Node: Clone>>(
    space: &S,
    pairs: &[(S::Node, S::Node)],
    options: &Query<S::Node>,
    least_work: usize,
) -> Result<Vec<Group>> {
    options.batch_options()?;
    let mut ends = memory::with_room(pairs.len())?;
    for (source, target) in pairs {
        space.ids(source)?.try_for_each(|id| space.starts_at(id).map(drop))?;
        ends.push([end(space, source)?, end(space, target)?]);
    }
    let mut groups = Vec::new();
    if pairs.len() < SMALLEST_GROUP || S::GROWS || S::GUIDED {
        return Ok(groups);
    }
    for same in candidates(space, &ends)?.chunk_by(|a, b| a.0 == b.0) {
        let members = same.iter().map(|(_, member)| *member);
        let work = match space.geometry() {
            _ if same.len() < SMALLEST_GROUP => continue,
            Some(geometry) => (members.clone().map(|member| ends[member.number]))
                .map(|[source, target]| geometry.nodes_around(source.0, target.0) as u64)
                .fold(0, u64::saturating_add),
            None if same.len() < SMALLEST_SAMPLED => continue,
            None => {
                let (source, target) = pairs[same[same.len() / 2].1.number].clone();
                let sample =
                    Problem::between(space, &options.clone().source(source).target(target))?;
                (work(space, &sample)?.max(LEAST_WORK) as u64).saturating_mul(same.len() as u64)
            }
        };
        if work >= least_work as u64 * space.nodes() as u64 {
            let (is_reversed, end) = same[0].0;
            groups.try_push(Group { is_reversed, end, members: memory::collect(members)? })?;
        }
    }
    Ok(groups)
}

fn end<S: Space>(space: &S, node: &S::Node) -> Result<End> {
    Ok(space.ids(node)?.fold((u32::MAX, 0), |(first, count), id| (first.min(id), count + 1)))
}

/// Each pair under whichever of its ends is the more common, sorted by that: whether it is the target,
/// and the end.
fn candidates<S: Space>(space: &S, ends: &[[End; 2]]) -> Result<Vec<((bool, End), Member)>> {
    let own =
        |(number, ends): (usize, &[End; 2])| ((false, ends[0]), Member { number, stem: None });
    let mut all = memory::collect(ends.iter().enumerate().map(own))?;
    if !has_layers(space) && !S::STACKED && space.geometry().is_none() {
        all.sort_unstable_by_key(|(hub, _)| hub.1);
        for same in all.chunk_by_mut(|a, b| a.0 == b.0) {
            let source @ (id, 1) = same[0].0.1 else { continue };
            let Some((next, cost)) = only_move(space, id)? else { continue };
            for (hub, member) in same {
                if let target @ (_, 1) = ends[member.number][1]
                    && target != source
                {
                    (hub.1, member.stem) = ((next, 1), Some(cost));
                }
            }
        }
    }
    let with_source = counts(all.iter().map(|(hub, member)| (hub.1, member.number)))?;
    let with_target = counts(ends.iter().map(|ends| ends[1]).zip(0..))?;
    all.retain_mut(|(hub, Member { number, stem })| {
        let (sources, targets, target) =
            (with_source[*number], with_target[*number], ends[*number][1]);
        if S::REVERSIBLE && targets > sources && space.starts_at(target.0).is_ok() {
            (*hub, *stem) = ((true, target), None);
        }
        sources.max(targets) >= SMALLEST_GROUP
    });
    all.sort_unstable_by_key(|(hub, member)| (*hub, member.number));
    Ok(all)
}

/// For each pair, by its number, how many have the same end.
fn counts(ends: impl Iterator<Item = (End, usize)>) -> Result<Vec<usize>> {
    let key =
        |((first, count), number): (End, _)| (u64::from(first) << 32 | u64::from(count), number);
    let mut sorted = memory::collect(ends.map(key))?;
    sorted.sort_unstable_by_key(|(end, _)| *end);
    let mut counts = memory::filled(sorted.len(), 1)?;
    for same in sorted.chunk_by(|a, b| a.0 == b.0).filter(|same| same.len() > 1) {
        same.iter().for_each(|&(_, number)| counts[number] = same.len());
    }
    Ok(counts)
}

/// Where the move out of `from` leads and its cost, if there is just one and a search can start there.
fn only_move(space: &impl Space, from: u32) -> Result<Option<(u32, u32)>> {
    let (mut last, mut count) = (None, 0usize);
    space.moves(from, |to, cost| (last, count) = (Some((to, cost)), count + 1))?;
    Ok(last.filter(|&(to, _)| count == 1 && to != from && space.starts_at(to).is_ok()))
}

/// About how many states the search for a problem's target visits.
fn work(space: &impl Space, problem: &Problem) -> Result<usize> {
    if let Some(work) = space.find_work(problem)? {
        return Ok(work);
    }
    let mut moves = 0;
    settle(space, problem, |state, _| match problem.is_target(state) {
        true => Ok(ControlFlow::Break(())),
        false => space.moves(state, |_, _| moves += 1).map(ControlFlow::Continue),
    })?;
    Ok(moves / 2)
}
