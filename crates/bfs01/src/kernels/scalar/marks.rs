//! One byte a state in place of a distance.
//!
//! The marks rank the states from unseen to settled, so a free or unit move takes one comparison.
//! A state in the buckets keeps the low bits of its total, which say which of two near totals is
//! cheaper. Far totals are not recorded: such a state may be queued more than once, and all but its
//! first entry are stale.

use std::iter::repeat_n;

use crate::Result;
use crate::memory::{self, Grow, NoRoom};

const UNSEEN: u8 = 0;
/// The marks `1..=WINDOW` are one more than a total modulo this.
const WINDOW: u8 = 128;
const AT_BACK: u8 = WINDOW + 1;
const AT_FRONT: u8 = WINDOW + 2;
const SETTLED: u8 = WINDOW + 3;
/// Once a search has settled more than this share of the states, clearing them all is cheap.
const TRAIL_SHARE: usize = 64;

#[derive(Debug, Default)]
pub(crate) struct Marks {
    marks: Vec<u8>,
    /// The states that the last search marked, if `trail_is_whole`.
    trail: Vec<u32>,
    trail_room: usize,
    trail_is_whole: bool,
    /// Set if the marks could not grow. `spare` then stands in for those that are missing.
    pub(super) refused: Option<NoRoom>,
    spare: u8,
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
        (self.trail_is_whole, self.refused) = (false, None);
        self.trail_room = self.marks.len() / TRAIL_SHARE;
        Ok(self.trail.make_room(self.trail_room)?)
    }

    /// Ends a search.
    pub(super) fn finish(&mut self, still_queued: impl Iterator<Item = u32>) {
        let marked = still_queued.filter(|&state| (state as usize) < self.marks.len());
        self.trail_is_whole =
            self.trail.len() < self.trail_room && self.trail.try_extend(marked).is_ok();
    }

    /// Takes a popped state; false if it was popped before. Without `ties` no state gets to the
    /// front twice, and its mark need not even be read.
    #[inline(always)]
    pub(super) fn settle(&mut self, state: u32, ties: bool) -> bool {
        let fresh = !ties || std::mem::replace(self.mark(state), SETTLED) != SETTLED;
        if fresh && self.trail.len() < self.trail_room {
            self.trail.push(state);
        }
        fresh
    }

    pub(super) fn is_final(&self, state: u32) -> bool {
        self.marks.get(state as usize) >= Some(&AT_FRONT)
    }

    /// Records a move of cost 0 or 1 if it beats the state's best so far or, with `ties`, equals it.
    #[inline(always)]
    pub(super) fn lower(&mut self, state: u32, cost: u32, ties: bool) -> bool {
        let (mark, rank) = (self.mark(state), if cost == 0 { AT_FRONT } else { AT_BACK });
        let lowers = *mark < rank + u8::from(ties);
        if lowers {
            *mark = rank;
        }
        lowers
    }

    /// As [`lower`](Self::lower), for a dearer move.
    #[inline(always)]
    pub(super) fn lower_dear(&mut self, state: u32, level: u64, cost: u32, ties: bool) -> bool {
        let mark = self.mark(state);
        let lead = u32::from(mark.wrapping_sub(1).wrapping_sub(level as u8) % WINDOW);
        let lowers = (*mark == UNSEEN) | ((*mark <= WINDOW) & (cost < lead + u32::from(ties)));
        if lowers && cost < u32::from(WINDOW) {
            *mark = 1 + (level as u8).wrapping_add(cost as u8) % WINDOW;
        }
        lowers
    }

    /// Moves a state to the front as its level opens; false if the entry is stale.
    #[inline(always)]
    pub(super) fn promote(&mut self, state: u32, ties: bool) -> bool {
        let mark = self.mark(state);
        let is_live = *mark < AT_FRONT + u8::from(ties);
        *mark = AT_FRONT.max(*mark);
        is_live
    }

    #[inline(always)]
    fn mark(&mut self, state: u32) -> &mut u8 {
        let state = state as usize;
        if state < self.marks.len() { &mut self.marks[state] } else { self.grow(state) }
    }

    #[cold]
    #[inline(never)]
    fn grow(&mut self, state: usize) -> &mut u8 {
        let more = state.saturating_mul(2).max(256) - self.marks.len();
        self.refused = self.refused.or(self.marks.try_extend(repeat_n(UNSEEN, more)).err());
        self.marks.get_mut(state).unwrap_or(&mut self.spare)
    }
}
