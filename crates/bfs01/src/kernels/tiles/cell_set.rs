//! A set of cells that can be tested a word at a time.

use super::tiling::{Patch, Position, Tiling};
use crate::Result;
use crate::kernels::lattice::Bounds;
use crate::memory::{self, Grow};

/// A set of cells, and the box around it.
#[derive(Debug, Default)]
pub(super) struct CellSet {
    words: Vec<u64>,
    in_use: Vec<u32>,
    pub bounds: Bounds,
}

impl CellSet {
    /// Empties the set, in time proportional to what it held.
    #[inline]
    pub fn cleared(&mut self, tiling: &Tiling) -> Result<&mut Self> {
        if self.words.is_empty() {
            self.words = memory::sparse(tiling.words)?;
        }
        self.in_use.drain(..).for_each(|word| self.words[word as usize] = 0);
        self.bounds = Bounds::default();
        Ok(self)
    }

    #[inline]
    pub fn insert(&mut self, tiling: &Tiling, patch: Patch) -> Result<()> {
        if patch.cells != 0 {
            let word = &mut self.words[patch.word as usize];
            if *word == 0 {
                self.in_use.try_push(patch.word)?;
            }
            *word |= patch.cells;
            self.bounds = self.bounds.join(tiling.bounds(patch));
        }
        Ok(())
    }

    #[inline]
    pub fn patches(&self) -> impl Iterator<Item = Patch> {
        self.in_use.iter().map(|&word| Patch { word, cells: self.words[word as usize] })
    }

    #[inline(always)]
    pub fn word(&self, word: usize) -> u64 {
        self.words[word]
    }

    #[inline(always)]
    pub fn contains(&self, position: Position) -> bool {
        self.words[position / 64] >> (position % 64) & 1 == 1
    }
}
