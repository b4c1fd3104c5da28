//! The cost on a grid of bits.

use std::ops::ControlFlow;

use super::bidirectional::{Plan, TwoEnded};
use super::cell_set::CellSet;
use super::direct::Direct;
use super::ends::End;
use super::flood::{Flood, Watched};
use super::lanes::Lanes;
use super::side::Side;
use super::{Scratch, Search, Visit, strip};
use crate::Result;
use crate::ends::{Ends, Roots};
use crate::options::Options;

impl Search<'_> {
    pub fn cost(&self, ends: Ends<'_>, options: &Options) -> Result<Option<u64>> {
        if let (Some(source), Some(target)) =
            (self.lone_source_on_line(ends.sources), ends.targets.lone())
        {
            return self.cost_on_line(source, target as usize, options);
        }
        if let Some(cost) = Lanes::new(self, options).and_then(|lanes| lanes.cost(ends)) {
            return cost;
        }
        self.with_scratch(|Scratch { sides, goals, tracer }| {
            let Some(two_ended) = TwoEnded::new(*self, ends, options) else {
                return self.cost_from_sources(sides, ends, None, options);
            };
            // Where every cell costs 1, the cost is the number of steps.
            let cost = if !self.terrain.has_free_cells()
                && let Some(mut direct) = Direct::new(&two_ended, goals, &mut tracer.hadlock)?
            {
                direct.finish(sides)?;
                direct.cost()
            } else {
                two_ended
                    .flood_alone(sides, Plan { is_threaded: true, ..Plan::COST })?
                    .map(|meeting| meeting.cost)
            };
            cost.map(|cost| two_ended.total(cost)).transpose()
        })
    }

    /// Floods from the sources alone, until it comes to a target. `entered` is as for [`flood`](Self::flood).
    pub(super) fn cost_from_sources(
        &self,
        [forward, targets]: &mut [Side; 2],
        ends: Ends<'_>,
        entered: Option<&mut CellSet>,
        options: &Options,
    ) -> Result<Option<u64>> {
        let targets = targets.cleared(&self.terrain.tiling)?;
        self.each_patch(End::Targets(ends.targets), |patch| targets.enter(patch).map(drop))?;
        let (targets, mut cost) = (&targets.front.marks[..], None);
        self.flood(
            forward.cleared(&self.terrain.tiling)?,
            ends.sources,
            entered,
            None,
            options,
            #[inline(always)]
            |level, visit| {
                let mut reached = visit.words.iter().zip(visit.cells);
                if reached.all(|(&word, &cells)| cells & targets[word as usize].reached == 0) {
                    return ControlFlow::Continue(());
                }
                cost = Some(level);
                ControlFlow::Break(())
            },
        )?;
        Ok(cost)
    }

    /// Searches level by level from `roots`, and shows `watch` what it reaches until that breaks.
    ///
    /// With `entered` it prepares a trace: the side's levels are kept, and the roots whose starting
    /// cost is their distance are added to that set.
    pub(super) fn flood(
        &self,
        side: &mut Side,
        roots: Roots<'_>,
        entered: Option<&mut CellSet>,
        watched: Option<Watched>,
        options: &Options,
        watch: impl FnMut(u64, Visit<'_>) -> ControlFlow<()>,
    ) -> Result<()> {
        if entered.is_some() {
            side.levels.prepare(self.terrain.tiling.words, false)?;
        }
        let Some(spread) = &self.kernel.spread else {
            return strip::flood(self, side, roots, entered, options, watch);
        };
        let mut flood = Flood::new(&self.terrain.ground, spread, side, entered.is_some(), options);
        flood.watched = watched.unwrap_or(flood.watched);
        flood.run(self, roots, entered, watch)
    }
}
