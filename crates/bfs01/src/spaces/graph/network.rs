//! The arcs that searches run on.
//!
//! Nothing here knows of cost models: they have been turned into arcs by now.

use std::sync::OnceLock;

use crate::Result;
use crate::kernels::csr::columns::{Columns, OwnedColumns};
use crate::kernels::csr::{Csr, get_or_build};
use crate::kernels::split_arcs::Tuning;
use crate::kernels::split_arcs::{Arcs, SplitGraph, Symmetry};
use crate::memory::prefetch;

/// A directed graph over states.
pub(super) enum Network {
    /// Every arc costs 0 or 1.
    Binary(Box<SplitGraph>),
    Weighted(Weighted),
}

/// Rows of `[head, cost]`.
pub(super) struct Weighted {
    forward: Csr<[u32; 2]>,
    /// Only corridors need these, so the first one sorts them. `None` if they equal `forward`.
    backward: Option<OnceLock<Csr<[u32; 2]>>>,
    tuning: Tuning,
}

impl Network {
    pub fn binary(graph: SplitGraph) -> Self {
        Self::Binary(Box::new(graph))
    }

    pub fn weighted(
        states: usize,
        arcs: &[Columns<'_>],
        symmetry: Symmetry,
        tuning: Tuning,
    ) -> Result<Self> {
        let forward = sort_weighted(states, arcs, tuning)?;
        let backward = (symmetry != Symmetry::Undirected).then(OnceLock::new);
        Ok(Self::Weighted(Weighted { forward, backward, tuning }))
    }

    pub fn as_binary(&self) -> Option<&SplitGraph> {
        match self {
            Self::Binary(binary) => Some(binary),
            Self::Weighted(_) => None,
        }
    }

    pub fn is_undirected(&self) -> bool {
        match self {
            Self::Binary(binary) => binary.is_undirected(),
            Self::Weighted(weighted) => weighted.backward.is_none(),
        }
    }

    #[inline(always)]
    pub fn forward(&self) -> Moves<'_> {
        match self {
            Self::Binary(binary) => Moves::Binary(binary.along()),
            Self::Weighted(weighted) => Moves::Weighted(&weighted.forward),
        }
    }

    /// The network with each arc turned round.
    #[inline]
    pub fn backward(&self) -> Result<Moves<'_>> {
        match self {
            Self::Binary(binary) => binary.against().map(Moves::Binary),
            Self::Weighted(Weighted { backward: None, .. }) => Ok(self.forward()),
            Self::Weighted(Weighted { forward, backward: Some(backward), tuning }) => {
                let sort = || {
                    sort_weighted(
                        forward.rows(),
                        &[OwnedColumns::new(self.forward().arcs())?.view().turned()],
                        *tuning,
                    )
                };
                get_or_build(backward, sort).map(Moves::Weighted)
            }
        }
    }
}

fn sort_weighted(states: usize, arcs: &[Columns<'_>], tuning: Tuning) -> Result<Csr<[u32; 2]>> {
    Csr::sort(states, arcs, |tail, head, cost| (tail, [head, cost]), tuning.grain)
}

/// One direction of a network.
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

    /// Starts to fetch the arcs of `tails`: first where each one's stand, and then the arcs themselves.
    #[inline]
    pub fn prefetch(self, tails: impl Iterator<Item = u32> + Clone) {
        match self {
            Self::Binary(both) => {
                tails
                    .clone()
                    .for_each(|tail| both.iter().for_each(|arcs| arcs.prefetch_span(tail)));
                tails.for_each(|tail| both.iter().for_each(|arcs| arcs.prefetch_row(tail)));
            }
            Self::Weighted(rows) => {
                tails.clone().for_each(|tail| prefetch(&rows.offsets, tail as usize));
                tails.for_each(|tail| prefetch(&rows.entries, rows.span(tail).start));
            }
        }
    }

    /// The tail, the head and the cost of every arc.
    pub fn arcs(self) -> impl Iterator<Item = (u32, u32, u32)> + 'a {
        (0..self.states() as u32)
            .flat_map(move |tail| self.of(tail).map(move |(head, cost)| (tail, head, cost)))
    }

    fn states(&self) -> usize {
        match self {
            Self::Binary([free, _]) => free.nodes(),
            Self::Weighted(rows) => rows.rows(),
        }
    }

    #[inline(always)]
    pub fn for_each(self, from: u32, mut each: impl FnMut(u32, u32)) {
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
