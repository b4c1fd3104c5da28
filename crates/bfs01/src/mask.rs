//! A set of nodes, at a bit each.

use std::fmt;
use std::sync::Arc;

use crate::kernels::bits;
use crate::{Error, Result, memory};

/// A set of the nodes of a space, to be the sources or the targets of a [`Query`](crate::Query).
///
/// It has a bit for each node, in order of id: for a grid, row-major order. Clones share the bits.
///
/// ```
/// use bfs01::{Grid, Mask, Query};
///
/// let cells = [0u8, 1, 1, 0, 1, 1];
/// let floor = Mask::from_fn(cells.len(), |cell| cells[cell] == 0)?;
/// let way_in = Query::new().source_mask(floor).target((1, 2));
/// assert_eq!(Grid::new(&[2, 3], &cells)?.cost(&way_in)?, Some(2));
/// # Ok::<(), bfs01::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Mask {
    /// The bits past `len` are clear.
    words: Arc<Vec<u64>>,
    len: usize,
    count: usize,
}

impl Mask {
    /// The nodes among `0..len` that `is_member` accepts. It is asked of each in turn.
    pub fn from_fn(len: usize, mut is_member: impl FnMut(usize) -> bool) -> Result<Self> {
        let word = |first: usize| {
            let mut bytes = [0; 64];
            let nodes = bytes.iter_mut().zip(first..len);
            nodes.for_each(|(byte, node)| *byte = is_member(node).into());
            bits::pack(&bytes)
        };
        Self::from_words(len, memory::collect((0..len).step_by(64).map(word))?)
    }

    /// The nodes whose entry is true.
    pub fn from_bools(members: &[bool]) -> Result<Self> {
        let (whole, rest) = bytemuck::cast_slice::<_, u8>(members).as_chunks();
        let mut last = [0; 64];
        last[..rest.len()].copy_from_slice(rest);
        let words = whole.iter().chain(Some(&last).filter(|_| !rest.is_empty())).map(bits::pack);
        Self::from_words(members.len(), memory::collect(words)?)
    }

    /// The nodes `v` below `len` for which bit `v % 64` of word `v / 64` is set.
    pub fn from_words(len: usize, mut words: Vec<u64>) -> Result<Self> {
        if u32::try_from(len).is_err() {
            return Err(Error::TooLarge { what: "nodes in a mask", limit: u32::MAX.into() });
        }
        let (needed, given) = (len.div_ceil(64), words.len());
        if given != needed {
            let reason = format!("a mask of {len} nodes takes {needed} words, not {given}");
            return Err(Error::invalid(reason));
        }
        if let Some(last) = words.last_mut() {
            *last &= u64::MAX >> (len.wrapping_neg() % 64);
        }
        let count = words.iter().map(|word| word.count_ones() as usize).sum();
        Ok(Self { words: Arc::new(words), len, count })
    }

    /// The number of nodes, members or not.
    #[expect(clippy::len_without_is_empty, reason = "it would be taken for `count() == 0`")]
    pub fn len(&self) -> usize {
        self.len
    }

    /// The number of members.
    pub fn count(&self) -> usize {
        self.count
    }

    /// Whether `node` is a member.
    #[inline]
    pub fn contains(&self, node: usize) -> bool {
        self.bits_at(node) & 1 != 0
    }

    /// The members in rising order.
    pub fn iter(&self) -> impl Iterator<Item = usize> + Clone + '_ {
        self.ids().map(|id| id as usize)
    }

    /// The bits, as [`from_words`](Self::from_words) takes them.
    pub fn words(&self) -> &[u64] {
        &self.words
    }

    pub(crate) fn ids(&self) -> impl Iterator<Item = u32> + Clone + '_ {
        self.words.iter().enumerate().flat_map(|(index, &word)| bits::members(index, word))
    }

    /// So many copies, end to end.
    pub(crate) fn repeated(&self, copies: usize) -> Result<Self> {
        let len = self.len * copies;
        let mut words: Vec<u64> = memory::sparse(len.div_ceil(64) + 1)?;
        for start in (0..len).step_by(self.len) {
            for (index, &word) in (start / 64..).zip(self.words()).filter(|(_, word)| **word != 0) {
                let shifted = u128::from(word) << (start % 64);
                words[index] |= shifted as u64;
                words[index + 1] |= (shifted >> 64) as u64;
            }
        }
        words.pop();
        Self::from_words(len, words)
    }

    /// The bits of the 64 nodes from `first` on.
    #[inline]
    pub(crate) fn bits_at(&self, first: usize) -> u64 {
        match self.words.get(first / 64..) {
            Some(&[low, high, ..]) => {
                ((u128::from(high) << 64 | u128::from(low)) >> (first % 64)) as u64
            }
            Some(&[last]) => last >> (first % 64),
            _ => 0,
        }
    }
}

impl fmt::Debug for Mask {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Mask({} of {})", self.count, self.len)
    }
}
