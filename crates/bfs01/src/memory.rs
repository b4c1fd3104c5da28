//! Large arrays, and hints to the memory system.
//!
//! Neither hint changes any value, so each one's safe twin is to leave it out.
#![allow(unsafe_code)]

use std::ops::{Deref, DerefMut};

use bytemuck::{Pod, Zeroable};
use memmap2::MmapMut;

use crate::{Error, Result};

const HUGE_PAGE: usize = 2 << 20;

/// Zeros that take memory only where they are written.
pub(crate) fn sparse<T: Zeroable>(len: usize) -> Result<Vec<T>> {
    bytemuck::try_zeroed_vec(len)
        .map_err(|()| Error::OutOfMemory { bytes: len.saturating_mul(size_of::<T>()) })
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
/// A `Vec` of a few megabytes often comes from used heap, already on small pages. This is mapped afresh.
#[derive(Debug)]
pub(crate) enum Block<T> {
    Small(Vec<T>),
    Mapped { pages: MmapMut, bytes: std::ops::Range<usize> },
}

impl<T: Pod> Block<T> {
    pub fn zeroed(len: usize) -> Result<Self> {
        let bytes = len.saturating_mul(size_of::<T>());
        if bytes < HUGE_PAGE {
            return sparse(len).map(Self::Small);
        }
        let mut pages = MmapMut::map_anon(bytes.saturating_add(HUGE_PAGE))
            .map_err(|_| Error::OutOfMemory { bytes })?;
        let start = pages.as_ptr().addr().wrapping_neg() % HUGE_PAGE;
        advise_huge_pages(&mut pages[start..start + bytes]);
        Ok(Self::Mapped { pages, bytes: start..start + bytes })
    }
}

impl<T: Pod> Deref for Block<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        match self {
            Self::Small(array) => array,
            Self::Mapped { pages, bytes } => bytemuck::cast_slice(&pages[bytes.clone()]),
        }
    }
}

impl<T: Pod> DerefMut for Block<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        match self {
            Self::Small(array) => array,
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
    let address = array.as_ptr().wrapping_add(index);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch never faults, whatever the address, and every x86-64 has SSE.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(address.cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = address;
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
