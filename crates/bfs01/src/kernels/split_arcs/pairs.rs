//! The cost of each of many pairs, with free components contracted when that pays.
//!
//! In an undirected graph, nodes that free edges join are all equally far from anywhere. Merging
//! each such component into one node keeps every cost and leaves a smaller graph of paid edges.
//!
//! ```text
//! search the first few pairs, and count the nodes that they reach
//! if the rest would reach every node many times over: contract, and search the smaller graph
//! ```

use crate::threads;

use std::sync::atomic::{AtomicUsize, Ordering};

use super::{Scratch, SplitGraph, Symmetry};
use crate::Result;
use crate::ends::{Roots, Targets};
use crate::kernels::csr::columns::{Column, Columns};
use crate::memory::{self, Grow};
use crate::options::Options;

/// The pairs that are answered first, to learn what a search costs here.
const SAMPLE: usize = 16;

impl SplitGraph {
    /// The cost of each pair.
    pub fn costs(&self, pairs: &[(u32, u32)], options: &Options) -> Result<Vec<Option<u64>>> {
        // Sorted here if at all, and not by every thread at once.
        self.against()?;
        let (sample, rest) = pairs.split_at(pairs.len().min(SAMPLE));
        let mut costs = memory::filled(pairs.len(), None)?;
        let (first, later) = costs.split_at_mut(sample.len());
        let reached = self.search_pairs(sample, |node| node, options, first)?;
        let expected = (reached / SAMPLE).saturating_mul(rest.len());
        let [free, _] = self.along();
        let pays = expected >= self.nodes().saturating_mul(self.tuning.contract_after);
        if self.is_undirected() && free.len() > 0 && pays {
            let (contracted, component) = self.contract(options)?;
            contracted.search_pairs(rest, |node| component[node as usize], options, later)?;
        } else {
            self.search_pairs(rest, |node| node, options, later)?;
        }
        Ok(costs)
    }

    /// How many nodes the search for one pair reaches.
    pub fn work(&self, pair: (u32, u32), options: &Options) -> Result<usize> {
        self.against()?;
        self.search_pairs(&[pair], |node| node, options, &mut [None])
    }

    pub fn is_undirected(&self) -> bool {
        self.symmetry == Symmetry::Undirected
    }

    /// Finds the cost of each pair, its nodes renamed. Returns how many nodes all the searches reached.
    fn search_pairs(
        &self,
        pairs: &[(u32, u32)],
        rename: impl Fn(u32) -> u32 + Sync,
        options: &Options,
        costs: &mut [Option<u64>],
    ) -> Result<usize> {
        // Pairs go in runs, so that threads seldom queue for the pool of scratch memory.
        let run = pairs.len().div_ceil(16 * threads::count()).max(1);
        let reached = AtomicUsize::new(0);
        threads::try_chunks(costs, run, |number, costs| {
            self.with_scratch(|scratch| {
                let mut in_run = 0;
                for (cost, &(from, to)) in costs.iter_mut().zip(&pairs[number * run..]) {
                    let (source, target) = (&mut [(rename(from), 0)], Targets::one(rename(to)));
                    *cost =
                        scratch.cost(self.direction()?, Roots::new(source)?, &target, options)?;
                    in_run += scratch.forward.order().len() + scratch.backward.order().len();
                }
                Ok(_ = reached.fetch_add(in_run, Ordering::Relaxed))
            })
        })?;
        Ok(reached.into_inner())
    }

    /// The graph of the free components, and the component of each node.
    fn contract(&self, options: &Options) -> Result<(Self, Vec<u32>)> {
        let (direction, [_, paid]) = (self.direction()?, self.along());
        self.with_scratch(|Scratch { forward: bfs, .. }| {
            // Each component becomes a level of one search that never takes a paid step.
            bfs.reset();
            for node in 0..self.nodes() as u32 {
                if !bfs.seen().contains(node) {
                    bfs.seed(node);
                    bfs.advance(&direction, usize::MAX, bfs.level());
                    bfs.skip_to_next_level();
                }
            }
            options.check_cancelled()?;
            let components = || (0..).zip(bfs.levels_before(bfs.level()));
            let mut component = memory::zeroed(self.nodes())?;
            components().for_each(|(id, nodes)| {
                nodes.iter().for_each(|&node| component[node as usize] = id)
            });

            let (mut tails, mut heads) = (Vec::new(), Vec::new());
            let mut last_tail = memory::filled(bfs.level(), u32::MAX)?;
            for (tail, nodes) in components() {
                last_tail[tail as usize] = tail;
                for &head in nodes.iter().flat_map(|&node| paid.of(node)) {
                    let head = component[head as usize];
                    if std::mem::replace(&mut last_tail[head as usize], tail) != tail {
                        tails.try_push(tail).and(heads.try_push(head))?;
                    }
                }
            }
            options.check_cancelled()?;
            let arcs = &[Columns::new(&tails, &heads, Column::All(1))];
            Ok((Self::new(bfs.level(), arcs, Symmetry::Undirected, self.tuning)?, component))
        })
    }
}
