//! The question put to a space.

use std::fmt;
use std::sync::Arc;

use crate::ends::Targets;
use crate::{Error, Result};

/// Where a search starts, where it may end, and how far it may go.
///
/// Sources and targets are plural: the answer joins the nearest pair.
///
/// ```
/// use bfs01::{Line, Query};
///
/// let query = Query::new().source(5).source_at(16, 3).target(17).max_cost(10);
/// assert_eq!(Line::default().cost(&query)?, Some(2));
/// # Ok::<(), bfs01::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Query<S> {
    pub(crate) sources: Vec<(S, u64)>,
    pub(crate) targets: Vec<S>,
    pub(crate) options: Options,
}

impl<S> Query<S> {
    /// A query with no source and no target yet.
    pub fn new() -> Self {
        Self { sources: Vec::new(), targets: Vec::new(), options: Options::default() }
    }

    /// A query from one source to one target.
    pub fn between(source: S, target: S) -> Self {
        Self::new().source(source).target(target)
    }

    /// Adds a source.
    pub fn source(self, source: S) -> Self {
        self.source_at(source, 0)
    }

    /// Adds a source whose paths have already cost `start_cost`.
    pub fn source_at(mut self, source: S, start_cost: u64) -> Self {
        self.sources.push((source, start_cost));
        self
    }

    /// Adds several sources.
    pub fn sources(mut self, sources: impl IntoIterator<Item = S>) -> Self {
        self.sources.extend(sources.into_iter().map(|source| (source, 0)));
        self
    }

    /// Adds a target.
    pub fn target(mut self, target: S) -> Self {
        self.targets.push(target);
        self
    }

    /// Adds several targets.
    pub fn targets(mut self, targets: impl IntoIterator<Item = S>) -> Self {
        self.targets.extend(targets);
        self
    }

    /// Counts nothing dearer than `max_cost` as reached. Starting costs count towards it.
    pub fn max_cost(mut self, max_cost: u64) -> Self {
        self.options.max_cost = Some(max_cost);
        self
    }

    /// Accepts any cheapest path, which is faster to find than the one with the fewest steps.
    pub fn any_path(mut self) -> Self {
        self.options.any_path = true;
        self
    }

    /// Ends the search with [`Error::Cancelled`] once `cancelled` returns true.
    ///
    /// It is polled every few milliseconds or more often, from any thread of the search.
    pub fn cancel_when(mut self, cancelled: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        self.options.cancel = Some(Cancel(Arc::new(cancelled)));
        self
    }

    /// The targets, for the verbs that need at least one.
    pub(crate) fn required_targets(&self) -> Result<&[S]> {
        if self.targets.is_empty() { Err(Error::NoTarget) } else { Ok(&self.targets) }
    }

    /// The sources and the targets as the ids that `id` gives them.
    pub(crate) fn ends(
        &self,
        mut id: impl FnMut(&S) -> Result<u32>,
    ) -> Result<(Vec<(u32, u64)>, Targets)> {
        let sources =
            self.sources.iter().map(|(source, start_cost)| Ok((id(source)?, *start_cost)));
        let sources = sources.collect::<Result<_>>()?;
        Ok((sources, Targets::new(self.targets.iter().map(id).collect::<Result<_>>()?)))
    }

    /// The options of a batch of pairs, which bring their own ends.
    pub(crate) fn batch_options(&self) -> Result<&Options> {
        if self.sources.is_empty() && self.targets.is_empty() {
            Ok(&self.options)
        } else {
            Err(Error::invalid("the options of a batch of pairs take no sources or targets"))
        }
    }
}

impl<S> Default for Query<S> {
    fn default() -> Self {
        Self::new()
    }
}

/// The part of a query that is the same in every space.
#[derive(Clone, Debug, Default)]
pub(crate) struct Options {
    pub max_cost: Option<u64>,
    pub any_path: bool,
    cancel: Option<Cancel>,
}

impl Options {
    /// The dearest total that counts as reached.
    pub fn limit(&self) -> u64 {
        self.max_cost.unwrap_or(u64::MAX)
    }

    /// The same options with a cost limit of at most `limit`.
    pub fn capped(&self, limit: u64) -> Self {
        Self { max_cost: Some(self.limit().min(limit)), ..self.clone() }
    }

    pub fn check_cancelled(&self) -> Result<()> {
        match &self.cancel {
            Some(Cancel(cancelled)) if cancelled() => Err(Error::Cancelled),
            _ => Ok(()),
        }
    }
}

#[derive(Clone)]
struct Cancel(Arc<dyn Fn() -> bool + Send + Sync>);

impl fmt::Debug for Cancel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Cancel")
    }
}
