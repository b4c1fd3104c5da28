//! A grid as a [`Space`], and its verbs for queries that name cells as tuples.

use super::model::Model;
use super::{Cell, Grid, GridPayFor, Measure};
use crate::geometry::Geometry;
use crate::kernels::backlinks::Backlinks;
use crate::spaces::cell_verbs::cell_verbs;
use crate::verbs::verify::Certifier;
use crate::{Distances, Error, Mask, Path, Problem, Query, Result, Scratch, Space, Verbs};

cell_verbs!(Grid);

/// A cell's id is its place in row-major order. Where turns cost, it has a state for each heading.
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
        if self.has_presets {
            self.preset_moves(from, each);
            return Ok(());
        }
        Model::<false>(self).moves(
            from,
            #[inline(always)]
            |_, to, cost| each(to, cost),
        );
        Ok(())
    }

    #[inline(always)]
    fn moves_into(&self, to: u32, mut each: impl FnMut(u32, u32)) -> Result<()> {
        if self.has_presets {
            self.preset_moves_into(to, each);
            return Ok(());
        }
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
        let at = self.lattice.coords(id);
        if self.is_walkable(at) {
            return Ok(self.states_at(id));
        }
        Err(Error::BlockedSource { state: self.node(id).to_string(), cost: self.value_at(at) })
    }

    fn check_sources(&self, mask: &Mask) -> Result<()> {
        match self.bit_search() {
            Some(search) if !search.blocks_any(mask)? => Ok(()),
            _ => mask.ids().try_for_each(|id| self.starts_at(id).map(drop)),
        }
    }

    #[inline]
    fn has_lengths(&self) -> bool {
        self.then == Measure::Length
    }

    #[inline]
    fn length(&self, from: u32, to: u32, cost: u32) -> Result<f64> {
        Ok(self.move_length(from, to, cost))
    }

    fn scratch(&self) -> Option<&Scratch> {
        Some(&self.scratch)
    }

    fn find_cost(&self, problem: &Problem) -> Result<Option<u64>> {
        self.dispatch_cost(problem)
    }

    fn find_path(&self, problem: &Problem) -> Result<Option<Path<Cell>>> {
        if self.has_lengths() {
            self.dispatch_shortest(problem)
        } else {
            self.dispatch_path(problem)
        }
    }

    fn find_distances(&self, problem: &Problem) -> Result<Distances> {
        self.dispatch_distances(problem)
    }

    fn find_node_distances(&self, problem: &Problem) -> Result<Distances> {
        self.dispatch_cell_distances(problem)
    }

    fn find_costs(
        &self,
        pairs: &[(Cell, Cell)],
        options: &Query<Cell>,
    ) -> Result<Vec<Option<u64>>> {
        self.batch_costs(pairs, options)
    }

    fn geometry(&self) -> Option<Geometry<'_>> {
        Some(Geometry {
            lattice: &self.lattice,
            is_stacked: false,
            hex: self.hex(),
            wrap: self.wrap(),
        })
    }

    fn find_nearest(&self, query: &Query<Cell>) -> Result<Option<Vec<i32>>> {
        self.dispatch_nearest(query)
    }

    fn find_parents(&self, problem: &Problem) -> Result<Option<Vec<i32>>> {
        self.dispatch_parents(problem)
    }

    fn certifier(&self) -> Option<&dyn Certifier> {
        let is_plain =
            self.pay_for == GridPayFor::Cells && !self.has_presets && !self.guard_corners;
        is_plain.then_some(self)
    }

    fn find_tradeoffs(&self, problem: &Problem, cheapest: u64) -> Result<Option<Vec<Path<u32>>>> {
        self.dispatch_tradeoffs(problem, cheapest)
    }

    fn find_distances_back(&self, problem: &Problem) -> Result<Option<Distances>> {
        self.distances_back(problem)
    }

    fn find_backlinks(
        &self,
        distances: &Distances,
        is_reversed: bool,
    ) -> Result<Option<Backlinks>> {
        self.dispatch_backlinks(distances, is_reversed)
    }
}
