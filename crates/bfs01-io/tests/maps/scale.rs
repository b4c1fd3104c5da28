//! Fractional costs, multiplied and rounded.

use bfs01::GridPayFor;
use bfs01_io::Scale;
use bfs01_io::map::MapReader;

use crate::{assert_holds, fixture, fixture_cost, read, refusal, show, with_costs};

fn scaled(rules: &[&str], factor: f64) -> MapReader {
    with_costs(rules).scale(Scale::new(factor).unwrap())
}

#[test]
fn the_files_costs_are_scaled_and_the_rules_are_not() {
    let map = read(&scaled(&["9=4", "nodata=blocked"], 10.0), "0,0.25,1.26\n2,9,nan\n");
    assert_eq!(show(&map), "0 2 13/20 4 x");
    assert!(map.notes().concat().contains("multiplied by 10 and rounded; 0 non-zero"));
    assert_eq!(show(&read(&scaled(&[], 3.0), "S#2.G")), "0 3 6 0 0");
}

#[test]
fn every_cell_that_became_free_is_counted() {
    let map = read(&scaled(&[], 0.5), "0110\n1121\n");
    assert!(map.warnings()[0].ends_with("5 non-zero costs became free"));
    let ones = (0..19 * 21).filter(|i| fixture_cost(i / 21, i % 21) == 1).count();
    for name in ["array-u1.npy", "array-tiles.tif"] {
        let map = read(&scaled(&[], 0.4), fixture(name));
        assert_holds(name, map.grid(), |row, col| {
            Some([0, 0, 1, 1, 2][fixture_cost(row, col) as usize])
        });
        assert!(map.warnings()[0].ends_with(&format!("; {ones} non-zero costs became free")));
    }
}

#[test]
fn what_no_scale_makes_a_cost_is_refused_with_its_place() {
    for (reader, content, message) in [
        (scaled(&[], 10.0), &b"0,-0.01,0"[..], "map:1:3: the cost -0.01 is negative"),
        (
            scaled(&[], 1e10),
            &fixture("array-u1.npy"),
            "map: cell 0,1: 3 times 10000000000 is above",
        ),
        (scaled(&[], 2.0).pay_for(GridPayFor::Borders), b"01", "map: borders cost 1"),
    ] {
        let error = refusal(&reader, content).to_string();
        assert!(error.starts_with(message), "{error}");
    }
}
