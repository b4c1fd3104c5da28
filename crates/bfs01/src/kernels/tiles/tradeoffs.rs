//! The fewest steps for each number of walls, between two cells with four neighbours.
//!
//! A route's steps are the Manhattan distance and two for each detour, as in [`hadlock`](super::hadlock).
//! So routes are taken in order of detours, and one matters only if it is the cheapest yet at its cell.
//!
//! ```text
//! for each number of detours, while the budget allows the cheapest path:
//!     for each number of walls, fewest first:
//!         flood by free steps towards the target; a step into a wall waits for the next number
//!         of walls, and a step away for the next number of detours
//!         at the target: keep the route, and lower the budget to one wall fewer
//! ```

use std::iter::successors;
use std::mem::take;

use super::Search;
use super::work_list::WorkList;
use crate::memory::{self, Grow};
use crate::options::{Options, POLL_INTERVAL};
use crate::{Error, Path, Result};

/// With their border, so many cells have 32-bit indices, and their walls can be counted in 31 bits.
const MAX_CELLS: usize = 1 << 30;
/// The mark of a free cell that no route has reached.
const UNREACHED: u32 = !1;

pub(super) struct Scratch {
    /// Row by row within a border: twice the fewest walls on a route to each cell, and 1 if it is a wall.
    /// A blocked cell has 0, which no route can improve on.
    marks: Vec<u32>,
    stride: u32,
    /// The last cell of each route that was taken, and the number of the route before it.
    routes: Vec<(u32, u32)>,
}

/// A route that may be taken.
#[derive(Clone, Copy, Default)]
struct Offer {
    cell: u32,
    col: u32,
    parent: u32,
    walls: u32,
}

impl Search<'_> {
    /// Whether [`tradeoffs`](Self::tradeoffs) can search this grid.
    pub fn has_tradeoffs(&self) -> bool {
        self.lattice.axes == 2 && !self.lattice.has_diagonals() && self.lattice.len() <= MAX_CELLS
    }

    /// Paths of cell indices, cheapest first; that one costs `cheapest`.
    pub fn tradeoffs(
        &self,
        ((source, start_cost), target): ((u32, u64), u32),
        (cheapest, max_routes): (u64, usize),
        options: &Options,
    ) -> Result<Vec<Path<u32>>> {
        let walls = |cost: u64| (cost - start_cost).min(MAX_CELLS as u64) as u32;
        let search = |scratch: &mut Scratch| {
            let ends = [source, target].map(|cell| {
                let [_, row, col] = self.lattice.coords(cell);
                Offer { cell: (row + 1) * scratch.stride + col, col, parent: u32::MAX, walls: 0 }
            });
            let found =
                scratch.run(ends, [cheapest, options.limit()].map(walls), max_routes, options)?;
            let mut paths = memory::with_room(found.len())?;
            for &(route, walls) in found.iter().rev() {
                paths.push(scratch.path(route, start_cost + u64::from(walls))?);
            }
            Ok(paths)
        };
        self.kernel.tradeoffs.with(|| Scratch::new(self), search)
    }
}

impl Scratch {
    fn new(Search { lattice, terrain, .. }: &Search<'_>) -> Result<Self> {
        let [_, rows, cols] = lattice.extents;
        let mut marks = memory::zeroed((rows + 2) * (cols + 1))?;
        let mut blocked = memory::filled(cols, false)?;
        for (row, marks) in (0..rows as u32).zip(marks.chunks_mut(cols + 1).skip(1)) {
            terrain.read_row([0, row, 0], &mut marks[..cols], &mut blocked);
            for (mark, &is_blocked) in marks.iter_mut().zip(&blocked) {
                *mark |= if is_blocked { 0 } else { UNREACHED };
            }
        }
        Ok(Self { marks, stride: cols as u32 + 1, routes: Vec::new() })
    }

