//! A cheapest path on a grid of bits: a flood finds the levels, and a [trace](super::trace) follows them.
//!
//! The flood stops at the first contact. By then it has recorded every wall of every cheapest path,
//! on one side or the other, and the free cells on them that it has not seen all lie on the forward
//! side's last level. That makes a [`Potential`](super::levels::Potential) without finishing a level,
//! so a short path never pays for a large free region.

use std::ops::ControlFlow;

use super::bidirectional::{Meeting, Plan, TwoEnded};
use super::direct::{self, Direct};
use super::ends::End;
use super::terrain::{Ground, Terrain};
use super::tiling::Patch;
use super::trace::Trace;
use super::{Scratch, Search, Visit};
use crate::ends::{Ends, Roots, Targets};
use crate::kernels::lattice::Coords;
use crate::memory::Grow;
use crate::options::Options;
use crate::{Path, Result};

/// The trace keeps to cheapest paths where the forward side has been, but has to search all that the
/// backward side has seen. So that side gets just enough work to dig a target out of a pocket.
const FEWEST_STEPS: Plan = Plan { records: true, bias: 16, is_threaded: false };
/// Less still, where the trace goes a cell at a time.
const FEWEST_STEPS_BY_CELLS: Plan = Plan { records: true, bias: 256, is_threaded: false };
const ANY_PATH: Plan = Plan { records: true, bias: 1, is_threaded: true };

/// Tiles of the direct search to one of the flood. Whichever does not give the answer is wasted.
const PACE: usize = 2;

impl Search<'_> {
    #[inline]
    pub fn path(&self, ends: Ends<'_>, options: &Options) -> Result<Option<Path<Coords>>> {
        let Some(two_ended) = TwoEnded::new(*self, ends, options) else {
            return self.with_scratch(|scratch| self.path_from_sources(scratch, ends, options));
        };
        match direct::greedy_walk(&two_ended)? {
            None => self.with_scratch(|scratch| two_ended.path(scratch)),
            found => Ok(found),
        }
    }

    #[inline(never)]
    fn path_from_sources(
        &self,
        scratch: &mut Scratch,
        ends: Ends<'_>,
        options: &Options,
    ) -> Result<Option<Path<Coords>>> {
        let Scratch { sides, goals, tracer } = scratch;
        let goals = goals.cleared(&self.terrain.tiling)?;
        let Some(cost) = self.cost_from_sources(sides, ends, Some(goals), options)? else {
            return Ok(None);
        };
        let potential = sides[0].levels.potential(&self.terrain.ground, Some(cost));
        let trace = Trace { search: *self, potential, goals, as_flooded: false, options };
        self.priced(cost, trace.back_from(ends.targets, Some(cost), tracer)?)
    }

    /// The free cells alone, each costing 1; `None` if that would lose a path from `sources` that is free.
    fn paid_floor(&self, sources: Roots<'_>) -> Result<Option<&Terrain>> {
        let (terrain, kept) = (self.terrain, &self.kernel.paid_floor);
        let mut walls = 0;
        self.each_patch(End::Sources(sources), |patch| {
            walls |= patch.cells & terrain.ground[patch.word as usize].walls();
            Ok(())
        })?;
        // A diagonal may pass a wall, though not a blocked cell.
        if walls != 0 || (self.kernel.guard_corners && terrain.has_walls()) {
            return Ok(None);
        }
        if kept.get().is_none() {
            let _ = kept.set(terrain.map(|ground| Ground { free: 0, open: ground.free })?);
        }
        Ok(kept.get())
    }

    fn priced(&self, cost: u64, nodes: Vec<Coords>) -> Result<Option<Path<Coords>>> {
        let cost_of =
            |&at: &Coords| self.terrain.cost(self.terrain.tiling.position(at)).unwrap_or(0);
        Path::entering(cost, nodes, cost_of).map(Some)
    }
}

