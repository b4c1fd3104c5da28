//! Cost and distances on a grid of one row or one column.
//!
//! There is only one way between two cells, so nothing needs a queue: a cost is a count of walls, and
//! distances are a running sum on each side of the source.

use std::ops::Range;

use super::Search;
use super::terrain::Ground;
use super::tiling::Position;
use crate::ends::Roots;
use crate::options::Options;
use crate::{Distances, Error, Result, Values, memory};

impl Search<'_> {
    /// The position of the one source, if the grid is a single line, in which positions are indices.
    pub(super) fn lone_source_on_line(&self, sources: Roots<'_>) -> Option<(Position, u64)> {
        let is_line = !self.terrain.tiling.is_tiled()
            && self.lattice.shape()[self.lattice.axes - 2..].contains(&self.lattice.len());
        sources.lone().filter(|_| is_line).map(|(source, cost)| (source as Position, cost))
    }

    pub(super) fn cost_on_line(
        &self,
        (source, start_cost): (Position, u64),
        target: Position,
        options: &Options,
    ) -> Result<Option<u64>> {
        options.check_cancelled()?;
        let entered = if source < target { source + 1..target + 1 } else { target..source };
        let mut walls = 0;
        for (ground, cells) in self.words_of(entered) {
            if cells & !ground.open != 0 {
                return Ok(None);
            }
            walls += u64::from((cells & !ground.free).count_ones());
        }
        match start_cost.checked_add(walls) {
            None if options.max_cost.is_none() => Err(Error::Overflow),
            total => Ok(total.filter(|&total| total <= options.limit())),
        }
    }

    /// `None` if the distances might outgrow 32 bits.
    pub(super) fn distances_on_line(
        &self,
        (source, start_cost): (Position, u64),
        options: &Options,
    ) -> Result<Option<Distances>> {
        options.check_cancelled()?;
        let cells = self.lattice.len();
        if start_cost > options.limit() || start_cost.saturating_add(cells as u64) > i32::MAX as u64
        {
            return Ok(None);
        }
        let mut distances = memory::zeroed(cells)?;
        distances.fill(-1);
        distances[source] = start_cost as i32;
        let ground = &self.terrain.ground[..];
        let limit = options.limit();
        let mut step = |total: u64, cell: Position| {
            let Ground { free, open } = ground[cell / 64];
            let total = total + (!free >> (cell % 64) & 1);
            (open >> (cell % 64) & 1 == 1 && total <= limit)
                .then(|| distances[cell] = total as i32)
                .map(|()| total)
        };
        (source + 1..cells).try_fold(start_cost, &mut step);
        (0..source).rev().try_fold(start_cost, &mut step);
        Ok(Some(Distances::new(self.lattice.shape(), Values::I32(distances))))
    }

    /// Each word that `range` touches, with the bits of it that lie in the range.
    fn words_of(&self, range: Range<Position>) -> impl Iterator<Item = (Ground, u64)> {
        let ground = &self.terrain.ground[..];
        (range.start / 64..range.end.div_ceil(64)).map(move |word| {
            let below = |position: Position| {
                !u64::MAX.unbounded_shl(position.saturating_sub(word * 64).min(64) as u32)
            };
            (ground[word], below(range.end) & !below(range.start))
        })
    }
}
