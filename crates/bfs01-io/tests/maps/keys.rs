//! Cost rules, located cells and regions.

use bfs01::{Cell, GridPayFor};
use bfs01_io::map::{CostRule, MapReader};

use crate::{fixture, read, refusal, show, with_costs};

#[test]
fn rules_set_characters_values_and_ranges() {
    for (rules, content, expected) in [
        (&["~=5", "#=blocked"][..], "S~#.G", "0 5 x 0 0"),
        (&["space=2", "==3", ".=4"], "# =.", "1 2 3 4"),
        (&["other=7", "~=1"], "S~#.xG", "0 1 7 7 7 0"),
        (&["G=3"], "S.G", "0 0 3"),
        (&["é=300", "木=70000"], ".é木", "0 300 70000"),
        (&["1=BLOCKED"], "012", "0 x 2"),
        (&["20..29=1", "other=0"], "19 20 29 30", "0 1 1 0"),
        (&["25=9", "0..99=2", "20..29=1"], "5 20 25", "2 1 9"),
        (&["..-1=blocked", "0..0.5=0", "100..=8"], "-3 0.25 7 inf", "x 0 7 8"),
        (&["nodata=blocked", "other=1"], "[[null, 5]]", "x 1"),
    ] {
        assert_eq!(show(&read(&with_costs(rules), content)), expected, "{rules:?}");
    }
}

#[test]
fn rules_are_written_as_they_are_read() {
    for text in
        ["#=1", "space=0", "-5..2.5=blocked", "..3=1", "7..=2", "#ff8800=4", "other=0", "unknown=9"]
    {
        assert_eq!(text.parse::<CostRule>().unwrap().to_string(), text);
    }
    for text in ["#", "=1", "wall=1", "9..1=0", "..=1", "#12=1", "#=-1", "#=0.5", "#=4294967296"] {
        assert!(text.parse::<CostRule>().is_err(), "{text}");
    }
}

#[test]
fn a_setting_that_cannot_take_effect_is_an_error() {
    let (png, npy) = (fixture("picture-bits.png"), fixture("array-u1.npy"));
    for (reader, content, cause) in [
        (with_costs(&["occupied=1"]), &b".#"[..], "does not apply"),
        (with_costs(&["#ff0000=1"]), &npy, "does not apply"),
        (with_costs(&["#=1"]), &png, "does not apply"),
        (with_costs(&["#=1", "#=2"]), b".#", "contradict"),
        (with_costs(&["other=1"]).invert(true), &png, "no pixel to invert"),
        (MapReader::new().threshold(9), b".#", "only a picture"),
        (MapReader::new().invert(true), &npy, "only a picture"),
        (MapReader::new().size_line(true), b"[[0]]", "size line"),
        (MapReader::new().size_line(true), b"#.\n", "expected a size"),
        (MapReader::new().locate("other"), b".#", "name the value"),
    ] {
        let error = refusal(&reader, content);
        assert!(error.cause().contains(cause), "{error}");
    }
}

#[test]
fn the_costs_given_and_the_rules_unused_are_reported() {
    let map = read(&with_costs(&["~=5", "x=2"]), "#~.");
    assert_eq!(map.notes(), ["costs: .=0 #=1 ~=5"]);
    assert_eq!(map.warnings(), ["no cell takes its cost from x=2"]);
}

#[test]
fn cells_are_located_by_what_they_hold_not_by_their_cost() {
    let map = read(&with_costs(&["other=0"]).locate("2..3").locate("7"), "2 7 1\n0 3 7\n");
    assert_eq!(map.located("2..3"), [(0, 0), (1, 1)].map(Cell::from));
    assert_eq!(Vec::from_iter(map.located_mask("7").unwrap().iter()), [1, 5]);
    assert_eq!(map.located("7"), [(0, 1), (1, 2)].map(Cell::from));

    let map = read(&MapReader::new().locate("#0000aa"), fixture("picture-palette.png"));
    let dark: Vec<_> = (0..19 * 21)
        .map(|index| map.grid().cell(index))
        .filter(|&cell| map.grid().value(cell) == Some(1))
        .collect();
    assert_eq!(map.located("#0000aa"), dark);
}

#[test]
fn borders_take_any_value_as_a_region() {
    for (rules, content, expected) in [
        (&[][..], "aab~b", "0 0 1 2 1"),
        (&[], "S. ##G", "0 0 0 1 1 0"),
        (&[], "ABSEG", "0 1 2 3 4"),
        (&[], "-1 0.5 -1 9e99", "0 1 0 2"),
        (&["21..29=20", "0=blocked"], "11 21 22 0", "0 1 1 x"),
    ] {
        assert_eq!(
            show(&read(&with_costs(rules).pay_for(GridPayFor::Borders), content)),
            expected,
            "{content}"
        );
    }
    assert!(read(&MapReader::new().pay_for(GridPayFor::Borders), "ABSEG").starts().is_empty());
}

#[test]
fn a_picture_has_a_region_for_each_colour_unless_it_is_noisy_or_has_a_threshold() {
    let borders = MapReader::new().pay_for(GridPayFor::Borders);
    let greys = "P2 4 1 255 0 60 200 255";
    assert_eq!(show(&read(&borders, greys)), "0 1 2 3");
    assert_eq!(show(&read(&borders.clone().threshold(100), greys)), "0 0 1 1");
    assert_eq!(
        show(&read(&borders, fixture("picture-grey.jpg"))),
        show(&read(&borders, fixture("picture-grey.png")))
    );
}
