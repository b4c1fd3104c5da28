//! Where each node's cheapest path comes from.

use std::collections::VecDeque;

use super::Graph;
use super::network::Moves;
use crate::kernels::scalar::Space;
use crate::verbs::tight::POLL_INTERVAL;
use crate::{Distances, Error, Query, Result};

/// The states whose moves are sifted together, without a branch on each.
const BLOCK: usize = 32;

/// The distance, the predecessor and the nearest source of every node. See [`Graph::tree`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tree {
    distances: Distances,
    predecessors: Vec<i32>,
    nearest: Vec<i32>,
}

impl Tree {
    /// The distance of every node.
    pub fn distances(&self) -> &Distances {
        &self.distances
    }

    /// The node before each on its cheapest path; -1 where a path starts or there is none.
    pub fn predecessors(&self) -> &[i32] {
        &self.predecessors
    }

    /// The position in the query of each node's nearest source; -1 if none reaches it.
    pub fn nearest(&self) -> &[i32] {
        &self.nearest
    }

    /// Takes the distances, the predecessors and the nearest sources, without a copy.
    pub fn into_parts(self) -> (Distances, Vec<i32>, Vec<i32>) {
        (self.distances, self.predecessors, self.nearest)
    }
}

impl Graph {
    /// The cheapest paths to all nodes. Targets play no part.
    ///
    /// Of sources that are equally near, the first given wins, and predecessors lead back to it in
    /// the fewest steps. When the graph pays for changes, the best way through a station need not
    /// begin with the best way to it: a predecessor is then just the last stop before the node.
    ///
    /// ```
    /// use bfs01::{Graph, Query};
    ///
    /// let graph = Graph::new(4, [(0, 1, 1), (1, 2, 1), (3, 2, 0)])?;
    /// let tree = graph.tree(&Query::new().sources([0, 3]))?;
    /// assert_eq!(tree.predecessors(), [-1, 0, 3, -1]);
    /// assert_eq!(tree.nearest(), [0, 0, 1, 1]);
    /// # Ok::<(), bfs01::Error>(())
    /// ```
    pub fn tree(&self, query: &Query<u32>) -> Result<Tree> {
        let of_states = self.state_distances(query, &query.options)?;
        let of_stations =
            self.transit.as_ref().map(|transit| transit.distances(&of_states)).transpose()?;
        let (mut predecessors, mut nearest) = (vec![-1; self.nodes], vec![-1; self.nodes]);
        flood(self.network.forward(), &of_states, query, |state, distance, parent, label| {
            // A station takes after the first of its cheapest states that the flood reaches.
            let node = self.node_of(state) as usize;
            if of_stations
                .as_ref()
                .is_none_or(|least| nearest[node] < 0 && least.get(node) == Some(distance))
            {
                nearest[node] = label;
                predecessors[node] = parent.map_or(-1, |parent| self.node_of(parent) as i32);
            }
        })?;
        Ok(Tree { distances: of_stations.unwrap_or(of_states), predecessors, nearest })
    }

    /// The position in the query of each node's nearest source; -1 if none reaches it.
    /// Of sources that are equally near, the first given wins.
    pub fn nearest(&self, query: &Query<u32>) -> Result<Vec<i32>> {
        self.tree(query).map(|tree| tree.nearest)
    }
}

/// A move that may be tight.
#[derive(Clone, Copy, Default)]
struct Offer {
    state: u32,
    parent: u32,
    total: u64,
}

/// Spreads over tight moves from each source in turn, breadth first, and calls
/// `reached(state, distance, parent, source's position)` once for each state.
fn flood(
    moves: Moves<'_>,
    distances: &Distances,
    query: &Query<u32>,
    mut reached: impl FnMut(u32, u64, Option<u32>, i32),
) -> Result<()> {
    if i32::try_from(query.sources.len()).is_err() {
        return Err(Error::TooLarge { what: "sources", limit: i32::MAX as u64 });
    }
    // The low bits of the distance of each state that is yet to be taken, and zero for the others.
    // One byte, which stays in the cache, then turns away nearly every move that is not tight.
    let tag = |distance: u64| distance as u8 | 0x80;
    let mut tags: Vec<u8> = distances.iter().map(|distance| distance.map_or(0, tag)).collect();
    let (mut queue, mut offers) = (VecDeque::new(), vec![Offer::default(); 2 * BLOCK]);
    let mut taken = 0usize;
    for (label, &(source, total)) in (0..).zip(&query.sources) {
        offers[0] = Offer { state: source, parent: source, total };
        let mut len = 1;
        while len > 0 || !queue.is_empty() {
            for &Offer { state, parent, total } in &offers[..std::mem::take(&mut len)] {
                if tags[state as usize] != 0 && distances.get(state as usize) == Some(total) {
                    tags[state as usize] = 0;
                    reached(state, total, (parent != state).then_some(parent), label);
                    queue.push_back((state, total));
                }
            }

            let block = queue.len().min(BLOCK);
            let ahead = queue.range(block..).zip(queue.iter().skip(2 * block)).take(block);
            ahead.for_each(|(&(sooner, _), &(later, _))| moves.prefetch(sooner, later));
            for (parent, total) in queue.drain(..block) {
                if taken.is_multiple_of(POLL_INTERVAL) {
                    query.options.check_cancelled()?;
                }
                taken += 1;
                moves.moves(
                    parent,
                    #[inline(always)]
                    |state, cost| {
                        if len == offers.len() {
                            offers.resize(2 * len, Offer::default());
                        }
                        let total = total + u64::from(cost);
                        offers[len] = Offer { state, parent, total };
                        len += usize::from(tags[state as usize] == tag(total));
                    },
                );
            }
        }
    }
    Ok(())
}
