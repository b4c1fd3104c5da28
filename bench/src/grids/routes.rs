//! Many routes on a kept grid. Both sides keep their scratch, and both return every cell of a path.

use std::collections::HashSet;

use bfs01::{Cell, Grid, GridBuilder, Path, Query};
use fastrand::Rng;

use super::a_star::{AStar, octile_length};
use super::maps::{self, Map};
use crate::Settings;
use crate::measure::{race, time, time_once};
use crate::table::Figure::{self, Number, Ratio, Seconds};
use crate::table::Table;

const PAIRS: usize = 300;
const NEAR_STEPS: usize = 12;

pub type Pair = ((usize, usize), (usize, usize));

pub fn far(settings: &Settings) {
    let columns = ["map", "floor costs 0", "floor costs 1", "walls cost 1", "a route takes"];
    let mut table = Table::new("Routes between random cells, against A* by hand", &columns);
    for map in maps::games(settings) {
        table.row(&map.name, &against_a_star(&map, &far_pairs(&map, settings.seed)));
    }
    table.summarize();
}

pub fn near(settings: &Settings) {
    let columns = ["map", "floor costs 0", "floor costs 1", "walls cost 1", "a route takes"];
    let mut table = Table::new("Routes of 12 steps, against A* by hand", &columns);
    let open = [64, 4096].into_iter().flat_map(|side| [(side, 0), (side, 20)]);
    let open = open.map(|(side, percent)| {
        Map::random(&format!("{side}x{side}, {percent}% walls"), side, side, percent, settings.seed)
    });
    for map in maps::games(settings).chain(open.filter(|map| map.name.contains(&settings.only))) {
        table.row(&map.name, &against_a_star(&map, &near_pairs(&map, settings.seed)));
    }
    table.summarize();
}

pub fn diagonal(settings: &Settings) {
    let columns = ["map", "length", "length of any path", "against A* on a heap", "a route takes"];
    let mut table =
        Table::new("Routes with 8 neighbours, over the shortest on the ground", &columns);
    for map in maps::games(settings) {
        let builder = Grid::builder(&[map.rows, map.cols]).neighbors(8).corner_cutting(false);
        let (grid, pairs) = (solid(builder, &map, 0), far_pairs(&map, settings.seed));
        let lengths = &mut vec![u64::MAX; map.walls.len()];
        let shortest = time_once(|| {
            pairs
                .iter()
                .map(|&(from, to)| octile_length(&map, lengths, from, to))
                .collect::<Vec<_>>()
        });
        let [fewest, any] = [|query| query, Query::any_path].map(|kind: fn(Query<_>) -> _| {
            let path = |&(from, to): &Pair| grid.path(&kind(Query::between(from, to))).unwrap();
            time_once(|| pairs.iter().map(path).collect::<Vec<_>>())
        });
        let mean_excess = |paths: &[Option<Path<Cell>>]| {
            let both = paths.iter().zip(&shortest.answer);
            assert!(both.clone().all(|(path, length)| path.is_some() == length.is_some()));
            let ratios = both.filter_map(|(path, &best)| Some(length(path.as_ref()?) / best?));
            Number(ratios.clone().sum::<f64>() / ratios.count() as f64)
        };
        table.row(
            &map.name,
            &[
                mean_excess(&fewest.answer),
                mean_excess(&any.answer),
                Ratio(shortest.seconds / fewest.seconds),
                Seconds(fewest.seconds / PAIRS as f64),
            ],
        );
    }
    table.summarize();
}

/// The search to one target beside the search to everywhere, from corner to corner.
pub fn larger_costs(settings: &Settings) {
    let columns = ["costs", "cost", "path", "distances take"];
    let mut table =
        Table::new("Larger costs: the time to the far corner over all distances", &columns);
    let side = settings.side / 2;
    let kinds: [(&str, &[u16]); 5] = [
        ("0 or 2", &[0, 2, 2]),
        ("1 or 5", &[1, 1, 5]),
        ("0 to 9", &Vec::from_iter(0..10)),
        ("1 to 255", &Vec::from_iter(1..256)),
        ("1 to 10,000", &Vec::from_iter(1..=10_000)),
    ];
    for (name, values) in kinds.into_iter().filter(|kind| kind.0.contains(&settings.only)) {
        let mut rng = Rng::with_seed(settings.seed);
        let costs: Vec<_> = (0..side * side).map(|_| values[rng.usize(..values.len())]).collect();
        let grid = Grid::new(&[side, side], &costs).unwrap();
        let query = Query::between((0, 0), (side - 1, side - 1));
        let distances = time(|| grid.distances(&query).unwrap());
        let cost = time(|| grid.cost(&query).unwrap());
        let path = time(|| grid.path(&query).unwrap().map(|path| path.cost()));
        assert_eq!([cost.answer, path.answer], [distances.answer.get(side * side - 1); 2]);
        let [cost, path] = [cost, path].map(|ours| Number(ours.seconds / distances.seconds));
        table.row(name, &[cost, path, Seconds(distances.seconds)]);
    }
}

