//! The question put to a space.

use std::sync::Arc;

use crate::few::Few;
use crate::memory::{Grow, NoRoom};
use crate::options::{Cancel, Options};
use crate::{Error, Mask, Regions, Result, Space};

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
    pub(crate) sources: Few<(S, u64)>,
    pub(crate) source_sets: Vec<SourceSet>,
    pub(crate) targets: Few<S>,
    pub(crate) target_masks: Vec<Mask>,
    pub(crate) options: Options,
    pub(crate) or_closest: bool,
    /// A builder cannot fail, so memory that it was refused is the error of the verb.
    room: Result<(), NoRoom>,
}

/// Sources that were given together.
#[derive(Clone, Debug)]
pub(crate) struct SourceSet {
    pub listed_before: usize,
    pub mask: Mask,
    pub start_cost: u64,
    /// Without these, each member of the mask is a source.
    pub regions: Option<Regions>,
}

impl<S> Query<S> {
    /// A query with no source and no target yet.
    pub fn new() -> Self {
        Self {
            sources: Few::default(),
            source_sets: Vec::new(),
            targets: Few::default(),
            target_masks: Vec::new(),
            options: Options::default(),
            or_closest: false,
            room: Ok(()),
        }
    }

    /// A query from one source to one target.
    pub fn between(source: S, target: S) -> Self {
        Self { sources: Few::One((source, 0)), targets: Few::One(target), ..Self::new() }
    }

    /// Adds a source.
    pub fn source(self, source: S) -> Self {
        self.source_at(source, 0)
    }

    /// Adds a source whose paths have already cost `start_cost`.
    pub fn source_at(mut self, source: S, start_cost: u64) -> Self {
        self.room = self.room.and_then(|()| self.sources.try_push((source, start_cost)));
        self
    }

    /// Adds several sources.
    pub fn sources(mut self, sources: impl IntoIterator<Item = S>) -> Self {
        let sources = sources.into_iter().map(|source| (source, 0));
        self.room = self.room.and_then(|()| self.sources.try_extend(sources));
        self
    }

    /// Adds the members of `mask` as sources. That means the same as listing them in rising order,
    /// but takes no memory for each.
    pub fn source_mask(self, mask: Mask) -> Self {
        self.source_mask_at(mask, 0)
    }

    /// Adds the members of `mask` as sources whose paths have already cost `start_cost`.
    pub fn source_mask_at(self, mask: Mask, start_cost: u64) -> Self {
        self.source_set(mask, start_cost, None)
    }

    /// Adds each region as one source, in rising order of label.
    pub fn source_regions(self, regions: &Regions) -> Self {
        self.source_set(regions.mask().clone(), 0, Some(regions.clone()))
    }

    fn source_set(mut self, mask: Mask, start_cost: u64, regions: Option<Regions>) -> Self {
        let set = SourceSet { listed_before: self.sources.len(), mask, start_cost, regions };
        self.room = self.room.and_then(|()| self.source_sets.try_push(set));
        self
    }

    /// Adds a target.
    pub fn target(self, target: S) -> Self {
        self.targets([target])
    }

    /// Adds several targets.
    pub fn targets(mut self, targets: impl IntoIterator<Item = S>) -> Self {
        self.room = self.room.and_then(|()| self.targets.try_extend(targets));
        self
    }

    /// Adds the members of `mask` as targets.
    pub fn target_mask(mut self, mask: Mask) -> Self {
        self.room = self.room.and_then(|()| self.target_masks.try_push(mask));
        self
    }

    /// Counts nothing dearer than `max_cost` as reached. Starting costs count towards it.
    pub fn max_cost(mut self, max_cost: u64) -> Self {
        self.options.max_cost = Some(max_cost);
        self
    }

    /// Accepts any cheapest path, and not only one with the fewest steps. Some kernels find that sooner.
    pub fn any_path(mut self) -> Self {
        self.options.any_path = true;
        self
    }

    /// If no target can be reached, has `path` and `paths` lead to the reached cell that is nearest to
    /// one in a straight line; of several, the cheapest. [`Path::arrived`](crate::Path::arrived) tells
    /// which it did. This is for grids and boards.
    pub fn or_closest(mut self) -> Self {
        self.or_closest = true;
        self
    }

    /// Ends the search with [`Error::Cancelled`] once `cancelled` returns true.
    ///
    /// It is polled every few milliseconds or more often, from any thread of the search.
    pub fn cancel_when(mut self, cancelled: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        self.options.cancel = Some(Cancel(Arc::new(cancelled)));
        self
    }

    /// Whether the query holds all that it was given.
    #[inline]
    pub(crate) fn check(&self) -> Result<()> {
        Ok(self.room?)
    }

    /// How many positions `nearest` has to choose from.
    pub(crate) fn source_count(&self) -> usize {
        let count = |set: &SourceSet| {
            set.regions.as_ref().map_or(set.mask.count(), |own| own.labels().len())
        };
        self.sources.len() + self.source_sets.iter().map(count).sum::<usize>()
    }

    /// For a verb in which targets play no part, but must still be in `space`.
    pub(crate) fn check_targets(&self, space: &impl Space<Node = S>) -> Result<()> {
        self.targets.iter().try_for_each(|target| space.ids(target).map(drop))
    }

    /// The same query with each listed end replaced.
    #[inline]
    pub(crate) fn map<T>(&self, replace: impl Fn(&S) -> T) -> Query<T> {
        let mut room = self.room;
        let sources = self.sources.map(|(at, cost)| (replace(at), *cost), &mut room);
        let targets = self.targets.map(&replace, &mut room);
        let (source_sets, target_masks) = (self.source_sets.clone(), self.target_masks.clone());
        let (options, or_closest) = (self.options.clone(), self.or_closest);
        Query { sources, source_sets, targets, target_masks, options, or_closest, room }
    }

    /// The options of pairs or regions, which bring their own ends.
    pub(crate) fn batch_options(&self) -> Result<&Options> {
        let masks = self.source_sets.len() + self.target_masks.len();
        if self.sources.len() + self.targets.len() + masks == 0 {
            Ok(&self.options)
        } else {
            Err(Error::invalid(
                "the options of a batch of pairs, or of regions, take no sources or targets",
            ))
        }
    }
}

impl<S> Default for Query<S> {
    fn default() -> Self {
        Self::new()
    }
}
