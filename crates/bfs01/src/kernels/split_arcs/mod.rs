//! The kernels for graphs whose arcs are free or cost one, which are stored apart.
//!
//! | Module | Returns | Method |
//! |---|---|---|
//! | [`bfs`] | the nodes, level by level | direction-optimizing BFS |
//! | [`forward`] | all distances | that, with costs on its levels |
//! | [`bidirectional`] | the cost to the nearest target | one such search from each end |
//! | [`fewest_steps`] | a path | bidirectional BFS over tight arcs |
//! | [`multi_source`] | a row of distances for each of many sources | bit-parallel multi-source BFS |
//! | [`pairs`] | the costs of many pairs | contraction of free components |

mod arcs;
mod bfs;
mod bidirectional;
mod fewest_steps;
mod forward;
mod multi_source;
mod pairs;
mod planes;
mod rows;
mod split;
mod tuning;

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

pub(crate) use self::arcs::Arcs;
use self::arcs::Direction;
use self::bfs::Bfs;
use self::bidirectional::bidirectional;
use self::fewest_steps::FewestSteps;
use self::forward::ForwardSearch;
use self::split::Split;
pub(crate) use self::tuning::Tuning;
use crate::RowValue;
use crate::ends::{Roots, Targets};
use crate::kernels::csr::columns::{self, Column, Columns, OwnedColumns};
use crate::kernels::csr::get_or_build;
use crate::options::Options;
use crate::pool::Pool;
use crate::{Distances, Path, Result, Values, memory, threads};

/// For a path, the forward search takes this many times the backward one's share of the work: the
/// search for the fewest steps walks all of the backward search again, but only a narrow band of the forward one.
const PATH_BIAS: usize = 8;

/// How the arcs into a node follow from the arcs out of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Symmetry {
    /// They are the same.
    Undirected,
    /// They are the same, with free and paid exchanged.
    Reversals,
    /// They do not, and are kept as well.
    Directed,
}

/// A 0/1 graph.
pub(crate) struct SplitGraph {
    forward: Split,
    backward: OnceLock<Split>,
    symmetry: Symmetry,
    searched: AtomicBool,
    tuning: Tuning,
    scratch: Pool<Scratch>,
}

struct Scratch {
    forward: Bfs,
    backward: Bfs,
    fewest_steps: Option<FewestSteps>,
}

impl SplitGraph {
    /// `arcs` lists every arc, so both of an undirected edge.
    pub fn new(
        nodes: usize,
        arcs: &[Columns<'_>],
        symmetry: Symmetry,
        tuning: Tuning,
    ) -> Result<Self> {
        let sort = |arcs: &[Columns<'_>]| Split::sort(nodes, arcs, tuning);
        if symmetry != Symmetry::Directed {
            return Ok(Self::assemble(sort(arcs)?, OnceLock::new(), symmetry, tuning));
        }
        let turned = Vec::from_iter(arcs.iter().map(|columns| columns.turned()));
        let (forward, backward) = match tuning.threads(columns::count(arcs)) {
            1 => (sort(arcs), sort(&turned)),
            _ => threads::join(|| sort(arcs), || sort(&turned)),
        };
        Ok(Self::assemble(forward?, backward?.into(), symmetry, tuning))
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
        self.with_scratch(|Scratch { forward, backward, fewest_steps }| {
            let mut search = ForwardSearch::new(forward, self.direction()?, roots, options);
            let Some(meeting) = bidirectional(&mut search, backward, targets, PATH_BIAS)? else {
                return Ok(None);
            };
            let fewest_steps = match fewest_steps {
                Some(fewest_steps) => fewest_steps,
                None => fewest_steps.insert(FewestSteps::new(self.nodes())?),
            };
            fewest_steps.path(&search, backward, meeting, roots, targets).map(Some)
        })
    }

    pub fn distances(&self, roots: Roots<'_>, options: &Options) -> Result<Distances> {
        fn row<T: RowValue>(search: &ForwardSearch<'_>, nodes: usize) -> Result<Vec<T>> {
            let mut row = memory::zeroed(nodes)?;
            search.write(&mut row).map(|()| row)
        }
        self.spread(roots, options, |search| {
            let values = match i32::try_from(search.farthest()) {
                Ok(_) => Values::I32(row(search, self.nodes())?),
                Err(_) => Values::I64(row(search, self.nodes())?),
            };
            Ok(Distances::new(&[self.nodes()], values))
        })
    }

    /// Reaches all that can be reached, and lets `read` take what it wants.
    fn spread<R>(
        &self,
        roots: Roots<'_>,
        options: &Options,
        read: impl FnOnce(&ForwardSearch<'_>) -> Result<R>,
    ) -> Result<R> {
        self.with_scratch(|scratch| {
            let mut search =
                ForwardSearch::new(&mut scratch.forward, self.direction()?, roots, options);
            search.finish()?;
            read(&search)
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
        let bfs = || Bfs::new(self.nodes());
        self.scratch
            .with(|| Ok(Scratch { forward: bfs()?, backward: bfs()?, fewest_steps: None }), work)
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
        let mut search = ForwardSearch::new(&mut self.forward, direction, roots, options);
        Ok(bidirectional(&mut search, &mut self.backward, targets, 1)?.map(|meeting| meeting.cost))
    }
}
