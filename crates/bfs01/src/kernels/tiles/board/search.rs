//! The cost, a path and all distances on a board.
//!
//! Invariant of the search from both ends: with the sides on levels `a` and `b` and no state in common,
//! no path costs less than `a + b`. The forward side has reached any path as far as the end of its
//! `a`-th paid move, and the backward side from the start of its `b`-th last, so those are distinct.
//! The first state in common is on both present levels, and `a + b` is then the cost.

use super::BoardKernel;
use super::flood::{Flood, Mark, Side};
use super::levels::Levels;
use super::trace::{self, Potential};
use super::visit::BATCH;
use crate::ends::{Ends, Roots};
use crate::kernels::tiles::Visit;
use crate::kernels::tiles::ends::End;
use crate::kernels::tiles::field::Field;
use crate::kernels::tiles::flood::BestFirst;
use crate::options::Options;
use crate::{Distances, Error, Path, Result, memory};

/// The trace must search all that the backward side has seen, a step at a time. So for a path the
/// forward side does this many times its work.
const PATH_BIAS: usize = 64;

#[derive(Debug, Default)]
pub(super) struct Scratch {
    sides: [Side; 2],
    /// Of both sides. It is empty but for the words on their trails.
    levels: Levels,
    trace: trace::Scratch,
}

/// The levels of every search count from the cheapest source's, and must [fit](crate::kernels::tiles::levels_fit).
impl BoardKernel {
    pub fn cost(&self, ends: Ends<'_>, options: &Options) -> Result<Option<u64>> {
        self.with_scratch(|Scratch { sides, .. }| {
            let levels = self.meet(sides, None, ends, options)?;
            levels.map(|[there, back]| total(ends.sources, there + back)).transpose()
        })
    }

    /// A cheapest path of states with the fewest steps. A move that stays on its cell is no step.
    pub fn path(&self, ends: Ends<'_>, options: &Options) -> Result<Option<Path<u32>>> {
        self.with_scratch(|Scratch { sides, levels, trace }| {
            let Some([there, back]) = self.meet(sides, Some(levels), ends, options)? else {
                return Ok(None);
            };
            let marks = [&sides[0].marks[..], &sides[1].marks[..]];
            let potential = Potential { marks, levels, watershed: there, cost: there + back };
            let (states, costs) = trace::fewest_steps(self, potential, ends, trace, options)?;
            Path::new(total(ends.sources, there + back)?, states, costs).map(Some)
        })
    }

    /// An array of `shape`: of every state or, if that has room for one layer only, of each cell's nearest.
    pub fn distances(
        &self,
        mut sources: Roots<'_>,
        shape: &[usize],
        options: &Options,
    ) -> Result<Distances> {
        let base = sources.next_level().unwrap_or(0);
        let merges = shape.iter().product::<usize>() < self.lattice.len();
        let tiling = if merges { &self.planes.tiling } else { &self.tiling };
        let mut field = Field::new(tiling, Some(self.backend))?;
        let mut seen: Vec<u64> = memory::sparse(if merges { tiling.words } else { 0 })?;
        self.with_scratch(|Scratch { sides: [side, _], .. }| {
            let mut flood = Flood::new(self, side, false, options)?;
            while let Some(level) = self.next_level(&mut flood, &mut sources, base, options)? {
                flood.open_level(level, &[])?;
                while let Some(visit) = flood.visit()? {
                    if !merges {
                        field.write(level, visit);
                        continue;
                    }
                    let (mut tiles, mut cells) = ([0; BATCH], [0; BATCH]);
                    let first_word = self.tiling.coords(visit.words[0] as usize * 64)[0]
                        * self.layer_stride() as u32;
                    for (lane, (&word, &reached)) in visit.words.iter().zip(visit.cells).enumerate()
                    {
                        let seen = &mut seen[(word - first_word) as usize];
                        (tiles[lane], cells[lane], *seen) =
                            (word - first_word, reached & !*seen, *seen | reached);
                    }
                    if cells != [0; BATCH] {
                        field.write(
                            level,
                            Visit {
                                words: &tiles[..visit.words.len()],
                                cells: &cells,
                                entries: &[],
                            },
                        );
                    }
                }
            }
            Ok(())
        })?;
        field.finish(shape, base, options)
    }

