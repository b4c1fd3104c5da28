//! The cheapest set of nodes that joins some terminals: a node-weighted Steiner tree.
//!
//! That is NP-hard, so [`greedy`] finds a good tree, and for few terminals [`exact`] then looks for a
//! better. In both, the cost of a way to a node leaves out that node's own weight.

mod exact;
mod greedy;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::Result;
use crate::memory::{self, Grow};
use crate::options::{Options, POLL_INTERVAL};

/// The most terminals for which the tree is the cheapest. Each one more takes about twice as long.
pub(crate) const MAX_EXACT: usize = 8;

const UNREACHED: u64 = u64::MAX;

/// An undirected graph whose nodes are paid for.
pub(crate) trait Weighted {
    /// Every node is below this.
    fn bound(&self) -> usize;

    fn weight(&self, node: u32) -> u32;

    fn neighbors(&self, node: u32, each: impl FnMut(u32));
}

/// The nodes of the tree, each once; `None` if there is none. Terminals are sorted, distinct and free.
pub(crate) fn tree(
    graph: &impl Weighted,
    terminals: &[u32],
    options: &Options,
) -> Result<Option<Vec<u32>>> {
    let Some(good) = greedy::tree(&mut Dijkstra::new(graph, options)?, terminals)? else {
        return Ok(None);
    };
    if !(3..=MAX_EXACT).contains(&terminals.len()) {
        return Ok(Some(good));
    }
    let to_beat = good.iter().map(|&node| u64::from(graph.weight(node))).sum();
    Ok(exact::tree(&mut Dijkstra::new(graph, options)?, terminals, to_beat)?.or(Some(good)))
}

/// A search that can be given cheaper roots as it goes.
struct Dijkstra<'a, G> {
    graph: &'a G,
    options: &'a Options,
    costs: Vec<u64>,
    /// The node itself at a root.
    parents: Vec<u32>,
    queue: BinaryHeap<Reverse<(u64, u32)>>,
    /// The nodes that have a cost.
    touched: Vec<u32>,
    since_poll: usize,
}

impl<'a, G: Weighted> Dijkstra<'a, G> {
    fn new(graph: &'a G, options: &'a Options) -> Result<Self> {
        let (costs, parents) =
            (memory::filled(graph.bound(), UNREACHED)?, memory::zeroed(graph.bound())?);
        let (queue, touched) = Default::default();
        Ok(Self { graph, options, costs, parents, queue, touched, since_poll: 0 })
    }

    fn clear(&mut self) {
        self.queue.clear();
        self.touched.drain(..).for_each(|node| self.costs[node as usize] = UNREACHED);
    }

    #[inline]
    fn offer(&mut self, node: u32, cost: u64, parent: u32) -> Result<(), memory::NoRoom> {
        let known = self.costs[node as usize];
        if cost < known {
            (self.costs[node as usize], self.parents[node as usize]) = (cost, parent);
            self.queue.try_push(Reverse((cost, node)))?;
            if known == UNREACHED {
                self.touched.try_push(node)?;
            }
        }
        Ok(())
    }

    /// Takes the cheapest node that waits, with its cost.
    fn pop(&mut self) -> Result<Option<(u32, u64)>> {
        while let Some(Reverse((cost, node))) = self.queue.pop() {
            self.since_poll = (self.since_poll + 1) % POLL_INTERVAL;
            if self.since_poll == 1 {
                self.options.check_cancelled()?;
            }
            if cost == self.costs[node as usize] {
                return Ok(Some((node, cost)));
            }
        }
        Ok(None)
    }

    /// Offers each neighbour of `node` at `cost`.
    fn spread(&mut self, node: u32, cost: u64) -> Result<()> {
        let (graph, mut room) = (self.graph, Ok(()));
        graph.neighbors(node, |next| room = room.and_then(|()| self.offer(next, cost, node)));
        Ok(room?)
    }

    /// The way from `node` back to its root, both included.
    fn way_back(&self, node: u32) -> impl Iterator<Item = u32> {
        let parent =
            |&node: &u32| Some(self.parents[node as usize]).filter(|&parent| parent != node);
        std::iter::successors(Some(node), parent)
    }
}
