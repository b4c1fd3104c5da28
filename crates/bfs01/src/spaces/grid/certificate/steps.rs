//! Whether a cheapest path has fewer steps than a claimed one: breadth-first search back from the targets,
//! over tight moves. It leaves out each cell from which even open ground would take too long.

use std::iter::repeat_n;
use std::mem::swap;

use crate::kernels::bits;
use crate::kernels::lattice::Bounds;
use crate::memory::{self, Grow};
use crate::options::POLL_INTERVAL;
use crate::spaces::grid::Grid;
use crate::{Problem, Result};

/// The cells of a layer between two looks at the list's room.
const BLOCK: usize = 1 << 10;

pub(super) fn fewer(
    grid: &Grid,
    problem: &Problem,
    distances: &[i32],
    cost: u64,
    claimed: u64,
) -> Result<Option<u32>> {
    let (lattice, set) = (&grid.lattice, || memory::sparse::<u64>(distances.len().div_ceil(64)));
    let is_at = |cell: u32, total| u64::try_from(distances[cell as usize]) == Ok(total);
    let (mut starts, mut seen) = (set()?, set()?);
    let tight_sources = problem.sources().filter(|&(cell, start_cost)| is_at(cell, start_cost));
    let bounds: Bounds = tight_sources
        .inspect(|&(cell, _)| _ = bits::insert(&mut starts, cell))
        .map(|(cell, _)| lattice.coords(cell))
        .collect();
    let ends = problem.targets().filter(|&cell| is_at(cell, cost) && bits::insert(&mut seen, cell));
    let (mut layer, mut next) = (memory::collect(ends)?, Vec::new());
    let mut since_poll = 0;
    for steps in 0..claimed {
        if layer.is_empty() {
            break;
        }
        for block in layer.chunks(BLOCK) {
            since_poll += block.len();
            if since_poll >= POLL_INTERVAL {
                since_poll = 0;
                problem.check_cancelled()?;
            }
            let mut len = next.len();
            next.try_extend(repeat_n(0, block.len() * lattice.steps.len()))?;
            for &cell in block {
                let at = lattice.coords(cell);
                let least = lattice.across_open_ground(bounds.gaps(at)).0;
                if least == 0 && bits::contains(&starts, cell) {
                    return Ok(Some(steps as u32));
                }
                let Some(price) = grid.value_at(at).filter(|_| steps + least < claimed) else {
                    continue;
                };
                let Some(before) = (distances[cell as usize] as u32).checked_sub(price) else {
                    continue;
                };
                for number in bits::members(0, lattice.steps_from(at).into()) {
                    let other = cell.wrapping_add(lattice.steps[number as usize].offset as u32);
                    let is_tight = u64::from(distances[other as usize] as u32 == before);
                    let word = &mut seen[other as usize / 64];
                    let is_new = is_tight & !(*word >> (other % 64));
                    *word |= is_new << (other % 64);
                    next[len] = other;
                    len += is_new as usize;
                }
            }
            next.truncate(len);
        }
        swap(&mut layer, &mut next);
        next.clear();
    }
    Ok(None)
}
