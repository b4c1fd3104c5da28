//! Distances to the sources, from a search that goes away from them.
//!
//! A way back pays for the same cells as the way there, but for its ends:
//! `d(t, s) = d(s, t) - cost(t) + cost(s)`.

use super::{Grid, GridPayFor};
use crate::few::Few;
use crate::memory::{self, Grow};
use crate::{Distances, Error, Problem, Result, Space, Values};

impl Grid {
    /// Whether each move has its opposite, at the same cost but for the cell entered.
    pub(super) fn is_two_way(&self) -> bool {
        self.headings == 1 && self.stated_moves().is_none() && self.pay_for != GridPayFor::Arrows
    }

    /// `None` if the search must go against the moves.
    pub(super) fn distances_back(&self, problem: &Problem) -> Result<Option<Distances>> {
        if !self.is_two_way() || problem.roots().last_level() > Some(i32::MAX as u64) {
            return Ok(None);
        } else if self.pay_for != GridPayFor::Cells {
            return self.find_distances(problem).map(Some);
        }
        let mut distances = match self.find_distances(&self.paying_at_start(problem)?) {
            Ok(distances) => match distances.into_values() {
                Values::I32(distances) => distances,
                Values::I64(_) => return Ok(None),
            },
            Err(Error::Overflow) => return Ok(None),
            Err(error) => return Err(error),
        };
        let (cols, limit) = (self.lattice.extents[2], problem.options.limit().min(i32::MAX as u64));
        let (mut costs, mut blocked) = (memory::filled(cols, 0)?, memory::filled(cols, false)?);
        for (row, distances) in distances.chunks_mut(cols).enumerate() {
            self.read_row(row, &mut costs, &mut blocked);
            for (distance, &cost) in distances.iter_mut().zip(&costs) {
                let back = distance.wrapping_sub_unsigned(cost);
                *distance = if (*distance < 0) | (back > limit as i32) { -1 } else { back };
            }
        }
        Ok(Some(Distances::new(self.shape(), Values::I32(distances))))
    }

    /// The same problem with each source charged for its own cell.
    fn paying_at_start(&self, problem: &Problem) -> Result<Problem> {
        let cost = |cell| u64::from(self.value_at(self.coords_of(cell)).unwrap_or(0));
        let paying = |(cell, start_cost): (u32, u64)| (cell, start_cost + cost(cell));
        let mut listed = memory::collect(problem.sources.iter().copied().map(paying))?;
        let mut masks = Vec::new();
        for (mask, start_cost) in &problem.source_masks {
            let first = mask.ids().next().map_or(0, cost);
            if mask.ids().all(|cell| cost(cell) == first) {
                masks.try_push((mask.clone(), start_cost + first))?;
            } else {
                listed.try_extend(mask.ids().map(|cell| paying((cell, *start_cost))))?;
            }
        }
        let mut options = problem.options.clone();
        options.max_cost = options.max_cost.map(|limit| limit.saturating_add(self.dearest_move()));
        Ok(Problem::of_states(Few::Many(listed), masks, options))
    }
}
