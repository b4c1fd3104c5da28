//! The cost and the path to a target on a grid without presets.
//!
//! Each model has a lower bound on the cost that is left. The [`bidirectional`] search runs on costs
//! that are reduced by it, and [`a_star`] then finds the fewest steps among the tight moves.

use super::model::Model;
use super::store::{Array, Lookup, Store};
use super::{Cell, Grid, GridPayFor};
use crate::ends::Targets;
use crate::kernels::a_star;
use crate::kernels::bidirectional::{self, Network, Outcome, Potential};
use crate::kernels::lattice::{Bounds, Coords, moved};
use crate::memory::{self, prefetch};
use crate::{Path, Problem, Result, Space};

/// The backward side has no bound to guide it, and what it sees the trace must search again. So where
/// either matters, it gets just enough work to dig a target out of a pocket.
const BIAS: usize = 32;

#[derive(Debug, Default)]
pub(super) struct Scratch {
    search: bidirectional::Scratch,
    trace: a_star::Scratch,
}

/// What a state must still pay. No move lowers it by more than its own cost.
#[derive(Clone, Copy)]
enum Bound {
    Nothing,
    /// The grid's price for each step to the box around the targets.
    Steps(Bounds),
    /// A border, unless it is in the targets' class.
    Class(u32),
    /// A turn, unless it heads for the target.
    Aim(Coords),
}

#[derive(Clone, Copy)]
pub(super) struct Guided<'a> {
    grid: &'a Grid,
    problem: &'a Problem,
    bound: Bound,
}

impl<'a> Guided<'a> {
    pub fn new(grid: &'a Grid, problem: &'a Problem) -> Self {
        let unguided = Self { grid, problem, bound: Bound::Nothing };
        let targets = unguided.targets().map(|target| grid.coords_of(target));
        let bound = match grid.pay_for {
            GridPayFor::Cells => (grid.step_price > 0).then(|| Bound::Steps(targets.collect())),
            GridPayFor::Borders => {
                the_same(targets.filter_map(|at| grid.value_at(at))).map(Bound::Class)
            }
            GridPayFor::Turns => the_same(targets).map(Bound::Aim),
            GridPayFor::Arrows => None,
        };
        bound.map_or(unguided, |bound| Self { bound, ..unguided })
    }

    pub fn cost(&self) -> Result<Option<u64>> {
        let bias = if self.is_guided() { BIAS } else { 1 };
        self.search(
            bias,
            |base, potential, _| Ok(base + potential.cost),
            || self.problem.cost_in(self.grid),
        )
    }

    pub fn path(&self) -> Result<Option<Path<Cell>>> {
        let trace =
            |base, potential: Potential<'_>, scratch: &mut _| self.trace(base, &potential, scratch);
        self.search(BIAS, trace, || self.problem.path_in(self.grid))
    }

