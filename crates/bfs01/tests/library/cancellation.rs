//! Searches that are cancelled when they are well under way.

use std::fmt::Debug;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use bfs01::{Claim, Error, Graph, Grid, GridPayFor, Hashed, Query, Result, Space, Threads, Verbs};

/// Cancels `verb` at polls all through its run. It must stop there, and be right afterwards.
fn interrupt<N: Clone, T: PartialEq + Debug>(
    name: &str,
    query: &Query<N>,
    verb: impl Fn(&Query<N>) -> Result<T>,
) {
    let run = |last_poll: usize| {
        let polls = Arc::new(AtomicUsize::new(0));
        let counter = polls.clone();
        let query = query.clone().cancel_when(move || counter.fetch_add(1, Relaxed) >= last_poll);
        (verb(&query), polls.load(Relaxed))
    };
    let (expected, polls) = run(usize::MAX);
    assert!(polls >= 3, "{name} looked only {polls} times");
    for last_poll in [polls / 2, polls - 1] {
        let (outcome, polled) = run(last_poll);
        assert!(matches!(outcome, Err(Error::Cancelled)), "{name} at {last_poll} of {polls}");
        assert_eq!(polled, last_poll + 1, "{name} went on");
    }
    assert!(verb(query).unwrap() == expected.unwrap(), "{name} is wrong afterwards");
}

fn interrupt_every_verb<S: Space<Node: Clone>>(name: &str, space: &S) {
    let query = Query::between(space.node(0), space.node(space.nodes() as u32 - 1));
    let cost = space.cost(&query).unwrap();
    let named = |verb| format!("{verb} on {name}");
    interrupt(&named("cost"), &query, |query| space.cost(query));
    interrupt(&named("path"), &query, |query| Ok(space.path(query)?.map(|path| path.steps())));
    interrupt(&named("distances"), &query, |query| space.distances(query));
    interrupt(&named("tree"), &query, |query| space.tree(query));
    interrupt(&named("corridor"), &query, |query| space.corridor(query));
    interrupt(&named("tradeoffs"), &query, |query| Ok(space.tradeoffs(query)?.len()));
    interrupt(&named("verify"), &query, |query| space.verify(query, Claim::Cost(cost)));
}

#[test]
fn graph_searches_stop_midway() {
    let nodes = 200_000;
    Threads::new(1).unwrap().run(|| {
        for costs in [2, 5] {
            let chain = (1..nodes).map(|node| (node - 1, node, node % costs));
            let graph = Graph::new(nodes as usize, chain).unwrap();
            interrupt_every_verb(graph.kernel(), &graph);
            interrupt("costs", &Query::new(), |options| graph.costs(&[(0, nodes - 1); 2], options));
            interrupt("rows", &Query::new(), |options| graph.rows(&[0, 1], options));
        }
    });
}

#[test]
fn grid_searches_stop_midway() {
    // One long corridor, which no kernel can cross in a few steps.
    let (rows, cols) = (511, 512);
    let is_wall = |cell: usize| match cell / cols % 4 {
        1 => cell % cols != cols - 1,
        3 => !cell.is_multiple_of(cols),
        _ => false,
    };
    let walls = Vec::from_iter((0..rows * cols).map(is_wall));
    for (pay_for, values) in
        [(GridPayFor::Cells, 2), (GridPayFor::Cells, 5), (GridPayFor::Turns, 1)]
    {
        let cells = Vec::from_iter((0..rows * cols).map(|cell| (cell % values) as u8));
        let grid = Grid::builder(&[rows, cols]).pay_for(pay_for).build_blocked(&cells, &walls);
        interrupt_every_verb(&format!("{pay_for:?} below {values}"), &grid.unwrap());
    }
}

#[test]
fn an_endless_search_stops_soon_after_it_is_told_to() {
    let farthest = Arc::new(AtomicUsize::new(0));
    let seen = farthest.clone();
    let query = Query::between(1, 0).cancel_when(move || seen.load(Relaxed) >= 10_000);
    let mut endless = Hashed::new(|&n: &usize| [(farthest.swap(n, Relaxed).max(n) + 1, 0)]);
    assert!(matches!(endless.path(&query), Err(Error::Cancelled)));
    assert!((10_000..20_000).contains(&farthest.load(Relaxed)));
}
