use serde_json::json;

use crate::support::*;

#[test]
fn the_ends_come_from_arguments_flags_or_standard_input() {
    assert_eq!(bfs01("line 5 17 -q").ok(), "2");
    assert_eq!(bfs01("line --from 5 --to 17 -q").ok(), "2");
    for input in ["5 17\n", "5\r\n17\r\n", "\u{feff}5,17", "\n5.0\t1.7e1\n\n"] {
        assert_eq!(piped(input, "line -q").ok(), "2", "{input:?}");
    }
}

#[test]
fn any_move_replaces_the_default_set() {
    assert_eq!(bfs01("line 5 17 -q --move *2:1 --move +1:1 --move -1:1").ok(), "4");
    assert_eq!(bfs01("line 17 5 -q --move +1:1").exited(1), "-1");
    assert_eq!(bfs01("line 10 3 -q --move /3:0 --move -1:7").ok(), "7");
    assert_eq!(bfs01("line -3 -12 -q --range -20..20").ok(), "0");
}

#[test]
fn the_order_of_the_moves_does_not_matter() {
    let moves = ["-1:1", "+1:1", "*2:0"];
    for order in [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]] {
        let flags = order.map(|index| format!("--move {}", moves[index])).join(" ");
        assert_eq!(piped("1 2\n4 6\n", &format!("line --pairs - {flags}")).ok(), "0\n1");
    }
}

#[test]
fn the_report_shows_the_moves() {
    let report = bfs01("line 3 13").ok();
    let expected = "cost    1\nsteps   3\npath    3 > 6 > 12 > 13\nmoves   *2 *2 +1\npaid    12 > 13 costs 1\n";
    assert!(report.starts_with(expected), "{report}");
}

#[test]
fn the_widest_range_costs_only_what_is_visited() {
    let range = format!("--range {}..{}", i64::MIN, i64::MAX);
    assert_eq!(bfs01(&format!("line 1 4611686018427387905 -q {range}")).ok(), "1");
    assert_eq!(
        bfs01(&format!("line {} 0 -q --move /-1:0 --move -1:0 {range}", i64::MIN)).exited(1),
        "-1"
    );

    let folder = Folder::new();
    folder.run(&format!("line 0 --max-cost 1 --move -1:1 --distances d.csv {range}")).ok();
    assert_eq!(folder.read("d.csv"), "node,cost\n-1,1\n0,0\n");
    folder.run(&format!("line 0 --distances d.npy {range}")).refused(3, &["--range"]);
}

#[test]
fn an_array_of_distances_is_as_narrow_as_it_can_be() {
    let array = |cost: u32| {
        let folder = Folder::new();
        folder.run(&format!("line 0 --range -1..1 --move +1:{cost} --distances d.npy")).ok();
        std::fs::read(folder.path("d.npy")).unwrap()
    };
    let (narrow, wide) = (array(7), array(u32::MAX));
    assert!(String::from_utf8_lossy(&narrow).contains("'<i4'"));
    assert!(narrow.ends_with([-1, 0, 7].map(i32::to_le_bytes).as_flattened()));
    assert!(String::from_utf8_lossy(&wide).contains("'<i8'"));
    assert!(wide.ends_with([-1, 0, u32::MAX.into()].map(i64::to_le_bytes).as_flattened()));
}

#[test]
fn a_state_limit_is_not_no_path() {
    bfs01("line 0 99999 -q --max-states 50").refused(3, &["50 states", "--max-states"]);
    let object = bfs01("line 0 99999 --json --max-states 50").json(3);
    assert_eq!((&object["status"], &object["cost"]), (&json!("limit"), &json!(null)));
}

#[test]
fn bad_input_names_its_cause() {
    piped("", "line").refused(2, &["<stdin>", "found none"]);
    piped("5 x", "line").refused(2, &["<stdin>:1:3", "'x' is not a number"]);
    piped("5 17\n4 6", "line").refused(2, &["<stdin>:2:1", "--pairs"]);
    piped("5", "line").refused(2, &["no number to reach"]);
    bfs01("line 5 100001").refused(2, &["100001 is outside", "--range"]);
    bfs01("line 5 1.5").refused(2, &["not a whole number"]);
    bfs01("line 5 7 --range 9..1").refused(2, &["empty"]);
    bfs01("line 5 7 --move /0:1").refused(2, &["zero"]);
    bfs01("line 5 7 --move +1").refused(2, &["its cost"]);
    bfs01("line 5 7 --move +1:-1").refused(2, &["negative"]);
    bfs01("line 5 7 --move ^2:1").refused(2, &["not a move"]);
}
