//! Where each node's cheapest path comes from: its nearest source, and the node before it.

use std::iter::once;

use super::distances::of_nodes;
use super::links::Linker;
use super::reversed::Reversed;
use super::routes::{Links, Seeds};
use crate::memory::{self, Grow};
use crate::space::{has_layers, masked_ids};
use crate::{Distances, Error, Path, Problem, Query, Result, Space, Values};

/// The distance, the predecessor and the nearest source of every node, and a route to each.
/// See [`Verbs::tree`](crate::Verbs::tree) and [`Verbs::reverse_tree`](crate::Verbs::reverse_tree).
///
/// ```
/// use bfs01::{Grid, Query};
///
/// let grid = Grid::new(&[2, 3], &[0u8, 1, 0, 0, 0, 0])?;
/// let to_exit = grid.reverse_tree(&Query::new().source((0, 2)))?;
/// let route = to_exit.path(&grid, &(0, 0).into())?.unwrap();
/// assert_eq!(route.nodes(), [(0, 0), (1, 0), (1, 1), (1, 2), (0, 2)]);
/// assert_eq!(grid.cell(to_exit.predecessors()[0] as usize), (1, 0));
/// # Ok::<(), bfs01::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Tree {
    distances: Distances,
    predecessors: Vec<i32>,
    nearest: Vec<i32>,
    is_reversed: bool,
    /// `None` if the predecessors are the routes.
    seeds: Option<Box<Seeds>>,
}

impl Tree {
    /// The distance of every node.
    pub fn distances(&self) -> &Distances {
        &self.distances
    }

    /// The id of the node before each on its cheapest path, or in a reverse tree the node after it;
    /// -1 at a source, or where there is no path.
    pub fn predecessors(&self) -> &[i32] {
        &self.predecessors
    }

    /// The position in the query of each node's nearest source; -1 if none reaches it.
    pub fn nearest(&self) -> &[i32] {
        &self.nearest
    }

    /// The cheapest path to `node`, or in a reverse tree from it, and of those the one with the fewest
    /// steps, or the shortest by a second measure. `space` is the one that made the tree.
    ///
    /// It takes time in proportion to its length. With several sources it joins whichever of the
    /// nearest takes the fewest steps; then, or in a space with layers, the first call takes about as
    /// long as the tree did.
    pub fn path<S: Space>(&self, space: &S, node: &S::Node) -> Result<Option<Path<S::Node>>> {
        self.path_of_states(space, node)?.map(|path| path.through(space)).transpose()
    }

    /// Takes the distances, the predecessors and the nearest sources, without a copy.
    pub fn into_parts(self) -> (Distances, Vec<i32>, Vec<i32>) {
        (self.distances, self.predecessors, self.nearest)
    }

    pub(super) fn path_of_states<S: Space>(
        &self,
        space: &S,
        node: &S::Node,
    ) -> Result<Option<Path<u32>>> {
        let (own, nodes) = (self.distances.len(), space.nodes());
        if nodes < own || (nodes > own && !S::GROWS) {
            return Err(Error::invalid(format!(
                "the tree has {own} nodes, but the space has {nodes}"
            )));
        }
        let links = match &self.seeds {
            None => Links { distances: &self.distances, parents: &self.predecessors },
            Some(seeds) => seeds.links(space, &self.distances, self.is_reversed)?,
        };
        links.path(space, node, self.is_reversed)
    }
}

impl PartialEq for Tree {
    fn eq(&self, other: &Self) -> bool {
        (&self.distances, &self.predecessors, &self.nearest, self.is_reversed)
            == (&other.distances, &other.predecessors, &other.nearest, other.is_reversed)
    }
}

impl Eq for Tree {}

pub(super) fn nearest<S: Space>(space: &S, query: &Query<S::Node>) -> Result<Vec<i32>> {
    match space.find_nearest(query)? {
        Some(nearest) => Ok(nearest),
        None => grow(space, query, false).map(|tree| tree.nearest),
    }
}

pub(super) fn tree<S: Space>(space: &S, query: &Query<S::Node>) -> Result<Tree> {
    grow(space, query, true)
}

pub(super) fn reverse_tree<S: Space>(space: &S, query: &Query<S::Node>) -> Result<Tree> {
    let tree = tree(&Reversed::new(space, &query.options)?, query)?;
    Ok(Tree { is_reversed: true, ..tree })
}

