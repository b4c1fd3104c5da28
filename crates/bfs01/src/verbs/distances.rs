//! The distance of every node, and of just the states near the sources.

use std::borrow::Cow;

use foldhash::HashMap;

use super::reach::settle;
use crate::kernels::scalar::stop_if;
use crate::space::has_layers;
use crate::{Distances, Problem, Query, Result, Space};

/// A search that reaches more than one state in this many is worth an array of all of them.
const FEW_SHARE: usize = 512;
/// So many states are few in any space.
const FEW: usize = 16;

pub(super) fn distances<S: Space>(space: &S, query: &Query<S::Node>) -> Result<Distances> {
    let of_states = space.find_distances(&Problem::from_sources(space, query)?)?;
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

/// The distances of the states within a cost limit, found in time that follows their number.
pub(super) enum Reached {
    Few(HashMap<u32, u64>),
    Many(Distances),
}

impl Reached {
    /// Tries the general search for as long as that costs much less than the space's own kernel.
    pub fn find<S: Space>(space: &S, problem: &Problem) -> Result<Self> {
        let (mut few, most) = (HashMap::default(), FEW.max(space.states() / FEW_SHARE));
        let mut too_many = S::GROWS || problem.sources().nth(most).is_some();
        if !too_many {
            settle(space, problem, |state, distance| {
                too_many = few.len() == most || few.try_reserve(1).is_err();
                few.extend((!too_many).then_some((state, distance)));
                Ok(stop_if(too_many))
            })?;
        }
        if too_many { space.find_distances(problem).map(Self::Many) } else { Ok(Self::Few(few)) }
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
