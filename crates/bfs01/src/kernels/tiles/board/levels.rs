//! The level of each visited state, a bit plane to a binary digit.
//!
//! A one-way move can lead back any number of levels, so unlike a grid's they must be kept whole.

use crate::Result;
use crate::kernels::tiles::Visit;
use crate::kernels::tiles::tiling::Position;
use crate::kernels::trail::Trail;
use crate::memory::{Block, Grow};

/// Two digits to an array, lowest first. There are as many as the highest level needs.
#[derive(Debug, Default)]
pub(super) struct Levels(Vec<Block<[u64; 2]>>);

impl Levels {
    /// Clears the words of two floods.
    pub fn forget(&mut self, trails: [&Trail; 2]) {
        let [Some(forward), Some(backward)] = trails.map(Trail::indices) else {
            return self.0.clear();
        };
        for digits in &mut self.0 {
            forward.iter().chain(backward).for_each(|&word| digits[word as usize] = [0; 2]);
        }
    }

    #[inline]
    pub fn record(&mut self, words: usize, level: u64, visit: Visit<'_>) -> Result<()> {
        while level >> (2 * self.0.len()) != 0 {
            self.0.try_push(Block::zeroed(words)?)?;
        }
        for (pair, digits) in
            self.0.iter_mut().enumerate().filter(|(pair, _)| level >> (2 * pair) & 3 != 0)
        {
            let (digits, [low, high]) = (&mut digits[..], planes(level, pair));
            for (&word, &cells) in visit.words.iter().zip(visit.cells) {
                let digits = &mut digits[word as usize];
                *digits = [digits[0] | cells & low, digits[1] | cells & high];
            }
        }
        Ok(())
    }

    /// The cells of a word that are on `level`. One that has not been visited reads as 0.
    #[inline(always)]
    pub fn on(&self, word: usize, level: u64) -> u64 {
        let (mut cells, mut rest) = (u64::MAX, level);
        for digits in &self.0 {
            let ([low, high], digits) = (planes(rest, 0), digits[word]);
            cells &= !(digits[0] ^ low | digits[1] ^ high);
            rest >>= 2;
        }
        if rest == 0 { cells } else { 0 }
    }

    #[inline]
    pub fn at(&self, position: Position) -> u64 {
        self.0.iter().rev().fold(0, |level, digits| {
            let [low, high] = digits[position / 64].map(|plane| plane >> (position % 64) & 1);
            level << 2 | high << 1 | low
        })
    }
}

/// Two digits of `level`, each in every cell.
#[inline(always)]
fn planes(level: u64, pair: usize) -> [u64; 2] {
    [0, 1].map(|digit| (level >> (2 * pair + digit) & 1).wrapping_neg())
}
