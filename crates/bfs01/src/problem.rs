//! A query, checked against a space and put in terms of its states.

use std::borrow::Cow;

use crate::ends::{Ends, Roots, Targets};
use crate::few::Few;
use crate::kernels::scalar::{self, Plan};
use crate::kernels::{bits, heuristic};
use crate::memory::{self, Grow};
use crate::options::Options;
use crate::query::SourceSet;
use crate::space::{Forward, has_layers, with_scratch};
use crate::verbs::shortest;
use crate::{Distances, Error, Mask, Path, Query, Result, Space};

/// What the `find_` hooks of a [`Space`] are asked to solve: a [`Query`] whose ends have been
/// checked and turned into states. It has at least one source.
///
/// A hook that has no faster way for the problem at hand returns [`cost_in`](Self::cost_in),
/// [`path_in`](Self::path_in) or [`distances_in`](Self::distances_in), which are the general search.
#[derive(Debug)]
pub struct Problem {
    /// In order of starting cost, as are the masks.
    pub(crate) sources: Few<(u32, u64)>,
    pub(crate) source_masks: Vec<(Mask, u64)>,
    pub(crate) targets: Targets,
    pub(crate) options: Options,
}

impl Problem {
    /// Each source with its starting cost, in no particular order.
    pub fn sources(&self) -> impl Iterator<Item = (u32, u64)> + '_ {
        self.roots().iter()
    }

    /// The targets, in no particular order. There are none if all distances are wanted.
    pub fn targets(&self) -> impl Iterator<Item = u32> + '_ {
        self.targets.iter()
    }

    /// Whether `state` is one of the [`targets`](Self::targets).
    #[inline]
    pub fn is_target(&self, state: u32) -> bool {
        self.targets.contains(state)
    }

    /// The dearest total that counts as reached.
    pub fn max_cost(&self) -> Option<u64> {
        self.options.max_cost
    }

    /// Whether a path may have more than the fewest steps.
    pub fn any_path(&self) -> bool {
        self.options.any_path
    }

    /// [`Error::Cancelled`] if the caller has had enough. Ask every few milliseconds.
    pub fn check_cancelled(&self) -> Result<()> {
        self.options.check_cancelled()
    }

    /// The cost of the nearest target, by the general search.
    pub fn cost_in<S: Space>(&self, space: &S) -> Result<Option<u64>> {
        self.cost_until(space, |_| Ok(false))
    }

    /// A path to the nearest target, by the general search.
    pub fn path_in<S: Space>(&self, space: &S) -> Result<Option<Path<S::Node>>> {
        if !space.has_lengths() {
            return self.path_until(space, |_| Ok(false));
        }
        let Some(cost) = space.find_cost(self)? else { return Ok(None) };
        shortest::path(space, self, cost)?.map(|path| path.through(space)).transpose()
    }

    /// The distance of every state, by the general search.
    pub fn distances_in<S: Space>(&self, space: &S) -> Result<Distances> {
        let shape = if has_layers(space) { vec![space.states()] } else { space.shape() };
        with_scratch(space, |scratch| {
            scalar::distances(&mut Forward(space), scratch, self.plan(space), &shape)
        })
    }

    /// With each state that `is_goal` accepts as a further target.
    pub(crate) fn cost_until<S: Space>(
        &self,
        space: &S,
        mut is_goal: impl FnMut(u32) -> Result<bool>,
    ) -> Result<Option<u64>> {
        if S::GUIDED {
            return Ok(self.guided_path(space, is_goal)?.map(|path| path.cost()));
        }
        with_scratch(space, |scratch| {
            scalar::cost(&mut Forward(space), scratch, self.plan(space), |_, state| {
                Ok(self.is_target(state) || is_goal(state)?)
            })
        })
    }

    pub(crate) fn path_until<S: Space>(
        &self,
        space: &S,
        mut is_goal: impl FnMut(u32) -> Result<bool>,
    ) -> Result<Option<Path<S::Node>>> {
        let found = match S::GUIDED {
            _ if space.has_lengths() => {
                let Some(cost) = self.cost_until(space, &mut is_goal)? else { return Ok(None) };
                let is_goal = |state| Ok(self.is_target(state) || is_goal(state)?);
                let cheaper = shortest::cheaper(space, self, cost)?;
                shortest::forward(space, self, (cost, &cheaper), None, is_goal)
            }
            true => self.guided_path(space, is_goal),
            false => with_scratch(space, |scratch| {
                scalar::path(&mut Forward(space), scratch, self.plan(space), |_, state| {
                    Ok(self.is_target(state) || is_goal(state)?)
                })
            }),
        };
        found?.map(|path| path.through(space)).transpose()
    }

    fn guided_path(
        &self,
        space: &impl Space,
        mut is_goal: impl FnMut(u32) -> Result<bool>,
    ) -> Result<Option<Path<u32>>> {
        let is_goal = |state| Ok(self.is_target(state) || is_goal(state)?);
        heuristic::path(&Forward(space), self.plan(space), |state| space.estimate(state), is_goal)
    }

    /// From sources that are states already, and checked.
    #[inline]
    pub(crate) fn of_states(
        mut sources: Few<(u32, u64)>,
        mut source_masks: Vec<(Mask, u64)>,
        options: Options,
    ) -> Self {
        memory::sort_by_key(&mut sources, |source| source.1);
        memory::sort_by_key(&mut source_masks, |source| source.1);
        Self { sources, source_masks, targets: Targets::default(), options }
    }

    /// The same sources, with no targets and a cost limit of at most `limit`.
    pub(crate) fn sources_within(&self, limit: u64) -> Result<Self> {
        let sources = Few::Many(memory::collect(self.sources.iter().copied())?);
        Ok(Self::of_states(sources, self.source_masks.clone(), self.options.capped(limit)))
    }

    /// The sources of `query` alone.
    #[inline]
    pub(crate) fn from_sources<S: Space>(space: &S, query: &Query<S::Node>) -> Result<Self> {
        query.check()?;
        let (mut sources, mut source_masks) = (Few::default(), Vec::new());
        for (source, start_cost) in query.sources.iter() {
            for id in space.ids(source)? {
                sources.try_extend(space.starts_at(id)?.map(|state| (state, *start_cost)))?;
            }
        }
        for SourceSet { mask, start_cost, .. } in &query.source_sets {
            let mask = &*node_mask(space, mask)?;
            space.check_sources(mask)?;
            let states = state_mask(space, mask, |id| space.starts_at(id))?;
            source_masks.try_extend((states.count() > 0).then_some((states, *start_cost)))?;
        }
        if sources.is_empty() && source_masks.is_empty() {
            return Err(Error::NoSource);
        }
        Ok(Self::of_states(sources, source_masks, query.options.clone()))
    }

    /// The sources of `query`, and its targets if it has any.
    #[inline]
    pub(crate) fn new<S: Space>(space: &S, query: &Query<S::Node>) -> Result<Self> {
        let mut problem = Self::from_sources(space, query)?;
        let (mut listed, mut masks) = (Few::default(), Vec::new());
        for target in query.targets.iter() {
            space.ids(target)?.try_for_each(|id| listed.try_extend(space.states_at(id)))?;
        }
        for mask in &query.target_masks {
            let states = |id| Ok(space.states_at(id));
            masks.try_push(state_mask(space, &*node_mask(space, mask)?, states)?)?;
        }
        problem.targets = Targets::with_masks(listed, masks)?;
        Ok(problem)
    }

    /// The sources of `query` and its targets, of which there must be one.
    #[inline]
    pub(crate) fn between<S: Space>(space: &S, query: &Query<S::Node>) -> Result<Self> {
        let problem = Self::new(space, query)?;
        if problem.targets.is_empty() { Err(Error::NoTarget) } else { Ok(problem) }
    }

    #[inline]
    pub(crate) fn roots(&self) -> Roots<'_> {
        Roots::with_masks(&self.sources, &self.source_masks)
    }

    #[inline]
    pub(crate) fn ends(&self) -> Ends<'_> {
        Ends { sources: self.roots(), targets: &self.targets }
    }

    pub(crate) fn plan(&self, space: &impl Space) -> Plan<'_> {
        Plan { roots: self.roots(), options: &self.options, max_states: space.state_limit() }
    }
}

