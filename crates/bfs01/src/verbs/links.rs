//! Linking each reached state to the one before it, on a cheapest route with the fewest steps or the
//! least length.

use std::cell::Cell;

use crate::geometry::Geometry;
use crate::kernels::backlinks::Backlinks;
use crate::kernels::flood::{Arrival, Flood};
use crate::kernels::labels::Labels;
use crate::options::Options;
use crate::space::Forward;
use crate::{Distances, Error, Result, Space, memory};

const NOT_TAKEN: (u32, u32) = (u32::MAX, u32::MAX);

/// Floods the tight moves from one set of roots after another. A state stays with the first to reach it.
pub(super) struct Linker<'a, S> {
    distances: &'a Distances,
    options: &'a Options,
    kernel: Kernel<'a, S>,
}

enum Kernel<'a, S> {
    Lattice(Backlinks),
    General(General<'a, S>),
    Measured { space: &'a S, labels: Labels<'a>, parents: Vec<i32> },
}

impl<'a, S: Space> Linker<'a, S> {
    /// `distances` are of states.
    pub fn new(
        space: &'a S,
        distances: &'a Distances,
        options: &'a Options,
        keeps_parents: bool,
    ) -> Result<Self> {
        if keeps_parents && i32::try_from(distances.len()).is_err() {
            return Err(Error::TooLarge { what: "nodes in a tree", limit: i32::MAX as u64 });
        }
        if keeps_parents && space.has_lengths() {
            let labels = Labels::new(Vec::new(), distances.len(), options)?;
            let parents = memory::filled(distances.len(), -1)?;
            return Ok(Self {
                distances,
                options,
                kernel: Kernel::Measured { space, labels, parents },
            });
        }
        let kernel = match space.find_backlinks(distances, false)? {
            Some(backlinks) => Kernel::Lattice(backlinks),
            None => Kernel::General(General::new(space, distances, options, keeps_parents)?),
        };
        Ok(Self { distances, options, kernel })
    }

    /// `roots` come with their starting costs. Shows `taken` each state that they are first to reach.
    pub fn spread(
        &mut self,
        roots: impl Iterator<Item = (u32, u64)>,
        mut taken: impl FnMut(u32),
    ) -> Result<()> {
        let is_tight = |state: u32, total| self.distances.get(state as usize) == Some(total);
        match &mut self.kernel {
            Kernel::General(general) => general.spread(self.distances, roots, taken),
            Kernel::Lattice(backlinks) => {
                let roots = roots.filter(|root| is_tight(root.0, root.1));
                backlinks.spread(roots.map(|root| root.0), self.options, taken)
            }
            Kernel::Measured { space, labels, parents } => {
                let mut roots = roots.filter(|root| is_tight(root.0, root.1));
                roots.try_for_each(|(state, total)| labels.start(state, total))?;
                while let Some(route) = labels.take()? {
                    if let Some((parent, _)) = labels.way_back(route).nth(1) {
                        parents[route.state as usize] = parent as i32;
                    }
                    taken(route.state);
                    labels.extend(&Forward(*space), route, is_tight)?;
                }
                Ok(())
            }
        }
    }

    /// The state before each; -1 where a route starts or there is none.
    pub fn into_parents(self) -> Result<Vec<i32>> {
        match self.kernel {
            Kernel::Lattice(backlinks) => backlinks.into_parents(),
            Kernel::General(General { parents, .. }) | Kernel::Measured { parents, .. } => {
                Ok(parents)
            }
        }
    }
}

struct General<'a, S> {
    space: &'a S,
    flood: Flood<'a>,
    /// The low bits of the distance of each state that may yet be linked, and zero for the others.
    /// One byte, which stays in the cache, then turns away nearly every move that is not tight.
    tags: Vec<Cell<u8>>,
    parents: Vec<i32>,
    straightener: Option<Straightener<'a>>,
}

fn tag(distance: u64) -> u8 {
    distance as u8 | 0x80
}

impl<'a, S: Space> General<'a, S> {
    fn new(
        space: &'a S,
        distances: &Distances,
        options: &'a Options,
        keeps_parents: bool,
    ) -> Result<Self> {
        let tags = memory::collect(distances.iter().map(|cost| Cell::new(cost.map_or(0, tag))))?;
        let parents = memory::filled(if keeps_parents { tags.len() } else { 0 }, -1)?;
        let straightener = match space.geometry() {
            Some(geometry) if keeps_parents && geometry.lattice.has_diagonals() => {
                let ranks = memory::filled(tags.len(), NOT_TAKEN)?;
                Some(Straightener { geometry, ranks, depths: 0 })
            }
            _ => None,
        };
        Ok(Self { space, flood: Flood::new(options), tags, parents, straightener })
    }

    fn spread(
        &mut self,
        distances: &Distances,
        roots: impl Iterator<Item = (u32, u64)>,
        mut taken: impl FnMut(u32),
    ) -> Result<()> {
        let Self { space, flood, parents, straightener, .. } = self;
        let (tags, first_depth) =
            (&self.tags[..], straightener.as_ref().map_or(0, |own| own.depths));
        flood.spread(
            &mut Forward(*space),
            roots,
            |state, total| tags.get(state as usize).is_some_and(|own| own.get() == tag(total)),
            |Arrival { state, steps, total }, parent| {
                if tags[state as usize].get() == 0 || distances.get(state as usize) != Some(total) {
                    return Ok(false);
                }
                let is_new = match straightener {
                    None => tags[state as usize].replace(0) != 0,
                    Some(own) => match own.offer(*space, parent, state, first_depth + steps) {
                        Some(is_new) => is_new,
                        None => return Ok(false),
                    },
                };
                if let (Some(slot), Some(parent)) = (parents.get_mut(state as usize), parent) {
                    *slot = parent as i32;
                }
                if is_new {
                    taken(state);
                }
                Ok(is_new)
            },
        )
    }
}

/// Of the parents that give a state the fewest steps, finds the one that is shortest on the ground.
struct Straightener<'a> {
    geometry: Geometry<'a>,
    /// The depth of each state, and the excess of its route.
    ranks: Vec<(u32, u32)>,
    /// Depths count on from one set of roots to the next, so that a later one takes nothing over.
    depths: u32,
}

impl Straightener<'_> {
    /// `None` unless this is the best way to `state` so far, and then whether it is the first.
    fn offer(
        &mut self,
        space: &impl Space,
        parent: Option<u32>,
        state: u32,
        depth: u32,
    ) -> Option<bool> {
        let known = Some(self.ranks[state as usize]).filter(|known| depth <= known.0)?;
        let excess = parent.map_or(0, |parent| {
            let own = self.geometry.excess(space.node_of(parent), space.node_of(state));
            self.ranks[parent as usize].1.saturating_add(own)
        });
        ((depth, excess) < known).then(|| {
            (self.ranks[state as usize], self.depths) =
                ((depth, excess), self.depths.max(depth + 1));
            known == NOT_TAKEN
        })
    }
}
