//! The shortest path on the ground across a floor with eight neighbours: jump point search (Harabor and
//! Grastien, 2011), scanning 64 cells at a time and with no nodes along a diagonal (the same, 2014).
//!
//! Of equally short paths, only the one that takes its diagonals first is followed. It turns only
//! beside an obstacle, at a *jump point*, so those are all the nodes that A* needs.
//!
//! ```text
//! . . . . . . .     From S, each cell of a diagonal scans its row and its column. A scan that runs
//! . . / - - - J     into an obstacle finds nothing. One that passes the end of an obstacle finds J.
//! . / - | # # .
//! S - - - - - -
//! ```

use std::f64::consts::SQRT_2;

use super::bits;
use super::labels::{Extent, Labels, Route};
use crate::Result;
use crate::memory::{self, Grow};

/// A diagonal is queued after so many steps, lest a short path scan the whole of an open map.
const LONGEST_DIAGONAL: u32 = 16;

/// A row and a column, or a step along each.
type Point = [isize; 2];

const WAYS: [Point; 8] = [[0, 1], [1, 0], [0, -1], [-1, 0], [1, 1], [1, -1], [-1, 1], [-1, -1]];

/// The open cells, as bits within a closed border. Plane 0 runs down the columns, and 1 along the rows.
#[derive(Clone, Debug)]
pub(crate) struct Floor {
    extents: Point,
    cuts_corners: bool,
    open: Vec<u64>,
    /// Where a scan ends, back along each axis and on along it: at an obstacle or a jump point.
    stops: [[Vec<u64>; 2]; 2],
}

impl Floor {
    /// `read(row, open)` fills in a row.
    pub fn new(
        [rows, cols]: [usize; 2],
        cuts_corners: bool,
        mut read: impl FnMut(usize, &mut [bool]),
    ) -> Result<Self> {
        let extents = [rows as isize, cols as isize];
        let mut floor = Self { extents, cuts_corners, open: Vec::new(), stops: Default::default() };
        let plane = || memory::sparse::<u64>(((rows + 2) * (cols + 2)).div_ceil(64));
        let (mut planes, mut open) = ([plane()?, plane()?], memory::filled(cols, false)?);
        for row in 0..rows {
            read(row, &mut open);
            for (axis, plane) in planes.iter_mut().enumerate() {
                for (col, &is_open) in (0..).zip(&open) {
                    let bit = floor.bit(axis, [row as isize, col]);
                    plane[bit / 64] |= u64::from(is_open) << (bit % 64);
                }
            }
        }
        for (axis, by) in [(0, -1), (0, 1), (1, -1), (1, 1)] {
            let line = extents[axis] + 2;
            let stops = (0..planes[axis].len() as isize).map(|word| {
                let open = |offset: isize| window(&planes[axis], 64 * word + offset);
                let turns = |side: isize| match cuts_corners {
                    true => !open(side) & open(side + by),
                    false => open(side) & !open(side - by),
                };
                !open(0) | turns(-line) | turns(line)
            });
            floor.stops[axis][usize::from(by > 0)] = memory::collect(stops)?;
        }
        [_, floor.open] = planes;
        Ok(floor)
    }

    /// The cells of a shortest path, as row-major indices. The source need not be open.
    pub fn path(
        &self,
        labels: &mut Labels<'_>,
        source: u32,
        target: u32,
    ) -> Result<Option<Vec<u32>>> {
        let mut search = Search { floor: self, labels, goal: self.point(target) };
        search.labels.start(source, 0)?;
        while let Some(route) = search.labels.take()? {
            if route.state == target {
                return self.fill_in(search.labels.way_back(route).map(|(cell, _)| cell)).map(Some);
            }
            search.expand(route)?;
        }
        Ok(None)
    }

    /// Every cell between jump points that are given from the last to the first.
    fn fill_in(&self, mut turns: impl Iterator<Item = u32>) -> Result<Vec<u32>> {
        let mut cells = memory::collect(turns.next())?;
        let mut at = self.point(cells[0]);
        for before in turns.map(|cell| self.point(cell)) {
            while at != before {
                at = moved(at, last_step(before, at), -1);
                cells.try_push(self.cell(at))?;
            }
        }
        cells.reverse();
        Ok(cells)
    }

    #[inline(always)]
    fn point(&self, cell: u32) -> Point {
        let cols = self.extents[1] as u32;
        [(cell / cols) as isize, (cell % cols) as isize]
    }

    #[inline(always)]
    fn cell(&self, [row, col]: Point) -> u32 {
        (row * self.extents[1] + col) as u32
    }

    #[inline(always)]
    fn bit(&self, axis: usize, at: Point) -> usize {
        ((at[1 - axis] + 1) * (self.extents[axis] + 2) + at[axis] + 1) as usize
    }

    #[inline(always)]
    fn is_open(&self, at: Point) -> bool {
        let bit = self.bit(1, at);
        self.open[bit / 64] >> (bit % 64) & 1 == 1
    }

