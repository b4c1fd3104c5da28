//! All distances of a grid of bits.
//!
//! Writing a tile's distances into a row-major array would touch eight distant rows on every visit.
//! So the search writes in the order of the tiles, a cache line to a tile for each byte of the
//! level. It does so in the output array itself, which one pass at the end puts into row order.

use std::mem::take;
use std::ops::ControlFlow;
use std::sync::Mutex;

use super::bitboard::TILE;
use super::flood::{Backend, Planes};
use super::lanes::Lanes;
use super::side::Side;
use super::tiling::{Patch, Tiling};
use super::{Search, Visit};
use crate::ends::Roots;
use crate::kernels::scalar::stop_if;
use crate::memory::{self, Grow, NoRoom};
use crate::options::Options;
use crate::{Distances, Error, Result, Values, threads};

/// A cache line, in entries of the output.
const LINE: usize = 16;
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
            self.flood(side, sources, None, options, |level, visit| {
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

/// Distances while they are being found.
pub(super) struct Field<'a> {
    tiling: &'a Tiling,
    /// `None` on a strip.
    backend: Option<Backend>,
    /// Levels are numbered from 1, which leaves 0 for unreached.
    numbers: Vec<u32>,
    /// Where the first cache line starts.
    padding: usize,
    highest: u32,
}

impl<'a> Field<'a> {
    pub fn new(tiling: &'a Tiling, backend: Option<Backend>) -> Result<Self> {
        let numbers: Vec<u32> = memory::zeroed(tiling.words * 64 + LINE)?;
        Ok(Self {
            tiling,
            backend,
            padding: numbers.as_ptr().align_offset(4 * LINE).min(LINE),
            numbers,
            highest: 0,
        })
    }

    /// `level` counts from the cheapest source's.
    #[inline(always)]
    pub fn write(&mut self, level: u64, visit: Visit<'_>) {
        let number = level as u32 + 1;
        self.highest = self.highest.max(number);
        let Some(backend) = self.backend else {
            self.numbers[Patch { word: visit.words[0], cells: visit.cells[0] }.first()] = number;
            return;
        };
        let tiles = &mut self.numbers[self.padding..][..self.tiling.words * 64];
        backend.stamp(bytemuck::cast_slice_mut(tiles), visit, number);
    }

    pub fn finish(self, shape: &[usize], base: u64, options: &Options) -> Result<Distances> {
        let Self { tiling, backend, mut numbers, padding, highest } = self;
        let untile = match highest {
            ..=0xff => untile::<1>,
            0x100..=0xffff => untile::<2>,
            _ => untile::<4>,
        };
        match backend {
            Some(backend) => untile(backend, tiling, &mut numbers, padding, options)?,
            None => close_gaps(tiling, &mut numbers),
        }
        numbers.truncate(shape.iter().product());
        if numbers.capacity() > numbers.len() + numbers.len() / 4 {
            numbers.shrink_to_fit();
        }
        Ok(Distances::new(shape, rebase(numbers, base, highest)?))
    }
}

fn lowest_level(sources: Roots<'_>) -> u64 {
    sources.next_level().unwrap_or(0)
}

/// Turns tiles of level numbers, which start at `padding`, into rows of those numbers less one.
///
/// A band of tiles takes more room than its rows do, so no row overwrites a later band.
fn untile<const BYTES: usize>(
    backend: Backend,
    tiling: &Tiling,
    numbers: &mut [u32],
    padding: usize,
    options: &Options,
) -> Result<()> {
    let [layers, rows, cols] = tiling.extents;
    let mut band = memory::filled(cols.div_ceil(TILE), [[[0u8; TILE]; TILE]; BYTES])?;
    for (layer, top) in
        (0..layers).flat_map(|layer| (0..rows).step_by(TILE).map(move |top| (layer, top)))
    {
        options.check_cancelled()?;
        let start = padding + tiling.position([layer as u32, top as u32, 0]);
        backend.vectorized(
            #[inline(always)]
            || {
                let tiles: &[Planes] = bytemuck::cast_slice(&numbers[start..][..band.len() * 64]);
                band.iter_mut()
                    .zip(tiles)
                    .for_each(|(copy, planes)| copy.copy_from_slice(&planes[..BYTES]));
                for row in 0..TILE.min(rows - top) {
                    let (whole, rest) = numbers[(layer * rows + top + row) * cols..][..cols]
                        .as_chunks_mut::<TILE>();
                    whole
                        .iter_mut()
                        .zip(&band)
                        .for_each(|(cells, planes)| *cells = tile_row(planes, row));
                    rest.copy_from_slice(&tile_row(&band[band.len() - 1], row)[..rest.len()]);
                }
            },
        );
    }
    Ok(())
}

#[inline(always)]
fn tile_row<const BYTES: usize>(planes: &[[[u8; TILE]; TILE]; BYTES], row: usize) -> [u32; TILE] {
    let mut cells = [u32::MAX; TILE];
    for (byte, plane) in planes.iter().enumerate() {
        for col in 0..TILE {
            cells[col] = cells[col].wrapping_add(u32::from(plane[row % TILE][col]) << (8 * byte));
        }
    }
    cells
}

/// As [`untile`], for a strip.
fn close_gaps(tiling: &Tiling, numbers: &mut [u32]) {
    let (run, cells) = (tiling.run(), tiling.extents.iter().product::<usize>());
    for number in 0..cells / run {
        let (from, to) = (tiling.run_start(number), number * run);
        if from != to {
            numbers.copy_within(from..from + run, to);
        }
    }
    numbers[..cells].iter_mut().for_each(|number| *number = number.wrapping_sub(1));
}

/// Adds `base` to levels counted from 0, among which `u32::MAX` is unreached.
fn rebase(mut levels: Vec<u32>, base: u64, level_count: u32) -> Result<Values> {
    let dearest = level_count.checked_sub(1).map_or(0, |level| base + u64::from(level));
    if i32::try_from(dearest).is_ok() {
        if base != 0 {
            levels.iter_mut().for_each(|level| *level = level.saturating_add(base as u32));
        }
        return Ok(Values::I32(bytemuck::cast_vec(levels)));
    }
    i64::try_from(dearest).map_err(|_| Error::Overflow)?;
    let mut wide = memory::zeroed(levels.len())?;
    for (distance, &level) in wide.iter_mut().zip(&levels) {
        *distance = if level == u32::MAX { -1 } else { (base + u64::from(level)) as i64 };
    }
    Ok(Values::I64(wide))
}