impl TwoEnded<'_> {
    #[inline(never)]
    fn path(&self, scratch: &mut Scratch) -> Result<Option<Path<Coords>>> {
        if !self.search.suits_hadlock() {
            return self.path_by_cells(scratch);
        }
        let Scratch { sides, goals, tracer } = scratch;
        let mut direct = Direct::new(self, goals, &mut tracer.hadlock)?;
        if let Some(direct) = &mut direct {
            let is_all_floor =
                !self.search.terrain.has_free_cells() || !self.search.terrain.has_walls();
            if direct.cost().is_some() || (is_all_floor && !self.takes_any_path()) {
                direct.finish(sides)?;
                return direct.path();
            }
        }

        let (plan, pace) = if self.takes_any_path() { (ANY_PATH, 0) } else { (FEWEST_STEPS, PACE) };
        let meeting = self.flood(sides, plan, &mut |tiles| {
            let Some(direct) = &mut direct else { return Ok(ControlFlow::Continue(())) };
            direct.advance(pace * (tiles + 1))?;
            Ok(direct.cost().map_or(ControlFlow::Continue(()), |_| ControlFlow::Break(())))
        })?;
        if let Some(direct) = &mut direct {
            if pace > 0 && meeting.is_some_and(|meeting| meeting.cost == 0) {
                direct.advance(usize::MAX)?;
            }
            if direct.cost().is_some() {
                return direct.path();
            }
        }
        meeting.map_or(Ok(None), |meeting| self.trace(meeting, scratch))
    }

    #[inline(never)]
    fn path_by_cells(&self, scratch: &mut Scratch) -> Result<Option<Path<Coords>>> {
        if let Some(path) = direct::across_open_ground(self, scratch)? {
            return Ok(Some(path));
        }
        let plan = if self.takes_any_path() { ANY_PATH } else { FEWEST_STEPS_BY_CELLS };
        let Some(meeting) = self.flood_alone(&mut scratch.sides, plan)? else { return Ok(None) };
        // Within a free region, the steps are the levels of a flood for which each free cell is a wall.
        if meeting.cost == 0
            && let Some(terrain) = self.search.paid_floor(self.ends.sources)?
        {
            let by_steps = self.without_limit(Search { terrain, ..self.search });
            let meeting = by_steps.flood_alone(&mut scratch.sides, FEWEST_STEPS_BY_CELLS)?;
            let nodes =
                by_steps.fewest_steps(meeting.expect("the ends share a region"), scratch)?;
            return self.search.priced(self.start_cost, nodes);
        }
        self.trace(meeting, scratch)
    }

    /// A flood is the quicker search only where it can cross a tile in one visit.
    #[inline]
    fn takes_any_path(&self) -> bool {
        self.options.any_path && self.search.terrain.has_free_cells()
    }

    #[inline(never)]
    fn trace(&self, meeting: Meeting, scratch: &mut Scratch) -> Result<Option<Path<Coords>>> {
        let trace = if self.takes_any_path() { Self::any_path } else { Self::fewest_steps };
        self.search.priced(self.total(meeting.cost)?, trace(self, meeting, scratch)?)
    }

    fn fewest_steps(&self, meeting: Meeting, scratch: &mut Scratch) -> Result<Vec<Coords>> {
        let Scratch { sides: [forward, backward], goals, tracer } = scratch;
        let Self { search, ends, options, .. } = *self;
        forward.absorb(backward, &search.terrain.ground, meeting.cost);
        let potential =
            forward.levels.potential(&search.terrain.ground, Some(meeting.forward_level));
        let goals = search.gather(End::Sources(ends.sources), goals)?;
        Trace { search, potential, goals, as_flooded: false, options }.back_from(
            ends.targets,
            Some(meeting.cost),
            tracer,
        )
    }

    /// Traces each side's half, the way that its flood came.
    fn any_path(&self, meeting: Meeting, scratch: &mut Scratch) -> Result<Vec<Coords>> {
        let Scratch { sides, goals, tracer } = scratch;
        let Self { search, ends, options, .. } = *self;
        let (ground, tiling) = (&search.terrain.ground, &search.terrain.tiling);
        let Patch { word, cells } = Patch::at(meeting.cell);
        for (side, level) in sides.iter_mut().zip(meeting.levels) {
            side.levels.record(level, Visit { words: &[word], cells: &[cells], entries: &[cells] });
        }
        let [forward, backward] = sides.each_ref().map(|side| side.levels.potential(ground, None));
        let mut half = |potential, end, from: Coords| {
            let trace = Trace {
                search,
                potential,
                goals: search.gather(end, goals)?,
                as_flooded: true,
                options,
            };
            trace.back_from(&Targets::one(search.lattice.index(from)), None, tracer)
        };
        let mut nodes = half(forward, End::Sources(ends.sources), tiling.coords(meeting.cell))?;
        // Any cell that both sides know is as good a meeting, and the first leaves no loop.
        let is_shared = |&at: &Coords| backward.knows(tiling.position(at));
        let shared = nodes.iter().position(is_shared).expect("both sides know the meeting");
        let onward = half(backward, End::Targets(ends.targets), nodes[shared])?;
        nodes.truncate(shared);
        nodes.try_extend(onward.into_iter().rev())?;
        Ok(nodes)
    }
}
