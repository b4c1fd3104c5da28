//! A grid of zeros and ones, at two bits a cell.

use super::bitboard::TILE;
use super::tiling::{Position, Tiling};
use crate::Result;
use crate::kernels::lattice::Coords;
use crate::memory::Block;

/// 64 cells. A cell that is open and not free is a wall, which costs 1 to enter.
#[derive(Clone, Copy, Debug, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(16))]
pub(super) struct Ground {
    pub free: u64,
    pub open: u64,
}

impl Ground {
    #[inline(always)]
    pub fn walls(self) -> u64 {
        self.open & !self.free
    }
}

/// The union of every word, which tells what kinds of cell there are.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Seen {
    free: u64,
    walls: u64,
}

impl Seen {
    #[inline(always)]
    pub fn add(&mut self, ground: Ground) {
        (self.free, self.walls) = (self.free | ground.free, self.walls | ground.walls());
    }

    pub fn join(&mut self, other: Self) {
        (self.free, self.walls) = (self.free | other.free, self.walls | other.walls);
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Terrain {
    pub tiling: Tiling,
    pub(super) ground: Block<Ground>,
    pub(super) seen: Seen,
}

impl Terrain {
    /// A terrain with every cell blocked.
    pub fn new(tiling: Tiling) -> Result<Self> {
        Ok(Self { tiling, ground: Block::zeroed(tiling.words)?, seen: Seen::default() })
    }

    pub(super) fn map(&self, change: impl Fn(Ground) -> Ground) -> Result<Self> {
        let mut changed = Self::new(self.tiling)?;
        for (new, &old) in changed.ground.iter_mut().zip(self.ground.iter()) {
            *new = change(old);
            changed.seen.add(*new);
        }
        Ok(changed)
    }

    pub fn has_free_cells(&self) -> bool {
        self.seen.free != 0
    }

    pub fn has_walls(&self) -> bool {
        self.seen.walls != 0
    }

    /// Copies out the row that starts at `first`. A blocked cell's cost reads as 0.
    pub fn read_row(
        &self,
        first @ [layer, row, _]: Coords,
        costs: &mut [u32],
        blocked: &mut [bool],
    ) {
        let (start, mut done) = (self.tiling.position(first), 0);
        if self.tiling.is_tiled() {
            let row_of = |cells: u64| (cells >> (start % 64) & 0x0101_0101_0101_0101).to_le_bytes();
            let eights =
                costs.as_chunks_mut::<TILE>().0.iter_mut().zip(blocked.as_chunks_mut::<TILE>().0);
            for ((costs, blocked), ground) in eights.zip(&self.ground[start / 64..]) {
                *costs = row_of(ground.walls()).map(u32::from);
                *blocked = row_of(!ground.open).map(|cell| cell & 1 == 1);
                done += TILE;
            }
        }
        for col in done..costs.len() {
            let cost = self.cost(self.tiling.position([layer, row, col as u32]));
            (costs[col], blocked[col]) = (cost.unwrap_or(0), cost.is_none());
        }
    }

    /// What it costs to enter a cell; `None` if it is blocked or off the grid.
    #[inline(always)]
    pub fn cost(&self, position: Position) -> Option<u32> {
        let (ground, bit) = (self.ground.get(position / 64)?, 1 << (position % 64));
        (ground.open & bit != 0).then_some(u32::from(ground.free & bit == 0))
    }
}
