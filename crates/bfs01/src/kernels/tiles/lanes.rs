//! Cost and distances from one source on a strip of two or three lanes, with no diagonals and no queue.
//!
//! A *rung* is the cells across the lanes. A path that turns back and then on again would use all
//! three lanes side by side, and could have stepped straight across. So a cheapest path turns back
//! only near its ends, to get round the middle lane, and a sweep along the strip finds the rest.
//!
//! ```text
//! for each rung in turn: enter each cell from the rung before, and then from its own
//! ```

use std::array::from_fn;
use std::hint::select_unpredictable;

use super::Search;
use super::terrain::Ground;
use super::tiling::Position;
use crate::ends::{Ends, Roots};
use crate::kernels::tally;
use crate::options::Options;
use crate::{Distances, Error, Result, Values, memory};

/// Above any total that these kernels take, and safe to add a few times.
const FAR: u64 = 1 << 60;
/// The number of rungs between two looks at the cancel callback.
const POLL_INTERVAL: usize = 1 << 16;

/// How far it is to the next rung, and to the next lane.
#[derive(Clone, Copy)]
struct Strides {
    along: usize,
    across: usize,
}

impl Strides {
    #[inline(always)]
    fn at(self, rung: usize, lane: usize) -> usize {
        rung * self.along + lane * self.across
    }
}

#[derive(Clone, Copy)]
pub(super) struct Lanes<'a> {
    ground: &'a [Ground],
    count: usize,
    rungs: usize,
    positions: Strides,
    indices: Strides,
    options: &'a Options,
}

impl<'a> Lanes<'a> {
    /// `None` unless the grid is such a strip.
    #[inline]
    pub fn new(search: &Search<'a>, options: &'a Options) -> Option<Self> {
        let ([layers, rows, cols], tiling) = (search.lattice.extents, &search.terrain.tiling);
        if tiling.is_tiled()
            || layers > 1
            || !(2..=3).contains(&rows.min(cols))
            || search.lattice.has_diagonals()
        {
            return None;
        }
        let strides = |row: Position| match rows < cols {
            true => Strides { along: 1, across: row },
            false => Strides { along: row, across: 1 },
        };
        let (positions, indices) = (strides(tiling.position([0, 1, 0])), strides(cols));
        let (ground, count, rungs) = (&search.terrain.ground[..], rows.min(cols), rows.max(cols));
        Some(Self { ground, count, rungs, positions, indices, options })
    }

    /// `None` unless there is one source and one target.
    pub fn cost(&self, ends: Ends<'_>) -> Option<Result<Option<u64>>> {
        let ((source, start_cost), target) = (ends.sources.lone()?, ends.targets.lone()?);
        let cost = if self.count == 2 { Self::between::<2> } else { Self::between::<3> };
        Some(cost(self, [source, target].map(|cell| self.locate(cell as usize))).and_then(|cost| {
            match start_cost.checked_add(cost) {
                _ if cost >= FAR => Ok(None),
                None if self.options.max_cost.is_none() => Err(Error::Overflow),
                total => Ok(total.filter(|&total| total <= self.options.limit())),
            }
        }))
    }

    /// `None` unless there is one source, no cost limit could keep a search short, and 32 bits will do.
    pub fn distances(&self, sources: Roots<'_>, shape: &[usize]) -> Option<Result<Distances>> {
        let (source, start_cost) = sources.lone()?;
        let dearest = start_cost.saturating_add((self.count * self.rungs) as u64);
        let sweeps = if self.count == 2 { Self::sweeps::<2> } else { Self::sweeps::<3> };
        (dearest <= self.options.limit().min(i32::MAX as u64)).then(|| {
            let distances = sweeps(self, self.locate(source as usize), start_cost)?;
            Ok(Distances::new(shape, Values::I32(bytemuck::cast_vec(distances))))
        })
    }

    /// The rung and the lane of a cell.
    fn locate(&self, cell: usize) -> [usize; 2] {
        match self.indices.across {
            1 => [cell / self.count, cell % self.count],
            _ => [cell % self.rungs, cell / self.rungs],
        }
    }

    /// What it costs to enter each cell of a rung.
    #[inline(always)]
    fn costs<const LANES: usize>(&self, rung: usize) -> [u64; LANES] {
        from_fn(|lane| {
            let position = self.positions.at(rung, lane);
            let (Ground { free, open }, bit) = (self.ground[position / 64], position % 64);
            select_unpredictable(open >> bit & 1 == 1, !free >> bit & 1, FAR)
        })
    }

