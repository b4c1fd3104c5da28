//! Finding the fewest steps among the tight moves of a potential.
//!
//! Plain descent can circle on a plateau, so this is a search of its own: [`Hadlock`] on tiles with
//! four neighbours, and else [`a_star`], a cell at a time.

use super::Search;
use super::cell_set::CellSet;
use super::ends::End;
use super::hadlock::{self, Hadlock, Landings, Progress, Tight};
use super::levels::{Potential, Residues};
use super::steps::Steps;
use super::tiling::{Patch, Position};
use crate::Result;
use crate::ends::Targets;
use crate::kernels::a_star::{self, Limits};
use crate::kernels::lattice::{Bounds, Coords};
use crate::memory::{Block, Grow};
use crate::options::Options;

/// See [`Trace::short_path`].
const SHORT_STEPS: u64 = 16;

#[derive(Debug, Default)]
pub(super) struct Scratch {
    pub hadlock: hadlock::Scratch,
    landings: Block<Landings>,
    pub a_star: a_star::Scratch,
}

#[derive(Clone, Copy)]
pub(super) struct Trace<'a> {
    pub search: Search<'a>,
    pub potential: Potential<'a>,
    /// The cells at which the flood started.
    pub goals: &'a CellSet,
    /// Whether to leave a tile only where the flood entered it, which spares a maze's dead ends but
    /// may miss the fewest steps.
    pub as_flooded: bool,
    pub options: &'a Options,
}

impl Search<'_> {
    #[inline]
    pub fn suits_hadlock(&self) -> bool {
        self.terrain.tiling.is_tiled() && self.lattice.steps.len() == 4
    }

    /// Whether so many cells, each with an entry in a list, would take more memory than the grid does.
    #[inline]
    pub(super) fn is_crowd(&self, cells: usize) -> bool {
        cells > (self.terrain.tiling.words / 4).max(1)
    }
}

