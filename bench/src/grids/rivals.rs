//! What a good programmer would write, or reach for, in place of bfs01.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use super::maps::Map;

#[inline(always)]
fn for_neighbors(map: &Map, cell: u32, mut each: impl FnMut(u32, u8)) {
    let cols = map.cols as u32;
    let (row, col) = (cell / cols, cell % cols);
    if row > 0 {
        each(cell - cols, 0);
    }
    if col > 0 {
        each(cell - 1, 1);
    }
    if col + 1 < cols {
        each(cell + 1, 2);
    }
    if row + 1 < map.rows as u32 {
        each(cell + cols, 3);
    }
}

/// The two ways in which 0-1 BFS is written on a flat array.
#[derive(Clone, Copy)]
pub enum Textbook {
    Deque,
    /// One list for this level and one for the next, swapped when the first runs out.
    TwoLists,
}

impl Textbook {
    pub const FORMS: [Self; 2] = [Self::Deque, Self::TwoLists];

    /// It stops when it pops `target`, if there is one.
    #[inline(always)]
    fn search(
        self,
        map: &Map,
        source: usize,
        target: Option<usize>,
        mut improved: impl FnMut(u32, u8),
    ) -> Vec<u32> {
        let mut distances = vec![u32::MAX; map.walls.len()];
        distances[source] = 0;
        let is_short_of_target = |cell: u32| Some(cell as usize) != target;
        match self {
            Self::Deque => {
                let mut deque = VecDeque::from([source as u32]);
                while let Some(cell) = deque.pop_front().filter(|&cell| is_short_of_target(cell)) {
                    relax(map, &mut distances, cell, &mut improved, |next, is_free| {
                        if is_free { deque.push_front(next) } else { deque.push_back(next) }
                    });
                }
            }
            Self::TwoLists => {
                let (mut now, mut later) = (vec![source as u32], Vec::new());
                while let Some(cell) = now.pop().filter(|&cell| is_short_of_target(cell)) {
                    relax(map, &mut distances, cell, &mut improved, |next, is_free| {
                        if is_free { now.push(next) } else { later.push(next) }
                    });
                    if now.is_empty() {
                        std::mem::swap(&mut now, &mut later);
                    }
                }
            }
        }
        distances
    }

    pub fn cost(self, map: &Map, source: usize, target: usize) -> u64 {
        self.search(map, source, Some(target), |_, _| {})[target].into()
    }

    pub fn distances(self, map: &Map) -> Vec<u32> {
        self.search(map, map.source, None, |_, _| {})
    }

    /// Any cheapest path, with its cost.
    pub fn path(self, map: &Map) -> (u64, Vec<u32>) {
        let mut entered_by = vec![0u8; map.walls.len()];
        let distances = self.search(map, map.source, Some(map.target), |cell, direction| {
            entered_by[cell as usize] = direction
        });
        let (mut path, mut cell) = (vec![map.target as u32], map.target);
        while cell != map.source {
            cell = cell.wrapping_add_signed(
                [map.cols as isize, 1, -1, -(map.cols as isize)][entered_by[cell] as usize],
            );
            path.push(cell as u32);
        }
        path.reverse();
        (distances[map.target].into(), path)
    }
}

#[inline(always)]
fn relax(
    map: &Map,
    distances: &mut [u32],
    cell: u32,
    improved: &mut impl FnMut(u32, u8),
    mut push: impl FnMut(u32, bool),
) {
    let here = distances[cell as usize];
    for_neighbors(
        map,
        cell,
        #[inline(always)]
        |next, direction| {
            let cost = u32::from(map.walls[next as usize]);
            if here + cost < distances[next as usize] {
                distances[next as usize] = here + cost;
                improved(next, direction);
                push(next, cost == 0);
            }
        },
    );
}

pub fn heap_cost(map: &Map) -> u64 {
    let mut distances = vec![u32::MAX; map.walls.len()];
    distances[map.source] = 0;
    let mut heap = BinaryHeap::from([Reverse((0, map.source as u32))]);
    while let Some(Reverse((here, cell))) =
        heap.pop().filter(|entry| entry.0.1 as usize != map.target)
    {
        for_neighbors(map, cell, |next, _| {
            let total = here + u32::from(map.walls[next as usize]);
            if total < distances[next as usize] {
                distances[next as usize] = total;
                heap.push(Reverse((total, next)));
            }
        });
    }
    distances[map.target].into()
}

pub fn pathfinding_cost(map: &Map) -> u64 {
    let moves = |&cell: &u32| {
        let mut moves = [None; 4];
        for_neighbors(map, cell, |next, direction| {
            moves[direction as usize] = Some((next, u32::from(map.walls[next as usize])))
        });
        moves.into_iter().flatten()
    };
    let found = pathfinding::prelude::dijkstra(&(map.source as u32), moves, |&cell| {
        cell as usize == map.target
    });
    found.expect("no cell is blocked").1.into()
}
