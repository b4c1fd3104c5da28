//! Cost and path on a grid of bits.

use super::layout::{Position, Terrain};
use super::levels::Levels;
use super::meet::{Meeting, meet};
use super::side::{Scratch, Side};
use super::tiles::{Flood, Scout, Spread};
use super::{BitKernel, Verdict, Visit, strip};
use crate::ends::Roots;
use crate::query::Options;
use crate::spaces::grid::lattice::{Coords, Lattice};
use crate::spaces::grid::verbs::Ends;
use crate::{Error, Path, Result};

/// A terrain together with its kernel.
#[derive(Clone, Copy)]
pub(in crate::spaces::grid) struct Search<'a> {
    pub lattice: &'a Lattice,
    pub terrain: &'a Terrain,
    pub kernel: &'a BitKernel,
}

impl Search<'_> {
    pub fn cost(&self, ends: &Ends, options: &Options) -> Result<Option<u64>> {
        if let (Some(source), &[target]) =
            (self.lone_source_on_line(&ends.sources), &ends.targets[..])
        {
            return self.cost_on_line(source, self.terrain.layout.position(target), options);
        }
        self.with_both_sides(|forward, backward| match self.two_ended(ends) {
            Some(spread) => {
                let meeting = self.meet(
                    spread,
                    [&mut forward.side, &mut backward.side],
                    ends,
                    options,
                    |_, _, _| {},
                )?;
                Ok(meeting.map(|meeting| meeting.cost))
            }
            None => {
                let found = self.seek(
                    &mut forward.side,
                    &mut backward.side,
                    ends,
                    options,
                    Verdict::Stop,
                    |_, _| {},
                )?;
                Ok(found.map(|(cost, _)| cost))
            }
        })
    }

    pub fn path(&self, ends: &Ends, options: &Options) -> Result<Option<Path<Coords>>> {
        let found = self.with_both_sides(|forward, backward| match self.two_ended(ends) {
            Some(spread) if options.any_path => {
                self.path_from_both_ends(spread, [forward, backward], ends, options)
            }
            _ => self.path_from_sources(forward, &mut backward.side, ends, options),
        })?;
        let cost_of =
            |&at: &Coords| self.terrain.cost(self.terrain.layout.position(at)).unwrap_or(0);
        found.map(|(cost, nodes)| Path::entering(cost, nodes, cost_of)).transpose()
    }

    fn path_from_sources(
        &self,
        forward: &mut Scratch,
        targets: &mut Side,
        ends: &Ends,
        options: &Options,
    ) -> Result<Option<(u64, Vec<Coords>)>> {
        let Scratch { side, levels } = forward;
        levels.prepare(self.terrain.layout.words)?;
        let on_arrival = if options.any_path { Verdict::Stop } else { Verdict::FinishLevel };
        let found = self.seek(side, targets, ends, options, on_arrival, |level, visit| {
            levels.record(level, visit)
        })?;
        let Some((cost, arrivals)) = found else { return Ok(None) };
        let mut nodes = Vec::new();
        self.trace(levels, &side.roots, &arrivals, cost, options, &mut nodes)?;
        Ok(Some((cost, nodes)))
    }

    fn path_from_both_ends(
        &self,
        spread: &Spread,
        both: [&mut Scratch; 2],
        ends: &Ends,
        options: &Options,
    ) -> Result<Option<(u64, Vec<Coords>)>> {
        let [forward, backward] = both;
        let mut levels = [&mut forward.levels, &mut backward.levels];
        levels.iter_mut().try_for_each(|levels| levels.prepare(self.terrain.layout.words))?;
        let sides = [&mut forward.side, &mut backward.side];
        let found = self.meet(spread, sides, ends, options, |side, level, visit| {
            levels[side].record(level, visit)
        })?;
        let Some(Meeting { cell, levels: [there, back], cost }) = found else { return Ok(None) };
        let mut nodes = Vec::new();
        self.trace(levels[0], &forward.side.roots, &[cell], there, options, &mut nodes)?;
        nodes.pop();
        let meeting = nodes.len();
        self.trace(levels[1], &backward.side.roots, &[cell], back, options, &mut nodes)?;
        nodes[meeting..].reverse();
        Ok(Some((cost, nodes)))
    }

    /// The tile kernel can search from both ends when all sources start level.
    fn two_ended(&self, ends: &Ends) -> Option<&Spread> {
        self.kernel
            .spread
            .as_ref()
            .filter(|_| ends.sources.iter().all(|source| source.1 == ends.sources[0].1))
    }

    /// As [`meet`], with the sources' starting cost counted in the meeting's cost.
    fn meet(
        &self,
        spread: &Spread,
        sides: [&mut Side; 2],
        ends: &Ends,
        options: &Options,
        watch: impl FnMut(usize, u64, Visit<'_>),
    ) -> Result<Option<Meeting>> {
        let start_cost = ends.sources[0].1;
        let limit = match options.max_cost.map(|max_cost| max_cost.checked_sub(start_cost)) {
            Some(None) => return Ok(None),
            limit => limit.flatten().unwrap_or(u64::MAX),
        };
        let mut floods = sides.map(|side| Flood::new(&self.terrain.ground, spread, side, options));
        let position = |&at| self.terrain.layout.position(at);
        for (flood, goal) in floods.iter_mut().zip([&ends.targets[0], &ends.sources[0].0]) {
            flood.scout = Some(Scout::new(
                &self.terrain.layout,
                position(goal),
                self.kernel.tuning.waves_before_scout,
            ));
        }
        let (sources, targets) =
            (ends.sources.iter().map(|(at, _)| position(at)), ends.targets.iter().map(position));
        let Some(meeting) = meet(self.terrain, floods, sources, targets, limit, watch)? else {
            return Ok(None);
        };
        Ok(Some(Meeting {
            cost: start_cost.checked_add(meeting.cost).ok_or(Error::Overflow)?,
            ..meeting
        }))
    }

    /// Searches from the sources alone, with `targets` as a set of bits. Returns the cost of the
    /// nearest targets, and those that were reached before `on_arrival` ended the search.
    fn seek(
        &self,
        side: &mut Side,
        targets: &mut Side,
        ends: &Ends,
        options: &Options,
        on_arrival: Verdict,
        mut watch: impl FnMut(u64, Visit<'_>),
    ) -> Result<Option<(u64, Vec<Position>)>> {
        ends.targets.iter().for_each(|&at| targets.enter(self.terrain.layout.position(at)));
        let targets = &targets.front.marks[..];
        let (mut cost, mut arrivals) = (0, Vec::new());
        self.climb(
            side,
            &ends.sources,
            options,
            #[inline(always)]
            |level, visit| {
                watch(level, visit);
                let mut verdict = Verdict::Continue;
                for (&word, &cells) in visit.words.iter().zip(visit.cells) {
                    let mut arrived = cells & targets[word as usize].reached;
                    while arrived != 0 {
                        arrivals.push(word as usize * 64 + arrived.trailing_zeros() as usize);
                        (arrived, cost, verdict) = (arrived & (arrived - 1), level, on_arrival);
                    }
                }
                verdict
            },
        )?;
        Ok((!arrivals.is_empty()).then_some((cost, arrivals)))
    }

    /// Searches from `sources` on whichever kernel the grid has.
    pub(super) fn climb(
        &self,
        side: &mut Side,
        sources: &[(Coords, u64)],
        options: &Options,
        watch: impl FnMut(u64, Visit<'_>) -> Verdict,
    ) -> Result<()> {
        let mut sources: Vec<_> = sources
            .iter()
            .map(|&(at, start_cost)| (self.terrain.layout.position(at), start_cost))
            .collect();
        let roots = Roots::new(&mut sources)?;
        match &self.kernel.spread {
            Some(spread) => {
                Flood::new(&self.terrain.ground, spread, side, options).climb(roots, watch)
            }
            None => strip::climb(self.lattice, self.terrain, side, roots, options, watch),
        }
    }

    /// Lends `work` a clean scratch.
    pub(super) fn with_scratch<T>(
        &self,
        work: impl FnOnce(&mut Scratch) -> Result<T>,
    ) -> Result<T> {
        let make = || {
            Ok(Scratch { side: Side::new(self.terrain.layout.words)?, levels: Levels::default() })
        };
        self.kernel.scratch.with(make, |scratch| {
            scratch.side.reset(&mut scratch.levels);
            work(scratch)
        })
    }

    fn with_both_sides<T>(
        &self,
        work: impl FnOnce(&mut Scratch, &mut Scratch) -> Result<T>,
    ) -> Result<T> {
        self.with_scratch(|forward| self.with_scratch(|backward| work(forward, backward)))
    }
}
