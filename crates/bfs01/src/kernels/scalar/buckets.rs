//! A monotone bucket queue whose memory does not grow with the largest cost.
//!
//! Near totals have a bucket each, in a ring. Far ones wait in a radix heap, which files a total
//! under the highest bit in which it differs from the last total taken out; each time an entry is
//! filed again it moves to a lower bit.

use std::mem::{replace, take};

use crate::kernels::bits::members;
use crate::memory::{Grow, NoRoom};

/// The ring has 64 buckets for each of `WORDS`.
#[derive(Debug)]
pub(crate) struct Buckets<E, const WORDS: usize = 1> {
    /// Empty until the first push: a 0/1 search never pays for it.
    ring: Vec<Vec<E>>,
    occupied: [u64; WORDS],
    far: RadixHeap<E>,
}

impl<E, const WORDS: usize> Default for Buckets<E, WORDS> {
    fn default() -> Self {
        let far = RadixHeap { bins: Vec::new(), occupied: 0, last_taken: 0 };
        Self { ring: Vec::new(), occupied: [0; WORDS], far }
    }
}

impl<E: Copy, const WORDS: usize> Buckets<E, WORDS> {
    /// A total less than this far above the current level goes into the ring.
    const RING: u64 = 64 * WORDS as u64;

    /// Empties the buckets, and keeps their memory.
    pub fn clear(&mut self) {
        slots(replace(&mut self.occupied, [0; WORDS])).for_each(|slot| self.ring[slot].clear());
        for bit in members(0, take(&mut self.far.occupied)) {
            let bin = &mut self.far.bins[bit as usize];
            bin.entries.clear();
            bin.cheapest = u64::MAX;
        }
        self.far.last_taken = 0;
    }

    /// The caller has checked that `level + cost` does not overflow.
    #[inline]
    pub fn push(&mut self, level: u64, cost: u32, entry: E) -> Result<(), NoRoom> {
        let total = level + u64::from(cost);
        if u64::from(cost) >= Self::RING {
            return self.far.push(total, entry);
        }
        if self.ring.is_empty() {
            self.ring.resize(Self::RING as usize, Vec::new());
        }
        let slot = (total % Self::RING) as usize;
        self.occupied[slot / 64] |= 1 << (slot % 64);
        self.ring[slot].try_push(entry)
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.occupied.iter().fold(self.far.occupied, |any, word| any | word) == 0
    }

    /// The cheapest total that waits, given that none is below `level`.
    pub fn cheapest(&self, level: u64) -> Option<u64> {
        let word = |ahead: usize| {
            u128::from(self.occupied[((level % Self::RING) as usize / 64 + ahead) % WORDS])
        };
        let near = (0..WORDS).find_map(|ahead| {
            let next_64 = ((word(ahead + 1) << 64 | word(ahead)) >> (level % 64)) as u64;
            (next_64 != 0).then(|| level + 64 * ahead as u64 + u64::from(next_64.trailing_zeros()))
        });
        near.into_iter().chain(self.far.cheapest()).min()
    }

    /// Moves the entries of `level`, which is at most the cheapest total, into `due`.
    pub fn take(&mut self, level: u64, due: &mut Vec<E>) -> Result<(), NoRoom> {
        let slot = (level % Self::RING) as usize;
        if self.occupied[slot / 64] & 1 << (slot % 64) != 0 {
            self.occupied[slot / 64] &= !(1 << (slot % 64));
            due.make_room(self.ring[slot].len())?;
            due.append(&mut self.ring[slot]);
        }
        if self.far.cheapest() == Some(level) {
            self.far.take_cheapest(due)?;
        }
        Ok(())
    }

    /// Every entry with its total, in no order.
    pub fn iter(&self, level: u64) -> impl Iterator<Item = (E, u64)> + '_ {
        let near = slots(self.occupied).flat_map(move |slot| {
            let total = level + (slot as u64).wrapping_sub(level) % Self::RING;
            self.ring[slot].iter().map(move |&entry| (entry, total))
        });
        let bins = members(0, self.far.occupied).map(|bit| &self.far.bins[bit as usize]);
        near.chain(bins.flat_map(|bin| bin.entries.iter().copied()))
    }
}

fn slots<const WORDS: usize>(occupied: [u64; WORDS]) -> impl Iterator<Item = usize> {
    (0..WORDS).flat_map(move |word| members(word, occupied[word])).map(|slot| slot as usize)
}

#[derive(Debug)]
struct RadixHeap<E> {
    bins: Vec<Bin<E>>,
    occupied: u64,
    /// Below every total in the heap.
    last_taken: u64,
}

#[derive(Clone, Debug)]
struct Bin<E> {
    entries: Vec<(E, u64)>,
    cheapest: u64,
}

impl<E: Copy> RadixHeap<E> {
    fn push(&mut self, total: u64, entry: E) -> Result<(), NoRoom> {
        debug_assert!(total > self.last_taken, "totals must only rise");
        if self.bins.is_empty() {
            self.bins.resize(u64::BITS as usize, Bin { entries: Vec::new(), cheapest: u64::MAX });
        }
        let bit = (total ^ self.last_taken).ilog2();
        let bin = &mut self.bins[bit as usize];
        bin.cheapest = bin.cheapest.min(total);
        self.occupied |= 1 << bit;
        bin.entries.try_push((entry, total))
    }

    fn cheapest(&self) -> Option<u64> {
        self.bins.get(self.occupied.trailing_zeros() as usize).map(|bin| bin.cheapest)
    }

    fn take_cheapest(&mut self, due: &mut Vec<E>) -> Result<(), NoRoom> {
        let bit = self.occupied.trailing_zeros() as usize;
        self.occupied &= !(1 << bit);
        self.last_taken = replace(&mut self.bins[bit].cheapest, u64::MAX);
        let mut entries = take(&mut self.bins[bit].entries);
        for (entry, total) in entries.drain(..) {
            if total == self.last_taken {
                due.try_push(entry)?;
            } else {
                self.push(total, entry)?;
            }
        }
        self.bins[bit].entries = entries;
        Ok(())
    }
}
