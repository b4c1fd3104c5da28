//! The least length on the ground, and cost against steps. Both sides keep their scratch, and both
//! return every cell of a path.

use std::iter::successors;

use bfs01::{Grid, Measure, Query};
use grid_pathfinding::PathingGrid;
use grid_util::{Point, ValueGrid};

use super::a_star::octile_length;
use super::maps::{self, Map};
use super::routes::{Pair, far_pairs, solid};
use crate::Settings;
use crate::measure::{race, time, time_once};
use crate::table::Figure::{Blank, Number, Ratio, Seconds};
use crate::table::Table;

const BUDGET: u8 = 10;
const TRADEOFF_PAIRS: usize = 20;

/// `grid_pathfinding` always cuts corners, so without that its time is for an easier question,
/// and the lengths are checked against A* on a heap.
pub fn lengths(settings: &Settings) {
    let columns =
        ["map", "corners cut", "not cut", "not cut, against A* on a heap", "a route takes"];
    let mut table = Table::new("The least length, against grid_pathfinding", &columns);
    for map in maps::games(settings) {
        let pairs = far_pairs(&map, settings.seed);
        let [cutting, keeping] = [true, false].map(|cuts| {
            let builder = Grid::builder(&[map.rows, map.cols]).neighbors(8).corner_cutting(cuts);
            solid(builder.then(Measure::Length), &map, 0)
        });
        let ours = |grid: &Grid| {
            let length =
                |&(from, to): &Pair| grid.path(&Query::between(from, to)).unwrap()?.length();
            Vec::from_iter(pairs.iter().map(length))
        };
        let peers = [true, false].map(|improved_pruning| jump_point_grid(&map, improved_pruning));
        let theirs = |peer| Vec::from_iter(pairs.iter().map(|&pair| jump_point_length(peer, pair)));
        let peer =
            peers.iter().min_by_key(|peer| (time_once(|| theirs(peer)).seconds * 1e9) as u64);
        let (cut, theirs) = race(|| ours(&cutting), || theirs(peer.unwrap()));
        let kept = time(|| ours(&keeping));
        let scratch = &mut vec![u64::MAX; map.walls.len()];
        let a_star = time_once(|| {
            Vec::from_iter(pairs.iter().map(|&(from, to)| octile_length(&map, scratch, from, to)))
        });
        // The peer's path is now and then a little longer than the shortest.
        for (ours, theirs, excess) in [(&cut, &theirs, 0.05), (&kept, &a_star, 1e-6)] {
            let agree = |(ours, theirs): (&Option<f64>, &Option<f64>)| match ours.zip(*theirs) {
                Some((ours, theirs)) => (ours - 1e-6..=ours * (1.0 + excess)).contains(&theirs),
                None => ours == theirs,
            };
            assert!(ours.answer.iter().zip(&theirs.answer).all(agree), "{}", map.name);
        }
        table.row(
            &map.name,
            &[
                Ratio(theirs.seconds / cut.seconds),
                Ratio(theirs.seconds / kept.seconds),
                Ratio(a_star.seconds / kept.seconds),
                Seconds(kept.seconds / pairs.len() as f64),
            ],
        );
    }
    table.summarize();
}

fn jump_point_grid(map: &Map, improved_pruning: bool) -> PathingGrid {
    let mut grid = PathingGrid::new(map.cols, map.rows, false);
    grid.improved_pruning = improved_pruning;
    for (row, col) in (0..map.walls.len()).filter(|&at| map.walls[at] != 0).map(|at| map.cell(at)) {
        grid.set(col as i32, row as i32, true);
    }
    grid.initialize();
    grid.generate_components();
    grid
}

fn jump_point_length(grid: &PathingGrid, (from, to): Pair) -> Option<f64> {
    let point = |(row, col): (usize, usize)| Point::new(col as i32, row as i32);
    let path = grid.get_path_single_goal(point(from), point(to), false)?;
    Some(path.windows(2).map(|ends| f64::from(ends[0].manhattan_distance(&ends[1])).sqrt()).sum())
}

