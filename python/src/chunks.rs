//! The step of `bfs01.dask` for which no verb of the library is made: labelling a window.
//!
//! Its tight moves are known already, and any of its cells may start with a label. Each cell gets
//! the least label from which those moves lead to it, by a flood fill for each label in rising
//! order. No order of arrival is wanted, so the fill takes 8x8 cells at a time, as bits of a word.

use std::collections::VecDeque;
use std::iter::repeat_n;
use std::mem;

use numpy::{PyReadonlyArray3, PyReadwriteArray2, PyUntypedArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::arrays::collected;
use crate::errors::Failure;

/// Lowers `labels`, where -1 is none. `entries` has a plane for each of the first 4 or 8 `MOVES`:
/// the cells that it may enter, with each row packed into bytes, the lowest bit first.
#[pyfunction]
pub fn spread_labels(
    mut labels: PyReadwriteArray2<'_, i32>,
    entries: PyReadonlyArray3<'_, u8>,
) -> PyResult<()> {
    let (py, rows, cols) = (labels.py(), labels.shape()[0], labels.shape()[1]);
    let moves = entries.shape()[0];
    if ![4, 8].contains(&moves) || entries.shape()[1..] != [rows, cols.div_ceil(8)] || cols == 0 {
        return Err(PyValueError::new_err("entries must be 4 or 8 planes that cover labels"));
    }
    let (labels, entries) = (labels.as_slice_mut()?, entries.as_slice()?);
    Ok(py.detach(|| match moves {
        4 => Fill::<4>::new(entries, rows, cols)?.spread(labels),
        _ => Fill::<8>::new(entries, rows, cols)?.spread(labels),
    })?)
}

/// Rows down and columns right, in the order of `bfs01.dask._tight`.
const MOVES: [(isize, isize); 8] =
    [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)];

const LEFT_COLUMN: u64 = 0x0101_0101_0101_0101;

/// A byte for each row of cells, the top one lowest.
#[derive(Clone, Copy)]
struct Tile<const N: usize> {
    /// For each move, the cells that it may enter and that no label has taken.
    entries: [u64; N],
    /// The cells that the present label has come to. The tile is queued while there are any.
    arrived: u64,
}

/// The tiles have a margin of one all round, which nothing enters.
struct Fill<const N: usize> {
    tiles: Vec<Tile<N>>,
    across: usize,
    cols: usize,
    queue: VecDeque<usize>,
}

impl<const N: usize> Fill<N> {
    fn new(entries: &[u8], rows: usize, cols: usize) -> Result<Self, Failure> {
        let across = cols.div_ceil(8) + 2;
        let count = (rows.div_ceil(8) + 2) * across;
        let mut tiles = collected(repeat_n(Tile { entries: [0; N], arrived: 0 }, count))?;
        for (line, bytes) in entries.chunks_exact(across - 2).enumerate() {
            let (plane, row) = (line / rows, line % rows);
            for (tile, &byte) in tiles[(row / 8 + 1) * across + 1..].iter_mut().zip(bytes) {
                tile.entries[plane] |= u64::from(byte) << (row % 8 * 8);
            }
        }
        let mut queue = VecDeque::new();
        queue.try_reserve(count)?;
        Ok(Self { tiles, across, cols, queue })
    }

    fn spread(mut self, labels: &mut [i32]) -> Result<(), Failure> {
        // Runs of one label, so that a large region is sorted as a few. A grid's cells fit 32 bits.
        let runs = labels.chunk_by(i32::eq).scan(0, |end, run| {
            let start = mem::replace(end, *end + run.len() as u32);
            Some((run[0], start, *end))
        });
        let mut runs = collected(runs.filter(|run| run.0 >= 0))?;
        runs.sort_unstable();
        for runs in runs.chunk_by(|one, other| one.0 == other.0) {
            for cell in runs.iter().flat_map(|&(_, start, end)| start as usize..end as usize) {
                let (row, col) = (cell / self.cols, cell % self.cols);
                let tile = (row / 8 + 1) * self.across + col / 8 + 1;
                self.arrive(tile, 1 << (row % 8 * 8 + col % 8));
            }
            while let Some(tile) = self.queue.pop_front() {
                let cells = self.flood(tile);
                self.lower(labels, tile, cells, runs[0].0);
            }
        }
        Ok(())
    }

    fn arrive(&mut self, tile: usize, cells: u64) {
        let arrived = &mut self.tiles[tile].arrived;
        if *arrived == 0 && cells != 0 {
            self.queue.push_back(tile);
        }
        *arrived |= cells;
    }

    /// Takes all that the arrivals reach inside a tile, and hands on the moves that leave it.
    fn flood(&mut self, tile: usize) -> u64 {
        let Tile { entries, arrived } = &mut self.tiles[tile];
        let (mut cells, mut before) = (mem::take(arrived), 0);
        while cells != before {
            before = cells;
            for (&offset, entries) in MOVES.iter().zip(*entries) {
                cells |= moved(cells, offset, (0, 0)) & entries;
            }
        }
        entries.iter_mut().for_each(|entries| *entries &= !cells);

        for (plane, &(down, right)) in MOVES[..N].iter().enumerate() {
            let mut hand_on = |(rows, cols)| {
                let next = tile.wrapping_add_signed(rows * self.across as isize + cols);
                let entries = self.tiles[next].entries[plane];
                self.arrive(next, moved(cells, (down, right), (rows, cols)) & entries);
            };
            hand_on((down, right));
            if down != 0 && right != 0 {
                hand_on((down, 0));
                hand_on((0, right));
            }
        }
        cells
    }

    fn lower(&self, labels: &mut [i32], tile: usize, mut cells: u64, label: i32) {
        let corner = (tile / self.across - 1) * 8 * self.cols + (tile % self.across - 1) * 8;
        while cells != 0 {
            let bit = cells.trailing_zeros() as usize;
            let own = &mut labels[corner + bit / 8 * self.cols + bit % 8];
            *own = (*own as u32).min(label as u32) as i32; // Unsigned, none is the greatest.
            cells &= cells - 1;
        }
    }
}

/// Where `cells` land after a move, in the tile that lies `tiles` away from their own.
#[inline(always)]
fn moved(cells: u64, (down, right): (isize, isize), tiles: (isize, isize)) -> u64 {
    let cells = match (right, tiles.1) {
        (0, _) => cells,
        (1, 0) => cells << 1 & !LEFT_COLUMN,
        (1, _) => cells >> 7 & LEFT_COLUMN,
        (_, 0) => (cells & !LEFT_COLUMN) >> 1,
        _ => (cells & LEFT_COLUMN) << 7,
    };
    match (down, tiles.0) {
        (0, _) => cells,
        (1, 0) => cells << 8,
        (1, _) => cells >> 56,
        (_, 0) => cells >> 8,
        _ => cells << 56,
    }
}
