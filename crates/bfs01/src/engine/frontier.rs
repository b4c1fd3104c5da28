//! The deque of 0-1 BFS, held as its two halves so that entries need not carry their cost.

use std::collections::VecDeque;

use super::buckets::Buckets;
use super::entry::Entry;

/// Everything that is queued. `front` costs exactly `level`, and `back` one more.
#[derive(Debug)]
pub(crate) struct Frontier<E> {
    level: u64,
    front: VecDeque<E>,
    back: Vec<E>,
    /// In a fewest-steps search, the entries that free moves added to this level. They arrive in
    /// order of steps and `front` is sorted, so merging the two keeps that order.
    freed: VecDeque<E>,
    dearer: Buckets<E>,
    fair: bool,
}

impl<E: Entry> Frontier<E> {
    pub(super) fn new(fair: bool) -> Self {
        Self {
            level: 0,
            front: VecDeque::new(),
            back: Vec::new(),
            freed: VecDeque::new(),
            dearer: Buckets::new(),
            fair,
        }
    }

    #[inline(always)]
    pub(super) fn push(&mut self, entry: E, cost: u32) {
        match cost {
            0 if E::FEWEST_STEPS => self.freed.push_back(entry),
            0 if self.fair => self.front.push_back(entry),
            0 => self.front.push_front(entry),
            1 => self.back.push(entry),
            _ => self.dearer.push(self.level, cost, entry),
        }
    }

    /// The next entry of the current level.
    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<E> {
        if E::FEWEST_STEPS
            && let Some(freed) = self.freed.front()
            && self.front.front().is_none_or(|seed| freed.steps() < seed.steps())
        {
            return self.freed.pop_front();
        }
        self.front.pop_front()
    }

    /// The cheapest total that waits, once the current level is spent.
    #[inline]
    pub(super) fn next_level(&self) -> Option<u64> {
        if self.back.is_empty() { self.dearer.cheapest(self.level) } else { Some(self.level + 1) }
    }

    /// Climbs to `level`, which is at most `next_level`, and lets `roots` join it.
    #[inline]
    pub(super) fn open(&mut self, level: u64, roots: impl Iterator<Item = E>) {
        self.level = level;
        let spent = Vec::from(std::mem::take(&mut self.front));
        let mut seeds = std::mem::replace(&mut self.back, spent);
        if !self.dearer.is_empty() {
            self.dearer.take(level, &mut seeds);
        }
        seeds.extend(roots);
        if E::FEWEST_STEPS {
            // A 0/1 level arrives sorted but for its roots, and this sort is linear on such runs.
            seeds.sort_by_key(|seed| seed.steps());
        }
        self.front = seeds.into();
    }

    /// Every entry with its total: the deque from front to back, then the buckets.
    pub(super) fn iter(&self) -> impl Iterator<Item = (E, u64)> + '_ {
        let front = self.freed.iter().chain(&self.front).map(|&entry| (entry, self.level));
        let back = self.back.iter().map(|&entry| (entry, self.level + 1));
        front.chain(back).chain(self.dearer.iter(self.level))
    }
}
