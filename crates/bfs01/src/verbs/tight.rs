//! What finished distances say about paths.
//!
//! A move is *tight* when it costs exactly the difference between the distances of its ends.
//! The cheapest walks are the walks of tight moves from a source whose starting cost is its distance.

use crate::kernels::scalar::Space;
use crate::query::Options;
use crate::{Distances, Error, Result, memory};

/// The number of states visited between two looks at the cancel callback.
pub(crate) const POLL_INTERVAL: usize = 1 << 14;

/// The label of each state's nearest source, or -1.
///
/// `sources` yields `(state, starting cost, label)` in the order given, and the first wins a tie:
/// it floods all that it reaches tightly before the second starts.
pub(crate) fn nearest(
    space: &impl Space,
    distances: &Distances,
    sources: impl IntoIterator<Item = (u32, u64, usize)>,
    options: &Options,
) -> Result<Vec<i32>> {
    let mut labels = memory::zeroed(space.states())?;
    labels.fill(-1);
    let mut walk = Walk::new(options);
    for (source, start_cost, label) in sources {
        let label = i32::try_from(label)
            .map_err(|_| Error::TooLarge { what: "sources", limit: 1 << 31 })?;
        if labels[source as usize] >= 0 || distances.get(source as usize) != Some(start_cost) {
            continue;
        }
        labels[source as usize] = label;
        walk.push(source, start_cost);
        while let Some((from, distance)) = walk.pop()? {
            space.moves(from, |to, cost| {
                // Distances stop at `i64::MAX`, so this sum fits.
                let total = distance + u64::from(cost);
                if labels[to as usize] < 0 && distances.get(to as usize) == Some(total) {
                    labels[to as usize] = label;
                    walk.push(to, total);
                }
            });
        }
    }
    Ok(labels)
}

/// Every state on a cheapest walk to the nearest of `targets`; `None` if none was reached.
///
/// `reversed` has each move of the space turned round, at the same cost.
pub(crate) fn corridor(
    reversed: &impl Space,
    distances: &Distances,
    targets: &[u32],
    options: &Options,
) -> Result<Option<Vec<bool>>> {
    let Some(best) = targets.iter().filter_map(|&target| distances.get(target as usize)).min()
    else {
        return Ok(None);
    };
    let mut inside: Vec<bool> = memory::zeroed(reversed.states())?;
    let mut walk = Walk::new(options);
    let mut enter = |walk: &mut Walk<'_>, state: u32, distance: u64| {
        if !inside[state as usize] && distances.get(state as usize) == Some(distance) {
            inside[state as usize] = true;
            walk.push(state, distance);
        }
    };
    targets.iter().for_each(|&target| enter(&mut walk, target, best));
    while let Some((to, distance)) = walk.pop()? {
        reversed.moves(to, |from, cost| {
            if let Some(before) = distance.checked_sub(u64::from(cost)) {
                enter(&mut walk, from, before);
            }
        });
    }
    Ok(Some(inside))
}

/// A first-in, first-out queue of states with their distances, which can be cancelled.
pub(crate) struct Walk<'a> {
    queue: std::collections::VecDeque<(u32, u64)>,
    popped: usize,
    options: &'a Options,
}

impl<'a> Walk<'a> {
    pub fn new(options: &'a Options) -> Self {
        Self { queue: Default::default(), popped: 0, options }
    }

    pub fn len(&self) -> usize {
        self.queue.len()
    }

    #[inline]
    pub fn push(&mut self, state: u32, distance: u64) {
        self.queue.push_back((state, distance));
    }

    #[inline]
    pub fn pop(&mut self) -> Result<Option<(u32, u64)>> {
        self.popped += 1;
        if self.popped.is_multiple_of(POLL_INTERVAL) {
            self.options.check_cancelled()?;
        }
        Ok(self.queue.pop_front())
    }
}
