//! A grid as a [`Space`], and its verbs for queries that name cells as tuples.

use std::ops::ControlFlow;

use super::model::Model;
use super::{Cell, Grid};
use crate::{
    Claim, Distances, Error, Event, Mask, Path, Problem, Query, Result, Scratch, Space, Verbs,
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
    fn moves(&self, from: u32, mut each: impl FnMut(u32, u32)) -> Result<()> {
        Model::<false>(self).moves(
            from,
            #[inline(always)]
            |_, to, cost| each(to, cost),
        );
        Ok(())
    }

    #[inline(always)]
    fn moves_into(&self, to: u32, mut each: impl FnMut(u32, u32)) -> Result<()> {
        Model::<true>(self).moves(
            to,
            #[inline(always)]
            |_, from, cost| each(from, cost),
        );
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
        self.len() * self.headings() as usize
    }

    #[inline]
    fn states_at(&self, id: u32) -> impl Iterator<Item = u32> {
        id * self.headings()..(id + 1) * self.headings()
    }

    #[inline]
    fn node_of(&self, state: u32) -> u32 {
        match self.headings() {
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

    fn check_sources(&self, mask: &Mask) -> Result<()> {
        match self.bit_search() {
            Some(search) if !search.blocks_any(mask)? => Ok(()),
            _ => mask.ids().try_for_each(|id| self.starts_at(id).map(drop)),
        }
    }

    fn scratch(&self) -> Option<&Scratch> {
        Some(&self.scratch)
    }

    fn find_cost(&self, problem: &Problem) -> Result<Option<u64>> {
        self.dispatch_cost(problem)
    }

    fn find_path(&self, problem: &Problem) -> Result<Option<Path<Cell>>> {
        self.dispatch_path(problem)
    }

    fn find_distances(&self, problem: &Problem) -> Result<Distances> {
        self.dispatch_distances(problem)
    }

    fn find_costs(
        &self,
        pairs: &[(Cell, Cell)],
        options: &Query<Cell>,
    ) -> Result<Vec<Option<u64>>> {
        self.costs(pairs, options)
    }
}
