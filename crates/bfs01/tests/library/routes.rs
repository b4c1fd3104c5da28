//! Trees, batches of pairs, closest cells and radii, against single searches and brute force.

use std::sync::atomic::{AtomicUsize, Ordering};

use bfs01::{
    Cell, Claim, Error, Graph, GraphPayFor, Grid, GridBuilder, GridPayFor, Hashed, Hex, Path,
    Query, Result, Space, Verbs, Wrap,
};
use fastrand::Rng;

use crate::verbs::Edges;

pub fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

/// The grid, and its cells that can be walked, of which there is at least one.
pub fn fill(
    rng: &mut Rng,
    builder: GridBuilder,
    cells: usize,
    costs: &[u32],
    blocked: f64,
) -> (Grid, Vec<Cell>) {
    let mut values = Vec::from_iter((0..cells).map(|_| pick(rng, costs)));
    let mut blocked = Vec::from_iter((0..cells).map(|_| rng.f64() < blocked));
    (values[0], blocked[0]) = (costs[0], false);
    let grid = builder.build_blocked(&values, &blocked).unwrap();
    let walkable = (0..cells as u32).filter(|&id| grid.starts_at(id).is_ok());
    let walkable = walkable.map(|id| grid.node(id)).collect();
    (grid, walkable)
}

fn random_grid(rng: &mut Rng) -> (Grid, Vec<Cell>) {
    let mut side = || pick(rng, &[1, 2, 5, 8, 9, 17, 23]);
    let (flat, deep) = ([side(), side()], [side().min(5), side().min(8), side()]);
    let (shape, neighbors) = match rng.u8(..3) {
        0 => (&deep[..], pick(rng, &[6, 18, 26])),
        _ => (&flat[..], pick(rng, &[4, 8, 8])),
    };
    let pay_for = pick(rng, &[GridPayFor::Cells, GridPayFor::Cells, GridPayFor::Borders]);
    let builder = Grid::builder(shape).neighbors(neighbors).pay_for(pay_for);
    let builder = builder.corner_cutting(neighbors < 8 || rng.bool());
    let costs = pick(rng, &[&[0][..], &[1], &[0, 1], &[0, 0, 0, 1], &[0, 2, 255], &[0, 1, 900]]);
    let blocked = pick(rng, &[0.0, 0.1, 0.3]);
    fill(rng, builder, shape.iter().product(), costs, blocked)
}

fn random_graph(rng: &mut Rng) -> (Graph, Edges) {
    let (nodes, costs) = (rng.u32(1..40), pick(rng, &[&[0, 1][..], &[0, 1, 2, 300]]));
    let edge = |rng: &mut Rng| (rng.u32(..nodes), rng.u32(..nodes), pick(rng, costs));
    let edges = Vec::from_iter((0..rng.u32(..3 * nodes)).map(|_| edge(rng)));
    let pay_for = pick(rng, &[GraphPayFor::Edges, GraphPayFor::Reversals, GraphPayFor::Changes]);
    let builder = Graph::builder(nodes as usize).pay_for(pay_for);
    let builder = builder.directed(pay_for == GraphPayFor::Reversals || rng.bool());
    (builder.build(edges.iter().copied()).unwrap(), Edges { nodes: nodes as usize, edges })
}

fn measure<N>(path: &Option<Path<N>>) -> Option<(u64, usize)> {
    path.as_ref().map(|path| (path.cost(), path.steps()))
}

/// With a diagonal as √2 or √3.
fn length(path: &Path<Cell>) -> f64 {
    let axes =
        |ends: &[Cell]| ends[0].coords().zip(ends[1].coords()).filter(|(a, b)| a != b).count();
    path.nodes().windows(2).map(|ends| (axes(ends) as f64).sqrt()).sum()
}

