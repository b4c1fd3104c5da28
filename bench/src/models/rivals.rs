//! The textbook search, with each model's moves inlined.

use std::collections::VecDeque;

use bfs01::Arrow;

use crate::grids::Textbook;

/// The moves of a square map, a byte to a cell.
pub trait Moves {
    /// A state is `cell * LAYERS + layer`.
    const LAYERS: u32 = 1;

    fn moves(map: &Square, state: u32, each: impl FnMut(u32, u32));
}

pub struct Square {
    pub side: u32,
    pub cells: Vec<u8>,
    /// The cells that hold 0, from which a board makes its mask.
    pub floor: Vec<bool>,
}

impl Square {
    /// Calls `each(cell, value, direction)` for the neighbours up, left, right and down.
    #[inline(always)]
    fn around(&self, cell: u32, mut each: impl FnMut(u32, u8, usize)) {
        let (side, row, col) = (self.side, cell / self.side, cell % self.side);
        let mut step = |to: u32, direction| each(to, self.cells[to as usize], direction);
        if row > 0 {
            step(cell - side, 0);
        }
        if col > 0 {
            step(cell - 1, 1);
        }
        if col + 1 < side {
            step(cell + 1, 2);
        }
        if row + 1 < side {
            step(cell + side, 3);
        }
    }
}

/// A layer for each axis is enough, and takes half the states of one for each heading.
pub struct Turns;

impl Moves for Turns {
    const LAYERS: u32 = 2;

    #[inline(always)]
    fn moves(map: &Square, state: u32, mut each: impl FnMut(u32, u32)) {
        let (cell, axis) = (state / 2, state % 2);
        let (at, stride) =
            if axis == 0 { (cell / map.side, map.side) } else { (cell % map.side, 1) };
        if at > 0 && map.cells[(cell - stride) as usize] == 0 {
            each(state - 2 * stride, 0);
        }
        if at + 1 < map.side && map.cells[(cell + stride) as usize] == 0 {
            each(state + 2 * stride, 0);
        }
        each(state ^ 1, 1);
    }
}

pub struct Borders;

impl Moves for Borders {
    #[inline(always)]
    fn moves(map: &Square, cell: u32, mut each: impl FnMut(u32, u32)) {
        let class = map.cells[cell as usize];
        map.around(
            cell,
            #[inline(always)]
            |to, other, _| each(to, (other != class).into()),
        );
    }
}

pub const ARROWS: [Arrow; 4] = [Arrow::Up, Arrow::Left, Arrow::Right, Arrow::Down];

pub struct Arrows;

impl Moves for Arrows {
    #[inline(always)]
    fn moves(map: &Square, cell: u32, mut each: impl FnMut(u32, u32)) {
        let arrow = map.cells[cell as usize];
        map.around(
            cell,
            #[inline(always)]
            |to, _, direction| each(to, (ARROWS[direction].value() != arrow).into()),
        );
    }
}

pub struct PaidLeft;

impl Moves for PaidLeft {
    #[inline(always)]
    fn moves(map: &Square, cell: u32, mut each: impl FnMut(u32, u32)) {
        map.around(
            cell,
            #[inline(always)]
            |to, wall, direction| {
                if wall == 0 {
                    each(to, (direction == 1).into());
                }
            },
        );
    }
}

/// The odd rows are shifted right.
pub struct Hexes;

impl Moves for Hexes {
    #[inline(always)]
    fn moves(map: &Square, cell: u32, mut each: impl FnMut(u32, u32)) {
        map.around(
            cell,
            #[inline(always)]
            |to, cost, _| each(to, cost.into()),
        );
        let (side, row, col) = (map.side, cell / map.side, cell % map.side);
        let col = (col + 2 * (row % 2)).wrapping_sub(1);
        for row in [row.wrapping_sub(1), row + 1] {
            if row < side && col < side {
                each(row * side + col, map.cells[(row * side + col) as usize].into());
            }
        }
    }
}

/// Walking is free, and a jump to any floor within two cells costs 1.
pub struct Jumps;

impl Moves for Jumps {
    #[inline(always)]
    fn moves(map: &Square, cell: u32, mut each: impl FnMut(u32, u32)) {
        let (side, row, col) = (map.side, cell / map.side, cell % map.side);
        for to_row in row.saturating_sub(2)..side.min(row + 3) {
            for to_col in col.saturating_sub(2)..side.min(col + 3) {
                if map.cells[(to_row * side + to_col) as usize] == 0 {
                    each(
                        to_row * side + to_col,
                        (row.abs_diff(to_row) + col.abs_diff(to_col) > 1).into(),
                    );
                }
            }
        }
    }
}

/// The distance of each state from the first cell. It stops when it pops a state of `target`.
fn search<M: Moves>(form: Textbook, map: &Square, target: u32) -> Vec<u32> {
    let mut distances = vec![u32::MAX; map.cells.len() * M::LAYERS as usize];
    distances[..M::LAYERS as usize].fill(0);
    let is_short_of_target = |state: &u32| state / M::LAYERS != target;
    match form {
        Textbook::Deque => {
            let mut deque = VecDeque::from_iter(0..M::LAYERS);
            while let Some(state) = deque.pop_front().filter(is_short_of_target) {
                relax::<M>(map, &mut distances, state, |to, cost| {
                    if cost == 0 { deque.push_front(to) } else { deque.push_back(to) }
                });
            }
        }
        Textbook::TwoLists => {
            let (mut now, mut later, mut level) = (Vec::from_iter(0..M::LAYERS), Vec::new(), 0);
            while let Some(state) = now.pop().filter(is_short_of_target) {
                if distances[state as usize] == level {
                    relax::<M>(map, &mut distances, state, |to, cost| {
                        if cost == 0 { now.push(to) } else { later.push(to) }
                    });
                }
                if now.is_empty() {
                    std::mem::swap(&mut now, &mut later);
                    level += 1;
                }
            }
        }
    }
    distances
}

#[inline(always)]
fn relax<M: Moves>(
    map: &Square,
    distances: &mut [u32],
    state: u32,
    mut push: impl FnMut(u32, u32),
) {
    let here = distances[state as usize];
    M::moves(
        map,
        state,
        #[inline(always)]
        |to, cost| {
            if here + cost < distances[to as usize] {
                distances[to as usize] = here + cost;
                push(to, cost);
            }
        },
    );
}

/// To the last cell; `u32::MAX` if there is no path.
pub fn cost<M: Moves>(form: Textbook, map: &Square) -> u32 {
    let distances = search::<M>(form, map, map.cells.len() as u32 - 1);
    *distances.iter().rev().take(M::LAYERS as usize).min().unwrap()
}

/// Of each cell.
pub fn distances<M: Moves>(form: Textbook, map: &Square) -> Vec<u32> {
    let states = search::<M>(form, map, u32::MAX);
    match M::LAYERS {
        1 => states,
        layers => {
            states.chunks_exact(layers as usize).map(|own| *own.iter().min().unwrap()).collect()
        }
    }
}
