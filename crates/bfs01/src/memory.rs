//! Allocation that can fail, large arrays, and hints to the memory system.
//!
//! Whatever grows with the input is allocated here, so that a refusal is an error and not an abort.
//!
//! Neither hint changes any value, so each one's safe twin is to leave it out.
#![allow(unsafe_code)]

use std::collections::{BinaryHeap, VecDeque};
use std::ops::{Deref, DerefMut};

use bytemuck::{Pod, Zeroable};

use crate::{Error, Result};

#[cfg(any(target_os = "linux", all(feature = "mmap", any(unix, windows))))]
const HUGE_PAGE: usize = 2 << 20;

/// The system refused this many bytes. Unlike an [`Error`] it is `Copy`, so a loop that cannot
/// return early can keep it in a flag.
#[derive(Clone, Copy, Debug)]
pub(crate) struct NoRoom(usize);

impl NoRoom {
    #[cold]
    fn for_items<T>(count: usize) -> Self {
        Self(count.saturating_mul(size_of::<T>()))
    }
}

impl From<NoRoom> for Error {
    #[cold]
    fn from(NoRoom(bytes): NoRoom) -> Self {
        Self::OutOfMemory { bytes }
    }
}

/// Growth that can fail.
pub(crate) trait Grow<T> {
    /// Makes sure that `more` items can be added without allocating.
    fn make_room(&mut self, more: usize) -> Result<(), NoRoom>;

    fn try_push(&mut self, item: T) -> Result<(), NoRoom>;

    #[inline]
    fn try_extend(&mut self, items: impl IntoIterator<Item = T>) -> Result<(), NoRoom>
    where
        Self: Extend<T>,
    {
        let mut items = items.into_iter();
        let (fewest, most) = items.size_hint();
        self.make_room(fewest)?;
        if most != Some(fewest) {
            return items.try_for_each(|item| self.try_push(item));
        }
        self.extend(items);
        Ok(())
    }
}

macro_rules! grow {
    ($($list:ident by $push:ident $(: $bound:ident)?),*) => {$(
        impl<T $(: $bound)?> Grow<T> for $list<T> {
            #[inline]
            fn make_room(&mut self, more: usize) -> Result<(), NoRoom> {
                self.try_reserve(more).map_err(|_| {
                    NoRoom::for_items::<T>(self.len().saturating_add(more.max(self.len())))
                })
            }

            #[inline(always)]
            fn try_push(&mut self, item: T) -> Result<(), NoRoom> {
                #[cold]
                #[inline(never)]
                fn grow_and_push<T $(: $bound)?>(list: &mut $list<T>, item: T) -> Result<(), NoRoom> {
                    list.make_room(1).map(|()| list.$push(item))
                }
                if self.len() == self.capacity() {
                    return grow_and_push(self, item);
                }
                self.$push(item);
                Ok(())
            }
        }
    )*};
}

grow!(Vec by push, BinaryHeap by push: Ord, VecDeque by push_back);

#[inline]
pub(crate) fn collect<T>(items: impl IntoIterator<Item = T>) -> Result<Vec<T>, NoRoom> {
    let mut list = Vec::new();
    list.try_extend(items).map(|()| list)
}

/// Makes sure that `more` entries can be added without allocating.
pub(crate) fn make_map_room<K: Eq + std::hash::Hash, V>(
    map: &mut foldhash::HashMap<K, V>,
    more: usize,
) -> Result<(), NoRoom> {
    map.try_reserve(more).map_err(|_| NoRoom::for_items::<(K, V)>(map.len().saturating_mul(2)))
}

/// An empty list that can take `len` items without allocating.
pub(crate) fn with_room<T>(len: usize) -> Result<Vec<T>, NoRoom> {
    let mut list = Vec::new();
    list.make_room(len).map(|()| list)
}

/// `len` copies of `value`, on huge pages where the system has them.
pub(crate) fn filled<T: Clone>(len: usize, value: T) -> Result<Vec<T>, NoRoom> {
    let mut array = with_room(len)?;
    advise_huge_pages(array.spare_capacity_mut());
    array.resize(len, value);
    Ok(array)
}

/// A stable sort, which needs a buffer; if there is no room for that, an unstable one.
#[inline]
pub(crate) fn sort_by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    if items.is_sorted_by_key(&key) {
    } else if items.len() < 256 || with_room::<T>(items.len()).map(std::hint::black_box).is_ok() {
        items.sort_by_key(key);
    } else {
        items.sort_unstable_by_key(key);
    }
}

/// Zeros that take memory only where they are written.
pub(crate) fn sparse<T: Zeroable>(len: usize) -> Result<Vec<T>> {
    bytemuck::try_zeroed_vec(len).map_err(|()| NoRoom::for_items::<T>(len).into())
}