#[test]
fn a_grids_tree_has_the_paths_of_single_searches_and_is_as_straight() {
    for seed in 0..400 {
        let rng = &mut Rng::with_seed(seed);
        let (grid, walkable) = random_grid(rng);
        let ends = Vec::from_iter((0..pick(rng, &[1, 1, 3])).map(|_| pick(rng, &walkable)));
        let limited = Query::new().max_cost(pick(rng, &[2, u64::MAX, u64::MAX]));
        let query = limited.clone().sources(ends.clone());
        let (away, towards) = (grid.tree(&query).unwrap(), grid.reverse_tree(&query).unwrap());
        for cell in (0..6).map(|_| pick(rng, &walkable)) {
            let (there, back) =
                (query.clone().target(cell), limited.clone().source(cell).targets(ends.clone()));
            for (tree, query) in [(&away, there), (&towards, back)] {
                let (ours, alone) = (tree.path(&grid, &cell).unwrap(), grid.path(&query).unwrap());
                grid.verify(&query, Claim::Path(ours.as_ref())).unwrap();
                assert_eq!(
                    tree.distances().at(cell),
                    alone.as_ref().map(Path::cost),
                    "seed {seed}"
                );
                if let Some((ours, alone)) = ours.zip(alone) {
                    assert!(length(&ours) < length(&alone) * 1.002 + 1e-9, "seed {seed}");
                }
            }
        }
    }
}

#[test]
fn a_grids_nearest_source_is_the_first_of_the_cheapest() {
    for seed in 0..300 {
        let rng = &mut Rng::with_seed(seed);
        let (grid, walkable) = random_grid(rng);
        let sources = Vec::from_iter((0..4).map(|_| (pick(rng, &walkable), rng.u64(..2))));
        let query =
            sources.iter().fold(Query::new(), |query, &(at, cost)| query.source_at(at, cost));
        let alone =
            sources.iter().map(|&(at, cost)| grid.distances(&Query::new().source_at(at, cost)));
        let (alone, tree) =
            (alone.collect::<Result<Vec<_>>>().unwrap(), grid.tree(&query).unwrap());
        for cell in 0..grid.len() {
            let first =
                alone.iter().zip(0..).filter_map(|(own, at)| Some((own.get(cell)?, at))).min();
            assert_eq!(tree.nearest()[cell], first.map_or(-1, |first| first.1), "seed {seed}");
            if let Ok(before) = usize::try_from(tree.predecessors()[cell]) {
                assert_eq!(tree.nearest()[before], tree.nearest()[cell], "seed {seed}");
            }
        }
        assert_eq!(grid.nearest(&query).unwrap(), tree.nearest());
    }
}

fn assert_trees_have_single_paths<S: Space<Node = u32>>(space: &S, ends: &[u32]) {
    let query = Query::new().sources(ends.iter().copied());
    let (away, towards) = (space.tree(&query).unwrap(), space.reverse_tree(&query).unwrap());
    for node in 0..space.nodes() as u32 {
        let back = Query::new().source(node).targets(ends.iter().copied());
        for (tree, query) in [(&away, query.clone().target(node)), (&towards, back)] {
            let path = tree.path(space, &node).unwrap();
            space.verify(&query, Claim::Path(path.as_ref())).unwrap();
            assert_eq!(tree.distances().get(node as usize), path.map(|path| path.cost()));
        }
    }
}

#[test]
fn a_graphs_tree_has_the_paths_of_single_searches() {
    for seed in 0..300 {
        let rng = &mut Rng::with_seed(seed);
        let (graph, own) = random_graph(rng);
        let ends = Vec::from_iter((0..pick(rng, &[1, 3])).map(|_| rng.u32(..own.nodes as u32)));
        assert_trees_have_single_paths(&graph, &ends);
        assert_trees_have_single_paths(&own, &ends);
    }
}

