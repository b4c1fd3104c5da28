//! Many queries in one call, on all threads.

use super::Graph;
use crate::kernels::split_arcs::SplitGraph;
use crate::verbs::pairs::{self, DISTANCES_WORK, each_alone};
use crate::{Distances, Error, Query, Result, RowValue, Space, Values, memory, threads};

impl Graph {
    /// The cost of each `(source, target)` pair. `options` may carry a cost limit and a way to
    /// cancel, but no sources or targets.
    ///
    /// Pairs with a common end share one search, if that is less work. A large batch on an undirected
    /// 0/1 graph first contracts the free components.
    pub fn costs(&self, pairs: &[(u32, u32)], options: &Query<u32>) -> Result<Vec<Option<u64>>> {
        let limits = options.batch_options()?;
        pairs::costs(self, pairs, options, DISTANCES_WORK, |rest| match self.plain_binary() {
            Some(binary) => binary.costs(rest, limits),
            None => each_alone(rest, options, |query| self.cost(query)),
        })
    }

    /// A row of distances for each source, as an array of the shape `[sources.len(), self.len()]`.
    /// `options` may carry a cost limit and a way to cancel, but no sources or targets.
    ///
    /// On a 0/1 graph of few levels, up to 256 sources share each pass over the arcs.
    ///
    /// ```
    /// use bfs01::{Graph, Query, Values};
    ///
    /// let graph = Graph::new(3, [(0, 1, 1), (1, 2, 0)])?;
    /// let rows = graph.rows(&[0, 1], &Query::new())?;
    /// assert_eq!(rows.values(), &Values::I32(vec![0, 1, 1, -1, 0, 0]));
    /// # Ok::<(), bfs01::Error>(())
    /// ```
    pub fn rows(&self, sources: &[u32], options: &Query<u32>) -> Result<Distances> {
        let values = match self.rows_of(sources, options) {
            Err(Error::Overflow) => Values::I64(self.rows_of(sources, options)?),
            narrow => Values::I32(narrow?),
        };
        Ok(Distances::new(&[sources.len(), self.nodes], values))
    }

    /// As [`rows`](Self::rows), into every entry of the caller's row-major matrix.
    /// A distance that `T` cannot hold exactly is [`Error::Overflow`].
    pub fn fill_rows<T: RowValue>(
        &self,
        sources: &[u32],
        options: &Query<u32>,
        matrix: &mut [T],
    ) -> Result<()> {
        let (limits, nodes) = (options.batch_options()?, self.nodes);
        sources.iter().try_for_each(|source| self.id(source).map(drop))?;
        if Some(matrix.len()) != sources.len().checked_mul(nodes) {
            let (rows, len) = (sources.len(), matrix.len());
            return Err(Error::invalid(format!(
                "a matrix of {len} entries is not {rows} rows of {nodes}"
            )));
        }
        if sources.is_empty() {
            return Ok(());
        }
        if let Some(binary) = self.plain_binary() {
            return binary.fill_rows(sources, limits, matrix);
        }
        threads::try_chunks(matrix, nodes, |number, row| {
            let distances = self.distances(&options.clone().source(sources[number]))?;
            for (slot, distance) in row.iter_mut().zip(distances.iter()) {
                *slot = match distance {
                    Some(distance) if distance > T::MAX => return Err(Error::Overflow),
                    Some(distance) => T::from_distance(distance),
                    None => T::UNREACHED,
                };
            }
            Ok(())
        })
    }

    fn rows_of<T: RowValue>(&self, sources: &[u32], options: &Query<u32>) -> Result<Vec<T>> {
        let mut matrix = memory::zeroed(sources.len().saturating_mul(self.nodes))?;
        self.fill_rows(sources, options, &mut matrix).map(|()| matrix)
    }

    /// The 0/1 kernels, if their states are just the nodes.
    pub(super) fn plain_binary(&self) -> Option<&SplitGraph> {
        self.network.as_binary().filter(|_| self.transit.is_none())
    }
}
