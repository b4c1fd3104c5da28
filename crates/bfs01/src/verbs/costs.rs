//! The cost of each of many pairs.

use crate::{Query, Result, memory, threads};

/// Puts each pair to `cost` as a query of its own, on all threads.
pub(crate) fn each_alone<N: Clone + Sync>(
    pairs: &[(N, N)],
    options: &Query<N>,
    cost: impl Fn(&Query<N>) -> Result<Option<u64>> + Send + Sync,
) -> Result<Vec<Option<u64>>> {
    options.batch_options()?;
    let mut costs = memory::filled(pairs.len(), None)?;
    threads::try_fill(&mut costs, |pair| {
        let (source, target) = pairs[pair].clone();
        cost(&options.clone().source(source).target(target))
    })?;
    Ok(costs)
}
