//! Reading the path out of the estimates.
//!
//! The cell before one that is `n` steps from the seeds is a neighbour at `n - 1`. Any other whose
//! move still counts is at `n` or `n + 1`, so the estimate modulo 3 tells them apart.

use super::bearing::rise;
use super::{Hadlock, Moves, Progress};
use crate::kernels::lattice::{Coords, moved};
use crate::kernels::tiles::bitboard::each_way;
use crate::{Result, memory};

impl<M: Moves> Hadlock<'_, M> {
    /// The cells from the goal at which the search has arrived back to a seed.
    pub fn walk_back(&self) -> Result<Vec<Coords>> {
        let Progress::Arrived(mut position) = self.progress else {
            unreachable!("a path is only asked for where there is one")
        };
        let (marks, len) = (&self.scratch.marks[..], self.estimate as usize + 1);
        let (mut at, mut estimate) = (self.tiling.coords(position), self.estimate);
        let mut nodes = memory::with_room(len)?;
        nodes.push(at);
        while nodes.len() < len {
            let walked = nodes.len();
            // Going each way for as long as it can keeps the turns few.
            each_way(
                #[inline(always)]
                |way| {
                    let back = way.delta().map(|by| -by);
                    while nodes.len() < len {
                        let before = way.behind(position, self.tiling.tile_strides()[1]);
                        // Adding 3 changes no residue, and keeps the difference above 0.
                        let lower = estimate + 3 - u64::from(rise(&self.bounds, way, at));
                        if !marks[before / 64].estimates.has(before, lower)
                            || self.moves.landings(before / 64, way, position / 64)
                                >> (position % 64)
                                & 1
                                == 0
                        {
                            break;
                        }
                        (at, position, estimate) = (moved(at, back), before, lower - 3);
                        nodes.push(at);
                    }
                },
            );
            assert!(nodes.len() > walked, "a reached cell has a way in");
        }
        Ok(nodes)
    }
}
