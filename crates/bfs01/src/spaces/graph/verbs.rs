//! The questions that a graph answers one query at a time.

use std::ops::ControlFlow;

use super::Graph;
use crate::ends::{Roots, Targets};
use crate::kernels::scalar::{self, Plan};
use crate::query::Options;
use crate::verbs::tight;
use crate::verbs::verify::{certify, check_shape};
use crate::{Claim, Distances, Error, Event, Path, Query, Result};

impl Graph {
    /// The cost of the cheapest path from a source to a target.
    pub fn cost(&self, query: &Query<u32>) -> Result<Option<u64>> {
        let (mut sources, targets) =
            (self.sources(query)?, self.targets(query.required_targets()?)?);
        self.network.cost(Roots::new(&mut sources)?, &targets, &query.options)
    }

    /// The cheapest path from a source to a target, and of those the one with the fewest steps.
    pub fn path(&self, query: &Query<u32>) -> Result<Option<Path<u32>>> {
        let (mut sources, targets) =
            (self.sources(query)?, self.targets(query.required_targets()?)?);
        let path = self.network.path(Roots::new(&mut sources)?, &targets, &query.options)?;
        Ok(match &self.transit {
            Some(transit) => path.map(|path| transit.path(path)),
            None => path,
        })
    }

    /// The distance of every node. Targets play no part.
    pub fn distances(&self, query: &Query<u32>) -> Result<Distances> {
        self.node_distances(self.state_distances(query, &query.options)?)
    }

    /// Whether each node lies on some cheapest walk from the sources to the nearest targets.
    /// That includes the dead ends of a free region that a walk touches. `None` if there is no path.
    pub fn corridor(&self, query: &Query<u32>) -> Result<Option<Vec<bool>>> {
        let Some(cost) = self.cost(query)? else { return Ok(None) };
        let distances = self.state_distances(query, &query.options.capped(cost))?;
        let targets = self.targets(&query.targets)?;
        let inside = tight::corridor(
            &self.network.backward()?,
            &distances,
            targets.states(),
            &query.options,
        )?;
        let Some(transit) = &self.transit else { return Ok(inside) };
        let visits = |inside: &[bool], station| {
            transit.states_at(station).any(|state| inside[state as usize])
        };
        Ok(inside
            .map(|inside| (0..self.nodes as u32).map(|station| visits(&inside, station)).collect()))
    }

    /// Runs the deque search and tells `listener` of each step, until it breaks.
    ///
    /// When the graph pays for changes, a station appears once for each line that reaches it and
    /// once for getting off there.
    pub fn explain(
        &self,
        query: &Query<u32>,
        listener: impl FnMut(Event<'_, u32>) -> ControlFlow<()>,
    ) -> Result<()> {
        let (mut sources, targets) = (self.sources(query)?, self.targets(&query.targets)?);
        let plan = Plan::new(Roots::new(&mut sources)?, &query.options);
        let space = &mut &self.network.forward();
        scalar::explain(
            space,
            plan,
            |_, state| self.node_of(state),
            |_, state| Ok(targets.contains(state)),
            listener,
        )
    }

    /// Checks an answer by certificate, and returns [`Error::Unverified`] if it is wrong.
    pub fn verify(&self, query: &Query<u32>, claim: Claim<'_, u32>) -> Result<()> {
        let (sources, targets) = (self.sources(query)?, self.targets(&query.targets)?);
        let options = claim.horizon(&query.options);
        let claimed = match claim {
            Claim::Distances(claimed) => {
                check_shape(claimed, &[self.nodes]).map(|()| Some(claimed))?
            }
            _ => query.required_targets().map(|_| None)?,
        };
        // The distances of stations are no certificate: that takes those of all the states.
        let distances = match claimed {
            Some(claimed) if self.transit.is_none() => claimed,
            _ => &self.state_distances(query, &options)?,
        };
        let space = &mut &self.network.forward();
        certify(space, &sources, &targets, &options, |state| distances.get(state as usize))?
            .check(space, claim, |_, state, &node| self.node_of(state) == node)?;

        let (Some(claimed), Some(transit)) = (claimed, &self.transit) else { return Ok(()) };
        match claimed
            .iter()
            .zip(transit.distances(distances)?.iter())
            .position(|(claimed, actual)| claimed != actual)
        {
            Some(station) => Err(Error::unverified(format!(
                "the distance of node {station} is not the certified one"
            ))),
            None => Ok(()),
        }
    }

    pub(super) fn state_distances(
        &self,
        query: &Query<u32>,
        options: &Options,
    ) -> Result<Distances> {
        self.network.distances(Roots::new(&mut self.sources(query)?)?, options)
    }

    pub(super) fn node_distances(&self, of_states: Distances) -> Result<Distances> {
        match &self.transit {
            Some(transit) => transit.distances(&of_states),
            None => Ok(of_states),
        }
    }

    /// The states where a query starts, which have the numbers of their nodes.
    fn sources(&self, query: &Query<u32>) -> Result<Vec<(u32, u64)>> {
        query
            .sources
            .iter()
            .map(|&(source, start_cost)| Ok((self.checked(source)?, start_cost)))
            .collect()
    }

    /// The states that count as being at one of `nodes`.
    pub(super) fn targets(&self, nodes: &[u32]) -> Result<Targets> {
        let mut states =
            nodes.iter().map(|&node| self.checked(node)).collect::<Result<Vec<_>>>()?;
        if let Some(transit) = &self.transit {
            states.sort_unstable();
            states.dedup();
            states = states.into_iter().flat_map(|station| transit.states_at(station)).collect();
        }
        Ok(Targets::new(states))
    }
}
