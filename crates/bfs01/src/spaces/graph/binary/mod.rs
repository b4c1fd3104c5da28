//! Graphs whose arcs are free or cost one, and the kernels that search them.
//!
//! [`wave`] is the search. [`climb`] puts costs on its levels,
//! [`meet`] runs one from each end and [`trace`] reads a path off the two. [`lanes`] searches from
//! many sources at once, and [`contract`] answers many pairs.

mod arcs;
mod climb;
mod contract;
mod lanes;
mod meet;
mod planes;
mod rows;
mod split;
mod trace;
mod wave;

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

pub(super) use self::arcs::Arcs;
use self::arcs::Direction;
use self::climb::Climb;
use self::meet::meet;
use self::split::Split;
use self::trace::Tracer;
use self::wave::Wave;
use super::csr::get_or_build;
use super::jobs::Tuning;
use super::list::{Column, Columns, OwnedColumns};
use super::value::RowValue;
use crate::ends::{Roots, Targets};
use crate::options::Options;
use crate::pool::Pool;
use crate::{Distances, Path, Result, Values, memory};

/// For a path, the forward wave takes this many times the backward one's share of the work: the
/// trace walks all of the backward wave again, but only a narrow band of the forward one.
const PATH_LEAN: usize = 8;

/// How the arcs into a node follow from the arcs out of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Symmetry {
    /// They are the same.
    Undirected,
    /// They are the same, with free and paid exchanged.
    Reversals,
    /// They do not, and are kept as well.
    Directed,
}

/// A 0/1 graph.
pub(super) struct Binary {
    forward: Split,
    backward: OnceLock<Split>,
    symmetry: Symmetry,
    searched: AtomicBool,
    tuning: Tuning,
    scratch: Pool<Scratch>,
}

struct Scratch {
    forward: Wave,
    backward: Wave,
    tracer: Option<Tracer>,
}

impl Binary {
    /// `arcs` lists every arc, so both of an undirected edge.
    pub fn new(
        nodes: usize,
        arcs: &[Columns<'_>],
        symmetry: Symmetry,
        tuning: Tuning,
    ) -> Result<Self> {
        let backward = match symmetry {
            Symmetry::Directed => Split::sort(
                nodes,
                &Vec::from_iter(arcs.iter().map(|columns| columns.turned())),
                tuning,
            )?
            .into(),
            _ => OnceLock::new(),
        };
        Ok(Self::assemble(Split::sort(nodes, arcs, tuning)?, backward, symmetry, tuning))
    }

    /// A directed graph whose arcs are sorted backwards only when it is searched a second time.
    /// That takes longer than the one search for which a matrix is often converted.
    pub fn from_rows(
        offsets: &[u32],
        heads: &[u32],
        costs: Column<'_>,
        tuning: Tuning,
    ) -> Result<Self> {
        let forward = Split::from_rows(offsets, heads, costs, tuning)?;
        Ok(Self::assemble(forward, OnceLock::new(), Symmetry::Directed, tuning))
    }

    fn assemble(
        forward: Split,
        backward: OnceLock<Split>,
        symmetry: Symmetry,
        tuning: Tuning,
    ) -> Self {
        Self {
            forward,
            backward,
            symmetry,
            searched: false.into(),
            tuning,
            scratch: Pool::default(),
        }
    }

    pub fn nodes(&self) -> usize {
        self.along()[0].nodes()
    }

    /// The free and the paid arcs out of each node.
    #[inline(always)]
    pub fn along(&self) -> [Arcs<'_>; 2] {
        self.forward.by_cost()
    }

    /// The free and the paid arcs into each node.
    #[inline]
    pub fn against<'s>(&'s self) -> Result<[Arcs<'s>; 2]> {
        let [free, paid] = self.along();
        Ok(match self.symmetry {
            Symmetry::Undirected => [free, paid],
            Symmetry::Reversals => [paid, free],
            Symmetry::Directed => {
                let sort = || {
                    let turned = (0..self.nodes() as u32).flat_map(|tail| {
                        let row = |(arcs, cost): (Arcs<'s>, u32)| {
                            arcs.of(tail).iter().map(move |&head| (head, tail, cost))
                        };
                        row((free, 0)).chain(row((paid, 1)))
                    });
                    Split::sort(self.nodes(), &[OwnedColumns::new(turned)?.view()], self.tuning)
                };
                get_or_build(&self.backward, sort)?.by_cost()
            }
        })
    }

