//! The grids that are measured.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use fastrand::Rng;

use crate::Settings;

/// A byte a cell, 1 for a wall, and the two cells of its query.
pub struct Map {
    pub name: String,
    pub rows: usize,
    pub cols: usize,
    pub walls: Vec<u8>,
    pub source: usize,
    pub target: usize,
}

impl Map {
    /// The query runs from corner to corner.
    pub fn drawn(
        name: &str,
        rows: usize,
        cols: usize,
        mut is_wall: impl FnMut(usize, usize) -> bool,
    ) -> Self {
        let walls = (0..rows * cols).map(|cell| is_wall(cell / cols, cell % cols).into()).collect();
        Self { name: name.into(), rows, cols, walls, source: 0, target: rows * cols - 1 }
    }

    pub fn random(name: &str, rows: usize, cols: usize, percent: u32, seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        Self::drawn(name, rows, cols, |_, _| rng.u32(..100) < percent)
    }

    pub fn cell(&self, index: usize) -> (usize, usize) {
        (index / self.cols, index % self.cols)
    }
}

/// The generated maps and then the real ones, each made when its turn comes.
pub fn all(settings: &Settings) -> impl Iterator<Item = Map> {
    let &Settings { side, seed, .. } = settings;
    let wanted = |name: &str| name.contains(&settings.only);
    let random =
        [10, 30, 41, 50, 70, 90].map(|percent| (format!("random, {percent}% walls"), percent));
    let random = random.into_iter().filter(move |(name, _)| wanted(name));
    let built = [("closed rooms", rooms as fn(&str, usize, u64) -> Map), ("solid blocks", blocks)];
    let mut rng = Rng::with_seed(seed);
    (random.map(move |(name, percent)| Map::random(&name, side, side, percent, seed)))
        .chain(
            built
                .into_iter()
                .filter(move |(name, _)| wanted(name))
                .map(move |(name, make)| make(name, side, seed)),
        )
        .chain(real(settings))
        .map(move |map| match seed {
            1 => map,
            _ => Map {
                source: rng.usize(..map.walls.len()),
                target: rng.usize(..map.walls.len()),
                ..map
            },
        })
}

pub fn real(settings: &Settings) -> impl Iterator<Item = Map> {
    let files = &[
        "movingai/Berlin_0_1024.map",
        "movingai/random512-40-0.map",
        "images/perfect2k.png",
        "images/combo6k.png",
    ];
    read_each(settings, files)
}

/// The maps of the Moving AI benchmarks.
pub fn games(settings: &Settings) -> impl Iterator<Item = Map> {
    let files = &[
        "movingai/8room_000.map",
        "movingai/Berlin_0_1024.map",
        "movingai/maze512-1-0.map",
        "movingai/maze512-32-0.map",
        "movingai/random512-10-0.map",
        "movingai/random512-40-0.map",
    ];
    read_each(settings, files)
}

fn read_each(settings: &Settings, files: &'static [&str]) -> impl Iterator<Item = Map> {
    if settings.data.is_none() {
        eprintln!("no --data folder: the real maps are left out");
    }
    let files = files.iter().filter(|file| file.contains(&settings.only));
    files.filter_map(|file| Some(read(&settings.data.as_ref()?.join(file))))
}

fn rooms(name: &str, side: usize, _: u64) -> Map {
    Map::drawn(name, side, side, |row, col| row % 32 == 31 || col % 32 == 31)
}

/// Rectangles of up to 128 cells a side, dropped until they could cover the map once.
fn blocks(name: &str, side: usize, seed: u64) -> Map {
    let (mut map, mut rng) = (Map::drawn(name, side, side, |_, _| false), Rng::with_seed(seed));
    let mut dropped = 0;
    while dropped < side * side {
        let [rows, cols] = [(); 2].map(|()| {
            let start = rng.usize(..side);
            start..side.min(start + rng.usize(8..=128))
        });
        dropped += rows.len() * cols.len();
        rows.for_each(|row| map.walls[row * side..][cols.clone()].fill(1));
    }
    map
}

/// The rivals need a byte a cell, which the product's readers never hold.
fn read(path: &Path) -> Map {
    let name = path.file_name().unwrap().to_string_lossy();
    if name.ends_with(".map") {
        let text = std::fs::read_to_string(path).expect("cannot read a map");
        let lines: Vec<_> = text.lines().skip(4).map(str::as_bytes).collect();
        return Map::drawn(&name, lines.len(), lines[0].len(), |row, col| {
            !b".GS".contains(&lines[row][col])
        });
    }
    let mut decoder =
        png::Decoder::new(BufReader::new(File::open(path).expect("cannot open a maze")));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let mut reader = decoder.read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut pixels).unwrap();
    let is_dark = |row, col| pixels[row * frame.line_size + col * frame.color_type.samples()] < 128;
    Map::drawn(&name, frame.height as usize, frame.width as usize, is_dark)
}

/// Shapes that are hard on one kernel or another, each of about `cells` cells.
pub fn hard_shapes(cells: usize, seed: u64) -> impl Iterator<Item = Map> {
    let side = cells.isqrt() | 1;
    let spiral = move |row: usize, col: usize| {
        let ring = row.min(col).min(side - 1 - row).min(side - 1 - col);
        // Each ring is cut just below its top left corner, which joins it to the next.
        (ring % 2 == 1) != (col == ring && row == ring + 1)
    };
    (0..10).map(move |shape| match shape {
        0 => Map { target: side * side / 2, ..Map::drawn("spiral", side, side, spiral) },
        1 => Map::drawn("comb", side, side, |row, col| row > 0 && col % 2 == 1),
        2 => Map::drawn("checkerboard", side, side, |row, col| (row + col) % 2 == 1),
        3 => Map::drawn("all walls", side, side, |_, _| true),
        4 => Map::random("1xN", 1, cells, 50, seed),
        5 => Map::random("Nx1", cells, 1, 50, seed),
        6 => Map::random("2xN", 2, cells / 2, 50, seed),
        7 => Map::random("Nx2", cells / 2, 2, 50, seed),
        8 => Map::random("Nx3", cells / 3, 3, 50, seed),
        _ => Map::random("Nx4", cells / 4, 4, 50, seed),
    })
}