/// Zeros on huge pages, where the system has them: for arrays that will mostly be written.
pub(crate) fn zeroed<T: Zeroable>(len: usize) -> Result<Vec<T>> {
    let mut array = sparse(len)?;
    advise_huge_pages(&mut array);
    Ok(array)
}

#[cfg(all(target_os = "linux", not(miri)))]
fn advise_huge_pages<T>(array: &mut [T]) {
    let start = array.as_mut_ptr().cast::<u8>();
    let skipped = start.align_offset(HUGE_PAGE);
    let advised = size_of_val(array).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
    if advised > 0 {
        // SAFETY: the range lies inside `array`, and this advice leaves its contents alone.
        // A refusal only means ordinary pages.
        unsafe { libc::madvise(start.add(skipped).cast(), advised, libc::MADV_HUGEPAGE) };
    }
}

#[cfg(not(all(target_os = "linux", not(miri))))]
fn advise_huge_pages<T>(_: &mut [T]) {}

/// Zeros for a working array that is read all over, where misses in the page table cost the most.
///
/// A `Vec` of a few megabytes often comes from used heap, already on small pages. This is mapped
/// afresh, where there are memory maps.
#[derive(Debug)]
pub(crate) enum Block<T> {
    Small(Vec<T>),
    #[cfg(all(feature = "mmap", any(unix, windows)))]
    Mapped {
        pages: memmap2::MmapMut,
        bytes: std::ops::Range<usize>,
    },
}

impl<T: Pod> Block<T> {
    pub fn zeroed(len: usize) -> Result<Self> {
        Self::new(len, advise_huge_pages)
    }

    /// On small pages: for an array of which a search may write only a thin band.
    pub fn sparse(len: usize) -> Result<Self> {
        Self::new(len, |_| {})
    }

    #[allow(unused_variables, reason = "without memory maps there is nothing to advise")]
    fn new(len: usize, advise: fn(&mut [u8])) -> Result<Self> {
        #[cfg(all(feature = "mmap", any(unix, windows)))]
        if let bytes @ HUGE_PAGE.. = len.saturating_mul(size_of::<T>()) {
            let mut pages = memmap2::MmapMut::map_anon(bytes.saturating_add(HUGE_PAGE))
                .map_err(|_| NoRoom(bytes))?;
            let start = pages.as_ptr().addr().wrapping_neg() % HUGE_PAGE;
            advise(&mut pages[start..start + bytes]);
            return Ok(Self::Mapped { pages, bytes: start..start + bytes });
        }
        sparse(len).map(Self::Small)
    }
}

impl<T: Pod> Deref for Block<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        match self {
            Self::Small(array) => array,
            #[cfg(all(feature = "mmap", any(unix, windows)))]
            Self::Mapped { pages, bytes } => bytemuck::cast_slice(&pages[bytes.clone()]),
        }
    }
}

impl<T: Pod> DerefMut for Block<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        match self {
            Self::Small(array) => array,
            #[cfg(all(feature = "mmap", any(unix, windows)))]
            Self::Mapped { pages, bytes } => bytemuck::cast_slice_mut(&mut pages[bytes.clone()]),
        }
    }
}

impl<T: Pod> Clone for Block<T> {
    fn clone(&self) -> Self {
        Self::Small(self.to_vec())
    }
}

impl<T> Default for Block<T> {
    fn default() -> Self {
        Self::Small(Vec::new())
    }
}

/// Asks the processor to fetch `array[index]`. An index past the end is harmless.
#[inline(always)]
pub(crate) fn prefetch<T>(array: &[T], index: usize) {
    Whereabouts::of(array).prefetch(index);
}

#[inline(always)]
fn prefetch_address(address: usize) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch never faults, whatever the address, and every x86-64 has SSE.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::without_provenance(address));
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = address;
}

/// Where an array lies, for fetching from one that is borrowed elsewhere.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Whereabouts {
    start: usize,
    item_size: usize,
}

impl Whereabouts {
    #[inline(always)]
    pub fn of<T>(array: &[T]) -> Self {
        Self { start: array.as_ptr().addr(), item_size: size_of::<T>() }
    }

    #[inline(always)]
    pub fn prefetch(self, index: usize) {
        prefetch_address(self.start.wrapping_add(index.wrapping_mul(self.item_size)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hints_change_no_value() {
        let len = 3 << 20;
        let hinted = zeroed::<u16>(len).unwrap();
        [0, len - 1, len, usize::MAX].into_iter().for_each(|index| prefetch(&hinted, index));
        assert!(hinted == vec![0; len]);
        assert!(*Block::<u16>::zeroed(len).unwrap() == *hinted);
    }

    #[test]
    fn an_impossible_array_is_an_error() {
        assert!(matches!(zeroed::<u64>(usize::MAX / 2), Err(Error::OutOfMemory { .. })));
    }
}
