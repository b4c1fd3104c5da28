//! Bad edges and bad queries get an error that names the cause.

use std::fmt::Debug;

use bfs01::{Error, Graph, GraphPayFor, Query, Result};

fn message(result: Result<impl Debug>) -> String {
    result.unwrap_err().to_string()
}

#[test]
fn an_end_must_be_a_node() {
    let builder = Graph::builder(3);
    assert_eq!(
        message(builder.build([(0, 1, 0), (1, 3, 0)])),
        "node 3 of edge 1 is outside the graph of 3 nodes"
    );
    assert!(message(builder.build_columns(&[-1], &[0], None)).starts_with("node -1 of edge 0"));
    assert!(
        message(builder.build_columns(&[0], &[1u64 << 32], None))
            .starts_with("node 4294967296 of edge 0")
    );
    assert!(message(builder.build_csr(&[0, 1, 1, 1], &[7], None)).starts_with("node 7 of edge 0"));
}

#[test]
fn columns_and_offsets_must_agree() {
    let builder = Graph::builder(2);
    assert_eq!(
        message(builder.build_columns(&[0], &[1, 1], None)),
        "there are 1 starts for 2 edges"
    );
    assert_eq!(
        message(builder.build_columns(&[0], &[1], Some(&[]))),
        "there are 0 values for 1 edges"
    );
    assert_eq!(message(builder.build_csr(&[0, 1], &[1], None)), "2 nodes need 3 offsets, not 2");
    for offsets in [[1, 1, 1], [0, 0, 0], [0, 2, 1], [0, -1, 1], [0, 1, 2]] {
        assert!(
            message(builder.build_csr(&offsets, &[1], None)).starts_with("the offsets must rise")
        );
    }
}

#[test]
fn options_must_make_sense_together() {
    let [reversals, changes] = [GraphPayFor::Reversals, GraphPayFor::Changes]
        .map(|model| Graph::builder(2).pay_for(model));
    assert!(message(reversals.directed(false).build([])).contains("no edge to reverse"));
    assert!(message(changes.build_columns(&[0], &[1], None)).contains("the line of each edge"));
    assert!(message(changes.build_paid_if([(0, 1, ())], |()| true)).contains("cannot be combined"));
}

#[test]
fn too_many_nodes_are_refused_before_any_edge_is_read() {
    let endless = std::iter::repeat((0, 0, 0));
    assert!(matches!(
        Graph::new(Graph::MAX_NODES + 1, endless),
        Err(Error::TooLarge { what: "nodes", .. })
    ));
}

#[test]
fn a_query_needs_ends_in_the_graph() {
    let graph = Graph::builder(2).pay_for(GraphPayFor::Changes).build([(0, 1, 0)]).unwrap();
    assert!(matches!(graph.cost(&Query::new().source(0)), Err(Error::NoTarget)));
    assert!(matches!(graph.path(&Query::new().target(0)), Err(Error::NoSource)));
    let outside = "node 2 is outside the graph of 2 nodes";
    assert_eq!(message(graph.cost(&Query::between(0, 2))), outside);
    assert_eq!(message(graph.tree(&Query::new().source(2))), outside);
    assert_eq!(message(graph.costs(&[(0, 2)], &Query::new())), outside);
    assert_eq!(message(graph.rows(&[2], &Query::new())), outside);
    assert_eq!(
        message(graph.fill_rows(&[0], &Query::new(), &mut [0; 3])),
        "a matrix of 3 entries is not 1 rows of 2"
    );
}

#[test]
fn an_empty_graph_answers_empty_batches() {
    let graph = Graph::new(0, []).unwrap();
    assert_eq!(graph.costs(&[], &Query::new()).unwrap(), []);
    assert!(graph.rows(&[], &Query::new()).unwrap().is_empty());
    assert!(matches!(graph.distances(&Query::new()), Err(Error::NoSource)));
}

#[test]
fn a_total_that_overflows_is_an_error() {
    let graph = Graph::new(3, [(0, 1, 1), (1, 2, 1)]).unwrap();
    let query = Query::new().source_at(0, u64::MAX - 1);
    assert_eq!(graph.cost(&query.clone().target(1)).unwrap(), Some(u64::MAX));
    assert!(matches!(graph.path(&query.clone().target(2)), Err(Error::Overflow)));
    assert_eq!(graph.cost(&query.target(2).max_cost(u64::MAX)).unwrap(), None);
    let past_i64 = Query::new().source_at(0, i64::MAX as u64 - 1);
    assert!(matches!(graph.distances(&past_i64), Err(Error::Overflow)));
}

#[test]
fn a_cancelled_search_leaves_the_graph_fit_for_the_next() {
    for cost in [1, 2] {
        let graph = Graph::new(3, [(0, 1, cost), (1, 2, 0)]).unwrap();
        let options = Query::new().cancel_when(|| true);
        let query = options.clone().source(0).target(2);
        assert!(matches!(graph.cost(&query), Err(Error::Cancelled)));
        assert!(matches!(graph.path(&query), Err(Error::Cancelled)));
        assert!(matches!(graph.distances(&query), Err(Error::Cancelled)));
        assert!(matches!(graph.costs(&[(0, 2)], &options), Err(Error::Cancelled)));
        assert!(matches!(graph.rows(&[0; 40], &options), Err(Error::Cancelled)));
        assert_eq!(graph.path(&Query::between(0, 2)).unwrap().unwrap().cost(), u64::from(cost));
    }
}
