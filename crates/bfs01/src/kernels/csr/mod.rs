//! Compressed sparse rows, and the counting sort that builds them.
//!
//! A plain counting sort misses the cache twice for each entry of a large, shuffled input. So such
//! an input is first dealt into buckets of neighbouring rows, and each bucket is then sorted within
//! the cache. Both passes run on all threads, and give the same order on any number of them.

pub(crate) mod columns;

use std::ops::Range;
use std::sync::OnceLock;

use bytemuck::Pod;

use self::columns::{Columns, for_part};
use crate::memory::{self, prefetch, zeroed};
use crate::{Result, threads};

/// Entries that may be read past the end of the last row, so that a kernel can copy a fixed
/// number of entries from any row.
pub(crate) const PADDING: usize = 32;

/// Few enough that the ends of all the buckets stay in the cache. There are more only if a bucket
/// would otherwise have more rows than 16 bits can number.
const BUCKETS: usize = 256;

/// The parts in which a large input is dealt.
const PARTS: usize = 64;

/// Rows of entries, stored end to end.
pub(crate) struct Csr<T> {
    /// Row `r` is `entries[offsets[r]..offsets[r + 1]]`.
    pub offsets: Vec<u32>,
    pub entries: Vec<T>,
}

impl<T: Pod + Send + Sync> Csr<T> {
    /// Sorts at most `u32::MAX` arcs into `rows` rows. `key` gives an arc's row and its entry.
    /// `grain` is the least work, in arcs, that is worth a thread.
    pub fn sort(rows: usize, arcs: &[Columns<'_>], key: impl Key<T>, grain: usize) -> Result<Self> {
        debug_assert!(u32::try_from(columns::count(arcs)).is_ok(), "offsets have 32 bits");
        let shift = rows.div_ceil(BUCKETS).next_power_of_two().ilog2().min(u16::BITS);
        let mut offsets = zeroed::<u32>(rows + 1)?;
        let mut entries = zeroed(columns::count(arcs) + PADDING)?;
        let cursors = &mut offsets[1..];
        if rows > 4 * grain && is_shuffled(arcs, shift) {
            sort_by_buckets(arcs, key, shift, cursors, &mut entries)?;
        } else {
            // Both arcs of an undirected edge are then placed while their rows are in the cache.
            let (parts, entries) = (columns::count(arcs).div_ceil(grain), &mut entries[..]);
            (0..parts).for_each(|part| count_part(arcs, (part, parts), key, cursors));
            counts_to_starts(cursors, 0);
            (0..parts).for_each(|part| place_part(arcs, (part, parts), key, cursors, entries));
        }
        Ok(Self { offsets, entries })
    }
}

/// A function from the tail, the head and the value of an arc to its row and its entry.
pub(crate) trait Key<T>: Fn(u32, u32, u32) -> (u32, T) + Copy + Send + Sync {}

impl<T, F: Fn(u32, u32, u32) -> (u32, T) + Copy + Send + Sync> Key<T> for F {}

impl<T> Csr<T> {
    pub fn rows(&self) -> usize {
        self.offsets.len() - 1
    }

    #[inline]
    pub fn span(&self, row: u32) -> Range<usize> {
        self.offsets[row as usize] as usize..self.offsets[row as usize + 1] as usize
    }

