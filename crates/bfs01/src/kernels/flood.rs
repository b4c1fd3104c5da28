//! Breadth-first search over the moves that the caller picks by their totals.
//!
//! A move is *tight* when it costs exactly the difference between the distances of its ends, and the
//! cheapest walks are the walks of tight moves from a source. So once distances are known, nearest
//! sources, predecessors, corridors and certificates are all this one search:
//!
//! ```text
//! offer each root
//! while the queue has states:
//!     for each move out of the first few: if it may be taken, list it
//!     for each listed move: if it is taken, queue its state
//! ```
//!
//! Listing a block of moves before any is taken keeps a branch out of the inner loop, and lets the
//! space fetch the block's memory together.

use std::collections::VecDeque;
use std::iter::repeat_n;

use super::scalar::Expand;
use crate::Result;
use crate::memory::{self, Grow, NoRoom};
use crate::options::{Options, POLL_INTERVAL};

/// The states whose moves are listed together.
const BLOCK: usize = 64;

/// A way of reaching a state.
#[derive(Clone, Copy, Default)]
pub(crate) struct Arrival {
    pub state: u32,
    /// The steps since the root.
    pub steps: u32,
    pub total: u64,
}

/// The queues of a flood. With `BACKWARD`, a move takes its cost off the total.
pub(crate) struct Flood<'a, const BACKWARD: bool = false> {
    options: &'a Options,
    queue: VecDeque<Arrival>,
    block: Vec<Arrival>,
    /// The state, the place of its parent in `block`, and the total.
    listed: Vec<(u32, u32, u64)>,
    since_poll: usize,
}

impl<'a, const BACKWARD: bool> Flood<'a, BACKWARD> {
    pub fn new(options: &'a Options) -> Self {
        let (queue, block, listed) = Default::default();
        Self { options, queue, block, listed, since_poll: 0 }
    }

    /// Spreads from `roots` through each arrival that `take(arrival, parent)` accepts, which it must
    /// do at most once for a state. `may_take(state, total)` is a quick test that none of those fails.
    #[inline]
    pub fn spread<X: Expand>(
        &mut self,
        space: &mut X,
        roots: impl Iterator<Item = (u32, u64)>,
        may_take: impl Fn(u32, u64) -> bool,
        mut take: impl FnMut(Arrival, Option<u32>) -> Result<bool>,
    ) -> Result<()> {
        for (state, total) in roots {
            self.poll(1)?;
            let root = Arrival { state, steps: 0, total };
            if may_take(state, total) && take(root, None)? {
                self.queue.try_push(root)?;
            }
        }
        if X::STACKED {
            return self.spread_stacked(space, may_take, take);
        }
        while !self.queue.is_empty() {
            let count = self.queue.len().min(BLOCK);
            self.poll(count)?;
            let Self { queue, block, listed, .. } = self;
            block.clear();
            block.extend(queue.drain(..count));
            let (mut len, mut room) = (0, Ok(()));
            space.expand_run(
                block.iter().map(|from| from.state),
                #[inline(always)]
                |place, state, cost| {
                    if len == listed.len() {
                        room = room.and_then(|()| lengthen(listed));
                    }
                    let (total, overflows) = Self::after(block[place].total, cost);
                    if let Some(slot) = listed.get_mut(len) {
                        *slot = (state, place as u32, total);
                        len += usize::from(may_take(state, total) & !overflows);
                    }
                },
            )?;
            room?;
            for &(state, place, total) in &listed[..len] {
                let parent = block[place as usize];
                let arrival = Arrival { state, steps: parent.steps + 1, total };
                if take(arrival, Some(parent.state))? {
                    queue.try_push(arrival)?;
                }
            }
        }
        Ok(())
    }

    /// Where some moves are no steps, the fewest steps are a 0-1 BFS: an arrival is taken only once
    /// it has come to the front. The queue holds the roots.
    fn spread_stacked(
        &mut self,
        space: &impl Expand,
        may_take: impl Fn(u32, u64) -> bool,
        mut take: impl FnMut(Arrival, Option<u32>) -> Result<bool>,
    ) -> Result<()> {
        let mut offers = VecDeque::new();
        loop {
            self.poll(1)?;
            let from = match self.queue.pop_front() {
                Some(root) => root,
                None => match offers.pop_front() {
                    Some((offer, parent)) if take(offer, Some(parent))? => offer,
                    Some(_) => continue,
                    None => return Ok(()),
                },
            };
            let mut room = Ok(());
            space.expand(from.state, |state, cost| {
                let (total, overflows) = Self::after(from.total, cost);
                if overflows || !may_take(state, total) {
                    return;
                }
                let stays = space.stays(from.state, state);
                let steps = from.steps + u32::from(!stays);
                room = room
                    .and_then(|()| offers.try_push((Arrival { state, steps, total }, from.state)));
                if stays && room.is_ok() {
                    offers.rotate_right(1);
                }
            })?;
            room?;
        }
    }

    /// The total after a move, and whether it overflows.
    #[inline(always)]
    fn after(total: u64, cost: u32) -> (u64, bool) {
        if BACKWARD {
            total.overflowing_sub(cost.into())
        } else {
            total.overflowing_add(cost.into())
        }
    }

    #[inline]
    fn poll(&mut self, states: usize) -> Result<()> {
        self.since_poll += states;
        if self.since_poll >= POLL_INTERVAL {
            self.since_poll = 0;
            self.options.check_cancelled()?;
        }
        Ok(())
    }
}

#[cold]
fn lengthen<T: Clone + Default>(list: &mut Vec<T>) -> Result<(), NoRoom> {
    list.try_extend(repeat_n(T::default(), list.len().max(BLOCK)))
}

/// A set of states, a bit each, that is emptied in time proportional to its members.
#[derive(Debug, Default)]
pub(crate) struct Visited {
    words: Vec<u64>,
    /// The words that are not zero.
    touched: Vec<u32>,
}

impl Visited {
    pub fn reset(&mut self, states: usize) -> Result<()> {
        self.touched.drain(..).for_each(|word| self.words[word as usize] = 0);
        if self.words.len() < states.div_ceil(64) {
            self.words = memory::sparse(states.div_ceil(64))?;
        }
        Ok(())
    }

    pub fn contains(&self, state: u32) -> bool {
        self.words.get(state as usize / 64).is_some_and(|word| word >> (state % 64) & 1 != 0)
    }

    /// Adds `state`, and says whether it is new.
    #[inline]
    pub fn insert(&mut self, state: u32) -> Result<bool> {
        while self.words.len() <= state as usize / 64 {
            lengthen(&mut self.words)?;
        }
        if self.words[state as usize / 64] == 0 {
            self.touched.try_push(state / 64)?;
        }
        Ok(super::bits::insert(&mut self.words, state))
    }
}
