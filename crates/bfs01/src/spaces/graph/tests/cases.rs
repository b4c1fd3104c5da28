//! Random graphs, queries and thresholds, dwelling on free edges and on the edges of words.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::oracle::Oracle;
use crate::kernels::split_arcs::Tuning;
use crate::{Graph, GraphPayFor, Query};

#[derive(Clone, Debug)]
pub struct Case {
    pub nodes: usize,
    pub edges: Vec<(u32, u32, u32)>,
    pub directed: bool,
    pub pay_for: GraphPayFor,
    pub tuning: Tuning,
    pub as_csr: bool,
    pub sources: Vec<(u32, u64)>,
    pub targets: Vec<u32>,
    pub max_cost: Option<u64>,
}

impl Case {
    pub fn graph(&self) -> Graph {
        let mut builder = Graph::builder(self.nodes).directed(self.directed).pay_for(self.pay_for);
        builder.tuning = self.tuning;
        if !self.as_csr {
            return builder.build(self.edges.clone()).unwrap();
        }
        let mut edges = self.edges.clone();
        edges.sort_by_key(|edge| edge.0);
        let offsets: Vec<usize> = (0..=self.nodes)
            .map(|row| edges.partition_point(|edge| (edge.0 as usize) < row))
            .collect();
        let (targets, values): (Vec<usize>, Vec<u32>) =
            edges.iter().map(|edge| (edge.1 as usize, edge.2)).unzip();
        builder.build_csr(&offsets, &targets, Some(&values)).unwrap()
    }

    pub fn oracle(&self) -> Oracle {
        Oracle::new(self.nodes, &self.edges, self.directed, self.pay_for)
    }

    pub fn options(&self) -> Query<u32> {
        self.max_cost.into_iter().fold(Query::new(), Query::max_cost)
    }

    pub fn query(&self) -> Query<u32> {
        let options = self.options().targets(self.targets.clone());
        self.sources
            .iter()
            .fold(options, |query, &(source, start_cost)| query.source_at(source, start_cost))
    }
}

/// Each threshold is left alone, or forced so that its method is always or never taken.
fn tunings() -> impl Strategy<Value = Tuning> {
    let usual = Tuning::default();
    let thresholds = (
        (select(vec![0, usual.sparse, 1000]), select(vec![usual.narrow, usize::MAX])),
        select(vec![0, usual.dense, usize::MAX]),
        select(vec![0, usual.pull_percent, usize::MAX]),
        select(vec![3, usual.grain]),
        select(vec![1, usual.quantum, 50]),
        select(vec![0, 0, usual.sources_per_level]),
        select(vec![0, usual.contract_after]),
    );
    thresholds.prop_map(
        |(
            (sparse, narrow),
            dense,
            pull_percent,
            grain,
            quantum,
            sources_per_level,
            contract_after,
        )| Tuning {
            sparse,
            narrow,
            dense,
            pull_percent,
            grain,
            quantum,
            sources_per_level,
            contract_after,
        },
    )
}

/// Edges between any nodes, between neighbours (many levels), or around a hub.
fn edges(nodes: u32) -> impl Strategy<Value = Vec<(u32, u32, u32)>> {
    let palettes = select(vec![
        vec![0],
        vec![1],
        vec![0, 1],
        vec![0, 1, 1],
        vec![0, 1, 1, 1, 1, 1, 1, 1],
        vec![0, 0, 1, 2, 3],
        vec![0, 1, 200, 5_000_000, u32::MAX],
    ]);
    (palettes, select(vec![1, 2, 4, 12]), 0..3).prop_flat_map(move |(palette, degree, shape)| {
        let edge =
            (0..nodes, 0..nodes, select(palette)).prop_map(move |(from, to, value)| match shape {
                0 => (from, (from + to % 4) % nodes, value),
                1 if to % 3 == 0 => (to % 2 * from, (1 - to % 2) * from, value),
                _ => (from, to, value),
            });
        vec(edge, 0..=(nodes * degree) as usize)
    })
}

pub fn cases() -> impl Strategy<Value = Case> {
    use GraphPayFor::{Changes, Edges, Reversals};
    let models = select(vec![
        (true, Edges),
        (false, Edges),
        (true, Edges),
        (false, Edges),
        (true, Reversals),
        (true, Changes),
        (false, Changes),
    ]);
    let start_costs =
        select(vec![vec![0], vec![0], vec![0, 1, 2, 5], vec![3, 40, (1 << 31) - 2, 1 << 40]]);
    let sizes =
        prop_oneof![4 => 1..10u32, 6 => select(vec![20, 63, 64, 65, 128, 129]), 1 => Just(600)];
    (sizes, start_costs).prop_flat_map(move |(nodes, start_costs)| {
        let ends = (vec((0..nodes, select(start_costs)), 1..4), vec(0..nodes, 1..3));
        let max_cost = proptest::option::weighted(0.3, prop_oneof![0..7u64, Just(u64::MAX)]);
        (edges(nodes), models.clone(), tunings(), any::<bool>(), ends, max_cost).prop_map(
            move |(edges, (directed, pay_for), tuning, as_csr, (sources, targets), max_cost)| {
                Case {
                    nodes: nodes as usize,
                    edges,
                    directed,
                    pay_for,
                    tuning,
                    as_csr,
                    sources,
                    targets,
                    max_cost,
                }
            },
        )
    })
}
