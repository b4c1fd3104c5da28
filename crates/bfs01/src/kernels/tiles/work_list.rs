//! A list that can be appended to without a branch: write the item, then count it or not.

use std::iter::repeat_n;

use crate::memory::{Grow, NoRoom};

#[derive(Debug, Default)]
pub(super) struct WorkList<T = u32> {
    slots: Vec<T>,
    pub len: usize,
}

impl<T: Copy + Default> WorkList<T> {
    #[inline(always)]
    pub fn items(&self) -> &[T] {
        &self.slots[..self.len]
    }

    /// Makes sure of `count` slots past the end.
    #[inline(always)]
    pub fn make_room(&mut self, count: usize) -> Result<(), NoRoom> {
        if self.slots.len() < self.len + count { self.grow(count) } else { Ok(()) }
    }

    #[cold]
    fn grow(&mut self, count: usize) -> Result<(), NoRoom> {
        self.slots.try_extend(repeat_n(T::default(), count.max(self.len / 8)))
    }

    /// The list's end, at which as many items can be written as it has room for.
    #[inline(always)]
    pub fn end(&mut self) -> End<'_, T> {
        End { slots: &mut self.slots, len: self.len, home: &mut self.len }
    }

    pub fn push(&mut self, item: T) -> Result<(), NoRoom> {
        self.make_room(1).map(|()| self.end().push_if(true, item))
    }

    pub fn swap_remove(&mut self, index: usize) -> T {
        self.len -= 1;
        self.slots.swap(index, self.len);
        self.slots[self.len]
    }
}

/// A [`WorkList`] on loan to a loop, which can keep its length in a register.
pub(super) struct End<'a, T> {
    pub slots: &'a mut [T],
    pub len: usize,
    home: &'a mut usize,
}

impl<T> End<'_, T> {
    #[inline(always)]
    pub fn push_if(&mut self, wanted: bool, item: T) {
        self.slots[self.len] = item;
        self.len += usize::from(wanted);
    }
}

impl<T> Drop for End<'_, T> {
    #[inline(always)]
    fn drop(&mut self) {
        *self.home = self.len;
    }
}
