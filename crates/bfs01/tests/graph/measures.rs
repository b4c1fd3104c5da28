//! Lengths, tradeoffs, walks and the edges of a path, against relaxation over the edges themselves.

use std::collections::BTreeMap;

use bfs01::{Claim, Error, Graph, GraphPayFor, Path, Query, Verbs};
use fastrand::Rng;

const WALK: u32 = 1;

/// The line that a traveller is on, or last was. `None` until the first boarding.
type Aboard = Option<u32>;

#[derive(Debug)]
struct Case {
    nodes: u32,
    edges: Vec<(u32, u32, u32)>,
    /// Quarters, whose sums are exact.
    lengths: Option<Vec<f64>>,
    directed: bool,
    pay_for: GraphPayFor,
    walks: bool,
}

impl Case {
    fn new(rng: &mut Rng) -> Self {
        let nodes = rng.u32(1..9);
        let models = [GraphPayFor::Edges, GraphPayFor::Reversals, GraphPayFor::Changes];
        let (pay_for, most) = (models[rng.usize(..3)], rng.u32(..4));
        let edge = |_| (rng.u32(..nodes), rng.u32(..nodes), rng.u32(..=most));
        let edges = Vec::from_iter((0..nodes * (1 + nodes % 3)).map(edge));
        let longest = rng.choice([0, 1, 8, 40, 40]).unwrap();
        let lengths = Vec::from_iter(edges.iter().map(|_| f64::from(rng.u8(..=longest)) / 4.0));
        Self {
            nodes,
            edges,
            lengths: (rng.u8(..3) > 0).then_some(lengths),
            directed: pay_for == GraphPayFor::Reversals || rng.bool(),
            pay_for,
            walks: pay_for == GraphPayFor::Changes && rng.bool(),
        }
    }

    fn build(&self) -> Graph {
        let builder = Graph::builder(self.nodes as usize).directed(self.directed);
        let builder = builder.pay_for(self.pay_for).keep_order(true);
        let builder = if self.walks { builder.walking(WALK) } else { builder };
        let (from, to, values): (Vec<_>, Vec<_>, Vec<_>) = self.edges.iter().copied().collect();
        match &self.lengths {
            Some(lengths) => builder.build_measured(&from, &to, Some(&values), lengths),
            None => builder.build_columns(&from, &to, Some(&values)),
        }
        .unwrap()
    }

    /// Where an edge leads from `at`, the line after it, its cost and its length.
    fn take(&self, edge: usize, at: u32, aboard: Aboard) -> Option<(u32, Aboard, u64, f64)> {
        let (from, to, value) = self.edges[edge];
        let is_two_way = !self.directed || self.pay_for == GraphPayFor::Reversals;
        let next = if at == from { to } else { (at == to && is_two_way).then_some(from)? };
        let (aboard, cost) = match self.pay_for {
            GraphPayFor::Reversals => (None, u32::from(at != from)),
            GraphPayFor::Changes if self.walks && value == WALK => (aboard.and(Some(WALK)), 0),
            GraphPayFor::Changes => (Some(value), aboard.is_some_and(|line| line != value).into()),
            _ => (None, value),
        };
        Some((next, aboard, cost.into(), self.lengths.as_ref().map_or(1.0, |all| all[edge])))
    }

    /// The cost, the length and the steps of each tradeoff.
    fn front(&self, sources: &[(u32, u64)], targets: &[u32], limit: u64) -> Vec<(u64, f64, usize)> {
        let mut best = BTreeMap::new();
        let mut offers =
            Vec::from_iter(sources.iter().map(|&(at, cost)| ((cost, at, None), (0.0, 0))));
        while let Some((key @ (cost, at, aboard), offer)) = offers.pop() {
            if cost <= limit && best.get(&key).is_none_or(|&known| offer < known) {
                best.insert(key, offer);
                let onward = (0..self.edges.len()).filter_map(|edge| self.take(edge, at, aboard));
                let onward = onward.map(|(to, aboard, more, length)| {
                    ((cost + more, to, aboard), (offer.0 + length, offer.1 + 1))
                });
                offers.splice(..0, onward);
            }
        }
        let arrivals = best.iter().filter(|(key, _)| targets.contains(&key.1));
        let mut front = Vec::from_iter(arrivals.map(|(key, best)| (key.0, best.0, best.1)));
        front.sort_by(|a, b| a.partial_cmp(b).unwrap());
        front.dedup_by(|dearer, kept| dearer.1 >= kept.1);
        front
    }

    /// What the edges of `path` add up to, which must be what the path and its legs say.
    fn audit(&self, graph: &Graph, path: &Path<u32>) -> (u64, f64, usize) {
        let edges = graph.edges_of(path).unwrap();
        let (mut at, mut aboard, mut length, mut paid) = (path.nodes()[0], None, 0.0, Vec::new());
        for (step, &edge) in edges.iter().enumerate() {
            let (cost, more);
            (at, aboard, cost, more) = self.take(edge, at, aboard).unwrap();
            assert_eq!(at, path.nodes()[step + 1]);
            paid.extend((cost > 0).then_some((step, cost as u32)));
            length += more;
        }
        assert_eq!(paid, Vec::from_iter(path.paid().map(|paid| (paid.step(), paid.cost()))));
        assert_eq!(path.length(), self.lengths.as_ref().map(|_| length));
        if self.pay_for == GraphPayFor::Changes {
            let legs = graph.legs(path);
            let lines = legs.iter().flat_map(|leg| vec![leg.line(); leg.steps()]);
            assert!(lines.eq(edges.iter().map(|&edge| self.edges[edge].2)));
        }
        (path.cost(), length, edges.len())
    }
}

