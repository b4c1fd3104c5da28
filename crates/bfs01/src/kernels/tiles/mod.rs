//! The kernels for grids of zeros and ones, which hold a cell in a bit.
//!
//! A move pays for the cell that it enters, whoever enters it. So the first visit to a cell is
//! final, and a search needs no distances: only the set of reached cells, and the level it is on.
//!
//! [`flood`] finds the levels 64 cells at a time, and [`hadlock`] the fewest steps. A very thin grid
//! would waste its tiles, and takes the scalar [`strip`] kernel. From one source, a single
//! [`line`](mod@line) needs only a sum, and two or three [`lanes`] a sweep. [`cost`], [`path`] and [`distances`] put
//! them together; [`nearest`] and [`tree`] flood the tight moves.
//!
//! A [`board`] has any moves that cost 0 or 1, and shares only the tiles.

mod apart;
mod bands;
mod bidirectional;
mod bitboard;
pub(crate) mod board;
mod cell_set;
mod contraction;
mod cost;
mod direct;
mod distances;
mod ends;
mod field;
mod flood;
mod hadlock;
mod lanes;
mod levels;
mod line;
mod nearest;
mod pack;
mod path;
mod side;
mod steps;
mod strip;
mod terrain;
mod tiling;
mod trace;
mod tradeoffs;
mod tree;
mod work_list;

use std::sync::OnceLock;

pub(crate) use contraction::Contraction;
pub(crate) use distances::levels_fit;
pub(crate) use pack::Packer;
pub(crate) use terrain::Terrain;
pub(crate) use tiling::Tiling;

use super::lattice::Lattice;
use crate::Result;
use crate::pool::Pool;
use cell_set::CellSet;
use flood::Spread;
use side::Side;

/// Choices that never change an answer. Tests move them, so that small grids take every route.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tuning {
    pub vectors: bool,
    /// A thin grid with more cells than this takes the strip kernel.
    pub strip_cells: usize,
    /// How many pairs of a batch it takes to pay for contracting one more free region.
    pub pairs_per_region: usize,
    /// How many rounds a level must last before a flood heads for the other end.
    pub rounds_before_best_first: usize,
    /// How many tiles the direct search visits alone, besides one for each step of the distance.
    /// With `None` it has no such start.
    pub head_start: Option<usize>,
    /// How many words of a crowd of ends are traced together.
    pub seeds_per_batch: usize,
    /// A grid with fewer cells than this is searched on one thread.
    pub threaded_cells: usize,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            vectors: true,
            strip_cells: 4096,
            pairs_per_region: 32,
            rounds_before_best_first: 8,
            head_start: Some(64),
            seeds_per_batch: 256,
            threaded_cells: 1 << 18,
        }
    }
}

/// How one terrain is searched.
#[derive(Clone, Debug)]
pub(crate) struct BitKernel {
    /// `None` on a strip.
    spread: Option<Spread>,
    guard_corners: bool,
    tuning: Tuning,
    /// The terrain on which a level is a step through free cells, once a search has wanted it.
    paid_floor: OnceLock<Terrain>,
    scratch: Pool<Scratch>,
    tradeoffs: Pool<tradeoffs::Scratch>,
}

impl BitKernel {
    /// `None` for moves that neither kernel makes.
    pub fn new(
        lattice: &Lattice,
        tiling: &Tiling,
        guard_corners: bool,
        tuning: Tuning,
    ) -> Option<Self> {
        let needs_tiles = [guard_corners, lattice.axes == 3 && lattice.has_diagonals()];
        if needs_tiles == [true; 2] || (needs_tiles.contains(&true) && !tiling.is_tiled()) {
            return None;
        }
        let spread =
            tiling.is_tiled().then(|| Spread::new(lattice, tiling, guard_corners, tuning.vectors));
        Some(Self {
            spread,
            guard_corners,
            tuning,
            paid_floor: OnceLock::new(),
            scratch: Pool::default(),
            tradeoffs: Pool::default(),
        })
    }

    pub fn name(&self) -> &'static str {
        self.spread.as_ref().map_or("strip", |spread| spread.backend.name())
    }
}

/// A terrain together with its kernel.
#[derive(Clone, Copy)]
pub(crate) struct Search<'a> {
    pub lattice: &'a Lattice,
    pub terrain: &'a Terrain,
    pub kernel: &'a BitKernel,
}

impl Search<'_> {
    #[inline]
    fn with_scratch<T>(&self, work: impl FnOnce(&mut Scratch) -> Result<T>) -> Result<T> {
        self.kernel.scratch.with(|| Ok(Scratch::default()), work)
    }
}

/// Each part takes its memory when it is first used, and is cleared when it is used again.
#[derive(Debug, Default)]
struct Scratch {
    /// Of the floods from the sources and from the targets.
    sides: [Side; 2],
    goals: CellSet,
    tracer: trace::Scratch,
}

/// Cells that a flood has just reached, all at one level. The slices run side by side.
#[derive(Clone, Copy)]
struct Visit<'a> {
    words: &'a [u32],
    cells: &'a [u64],
    /// Those of `cells` that were not flooded from inside their own word.
    entries: &'a [u64],
}
