//! The moves that no shift makes: links, and those that wrap round an edge.

use super::{BoardKernel, Link, Plane, Planes, Rule};
use crate::kernels::lattice::{Coords, Lattice};
use crate::kernels::tiles::tiling::{Patch, Position};
use crate::{Result, memory};

#[derive(Clone, Debug)]
pub(super) struct Exceptions {
    /// The cells at which one may start or end, if there are any.
    pub cells: Option<Plane>,
    wrap: [bool; 2],
    /// In order: as they are, and turned round.
    links: [Vec<Link>; 2],
}

/// A move that is an exception.
#[derive(Clone, Copy)]
pub(super) struct Exception {
    pub to: Coords,
    pub cost: u32,
    /// As in a [`Piece`](super::program::Piece); `None` for a link.
    pub number: Option<usize>,
}

impl Exceptions {
    /// No rule moves further than `reach`.
    pub fn new(
        lattice: &Lattice,
        planes: &mut Planes,
        wrap: [bool; 2],
        reach: [usize; 2],
        links: &[Link],
    ) -> Result<Self> {
        let [_, rows, cols] = lattice.extents;
        let edges = |axis: usize, side: usize| {
            (0..side).filter(move |&at| wrap[axis] && at.min(side - 1 - at) < reach[axis])
        };
        let top_and_bottom = edges(0, rows).flat_map(|row| (0..cols).map(move |col| [0, row, col]));
        let sides = edges(1, cols).flat_map(|col| (0..rows).map(move |row| [0, row, col]));
        let linked =
            links.iter().flat_map(|&(from, to, _)| [from, to]).map(|state| lattice.coords(state));
        let cells = top_and_bottom.chain(sides).map(|at| at.map(|at| at as u32)).chain(linked);
        let cells = (wrap != [false; 2] || !links.is_empty())
            .then(|| planes.add_cells(cells))
            .transpose()?;
        let mut reversed = memory::collect(links.iter().map(|&(from, to, cost)| (to, from, cost)))?;
        let mut links = memory::collect(links.iter().copied())?;
        links.sort_unstable();
        reversed.sort_unstable();
        Ok(Self { cells, wrap, links: [links, reversed] })
    }
}

impl BoardKernel {
    /// Calls `each(from, exception)` for every exception out of `patch` or, `is_reversed`, into it.
    pub(super) fn each_exception(
        &self,
        patch: Patch,
        is_reversed: bool,
        each: &mut dyn FnMut(Position, Exception) -> Result<()>,
    ) -> Result<()> {
        for position in patch.positions() {
            let at = self.tiling.coords(position);
            let (state, links) =
                (self.lattice.index(at), &self.exceptions.links[usize::from(is_reversed)]);
            for &(_, to, cost) in links[links.partition_point(|link| link.0 < state)..]
                .iter()
                .take_while(|link| link.0 == state)
            {
                each(position, Exception { to: self.lattice.coords(to), cost, number: None })?;
            }
            let rules = &self.programs[usize::from(is_reversed)][at[0] as usize].rules;
            for &(rule, number) in rules.iter().filter(|_| self.exceptions.wrap != [false; 2]) {
                let Some((to, true)) = self.destination(&rule, at) else { continue };
                // Wrapping may change a parity, so the rule is tried as it runs forwards.
                let (rule, ends) =
                    if is_reversed { (rule.reversed(), [to, at]) } else { (rule, [at, to]) };
                if rule.parity.is_none_or(|(axis, is_odd)| (ends[0][1 + axis] % 2 == 1) == is_odd)
                    && self.planes.contains(rule.leave, ends[0])
                    && self.planes.contains(rule.enter, ends[1])
                {
                    each(position, Exception { to, cost: rule.cost, number: Some(number) })?;
                }
            }
        }
        Ok(())
    }

    /// Where a rule leads from `at`, and whether it wraps on the way; `None` if it leaves the board.
    pub(super) fn destination(&self, rule: &Rule, at: Coords) -> Option<(Coords, bool)> {
        let (mut to, mut wraps) = ([rule.to_layer as u32, 0, 0], false);
        for axis in 0..2 {
            let (side, moved) = (
                self.lattice.extents[1 + axis] as i64,
                i64::from(at[1 + axis]) + rule.offset[axis],
            );
            let is_outside = !(0..side).contains(&moved);
            if is_outside && !self.exceptions.wrap[axis] {
                return None;
            }
            to[1 + axis] = if is_outside { moved.rem_euclid(side) } else { moved } as u32;
            wraps |= is_outside;
        }
        Some((to, wraps))
    }
}
