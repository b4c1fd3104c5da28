//! Many queries on one grid.

use super::{Cell, Grid};
use crate::kernels::tiles::Contraction;
use crate::verbs::pairs::{self, DISTANCES_WORK};
use crate::{Query, Result, Space, memory, threads};

/// A batch with less work than this, in pairs times cells, stays on the calling thread.
const THREADED_WORK: usize = 1 << 20;
/// Contracting a grid's large free regions makes a pair about so many times quicker.
const CONTRACTION_GAIN: usize = 64;

impl Grid {
    /// Only the largest groups with a common end gain more from sharing a search than from contraction.
    pub(super) fn batch_costs(
        &self,
        pairs: &[(Cell, Cell)],
        options: &Query<Cell>,
    ) -> Result<Vec<Option<u64>>> {
        let limits = options.batch_options()?;
        pairs::costs(self, pairs, options, CONTRACTION_GAIN * DISTANCES_WORK, |rest| {
            let mut ids = memory::with_room(rest.len())?;
            for (source, target) in rest {
                ids.push((self.id(source)?, self.id(target)?));
            }
            if let Some(search) = self.bit_search()
                && let Some(contraction) = Contraction::new(search, &ids, limits)?
            {
                return self.each_cost(ids.len(), options, |pair| {
                    contraction.cost(pair, ids[pair], limits)
                });
            }
            pairs::costs(self, rest, options, DISTANCES_WORK, |rest| {
                self.each_cost(rest.len(), options, |pair| {
                    self.cost(&options.clone().source(rest[pair].0).target(rest[pair].1))
                })
            })
        })
    }

    fn each_cost(
        &self,
        pairs: usize,
        options: &Query<Cell>,
        cost: impl Fn(usize) -> Result<Option<u64>> + Send + Sync,
    ) -> Result<Vec<Option<u64>>> {
        let mut costs = memory::filled(pairs, None)?;
        let chunk =
            if pairs.saturating_mul(self.len()) >= THREADED_WORK { 1 } else { pairs.max(1) };
        threads::try_chunks(&mut costs, chunk, |number, costs| {
            (number * chunk..).zip(costs).try_for_each(|(pair, slot)| {
                options.options.check_cancelled().and_then(|()| cost(pair)).map(|cost| *slot = cost)
            })
        })?;
        Ok(costs)
    }
}
