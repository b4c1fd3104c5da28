//! The route with the fewest steps from one cell to every other, on a plane with four neighbours.
//!
//! It is [Hadlock's method](super::hadlock) turned outwards, over the tight moves. A step away from the
//! root is free and a step towards it is a *detour*, so a route's steps are the Manhattan distance and
//! twice its detours.
//!
//! ```text
//! for each count of detours:
//!     the offers that no free step has beaten become pending
//!     while a tile has pending cells:
//!         fill them outwards through the tile
//!         hand on the other tight moves: the free ones as pending cells, the detours as offers
//! ```

use std::mem::swap;
use std::ops::ControlFlow;

use super::bitboard::{Direction, TILE, any_way, each_way, first_cols, first_rows};
use super::flood::Backend;
use super::levels::Potential;
use super::tiling::{Patch, Tiling};
use super::work_list::{End, WorkList};
use super::{Scratch, Search};
use crate::Result;
use crate::ends::Roots;
use crate::kernels::lattice::Coords;
use crate::kernels::tally;
use crate::memory::{self, Block, prefetch};
use crate::options::Options;

/// The number of tiles between two looks at the cancel callback.
const POLL_INTERVAL: usize = 1 << 14;
/// And between two at the lists' room.
const BATCH: usize = 1 << 8;
/// How many visits ahead a tile is fetched.
const LOOKAHEAD: usize = 4;

/// All that is known of 64 cells, in a cache line.
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
struct Tile {
    /// For each direction, the cells that a tight move enters that way.
    tight: [u64; 4],
    reached: u64,
    /// Those that are also reached are pending. The others are offered one more detour.
    waiting: u64,
    /// The two bits of the direction in which each reached or offered cell is entered.
    ways: [u64; 2],
}

impl Tile {
    #[inline(always)]
    fn enter(&mut self, way: Direction, cells: u64) {
        for (bit, plane) in self.ways.iter_mut().enumerate() {
            *plane = if way as usize >> bit & 1 == 1 { *plane | cells } else { *plane & !cells };
        }
    }
}

impl Search<'_> {
    /// The index of the cell before each, or -1. `None` unless the grid suits.
    pub fn parents(&self, root: u32, options: &Options) -> Result<Option<Vec<i32>>> {
        let Some(spread) = self.kernel.spread.as_ref().filter(|_| self.suits_hadlock()) else {
            return Ok(None);
        };
        let tiling = &self.terrain.tiling;
        let mut tiles = self.with_scratch(|Scratch { sides: [side, _], goals, .. }| {
            let (side, entered) = (side.cleared(tiling)?, goals.cleared(tiling)?);
            let roots = [(root, 0)];
            self.flood(
                side,
                Roots::with_masks(&roots, &[]),
                Some(entered),
                None,
                options,
                |_, _| ControlFlow::Continue(()),
            )?;
            tight_moves(tiling, side.levels.potential(&self.terrain.ground, None))
        })?;
        spread.backend.vectorized(
            #[inline(always)]
            || link(tiling, &mut tiles, self.position(root), options),
        )?;
        let mut parents = memory::zeroed(self.lattice.len())?;
        write_parents(tiling, spread.backend, &tiles, &mut parents);
        parents[root as usize] = -1;
        Ok(Some(parents))
    }
}

fn tight_moves(tiling: &Tiling, potential: Potential<'_>) -> Result<Block<Tile>> {
    let (mut tiles, stride) = (Block::<Tile>::zeroed(tiling.words)?, tiling.tile_strides()[1]);
    for (word, tile) in tiles.iter_mut().enumerate().take(tiling.words - stride).skip(stride) {
        let (own, wanted) = (potential.levels(word), potential.levels_before(word));
        tile.tight = each_way(
            #[inline(always)]
            |way| {
                let behind = potential.levels(2 * word - way.beside(word, stride));
                let arriving = behind.map(|plane| way.across(plane));
                arriving
                    .select(way.landing_edge(), own.map(|plane| way.inside(plane)))
                    .equal(wanted)
            },
        );
    }
    Ok(tiles)
}

#[inline(always)]
fn link(tiling: &Tiling, tiles: &mut [Tile], root: usize, options: &Options) -> Result<()> {
    let (home, root) = (Patch::at(root), tiling.coords(root));
    let ([mut round, mut now, mut next], mut since_poll) = (<[WorkList; 3]>::default(), 0);
    tiles[home.word as usize].waiting = home.cells;
    next.push(home.word)?;
    while next.len > 0 {
        take_up_offers(tiles, &mut next, &mut now)?;
        while now.len > 0 {
            swap(&mut round, &mut now);
            now.len = 0;
            tally::add("tree", round.len);
            for batch in round.items().chunks(BATCH) {
                since_poll += batch.len();
                if since_poll >= POLL_INTERVAL {
                    since_poll = 0;
                    options.check_cancelled()?;
                }
                now.make_room(4 * batch.len())?;
                next.make_room(5 * batch.len())?;
                let stride = tiling.tile_strides()[1];
                let mut visitor =
                    Visitor { tiles: &mut *tiles, stride, now: now.end(), next: next.end() };
                for (place, &word) in batch.iter().enumerate() {
                    if let Some(&coming) = batch.get(place + LOOKAHEAD) {
                        each_way(|way| {
                            prefetch(visitor.tiles, way.beside(coming as usize, stride))
                        });
                    }
                    visitor.visit_from(root, word, tiling.corner(word));
                }
            }
        }
    }
    Ok(())
}

