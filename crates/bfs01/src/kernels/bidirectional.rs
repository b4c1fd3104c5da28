//! The cost between two sets of states, for moves of any cost, and a potential that tells the
//! cheapest paths.
//!
//! It is bidirectional Dijkstra (Pohl, 1971) on Dial's buckets. On costs that a lower bound has
//! reduced, its forward side is A*. States are expanded in batches, which lets the loop fetch ahead
//! and relax without a branch on the data.
//!
//! ```text
//! while forward level + backward level < best:
//!     expand a batch from the lowest bucket of the side that has done less than its share
//!     for each state that got a lower label: best = min(best, the sum of its two labels)
//! ```
//!
//! Invariant: on each side, every state that is nearer than the side's level has made its offers.

use super::scalar::Buckets;
use super::tally;
use super::trail::Trail;
use crate::Result;
use crate::memory::{Block, prefetch};
use crate::options::Options;

const FORWARD: usize = 0;
const BACKWARD: usize = 1;
const BATCH: usize = 64;
/// Smaller batches waste less when the last level is crossed depth first.
const GUIDED_BATCH: usize = 32;
/// The number of batches between two looks at the cancel callback.
const POLL_INTERVAL: usize = 1 << 8;

pub(crate) trait Network {
    fn states(&self) -> usize;

    /// The most moves into or out of one state.
    fn degree(&self) -> usize;

    /// Whether free moves lead towards the targets.
    fn is_guided(&self) -> bool;

    /// Calls `each(neighbor, cost)` for every move out of each of `states` or, with `REVERSED`, into it.
    fn moves<const REVERSED: bool>(&self, states: &[u32], each: impl FnMut(u32, u64));

    /// Fetches what [`moves`](Self::moves) will read, and calls `near` with states close to the neighbours.
    fn prefetch(&self, state: u32, near: impl Fn(usize));
}

/// A state's distances from the sources and to the targets, each with its bits flipped: 0 is unreached.
type Labels = [u32; 2];

#[derive(Debug, Default)]
pub(crate) struct Scratch {
    labels: Block<Labels>,
    trail: Trail,
    sides: [Side; 2],
    /// The states that a batch has improved.
    improved: Vec<u32>,
    best: u64,
    may_have_overflowed: bool,
}

#[derive(Debug, Default)]
struct Side {
    /// `u64::MAX` once nothing is left.
    level: u64,
    due: Vec<u32>,
    /// The ring holds any cost that fits in a byte, even when a bound has doubled it.
    buckets: Buckets<u32, 8>,
    work: usize,
}

pub(crate) enum Outcome<'a> {
    Found(Potential<'a>),
    NoPath,
    /// Any path costs more than a label can hold.
    TooDear,
}

/// A number for each state that rises by its cost along each move of a cheapest path.
pub(crate) struct Potential<'a> {
    labels: &'a [Labels],
    /// Where the two sides part: the forward one knows all that is nearer to the sources.
    watershed: u64,
    pub cost: u64,
}

impl Potential<'_> {
    /// A state on a cheapest path that neither side has settled lies at the watershed.
    #[inline(always)]
    pub fn at(&self, state: u32) -> u64 {
        let [from, to] = self.labels[state as usize].map(|label| u64::from(!label));
        match from < self.watershed {
            true => from,
            false => self.cost.saturating_sub(to).max(self.watershed),
        }
    }
}

/// Searches no further than `limit`. The forward side does `bias` times the work of the backward one.
pub(crate) fn search<'a>(
    network: &impl Network,
    scratch: &'a mut Scratch,
    sources: impl Iterator<Item = (u32, u64)>,
    targets: impl Iterator<Item = u32>,
    (limit, bias): (u64, usize),
    options: &Options,
) -> Result<Outcome<'a>> {
    scratch.reset(network)?;
    scratch.start::<FORWARD>(sources)?;
    scratch.start::<BACKWARD>(targets.map(|target| (target, 0)))?;
    let mut turn = FORWARD;
    for batch in 0usize.. {
        let [forward, backward] = &scratch.sides;
        let least = forward.level.saturating_add(backward.level);
        if least >= scratch.best || least > limit {
            break;
        }
        if batch.is_multiple_of(POLL_INTERVAL) {
            options.check_cancelled()?;
        }
        // Long turns keep one side's frontier in the cache.
        let work = [forward.work, backward.work * bias];
        if work[turn] > work[1 - turn] + work[1 - turn] / 16 {
            turn = 1 - turn;
        }
        match turn == FORWARD {
            true => scratch.expand::<FORWARD, false>(network)?,
            false => scratch.expand::<BACKWARD, true>(network)?,
        }
    }
    let Scratch { labels, sides, best: cost, may_have_overflowed, .. } = scratch;
    Ok(match *cost {
        cost if cost < u32::MAX.into() && cost <= limit => {
            Outcome::Found(Potential { labels, watershed: sides[FORWARD].level.min(cost), cost })
        }
        cost if limit >= u32::MAX.into() && (*may_have_overflowed || cost != u64::MAX) => {
            Outcome::TooDear
        }
        _ => Outcome::NoPath,
    })
}