#[test]
fn a_tree_refuses_what_it_cannot_answer() {
    let (small, large) = (Graph::new(2, [(0, 1, 1)]).unwrap(), Graph::new(3, [(0, 1, 1)]).unwrap());
    let error = small.tree(&Query::new().source(0)).unwrap().path(&large, &1).unwrap_err();
    assert_eq!(error.to_string(), "the tree has 2 nodes, but the space has 3");

    let mut halving = Hashed::new(|&n: &u8| [(n / 2, 1)]);
    let (space, query) = (halving.space(), Query::new().source(9));
    let tree = space.tree(&query).unwrap();
    assert_eq!(tree.path(&space, &1).unwrap().unwrap().nodes(), [9, 4, 2, 1]);
    assert_eq!(tree.path(&space, &77).unwrap(), None);
    assert!(matches!(space.reverse_tree(&query), Err(Error::Invalid { .. })));
}

/// Many pairs have one of two sources, or one of two targets.
fn assert_batches_are_single_searches<S>(
    rng: &mut Rng,
    space: &S,
    sources: &[S::Node],
    options: Query<S::Node>,
) where
    S: Space<Node: Copy + Send + Sync> + Sync,
{
    let anywhere = |rng: &mut Rng| space.node(rng.u32(..space.nodes() as u32));
    let common = [(); 2].map(|()| (pick(rng, sources), anywhere(rng)));
    let pair = |_| match rng.u8(..5) {
        0 => (pick(rng, sources), anywhere(rng)),
        1 | 2 => (pick(rng, &common).0, anywhere(rng)),
        _ => (pick(rng, sources), pick(rng, &common).1),
    };
    let pairs = Vec::from_iter((0..120).map(pair));
    let (costs, paths) =
        (space.costs(&pairs, &options).unwrap(), space.paths(&pairs, &options).unwrap());
    for (&(source, target), (cost, path)) in pairs.iter().zip(costs.into_iter().zip(paths)) {
        let query = options.clone().source(source).target(target);
        assert_eq!(cost, space.cost(&query).unwrap());
        assert_eq!(measure(&path), measure(&space.path(&query).unwrap()));
        space.verify(&query, Claim::Path(path.as_ref())).unwrap();
    }
}

#[test]
fn batches_with_common_ends_match_single_searches() {
    for seed in 0..60 {
        let rng = &mut Rng::with_seed(seed);
        let limit = pick(rng, &[1, 3, u64::MAX, u64::MAX]);
        let ((grid, walkable), options) = (random_grid(rng), Query::new().max_cost(limit));
        let options = if rng.bool() { options.or_closest() } else { options };
        assert_batches_are_single_searches(rng, &grid, &walkable, options);
        let (graph, own) = random_graph(rng);
        let nodes = Vec::from_iter(0..own.nodes as u32);
        assert_batches_are_single_searches(rng, &graph, &nodes, Query::new().max_cost(limit));
        assert_batches_are_single_searches(rng, &own, &nodes, Query::new().max_cost(limit));
    }
}

/// Node 0 is the hub, and its moves are counted.
struct Star(u32, AtomicUsize);

impl Space for Star {
    type Node = u32;

    fn nodes(&self) -> usize {
        self.0 as usize
    }

    fn id(&self, &node: &u32) -> Result<u32> {
        Ok(node)
    }

    fn node(&self, id: u32) -> u32 {
        id
    }

    fn moves(&self, from: u32, mut each: impl FnMut(u32, u32)) -> Result<()> {
        self.1.fetch_add(usize::from(from == 0), Ordering::Relaxed);
        if from == 0 {
            (1..self.0).for_each(|leaf| each(leaf, leaf % 3))
        } else {
            each(0, from % 3)
        }
        Ok(())
    }
}

