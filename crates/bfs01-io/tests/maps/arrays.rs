//! `.npy`, GeoTIFF and ESRI ASCII.

use bfs01::Cell;
use bfs01_io::ErrorKind;
use bfs01_io::map::MapReader;

use crate::{
    assert_holds, assert_refused, fixture, fixture_cost, fixtures, read, refusal, show, with_costs,
};

fn npy(dtype: &str, order: &str, shape: &str, data: &[u8]) -> Vec<u8> {
    let header =
        format!("{{'descr': '{dtype}', 'fortran_order': {order}, 'shape': ({shape}), }}\n");
    [b"\x93NUMPY\x01\x00", &(header.len() as u16).to_le_bytes()[..], header.as_bytes(), data]
        .concat()
}

#[test]
fn values_are_costs_in_every_type_order_and_layout() {
    for (name, content) in fixtures("array-") {
        let map = read(&MapReader::new(), content);
        assert_holds(&name, map.grid(), |row, col| Some(fixture_cost(row, col)));
        if name.ends_with(".tif") {
            let georeference = map.georeference().unwrap();
            assert_eq!(
                georeference.transform(),
                [500_000.0, 30.0, 0.0, 4_100_000.0, 0.0, -20.0],
                "{name}"
            );
            assert_eq!(georeference.epsg(), Some(32612), "{name}");
        }
    }
}

#[test]
fn no_data_is_blocked_and_changes_only_by_its_own_key() {
    let is_hole = |row, col| row < 16 && col < 16;
    for (name, content) in fixtures("hole-") {
        let map = read(&with_costs(&["other=1", "..0=1"]), &content);
        assert_holds(&name, map.grid(), |row, col| (!is_hole(row, col)).then_some(1));
        let map = read(&with_costs(&["nodata=9"]), &content);
        assert_holds(&name, map.grid(), |row, col| {
            Some(if is_hole(row, col) { 9 } else { fixture_cost(row, col) })
        });
    }
}

#[test]
fn fortran_order_is_turned_into_rows_across_several_bands() {
    for (layers, rows, cols) in [(1, 700, 500), (9, 170, 220), (2, 3, 4)] {
        let cost =
            |layer: usize, row: usize, col: usize| (layer * 1_000_000 + row * 1000 + col) as u32;
        let stored = (0..layers * rows * cols)
            .map(|i| cost(i % layers, i / layers % rows, i / layers / rows));
        let data: Vec<u8> = stored.flat_map(u32::to_le_bytes).collect();
        let map = read(
            &MapReader::new(),
            npy("<u4", "True", &format!("{layers}, {rows}, {cols}"), &data),
        );
        for cell in (0..map.grid().len()).map(|index| map.grid().cell(index)) {
            assert_eq!(
                map.grid().value(cell),
                Some(cost(cell.layer().unwrap(), cell.row(), cell.col()))
            );
        }
    }
}

#[test]
fn a_decimal_key_picks_its_single_precision_value() {
    let content = npy("<f4", "False", "1, 2", [0.1_f32, 0.3].map(f32::to_le_bytes).as_flattened());
    assert_eq!(show(&read(&with_costs(&["0.1=5", "0.2..0.3=6"]), content)), "5 6");
}

#[test]
fn bad_arrays_are_refused_with_their_cell_and_cause() {
    let pair = |second: f64| {
        npy("<f8", "False", "2, 1", [0.0, second].map(f64::to_le_bytes).as_flattened())
    };
    assert_refused(&[
        (pair(-2.0), ": cell 1,0: the cost -2 is negative"),
        (pair(0.5), ": cell 1,0: the cost 0.5 is not a whole number"),
        (pair(f64::NAN), ": cell 1,0: NaN"),
        (pair(f64::INFINITY), ": cell 1,0: the cost inf is above"),
        (npy("|i1", "False", "2, 1, 1", &[0, 0xff]), ": cell 1,0,0: the cost -1"),
        (npy("|u1", "False", "3,", &[0; 3]), ": a map has 2 or 3 axes"),
        (npy("|u1", "False", "0, 3", &[]), ": the map is empty"),
        (npy("|O", "False", "1, 1", &[0; 8]), ": the dtype"),
        (npy("<c8", "False", "1, 1", &[0; 8]), ": the dtype"),
        (npy("|u1", "Maybe", "1, 1", &[0]), ": the header is damaged"),
        (npy("|b1", "False", "30000, 30000", &[0]), ": the file is truncated"),
    ]);
    let huge = npy("|b1", "False", "4294967296, 4294967296", &[]);
    assert_eq!(refusal(&MapReader::new(), huge).kind(), ErrorKind::Limit);
    assert_eq!(
        refusal(&MapReader::new().max_cells(398), fixture("array-tiles.tif")).kind(),
        ErrorKind::Limit
    );
}