fn take_up_offers(tiles: &mut [Tile], next: &mut WorkList, now: &mut WorkList) -> Result<()> {
    now.make_room(next.len)?;
    let mut now = now.end();
    for &word in next.items() {
        let tile = &mut tiles[word as usize];
        now.push_if(tile.waiting & !tile.reached != 0, word);
        tile.reached |= tile.waiting;
    }
    next.len = 0;
    Ok(())
}

struct Visitor<'a> {
    tiles: &'a mut [Tile],
    stride: usize,
    now: End<'a, u32>,
    next: End<'a, u32>,
}

impl Visitor<'_> {
    /// Visits the tile whose first cell is at `top,left`, for a root at `row,col`.
    #[inline(always)]
    fn visit_from(&mut self, [_, row, col]: Coords, word: u32, [_, top, left]: Coords) {
        let side = TILE as u32;
        let leaving = [left <= col, left + side > col, top <= row, top + side > row];
        // With constant masks, the compiler drops half of a visit.
        let quadrant = |leaving: [bool; 4]| {
            (each_way(|way| u64::from(leaving[way as usize]).wrapping_neg()), leaving)
        };
        match leaving {
            [false, _, false, _] => self.visit(word, quadrant([false, true, false, true])),
            [false, _, _, false] => self.visit(word, quadrant([false, true, true, false])),
            [_, false, false, _] => self.visit(word, quadrant([true, false, false, true])),
            [_, false, _, false] => self.visit(word, quadrant([true, false, true, false])),
            _ => {
                let cols_before = |col: u32| first_cols(col.saturating_sub(left).min(side));
                let rows_before = |row: u32| first_rows(row.saturating_sub(top).min(side));
                let outward = [
                    cols_before(col),
                    !cols_before(col + 1),
                    rows_before(row),
                    !rows_before(row + 1),
                ];
                self.visit(word, (outward, leaving));
            }
        }
    }

    /// For each direction, `outward` has the cells on which a step that way is free, and `leaving`
    /// says whether one out of the tile is.
    #[inline(always)]
    fn visit(&mut self, word: u32, (outward, leaving): ([u64; 4], [bool; 4])) {
        let mut tile = self.tiles[word as usize];
        let (mut cells, had_offers) =
            (tile.waiting & tile.reached, tile.waiting & !tile.reached != 0);
        let room = each_way(|way| tile.tight[way as usize] & !tile.reached);
        let free = each_way(|way| room[way as usize] & outward[way as usize]);
        while any_way(|way| way.inside(cells) & free[way as usize]) & !cells != 0 {
            each_way(|way| cells = way.fill(cells, free[way as usize]));
        }
        tile.waiting &= !cells;
        tile.reached |= cells;
        each_way(
            #[inline(always)]
            |way| {
                let offers = way.inside(cells) & room[way as usize] & !cells;
                tile.enter(way, offers | way.inside(cells) & free[way as usize]);
                tile.waiting |= offers;
            },
        );
        self.next.push_if((tile.waiting != 0) & !had_offers, word);
        self.tiles[word as usize] = tile;

        each_way(
            #[inline(always)]
            |way| {
                let word = way.beside(word as usize, self.stride);
                let tile = &mut self.tiles[word];
                let fresh = way.across(cells) & tile.tight[way as usize] & !tile.reached;
                tile.enter(way, fresh);
                if leaving[way as usize] {
                    self.now
                        .push_if((fresh != 0) & (tile.waiting & tile.reached == 0), word as u32);
                    tile.reached |= fresh;
                } else {
                    self.next
                        .push_if((fresh != 0) & (tile.waiting & !tile.reached == 0), word as u32);
                }
                tile.waiting |= fresh;
            },
        );
    }
}

fn write_parents(tiling: &Tiling, backend: Backend, tiles: &[Tile], parents: &mut [i32]) {
    let cols = tiling.extents[2];
    backend.vectorized(
        #[inline(always)]
        || {
            for (row, parents) in parents.chunks_mut(cols).enumerate() {
                let tiles = &tiles[tiling.position([0, row as u32, 0]) / 64..];
                let (whole, rest) = parents.as_chunks_mut();
                for (number, (parents, tile)) in whole.iter_mut().zip(tiles).enumerate() {
                    *parents = parents_in_row(tile, row % TILE, row * cols + number * TILE, cols);
                }
                let last = parents_in_row(
                    &tiles[whole.len()],
                    row % TILE,
                    row * cols + whole.len() * TILE,
                    cols,
                );
                rest.copy_from_slice(&last[..rest.len()]);
            }
        },
    );
}

/// `first` is the index of the row's first cell.
#[inline(always)]
fn parents_in_row(tile: &Tile, row: usize, first: usize, cols: usize) -> [i32; TILE] {
    let bit = |plane: &u64, col: usize| {
        let column = bytemuck::bytes_of(plane)
            [if cfg!(target_endian = "little") { col } else { TILE - 1 - col }];
        i32::from(column) >> row & 1
    };
    let mut parents = [0; TILE];
    for (col, parent) in parents.iter_mut().enumerate() {
        let cell = (first + col) as i32;
        let stride = if bit(&tile.ways[1], col) == 1 { cols as i32 } else { 1 };
        let back = if bit(&tile.ways[0], col) == 1 { -stride } else { stride };
        *parent = cell.wrapping_add(back) | (bit(&tile.reached, col) - 1);
    }
    parents
}
