//! Routes in order of length, each cheaper than all before it to the same state: the label-setting
//! search for two criteria (Hansen, 1980).
//!
//! ```text
//! while routes are queued:
//!     take the shortest; drop it unless it is the cheapest yet at its state
//!     queue its admitted extensions
//! ```
//!
//! As lengths only grow, one number a state decides what is dominated. Where only tight moves are
//! admitted, each state is taken once, and this is Dijkstra's search among the cheapest paths, or A*.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::iter::{repeat_n, successors};
use std::ops::Add;

use super::scalar::Expand;
use crate::memory::{self, Grow};
use crate::options::Options;
use crate::{Error, Result};

/// The number of routes taken between two looks at the cancel callback.
const POLL_INTERVAL: usize = 1 << 10;
/// The last bits of a bound are rounding noise, which would hide the ties that A* gains by.
const NOISE_BITS: u32 = 16;
const NO_PARENT: u32 = u32::MAX;

/// How long a route is, and what breaks a tie.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub(crate) struct Extent {
    pub length: f64,
    pub tie: u32,
}

impl Add for Extent {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self { length: self.length + other.length, tie: self.tie.saturating_add(other.tie) }
    }
}

/// A route that has been taken.
#[derive(Clone, Copy)]
pub(crate) struct Route {
    pub state: u32,
    pub total: u64,
    pub extent: Extent,
    number: u32,
}

/// The last move of a route, and the number of the route before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Link {
    parent: u32,
    state: u32,
    cost: u32,
}

/// In the order in which routes are taken. Lengths are not negative, so their bits sort as they do.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    rank: (u64, u32),
    link: Link,
    total: u64,
    length: u64,
    tie: u32,
}

/// What is known of a state that has been met.
struct Record {
    state: u32,
    least_taken: Option<u64>,
    /// The total and the extent of the route that was queued last.
    queued: (u64, Extent),
}

impl Record {
    fn has_taken(&self, total: u64) -> bool {
        self.least_taken.is_some_and(|least| least <= total)
    }

    fn has_queued(&self, total: u64, extent: Extent) -> bool {
        self.queued.0 <= total && self.queued.1 <= extent
    }
}

/// At most the length that is left from a state. No move lowers it by more than its own length.
pub(crate) type Estimate<'a> = Option<&'a dyn Fn(u32) -> f64>;

pub(crate) struct Labels<'a> {
    /// Where each state's record is. A slot counts only if that record names it, so none is cleared.
    pub slots: Vec<u32>,
    records: Vec<Record>,
    taken: Vec<Link>,
    /// Entries that came in order, as all do when each move is one step, and the others.
    sorted: VecDeque<Entry>,
    heap: BinaryHeap<Reverse<Entry>>,
    moves: Vec<(u32, u32)>,
    options: &'a Options,
    pub estimate: Estimate<'a>,
    /// How many routes have been queued, and how many states taken.
    pub queued: usize,
    pub visited: usize,
}

impl<'a> Labels<'a> {
    pub fn new(slots: Vec<u32>, states: usize, options: &'a Options) -> Result<Self> {
        let slots = if slots.len() < states { memory::sparse(states)? } else { slots };
        let (records, taken, sorted, heap, moves, estimate, queued, visited) = Default::default();
        Ok(Self { slots, records, taken, sorted, heap, moves, options, estimate, queued, visited })
    }

    pub fn start(&mut self, state: u32, total: u64) -> Result<()> {
        self.offer(Link { parent: NO_PARENT, state, cost: 0 }, total, Extent::default())
    }