impl Trace<'_> {
    /// A tight path from a goal to one of `ends`; to one that is on `level`, if that is given.
    pub fn back_from(
        &self,
        ends: &Targets,
        level: Option<u64>,
        scratch: &mut Scratch,
    ) -> Result<Vec<Coords>> {
        let Self { search, goals, options, .. } = *self;
        let (lattice, tiling) = (search.lattice, &search.terrain.tiling);
        let mut seeds = Vec::new();
        search.each_patch(End::Targets(ends), |patch| {
            Ok(seeds
                .try_extend(Some(self.on_level(patch, level)).filter(|patch| patch.cells != 0))?)
        })?;
        let is_crowded = search.is_crowd(cells_in(seeds.iter().copied()));
        if is_crowded && let Some(nodes) = self.short_path(&seeds, scratch)? {
            return Ok(nodes);
        }
        let nodes =
            if is_crowded && !search.suits_hadlock() && cells_in(goals.patches()) < ends.count() {
                // A cell at a time, the smaller end makes the seeds.
                let is_end =
                    |cell| self.on_level(Patch::at(search.position(cell)), level).cells != 0;
                let is_goal = |cell, _| ends.contains(cell) && is_end(cell);
                let moves = Steps { search, landings: |from| self.landings(from, true), is_goal };
                let seeds = goals
                    .patches()
                    .flat_map(Patch::positions)
                    .map(|goal| lattice.index(tiling.coords(goal)));
                let mut nodes = moves.path(
                    &mut scratch.a_star,
                    seeds,
                    Bounds::EVERYTHING,
                    Limits::NONE,
                    options,
                )?;
                nodes.iter_mut().for_each(|nodes| nodes.reverse());
                nodes
            } else {
                self.search_from(&seeds, u64::MAX, scratch)?
            };
        Ok(nodes.expect("tight moves lead back to a goal"))
    }

    /// The best path, if it is short. Seeds that are scattered all over the grid would make a frontier
    /// larger than the grid, but one of them is then close to a goal, and they can be tried in batches.
    fn short_path(&self, seeds: &[Patch], scratch: &mut Scratch) -> Result<Option<Vec<Coords>>> {
        let tiling = &self.search.terrain.tiling;
        let mut shared = seeds.iter().map(|seed| seed.within(self.goals.word(seed.word as usize)));
        if let Some(patch) = shared.find(|patch| patch.cells != 0) {
            return Ok(Some(vec![tiling.coords(patch.first())]));
        }
        let (mut best, mut most_steps) = (None, SHORT_STEPS);
        for batch in seeds.chunks(self.search.kernel.tuning.seeds_per_batch) {
            // No two cells of a word are 64 steps apart along an axis.
            let gaps = |seed: &Patch| self.goals.bounds.gaps(tiling.coords(seed.first()));
            let near = Vec::from_iter(
                batch
                    .iter()
                    .copied()
                    .filter(|seed| gaps(seed).iter().all(|&gap| gap < most_steps + 64)),
            );
            if let Some(nodes) = self.search_from(&near, most_steps, scratch)? {
                let (steps, excess) = self.search.lattice.measure(&nodes);
                if best
                    .as_ref()
                    .is_none_or(|best: &Vec<_>| (steps, excess) < self.search.lattice.measure(best))
                {
                    // As many steps again can only be better if they are straighter.
                    (most_steps, best) = (steps - u64::from(excess == 0), Some(nodes));
                }
            }
            if most_steps == 0 {
                break;
            }
        }
        Ok(best)
    }

    fn search_from(
        &self,
        seeds: &[Patch],
        most_steps: u64,
        scratch: &mut Scratch,
    ) -> Result<Option<Vec<Coords>>> {
        let Self { search, goals, options, .. } = *self;
        let (lattice, tiling) = (search.lattice, &search.terrain.tiling);
        if !search.suits_hadlock() {
            let is_goal = |_, at| goals.contains(tiling.position(at));
            let moves = Steps { search, landings: |from| self.landings(from, false), is_goal };
            let seeds = seeds
                .iter()
                .flat_map(|seed| seed.positions())
                .map(|seed| lattice.index(tiling.coords(seed)));
            return moves.path(
                &mut scratch.a_star,
                seeds,
                goals.bounds,
                Limits { most_steps, ..Limits::NONE },
                options,
            );
        }
        if scratch.landings.is_empty() {
            scratch.landings = Block::sparse(tiling.words)?;
        }
        let moves = Tight::new(self.potential, self.as_flooded, &mut scratch.landings);
        // Unguided, a crowd of seeds needs no estimate each.
        let bounds = if search.is_crowd(cells_in(seeds.iter().copied())) {
            Bounds::EVERYTHING
        } else {
            goals.bounds
        };
        let mut hadlock =
            Hadlock::new(tiling, &mut scratch.hadlock, moves, goals, bounds, most_steps, options)?;
        seeds.iter().try_for_each(|&seed| hadlock.seed(seed))?;
        let has_arrived = matches!(hadlock.advance(usize::MAX)?, Progress::Arrived(_));
        has_arrived.then(|| hadlock.walk_back()).transpose()
    }

    /// The cells of a word that have a tight move to the cell `from` or, `is_forward`, from it.
    #[inline(always)]
    fn landings(&self, from: Position, is_forward: bool) -> impl Fn(usize) -> u64 {
        let Self { potential, as_flooded, .. } = *self;
        let levels = move |word, is_entered: bool| match is_entered {
            true => potential.levels_before(word),
            false => potential.levels(word),
        };
        let wanted = levels(from / 64, !is_forward).of(from);
        let may_leave = !as_flooded || potential.entries(from / 64) >> (from % 64) & 1 == 1;
        #[inline(always)]
        move |word| {
            if may_leave || word == from / 64 { levels(word, is_forward).equal(wanted) } else { 0 }
        }
    }

    fn on_level(&self, patch: Patch, level: Option<u64>) -> Patch {
        let levels = self.potential.levels(patch.word as usize);
        patch.within(level.map_or(u64::MAX, |level| levels.equal(Residues::splat(level))))
    }
}

fn cells_in(patches: impl Iterator<Item = Patch>) -> usize {
    patches.map(|patch| patch.cells.count_ones() as usize).sum()
}
