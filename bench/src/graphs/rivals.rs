//! 0-1 BFS as a good programmer writes it by hand, and `petgraph`.

use std::collections::VecDeque;

use petgraph::graph::{DiGraph, NodeIndex};

use super::workloads::Edges;
use crate::grids::Textbook as Form;

const UNREACHED: u32 = u32::MAX;

/// Compressed sparse rows, with the cost in the low bit of each arc.
pub struct Textbook {
    offsets: Vec<u32>,
    arcs: Vec<u32>,
}

impl Textbook {
    pub fn new(edges: &Edges) -> Self {
        let mut offsets = vec![0u32; edges.nodes + 1];
        edges.for_each_arc(|tail, _, _| offsets[tail as usize + 1] += 1);
        (0..edges.nodes).for_each(|node| offsets[node + 1] += offsets[node]);
        let (mut cursors, mut arcs) = (offsets.clone(), vec![0; offsets[edges.nodes] as usize]);
        edges.for_each_arc(|tail, head, cost| {
            arcs[cursors[tail as usize] as usize] = head << 1 | cost;
            cursors[tail as usize] += 1;
        });
        Self { offsets, arcs }
    }

    pub fn cost(&self, form: Form, source: u32, target: u32) -> Option<u64> {
        reached(self.search(form, source, Some(target))[target as usize])
    }

    pub fn distances(&self, form: Form, source: u32) -> Vec<u32> {
        self.search(form, source, None)
    }

    fn search(&self, form: Form, source: u32, target: Option<u32>) -> Vec<u32> {
        let mut distances = vec![UNREACHED; self.offsets.len() - 1];
        distances[source as usize] = 0;
        let is_short_of_target = |&node: &u32| Some(node) != target;
        match form {
            Form::Deque => {
                let mut deque = VecDeque::from([source]);
                while let Some(node) = deque.pop_front().filter(is_short_of_target) {
                    self.relax(&mut distances, node, |head, is_free| {
                        if is_free { deque.push_front(head) } else { deque.push_back(head) }
                    });
                }
            }
            Form::TwoLists => {
                let (mut now, mut later) = (vec![source], Vec::new());
                while let Some(node) = now.pop().filter(is_short_of_target) {
                    self.relax(&mut distances, node, |head, is_free| {
                        if is_free { now.push(head) } else { later.push(head) }
                    });
                    if now.is_empty() {
                        std::mem::swap(&mut now, &mut later);
                    }
                }
            }
        }
        distances
    }

    #[inline(always)]
    fn relax(&self, distances: &mut [u32], node: u32, mut push: impl FnMut(u32, bool)) {
        let (node, distance) = (node as usize, distances[node as usize]);
        for &arc in &self.arcs[self.offsets[node] as usize..self.offsets[node + 1] as usize] {
            let (head, cost) = (arc >> 1, arc & 1);
            if distance + cost < distances[head as usize] {
                distances[head as usize] = distance + cost;
                push(head, cost == 0);
            }
        }
    }
}

/// A textbook distance as bfs01 gives it.
pub fn reached(distance: u32) -> Option<u64> {
    (distance != UNREACHED).then_some(distance.into())
}

/// Petgraph's Dijkstra. Each node's arcs are added together, which is how it reads them fastest.
pub struct Petgraph(DiGraph<(), u32>);

impl Petgraph {
    pub fn new(Textbook { offsets, arcs }: &Textbook) -> Self {
        let mut graph = DiGraph::with_capacity(offsets.len() - 1, arcs.len());
        let nodes: Vec<_> = offsets[1..].iter().map(|_| graph.add_node(())).collect();
        for (&tail, span) in nodes.iter().zip(offsets.windows(2)) {
            for &arc in &arcs[span[0] as usize..span[1] as usize] {
                graph.add_edge(tail, NodeIndex::from(arc >> 1), arc & 1);
            }
        }
        Self(graph)
    }

    /// Searches the whole graph, and returns a way to look up a distance.
    pub fn distances(&self, source: u32) -> impl Fn(u32) -> Option<u64> + use<> {
        let distances = petgraph::algo::dijkstra(&self.0, source.into(), None, |arc| *arc.weight());
        move |node| distances.get(&NodeIndex::from(node)).map(|&distance| distance.into())
    }
}
