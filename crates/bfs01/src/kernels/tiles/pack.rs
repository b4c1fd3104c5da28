//! Packing rows of zeros and ones into bits.
//!
//! A tile holds a column in a byte. So row `r` of a band of eight only has to be shifted up by `r`
//! and ORed into a row of bytes, which the compiler does a vector at a time; every eight bytes of
//! that row are then a finished tile.

use super::bitboard::TILE;
use super::terrain::{Ground, Terrain};
use crate::{Result, memory};

#[derive(Default)]
pub(crate) struct Packer {
    /// Rows packed so far, counting on across layers.
    rows: usize,
    /// The band that is being filled, a byte to a column.
    walls: Vec<u8>,
    blocked: Vec<u8>,
    band_rows: usize,
}

impl Packer {
    /// Packs whole rows. Only the lowest bit of a value counts.
    pub fn push<T: Copy + Into<u32>>(
        &mut self,
        terrain: &mut Terrain,
        values: &[T],
        blocked: Option<&[bool]>,
    ) -> Result<()> {
        let [_, rows, cols] = terrain.tiling.extents;
        if !terrain.tiling.is_tiled() {
            self.push_linear(terrain, values, blocked);
            return Ok(());
        }
        if self.walls.is_empty() {
            self.walls = memory::sparse(cols.next_multiple_of(TILE))?;
            self.blocked = memory::sparse(self.walls.len())?;
        }
        for (number, row) in values.chunks(cols).enumerate() {
            let bit = 1 << self.band_rows;
            add_row(&mut self.walls, row, bit);
            if let Some(blocked) = blocked {
                add_row(&mut self.blocked, &blocked[number * cols..][..cols], bit);
            }
            self.rows += 1;
            self.band_rows += 1;
            if self.band_rows == TILE || self.rows.is_multiple_of(rows) {
                self.flush(terrain);
            }
        }
        Ok(())
    }

    /// Writes out the band that is being filled.
    pub fn flush(&mut self, terrain: &mut Terrain) {
        if self.band_rows == 0 {
            return;
        }
        let [_, rows, cols] = terrain.tiling.extents;
        let top = self.rows - self.band_rows;
        let first_tile =
            terrain.tiling.position([(top / rows) as u32, (top % rows) as u32, 0]) / 64;
        let rows_present = u64::from_le_bytes([u8::MAX >> (TILE - self.band_rows); TILE]);
        self.blocked[cols..].fill(u8::MAX);
        let band = self.walls.as_chunks_mut().0.iter_mut().zip(self.blocked.as_chunks_mut().0);
        let mut seen = terrain.seen;
        for (ground, (walls, blocked)) in terrain.ground[first_tile..].iter_mut().zip(band) {
            let open = rows_present & !u64::from_le_bytes(std::mem::take(blocked));
            *ground = Ground { free: open & !u64::from_le_bytes(std::mem::take(walls)), open };
            seen.add(*ground);
        }
        (terrain.seen, self.band_rows) = (seen, 0);
    }

    fn push_linear<T: Copy + Into<u32>>(
        &mut self,
        terrain: &mut Terrain,
        values: &[T],
        blocked: Option<&[bool]>,
    ) {
        let tiling = terrain.tiling;
        match tiling.extents {
            [1, _, 2] => return self.push_narrow::<T, 2>(terrain, values, blocked),
            [1, _, 3] => return self.push_narrow::<T, 3>(terrain, values, blocked),
            _ => {}
        }
        let run = tiling.run();
        let mut index = self.rows * tiling.extents[2];
        let mut done = 0;
        while done < values.len() {
            let start = tiling.run_start(index / run) + index % run;
            let len = (run - index % run).min(64 - start % 64).min(values.len() - done);
            let walls = low_bits(&values[done..][..len]);
            let open = u64::MAX >> (64 - len)
                & !blocked.map_or(0, |blocked| low_bits(&blocked[done..][..len]));
            let ground = &mut terrain.ground[start / 64];
            ground.open |= open << (start % 64);
            ground.free |= (open & !walls) << (start % 64);
            terrain.seen.add(*ground);
            (index, done) = (index + len, done + len);
        }
        self.rows += values.len() / tiling.extents[2];
    }

    /// Rows this short are packed sixteen at a time, and then parted by their guard bits.
    fn push_narrow<T: Copy + Into<u32>, const COLS: usize>(
        &mut self,
        terrain: &mut Terrain,
        values: &[T],
        blocked: Option<&[bool]>,
    ) {
        let parted = |bits: u64| {
            (0..16).fold(0, |all, row| all | (bits & ((1 << COLS) - 1) << (row * COLS)) << row)
        };
        for (first, rows) in (0..).step_by(16 * COLS).zip(values.chunks(16 * COLS)) {
            let open = u64::MAX >> (64 - rows.len())
                & !blocked.map_or(0, |blocked| low_bits(&blocked[first..][..rows.len()]));
            let start = self.rows * (COLS + 1);
            let [free, open] =
                [open & !low_bits(rows), open].map(|bits| u128::from(parted(bits)) << (start % 64));
            for (ground, shift) in terrain.ground[start / 64..].iter_mut().zip([0, 64]) {
                ground.free |= (free >> shift) as u64;
                ground.open |= (open >> shift) as u64;
                terrain.seen.add(*ground);
            }
            self.rows += rows.len() / COLS;
        }
    }
}

fn add_row<T: Copy + Into<u32>>(band: &mut [u8], row: &[T], bit: u8) {
    for (column, &value) in band.iter_mut().zip(row) {
        *column |= (value.into() as u8 & 1).wrapping_neg() & bit;
    }
}

/// The lowest bits of at most 64 values, the first value's lowest.
#[inline(always)]
fn low_bits<T: Copy + Into<u32>>(values: &[T]) -> u64 {
    let (octets, rest) = values.as_chunks::<8>();
    let tail = rest.iter().rev().fold(0, |bits, &value| bits << 1 | u64::from(value.into() & 1));
    octets.iter().rev().fold(tail, |bits, octet| {
        // The product lines up the lowest bit of each byte in the top byte.
        let bytes =
            u64::from_le_bytes(octet.map(|value| value.into() as u8)) & 0x0101_0101_0101_0101;
        bits << 8 | bytes.wrapping_mul(0x0102_0408_1020_4080) >> 56
    })
}
