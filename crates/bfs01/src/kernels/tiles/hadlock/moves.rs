//! The moves that the search may make, as masks of where they land.

use crate::kernels::tiles::bitboard::{Direction, each_way};
use crate::kernels::tiles::levels::Potential;
use crate::kernels::tiles::terrain::Terrain;
use crate::kernels::tiles::tiling::Position;

/// For each direction, the cells on which a move out of one tile may land. Those on the direction's
/// [landing edge](Direction::landing_edge) are cells of the next tile.
pub(in crate::kernels::tiles) type Landings = [u64; 4];

pub(in crate::kernels::tiles) trait Moves {
    /// The same moves, by value and cut to `tiles`, which lets a loop share one bounds check.
    fn borrowed(&mut self, tiles: usize) -> impl Moves;

    /// Called before each visit to `tile`. A row of tiles is `stride` words.
    fn prepare(&mut self, tile: usize, stride: usize, is_first_visit: bool);

    /// The cells of `to` on which a move out of `from` may land. Only those that it can get to count.
    fn landings(&self, from: usize, way: Direction, to: usize) -> u64;

    /// Drops moves that came too late, since their cells were reached already. Else the estimates
    /// modulo 3 could make one of them look like the way in.
    fn rule_out(&mut self, tile: usize, late: Landings);
}

/// Every move onto the cells of one cost.
#[derive(Clone, Copy)]
pub(in crate::kernels::tiles) struct Floor<'a> {
    /// The first of each pair is the floor of a tile.
    planes: &'a [[u64; 2]],
}

impl<'a> Floor<'a> {
    /// If `cost` is 1, no cell may be free.
    #[inline]
    pub fn new(terrain: &'a Terrain, cost: u32) -> Self {
        // Starting a word late puts the open cells first, and loses only a tile of the margin.
        let words: &[u64] = bytemuck::cast_slice(&terrain.ground);
        Self { planes: words[cost as usize..].as_chunks().0 }
    }

    #[inline(always)]
    pub fn cells(&self, tile: usize) -> u64 {
        self.planes[tile][0]
    }

    #[inline(always)]
    pub fn contains(&self, position: Position) -> bool {
        self.cells(position / 64) >> (position % 64) & 1 == 1
    }
}

/// These moves run both ways, so the steps to two neighbours differ by one and none is too late.
impl Moves for Floor<'_> {
    #[inline(always)]
    fn borrowed(&mut self, tiles: usize) -> impl Moves {
        Floor { planes: &self.planes[..tiles] }
    }

    #[inline(always)]
    fn prepare(&mut self, _: usize, _: usize, _: bool) {}

    #[inline(always)]
    fn landings(&self, _: usize, _: Direction, to: usize) -> u64 {
        self.cells(to)
    }

    #[inline(always)]
    fn rule_out(&mut self, _: usize, _: Landings) {}
}

/// The tight moves of a potential, each taken backwards.
pub(in crate::kernels::tiles) struct Tight<'a> {
    potential: Potential<'a>,
    /// Whether only the cells at which the flood entered a tile may leave it.
    as_flooded: bool,
    /// Of the tiles that have been visited.
    landings: &'a mut [Landings],
}

impl<'a> Tight<'a> {
    pub fn new(potential: Potential<'a>, as_flooded: bool, landings: &'a mut [Landings]) -> Self {
        Self { potential, as_flooded, landings }
    }
}

#[inline(never)]
fn tight_landings(
    potential: Potential<'_>,
    as_flooded: bool,
    tile: usize,
    stride: usize,
) -> Landings {
    let (own, wanted) = (potential.levels(tile), potential.levels_before(tile));
    let leavers = if as_flooded { potential.entries(tile) } else { u64::MAX };
    each_way(|way| {
        let there = potential.levels(way.beside(tile, stride)).select(way.landing_edge(), own);
        wanted.map(|cells| way.inside(cells) | way.across(cells & leavers)).equal(there)
    })
}

impl Moves for Tight<'_> {
    #[inline(always)]
    fn borrowed(&mut self, tiles: usize) -> impl Moves {
        Tight { landings: &mut self.landings[..tiles], ..*self }
    }

    #[inline(always)]
    fn prepare(&mut self, tile: usize, stride: usize, is_first_visit: bool) {
        if is_first_visit {
            self.landings[tile] = tight_landings(self.potential, self.as_flooded, tile, stride);
        }
    }

    #[inline(always)]
    fn landings(&self, from: usize, way: Direction, _: usize) -> u64 {
        self.landings[from][way as usize]
    }

    #[inline(always)]
    fn rule_out(&mut self, tile: usize, late: Landings) {
        self.landings[tile].iter_mut().zip(late).for_each(|(cells, late)| *cells &= !late);
    }
}