#[test]
fn a_batch_does_not_scan_a_hub_for_each_pair() {
    let (star, pairs) =
        (Star(500, AtomicUsize::new(0)), Vec::from_iter((1..499).map(|leaf| (leaf, leaf + 1))));
    let paths = star.paths(&pairs, &Query::new()).unwrap();
    for (&(from, to), (path, cost)) in
        pairs.iter().zip(paths.iter().zip(star.costs(&pairs, &Query::new()).unwrap()))
    {
        assert_eq!(path.as_ref().unwrap().nodes(), [from, 0, to]);
        assert_eq!(cost, Some(u64::from(from % 3 + to % 3)));
    }
    assert!(star.1.into_inner() < 10);
}

/// The middle of a cell, with neighbours one apart.
fn middle(hex: Option<Hex>, row: i32, col: i32) -> [f64; 2] {
    let (half, high) =
        (|line: i32, odd| f64::from(u8::from(line & 1 == odd)) / 2.0, 0.75f64.sqrt());
    let (y, x) = (f64::from(row), f64::from(col));
    match hex {
        None => [y, x],
        Some(Hex::OddR) => [y * high, x + half(row, 1)],
        Some(Hex::EvenR) => [y * high, x + half(row, 0)],
        Some(Hex::OddQ) => [y + half(col, 1), x * high],
        Some(Hex::EvenQ) => [y + half(col, 0), x * high],
        Some(_) => [y * high, x + y / 2.0],
    }
}

/// The square of the straight line between two cells, in millionths, each axis divided by its scale.
fn square(grid: &Grid, from: Cell, to: Cell, scales: [f64; 3]) -> u64 {
    let &[.., rows, cols] = grid.shape() else { unreachable!() };
    let laps = |wraps| if wraps { -6..=6 } else { 0..=0 };
    let here = middle(grid.hex(), from.row() as i32, from.col() as i32);
    let layers = from.layer().zip(to.layer()).map_or(0, |(a, b)| a.abs_diff(b)) as f64;
    let squares = laps(grid.wrap().rows()).flat_map(|down| {
        laps(grid.wrap().cols()).map(move |right| {
            let there = middle(
                grid.hex(),
                to.row() as i32 + down * rows as i32,
                to.col() as i32 + right * cols as i32,
            );
            let gaps = [layers, there[0] - here[0], there[1] - here[1]];
            gaps.iter()
                .zip(scales)
                .filter(|gap| *gap.0 != 0.0)
                .map(|(gap, scale)| (gap / scale).powi(2))
                .sum::<f64>()
        })
    });
    squares.map(|square| (square * 1e6).round() as u64).min().unwrap()
}

fn random_layout(rng: &mut Rng, hexes: bool) -> (GridBuilder, usize) {
    let [layers, rows, cols] = [6, 6, 8].map(|most| rng.usize(1..=most));
    if rng.u8(..3) == 0 {
        return (Grid::builder(&[layers, rows + 2, cols]), layers * (rows + 2) * cols);
    }
    let builder = Grid::builder(&[2 * rows, 2 * cols]).wrap(Wrap::new(rng.bool(), rng.bool()));
    (if hexes && rng.bool() { builder.hex(pick(rng, Hex::ALL)) } else { builder }, 4 * rows * cols)
}

