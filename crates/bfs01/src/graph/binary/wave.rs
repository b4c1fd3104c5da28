//! The 0/1 kernel: a search that spreads one level at a time.
//!
//! A level is the closure over free arcs of the nodes that one paid arc leads to from the level
//! before. Done in that order, the first visit to a node is final, so one bit a node replaces the
//! textbook's distance test, and the queue, which is never popped, ends up sorted by distance.
//!
//! Invariant: `order[..len]` lists exactly the nodes of `seen`, level by level; every level but the
//! last is complete; and the last holds every node that one paid arc leads to from the one before.

use std::ops::Range;

use super::arcs::{Arcs, Direction};
use super::bits::{self, Bits};
use super::dense::Dense;
use crate::Result;
use crate::memory::zeroed;

/// Why [`Wave::advance`] returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Halt {
    /// It reached as many nodes as it was asked to.
    Paused,
    /// The last level that it may enter is complete.
    Closed,
    /// The current level is empty.
    Exhausted,
}

/// A search in progress. Its memory is reused by the next.
pub(super) struct Wave {
    seen: Bits,
    /// One longer than the graph, as a head is written before it is known to be new.
    order: Vec<u32>,
    len: usize,
    /// The free arcs of `order[..closed]` have been followed.
    closed: usize,
    /// Where each level starts in `order`.
    starts: Vec<u32>,
    /// The parts of `order` that dense steps added, each in increasing order.
    sorted_runs: Vec<Range<usize>>,
    dense: Dense,
}

impl Wave {
    pub fn new(nodes: usize) -> Result<Self> {
        Ok(Self {
            seen: Bits::new(nodes),
            order: zeroed(nodes + 1)?,
            len: 0,
            closed: 0,
            starts: vec![0],
            sorted_runs: Vec::new(),
            dense: Dense::default(),
        })
    }

    /// Forgets the last search, in time that follows what it reached.
    pub fn reset(&mut self) {
        self.seen.clear(self.order[..self.len].iter().copied());
        (self.len, self.closed) = (0, 0);
        self.starts.truncate(1);
        self.sorted_runs.clear();
        self.dense.reset();
    }

    pub fn seen(&self) -> &Bits {
        &self.seen
    }

    /// The nodes reached so far, nearest first.
    pub fn order(&self) -> &[u32] {
        &self.order[..self.len]
    }

    /// Where each level starts in [`order`](Self::order).
    pub fn starts(&self) -> &[u32] {
        &self.starts
    }

    /// Parts of the order, each within a level, whose nodes are in increasing order.
    pub fn sorted_runs(&self) -> &[Range<usize>] {
        &self.sorted_runs
    }

    /// The number of the level that is being filled.
    pub fn level(&self) -> usize {
        self.starts.len() - 1
    }

    /// The level of the node at `position` in the order.
    pub fn level_at(&self, position: usize) -> usize {
        self.starts.partition_point(|&start| start as usize <= position) - 1
    }

    /// The levels before `level`, each a list of nodes.
    pub fn levels_before(&self, level: usize) -> impl Iterator<Item = &[u32]> {
        self.starts[..=level].windows(2).map(|span| &self.order[span[0] as usize..span[1] as usize])
    }

    /// Adds a source to the current level, unless it has been reached.
    pub fn seed(&mut self, node: u32) {
        self.order[self.len] = node;
        self.len += usize::from(self.seen.insert(node));
    }

    /// Starts an empty level after the current one, which is complete.
    pub fn open_level(&mut self) {
        self.starts.push(self.len as u32);
    }

    /// Starts the next level with the heads of the paid arcs of this one, which is complete.
    pub fn descend(&mut self, direction: &Direction<'_>) {
        let level = self.level_start()..self.len;
        self.open_level();
        self.follow(direction, 1, level);
    }

    /// Spreads until about `goal` nodes are reached in all, or level `last` is complete.
    pub fn advance(&mut self, direction: &Direction<'_>, goal: usize, last: usize) -> Halt {
        loop {
            let (cost, frontier) = self.frontier();
            if frontier.is_empty() {
                return Halt::Exhausted;
            } else if cost == 1 && self.level() >= last {
                return Halt::Closed;
            } else if self.len >= goal {
                return Halt::Paused;
            } else if frontier.len() < direction.tuning.thin {
                self.crawl(direction, goal, last);
            } else if cost == 0 {
                self.closed = self.len;
                self.follow(direction, 0, frontier);
            } else {
                self.descend(direction);
            }
        }
    }

    /// About how many arcs the next step will read.
    pub fn next_work(&self, direction: &Direction<'_>) -> usize {
        let (cost, frontier) = self.frontier();
        direction.along[cost].estimate(&self.order[frontier])
    }

    fn level_start(&self) -> usize {
        self.starts[self.level()] as usize
    }

    /// The cost of the arcs that the next step follows, and where their tails stand in the order.
    fn frontier(&self) -> (usize, Range<usize>) {
        if self.closed < self.len {
            (0, self.closed..self.len)
        } else {
            (1, self.level_start()..self.len)
        }
    }

    /// Appends the unseen heads of the arcs of `cost` that leave `order[frontier]`.
    fn follow(&mut self, direction: &Direction<'_>, cost: usize, frontier: Range<usize>) {
        let (reached, queue) = self.order.split_at_mut(self.len);
        let frontier = &reached[frontier];
        self.len += match self.dense.step(direction, cost, frontier, &mut self.seen, queue) {
            Some(added) => {
                self.sorted_runs.extend((added > 0).then_some(self.len..self.len + added));
                added
            }
            None => append_unseen(direction.along[cost], frontier, &mut self.seen.words, queue),
        };
    }

    /// Takes step after step for as long as the frontier is thin, where setting up a batch would
    /// cost more than its few arcs.
    fn crawl(&mut self, direction: &Direction<'_>, goal: usize, last: usize) {
        let ([free, paid], thin) = (direction.along, direction.tuning.thin);
        let (mut start, mut closed, mut len) = (self.level_start(), self.closed, self.len);
        let (seen, order) = (&mut self.seen.words[..], &mut self.order[..]);
        let mut expand = |arcs: Arcs<'_>, position: usize, len: &mut usize| {
            for &head in arcs.of(order[position]) {
                if !bits::contains(seen, head) {
                    bits::insert(seen, head);
                    order[*len] = head;
                    *len += 1;
                }
            }
        };
        while len < goal {
            if closed < len {
                if len - closed >= thin {
                    break;
                }
                expand(free, closed, &mut len);
                closed += 1;
            } else {
                if !(1..thin).contains(&(len - start)) || self.starts.len() > last {
                    break;
                }
                self.starts.push(len as u32);
                for position in std::mem::replace(&mut start, len)..closed {
                    expand(paid, position, &mut len);
                }
            }
        }
        (self.closed, self.len) = (closed, len);
    }
}

/// The top-down step, without a branch on whether a head is new. Returns how many were.
fn append_unseen(arcs: Arcs<'_>, frontier: &[u32], seen: &mut [u64], queue: &mut [u32]) -> usize {
    let mut added = 0;
    arcs.gather(frontier, |heads| added += keep_unseen(heads, seen, &mut queue[added..]));
    added
}

#[inline]
fn keep_unseen(heads: &[u32], seen: &mut [u64], queue: &mut [u32]) -> usize {
    let mut len = 0;
    for &head in heads {
        queue[len] = head;
        len += usize::from(bits::insert(seen, head));
    }
    len
}
