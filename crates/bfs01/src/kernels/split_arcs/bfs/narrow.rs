//! Steps for the narrow frontiers of sparse graphs: lattices, roads, chains.
//!
//! There a search spends its time fetching rows, so each node is visited only once. Its free heads
//! are tried at once, and its paid heads wait in a stash until the level is complete.
//!
//! Invariant: the stash has the paid heads of the current level's nodes before `order[stashed]`.

use super::{Bfs, keep_unseen};
use crate::kernels::bits;
use crate::kernels::split_arcs::arcs::{Arcs, Direction, PairedRows};
use crate::{Result, memory};

/// The heads that are copied from each row, whatever its length: see [`Arcs::gather`].
const WIDTH: usize = 4;

/// A longer row is left to a step of its own if it would overshoot the goal.
pub(super) const HUB: usize = 64;

/// The nodes whose rows are fetched together.
const BLOCK: usize = 32;

/// A sparse graph of up to this many nodes stays in the cache, so nothing need be fetched early.
const CACHED_NODES: usize = 1 << 15;

/// The paid heads that can wait. The rest of a wider level is visited twice.
const STASH: usize = 1 << 16;

/// The memory of narrow steps.
pub(super) struct Stash {
    free_heads: [u32; BLOCK * WIDTH],
    paid_heads: Vec<u32>,
    len: usize,
}

impl Stash {
    pub fn new(nodes: usize) -> Result<Self> {
        let paid_heads = memory::sparse(STASH.min(nodes + BLOCK * WIDTH))?;
        Ok(Self { free_heads: [0; _], paid_heads, len: 0 })
    }

    /// Empties the stash, and gives what it held.
    pub fn take(&mut self) -> &[u32] {
        &self.paid_heads[..std::mem::take(&mut self.len)]
    }
}

impl Bfs {
    /// Takes steps for as long as the frontier is narrow. False if it is not.
    pub(super) fn advance_narrow(
        &mut self,
        direction: &Direction<'_>,
        goal: usize,
        last: usize,
    ) -> bool {
        let wide = direction.tuning.narrow.saturating_mul(self.seen.words.len() + BLOCK);
        let first = self.closed;
        while self.stashed == self.closed && self.len - self.closed < wide {
            if self.stash.len == 0 && self.closed + 1 == self.len {
                self.follow_chain(direction.along, goal, last);
            }
            let before = self.closed;
            self.close_narrow(direction.along, goal.max(self.len + 1), wide);
            if self.closed == before
                || self.closed < self.len
                || self.len >= goal
                || self.level() >= last
            {
                break;
            }
            self.follow_paid(direction);
        }
        self.closed > first
    }

    /// Visits nodes of the current level until it is complete, or wide, or the stash is full.
    #[inline]
    fn close_narrow(&mut self, [free, paid]: [Arcs<'_>; 2], goal: usize, wide: usize) {
        let (seen, order) = (&mut self.seen.words[..], &mut self.order[..]);
        let (mut closed, mut len, mut waiting) = (self.closed, self.len, self.stash.len);
        let Some(rows) = PairedRows::new([free, paid]) else { return };
        let uncached = free.nodes() > CACHED_NODES;
        let (mut spans_fetched, mut rows_fetched) = (closed, closed);
        let (run, stash) = (&mut self.stash.free_heads, &mut self.stash.paid_heads[..]);
        while closed < len
            && len < goal
            && len - closed < wide
            && waiting + BLOCK * WIDTH <= stash.len()
        {
            let ahead = |done: &mut usize, blocks: usize| {
                let end = len.min(closed + blocks * BLOCK);
                &order[std::mem::replace(done, end)..end]
            };
            if uncached {
                ahead(&mut spans_fetched, 4).iter().for_each(|&node| free.prefetch_span(node));
                ahead(&mut rows_fetched, 2).iter().for_each(|&node| free.prefetch_row(node));
            }
            let block = &order[closed..len.min(closed + BLOCK)];
            let (mut gathered, mut long_row) = (0, None);
            let mut spans = [[0u32; 4]; BLOCK];
            for (span, &node) in spans.iter_mut().zip(block) {
                *span = rows.spans(node);
                if uncached && free.local {
                    free.prefetch_around(node, span[0] as usize);
                }
            }
            for (&[now, now_len, later, later_len], &node) in spans.iter().zip(block) {
                let [now, now_len, later, later_len] =
                    [now, now_len, later, later_len].map(|own| own as usize);
                if now_len.max(later_len) > WIDTH {
                    long_row = Some(node);
                    break;
                }
                run[gathered..][..WIDTH].copy_from_slice(&free.heads[now..now + WIDTH]);
                stash[waiting..waiting + WIDTH].copy_from_slice(&free.heads[later..later + WIDTH]);
                (gathered, waiting, closed) = (gathered + now_len, waiting + later_len, closed + 1);
            }
            len += keep_unseen(&run[..gathered], seen, &mut order[len..]);
            if let Some(node) = long_row {
                if free.degree(node) + paid.degree(node) > goal.saturating_sub(len).max(HUB) {
                    break;
                }
                let Some(slots) = stash[waiting..].get_mut(..paid.degree(node)) else { break };
                slots.copy_from_slice(paid.of(node));
                len += keep_unseen(free.of(node), seen, &mut order[len..]);
                (waiting, closed) = (waiting + slots.len(), closed + 1);
            }
        }
        (self.closed, self.stashed, self.len, self.stash.len) = (closed, closed, len, waiting);
    }

    /// Follows a chain from the last node, which alone has arcs left to try, while there is just
    /// one way on.
    ///
    /// Each step waits for the one before, so it keeps to registers and never branches on a cost.
    #[inline(never)]
    fn follow_chain(&mut self, arcs: [Arcs<'_>; 2], goal: usize, last: usize) {
        const STEPS: usize = 128;
        let Some(rows) = PairedRows::new(arcs) else { return };
        let (seen, mut node) = (&mut self.seen.words[..], self.order[self.len - 1]);
        // Any node that has been reached will do as the way back.
        let mut previous = self.order[self.len.saturating_sub(2)];
        if rows.only_way_on(node, previous).is_none() {
            return;
        }
        let mut starts = [0; STEPS];
        loop {
            let room = (last - (self.starts.len() - 1)).min(goal.saturating_sub(self.len));
            let (mut len, mut levels) = (self.len, 0);
            for slot in self.order[len..].iter_mut().take(room.min(STEPS)) {
                let Some((next, cost)) = rows.only_way_on(node, previous) else { break };
                if !bits::insert(seen, next) {
                    break;
                }
                (previous, node, *slot) = (node, next, next);
                starts[levels % STEPS] = len as u32;
                (len, levels) = (len + 1, levels + cost);
            }
            self.starts.extend_from_slice(&starts[..levels]);
            if len - std::mem::replace(&mut self.len, len) < STEPS {
                break;
            }
        }
        (self.closed, self.stashed) = (self.len - 1, self.len - 1);
    }
}
