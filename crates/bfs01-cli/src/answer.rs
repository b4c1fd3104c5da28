//! What a search found, and how long it took.

use std::time::Duration;

use bfs01::{Connection, Path};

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
    /// Present under `--tradeoffs`. The first is `path`.
    pub tradeoffs: Option<Vec<Path<N>>>,
    /// Whether the path was allowed to fall short.
    pub or_closest: bool,
    /// Present under `--connect`.
    pub connection: Option<Option<Connection>>,
}

impl<N> Answer<N> {
    /// That of a search which has not come to its end.
    pub(crate) fn new(or_closest: bool) -> Self {
        Self {
            outcome: Outcome::Limit,
            path: None,
            distances: None,
            tradeoffs: None,
            or_closest,
            connection: None,
        }
    }

    /// All the paths to show.
    pub(crate) fn paths(&self) -> &[Path<N>] {
        self.tradeoffs.as_deref().unwrap_or(self.path.as_slice())
    }

    /// What the cost alone would hide.
    pub(crate) fn caveat(&self) -> Option<&'static str> {
        match (&self.path, &self.connection) {
            (Some(path), _) if !path.arrived() => {
                Some("no target can be reached, so the path ends at the cell closest to one")
            }
            (_, Some(Some(connection))) if !connection.is_exact() => Some(
                "with so many regions this is a good way to join them, but maybe not the cheapest",
            ),
            _ => None,
        }
    }

    pub(crate) fn cost(&self) -> Option<u64> {
        match self.outcome {
            Outcome::Found(cost) => Some(cost),
            Outcome::NoPath | Outcome::Done | Outcome::Limit => None,
        }
    }
}