    /// The number and the walls of each route that ends at the target, dearest first.
    fn run(
        &mut self,
        [source, target]: [Offer; 2],
        [fewest, mut budget]: [u32; 2],
        max_routes: usize,
        options: &Options,
    ) -> Result<Vec<(u32, u32)>> {
        self.routes.drain(..).for_each(|(cell, _)| self.marks[cell as usize] |= UNREACHED);
        // Steps towards the target, free and paid, and then steps away. Those two are in order of walls.
        let (mut lists, mut found) = (<[WorkList<Offer>; 4]>::default(), Vec::new());
        lists[2].push(source)?;
        while lists[2].len + lists[3].len > 0 {
            let detours = [take(&mut lists[2]), take(&mut lists[3])];
            let mut waiting = [detours[0].items(), detours[1].items()];
            (lists[0].len, lists[1].len) = (0, 0);
            while let Some(walls) = (waiting.iter().chain([&lists[1].items()]))
                .filter_map(|offers| Some(offers.first()?.walls))
                .min()
                .filter(|&walls| walls <= budget)
            {
                lists.swap(0, 1);
                for offers in &mut waiting {
                    let due;
                    (due, *offers) =
                        offers.split_at(offers.partition_point(|own| own.walls == walls));
                    lists[0].make_room(due.len())?;
                    let mut stack = lists[0].end();
                    due.iter().for_each(|&own| {
                        stack.push_if(walls < self.marks[own.cell as usize] / 2, own)
                    });
                }
                if let Some(route) = self.flood(&mut lists, target, max_routes, options)? {
                    found.try_push((route, walls))?;
                    if walls <= fewest {
                        return Ok(found);
                    }
                    budget = walls - 1;
                }
            }
        }
        Ok(found)
    }

    /// Takes the offers of the first list, until one is of the target. What a step finds is hard to
    /// predict, so it is listed without a branch.
    fn flood(
        &mut self,
        lists: &mut [WorkList<Offer>; 4],
        target: Offer,
        max_routes: usize,
        options: &Options,
    ) -> Result<Option<u32>> {
        let (marks, stride) = (&mut self.marks[..], self.stride);
        while let Some(&Offer { cell, col, parent, walls }) = lists[0].items().last() {
            lists[0].len -= 1;
            let (mark, route) = (&mut marks[cell as usize], self.routes.len());
            if walls >= *mark / 2 {
                continue;
            }
            self.routes.try_push((cell, parent))?;
            *mark = 2 * walls + *mark % 2;
            if cell == target.cell {
                return Ok(Some(route as u32));
            } else if route.is_multiple_of(POLL_INTERVAL) {
                options.check_cancelled()?;
                if route > max_routes {
                    return Err(Error::too_many_routes(max_routes));
                }
            }
            lists.iter_mut().try_for_each(|list| list.make_room(4))?;
            let (row, target_row) = (cell - col, target.cell - target.col);
            for (cell, col, is_away) in [
                (cell - stride, col, row <= target_row),
                (cell + stride, col, row >= target_row),
                (cell - 1, col.wrapping_sub(1), col <= target.col),
                (cell + 1, col + 1, col >= target.col),
            ] {
                let mark = marks[cell as usize];
                let offer = Offer { cell, col, parent: route as u32, walls: walls + mark % 2 };
                let list = &mut lists[2 * usize::from(is_away) + mark as usize % 2];
                list.end().push_if(offer.walls < mark / 2, offer);
            }
        }
        Ok(None)
    }

    fn path(&self, end: u32, cost: u64) -> Result<Path<u32>> {
        let route = |number: u32| self.routes.get(number as usize);
        let mut cells =
            memory::collect(successors(route(end), |own| route(own.1)).map(|own| own.0))?;
        cells.reverse();
        let path = Path::entering(cost, cells, |&cell| self.marks[cell as usize] % 2)?;
        Ok(path.map(|cell| cell - cell / self.stride - (self.stride - 1)))
    }
}
