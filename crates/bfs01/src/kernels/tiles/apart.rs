//! The floods from two distant cells, each on a thread, for as long as they cannot touch.
//!
//! A fence stands half way between the cells. Each flood is given a stint of work, and when either has
//! come near the fence or has nothing left to do, the [two-ended search](super::bidirectional) goes on
//! from there. They share no memory, and the state that they leave is one that it could have reached.

use super::bidirectional::TwoEnded;
use super::bitboard::TILE;
use super::flood::Flood;
use crate::kernels::tally;
use crate::{Result, threads};

/// The tiles of the first stint. Later ones are a share of the work so far, which bounds the waste.
const FIRST_STINT: usize = 512;
const STINT_SHARE: usize = 8;
/// A flood learns that it is near the fence a tile late, and has by then handed cells to the next.
const MARGIN: f64 = 3.0;

/// The tiles that a flood may visit: those for which `row * per_row + word * per_word` is below `end`.
#[derive(Clone, Copy)]
struct Fence {
    rows_per_word: f64,
    per_row: f64,
    per_word: f64,
    end: f64,
}

impl Fence {
    /// For the flood from the tile `own`, where a row of tiles is `stride` words.
    fn new(own: usize, other: usize, stride: usize) -> Self {
        let [own, other] =
            [own, other].map(|word| [word / stride, word % stride].map(|at| at as f64));
        let [down, right] = [0, 1].map(|axis| other[axis] - own[axis]);
        let middle = (down * (own[0] + other[0]) + right * (own[1] + other[1])) / 2.0;
        Self {
            rows_per_word: 1.0 / stride as f64,
            per_row: down - right * stride as f64,
            per_word: right,
            end: middle - MARGIN * (down.abs() + right.abs()),
        }
    }

    #[inline(always)]
    fn allows(&self, word: u32) -> bool {
        let row = f64::from(((f64::from(word) + 0.5) * self.rows_per_word) as i32);
        row * self.per_row + f64::from(word) * self.per_word < self.end
    }
}

impl TwoEnded<'_> {
    /// Does nothing unless there are threads, and two cells on a plane that are far enough apart.
    pub(super) fn flood_apart(
        &self,
        forward: &mut Flood<'_>,
        backward: &mut Flood<'_>,
    ) -> Result<()> {
        let (search, ends) = (self.search, self.ends);
        let (Some((source, _)), Some(target)) = (ends.sources.lone(), ends.targets.lone()) else {
            return Ok(());
        };
        if search.lattice.axes == 3 || search.lattice.len() < search.kernel.tuning.threaded_cells {
            return Ok(());
        }
        let [source, target] = [source, target].map(|cell| search.position(cell) / (TILE * TILE));
        let stride = search.terrain.tiling.tile_strides()[1];
        let fences = [Fence::new(source, target, stride), Fence::new(target, source, stride)];
        let stint = |flood: &mut Flood<'_>, fence| self.stint(flood, fence);
        // A search that ends within the first stint never wakes a thread.
        let mut goes_on = fences[0].allows(source as u32)
            && fences[1].allows(target as u32)
            && threads::count() > 1
            && stint(forward, fences[0])?
            && stint(backward, fences[1])?;
        while goes_on {
            let (there, back) =
                threads::join(|| stint(forward, fences[0]), || stint(backward, fences[1]));
            tally::add("apart", 1);
            goes_on = there? & back?;
        }
        Ok(())
    }

    /// Whether the flood can have another.
    fn stint(&self, flood: &mut Flood<'_>, fence: Fence) -> Result<bool> {
        let first = FIRST_STINT.min(self.search.kernel.tuning.threaded_cells + 1);
        let goal = flood.work + first.max(flood.work / STINT_SHARE);
        while flood.work < goal {
            if let Some(visit) = flood.visit()? {
                if !visit.words.iter().fold(true, |all, &word| all & fence.allows(word)) {
                    return Ok(false);
                }
            } else if flood.has_next_level() && flood.level < self.limit {
                flood.open_level(flood.level + 1)?;
            } else {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
