//! Many queries on one grid.

use super::{Cell, Grid};
use crate::kernels::tiles::Contraction;
use crate::{Query, Result, Space, memory, threads};

/// A batch with less work than this, in pairs times cells, stays on the calling thread.
const THREADED_WORK: usize = 1 << 20;

impl Grid {
    /// The cost of each `(source, target)` pair, in order.
    ///
    /// `options` may carry a cost limit and a way to cancel, but no ends. The pairs are shared among
    /// threads, and a large batch on a 0/1 grid first contracts the grid's large free regions.
    ///
    /// ```
    /// use bfs01::{Grid, Query};
    ///
    /// let grid = Grid::new(&[1, 4], &[0u8, 1, 1, 0])?;
    /// let pairs = [((0, 0), (0, 1)), ((0, 0), (0, 3))];
    /// assert_eq!(grid.costs(&pairs, &Query::new().max_cost(1))?, [Some(1), None]);
    /// # Ok::<(), bfs01::Error>(())
    /// ```
    pub fn costs<C: Into<Cell> + Copy>(
        &self,
        pairs: &[(C, C)],
        options: &Query<C>,
    ) -> Result<Vec<Option<u64>>> {
        let options = options.batch_options()?;
        let mut ids = memory::with_room(pairs.len())?;
        for &(source, target) in pairs {
            let source = self.id(&source.into())?;
            self.starts_at(source).map(drop)?;
            ids.push((source, self.id(&target.into())?));
        }
        let contraction = match self.bit_search() {
            Some(search) => Contraction::new(search, &ids, options)?,
            None => None,
        };
        let cost = |number: usize| {
            options.check_cancelled()?;
            let (source, target) = ids[number];
            match &contraction {
                Some(contraction) => contraction.cost(number, (source, target), options),
                None => {
                    let mut query = Query::between(self.node(source), self.node(target));
                    query.options = options.clone();
                    self.cost(&query)
                }
            }
        };
        let mut costs = memory::filled(pairs.len(), None)?;
        let is_threaded = pairs.len().saturating_mul(self.len()) >= THREADED_WORK;
        let chunk = if is_threaded { 1 } else { pairs.len().max(1) };
        threads::try_chunks(&mut costs, chunk, |number, costs| {
            (number * chunk..).zip(costs).try_for_each(|(pair, slot)| cost(pair).map(|c| *slot = c))
        })?;
        Ok(costs)
    }
}
