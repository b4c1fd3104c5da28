//! A board as a [`Space`].

use super::{Board, locate};
use crate::geometry::Geometry;
use crate::kernels::tiles::board::BoardKernel;
use crate::kernels::tiles::levels_fit;
use crate::spaces::cell_verbs::cell_verbs;
use crate::{Cell, Distances, Path, Problem, Query, Result, Scratch, Space, Verbs};

cell_verbs!(Board);

impl Board {
    /// `None` for the general search.
    fn pick_kernel(&self, problem: &Problem) -> Option<&BoardKernel> {
        self.tiles.as_ref().filter(|_| levels_fit(problem.roots(), self.len()))
    }
}

/// Each state is a node, so arrays and paths show the layers.
impl Space for Board {
    type Node = Cell;
    const REVERSIBLE: bool = true;
    const STACKED: bool = true;

    fn nodes(&self) -> usize {
        self.len()
    }

    #[inline]
    fn places(&self) -> usize {
        self.moves.places() as usize
    }

    fn id(&self, &cell: &Cell) -> Result<u32> {
        self.index(cell).map(|index| index as u32)
    }

    #[inline]
    fn ids(&self, &cell: &Cell) -> Result<impl Iterator<Item = u32>> {
        let (layer, place) = locate(&self.lattice, cell)?;
        let layers = layer.map_or(0..self.layers() as u32, |layer| layer..layer + 1);
        Ok(layers.map(move |layer| self.moves.state(layer, place)))
    }

    #[inline]
    fn node(&self, id: u32) -> Cell {
        self.cell(id as usize)
    }

    #[inline(always)]
    fn moves(&self, from: u32, each: impl FnMut(u32, u32)) -> Result<()> {
        self.moves.each::<false>(from, each);
        Ok(())
    }

    #[inline(always)]
    fn moves_into(&self, to: u32, each: impl FnMut(u32, u32)) -> Result<()> {
        self.moves.each::<true>(to, each);
        Ok(())
    }

    fn shape(&self) -> Vec<usize> {
        self.lattice.shape().to_vec()
    }

    fn describe(&self, id: u32) -> String {
        format!("cell {}", self.node(id))
    }

    fn check_sources(&self, _: &crate::Mask) -> Result<()> {
        Ok(())
    }

    fn scratch(&self) -> Option<&Scratch> {
        Some(&self.scratch)
    }

    fn geometry(&self) -> Option<Geometry<'_>> {
        Some(Geometry { lattice: &self.lattice, is_stacked: true, hex: None, wrap: self.wrap() })
    }

    fn find_cost(&self, problem: &Problem) -> Result<Option<u64>> {
        match self.pick_kernel(problem) {
            Some(tiles) => tiles.cost(problem.ends(), &problem.options),
            None => problem.cost_in(self),
        }
    }

    fn find_path(&self, problem: &Problem) -> Result<Option<Path<Cell>>> {
        let Some(tiles) = self.pick_kernel(problem) else { return problem.path_in(self) };
        tiles.path(problem.ends(), &problem.options)?.map(|path| path.through(self)).transpose()
    }

    fn find_distances(&self, problem: &Problem) -> Result<Distances> {
        match self.pick_kernel(problem) {
            Some(tiles) => tiles.distances(problem.roots(), self.shape(), &problem.options),
            None => problem.distances_in(self),
        }
    }
}
