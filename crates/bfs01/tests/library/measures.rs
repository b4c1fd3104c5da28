//! Lengths and tradeoffs on grids, boards and state spaces, against relaxation over their moves.

use std::collections::{BTreeMap, VecDeque};

use bfs01::{
    Board, Cell, Claim, Error, Grid, GridBuilder, GridPayFor, Hashed, Hex, Line, Measure, Path,
    Query, Result, Space, Step, Verbs, Wrap,
};
use fastrand::Rng;

const STATED: [((i32, i32), u32); 6] =
    [((0, 1), 0), ((1, 0), 0), ((0, -1), 1), ((-1, 0), 0), ((2, 1), 0), ((-1, -3), 1)];

/// Lengths are compared in millionths.
fn rounded(length: f64) -> u64 {
    (length * 1e6).round() as u64
}

/// The cost and the length of each tradeoff, where `length` measures a move between two nodes.
fn front<S: Space>(
    space: &S,
    sources: &[(S::Node, u64)],
    targets: &[S::Node],
    limit: u64,
    length: impl Fn(&S::Node, &S::Node) -> f64,
) -> Vec<(u64, u64)> {
    let states = |node| space.states_at(space.id(node).unwrap());
    let node = |state| space.node(space.node_of(state));
    let roots = sources.iter().flat_map(|(node, cost)| states(node).map(|at| (*cost, at, 0.0)));
    let (mut offers, mut best) = (VecDeque::from_iter(roots), BTreeMap::new());
    while let Some((cost, at, so_far)) = offers.pop_front() {
        if cost <= limit && best.get(&(cost, at)).is_none_or(|&known| rounded(so_far) < known) {
            best.insert((cost, at), rounded(so_far));
            let offer =
                |to, more| (cost + u64::from(more), to, so_far + length(&node(at), &node(to)));
            space.moves(at, |to, more| offers.push_back(offer(to, more))).unwrap();
        }
    }
    let ends = Vec::from_iter(targets.iter().flat_map(states));
    let arrivals = best.into_iter().filter(|((_, at), _)| ends.contains(at));
    let mut front = Vec::from_iter(arrivals.map(|((cost, _), length)| (cost, length)));
    front.sort_unstable();
    front.dedup_by(|dearer, kept| dearer.1 >= kept.1);
    front
}

/// The cost and the length of a path, whose moves must be those of `space`.
fn audit<S: Space>(
    space: &S,
    path: &Path<S::Node>,
    length: impl Fn(&S::Node, &S::Node) -> f64,
) -> (u64, u64) {
    let mut here = Vec::from_iter(space.states_at(space.id(&path.nodes()[0]).unwrap()));
    for (step, node) in path.nodes()[1..].iter().enumerate() {
        let paid = path.paid().find(|paid| paid.step() == step).map_or(0, |paid| paid.cost());
        let wanted = (space.id(node).unwrap(), paid);
        for from in std::mem::take(&mut here) {
            let fits = |to, cost| (space.node_of(to), cost) == wanted;
            space.moves(from, |to, cost| here.extend(fits(to, cost).then_some(to))).unwrap();
        }
        here.sort_unstable();
        here.dedup();
        assert!(!here.is_empty(), "step {step} is no move");
    }
    let sum = rounded(path.nodes().windows(2).map(|ends| length(&ends[0], &ends[1])).sum());
    assert_eq!(rounded(path.length().unwrap_or(path.steps() as f64)), sum);
    (path.cost(), sum)
}

fn on_the_ground(grid: &Grid, from: &Cell, to: &Cell) -> f64 {
    if grid.then() == Measure::Steps || grid.hex().is_some() {
        return 1.0;
    }
    let gaps = from.coords().zip(to.coords()).map(|(from, to)| from.abs_diff(to));
    let gaps = gaps.map(|gap| if grid.wrap() == Wrap::None { gap } else { gap.min(1) });
    (gaps.map(|gap| gap * gap).sum::<usize>() as f64).sqrt()
}

