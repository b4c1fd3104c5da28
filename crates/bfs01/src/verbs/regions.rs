//! The nearest region of each node, and the costs between regions.

use super::{distances, tree};
use crate::space::masked_ids;
use crate::{Distances, Error, Problem, Query, Regions, Result, Space, memory, threads};

/// The matrix of so many takes 4 GB, and as many searches.
const MAX_REGIONS: usize = 1 << 15;

pub(super) fn nearest<S: Space<Node: Clone>>(
    space: &S,
    regions: &Regions,
    options: &Query<S::Node>,
) -> Result<Vec<i32>> {
    options.batch_options()?;
    let mut nearest = tree::nearest(space, &options.clone().source_regions(regions))?;
    for position in nearest.iter_mut().filter(|position| **position >= 0) {
        *position = regions.labels()[*position as usize] as i32;
    }
    Ok(nearest)
}

pub(super) fn matrix<S: Space<Node: Clone + Sync> + Sync>(
    space: &S,
    regions: &Regions,
    options: &Query<S::Node>,
) -> Result<Distances> {
    options.batch_options()?;
    let count = regions.labels().len();
    if count > MAX_REGIONS {
        return Err(Error::TooLarge { what: "regions in a matrix", limit: MAX_REGIONS as u64 });
    }
    // Any fault in the regions then shows at once, and the same on any number of threads.
    Problem::from_sources(space, &options.clone().source_regions(regions))?;
    let (each, mut matrix) = (memory::collect(regions.each())?, Distances::unreached(&[count; 2])?);
    let mut rows = memory::filled(4 * threads::count(), Vec::new())?;
    for first in (0..count).step_by(rows.len()) {
        rows.truncate(count - first);
        threads::try_fill(&mut rows, |number| {
            let sources = regions.mask_of(each[first + number].clone())?;
            let distances = distances::distances(space, &options.clone().source_mask(sources))?;
            Ok(memory::collect(each.iter().map(|members| {
                let ids = members.clone().flat_map(|at| masked_ids(space, regions.mask(), at));
                ids.filter_map(|id| distances.get(id as usize)).min()
            }))?)
        })?;
        for (index, cost) in (first * count..).zip(rows.iter().flatten()) {
            cost.map_or(Ok(()), |cost| matrix.set(index, cost))?;
        }
    }
    Ok(matrix)
}
