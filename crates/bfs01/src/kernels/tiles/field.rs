//! A number for each cell, written a tile at a time and read in rows.
//!
//! Writing a tile's distances into a row-major array would touch eight distant rows on every visit.
//! But they are nearly always close to each other. So a tile keeps the first that it gets, and a byte
//! for each cell: one cache line. The output is then written once, from front to back.

use std::hint::select_unpredictable;

use super::Visit;
use super::bitboard::TILE;
use super::flood::{Backend, Bytes, Watched};
use super::tiling::{Patch, Tiling};
use crate::memory::{self, Block, NoRoom, Whereabouts};
use crate::options::Options;
use crate::{Distances, Error, Result, Values, threads};

const UNREACHED: u32 = u32::MAX;
/// The byte of a cell that has its tile's first level. A cell with no level has 0.
const MIDDLE: u32 = 128;
const FEW_TILES: usize = 16;
/// About how many cells a thread writes at a time: a few huge pages.
const SHARE: usize = 1 << 20;

/// Distances while they are being found.
pub(super) struct Field<'a> {
    tiling: &'a Tiling,
    /// `None` on a strip, which writes only `rows`.
    backend: Option<Backend>,
    /// One more than the first level of each tile, or 0.
    anchors: Block<u32>,
    bytes: Block<Bytes>,
    /// The output. It is empty until a level is too far from its tile's first, as across a maze's wall.
    rows: Vec<u32>,
    refused: Result<(), NoRoom>,
    /// One more than the highest level.
    level_count: u32,
}

impl<'a> Field<'a> {
    pub fn new(tiling: &'a Tiling, backend: Option<Backend>) -> Result<Self> {
        let (tiles, cells) = backend.map_or((0, tiling.words * 64), |_| (tiling.words, 0));
        Ok(Self {
            tiling,
            backend,
            anchors: Block::zeroed(tiles)?,
            bytes: Block::zeroed(tiles)?,
            rows: memory::filled(cells, UNREACHED)?,
            refused: Ok(()),
            level_count: 0,
        })
    }

    pub fn arrays(&self) -> Watched {
        [Whereabouts::of(&self.anchors), Whereabouts::of(&self.bytes)]
    }

    /// `level` counts from the cheapest source's.
    #[inline(always)]
    pub fn write(&mut self, level: u64, visit: Visit<'_>) {
        self.level_count = self.level_count.max(level as u32 + 1);
        match self.backend {
            Some(backend) => self.stamp(backend, level as u32, visit),
            None => {
                self.rows[Patch { word: visit.words[0], cells: visit.cells[0] }.first()] =
                    level as u32
            }
        }
    }

    fn stamp(&mut self, backend: Backend, level: u32, visit: Visit<'_>) {
        let Self { tiling, anchors, bytes, rows, refused, .. } = self;
        // In a maze a few tiles come at a time, with a cell or two each, and most are far from their anchors.
        if visit.words.len() <= FEW_TILES && !rows.is_empty() {
            for (&word, &cells) in visit.words.iter().zip(visit.cells) {
                write_cells(tiling, rows, Patch { word, cells }, level);
            }
            return;
        }
        let (anchors, bytes) = (&mut anchors[..], &mut bytes[..]);
        backend.stamp(
            bytes,
            visit,
            #[inline(always)]
            move |word, cells| {
                let anchor = &mut anchors[word as usize];
                *anchor = select_unpredictable(*anchor == 0, level + 1, *anchor);
                match (level + 1).wrapping_sub(*anchor).wrapping_add(MIDDLE) {
                    byte @ 1..=255 => byte as u8,
                    _ => {
                        *refused = refused
                            .and_then(|()| write_far(tiling, rows, Patch { word, cells }, level));
                        0
                    }
                }
            },
        );
    }

