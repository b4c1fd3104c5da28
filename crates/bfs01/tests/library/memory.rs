//! What a query allocates, and what it does when it may not.
#![allow(unsafe_code, reason = "an allocator that counts, and refuses")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use bfs01::{
    Claim, Error, Graph, GraphPayFor, Grid, GridPayFor, Hashed, Indexed, Mask, Query, Result,
    Space, Threads, Verbs,
};

/// Requests below this size, which do not follow the input, are never refused.
const SMALL: usize = 20 << 10;

thread_local! {
    /// The bytes that this thread may still take.
    static ROOM: Cell<isize> = const { Cell::new(isize::MAX / 2) };
    /// The number of its requests, and their bytes.
    static ASKED: Cell<(usize, usize)> = const { Cell::new((0, 0)) };
}

struct Capped;

#[global_allocator]
static ALLOCATOR: Capped = Capped;

// SAFETY: every request is either refused or passed on to the system's allocator unchanged.
unsafe impl GlobalAlloc for Capped {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if layout.size() >= SMALL && layout.size() as isize > ROOM.get() {
            return std::ptr::null_mut();
        }
        ROOM.set(ROOM.get() - layout.size() as isize);
        ASKED.set((ASKED.get().0 + 1, ASKED.get().1.saturating_add(layout.size())));
        // SAFETY: the caller has kept the same contract.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        ROOM.set(ROOM.get() + layout.size() as isize);
        // SAFETY: the block came from `System`, with this layout.
        unsafe { System.dealloc(block, layout) }
    }
}

/// The number of allocations of `work`, and their bytes.
fn allocations<T>(work: impl FnOnce() -> Result<T>) -> (usize, usize) {
    ASKED.set((0, 0));
    work().unwrap();
    ASKED.get()
}

/// Runs `work` with ever more room until it has enough. An abort would end the tests.
fn squeeze<T: PartialEq>(work: impl Fn() -> Result<T> + Sync) {
    Threads::new(1).unwrap().run(|| {
        for room in std::iter::successors(Some(0), |room| Some(room + room / 8 + SMALL)) {
            ROOM.set(room as isize);
            let outcome = work();
            ROOM.set(isize::MAX / 2);
            match outcome {
                Err(Error::OutOfMemory { .. }) => {}
                outcome => return assert!(room > 0 && outcome.unwrap() == work().unwrap()),
            }
        }
    });
}

const NODES: u32 = 12_000;

/// A long chain, beside a star from its first node that makes the queues long too.
fn comet(costs: u32) -> impl Iterator<Item = (u32, u32, u32)> {
    let half = NODES / 2;
    let star = (1..half).map(move |node| (0, node, node % costs));
    star.chain((half..NODES).map(move |node| (node - 1, node, node % costs)))
}

fn squeeze_every_verb<S: Space<Node: Clone + PartialEq>>(build: impl Fn() -> Result<S> + Sync) {
    squeeze(|| {
        let space = build()?;
        let query = Query::between(space.node(0), space.node(space.nodes() as u32 - 1));
        let path = space.path(&query)?;
        space.verify(&query, Claim::Path(path.as_ref()))?;
        Ok((path, space.corridor(&query)?, space.reach(&query)?.last().transpose()?))
    });
    squeeze(|| {
        let space = build()?;
        let many = (0..NODES).map(|id| (space.node(id), u64::from(id % 3)));
        space.tree(&many.fold(Query::new(), |query, (node, cost)| query.source_at(node, cost)))
    });
}

#[test]
fn a_graph_without_room_is_an_error() {
    use GraphPayFor::{Changes, Edges, Reversals};
    for (pay_for, costs) in [(Edges, 2), (Edges, 200), (Reversals, 2), (Changes, 3)] {
        let build = || Graph::builder(NODES as usize).pay_for(pay_for).build(comet(costs));
        squeeze_every_verb(build);
        squeeze(|| build()?.rows(&[0; 20], &Query::new()));
    }
    let pairs = Vec::from_iter((0..3000).map(|node| (node, NODES - 1 - node % 7)));
    let undirected = Graph::builder(NODES as usize).directed(false);
    squeeze(|| undirected.build(comet(2))?.costs(&pairs, &Query::new().max_cost(20)));
}

#[test]
fn a_grid_without_room_is_an_error() {
    for (pay_for, values) in
        [(GridPayFor::Cells, 2), (GridPayFor::Cells, 9), (GridPayFor::Turns, 1)]
    {
        let cells = Vec::from_iter((0..2 * NODES).map(|cell| (cell % values) as u8));
        squeeze_every_verb(|| {
            Grid::builder(&[4, NODES as usize / 2]).pay_for(pay_for).build(&cells)
        });
    }
}

