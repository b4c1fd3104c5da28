//! A grid as a [`Space`], and its verbs for queries that name cells as tuples.

use std::ops::ControlFlow;

use super::lattice::Coords;
use super::model::Model;
use super::{Cell, Grid};
use crate::ends::Targets;
use crate::few::Few;
use crate::kernels::bits::members;
use crate::kernels::scalar::Space as _;
use crate::space::has_layers;
use crate::{
    Claim, Distances, Error, Event, Mask, Path, Problem, Query, Result, Scratch, Space, Verbs,
    memory,
};

impl Grid {
    /// The cost of the cheapest path from a source to a target.
    ///
    /// A blocked source is [`Error::BlockedSource`]; a blocked target cannot be reached.
    pub fn cost<C: Into<Cell> + Copy>(&self, query: &Query<C>) -> Result<Option<u64>> {
        Verbs::cost(self, &cells(query))
    }

    /// The cheapest path from a source to a target, and of those the one with the fewest steps.
    pub fn path<C: Into<Cell> + Copy>(&self, query: &Query<C>) -> Result<Option<Path<Cell>>> {
        Verbs::path(self, &cells(query))
    }

    /// The distance of every cell. Targets play no part.
    pub fn distances<C: Into<Cell> + Copy>(&self, query: &Query<C>) -> Result<Distances> {
        Verbs::distances(self, &cells(query))
    }

    /// Whether each cell lies on some cheapest walk: see [`Verbs::corridor`].
    pub fn corridor<C: Into<Cell> + Copy>(&self, query: &Query<C>) -> Result<Option<Vec<bool>>> {
        Verbs::corridor(self, &cells(query))
    }

    /// The position in the query of each cell's nearest source: see [`Verbs::nearest`].
    pub fn nearest<C: Into<Cell> + Copy>(&self, query: &Query<C>) -> Result<Vec<i32>> {
        Verbs::nearest(self, &cells(query))
    }

    /// Runs the deque search and tells `listener` of each step: see [`Verbs::explain`].
    pub fn explain<C: Into<Cell> + Copy>(
        &self,
        query: &Query<C>,
        listener: impl FnMut(Event<'_, Cell>) -> ControlFlow<()>,
    ) -> Result<()> {
        Verbs::explain(self, &cells(query), listener)
    }

    /// Checks an answer by certificate, and returns [`Error::Unverified`] if it is wrong.
    pub fn verify<C: Into<Cell> + Copy>(
        &self,
        query: &Query<C>,
        claim: Claim<'_, Cell>,
    ) -> Result<()> {
        Verbs::verify(self, &cells(query), claim)
    }
}

#[inline]
fn cells<C: Into<Cell> + Copy>(query: &Query<C>) -> Query<Cell> {
    query.map(|&cell| cell.into())
}

/// A cell's id is its place in row-major order. Under turns it has a state for each heading.
impl Space for Grid {
    type Node = Cell;
    const REVERSIBLE: bool = true;

    fn nodes(&self) -> usize {
        self.len()
    }

    #[inline]
    fn id(&self, &cell: &Cell) -> Result<u32> {
        Ok(self.lattice.index(self.lattice.locate(cell)?))
    }

    #[inline]
    fn node(&self, id: u32) -> Cell {
        self.cell(id as usize)
    }

    #[inline(always)]
    fn moves(&self, from: u32, each: impl FnMut(u32, u32)) -> Result<()> {
        Model::<false>(self).moves(from, each);
        Ok(())
    }

    #[inline(always)]
    fn moves_into(&self, to: u32, each: impl FnMut(u32, u32)) -> Result<()> {
        Model::<true>(self).moves(to, each);
        Ok(())
    }

    fn shape(&self) -> Vec<usize> {
        self.lattice.shape().to_vec()
    }

    fn describe(&self, id: u32) -> String {
        format!("cell {}", self.node(id))
    }

    #[inline]
    fn states(&self) -> usize {
        Model::<false>(self).states()
    }

