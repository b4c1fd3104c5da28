//! The two ends of a search, in the form that kernels want: listed states, and masks of them.

use crate::few::Few;
use crate::{Error, Mask, Result, memory};

#[derive(Clone, Copy)]
pub(crate) struct Ends<'a> {
    pub sources: Roots<'a>,
    pub targets: &'a Targets,
}

/// Sources in order of starting cost, handed out as the search comes to each one's level.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Roots<'a, T = u32> {
    listed: &'a [(T, u64)],
    masks: &'a [(Mask, u64)],
}

impl<'a, T> Roots<'a, T> {
    /// Sorts `sources`; those of one starting cost keep their order.
    pub fn new(sources: &'a mut [(T, u64)]) -> Result<Self> {
        if sources.is_empty() {
            return Err(Error::NoSource);
        }
        memory::sort_by_key(sources, |&(_, start_cost)| start_cost);
        Ok(Self::with_masks(sources, &[]))
    }

    /// Both lists are sorted already.
    #[inline]
    pub fn with_masks(listed: &'a [(T, u64)], masks: &'a [(Mask, u64)]) -> Self {
        Self { listed, masks }
    }

    /// The starting cost of the cheapest root that is left.
    #[inline]
    pub fn next_level(&self) -> Option<u64> {
        let listed = self.listed.first().map(|root| root.1);
        listed.into_iter().chain(self.masks.first().map(|mask| mask.1)).min()
    }

    /// The starting cost of the dearest root that is left.
    pub fn last_level(&self) -> Option<u64> {
        self.listed.last().map(|root| root.1).max(self.masks.last().map(|mask| mask.1))
    }

    /// Removes the listed roots that start at `level`, which must not be past `next_level`.
    #[inline]
    pub fn take(
        &mut self,
        level: u64,
    ) -> impl ExactSizeIterator<Item = &'a T> + Clone + use<'a, T> {
        take_due(&mut self.listed, level).iter().map(|(root, _)| root)
    }

    /// As [`take`](Self::take), for the masks.
    #[inline]
    pub fn take_masks(
        &mut self,
        level: u64,
    ) -> impl Iterator<Item = &'a Mask> + Clone + use<'a, T> {
        take_due(&mut self.masks, level).iter().map(|(mask, _)| mask)
    }

    /// Removes the roots that start at `level` or before.
    pub fn skip_through(&mut self, level: u64) {
        self.listed = &self.listed[self.listed.partition_point(|root| root.1 <= level)..];
        self.masks = &self.masks[self.masks.partition_point(|mask| mask.1 <= level)..];
    }
}

impl<'a> Roots<'a> {
    /// Removes every root that starts at `level`, listed or in a mask.
    #[inline]
    pub fn take_all(&mut self, level: u64) -> impl Iterator<Item = u32> + use<'a> {
        self.take(level).copied().chain(self.take_masks(level).flat_map(Mask::ids))
    }

    /// A root that was given twice counts twice.
    #[inline]
    pub fn count(&self) -> usize {
        self.listed.len() + self.masks.iter().map(|(mask, _)| mask.count()).sum::<usize>()
    }

    /// The root and its starting cost, if there is just one.
    #[inline]
    pub fn lone(&self) -> Option<(u32, u64)> {
        self.listed.first().copied().filter(|_| self.count() == 1)
    }

    /// Every root that is left, with its starting cost.
    pub fn iter(self) -> impl Iterator<Item = (u32, u64)> + 'a {
        let masked = self.masks.iter().flat_map(|(mask, cost)| mask.ids().map(|id| (id, *cost)));
        self.listed.iter().copied().chain(masked)
    }
}

#[inline]
fn take_due<'a, T>(waiting: &mut &'a [(T, u64)], level: u64) -> &'a [(T, u64)] {
    debug_assert!(waiting.first().is_none_or(|first| level <= first.1), "a level was skipped");
    let due;
    (due, *waiting) = waiting.split_at(waiting.iter().take_while(|root| root.1 == level).count());
    due
}

/// A set of target states, cheap to test on every pop.
#[derive(Clone, Debug, Default)]
pub(crate) struct Targets {
    sorted: Few<u32>,
    mask: Option<Mask>,
    /// Every target lies in `first..=first + span`.
    first: u32,
    span: u32,
}

impl Targets {
    pub fn new(states: Vec<u32>) -> Self {
        Self::of(Few::Many(states), None)
    }

    pub fn one(state: u32) -> Self {
        Self::of(Few::One(state), None)
    }

    #[inline]
    pub fn with_masks(listed: Few<u32>, mut masks: Vec<Mask>) -> Result<Self> {
        if let [first, others @ ..] = &masks[..]
            && !others.is_empty()
        {
            let words = first.words().iter().enumerate();
            let union = words.map(|(at, &word)| others.iter().fold(word, |w, m| w | m.words()[at]));
            masks = vec![Mask::from_words(first.len(), memory::collect(union)?)?];
        }
        Ok(Self::of(listed, masks.pop().filter(|mask| mask.count() > 0)))
    }

    #[inline]
    fn of(mut sorted: Few<u32>, mask: Option<Mask>) -> Self {
        sorted.sort_unstable();
        let (first, last) = match (&mask, sorted.first().zip(sorted.last())) {
            (None, Some((&first, &last))) => (first, last),
            (None, None) => (0, 0),
            (Some(_), _) => (0, u32::MAX),
        };
        Self { sorted, mask, first, span: last - first }
    }

    #[inline]
    pub fn contains(&self, state: u32) -> bool {
        state.wrapping_sub(self.first) <= self.span
            && (self.sorted.binary_search(&state).is_ok()
                || self.mask.as_ref().is_some_and(|mask| mask.contains(state as usize)))
    }

    pub fn is_empty(&self) -> bool {
        self.sorted.is_empty() && self.mask.is_none()
    }

    /// A target that was given twice counts twice.
    #[inline]
    pub fn count(&self) -> usize {
        self.sorted.len() + self.mask.as_ref().map_or(0, Mask::count)
    }

    /// The target, if there is just one.
    #[inline]
    pub fn lone(&self) -> Option<u32> {
        self.sorted.first().copied().filter(|_| self.count() == 1)
    }

    pub fn listed(&self) -> &[u32] {
        &self.sorted
    }

    pub fn mask(&self) -> Option<&Mask> {
        self.mask.as_ref()
    }

    pub fn iter(&self) -> impl Iterator<Item = u32> + '_ {
        self.sorted.iter().copied().chain(self.mask.iter().flat_map(Mask::ids))
    }
}
