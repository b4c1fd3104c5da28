//! Finding the fewest steps among the tight moves of a potential.
//!
//! Plain descent can circle on a plateau, so this is a search of its own: [`Hadlock`] on tiles with
//! four neighbours, and else [`a_star`], a cell at a time.

use super::Search;
use super::cell_set::CellSet;
use super::ends::End;
use super::hadlock::{self, Hadlock, Landings, Tight};
use super::levels::{Potential, Residues};
use super::steps::Steps;
use super::tiling::{Patch, Position};
use crate::ends::Targets;
use crate::kernels::a_star;
use crate::kernels::lattice::{Bounds, Coords};
use crate::options::Options;
use crate::{Result, memory};

#[derive(Debug, Default)]
pub(super) struct Scratch {
    pub hadlock: hadlock::Scratch,
    landings: Vec<Landings>,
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
    pub(super) fn suits_hadlock(&self) -> bool {
        self.terrain.tiling.is_tiled() && self.lattice.steps.len() == 4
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
        if search.suits_hadlock() {
            if scratch.landings.is_empty() {
                scratch.landings = memory::sparse(tiling.words)?;
            }
            let moves = Tight::new(self.potential, self.as_flooded, &mut scratch.landings);
            let mut hadlock = Hadlock::new(
                tiling,
                &mut scratch.hadlock,
                moves,
                goals,
                ends.count(),
                u64::MAX,
                options,
            )?;
            search.each_patch(End::Targets(ends), |patch| {
                hadlock.seed(self.on_level(patch, level))
            })?;
            hadlock.advance(usize::MAX)?;
            return hadlock.walk_back();
        }

        let is_end = |cell: u32| self.on_level(Patch::at(search.position(cell)), level).cells != 0;
        let nodes = if ends.count() <= tiling.words {
            let is_goal = |_, at| goals.contains(tiling.position(at));
            let moves = Steps { search, landings: |from| self.landings(from, false), is_goal };
            moves.path(
                &mut scratch.a_star,
                ends.iter().filter(|&cell| is_end(cell)),
                goals.bounds,
                usize::MAX,
                options,
            )?
        } else {
            // So many ends would take more memory as seeds than the grid does.
            let is_goal = |cell, _| ends.contains(cell) && is_end(cell);
            let moves = Steps { search, landings: |from| self.landings(from, true), is_goal };
            let seeds = goals
                .patches()
                .flat_map(Patch::positions)
                .map(|goal| lattice.index(tiling.coords(goal)));
            let mut nodes =
                moves.path(&mut scratch.a_star, seeds, Bounds::EVERYTHING, usize::MAX, options)?;
            nodes.iter_mut().for_each(|nodes| nodes.reverse());
            nodes
        };
        Ok(nodes.expect("tight moves lead back to a goal"))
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
