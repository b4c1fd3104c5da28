//! The arcs of a 0/1 graph as the kernels read them.

use std::ops::Range;

use super::split::Summary;
use crate::kernels::csr::PADDING;
use crate::kernels::split_arcs::Tuning;
use crate::memory::prefetch;

/// The arcs of one cost in one direction.
#[derive(Clone, Copy)]
pub(crate) struct Arcs<'a> {
    /// The row of node `v` is number `v << shift`.
    pub(super) offsets: &'a [u32],
    pub(super) shift: u32,
    pub(super) local: bool,
    pub(super) heads: &'a [u32],
    pub(super) summary: &'a Summary,
}

/// The arcs that a search in one direction follows, indexed by cost.
#[derive(Clone, Copy)]
pub(super) struct Direction<'a> {
    pub along: [Arcs<'a>; 2],
    /// The same arcs listed by their heads, if the graph keeps them.
    pub against: Option<[Arcs<'a>; 2]>,
    pub tuning: Tuning,
}

impl Direction<'_> {
    pub fn reversed(self) -> Option<Self> {
        Some(Self { along: self.against?, against: Some(self.along), tuning: self.tuning })
    }
}

impl<'a> Arcs<'a> {
    pub fn nodes(self) -> usize {
        self.summary.nodes
    }

    pub fn len(self) -> usize {
        self.summary.len
    }

    pub fn max_degree(self) -> usize {
        self.summary.max_degree
    }

    /// The mean degree of the nodes that have an arc, rounded up.
    pub fn mean_degree(self) -> usize {
        self.summary.mean_degree
    }

    /// The nodes that have an arc, as the words of a set.
    pub fn tails(self) -> &'a [u64] {
        &self.summary.tails.words
    }

    /// Where the arcs of `node` stand in `heads`.
    #[inline]
    pub fn span(self, node: u32) -> Range<usize> {
        let row = (node as usize) << self.shift;
        let end = self.offsets[row + 1];
        self.offsets[row] as usize..end as usize
    }

    #[inline]
    pub fn prefetch_span(self, node: u32) {
        prefetch(self.offsets, (node as usize) << self.shift);
    }

    #[inline]
    pub fn prefetch_row(self, node: u32) {
        prefetch(self.heads, self.offsets[(node as usize) << self.shift] as usize);
    }

    /// Fetches the cache lines on both sides of those of `node`, whose row begins at `start`.
    /// In a local graph, the search will want them within a few levels.
    #[inline]
    pub fn prefetch_around(self, node: u32, start: usize) {
        const LINE: usize = 16;
        for (array, index) in [(self.offsets, 2 * node as usize), (self.heads, start)] {
            prefetch(array, index + LINE);
            prefetch(array, index.wrapping_sub(LINE));
        }
    }

    /// Whether the graph is sparse, and so keeps the two rows of a node together.
    pub fn is_paired(self) -> bool {
        self.shift == 1
    }

    #[inline]
    pub fn of(self, node: u32) -> &'a [u32] {
        &self.heads[self.span(node)]
    }

    #[inline]
    pub fn degree(self, node: u32) -> usize {
        self.span(node).len()
    }

    /// The number of arcs that leave `nodes`; from an even sample if those are many.
    pub fn estimate(self, nodes: &[u32]) -> usize {
        const SAMPLE: usize = 256;
        let stride = nodes.len() / SAMPLE + 1;
        let sampled: usize = nodes.iter().step_by(stride).map(|&node| self.degree(node)).sum();
        (sampled * stride).min(self.len())
    }

    /// Hands `visit` the heads of all the arcs that leave `nodes`, in long runs.
    ///
    /// A loop over one node's arcs ends at a point that the processor cannot predict. Instead, a
    /// fixed number of heads is copied from each row, and the next copy overwrites the excess.
    #[inline]
    pub fn gather(self, nodes: &[u32], visit: impl FnMut(&[u32])) {
        match self.max_degree().min(3 * self.mean_degree()) {
            0 => {}
            1..=4 => self.gather_by::<4>(nodes, visit),
            5..=12 => self.gather_by::<8>(nodes, visit),
            13..=30 => self.gather_by::<16>(nodes, visit),
            _ => self.gather_by::<PADDING>(nodes, visit),
        }
    }

    fn gather_by<const WIDTH: usize>(self, nodes: &[u32], mut visit: impl FnMut(&[u32])) {
        const BLOCK: usize = 64;
        let mut spans = [(0, 0); BLOCK];
        let mut run = [[0; WIDTH]; BLOCK];
        let run = run.as_flattened_mut();
        for (index, block) in nodes.chunks(BLOCK).enumerate() {
            for (span, &node) in spans.iter_mut().zip(block) {
                let Range { start, end } = self.span(node);
                prefetch(self.heads, start);
                if WIDTH > 8 {
                    prefetch(self.heads, start + WIDTH - 1);
                }
                *span = (start as u32, end as u32);
            }
            let mut len = 0;
            for &(start, end) in &spans[..block.len()] {
                let (start, end) = (start as usize, end as usize);
                if end - start > WIDTH {
                    visit(&self.heads[start..end]);
                } else {
                    run[len..len + WIDTH].copy_from_slice(&self.heads[start..start + WIDTH]);
                    len += end - start;
                }
            }
            for &node in nodes.iter().skip((index + 1) * BLOCK).take(BLOCK) {
                self.prefetch_span(node);
            }
            visit(&run[..len]);
        }
    }
}

/// Both rows of each node as one, in a graph that keeps them together.
#[derive(Clone, Copy)]
pub(super) struct PairedRows<'a> {
    first: Arcs<'a>,
    paid_first: bool,
}

impl<'a> PairedRows<'a> {
    pub fn new([free, paid]: [Arcs<'a>; 2]) -> Option<Self> {
        let paid_first = paid.offsets.len() > free.offsets.len();
        free.is_paired().then_some(Self { first: if paid_first { paid } else { free }, paid_first })
    }

    /// The start and the length of the free row of `node`, and of its paid row.
    #[inline(always)]
    pub fn spans(self, node: u32) -> [u32; 4] {
        let &[start, middle, end] = &self.first.offsets[2 * node as usize..2 * node as usize + 3]
        else {
            unreachable!()
        };
        match self.paid_first {
            false => [start, middle - start, middle, end - middle],
            true => [middle, end - middle, start, middle - start],
        }
    }

    /// The head and the cost of the arc out of `node`, if it has just one besides one to `previous`.
    #[inline]
    pub fn only_way_on(self, node: u32, previous: u32) -> Option<(u32, usize)> {
        let &[start, middle, end] = self.first.offsets[2 * node as usize..].first_chunk()?;
        let &[head, second] = self.first.heads[start as usize..].first_chunk()?;
        let back_first = head == previous;
        let one_way = match end - start {
            1 => !back_first,
            2 => back_first | (second == previous),
            _ => false,
        };
        let next = std::hint::select_unpredictable(back_first, second, head);
        let in_second_row = start + u32::from(back_first) >= middle;
        one_way.then_some((next, usize::from(in_second_row != self.paid_first)))
    }
}
