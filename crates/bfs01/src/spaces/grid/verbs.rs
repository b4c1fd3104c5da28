//! What can be asked of a grid.

use std::ops::ControlFlow;

use super::lattice::Coords;
use super::model::Model;
use super::{Cell, Grid};
use crate::ends::{Roots, Targets};
use crate::kernels::scalar::{self, Plan};
use crate::verbs::tight;
use crate::verbs::verify::{certify, check_shape};
use crate::{Claim, Distances, Error, Event, Path, Query, Result};

/// The ends of a query, checked against the grid. Targets that cannot be walked are left out.
pub(super) struct Ends {
    pub sources: Vec<(Coords, u64)>,
    pub targets: Vec<Coords>,
}

impl Grid {
    /// The cost of the cheapest path from a source to a target.
    ///
    /// A blocked source is [`Error::BlockedSource`]; a blocked target cannot be reached.
    pub fn cost<C: Into<Cell> + Copy>(&self, query: &Query<C>) -> Result<Option<u64>> {
        self.cost_between(&self.joined_ends(query)?, &query.options)
    }

    /// The cheapest path from a source to a target.
    pub fn path<C: Into<Cell> + Copy>(&self, query: &Query<C>) -> Result<Option<Path<Cell>>> {
        self.path_between(&self.joined_ends(query)?, &query.options)
    }

    /// The distance of every cell. Targets play no part.
    pub fn distances<C: Into<Cell> + Copy>(&self, query: &Query<C>) -> Result<Distances> {
        Model(self).cell_distances(self.state_distances(&self.ends(query)?, &query.options)?)
    }

    /// Which cells lie on some cheapest walk to the nearest targets, in row-major order; `None` if
    /// there is no path.
    ///
    /// A walk may double back, so this takes in the dead ends of each free region that it touches.
    pub fn corridor<C: Into<Cell> + Copy>(&self, query: &Query<C>) -> Result<Option<Vec<bool>>> {
        let (ends, options) = (self.joined_ends(query)?, &query.options);
        let Some(cost) = self.cost_between(&ends, options)? else { return Ok(None) };
        let distances = self.state_distances(&ends, &options.capped(cost))?;
        let inside = tight::corridor(
            &Model::<true>(self),
            &distances,
            self.target_states(&ends).states(),
            options,
        )?;
        Ok(inside.map(|inside| Model(self).per_cell(inside, |_, states| states.contains(&true))))
    }

    /// For each cell in row-major order, the position in the query of its nearest source, or -1.
    ///
    /// The source given first wins a tie. Targets play no part.
    pub fn nearest<C: Into<Cell> + Copy>(&self, query: &Query<C>) -> Result<Vec<i32>> {
        let (ends, model) = (self.ends(query)?, Model(self));
        let distances = self.state_distances(&ends, &query.options)?;
        let sources = ends.sources.iter().enumerate().flat_map(|(label, &(at, start_cost))| {
            model.states_of(self.lattice.index(at)).map(move |state| (state, start_cost, label))
        });
        let labels = tight::nearest(&model, &distances, sources, &query.options)?;
        Ok(model.per_cell(labels, |first, labels| {
            let reached = (first..)
                .zip(labels)
                .filter_map(|(state, &label)| Some((distances.get(state)?, label)));
            reached.min().map_or(-1, |(_, label)| label)
        }))
    }

    /// Runs the deque search, whatever kernel the grid has, and tells `listener` of each step until
    /// it breaks. Under turns a cell appears once for each heading.
    pub fn explain<C: Into<Cell> + Copy>(
        &self,
        query: &Query<C>,
        listener: impl FnMut(Event<'_, Cell>) -> ControlFlow<()>,
    ) -> Result<()> {
        let ends = self.ends(query)?;
        let (mut sources, targets) = (self.source_states(&ends), self.target_states(&ends));
        let plan = Plan::new(Roots::new(&mut sources)?, &query.options);
        scalar::explain(
            &mut &Model(self),
            plan,
            |model, state| model.cell_of(state),
            |_, state| Ok(targets.contains(state)),
            listener,
        )
    }

    /// Checks an answer by certificate, and returns [`Error::Unverified`] if it is wrong.
    pub fn verify<C: Into<Cell> + Copy>(
        &self,
        query: &Query<C>,
        claim: Claim<'_, Cell>,
    ) -> Result<()> {
        let (ends, options) = (self.ends(query)?, claim.horizon(&query.options));
        let model = &mut &Model(self);
        let (sources, targets) = (self.source_states(&ends), self.target_states(&ends));
        match claim {
            Claim::Distances(claimed) => check_shape(claimed, self.shape())?,
            _ => drop(query.required_targets()?),
        }
        let distances = self.state_distances(&ends, &options)?;
        certify(model, &sources, &targets, &options, |state| distances.get(state as usize))?
            .check(model, claim, |model, state, &cell| model.cell_of(state) == cell)?;
        let Claim::Distances(claimed) = claim else { return Ok(()) };
        match model
            .cell_distances(distances)?
            .iter()
            .zip(claimed.iter())
            .position(|(right, claimed)| right != claimed)
        {
            Some(index) => Err(Error::unverified(format!(
                "the distance of cell {} is not the certified one",
                self.cell(index)
            ))),
            None => Ok(()),
        }
    }

    fn joined_ends<C: Into<Cell> + Copy>(&self, query: &Query<C>) -> Result<Ends> {
        let ends = self.ends(query)?;
        query.required_targets().map(|_| ends)
    }

    fn ends<C: Into<Cell> + Copy>(&self, query: &Query<C>) -> Result<Ends> {
        self.locate_ends(&query.sources, &query.targets)
    }

    pub(super) fn locate_ends<C: Into<Cell> + Copy>(
        &self,
        sources: &[(C, u64)],
        targets: &[C],
    ) -> Result<Ends> {
        if sources.is_empty() {
            return Err(Error::NoSource);
        }
        let sources =
            sources.iter().map(|&(cell, start_cost)| match self.lattice.locate(cell.into())? {
                at if self.is_walkable(at) => Ok((at, start_cost)),
                _ => Err(Error::BlockedSource { state: cell.into().to_string() }),
            });
        let targets = targets.iter().map(|&cell| self.lattice.locate(cell.into()));
        let mut ends = Ends {
            sources: sources.collect::<Result<_>>()?,
            targets: targets.collect::<Result<_>>()?,
        };
        ends.targets.retain(|&at| self.is_walkable(at));
        Ok(ends)
    }

    pub(super) fn source_states(&self, ends: &Ends) -> Vec<(u32, u64)> {
        let states = |at| Model(self).states_of(self.lattice.index(at));
        ends.sources
            .iter()
            .flat_map(|&(at, start_cost)| states(at).map(move |state| (state, start_cost)))
            .collect()
    }

    pub(super) fn target_states(&self, ends: &Ends) -> Targets {
        Targets::new(
            ends.targets
                .iter()
                .flat_map(|&at| Model(self).states_of(self.lattice.index(at)))
                .collect(),
        )
    }
}