fn any_model(rng: &mut Rng) -> (GridBuilder, usize) {
    let (flat, solid) =
        ([rng.usize(1..11), rng.usize(1..11)], [3, rng.usize(1..5), rng.usize(1..5)]);
    let shape = if rng.u8(..5) == 0 { &solid[..] } else { &flat };
    let builder = Grid::builder(shape);
    let builder = match (shape.len(), rng.u8(..8)) {
        (3, choice) => {
            builder.neighbors([18, 26][usize::from(choice % 2)]).corner_cutting(rng.bool())
        }
        (_, 0) => builder,
        (_, 1) => builder.hex(Hex::OddR),
        (_, 2) => builder.moves(STATED),
        (_, 3) => builder.neighbors(8).wrap(Wrap::Both),
        _ => builder.neighbors(8).corner_cutting(rng.bool()),
    };
    let builder = match rng.u8(..9) {
        0 if shape.len() == 2 => builder.turn_cost(2),
        1 => builder.pay_for(GridPayFor::Borders),
        2 => builder.pay_for(GridPayFor::Turns),
        _ => builder,
    };
    (
        builder.then(if rng.u8(..4) > 0 { Measure::Length } else { Measure::Steps }),
        shape.iter().product(),
    )
}

fn fill(rng: &mut Rng, builder: GridBuilder, cells: usize, dearest: u8) -> Grid {
    let (paid, solid) =
        (rng.choice([0, 30, 50, 100]).unwrap(), rng.choice([0, 8, 20, 35]).unwrap());
    let value = |_| if rng.u8(..100) < paid { rng.u8(1..=dearest) } else { 0 };
    let values = Vec::from_iter((0..cells).map(value));
    let blocked = Vec::from_iter((0..cells).map(|_| rng.u8(..100) < solid));
    builder.build_blocked(&values, &blocked).unwrap()
}

/// Checks a random query, with at most `most_ends` at each end.
fn check(rng: &mut Rng, grid: &Grid, most_ends: u8, limit: u64) {
    let ends = |rng: &mut Rng| {
        let count = rng.u8(1..=most_ends);
        Vec::from_iter((0..count).map(|_| (grid.cell(rng.usize(..grid.len())), rng.u64(..5) / 3)))
    };
    let (sources, targets) = (ends(rng), Vec::from_iter(ends(rng).into_iter().map(|end| end.0)));
    let from = sources.iter().fold(Query::new(), |query, own| query.source_at(own.0, own.1));
    let query = from.max_cost(limit).targets(targets.clone());
    let paths = match grid.tradeoffs(&query) {
        Err(Error::BlockedSource { .. }) => return,
        paths => paths.unwrap(),
    };
    let length = |from: &Cell, to: &Cell| on_the_ground(grid, from, to);
    let audit = |path: &Path<Cell>| {
        let start = path.cost() - path.paid().map(|paid| u64::from(paid.cost())).sum::<u64>();
        assert!(sources.contains(&(path.nodes()[0], start)));
        assert!(targets.contains(path.nodes().last().unwrap()));
        assert_eq!(path.length().is_some(), grid.then() == Measure::Length);
        audit(grid, path, length)
    };
    let front = front(grid, &sources, &targets, limit, length);
    assert_eq!(Vec::from_iter(paths.iter().map(audit)), front);

    let path = grid.path(&query).unwrap();
    assert_eq!(path.as_ref().map(audit), front.first().copied());
    grid.verify(&query, Claim::Path(path.as_ref())).unwrap();
    let tree = grid.tree(&query).unwrap();
    let routes = targets.iter().filter_map(|target| tree.path(grid, target).unwrap());
    assert_eq!(routes.map(|path| audit(&path)).min(), front.first().copied());
    let closest = query.or_closest();
    grid.verify(&closest, Claim::Path(grid.path(&closest).unwrap().as_ref())).unwrap();
}

#[test]
fn grids_of_every_model() {
    for seed in 0..1500 {
        println!("seed {seed}");
        let rng = &mut Rng::with_seed(seed);
        let ((builder, cells), dearest, limit) = (any_model(rng), rng.u8(1..4), rng.u64(..9));
        let grid = fill(rng, builder, cells, dearest);
        check(rng, &grid, 2, limit);
    }
}

