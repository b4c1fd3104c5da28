//! A heap Dijkstra on `(cost, steps, length)` that shares no code with the kernels.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::GridPayFor;

/// A grid as plain data.
#[derive(Clone, Debug)]
pub struct Plain {
    pub shape: Vec<usize>,
    /// `None` is blocked.
    pub values: Vec<Option<u32>>,
    pub neighbors: usize,
    pub corner_cutting: bool,
    pub pay_for: GridPayFor,
}

/// Cost, steps, and length on the ground in millionths of a cell.
pub type Label = Option<(u64, usize, u64)>;

/// For each state, its moves. A state is `cell * headings + heading`.
pub struct States {
    pub headings: usize,
    pub moves: Vec<Vec<(usize, u64)>>,
    /// Of each cell.
    pub coords: Vec<Vec<usize>>,
}

impl Plain {
    pub fn coords(&self, mut cell: usize) -> Vec<usize> {
        let mut coords = vec![0; self.shape.len()];
        for axis in (0..self.shape.len()).rev() {
            (coords[axis], cell) = (cell % self.shape[axis], cell / self.shape[axis]);
        }
        coords
    }

    pub fn walkable(&self, cell: usize) -> bool {
        self.values[cell].is_some_and(|value| value == 0 || self.pay_for != GridPayFor::Turns)
    }

    fn walkable_at(&self, coords: &[usize], delta: &[isize]) -> Option<usize> {
        let mut cell = 0;
        for ((&at, &by), &extent) in coords.iter().zip(delta).zip(&self.shape) {
            cell = cell * extent + at.checked_add_signed(by).filter(|&to| to < extent)?;
        }
        self.walkable(cell).then_some(cell)
    }

    pub fn states(&self) -> States {
        let axes = self.shape.len() as u32;
        let all: Vec<Vec<isize>> = (0..3isize.pow(axes))
            .map(|code| (0..axes).map(|axis| code / 3isize.pow(axis) % 3 - 1).collect())
            .collect();
        let mut deltas = all.clone();
        deltas.sort_by_key(|delta| delta.iter().map(|by| by.abs()).sum::<isize>());
        let deltas = &deltas[1..=self.neighbors];
        let headings = if self.pay_for == GridPayFor::Turns { self.neighbors } else { 1 };
        let mut moves = vec![Vec::new(); self.values.len() * headings];
        for from in (0..self.values.len()).filter(|&cell| self.walkable(cell)) {
            let coords = self.coords(from);
            for (step, delta) in deltas.iter().enumerate() {
                let Some(to) = self.walkable_at(&coords, delta) else { continue };
                let mut spanned = all.iter().filter(|part| {
                    part.iter().zip(delta).all(|(part, by)| *part == 0 || part == by)
                });
                if !self.corner_cutting
                    && spanned.any(|part| self.walkable_at(&coords, part).is_none())
                {
                    continue;
                }
                for heading in 0..headings {
                    moves[from * headings + heading].push(match self.pay_for {
                        GridPayFor::Cells => (to, self.values[to].unwrap().into()),
                        GridPayFor::Borders => (to, (self.values[from] != self.values[to]).into()),
                        GridPayFor::Arrows => unreachable!(),
                        GridPayFor::Turns => (to * headings + step, (step != heading).into()),
                    });
                }
            }
        }
        let coords = (0..self.values.len()).map(|cell| self.coords(cell)).collect();
        States { headings, moves, coords }
    }
}

impl States {
    pub fn reversed(&self) -> Self {
        let mut moves = vec![Vec::new(); self.moves.len()];
        for (from, out) in self.moves.iter().enumerate() {
            out.iter().for_each(|&(to, cost)| moves[to].push((from, cost)));
        }
        Self { headings: self.headings, moves, coords: self.coords.clone() }
    }

    /// Of the step between two cells.
    pub fn length(&self, from: usize, to: usize) -> u64 {
        let axes = self.coords[from].iter().zip(&self.coords[to]).filter(|(a, b)| a != b).count();
        (1e6 * (axes as f64).sqrt()) as u64
    }

    pub fn state_labels(&self, sources: &[(usize, u64)], limit: u64) -> Vec<Label> {
        let mut labels = vec![None; self.moves.len()];
        let mut heap = BinaryHeap::new();
        for &(cell, start_cost) in sources {
            heap.extend(
                (0..self.headings)
                    .map(|heading| Reverse((start_cost, 0, 0, cell * self.headings + heading))),
            );
        }
        while let Some(Reverse((cost, steps, length, state))) = heap.pop() {
            if cost <= limit && labels[state].is_none() {
                labels[state] = Some((cost, steps, length));
                heap.extend(self.moves[state].iter().map(|&(to, step)| {
                    let length = length + self.length(state / self.headings, to / self.headings);
                    Reverse((cost + step, steps + 1, length, to))
                }));
            }
        }
        labels
    }

    pub fn cell_labels(&self, sources: &[(usize, u64)], limit: u64) -> Vec<Label> {
        self.state_labels(sources, limit)
            .chunks(self.headings)
            .map(|states| states.iter().flatten().min().copied())
            .collect()
    }

    /// The cheapest way to walk exactly these cells, if there is one.
    pub fn price(&self, cells: &[usize]) -> Option<u64> {
        let mut here: Vec<_> =
            (0..self.headings).map(|heading| (cells[0] * self.headings + heading, 0)).collect();
        for &cell in &cells[1..] {
            let onward = here.iter().flat_map(|&(state, total)| {
                self.moves[state].iter().map(move |&(to, cost)| (to, total + cost))
            });
            here = onward.filter(|&(to, _)| to / self.headings == cell).min().into_iter().collect();
        }
        here.first().map(|&(_, total)| total)
    }
}
