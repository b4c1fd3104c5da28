//! A row of distances for each of many sources: together where they share work, else one by one.

use crate::threads;

use super::SplitGraph;
use super::arcs::Direction;
use super::forward::ForwardSearch;
use super::multi_source::{MultiSource, Pivot};
use crate::Result;
use crate::RowValue;
use crate::ends::Roots;
use crate::kernels::bits::Bits;
use crate::memory::{self, zeroed};
use crate::options::Options;

/// Fewer sources than this are searched without the arcs backwards, unless those are at hand.
const FEW: usize = 4;

impl SplitGraph {
    /// Fills `matrix`, which has a row for each of `sources`, of which there is at least one.
    pub fn fill_rows<T: RowValue>(
        &self,
        sources: &[u32],
        options: &Options,
        matrix: &mut [T],
    ) -> Result<()> {
        if let &[source] = sources {
            return self.fill_row(source, options, matrix);
        }
        let direction =
            Direction { along: self.along(), against: Some(self.against()?), tuning: self.tuning };
        let fewest = FEW * self.tuning.sources_per_level;
        let pivot =
            if sources.len() < fewest { None } else { Some(self.survey(direction, options)?) };

        const BATCH: usize = MultiSource::<8>::SOURCES;
        threads::try_chunks(matrix, BATCH.saturating_mul(self.nodes()), |batch, rows| {
            let sources = &sources[batch * BATCH..][..rows.len() / self.nodes()];
            let shared = match pivot
                .as_ref()
                .filter(|pivot| pivot.depth * self.tuning.sources_per_level <= sources.len())
            {
                Some(pivot) if sources.len() <= MultiSource::<2>::SOURCES => {
                    MultiSource::<2>::fill(direction, pivot, sources, options, rows)?
                }
                Some(pivot) => MultiSource::<8>::fill(direction, pivot, sources, options, rows)?,
                None => false,
            };
            if shared {
                return Ok(());
            }
            threads::try_chunks(rows, self.nodes(), |at, row| {
                self.fill_row(sources[at], options, row)
            })
        })
    }

    fn fill_row<T: RowValue>(&self, source: u32, options: &Options, row: &mut [T]) -> Result<()> {
        self.spread(Roots::new(&mut [(source, 0)])?, options, |search| search.write(row))
    }

    /// Surveys the graph from the node with the most free arcs.
    fn survey(&self, direction: Direction<'_>, options: &Options) -> Result<Pivot> {
        let ([free, paid], [free_in, _]) = (self.along(), self.against()?);
        let rank = |&node: &u32| (free.degree(node).min(free_in.degree(node)), paid.degree(node));
        let node = (0..self.nodes() as u32).max_by_key(rank).unwrap_or(0);
        let reversed = direction.reversed().unwrap_or(direction);
        let mut to_pivot = zeroed(self.nodes())?;
        let depth = self.with_scratch(|scratch| {
            let roots = &mut [(node, 0)];
            let mut search =
                ForwardSearch::new(&mut scratch.forward, reversed, Roots::new(roots)?, options);
            search.finish()?;
            search.write(&mut to_pivot)?;
            Ok(search.bfs.level_at(search.bfs.order().len() * 9 / 10) + 1)
        })?;
        let closure = |direction: Direction<'_>| {
            self.with_scratch(|scratch| {
                let bfs = &mut scratch.forward;
                bfs.reset();
                bfs.seed(node);
                bfs.advance(&direction, usize::MAX, 0);
                Ok(Bits { words: memory::collect(bfs.seen().words.iter().copied())? })
            })
        };
        Ok(Pivot { to_pivot, upstream: closure(reversed)?, downstream: closure(direction)?, depth })
    }
}