#[test]
fn or_closest_ends_at_the_cheapest_of_the_cells_nearest_a_target() {
    let mut fell_short = 0;
    for seed in 0..500 {
        let rng = &mut Rng::with_seed(seed);
        let (builder, cells) = random_layout(rng, true);
        let (grid, walkable) = fill(rng, builder, cells, &[0, 0, 1], 0.45);
        let targets =
            Vec::from_iter((0..pick(rng, &[1, 1, 2, 9])).map(|_| grid.cell(rng.usize(..cells))));
        let from = Query::new().source(pick(rng, &walkable)).max_cost(pick(rng, &[1, 99]));
        let ranks = walkable.iter().filter_map(|&cell| {
            let gap = targets.iter().map(|&target| square(&grid, cell, target, [1.0; 3])).min()?;
            Some((gap, measure(&grid.path(&from.clone().target(cell)).unwrap())?, cell))
        });
        let ranks = Vec::from_iter(ranks);
        let (gap, best, _) = *ranks.iter().min().unwrap();

        let query = from.clone().targets(targets.clone());
        let path = grid.path(&query.clone().or_closest()).unwrap().unwrap();
        assert_eq!((path.cost(), path.steps()), best, "seed {seed}");
        assert!(ranks.contains(&(gap, best, path.nodes()[path.moves()])), "seed {seed}");
        assert_eq!(path.arrived(), gap == 0, "seed {seed}");
        assert_eq!(grid.verify(&query, Claim::Path(Some(&path))).is_ok(), path.arrived());
        let (query, lying) = (query.or_closest(), path.clone().with_arrived(gap != 0));
        grid.verify(&query, Claim::Path(Some(&path))).unwrap();
        assert!(grid.verify(&query, Claim::Path(Some(&lying))).is_err());
        assert!(grid.verify(&query, Claim::Path(None)).is_err());
        fell_short += usize::from(gap != 0);
    }
    assert!(fell_short > 200);
}

#[test]
fn a_graph_has_no_closest_node() {
    let error = Graph::new(2, [(0, 1, 0)]).unwrap().path(&Query::between(0, 1).or_closest());
    assert!(error.unwrap_err().to_string().starts_with("only a grid or a board"));
}

#[test]
fn a_radius_blocks_exactly_the_cells_within_it() {
    for seed in 0..500 {
        let rng = &mut Rng::with_seed(seed);
        let (builder, cells) = random_layout(rng, false);
        let pay_for = pick(rng, &[GridPayFor::Cells, GridPayFor::Cells, GridPayFor::Turns]);
        let choices = [0.0, 0.7, 1.0, 2f64.sqrt(), 2.0, 5f64.sqrt(), 0.15 / 0.05, 4.5, 5.0, 1e300];
        let radii = if rng.bool() {
            [pick(rng, &choices); 3]
        } else {
            [(); 3].map(|()| pick(rng, &choices))
        };
        let (builder, costs) = (builder.pay_for(pay_for), [[0; 60].as_slice(), &[1, 300]].concat());
        let blocked = pick(rng, &[0.0, 0.01, 0.05]);
        let (plain, walkable) = fill(&mut rng.clone(), builder.clone(), cells, &costs, blocked);
        let values = Vec::from_iter((0..cells).map(|cell| plain.value(plain.cell(cell))));
        let inflated = builder.radii(&radii[3 - plain.shape().len()..]).build_blocked(
            &Vec::from_iter(values.iter().map(|value| value.unwrap_or(0))),
            &Vec::from_iter(values.iter().map(Option::is_none)),
        );
        let (inflated, all) = (inflated.unwrap(), (0..cells).map(|cell| plain.cell(cell)));
        let obstacles = Vec::from_iter(all.clone().filter(|cell| !walkable.contains(cell)));
        for (cell, value) in all.zip(values) {
            let is_near =
                obstacles.iter().any(|&other| square(&plain, cell, other, radii) <= 1_000_000);
            assert_eq!(
                inflated.value(cell),
                value.filter(|_| !is_near),
                "seed {seed}, cell {cell}"
            );
        }
    }
}

#[test]
fn a_radius_that_makes_no_sense_is_refused() {
    let refusal = |builder: GridBuilder| builder.check().unwrap_err().to_string();
    let flat = || Grid::builder(&[3, 3]);
    assert_eq!(refusal(flat().radius(-1.0)), "a radius is a finite number from 0 up, not -1");
    assert!(refusal(flat().radius(f64::NAN)).ends_with("not NaN"));
    assert_eq!(refusal(flat().radii(&[1.0])), "a grid of 2 axes takes a radius for each, not 1");
    assert!(
        refusal(flat().hex(Hex::OddR).radius(1.0)).starts_with("cannot combine hex with a radius")
    );
}
