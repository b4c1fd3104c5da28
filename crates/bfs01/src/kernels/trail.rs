//! Where a search has written, so that the next can clear just that.

use crate::memory::{self, NoRoom};

/// Once a search has written more than this share of an array, clearing all of it is cheap.
const SHARE: usize = 16;

/// A list of indices, until there are too many to be worth a list.
#[derive(Debug, Default)]
pub(crate) struct Trail {
    /// It never outgrows its first capacity.
    indices: Vec<u32>,
    is_full: bool,
}

impl Trail {
    /// For an array of `len` entries.
    pub fn new(len: usize) -> Result<Self, NoRoom> {
        Ok(Self { indices: memory::with_room(len / SHARE + 64)?, is_full: false })
    }

    #[inline(always)]
    pub fn extend(&mut self, indices: &[u32]) {
        self.is_full |= indices.len() > self.indices.capacity() - self.indices.len();
        if !self.is_full {
            self.indices.extend_from_slice(indices);
        }
    }

    pub fn give_up(&mut self) {
        self.is_full = true;
    }

    /// `None` if any entry may have been written.
    pub fn indices(&self) -> Option<&[u32]> {
        (!self.is_full).then_some(&self.indices)
    }

    /// Restores what was written in `array` to its default, and starts afresh.
    pub fn erase<T: Copy + Default>(&mut self, array: &mut [T]) {
        match self.indices() {
            Some(indices) => indices.iter().for_each(|&index| array[index as usize] = T::default()),
            None => array.fill(T::default()),
        }
        self.indices.clear();
        self.is_full = false;
    }
}