    #[inline]
    fn states_at(&self, id: u32) -> impl Iterator<Item = u32> {
        Model(self).states_of(id)
    }

    #[inline]
    fn node_of(&self, state: u32) -> u32 {
        match Model(self).states_of(0).end {
            1 => state,
            headings => state / headings,
        }
    }

    #[inline]
    fn starts_at(&self, id: u32) -> Result<impl Iterator<Item = u32>> {
        match self.is_walkable(self.lattice.coords(id)) {
            true => Ok(self.states_at(id)),
            false => Err(Error::BlockedSource { state: self.node(id).to_string() }),
        }
    }

    /// Goes along the rows, which saves dividing each id.
    fn check_sources(&self, mask: &Mask) -> Result<()> {
        let cols = self.lattice.extents[2];
        for start in (0..self.len()).step_by(cols) {
            let [layer, row, _] = self.lattice.coords(start as u32);
            for first in (0..cols).step_by(64) {
                let in_row = u64::MAX >> (first + 64).saturating_sub(cols);
                let mut sources = members(first / 64, mask.bits_at(start + first) & in_row);
                if let Some(col) = sources.find(|&col| !self.is_walkable([layer, row, col])) {
                    return self.starts_at(start as u32 + col).map(drop);
                }
            }
        }
        Ok(())
    }

    fn scratch(&self) -> Option<&Scratch> {
        Some(&self.scratch)
    }

    #[inline]
    fn find_cost(&self, problem: &Problem) -> Result<Option<u64>> {
        match self.cell_ends(problem)? {
            Some(ends) => self.cost_between(&ends, &problem.options),
            None => problem.cost_in(self),
        }
    }

    #[inline]
    fn find_path(&self, problem: &Problem) -> Result<Option<Path<Cell>>> {
        match self.cell_ends(problem)? {
            Some(ends) => self.path_between(&ends, &problem.options),
            None => problem.path_in(self),
        }
    }

    fn find_distances(&self, problem: &Problem) -> Result<Distances> {
        match self.cell_ends(problem)? {
            Some(ends) => self.state_distances(&ends, &problem.options),
            None => problem.distances_in(self),
        }
    }

    fn find_costs(
        &self,
        pairs: &[(Cell, Cell)],
        options: &Query<Cell>,
    ) -> Result<Vec<Option<u64>>> {
        self.costs(pairs, options)
    }
}

/// The ends of a problem as cells. Targets that cannot be walked are left out.
#[derive(Default)]
pub(super) struct Ends {
    pub sources: Few<(Coords, u64)>,
    pub targets: Few<Coords>,
}

impl Grid {
    /// `None` if the problem is best left to the general search, which reads masks as they are.
    #[inline]
    fn cell_ends(&self, problem: &Problem) -> Result<Option<Ends>> {
        let has_masks = !problem.source_masks.is_empty() || problem.targets.mask().is_some();
        if has_layers(self) || (has_masks && self.bit_search().is_none()) {
            return Ok(None);
        }
        let (mut ends, coords) = (Ends::default(), |id| self.lattice.coords(id));
        ends.sources.try_extend(problem.sources().map(|(id, cost)| (coords(id), cost)))?;
        ends.targets
            .try_extend(problem.targets().map(coords).filter(|&at| self.is_walkable(at)))?;
        Ok(Some(ends))
    }

    pub(super) fn source_states(&self, ends: &Ends) -> Result<Vec<(u32, u64)>> {
        let states = |&(at, start_cost)| {
            self.states_at(self.lattice.index(at)).map(move |state| (state, start_cost))
        };
        Ok(memory::collect(ends.sources.iter().flat_map(states))?)
    }

    pub(super) fn target_states(&self, ends: &Ends) -> Result<Targets> {
        let states = |&at| self.states_at(self.lattice.index(at));
        Ok(Targets::new(memory::collect(ends.targets.iter().flat_map(states))?))
    }
}
