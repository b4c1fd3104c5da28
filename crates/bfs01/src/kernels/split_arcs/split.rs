//! How a 0/1 graph is stored: free and paid arcs apart, so that no inner loop reads a weight.

use std::hint::select_unpredictable;

use super::arcs::Arcs;
use crate::Result;
use crate::kernels::bits::{self, Bits};
use crate::kernels::csr::columns::{self, Column, Columns};
use crate::kernels::csr::{Csr, PADDING};
use crate::kernels::split_arcs::Tuning;

use crate::memory::zeroed;

/// The arcs of one direction: for each node a row of free ones and a row of paid ones.
pub(super) struct Split {
    csr: Csr<u32>,
    /// Whether a node's two rows are neighbours. So they are in a sparse graph, whose
    /// searches want both at once. Otherwise all the free rows come first.
    paired: bool,
    /// Whether rows are paired and many arcs join nodes with close numbers, as in a lattice or along a road.
    local: bool,
    summaries: [Summary; 2],
}

/// What the kernels want to know of the arcs of one cost before they read any.
pub(super) struct Summary {
    pub nodes: usize,
    /// The nodes that have an arc.
    pub tails: Bits,
    pub len: usize,
    pub max_degree: usize,
    /// Over the nodes that have an arc, rounded up.
    pub mean_degree: usize,
}

impl Split {
    pub fn sort(nodes: usize, arcs: &[Columns<'_>], tuning: Tuning) -> Result<Self> {
        let paired = columns::count(arcs) <= nodes.saturating_mul(tuning.sparse);
        let (rows, grain) = (2 * nodes, tuning.grain);
        let csr = match paired {
            true => Csr::sort(rows, arcs, |tail, head, cost| (2 * tail + cost, head), grain),
            false => Csr::sort(
                rows,
                arcs,
                move |tail, head, cost| (tail + cost * nodes as u32, head),
                grain,
            ),
        };
        Self::new(csr?, paired)
    }

    /// Splits arcs that are in rows already, in one pass. `offsets` and `heads` have been checked.
    pub fn from_rows(
        offsets: &[u32],
        heads: &[u32],
        costs: Column<'_>,
        tuning: Tuning,
    ) -> Result<Self> {
        let is_paid = |arc: usize| costs.get(arc) == 1;
        let nodes = offsets.len() - 1;
        let paired = heads.len() <= nodes.saturating_mul(tuning.sparse);
        let (mut rows, mut entries) = (zeroed(2 * nodes + 1)?, zeroed(heads.len() + PADDING)?);
        let spans = offsets.windows(2).map(|span| span[0] as usize..span[1] as usize);
        if paired {
            // Free arcs fill their node's span from the front, and paid ones from the back.
            for (span, ends) in spans.zip(rows[1..].chunks_exact_mut(2)) {
                let (mut front, mut back) = (span.start, span.end);
                for arc in span.clone() {
                    back -= usize::from(is_paid(arc));
                    entries[select_unpredictable(is_paid(arc), back, front)] = heads[arc];
                    front += usize::from(!is_paid(arc));
                }
                (ends[0], ends[1]) = (front as u32, span.end as u32);
            }
        } else {
            let (mut free, mut paid) = (0, (0..heads.len()).filter(|&arc| !is_paid(arc)).count());
            for (node, span) in spans.enumerate() {
                for arc in span {
                    entries[select_unpredictable(is_paid(arc), paid, free)] = heads[arc];
                    free += usize::from(!is_paid(arc));
                    paid += usize::from(is_paid(arc));
                }
                (rows[node + 1], rows[nodes + node + 1]) = (free as u32, paid as u32);
            }
        }
        Self::new(Csr { offsets: rows, entries }, paired)
    }

    fn new(csr: Csr<u32>, paired: bool) -> Result<Self> {
        let nodes = csr.rows() / 2;
        let (shift, first_paid) = Self::row_numbering(nodes, paired);
        let summary = |first: usize| Summary::new(nodes, &csr.offsets[first..], shift);
        let summaries = [summary(0)?, summary(first_paid)?];
        let sample = (0..csr.rows() as u32).step_by((csr.rows() / 256) | 1);
        let close = sample.flat_map(|row| {
            csr.row(row).iter().take(4).map(move |head| head.abs_diff(row / 2) < 8)
        });
        let local = paired && 4 * close.clone().filter(|&close| close).count() > close.count();
        Ok(Self { csr, paired, local, summaries })
    }

    /// The arcs of cost `c` out of node `v` are row `(v << shift) + c * first_paid`.
    fn row_numbering(nodes: usize, paired: bool) -> (u32, usize) {
        if paired { (1, nodes.min(1)) } else { (0, nodes) }
    }

    /// The free arcs and the paid ones.
    #[inline(always)]
    pub fn by_cost(&self) -> [Arcs<'_>; 2] {
        let (shift, first_paid) = Self::row_numbering(self.csr.rows() / 2, self.paired);
        let arcs = |cost: usize| Arcs {
            offsets: &self.csr.offsets[cost * first_paid..],
            shift,
            local: self.local,
            heads: &self.csr.entries,
            summary: &self.summaries[cost],
        };
        [arcs(0), arcs(1)]
    }
}

impl Summary {
    fn new(nodes: usize, offsets: &[u32], shift: u32) -> Result<Self> {
        let mut tails = Bits::new(nodes)?;
        let (mut len, mut max_degree) = (0, 0);
        for (first, word) in (0..).step_by(64).zip(&mut tails.words) {
            let (count, mut degrees) = ((nodes - first).min(64), [0; 64]);
            let offsets = &offsets[first << shift..][..((count - 1) << shift) + 2];
            let spans = degrees.iter_mut();
            match shift {
                0 => spans
                    .zip(offsets.iter().zip(&offsets[1..]))
                    .for_each(|(own, (a, b))| *own = b - a),
                _ => spans.zip(offsets.as_chunks().0).for_each(|(own, [a, b])| *own = b - a),
            }
            *word = bits::pack(&degrees.map(|degree| u8::from(degree > 0)));
            len += degrees.iter().sum::<u32>() as usize;
            // Most words raise no maximum, and this test is quicker than finding theirs.
            if degrees.iter().fold(false, |any, &degree| any | (degree > max_degree)) {
                max_degree = degrees.into_iter().fold(0, u32::max);
            }
        }
        let max_degree = max_degree as usize;
        let tail_count: usize = tails.words.iter().map(|word| word.count_ones() as usize).sum();
        Ok(Self { nodes, tails, len, max_degree, mean_degree: len.div_ceil(tail_count.max(1)) })
    }
}
