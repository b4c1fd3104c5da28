//! Routes round solid walls, as a good programmer finds them by hand.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::maps::Map;

const WALL: u32 = u32::MAX;

/// A* for four neighbours, with the Manhattan distance and two stacks in place of a heap.
pub struct AStar {
    stride: usize,
    /// The map with a border of walls. A reached cell holds the search's stamp plus the way in.
    marks: Vec<u32>,
    stamp: u32,
    towards: Vec<u32>,
    /// Four times the cell, plus the way in.
    away: Vec<u32>,
}

impl AStar {
    pub fn new(map: &Map) -> Self {
        let stride = map.cols + 2;
        let mut marks = vec![WALL; stride * (map.rows + 2)];
        for cell in (0..map.walls.len()).filter(|&cell| map.walls[cell] == 0) {
            let (row, col) = map.cell(cell);
            marks[(row + 1) * stride + col + 1] = 0;
        }
        Self { stride, marks, stamp: 0, towards: Vec::new(), away: Vec::new() }
    }

    /// The rows and columns of a path with the fewest steps.
    pub fn path(
        &mut self,
        source: (usize, usize),
        target: (usize, usize),
    ) -> Option<Vec<[u32; 2]>> {
        self.stamp += 4;
        let (stride, stamp, marks) = (self.stride as u32, self.stamp, &mut self.marks[..]);
        let Self { towards, away, .. } = self;
        let padded = |(row, col): (usize, usize)| [row as u32 + 1, col as u32 + 1];
        let index = |[row, col]: [u32; 2]| row * stride + col;
        let (source, target) = (padded(source), padded(target));
        towards.clear();
        away.clear();
        away.push(4 * index(source));
        'search: loop {
            if away.is_empty() {
                return None;
            }
            for entry in away.drain(..) {
                if marks[entry as usize / 4] < stamp {
                    marks[entry as usize / 4] = stamp + entry % 4;
                    towards.push(entry / 4);
                }
            }
            while let Some(cell) = towards.pop() {
                if cell == index(target) {
                    break 'search;
                }
                let (row, col) = (cell / stride, cell % stride);
                let mut step = |next: u32, way: u32, is_towards: bool| {
                    if marks[next as usize] < stamp {
                        if is_towards {
                            marks[next as usize] = stamp + way;
                            towards.push(next);
                        } else {
                            away.push(4 * next + way);
                        }
                    }
                };
                step(cell - stride, 0, row > target[0]);
                step(cell + stride, 1, row < target[0]);
                step(cell - 1, 2, col > target[1]);
                step(cell + 1, 3, col < target[1]);
            }
        }
        let (mut at, mut path) = (target, Vec::new());
        loop {
            path.push([at[0] - 1, at[1] - 1]);
            if at == source {
                path.reverse();
                return Some(path);
            }
            let back = [[1, 0], [-1, 0], [0, 1], [0, -1]][marks[index(at) as usize] as usize % 4];
            at = [0, 1].map(|axis| at[axis].wrapping_add_signed(back[axis]));
        }
    }
}

/// The shortest length on the ground with eight neighbours and no corner cutting: A* on a heap,
/// with the octile distance. Lengths are in millionths of a cell while it runs, and are kept in
/// `lengths`, which it finds and leaves at `u64::MAX`.
pub fn octile_length(
    map: &Map,
    lengths: &mut [u64],
    source: (usize, usize),
    target: (usize, usize),
) -> Option<f64> {
    const STRAIGHT: u64 = 1_000_000;
    const DIAGONAL: u64 = 1_414_214;
    let is_floor =
        |row, col| row < map.rows && col < map.cols && map.walls[row * map.cols + col] == 0;
    let left = |(row, col): (usize, usize)| {
        let (rows, cols) = (row.abs_diff(target.0) as u64, col.abs_diff(target.1) as u64);
        STRAIGHT * rows.abs_diff(cols) + DIAGONAL * rows.min(cols)
    };
    let (mut found, mut written) = (None, vec![source.0 * map.cols + source.1]);
    lengths[source.0 * map.cols + source.1] = 0;
    let mut heap = BinaryHeap::from([(Reverse(left(source)), 0, source.0 * map.cols + source.1)]);
    while let Some((_, length, cell)) = heap.pop() {
        let (row, col) = map.cell(cell);
        if (row, col) == target {
            found = Some(length as f64 / STRAIGHT as f64);
            break;
        }
        if length > lengths[cell] {
            continue;
        }
        for (down, right) in [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)]
        {
            let next = (row.wrapping_add_signed(down), col.wrapping_add_signed(right));
            if is_floor(next.0, next.1) && is_floor(next.0, col) && is_floor(row, next.1) {
                let length = length + if down * right == 0 { STRAIGHT } else { DIAGONAL };
                let cell = next.0 * map.cols + next.1;
                if length < lengths[cell] {
                    lengths[cell] = length;
                    written.push(cell);
                    heap.push((Reverse(length + left(next)), length, cell));
                }
            }
        }
    }
    written.into_iter().for_each(|cell| lengths[cell] = u64::MAX);
    found
}
