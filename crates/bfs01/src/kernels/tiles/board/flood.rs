//! Reaches the states of a board level by level, from one end.
//!
//! ```text
//! for each level:
//!     the offers that no free move has beaten become pending
//!     while a layer has tiles with pending cells, for sixteen of them at a time:
//!         spread the cells by the free moves inside the tile, until they stop growing
//!         hand on the other moves: the free ones as pending cells, the paid ones as offers
//! ```
//!
//! Invariant: a reached state's distance is final, and is the present level if the state is pending.
//! Every move out of a state that is reached and not pending ends on one that is reached or offered.

use std::mem::swap;

use super::BoardKernel;
use super::visit::{BATCH, Batch};
use crate::Result;
use crate::kernels::tally;
use crate::kernels::tiles::Visit;
use crate::kernels::tiles::flood::BestFirst;
use crate::kernels::tiles::tiling::Patch;
use crate::kernels::tiles::work_list::WorkList;
use crate::kernels::trail::Trail;
use crate::memory::{Block, Grow};
use crate::options::Options;

/// The number of batches between two looks at the cancel callback.
const POLL_INTERVAL: usize = 1 << 11;

/// The state of 64 cells of one layer.
#[derive(Clone, Copy, Debug, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(16))]
pub(super) struct Mark {
    pub reached: u64,
    /// Those that are also reached are pending. The others are offered the next level.
    pub waiting: u64,
}

impl Mark {
    /// Adds cells that free moves and paid moves lead to, and says which of the two kinds are the first.
    #[inline(always)]
    pub fn take_in(&mut self, free: u64, paid: u64) -> [bool; 2] {
        let Self { reached, waiting } = *self;
        let (free, paid) = (free & !reached, paid & !(reached | free));
        *self = Self { reached: reached | free, waiting: waiting | free | paid };
        [(free != 0) & (waiting & reached == 0), (paid != 0) & (waiting & !reached == 0)]
    }

    #[inline(always)]
    pub fn visited(self) -> u64 {
        self.reached & !self.waiting
    }
}

/// The words of one layer that have waiting cells.
#[derive(Debug, Default)]
pub(super) struct Lists {
    pub now: WorkList,
    /// A word may be here twice, or have lost its offers to free moves.
    pub next: WorkList,
}

/// The memory of a flood.
#[derive(Debug, Default)]
pub(super) struct Side {
    pub marks: Block<Mark>,
    pub lists: Vec<Lists>,
    /// The words that are being visited, all of one layer.
    round: WorkList,
    /// The words that have been visited.
    pub trail: Trail,
    batch: Batch,
}

impl Side {
    /// Lets a free or a paid move end on `patch`, which is in `layer`.
    pub fn take_in(&mut self, layer: usize, patch: Patch, cost: u32) -> Result<()> {
        let (free, paid) = if cost == 0 { (patch.cells, 0) } else { (0, patch.cells) };
        match self.marks[patch.word as usize].take_in(free, paid) {
            [true, _] => Ok(self.lists[layer].now.push(patch.word)?),
            [_, true] => Ok(self.lists[layer].next.push(patch.word)?),
            _ => Ok(()),
        }
    }
}

pub(super) struct Flood<'a> {
    kernel: &'a BoardKernel,
    is_reversed: bool,
    options: &'a Options,
    pub side: &'a mut Side,
    pub best_first: Option<BestFirst<'a>>,
    pub level: u64,
    /// That of the round.
    pub layer: usize,
    /// How much of the round has been visited.
    cursor: usize,
    batches: usize,
    /// The number of tiles visited.
    pub work: usize,
}

