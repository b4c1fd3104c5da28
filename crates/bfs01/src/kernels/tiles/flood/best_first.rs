//! Greedy best-first order for the tiles of a level, which crosses open country at once.
//!
//! Inside a level the tiles may be visited in any order. When a level turns out to be a large free
//! region, the two ends may well share it, and a thin line of tiles then shows that without flooding
//! the rest. If that line stops getting closer it is dropped, and tried again once the flood has spread.

use crate::kernels::lattice::Coords;
use crate::kernels::tiles::tiling::Tiling;

/// How many tiles are visited without getting closer.
const PATIENCE: usize = 48;
/// After the first tile, the choice is among this many of the latest to be woken.
const WINDOW: usize = 8;

pub(in crate::kernels::tiles) struct BestFirst<'a> {
    tiling: &'a Tiling,
    goal: Coords,
    /// A level must last this many rounds before the first try.
    first_round: usize,
    /// The rounds of this level so far.
    rounds: usize,
    closest: u64,
    patience: usize,
}

impl<'a> BestFirst<'a> {
    pub fn new(tiling: &'a Tiling, goal: Coords, first_round: usize) -> Self {
        Self { tiling, goal, first_round, rounds: 0, closest: u64::MAX, patience: 0 }
    }

    pub fn open_level(&mut self) {
        (self.rounds, self.patience) = (0, 0);
    }

    /// Which of the `waiting` tiles to visit next on its own; `None` to visit them all.
    #[inline]
    pub fn choose(&mut self, waiting: &[u32]) -> Option<usize> {
        let mut skipped = waiting.len().saturating_sub(WINDOW);
        if self.patience == 0 {
            self.rounds += 1;
            if self.rounds < self.first_round || !self.rounds.is_power_of_two() {
                return None;
            }
            (skipped, self.closest) = (0, u64::MAX);
        }
        let (gap, chosen) =
            (skipped..waiting.len()).map(|index| (self.gap(waiting[index]), index)).min()?;
        self.patience = if gap < self.closest { PATIENCE } else { self.patience.saturating_sub(1) };
        self.closest = self.closest.min(gap);
        Some(chosen)
    }

    /// The square of the straight distance, which keeps both ends on one line.
    #[inline]
    fn gap(&self, tile: u32) -> u64 {
        let at = self.tiling.corner(tile);
        (0..3).map(|axis| u64::from(at[axis].abs_diff(self.goal[axis])).pow(2)).sum()
    }
}
