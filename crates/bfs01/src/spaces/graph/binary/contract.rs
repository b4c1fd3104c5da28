//! Many pairs on one graph, with free components contracted when that pays.
//!
//! In an undirected graph, nodes that free edges join are all equally far from anywhere. Merging
//! each such component into one node keeps every cost and leaves a smaller graph of paid edges.

use rayon::prelude::*;

use super::{Binary, Scratch, Symmetry};
use crate::ends::Roots;
use crate::query::Options;
use crate::spaces::graph::list::{Column, Columns};
use crate::{Result, memory};

/// The pairs that are answered first, to learn what a search costs here.
const SAMPLE: usize = 16;

impl Binary {
    /// The cost of each pair.
    pub fn costs(&self, pairs: &[(u32, u32)], options: &Options) -> Result<Vec<Option<u64>>> {
        // Sorted here if at all, and not by every thread at once.
        self.against()?;
        let (sample, rest) = pairs.split_at(pairs.len().min(SAMPLE));
        let (mut costs, reached) = self.search_pairs(sample, options)?;
        let expected = (reached / SAMPLE).saturating_mul(rest.len());
        let [free, _] = self.along();
        let pays = expected >= self.nodes().saturating_mul(self.tuning.contract_after);
        let (later, _) = if matches!(self.symmetry, Symmetry::Undirected) && free.len() > 0 && pays
        {
            let (contracted, component) = self.contract(options)?;
            let merged =
                |&(from, to): &(u32, u32)| (component[from as usize], component[to as usize]);
            contracted.search_pairs(&rest.iter().map(merged).collect::<Vec<_>>(), options)?
        } else {
            self.search_pairs(rest, options)?
        };
        costs.extend(later);
        Ok(costs)
    }

    /// The cost of each pair, and the number of nodes that all the searches reached.
    fn search_pairs(
        &self,
        pairs: &[(u32, u32)],
        options: &Options,
    ) -> Result<(Vec<Option<u64>>, usize)> {
        // Pairs go in runs, so that threads seldom queue for the pool of scratch memory.
        let run = pairs.len().div_ceil(16 * rayon::current_num_threads()).max(1);
        let mut costs = vec![None; pairs.len()];
        let search_run =
            |scratch: &mut Scratch, costs: &mut [Option<u64>], pairs: &[(u32, u32)]| {
                let mut reached = 0;
                for (cost, &(from, to)) in costs.iter_mut().zip(pairs) {
                    *cost = scratch.cost(
                        self.direction()?,
                        Roots::new(&mut [(from, 0)])?,
                        &[to],
                        options,
                    )?;
                    reached += scratch.forward.order().len() + scratch.backward.order().len();
                }
                Ok(reached)
            };
        let reached = (costs.par_chunks_mut(run).zip(pairs.par_chunks(run)))
            .map(|(costs, pairs)| self.with_scratch(|scratch| search_run(scratch, costs, pairs)))
            .sum::<Result<_>>()?;
        Ok((costs, reached))
    }

    /// The graph of the free components, and the component of each node.
    fn contract(&self, options: &Options) -> Result<(Self, Vec<u32>)> {
        let (direction, [_, paid]) = (self.direction()?, self.along());
        self.with_scratch(|Scratch { forward: wave, .. }| {
            // Each component becomes a level of one wave that never takes a paid step.
            wave.reset();
            for node in 0..self.nodes() as u32 {
                if !wave.seen().contains(node) {
                    wave.seed(node);
                    wave.advance(&direction, usize::MAX, wave.level());
                    wave.skip_to_next_level();
                }
            }
            options.check_cancelled()?;
            let components = || (0..).zip(wave.levels_before(wave.level()));
            let mut component = memory::zeroed(self.nodes())?;
            components().for_each(|(id, nodes)| {
                nodes.iter().for_each(|&node| component[node as usize] = id)
            });

            let (mut tails, mut heads) = (Vec::new(), Vec::new());
            let mut last_tail = vec![u32::MAX; wave.level()];
            for (tail, nodes) in components() {
                last_tail[tail as usize] = tail;
                for &head in nodes.iter().flat_map(|&node| paid.of(node)) {
                    let head = component[head as usize];
                    if std::mem::replace(&mut last_tail[head as usize], tail) != tail {
                        tails.push(tail);
                        heads.push(head);
                    }
                }
            }
            options.check_cancelled()?;
            let arcs = &[Columns::new(&tails, &heads, Column::All(1))];
            Ok((Self::new(wave.level(), arcs, Symmetry::Undirected, self.tuning)?, component))
        })
    }
}