const HEADER: &str = "ncols 3\nnrows 2\nxllcorner 100\nyllcorner 50\ncellsize 10\n";

#[test]
fn esri_headers_vary_and_ncols_ends_the_rows() {
    for content in [
        &format!("{HEADER}0 -9999 2\n3 4 5\n"),
        &format!("{HEADER}NODATA_value -9999.000\n0 -9999\n2 3.0\n\n4 5"),
        &format!("{HEADER}nodata_value nan\n0 nan 2 3 4 5\n"),
        &format!("{HEADER}NODATA_value -3.40282e+38\n0 -3.4028234663852886e+38 2 3 4 5\n"),
        "NROWS\t2\r\nNCOLS\t3\r\nXLLCENTER 105\r\nYLLCENTER 55,0\r\nDX 10\r\nDY 10\r\nNODATA_VALUE 1\r\n 0 1 2\r\n 3 4 5\r\n",
    ] {
        let map = read(&MapReader::new(), content);
        assert_eq!(show(&map), "0 x 2/3 4 5");
        assert_eq!(map.georeference().unwrap().transform(), [100.0, 10.0, 0.0, 70.0, 0.0, -10.0]);
    }
    assert_refused(&[
        (format!("{HEADER}0 1 2\n3 4\n"), ": the file is truncated"),
        (format!("{HEADER}0 1 2\n3 4 5 6\n"), ":7:7: this value is past"),
        (format!("{HEADER}0 1 2\n3 x 5\n"), ":7:3: "),
        (format!("{HEADER}ncols 3\n"), ":6: ncols is given twice"),
        (HEADER.replace("cellsize 10", "cellsize 0"), ": the georeference needs"),
        (HEADER.replace("cellsize 10", "cellsize -10"), ": the cell size is negative"),
        (HEADER.replace("cellsize 10\n", ""), ": the header needs"),
        ("ncols 3\n0 1 2\n".into(), ": the header lacks nrows"),
    ]);
}

#[test]
fn points_fall_in_cells_and_the_edge_belongs_to_the_map() {
    let map = read(&MapReader::new(), format!("{HEADER}0 0 0 0 0 0"));
    let georeference = map.georeference().unwrap();
    for (x, y, cell) in [
        (100.0, 70.0, Some((0, 0))),
        (119.9, 59.9, Some((1, 1))),
        (130.0, 50.0, Some((1, 2))),
        (99.9, 60.0, None),
        (110.0, 70.1, None),
        (f64::NAN, 60.0, None),
    ] {
        assert_eq!(georeference.cell_at(x, y), cell.map(Cell::from), "{x},{y}");
    }
    assert_eq!(georeference.center((1, 2).into()), (125.0, 55.0));
}

#[test]
fn no_data_may_be_a_word() {
    let map = read(&MapReader::new(), format!("{HEADER}NODATA_value null\nnull 1 2\n3 NULL 5"));
    assert_eq!(show(&map), "x 1 2/3 x 5");
}

#[test]
fn a_grass_header_is_no_title() {
    let header = "north: 45:30N\nsouth: 0:30S\neast: 1:00:36E\nwest: 2W\nrows: 2\ncols: 2\n";
    for rest in ["* 1\n2 3", "null: 0\n0 1\n2 3", "type: int\nnull: null\nnull 1 2 3"] {
        let map = read(&MapReader::new(), format!("{header}{rest}"));
        assert_eq!(show(&map), "x 1/2 3");
        assert_eq!(map.georeference().unwrap().transform(), [-2.0, 1.505, 0.0, 45.5, 0.0, -23.0]);
        assert!(map.warnings().is_empty());
    }
    let map = read(&MapReader::new(), format!("{header}multiplier: 2\n0 1 2 3"));
    assert!(map.warnings()[0].contains("scale 2"));
    assert_eq!(
        show(&read(&MapReader::new(), "North wing\nSouth gate\nEast door\n01\n10")),
        "0 1/1 0"
    );
}

#[test]
fn npy_headers_are_taken_as_numpy_takes_them() {
    assert_eq!(
        show(&read(&MapReader::new(), npy("|b1", "False", "1L, 3L", &[0, 1, 255]))),
        "0 1 1"
    );
    assert_eq!(show(&read(&MapReader::new(), npy("=u2", "False", "1, 1", &[1, 1]))), "257");
    assert_refused(&[(npy("|u1", &"[".repeat(60_000), "1, 1", &[0]), ": the header is damaged")]);
}
