//! Lengths on the ground, and the shortest path across a grid's free cells.

use std::iter::once;

use super::store::Store;
use super::{Grid, GridPayFor};
use crate::kernels::csr::get_or_build;
use crate::kernels::jump_points::Floor;
use crate::verbs::shortest::{estimate, with_labels};
use crate::{Path, Problem, Result, memory};

impl Grid {
    /// Whether every move is one cell long.
    #[inline]
    pub(super) fn steps_are_lengths(&self) -> bool {
        !self.lattice.has_diagonals() && self.stated_moves().is_none()
    }

    #[inline]
    pub(super) fn move_length(&self, from: u32, to: u32, cost: u32) -> f64 {
        if self.steps_are_lengths() {
            1.0
        } else if self.stated_moves().is_some() {
            self.preset_length(from, to, cost)
        } else {
            let (from, to) = (self.coords_of(from), self.coords_of(to));
            self.lattice.least_length([0, 1, 2].map(|axis| (from[axis] != to[axis]).into()))
        }
    }

    /// Whether a free path must treat all other cells alike. It need not if it may not cut the corner
    /// of a blocked cell, as it still may that of a paid one.
    pub(super) fn can_jump(&self) -> bool {
        let is_plain = self.pay_for == GridPayFor::Cells && !self.has_presets;
        let is_all_free = matches!(&self.store, Store::Bits(terrain) if !terrain.has_walls());
        is_plain && self.lattice.axes == 2 && (is_all_free || !self.guard_corners)
    }

    /// The shortest path that pays for nothing but its start.
    pub(super) fn jump(
        &self,
        problem: &Problem,
        [source, target]: [u32; 2],
        cost: u64,
    ) -> Result<Option<Path<u32>>> {
        let floor = get_or_build(&self.floor, || {
            let [_, rows, cols] = self.lattice.extents;
            let mut values = memory::filled(cols, 0)?;
            let read = |row, flags: &mut [bool]| {
                self.read_row(row, &mut values, flags);
                flags
                    .iter_mut()
                    .zip(&values)
                    .for_each(|(flag, &value)| *flag = !*flag && value == 0);
            };
            Floor::new([rows, cols], !self.guard_corners, read).map(Box::new)
        })?;
        let estimate = estimate(self, once(target));
        let cells = with_labels(self, problem, |labels| {
            labels.estimate = estimate.as_deref();
            floor.path(labels, source, target)
        })?;
        cells.map(|cells| Path::new(cost, cells, [])).transpose()
    }
}
