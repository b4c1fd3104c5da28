//! The moves of a grid without presets under each cost model, a cell at a time.
//!
//! Under turns a state is a cell and the step by which it was entered: `cell * headings + step`.
//! Under the other models there is one heading, and a state is a cell.

use super::store::{Lookup, Store};
use super::{Grid, GridPayFor};
use crate::Space;
use crate::kernels::lattice::{Coords, moved};

/// With `REVERSED`, each move runs the other way at the same cost.
#[derive(Clone, Copy)]
pub(super) struct Model<'a, const REVERSED: bool>(pub &'a Grid);

impl Grid {
    #[inline(always)]
    pub(super) fn headings(&self) -> u32 {
        self.headings
    }

    #[inline(always)]
    pub(super) fn coords_of(&self, state: u32) -> Coords {
        self.lattice.coords(self.node_of(state))
    }

    /// Those of `steps` that pass no corner that cannot be walked.
    #[inline(never)]
    fn cutting_no_corner(&self, at: Coords, steps: u32) -> u32 {
        let numbered = (0..).zip(&self.lattice.steps);
        let walkable = numbered.filter(|(number, step)| {
            steps >> number & 1 == 1 && self.is_walkable(moved(at, step.delta))
        });
        self.lattice.cutting_no_corner(walkable.map(|(number, _): (u32, _)| 1 << number).sum())
    }
}

impl<const REVERSED: bool> Model<'_, REVERSED> {
    /// Calls `each(step, to, cost)` for every move out of `from`.
    #[inline(always)]
    pub fn moves(&self, from: u32, each: impl FnMut(usize, u32, u32)) {
        self.moves_at(from, self.0.coords_of(from), each);
    }

    /// As [`moves`](Self::moves), for a caller that knows the state's cell.
    #[inline(always)]
    pub fn moves_at(&self, from: u32, at: Coords, each: impl FnMut(usize, u32, u32)) {
        match &self.0.store {
            Store::Bits(terrain) => self.moves_in(terrain, from, at, each),
            Store::Bytes(array) => self.moves_in(array, from, at, each),
            Store::Words(array) => self.moves_in(array, from, at, each),
        }
    }

    #[inline(always)]
    fn moves_in(
        &self,
        store: &impl Lookup,
        from: u32,
        at: Coords,
        mut each: impl FnMut(usize, u32, u32),
    ) {
        let value_here = || store.value(at, from).unwrap_or(0);
        match self.0.pay_for {
            GridPayFor::Cells => {
                let here = if REVERSED { value_here() } else { 0 };
                self.neighbors(
                    store,
                    from,
                    at,
                    #[inline(always)]
                    |step, to, value| each(step, to, if REVERSED { here } else { value }),
                );
            }
            GridPayFor::Borders => {
                let here = value_here();
                self.neighbors(store, from, at, |step, to, value| {
                    each(step, to, u32::from(value != here))
                });
            }
            GridPayFor::Arrows => unreachable!("arrows are a preset"),
            GridPayFor::Turns => {
                let headings = self.0.headings();
                let (cell, heading) = (from / headings, from % headings);
                self.neighbors(store, cell, at, |step, to, value| {
                    let ends = match value {
                        0 if !REVERSED => step as u32..step as u32 + 1,
                        0 if step as u32 == headings - 1 - heading => 0..headings,
                        _ => return,
                    };
                    ends.for_each(|other| {
                        each(step, to * headings + other, u32::from(other != heading))
                    });
                });
            }
        }
    }

    /// Calls `each(step, cell, value)` for every neighbour that is not blocked or round a corner.
    #[inline(always)]
    fn neighbors(
        &self,
        store: &impl Lookup,
        cell: u32,
        at: Coords,
        mut each: impl FnMut(usize, u32, u32),
    ) {
        let lattice = &self.0.lattice;
        let mut allowed = lattice.steps_from(at);
        if self.0.guard_corners {
            allowed = self.0.cutting_no_corner(at, allowed);
        }
        for (number, step) in lattice.steps.iter().enumerate() {
            let to = cell.wrapping_add(step.offset as u32);
            if allowed >> number & 1 == 1
                && let Some(value) = store.value(moved(at, step.delta), to)
            {
                each(number, to, value);
            }
        }
    }
}