/// Links from each source in turn, so that the first given wins a tie.
fn grow<S: Space>(space: &S, query: &Query<S::Node>, keeps_parents: bool) -> Result<Tree> {
    let problem = Problem::from_sources(space, query)?;
    let of_states = space.find_distances(&problem)?;
    let (least, layered) = (of_nodes(space, &of_states)?, has_layers(space));
    let is_plain = query.source_count() == 1 && !layered;
    let mut nearest = if is_plain { reached(&least)? } else { memory::filled(least.len(), -1)? };
    // With layers, a node takes after the first of its cheapest states that is reached.
    let mut first_states =
        memory::filled(if layered && keeps_parents { least.len() } else { 0 }, 0)?;
    let mut predecessors = Vec::new();

    if is_plain
        && keeps_parents
        && let Some(parents) = space.find_parents(&problem)?
    {
        predecessors = parents;
    } else if keeps_parents || !is_plain {
        let mut linker = Linker::new(space, &of_states, &query.options, keeps_parents)?;
        let mut roots = Vec::new();
        for_each_source(space, query, |position, ids, start_cost| {
            roots.clear();
            for id in ids {
                roots.try_extend(space.starts_at(id)?)?;
            }
            linker.spread(roots.iter().map(|&root| (root, start_cost)), |state| {
                if is_plain {
                    return;
                }
                let node = space.node_of(state) as usize;
                if !layered
                    || (nearest[node] < 0 && least.get(node) == of_states.get(state as usize))
                {
                    nearest[node] = position;
                    if let Some(first) = first_states.get_mut(node) {
                        *first = state;
                    }
                }
            })
        })?;
        if keeps_parents {
            predecessors = linker.into_parents()?;
        }
    }
    if layered {
        let before = |(&state, &nearest): (&u32, &i32)| match predecessors[state as usize] {
            parent @ 0.. if nearest >= 0 => space.node_of(parent as u32) as i32,
            _ => -1,
        };
        predecessors = memory::collect(first_states.iter().zip(&nearest).map(before))?;
    }
    let distances = if layered { least.into_owned() } else { of_states };
    let seeds = (!is_plain).then(|| Box::new(Seeds::new(problem)));
    Ok(Tree { distances, predecessors, nearest, is_reversed: false, seeds })
}

/// 0 for each node that has a distance, and -1 for the others.
fn reached(distances: &Distances) -> Result<Vec<i32>> {
    let mut nearest: Vec<i32> = memory::zeroed(distances.len())?;
    match distances.values() {
        Values::I32(all) => nearest.iter_mut().zip(all).for_each(|(slot, own)| *slot = own >> 31),
        Values::I64(all) => {
            nearest.iter_mut().zip(all).for_each(|(slot, own)| *slot = (own >> 63) as i32)
        }
    }
    Ok(nearest)
}

/// Calls `each(position, ids, starting cost)` for the sources in the order given.
pub(crate) fn for_each_source<S: Space>(
    space: &S,
    query: &Query<S::Node>,
    mut each: impl FnMut(i32, &mut dyn Iterator<Item = u32>, u64) -> Result<()>,
) -> Result<()> {
    let mut positions = 0..=i32::MAX;
    let mut each = |ids: &mut dyn Iterator<Item = u32>, start_cost| match positions.next() {
        Some(position) => each(position, ids, start_cost),
        None => Err(Error::TooLarge { what: "sources", limit: 1 << 31 }),
    };
    let mut sets = query.source_sets.iter().peekable();
    for position in 0..=query.sources.len() {
        while let Some(set) = sets.next_if(|set| set.listed_before == position) {
            let mut one_source = |members: &mut dyn Iterator<Item = u32>| {
                each(&mut members.flat_map(|at| masked_ids(space, &set.mask, at)), set.start_cost)
            };
            match &set.regions {
                Some(regions) => {
                    regions.each().try_for_each(|mut members| one_source(&mut members))
                }
                None => set.mask.ids().try_for_each(|member| one_source(&mut once(member))),
            }?;
        }
        if let Some((source, start_cost)) = query.sources.get(position) {
            each(&mut space.ids(source)?, *start_cost)?;
        }
    }
    Ok(())
}
