//! Which kernel answers a question about a grid.

use super::guided::Guided;
use super::layered::Layered;
use super::store::Store;
use super::{Cell, Grid, GridPayFor};
use crate::kernels::backlinks::{Backlinks, Rows};
use crate::kernels::dial;
use crate::kernels::tiles::{Search, levels_fit};
use crate::verbs::distances::through_states;
use crate::verbs::shortest;
use crate::verbs::tradeoffs::MAX_ROUTES;
use crate::verbs::tree::for_each_source;
use crate::{Distances, Path, Problem, Query, Result, Values};

/// Ends no further apart than this along any axis are searched for a cell at a time: a lower bound
/// then keeps the search close to them, where a flood would fill a whole patch or line.
const NEAR: u32 = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Question {
    Cost,
    Path,
    CellDistances,
    StateDistances,
}

enum Kernel<'a> {
    /// Paying for cells that cost 0 or 1.
    Bits(Search<'a>),
    /// Any other moves that cost 0 or 1.
    Board(Layered<'a>),
    /// Paying for cells that cost up to 255: their costs, and which are blocked.
    Bytes(&'a [u8], &'a [bool]),
    /// Any grid without presets.
    Guided,
    General,
}

impl Grid {
    #[inline]
    fn pick_kernel(&self, question: Question, problem: &Problem) -> Kernel<'_> {
        let has_target = matches!(question, Question::Cost | Question::Path);
        let fits = || levels_fit(problem.roots(), self.len() * self.headings as usize);
        if let Some(search) = self.bit_search().filter(|_| has_target || fits()) {
            return Kernel::Bits(search);
        }
        let can_guide = has_target && !self.has_presets;
        if let Some(kernel) = self.board_kernel.as_ref().filter(|_| fits()) {
            // Only the guided search gives the path that is shortest on the ground.
            let needs_straightening = question == Question::Path && self.lattice.has_diagonals();
            let needs_headings = question == Question::StateDistances && self.headings > 1;
            if !(needs_headings
                || can_guide && (needs_straightening || self.ends_are_near(problem)))
            {
                return Kernel::Board(Layered { grid: self, kernel });
            }
        }
        match &self.store {
            _ if can_guide => Kernel::Guided,
            Store::Bytes(array)
                if self.pay_for == GridPayFor::Cells
                    && !self.has_presets
                    && !self.guard_corners =>
            {
                Kernel::Bytes(&array.values, &array.blocked)
            }
            _ => Kernel::General,
        }
    }

    #[inline]
    pub(super) fn bit_search(&self) -> Option<Search<'_>> {
        let (Store::Bits(terrain), Some(kernel)) = (&self.store, &self.bit_kernel) else {
            return None;
        };
        Some(Search { lattice: &self.lattice, terrain, kernel })
    }

    fn ends_are_near(&self, problem: &Problem) -> bool {
        let states = problem.sources().map(|(source, _)| source).chain(problem.targets());
        let mut cells = states.map(|state| self.coords_of(state));
        cells.next().is_some_and(|first| {
            cells.all(|at| (0..3).all(|axis| at[axis].abs_diff(first[axis]) <= NEAR))
        })
    }

    #[inline]
    pub(super) fn dispatch_cost(&self, problem: &Problem) -> Result<Option<u64>> {
        match self.pick_kernel(Question::Cost, problem) {
            Kernel::Bits(search) => search.cost(problem.ends(), &problem.options),
            Kernel::Board(board) => board.cost(problem),
            Kernel::Guided => Guided::new(self, problem).cost(),
            _ => problem.cost_in(self),
        }
    }

    #[inline]
    pub(super) fn dispatch_path(&self, problem: &Problem) -> Result<Option<Path<Cell>>> {
        match self.pick_kernel(Question::Path, problem) {
            Kernel::Bits(search) => {
                let path = search.path(problem.ends(), &problem.options)?;
                path.map(|path| path.try_map(|at| self.lattice.cell(at))).transpose()
            }
            Kernel::Board(board) => board.path(problem),
            Kernel::Guided => Guided::new(self, problem).path(),
            _ => problem.path_in(self),
        }
    }

    pub(super) fn dispatch_shortest(&self, problem: &Problem) -> Result<Option<Path<Cell>>> {
        if self.steps_are_lengths() {
            let Some(path) = self.dispatch_path(problem)? else { return Ok(None) };
            let steps = path.steps();
            return path.with_length(steps as f64).map(Some);
        }
        let Some(cost) = self.dispatch_cost(problem)? else { return Ok(None) };
        let path = match problem.roots().lone().zip(problem.targets.lone()) {
            Some(((source, start_cost), target)) if cost == start_cost && self.can_jump() => {
                self.jump(problem, [source, target], cost)?
            }
            _ => shortest::path(self, problem, cost)?,
        };
        path.map(|path| path.through(self)).transpose()
    }

    pub(super) fn dispatch_tradeoffs(
        &self,
        problem: &Problem,
        cheapest: u64,
    ) -> Result<Option<Vec<Path<u32>>>> {
        let search = self.bit_search().filter(Search::has_tradeoffs);
        let both = search.zip(problem.roots().lone().zip(problem.targets.lone()));
        both.map(|(search, ends)| search.tradeoffs(ends, (cheapest, MAX_ROUTES), &problem.options))
            .transpose()
    }

    pub(super) fn dispatch_cell_distances(&self, problem: &Problem) -> Result<Distances> {
        match self.pick_kernel(Question::CellDistances, problem) {
            Kernel::Board(board) => board.distances(problem),
            _ => through_states(self, problem),
        }
    }

    pub(super) fn dispatch_distances(&self, problem: &Problem) -> Result<Distances> {
        let (roots, options) = (problem.roots(), &problem.options);
        let found = match self.pick_kernel(Question::StateDistances, problem) {
            Kernel::Bits(search) => Some(search.distances(roots, options)?),
            Kernel::Board(board) => Some(board.distances(problem)?),
            Kernel::Bytes(costs, blocked) => {
                dial::distances(&self.lattice, costs, blocked, roots, options)?
            }
            _ => None,
        };
        found.map_or_else(|| problem.distances_in(self), Ok)
    }

    pub(super) fn dispatch_nearest(&self, query: &Query<Cell>) -> Result<Option<Vec<i32>>> {
        let Some(search) = self.bit_search().filter(Search::suits_hadlock) else { return Ok(None) };
        let problem = Problem::from_sources(self, query)?;
        let found = search.nearest(problem.roots(), &problem.options, |claims| {
            for_each_source(self, query, |position, cells, _| claims.spread(position as u32, cells))
        })?;
        match found.map(Distances::into_values) {
            Some(Values::I32(nearest)) => Ok(Some(nearest)),
            _ => Ok(None),
        }
    }

    /// With four neighbours, the fewest steps are also the least length.
    pub(super) fn dispatch_parents(&self, problem: &Problem) -> Result<Option<Vec<i32>>> {
        let is_whole = problem.options.max_cost.is_none() && i32::try_from(self.len()).is_ok();
        match self.bit_search().zip(problem.roots().lone()) {
            Some((search, (root, _))) if is_whole => search.parents(root, &problem.options),
            _ => Ok(None),
        }
    }

    pub(super) fn dispatch_backlinks(
        &self,
        distances: &Distances,
        is_reversed: bool,
    ) -> Result<Option<Backlinks>> {
        match (&self.store, distances.values()) {
            (Store::Bits(_) | Store::Bytes(_), Values::I32(distances))
                if self.pay_for == GridPayFor::Cells && !self.has_presets =>
            {
                let read = |row, costs: &mut [u32], blocked: &mut [bool]| {
                    self.read_row(row, costs, blocked)
                };
                let rows = Rows { lattice: &self.lattice, guard_corners: self.guard_corners, read };
                Backlinks::new(rows, distances, is_reversed)
            }
            _ => Ok(None),
        }
    }
}
