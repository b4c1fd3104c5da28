//! A space with each move turned round, for the verbs that walk backwards.

use crate::geometry::Geometry;
use crate::kernels::backlinks::Backlinks;
use crate::memory::Grow;
use crate::options::{Options, POLL_INTERVAL};
use crate::{Distances, Error, Mask, Problem, Result, Scratch, Space};

pub(super) struct Reversed<'a, S> {
    space: &'a S,
    /// If the space cannot list the moves into a state: `(to, from, cost)`, sorted.
    listed: Vec<(u32, u32, u32)>,
}

impl<'a, S: Space> Reversed<'a, S> {
    pub fn new(space: &'a S, options: &Options) -> Result<Self> {
        if S::GROWS && !S::REVERSIBLE {
            return Err(Error::invalid(
                "routes that lead to the sources need a space whose states are numbered in advance",
            ));
        }
        Self::of_part(space, 0..space.states() as u32, |_, _, _| true, options)
    }

    /// With at least the moves out of `states` that `is_needed(from, to, cost)` accepts.
    pub fn of_part(
        space: &'a S,
        states: impl Iterator<Item = u32>,
        is_needed: impl Fn(u32, u32, u32) -> bool,
        options: &Options,
    ) -> Result<Self> {
        let (mut listed, mut room) = (Vec::new(), Ok(()));
        for (count, from) in states.take_while(|_| !S::REVERSIBLE).enumerate() {
            if count % POLL_INTERVAL == 0 {
                options.check_cancelled()?;
            }
            space.moves(from, |to, cost| {
                if is_needed(from, to, cost) {
                    room = room.and_then(|()| listed.try_push((to, from, cost)));
                }
            })?;
            room?;
        }
        listed.sort_unstable();
        Ok(Self { space, listed })
    }
}

/// A way back starts where a path may end, and ends where one may start.
impl<S: Space> Space for Reversed<'_, S> {
    type Node = S::Node;
    const GROWS: bool = S::GROWS && S::REVERSIBLE;
    const STACKED: bool = S::STACKED;

    crate::space::delegate! { |self| self.space =>
        fn nodes() -> usize;
        fn id(node: &S::Node) -> Result<u32>;
        fn node(id: u32) -> S::Node;
        fn shape() -> Vec<usize>;
        fn describe(id: u32) -> String;
        fn places() -> usize;
        fn ids(end: &S::Node) -> Result<impl Iterator<Item = u32>>;
        fn states() -> usize;
        fn node_of(state: u32) -> u32;
        fn check_sources(mask: &Mask) -> Result<()>;
        fn state_limit() -> usize;
        fn scratch() -> Option<&Scratch>;
        fn geometry() -> Option<Geometry<'_>>;
        fn has_lengths() -> bool;
    }

    #[inline]
    fn length(&self, from: u32, to: u32, cost: u32) -> Result<f64> {
        self.space.length(to, from, cost)
    }

    #[inline(always)]
    fn moves(&self, to: u32, mut each: impl FnMut(u32, u32)) -> Result<()> {
        if S::REVERSIBLE {
            return self.space.moves_into(to, each);
        }
        let from_here = self.listed[self.listed.partition_point(|arc| arc.0 < to)..].iter();
        from_here.take_while(|arc| arc.0 == to).for_each(|&(_, from, cost)| each(from, cost));
        Ok(())
    }

    fn states_at(&self, id: u32) -> impl Iterator<Item = u32> {
        self.space.starts_at(id).into_iter().flatten()
    }

    fn starts_at(&self, id: u32) -> Result<impl Iterator<Item = u32>> {
        self.space.starts_at(id).map(|_| self.space.states_at(id))
    }

    fn find_distances(&self, problem: &Problem) -> Result<Distances> {
        self.space.find_distances_back(problem)?.map_or_else(|| problem.distances_in(self), Ok)
    }

    fn find_parents(&self, problem: &Problem) -> Result<Option<Vec<i32>>> {
        self.space.find_parents(problem)
    }

    fn find_backlinks(
        &self,
        distances: &Distances,
        is_reversed: bool,
    ) -> Result<Option<Backlinks>> {
        self.space.find_backlinks(distances, !is_reversed)
    }
}
