//! A grid's cost models, as spaces for the scalar engine.
//!
//! Under turns a state is a cell and the step by which it was entered: `cell * headings + step`.
//! Under the other models there is one heading, and a state is a cell.

use super::lattice::{Step, corners, moved};
use super::store::{Lookup, Store};
use super::{Grid, GridPayFor};
use crate::kernels::scalar::Space;

/// With `REVERSED`, each move runs the other way at the same cost.
#[derive(Clone, Copy)]
pub(super) struct Model<'a, const REVERSED: bool = false>(pub &'a Grid);

impl<const REVERSED: bool> Space for Model<'_, REVERSED> {
    fn states(&self) -> usize {
        self.0.len() * self.headings() as usize
    }

    #[inline(always)]
    fn moves(&self, from: u32, each: impl FnMut(u32, u32)) {
        match &self.0.store {
            Store::Bits(terrain) => self.moves_in(terrain, from, each),
            Store::Bytes(array) => self.moves_in(array, from, each),
            Store::Words(array) => self.moves_in(array, from, each),
        }
    }
}

impl<const REVERSED: bool> Model<'_, REVERSED> {
    fn headings(&self) -> u32 {
        if self.0.pay_for == GridPayFor::Turns { self.0.neighbors() as u32 } else { 1 }
    }

    #[inline(always)]
    fn moves_in(&self, store: &impl Lookup, from: u32, mut each: impl FnMut(u32, u32)) {
        let value_here = || store.value(self.0.lattice.coords(from), from).unwrap_or(0);
        match self.0.pay_for {
            GridPayFor::Cells if REVERSED => {
                let here = value_here();
                self.neighbors(store, from, |_, to, _| each(to, here));
            }
            GridPayFor::Cells => self.neighbors(
                store,
                from,
                #[inline(always)]
                |_, to, value| each(to, value),
            ),
            GridPayFor::Borders => {
                let here = value_here();
                self.neighbors(store, from, |_, to, value| each(to, u32::from(value != here)));
            }
            GridPayFor::Turns => {
                let headings = self.headings();
                let (cell, heading) = (from / headings, from % headings);
                self.neighbors(store, cell, |step, to, value| match value {
                    0 if !REVERSED => each(to * headings + step, u32::from(step != heading)),
                    0 if step == headings - 1 - heading => {
                        (0..headings).for_each(|before| {
                            each(to * headings + before, u32::from(before != heading))
                        });
                    }
                    _ => {}
                });
            }
        }
    }

    /// Calls `each(step, cell, value)` for every neighbour that is not blocked or round a corner.
    #[inline(always)]
    fn neighbors(&self, store: &impl Lookup, cell: u32, mut each: impl FnMut(u32, u32, u32)) {
        let lattice = &self.0.lattice;
        let at = lattice.coords(cell);
        let all_allowed = lattice.is_interior(at) && !self.0.guard_corners;
        for (number, &step) in (0..).zip(&lattice.steps) {
            if all_allowed || self.allows(at, step) {
                let to = cell.wrapping_add(step.offset as u32);
                if let Some(value) = store.value(moved(at, step.delta), to) {
                    each(number, to, value);
                }
            }
        }
    }

    #[inline(never)]
    fn allows(&self, at: [u32; 3], step: Step) -> bool {
        let grid = self.0;
        grid.lattice.contains(moved(at, step.delta))
            && (!grid.guard_corners
                || corners(at, step.delta).all(|corner| grid.is_walkable(corner)))
    }
}

impl Model<'_> {
    pub fn states_of(&self, cell: u32) -> std::ops::Range<u32> {
        cell * self.headings()..(cell + 1) * self.headings()
    }

    /// The shape of an array with an entry for each state.
    pub fn shape(&self) -> Vec<usize> {
        let headings = (self.headings() > 1).then_some(self.headings() as usize);
        self.0.shape().iter().copied().chain(headings).collect()
    }
}
