//! The nearest source of every cell, on a plane with four neighbours.
//!
//! ```text
//! flood from all the sources, and keep each cell's level
//! for each source in turn, while a tile has pending cells:
//!     fill along the tile's tight moves, as far as no earlier source has been, and hand on its edges
//! ```
//!
//! Within one source's flood the order does not matter, so a tile is seldom visited more than twice.

use std::collections::VecDeque;
use std::mem::take;
use std::ops::ControlFlow;

use super::bitboard::Direction::{Down, Left, Right, Up};
use super::bitboard::each_way;
use super::field::Field;
use super::levels::Potential;
use super::side::Mark;
use super::tiling::Patch;
use super::{Scratch, Search, Visit};
use crate::ends::Roots;
use crate::kernels::tally;
use crate::memory::{Block, Grow};
use crate::options::Options;
use crate::{Distances, Result};

/// The number of tiles between two looks at the cancel callback.
const POLL_INTERVAL: usize = 1 << 14;

/// Gives the cells that are still without a source to one after another.
pub(crate) struct Claims<'a> {
    search: Search<'a>,
    potential: Potential<'a>,
    marks: Block<Mark>,
    queue: VecDeque<u32>,
    field: Field<'a>,
    options: &'a Options,
    visits: usize,
}

impl Search<'_> {
    /// The number that `claim` gives to each cell, as distances, on a grid that
    /// [suits](Self::suits_hadlock). `None` unless the roots all start level.
    pub fn nearest(
        &self,
        roots: Roots<'_>,
        options: &Options,
        claim: impl FnOnce(&mut Claims<'_>) -> Result<()>,
    ) -> Result<Option<Distances>> {
        if roots.next_level() != roots.last_level() {
            return Ok(None);
        }
        let (tiling, backend) =
            (&self.terrain.tiling, self.kernel.spread.as_ref().map(|own| own.backend));
        self.with_scratch(|Scratch { sides: [side, _], goals, .. }| {
            let (side, entered) = (side.cleared(tiling)?, goals.cleared(tiling)?);
            self.flood(
                side,
                roots,
                Some(entered),
                None,
                options,
                |_, _| ControlFlow::Continue(()),
            )?;
            let mut claims = Claims {
                search: *self,
                potential: side.levels.potential(&self.terrain.ground, None),
                marks: Block::zeroed(tiling.words)?,
                queue: VecDeque::new(),
                field: Field::new(tiling, backend)?,
                options,
                visits: 0,
            };
            claim(&mut claims)?;
            claims.field.finish(self.lattice.shape(), 0, options).map(Some)
        })
    }
}

impl Claims<'_> {
    /// `number` goes to all that `cells` lead to.
    pub fn spread(&mut self, number: u32, cells: impl Iterator<Item = u32>) -> Result<()> {
        for cell in cells {
            let Patch { word, cells } = Patch::at(self.search.position(cell));
            self.hand_on(word as usize, cells & self.potential.levels(word as usize).known())?;
        }
        while let Some(tile) = self.queue.pop_front() {
            if self.visits.is_multiple_of(POLL_INTERVAL) {
                self.options.check_cancelled()?;
            }
            self.visits += 1;
            tally::add("claims", 1);
            let cells = [self.visit(tile as usize)?];
            self.field.write(number.into(), Visit { words: &[tile], cells: &cells, entries: &[] });
        }
        Ok(())
    }

    /// Returns the cells that it claimed in the tile.
    #[inline(always)]
    fn visit(&mut self, tile: usize) -> Result<u64> {
        let (levels, before) = (self.potential.levels(tile), self.potential.levels_before(tile));
        let mark = &mut self.marks[tile];
        let room =
            each_way(|way| levels.map(|plane| way.inside(plane)).equal(before) & !mark.reached);
        let (mut cells, mut known) = (take(&mut mark.pending), 0);
        while cells != known {
            known = cells;
            for way in [Left, Up, Right, Down] {
                cells = way.fill(cells, room[way as usize]);
            }
        }
        mark.reached |= cells;
        let stride = self.search.terrain.tiling.tile_strides()[1];
        for way in [Left, Right, Up, Down] {
            let (next, arriving) =
                (way.beside(tile, stride), levels.map(|plane| way.across(plane & cells)));
            self.hand_on(next, arriving.equal(self.potential.levels_before(next)))?;
        }
        Ok(cells)
    }

    #[inline(always)]
    fn hand_on(&mut self, tile: usize, cells: u64) -> Result<()> {
        let mark = &mut self.marks[tile];
        let (fresh, was_idle) = (cells & !mark.reached, mark.pending == 0);
        (mark.reached, mark.pending) = (mark.reached | fresh, mark.pending | fresh);
        if (fresh != 0) & was_idle {
            self.queue.try_push(tile as u32)?;
        }
        Ok(())
    }
}
