//! The levels of many searches, kept as bit planes and spread into rows at the end.
//!
//! Writing each distance as it is found would touch a different row for every bit. Instead, plane
//! `k` holds bit `k` of one more than the level, for all the searches at once; zero is "not
//! reached". Source `4j + b` of a group of 32 has bit `j` of byte `b`, so one shift and one mask
//! take a bit of four neighbouring rows, a byte each.

use crate::threads;

use crate::Result;
use crate::RowValue;
use crate::memory::{prefetch, zeroed};
use crate::options::Options;

/// The rows that share a bit position, one to each byte.
const ROWS: usize = 4;
const LOW_BITS: u32 = 0x0101_0101;

/// A set of searches: `N` groups of 32.
pub(super) type Word<const N: usize> = [u32; N];

pub(super) trait Searches: Copy {
    fn of_source(index: usize) -> Self;
    fn with(self, other: Self) -> Self;
    fn without(self, other: Self) -> Self;

    /// Whether this set has a search that `other` lacks.
    fn exceeds(self, other: Self) -> bool;

    #[inline]
    fn add(&mut self, other: Self) {
        *self = self.with(other);
    }
}

impl<const N: usize> Searches for Word<N> {
    fn of_source(index: usize) -> Self {
        let mut word = [0; N];
        word[index / 32] = 1 << (index % ROWS * 8 + index % 32 / ROWS);
        word
    }

    #[inline]
    fn with(self, other: Self) -> Self {
        std::array::from_fn(|group| self[group] | other[group])
    }

    #[inline]
    fn without(self, other: Self) -> Self {
        std::array::from_fn(|group| self[group] & !other[group])
    }

    #[inline]
    fn exceeds(self, other: Self) -> bool {
        self.without(other).iter().fold(0, |any, group| any | group) != 0
    }
}

/// Nodes are stored in blocks, each with one array for each group, so that recording a node and
/// writing a row both stay within a few cache lines at a time.
const BLOCK: usize = 256;

pub(super) struct Planes<const N: usize> {
    nodes: usize,
    planes: Vec<Vec<[u32; BLOCK]>>,
}

impl<const N: usize> Planes<N> {
    /// One more than a level must fit in a byte.
    pub const MAX_LEVEL: usize = 254;

    pub fn new(nodes: usize) -> Self {
        Self { nodes, planes: Vec::new() }
    }

    /// Notes that the searches `gained(node)` reach each of `nodes` at `level`. Returns them all.
    pub fn record(
        &mut self,
        level: usize,
        nodes: &[u32],
        mut gained: impl FnMut(usize) -> Word<N>,
    ) -> Result<Word<N>> {
        let code = level + 1;
        if code.is_power_of_two() {
            self.planes.push(zeroed(self.nodes.div_ceil(BLOCK) * N)?);
        }
        let set = self.planes.iter_mut().enumerate().filter(|(bit, _)| code >> bit & 1 == 1);
        let mut planes: Vec<_> = set.map(|(_, plane)| &mut plane[..]).collect();
        Ok(nodes.iter().fold([0; N], |all, &node| {
            let (node, word) = (node as usize, gained(node as usize));
            for plane in &mut planes {
                // The processor does not foresee these strides, so each node fetches a bit of the next block.
                prefetch(plane.as_flattened(), (node + BLOCK) * N);
                plane[node / BLOCK * N..][..N]
                    .iter_mut()
                    .zip(word)
                    .for_each(|(group, bits)| group[node % BLOCK] |= bits);
            }
            all.with(word)
        }))
    }

    /// Writes a row for each search, given the level at which each started.
    pub fn write<T: RowValue>(
        &self,
        matrix: &mut [T],
        starts: &[usize],
        options: &Options,
    ) -> Result<()> {
        let limit = options.limit().min(Self::MAX_LEVEL as u64) as u32;
        threads::try_chunks(matrix, ROWS * self.nodes, |index, rows| {
            let (group, shift) = (index * ROWS / 32, index % (32 / ROWS));
            for (block, first) in (0..self.nodes).step_by(BLOCK).enumerate() {
                let mut codes = [0; BLOCK];
                for (bit, plane) in self.planes.iter().enumerate() {
                    let words = &plane[block * N + group];
                    codes
                        .iter_mut()
                        .zip(words)
                        .for_each(|(code, word)| *code |= (word >> shift & LOW_BITS) << bit);
                }
                for (byte, row) in rows.chunks_mut(self.nodes).enumerate() {
                    let start_code = starts[index * ROWS + byte] as u32 + 1;
                    for (slot, code) in row[first..].iter_mut().zip(&codes) {
                        let distance = (code >> (8 * byte) & 0xff).wrapping_sub(start_code);
                        *slot = T::from_level(if distance > limit { -1 } else { distance as i32 });
                    }
                }
            }
            options.check_cancelled()
        })
    }
}
