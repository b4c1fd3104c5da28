//! What a search found, and how long it took.

use std::time::Duration;

use bfs01::{Claim, Path, Query};

use crate::space::{Distances, Space, State};
use crate::verbs::Verbs;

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

pub(crate) struct Answer<S: Space> {
    pub query: Query<State<S>>,
    pub outcome: Outcome,
    pub path: Option<Path<State<S>>>,
    pub distances: Option<Distances<S>>,
}

impl<S: Space> Answer<S> {
    pub(crate) fn query(&self) -> &Query<State<S>> {
        &self.query
    }

    pub(crate) fn cost(&self) -> Option<u64> {
        match self.outcome {
            Outcome::Found(cost) => Some(cost),
            Outcome::NoPath | Outcome::Done | Outcome::Limit => None,
        }
    }

    pub(crate) fn path(&self) -> Option<&Path<State<S>>> {
        self.path.as_ref()
    }

    pub(crate) fn distances(&self) -> Option<&Distances<S>> {
        self.distances.as_ref()
    }

    /// Checks every part of the answer by certificate.
    pub(crate) fn verify(&self, space: &S) -> bfs01::Result<()> {
        let core = space.core();
        if let Some(distances) = self.distances() {
            core.verify_distances(self.query(), distances)?;
        }
        match (self.outcome, self.path()) {
            (Outcome::Done, _) => Ok(()),
            (_, Some(path)) => core.verify(self.query(), Claim::Path(Some(path))),
            (_, None) => core.verify(self.query(), Claim::Cost(self.cost())),
        }
    }
}
