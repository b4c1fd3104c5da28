//! Small graphs on which other tools go wrong.

use std::ops::ControlFlow;

use bfs01::{Claim, Distances, Error, Event, Graph, GraphPayFor, Query, Values};

fn distances(graph: &Graph, query: &Query<u32>) -> Values {
    graph.distances(query).unwrap().into_values()
}

#[test]
fn free_edges_do_not_vanish() {
    let (builder, costs) = (Graph::builder(3), Some(&[0, 1, 0][..]));
    for graph in [
        Graph::new(3, [(0, 1, 0), (1, 2, 0), (0, 2, 1)]),
        builder.build_columns(&[0i64, 0, 1], &[1, 2, 2], costs),
        builder.build_csr(&[0i32, 2, 3, 3], &[1, 2, 2], costs),
        builder
            .build_paid_if([(0, 1, 0.5), (1, 2, 200.0), (0, 2, 200.5)], |&metres| metres > 200.0),
    ] {
        assert_eq!(distances(&graph.unwrap(), &Query::new().source(0)), Values::I32(vec![0, 0, 0]));
    }
}

#[test]
fn parallel_edges_are_neither_summed_nor_overwritten() {
    let [api, db, cache, web, auth, log] = [0, 1, 2, 3, 4, 5];
    let (from, to) =
        ([api, db, cache, cache, cache, auth, auth], [db, api, db, web, web, web, log]);
    let graph =
        Graph::builder(6).pay_for(GraphPayFor::Reversals).build_columns(&from, &to, None).unwrap();
    let path = graph.path(&Query::between(api, log)).unwrap().unwrap();
    assert_eq!((path.cost(), graph.flips(&path)), (2, vec![(cache, db), (auth, web)]));
}

#[test]
fn a_free_cycle_ends() {
    let graph = Graph::new(4, [(0, 1, 0), (1, 2, 0), (2, 1, 0), (1, 3, 1)]).unwrap();
    let path = graph.path(&Query::between(0, 3)).unwrap().unwrap();
    assert_eq!((path.cost(), path.nodes()), (1, &[0, 1, 3][..]));
}

#[test]
fn several_sources_are_searched_as_one() {
    let graph = Graph::new(4, [(0, 1, 1), (1, 2, 1), (3, 2, 0)]).unwrap();
    assert_eq!(distances(&graph, &Query::new().sources([0, 3])), Values::I32(vec![0, 1, 0, 0]));
}

#[test]
fn a_later_query_leaves_a_result_alone() {
    let graph = Graph::new(3, [(0, 1, 1), (1, 2, 1)]).unwrap();
    let [first, second] = [0, 1].map(|source| distances(&graph, &Query::new().source(source)));
    assert_eq!([first, second], [Values::I32(vec![0, 1, 2]), Values::I32(vec![-1, 0, 1])]);
}

#[test]
fn a_corridor_holds_every_cheapest_route() {
    let graph =
        Graph::new(5, [(0, 1, 1), (0, 2, 1), (1, 3, 0), (2, 3, 0), (0, 4, 2), (4, 3, 0)]).unwrap();
    assert_eq!(
        graph.corridor(&Query::between(0, 3)).unwrap(),
        Some(vec![true, true, true, true, false])
    );
}

#[test]
fn totals_stay_exact() {
    let graph = Graph::new(4, [(0, 1, 1 << 24), (1, 2, 1), (2, 3, u32::MAX)]).unwrap();
    let expected = Values::I64(vec![0, 1 << 24, (1 << 24) + 1, (1 << 24) + (1 << 32)]);
    assert_eq!(distances(&graph, &Query::new().source(0)), expected);
    assert_eq!(graph.rows(&[0], &Query::new()).unwrap().values(), &expected);
    assert!(matches!(graph.fill_rows(&[0], &Query::new(), &mut [0i32; 4]), Err(Error::Overflow)));
}

#[test]
fn a_change_is_reported_where_it_happens() {
    let rides = [(0, 1, 4), (1, 2, 4), (1, 2, 8), (2, 3, 4), (3, 4, 6), (2, 4, 9), (4, 5, 6)];
    let graph =
        Graph::builder(6).directed(false).pay_for(GraphPayFor::Changes).build(rides).unwrap();
    let path = graph.path(&Query::between(5, 0)).unwrap().unwrap();
    assert_eq!((path.cost(), path.nodes()), (1, &[5, 4, 3, 2, 1, 0][..]));
    assert!(path.paid().map(|change| (*change.from(), *change.to())).eq([(3, 2)]));
    let legs: Vec<_> = graph
        .legs(&path)
        .iter()
        .map(|leg| (leg.line(), leg.from(), leg.to(), leg.steps()))
        .collect();
    assert_eq!(legs, [(6, 5, 3, 2), (4, 3, 0, 3)]);
}

#[test]
fn explain_shows_a_stale_entry() {
    let graph = Graph::new(4, [(0, 2, 1), (0, 1, 0), (1, 2, 0), (2, 3, 1)]).unwrap();
    let mut pops = Vec::new();
    let listener = |event: Event<'_, u32>| {
        match event {
            Event::Pop { state, cost, .. } => pops.push((*state, Some(cost))),
            Event::Stale { state, .. } => pops.push((*state, None)),
            _ => {}
        }
        ControlFlow::Continue(())
    };
    graph.explain(&Query::new().source(0), listener).unwrap();
    assert_eq!(pops, [(0, Some(0)), (1, Some(0)), (2, Some(0)), (2, None), (3, Some(1))]);
}

#[test]
fn false_claims_are_refused_in_every_model() {
    let query = Query::between(0, 2);
    let shortcut = Graph::new(3, [(0, 2, 1)]).unwrap().path(&query).unwrap();
    let too_near = Distances::from_values(&[3], Values::I32(vec![0, 0, 0])).unwrap();
    for (pay_for, edges) in [
        (GraphPayFor::Edges, [(0, 1, 0), (1, 2, 1)]),
        (GraphPayFor::Reversals, [(0, 1, 0), (2, 1, 0)]),
        (GraphPayFor::Changes, [(0, 1, 5), (1, 2, 6)]),
    ] {
        let graph = Graph::builder(3).pay_for(pay_for).build(edges).unwrap();
        graph.verify(&query, Claim::Cost(Some(1))).unwrap();
        let costs = [None, Some(0), Some(2)].map(Claim::Cost);
        for claim in
            costs.into_iter().chain([Claim::Path(shortcut.as_ref()), Claim::Distances(&too_near)])
        {
            assert!(
                matches!(graph.verify(&query, claim), Err(Error::Unverified { .. })),
                "{pay_for:?}: {claim:?}"
            );
        }
    }
}