pub fn tradeoffs(settings: &Settings) {
    let columns = ["map", "random pairs", "corner to corner", "paths a pair", "a pair takes"];
    let mut table = Table::new("Tradeoffs within 10 walls, against breadth-first search", &columns);
    let random = [20, 30, 35, 40].map(|percent| {
        Map::random(&format!("512x512, {percent}% walls"), 512, 512, percent, settings.seed)
    });
    let random = random.into_iter().filter(|map| map.name.contains(&settings.only));
    for map in maps::games(settings).filter(|map| map.rows == 512).chain(random) {
        let (grid, mut by_hand) =
            (Grid::new(&[map.rows, map.cols], &map.walls).unwrap(), ByHand::new(&map));
        let ours = |&(from, to): &Pair| {
            let paths = grid.tradeoffs(&Query::between(from, to).max_cost(BUDGET.into())).unwrap();
            Vec::from_iter(paths.iter().map(|path| (path.cost(), path.nodes().len())))
        };
        // Where there is no path, only the cost is searched for.
        let mut pairs = far_pairs(&map, settings.seed);
        pairs.retain(|&(from, to)| {
            grid.cost(&Query::between(from, to)).unwrap() <= Some(BUDGET.into())
        });
        pairs.truncate(TRADEOFF_PAIRS);
        let corners = [(map.cell(map.source), map.cell(map.target))];
        let [random, corners] = [&pairs[..], &corners].map(|pairs| {
            let mut theirs = |&pair: &Pair| {
                let paths = by_hand.tradeoffs(pair);
                Vec::from_iter(
                    paths.iter().rev().map(|(cost, cells)| (u64::from(*cost), cells.len())),
                )
            };
            let (ours, theirs) = race(
                || Vec::from_iter(pairs.iter().map(ours)),
                || Vec::from_iter(pairs.iter().map(&mut theirs)),
            );
            assert_eq!(ours.answer, theirs.answer, "{}", map.name);
            let paths = ours.answer.iter().map(Vec::len).sum::<usize>() as f64;
            let ratio = if paths > 0.0 { Ratio(theirs.seconds / ours.seconds) } else { Blank };
            (ratio, Number(paths / pairs.len() as f64), Seconds(ours.seconds / pairs.len() as f64))
        });
        table.row(&map.name, &[random.0, corners.0, random.1, random.2]);
    }
    table.summarize();
}

/// Breadth-first search on a padded array, in which a later arrival counts only if it is cheaper.
/// Each arrival at the target lowers the budget.
struct ByHand {
    cols: usize,
    /// The border costs more than any budget.
    walls: Vec<u8>,
    least: Vec<u8>,
    /// The cell, the place in the queue of the entry before, and the cost.
    queue: Vec<(u32, u32, u8)>,
}

impl ByHand {
    fn new(map: &Map) -> Self {
        let cols = map.cols + 2;
        let mut walls = vec![BUDGET + 1; (map.rows + 2) * cols];
        for (row, line) in map.walls.chunks(map.cols).enumerate() {
            walls[(row + 1) * cols + 1..][..map.cols].copy_from_slice(line);
        }
        Self { cols, least: walls.clone(), walls, queue: Vec::new() }
    }

    /// The cost and the cells of each path, shortest first.
    fn tradeoffs(&mut self, (from, to): Pair) -> Vec<(u8, Vec<u32>)> {
        let Self { cols, walls, least, queue } = self;
        let [source, target] = [from, to].map(|(row, col)| (row + 1) * *cols + col + 1);
        least.fill(BUDGET + 1);
        least[source] = 0;
        queue.clear();
        queue.push((source as u32, u32::MAX, 0));
        let (mut paths, mut too_dear, mut level) = (Vec::new(), BUDGET + 1, 0..1);
        while !level.is_empty() && too_dear > 0 {
            if least[target] < too_dear {
                too_dear = least[target];
                let end = queue.iter().rfind(|entry| entry.0 as usize == target);
                let way_back = successors(end, |entry| queue.get(entry.1 as usize));
                paths.push((too_dear, way_back.map(|entry| entry.0).collect()));
            }
            for place in level.clone() {
                let (cell, _, cost) = queue[place];
                let cell = cell as usize;
                for next in [cell - 1, cell + 1, cell - *cols, cell + *cols] {
                    let total = cost + walls[next];
                    if total < least[next].min(too_dear) {
                        least[next] = total;
                        queue.push((next as u32, place as u32, total));
                    }
                }
            }
            level = level.end..queue.len();
        }
        paths
    }
}
