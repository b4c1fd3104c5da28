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

/// 0-1 BFS on a flat array and a `VecDeque`. It stops when it pops `target`, if there is one.
#[inline(always)]
fn deque_search(
    map: &Map,
    source: usize,
    target: Option<usize>,
    mut improved: impl FnMut(u32, u8),
) -> Vec<u32> {
    let mut distances = vec![u32::MAX; map.walls.len()];
    distances[source] = 0;
    let mut deque = VecDeque::from([source as u32]);
    while let Some(cell) = deque.pop_front().filter(|&cell| Some(cell as usize) != target) {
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
                    if cost == 0 { deque.push_front(next) } else { deque.push_back(next) }
                }
            },
        );
    }
    distances
}

pub fn textbook_cost(map: &Map, source: usize, target: usize) -> u64 {
    deque_search(map, source, Some(target), |_, _| {})[target].into()
}

pub fn textbook_distances(map: &Map) -> Vec<u32> {
    deque_search(map, map.source, None, |_, _| {})
}

/// Any cheapest path, with its cost.
pub fn textbook_path(map: &Map) -> (u64, Vec<u32>) {
    let mut entered_by = vec![0u8; map.walls.len()];
    let distances = deque_search(map, map.source, Some(map.target), |cell, direction| {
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