    /// `answer` gets the total at which the potential is 0. Totals past 32 bits are left to `general`.
    fn search<T>(
        &self,
        bias: usize,
        answer: impl FnOnce(u64, Potential<'_>, &mut a_star::Scratch) -> Result<T>,
        general: impl FnOnce() -> Result<Option<T>>,
    ) -> Result<Option<T>> {
        let options = &self.problem.options;
        if self.targets().next().is_none() {
            return Ok(None);
        }
        let base = self.sources().map(|(_, least)| least).min().unwrap_or(u64::MAX);
        let Some(limit) = options.limit().checked_sub(base) else { return Ok(None) };
        if base >= u64::MAX - u64::from(u32::MAX) {
            return general();
        }
        self.grid.guided.with(
            || Ok(Scratch::default()),
            |Scratch { search, trace }| {
                let sources = self.sources().map(|(source, least)| (source, least - base));
                match bidirectional::search(
                    self,
                    search,
                    sources,
                    self.targets(),
                    (limit, bias),
                    options,
                )? {
                    Outcome::Found(potential) => answer(base, potential, trace).map(Some),
                    Outcome::NoPath => Ok(None),
                    Outcome::TooDear => general(),
                }
            },
        )
    }

    fn trace(
        &self,
        base: u64,
        potential: &Potential<'_>,
        scratch: &mut a_star::Scratch,
    ) -> Result<Path<Cell>> {
        let Self { grid, problem, .. } = *self;
        let roots = self.sources().filter(|&(source, least)| least - base == potential.at(source));
        let roots = Targets::new(memory::collect(roots.map(|(source, _)| source))?);
        let bounds = roots.iter().map(|root| grid.coords_of(root)).collect();
        let ends = self.targets().filter(|&target| potential.at(target) == potential.cost);
        let tight = Tight { guided: self, potential, roots };
        let states = a_star::path(
            &grid.lattice,
            scratch,
            &tight,
            ends,
            bounds,
            a_star::Limits::NONE,
            &problem.options,
        )?;
        let states = states.expect("tight moves lead back to a root");

        let paid_so_far =
            |&state: &u32| base + potential.at(state) - self.bound(state, grid.coords_of(state));
        let costs =
            states.windows(2).map(|pair| (paid_so_far(&pair[1]) - paid_so_far(&pair[0])) as u32);
        let costs = memory::collect(costs)?;
        Path::new(base + potential.cost, states, costs)?.through(grid)
    }

    /// Each source, with the least that a path from it can cost.
    fn sources(&self) -> impl Iterator<Item = (u32, u64)> {
        let least = |source, start: u64| {
            start.saturating_add(self.bound(source, self.grid.coords_of(source)))
        };
        self.problem.sources().map(move |(source, start)| (source, least(source, start)))
    }

    fn targets(self) -> impl Iterator<Item = u32> + use<'a> {
        self.problem
            .targets()
            .filter(move |&target| self.grid.is_walkable(self.grid.coords_of(target)))
    }

    #[inline(always)]
    fn bound(&self, state: u32, at: Coords) -> u64 {
        let Grid { lattice, step_price, .. } = self.grid;
        match &self.bound {
            Bound::Nothing => 0,
            Bound::Steps(bounds) => {
                u64::from(*step_price) * lattice.across_open_ground(bounds.gaps(at)).0
            }
            _ => self.must_change(state, at).into(),
        }
    }

    #[inline(never)]
    fn must_change(&self, state: u32, at: Coords) -> bool {
        match self.bound {
            Bound::Class(class) => self.grid.store.value(at, state) != Some(class),
            Bound::Aim(target) => {
                let heading =
                    self.grid.lattice.steps[(state % self.grid.headings()) as usize].delta;
                let gaps = [0, 1, 2].map(|axis| i64::from(target[axis]) - i64::from(at[axis]));
                let steps = gaps.iter().fold(0, |steps, gap| gap.abs().max(steps));
                gaps != heading.map(|by| steps * i64::from(by))
            }
            Bound::Nothing | Bound::Steps(_) => false,
        }
    }

    /// Calls `each(step, neighbor, cost)` for every move, with its cost reduced by the bound.
    #[inline(always)]
    fn reduced<const REVERSED: bool>(
        &self,
        state: u32,
        at: Coords,
        mut each: impl FnMut(usize, u32, u64),
    ) {
        let here = self.bound(state, at);
        Model::<REVERSED>(self.grid).moves_at(
            state,
            at,
            #[inline(always)]
            |step, neighbor, cost| {
                let there = self.bound(neighbor, moved(at, self.grid.lattice.steps[step].delta));
                let [before, after] = if REVERSED { [there, here] } else { [here, there] };
                each(step, neighbor, u64::from(cost) + after - before);
            },
        );
    }

