//! The routes of a [`Tree`](crate::Tree).

use std::iter::successors;
use std::sync::OnceLock;

use super::links::Linker;
use super::reversed::Reversed;
use crate::few::Few;
use crate::kernels::labels::Extent;
use crate::kernels::scalar::Expand;
use crate::memory::{self, Grow};
use crate::options::Options;
use crate::space::{Forward, has_layers};
use crate::{Distances, Mask, Path, Problem, Result, Space};

/// The distance of every state, and the state next to it on the way to a source, or -1.
#[derive(Clone, Copy)]
pub(super) struct Links<'a> {
    pub distances: &'a Distances,
    pub parents: &'a [i32],
}

impl Links<'_> {
    pub fn path<S: Space>(
        self,
        space: &S,
        node: &S::Node,
        is_reversed: bool,
    ) -> Result<Option<Path<u32>>> {
        let mut ends = Few::default();
        for id in space.ids(node)? {
            match is_reversed {
                true => ends.try_extend(space.starts_at(id).into_iter().flatten())?,
                false => ends.try_extend(space.states_at(id))?,
            }
        }
        let distance = |state: u32| self.distances.get(state as usize);
        let Some(cost) = ends.iter().filter_map(|&end| distance(end)).min() else {
            return Ok(None);
        };
        let mut best = None;
        for end in ends.iter().copied().filter(|&end| distance(end) == Some(cost)) {
            let extent =
                (ends.len() > 1).then(|| self.extent(space, end, is_reversed)).transpose()?;
            if best.is_none_or(|(least, _)| extent < least) {
                best = Some((extent, end));
            }
        }
        let mut states = Vec::new();
        states.try_extend(best.into_iter().flat_map(|(_, end)| self.way_from(end)))?;
        if !is_reversed {
            states.reverse();
        }
        let costs = memory::collect(states.windows(2).map(|ends| self.cost(ends[0], ends[1])))?;
        Path::new(cost, states, costs).map(Some)
    }

    fn way_from(self, end: u32) -> impl Iterator<Item = u32> {
        successors(Some(end), move |&state| u32::try_from(self.parents[state as usize]).ok())
    }

    /// The cost of the move between two states of a route.
    fn cost(self, one: u32, other: u32) -> u32 {
        let [one, other] = [one, other].map(|state| self.distances.get(state as usize));
        one.zip(other).map_or(0, |(one, other)| one.abs_diff(other) as u32)
    }

    fn extent(self, space: &impl Space, end: u32, is_reversed: bool) -> Result<Extent> {
        let mut moves = self.way_from(end).zip(self.way_from(end).skip(1));
        moves.try_fold(Extent::default(), |sum, (state, parent)| {
            let (from, to) = if is_reversed { (state, parent) } else { (parent, state) };
            Ok(sum + Forward(space).extent(from, to, self.cost(from, to))?)
        })
    }
}

/// What a tree keeps if its predecessors are not its routes: they may lead to a source that was given
/// first but is more steps away, and they do not tell the states of a node apart.
#[derive(Clone, Debug)]
pub(super) struct Seeds {
    sources: Few<(u32, u64)>,
    masks: Vec<(Mask, u64)>,
    max_cost: Option<u64>,
    found: OnceLock<Found>,
}

#[derive(Clone, Debug)]
struct Found {
    /// `None` if they are those of the nodes.
    distances: Option<Distances>,
    parents: Vec<i32>,
}

impl Seeds {
    pub fn new(Problem { sources, source_masks: masks, options, .. }: Problem) -> Self {
        Self { sources, masks, max_cost: options.max_cost, found: OnceLock::new() }
    }

    pub fn links<'a>(
        &'a self,
        space: &impl Space,
        of_nodes: &'a Distances,
        is_reversed: bool,
    ) -> Result<Links<'a>> {
        let Found { distances, parents } = match self.found.get() {
            Some(found) => found,
            None => {
                let found = match is_reversed {
                    true => self.find(&Reversed::new(space, &Options::default())?, of_nodes)?,
                    false => self.find(space, of_nodes)?,
                };
                self.found.get_or_init(|| found)
            }
        };
        Ok(Links { distances: distances.as_ref().unwrap_or(of_nodes), parents })
    }

    /// Links from all the sources at once.
    fn find(&self, space: &impl Space, of_nodes: &Distances) -> Result<Found> {
        let sources = Few::Many(memory::collect(self.sources.iter().copied())?);
        let options = Options { max_cost: self.max_cost, ..Options::default() };
        let problem = Problem::of_states(sources, self.masks.clone(), options);
        let distances = has_layers(space).then(|| space.find_distances(&problem)).transpose()?;
        let of_states = distances.as_ref().unwrap_or(of_nodes);
        let mut linker = Linker::new(space, of_states, &problem.options, true)?;
        linker.spread(problem.sources(), |_| {})?;
        let parents = linker.into_parents()?;
        Ok(Found { distances, parents })
    }
}
