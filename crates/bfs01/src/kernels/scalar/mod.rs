//! The scalar search, for every space and every cost.
//!
//! It is 0-1 BFS on a deque, with a bucket queue beside it for dearer moves. States have `u32`
//! ids; what an id means is the space's business.
//!
//! [`search`] is the loop. [`cost`], [`path`], [`distances`] and [`explain`] are its visitors.

mod buckets;
mod entry;
mod explain;
mod frontier;
mod marks;
mod search;
mod verbs;

pub(crate) use entry::{Bare, Entry};
pub(crate) use explain::explain;
pub use explain::{Event, Place};
pub(crate) use search::{Plan, search};
pub(crate) use verbs::{Scratch, cost, distances, path};

use crate::Result;

/// The most states that a space may have.
pub(crate) const MAX_STATES: usize = u32::MAX as usize;

/// A space whose states are numbered in advance and whose moves cannot fail.
pub(crate) trait Space {
    fn states(&self) -> usize;

    /// Calls `each(to, cost)` for every move out of `from`.
    fn moves(&self, from: u32, each: impl FnMut(u32, u32));
}

/// What the search needs of a space. Unlike a [`Space`], it may fail and may grow as it goes.
pub(crate) trait Expand {
    /// Whether [`expand_run`](Self::expand_run) gains from several states at once.
    /// Such a space is searched breadth first within a level, as one that may be endless must be.
    const LIKES_RUNS: bool = false;

    /// The number of states that have an id so far.
    fn known_states(&self) -> usize;

    /// Calls `each(to, cost)` for every move out of `from`.
    fn expand(&mut self, from: u32, each: impl FnMut(u32, u32)) -> Result<()>;

    /// Calls `each(entry, to, cost)` for every move out of each entry of `run`, in order.
    #[inline(always)]
    fn expand_run<E: Entry>(&mut self, run: &[E], mut each: impl FnMut(E, u32, u32)) -> Result<()> {
        debug_assert_eq!(run.len(), 1);
        let entry = run[0];
        self.expand(
            entry.state(),
            #[inline(always)]
            |to, cost| each(entry, to, cost),
        )
    }
}

impl<S: Space> Expand for &S {
    fn known_states(&self) -> usize {
        self.states()
    }

    #[inline(always)]
    fn expand(&mut self, from: u32, each: impl FnMut(u32, u32)) -> Result<()> {
        self.moves(from, each);
        Ok(())
    }
}
