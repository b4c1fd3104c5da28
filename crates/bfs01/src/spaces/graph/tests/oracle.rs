//! A plain heap Dijkstra over the edge list, which shares no code with the kernels.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

use crate::GraphPayFor;

/// A node, and the line on which it was reached if the graph has lines.
type State = (u32, Option<u32>);

/// The cost and then the steps of the best path to each state that is reached.
pub struct Solution(BTreeMap<State, (u64, usize)>);

pub struct Oracle {
    /// The head and the value of the arcs out of each node.
    arcs: Vec<Vec<(u32, u32)>>,
    has_lines: bool,
}

impl Oracle {
    pub fn new(
        nodes: usize,
        edges: &[(u32, u32, u32)],
        directed: bool,
        pay_for: GraphPayFor,
    ) -> Self {
        let mut arcs = vec![Vec::new(); nodes];
        for &(from, to, value) in edges {
            let (along, against) = match pay_for {
                GraphPayFor::Reversals => (0, Some(1)),
                _ => (value, (!directed).then_some(value)),
            };
            arcs[from as usize].push((to, along));
            arcs[to as usize].extend(against.map(|value| (from, value)));
        }
        Self { arcs, has_lines: pay_for == GraphPayFor::Changes }
    }

    pub fn has_arc(&self, from: u32, to: u32, value: u32) -> bool {
        self.arcs[from as usize].contains(&(to, value))
    }

    pub fn cheapest_arc(&self, from: u32, to: u32) -> Option<u32> {
        self.arcs[from as usize].iter().filter(|arc| arc.0 == to).map(|arc| arc.1).min()
    }

    fn moves(&self, (node, line): State) -> impl Iterator<Item = (State, u64)> {
        self.arcs[node as usize].iter().map(move |&(head, value)| match self.has_lines {
            true => ((head, Some(value)), u64::from(line.is_some_and(|line| line != value))),
            false => ((head, None), u64::from(value)),
        })
    }

    pub fn solve(&self, sources: &[(u32, u64)], max_cost: Option<u64>) -> Solution {
        let mut heap: BinaryHeap<_> =
            sources.iter().map(|&(node, cost)| Reverse((cost, 0, (node, None)))).collect();
        let mut best = BTreeMap::new();
        while let Some(Reverse((cost, steps, state))) = heap.pop() {
            if cost <= max_cost.unwrap_or(u64::MAX) && !best.contains_key(&state) {
                best.insert(state, (cost, steps));
                heap.extend(
                    self.moves(state).map(|(next, price)| Reverse((cost + price, steps + 1, next))),
                );
            }
        }
        Solution(best)
    }

    pub fn corridor(&self, solution: &Solution, targets: &[u32]) -> Option<Vec<bool>> {
        let (best, _) = solution.best(targets)?;
        let costs: BTreeMap<State, u64> =
            solution.0.iter().map(|(&state, &(cost, _))| (state, cost)).collect();
        let mut inside = BTreeSet::new();
        loop {
            let belongs = |(&state, &cost): (&State, &u64)| {
                let leads_in =
                    |(next, price)| inside.contains(&next) && costs[&next] == cost + price;
                (cost == best && targets.contains(&state.0) || self.moves(state).any(leads_in))
                    .then_some(state)
            };
            let grown: BTreeSet<State> = costs.iter().filter_map(belongs).collect();
            if grown == inside {
                return Some(
                    (0..self.arcs.len() as u32)
                        .map(|node| inside.iter().any(|state| state.0 == node))
                        .collect(),
                );
            }
            inside = grown;
        }
    }
}

impl Solution {
    /// The cost and the steps of the best path to any of `nodes`.
    pub fn best(&self, nodes: &[u32]) -> Option<(u64, usize)> {
        let states =
            nodes.iter().flat_map(|&node| self.0.range((node, None)..=(node, Some(u32::MAX))));
        states.map(|(_, &best)| best).min()
    }

    pub fn distances(&self, nodes: usize) -> Vec<Option<u64>> {
        (0..nodes as u32).map(|node| self.best(&[node]).map(|(cost, _)| cost)).collect()
    }
}
