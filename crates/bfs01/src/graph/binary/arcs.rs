//! The arcs of a 0/1 graph, free and paid apart, so that no inner loop reads a weight.

use std::ops::Range;

use super::bits::Bits;
use crate::Result;
use crate::graph::csr::{ArcList, Csr, PADDING};
use crate::graph::jobs::Tuning;
use crate::memory::prefetch;

/// The arcs of one direction. Row `v` holds the free arcs of node `v`, row `nodes + v` the paid.
pub(super) struct Split {
    csr: Csr<u32>,
    summaries: [Summary; 2],
}

/// What the kernels want to know of the arcs of one cost before they read any.
struct Summary {
    /// The nodes that have an arc.
    tails: Bits,
    tail_count: usize,
    max_degree: usize,
}

impl Split {
    pub fn new(nodes: usize, arcs: impl ArcList, tuning: Tuning) -> Result<Self> {
        let pairs = arcs.map(move |(tail, head, cost)| (cost * nodes as u32 + tail, head));
        let csr = Csr::sort(2 * nodes, pairs, tuning)?;
        let summaries = [0, nodes].map(|first| Summary::new(&csr.offsets[first..=first + nodes]));
        Ok(Self { csr, summaries })
    }

    /// The free arcs and the paid ones.
    #[inline]
    pub fn by_cost(&self) -> [Arcs<'_>; 2] {
        let nodes = self.csr.rows() / 2;
        let arcs = |cost: usize| Arcs {
            offsets: &self.csr.offsets[cost * nodes..=(cost + 1) * nodes],
            heads: &self.csr.entries,
            summary: &self.summaries[cost],
        };
        [arcs(0), arcs(1)]
    }
}

impl Summary {
    fn new(offsets: &[u32]) -> Self {
        let (starts, ends) = (&offsets[..offsets.len() - 1], &offsets[1..]);
        let mut tails = Bits::new(starts.len());
        let mut max_degree = 0;
        for (word, (starts, ends)) in
            tails.words.iter_mut().zip(starts.chunks(64).zip(ends.chunks(64)))
        {
            for (start, end) in starts.iter().zip(ends).rev() {
                *word = *word << 1 | u64::from(end != start);
                max_degree = max_degree.max(end - start);
            }
        }
        let tail_count = tails.words.iter().map(|word| word.count_ones() as usize).sum();
        Self { tails, tail_count, max_degree: max_degree as usize }
    }
}

/// The arcs of one cost in one direction.
#[derive(Clone, Copy)]
pub(in crate::graph) struct Arcs<'a> {
    offsets: &'a [u32],
    pub heads: &'a [u32],
    summary: &'a Summary,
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
        self.offsets.len() - 1
    }

    pub fn len(self) -> usize {
        (self.offsets[self.nodes()] - self.offsets[0]) as usize
    }

    pub fn max_degree(self) -> usize {
        self.summary.max_degree
    }

    /// The mean degree of the nodes that have an arc, rounded up.
    pub fn mean_degree(self) -> usize {
        self.len().div_ceil(self.summary.tail_count.max(1))
    }

    /// The nodes that have an arc, as the words of a set.
    pub fn tails(self) -> &'a [u64] {
        &self.summary.tails.words
    }

    /// Where the arcs of `node` stand in `heads`.
    #[inline]
    pub fn span(self, node: u32) -> Range<usize> {
        let end = self.offsets[node as usize + 1];
        self.offsets[node as usize] as usize..end as usize
    }

    #[inline]
    pub fn of(self, node: u32) -> &'a [u32] {
        &self.heads[self.span(node)]
    }

    #[inline]
    pub fn degree(self, node: u32) -> usize {
        self.span(node).len()
    }

    /// Every arc, given the cost that all of them have.
    pub fn list(self, cost: u32) -> impl ArcList {
        (0..self.nodes() as u32)
            .flat_map(move |tail| self.of(tail).iter().map(move |&head| (tail, head, cost)))
    }

    /// The number of arcs that leave `nodes`; from an even sample if those are many.
    pub fn estimate(self, nodes: &[u32]) -> usize {
        const SAMPLE: usize = 256;
        let stride = nodes.len() / SAMPLE + 1;
        nodes.iter().step_by(stride).map(|&node| self.degree(node)).sum::<usize>() * stride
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
        for block in nodes.chunks(BLOCK) {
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
            visit(&run[..len]);
        }
    }
}