#[test]
fn lengths_and_tradeoffs_without_room_are_errors() {
    let (from, to, lines): (Vec<_>, Vec<_>, Vec<_>) = comet(3).collect();
    let (lengths, query) = (vec![0.5; from.len()], Query::between(0, NODES - 1));
    squeeze(|| {
        let builder = Graph::builder(NODES as usize).pay_for(GraphPayFor::Changes).walking(0);
        let graph = builder.build_measured(&from, &to, Some(&lines), &lengths)?;
        graph.edges_of(&graph.path(&query)?.unwrap())
    });
    let cells = Vec::from_iter((0..NODES).map(|cell| cell % 7 == 3));
    for neighbors in [4, 8] {
        let builder = Grid::builder(&[8, 1500]).neighbors(neighbors).then(bfs01::Measure::Length);
        squeeze(|| {
            let (grid, query) = (builder.clone().build(&cells)?, Query::between((0, 0), (7, 1499)));
            Ok((grid.path(&query)?, grid.tradeoffs(&query.max_cost(2))?))
        });
    }
}

#[test]
fn a_large_budget_that_buys_nothing_takes_no_memory() {
    let nodes = 20_000;
    let chain = Graph::new(nodes as usize, (1..nodes).map(|node| (node - 1, node, 1))).unwrap();
    let query = Query::between(0, nodes - 1).max_cost(1_000_000);
    assert!(allocations(|| chain.tradeoffs(&query)).1 < 400 * nodes as usize);
}

#[test]
fn a_search_of_states_without_room_is_an_error() {
    let moves = |&n: &usize| [(n + 1, 1), (3 * n, 90)].into_iter().filter(|to| to.0 < 30_000);
    let query = Query::between(1, 29_999);
    squeeze(|| Hashed::new(moves).path(&query));
    squeeze(|| Ok(Hashed::new(moves).distances(&query)?.len()));
    squeeze(|| Indexed::new(30_000, moves).path(&query));
}

#[test]
fn a_space_that_was_refused_memory_is_right_afterwards() {
    for costs in [2, 200] {
        let graph = Graph::new(NODES as usize, comet(costs)).unwrap();
        squeeze(|| graph.path(&Query::between(0, NODES - 1)));
        let fresh = Graph::new(NODES as usize, comet(costs)).unwrap();
        let query = Query::between(0, NODES - 1);
        assert_eq!(graph.path(&query).unwrap(), fresh.path(&query).unwrap());
    }
}

fn assert_short_queries_are_cheap<S: Space>(space: &S, ends: [u32; 2]) {
    let query = || Query::between(space.node(ends[0]), space.node(ends[1]));
    let path = space.path(&query()).unwrap();
    let verify = || space.verify(&query(), Claim::Path(path.as_ref()));
    // The first of each kind sets up the memory that the space keeps.
    (space.cost(&query()).and(verify()).and(space.corridor(&query()))).unwrap();
    assert_eq!(allocations(|| space.cost(&query())).0, 0);
    assert!(allocations(|| space.path(&query())).0 <= 3);
    assert!(allocations(verify).1 < SMALL);
    assert!(allocations(|| space.corridor(&query())).1 < space.nodes() + SMALL);
}

#[test]
fn a_short_query_allocates_little() {
    let nodes = 200_000;
    for costs in [2, 200] {
        let chain = (1..nodes).map(|node| (node - 1, node, node % costs));
        assert_short_queries_are_cheap(&Graph::new(nodes as usize, chain).unwrap(), [500, 506]);
    }
    let mut line = Indexed::new(nodes as usize, |&n| [(n + 1, 1)]);
    assert_short_queries_are_cheap(&line.space(), [500, 506]);
}

#[test]
fn a_mask_of_sources_is_not_listed() {
    let nodes = 200_000;
    let graph = Graph::new(nodes, (1..nodes as u32).map(|node| (node - 1, node, 1))).unwrap();
    let half = Mask::from_fn(nodes, |node| node < nodes / 2).unwrap();
    let query = Query::new().source_mask(half).target(nodes as u32 - 1);
    assert_eq!(graph.cost(&query).unwrap(), Some(nodes as u64 / 2));
    assert!(allocations(|| graph.cost(&query)).1 < nodes / 8);
}

#[test]
fn a_short_path_on_a_large_grid_is_checked_where_it_lies() {
    for floor in [0u8, 1, 3] {
        let grid = Grid::new(&[1024, 1024], &vec![floor; 1 << 20]).unwrap();
        let query = Query::between((500, 500), (501, 502));
        let path = grid.path(&query).unwrap();
        let verify = || grid.verify(&query, Claim::Path(path.as_ref()));
        verify().unwrap();
        assert!(allocations(verify).1 < SMALL, "floor {floor}");
        // On a free floor the corridor is the whole grid.
        if floor > 0 {
            grid.corridor(&query).unwrap();
            assert!(allocations(|| grid.corridor(&query)).1 < grid.len() + SMALL, "floor {floor}");
        }
    }
}
