//! Many queries on one grid.

use rayon::prelude::*;

use super::bits::Hubs;
use super::lattice::Coords;
use super::verbs::Ends;
use super::{Cell, Grid};
use crate::{Query, Result};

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
        let locate = |&(source, target): &(C, C)| {
            let ends = self.locate_ends(&[(source, 0)], &[target])?;
            Ok((ends.sources[0].0, self.lattice.locate(target.into())?))
        };
        let pairs: Vec<(Coords, Coords)> = pairs.iter().map(locate).collect::<Result<_>>()?;
        let hubs = match self.bit_search() {
            Some(search) => Hubs::contract(search, &pairs, options)?,
            None => None,
        };
        let cost = |(number, &(source, target)): (usize, &(Coords, Coords))| {
            options.check_cancelled()?;
            if !self.is_walkable(target) {
                return Ok(None);
            }
            let ends = Ends { sources: vec![(source, 0)], targets: vec![target] };
            match &hubs {
                Some(hubs) => hubs.cost(number, &ends, options),
                None => self.cost_between(&ends, options),
            }
        };
        if pairs.len() > 1 && pairs.len().saturating_mul(self.len()) >= THREADED_WORK {
            pairs.par_iter().enumerate().map(cost).collect()
        } else {
            pairs.iter().enumerate().map(cost).collect()
        }
    }
}
