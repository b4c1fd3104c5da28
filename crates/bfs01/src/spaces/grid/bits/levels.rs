//! What a search leaves behind for tracing a path.
//!
//! The distances of neighbouring cells differ by at most one, so the level modulo 3 is enough to
//! tell a tight move.

use super::Visit;
use super::layout::{Position, split};
use crate::Result;
use crate::memory::{self, Block};

/// A level modulo 3, as 1, 2 or 3. An unvisited cell reads as 0.
pub(super) type Code = u8;

pub(super) fn code(level: u64) -> Code {
    (level % 3) as Code + 1
}

/// The code of the level `cost` below that of `code`.
#[inline(always)]
pub(super) fn code_before(code: Code, cost: u32) -> Code {
    [[0, 1, 2, 3], [0, 3, 1, 2]][cost as usize & 1][code as usize & 3]
}

#[derive(Clone, Copy, Debug, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Planes {
    low: u64,
    high: u64,
    entries: u64,
}

/// Empty until a path is asked for.
#[derive(Debug, Default)]
pub(super) struct Levels {
    planes: Block<Planes>,
    /// Half a byte a cell, in which the trace notes its way.
    notes: Vec<[u8; 32]>,
}

impl Levels {
    pub fn prepare(&mut self, words: usize) -> Result<()> {
        if self.planes.is_empty() {
            *self = Self { planes: Block::zeroed(words)?, notes: memory::sparse(words)? };
        }
        Ok(())
    }

    pub fn forget(&mut self, word: usize) {
        if let Some(planes) = self.planes.get_mut(word) {
            (*planes, self.notes[word]) = Default::default();
        }
    }

    #[inline(always)]
    pub fn record(&mut self, level: u64, visit: Visit<'_>) {
        let [low, high] = [1, 2].map(|bit| if code(level) & bit == 0 { 0 } else { u64::MAX });
        for ((&word, &cells), &entries) in visit.words.iter().zip(visit.cells).zip(visit.entries) {
            let planes = &mut self.planes[word as usize];
            planes.low |= cells & low;
            planes.high |= cells & high;
            planes.entries |= entries;
        }
    }

    #[inline(always)]
    pub fn reader(&mut self) -> Reader<'_> {
        Reader { planes: &mut self.planes, notes: &mut self.notes }
    }
}

/// [`Levels`] as the trace reads them, a cell at a time.
pub(super) struct Reader<'a> {
    planes: &'a mut [Planes],
    notes: &'a mut [[u8; 32]],
}

impl Reader<'_> {
    #[inline(always)]
    pub fn code(&self, position: Position) -> Code {
        let shift = position % 64;
        self.planes
            .get(position / 64)
            .map_or(0, |planes| (planes.low >> shift & 1 | (planes.high >> shift & 1) << 1) as Code)
    }

    /// Whether the search came to this cell from inside its own word.
    #[inline(always)]
    pub fn was_flooded(&self, position: Position) -> bool {
        let (word, bit) = split(position);
        let planes = self.planes[word];
        (planes.low | planes.high) & !planes.entries & bit != 0
    }

    #[inline(always)]
    pub fn note(&self, position: Position) -> u8 {
        self.notes[position / 64][position % 64 / 2] >> (position % 2 * 4) & 0xf
    }

    /// Notes a cell and wipes its level, so that no move to it looks tight again.
    #[inline(always)]
    pub fn settle(&mut self, position: Position, note: u8) {
        let (word, bit) = split(position);
        self.planes[word].low &= !bit;
        self.planes[word].high &= !bit;
        self.set_note(position, note);
    }

    /// A cell takes one note only.
    #[inline(always)]
    pub fn set_note(&mut self, position: Position, note: u8) {
        self.notes[position / 64][position % 64 / 2] |= note << (position % 2 * 4);
    }
}
