//! The cheapest tree, by the method of Dreyfus and Wagner (1971).
//!
//! One terminal is the root. For a set of the others, a node's *label* is the cost of the cheapest
//! tree that joins it to them.
//!
//! ```text
//! for each set, the smaller first:
//!     start each node at the sum of its labels for two halves of the set
//!     search from there, as far as the first terminal outside the set
//! ```
//!
//! A dearer label is part of no cheapest tree, since the set could be joined to that terminal instead
//! (Hougardy, Silvanus and Vygen, 2017). So most sets have few labels, or none.

use super::{Dijkstra, UNREACHED, Weighted};
use crate::Result;
use crate::memory::{self, Grow};

/// The labels of one set, in order of node.
#[derive(Default)]
struct Labels {
    nodes: Vec<u32>,
    costs: Vec<u64>,
}

impl Labels {
    fn get(&self, node: u32) -> Option<u64> {
        self.nodes.binary_search(&node).ok().map(|at| self.costs[at])
    }

    /// The nodes that both have, with the sum of their labels.
    fn sums<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = (u32, u64)> + 'a {
        let mut at = 0;
        self.nodes.iter().zip(&self.costs).filter_map(move |(&node, cost)| {
            at += other.nodes[at..].iter().take_while(|&&early| early < node).count();
            (other.nodes.get(at) == Some(&node))
                .then(|| (node, cost.saturating_add(other.costs[at])))
        })
    }
}

/// `None` if no tree costs less than `to_beat`.
pub(super) fn tree(
    search: &mut Dijkstra<'_, impl Weighted>,
    terminals: &[u32],
    to_beat: u64,
) -> Result<Option<Vec<u32>>> {
    let others = terminals.len() - 1;
    let (root, all) = (terminals[others], (1 << others) - 1);
    let mut labels = vec![Labels::default()];
    for set in 1..=all {
        let mut nodes = search_set(search, terminals, &labels, set, to_beat)?;
        nodes.sort_unstable();
        let costs = memory::collect(nodes.iter().map(|&node| search.costs[node as usize]))?;
        labels.push(Labels { nodes, costs });
    }
    if labels[all].get(root).is_none() {
        return Ok(None);
    }

    // Searching a few sets again takes less memory than keeping the parents of all.
    let (mut tree, mut branches) = (Vec::new(), vec![(all, root)]);
    while let Some((set, end)) = branches.pop() {
        search_set(search, terminals, &labels, set, to_beat)?;
        tree.try_extend(search.way_back(end))?;
        let fork = tree[tree.len() - 1];
        let sum = |half: usize| labels[half].get(fork)?.checked_add(labels[set ^ half].get(fork)?);
        if let Some(half) = halves(set).find(|&half| sum(half) == Some(search.costs[fork as usize]))
        {
            branches.extend([(half, fork), (set ^ half, fork)]);
        }
    }
    tree.sort_unstable();
    tree.dedup();
    Ok(Some(tree))
}

/// One half of each way to split a set in two.
fn halves(set: usize) -> impl Iterator<Item = usize> {
    (1..set).filter(move |&half| half & set == half && half < set ^ half)
}

/// Leaves the labels of `set` in `search`, and gives the nodes that have one.
fn search_set(
    search: &mut Dijkstra<'_, impl Weighted>,
    terminals: &[u32],
    labels: &[Labels],
    set: usize,
    to_beat: u64,
) -> Result<Vec<u32>> {
    search.clear();
    if set.is_power_of_two() {
        let terminal = terminals[set.ilog2() as usize];
        search.offer(terminal, 0, terminal)?;
    }
    for half in halves(set) {
        let mut sums = labels[half].sums(&labels[set ^ half]).filter(|sum| sum.1 < to_beat);
        sums.try_for_each(|(node, cost)| search.offer(node, cost, node))?;
    }
    let (mut nodes, mut dearest) = (Vec::new(), UNREACHED);
    while let Some((node, cost)) =
        search.pop()?.filter(|next| next.1 <= dearest && next.1 < to_beat)
    {
        nodes.try_push(node)?;
        if terminals.binary_search(&node).is_ok_and(|number| set >> number & 1 == 0) {
            dearest = cost;
        }
        search.spread(node, cost + u64::from(search.graph.weight(node)))?;
    }
    Ok(nodes)
}
