//! Where each node's cheapest path comes from: its nearest source, and the node before it.

use std::cell::Cell;

use super::distances::of_nodes;
use crate::kernels::flood::{Arrival, Flood};
use crate::memory::Grow;
use crate::space::{Forward, has_layers, masked_ids};
use crate::{Distances, Error, Problem, Query, Result, Space, memory};

/// The distance, the predecessor and the nearest source of every node.
/// See [`Verbs::tree`](crate::Verbs::tree).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tree {
    distances: Distances,
    predecessors: Vec<i32>,
    nearest: Vec<i32>,
}

impl Tree {
    /// The distance of every node.
    pub fn distances(&self) -> &Distances {
        &self.distances
    }

    /// The id of the node before each on its cheapest path; -1 where a path starts or there is none.
    pub fn predecessors(&self) -> &[i32] {
        &self.predecessors
    }

    /// The position in the query of each node's nearest source; -1 if none reaches it.
    pub fn nearest(&self) -> &[i32] {
        &self.nearest
    }

    /// Takes the distances, the predecessors and the nearest sources, without a copy.
    pub fn into_parts(self) -> (Distances, Vec<i32>, Vec<i32>) {
        (self.distances, self.predecessors, self.nearest)
    }
}

pub(super) fn nearest<S: Space>(space: &S, query: &Query<S::Node>) -> Result<Vec<i32>> {
    grow::<S, false>(space, query).map(|tree| tree.nearest)
}

pub(super) fn tree<S: Space>(space: &S, query: &Query<S::Node>) -> Result<Tree> {
    grow::<S, true>(space, query)
}

/// Floods the tight moves from each source in turn, so that the first given wins a tie.
fn grow<S: Space, const PREDECESSORS: bool>(space: &S, query: &Query<S::Node>) -> Result<Tree> {
    let of_states = space.find_distances(&Problem::from_sources(space, query)?)?;
    let (nodes, layered) = (space.nodes(), has_layers(space));
    if PREDECESSORS && i32::try_from(nodes).is_err() {
        return Err(Error::TooLarge { what: "nodes in a tree", limit: i32::MAX as u64 });
    }
    let least = of_nodes(space, &of_states)?;
    let mut nearest = memory::filled(nodes, -1)?;
    let mut predecessors = memory::filled(if PREDECESSORS { nodes } else { 0 }, -1)?;

    // The low bits of the distance of each state that is yet to be taken, and zero for the others.
    // One byte, which stays in the cache, then turns away nearly every move that is not tight.
    let tag = |distance: u64| distance as u8 | 0x80;
    let tags = memory::collect(of_states.iter().map(|cost| Cell::new(cost.map_or(0, tag))))?;
    let (tags, mut flood) = (&tags[..], Flood::<false>::new(&query.options));
    let (mut positions, mut roots) = (0..=i32::MAX, Vec::new());
    for_each_source(space, query, |ids, start_cost| {
        let Some(position) = positions.next() else {
            return Err(Error::TooLarge { what: "sources", limit: 1 << 31 });
        };
        roots.clear();
        for id in ids {
            roots.try_extend(space.starts_at(id)?)?;
        }
        flood.spread(
            &mut Forward(space),
            roots.iter().map(|&state| (state, start_cost)),
            |state, total| tags.get(state as usize).is_some_and(|own| own.get() == tag(total)),
            |Arrival { state, total, .. }, parent| {
                if tags[state as usize].get() == 0 || of_states.get(state as usize) != Some(total) {
                    return Ok(false);
                }
                tags[state as usize].set(0);
                // A node takes after the first of its cheapest states that is reached.
                let node = space.node_of(state) as usize;
                if !layered || (nearest[node] < 0 && least.get(node) == Some(total)) {
                    nearest[node] = position;
                    if PREDECESSORS && let Some(parent) = parent {
                        predecessors[node] = space.node_of(parent) as i32;
                    }
                }
                Ok(true)
            },
        )
    })?;
    let distances = if layered { least.into_owned() } else { of_states };
    Ok(Tree { distances, predecessors, nearest })
}

/// Calls `each(ids, starting cost)` for the sources in the order given.
fn for_each_source<S: Space>(
    space: &S,
    query: &Query<S::Node>,
    mut each: impl FnMut(&mut dyn Iterator<Item = u32>, u64) -> Result<()>,
) -> Result<()> {
    let mut masks = query.source_masks.iter().peekable();
    for position in 0..=query.sources.len() {
        while let Some((_, mask, start_cost)) = masks.next_if(|mask| mask.0 == position) {
            mask.ids()
                .try_for_each(|member| each(&mut masked_ids(space, mask, member), *start_cost))?;
        }
        if let Some((source, start_cost)) = query.sources.get(position) {
            each(&mut space.ids(source)?, *start_cost)?;
        }
    }
    Ok(())
}