/// A query's mask, checked, with an entry for each node.
fn node_mask<'a, S: Space>(space: &S, mask: &'a Mask) -> Result<Cow<'a, Mask>> {
    let (len, nodes, places) = (mask.len(), space.nodes(), space.places());
    if S::GROWS {
        Err(Error::invalid("a mask needs a space whose states are numbered in advance"))
    } else if len == nodes {
        Ok(Cow::Borrowed(mask))
    } else if len == places {
        mask.repeated(nodes / places).map(Cow::Owned)
    } else {
        let or = if places == nodes { String::new() } else { format!(", or {places} in a layer") };
        Err(Error::invalid(format!("the mask has {len} entries, but the space has {nodes}{or}")))
    }
}

/// The `states` of each node of `mask`. Without layers that is the mask itself, and nothing is copied.
fn state_mask<I: Iterator<Item = u32>>(
    space: &impl Space,
    mask: &Mask,
    states: impl Fn(u32) -> Result<I>,
) -> Result<Mask> {
    if !has_layers(space) {
        return Ok(mask.clone());
    }
    let mut words = memory::sparse(space.states().div_ceil(64))?;
    for id in mask.ids() {
        states(id)?.for_each(|state| _ = bits::insert(&mut words, state));
    }
    Mask::from_words(space.states(), words)
}
