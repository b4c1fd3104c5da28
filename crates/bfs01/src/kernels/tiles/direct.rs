//! The direct search: the fewest steps over the floor, as if nothing else could be entered.
//!
//! The floor is the free cells or, if there are none, all that are open. A path over it is a cheapest
//! one, so finding it needs no levels. But the search learns that there is none only by exhausting the
//! sources' side, which a flood from both ends can tell far sooner. So the two run side by side.

use std::iter::repeat_n;
use std::ops::ControlFlow;

use super::bidirectional::{Plan, TwoEnded};
use super::cell_set::CellSet;
use super::ends::End;
use super::hadlock::{self, Floor, Hadlock, Progress};
use super::side::Side;
use super::steps::Steps;
use super::{Scratch, Search};
use crate::kernels::a_star::Limits;
use crate::kernels::lattice::{Coords, moved};
use crate::kernels::tally;
use crate::{Path, Result, memory};

/// Tiles of the direct search to one of a flood that can only tell whether there is a path.
const PACE: usize = 32;

/// How many cells [`across_open_ground`] may settle for each step of the way.
const EFFORT: usize = 2;

pub(super) struct Direct<'a> {
    task: &'a TwoEnded<'a>,
    hadlock: Hadlock<'a, Floor<'a>>,
    /// What a step on the floor costs.
    price: u32,
}

impl<'a> Direct<'a> {
    /// Gives the search its head start. `None` if it does not suit the grid or the sources, or no target is on the floor.
    #[inline(always)]
    pub fn new(
        task: &'a TwoEnded<'a>,
        goals: &'a mut CellSet,
        scratch: &'a mut hadlock::Scratch,
    ) -> Result<Option<Self>> {
        let TwoEnded { search, ends, options, .. } = task;
        if !search.suits_hadlock() || search.is_crowd(ends.sources.count()) {
            return Ok(None);
        }
        let price = u32::from(!search.terrain.has_free_cells());
        let floor = Floor::new(search.terrain, price);
        let goals = search.gather(End::Targets(ends.targets), goals)?;
        if goals.patches().all(|patch| patch.cells & floor.cells(patch.word as usize) == 0) {
            return Ok(None);
        }
        let most_steps = if price == 0 { u64::MAX } else { task.limit };
        let tiling = &search.terrain.tiling;
        let mut hadlock =
            Hadlock::new(tiling, scratch, floor, goals, goals.bounds, most_steps, options)?;
        search.each_patch(End::Sources(ends.sources), |patch| hadlock.seed(patch))?;
        if let Some(tiles) = search.kernel.tuning.head_start {
            hadlock.advance(tiles.saturating_add(hadlock.fewest_steps() as usize))?;
        }
        Ok(Some(Self { task, hadlock, price }))
    }

    /// Decides the question on a grid that has nothing but floor.
    #[inline]
    pub fn finish(&mut self, sides: &mut [Side; 2]) -> Result<()> {
        if self.hadlock.progress() != Progress::Paused {
            return Ok(());
        }
        let meeting = self.task.flood(sides, Plan::COST, &mut |tiles| {
            Ok(match self.hadlock.advance(PACE * (tiles + 1))? {
                Progress::Paused => ControlFlow::Continue(()),
                _ => ControlFlow::Break(()),
            })
        })?;
        meeting.map_or(Ok(()), |_| self.advance(usize::MAX))
    }

    /// Visits at most about as many more tiles.
    pub fn advance(&mut self, tiles: usize) -> Result<()> {
        self.hadlock.advance(tiles).map(drop)
    }

    /// Without the starting cost; `None` unless the search has come to a target.
    #[inline]
    pub fn cost(&self) -> Option<u64> {
        let has_arrived = matches!(self.hadlock.progress(), Progress::Arrived(_));
        has_arrived.then(|| u64::from(self.price) * self.hadlock.fewest_steps())
    }

    #[inline]
    pub fn path(&self) -> Result<Option<Path<Coords>>> {
        let Some(cost) = self.cost() else { return Ok(None) };
        let mut nodes = self.hadlock.walk_back()?;
        nodes.reverse();
        path_over_floor(self.task, cost, nodes)
    }
}

/// Walks from one cell to another along each axis in turn, and gives up when every step closer is off
/// the floor. Many short routes need no more than that.
#[inline(always)]
pub(super) fn greedy_walk(task: &TwoEnded<'_>) -> Result<Option<Path<Coords>>> {
    let TwoEnded { search: Search { lattice, terrain, kernel }, ends, .. } = *task;
    let (Some((source, _)), Some(target)) = (ends.sources.lone(), ends.targets.lone()) else {
        return Ok(None);
    };
    let (mut at, goal) = (lattice.coords(source), lattice.coords(target));
    let steps: u64 = (0..3).map(|axis| u64::from(at[axis].abs_diff(goal[axis]))).sum();
    let price = u32::from(!terrain.has_free_cells());
    let (floor, cost) = (Floor::new(terrain, price), u64::from(price) * steps);
    if lattice.has_diagonals() || cost > task.limit || kernel.tuning.head_start.is_none() {
        return Ok(None);
    }
    let mut nodes = memory::with_room(steps as usize + 1)?;
    nodes.push(at);
    while at != goal {
        let walked = nodes.len();
        for axis in [2, 1, 0] {
            let mut delta = [0; 3];
            delta[axis] = if at[axis] < goal[axis] { 1 } else { -1 };
            while at[axis] != goal[axis] && floor.contains(terrain.tiling.beside(at, delta)) {
                at = moved(at, delta);
                nodes.push(at);
            }
        }
        if nodes.len() == walked {
            return Ok(None);
        }
    }
    tally::add("greedy", nodes.len());
    path_over_floor(task, cost, nodes)
}

/// The direct search a cell at a time, which gives up unless the way is nearly clear.
pub(super) fn across_open_ground(
    task: &TwoEnded<'_>,
    scratch: &mut Scratch,
) -> Result<Option<Path<Coords>>> {
    let TwoEnded { search, ends, options, .. } = *task;
    let (tiling, price) = (&search.terrain.tiling, u32::from(!search.terrain.has_free_cells()));
    if search.kernel.tuning.head_start.is_none() || search.is_crowd(ends.sources.count()) {
        return Ok(None);
    }
    let (floor, goals) = (
        Floor::new(search.terrain, price),
        search.gather(End::Targets(ends.targets), &mut scratch.goals)?,
    );
    let moves = Steps {
        search,
        landings: |_| |word| floor.cells(word),
        is_goal: |_, at| goals.contains(tiling.position(at)),
    };
    let sources =
        ends.sources.iter().map(|(source, _)| source).filter(|_| goals.patches().next().is_some());
    let found = moves.path(
        &mut scratch.tracer.a_star,
        sources,
        goals.bounds,
        Limits { effort: EFFORT, ..Limits::NONE },
        options,
    )?;
    let cost = |nodes: &Vec<Coords>| u64::from(price) * (nodes.len() as u64 - 1);
    let Some(mut nodes) = found.filter(|nodes| cost(nodes) <= task.limit) else { return Ok(None) };
    nodes.reverse();
    path_over_floor(task, cost(&nodes), nodes)
}

#[inline]
fn path_over_floor(
    task: &TwoEnded<'_>,
    cost: u64,
    nodes: Vec<Coords>,
) -> Result<Option<Path<Coords>>> {
    Path::new(task.total(cost)?, nodes, repeat_n(1, cost as usize)).map(Some)
}