#[test]
fn plain_maps_around_the_edges_of_tiles_and_words() {
    for seed in 0..600 {
        println!("seed {seed}");
        let rng = &mut Rng::with_seed(seed);
        let mut shape =
            [[1, 2, 7, 8, 9, 17], [9, 24, 57, 63, 64, 130]].map(|sides| sides[rng.usize(..6)]);
        rng.shuffle(&mut shape);
        let builder = match Grid::builder(&shape) {
            builder if rng.bool() => builder,
            builder => builder.neighbors(8).corner_cutting(rng.bool()).then(Measure::Length),
        };
        let grid = fill(rng, builder, shape[0] * shape[1], 1);
        let limit = if grid.neighbors() == 8 { rng.u64(..3) } else { rng.u64(..20) };
        check(rng, &grid, 1 + u8::from(seed % 4 == 0), limit);
    }
}

/// Long diagonals and scans need more room than brute force can cover. `verify` searches every cell.
#[test]
fn jump_points_on_wide_floors() {
    for seed in 0..60 {
        let rng = &mut Rng::with_seed(seed);
        let sparsity = rng.choice([4, 12, 60, 400]).unwrap();
        let blocked = Vec::from_iter((0..70 * 140).map(|_| rng.u32(..sparsity) == 0));
        let builder = Grid::builder(&[70, 140]).neighbors(8).corner_cutting(rng.bool());
        let grid = builder.then(Measure::Length).build_blocked(&[0u8; 9800], &blocked).unwrap();
        let floor = Vec::from_iter((0..grid.len()).filter(|&cell| !blocked[cell]));
        for _ in 0..4 {
            let [from, to] = [(); 2].map(|()| grid.cell(floor[rng.usize(..floor.len())]));
            let query = Query::between(from, to);
            let checked = grid.verify(&query, Claim::Path(grid.path(&query).unwrap().as_ref()));
            assert!(checked.is_ok(), "seed {seed}: {checked:?}");
        }
    }
}

#[test]
#[ignore = "needs BFS01_TEST_DATA"]
fn moving_ai_lengths_are_the_published_ones() {
    let data = std::env::var("BFS01_TEST_DATA").expect("BFS01_TEST_DATA is not set");
    let read = |name| std::fs::read_to_string(format!("{data}/movingai/{name}")).unwrap();
    let map = read("maze512-1-0.map");
    let blocked = Vec::from_iter(map.lines().skip(4).flat_map(str::bytes).map(|cell| cell != b'.'));
    let builder = Grid::builder(&[512, 512]).neighbors(8).corner_cutting(false);
    let grid =
        builder.then(Measure::Length).build_blocked(&vec![0u8; 512 * 512], &blocked).unwrap();
    for line in read("maze512-1-0.map.scen").lines().skip(1).step_by(100) {
        let fields =
            Vec::from_iter(line.split('\t').skip(4).map(|own| own.parse::<f64>().unwrap()));
        let [from, to] = [0, 2].map(|x| (fields[x + 1] as usize, fields[x] as usize));
        let path = grid.path(&Query::between(from, to)).unwrap().unwrap();
        assert_eq!(path.length(), Some(fields[4]), "{line}");
    }
}

#[test]
fn a_move_between_the_layers_of_a_board_is_no_step() {
    for seed in 0..200 {
        let rng = &mut Rng::with_seed(seed);
        let steps =
            [(0, 1), (1, 0), (0, -1), (-1, 0), (0, 0), (0, 0), (2, 2), (0, 1)].map(|offset| {
                let open = bfs01::Mask::from_fn(30, |_| rng.u8(..4) > 0).unwrap();
                let step = Step::new(offset, rng.u32(..3)).entering(open);
                if offset == (0, 0) {
                    step.onto_layer(rng.usize(..2))
                } else {
                    step.in_layer(rng.usize(..2))
                }
            });
        let board = Board::builder(&[5, 6]).layers(2).build(steps).unwrap();
        let [from, to] = [0, rng.usize(..60)].map(|state| board.cell(state));
        let length = |a: &Cell, b: &Cell| f64::from((a.row(), a.col()) != (b.row(), b.col()));
        let paths = board.tradeoffs(&Query::between(from, to).max_cost(12)).unwrap();
        let found = Vec::from_iter(paths.iter().map(|path| audit(&board, path, length)));
        assert_eq!(found, front(&board, &[(from, 0)], &[to], 12, length), "seed {seed}");
    }
}

