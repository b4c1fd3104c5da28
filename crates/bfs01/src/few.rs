//! A list that allocates nothing while it holds one item, as the ends of most queries do.

use std::ops::{Deref, DerefMut};
use std::{mem, slice};

use crate::memory::{self, Grow, NoRoom};

/// Unlike the small vectors of other crates, it is covariant in `T`, and so keeps `Query` so.
#[derive(Clone, Debug)]
pub(crate) enum Few<T> {
    One(T),
    Many(Vec<T>),
}

impl<T> Default for Few<T> {
    fn default() -> Self {
        Self::Many(Vec::new())
    }
}

impl<T> Few<T> {
    #[inline]
    pub fn try_push(&mut self, item: T) -> Result<(), NoRoom> {
        match self {
            Self::Many(items) if !items.is_empty() => return items.try_push(item),
            Self::Many(_) => *self = Self::One(item),
            Self::One(_) => {
                if let Self::One(first) = mem::take(self) {
                    *self = Self::Many(vec![first, item]);
                }
            }
        }
        Ok(())
    }

    /// Empty if memory is refused, which is noted in `room`.
    #[inline]
    pub fn map<U>(&self, replace: impl Fn(&T) -> U, room: &mut Result<(), NoRoom>) -> Few<U> {
        match self {
            Self::One(item) => Few::One(replace(item)),
            Self::Many(items) => {
                Few::Many(memory::collect(items.iter().map(replace)).unwrap_or_else(|refused| {
                    *room = Err(refused);
                    Vec::new()
                }))
            }
        }
    }

    #[inline]
    pub fn try_extend(&mut self, items: impl IntoIterator<Item = T>) -> Result<(), NoRoom> {
        items.into_iter().try_for_each(|item| self.try_push(item))
    }
}

impl<T> Deref for Few<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        match self {
            Self::One(item) => slice::from_ref(item),
            Self::Many(items) => items,
        }
    }
}

impl<T> DerefMut for Few<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        match self {
            Self::One(item) => slice::from_mut(item),
            Self::Many(items) => items,
        }
    }
}
