//! Heading straight for the other end, across open country.
//!
//! Inside a level the tiles may be visited in any order. When a level turns out to be a large free
//! region, the two ends may well share it, and a thin line of tiles then shows that without flooding
//! the rest. A scout that stops getting closer gives up, and tries again once the flood has spread.

use crate::spaces::grid::bits::layout::{Layout, Position};
use crate::spaces::grid::lattice::Coords;

/// How many tiles a scout visits without getting closer.
const PATIENCE: usize = 48;
/// After its first tile, a scout chooses among this many of the latest to be woken.
const WINDOW: usize = 8;

pub(in crate::spaces::grid::bits) struct Scout<'a> {
    layout: &'a Layout,
    goal: Coords,
    /// A level must last this many waves before a scout sets out.
    first_wave: usize,
    /// The waves of this level so far.
    waves: usize,
    closest: u64,
    patience: usize,
}

impl<'a> Scout<'a> {
    pub fn new(layout: &'a Layout, goal: Position, first_wave: usize) -> Self {
        Self {
            layout,
            goal: layout.coords(goal),
            first_wave,
            waves: 0,
            closest: u64::MAX,
            patience: 0,
        }
    }

    pub(super) fn open_level(&mut self) {
        (self.waves, self.patience) = (0, 0);
    }

    /// Which of the `waiting` tiles to visit next on its own; `None` to visit them all.
    #[inline]
    pub(super) fn choose(&mut self, waiting: &[u32]) -> Option<usize> {
        let mut skipped = waiting.len().saturating_sub(WINDOW);
        if self.patience == 0 {
            self.waves += 1;
            if self.waves < self.first_wave || !self.waves.is_power_of_two() {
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

    /// The square of the straight distance, which keeps the scouts of both ends on one line.
    fn gap(&self, tile: u32) -> u64 {
        let at = self.layout.coords(tile as usize * 64);
        (0..3).map(|axis| u64::from(at[axis].abs_diff(self.goal[axis])).pow(2)).sum()
    }
}