    /// The totals of the source's own rung.
    fn start<const LANES: usize>(&self, [rung, lane]: [usize; 2], start_cost: u64) -> [u64; LANES] {
        let totals = from_fn(|own| if own == lane { start_cost } else { FAR });
        self.round_the_middle(rung, across(totals, self.costs(rung)))
    }

    fn between<const LANES: usize>(&self, [source, target]: [[usize; 2]; 2]) -> Result<u64> {
        self.options.check_cancelled()?;
        let mut totals = self.start::<LANES>(source, 0);
        let (count, way) =
            (source[0].abs_diff(target[0]), if source[0] < target[0] { 1 } else { -1 });
        for passed in 1..count + 1 {
            if passed % POLL_INTERVAL == 1 {
                self.options.check_cancelled()?;
                if totals.iter().all(|&total| total >= FAR || total > self.options.limit()) {
                    return Ok(FAR);
                }
            }
            let costs = self.costs::<LANES>(source[0].wrapping_add_signed(way * passed as isize));
            totals = across(from_fn(|lane| (totals[lane] + costs[lane]).min(FAR)), costs);
        }
        tally::add("lanes", count);
        Ok(self.round_the_middle(target[0], totals)[target[1]])
    }

    /// Lets the outer cells of a rung reach each other by the cheapest way round its middle one.
    fn round_the_middle<const LANES: usize>(
        &self,
        rung: usize,
        mut totals: [u64; LANES],
    ) -> [u64; LANES] {
        if let [first, _, last] = &mut totals[..] {
            let [own_first, mut between, own_last] = self.costs(rung);
            for way in [-1, 1] {
                let (mut at, mut sides) = (rung.wrapping_add_signed(way), 0);
                while at < self.rungs && sides < between {
                    let [first, middle, last] = self.costs(at);
                    sides += first + last;
                    (between, at) = (between.min(sides + middle), at.wrapping_add_signed(way));
                }
            }
            (*first, *last) = (
                (*first).min(*last + between + own_first),
                (*last).min(*first + between + own_last),
            );
        }
        totals
    }

    /// Outwards on each side of the source, and with three lanes back again.
    fn sweeps<const LANES: usize>(&self, source: [usize; 2], start_cost: u64) -> Result<Vec<u32>> {
        self.options.check_cancelled()?;
        let (mut distances, start) =
            (memory::zeroed(LANES * self.rungs)?, self.start(source, start_cost));
        let (before, after) = (0..source[0], source[0] + 1..self.rungs);
        for (lane, &total) in start.iter().enumerate() {
            distances[self.indices.at(source[0], lane)] = total.min(u32::MAX.into()) as u32;
        }
        self.sweep::<LANES, false>(&mut distances, start, after.clone())?;
        self.sweep::<LANES, false>(&mut distances, start, before.clone().rev())?;
        if LANES == 3 {
            self.sweep::<LANES, true>(&mut distances, [FAR; LANES], after.rev())?;
            self.sweep::<LANES, true>(&mut distances, [FAR; LANES], before)?;
        }
        Ok(distances)
    }

    /// With `AGAIN` it only improves on what is written.
    fn sweep<const LANES: usize, const AGAIN: bool>(
        &self,
        distances: &mut [u32],
        mut totals: [u64; LANES],
        rungs: impl Iterator<Item = usize>,
    ) -> Result<()> {
        for rung in rungs {
            if rung % POLL_INTERVAL == 0 {
                self.options.check_cancelled()?;
            }
            let (costs, index) = (self.costs::<LANES>(rung), |lane| self.indices.at(rung, lane));
            // An unreached cell's entry is above every distance, and keeps the totals in 32 bits.
            let known = |lane| if AGAIN { distances[index(lane)] } else { u32::MAX };
            totals =
                across(from_fn(|lane| (totals[lane] + costs[lane]).min(known(lane).into())), costs);
            (0..LANES).for_each(|lane| distances[index(lane)] = totals[lane] as u32);
        }
        tally::add("lanes", self.rungs);
        Ok(())
    }
}

/// Enters each cell of a rung from the others.
#[inline(always)]
fn across<const LANES: usize>(mut totals: [u64; LANES], costs: [u64; LANES]) -> [u64; LANES] {
    (1..LANES).for_each(|lane| totals[lane] = totals[lane].min(totals[lane - 1] + costs[lane]));
    (1..LANES)
        .rev()
        .for_each(|lane| totals[lane - 1] = totals[lane - 1].min(totals[lane] + costs[lane - 1]));
    totals
}
