//! What a flood leaves behind for tracing a path.
//!
//! The distances of neighbouring cells differ by at most one, so the level modulo 3 is enough to
//! tell a tight move.

use super::Visit;
use super::terrain::Ground;
use super::tiling::Position;
use crate::Result;
use crate::kernels::trail::Trail;
use crate::memory::Block;

/// A number modulo 3 for each of 64 cells, as 1, 2 or 3 in two bit planes. A cell with none has 0.
#[derive(Clone, Copy, Debug, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct Residues {
    low: u64,
    high: u64,
}

impl Residues {
    /// `number` in every cell.
    #[inline(always)]
    pub fn splat(number: u64) -> Self {
        let plane = |is_set: bool| u64::from(is_set).wrapping_neg();
        Self { low: plane(number % 3 != 1), high: plane(!number.is_multiple_of(3)) }
    }

    /// The cells that have a number.
    #[inline(always)]
    pub fn known(self) -> u64 {
        self.low | self.high
    }

    /// Gives `cells`, which have no other number, theirs from `numbers`.
    #[inline(always)]
    pub fn write(&mut self, cells: u64, numbers: Self) {
        self.low |= numbers.low & cells;
        self.high |= numbers.high & cells;
    }

    /// The cells that have a number here, and the same one in `other`.
    #[inline(always)]
    pub fn equal(self, other: Self) -> u64 {
        !(self.low ^ other.low | self.high ^ other.high) & self.known()
    }

    /// Moves or masks the cells.
    #[inline(always)]
    pub fn map(self, rearrange: impl Fn(u64) -> u64) -> Self {
        Self { low: rearrange(self.low), high: rearrange(self.high) }
    }

    /// Those of `cells` from here, and the rest from `others`.
    #[inline(always)]
    pub fn select(self, cells: u64, others: Self) -> Self {
        let mut both = others.map(|plane| plane & !cells);
        both.write(cells, self);
        both
    }

    /// One less in each of `cells`.
    #[inline(always)]
    pub fn less_one(self, cells: u64) -> Self {
        Self { low: self.low ^ self.high, high: self.low }.select(cells, self)
    }

    fn negated(self) -> Self {
        Self { low: self.low ^ self.high, high: self.high }
    }

    #[inline(always)]
    pub fn has(self, position: Position, number: u64) -> bool {
        let [low, high] = [self.low, self.high].map(|plane| plane >> (position % 64) & 1);
        low + 2 * high == number % 3 + 1
    }

    /// The number of one cell, in every cell.
    #[inline(always)]
    pub fn of(self, position: Position) -> Self {
        self.map(|plane| (plane >> (position % 64) & 1).wrapping_neg())
    }
}

/// Each array is empty until a path needs it.
#[derive(Debug, Default)]
pub(super) struct Levels {
    levels: Block<Residues>,
    /// See [`Potential::entries`]. Once there, they are kept up with the levels.
    entries: Block<u64>,
}

impl Levels {
    pub fn prepare(&mut self, words: usize, with_entries: bool) -> Result<()> {
        if self.levels.is_empty() {
            self.levels = Block::zeroed(words)?;
        }
        if with_entries && self.entries.is_empty() {
            self.entries = Block::zeroed(words)?;
        }
        Ok(())
    }

    pub fn forget(&mut self, trail: &Trail) {
        // Given back, the memory need not be cleared again after each search for a cost.
        let Some(words) = trail.indices().filter(|_| !self.levels.is_empty()) else {
            *self = Self::default();
            return;
        };
        let (levels, entries) = (&mut self.levels[..], &mut self.entries[..]);
        for word in words.iter().map(|&word| word as usize) {
            levels[word] = Residues::default();
            entries.get_mut(word).into_iter().for_each(|entries| *entries = 0);
        }
    }

    #[inline(always)]
    pub fn record(&mut self, level: u64, visit: Visit<'_>) {
        let (levels, entries, level) =
            (&mut self.levels[..], &mut self.entries[..], Residues::splat(level));
        for (&word, &cells) in visit.words.iter().zip(visit.cells) {
            levels[word as usize].write(cells, level);
        }
        if !entries.is_empty() {
            visit
                .words
                .iter()
                .zip(visit.entries)
                .for_each(|(&word, &cells)| entries[word as usize] |= cells);
        }
    }

    /// A cell that is `level` from a target, itself counted, is `cost - level` plus its own cost from
    /// a source if it lies on a path of `cost`.
    #[inline]
    pub fn absorb(&mut self, backward: &Self, word: usize, ground: Ground, cost: u64) {
        let to_go = backward.levels[word];
        if to_go.known() != 0 {
            let less_cost = (0..cost % 3).fold(to_go, |to_go, _| to_go.less_one(u64::MAX));
            self.levels[word].write(u64::MAX, less_cost.less_one(ground.walls()).negated());
        }
    }

    /// The levels, with `unreached` for each free cell that has none.
    pub fn potential<'a>(&'a self, ground: &'a [Ground], unreached: Option<u64>) -> Potential<'a> {
        let unreached = unreached.map_or_else(Residues::default, Residues::splat);
        Potential { levels: &self.levels, entries: &self.entries, ground, unreached }
    }
}

/// A level for each cell, such that a move is *tight* if it costs the rise in level.
///
/// Any path of tight moves from a source to a target is a cheapest one, since its costs add up to
/// the same rise. So the levels of other cells need not be their distances.
#[derive(Clone, Copy)]
pub(super) struct Potential<'a> {
    levels: &'a [Residues],
    entries: &'a [u64],
    ground: &'a [Ground],
    unreached: Residues,
}

impl Potential<'_> {
    #[inline(always)]
    pub fn levels(&self, word: usize) -> Residues {
        let mut levels = self.levels[word];
        levels.write(self.ground[word].free & !levels.known(), self.unreached);
        levels
    }

    /// For each cell, the level from which a move into it is tight.
    #[inline(always)]
    pub fn levels_before(&self, word: usize) -> Residues {
        self.levels(word).less_one(!self.ground[word].free)
    }

    pub fn knows(&self, position: Position) -> bool {
        self.levels(position / 64).of(position).known() != 0
    }

    /// The cells that the flood came to from another word, or from the level before.
    #[inline(always)]
    pub fn entries(&self, word: usize) -> u64 {
        self.entries[word]
    }
}