    /// How many steps along an axis lead to the next stop. The border is one.
    #[inline(always)]
    fn scan(&self, at: Point, axis: usize, by: isize) -> isize {
        let (stops, start) = (&self.stops[axis][usize::from(by > 0)], self.bit(axis, at));
        let mut word = start / 64;
        let ahead = if by > 0 { !1 << (start % 64) } else { (1 << (start % 64)) - 1 };
        let mut found = stops[word] & ahead;
        while found == 0 {
            word = word.wrapping_add_signed(by);
            found = stops[word];
        }
        let bit = if by > 0 { found.trailing_zeros() } else { found.ilog2() };
        (64 * word + bit as usize).abs_diff(start) as isize
    }

    /// The ways on from `at` that a path cannot take sooner, if it came by `step`: a bit for each.
    #[inline(always)]
    fn ways_on(&self, at: Point, step @ [down, right]: Point) -> u64 {
        let way = |step: Point| 1 << WAYS.iter().position(|&way| way == step).unwrap_or(0);
        let is_open = |step| self.is_open(moved(at, step, 1));
        let only_if = |holds: bool, ways: u64| if holds { ways } else { 0 };
        if step == [0, 0] {
            0xff
        } else if down != 0 && right != 0 {
            let turn = |behind, turn| only_if(self.cuts_corners && !is_open(behind), way(turn));
            let turns = turn([-down, 0], [-down, right]) | turn([0, -right], [down, -right]);
            way(step) | way([down, 0]) | way([0, right]) | turns
        } else {
            let turn = |side: Point| match self.cuts_corners {
                true => only_if(!is_open(side), way(moved(side, step, 1))),
                false => {
                    only_if(!is_open(moved(side, step, -1)), way(side) | way(moved(side, step, 1)))
                }
            };
            way(step) | turn([right, down]) | turn([-right, -down])
        }
    }
}

struct Search<'a, 'b> {
    floor: &'a Floor,
    labels: &'a mut Labels<'b>,
    goal: Point,
}

impl Search<'_, '_> {
    #[inline]
    fn expand(&mut self, route: Route) -> Result<()> {
        let floor = self.floor;
        let at = floor.point(route.state);
        let before = self.labels.way_back(route).nth(1).map_or(at, |(cell, _)| floor.point(cell));
        for way in bits::members(0, floor.ways_on(at, last_step(before, at))) {
            match WAYS[way as usize] {
                [0, by] => self.straight(route, at, 0, 1, by),
                [by, 0] => self.straight(route, at, 0, 0, by),
                step => self.diagonal(route, at, step),
            }?;
        }
        Ok(())
    }

    /// Queues the next jump point along an axis from `at`, which is so many `diagonals` past `route`.
    #[inline(always)]
    fn straight(
        &mut self,
        route: Route,
        mut at: Point,
        diagonals: u32,
        axis: usize,
        by: isize,
    ) -> Result<()> {
        let (mut steps, to_goal) =
            (self.floor.scan(at, axis, by), (self.goal[axis] - at[axis]) * by);
        if at[1 - axis] == self.goal[1 - axis] && to_goal > 0 {
            steps = steps.min(to_goal);
        }
        at[axis] += steps * by;
        if self.floor.is_open(at) { self.queue(route, at, diagonals, steps as u32) } else { Ok(()) }
    }

    #[inline(always)]
    fn diagonal(&mut self, route: Route, mut at: Point, step @ [down, right]: Point) -> Result<()> {
        for diagonals in 1..=LONGEST_DIAGONAL {
            at = moved(at, step, 1);
            let (floor, [row, col]) = (self.floor, at);
            let is_open = |row, col| floor.is_open([row, col]);
            let (passed_above, passed_beside) =
                (is_open(row - down, col), is_open(row, col - right));
            if !(is_open(row, col) && (floor.cuts_corners || passed_above && passed_beside)) {
                break;
            }
            let turns = (!passed_above && is_open(row - down, col + right))
                || (!passed_beside && is_open(row + down, col - right));
            if turns || at == self.goal || diagonals == LONGEST_DIAGONAL {
                return self.queue(route, at, diagonals, 0);
            }
            self.straight(route, at, diagonals, 0, down)?;
            self.straight(route, at, diagonals, 1, right)?;
        }
        Ok(())
    }

    fn queue(&mut self, route: Route, at: Point, diagonals: u32, straights: u32) -> Result<()> {
        let length = f64::from(diagonals) * SQRT_2 + f64::from(straights);
        self.labels.leap(route, self.floor.cell(at), Extent { length, tie: diagonals + straights })
    }
}

#[inline(always)]
fn moved(at: Point, step: Point, times: isize) -> Point {
    [at[0] + times * step[0], at[1] + times * step[1]]
}

/// Of the way that takes its diagonals first.
#[inline(always)]
fn last_step(from: Point, to: Point) -> Point {
    let [down, right] = moved(to, from, -1);
    let only_if =
        |gap: isize, other: isize| if gap.abs() >= other.abs() { gap.signum() } else { 0 };
    [only_if(down, right), only_if(right, down)]
}

/// The 64 bits from `start` on. Those outside `words` are zeros.
fn window(words: &[u64], start: isize) -> u64 {
    let word = |at: isize| u128::from(words.get(at as usize).copied().unwrap_or(0));
    ((word((start >> 6) + 1) << 64 | word(start >> 6)) >> (start & 63)) as u64
}
