//! Grids. Every time of ours includes packing the map's bytes and allocating the search.

mod a_star;
pub mod many;
mod maps;
pub mod measures;
mod rivals;
pub mod routes;

use bfs01::{Cell, Distances, Grid, Path, Query, Threads};

use crate::Settings;
use crate::measure::{Timed, fastest, time, time_once};
use crate::memory::peak_bytes;
use crate::table::Figure::{self, Blank, Number, Ratio, Seconds};
use crate::table::Table;
use maps::Map;
pub use rivals::Textbook;

fn grid(map: &Map) -> Grid {
    Grid::new(&[map.rows, map.cols], &map.walls).unwrap()
}

fn query(map: &Map) -> Query<(usize, usize)> {
    Query::between(map.cell(map.source), map.cell(map.target))
}

fn cost(map: &Map) -> u64 {
    grid(map).cost(&query(map)).unwrap().unwrap()
}

fn any_path(map: &Map) -> Path<Cell> {
    grid(map).path(&query(map).any_path()).unwrap().unwrap()
}

fn shortest_path(map: &Map) -> Path<Cell> {
    grid(map).path(&query(map)).unwrap().unwrap()
}

fn distances(map: &Map) -> Distances {
    grid(map).distances(&query(map)).unwrap()
}

/// Whichever form of the textbook does `work` faster.
pub fn textbook<T>(work: impl Fn(Textbook) -> T) -> Timed<T> {
    fastest(Textbook::FORMS.map(|form| time(|| work(form))))
}

/// Our seconds, and the textbook's seconds over ours.
fn race_cost(map: &Map) -> (f64, f64) {
    let (ours, theirs) =
        (time(|| cost(map)), textbook(|form| form.cost(map, map.source, map.target)));
    assert_eq!(ours.answer, theirs.answer, "{}", map.name);
    (ours.seconds, theirs.seconds / ours.seconds)
}

fn race_distances(map: &Map) -> (f64, f64) {
    let (ours, theirs) = (time(|| distances(map)), textbook(|form| form.distances(map)));
    assert!(
        ours.answer.iter().eq(theirs.answer.iter().map(|&distance| Some(distance.into()))),
        "{}",
        map.name
    );
    (ours.seconds, theirs.seconds / ours.seconds)
}

/// The textbook's seconds over ours, for any path and for the fewest steps.
fn race_paths(map: &Map) -> [f64; 2] {
    let theirs = textbook(|form| form.path(map));
    [any_path, shortest_path].map(|find| {
        let ours = time(|| find(map));
        let walls = ours.answer.nodes()[1..]
            .iter()
            .map(|cell| u64::from(map.walls[cell.row() * map.cols + cell.col()]));
        assert_eq!([ours.answer.cost(), walls.sum()], [theirs.answer.0; 2], "{}", map.name);
        theirs.seconds / ours.seconds
    })
}

/// Bytes a cell beyond the input and the output: for the cost, the dearer path, and distances.
fn bytes_per_cell(map: &Map) -> [Figure; 3] {
    // On a smaller map, a huge page more or less outweighs the cells' share.
    if map.walls.len() < 8_000_000 {
        return [Blank; 3];
    }
    let path_bytes = [any_path, shortest_path].map(|find| {
        let mut output = 0;
        let peak = peak_bytes(|| {
            let path = find(map);
            output = size_of_val(path.nodes()) + 8 * path.paid().len();
        });
        peak - output as f64
    });
    let distance_bytes = peak_bytes(|| distances(map)) - 4.0 * map.walls.len() as f64;
    [peak_bytes(|| cost(map)), path_bytes[0].max(path_bytes[1]), distance_bytes]
        .map(|bytes| Number(bytes.max(0.0) / map.walls.len() as f64))
}

pub fn against_textbook(settings: &Settings) {
    let columns =
        ["map", "cost", "any path", "fewest steps", "distances", "cost takes", "distances take"];
    let mut table = Table::new("Grids against the textbook", &columns);
    for map in maps::all(settings) {
        let (cost, [any, fewest], distances) =
            (race_cost(&map), race_paths(&map), race_distances(&map));
        table.row(
            &map.name,
            &[
                Ratio(cost.1),
                Ratio(any),
                Ratio(fewest),
                Ratio(distances.1),
                Seconds(cost.0),
                Seconds(distances.0),
            ],
        );
    }
    table.summarize();
}

pub fn two_threads(settings: &Settings) {
    let mut table = Table::new("Grids on two threads against one", &["map", "cost", "distances"]);
    let two = Threads::new(2).unwrap();
    for map in maps::all(settings) {
        table.row(&map.name, &[gain(&two, || cost(&map)), gain(&two, || distances(&map))]);
    }
    table.summarize();
}

/// Each is timed within its pool, so that neither pays for getting there.
fn gain<T: PartialEq + Send>(threads: &Threads, work: impl Fn() -> T + Sync) -> Figure {
    let mut gains = [(); 3].map(|()| {
        let (alone, shared) = (time(&work), threads.run(|| time(&work)));
        assert!(alone.answer == shared.answer);
        alone.seconds / shared.seconds
    });
    gains.sort_by(f64::total_cmp);
    Ratio(gains[1])
}

