//! One visit to a batch of tiles: the interpreter of a [`Program`].
//!
//! Each instruction is a loop over the batch, of which the compiler makes vectors, so the price of
//! reading the program is shared by sixteen tiles.

use std::array::from_fn;

use super::BoardKernel;
use super::flood::{Lists, Mark};
use super::program::{Arm, Port, Program};
use crate::Result;
use crate::kernels::bits::members;
use crate::memory::prefetch;

pub(super) const BATCH: usize = 16;

/// A word for each tile of the batch.
type Column = [u64; BATCH];

#[derive(Debug, Default)]
pub(super) struct Batch {
    /// The cells that the last visit reached.
    pub cells: Column,
    /// The planes that the program reads.
    planes: Vec<Column>,
    /// For each inner shift, the cells on which it may land.
    gates: Vec<Column>,
}

impl Batch {
    /// Spreads the pending cells of `words`, which are all in `layer`, and fetches ahead for those `coming`.
    pub fn visit(
        &mut self,
        kernel: &BoardKernel,
        is_reversed: bool,
        layer: usize,
        [words, coming]: [&[u32]; 2],
        marks: &mut [Mark],
        lists: &mut [Lists],
    ) -> Result<()> {
        let program = &kernel.programs[usize::from(is_reversed)][layer];
        self.planes.resize(self.planes.len().max(program.reads.len()), [0; BATCH]);
        self.gates.resize(self.gates.len().max(program.inner.len()), [0; BATCH]);
        kernel.backend.vectorized(
            #[inline(always)]
            || {
                let [layer_stride, stride] = kernel.tiling.tile_strides();
                for &word in coming.iter().take(BATCH) {
                    [word as usize - stride, word as usize, word as usize + stride]
                        .into_iter()
                        .for_each(|word| prefetch(marks, word));
                }
                let words = &words[..words.len().min(BATCH)];
                let mut tiles = [0; BATCH];
                tiles
                    .iter_mut()
                    .zip(words)
                    .for_each(|(tile, word)| *tile = word - (layer * layer_stride) as u32);
                for (column, &plane) in self.planes.iter_mut().zip(&program.reads) {
                    let plane = kernel.planes.tiles(plane);
                    column
                        .iter_mut()
                        .zip(&tiles[..words.len()])
                        .for_each(|(cells, &tile)| *cells = plane[tile as usize]);
                }

                let (mut cells, mut room) = ([0; BATCH], [0; BATCH]);
                for ((cells, room), &word) in cells.iter_mut().zip(&mut room).zip(words) {
                    let Mark { reached, waiting } = marks[word as usize];
                    debug_assert_ne!(
                        reached & waiting,
                        0,
                        "a word is listed when it gets pending cells"
                    );
                    (*cells, *room) = (reached & waiting, !reached);
                }
                self.cells = self.spread(program, cells, room);
                // Every tile is marked before any hands over, so that none is handed cells it already has.
                for (&cells, &word) in self.cells.iter().zip(words) {
                    let Mark { reached, waiting } = marks[word as usize];
                    marks[word as usize] =
                        Mark { reached: reached | cells, waiting: waiting & !cells };
                }

                for column in &mut self.planes[..program.reads.len()] {
                    *column = from_fn(|lane| column[lane] & self.cells[lane]);
                }
                for port in &program.ports {
                    let (marks, lists) =
                        (&mut marks[port.layer * layer_stride..], &mut lists[port.layer]);
                    match (&port.free, &port.paid) {
                        (Some(free), Some(paid)) => self.hand_over::<true, true>(
                            kernel,
                            port,
                            [free, paid],
                            &tiles,
                            marks,
                            lists,
                        ),
                        (Some(free), None) => self.hand_over::<true, false>(
                            kernel, port, [free; 2], &tiles, marks, lists,
                        ),
                        (None, Some(paid)) => self.hand_over::<false, true>(
                            kernel, port, [paid; 2], &tiles, marks, lists,
                        ),
                        (None, None) => Ok(()),
                    }?;
                }
                Ok(())
            },
        )
    }

    /// Grows `cells` through `room` by the free moves that stay in the word.
    #[inline(always)]
    fn spread(&mut self, program: &Program, mut cells: Column, room: Column) -> Column {
        for (gate, (shift, terms)) in self.gates.iter_mut().zip(&program.inner) {
            let mut open = [0; BATCH];
            for (term, enter) in terms {
                let (leave, enter) = (&self.planes[term.leave], &self.planes[*enter]);
                open =
                    from_fn(|lane| open[lane] | shift.of(leave[lane] & term.cells) & enter[lane]);
            }
            *gate = from_fn(|lane| open[lane] & room[lane]);
        }
        loop {
            let before = cells;
            for (gate, (shift, _)) in self.gates.iter().zip(&program.inner) {
                cells = from_fn(|lane| cells[lane] | shift.of(cells[lane]) & gate[lane]);
            }
            if (0..BATCH).fold(0, |growth, lane| growth | cells[lane] ^ before[lane]) == 0 {
                return cells;
            }
        }
    }

    /// Where the moves of an arm land, in the tiles beside those of the batch.
    #[inline(always)]
    fn landings(&self, arm: &Arm) -> Column {
        let mut landed = [0; BATCH];
        for term in &arm.terms {
            let leaving = &self.planes[term.leave];
            landed = from_fn(|lane| landed[lane] | term.shift.of(leaving[lane] & term.cells));
        }
        landed
    }

    /// `marks` starts so far on that a tile of the first layer is an index into the port's.
    #[inline(always)]
    fn hand_over<const FREE: bool, const PAID: bool>(
        &self,
        kernel: &BoardKernel,
        port: &Port,
        arms: [&Arm; 2],
        tiles: &[u32; BATCH],
        marks: &mut [Mark],
        Lists { now, next }: &mut Lists,
    ) -> Result<()> {
        let free = self.landings(arms[0]);
        let paid = if FREE && PAID && !port.is_shared { self.landings(arms[1]) } else { free };
        let in_use = (0..BATCH)
            .fold(0, |lanes, lane| lanes | u64::from(free[lane] | paid[lane] != 0) << lane);
        if in_use == 0 {
            return Ok(());
        }
        now.make_room(BATCH)?;
        next.make_room(BATCH)?;
        let (mut now, mut next) = (now.end(), next.end());
        let len = kernel.planes.tiling.words;
        let [enter_free, enter_paid] =
            [0, 1].map(|cost| &kernel.planes.tiles(arms[cost].enter)[..len]);
        let (marks, first_word) = (&mut marks[..len], (port.layer * kernel.layer_stride()) as u32);
        for lane in members(0, in_use).map(|lane| lane as usize % BATCH) {
            let tile = (tiles[lane] as usize).wrapping_add_signed(port.tile_offset);
            let free = if FREE { free[lane] & enter_free[tile] } else { 0 };
            let paid = if PAID { paid[lane] & enter_paid[tile] } else { 0 };
            let [wakes_now, wakes_next] = marks[tile].take_in(free, paid);
            if FREE {
                now.push_if(wakes_now, first_word + tile as u32);
            }
            if PAID {
                next.push_if(wakes_next, first_word + tile as u32);
            }
        }
        Ok(())
    }
}