    /// As [`reduced`](Self::reduced), for the commonest case, with every choice made outside the loop.
    #[inline(always)]
    fn plain_moves<T: Copy + Into<u32>, const REVERSED: bool>(
        &self,
        array: &Array<T>,
        cells: &[u32],
        mut each: impl FnMut(u32, u64),
    ) {
        let (lattice, price) = (&self.grid.lattice, u64::from(self.grid.step_price));
        let (steps, values, blocked) = (&lattice.steps[..], &array.values[..], &array.blocked[..]);
        let bounds = if let Bound::Steps(bounds) = self.bound { Some(bounds) } else { None };
        let bound =
            |at| bounds.map_or(0, |bounds| price * lattice.across_open_ground(bounds.gaps(at)).0);
        for &cell in cells {
            let at = lattice.coords(cell);
            let (on_grid, here) = (lattice.steps_from(at), bound(at));
            for (number, step) in steps.iter().enumerate() {
                let to = cell.wrapping_add(step.offset as u32);
                if on_grid >> number & 1 == 1 && blocked.get(to as usize) != Some(&true) {
                    let there = bound(moved(at, step.delta));
                    let (entered, before, after) =
                        if REVERSED { (cell, there, here) } else { (to, here, there) };
                    each(to, u64::from(values[entered as usize].into()) + after - before);
                }
            }
        }
    }
}

impl Network for Guided<'_> {
    fn states(&self) -> usize {
        self.grid.states()
    }

    fn degree(&self) -> usize {
        self.grid.neighbors()
    }

    fn is_guided(&self) -> bool {
        matches!(self.bound, Bound::Steps(_))
    }

    #[inline(always)]
    fn moves<const REVERSED: bool>(&self, states: &[u32], mut each: impl FnMut(u32, u64)) {
        let is_plain = self.grid.pay_for == GridPayFor::Cells && !self.grid.guard_corners;
        match &self.grid.store {
            Store::Bytes(array) if is_plain => self.plain_moves::<_, REVERSED>(array, states, each),
            Store::Words(array) if is_plain => self.plain_moves::<_, REVERSED>(array, states, each),
            _ => {
                for &state in states {
                    self.reduced::<REVERSED>(state, self.grid.coords_of(state), |_, to, cost| {
                        each(to, cost)
                    });
                }
            }
        }
    }

    #[inline(always)]
    fn prefetch(&self, state: u32, near: impl Fn(usize)) {
        let row = self.grid.lattice.extents[2] * self.grid.headings() as usize;
        for state in
            [(state as usize).wrapping_sub(row), state as usize, (state as usize).wrapping_add(row)]
        {
            near(state);
            match &self.grid.store {
                Store::Bytes(array) => prefetch(&array.values, state),
                Store::Words(array) => prefetch(&array.values, state),
                Store::Bits(_) => {}
            }
        }
    }
}

/// The moves of cheapest paths, taken backwards to the sources from which those start.
struct Tight<'a> {
    guided: &'a Guided<'a>,
    potential: &'a Potential<'a>,
    roots: Targets,
}

impl a_star::Moves for Tight<'_> {
    fn headings(&self) -> u32 {
        self.guided.grid.headings()
    }

    #[inline(always)]
    fn moves(
        &self,
        state: u32,
        at: Coords,
        is_unseen: impl Fn(u32) -> bool,
        mut each: impl FnMut(usize, u32),
    ) {
        let here = self.potential.at(state);
        let (mut tight, mut count) = ([(0, 0); 27], 0);
        self.guided.reduced::<true>(state, at, |step, from, cost| {
            tight[count] = (step as u8, from);
            count += usize::from((self.potential.at(from) + cost == here) & is_unseen(from));
        });
        tight[..count].iter().for_each(|&(step, from)| each(step.into(), from));
    }

    fn is_goal(&self, state: u32, _: Coords) -> bool {
        self.roots.contains(state)
    }
}

/// The value of every item, if there are some and they agree.
fn the_same<T: PartialEq>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|first| items.all(|item| item == *first))
}
