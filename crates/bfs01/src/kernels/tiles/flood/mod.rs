//! Reaches the cells of a grid level by level, a tile at a time: bit-parallel 0-1 BFS.
//!
//! ```text
//! for each level:
//!     seeds = the walls that the last level reached, and the sources that start here
//!     while a tile has seeds or pending free cells:
//!         flood them through the tile's free cells, with shifts and masks
//!         hand the cells around the flood to their tiles: free ones for now, walls for the next level
//! ```
//!
//! Only tiles with pending cells are visited, so the work follows the frontier. A *round* visits all
//! that are waiting, in batches, which lets several floods share a vector and a branch.
//!
//! Invariant: a reached cell's distance is final. It is the current level at most, or one more for a
//! pending wall, and every open neighbour of a cell that is reached and not pending is reached.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod backend;
mod best_first;
mod neighborhood;
mod portable;

use std::mem::{swap, take};
use std::ops::ControlFlow;

pub(super) use backend::{Backend, Bytes, Spread};
pub(super) use best_first::BestFirst;

use super::cell_set::CellSet;
use super::ends::End;
use super::side::Side;
use super::terrain::Ground;
use super::{Search, Visit};
use crate::ends::Roots;
use crate::kernels::tally;
use crate::memory::{Grow, Whereabouts};
use crate::options::Options;
use crate::{Error, Result};

/// The most tiles that are flooded together.
const BATCH: usize = 64;
/// The number of batches between two looks at the cancel callback.
const POLL_INTERVAL: usize = 1 << 10;

/// Arrays in which a flood's owner will look up each visited tile, and which are fetched for it.
pub(super) type Watched = [Whereabouts; 2];

/// A search from one end, which its owner drives a batch at a time.
pub(super) struct Flood<'a> {
    ground: &'a [Ground],
    spread: &'a Spread,
    options: &'a Options,
    pub side: &'a mut Side,
    pub best_first: Option<BestFirst<'a>>,
    pub watched: Watched,
    pub level: u64,
    /// Whether the side's levels are kept, for tracing a path.
    records: bool,
    /// How much of the round has been visited.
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
        records: bool,
        options: &'a Options,
    ) -> Self {
        Self {
            ground,
            spread,
            options,
            side,
            best_first: None,
            watched: [Whereabouts::of(ground); 2],
            level: 0,
            records,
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
    pub fn open_level(&mut self, level: u64) -> Result<Visit<'_>> {
        let Side { front, round, seeds, .. } = self.side;
        swap(round, &mut front.next);
        (front.next.len, self.cursor, self.level) = (0, 0, level);
        self.best_first.iter_mut().for_each(BestFirst::open_level);
        seeds.clear();
        let marks = &mut front.marks[..];
        seeds.try_extend(
            round.items().iter().map(|&tile| take(&mut marks[tile as usize].pending)),
        )?;
        Ok(Visit { words: round.items(), cells: seeds, entries: seeds })
    }

    /// Ends the search in the middle of a level. Every wall of that level is then on record.
    pub fn stop(&mut self) {
        let Side { round, seeds, levels, .. } = self.side;
        if let Some(seeds) = seeds.get(self.cursor..).filter(|_| self.records) {
            let words = &round.items()[self.cursor..];
            levels.record(self.level, Visit { words, cells: seeds, entries: seeds });
        }
    }

    /// Visits the next batch of tiles; `None` once the level is closed.
    #[inline]
    pub fn visit(&mut self) -> Result<Option<Visit<'_>>> {
        let Side { front, round, seeds, trail, levels } = self.side;
        if self.cursor == round.len {
            if front.now.len == 0 {
                return Ok(None);
            }
            (round.len, self.cursor) = (0, 0);
            match self.best_first.as_mut().and_then(|guide| guide.choose(front.now.items())) {
                Some(index) => round.push(front.now.swap_remove(index))?,
                None => swap(round, &mut front.now),
            }
            seeds.clear();
        }
        if self.batches.is_multiple_of(POLL_INTERVAL) {
            self.options.check_cancelled()?;
        }
        let range = self.cursor..round.len.min(self.cursor + BATCH);
        let tiles = &round.items()[range.clone()];
        let batch = Batch {
            tiles,
            coming: &round.items()[range.end..],
            watched: self.watched,
            seeds: seeds.get(range).unwrap_or(&[]),
            entries: &mut self.entries,
            cells: &mut self.cells,
        };
        front.now.make_room(self.spread.most_woken() * BATCH)?;
        front.next.make_room(self.spread.most_woken() * BATCH)?;
        self.spread.visit(self.ground, front, batch);
        trail.extend(tiles);
        self.cursor += tiles.len();
        self.work += tiles.len();
        self.batches += 1;
        tally::add(self.spread.backend.name(), tiles.len());
        let (cells, entries) = (&self.cells[..tiles.len()], &self.entries[..tiles.len()]);
        let visit = Visit { words: tiles, cells, entries };
        if self.records {
            levels.record(self.level, visit);
        }
        Ok(Some(visit))
    }

    /// See [`Search::flood`].
    pub fn run(
        &mut self,
        search: &Search<'_>,
        mut roots: Roots<'_>,
        mut entered: Option<&mut CellSet>,
        mut watch: impl FnMut(u64, Visit<'_>) -> ControlFlow<()>,
    ) -> Result<()> {
        let mut upcoming = roots.next_level();
        while let Some(level) = upcoming.filter(|&level| level <= self.options.limit()) {
            if roots.next_level() == Some(level) {
                search.each_patch(End::Sources(roots), |patch| {
                    let fresh = self.side.enter(patch)?;
                    entered.as_mut().map_or(Ok(()), |set| set.insert(&search.terrain.tiling, fresh))
                })?;
                roots.skip_through(level);
            }
            self.open_level(level)?;
            while let Some(visit) = self.visit()? {
                if watch(level, visit).is_break() {
                    self.stop();
                    return Ok(());
                }
            }
            upcoming = match self.has_next_level() {
                _ if self.options.max_cost == Some(level) => None,
                true if level == u64::MAX => return Err(Error::Overflow),
                true => Some(level + 1),
                false => roots.next_level(),
            };
        }
        Ok(())
    }
}

/// The tiles of one visit, and where its results go.
struct Batch<'a> {
    tiles: &'a [u32],
    /// Those of the next visits.
    coming: &'a [u32],
    watched: Watched,
    /// The seeds of each tile in the first round of a level, and empty after that.
    seeds: &'a [u64],
    entries: &'a mut [u64; BATCH],
    cells: &'a mut [u64; BATCH],
}
