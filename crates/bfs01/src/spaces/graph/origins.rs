//! Which edge of the input each arc comes from: for its length, and for the edges of a path.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::input::Input;
use super::{Graph, GraphPayFor};
use crate::kernels::bits::Bits;
use crate::kernels::csr::{Csr, get_or_build};
use crate::memory::{self, Grow};
use crate::{Error, Path, Result, Space};

/// So many paths are looked up by a pass over the input, which takes about as long in all as
/// sorting it once.
const SCANS: usize = 4;

#[derive(Clone, Copy, bytemuck::Zeroable)]
struct Arc {
    head: u32,
    cost: u32,
    edge: u32,
}

/// The input, and its arcs once they are wanted.
pub(super) struct Origins {
    pub input: Input,
    /// A row is in order of head and cost, and of parallel arcs the best comes first.
    arcs: OnceLock<Csr<Arc>>,
    scans: AtomicUsize,
}

impl Origins {
    pub fn new(input: Input) -> Self {
        Self { input, arcs: OnceLock::new(), scans: AtomicUsize::new(0) }
    }

    /// The least length of the arcs that join two states at this cost.
    #[inline]
    pub fn length(&self, graph: &Graph, from: u32, to: u32, cost: u32) -> Result<f64> {
        let row = self.all(graph)?.row(from);
        let first = row.get(row.partition_point(|arc| (arc.head, arc.cost) < (to, cost)));
        let arc = first.filter(|arc| (arc.head, arc.cost) == (to, cost));
        arc.map(|arc| self.input.length(arc.edge)).ok_or_else(|| {
            Error::invalid(format!("no move of cost {cost} leads from state {from} to state {to}"))
        })
    }

    pub fn edges_of(&self, graph: &Graph, path: &Path<u32>) -> Result<Vec<u32>> {
        path.nodes().iter().try_for_each(|node| graph.id(node).map(drop))?;
        if self.arcs.get().is_some() || self.scans.fetch_add(1, Ordering::Relaxed) >= SCANS {
            return self.retrace(graph, self.all(graph)?, path);
        }
        let mut on_path = Bits::new(graph.len())?;
        path.nodes().iter().for_each(|&node| _ = on_path.insert(node));
        let is_near = |&(_, (from, to, _)): &_| on_path.contains(from) && on_path.contains(to);
        let near = memory::collect((0..).zip(self.input.iter()).filter(is_near))?;
        self.retrace(graph, &self.sort(graph, || near.iter().copied())?, path)
    }

    #[inline]
    fn all(&self, graph: &Graph) -> Result<&Csr<Arc>> {
        get_or_build(&self.arcs, || self.sort(graph, || (0..).zip(self.input.iter())))
    }

    /// The arcs of some edges, which come with their positions.
    #[inline(never)]
    fn sort<I: Iterator<Item = (u32, (u32, u32, u32))>>(
        &self,
        graph: &Graph,
        edges: impl Fn() -> I,
    ) -> Result<Csr<Arc>> {
        // Each offset counts its row, then marks its end, and comes down to its start.
        let mut offsets = memory::zeroed::<u32>(graph.states() + 1)?;
        edges().for_each(|(_, ends)| graph.arcs_of(ends, |tail, _, _| offsets[tail as usize] += 1));
        let count = offsets.iter_mut().fold(0, |start, offset| {
            *offset += start;
            *offset
        });
        let mut entries = memory::zeroed(count as usize)?;
        for (edge, ends) in edges() {
            graph.arcs_of(ends, |tail, head, cost| {
                offsets[tail as usize] -= 1;
                entries[offsets[tail as usize] as usize] = Arc { head, cost, edge };
            });
        }
        let rank = |edge| (self.input.length(edge).to_bits(), self.input.value(edge), edge);
        for row in offsets.windows(2) {
            entries[row[0] as usize..row[1] as usize].sort_unstable_by(|a: &Arc, b| {
                let by_ends = (a.head, a.cost).cmp(&(b.head, b.cost));
                by_ends.then_with(|| rank(a.edge).cmp(&rank(b.edge)))
            });
        }
        Ok(Csr { offsets, entries })
    }

    /// A path names stations and not lines, so this keeps the best way to each state that it may be in.
    fn retrace(&self, graph: &Graph, arcs: &Csr<Arc>, path: &Path<u32>) -> Result<Vec<u32>> {
        /// In order of merit, for one state.
        #[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
        struct Way {
            state: u32,
            merit: (u64, f64),
            before: usize,
            edge: u32,
        }
        let (mut ways, mut here) = (vec![Way { state: path.nodes()[0], ..Way::default() }], 0..1);
        let mut next = Vec::new();
        for (step, (&node, shown)) in path.nodes()[1..].iter().zip(path.step_costs()).enumerate() {
            let aboard = graph.transit.as_ref().map_or(0..0, |transit| transit.aboard_at(node));
            for (before, heads) in
                here.flat_map(|way| [(way, node..node + 1), (way, aboard.clone())])
            {
                let Way { state, merit: (total, length), .. } = ways[before];
                let row = arcs.row(state);
                let [start, end] =
                    [heads.start, heads.end].map(|head| row.partition_point(|arc| arc.head < head));
                let best = row[start..end].chunk_by(|a, b| (a.head, a.cost) == (b.head, b.cost));
                for Arc { head, cost, edge } in best.map(|parallel| parallel[0]) {
                    if graph.shown_cost(step, state, cost) == shown {
                        let merit = (total + u64::from(cost), length + self.input.length(edge));
                        next.try_push(Way { state: head, merit, before, edge })?;
                    }
                }
            }
            if next.is_empty() {
                return Err(Error::invalid(format!(
                    "step {step} of the path, to node {node}, is no edge of this graph at cost {shown}"
                )));
            }
            next.sort_unstable_by(|a, b| a.partial_cmp(b).expect("lengths are numbers"));
            next.dedup_by_key(|way| way.state);
            here = ways.len()..ways.len() + next.len();
            ways.try_extend(next.drain(..))?;
        }
        let better = |a: usize, b: usize| if ways[b].merit < ways[a].merit { b } else { a };
        let (mut way, mut edges) =
            (here.reduce(better).unwrap_or(0), memory::filled(path.moves(), 0)?);
        for edge in edges.iter_mut().rev() {
            (*edge, way) = (ways[way].edge, ways[way].before);
        }
        Ok(edges)
    }
}

impl Graph {
    /// Calls `each(tail, head, cost)` for every arc that the cost model makes of an edge.
    #[inline(always)]
    fn arcs_of(&self, (from, to, value): (u32, u32, u32), mut each: impl FnMut(u32, u32, u32)) {
        let ways = if self.directed || from == to { 1 } else { 2 };
        for (from, to) in [(from, to), (to, from)].into_iter().take(ways) {
            match &self.transit {
                Some(transit) => transit.arcs_of(from, to, value, &mut each),
                None if self.pay_for == GraphPayFor::Reversals => {
                    each(from, to, 0);
                    each(to, from, 1);
                }
                None => each(from, to, value),
            }
        }
    }
}
