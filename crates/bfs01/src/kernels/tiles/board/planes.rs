//! The masks of a board, as tiles.

use crate::kernels::lattice::{Coords, Lattice};
use crate::kernels::tiles::bitboard::{TILE, first_cols, first_rows};
use crate::kernels::tiles::terrain::Terrain;
use crate::kernels::tiles::tiling::Tiling;
use crate::memory::{self, Grow};
use crate::{Mask, Result};

/// The number of a mask: they are numbered from 1, as they are added.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Plane(pub usize);

impl Plane {
    pub const EVERY_CELL: Self = Self(0);
}

/// No plane has a cell outside the board, so a move that must land on one stays on it.
#[derive(Clone, Debug)]
pub(crate) struct Planes {
    lattice: Lattice,
    /// Of the first layer.
    pub(super) tiling: Tiling,
    planes: Vec<Vec<u64>>,
}

impl Planes {
    pub(super) fn new([_, rows, cols]: [usize; 3], dead_cols: usize) -> Result<Self> {
        let (lattice, tiling) =
            (Lattice::new(&[rows, cols], None)?, Tiling::tiled([1, rows, cols], dead_cols, 0));
        let mut planes = Self { lattice, tiling, planes: Vec::new() };
        planes.add_bands(|_, tiles| tiles.fill(u64::MAX))?;
        Ok(planes)
    }

    pub fn add_mask(&mut self, mask: &Mask) -> Result<()> {
        let mut tiles = memory::sparse(self.tiling.words)?;
        self.tiling.each_masked(&self.lattice, mask, &mut |patch| {
            tiles[patch.word as usize] = patch.cells;
            Ok(())
        })?;
        Ok(self.planes.try_push(tiles)?)
    }

    /// Adds those cells of a terrain on tiles whose cost is `wanted`.
    pub fn add_terrain(&mut self, terrain: &Terrain, wanted: impl Fn(u32) -> bool) -> Result<()> {
        let [free, walls] = [0, 1].map(|cost| u64::from(wanted(cost)).wrapping_neg());
        self.add_bands(|top, tiles| {
            let ground = &terrain.ground[terrain.tiling.position([0, top as u32, 0]) / 64..];
            tiles
                .iter_mut()
                .zip(ground)
                .for_each(|(tile, ground)| *tile = ground.free & free | ground.walls() & walls);
        })
    }

    /// `fill(row, members)` is called for each row in turn, and writes every entry.
    #[inline(always)]
    pub fn add_rows(&mut self, mut fill: impl FnMut(usize, &mut [bool])) -> Result<()> {
        let [_, rows, cols] = self.tiling.extents;
        let mut members = memory::sparse(cols)?;
        self.add_bands(|top, tiles| {
            // A tile holds a column in a byte, so a band of them is a row of bytes.
            let columns: &mut [u8] = bytemuck::cast_slice_mut(tiles);
            for row in top..rows.min(top + TILE) {
                fill(row, &mut members);
                let bit = 1 << (row - top);
                columns
                    .iter_mut()
                    .zip(&members)
                    .for_each(|(column, &member)| *column |= u8::from(member).wrapping_neg() & bit);
            }
            tiles.iter_mut().for_each(|tile| *tile = u64::from_le(*tile));
        })
    }

    pub(super) fn add_cells(&mut self, cells: impl Iterator<Item = Coords>) -> Result<Plane> {
        let mut tiles: Vec<u64> = memory::sparse(self.tiling.words)?;
        for position in cells.map(|[_, row, col]| self.tiling.position([0, row, col])) {
            tiles[position / 64] |= 1 << (position % 64);
        }
        self.planes.try_push(tiles)?;
        Ok(Plane(self.planes.len() - 1))
    }

    /// `fill(top, tiles)` is called for each band of eight rows, whose tiles come to it empty.
    #[inline(always)]
    fn add_bands(&mut self, mut fill: impl FnMut(usize, &mut [u64])) -> Result<()> {
        let [_, rows, cols] = self.tiling.extents;
        let mut tiles = memory::sparse(self.tiling.words)?;
        for top in (0..rows).step_by(TILE) {
            let band =
                &mut tiles[self.tiling.position([0, top as u32, 0]) / 64..][..cols.div_ceil(TILE)];
            fill(top, band);
            band[(cols - 1) / TILE] &= first_cols(((cols - 1) % TILE + 1) as u32);
            if rows - top < TILE {
                band.iter_mut().for_each(|tile| *tile &= first_rows((rows - top) as u32));
            }
        }
        Ok(self.planes.try_push(tiles)?)
    }

    #[inline(always)]
    pub(super) fn tiles(&self, plane: Plane) -> &[u64] {
        &self.planes[plane.0]
    }

    pub(super) fn contains(&self, plane: Plane, [_, row, col]: Coords) -> bool {
        let position = self.tiling.position([0, row, col]);
        self.tiles(plane)[position / 64] >> (position % 64) & 1 == 1
    }
}
