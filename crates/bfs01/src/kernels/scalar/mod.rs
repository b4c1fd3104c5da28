//! The scalar search: settles the states of any space in order of cost.
//!
//! It is 0-1 BFS on a deque, with Dial's buckets (1969) and a radix heap (Ahuja, Mehlhorn, Orlin and
//! Tarjan, 1990) beside it for dearer moves. States have `u32` ids; what an id means is the space's
//! business.
//!
//! ```text
//! for each level that holds anything, cheapest first:
//!     front = back + the bucket of this level + the sources that start here
//!     while front has a state:
//!         settle it, and for each move that improves on what is known:
//!             cost 0: to the front    cost 1: to the back    more: to a bucket
//! ```
//!
//! [`search`] is the loop. [`cost`], [`path`] and [`distances`] are its visitors.

mod answers;
mod buckets;
mod entry;
mod frontier;
mod marks;
mod search;

pub(crate) use answers::{cost, distances, path, stop_if};
pub(crate) use buckets::Buckets;
pub(crate) use entry::Bare;
pub(crate) use frontier::Frontier;
pub(crate) use search::{Lazy, Note, Plan, Scratch, Visitor, search};

use super::labels::Extent;
use crate::Result;

/// The most states that a space may have.
pub(crate) const MAX_STATES: usize = u32::MAX as usize;

/// What the search needs of a space. It may fail and may grow as it goes.
pub(crate) trait Expand {
    /// Whether states get their ids as they are met. Such a space may be endless, so each level is
    /// searched breadth first; and ids are slow to find, so states are expanded in runs.
    const GROWS: bool = false;

    /// Whether any move [`stays`](Self::stays).
    const STACKED: bool = false;

    /// Whether a move is not counted as a step.
    #[inline(always)]
    fn stays(&self, _from: u32, _to: u32) -> bool {
        false
    }

    /// How long a move is.
    fn extent(&self, from: u32, to: u32, cost: u32) -> Result<Extent>;

    /// The number of states that have an id so far.
    fn known_states(&self) -> usize;

    /// Calls `each(to, cost)` for every move out of `from`.
    fn expand(&self, from: u32, each: impl FnMut(u32, u32)) -> Result<()>;

    /// Calls `each(place, to, cost)` for every move out of the state at each place of `run`, in order.
    #[inline(always)]
    fn expand_run(
        &self,
        run: impl Iterator<Item = u32> + Clone,
        mut each: impl FnMut(usize, u32, u32),
    ) -> Result<()> {
        run.enumerate()
            .try_for_each(|(place, from)| self.expand(from, |to, cost| each(place, to, cost)))
    }
}
