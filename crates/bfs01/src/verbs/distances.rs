//! The distance of every node, and of just the states near the sources.

use std::borrow::Cow;

use foldhash::HashMap;

use super::reach::settle;
use crate::kernels::scalar::stop_if;
use crate::space::has_layers;
use crate::{Distances, Error, Problem, Query, Result, Space, memory};

/// A search that reaches more than one state in this many is worth an array of all of them.
const FEW_SHARE: usize = 512;
/// So many states are few in any space.
const FEW: usize = 16;

pub(super) fn distances<S: Space>(space: &S, query: &Query<S::Node>) -> Result<Distances> {
    space.find_node_distances(&Problem::from_sources(space, query)?)
}

/// The distances of the nodes, by way of those of the states.
pub(crate) fn through_states(space: &impl Space, problem: &Problem) -> Result<Distances> {
    let of_states = space.find_distances(problem)?;
    if has_layers(space) { Ok(of_nodes(space, &of_states)?.into_owned()) } else { Ok(of_states) }
}

/// The distance of each node's nearest state.
pub(super) fn of_nodes<'a>(
    space: &impl Space,
    of_states: &'a Distances,
) -> Result<Cow<'a, Distances>> {
    if !has_layers(space) {
        return Ok(Cow::Borrowed(of_states));
    }
    let mut distances = Distances::unreached(&space.shape())?;
    for id in 0..space.nodes() as u32 {
        if let Some(least) = space.states_at(id).filter_map(|at| of_states.get(at as usize)).min() {
            distances.set(id as usize, least)?;
        }
    }
    Ok(Cow::Owned(distances))
}

pub(super) fn few_states(space: &impl Space) -> usize {
    FEW.max(space.states() / FEW_SHARE)
}

/// The distances of the states within a cost limit, found in time that follows their number.
pub(crate) enum Reached {
    Few(HashMap<u32, u64>),
    Many(Distances),
}

impl Reached {
    /// Tries the general search for as long as that costs much less than the space's own kernel.
    pub fn find<S: Space>(space: &S, problem: &Problem) -> Result<Self> {
        if !S::GROWS
            && let Some(few) = Self::few(space, problem, few_states(space))?
        {
            return Ok(few);
        }
        match space.find_distances(problem) {
            // Only an array has to stop at 63 bits.
            Err(Error::Overflow) => Self::few(space, problem, usize::MAX)?.ok_or(Error::Overflow),
            distances => distances.map(Self::Many),
        }
    }

    /// `None` if more than `most` states are reached.
    pub fn few(space: &impl Space, problem: &Problem, most: usize) -> Result<Option<Self>> {
        let (mut few, mut too_many) = (HashMap::default(), problem.sources().nth(most).is_some());
        if !too_many {
            settle(space, problem, |state, distance| {
                too_many = few.len() == most;
                insert(&mut few, state, distance).map(|()| stop_if(too_many))
            })?;
        }
        Ok((!too_many).then_some(Self::Few(few)))
    }

    pub fn listed(states: &[(u32, u64)]) -> Result<Self> {
        let mut few = HashMap::default();
        states.iter().try_for_each(|&(state, distance)| insert(&mut few, state, distance))?;
        Ok(Self::Few(few))
    }

    #[inline]
    pub fn get(&self, state: u32) -> Option<u64> {
        match self {
            Self::Few(few) => few.get(&state).copied(),
            Self::Many(distances) => distances.get(state as usize),
        }
    }

    /// Each state with its distance, in no particular order.
    pub fn iter(&self) -> Box<dyn Iterator<Item = (u32, u64)> + '_> {
        match self {
            Self::Few(few) => Box::new(few.iter().map(|(&state, &distance)| (state, distance))),
            Self::Many(all) => {
                Box::new(all.iter().zip(0..).filter_map(|(cost, state)| Some((state, cost?))))
            }
        }
    }
}

fn insert(few: &mut HashMap<u32, u64>, state: u32, distance: u64) -> Result<()> {
    memory::make_map_room(few, 1)?;
    few.insert(state, distance);
    Ok(())
}
