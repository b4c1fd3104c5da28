//! Visiting tiles: the inner loop.

use std::mem::take;

use super::bearing::Bearing;
use super::{BATCH, Hadlock, Mark, Moves, Progress, Scratch};
use crate::Result;
use crate::kernels::tally;
use crate::kernels::tiles::bitboard::Direction::{Down, Left, Right, Up};
use crate::kernels::tiles::bitboard::{Direction, TILE, any_way, each_way};
use crate::kernels::tiles::levels::Residues;
use crate::kernels::tiles::tiling::Patch;
use crate::kernels::tiles::work_list::End;

impl<M: Moves> Hadlock<'_, M> {
    /// Visits at most `most` tiles of the present estimate, and says how many.
    #[inline(always)]
    pub(super) fn visit_batch(&mut self, most: usize) -> Result<usize> {
        let Scratch { marks, now, later: [next, after_next], trail, .. } = self.scratch;
        now.make_room(4 * BATCH)?;
        next.make_room(5 * BATCH)?;
        after_next.make_room(5 * BATCH)?;
        // The last tile is beside none that has cells.
        let tiles = marks.len() - 1;
        let mut visitor = Visitor {
            marks: &mut marks[..tiles],
            moves: self.moves.borrowed(tiles),
            stride: self.tiling.tile_strides()[1],
            estimate: Residues::splat(self.estimate),
            now: now.end(),
            next: next.end(),
            after_next: after_next.end(),
        };
        let (first_tile, stride) =
            ((self.tiling.position([0; 3]) / 64) as u32, visitor.stride as u32);
        let [[_, top, left], [_, bottom, right]] =
            [self.bounds.low, self.bounds.high].map(|corner| corner.map(|at| at / TILE as u32));

        let (mut opening, mut visited) = (self.opening.clone(), 0);
        while visited < most {
            let tile = match opening.next() {
                Some(place) => visitor.now.slots[place],
                None if visitor.now.len == opening.end => break,
                None => {
                    visitor.now.len -= 1;
                    trail.extend(&visitor.now.slots[visitor.now.len..][..1]);
                    visitor.now.slots[visitor.now.len]
                }
            };
            visited += 1;
            let (row, col) = ((tile - first_tile) / stride, (tile - first_tile) % stride);
            // With a constant bearing, the compiler drops half of a visit.
            if row < top && col < left {
                visitor.visit(tile, Bearing::diagonal([Down, Right]));
            } else if row < top && col > right {
                visitor.visit(tile, Bearing::diagonal([Down, Left]));
            } else if row > bottom && col < left {
                visitor.visit(tile, Bearing::diagonal([Up, Right]));
            } else if row > bottom && col > right {
                visitor.visit(tile, Bearing::diagonal([Up, Left]));
            } else {
                let bearing = Bearing::new(&self.bounds, row * TILE as u32, col * TILE as u32);
                let arrived = Patch { word: tile, cells: visitor.visit(tile, bearing) };
                let arrived = arrived.within(self.goals.word(tile as usize));
                if arrived.cells != 0 {
                    self.progress = Progress::Arrived(arrived.first());
                    break;
                }
            }
        }
        self.opening = opening;
        tally::add("hadlock", visited);
        Ok(visited)
    }
}

struct Visitor<'a, M> {
    marks: &'a mut [Mark],
    moves: M,
    stride: usize,
    estimate: Residues,
    now: End<'a, u32>,
    next: End<'a, Patch>,
    after_next: End<'a, Patch>,
}

impl<M: Moves> Visitor<'_, M> {
    /// Spreads the pending cells of a tile, and returns them with all that they filled.
    #[inline(always)]
    fn visit(&mut self, word: u32, bearing: Bearing) -> u64 {
        let (tile, stride) = (word as usize, self.stride);
        let (moves, mark) = (&mut self.moves, &mut self.marks[tile]);
        moves.prepare(tile, stride, mark.estimates.known() == 0);

        let (mut cells, before) = (take(&mut mark.pending), mark.reached);
        debug_assert_ne!(cells, 0, "a tile is listed once, when it gets pending cells");
        let room = |way: Direction, among: u64| moves.landings(tile, way, tile) & !before & among;
        let step = |cells: u64, among: [u64; 4]| {
            any_way(|way| way.inside(cells) & room(way, among[way as usize])) & !cells
        };
        while step(cells, bearing.towards) != 0 {
            each_way(|way| cells = way.fill(cells, room(way, bearing.towards[way as usize])));
        }
        mark.reached |= cells;
        mark.estimates.write(cells, self.estimate);

        if any_way(|way| bearing.alongside[way as usize]) != 0 {
            let cells = step(cells, bearing.alongside);
            self.next.push_if(cells != 0, Patch { word, cells });
        }
        let away = step(cells, each_way(|way| !bearing.towards[way as usize]));
        self.after_next.push_if(away != 0, Patch { word, cells: away });

        let late = each_way(
            #[inline(always)]
            |way| {
                let beside = way.beside(tile, stride);
                let (word, mark) = (beside as u32, &mut self.marks[beside]);
                let late = way.inside(cells) & before | way.across(cells) & mark.reached;
                let cells = way.across(cells) & moves.landings(tile, way, beside) & !mark.reached;
                match bearing.leaving[way as usize] {
                    0 => self.now.push_if(mark.reach(cells), word),
                    1 => self.next.push_if(cells != 0, Patch { word, cells }),
                    _ => self.after_next.push_if(cells != 0, Patch { word, cells }),
                }
                late
            },
        );
        moves.rule_out(tile, late);
        cells
    }
}