#[test]
fn every_verb_agrees_with_brute_force() {
    for seed in 0..1500 {
        println!("seed {seed}");
        let rng = &mut Rng::with_seed(seed);
        let case = Case::new(rng);
        let (graph, limit) = (case.build(), rng.u64(..8));
        let sources =
            Vec::from_iter((0..rng.u8(1..3)).map(|_| (rng.u32(..case.nodes), rng.u64(..5) / 3)));
        let targets = Vec::from_iter((0..rng.u8(1..3)).map(|_| rng.u32(..case.nodes)));
        let options = Query::new().max_cost(limit);
        let from = sources.iter().fold(options.clone(), |query, own| query.source_at(own.0, own.1));
        let query = from.clone().targets(targets.clone());
        let audit = |path: &Path<u32>| case.audit(&graph, path);
        let check = |path: Option<Path<u32>>, front: &[_]| {
            assert_eq!(path.as_ref().map(audit), front.first().copied(), "{case:?}");
        };

        let front = case.front(&sources, &targets, limit);
        let is_target = |node: &u32| targets.contains(node);
        for paths in [graph.tradeoffs(&query), graph.tradeoffs_where(&from, is_target)] {
            assert_eq!(Vec::from_iter(paths.unwrap().iter().map(audit)), front, "{case:?}");
        }
        let path = graph.path(&query).unwrap();
        graph.verify(&query, Claim::Path(path.as_ref())).unwrap();
        check(path, &front);
        check(graph.path_where(&from, is_target).unwrap(), &front);

        let (hub, tree) = (targets[0], graph.tree(&from).unwrap());
        let back = graph.reverse_tree(&options.clone().source(hub)).unwrap();
        let pairs = Vec::from_iter(
            (0..case.nodes).cycle().take(16).flat_map(|own| [(own, hub), (hub, own)]),
        );
        let paths = graph.paths(&pairs, &options).unwrap();
        for (node, [to_hub, from_hub]) in (0..case.nodes).zip(paths.as_chunks().0) {
            check(tree.path(&graph, &node).unwrap(), &case.front(&sources, &[node], limit));
            let inward = case.front(&[(node, 0)], &[hub], limit);
            check(back.path(&graph, &node).unwrap(), &inward);
            check(to_hub.clone(), &inward);
            check(from_hub.clone(), &case.front(&[(hub, 0)], &[node], limit));
        }
        if case.pay_for != GraphPayFor::Reversals {
            assert!(graph.edges().eq(case.edges.iter().copied()));
        }
    }
}

fn parallel(lengths: &[f64]) -> Result<Graph, Error> {
    Graph::builder(3).build_measured(&[0, 0, 1], &[2, 1, 2], Some(&[1, 0, 0]), lengths)
}

#[test]
fn a_bad_length_is_named() {
    for (bad, shown) in
        [(-1.5, "-1.5"), (f64::NAN, "NaN"), (f64::INFINITY, "inf"), (1e300, "1e300")]
    {
        let message = parallel(&[0.0, -0.0, bad]).unwrap_err().to_string();
        assert!(message.starts_with(&format!("the length of edge 2 is {shown},")), "{message}");
    }
    assert_eq!(parallel(&[1.0]).unwrap_err().to_string(), "there are 1 lengths for 3 edges");
}

#[test]
fn rounding_makes_no_tradeoff() {
    let count = |direct| parallel(&[direct, 0.1, 0.2]).unwrap().tradeoffs(&Query::between(0, 2));
    assert_eq!([0.3, 0.299_999_999].map(|direct| count(direct).unwrap().len()), [1, 2]);
}

#[test]
fn verify_finds_a_path_that_is_not_the_shortest() {
    let graph =
        Graph::builder(3).build_measured(&[0, 0, 1], &[2, 1, 2], Some(&[0; 3]), &[5.0, 1.0, 1.0]);
    let (graph, query) = (graph.unwrap(), Query::between(0, 2));
    let reason =
        |path: Path<u32>| graph.verify(&query, Claim::Path(Some(&path))).unwrap_err().to_string();
    let direct = Path::from_steps(0, vec![0, 2], &[0]).unwrap();
    assert!(reason(direct.clone()).ends_with("has the length 5, but the least is 2"));
    assert!(reason(direct.with_length(2.0).unwrap()).ends_with("its length as 2, but it is 5"));
}

#[test]
fn the_edges_of_a_path_need_their_order_and_that_graph() {
    let edges = [(0, 1, 1), (0, 1, 0)];
    let graph = Graph::builder(2).keep_order(true).build(edges).unwrap();
    let path = graph.path(&Query::between(0, 1)).unwrap().unwrap();
    assert_eq!(graph.edges_of(&path).unwrap(), [1]);
    let matrix = Graph::builder(2).keep_order(true).build_csr(&[0, 2, 2], &[1, 1], Some(&[1, 0]));
    assert_eq!(matrix.unwrap().edges_of(&path).unwrap(), [1]);

    let forgetful = Graph::new(2, edges).unwrap();
    assert!(forgetful.edges_of(&path).unwrap_err().to_string().contains("keep_order"));
    for nodes in [vec![1, 0], vec![0, 7]] {
        assert!(graph.edges_of(&Path::from_steps(0, nodes, &[0]).unwrap()).is_err());
    }
}

#[test]
fn a_walk_is_no_change_of_line() {
    let builder = Graph::builder(4).walking(WALK);
    let edges = [(0, 1, 7), (1, 2, WALK), (2, 3, 9)];
    let graph = builder.pay_for(GraphPayFor::Changes).build(edges).unwrap();
    let costs = graph.costs(&[(0, 3), (0, 2), (1, 3), (1, 2)], &Query::new()).unwrap();
    assert_eq!(costs, [1, 0, 0, 0].map(Some));
    assert!(builder.build(edges).unwrap_err().to_string().contains("paying for changes"));
}
