//! The two ends of a query, in the form that kernels want.

use crate::{Error, Result};

/// Sources in order of starting cost, handed out as the search climbs to each one's level.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Roots<'a, T = u32>(&'a [(T, u64)]);

impl<'a, T> Roots<'a, T> {
    /// Sorts `sources`; those of one starting cost keep their order.
    pub fn new(sources: &'a mut [(T, u64)]) -> Result<Self> {
        if sources.is_empty() {
            return Err(Error::NoSource);
        }
        sources.sort_by_key(|&(_, start_cost)| start_cost);
        Ok(Self(sources))
    }

    /// The starting cost of the cheapest root that is left.
    #[inline]
    pub fn next_level(&self) -> Option<u64> {
        self.0.first().map(|&(_, start_cost)| start_cost)
    }

    /// Removes the roots that start at `level`, which must not be past `next_level`.
    #[inline]
    pub fn take(
        &mut self,
        level: u64,
    ) -> impl ExactSizeIterator<Item = &'a T> + Clone + use<'a, T> {
        let count = self.0.iter().take_while(|&&(_, start_cost)| start_cost == level).count();
        let (due, rest) = self.0.split_at(count);
        self.0 = rest;
        due.iter().map(|(root, _)| root)
    }

    /// The roots that are left, with their starting costs.
    pub fn remaining(&self) -> &'a [(T, u64)] {
        self.0
    }
}

/// A set of target states, cheap to test on every pop.
#[derive(Clone, Debug)]
pub(crate) struct Targets {
    sorted: Vec<u32>,
    first: u32,
    span: u32,
}

impl Targets {
    pub fn new(mut states: Vec<u32>) -> Self {
        states.sort_unstable();
        let first = states.first().copied().unwrap_or(0);
        let span = states.last().map_or(0, |last| last - first);
        Self { sorted: states, first, span }
    }

    #[inline]
    pub fn contains(&self, state: u32) -> bool {
        state.wrapping_sub(self.first) <= self.span && self.sorted.binary_search(&state).is_ok()
    }

    pub fn states(&self) -> &[u32] {
        &self.sorted
    }
}
