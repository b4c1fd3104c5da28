//! Every verb on a type of the caller's own, against relaxation to a fixed point and against the
//! built-in spaces.

use std::cell::Cell;

use bfs01::{
    Claim, Distances, Error, Graph, GraphPayFor, Grid, GridPayFor, Hashed, Line, Mask, Path, Query,
    Reach, Result, Space, Values, Verbs,
};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

/// A space with the four required methods and no hook.
#[derive(Clone, Debug)]
pub struct Edges {
    pub nodes: usize,
    pub edges: Vec<(u32, u32, u32)>,
}

impl Space for Edges {
    type Node = u32;

    fn nodes(&self) -> usize {
        self.nodes
    }

    fn id(&self, &node: &u32) -> Result<u32> {
        ((node as usize) < self.nodes).then_some(node).ok_or(Error::out_of_bounds(node, "the list"))
    }

    fn node(&self, id: u32) -> u32 {
        id
    }

    fn moves(&self, from: u32, mut each: impl FnMut(u32, u32)) -> Result<()> {
        self.edges.iter().filter(|edge| edge.0 == from).for_each(|edge| each(edge.1, edge.2));
        Ok(())
    }
}

impl Edges {
    /// The least `(cost, steps)` of each node.
    fn relax(&self, sources: &[(u32, u64)]) -> Vec<Option<(u64, usize)>> {
        let mut best = vec![None; self.nodes];
        let mut offers = Vec::from_iter(sources.iter().map(|&(node, cost)| (node, (cost, 0))));
        while let Some((node, offer)) = offers.pop() {
            if best[node as usize].is_none_or(|known| offer < known) {
                best[node as usize] = Some(offer);
                let onward = self.edges.iter().filter(|edge| edge.0 == node);
                offers.extend(onward.map(|e| (e.1, (offer.0 + u64::from(e.2), offer.1 + 1))));
            }
        }
        best
    }
}

fn edge_lists() -> impl Strategy<Value = Edges> {
    let costs = select(vec![vec![0], vec![1], vec![0, 1], vec![0, 1, 2, 70, 500]]);
    (1..70u32, costs).prop_flat_map(|(nodes, costs)| {
        vec((0..nodes, 0..nodes, select(costs)), 0..3 * nodes as usize)
            .prop_map(move |edges| Edges { nodes: nodes as usize, edges })
    })
}

fn config() -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(12);
    ProptestConfig { cases: 300, rng_seed, failure_persistence: None, ..Default::default() }
}

/// What the verbs say, as far as it does not depend on the kernel.
fn answers<S: Space>(space: &S, query: &Query<S::Node>) -> String {
    let run = || -> Result<String> {
        let (distances, path) = (space.distances(query)?, space.path(query)?);
        space.verify(query, Claim::Path(path.as_ref()))?;
        space.verify(query, Claim::Distances(&distances))?;
        let reached = space.reach(query)?.collect::<Result<Vec<_>>>()?;
        assert!(reached.is_sorted_by_key(|&(_, cost)| cost));
        assert_eq!(reached.len(), distances.iter().flatten().count());
        for (node, cost) in &reached {
            assert_eq!(distances.get(space.id(node)? as usize), Some(*cost));
        }
        let (path, tree) = (path.map(|path| (path.cost(), path.steps())), space.tree(query)?);
        assert_eq!((tree.distances(), tree.nearest()), (&distances, &space.nearest(query)?[..]));
        let arrays = (distances, tree.nearest(), space.corridor(query)?);
        Ok(format!("{:?} {path:?} {arrays:?}", space.cost(query)?))
    };
    run().unwrap_or_else(|error| error.to_string())
}

/// A mask between two listed sources must mean what its members would there.
fn assert_masks_are_lists<S: Space>(space: &S, picks: &[Vec<bool>], start_cost: u64) {
    let mask = |which: usize| Mask::from_bools(&picks[which][..space.nodes()]).unwrap();
    let listed = |which| Vec::from_iter(mask(which).iter().map(|id| space.node(id as u32)));
    let first = || Query::new().source_at(space.node(0), 1);
    let as_masks = first().source_mask_at(mask(0), start_cost).sources(listed(1));
    let as_lists = listed(0).into_iter().fold(first(), |q, node| q.source_at(node, start_cost));
    assert_eq!(
        answers(space, &as_masks.target_mask(mask(2)).target_mask(mask(3))),
        answers(space, &as_lists.sources(listed(1)).targets(listed(2)).targets(listed(3))),
    );
    assert_eq!(
        answers(space, &Query::new().source_mask(mask(0)).target_mask(mask(2))),
        answers(space, &Query::new().sources(listed(0)).targets(listed(2))),
    );
}

