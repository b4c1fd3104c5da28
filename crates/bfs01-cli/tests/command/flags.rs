//! The flags that all subcommands share, shown on the simplest.

use serde_json::json;

use crate::support::*;

#[test]
fn json_has_every_key_and_null_for_what_was_not_asked() {
    let mut found = bfs01("line 3 13 --json").json(0);
    let object = found.as_object_mut().unwrap();
    let seconds = object.remove("seconds").unwrap();
    assert!(seconds["read"].is_f64() && seconds["search"].is_f64());
    let expected = json!({
        "status": "found", "cost": 1, "steps": 3, "path": [3, 6, 12, 13],
        "paid": [{"from": 12, "to": 13, "cost": 1}], "kernel": "hashed",
    });
    assert_eq!(found, expected);

    for (args, exit, status, cost) in [
        ("3 13 --path none", 0, "found", json!(1)),
        ("3 13 --max-cost 0", 1, "no-path", json!(null)),
        ("3 --distances d.csv", 0, "done", json!(null)),
    ] {
        let object = bfs01(&format!("line {args} --json")).json(exit);
        assert_eq!((&object["status"], &object["cost"]), (&json!(status), &cost));
        for key in ["steps", "path", "paid"] {
            assert_eq!(object.get(key), Some(&json!(null)), "{args}: {key}");
        }
    }
}

#[test]
fn the_kind_of_path_may_be_given_where_none_is_shown() {
    for kind in ["fewest-steps", "any", "none"] {
        assert_eq!(bfs01(&format!("line 5 17 -q --path {kind}")).ok(), "2");
        assert_eq!(piped("5 17", &format!("line --pairs - --path {kind}")).ok(), "2");
        let done = bfs01(&format!("line 1 --range 1..2 --distances d.txt --json --path {kind}"));
        assert_eq!(done.json(0)["status"], "done");
    }
}

#[test]
fn explain_says_when_states_share_a_name() {
    assert!(piped("00", "grid --pay-for turns --explain").ok().contains("a cell and a heading"));
    let ride = piped("a b red", "graph --from a --to b --pay-for changes:3 --explain");
    assert!(ride.ok().contains("a node and a line"));
}

#[test]
fn starting_costs_go_with_their_sources() {
    let from = "line --from 16 --from 5 --to 17 -q --verify";
    assert_eq!(bfs01(&format!("{from} --start-cost 9 --start-cost 1")).ok(), "3");
    assert_eq!(bfs01(&format!("{from} --start-cost 1 --start-cost 9")).ok(), "2");
    bfs01(&format!("{from} --start-cost 1")).refused(2, &["once for each --from"]);

    assert_eq!(bfs01(&format!("line 1 2 -q --start-cost {}", u64::MAX)).ok(), u64::MAX.to_string());
    bfs01(&format!("line 1 3 -q --start-cost {}", u64::MAX)).refused(2, &["64 bits"]);
}

#[test]
fn a_target_does_not_cut_the_distances_short() {
    let folder = Folder::new();
    let args = "line 1 2 -q --range 0..7 --max-cost 1 --verify --distances d.csv";
    assert_eq!(folder.run(args).ok(), "0");
    assert_eq!(folder.read("d.csv"), "node,cost\n0,1\n1,0\n2,0\n3,1\n4,0\n5,1\n6,1\n7,-1\n");
}

#[test]
fn distances_can_take_the_place_of_the_report() {
    assert_eq!(bfs01("line 1 --range 1..2 --distances -").ok(), "node,cost\n1,0\n2,0");
}

#[test]
fn pairs_give_a_line_each_and_exit_0() {
    let folder = Folder::new().with("pairs.txt", "5 17\n0 9\n\n7 7\n");
    for flags in ["", "--threads 1", "--threads 3 --verify -q"] {
        assert_eq!(
            folder.run(&format!("line --pairs pairs.txt --max-cost 2 {flags}")).ok(),
            "2\n2\n0"
        );
    }
    assert_eq!(folder.run("line --pairs pairs.txt --max-cost 1").ok(), "-1\n-1\n0");
    piped("1 2\n3 -4\n", "line --pairs -").refused(2, &["<stdin>:2:3", "outside the range"]);
}

#[test]
fn explain_tells_each_step_and_is_cut_short_on_a_large_input() {
    let told = bfs01("line 1 2 --explain -q --range 1..3 --move +1:1 --move *2:0").ok();
    let expected = "start 1 at cost 0\npop 1 at cost 0\n  relax 2 (+1 = 1): to the back\n  \
        relax 2 (+0 = 0): to the front\n  deque [2:0 2:1]\npop 2 at cost 0\nfound 2 at cost 0\n\n0";
    assert_eq!(told, expected);

    let long = bfs01("line 99999 0 --explain -q").ok();
    assert!(long.contains("cut short after 100 pops") && long.ends_with("\n99999"), "{long}");
}

#[test]
fn flags_that_cannot_all_be_honoured_are_refused() {
    for (flags, words) in [
        ("1 2 -q --json", ["--quiet", "--json"]),
        ("1 2 --explain --json", ["--explain", "--json"]),
        ("1 2 --pairs p", ["--pairs", "a source"]),
        ("1 2 --stream", ["--pairs", "required"]),
        ("1 2 --slack 1", ["--corridor", "required"]),
        ("--pairs p --start-cost 1", ["--pairs", "--start-cost"]),
        ("--pairs p --distances d.csv", ["--pairs", "--distances"]),
        ("1 --distances - --json", ["--distances", "--json"]),
        ("1 --distances d.png", ["d.png", ".csv or .npy"]),
        ("1 2 --from 3", ["FROM", "--from"]),
    ] {
        let folder = Folder::new();
        folder.run(&format!("line {flags}")).refused(2, &words);
        assert!(folder.files().is_empty(), "{flags}");
    }
}

#[test]
fn help_has_examples_and_shells_have_completions() {
    for subcommand in ["", "line", "grid", "graph"] {
        assert!(bfs01(&format!("{subcommand} --help")).ok().contains("Examples:"));
    }
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(bfs01(&format!("completions {shell}")).ok().contains("max-cost"));
    }
    bfs01("").refused(2, &["Usage"]);
}