impl Scratch {
    fn reset(&mut self, network: &impl Network) -> Result<()> {
        if self.labels.is_empty() {
            self.trail = Trail::new(network.states())?;
            self.improved = vec![0; BATCH * network.degree() + 1];
            self.labels = Block::zeroed(network.states())?;
        }
        self.trail.erase(&mut self.labels);
        for side in &mut self.sides {
            (side.level, side.work) = (0, 0);
            side.due.clear();
            side.buckets.clear();
        }
        (self.best, self.may_have_overflowed) = (u64::MAX, false);
        Ok(())
    }

    fn start<const SIDE: usize>(&mut self, ends: impl Iterator<Item = (u32, u64)>) -> Result<()> {
        for (state, total) in ends {
            let (own, label) = (&mut self.labels[state as usize][SIDE], label(total));
            self.may_have_overflowed |= label == 0;
            if label > *own {
                (*own, self.improved[0]) = (label, state);
                self.file::<SIDE>(1)?;
            }
        }
        self.sides[SIDE].refill()
    }

    #[inline(never)]
    fn expand<const SIDE: usize, const REVERSED: bool>(
        &mut self,
        network: &impl Network,
    ) -> Result<()> {
        let (side, labels) = (&mut self.sides[SIDE], &mut self.labels[..]);
        let is_depth_first = network.is_guided() && !REVERSED;
        let kept = side.due.len().saturating_sub(if is_depth_first { GUIDED_BATCH } else { BATCH });
        let (batch, improved, level) = (&mut side.due[kept..], &mut self.improved[..], side.level);
        batch.iter().for_each(|&state| network.prefetch(state, |near| prefetch(labels, near)));
        let mut current = 0;
        for place in 0..batch.len() {
            // An entry is stale if its state has had a better offer since.
            batch[current] = batch[place];
            current += usize::from(labels[batch[place] as usize][SIDE] == label(level));
        }
        let (mut count, mut dearest) = (0, 0);
        network.moves::<REVERSED>(
            &batch[..current],
            #[inline(always)]
            |to, cost| {
                let (own, offer) = (&mut labels[to as usize][SIDE], label(level + cost));
                improved[count] = to;
                count += usize::from(offer > *own);
                (*own, dearest) = (offer.max(*own), dearest | cost);
            },
        );
        side.work += batch.len();
        tally::add("bidirectional", batch.len());
        side.due.truncate(kept);
        self.may_have_overflowed |= label(level + dearest) == 0;
        self.file::<SIDE>(count)?;
        if is_depth_first || kept == 0 { self.sides[SIDE].refill() } else { Ok(()) }
    }

    /// Puts the first `count` improved states in their buckets.
    #[inline(always)]
    fn file<const SIDE: usize>(&mut self, count: usize) -> Result<()> {
        let (side, labels, improved) =
            (&mut self.sides[SIDE], &self.labels[..], &self.improved[..count]);
        self.trail.extend(improved);
        for &state in improved {
            let labels = labels[state as usize];
            if labels[1 - SIDE] != 0 {
                self.best =
                    self.best.min(u64::from(!labels[FORWARD]) + u64::from(!labels[BACKWARD]));
            }
            side.buckets.push(side.level, !labels[SIDE] - side.level as u32, state)?;
        }
        Ok(())
    }
}

impl Side {
    /// Makes the rest of this level due or, if there is none, the next level.
    fn refill(&mut self) -> Result<()> {
        if self.due.is_empty() {
            let Some(level) = self.buckets.cheapest(self.level) else {
                self.level = u64::MAX;
                return Ok(());
            };
            self.level = level;
        }
        Ok(self.buckets.take(self.level, &mut self.due)?)
    }
}

/// A total that does not fit reads as unreached.
#[inline(always)]
fn label(total: u64) -> u32 {
    !(total.min(u32::MAX.into()) as u32)
}
