//! Every map format. The last byte picks the options.
//!
//! Seed it with `crates/bfs01-io/tests/maps/fixtures` and `examples`, and pass `-dict=fuzz/map.dict`.

#![no_main]

use bfs01::{Claim, GridPayFor, Query};
use bfs01_io::map::{Array, ArrayFormat, Map, MapReader};
use bfs01_io::{Input, printable};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // A ROS map names a file to open, which must not be a device that never ends.
    if bytes.windows(4).any(|window| window == b"dev/") {
        return;
    }
    let reader = reader(bytes.last().copied().unwrap_or(0)).max_cells(1 << 14);
    let input = || Input::bytes("fuzz", bytes).max_unzipped(1 << 20);
    if let (Ok(mask), Ok(labels)) = (reader.read_mask(input()), reader.read_labels(input())) {
        assert_eq!(mask.mask().unwrap().len(), labels.regions().unwrap().mask().len());
    }
    match reader.read(input()) {
        Ok(map) => check(&map),
        Err(error) => assert_eq!(printable(error.cause()), error.cause()),
    }
});

fn reader(options: u8) -> MapReader {
    let reader = MapReader::new();
    match options % 16 {
        1 | 2 => reader.cost("other=1".parse().unwrap()),
        3 => reader.pay_for(GridPayFor::Borders),
        4 => reader.cost("..1=blocked".parse().unwrap()).locate("0..9"),
        5 => reader.size_line(true),
        6 => reader.size_line(false),
        7 => reader.scale("0.4".parse().unwrap()),
        8 => reader.cost("1=blocked".parse().unwrap()).radius(1.5),
        _ => reader,
    }
}

/// A small map can be searched, and what is found can be written with its georeference.
fn check(map: &Map) {
    let grid = map.grid();
    if grid.len() > 500 || grid.value(grid.cell(0)).is_none() {
        return;
    }
    let query = Query::new().source(grid.cell(0));
    let distances = grid.distances(&query).unwrap();
    grid.verify(&query, Claim::Distances(&distances)).unwrap();
    if let Some(georeference) = map.georeference() {
        let array = Array::distances(grid.shape(), distances.values());
        array.georeference(Some(georeference)).write(ArrayFormat::Tif, Vec::new()).unwrap();
    }
}
