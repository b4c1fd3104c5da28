//! The verbs that answer many questions at once, each beside our own distances on a kept grid.

use bfs01::{Cell, Claim, Grid, Query, Regions, Verbs};
use fastrand::Rng;

use super::grid;
use super::maps::{self, Map};
use crate::Settings;
use crate::measure::{race, time};
use crate::table::Figure::{Blank, Number, Seconds};
use crate::table::Table;

const SIDE: usize = 512;

/// The time of `work` over that of `distances`.
fn over<A, B>(work: impl FnMut() -> A, distances: impl FnMut() -> B) -> (A, f64) {
    let (ours, distances) = race(work, distances);
    (ours.answer, ours.seconds / distances.seconds)
}

pub fn trees(settings: &Settings) {
    let columns = [
        "map",
        "tree",
        "reverse tree",
        "nearest of 16",
        "verify distances",
        "verify a path",
        "distances take",
    ];
    let mut table =
        Table::new("Trees, nearest sources and checks: the time over all distances", &columns);
    let mut all = Vec::new();
    for map in maps::all(settings) {
        let (grid, mut rng) = (grid(&map), Rng::with_seed(settings.seed));
        let one = Query::new().source(map.cell(map.source));
        let many = Query::new().sources((0..16).map(|_| map.cell(rng.usize(..map.walls.len()))));
        let distances = || grid.distances(&one).unwrap();
        let (tree, forward) = over(|| grid.tree(&one).unwrap(), distances);
        let (_, reverse) = over(|| grid.reverse_tree(&one).unwrap(), distances);
        let (_, nearest) = over(|| grid.nearest(&many).unwrap(), || grid.distances(&many).unwrap());
        let route = tree.path(&grid, &grid.cell(map.target)).unwrap().unwrap();
        let alone = grid.path(&one.clone().target(map.cell(map.target))).unwrap().unwrap();
        assert_eq!((route.cost(), route.steps()), (alone.cost(), alone.steps()), "{}", map.name);
        let between = one.clone().target(map.cell(map.target));
        let [of_distances, of_path] =
            [Claim::Distances(tree.distances()), Claim::Path(Some(&alone))]
                .map(|claim| over(|| grid.verify(&between, claim).unwrap(), distances).1);
        let ratios = [forward, reverse, nearest, of_distances, of_path];
        table.row(
            &map.name,
            &[&ratios.map(Number)[..], &[Seconds(time(distances).seconds)]].concat(),
        );
        all.push(ratios);
    }
    let mean = |column: usize| {
        Number((all.iter().map(|row| row[column].ln()).sum::<f64>() / all.len() as f64).exp())
    };
    table.row("**geometric mean**", &Vec::from_iter((0..5).map(mean).chain([Blank])));
}

pub fn others(settings: &Settings) {
    let mut table =
        Table::new("Other verbs on 512x512: the time over all distances", &["work", "time"]);
    let mut rng = Rng::with_seed(settings.seed);
    let map = Map::random("", SIDE, SIDE, 60, settings.seed);
    let (walls, corner) = (grid(&map), Cell::from((0, 0)));
    let distances = || walls.distances(&Query::new().source(corner)).unwrap();
    let mut row =
        |name: &str, work: &mut dyn FnMut()| table.row(name, &[Number(over(work, distances).1)]);

    let (none, mut anywhere) = (Query::new(), || walls.cell(rng.usize(..SIDE * SIDE)));
    let pairs = Vec::from_iter((0..10_000).map(|_| (corner, anywhere())));
    let known = distances();
    row("10,000 costs from one source", &mut || {
        let costs = walls.costs(&pairs, &none).unwrap();
        assert!(costs.into_iter().eq(pairs.iter().map(|pair| known.at(pair.1))));
    });
    let agents = Vec::from_iter((0..50).map(|_| (anywhere(), corner)));
    row("50 paths to one target", &mut || {
        assert_eq!(walls.paths(&agents, &none).unwrap().len(), 50)
    });

    let far = Cell::from((SIDE - 1, SIDE - 1));
    let blocked =
        Vec::from_iter((0..SIDE * SIDE).map(|cell| cell / SIDE + cell % SIDE == 2 * SIDE - 40));
    let build = |radius| {
        Grid::builder(&[SIDE; 2]).radius(radius).build_blocked(&map.walls, &blocked).unwrap()
    };
    let (parted, query) = (build(0.0), Query::between(corner, far));
    row("a path to the closest cell", &mut || {
        assert!(!parted.path(&query.clone().or_closest()).unwrap().unwrap().arrived());
    });
    for radius in [2.0, 200.0] {
        row(&format!("building with a radius of {radius}"), &mut || drop(build(radius)));
    }
    row("a corridor with a slack of 3", &mut || {
        drop(walls.corridor_with_slack(&query, 3).unwrap())
    });

    for count in [8, 200] {
        let (rock, regions) = rooms(count, &mut rng);
        let rock_distances = || rock.distances(&Query::new().source(corner)).unwrap();
        let connect = over(|| rock.connect(&regions, &none).unwrap().unwrap(), rock_distances).1;
        table.row(&format!("joining {count} rooms in rock"), &[Number(connect)]);
        let matrix = over(|| rock.matrix(&regions, &none).unwrap(), rock_distances).1;
        table.row(&format!("the matrix of {count} rooms"), &[Number(matrix)]);
    }
}

/// Free rooms of 4 to 12 cells a side, in rock that costs 1.
fn rooms(count: u32, rng: &mut Rng) -> (Grid, Regions) {
    let mut labels = vec![0; SIDE * SIDE];
    for label in 1..=count {
        let [rows, cols] =
            [(); 2].map(|()| rng.usize(..SIDE - 12)).map(|start| start..start + rng.usize(4..=12));
        rows.for_each(|row| labels[row * SIDE..][cols.clone()].fill(label));
    }
    let rock = Vec::from_iter(labels.iter().map(|&label| label == 0));
    (Grid::new(&[SIDE; 2], &rock).unwrap(), Regions::new(&labels).unwrap())
}
