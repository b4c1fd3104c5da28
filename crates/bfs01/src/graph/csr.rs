//! Compressed sparse rows, and the counting sort that builds them.

use std::ops::Range;
use std::sync::OnceLock;

use bytemuck::Pod;

use super::jobs::{self, Tuning};
use crate::Result;
use crate::memory::{prefetch, zeroed};

/// Entries that may be read past the end of the last row, so that a kernel can copy a fixed
/// number of entries from any row.
pub(super) const PADDING: usize = 32;

/// Entries that the sort places at once: enough to keep many cache misses in flight.
const BATCH: usize = 256;

/// Every sorting thread reads all the input, so more than these gain nothing.
const MAX_SORTERS: usize = 8;

/// Rows of entries, stored end to end.
pub(super) struct Csr<T> {
    /// Row `r` is `entries[offsets[r]..offsets[r + 1]]`.
    pub offsets: Vec<u32>,
    pub entries: Vec<T>,
}

/// `(row, entry)` pairs that can be read several times, by several threads.
pub(super) trait Pairs<T>: Iterator<Item = (u32, T)> + Clone + Sync {}

impl<T, I: Iterator<Item = (u32, T)> + Clone + Sync> Pairs<T> for I {}

/// `(tail, head, cost)` triples that can be read several times, by several threads.
pub(super) trait ArcList: Iterator<Item = (u32, u32, u32)> + Clone + Sync {}

impl<I: Iterator<Item = (u32, u32, u32)> + Clone + Sync> ArcList for I {}

/// The same arcs, each from its head to its tail.
pub(super) fn turned(arcs: impl ArcList) -> impl ArcList {
    arcs.map(|(tail, head, cost)| (head, tail, cost))
}

/// The content of `cell`, built now if need be.
///
/// Threads that race each build their own. Waiting instead could deadlock, as a thread of the pool
/// takes up other searches while it waits for its helpers.
pub(super) fn get_or_build<T>(cell: &OnceLock<T>, build: impl FnOnce() -> Result<T>) -> Result<&T> {
    match cell.get() {
        Some(built) => Ok(built),
        None => build().map(|built| cell.get_or_init(|| built)),
    }
}

impl<T: Pod + Send> Csr<T> {
    /// Sorts at most `u32::MAX` pairs into `rows` rows, keeping their order within a row.
    pub fn sort(rows: usize, pairs: impl Pairs<T>, tuning: Tuning) -> Result<Self> {
        let mut offsets = zeroed::<u32>(rows + 1)?;
        let cursors = &mut offsets[1..];
        pairs.clone().for_each(|(row, _)| cursors[row as usize] += 1);
        let mut len = 0;
        for cursor in cursors.iter_mut() {
            len += std::mem::replace(cursor, len);
        }

        // Each cursor moves from the start of its row to the end, which is the next row's start.
        let mut entries = zeroed::<T>(len as usize + PADDING)?;
        let sorters = tuning.helpers(len as usize / 4).min(MAX_SORTERS);
        let shares = Share::split(cursors, &mut entries[..len as usize], sorters);
        jobs::run(shares, |share| share.fill(pairs.clone()));
        Ok(Self { offsets, entries })
    }
}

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

/// A run of rows that one thread fills.
struct Share<'a, T> {
    first_row: u32,
    first_entry: u32,
    cursors: &'a mut [u32],
    entries: &'a mut [T],
}

impl<'a, T: Pod> Share<'a, T> {
    /// Cuts the rows into `count` shares with about as many entries each.
    fn split(mut cursors: &'a mut [u32], mut entries: &'a mut [T], count: usize) -> Vec<Self> {
        let (mut first_row, mut first_entry) = (0, 0);
        let mut shares = Vec::with_capacity(count);
        for left in (1..=count).rev() {
            let goal = first_entry + (entries.len() / left) as u32;
            let rows = cursors.partition_point(|&start| start < goal);
            let len = cursors.get(rows).map_or(entries.len(), |&end| (end - first_entry) as usize);
            let (own_cursors, own_entries);
            (own_cursors, cursors) = cursors.split_at_mut(rows);
            (own_entries, entries) = entries.split_at_mut(len);
            shares.push(Self {
                first_row,
                first_entry,
                cursors: own_cursors,
                entries: own_entries,
            });
            first_row += rows as u32;
            first_entry += len as u32;
        }
        shares
    }

    fn fill(mut self, pairs: impl Pairs<T>) {
        let (first_row, rows) = (self.first_row, self.cursors.len() as u32);
        let mut batch = [(0, T::zeroed()); BATCH];
        let len = pairs.fold(0, |mut len, (row, entry)| {
            let row = row.wrapping_sub(first_row);
            batch[len % BATCH] = (row, entry);
            len += usize::from(row < rows);
            if len == BATCH {
                self.place(&mut batch);
                len = 0;
            }
            len
        });
        self.place(&mut batch[..len]);
    }

    #[inline(never)]
    fn place(&mut self, batch: &mut [(u32, T)]) {
        for (key, _) in batch.iter_mut() {
            let cursor = &mut self.cursors[*key as usize];
            *key = *cursor - self.first_entry;
            *cursor += 1;
            prefetch(self.entries, *key as usize);
        }
        for &mut (position, entry) in batch {
            self.entries[position as usize] = entry;
        }
    }
}
