//! Which kernel answers a question about a grid.

use super::bits::Search;
use super::model::Model;
use super::store::Store;
use super::verbs::Ends;
use super::{Cell, Grid, GridPayFor, dial};
use crate::ends::Roots;
use crate::kernels::scalar::{self, Plan};
use crate::query::Options;
use crate::{Distances, Path, Result};

impl Grid {
    pub(super) fn cost_between(&self, ends: &Ends, options: &Options) -> Result<Option<u64>> {
        if ends.targets.is_empty() {
            return Ok(None);
        }
        if let Some(search) = self.bit_search() {
            return search.cost(ends, options);
        }
        let targets = self.target_states(ends)?;
        self.run_engine(ends, options, |model, scratch, plan| {
            scalar::cost(model, scratch, plan, |_, state| Ok(targets.contains(state)))
        })
    }

    pub(super) fn path_between(
        &self,
        ends: &Ends,
        options: &Options,
    ) -> Result<Option<Path<Cell>>> {
        if ends.targets.is_empty() {
            return Ok(None);
        }
        if let Some(search) = self.bit_search() {
            return search
                .path(ends, options)?
                .map(|path| path.try_map(|at| self.lattice.cell(at)))
                .transpose();
        }
        let targets = self.target_states(ends)?;
        let path = self.run_engine(ends, options, |model, scratch, plan| {
            scalar::path(model, scratch, plan, |_, state| Ok(targets.contains(state)))
        })?;
        path.map(|path| path.through(self)).transpose()
    }

    pub(super) fn state_distances(&self, ends: &Ends, options: &Options) -> Result<Distances> {
        if let (Store::Bytes(costs), GridPayFor::Cells, false) =
            (&self.store, self.pay_for, self.guard_corners)
            && let Some(distances) = dial::distances(&self.lattice, costs, &ends.sources, options)?
        {
            return Ok(distances);
        }
        match self.bit_search() {
            Some(search) if search.can_record(&ends.sources) => {
                search.distances(&ends.sources, options)
            }
            _ => self.run_engine(ends, options, |model, scratch, plan| {
                scalar::distances(model, scratch, plan, &Model(self).shape())
            }),
        }
    }

    pub(super) fn bit_search(&self) -> Option<Search<'_>> {
        let (Some(kernel), Store::Bits(terrain)) = (&self.bit_kernel, &self.store) else {
            return None;
        };
        Some(Search { lattice: &self.lattice, terrain, kernel })
    }

    fn run_engine<T>(
        &self,
        ends: &Ends,
        options: &Options,
        verb: impl FnOnce(&mut &Model<'_>, &mut scalar::Scratch, Plan<'_>) -> Result<T>,
    ) -> Result<T> {
        let mut sources = self.source_states(ends)?;
        let plan = Plan::new(Roots::new(&mut sources)?, options);
        self.scratch
            .with(|| Ok(Default::default()), |scratch| verb(&mut &Model(self), scratch, plan))
    }
}
