//! Contracting the large free regions of a grid, for a batch of queries.
//!
//! Inside a free region every cell is as good as any other, so one search from it prices every path
//! that touches it. What is left to try are the paths that touch no such hub, and only those that are
//! cheaper still: a short search, on a terrain from which the hubs have been cut.
//!
//! Small regions stay as they are. The tile kernel crosses them faster than a graph of them could be
//! searched.

use super::layout::{Terrain, split};
use super::search::Search;
use super::side::Scratch;
use super::{Verdict, Visit};
use crate::Result;
use crate::query::Options;
use crate::spaces::grid::lattice::Coords;
use crate::spaces::grid::verbs::Ends;

/// A hub holds at least one part in this many of the grid's cells.
const SMALLEST_SHARE: usize = 256;

pub(in crate::spaces::grid) struct Hubs<'a> {
    whole: Search<'a>,
    outskirts: Terrain,
    /// For each pair, the cost of its cheapest path through a hub.
    by_way_of_hub: Vec<Option<u64>>,
}

impl<'a> Hubs<'a> {
    /// `None` if the batch is too small to gain, or the grid has no large free region.
    pub fn contract(
        whole: Search<'a>,
        pairs: &[(Coords, Coords)],
        options: &Options,
    ) -> Result<Option<Self>> {
        let hubs = largest_regions(
            whole,
            pairs,
            pairs.len() / whole.kernel.tuning.pairs_per_hub,
            options,
        )?;
        if hubs.is_empty() {
            return Ok(None);
        }
        let mut unlimited = options.clone();
        unlimited.max_cost = None;
        let mut outskirts = whole.terrain.clone();
        let mut by_way_of_hub = vec![None; pairs.len()];
        for hub in hubs {
            whole.with_scratch(|scratch| {
                flood_region(whole, scratch, hub, options, |visit| {
                    for (&word, &cells) in visit.words.iter().zip(visit.cells) {
                        let ground = &mut outskirts.ground[word as usize];
                        (ground.free, ground.open) = (ground.free & !cells, ground.open & !cells);
                    }
                })
            })?;
            let distances = whole.distances(&[(hub, 0)], &unlimited)?;
            let from_hub = |at| distances.get(whole.lattice.index(at) as usize);
            for (best, &(source, target)) in by_way_of_hub.iter_mut().zip(pairs) {
                // The way to the hub is the way from it, less the source, which is not charged.
                let total = from_hub(source).zip(from_hub(target)).map(|(there, on)| {
                    there + on - u64::from(cost(whole.terrain, source) == Some(1))
                });
                *best = total.into_iter().chain(*best).min();
            }
        }
        Ok(Some(Self { whole, outskirts, by_way_of_hub }))
    }

    /// The cost of the pair that stands at `number` in the batch.
    pub fn cost(&self, number: usize, ends: &Ends, options: &Options) -> Result<Option<u64>> {
        let by_way_of_hub = self.by_way_of_hub[number].filter(|&cost| cost <= options.limit());
        let starts_or_ends_in_hub = [ends.sources[0].0, ends.targets[0]]
            .into_iter()
            .any(|at| cost(&self.outskirts, at).is_none());
        if starts_or_ends_in_hub || by_way_of_hub == Some(0) {
            return Ok(by_way_of_hub);
        }
        let options = options.capped(by_way_of_hub.map_or(u64::MAX, |cost| cost - 1));
        Ok(Search { terrain: &self.outskirts, ..self.whole }
            .cost(ends, &options)?
            .or(by_way_of_hub))
    }
}

/// A cell in each of at most `count` large free regions. The ends of the pairs serve as samples.
fn largest_regions(
    whole: Search<'_>,
    pairs: &[(Coords, Coords)],
    count: usize,
    options: &Options,
) -> Result<Vec<Coords>> {
    if count == 0 {
        return Ok(Vec::new());
    }
    let mut regions = Vec::new();
    whole.with_scratch(|scratch| {
        for sample in pairs.iter().flat_map(|&(source, target)| [source, target]) {
            let (word, bit) = split(whole.terrain.layout.position(sample));
            if whole.terrain.ground[word].free & !scratch.side.front.marks[word].reached & bit != 0
            {
                let mut area = 0;
                flood_region(whole, scratch, sample, options, |visit| {
                    area +=
                        visit.cells.iter().map(|cells| cells.count_ones() as usize).sum::<usize>();
                })?;
                regions.push((area, sample));
            }
        }
        Ok(())
    })?;
    regions.retain(|&(area, _)| area * SMALLEST_SHARE >= whole.lattice.len());
    regions.sort_unstable_by(|a, b| b.cmp(a));
    Ok(regions.into_iter().take(count).map(|(_, sample)| sample).collect())
}

/// Shows `watch` the free region around `cell`.
fn flood_region(
    whole: Search<'_>,
    scratch: &mut Scratch,
    cell: Coords,
    options: &Options,
    mut watch: impl FnMut(Visit<'_>),
) -> Result<()> {
    scratch.side.drop_pending();
    whole.climb(&mut scratch.side, &[(cell, 0)], &options.capped(0), |_, visit| {
        watch(visit);
        Verdict::Continue
    })
}

fn cost(terrain: &Terrain, at: Coords) -> Option<u32> {
    terrain.cost(terrain.layout.position(at))
}