fn picks() -> impl Strategy<Value = Vec<Vec<bool>>> {
    let pick = select(vec![0.01, 0.05, 0.5]).prop_flat_map(|p| vec(prop::bool::weighted(p), 210));
    vec(pick, 4)
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn a_type_of_ones_own_has_every_verb(own in edge_lists(), ends in vec((0..70u32, 0..3u64), 2..5)) {
        let mut sources = Vec::from_iter(ends.iter().map(|&(at, cost)| (at % own.nodes as u32, cost)));
        let (target, _) = sources.pop().unwrap();
        let query = sources.iter().fold(Query::new().target(target), |q, s| q.source_at(s.0, s.1));
        let best = own.relax(&sources);
        let (distances, path) = (own.distances(&query)?, own.path(&query)?);
        prop_assert!(distances.iter().eq(best.iter().map(|best| best.map(|(cost, _)| cost))));
        prop_assert_eq!(path.map(|path| (path.cost(), path.steps())), best[target as usize]);

        let graph = Graph::new(own.nodes, own.edges.clone())?;
        prop_assert_eq!(answers(&own, &query), answers(&graph, &query));
        let pairs = [(sources[0].0, target), (target, 0)];
        prop_assert_eq!(own.costs(&pairs, &Query::new())?, graph.costs(&pairs, &Query::new())?);
        for cost in (0..4).map(Some).chain([None]) {
            let is_right = cost == distances.get(target as usize);
            prop_assert_eq!(own.verify(&query, Claim::Cost(cost)).is_ok(), is_right);
        }

        let mut hashed = Hashed::new(|&from: &u32| {
            own.edges.iter().filter(move |edge| edge.0 == from).map(|edge| (edge.1, edge.2))
        });
        let by_state = hashed.distances(&query)?;
        hashed.verify(&query, Claim::Distances(&by_state))?;
        let space = hashed.space();
        let (corridor, nearest) = (space.corridor(&query)?, space.nearest(&query)?);
        let (own_corridor, own_nearest) = (own.corridor(&query)?, own.nearest(&query)?);
        for node in (0..own.nodes).filter(|&node| best[node].is_some()) {
            let id = space.id(&(node as u32))? as usize;
            prop_assert_eq!(nearest[id], own_nearest[node]);
            let inside = corridor.as_ref().map(|inside| inside.get(id) == Some(&true));
            prop_assert_eq!(inside, own_corridor.as_ref().map(|inside| inside[node]));
        }
    }

    #[test]
    fn masks_mean_their_members_on_graphs(own in edge_lists(), picks in picks(), start_cost in 0..3u64) {
        assert_masks_are_lists(&own, &picks, start_cost);
        for pay_for in [GraphPayFor::Edges, GraphPayFor::Changes] {
            let graph = Graph::builder(own.nodes).pay_for(pay_for).build(own.edges.clone())?;
            assert_masks_are_lists(&graph, &picks, start_cost);
        }
    }

    #[test]
    fn masks_mean_their_members_on_grids(
        shape in select(vec![[3, 70], [70, 3], [14, 15], [9, 8], [1, 130]]),
        cells in select(vec![1u8, 2, 9]).prop_flat_map(|values| vec(0..values, 210)),
        mut blocked in vec(prop::bool::weighted(0.1), 210),
        pay_for in select(vec![GridPayFor::Cells, GridPayFor::Borders, GridPayFor::Turns]),
        (picks, start_cost, sources_are_open) in (picks(), 0..3u64, prop::bool::weighted(0.8)),
    ) {
        let len = shape[0] * shape[1];
        for (cell, blocked) in blocked.iter_mut().enumerate() {
            *blocked &= !(cell == 0 || picks[1][cell] || (sources_are_open && picks[0][cell]));
        }
        let cells = if pay_for == GridPayFor::Turns { vec![0; len] } else { cells };
        let grid = Grid::builder(&shape).pay_for(pay_for).build_blocked(&cells[..len], &blocked[..len])?;
        assert_masks_are_lists(&grid, &picks, start_cost);
    }
}

#[test]
fn a_mask_must_fit_its_space() {
    let own = Edges { nodes: 3, edges: vec![] };
    let wrong = |query: Query<u32>| own.cost(&query).unwrap_err().to_string();
    let mask = |len, member| Mask::from_fn(len, |_| member).unwrap();
    let too_long = "the mask has 4 entries, but the space has 3";
    assert_eq!(wrong(Query::new().source_mask(mask(4, true)).target(0)), too_long);
    assert_eq!(wrong(Query::between(0, 1).source_mask(mask(4, false))), too_long);
    assert_eq!(wrong(Query::new().source_mask(mask(3, false))), "the query has no source");
    assert_eq!(
        wrong(Query::new().source(0).target_mask(mask(3, false))),
        "the query has no target"
    );
    assert!(Mask::from_words(65, vec![0]).is_err());
    assert_eq!(Mask::from_words(3, vec![u64::MAX]).unwrap(), mask(3, true));
}

