//! Which kernel answers a question about a grid.

use super::guided::Guided;
use super::store::Store;
use super::{Cell, Grid, GridPayFor};
use crate::kernels::dial;
use crate::kernels::tiles::Search;
use crate::{Distances, Path, Problem, Result};

enum Kernel<'a> {
    /// Paying for cells that cost 0 or 1.
    Bits(Search<'a>),
    /// Paying for cells that cost up to 255: their costs, and which are blocked.
    Bytes(&'a [u8], &'a [bool]),
    /// Any other grid without presets.
    Guided,
    General,
}

impl Grid {
    #[inline]
    fn pick_kernel(&self) -> Kernel<'_> {
        match (&self.store, &self.bit_kernel) {
            (Store::Bits(terrain), Some(kernel)) => {
                Kernel::Bits(Search { lattice: &self.lattice, terrain, kernel })
            }
            _ if self.has_presets => Kernel::General,
            (Store::Bytes(array), _)
                if self.pay_for == GridPayFor::Cells && !self.guard_corners =>
            {
                Kernel::Bytes(&array.values, &array.blocked)
            }
            _ => Kernel::Guided,
        }
    }

    #[inline]
    pub(super) fn bit_search(&self) -> Option<Search<'_>> {
        if let Kernel::Bits(search) = self.pick_kernel() { Some(search) } else { None }
    }

    #[inline]
    pub(super) fn dispatch_cost(&self, problem: &Problem) -> Result<Option<u64>> {
        match self.pick_kernel() {
            Kernel::Bits(search) => search.cost(problem.ends(), &problem.options),
            Kernel::General => problem.cost_in(self),
            _ => Guided::new(self, problem).cost(),
        }
    }

    #[inline]
    pub(super) fn dispatch_path(&self, problem: &Problem) -> Result<Option<Path<Cell>>> {
        match self.pick_kernel() {
            Kernel::Bits(search) => {
                let path = search.path(problem.ends(), &problem.options)?;
                path.map(|path| path.try_map(|at| self.lattice.cell(at))).transpose()
            }
            Kernel::General => problem.path_in(self),
            _ => Guided::new(self, problem).path(),
        }
    }

    pub(super) fn dispatch_distances(&self, problem: &Problem) -> Result<Distances> {
        let (roots, options) = (problem.roots(), &problem.options);
        let found = match self.pick_kernel() {
            Kernel::Bits(search) if search.can_record(roots) => {
                Some(search.distances(roots, options)?)
            }
            Kernel::Bytes(costs, blocked) => {
                dial::distances(&self.lattice, costs, blocked, roots, options)?
            }
            _ => None,
        };
        found.map_or_else(|| problem.distances_in(self), Ok)
    }
}
