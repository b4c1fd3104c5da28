//! What waits in the queue.

use super::{Frontier, Scratch};

/// A queued state, with whatever the visitor will want to know of how it was reached.
pub(crate) trait Entry: Copy {
    fn root(state: u32) -> Self;

    /// Where the empty queues of this kind of entry wait between searches.
    fn kept(scratch: &mut Scratch) -> &mut Frontier<Self>;

    /// The entry for a move out of this one, which is a step unless it `stays`.
    fn then(self, to: u32, cost: u32, stays: bool) -> Self;

    fn state(self) -> u32;

    fn steps(self) -> u32 {
        0
    }
}

/// The state alone: enough for costs and distances.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bare(pub u32);

impl Entry for Bare {
    fn kept(scratch: &mut Scratch) -> &mut Frontier<Self> {
        &mut scratch.bare
    }

    fn root(state: u32) -> Self {
        Self(state)
    }

    #[inline(always)]
    fn then(self, to: u32, _: u32, _: bool) -> Self {
        Self(to)
    }

    #[inline(always)]
    fn state(self) -> u32 {
        self.0
    }
}

/// The state and the move that led to it. A root is its own parent.
#[derive(Clone, Copy, Debug)]
pub(super) struct Linked {
    pub state: u32,
    pub parent: u32,
    pub cost: u32,
    pub steps: u32,
}

impl Entry for Linked {
    fn kept(scratch: &mut Scratch) -> &mut Frontier<Self> {
        &mut scratch.linked
    }

    fn root(state: u32) -> Self {
        Self { state, parent: state, cost: 0, steps: 0 }
    }

    #[inline(always)]
    fn then(self, to: u32, cost: u32, stays: bool) -> Self {
        // Only settled states are left, each once, so there are no more steps than ids.
        Self { state: to, parent: self.state, cost, steps: self.steps + u32::from(!stays) }
    }

    #[inline(always)]
    fn state(self) -> u32 {
        self.state
    }

    #[inline(always)]
    fn steps(self) -> u32 {
        self.steps
    }
}
