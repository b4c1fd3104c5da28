//! What a search found, and how long it took.

use std::time::Duration;

use bfs01::Path;

use crate::column::Column;

#[derive(Clone, Copy, Default)]
pub(crate) struct Times {
    pub read: Duration,
    pub search: Duration,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Outcome {
    Found(u64),
    NoPath,
    /// No target was asked for.
    Done,
    Limit,
}

pub(crate) struct Answer<N> {
    pub outcome: Outcome,
    pub path: Option<Path<N>>,
    pub distances: Option<Column<N>>,
}

impl<N> Answer<N> {
    pub(crate) fn cost(&self) -> Option<u64> {
        match self.outcome {
            Outcome::Found(cost) => Some(cost),
            Outcome::NoPath | Outcome::Done | Outcome::Limit => None,
        }
    }
}
