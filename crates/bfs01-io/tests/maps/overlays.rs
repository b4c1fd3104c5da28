//! Masks and labels, and whether they line up with a map.

use bfs01_io::map::{Georeference, MapReader};
use bfs01_io::{Input, Result};

use crate::{fixture, fixture_cost};

fn mask(content: impl Into<Vec<u8>>) -> Vec<usize> {
    let overlay = MapReader::new().read_mask(Input::bytes("mask", content)).unwrap();
    overlay.mask().unwrap().iter().collect()
}

fn labels(content: impl Into<Vec<u8>>) -> Result<Vec<u32>> {
    MapReader::new().read_labels(Input::bytes("labels", content))?.labels()
}

fn asc(x: f64, cell_size: f64, cols: usize) -> Input {
    let header = format!("ncols {cols}\nnrows 1\nxllcorner {x}\nyllcorner 0\ncellsize {cell_size}");
    Input::bytes("file.asc", format!("{header}\n{}", "1 ".repeat(cols)))
}

#[test]
fn a_mask_is_all_that_is_neither_zero_nor_missing() {
    assert_eq!(mask("0,0.5,-3\n0,nan,0.0\n"), [1, 2]);
    assert_eq!(mask(".#~\n .S\n"), [1, 2, 5]);
    let is_zero = |&cell: &usize| fixture_cost(cell / 21, cell % 21) == 0;
    assert_eq!(mask(fixture("picture-grey.png")), Vec::from_iter((0..19 * 21).filter(is_zero)));
}

#[test]
fn labels_are_whole_numbers() {
    assert_eq!(labels("11#\n. 2\n").unwrap(), [1, 1, 0, 0, 0, 2]);
    assert_eq!(labels("[[2147483647, null, 7.0]]").unwrap(), [i32::MAX as u32, 0, 7]);
    let expected = Vec::from_iter((0..19 * 21).map(|cell| fixture_cost(cell / 21, cell % 21)));
    assert_eq!(labels(fixture("array-lzw.tif")).unwrap(), expected);
    for bad in ["[[1, -1]]", "[[1, 1.5]]", "[[1, 2147483648]]", "1A"] {
        assert!(labels(bad).unwrap_err().cause().contains("is no label"), "{bad}");
    }
    assert!(labels(fixture("picture-colour.png")).unwrap_err().cause().contains("colour"));
    assert!(labels(fixture("picture-grey.jpg")).unwrap_err().cause().contains("JPEG"));
}

#[test]
fn an_overlay_must_lie_where_the_map_does() {
    let map = MapReader::new().read(asc(100.0, 10.0, 3)).unwrap();
    let laid = |input| MapReader::new().read_mask(input).unwrap().check_fits(&map);
    assert_eq!(laid(asc(100.01, 10.0, 3)).unwrap(), None);
    assert!(laid(Input::bytes("bare", "111")).unwrap().unwrap().contains("no georeference"));
    for (input, cause) in [
        (asc(100.0, 10.0, 4), "it has 1 x 4 cells, but the map has 1 x 3"),
        (asc(105.0, 10.0, 3), "top left corner is at (105.0, 10.0), but the map's is at (100.0,"),
        (asc(100.0, 10.4, 3), "top right corner"),
    ] {
        let error = laid(input).unwrap_err().to_string();
        assert!(error.starts_with("file.asc: ") && error.contains(cause), "{error}");
    }
}

#[test]
fn coordinate_systems_must_agree() {
    let place = Georeference::new([0.0, 1.0, 0.0, 0.0, 0.0, -1.0], 2, 2).unwrap();
    let zone = |code| place.clone().with_wkt(&format!(r#"PROJCS["UTM",ID["EPSG",{code}]]"#));
    zone(32632).check_lines_up(&place).unwrap();
    let error = zone(32632).check_lines_up(&zone(32633)).unwrap_err();
    assert_eq!(error.cause(), "its coordinate system is EPSG:32632, but the map's is EPSG:32633");
}