    /// The shortest route that is not dominated.
    pub fn take(&mut self) -> Result<Option<Route>> {
        while let Some(Entry { link, total, length, tie, .. }) = self.pop() {
            let extent = Extent { length: f64::from_bits(length), tie };
            let record = &mut self.records[self.slots[link.state as usize] as usize];
            let is_overtaken = record.has_queued(total, extent) && record.queued != (total, extent);
            if is_overtaken || record.has_taken(total) {
                continue;
            }
            self.visited += usize::from(record.least_taken.replace(total).is_none());
            if self.taken.len().is_multiple_of(POLL_INTERVAL) {
                self.options.check_cancelled()?;
            }
            let number = self.taken.len() as u32;
            if number == NO_PARENT {
                return Err(Error::TooLarge { what: "routes", limit: NO_PARENT.into() });
            }
            self.taken.try_push(link)?;
            return Ok(Some(Route { state: link.state, total, extent, number }));
        }
        Ok(None)
    }

    /// Queues the extensions of `route` that `admits(state, total)` accepts.
    #[inline]
    pub fn extend(
        &mut self,
        space: &impl Expand,
        route: Route,
        admits: impl Fn(u32, u64) -> bool,
    ) -> Result<()> {
        // The space is busy while it lists moves, and cannot measure them.
        let mut room = Ok(());
        space.expand(route.state, |to, cost| {
            room = room.and_then(|()| self.moves.try_push((to, cost)));
        })?;
        room?;
        while let Some((state, cost)) = self.moves.pop() {
            let Some(total) = route.total.checked_add(cost.into()) else { continue };
            if admits(state, total) && !self.record(state).is_some_and(|own| own.has_taken(total)) {
                let extent = route.extent + space.extent(route.state, state, cost)?;
                self.offer(Link { parent: route.number, state, cost }, total, extent)?;
            }
        }
        Ok(())
    }

    /// Queues a free extension of `route`.
    #[inline]
    pub fn leap(&mut self, route: Route, state: u32, more: Extent) -> Result<()> {
        self.offer(Link { parent: route.number, state, cost: 0 }, route.total, route.extent + more)
    }

    /// Each state of `route` with the cost of the move into it, from the last to the first.
    pub fn way_back(&self, route: Route) -> impl Iterator<Item = (u32, u32)> + Clone {
        let link = |number: u32| self.taken.get(number as usize);
        successors(link(route.number), move |own| link(own.parent)).map(|own| (own.state, own.cost))
    }

    #[inline]
    fn record(&mut self, state: u32) -> Option<&mut Record> {
        let slot = *self.slots.get(state as usize)?;
        self.records.get_mut(slot as usize).filter(|record| record.state == state)
    }

    #[inline]
    fn offer(&mut self, link: Link, total: u64, extent: Extent) -> Result<()> {
        let (state, Extent { length, tie }) = (link.state, extent);
        match self.record(state) {
            Some(own) if own.has_taken(total) || own.has_queued(total, extent) => return Ok(()),
            Some(own) => own.queued = (total, extent),
            None => {
                let missing = (state as usize + 1).saturating_sub(self.slots.len());
                self.slots.try_extend(repeat_n(0, missing))?;
                self.slots[state as usize] = self.records.len() as u32;
                self.records.try_push(Record {
                    state,
                    least_taken: None,
                    queued: (total, extent),
                })?;
            }
        }
        let rank = match self.estimate {
            // Of equal bounds, the route that has come furthest.
            Some(left) => ((length + left(state)).to_bits() >> NOISE_BITS, !tie),
            None => (length.to_bits(), tie),
        };
        let entry = Entry { rank, link, total, length: length.to_bits(), tie };
        self.queued += 1;
        Ok(match self.sorted.back() {
            Some(last) if rank < last.rank => self.heap.try_push(Reverse(entry)),
            _ => self.sorted.try_push(entry),
        }?)
    }

    #[inline]
    fn pop(&mut self) -> Option<Entry> {
        match (self.sorted.front(), self.heap.peek()) {
            (Some(first), Some(Reverse(top))) if first.rank <= top.rank => self.sorted.pop_front(),
            (_, Some(_)) => self.heap.pop().map(|Reverse(top)| top),
            (_, None) => self.sorted.pop_front(),
        }
    }
}
