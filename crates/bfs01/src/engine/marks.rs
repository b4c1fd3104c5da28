//! One byte a state in place of a distance.
//!
//! A queued total is never below the current level, so for near totals the low bits say which of
//! two is cheaper. Far totals are not recorded: such a state may be queued more than once, and all
//! but its first pop are stale.

use crate::{Result, memory};

const UNSEEN: u8 = 0;
const SETTLED: u8 = 1;
/// Set in the mark of a queued state, whose other bits are those of its total.
const QUEUED: u8 = 0x80;
/// Once a search has settled more than this share of the states, clearing them all is cheap.
const TRAIL_SHARE: usize = 64;

#[derive(Debug, Default)]
pub(crate) struct Marks {
    marks: Vec<u8>,
    /// The states that the last search marked, if `trail_is_whole`.
    trail: Vec<u32>,
    trail_room: usize,
    trail_is_whole: bool,
}

impl Marks {
    /// Forgets the last search, in time proportional to what it visited.
    pub(super) fn reset(&mut self, states: usize) -> Result<()> {
        if self.trail_is_whole && self.marks.len() >= states {
            self.trail.iter().for_each(|&state| self.marks[state as usize] = UNSEEN);
        } else {
            self.marks = memory::sparse(states)?;
        }
        self.trail.clear();
        self.trail_room = self.marks.len() / TRAIL_SHARE;
        self.trail_is_whole = false;
        Ok(())
    }

    /// Ends a search. One that panics never gets here, and its marks are thrown away.
    pub(super) fn finish(&mut self, still_queued: impl Iterator<Item = u32>) {
        self.trail_is_whole = self.trail.len() < self.trail_room;
        if self.trail_is_whole {
            self.trail.extend(still_queued.filter(|&state| (state as usize) < self.marks.len()));
        }
    }

    /// Makes the state's cost final. False if it already was.
    #[inline(always)]
    pub(super) fn settle(&mut self, state: u32) -> bool {
        let fresh = std::mem::replace(self.mark(state), SETTLED) != SETTLED;
        if fresh && self.trail.len() < self.trail_room {
            self.trail.push(state);
        }
        fresh
    }

    pub(super) fn is_settled(&self, state: u32) -> bool {
        self.marks.get(state as usize) == Some(&SETTLED)
    }

    /// Records the total `level + cost` if it beats the state's best so far or, with `ties`, equals it.
    #[inline(always)]
    pub(super) fn lower(&mut self, state: u32, level: u64, cost: u32, ties: bool) -> bool {
        let mark = self.mark(state);
        let lead = u32::from(mark.wrapping_sub(level as u8) & !QUEUED);
        let lowers = (*mark == UNSEEN) | ((*mark >= QUEUED) & (cost < lead + u32::from(ties)));
        if lowers && cost < u32::from(QUEUED) {
            *mark = QUEUED | (level as u8).wrapping_add(cost as u8);
        }
        lowers
    }

    #[inline(always)]
    fn mark(&mut self, state: u32) -> &mut u8 {
        let state = state as usize;
        if state >= self.marks.len() {
            self.grow(state);
        }
        &mut self.marks[state]
    }

    #[cold]
    fn grow(&mut self, state: usize) {
        self.marks.resize((state + 1).next_power_of_two().max(256), UNSEEN);
    }
}
