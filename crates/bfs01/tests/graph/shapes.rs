//! Large graphs whose answers are known by construction. A search of quadratic cost would not end.

use bfs01::{Claim, Graph, GraphPayFor, Query};

const NODES: u32 = 300_000;

#[test]
fn a_long_chain() {
    let edges = (1..NODES).map(|node| (node - 1, node, u32::from(node % 3 == 0)));
    let graph = Graph::builder(NODES as usize).directed(false).build(edges).unwrap();
    let query = Query::between(0, NODES - 1);
    assert!(
        graph
            .distances(&query)
            .unwrap()
            .iter()
            .eq((0..NODES).map(|node| Some(u64::from(node / 3))))
    );
    let path = graph.path(&query).unwrap().unwrap();
    assert_eq!((path.cost(), path.steps()), (u64::from(NODES - 1) / 3, NODES as usize - 1));
}

#[test]
fn a_hub_where_every_line_calls() {
    let rides = (1..NODES).map(|station| (0, station, station));
    let graph = Graph::builder(NODES as usize)
        .directed(false)
        .pay_for(GraphPayFor::Changes)
        .build(rides)
        .unwrap();
    let path = graph.path(&Query::between(5, NODES - 1)).unwrap().unwrap();
    assert_eq!(graph.legs(&path).iter().map(|leg| leg.line()).collect::<Vec<_>>(), [5, NODES - 1]);
    assert_eq!(
        graph.distances(&Query::new().source(5)).unwrap().iter().flatten().sum::<u64>(),
        u64::from(NODES) - 2
    );
}

#[test]
fn rows_of_a_star_with_a_tail_of_many_levels() {
    const LEAVES: u32 = 9_000;
    for tail in [253, 254, 255] {
        let star = (1..=LEAVES).map(|leaf| (0, leaf, 1));
        let edges = star.chain((LEAVES..LEAVES + tail - 2).map(|node| (node, node + 1, 1)));
        let graph =
            Graph::builder((LEAVES + tail - 1) as usize).directed(false).build(edges).unwrap();
        let rows = graph.rows(&Vec::from_iter(1..=40), &Query::new()).unwrap();
        assert_eq!(rows.get(rows.len() - 1), Some(u64::from(tail)));
        assert!(
            rows.iter()
                .take(graph.len())
                .eq(graph.distances(&Query::new().source(1)).unwrap().iter())
        );
    }
}

#[test]
fn a_large_scrambled_graph_passes_its_certificate() {
    let scramble = |edge: u32, factor: u64| {
        ((u64::from(edge).pow(2).wrapping_mul(factor) >> 32) % u64::from(NODES)) as u32
    };
    let edges = (0..4 * NODES)
        .map(|edge| (edge / 4, scramble(edge, 0x9e37_79b9_7f4a_7c15), u32::from(edge % 5 != 0)));
    for directed in [true, false] {
        let graph = Graph::builder(NODES as usize).directed(directed).build(edges.clone()).unwrap();
        let query = Query::between(1, 2);
        let distances = graph.distances(&query).unwrap();
        assert!(distances.iter().flatten().count() > NODES as usize / 2);
        graph.verify(&query, Claim::Distances(&distances)).unwrap();
        graph.verify(&query, Claim::Path(graph.path(&query).unwrap().as_ref())).unwrap();
    }
}