    /// Whether no total from these roots can overflow, which the kernels do not check.
    pub fn accepts(&self, roots: Roots<'_>) -> bool {
        roots.last_level().is_none_or(|dearest| dearest < u64::MAX - 2 * self.nodes() as u64 - 2)
    }

    pub fn cost(
        &self,
        roots: Roots<'_>,
        targets: &Targets,
        options: &Options,
    ) -> Result<Option<u64>> {
        self.with_scratch(|scratch| scratch.cost(self.direction()?, roots, targets, options))
    }

    pub fn path(
        &self,
        roots: Roots<'_>,
        targets: &Targets,
        options: &Options,
    ) -> Result<Option<Path<u32>>> {
        self.with_scratch(|Scratch { forward, backward, tracer }| {
            let mut climb = Climb::new(forward, self.direction()?, roots, options);
            let Some(meeting) = meet(&mut climb, backward, targets, PATH_LEAN)? else {
                return Ok(None);
            };
            let tracer = match tracer {
                Some(tracer) => tracer,
                None => tracer.insert(Tracer::new(self.nodes())?),
            };
            tracer.trace(&climb, backward, meeting, roots, targets).map(Some)
        })
    }

    pub fn distances(&self, roots: Roots<'_>, options: &Options) -> Result<Distances> {
        fn row<T: RowValue>(climb: &Climb<'_>, nodes: usize) -> Result<Vec<T>> {
            let mut row = memory::zeroed(nodes)?;
            climb.write(&mut row).map(|()| row)
        }
        self.spread(roots, options, |climb| {
            let values = match i32::try_from(climb.farthest()) {
                Ok(_) => Values::I32(row(climb, self.nodes())?),
                Err(_) => Values::I64(row(climb, self.nodes())?),
            };
            Ok(Distances::new(&[self.nodes()], values))
        })
    }

    /// Reaches all that can be reached, and lets `read` take what it wants.
    fn spread<R>(
        &self,
        roots: Roots<'_>,
        options: &Options,
        read: impl FnOnce(&Climb<'_>) -> Result<R>,
    ) -> Result<R> {
        self.with_scratch(|scratch| {
            let mut climb = Climb::new(&mut scratch.forward, self.direction()?, roots, options);
            climb.finish()?;
            read(&climb)
        })
    }

    /// The arcs for one more search.
    fn direction(&self) -> Result<Direction<'_>> {
        let is_first = self.symmetry == Symmetry::Directed
            && self.backward.get().is_none()
            && !self.searched.swap(true, Ordering::Relaxed);
        let against = if is_first { None } else { Some(self.against()?) };
        Ok(Direction { along: self.along(), against, tuning: self.tuning })
    }

    fn with_scratch<R>(&self, work: impl FnOnce(&mut Scratch) -> Result<R>) -> Result<R> {
        let wave = || Wave::new(self.nodes());
        self.scratch
            .with(|| Ok(Scratch { forward: wave()?, backward: wave()?, tracer: None }), work)
    }
}

impl Scratch {
    fn cost(
        &mut self,
        direction: Direction<'_>,
        roots: Roots<'_>,
        targets: &Targets,
        options: &Options,
    ) -> Result<Option<u64>> {
        let mut climb = Climb::new(&mut self.forward, direction, roots, options);
        Ok(meet(&mut climb, &mut self.backward, targets, 1)?.map(|meeting| meeting.cost))
    }
}
