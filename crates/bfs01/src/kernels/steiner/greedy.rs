//! The shortest-path heuristic (Takahashi and Matsuyama, 1980).
//!
//! ```text
//! tree = one terminal
//! until it has them all: add the cheapest way from any node of the tree to another terminal
//! ```
//!
//! One search serves throughout: the new nodes become its roots, and it corrects only what they bring
//! nearer.

use super::{Dijkstra, Weighted};
use crate::Result;
use crate::kernels::bits::Bits;
use crate::memory::Grow;

pub(super) fn tree(
    search: &mut Dijkstra<'_, impl Weighted>,
    terminals: &[u32],
) -> Result<Option<Vec<u32>>> {
    let bound = search.graph.bound();
    let (mut tree, mut in_tree, mut waiting) = (Vec::new(), Bits::new(bound)?, Bits::new(bound)?);
    terminals.iter().for_each(|&terminal| _ = waiting.insert(terminal));
    search.offer(terminals[0], 0, terminals[0])?;
    let mut left = terminals.len();
    while left > 0 {
        let Some((node, cost)) = search.pop()? else { return Ok(None) };
        if waiting.contains(node) {
            let first_new = tree.len();
            tree.try_extend(search.way_back(node).take_while(|&node| in_tree.insert(node)))?;
            for &node in &tree[first_new..] {
                left -= usize::from(waiting.contains(node));
                waiting.remove(node);
                search.costs[node as usize] = 0;
            }
            tree[first_new..].iter().try_for_each(|&node| search.spread(node, 0))?;
        } else if !in_tree.contains(node) {
            search.spread(node, cost + u64::from(search.graph.weight(node)))?;
        }
    }
    Ok(Some(tree))
}
