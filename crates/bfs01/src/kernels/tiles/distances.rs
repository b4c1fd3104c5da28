//! All distances of a grid of bits.

use std::mem::take;
use std::ops::ControlFlow;
use std::sync::Mutex;

use super::field::Field;
use super::lanes::Lanes;
use super::side::Side;
use super::{Search, Visit};
use crate::ends::Roots;
use crate::kernels::scalar::stop_if;
use crate::memory::{Grow, NoRoom};
use crate::options::Options;
use crate::{Distances, Result, threads};

/// The visits that go to the writer together.
const LOG_TILES: usize = 1 << 13;

impl Search<'_> {
    pub fn distances(&self, sources: Roots<'_>, options: &Options) -> Result<Distances> {
        if let Some(source) = self.lone_source_on_line(sources)
            && let Some(distances) = self.distances_on_line(source, options)?
        {
            return Ok(distances);
        }
        let lanes = Lanes::new(self, options);
        if let Some(distances) =
            lanes.and_then(|lanes| lanes.distances(sources, self.lattice.shape()))
        {
            return distances;
        }
        let (tiling, base) = (&self.terrain.tiling, lowest_level(sources));
        let mut field =
            Field::new(tiling, self.kernel.spread.as_ref().map(|spread| spread.backend))?;
        self.with_scratch(|scratch| {
            let side = scratch.sides[0].cleared(tiling)?;
            if tiling.is_tiled()
                && self.lattice.len() >= self.kernel.tuning.threaded_cells
                && threads::count() > 1
            {
                return self.flood_beside_writer(side, sources, options, &mut field);
            }
            self.flood(
                side,
                sources,
                None,
                Some(field.arrays()),
                options,
                #[inline(always)]
                |level, visit| {
                    field.write(level - base, visit);
                    ControlFlow::Continue(())
                },
            )
        })?;
        field.finish(self.lattice.shape(), base, options)
    }

    /// Leaves the writing, which is mostly waiting for memory, to another thread.
    fn flood_beside_writer(
        &self,
        side: &mut Side,
        sources: Roots<'_>,
        options: &Options,
        field: &mut Field<'_>,
    ) -> Result<()> {
        let (base, field) = (lowest_level(sources), Mutex::new(field));
        let write = |log: Log| log.write(&mut field.lock().expect("writing does not panic"));
        let tiles = LOG_TILES.min(self.kernel.tuning.threaded_cells);
        let (mut log, mut room) = (Log::default(), Ok(()));
        threads::pipeline(write, |hand_over| {
            self.flood(side, sources, None, None, options, |level, visit| {
                room = log.add(level - base, visit, tiles);
                if log.words.len() >= tiles {
                    hand_over(take(&mut log));
                }
                stop_if(room.is_err())
            })
        })?;
        write(log);
        Ok(room?)
    }
}

/// Visits that are yet to be written.
#[derive(Default)]
struct Log {
    words: Vec<u32>,
    cells: Vec<u64>,
    /// Each level, and where its visits start.
    levels: Vec<(u64, usize)>,
}

impl Log {
    /// It is expected to grow to about `tiles`.
    #[inline]
    fn add(&mut self, level: u64, visit: Visit<'_>, tiles: usize) -> Result<(), NoRoom> {
        if self.levels.last().is_none_or(|last| last.0 != level) {
            self.levels.try_push((level, self.words.len()))?;
        }
        let more = visit.words.len() + if self.words.is_empty() { tiles + tiles / 8 } else { 0 };
        self.words.make_room(more).and(self.cells.make_room(more))?;
        self.words.extend_from_slice(visit.words);
        self.cells.extend_from_slice(visit.cells);
        Ok(())
    }

    fn write(&self, field: &mut Field<'_>) {
        let mut end = self.words.len();
        for &(level, start) in self.levels.iter().rev() {
            field.write(
                level,
                Visit {
                    words: &self.words[start..end],
                    cells: &self.cells[start..end],
                    entries: &[],
                },
            );
            end = start;
        }
    }
}

/// Whether every level above the cheapest source's is sure to fit in 32 bits.
pub(crate) fn levels_fit(sources: Roots<'_>, states: usize) -> bool {
    sources.last_level().unwrap_or(0) - lowest_level(sources) < u64::from(u32::MAX) - states as u64
}

fn lowest_level(sources: Roots<'_>) -> u64 {
    sources.next_level().unwrap_or(0)
}
