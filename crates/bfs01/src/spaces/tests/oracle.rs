//! A heap Dijkstra over a list of every move.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The least cost, and then the fewest steps.
pub type Label = Option<(u64, usize)>;

pub struct Oracle {
    /// The cells of one layer. A node's cell is `node % cells`.
    pub cells: usize,
    /// The states of a node. A path starts in the first.
    pub headings: usize,
    /// For each state: where its moves lead, and their costs.
    pub arcs: Vec<Vec<(usize, u32)>>,
    /// The cells that may be sources.
    pub walkable: Vec<usize>,
}

impl Oracle {
    pub fn nodes(&self) -> usize {
        self.arcs.len() / self.headings
    }

    pub fn steps(&self, from_node: usize, to_node: usize) -> usize {
        usize::from(from_node % self.cells != to_node % self.cells)
    }

    fn search(&self, arcs: &[Vec<(usize, u32)>], roots: Vec<(usize, u64)>) -> Vec<Label> {
        let mut labels = vec![None; arcs.len()];
        let mut heap: BinaryHeap<_> =
            roots.into_iter().map(|(state, cost)| Reverse((cost, 0, state))).collect();
        while let Some(Reverse((total, steps, from))) = heap.pop() {
            if labels[from].is_none() {
                labels[from] = Some((total, steps));
                heap.extend(arcs[from].iter().map(|&(to, cost)| {
                    let step = self.steps(from / self.headings, to / self.headings);
                    Reverse((total + u64::from(cost), steps + step, to))
                }));
            }
        }
        labels
    }

    fn state_labels(&self, sources: &[(usize, u64)]) -> Vec<Label> {
        let roots = sources.iter().map(|&(node, cost)| (node * self.headings, cost));
        self.search(&self.arcs, roots.collect())
    }

    pub fn labels(&self, sources: &[(usize, u64)], limit: u64) -> Vec<Label> {
        let best = |states: &[Label]| states.iter().flatten().copied().min();
        let within = |states| best(states).filter(|&(cost, _)| cost <= limit);
        self.state_labels(sources).chunks(self.headings).map(within).collect()
    }

    /// The best way from each state to any of `ends`, which add their costs.
    fn labels_back(&self, ends: &[(usize, u64)]) -> Vec<Label> {
        let mut reversed = vec![Vec::new(); self.arcs.len()];
        for (from, arcs) in self.arcs.iter().enumerate() {
            arcs.iter().for_each(|&(to, cost)| reversed[to].push((from, cost)));
        }
        let states = |&(node, cost): &(usize, u64)| {
            (node * self.headings..(node + 1) * self.headings).map(move |state| (state, cost))
        };
        self.search(&reversed, ends.iter().flat_map(states).collect())
    }

    /// As [`labels`](Self::labels), for the paths from each node to `ends`.
    pub fn labels_to(&self, ends: &[(usize, u64)], limit: u64) -> Vec<Label> {
        let starts = self.labels_back(ends).into_iter().step_by(self.headings).enumerate();
        let can_start = |node: usize| self.walkable.binary_search(&(node % self.cells)).is_ok();
        starts
            .map(|(node, label)| label.filter(|label| label.0 <= limit && can_start(node)))
            .collect()
    }

    /// Whether each node is on a walk to a target that costs at most `total`.
    pub fn corridor(&self, sources: &[(usize, u64)], targets: &[usize], total: u64) -> Vec<bool> {
        let onward = self.labels_back(&Vec::from_iter(targets.iter().map(|&target| (target, 0))));
        let on_walk: Vec<_> = (self.state_labels(sources).into_iter().zip(onward))
            .map(|(there, onward)| there.zip(onward).is_some_and(|(a, b)| a.0 + b.0 <= total))
            .collect();
        on_walk.chunks(self.headings).map(|states| states.contains(&true)).collect()
    }

    /// Whether there are moves through `nodes` that have these costs.
    pub fn allows(&self, nodes: &[usize], costs: &[u32]) -> bool {
        let mut here = vec![nodes[0] * self.headings];
        for (&node, &cost) in nodes[1..].iter().zip(costs) {
            let arcs = here.iter().flat_map(|&from| &self.arcs[from]);
            let taken = arcs.filter(|arc| (arc.0 / self.headings, arc.1) == (node, cost));
            here = taken.map(|arc| arc.0).collect();
            here.sort_unstable();
            here.dedup();
        }
        !here.is_empty()
    }
}