    #[inline]
    pub fn row(&self, row: u32) -> &[T] {
        &self.entries[self.span(row)]
    }
}

/// Whether the tails of neighbouring arcs are often a bucket or more apart, going by a sample.
fn is_shuffled(arcs: &[Columns<'_>], shift: u32) -> bool {
    arcs.iter().any(|Columns { tails, .. }| {
        let sample = tails.windows(2).step_by((tails.len() / 256) | 1);
        4 * sample.clone().filter(|pair| pair[0].abs_diff(pair[1]) >> shift != 0).count()
            > sample.count()
    })
}

#[inline(never)]
fn count_part<T>(
    arcs: &[Columns<'_>],
    (part, parts): (usize, usize),
    key: impl Key<T>,
    counts: &mut [u32],
) {
    for_part(arcs, part, parts, move |tail, head, value| {
        counts[key(tail, head, value).0 as usize] += 1
    });
}

#[inline(never)]
fn place_part<T>(
    arcs: &[Columns<'_>],
    (part, parts): (usize, usize),
    key: impl Key<T>,
    cursors: &mut [u32],
    entries: &mut [T],
) {
    for_part(arcs, part, parts, move |tail, head, value| {
        place(key(tail, head, value), cursors, 0, entries)
    });
}

/// Points each cursor at the start of its row, the first at `first`.
fn counts_to_starts(cursors: &mut [u32], first: u32) {
    cursors.iter_mut().fold(first, |start, cursor| start + std::mem::replace(cursor, start));
}

/// Each cursor thus ends up at the end of its row, which is the offset of the next.
#[inline(always)]
fn place<T>((row, entry): (u32, T), cursors: &mut [u32], first: u32, entries: &mut [T]) {
    let position = cursors[row as usize];
    cursors[row as usize] = position + 1;
    entries[(position - first) as usize] = entry;
}

fn sort_by_buckets<T: Pod + Send + Sync>(
    arcs: &[Columns<'_>],
    key: impl Key<T>,
    shift: u32,
    cursors: &mut [u32],
    mut entries: &mut [T],
) -> Result<()> {
    let buckets = cursors.len().div_ceil(1 << shift);
    let sizes = threads::map((0..PARTS).collect(), |part| {
        let mut sizes = memory::sparse(buckets)?;
        for_part(arcs, part, PARTS, |tail, head, value| {
            sizes[(key(tail, head, value).0 >> shift) as usize] += 1
        });
        Ok(sizes)
    });
    let sizes: Vec<Vec<usize>> = sizes.into_iter().collect::<Result<_>>()?;

    // The entries are dealt by bucket, and within one by part. `rows` has their rows in the bucket.
    let mut rows = zeroed::<u16>(columns::count(arcs))?;
    let (mut free_rows, mut free_entries) = (&mut rows[..], &mut *entries);
    let slots = (0..PARTS).map(|part| Ok((part, memory::with_room(buckets)?)));
    let mut slots: Vec<_> = slots.collect::<Result<_>>()?;
    for bucket in 0..buckets {
        for ((_, slots), sizes) in slots.iter_mut().zip(&sizes) {
            let size = sizes[bucket];
            slots.push((
                0,
                threads::claim(&mut free_rows, size),
                threads::claim(&mut free_entries, size),
            ));
        }
    }
    threads::map(slots, |(part, mut slots)| {
        let slots = &mut slots[..];
        for_part(arcs, part, PARTS, move |tail, head, value| {
            let (row, entry) = key(tail, head, value);
            let (len, rows, entries) = &mut slots[(row >> shift) as usize];
            prefetch(rows, *len + 32);
            prefetch(entries, *len + 16);
            (rows[*len], entries[*len]) = ((row & ((1 << shift) - 1)) as u16, entry);
            *len += 1;
        });
    });

    let mut end = 0;
    let buckets = cursors.chunks_mut(1 << shift).enumerate().map(|(bucket, cursors)| {
        let size = sizes.iter().map(|sizes| sizes[bucket]).sum();
        end += size;
        (end - size, cursors, threads::claim(&mut entries, size))
    });
    let sorted = threads::map(buckets.collect(), |(first, cursors, entries)| {
        let (rows, dealt) =
            (&rows[first..][..entries.len()], memory::collect(entries.iter().copied())?);
        rows.iter().for_each(|&row| cursors[usize::from(row)] += 1);
        counts_to_starts(cursors, first as u32);
        for (&row, entry) in rows.iter().zip(dealt) {
            place((row.into(), entry), cursors, first as u32, entries);
        }
        Ok(())
    });
    sorted.into_iter().collect()
}

/// The content of `cell`, built now if need be.
///
/// Threads that race each build their own. Waiting instead could deadlock, as a thread of the pool
/// takes up other searches while it waits for its workers.
pub(crate) fn get_or_build<T>(cell: &OnceLock<T>, build: impl FnOnce() -> Result<T>) -> Result<&T> {
    match cell.get() {
        Some(built) => Ok(built),
        None => build().map(|built| cell.get_or_init(|| built)),
    }
}
