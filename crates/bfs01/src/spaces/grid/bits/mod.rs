//! The kernels for grids of zeros and ones, which hold a cell in a bit.
//!
//! A move pays for the cell that it enters, whoever enters it. So the first visit to a cell is
//! final, and a search needs no distances: only the set of reached cells, and the level it is on.
//!
//! [`tiles`] floods 64 cells at a time. A very thin grid would waste its tiles, and takes the scalar
//! [`strip`] kernel. Both report what they reach as a [`Visit`], and the verbs are built on that.
//! A single line with a single source needs no search at all, only a [`sweep`].

mod distances;
mod hubs;
mod layout;
mod levels;
mod meet;
mod pack;
mod search;
mod side;
mod strip;
mod sweep;
mod tiles;
mod trace;

pub(super) use hubs::Hubs;
pub(super) use layout::{Layout, Terrain};
pub(super) use pack::Packer;
pub(super) use search::Search;

use super::lattice::Lattice;
use crate::pool::Pool;
use side::Scratch;
use tiles::Spread;

/// Choices that never change an answer. Tests move them, so that small grids take every route.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tuning {
    pub vectors: bool,
    /// A thin grid with more cells than this takes the strip kernel.
    pub strip_cells: usize,
    /// How many pairs of a batch it takes to pay for contracting one more free region.
    pub pairs_per_hub: usize,
    /// How many waves a level must last before a scout heads for the other end.
    pub waves_before_scout: usize,
}

impl Default for Tuning {
    fn default() -> Self {
        Self { vectors: true, strip_cells: 4096, pairs_per_hub: 32, waves_before_scout: 8 }
    }
}

#[derive(Clone, Debug)]
pub(super) struct BitKernel {
    /// `None` on a strip.
    spread: Option<Spread>,
    guard_corners: bool,
    tuning: Tuning,
    scratch: Pool<Scratch>,
}

impl BitKernel {
    /// `None` for moves that neither kernel makes.
    pub fn new(
        lattice: &Lattice,
        layout: &Layout,
        guard_corners: bool,
        tuning: Tuning,
    ) -> Option<Self> {
        if (lattice.axes == 3 && lattice.has_diagonals()) || (guard_corners && !layout.is_tiled()) {
            return None;
        }
        let spread =
            layout.is_tiled().then(|| Spread::new(lattice, layout, guard_corners, tuning.vectors));
        Some(Self { spread, guard_corners, tuning, scratch: Pool::default() })
    }

    pub fn name(&self) -> &'static str {
        self.spread.as_ref().map_or("strip", |spread| spread.backend.name())
    }
}

/// Cells that a search has just reached, all at one level. The slices run side by side.
#[derive(Clone, Copy)]
struct Visit<'a> {
    words: &'a [u32],
    cells: &'a [u64],
    /// Those of `cells` that were not flooded from inside their own word.
    entries: &'a [u64],
}

/// What a search should do after a [`Visit`].
#[derive(Clone, Copy, PartialEq, Eq)]
enum Verdict {
    Continue,
    FinishLevel,
    Stop,
}
