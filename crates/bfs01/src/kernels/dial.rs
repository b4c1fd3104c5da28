//! All distances of a grid whose costs fit in a byte, on Dial's buckets (1969).
//!
//! A cell costs the same whoever enters it, so the first offer that it gets is its distance. The
//! output array is therefore the only state: an entry holds the cell's cost, below zero, until the
//! search replaces it. Each bucket is taken whole, which lets the loop fetch ahead and run without a
//! branch on the data.
//!
//! ```text
//! for each level, while its bucket has cells:
//!     give each unreached neighbour the level plus its cost, and put it in that bucket
//! ```
//!
//! Invariant: every cell cheaper than the current level has made its offers.

use super::lattice::{Lattice, moved};
use super::tally;
use crate::ends::Roots;
use crate::memory::{self, Grow, prefetch};
use crate::options::Options;
use crate::{Distances, Result, Values};

const BLOCKED: i32 = -1;
/// An open cell that is not reached yet holds this plus its cost.
const UNREACHED: i32 = i32::MIN;
/// One bucket for each cost that a cell can have.
const BUCKETS: usize = 256;
const BATCH: usize = 256;
const LOOKAHEAD: usize = 12;

/// `blocked` is empty if no cell is. `None` if the distances outgrow 32 bits, which leaves them to the scalar engine.
pub(crate) fn distances(
    lattice: &Lattice,
    costs: &[u8],
    blocked: &[bool],
    mut roots: Roots<'_>,
    options: &Options,
) -> Result<Option<Distances>> {
    let mut cells: Vec<i32> = memory::zeroed(lattice.len())?;
    cells.iter_mut().zip(costs).for_each(|(cell, &cost)| *cell = UNREACHED + i32::from(cost));
    cells
        .iter_mut()
        .zip(blocked)
        .for_each(|(cell, &blocked)| *cell |= if blocked { BLOCKED } else { 0 });

    let mut buckets = vec![Vec::new(); BUCKETS];
    let (mut due, mut found) = (Vec::new(), vec![0; BATCH * lattice.steps.len()]);
    let bucket = |total: u64| total as usize % BUCKETS;
    let mut upcoming = roots.next_level();
    while let Some(level) = upcoming.filter(|&level| level <= options.limit()) {
        if level > i32::MAX as u64 - BUCKETS as u64 {
            return Ok(None);
        }
        for root in roots.take_all(level) {
            // An entry that this leaves in a later bucket will find no neighbour unreached.
            if !(0..=level as i32).contains(&cells[root as usize]) {
                cells[root as usize] = level as i32;
                buckets[bucket(level)].try_push(root)?;
            }
        }
        while !buckets[bucket(level)].is_empty() {
            options.check_cancelled()?;
            due.clear();
            std::mem::swap(&mut due, &mut buckets[bucket(level)]);
            tally::add("dial", due.len());
            for start in (0..due.len()).step_by(BATCH) {
                let count = offer(lattice, &mut cells, &due[start..], level as i32, &mut found);
                for &cell in &found[..count] {
                    buckets[bucket(cells[cell as usize] as u64)].try_push(cell)?;
                }
            }
        }
        let waiting =
            (level + 1..level + BUCKETS as u64).find(|&total| !buckets[bucket(total)].is_empty());
        upcoming = waiting.into_iter().chain(roots.next_level()).min();
    }

    let limit = i32::try_from(options.limit()).unwrap_or(i32::MAX);
    cells.iter_mut().for_each(|cell| *cell = if *cell > limit { -1 } else { (*cell).max(-1) });
    Ok(Some(Distances::new(lattice.shape(), Values::I32(cells))))
}

/// Reaches the neighbours of the first batch of `due`. Returns how many it listed in `found`.
#[inline]
fn offer(
    lattice: &Lattice,
    cells: &mut [i32],
    due: &[u32],
    level: i32,
    found: &mut [u32],
) -> usize {
    let mut count = 0;
    for (place, &cell) in due.iter().enumerate().take(BATCH) {
        let ahead = due.get(place + LOOKAHEAD).map_or(0, |&ahead| ahead as usize);
        let at = lattice.coords(cell);
        let is_interior = lattice.is_interior(at);
        for step in &lattice.steps {
            prefetch(cells, ahead.wrapping_add_signed(step.offset));
            if is_interior || lattice.contains(moved(at, step.delta)) {
                let neighbor = cell.wrapping_add(step.offset as u32);
                let entry = &mut cells[neighbor as usize];
                let is_fresh = *entry < BLOCKED;
                *entry = std::hint::select_unpredictable(is_fresh, level + (*entry & 0xff), *entry);
                found[count] = neighbor;
                count += usize::from(is_fresh);
            }
        }
    }
    count
}
