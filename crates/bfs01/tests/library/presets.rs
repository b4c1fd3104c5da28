//! A grid's presets with known answers, and what they refuse.

use bfs01::GridPayFor::{Arrows, Turns};
use bfs01::{Arrow, Claim, Error, Grid, Hex, Indexed, Line, Query, Wrap};

#[test]
fn each_hex_layout_has_its_own_neighbours() {
    let cases = [
        ("odd-r", ".##/#.#/.##"),
        ("even-r", "##./#.#/##."),
        ("odd-q", ".#./#.#/###"),
        ("even-q", "###/#.#/.#."),
        ("axial", ".##/#.#/##."),
    ];
    for (name, neighbours) in cases {
        let grid = Grid::builder(&[3, 3]).hex(name.parse().unwrap()).build(&[1u8; 9]).unwrap();
        let distances = grid.distances(&Query::new().source((1, 1))).unwrap();
        let drawn: String =
            distances.iter().map(|d| if d == Some(1) { '#' } else { '.' }).collect();
        assert_eq!((drawn, grid.neighbors()), (neighbours.replace('/', ""), 6), "{name}");
    }
}

#[test]
fn a_turn_is_paid_on_top_of_the_cells() {
    let cost = |turn_cost| {
        let grid =
            Grid::builder(&[2, 3]).turn_cost(turn_cost).build(&[0u8, 9, 0, 0, 0, 0]).unwrap();
        grid.cost(&Query::between((0, 0), (0, 2))).unwrap().unwrap()
    };
    assert_eq!([0, 4, 5].map(cost), [0, 8, 9]);
}

#[test]
fn a_volume_takes_a_turn_cost() {
    let query = Query::between((0, 0, 0), (1, 2, 3));
    for (neighbors, cost) in [(6, 26), (26, 13)] {
        let builder = Grid::builder(&[2, 3, 4]).neighbors(neighbors).turn_cost(10);
        let volume = builder.build(&[1u8; 24]).unwrap();
        let path = volume.path(&query).unwrap();
        volume.verify(&query, Claim::Path(path.as_ref())).unwrap();
        assert_eq!(path.unwrap().cost(), cost);
    }
}

#[test]
fn arrows_lead_round_a_ring() {
    let arrows: Vec<_> = "<<>>".chars().map(|c| Arrow::from_symbol(c).unwrap().value()).collect();
    let cost = |wrap| {
        let grid = Grid::builder(&[1, 4]).pay_for(Arrows).wrap(wrap).build(&arrows).unwrap();
        grid.cost(&Query::between((0, 1), (0, 3))).unwrap()
    };
    assert_eq!([Wrap::None, Wrap::Rows, Wrap::Cols].map(cost), [Some(1), Some(1), Some(0)]);
}

#[test]
fn under_turns_a_source_that_costs_says_so() {
    let grid = Grid::builder(&[1, 2]).pay_for(Turns).build_blocked(&[3u8, 3], &[false, true]);
    let refusal = |col| grid.as_ref().unwrap().cost(&Query::between((0, col), (0, 0))).unwrap_err();
    assert!(matches!(refusal(0), Error::BlockedSource { cost: Some(3), .. }));
    assert!(
        refusal(0).to_string().starts_with("the source 0,0 is blocked: it costs 3, and paying")
    );
    assert!(matches!(refusal(1), Error::BlockedSource { cost: None, .. }));
}

#[test]
fn options_that_clash_are_refused_by_name() {
    let flat = || Grid::builder(&[3, 2]);
    let (hex, right) = (|| flat().hex(Hex::OddR), [((0, 1), 0)]);
    let cases = [
        (hex().moves(right), "cannot combine hex with stated moves"),
        (hex().neighbors(8), "cannot combine hex with a number of neighbors"),
        (hex().corner_cutting(false), "cannot combine hex with a ban on corner cutting"),
        (hex().pay_for(Arrows), "cannot combine hex with paying for arrows"),
        (hex().wrap(Wrap::Both), "hex odd-r can wrap only an even number of rows, not 3"),
        (flat().moves(right).neighbors(4), "cannot combine stated moves with a number of"),
        (flat().moves(right).corner_cutting(false), "cannot combine stated moves with a ban"),
        (flat().pay_for(Turns).turn_cost(2), "cannot combine a turn cost with paying for turns"),
        (Grid::builder(&[1, 3, 2]).wrap(Wrap::Cols), "cannot combine wrap with a 3-D grid"),
        (flat().moves([]), "the stated moves are empty"),
        (flat().moves([((0, 0), 1)]), "the stated move 0,0 goes nowhere"),
        (flat().moves((1..).map(|by| ((0, by), 0))), "too many stated moves: the most is 1024"),
    ];
    for (builder, start) in cases {
        let message = builder.check().unwrap_err().to_string();
        assert!(message.starts_with(start), "{message}");
        assert_eq!(builder.build(&[0u8; 6]).unwrap_err().to_string(), message);
    }
    assert!(hex().neighbors(6).wrap(Wrap::Cols).turn_cost(1).check().is_ok());
    assert!(
        "odd".parse::<Hex>().unwrap_err().to_string().starts_with("hex is one of odd-r, even-r")
    );
}

#[test]
fn values_that_a_preset_cannot_take_are_refused() {
    let no_arrow = Grid::builder(&[1, 2]).pay_for(Arrows).build(&[4u8, 5]).unwrap_err();
    assert!(no_arrow.to_string().starts_with("cell 0,1 holds 5, which is no arrow"));
    let dear = |turn_cost| Grid::builder(&[1, 2]).turn_cost(turn_cost).build(&[0, u32::MAX - 1]);
    assert!(dear(1).is_ok());
    assert!(dear(2).unwrap_err().to_string().contains("could cost 4294967296"));
}

#[test]
fn a_target_that_plays_no_part_must_still_exist() {
    let is_outside = |error: Option<Error>| matches!(error, Some(Error::OutOfBounds { .. }));
    let (grid, query) = (Grid::new(&[1, 2], &[0u8; 2]).unwrap(), Query::between((0, 0), (0, 2)));
    assert!(is_outside(grid.distances(&query).err()) && is_outside(grid.nearest(&query).err()));
    assert!(is_outside(
        Indexed::new(2, |_: &usize| [(0, 0)]).distances(&Query::between(0, 2)).err()
    ));
    assert!(is_outside(Line::default().distances(&Query::between(0, i64::MIN)).err()));
}