    /// The levels of the two sides when they first have a state in common.
    fn meet(
        &self,
        [from, to]: &mut [Side; 2],
        mut levels: Option<&mut Levels>,
        Ends { mut sources, targets }: Ends<'_>,
        options: &Options,
    ) -> Result<Option<[u64; 2]>> {
        let base = sources.next_level().unwrap_or(0);
        let limit = options.max_cost.map_or(u64::MAX, |most| most.saturating_sub(base));
        // A source that starts later could turn up behind the backward side, which therefore waits.
        let is_two_ended = sources.last_level() == Some(base);
        let bias = if levels.is_some() { PATH_BIAS } else { 1 };
        let (mut forward, mut backward) =
            (Flood::new(self, from, false, options)?, Flood::new(self, to, true, options)?);
        self.tiling
            .each_patch(&self.lattice, End::Targets(targets), |patch| backward.offer(patch))?;
        backward.open_level(0, &[])?;
        let towards = |state| {
            BestFirst::new(
                &self.tiling,
                self.lattice.coords(state),
                self.tuning.rounds_before_best_first,
            )
        };
        forward.best_first = targets.iter().next().map(towards);
        backward.best_first = sources.iter().next().map(|(source, _)| towards(source));

        let mut turn = 0;
        loop {
            // Long turns keep one side's frontier in the cache.
            let work = [forward.work, backward.work * bias];
            if is_two_ended && work[turn] > work[1 - turn] + work[1 - turn] / 16 {
                turn = 1 - turn;
            }
            let (own, other) =
                if turn == 0 { (&mut forward, &backward) } else { (&mut backward, &forward) };
            let (level, others) = (own.level, &other.side.marks[..]);
            let has_met = if let Some(visit) = own.visit()? {
                levels
                    .as_mut()
                    .map_or(Ok(()), |levels| levels.record(self.tiling.words, level, visit))?;
                touches(visit, others)
            } else {
                let next = match turn {
                    0 => self.next_level(own, &mut sources, base, options)?,
                    _ => own.has_offers().then_some(level + 1),
                };
                let Some(next) = next.filter(|next| next + other.level <= limit) else {
                    return Ok(None);
                };
                own.open_level(next, others)?
            };
            if has_met {
                return Ok(Some([forward.level, backward.level]));
            }
        }
    }

    /// The next level of a flood from `sources`, to which it offers those that start there.
    fn next_level(
        &self,
        flood: &mut Flood<'_>,
        sources: &mut Roots<'_>,
        base: u64,
        options: &Options,
    ) -> Result<Option<u64>> {
        let starting = sources.next_level().map(|start| start - base);
        let level = if flood.has_offers() { Some(flood.level + 1) } else { starting };
        if level.is_some() && level == starting {
            self.tiling
                .each_patch(&self.lattice, End::Sources(*sources), |patch| flood.offer(patch))?;
            sources.skip_through(sources.next_level().unwrap_or(0));
        }
        Ok(level.filter(|&level| {
            options.max_cost.is_none_or(|most| base <= most && level <= most - base)
        }))
    }

    fn with_scratch<T>(&self, work: impl FnOnce(&mut Scratch) -> Result<T>) -> Result<T> {
        self.scratch.with(
            || Ok(Scratch::default()),
            |scratch| {
                scratch.levels.forget(scratch.sides.each_ref().map(|side| &side.trail));
                work(scratch)
            },
        )
    }
}

#[inline]
fn touches(visit: Visit<'_>, others: &[Mark]) -> bool {
    visit
        .words
        .iter()
        .zip(visit.cells)
        .fold(0, |shared, (&word, &cells)| shared | cells & others[word as usize].reached)
        != 0
}

fn total(sources: Roots<'_>, level: u64) -> Result<u64> {
    sources.next_level().unwrap_or(0).checked_add(level).ok_or(Error::Overflow)
}
