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
}

impl<E: Entry> Frontier<E> {
    pub(super) fn new() -> Self {
        Self {
            level: 0,
            front: VecDeque::new(),
            back: Vec::new(),
            freed: VecDeque::new(),
            dearer: Buckets::new(),
        }
    }

    /// Queues a move of cost 0 or 1. With `fair`, a free move goes behind the rest of its level and
    /// not to the very front, so that an endless chain of them cannot starve a target of the same cost.
    #[inline(always)]
    pub(super) fn push(&mut self, entry: E, cost: u32, fair: bool) {
        match cost {
            0 if E::FEWEST_STEPS => self.freed.push_back(entry),
            0 if fair => self.front.push_back(entry),
            0 => self.front.push_front(entry),
            _ => self.back.push(entry),
        }
    }

    #[inline(always)]
    pub(super) fn push_dear(&mut self, entry: E, cost: u32) {
        self.dearer.push(self.level, cost, entry);
    }

    /// The next entry of the current level. In a fewest-steps search, none past `most_steps`.
    #[inline(always)]
    pub(super) fn pop(&mut self, most_steps: u32) -> Option<E> {
        if !E::FEWEST_STEPS {
            return self.front.pop_front();
        }
        let queues = [&mut self.front, &mut self.freed].into_iter();
        let heads = queues.filter_map(|queue| Some((queue.front()?.steps(), queue)));
        let (steps, queue) = heads.min_by_key(|&(steps, _)| steps)?;
        if steps <= most_steps { queue.pop_front() } else { None }
    }

    /// The cheapest total that waits, once the current level is spent.
    #[inline]
    pub(super) fn next_level(&self) -> Option<u64> {
        if self.back.is_empty() { self.dearer.cheapest(self.level) } else { Some(self.level + 1) }
    }

    /// Climbs to `level`, which is at most `next_level`, and lets `roots` join it.
    /// Entries that `keep` refuses are dropped.
    #[inline]
    pub(super) fn open(
        &mut self,
        level: u64,
        roots: impl Iterator<Item = E>,
        keep: impl FnMut(&E) -> bool,
    ) {
        self.level = level;
        let spent = Vec::from(std::mem::take(&mut self.front));
        let mut seeds = std::mem::replace(&mut self.back, spent);
        if !self.dearer.is_empty() {
            self.dearer.take(level, &mut seeds);
        }
        seeds.extend(roots);
        seeds.retain(keep);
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
