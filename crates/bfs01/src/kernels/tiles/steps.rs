//! Moves on a grid of bits, a cell at a time, for the neighbourhoods that tiles do not trace.

use super::Search;
use super::tiling::Position;
use crate::kernels::a_star;
use crate::kernels::bits::members;
use crate::kernels::lattice::{Bounds, Coords};
use crate::options::Options;
use crate::{Result, memory};

pub(super) struct Steps<'a, L, G> {
    pub search: Search<'a>,
    /// `landings(from)(word)` has the cells of a word on which a move out of a cell may land.
    pub landings: L,
    pub is_goal: G,
}

impl<L, G> Steps<'_, L, G>
where
    Self: a_star::Moves,
{
    /// See [`a_star::path`].
    pub fn path(
        &self,
        scratch: &mut a_star::Scratch,
        seeds: impl Iterator<Item = u32>,
        bounds: Bounds,
        limits: a_star::Limits,
        options: &Options,
    ) -> Result<Option<Vec<Coords>>> {
        let lattice = self.search.lattice;
        let cells = a_star::path(lattice, scratch, self, seeds, bounds, limits, options)?;
        let coords =
            |cells: Vec<u32>| memory::collect(cells.into_iter().map(|cell| lattice.coords(cell)));
        Ok(cells.map(coords).transpose()?)
    }
}

impl<L, W, G> a_star::Moves for Steps<'_, L, G>
where
    L: Fn(Position) -> W,
    W: Fn(usize) -> u64,
    G: Fn(u32, Coords) -> bool,
{
    #[inline(always)]
    fn moves(
        &self,
        cell: u32,
        at: Coords,
        is_unseen: impl Fn(u32) -> bool,
        mut each: impl FnMut(usize, u32),
    ) {
        let Search { lattice, terrain, kernel } = self.search;
        let (tiling, steps) = (&terrain.tiling, &lattice.steps[..]);
        let neighbor = |number: u32| cell.wrapping_add(steps[number as usize].offset as u32);
        let around = tiling.around(at);
        let position = |number: u32| around(steps[number as usize].delta);
        let landings = (self.landings)(around([0; 3]));
        let unseen = those(lattice.steps_from(at), |number| is_unseen(neighbor(number)));
        let allowed = those(unseen, |number| {
            let there = position(number);
            landings(there / 64) >> (there % 64) & 1 == 1
        });
        let mut blocked = 0;
        if kernel.guard_corners {
            let corners = members(0, allowed.into())
                .fold(0, |all, number| all | steps[number as usize].corners);
            blocked = those(corners & !allowed, |number| terrain.cost(position(number)).is_none());
        }
        for number in members(0, allowed.into())
            .filter(|&number| steps[number as usize].corners & blocked == 0)
        {
            each(number as usize, neighbor(number));
        }
    }

    fn is_goal(&self, cell: u32, at: Coords) -> bool {
        (self.is_goal)(cell, at)
    }
}

/// Those of a set of steps that pass `test`, found without a branch on its outcome.
#[inline(always)]
fn those(steps: u32, test: impl Fn(u32) -> bool) -> u32 {
    members(0, steps.into()).fold(0, |passed, number| passed | u32::from(test(number)) << number)
}
