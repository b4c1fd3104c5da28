//! A set of nodes, one bit each.

use crate::{Result, memory};

/// Bit `v % 64` of word `v / 64` stands for node `v`.
pub(crate) struct Bits {
    pub words: Vec<u64>,
}

impl Bits {
    pub fn new(nodes: usize) -> Result<Self> {
        Ok(Self { words: memory::sparse(nodes.div_ceil(64))? })
    }

    #[inline]
    pub fn contains(&self, node: u32) -> bool {
        contains(&self.words, node)
    }

    /// Adds `node`, and says whether it is new.
    #[inline]
    pub fn insert(&mut self, node: u32) -> bool {
        insert(&mut self.words, node)
    }

    #[inline]
    pub fn remove(&mut self, node: u32) {
        self.words[node as usize / 64] &= !(1 << (node % 64));
    }

    /// Empties the set, given a list of its members, in time that follows the list's length.
    pub fn clear(&mut self, members: impl ExactSizeIterator<Item = u32>) {
        if members.len() > self.words.len() / 8 {
            self.words.fill(0);
        } else {
            members.for_each(|node| self.words[node as usize / 64] = 0);
        }
    }

    /// The members in increasing order.
    pub fn iter(&self) -> impl Iterator<Item = u32> {
        self.words.iter().enumerate().flat_map(|(index, &word)| members(index, word))
    }
}

// Hot loops call these two on a slice, whose address and length then stay in registers.

#[inline]
pub(crate) fn contains(words: &[u64], node: u32) -> bool {
    words[node as usize / 64] >> (node % 64) & 1 != 0
}

#[inline]
pub(crate) fn insert(words: &mut [u64], node: u32) -> bool {
    let (word, bit) = (&mut words[node as usize / 64], 1 << (node % 64));
    let new = *word & bit == 0;
    *word |= bit;
    new
}

/// The nodes that `word` holds when it is word number `index` of a set.
#[inline]
pub(crate) fn members(index: usize, mut word: u64) -> impl Iterator<Item = u32> + Clone {
    std::iter::from_fn(move || {
        (word != 0).then(|| {
            let bit = word.trailing_zeros();
            word &= word - 1;
            index as u32 * 64 + bit
        })
    })
}

/// Packs 64 bytes, each 0 or 1, into a word.
#[inline]
pub(crate) fn pack(bytes: &[u8; 64]) -> u64 {
    let eights = bytes.as_chunks().0.iter().rev();
    transposed(eights.fold(0, |word, &eight| word << 1 | u64::from_le_bytes(eight)))
}

/// Exchanges bit `i` of byte `j` with bit `j` of byte `i`.
#[inline(always)]
fn transposed(word: u64) -> u64 {
    // Swaps the blocks off the diagonal: of single bits, of 2x2 and of 4x4.
    let swaps = [(7, 0x00aa_00aa_00aa_00aa), (14, 0x0000_cccc_0000_cccc), (28, 0xf0f0_f0f0)];
    swaps.into_iter().fold(word, |word, (shift, blocks)| {
        let differing = (word ^ word >> shift) & blocks;
        word ^ differing ^ differing << shift
    })
}
