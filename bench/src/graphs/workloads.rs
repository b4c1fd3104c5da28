//! Seeded graphs.

use bfs01::{Graph, Query};
use fastrand::Rng;

/// The edges of a random graph for each of its nodes.
const DEGREE: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    Uniform,
    Kronecker,
    Lattice,
    Chain,
    Star,
}

/// A recipe for a graph.
#[derive(Clone, Copy, Debug)]
pub struct Workload {
    pub family: Family,
    pub nodes: usize,
    pub free_percent: u32,
    pub directed: bool,
    pub seed: u64,
}

/// A graph as columns.
pub struct Edges {
    pub nodes: usize,
    pub directed: bool,
    pub from: Vec<u32>,
    pub to: Vec<u32>,
    pub costs: Vec<u32>,
}

impl Workload {
    pub fn name(self) -> String {
        let way = if self.directed { "directed" } else { "undirected" };
        format!("{:?}, {}% free, {way}", self.family, self.free_percent).to_lowercase()
    }

    pub fn generate(self) -> Edges {
        let (mut rng, nodes) = (Rng::with_seed(self.seed), self.nodes as u32);
        let (from, to): (Vec<u32>, Vec<u32>) = match self.family {
            Family::Uniform => {
                (0..self.nodes * DEGREE).map(|_| (rng.u32(..nodes), rng.u32(..nodes))).unzip()
            }
            Family::Kronecker => kronecker(nodes, &mut rng),
            Family::Lattice => {
                lattice(nodes.isqrt(), self.directed).filter(|_| rng.u32(..100) < 70).unzip()
            }
            Family::Chain => (1..nodes).map(|node| (node - 1, node)).unzip(),
            Family::Star => (1..nodes).map(|leaf| (0, leaf)).unzip(),
        };
        let costs = from.iter().map(|_| u32::from(rng.u32(..100) >= self.free_percent)).collect();
        Edges { nodes: self.nodes, directed: self.directed, from, to, costs }
    }
}

/// R-MAT with the quadrant odds 0.57, 0.19, 0.19 and 0.05, and the nodes shuffled as in Graph500.
fn kronecker(nodes: u32, rng: &mut Rng) -> (Vec<u32>, Vec<u32>) {
    let mut names: Vec<u32> = (0..nodes).collect();
    rng.shuffle(&mut names);
    let mut edge = || {
        (0..nodes.ilog2()).fold((0, 0), |(from, to), _| {
            let draw = rng.u32(..100);
            let right = (57..76).contains(&draw) | (draw >= 95);
            (from << 1 | usize::from(draw >= 76), to << 1 | usize::from(right))
        })
    };
    (0..nodes as usize * DEGREE).map(|_| edge()).map(|(from, to)| (names[from], names[to])).unzip()
}

/// The edges of a full square lattice: one between neighbours, or if directed one each way.
fn lattice(side: u32, directed: bool) -> impl Iterator<Item = (u32, u32)> {
    let edges = (0..side * side).flat_map(move |node| {
        let right = (node % side + 1 < side).then_some((node, node + 1));
        right.into_iter().chain((node / side + 1 < side).then_some((node, node + side)))
    });
    edges.flat_map(move |(from, to)| {
        std::iter::once((from, to)).chain(directed.then_some((to, from)))
    })
}

/// Seeded nodes of the large component: each is reached from one that reaches far, and reaches it back.
pub fn ends(graph: &Graph, count: usize, seed: u64) -> Vec<u32> {
    let mut rng = Rng::with_seed(!seed);
    let mut nodes = std::iter::repeat_with(|| rng.u32(..graph.len() as u32));
    let reach =
        |node| graph.distances(&Query::new().source(node)).unwrap().iter().flatten().count();
    let anchor = nodes.find(|&node| reach(node) > graph.len() / 4).unwrap();
    let joined = |from, to| graph.cost(&Query::between(from, to)).unwrap().is_some();
    nodes.filter(|&node| joined(anchor, node) && joined(node, anchor)).take(count).collect()
}

impl Edges {
    pub fn graph(&self) -> Graph {
        let builder = Graph::builder(self.nodes).directed(self.directed);
        builder
            .build_columns(&self.from, &self.to, Some(&self.costs))
            .expect("generated edges are valid")
    }

    /// Calls `each(tail, head, cost)` for every arc.
    pub fn for_each_arc(&self, mut each: impl FnMut(u32, u32, u32)) {
        for ((&from, &to), &cost) in self.from.iter().zip(&self.to).zip(&self.costs) {
            each(from, to, cost);
            if !self.directed {
                each(to, from, cost);
            }
        }
    }
}
