//! Arrows, and the settings that shape a grid's moves.

use bfs01::{Arrow, GridPayFor, Hex, Query, Wrap};
use bfs01_io::map::MapReader;

use crate::{read, refusal, with_costs};

fn arrows(rules: &[&str]) -> MapReader {
    with_costs(rules).pay_for(GridPayFor::Arrows)
}

/// The cells in reading order: `.` has no arrow, and `#` is blocked.
fn symbols(reader: &MapReader, content: &str) -> String {
    let grid = read(reader, content).into_grid();
    let symbol = |value| Arrow::from_value(value).map_or('.', Arrow::symbol);
    (0..grid.len()).map(|index| grid.value(grid.cell(index)).map_or('#', symbol)).collect()
}

#[test]
fn arrows_read_alike_however_they_are_written() {
    for content in [
        "<>\nv^\n",
        "2 2\n<>\nV^\n",
        "←→\n↓↑\n",
        "LR\nDU\n",
        "Belts\nLR\nDU\n",
        "<,>\nv,^\n",
        "21\n34\n",
        "[[2,1],[3,4]]",
        r#"["<>", "v^"]"#,
    ] {
        assert_eq!(symbols(&arrows(&[]), content), "<>v^", "{content}");
    }
    assert_eq!(read(&arrows(&[]), "21\n34\n").notes(), ["1 right, 2 left, 3 down, 4 up"]);
}

#[test]
fn walls_are_blocked_and_the_floor_has_no_arrow() {
    assert_eq!(symbols(&arrows(&[]), "S>#. G\n"), ".>#...");
    assert_eq!(symbols(&arrows(&[]), "10\n"), ">.");
    assert_eq!(symbols(&arrows(&["#=0", "v=blocked", "other=blocked"]), "S>#v@\n"), ".>.##");
    let map = read(&arrows(&[]), "S>v\n##<\nG<<\n");
    let query = Query::between(map.starts()[0], map.goals()[0]);
    assert_eq!(map.grid().cost(&query).unwrap(), Some(2));
}

#[test]
fn what_is_no_arrow_is_refused() {
    for (reader, content, start) in [
        (arrows(&[]), b">>\n>@\n".to_vec(), "map:2:2: '@' is not an arrow"),
        (arrows(&[]), b"1,2,4\n1,8,1\n".to_vec(), "map:2:3: '8' is not an arrow"),
        (arrows(&["#=1"]), b">#\n".to_vec(), "map: where arrows are paid for"),
        (arrows(&[]).scale("2".parse().unwrap()), b">#\n".to_vec(), "map: arrows have no costs"),
        (arrows(&[]), b"P1 2 1 0 1".to_vec(), "map: a map of this format holds no arrows"),
    ] {
        let message = refusal(&reader, content).to_string();
        assert!(message.starts_with(start), "{message}");
    }
}

#[test]
fn the_moves_reach_the_grid_from_text_and_from_binary() {
    for content in [b"010\n000\n".to_vec(), b"P5 2 2 255 abcd".to_vec()] {
        let grid = read(&MapReader::new().hex(Hex::OddQ).turn_cost(2), &content).into_grid();
        assert_eq!((grid.hex(), grid.turn_cost()), (Some(Hex::OddQ), 2));
        let moves = [((0, 1), 0), ((1, 0), 3)];
        let grid = read(&MapReader::new().moves(moves).wrap(Wrap::Both), &content).into_grid();
        assert_eq!((grid.stated_moves(), grid.wrap()), (Some(&moves[..]), Wrap::Both));
        let clash = refusal(&MapReader::new().hex(Hex::OddQ).moves(moves), &content).to_string();
        assert!(clash.contains("hex") && clash.contains("moves"), "{clash}");
    }
}
