//! The moves of a grid with presets, a cell at a time. States are numbered as in [`model`](super::model).

use super::presets::GridMove;
use super::{Grid, GridPayFor};
use crate::kernels::bits;
use crate::kernels::lattice::Coords;
use crate::spaces::wrap::along;

impl Grid {
    /// What a change of heading costs.
    pub(super) fn price_of_turn(&self) -> u32 {
        if self.pay_for == GridPayFor::Turns { 1 } else { self.turn_cost() }
    }

    /// Calls `each(to, cost)` for every move out of the state `from`.
    #[inline(always)]
    pub(super) fn preset_moves(&self, from: u32, mut each: impl FnMut(u32, u32)) {
        let (at, heading) = (self.coords_of(from), from % self.headings);
        for way in &self.moves {
            if let Some((cell, cost)) = self.way_out(at, way) {
                let next = self.heading_after(way);
                each(cell * self.headings + next, cost + self.turn(heading, next));
            }
        }
    }

    /// Calls `each(from, cost)` for every move into the state `to`.
    #[inline(always)]
    pub(super) fn preset_moves_into(&self, to: u32, mut each: impl FnMut(u32, u32)) {
        let (at, heading) = (self.coords_of(to), to % self.headings);
        for way in self.moves.iter().filter(|way| self.heading_after(way) == heading) {
            if let Some((cell, cost)) = self.way_in(at, way) {
                for before in 0..self.headings {
                    each(cell * self.headings + before, cost + self.turn(before, heading));
                }
            }
        }
    }

    /// The length of the shortest move that joins two states at this cost.
    pub(super) fn preset_length(&self, from: u32, to: u32, cost: u32) -> f64 {
        let (at, cell, next) = (self.coords_of(from), to / self.headings, to % self.headings);
        let own = cost.wrapping_sub(self.turn(from % self.headings, next));
        let joins = |way: &&GridMove| {
            self.heading_after(way) == next && self.way_out(at, way) == Some((cell, own))
        };
        let square =
            |way: &GridMove| way.offset.map(|by| f64::from(by) * f64::from(by)).iter().sum();
        self.moves.iter().filter(joins).map(square).fold(f64::INFINITY, f64::min).sqrt()
    }

    /// The cell that a move from `at` enters, and its cost but for any turn.
    fn way_out(&self, at: Coords, way: &GridMove) -> Option<(u32, u32)> {
        let to = self.landing(at, way, 1)?;
        Some((self.lattice.index(to), self.cost_of(at, way, to)?))
    }

    /// The cell that a move into `at` leaves, and its cost but for any turn.
    fn way_in(&self, at: Coords, way: &GridMove) -> Option<(u32, u32)> {
        let from = self.landing(at, way, -1).filter(|&from| self.is_walkable(from))?;
        Some((self.lattice.index(from), self.cost_of(from, way, at)?))
    }

    #[inline(always)]
    fn turn(&self, from: u32, to: u32) -> u32 {
        if from == to { 0 } else { self.price_of_turn() }
    }

    #[inline(always)]
    fn heading_after(&self, way: &GridMove) -> u32 {
        if self.headings == 1 { 0 } else { way.heading }
    }

    /// The cell that is `sign` times the move's offset from `at`.
    #[inline(always)]
    fn landing(&self, at: Coords, way: &GridMove, sign: i64) -> Option<Coords> {
        let on = |axis: usize, wraps| {
            along(at[axis], sign * i64::from(way.offset[axis]), self.lattice.extents[axis], wraps)
        };
        Some([on(0, false)?, on(1, self.wrap().rows())?, on(2, self.wrap().cols())?])
    }

    /// `None` if the move may not be made. The builder has seen that sums fit.
    #[inline(always)]
    fn cost_of(&self, from: Coords, way: &GridMove, to: Coords) -> Option<u32> {
        let starts_here = |(axis, is_odd): (usize, bool)| (from[1 + axis] % 2 == 1) == is_odd;
        // To wrap round onto the same cell gains nothing, not even a heading.
        if !way.parity.is_none_or(starts_here) || to == from {
            return None;
        }
        let there = self.value_at(to)?;
        let paid = match self.pay_for {
            GridPayFor::Cells => there,
            GridPayFor::Borders => u32::from(self.value_at(from) != Some(there)),
            GridPayFor::Turns => (there == 0).then_some(0)?,
            GridPayFor::Arrows => {
                u32::from(way.arrow.is_none_or(|arrow| self.value_at(from) != Some(arrow as u32)))
            }
        };
        (!(self.guard_corners && self.cuts_corner(from, way))).then_some(way.cost + paid)
    }

    fn cuts_corner(&self, from: Coords, way: &GridMove) -> bool {
        bits::members(0, way.corners.into()).any(|corner| {
            !self
                .landing(from, &self.moves[corner as usize], 1)
                .is_some_and(|at| self.is_walkable(at))
        })
    }
}
