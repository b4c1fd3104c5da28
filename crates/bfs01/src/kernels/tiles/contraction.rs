//! Contracting the large free regions of a grid, for a batch of queries.
//!
//! Inside a free region every cell is as good as any other, so one search from it prices every path
//! that touches it. What is left to try are the paths that touch no such region, and only those that are
//! cheaper still: a short search, on a terrain from which those regions have been cut.
//!
//! Small regions stay as they are. The tile kernel crosses them faster than a graph of them could be
//! searched.

use std::ops::ControlFlow;

use super::side::Side;
use super::terrain::Terrain;
use super::tiling::Patch;
use super::{Search, Visit};
use crate::Result;
use crate::ends::{Ends, Roots, Targets};
use crate::memory::{self, Grow};
use crate::options::Options;

/// A large region holds at least one part in this many of the grid's cells.
const SMALLEST_SHARE: usize = 256;

pub(crate) struct Contraction<'a> {
    whole: Search<'a>,
    outskirts: Terrain,
    /// For each pair, the cost of its cheapest path through a large region.
    through_region: Vec<Option<u64>>,
}

impl<'a> Contraction<'a> {
    /// `None` if the batch is too small to gain, or the grid has no large free region.
    pub fn new(whole: Search<'a>, pairs: &[(u32, u32)], options: &Options) -> Result<Option<Self>> {
        let count = pairs.len() / whole.kernel.tuning.pairs_per_region;
        let regions = largest_regions(whole, pairs, count, options)?;
        if regions.is_empty() {
            return Ok(None);
        }
        let unlimited = Options { max_cost: None, ..options.clone() };
        let mut outskirts = whole.terrain.map(|ground| ground)?;
        let mut through_region = memory::filled(pairs.len(), None)?;
        for region in regions {
            whole.with_scratch(|scratch| {
                flood_region(
                    whole,
                    scratch.sides[0].cleared(&outskirts.tiling)?,
                    region,
                    options,
                    |visit| {
                        for (&word, &cells) in visit.words.iter().zip(visit.cells) {
                            let ground = &mut outskirts.ground[word as usize];
                            (ground.free, ground.open) =
                                (ground.free & !cells, ground.open & !cells);
                        }
                    },
                )
            })?;
            let distances = whole.distances(Roots::with_masks(&[(region, 0)], &[]), &unlimited)?;
            for (best, &(source, target)) in through_region.iter_mut().zip(pairs) {
                // The way to the region is the way from it, less the source, which is not charged.
                let is_wall = whole.terrain.cost(whole.position(source)) == Some(1);
                let both = distances.get(source as usize).zip(distances.get(target as usize));
                *best = both
                    .map(|(there, on)| there + on - u64::from(is_wall))
                    .into_iter()
                    .chain(*best)
                    .min();
            }
        }
        Ok(Some(Self { whole, outskirts, through_region }))
    }

    /// The cost of the pair that stands at `number` in the batch.
    pub fn cost(
        &self,
        number: usize,
        (source, target): (u32, u32),
        options: &Options,
    ) -> Result<Option<u64>> {
        let through_region = self.through_region[number].filter(|&cost| cost <= options.limit());
        let is_cut = |cell| self.outskirts.cost(self.whole.position(cell)).is_none();
        if is_cut(source) || is_cut(target) || through_region == Some(0) {
            return Ok(through_region);
        }
        let options = options.capped(through_region.map_or(u64::MAX, |cost| cost - 1));
        let (sources, targets) = (&[(source, 0)], &Targets::one(target));
        let ends = Ends { sources: Roots::with_masks(sources, &[]), targets };
        Ok(Search { terrain: &self.outskirts, ..self.whole }
            .cost(ends, &options)?
            .or(through_region))
    }
}

/// A cell in each of at most `count` large free regions. The ends of the pairs serve as samples.
fn largest_regions(
    whole: Search<'_>,
    pairs: &[(u32, u32)],
    count: usize,
    options: &Options,
) -> Result<Vec<u32>> {
    if count == 0 {
        return Ok(Vec::new());
    }
    let mut regions = Vec::new();
    whole.with_scratch(|scratch| {
        let side = scratch.sides[0].cleared(&whole.terrain.tiling)?;
        for sample in pairs.iter().flat_map(|&(source, target)| [source, target]) {
            let Patch { word, cells } = Patch::at(whole.position(sample));
            if cells
                & whole.terrain.ground[word as usize].free
                & !side.front.marks[word as usize].reached
                != 0
            {
                let mut area = 0;
                flood_region(whole, side, sample, options, |visit| {
                    area +=
                        visit.cells.iter().map(|cells| cells.count_ones() as usize).sum::<usize>();
                })?;
                if area >= whole.lattice.len().div_ceil(SMALLEST_SHARE) {
                    regions.try_push((area, sample))?;
                }
            }
        }
        Ok(())
    })?;
    regions.sort_unstable_by(|a, b| b.cmp(a));
    Ok(regions.into_iter().take(count).map(|(_, sample)| sample).collect())
}

/// Shows `watch` the free region around `cell`.
fn flood_region(
    whole: Search<'_>,
    side: &mut Side,
    cell: u32,
    options: &Options,
    mut watch: impl FnMut(Visit<'_>),
) -> Result<()> {
    side.drop_pending();
    whole.flood(
        side,
        Roots::with_masks(&[(cell, 0)], &[]),
        None,
        None,
        &options.capped(0),
        |_, visit| {
            watch(visit);
            ControlFlow::Continue(())
        },
    )
}
