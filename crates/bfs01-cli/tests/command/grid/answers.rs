//! Known answers on small maps.

use serde_json::json;

use super::grid;

#[test]
fn costs() {
    for (map, args, cost) in [
        ("0001/1111/0100", "", "1"),
        ("100", "", "0"),
        ("1", "", "0"),
        ("00000/11110/00000/01111/00000", "", "0"),
        ("G#.S#E", "--cost #=3", "3"),
        ("S#.#G", "--to 0,2", "1"),
        ("S#.#G", "--from 0,2", "1"),
        ("#####/#####/##S##/#####/#####", "--to border", "2"),
        ("9 1 1 7 1 3", "--from value:9 --from value:3 --to value:7 --cost 7=0", "1"),
        ("01010", "--from 0,0 --from 0,4 --start-cost 0 --start-cost 5 --to 0,4", "2"),
        ("..#/.#./#..", "", "1"),
        ("..#/.#./#..", "--neighbors 8", "0"),
        ("..#/.#./#..", "--neighbors 8 --cost #=blocked", "0"),
        ("S.####.G", "--pay-for borders", "2"),
        ("aabbcc/aabbcc", "--pay-for borders", "2"),
        (".#./.../.#.", "--pay-for turns", "2"),
        ("[[[0,1],[1,1]],[[1,1],[1,0]]]", "", "2"),
        ("[[[0,1],[1,1]],[[1,1],[1,0]]]", "--neighbors 18", "1"),
        ("[[[0,1],[1,1]],[[1,1],[1,0]]]", "--neighbors 26 --from 1,1,1 --to 0,0,0", "0"),
        ("P2 3 1 255 255 100 255", "--threshold 50", "0"),
        ("P2 3 1 255 255 100 255", "--invert --cost 100=4", "5"),
        ("2 2/0 1/1 0", "--size-line no", "1"),
        ("0 -1 0", "--cost -1=7", "7"),
    ] {
        assert_eq!(grid(map, &format!("-q --verify {args}")).ok(), cost, "{map} {args}");
    }
}

#[test]
fn no_path_is_minus_one_with_status_1() {
    for (map, args) in [
        ("S#G", "--cost #=blocked"),
        ("..#", "--cost #=blocked"),
        ("0111", "--max-cost 2"),
        ("..#/.#./#..", "--neighbors 8 --no-corner-cutting --cost #=blocked"),
        ("S#G", "--pay-for turns"),
    ] {
        assert_eq!(grid(map, &format!("-q --verify {args}")).exited(1), "-1", "{map} {args}");
    }
}

#[test]
fn the_cheapest_path_does_not_wander() {
    let field = vec!["0".repeat(20); 20].join("/");
    let answer = grid(&field, "--from 10,2 --to 10,17 --json").json(0);
    assert_eq!((&answer["cost"], &answer["steps"]), (&json!(0), &json!(15)));
}

#[test]
fn the_fewest_turns_come_with_the_fewest_steps() {
    let answer = grid("000/000/000", "--pay-for turns --json").json(0);
    assert_eq!((&answer["cost"], &answer["steps"]), (&json!(1), &json!(4)));
}

#[test]
fn distances_keep_to_the_limit_and_to_every_digit() {
    assert_eq!(grid("0111", "--from 0,0 --max-cost 1 --distances -").ok(), "0,1,-1,-1");
    assert_eq!(grid("0 16777216 1 1", "--distances -").ok(), "0,16777216,16777217,16777218");
    assert_eq!(grid("0 4294967295 4294967295", "--distances -").ok(), "0,4294967295,8589934590");
}

#[test]
fn json_has_the_path_and_what_it_paid() {
    let answer = grid("010", "--json").json(0);
    assert_eq!(answer["path"], json!([[0, 0], [0, 1], [0, 2]]));
    assert_eq!(answer["paid"], json!([{"from": [0, 0], "to": [0, 1], "cost": 1}]));
    assert_eq!(grid("[[[0]],[[0]]]", "--json").json(0)["path"], json!([[0, 0, 0], [1, 0, 0]]));
}

#[test]
fn the_report_draws_a_small_map_and_says_how_it_was_read() {
    let report = grid("4 2/S.#G/~~#.", "--cost ~=blocked").ok();
    for part in [
        "0,1 > 0,2 costs 1",
        "drawn map, 2 x 4 cells",
        "line 1 is the size, width first",
        "\nS*XG\n@@#.\n",
    ] {
        assert!(report.contains(part), "no {part:?} in {report}");
    }
    assert!(!grid(&"0".repeat(101), "").ok().contains("* path"));
}

#[test]
fn a_guess_is_told_even_without_a_report() {
    let ran = grid("2 2/0 1/1 0", "-q");
    assert!(
        ran.stderr.contains("read as a size") && ran.stderr.contains("--size-line no"),
        "{ran:?}"
    );
    assert_eq!(ran.ok(), "1");
}

#[test]
fn explain_shows_the_deque() {
    let explanation = grid("01/00", "--explain -q").ok();
    assert!(
        ["front", "back", "1,1"].iter().all(|word| explanation.contains(word)),
        "{explanation}"
    );
}
