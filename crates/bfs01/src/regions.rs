//! Labelled sets of nodes.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use crate::kernels::bits;
use crate::memory::{self, Grow};
use crate::{Error, Mask, Result};

/// Sets of nodes, such as rooms or patches of land, given as a label for each node; 0 is for none.
///
/// As [sources](crate::Query::source_regions), each label is one, in rising order. A region need not be
/// in one piece. Clones share their memory.
///
/// ```
/// use bfs01::{Grid, Query, Regions, Verbs};
///
/// let grid = Grid::new(&[1, 6], &[0u8, 0, 1, 1, 1, 0])?;
/// let patches = Regions::new(&[7u8, 7, 0, 0, 0, 3])?;
/// assert_eq!(grid.nearest_region(&patches, &Query::new())?, [7, 7, 7, 3, 3, 3]);
/// assert_eq!(grid.matrix(&patches, &Query::new())?.at((0, 1)), Some(3));
/// # Ok::<(), bfs01::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Regions(Arc<Parts>);

#[derive(PartialEq, Eq)]
struct Parts {
    labels: Vec<u32>,
    /// Stretches of nodes with one label, by label and then by id.
    runs: Vec<(u32, Range<u32>)>,
    mask: Mask,
}

impl Regions {
    /// The largest label.
    pub const MAX_LABEL: u32 = i32::MAX as u32;

    /// From the label of each node, in order of id.
    pub fn new<T: Into<u32> + Copy>(labels: &[T]) -> Result<Self> {
        Self::from_fn(labels.len(), |node| labels[node].into())
    }

    /// From `label_of`, which is asked of each of `0..len` in turn.
    pub fn from_fn(len: usize, mut label_of: impl FnMut(usize) -> u32) -> Result<Self> {
        let (mut runs, mut room) = (Vec::<(u32, Range<u32>)>::new(), Ok(()));
        let mask = Mask::from_fn(len, |node| {
            let (label, id) = (label_of(node), node as u32);
            match runs.last_mut() {
                _ if label == 0 => {}
                Some((last, run)) if (*last, run.end) == (label, id) => {
                    run.end = id.wrapping_add(1)
                }
                _ => room = room.and_then(|()| runs.try_push((label, id..id.wrapping_add(1)))),
            }
            label != 0
        })?;
        room?;
        runs.sort_unstable_by_key(|(label, run)| (*label, run.start));
        if let Some((label, _)) = runs.last().filter(|last| last.0 > Self::MAX_LABEL) {
            let most = Self::MAX_LABEL;
            return Err(Error::invalid(format!("a region's label is at most {most}, not {label}")));
        }
        let labels = memory::collect(runs.chunk_by(|a, b| a.0 == b.0).map(|same| same[0].0))?;
        Ok(Self(Arc::new(Parts { labels, runs, mask })))
    }

    /// The labels that occur, in rising order.
    pub fn labels(&self) -> &[u32] {
        &self.0.labels
    }

    /// The nodes that are in any region.
    pub fn mask(&self) -> &Mask {
        &self.0.mask
    }

    /// The members of each region, in rising order.
    pub(crate) fn each(
        &self,
    ) -> impl Iterator<Item = impl Iterator<Item = u32> + Clone + Send + Sync> {
        let regions = self.0.runs.chunk_by(|a, b| a.0 == b.0);
        regions.map(|runs| runs.iter().flat_map(|(_, run)| run.clone()))
    }

    pub(crate) fn mask_of(&self, members: impl Iterator<Item = u32>) -> Result<Mask> {
        let mut words = memory::sparse(self.mask().words().len())?;
        members.for_each(|member| _ = bits::insert(&mut words, member));
        Mask::from_words(self.mask().len(), words)
    }
}

impl fmt::Debug for Regions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Regions({} in {:?})", self.labels().len(), self.mask())
    }
}
