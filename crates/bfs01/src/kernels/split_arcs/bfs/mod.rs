//! Lists the nodes that the seeds reach, level by level.
//!
//! It is level-synchronous 0-1 BFS. Wide steps are direction-optimizing (Beamer, Asanović and
//! Patterson, 2012): see [`dense`]. Narrow ones in a sparse graph read each row once: see [`narrow`].
//!
//! ```text
//! level = the seeds
//! while level is not empty:
//!     add to level the unseen heads of its free arcs, until there are no more
//!     level = the unseen heads of its paid arcs
//! ```
//!
//! Done in that order, the first visit to a node is final, so one bit a node replaces the textbook's
//! distance test, and the queue, which is never popped, ends up sorted by distance.
//!
//! Invariant: `order[..len]` lists exactly the nodes of `seen`, level by level; every level but the
//! last is complete; and the last holds every node that one paid arc leads to from the one before.

mod dense;
mod narrow;

use std::ops::Range;

use self::dense::Dense;
use self::narrow::{HUB, Stash};
use super::arcs::{Arcs, Direction};
use crate::kernels::bits::{self, Bits};

use crate::Result;
use crate::memory::{self, Grow, zeroed};

/// Why [`Bfs::advance`] returned.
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
pub(super) struct Bfs {
    seen: Bits,
    /// One longer than the graph, as a head is written before it is known to be new.
    order: Vec<u32>,
    len: usize,
    /// The free arcs of `order[..closed]` have been followed.
    closed: usize,
    /// The paid arcs of `order[..stashed]` have been followed, or wait in `stash`.
    stashed: usize,
    stash: Stash,
    /// Where each level starts in `order`.
    starts: Vec<u32>,
    /// The parts of `order` that dense steps added, each in increasing order.
    sorted_runs: Vec<Range<usize>>,
    dense: Dense,
}

impl Bfs {
    pub fn new(nodes: usize) -> Result<Self> {
        // Only the last level can be empty, so this never grows. It takes memory only where it is written.
        let mut starts = memory::with_room(nodes + 2)?;
        starts.push(0);
        Ok(Self {
            seen: Bits::new(nodes)?,
            order: zeroed(nodes + 1)?,
            len: 0,
            closed: 0,
            stashed: 0,
            stash: Stash::new(nodes)?,
            starts,
            sorted_runs: Vec::new(),
            dense: Dense::default(),
        })
    }

    /// Forgets the last search, in time that follows what it reached.
    pub fn reset(&mut self) {
        debug_assert!(self.order().iter().all(|&node| self.seen.contains(node)));
        self.seen.clear(self.order[..self.len].iter().copied());
        (self.len, self.closed, self.stashed) = (0, 0, 0);
        self.stash.take();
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

    /// Starts an empty level after the current one, which is complete, and ignores its paid arcs.
    pub fn skip_to_next_level(&mut self) {
        self.stash.take();
        self.open_level();
    }

    fn open_level(&mut self) {
        debug_assert_eq!(self.closed, self.len, "the level is not complete");
        debug_assert!(
            self.starts.len() < self.starts.capacity(),
            "there are more levels than nodes"
        );
        self.starts.push(self.len as u32);
        self.stashed = self.len;
    }

    /// Starts the next level with the heads of the paid arcs of this one, which is complete.
    #[inline]
    pub fn follow_paid(&mut self, direction: &Direction<'_>) {
        let unstashed = self.stashed..self.len;
        self.open_level();
        // This comes first, as a bottom-up step would take any new node for one of the old level.
        if !unstashed.is_empty() {
            self.follow(direction, 1, unstashed);
        }
        self.len +=
            keep_unseen(self.stash.take(), &mut self.seen.words, &mut self.order[self.len..]);
    }

    /// Spreads until about `goal` nodes are reached in all, or level `last` is complete. It also
    /// pauses when it comes to a hub that would take it far past the goal.
    pub fn advance(&mut self, direction: &Direction<'_>, goal: usize, last: usize) -> Halt {
        let mut has_moved = false;
        loop {
            debug_assert!(self.closed.max(self.stashed).max(self.level_start()) <= self.len);
            let (cost, frontier) = self.frontier();
            if frontier.is_empty() {
                return Halt::Exhausted;
            } else if cost == 1 && self.level() >= last {
                return Halt::Closed;
            } else if self.len >= goal || (has_moved && self.is_before_hub(direction, goal)) {
                return Halt::Paused;
            } else if cost == 1 {
                self.follow_paid(direction);
            } else if !(direction.along[0].is_paired()
                && self.advance_narrow(direction, goal, last))
            {
                self.closed = self.len;
                self.follow(direction, 0, frontier);
            }
            has_moved = true;
        }
    }

    #[inline]
    fn is_before_hub(&self, direction: &Direction<'_>, goal: usize) -> bool {
        let (cost, frontier) = self.frontier();
        let most = (goal - self.len).max(HUB);
        direction.along[cost].max_degree() > most
            && frontier.len() <= HUB
            && self.next_work(direction) > most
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
                // A run that goes unlisted is only written out more slowly.
                _ = self.sorted_runs.try_extend((added > 0).then_some(self.len..self.len + added));
                added
            }
            None => append_unseen(direction.along[cost], frontier, &mut self.seen.words, queue),
        };
    }
}

/// The top-down step, without a branch on whether a head is new. Returns how many were.
fn append_unseen(arcs: Arcs<'_>, frontier: &[u32], seen: &mut [u64], queue: &mut [u32]) -> usize {
    let mut added = 0;
    arcs.gather(frontier, |heads| added += keep_unseen(heads, seen, &mut queue[added..]));
    added
}

/// Every head of a few is tested before any is listed, so that no load waits to learn where a store goes.
#[inline]
fn keep_unseen(heads: &[u32], seen: &mut [u64], queue: &mut [u32]) -> usize {
    let mut len = 0;
    for few in heads.chunks(64) {
        let new =
            few.iter().rev().fold(0, |new, &head| 2 * new + u64::from(bits::insert(seen, head)));
        for place in bits::members(0, new) {
            queue[len] = few[place as usize];
            len += 1;
        }
    }
    len
}