    pub fn finish(mut self, shape: &[usize], base: u64, options: &Options) -> Result<Distances> {
        self.refused?;
        let (mut rows, cells) = (std::mem::take(&mut self.rows), shape.iter().product());
        match self.backend {
            Some(backend) if rows.is_empty() => {
                rows = memory::zeroed(cells)?;
                self.untile::<false>(backend, &mut rows, options)?;
            }
            Some(backend) => self.untile::<true>(backend, &mut rows, options)?,
            None => {
                close_gaps(self.tiling, &mut rows);
                rows.truncate(cells);
                if rows.capacity() > cells + cells / 4 {
                    rows.shrink_to_fit();
                }
            }
        }
        Ok(Distances::new(shape, rebase(rows, base, self.level_count)?))
    }

    /// With `KEEPS`, a cell that has no byte keeps what `output` has for it.
    fn untile<const KEEPS: bool>(
        &self,
        backend: Backend,
        output: &mut [u32],
        options: &Options,
    ) -> Result<()> {
        let [_, rows, cols] = self.tiling.extents;
        let rows_per_share = SHARE.div_ceil(cols);
        threads::try_chunks(output, rows_per_share * cols, |share, output| {
            let first = share * rows_per_share;
            let (mut layer, mut row) = (first / rows, first % rows);
            let (bytes, anchors) = (&self.bytes[..], &self.anchors[..]);
            backend.vectorized(
                #[inline(always)]
                || {
                    for output in output.chunks_mut(cols) {
                        let word = self.tiling.position([layer as u32, row as u32, 0]) / 64;
                        let (whole, rest) = output.as_chunks_mut::<TILE>();
                        let tiles = bytes[word..].iter().zip(&anchors[word..]);
                        for (cells, (bytes, &anchor)) in whole.iter_mut().zip(tiles) {
                            *cells = levels::<KEEPS>(cells, &bytes.0[row % TILE], anchor);
                        }
                        let last = word + whole.len();
                        for (cell, &byte) in rest.iter_mut().zip(&bytes[last].0[row % TILE]) {
                            *cell =
                                levels::<KEEPS>(&[*cell; TILE], &[byte; TILE], anchors[last])[0];
                        }
                        (layer, row) =
                            if row + 1 == rows { (layer + 1, 0) } else { (layer, row + 1) };
                    }
                },
            );
            options.check_cancelled()
        })
    }
}

#[inline(always)]
fn levels<const KEEPS: bool>(kept: &[u32; TILE], bytes: &[u8; TILE], anchor: u32) -> [u32; TILE] {
    let mut levels = [0; TILE];
    for col in 0..TILE {
        let byte = u32::from(bytes[col]);
        let level = byte.wrapping_add(anchor.wrapping_sub(MIDDLE + 1))
            | u32::from(byte == 0).wrapping_neg();
        levels[col] = if KEEPS { level & kept[col] } else { level };
    }
    levels
}

#[cold]
fn write_far(
    tiling: &Tiling,
    output: &mut Vec<u32>,
    patch: Patch,
    level: u32,
) -> Result<(), NoRoom> {
    if output.is_empty() {
        *output = memory::filled(tiling.extents.iter().product(), UNREACHED)?;
    }
    write_cells(tiling, output, patch, level);
    Ok(())
}

#[inline(always)]
fn write_cells(tiling: &Tiling, output: &mut [u32], patch: Patch, level: u32) {
    let [_, rows, cols] = tiling.extents;
    let [layer, top, left] = tiling.corner(patch.word).map(|at| at as usize);
    for position in patch.positions() {
        output[(layer * rows + top + position % TILE) * cols + left + position % 64 / TILE] = level;
    }
}

/// Moves the runs of a strip together, over their guard cells.
fn close_gaps(tiling: &Tiling, numbers: &mut [u32]) {
    let (run, cells) = (tiling.run(), tiling.extents.iter().product::<usize>());
    for number in 0..cells / run {
        let (from, to) = (tiling.run_start(number), number * run);
        if from != to {
            numbers.copy_within(from..from + run, to);
        }
    }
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
