//! The edges in the order in which they were given, packed small.

use crate::Result;
use crate::kernels::csr::columns::Columns;
use crate::memory::{self, Grow};

pub(super) struct Input {
    columns: [Packed; 3],
    len: usize,
    pub lengths: Option<Vec<f64>>,
}

impl Input {
    pub fn new(edges: Columns<'_>, lengths: Option<&[f64]>) -> Result<Self> {
        let len = edges.tails.len();
        let columns = [
            Packed::new(len, |edge| edges.tails[edge])?,
            Packed::new(len, |edge| edges.heads[edge])?,
            Packed::new(len, |edge| edges.values.get(edge))?,
        ];
        // Without its sign, -0.0 sorts as 0 does.
        let lengths = lengths.map(|own| memory::collect(own.iter().map(|length| length.abs())));
        Ok(Self { columns, len, lengths: lengths.transpose()? })
    }

    /// Each edge as `(from, to, value)`.
    pub fn iter(&self) -> impl Iterator<Item = (u32, u32, u32)> {
        let [tails, heads, values] = &self.columns;
        (0..self.len).map(|edge| (tails.get(edge), heads.get(edge), values.get(edge)))
    }

    pub fn value(&self, edge: u32) -> u32 {
        self.columns[2].get(edge as usize)
    }

    #[inline]
    pub fn length(&self, edge: u32) -> f64 {
        self.lengths.as_ref().map_or(1.0, |lengths| lengths[edge as usize])
    }
}

/// Numbers in blocks of 64, each as its excess over the least of its block, in as few bits as that
/// block needs: frame-of-reference coding. A block of `w` bits a number fills `w` words.
struct Packed {
    /// The least number and the first word of each block, and of one past the last.
    blocks: Vec<(u32, u32)>,
    words: Vec<u64>,
}

impl Packed {
    fn new(len: usize, number: impl Fn(usize) -> u32) -> Result<Self> {
        let (mut blocks, mut words) = (memory::with_room(len.div_ceil(64) + 1)?, Vec::new());
        for first in (0..len).step_by(64) {
            let block: [u32; 64] = std::array::from_fn(|at| number((first + at).min(len - 1)));
            let least = block.iter().fold(u32::MAX, |least, &own| least.min(own));
            let width =
                u32::BITS - block.iter().fold(0, |all, own| all | (own - least)).leading_zeros();
            let (mut packed, mut word) = ([0; 33], 0);
            for (at, own) in (0..).zip(block) {
                let (bit, excess) = (at * width, u64::from(own - least));
                word |= excess << (bit % 64);
                packed[bit as usize / 64] = word;
                if bit % 64 + width >= 64 {
                    word = excess >> (64 - bit % 64);
                }
            }
            blocks.push((least, words.len() as u32));
            words.try_extend(packed[..width as usize].iter().copied())?;
        }
        blocks.push((0, words.len() as u32));
        // A number is read from two words.
        words.try_extend([0; 2])?;
        Ok(Self { blocks, words })
    }

    #[inline(always)]
    fn get(&self, index: usize) -> u32 {
        let (least, first) = self.blocks[index / 64];
        let width = (self.blocks[index / 64 + 1].1 - first) as usize;
        let bit = index % 64 * width;
        let pair = &self.words[first as usize + bit / 64..][..2];
        let bits = (u128::from(pair[1]) << 64 | u128::from(pair[0])) >> (bit % 64);
        least + (bits as u64 & ((1 << width) - 1)) as u32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_of_every_width_come_back() {
        let mut rng = fastrand::Rng::with_seed(1);
        for (width, len) in
            (0..=32).flat_map(|width| [0, 1, 63, 64, 65, 200].map(|len| (width, len)))
        {
            let spread = ((1u64 << width) - 1) as u32;
            let least = rng.u32(..=u32::MAX - spread);
            let numbers = Vec::from_iter((0..len).map(|_| least + rng.u32(..=spread)));
            let packed = Packed::new(len, |at| numbers[at]).unwrap();
            assert!((0..len).all(|at| packed.get(at) == numbers[at]), "{len} of {width} bits");
            assert!(packed.words.len() <= len.div_ceil(64) * width + 2);
        }
    }
}