#[test]
fn the_iterator_tries_no_move_before_it_has_to() {
    let expanded = Cell::new(0);
    let endless = Hashed::new(|&n: &u64| {
        expanded.set(expanded.get() + 1);
        [(n + 1, 3)]
    });
    let mut reach =
        Reach::new(endless.max_states(3).into_space(), &Query::new().source(0)).unwrap();
    for n in 0..3 {
        assert_eq!((reach.next().unwrap().unwrap(), expanded.get()), ((n, 3 * n), n));
    }
    assert!(matches!(reach.next(), Some(Err(Error::StateLimit { .. }))));
    assert!(reach.next().is_none());
}

#[test]
fn a_path_must_pay_on_the_right_moves() {
    let holds = |graph: &Graph, costs: &[u32]| {
        let path = Path::from_steps(0, vec![0, 1, 2], costs).unwrap();
        match graph.verify(&Query::between(0, 2), Claim::Path(Some(&path))) {
            Err(Error::Unverified { .. }) => false,
            other => other.map(|()| true).unwrap(),
        }
    };
    let plain = Graph::new(3, [(0, 1, 2), (1, 2, 0)]).unwrap();
    assert_eq!([[2, 0], [1, 1], [0, 2]].map(|costs| holds(&plain, &costs)), [true, false, false]);
    let metro = Graph::builder(3).pay_for(GraphPayFor::Changes).build([(0, 1, 7), (1, 2, 8)]);
    assert_eq!([[0, 1], [1, 0]].map(|costs| holds(metro.as_ref().unwrap(), &costs)), [true, false]);
}

#[test]
fn the_certificate_catches_a_wrong_kernel() {
    struct Faulty(Edges, Vec<i32>);
    impl Space for Faulty {
        type Node = u32;
        fn nodes(&self) -> usize {
            self.0.nodes
        }
        fn id(&self, node: &u32) -> Result<u32> {
            self.0.id(node)
        }
        fn node(&self, id: u32) -> u32 {
            id
        }
        fn moves(&self, from: u32, each: impl FnMut(u32, u32)) -> Result<()> {
            self.0.moves(from, each)
        }
        fn find_distances(&self, _: &bfs01::Problem) -> Result<Distances> {
            Distances::from_values(&[4], Values::I32(self.1.clone()))
        }
    }
    let own = Edges { nodes: 4, edges: vec![(0, 1, 0), (1, 2, 1), (2, 3, 0), (3, 2, 0)] };
    let verdict = |values: [i32; 4]| {
        let (space, query) = (Faulty(own.clone(), values.into()), Query::new().source(0));
        let verdict = space.verify(&query, Claim::Distances(&space.distances(&query).unwrap()));
        verdict.map_or_else(|error| error.to_string(), |()| "right".into())
    };
    assert_eq!(verdict([0, 0, 1, 1]), "right");
    assert!(verdict([0, 1, 2, 2]).ends_with("state 1 can be reached at cost 0, but has cost 1"));
    assert!(verdict([0, 0, 1, -1]).ends_with("state 3 can be reached at cost 1, but has no path"));
    assert!(verdict([0, 0, 0, 0]).ends_with("attains the distance of state 2"));
}

#[test]
fn goals_and_endless_spaces_can_be_verified() {
    let mut endless = Hashed::new(|&n: &i64| [(n - 1, 0), (n + 1, 0)]).max_states(1000);
    let (space, query) = (endless.space(), Query::new().source(0));
    let path = space.path_where(&query, |&n| n == 5).unwrap();
    space.verify_where(&query, |&n| n == 5, Claim::Path(path.as_ref())).unwrap();
    let elsewhere = space.verify_where(&query, |&n| n == -5, Claim::Path(path.as_ref()));
    assert!(matches!(elsewhere, Err(Error::Unverified { .. })));
    let never = space.verify_where(&query, |_| false, Claim::Cost(Some(0)));
    assert!(matches!(never, Err(Error::StateLimit { .. })));

    let (line, query) = (Line::default(), Query::new().source(5).max_cost(1));
    let others = line.distances(&Query::new().source(6).max_cost(1)).unwrap();
    line.verify(&query, Claim::Distances(&line.distances(&query).unwrap())).unwrap();
    assert!(line.verify(&query, Claim::Distances(&others)).is_err());
    assert!(line.verify_distances(&query, &others).is_err());
}

#[test]
fn totals_past_63_bits_can_be_verified() {
    let (line, start) = (Line::default(), u64::MAX - 9);
    let query = Query::new().source_at(5, start).target(17).max_cost(start + 3);
    line.verify(&query, Claim::Path(line.path(&query).unwrap().as_ref())).unwrap();
    let distances = line.distances(&query).unwrap();
    assert_eq!(distances.get(&17), Some(start + 2));
    line.verify_distances(&query, &distances).unwrap();
}
