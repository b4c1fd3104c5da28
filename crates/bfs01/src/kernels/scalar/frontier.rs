//! The deque of 0-1 BFS, held as its two halves so that entries need not carry their cost.

use std::collections::VecDeque;

use super::buckets::Buckets;
use super::entry::Entry;
use crate::memory::{self, Grow, NoRoom};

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

impl<E> Default for Frontier<E> {
    fn default() -> Self {
        let (front, back, freed, dearer) = Default::default();
        Self { level: 0, front, back, freed, dearer }
    }
}

impl<E: Entry> Frontier<E> {
    /// Empties the queues, and keeps their memory.
    pub(super) fn clear(&mut self) {
        self.front.clear();
        self.back.clear();
        self.freed.clear();
        self.dearer.clear();
    }

    /// Queues a move of cost 0 or 1. With `fair`, a free move goes behind the rest of its level and
    /// not to the very front, so that an endless chain of them cannot starve a target of the same cost.
    /// Without `by_steps` it is taken to add no step.
    #[inline(always)]
    pub(super) fn push(
        &mut self,
        entry: E,
        cost: u32,
        by_steps: bool,
        fair: bool,
    ) -> Result<(), NoRoom> {
        match cost {
            0 if by_steps => self.freed.try_push(entry),
            0 if fair => self.front.try_push(entry),
            0 => {
                if self.front.len() == self.front.capacity() {
                    self.front.make_room(1)?;
                }
                self.front.push_front(entry);
                Ok(())
            }
            _ => self.back.try_push(entry),
        }
    }

    #[inline(always)]
    pub(super) fn push_dear(&mut self, entry: E, cost: u32) -> Result<(), NoRoom> {
        self.dearer.push(self.level, cost, entry)
    }

    /// The next entry of the current level. With `by_steps`, the one of fewest steps, and none past
    /// `most_steps`.
    #[inline(always)]
    pub(super) fn pop(&mut self, by_steps: bool, most_steps: u32) -> Option<E> {
        if !by_steps {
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

    /// Moves on to `level`, which is at most `next_level`, and lets `roots` join it.
    /// Entries that `keep` refuses are dropped.
    #[inline]
    pub(super) fn open(
        &mut self,
        level: u64,
        by_steps: bool,
        roots: Option<impl Iterator<Item = E>>,
        keep: impl FnMut(&E) -> bool,
    ) -> Result<(), NoRoom> {
        debug_assert!(self.front.is_empty() && self.freed.is_empty(), "the level is not spent");
        debug_assert!(self.next_level().is_none_or(|next| level <= next), "a level was skipped");
        self.level = level;
        let spent = Vec::from(std::mem::take(&mut self.front));
        let mut seeds = std::mem::replace(&mut self.back, spent);
        if !self.dearer.is_empty() {
            self.dearer.take(level, &mut seeds)?;
        }
        roots.into_iter().try_for_each(|roots| seeds.try_extend(roots))?;
        seeds.retain(keep);
        if by_steps {
            // A 0/1 level arrives sorted but for its roots, and this sort is linear on such runs.
            memory::sort_by_key(&mut seeds, |seed| seed.steps());
        }
        self.front = seeds.into();
        Ok(())
    }

    /// Every entry with its total: the deque from front to back, then the buckets.
    pub fn iter(&self) -> impl Iterator<Item = (E, u64)> + '_ {
        let front = self.freed.iter().chain(&self.front).map(|&entry| (entry, self.level));
        let back = self.back.iter().map(|&entry| (entry, self.level + 1));
        front.chain(back).chain(self.dearer.iter(self.level))
    }
}