impl<'a> Flood<'a> {
    /// Forgets the side's last search, in time proportional to what it visited.
    pub fn new(
        kernel: &'a BoardKernel,
        side: &'a mut Side,
        is_reversed: bool,
        options: &'a Options,
    ) -> Result<Self> {
        let Side { marks, lists, round, trail, .. } = side;
        if marks.is_empty() {
            lists.try_extend((lists.len()..kernel.rules.len()).map(|_| Lists::default()))?;
            (*trail, *marks) =
                (Trail::new(kernel.tiling.words)?, Block::zeroed(kernel.tiling.words)?);
        }
        for list in lists.iter_mut().flat_map(|Lists { now, next }| [now, next]).chain([round]) {
            trail.extend(list.items());
            list.len = 0;
        }
        trail.erase(marks);
        Ok(Self {
            kernel,
            is_reversed,
            options,
            side,
            best_first: None,
            level: 0,
            layer: 0,
            cursor: 0,
            batches: 0,
            work: 0,
        })
    }

    /// Has the next level start from `patch` too.
    pub fn offer(&mut self, patch: Patch) -> Result<()> {
        self.side.take_in(self.kernel.tiling.coords(patch.first())[0] as usize, patch, 1)
    }

    pub fn has_offers(&self) -> bool {
        self.side.lists.iter().any(|lists| lists.next.len > 0)
    }

    /// Takes up the offers, and says whether `others` have reached any of those states.
    pub fn open_level(&mut self, level: u64, others: &[Mark]) -> Result<bool> {
        let (marks, mut shared) = (&mut self.side.marks[..], 0);
        for Lists { now, next } in self.side.lists.iter_mut().filter(|lists| lists.next.len > 0) {
            debug_assert_eq!(now.len, 0, "the level before is closed");
            now.make_room(next.len)?;
            let mut now = now.end();
            for &word in next.items() {
                let mark = &mut marks[word as usize];
                let seeds = mark.waiting & !mark.reached;
                mark.reached |= seeds;
                now.push_if(seeds != 0, word);
                shared |= others.get(word as usize).map_or(0, |other| other.reached & seeds);
            }
            next.len = 0;
        }
        self.level = level;
        self.best_first.iter_mut().for_each(BestFirst::open_level);
        Ok(shared != 0)
    }

    /// Visits the next batch of tiles; `None` once the level is closed.
    #[inline]
    pub fn visit(&mut self) -> Result<Option<Visit<'_>>> {
        let Side { marks, lists, round, trail, batch } = self.side;
        if self.cursor == round.len {
            let mut layers = (self.layer..lists.len()).chain(0..self.layer);
            let Some(layer) = layers.find(|&layer| lists[layer].now.len > 0) else {
                return Ok(None);
            };
            (round.len, self.cursor, self.layer) = (0, 0, layer);
            let now = &mut lists[layer].now;
            match self.best_first.as_mut().and_then(|guide| guide.choose(now.items())) {
                Some(index) => round.push(now.swap_remove(index))?,
                None => swap(round, now),
            }
        }
        if self.batches.is_multiple_of(POLL_INTERVAL) {
            self.options.check_cancelled()?;
        }
        let start = self.cursor;
        self.cursor = round.len.min(start + BATCH);
        let (words, coming) = round.items()[start..].split_at(self.cursor - start);
        trail.extend(words);
        batch.visit(self.kernel, self.is_reversed, self.layer, [words, coming], marks, lists)?;
        (self.work, self.batches) = (self.work + words.len(), self.batches + 1);
        tally::add(self.kernel.name(), words.len());

        if let Some(plane) = self.kernel.exceptions.cells {
            let special = self.kernel.planes.tiles(plane);
            for place in start..self.cursor {
                let (word, cells) =
                    (self.side.round.items()[place], self.side.batch.cells[place - start]);
                let patch = Patch {
                    word,
                    cells: cells & special[word as usize - self.layer * self.kernel.layer_stride()],
                };
                if patch.cells != 0 {
                    self.kernel.each_exception(patch, self.is_reversed, &mut |_, exception| {
                        let to = Patch::at(self.kernel.tiling.position(exception.to));
                        self.side.take_in(exception.to[0] as usize, to, exception.cost)
                    })?;
                }
            }
        }
        let (words, cells) = (
            &self.side.round.items()[start..self.cursor],
            &self.side.batch.cells[..self.cursor - start],
        );
        Ok(Some(Visit { words, cells, entries: &[] }))
    }
}
