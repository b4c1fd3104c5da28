//! Questions about a grid, put to the tile kernel of boards.
//!
//! Where turns cost, the two number their states differently: the grid by cell and then heading, the
//! kernel by layer and then cell.

use super::{Cell, Grid};
use crate::ends::{Ends, Roots, Targets};
use crate::few::Few;
use crate::kernels::bits;
use crate::kernels::tiles::board::BoardKernel;
use crate::memory::{self, Grow};
use crate::{Distances, Mask, Path, Problem, Result};

#[derive(Clone, Copy)]
pub(super) struct Layered<'a> {
    pub grid: &'a Grid,
    pub kernel: &'a BoardKernel,
}

impl Layered<'_> {
    pub fn cost(self, problem: &Problem) -> Result<Option<u64>> {
        self.with_ends(problem, |ends| self.kernel.cost(ends, &problem.options))
    }

    pub fn path(self, problem: &Problem) -> Result<Option<Path<Cell>>> {
        let found = self.with_ends(problem, |ends| self.kernel.path(ends, &problem.options))?;
        let Some(path) = found else { return Ok(None) };
        let cell = |state: u32| self.grid.cell(state as usize % self.grid.len());
        let (mut cells, mut costs) =
            (memory::with_room(path.nodes().len())?, memory::with_room(path.nodes().len())?);
        cells.push(cell(path.nodes()[0]));
        // A turn is shown on the move that it is made for.
        let mut owed = 0;
        for (&state, cost) in path.nodes()[1..].iter().zip(path.step_costs()) {
            owed += cost;
            if cells.last() != Some(&cell(state)) {
                cells.push(cell(state));
                costs.push(std::mem::take(&mut owed));
            }
        }
        Path::new(path.cost(), cells, costs).map(Some)
    }

    /// Of each cell.
    pub fn distances(self, problem: &Problem) -> Result<Distances> {
        self.with_ends(problem, |ends| {
            self.kernel.distances(ends.sources, self.grid.shape(), &problem.options)
        })
    }

    /// An end of a grid's problem has every heading, and is in every layer.
    fn with_ends<T>(
        self,
        problem: &Problem,
        work: impl FnOnce(Ends<'_>) -> Result<T>,
    ) -> Result<T> {
        let (headings, cells, layers) =
            (self.grid.headings, self.grid.len() as u32, self.grid.kernel_layers() as u32);
        if headings == 1 {
            return work(problem.ends());
        }
        let in_layers = move |state: u32| {
            (0..if state.is_multiple_of(headings) { layers } else { 0 })
                .map(move |layer| layer * cells + state / headings)
        };
        let mask_in_layers = |mask: &Mask| {
            let len = layers as usize * cells as usize;
            let mut words = memory::sparse(len.div_ceil(64))?;
            mask.ids().flat_map(in_layers).for_each(|state| _ = bits::insert(&mut words, state));
            Mask::from_words(len, words)
        };
        let sources = problem
            .sources
            .iter()
            .flat_map(|&(state, cost)| in_layers(state).map(move |state| (state, cost)));
        let mut source_masks = Vec::new();
        for (mask, cost) in &problem.source_masks {
            source_masks.try_push((mask_in_layers(mask)?, *cost))?;
        }
        let targets =
            memory::collect(problem.targets.listed().iter().copied().flat_map(in_layers))?;
        let target_masks =
            problem.targets.mask().into_iter().map(mask_in_layers).collect::<Result<_>>()?;
        work(Ends {
            sources: Roots::with_masks(&memory::collect(sources)?, &source_masks),
            targets: &Targets::with_masks(Few::Many(targets), target_masks)?,
        })
    }
}