/// With solid walls and each floor; then with walls that can be broken, on the pairs that need not.
fn against_a_star(map: &Map, pairs: &[Pair]) -> [Figure; 4] {
    let mut a_star = AStar::new(map);
    let joined: Vec<_> =
        pairs.iter().copied().filter(|&(from, to)| a_star.path(from, to).is_some()).collect();
    let shape = [map.rows, map.cols];
    let [free, paid] = [0, 1].map(|floor| solid(Grid::builder(&shape), map, floor));
    let breakable = Grid::new(&shape, &map.walls).unwrap();
    let [free, paid, breakable] =
        [(free, pairs), (paid, pairs), (breakable, &joined)].map(|(grid, pairs)| {
            let ours = |&(from, to): &Pair| grid.path(&Query::between(from, to)).unwrap();
            let (ours, theirs) = race(
                || Vec::from_iter(pairs.iter().map(|pair| Some(ours(pair)?.nodes().len()))),
                || {
                    Vec::from_iter(
                        pairs.iter().map(|&(from, to)| Some(a_star.path(from, to)?.len())),
                    )
                },
            );
            assert_eq!(ours.answer, theirs.answer, "{}", map.name);
            (Ratio(theirs.seconds / ours.seconds), Seconds(ours.seconds / pairs.len() as f64))
        });
    [free.0, paid.0, breakable.0, free.1]
}

pub fn solid(builder: GridBuilder, map: &Map, floor: u8) -> Grid {
    let blocked: Vec<_> = map.walls.iter().map(|&wall| wall != 0).collect();
    builder.build_blocked(&vec![floor; blocked.len()], &blocked).unwrap()
}

fn floor_cell(map: &Map, rng: &mut Rng) -> (usize, usize) {
    let cells = std::iter::repeat_with(|| rng.usize(..map.walls.len()));
    cells.filter(|&cell| map.walls[cell] == 0).map(|cell| map.cell(cell)).next().unwrap()
}

pub fn far_pairs(map: &Map, seed: u64) -> Vec<Pair> {
    let mut rng = Rng::with_seed(seed);
    (0..PAIRS).map(|_| (floor_cell(map, &mut rng), floor_cell(map, &mut rng))).collect()
}

fn near_pairs(map: &Map, seed: u64) -> Vec<Pair> {
    let mut rng = Rng::with_seed(seed);
    let pair = || {
        let source = floor_cell(map, &mut rng);
        let (mut seen, mut ring) = (HashSet::from([source]), vec![source]);
        for _ in 0..NEAR_STEPS {
            let around = ring.into_iter().flat_map(|(row, col): (usize, usize)| {
                [
                    (row.wrapping_sub(1), col),
                    (row + 1, col),
                    (row, col.wrapping_sub(1)),
                    (row, col + 1),
                ]
            });
            let inside = around.filter(|&(row, col)| row < map.rows && col < map.cols);
            ring = inside
                .filter(|&(row, col)| {
                    map.walls[row * map.cols + col] == 0 && seen.insert((row, col))
                })
                .collect();
        }
        Some((source, rng.choice(ring)?))
    };
    std::iter::repeat_with(pair).flatten().take(PAIRS).collect()
}

fn length(path: &Path<Cell>) -> f64 {
    let step = |ends: &[Cell]| {
        let [rows, cols] = [Cell::row, Cell::col].map(|axis| axis(ends[0]).abs_diff(axis(ends[1])));
        ((rows + cols) as f64).sqrt()
    };
    path.nodes().windows(2).map(step).sum()
}
