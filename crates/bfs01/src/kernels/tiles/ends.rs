//! The ends of a search as patches of cells, whether they were listed or given as a mask.

use super::Search;
use super::bitboard::{TILE, from_rows};
use super::cell_set::CellSet;
use super::terrain::Terrain;
use super::tiling::{Patch, Position, Tiling};
use crate::ends::{Roots, Targets};
use crate::kernels::lattice::Lattice;
use crate::{Mask, Result};

#[derive(Clone, Copy)]
pub(super) enum End<'a> {
    /// Those that start first.
    Sources(Roots<'a>),
    Targets(&'a Targets),
}

impl Search<'_> {
    /// As [`Tiling::each_patch`], less the blocked cells. A patch may be empty.
    #[inline(always)]
    pub(super) fn each_patch(
        &self,
        end: End<'_>,
        mut each: impl FnMut(Patch) -> Result<()>,
    ) -> Result<()> {
        let Terrain { tiling, ground, .. } = self.terrain;
        tiling.each_patch(self.lattice, end, |patch| {
            each(patch.within(ground[patch.word as usize].open))
        })
    }

    /// Makes `set` hold the cells of `end` alone.
    #[inline(always)]
    pub(super) fn gather<'s>(&self, end: End<'_>, set: &'s mut CellSet) -> Result<&'s CellSet> {
        let set = set.cleared(&self.terrain.tiling)?;
        self.each_patch(end, |patch| set.insert(&self.terrain.tiling, patch))?;
        Ok(set)
    }

    /// Whether any member of `mask` is blocked.
    pub fn blocks_any(&self, mask: &Mask) -> Result<bool> {
        let mut blocked = 0;
        self.terrain.tiling.each_masked(self.lattice, mask, &mut |patch| {
            blocked |= patch.cells & !self.terrain.ground[patch.word as usize].open;
            Ok(())
        })?;
        Ok(blocked != 0)
    }

    #[inline(always)]
    pub(super) fn position(&self, cell: u32) -> Position {
        self.terrain.tiling.position(self.lattice.coords(cell))
    }
}

impl Tiling {
    #[inline(always)]
    pub(super) fn each_patch(
        &self,
        lattice: &Lattice,
        end: End<'_>,
        mut each: impl FnMut(Patch) -> Result<()>,
    ) -> Result<()> {
        let patch = |&cell: &u32| Patch::at(self.position(lattice.coords(cell)));
        // One copy of the loop over a mask serves all these callers.
        let masked =
            |mask, each: &mut dyn FnMut(Patch) -> Result<()>| self.each_masked(lattice, mask, each);
        match end {
            End::Sources(mut roots) => {
                let level = roots.next_level().unwrap_or(0);
                roots.take(level).map(patch).try_for_each(&mut each)?;
                roots.take_masks(level).try_for_each(|mask| masked(mask, &mut each))
            }
            End::Targets(targets) => {
                targets.listed().iter().map(patch).try_for_each(&mut each)?;
                targets.mask().map_or(Ok(()), |mask| masked(mask, &mut each))
            }
        }
    }

    /// A mask of one layer is taken as the first.
    #[inline(never)]
    pub(super) fn each_masked(
        &self,
        lattice: &Lattice,
        mask: &Mask,
        each: &mut (impl FnMut(Patch) -> Result<()> + ?Sized),
    ) -> Result<()> {
        if !self.is_tiled() {
            return mask
                .ids()
                .try_for_each(|cell| each(Patch::at(self.position(lattice.coords(cell)))));
        }
        let [_, rows, cols] = self.extents;
        let layers = mask.len() / (rows * cols);
        let bands =
            (0..layers).flat_map(|layer| (0..rows).step_by(TILE).map(move |top| (layer, top)));
        for (layer, top) in bands {
            // Eight rows of 64 cells make eight tiles.
            for left in (0..cols).step_by(64) {
                let mut lines = [0; TILE];
                for (line, row) in lines.iter_mut().zip(top..rows) {
                    let bits = mask.bits_at((layer * rows + row) * cols + left);
                    *line = bits & u64::MAX >> 64usize.saturating_sub(cols - left);
                }
                if lines == [0; TILE] {
                    continue;
                }
                let first = self.position([layer, top, left].map(|at| at as u32)) / 64;
                let patches = (first as u32..)
                    .zip(from_rows(lines))
                    .map(|(word, cells)| Patch { word, cells });
                patches.filter(|patch| patch.cells != 0).try_for_each(&mut *each)?;
            }
        }
        Ok(())
    }
}