pub fn volumes(settings: &Settings) {
    const SIDE: usize = 128;
    let columns = ["volume", "18 neighbours", "26 neighbours", "6 neighbours take"];
    let mut table =
        Table::new("All distances in 128x128x128: the time over that with 6 neighbours", &columns);
    let mut rng = fastrand::Rng::with_seed(settings.seed);
    let seeds = Vec::from_iter((0..40).map(|_| [(); 3].map(|()| rng.usize(..SIDE))));
    let segment = |cell: usize| {
        let at = [cell / SIDE / SIDE, cell / SIDE % SIDE, cell % SIDE];
        let mut squares =
            Vec::from_iter(seeds.iter().map(|seed| {
                (0..3).map(|axis| seed[axis].abs_diff(at[axis]).pow(2)).sum::<usize>()
            }));
        squares.sort_unstable();
        squares[1].isqrt() - squares[0].isqrt() < 4
    };
    let membranes = Vec::from_iter((0..SIDE.pow(3)).map(segment));
    let random = Vec::from_iter((0..SIDE.pow(3)).map(|_| rng.u8(..100) < 90));
    for (name, walls) in
        [("40 segments with walls between", membranes), ("random, 90% walls", random)]
    {
        let [six, eighteen, all] = [6, 18, 26].map(|neighbors| {
            let grid = || Grid::builder(&[SIDE; 3]).neighbors(neighbors).build(&walls).unwrap();
            time(|| grid().distances(&Query::new().source((0, 0, 0))).unwrap()).seconds
        });
        table.row(name, &[Number(eighteen / six), Number(all / six), Seconds(six)]);
    }
}

pub fn against_peers(settings: &Settings) {
    let columns =
        ["map", "heap Dijkstra", "`pathfinding`", "bytes a cell: cost", "path", "distances"];
    let mut table = Table::new("A grid's cost against Dijkstra, and memory", &columns);
    for map in maps::all(settings) {
        let ours = time(|| cost(&map));
        let [heap, pathfinding] = [rivals::heap_cost, rivals::pathfinding_cost].map(|rival| {
            let theirs = time_once(|| rival(&map));
            assert_eq!(ours.answer, theirs.answer, "{}", map.name);
            Ratio(theirs.seconds / ours.seconds)
        });
        let [cost, path, distances] = bytes_per_cell(&map);
        table.row(&map.name, &[heap, pathfinding, cost, path, distances]);
    }
    table.summarize();
}

pub fn batches(settings: &Settings) {
    const QUERIES: usize = 10_000;
    const SAMPLE: usize = 40;
    let mut table = Table::new(
        "10,000 random cost queries on one grid",
        &["map", "against the textbook", "the batch takes"],
    );
    for map in maps::real(settings) {
        let mut rng = fastrand::Rng::with_seed(settings.seed);
        let ends: Vec<[usize; 2]> =
            (0..QUERIES).map(|_| [(); 2].map(|()| rng.usize(..map.walls.len()))).collect();
        let pairs: Vec<_> =
            ends.iter().map(|&[source, target]| (map.cell(source), map.cell(target))).collect();
        let ours = time(|| grid(&map).costs(&pairs, &Query::new()).unwrap());
        let theirs = fastest(Textbook::FORMS.map(|form| {
            let cost = |&[source, target]: &[usize; 2]| Some(form.cost(&map, source, target));
            time_once(|| ends[..SAMPLE].iter().map(cost).collect::<Vec<_>>())
        }));
        assert_eq!(ours.answer[..SAMPLE], theirs.answer, "{}", map.name);
        table.row(
            &map.name,
            &[
                Ratio(theirs.seconds * (QUERIES / SAMPLE) as f64 / ours.seconds),
                Seconds(ours.seconds),
            ],
        );
    }
    table.summarize();
}

pub fn hard_shapes(settings: &Settings) {
    let columns = [
        "map and cells",
        "cost",
        "distances",
        "cost takes",
        "distances take",
        "bytes a cell: cost",
        "path",
        "distances",
    ];
    let mut table = Table::new("Small grids and hard shapes against the textbook", &columns);
    let small = [10, 41, 70].map(|percent| {
        Map::random(&format!("100x100, {percent}% walls"), 100, 100, percent, settings.seed)
    });
    let [once, tenfold] =
        [1_000_000, 10_000_000].map(|cells| maps::hard_shapes(cells, settings.seed));
    let shapes = once.zip(tenfold).flat_map(<[Map; 2]>::from);
    for map in small.into_iter().chain(shapes).filter(|map| map.name.contains(&settings.only)) {
        let (cost, distances) = (race_cost(&map), race_distances(&map));
        let name = match (map.walls.len() as f64 / 1e6).round() {
            0.0 => map.name.clone(),
            millions => format!("{}, {millions} million", map.name),
        };
        let figures = [Ratio(cost.1), Ratio(distances.1), Seconds(cost.0), Seconds(distances.0)];
        table.row(&name, &[&figures[..], &bytes_per_cell(&map)].concat());
    }
    table.summarize();
}
