//! Packing a grid that is in memory whole, a band of eight rows at a time.
//!
//! Unlike the [`Packer`](super::Packer) it reads each value once, eight rows side by side, and learns only
//! afterwards whether they were zeros and ones. Most of the time goes on waiting for them.

use std::ops::BitOr;
use std::sync::Mutex;

use super::bitboard::{TILE, first_cols, first_rows};
use super::terrain::{Ground, Seen, Terrain};
use crate::{Error, threads};

/// The columns that are packed together.
const BLOCK: usize = 32;
/// About how many tiles a thread packs at a time: a huge page of them.
const SHARE: usize = 1 << 17;

impl Terrain {
    /// Packs all the cells. False if the terrain is thinner than a tile or a value is above 1: it must then be
    /// packed anew.
    pub fn pack_whole<T: Value>(&mut self, values: &[T], blocked: Option<&[bool]>) -> bool {
        let tiling = self.tiling;
        if !tiling.is_tiled() || tiling.extents[2] < TILE {
            return false;
        }
        let ([layers, rows, cols], stride) = (tiling.extents, tiling.tile_strides()[1]);
        let (origin, share) = (tiling.position([0; 3]) / 64, SHARE.next_multiple_of(stride));
        let all = Mutex::new(&mut self.seen);
        threads::try_chunks(&mut self.ground[origin..], share, |number, ground| {
            let mut seen = Seen::default();
            for (word, ground) in
                (origin + number * share..).step_by(stride).zip(ground.chunks_mut(stride))
            {
                let [layer, top, _] = tiling.corner(word as u32).map(|at| at as usize);
                if layer >= layers || top >= rows {
                    continue;
                }
                let cells =
                    (layer * rows + top) * cols..(layer * rows + rows.min(top + TILE)) * cols;
                let blocked = blocked.map(|blocked| &blocked[cells.clone()]);
                if !pack_band(ground, &values[cells], blocked, cols) {
                    return Err(Error::Overflow);
                }
                ground.iter().for_each(|&ground| seen.add(ground));
            }
            all.lock().expect("packing does not panic").join(seen);
            Ok(())
        })
        .is_ok()
    }
}

pub(crate) trait Value: Copy + Default + Into<u32> + BitOr<Output = Self> + Sync {}

impl<T: Copy + Default + Into<u32> + BitOr<Output = T> + Sync> Value for T {}

/// False if a value is above 1.
fn pack_band<T: Value>(
    ground: &mut [Ground],
    values: &[T],
    blocked: Option<&[bool]>,
    cols: usize,
) -> bool {
    let (present, mut union) = (first_rows((values.len() / cols) as u32), [T::default(); BLOCK]);
    for (left, ground) in (0..cols).step_by(BLOCK).zip(ground.chunks_mut(BLOCK / TILE)) {
        let walls = block(values, cols, left, &mut union);
        let closed = blocked.map_or([0; _], |blocked| block(blocked, cols, left, &mut [false; _]));
        for (ground, (walls, closed)) in ground.iter_mut().zip(walls.into_iter().zip(closed)) {
            let open = present & !closed;
            *ground = Ground { free: open & !walls, open };
        }
    }
    for (tile, ground) in ground.iter_mut().enumerate().skip(cols / TILE) {
        let inside = first_cols(cols.saturating_sub(tile * TILE) as u32);
        *ground = Ground { free: ground.free & inside, open: ground.open & inside };
    }
    union.into_iter().fold(T::default(), T::bitor).into() <= 1
}

/// The tiles of zeros and ones that start at the column `left`. Past the end of a row they hold
/// anything. The values are ORed into `union`.
#[inline(always)]
fn block<T: Value>(
    band: &[T],
    cols: usize,
    left: usize,
    union: &mut [T; BLOCK],
) -> [u64; BLOCK / TILE] {
    let mut columns = [0u8; BLOCK];
    let mut start = band.len() + left;
    while start >= cols {
        start -= cols;
        let spare;
        let row = match band[start..].first_chunk::<BLOCK>() {
            Some(row) => row,
            None => {
                spare = padded(&band[start..]);
                &spare
            }
        };
        for col in 0..BLOCK {
            columns[col] = columns[col].wrapping_add(columns[col]) | row[col].into() as u8;
            union[col] = union[col] | row[col];
        }
    }
    bytemuck::cast::<_, [u64; BLOCK / TILE]>(columns).map(u64::from_le)
}

#[inline(never)]
fn padded<T: Value>(last: &[T]) -> [T; BLOCK] {
    let mut row = [T::default(); BLOCK];
    row[..last.len()].copy_from_slice(last);
    row
}