fn pairs<N>(paths: Result<Vec<Path<N>>>) -> Vec<(u64, usize)> {
    paths.unwrap().iter().map(|path| (path.cost(), path.steps())).collect()
}

#[test]
fn walls_buy_steps() {
    let walls = b"000110000011000".map(|cell| cell - b'0');
    let (grid, query) = (Grid::new(&[5, 3], &walls).unwrap(), Query::between((0, 0), (4, 0)));
    assert_eq!(pairs(grid.tradeoffs(&query)), [(0, 8), (1, 4)]);
    assert_eq!(pairs(grid.tradeoffs(&query.clone().max_cost(0))), [(0, 8)]);
    let refusal = grid.tradeoffs(&query.or_closest()).unwrap_err().to_string();
    assert!(refusal.contains("tradeoffs") && refusal.contains("closest"), "{refusal}");
}

#[test]
fn a_tradeoff_takes_no_needless_diagonal() {
    let wall = Vec::from_iter((0..63).map(|cell| cell % 9 == 4 && cell > 9));
    let grid = Grid::builder(&[7, 9]).neighbors(8).build(&wall).unwrap();
    let paths = grid.tradeoffs(&Query::between((5, 0), (5, 8))).unwrap();
    assert!(paths[1].nodes().iter().all(|cell| cell.row() == 5), "{paths:?}");
}

#[test]
fn state_spaces_may_be_endless() {
    let line = Line::default();
    for target in 0..40 {
        let found = pairs(line.tradeoffs(&Query::between(5, target).max_cost(7)));
        let found =
            Vec::from_iter(found.iter().map(|&(cost, steps)| (cost, rounded(steps as f64))));
        let mut dial = bfs01::Indexed::new(200, |&at| {
            [(at.max(1) - 1, 1), ((at + 1).min(199), 1), ((at * 2).min(199), 0)]
        });
        assert_eq!(found, front(&dial.space(), &[(5, 0)], &[target as usize], 7, |_, _| 1.0));
    }
    let mut numbers = Hashed::new(|&n: &u64| [(n + 1, 0), (n + 10, 1)]).max_states(1000);
    let found = numbers.tradeoffs_where(&Query::new().source(0), |&n| n == 21);
    assert_eq!(pairs(found), [(0, 21), (1, 12), (2, 3)]);
    let far = numbers.tradeoffs(&Query::between(0, 2000));
    assert!(matches!(far, Err(Error::StateLimit { limit: 1000, .. })));
}

/// A ring on which a hop of two has the given length.
struct Ring(f64);

impl Space for Ring {
    type Node = u32;

    fn nodes(&self) -> usize {
        9
    }

    fn id(&self, node: &u32) -> Result<u32> {
        Ok(node % 9)
    }

    fn node(&self, id: u32) -> u32 {
        id
    }

    fn moves(&self, from: u32, mut each: impl FnMut(u32, u32)) -> Result<()> {
        [1, 2].into_iter().for_each(|by| each((from + by) % 9, 1 - from % 2));
        Ok(())
    }

    fn has_lengths(&self) -> bool {
        true
    }

    fn length(&self, from: u32, to: u32, _: u32) -> Result<f64> {
        Ok(if to == (from + 1) % 9 { 1.0 } else { self.0 })
    }
}

#[test]
fn a_space_of_your_own_can_have_lengths() {
    let query = Query::between(0, 4);
    let path = Ring(2.5).path(&query).unwrap().unwrap();
    assert_eq!((path.nodes(), path.length()), (&[0, 1, 3, 4][..], Some(4.5)));
    assert_eq!(Ring(2.5).tradeoffs(&query).unwrap()[1].length(), Some(4.0));
    let back = Ring(2.5).reverse_tree(&Query::new().source(4)).unwrap();
    assert_eq!(back.path(&Ring(2.5), &0).unwrap(), Some(path));
    let refusal = Ring(f64::NAN).path(&query).unwrap_err().to_string();
    assert!(refusal.contains("state 0 and state 2 has the length NaN"), "{refusal}");
}
