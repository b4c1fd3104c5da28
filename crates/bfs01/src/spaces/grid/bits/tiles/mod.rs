//! The bit-parallel kernel.
//!
//! A tile is 8x8 cells in a word. Visiting it floods its pending cells through its free cells with
//! shifts and masks, and then hands the cells around the flood to their tiles: free ones for this
//! level, walls for the next. Only tiles with pending cells are visited, so the work follows the
//! frontier. They are taken in batches, which lets several floods share a vector and a branch.
//!
//! Invariant: a reached cell's distance is final. It is the current level at most, or one more for a
//! pending wall, and every open neighbour of a cell that is reached and not pending is reached.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod backend;
mod portable;
mod reach;
mod scout;

pub(super) use backend::{Backend, Planes, Spread};
pub(super) use scout::Scout;

use super::layout::{Ground, Position};
use super::side::Side;
use super::{Verdict, Visit};
use crate::ends::Roots;
use crate::query::Options;
use crate::{Error, Result};

/// The most tiles that are flooded together.
const BATCH: usize = 64;
/// The number of batches between two looks at the cancel callback.
const POLL_INTERVAL: usize = 1 << 10;

/// A search from one end, which its owner drives a batch at a time.
pub(super) struct Flood<'a> {
    ground: &'a [Ground],
    spread: &'a Spread,
    options: &'a Options,
    pub side: &'a mut Side,
    pub scout: Option<Scout<'a>>,
    /// How much of the wave has been visited.
    cursor: usize,
    batches: usize,
    /// The number of tiles visited.
    pub work: usize,
    entries: [u64; BATCH],
    cells: [u64; BATCH],
}

impl<'a> Flood<'a> {
    pub fn new(
        ground: &'a [Ground],
        spread: &'a Spread,
        side: &'a mut Side,
        options: &'a Options,
    ) -> Self {
        Self {
            ground,
            spread,
            options,
            side,
            scout: None,
            cursor: 0,
            batches: 0,
            work: 0,
            entries: [0; BATCH],
            cells: [0; BATCH],
        }
    }

    pub fn has_next_level(&self) -> bool {
        self.side.front.next.len > 0
    }

    /// Makes everything that is pending the seeds of a new level, and returns them.
    ///
    /// They leave `pending` at once, to make way for the walls of the level after.
    pub fn open_level(&mut self) -> Visit<'_> {
        let Side { front, wave, seeds, .. } = self.side;
        std::mem::swap(wave, &mut front.next);
        (front.next.len, self.cursor) = (0, 0);
        self.scout.iter_mut().for_each(Scout::open_level);
        seeds.clear();
        seeds.extend(
            wave.words()
                .iter()
                .map(|&tile| std::mem::take(&mut front.marks[tile as usize].pending)),
        );
        Visit { words: wave.words(), cells: seeds, entries: seeds }
    }

    /// Visits the next batch of tiles; `None` once the level is closed.
    #[inline]
    pub fn visit(&mut self) -> Result<Option<Visit<'_>>> {
        let Side { front, wave, seeds, trail, .. } = self.side;
        if self.cursor == wave.len {
            if front.now.len == 0 {
                return Ok(None);
            }
            (wave.len, self.cursor) = (0, 0);
            match self.scout.as_mut().and_then(|scout| scout.choose(front.now.words())) {
                Some(index) => wave.extend_chosen(&[front.now.swap_remove(index)], 1),
                None => std::mem::swap(wave, &mut front.now),
            }
            seeds.clear();
        }
        if self.batches.is_multiple_of(POLL_INTERVAL) {
            self.options.check_cancelled()?;
        }
        let range = self.cursor..wave.len.min(self.cursor + BATCH);
        let tiles = &wave.words()[range.clone()];
        let batch = Batch {
            tiles,
            seeds: seeds.get(range).unwrap_or(&[]),
            entries: &mut self.entries,
            cells: &mut self.cells,
        };
        self.spread.visit(self.ground, front, batch);
        trail.extend(tiles);
        self.cursor += tiles.len();
        self.work += tiles.len();
        self.batches += 1;
        Ok(Some(Visit {
            words: tiles,
            cells: &self.cells[..tiles.len()],
            entries: &self.entries[..tiles.len()],
        }))
    }

    /// Searches level by level from `roots`, and shows `watch` everything that it reaches.
    pub fn climb(
        &mut self,
        mut roots: Roots<'_, Position>,
        mut watch: impl FnMut(u64, Visit<'_>) -> Verdict,
    ) -> Result<()> {
        let mut upcoming = roots.next_level();
        while let Some(level) = upcoming.filter(|&level| level <= self.options.limit()) {
            roots.take(level).for_each(|&root| self.side.enter(root));
            self.open_level();
            let mut last_level = false;
            while let Some(visit) = self.visit()? {
                match watch(level, visit) {
                    Verdict::Continue => {}
                    Verdict::FinishLevel => last_level = true,
                    Verdict::Stop => return Ok(()),
                }
            }
            if last_level || self.options.max_cost == Some(level) {
                break;
            }
            upcoming = match self.has_next_level() {
                true => Some(level.checked_add(1).ok_or(Error::Overflow)?),
                false => roots.next_level(),
            };
        }
        Ok(())
    }
}

/// The tiles of one visit, and where its results go.
struct Batch<'a> {
    tiles: &'a [u32],
    /// The seeds of each tile in the first wave of a level, and empty after that.
    seeds: &'a [u64],
    entries: &'a mut [u64; BATCH],
    cells: &'a mut [u64; BATCH],
}
