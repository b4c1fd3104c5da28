//! The arcs that searches run on, and the choice between the 0/1 kernels and the scalar search.
//!
//! Nothing here knows of cost models: they have been turned into arcs by now.

use std::sync::OnceLock;

use super::binary::{Arcs, Binary, Symmetry};
use super::csr::{Csr, get_or_build};
use super::jobs::Tuning;
use super::list::{Columns, OwnedColumns};
use crate::ends::{Roots, Targets};
use crate::kernels::scalar::{self, Plan, Scratch, Space};
use crate::memory::prefetch;
use crate::pool::Pool;
use crate::query::Options;
use crate::{Distances, Path, Result};

/// A directed graph over states.
pub(super) struct Network {
    store: Store,
    scratch: Pool<Scratch>,
}

enum Store {
    Binary(Box<Binary>),
    Weighted(Weighted),
}

/// Rows of `[head, cost]`.
struct Weighted {
    forward: Csr<[u32; 2]>,
    /// Only corridors need these, so the first one sorts them. `None` if they equal `forward`.
    backward: Option<OnceLock<Csr<[u32; 2]>>>,
    tuning: Tuning,
}

impl Network {
    /// A network whose arcs all cost 0 or 1.
    pub fn binary(graph: Binary) -> Self {
        Self { store: Store::Binary(Box::new(graph)), scratch: Pool::default() }
    }

    pub fn weighted(
        states: usize,
        arcs: &[Columns<'_>],
        symmetry: Symmetry,
        tuning: Tuning,
    ) -> Result<Self> {
        let forward = sort_weighted(states, arcs, tuning)?;
        let backward = (symmetry != Symmetry::Undirected).then(OnceLock::new);
        Ok(Self {
            store: Store::Weighted(Weighted { forward, backward, tuning }),
            scratch: Pool::default(),
        })
    }

    pub fn as_binary(&self) -> Option<&Binary> {
        match &self.store {
            Store::Binary(binary) => Some(binary),
            Store::Weighted(_) => None,
        }
    }

    pub fn forward(&self) -> Moves<'_> {
        match &self.store {
            Store::Binary(binary) => Moves::Binary(binary.along()),
            Store::Weighted(weighted) => Moves::Weighted(&weighted.forward),
        }
    }

    /// The network with each arc turned round.
    pub fn backward(&self) -> Result<Moves<'_>> {
        match &self.store {
            Store::Binary(binary) => binary.against().map(Moves::Binary),
            Store::Weighted(Weighted { backward: None, .. }) => Ok(self.forward()),
            Store::Weighted(Weighted { forward, backward: Some(backward), tuning }) => {
                let sort = || {
                    sort_weighted(
                        forward.rows(),
                        &[self.forward().columns().view().turned()],
                        *tuning,
                    )
                };
                get_or_build(backward, sort).map(Moves::Weighted)
            }
        }
    }

    pub fn cost(
        &self,
        roots: Roots<'_>,
        targets: &Targets,
        options: &Options,
    ) -> Result<Option<u64>> {
        match self.kernel_for(roots) {
            Some(binary) => binary.cost(roots, targets.states(), options),
            None => self.scalar(|space, scratch| {
                scalar::cost(space, scratch, Plan::new(roots, options), |_, state| {
                    Ok(targets.contains(state))
                })
            }),
        }
    }

    pub fn path(
        &self,
        roots: Roots<'_>,
        targets: &Targets,
        options: &Options,
    ) -> Result<Option<Path<u32>>> {
        match self.kernel_for(roots) {
            Some(binary) => binary.path(roots, targets.states(), options),
            None => self.scalar(|space, scratch| {
                scalar::path(space, scratch, Plan::new(roots, options), |_, state| {
                    Ok(targets.contains(state))
                })
            }),
        }
    }

    pub fn distances(&self, roots: Roots<'_>, options: &Options) -> Result<Distances> {
        match self.kernel_for(roots) {
            Some(binary) => binary.distances(roots, options),
            None => self.scalar(|space, scratch| {
                let shape = [space.states()];
                scalar::distances(space, scratch, Plan::new(roots, options), &shape)
            }),
        }
    }

    fn kernel_for(&self, roots: Roots<'_>) -> Option<&Binary> {
        self.as_binary().filter(|binary| binary.accepts(roots))
    }

    fn scalar<R>(
        &self,
        search: impl FnOnce(&mut &Moves<'_>, &mut Scratch) -> Result<R>,
    ) -> Result<R> {
        self.scratch
            .with(|| Ok(Scratch::default()), |scratch| search(&mut &self.forward(), scratch))
    }
}

fn sort_weighted(states: usize, arcs: &[Columns<'_>], tuning: Tuning) -> Result<Csr<[u32; 2]>> {
    Csr::sort(states, arcs, |tail, head, cost| (tail, [head, cost]), tuning)
}

/// One direction of a network, as the scalar search sees it.
#[derive(Clone, Copy)]
pub(super) enum Moves<'a> {
    Binary([Arcs<'a>; 2]),
    Weighted(&'a Csr<[u32; 2]>),
}

impl<'a> Moves<'a> {
    /// The head and the cost of each arc out of `tail`.
    pub fn of(self, tail: u32) -> impl Iterator<Item = (u32, u32)> + 'a {
        let (free, paid, weighted): (&[u32], &[u32], &[[u32; 2]]) = match self {
            Self::Binary([free, paid]) => (free.of(tail), paid.of(tail), &[]),
            Self::Weighted(rows) => (&[], &[], rows.row(tail)),
        };
        let binary = free.iter().map(|&head| (head, 0)).chain(paid.iter().map(|&head| (head, 1)));
        binary.chain(weighted.iter().map(|&[head, cost]| (head, cost)))
    }

    /// Starts to fetch where the arcs of `later` stand, and the arcs of `sooner` themselves.
    #[inline]
    pub fn prefetch(self, sooner: u32, later: u32) {
        match self {
            Self::Binary(arcs) => arcs.into_iter().for_each(|arcs| {
                arcs.prefetch_row(sooner);
                arcs.prefetch_span(later);
            }),
            Self::Weighted(rows) => {
                prefetch(&rows.entries, rows.span(sooner).start);
                prefetch(&rows.offsets, later as usize);
            }
        }
    }

    pub fn columns(self) -> OwnedColumns {
        let mut columns = OwnedColumns::default();
        for tail in 0..self.states() as u32 {
            self.moves(tail, |head, cost| columns.push((tail, head, cost)));
        }
        columns
    }

    /// The tail, the head and the cost of every arc.
    pub fn arcs(self) -> impl Iterator<Item = (u32, u32, u32)> + 'a {
        (0..self.states() as u32)
            .flat_map(move |tail| self.of(tail).map(move |(head, cost)| (tail, head, cost)))
    }
}

impl Space for Moves<'_> {
    fn states(&self) -> usize {
        match self {
            Self::Binary([free, _]) => free.nodes(),
            Self::Weighted(rows) => rows.rows(),
        }
    }

    #[inline(always)]
    fn moves(&self, from: u32, mut each: impl FnMut(u32, u32)) {
        match self {
            Self::Binary([free, paid]) => {
                free.of(from).iter().for_each(|&head| each(head, 0));
                paid.of(from).iter().for_each(|&head| each(head, 1));
            }
            Self::Weighted(rows) => {
                rows.row(from).iter().for_each(|&[head, cost]| each(head, cost))
            }
        }
    }
}
