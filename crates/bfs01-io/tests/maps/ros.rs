//! ROS maps.

use std::f64::consts::FRAC_PI_2;
use std::fs;

use bfs01_io::Result;
use bfs01_io::map::{Map, MapReader};

use crate::{show, with_costs};

const YAML: &str = "image: floor.pgm\nresolution: 0.5\norigin: [-1.0, 2.0, 0.0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n";

/// Reads `yaml` beside a picture of three pixels: black, ROS's grey, and nearly white.
fn read(reader: &MapReader, yaml: &str) -> Result<Map> {
    let folder = tempfile::tempdir()?;
    fs::write(folder.path().join("floor.pgm"), "P2 3 1 255 0 205 254")?;
    fs::write(folder.path().join("floor.yaml"), yaml)?;
    reader.read_path(folder.path().join("floor.yaml"))
}

#[test]
fn the_thresholds_decide_what_is_occupied_unknown_or_free() {
    assert_eq!(show(&read(&MapReader::new(), YAML).unwrap()), "1 1 0");
    let reader = with_costs(&["occupied=blocked", "unknown=5"]);
    for (yaml, expected) in [
        (YAML.to_owned(), "x 5 0"),
        (YAML.replace("0.196", "0.25"), "x 0 0"),
        (YAML.replace("negate: 0", "negate: true"), "0 x x"),
        (format!("# saved by hand\nmode: raw\n{YAML}"), "0 5 5"),
        (
            YAML.replace("[-1.0, 2.0, 0.0]", "\n  - -1\n  - 2\n  - 0\nextra: {image: no}")
                .replace("floor.pgm", "'./floor.pgm' # quoted"),
            "x 5 0",
        ),
    ] {
        assert_eq!(show(&read(&reader, &yaml).unwrap()), expected, "{yaml}");
    }
}

#[test]
fn the_origin_is_the_bottom_left_corner_and_the_map_turns_about_it() {
    let cell_at = |yaml: &str, x, y| {
        read(&MapReader::new(), yaml).unwrap().georeference().unwrap().cell_at(x, y)
    };
    assert_eq!(cell_at(YAML, 0.25, 2.25), Some((0, 2).into()));
    let turned = YAML.replace("0.0]", &format!("{FRAC_PI_2}]"));
    assert_eq!(cell_at(&turned, -1.25, 3.25), Some((0, 2).into()));
    assert_eq!(cell_at(&turned, 0.25, 2.25), None);
}

#[test]
fn bad_yaml_is_refused_with_its_cause() {
    for (yaml, message) in [
        (YAML.replace("floor.pgm", "gone.pgm"), "gone.pgm: "),
        (YAML.replace("floor.pgm", "floor.yaml"), "not a PNG, JPEG, BMP or PGM"),
        (YAML.replace("resolution: 0.5\n", ""), "lacks 'resolution'"),
        (YAML.replace(", 0.0]", "]"), ":3: 'origin' has 2 values"),
        (YAML.replace("0.5", "-0.5"), "resolution is negative"),
        (YAML.replace(']', ""), "bad YAML"),
        (format!("{YAML}mode: fancy\n"), ":7: 'mode' must be one of"),
        (YAML.to_owned() + &"# padding\n".repeat(10_000), "limited to 65536 bytes"),
    ] {
        let error = read(&MapReader::new(), &yaml).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn only_the_yaml_inverts() {
    let error = read(&MapReader::new().invert(true), YAML).unwrap_err();
    assert!(error.cause().contains("'negate'"), "{error}");
}

#[test]
fn graded_modes_cost_the_percentage_that_map_server_publishes() {
    // Grey 205 is 0.196 occupied, and 254 is 0.004.
    let scale = format!("{}mode: scale\n", YAML.replace("0.196", "0.1"));
    assert_eq!(show(&read(&MapReader::new(), &scale).unwrap()), "100 17 0");
    let reader = with_costs(&["unknown=7", "occupied=blocked", "..20=2"]);
    assert_eq!(show(&read(&reader, &scale).unwrap()), "x 2 2");
    assert_eq!(show(&read(&MapReader::new(), &format!("{YAML}mode: raw")).unwrap()), "0 100 100");
}

#[test]
fn a_yaw_that_is_no_number_is_zero() {
    for yaw in ["-nan]", "nan]", ".nan]", ".NaN]"] {
        let map = read(&MapReader::new(), &YAML.replace("0.0]", yaw)).unwrap();
        assert_eq!(map.georeference().unwrap().transform(), [-1.0, 0.5, 0.0, 2.5, 0.0, -0.5]);
    }
}

#[test]
fn unknown_that_reads_as_free_is_said() {
    let warnings = |yaml: &str| read(&MapReader::new(), yaml).unwrap().warnings().concat();
    assert!(warnings(&YAML.replace("0.196", "0.25")).contains("for unknown, reads as free"));
    assert_eq!(warnings(YAML), "");
}

#[test]
fn the_picture_is_listed_among_the_files_read() {
    let map = read(&MapReader::new(), &YAML.replace("image", "Image")).unwrap();
    assert!(matches!(map.files(), [file] if file.ends_with("floor.pgm")));
}
