//! Hashable states as a [`Space`]: each gets an id when it is first met.

use std::cell::RefCell;
use std::fmt;
use std::hash::Hash;
use std::iter::once;
use std::ops::{ControlFlow, Deref};

use super::callback::{Moves, is_guided};
use super::table::{Key, Table};
use crate::memory::Grow;
use crate::verbs::reach::settle;
use crate::verbs::verify::verify_listed;
use crate::{Distances, Problem, Query, Result, Scratch, Space};

/// The caller's moves `M`, over states that a query may name if they pass the check `C`.
pub(super) struct Interned<'a, S, M, C> {
    inner: RefCell<Inner<S, M>>,
    check: C,
    scratch: Option<&'a Scratch>,
    max_states: usize,
}

struct Inner<S, M> {
    table: Table<S>,
    moves: M,
    /// The moves of a run: the place in it that each leaves, its cost, and where it leads.
    listed: Vec<(u32, u32, Key<S>)>,
}

impl<'a, S: Hash + Eq + Clone, M: Moves<S>, C: Fn(&S) -> Result<()>> Interned<'a, S, M, C> {
    pub fn new(moves: M, check: C, scratch: Option<&'a Scratch>, max_states: usize) -> Self {
        let inner = RefCell::new(Inner { table: Table::new(), moves, listed: Vec::new() });
        Self { inner, check, scratch, max_states }
    }

    /// Shows `look` a state, which [`Space::node`] would have to clone.
    #[inline(always)]
    pub fn with_state<R>(&self, id: u32, look: impl FnOnce(&S) -> R) -> R {
        look(self.inner.borrow().table.state(id))
    }

    pub fn into_distances(self, query: &Query<S>) -> Result<StateDistances<S>> {
        let mut order = Vec::new();
        settle(&self, &Problem::from_sources(&self, query)?, |id, distance| {
            Ok(ControlFlow::Continue(order.try_push((id, distance))?))
        })?;
        let mut by_id = Distances::unreached(&self.shape())?;
        // Only an array has to stop at 63 bits.
        let mut in_array = order.iter().take_while(|&&(_, distance)| distance <= i64::MAX as u64);
        in_array.try_for_each(|&(id, distance)| by_id.set(id as usize, distance))?;
        Ok(StateDistances { table: self.inner.into_inner().table, order, by_id })
    }

    /// The space must be new, so that it can take over the ids of `claimed`.
    pub fn verify_distances(self, query: &Query<S>, claimed: &StateDistances<S>) -> Result<()> {
        for id in 0..claimed.table.len() as u32 {
            self.inner.borrow_mut().intern(claimed.table.state(id))?;
        }
        verify_listed(&self, query, &claimed.order)
    }
}

impl<S: Hash + Eq + Clone, M: Moves<S>> Inner<S, M> {
    fn intern(&mut self, state: &S) -> Result<u32> {
        self.table.intern(self.table.key(state.clone()))
    }

    /// Hashes every move before it looks any up, so that their cache misses overlap.
    #[inline(always)]
    fn expand(
        &mut self,
        run: impl Iterator<Item = u32>,
        mut each: impl FnMut(usize, u32, u32),
    ) -> Result<()> {
        let Self { table, moves, listed } = self;
        listed.clear();
        for (place, from) in (0..).zip(run) {
            let mut moves = moves.list(table.state(from))?.into_iter();
            moves.try_for_each(|(to, cost)| listed.try_push((place, cost, table.key(to))))?;
        }
        for (place, cost, to) in listed.drain(..) {
            each(place as usize, table.intern(to)?, cost);
        }
        Ok(())
    }
}

impl<S: Hash + Eq + Clone, M: Moves<S>, C: Fn(&S) -> Result<()>> Space for Interned<'_, S, M, C> {
    type Node = S;
    const GROWS: bool = true;
    const GUIDED: bool = is_guided::<S, M>();

    fn nodes(&self) -> usize {
        self.inner.borrow().table.len()
    }

    fn id(&self, state: &S) -> Result<u32> {
        (self.check)(state).and_then(|()| self.inner.borrow_mut().intern(state))
    }

    fn node(&self, id: u32) -> S {
        self.with_state(id, S::clone)
    }

    #[inline(always)]
    fn moves(&self, from: u32, mut each: impl FnMut(u32, u32)) -> Result<()> {
        self.moves_of_many(once(from), |_, to, cost| each(to, cost))
    }

    #[inline(always)]
    fn moves_of_many(
        &self,
        from: impl Iterator<Item = u32> + Clone,
        each: impl FnMut(usize, u32, u32),
    ) -> Result<()> {
        self.inner.borrow_mut().expand(from, each)
    }

    fn estimate(&self, id: u32) -> Result<u64> {
        let Inner { table, moves, .. } = &mut *self.inner.borrow_mut();
        moves.estimate(table.state(id))
    }

    fn state_limit(&self) -> usize {
        self.max_states
    }

    fn scratch(&self) -> Option<&Scratch> {
        self.scratch
    }
}

/// The distance of every state that a search of hashed states reached.
///
/// It dereferences to an array with an entry for each state in the order in which they were met,
/// and so can stand in [`Claim::Distances`](crate::Claim::Distances).
/// A distance past `i64::MAX` is missing from that array.
#[derive(Clone)]
pub struct StateDistances<S> {
    table: Table<S>,
    /// The ids of the reached states with their distances, cheapest first.
    order: Vec<(u32, u64)>,
    by_id: Distances,
}

impl<S> StateDistances<S> {
    /// The distance of `state`, if it was reached.
    pub fn get(&self, state: &S) -> Option<u64>
    where
        S: Hash + Eq,
    {
        let id = self.table.find(state)?;
        let mut past_array = self.order.iter().rev().take_while(|late| late.1 > i64::MAX as u64);
        self.by_id.get(id as usize).or_else(|| Some(past_array.find(|late| late.0 == id)?.1))
    }

    /// The reached states and their distances, cheapest first.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&S, u64)> {
        self.order.iter().map(|&(id, distance)| (self.table.state(id), distance))
    }

    /// The number of reached states.
    pub fn len(&self) -> usize {
        self.order.len()
    }

    /// Whether nothing was reached: every source starts above the cost limit.
    pub fn is_empty(&self) -> bool {
        self.order.is_empty()
    }
}

impl<S> Deref for StateDistances<S> {
    type Target = Distances;

    fn deref(&self) -> &Distances {
        &self.by_id
    }
}

impl<S: fmt::Debug> fmt::Debug for StateDistances<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}
