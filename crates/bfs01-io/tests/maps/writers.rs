//! Arrays and GeoJSON.

use bfs01::{Grid, Query, Values};
use bfs01_io::map::{Array, ArrayFormat, MapReader, write_geojson};
use serde_json::json;

use crate::{fixture, read, show, with_costs};

fn written(array: Array<'_>, format: ArrayFormat) -> Vec<u8> {
    let mut file = Vec::new();
    array.write(format, &mut file).unwrap();
    file
}

#[test]
fn every_format_reads_back_and_rasters_mark_no_data() {
    let (narrow, wide) =
        (Values::I32(vec![0, -1, 2, 3, 4, 70_000]), Values::I64(vec![0, -1, 2, 3, 4, 1 << 40]));
    for format in [ArrayFormat::Npy, ArrayFormat::Csv, ArrayFormat::Asc, ArrayFormat::Tif] {
        let unreached =
            if matches!(format, ArrayFormat::Asc | ArrayFormat::Tif) { "nodata=9" } else { "-1=9" };
        let reader = with_costs(&[unreached, "1099511627776=8"]);
        let round_trip = |array| show(&read(&reader, written(array, format)));
        assert_eq!(round_trip(Array::distances(&[2, 3], &narrow)), "0 9 2/3 4 70000");
        assert_eq!(round_trip(Array::distances(&[2, 3], &wide)), "0 9 2/3 4 8");
        assert_eq!(round_trip(Array::mask(&[1, 3], &[true, false, true])), "1 0 1");
    }
}

#[test]
fn rasters_keep_the_georeference() {
    for name in ["array-tiles.tif", "array-point.tif"] {
        let map = read(&MapReader::new(), fixture(name));
        let array = Array::labels(&[19, 21], &[0; 19 * 21]).georeference(map.georeference());
        assert_eq!(
            read(&MapReader::new(), written(array, ArrayFormat::Tif)).georeference(),
            map.georeference()
        );
        let asc = read(&MapReader::new(), written(array, ArrayFormat::Asc));
        assert_eq!(
            asc.georeference().unwrap().transform(),
            map.georeference().unwrap().transform()
        );
    }
}

#[test]
fn an_npy_header_is_a_padded_python_literal() {
    let file = written(Array::mask(&[2], &[true, false]), ArrayFormat::Npy);
    assert!(file.starts_with(
        b"\x93NUMPY\x01\x00\x76\x00{'descr': '|b1', 'fortran_order': False, 'shape': (2, ), } "
    ));
    assert_eq!(file[127..], [b'\n', 1, 0]);
}

#[test]
fn a_shape_that_the_format_or_the_values_do_not_fit_is_an_error() {
    assert!(Array::labels(&[1, 1, 2], &[0, 0]).write(ArrayFormat::Tif, Vec::new()).is_err());
    assert!(Array::labels(&[2, 2], &[0, 0]).write(ArrayFormat::Npy, Vec::new()).is_err());
}

fn geojson(
    grid: &Grid,
    to: (usize, usize),
    georeference: Option<&bfs01_io::map::Georeference>,
) -> serde_json::Value {
    let path = grid.path(&Query::between((0, 0), to)).unwrap();
    let mut file = Vec::new();
    write_geojson(&mut file, path.as_ref(), georeference).unwrap();
    serde_json::from_slice(&file).unwrap()
}

#[test]
fn geojson_holds_the_middles_of_the_cells() {
    let map = read(&with_costs(&["other=1"]), fixture("array-lzw.tif"));
    let expected = json!({
        "type": "FeatureCollection",
        "crs": {"type": "name", "properties": {"name": "urn:ogc:def:crs:EPSG::32612"}},
        "features": [{
            "type": "Feature",
            "properties": {"cost": 1, "steps": 1},
            "geometry": {"type": "LineString", "coordinates": [[500_015, 4_099_990], [500_045, 4_099_990]]},
        }],
    });
    assert_eq!(geojson(map.grid(), (0, 1), map.georeference()), expected);
}

#[test]
fn geojson_stays_valid_with_no_steps_or_no_path() {
    let grid = read(&with_costs(&["#=blocked"]), ".#.").into_grid();
    assert_eq!(
        geojson(&grid, (0, 0), None)["features"][0]["geometry"]["coordinates"],
        json!([[0, 0], [0, 0]])
    );
    assert_eq!(geojson(&grid, (0, 2), None)["features"], json!([]));
}
