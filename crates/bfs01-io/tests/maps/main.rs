//! Reading maps, and writing what was found on them.

#![allow(deprecated, reason = "`Audience` has to keep working")]

mod arrays;
mod keys;
mod overlays;
mod pictures;
mod presets;
mod rendering;
mod ros;
mod scale;
mod sidecars;
mod typed;
mod writers;

use std::fs;
use std::path::PathBuf;

use bfs01::Grid;
use bfs01_io::map::{Map, MapReader};
use bfs01_io::{Error, Input};

/// What every array in `fixtures/` holds. In its pictures, the zeros are dark.
fn fixture_cost(row: usize, col: usize) -> u32 {
    ((row * 7 + col * 3 + row * col) % 5) as u32
}

/// The names and contents of the fixtures whose names start with `prefix`.
fn fixtures(prefix: &str) -> Vec<(String, Vec<u8>)> {
    let folder = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/maps/fixtures");
    let names = fs::read_dir(&folder)
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let found: Vec<_> = names
        .filter(|name| name.starts_with(prefix))
        .map(|name| (name.clone(), fs::read(folder.join(name)).unwrap()))
        .collect();
    assert!(!found.is_empty(), "no fixture is named {prefix}");
    found
}

fn fixture(name: &str) -> Vec<u8> {
    fixtures(name).remove(0).1
}

/// Checks a grid against a formula, at the size of the fixtures.
#[track_caller]
fn assert_holds(name: &str, grid: &Grid, expected: impl Fn(usize, usize) -> Option<u32>) {
    assert_eq!(grid.shape(), [19, 21], "{name}");
    for cell in (0..grid.len()).map(|index| grid.cell(index)) {
        assert_eq!(grid.value(cell), expected(cell.row(), cell.col()), "{name} at {cell}");
    }
}

/// A reader with some `KEY=COST` rules.
fn with_costs(rules: &[&str]) -> MapReader {
    rules.iter().map(|rule| rule.parse().unwrap()).fold(MapReader::new(), MapReader::cost)
}

#[track_caller]
fn read(reader: &MapReader, content: impl AsRef<[u8]>) -> Map {
    match reader.read(Input::bytes("map", content.as_ref())) {
        Ok(map) => map,
        Err(error) => panic!("{error}, reading {:?}", String::from_utf8_lossy(content.as_ref())),
    }
}

#[track_caller]
fn refusal(reader: &MapReader, content: impl AsRef<[u8]>) -> Error {
    match reader.read(Input::bytes("map", content.as_ref())) {
        Ok(map) => {
            panic!("{:?} was read as {}", String::from_utf8_lossy(content.as_ref()), show(&map))
        }
        Err(error) => error,
    }
}

/// The costs as `0 1/x 2`: rows end in slashes, and `x` is blocked.
fn show(map: &Map) -> String {
    let grid = map.grid();
    let cost = |index| grid.value(grid.cell(index)).map_or("x".into(), |cost| cost.to_string());
    let costs: Vec<String> = (0..grid.len()).map(cost).collect();
    let rows: Vec<_> =
        costs.chunks(*grid.shape().last().unwrap()).map(|row| row.join(" ")).collect();
    rows.join("/")
}

/// Checks that each content is refused with a message that starts as given, after the file's name.
#[track_caller]
fn assert_refused<C: AsRef<[u8]>>(cases: &[(C, &str)]) {
    for (content, start) in cases {
        let message = refusal(&MapReader::new(), content).to_string();
        assert!(message.starts_with(&format!("map{start}")), "expected {start:?}, got {message:?}");
    }
}
