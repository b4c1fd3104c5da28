use serde_json::json;

use crate::support::*;

/// Runs `bfs01 graph` on edges written as `a>b:1`.
fn graph(edges: &str, args: &str) -> Ran {
    let list = edges.replace(' ', "\n").replace(['>', ':'], " ");
    piped(list, &format!("graph --verify {args}"))
}

#[test]
fn free_edges_do_not_vanish() {
    assert_eq!(
        graph("0>1:0 1>2:0 0>2:1", "--from 0 --distances -").ok(),
        "node,cost\n0,0\n1,0\n2,0"
    );
}

#[test]
fn parallel_edges_are_neither_summed_nor_overwritten() {
    let calls = "api>db db>api cache>db cache>web cache>web auth>web auth>log";
    let args = "--from api --to log --pay-for reversals";
    let object = graph(calls, &format!("{args} --json")).json(0);
    assert_eq!(object["cost"], 2);
    assert_eq!(
        object["flips"],
        json!([{"from": "cache", "to": "db"}, {"from": "auth", "to": "web"}])
    );
    assert!(graph(calls, args).ok().contains("flip    cache > db\n        auth > web\n"));
    assert_eq!(graph("a>b:5 a>b:2 a>b:7", "--from a --to b -q").ok(), "2");
}

#[test]
fn a_free_cycle_ends() {
    let object = graph("s>a:0 a>b:0 b>a:0 a>t:1", "--from s --to t --json").json(0);
    assert_eq!((&object["cost"], &object["path"]), (&json!(1), &json!(["s", "a", "t"])));
    assert_eq!(object["paid"], json!([{"from": "a", "to": "t", "cost": 1}]));
}

#[test]
fn several_sources_are_searched_as_one() {
    let (edges, args) = ("0>1:1 1>2:1 3>2:0", "--from 0 --from 3 --to 2 -q");
    assert_eq!(graph(edges, args).ok(), "0");
    assert_eq!(graph(edges, &format!("{args} --start-cost 0 --start-cost 5")).ok(), "2");
}

#[test]
fn a_tiny_weight_is_an_error_and_a_large_one_is_exact() {
    graph("a>b:1e-9", "--from a --to b").refused(2, &["<stdin>:1:5", "not a whole number"]);
    assert_eq!(graph("a>b:1.0 b>c:1e3 c>d:4294967295", "--from a --to d -q").ok(), "4294968296");
}

#[test]
fn the_corridor_holds_every_cheapest_route() {
    let edges = "0>1:1 0>2:1 1>3:0 2>3:0 0>4:2 4>3:0";
    assert_eq!(graph(edges, "--from 0 --to 3 --corridor -").ok(), "node\n0\n1\n2\n3");
    assert_eq!(graph(edges, "--from 3 --to 0 --corridor -").exited(1), "node");
}

#[test]
fn undirected_edges_go_both_ways() {
    assert_eq!(graph("a>b:3", "--from b --to a -q").exited(1), "-1");
    assert_eq!(graph("a>b:3", "--from b --to a -q --undirected").ok(), "3");
}

#[test]
fn changes_read_as_an_itinerary() {
    let (edges, args) = ("a>b:red b>c:red c>d:blue", "--from a --to d --pay-for changes:3");
    let report = graph(edges, args).ok();
    assert!(report.contains(
        "ride    line red from a to c, 2 stops\n        line blue from c to d, 1 stop\n"
    ));
    let object = graph(edges, &format!("{args} --json")).json(0);
    assert_eq!((&object["cost"], &object["steps"]), (&json!(1), &json!(3)));
    assert_eq!(object["legs"][1], json!({"line": "blue", "from": "c", "to": "d", "steps": 1}));
}

#[test]
fn without_a_target_the_reach_is_told() {
    assert!(
        graph("a>b:4 c>a:1", "--from a")
            .ok()
            .starts_with("reached 2 of the nodes, the farthest at cost 4")
    );
    assert_eq!(graph("a>b", "--from a --json").json(0)["status"], "done");
}

#[test]
fn explain_uses_the_names() {
    let told = graph("s>a:1 s>t:5", "--from s --to a --explain -q").ok();
    assert!(
        told.contains("relax a (+1 = 1): to the back")
            && told.contains("t (+5 = 5): into a later bucket"),
        "{told}"
    );
}

#[test]
fn pairs_take_quoted_names() {
    let folder = Folder::new().with("g.csv", "New York,Boston,2\nBoston,Salem,1\n");
    let pairs = |text| folder.pipe(text, "graph g.csv --pairs - --verify");
    assert_eq!(pairs("\"New York\" Salem\nSalem Boston\n").ok(), "3\n-1");
    pairs("Salem Bostn\n").refused(2, &["<stdin>:1:7", "did you mean 'Boston'?"]);
}

#[test]
fn guesses_reach_standard_error_when_there_is_no_report() {
    let ran = piped("Roads\nfrom,to\na,b\n", "graph --from a --to b -q");
    assert_eq!(ran.stderr, "note: skipped the title on line 1: 'Roads'\n");
    assert_eq!(ran.ok(), "1");
}

#[test]
fn names_stay_text_in_all_that_is_written() {
    let evil = "\x1b[2J\u{9b}\u{202e}x";
    let folder = Folder::new().with("g.csv", format!("a,=cmd()\n=cmd(),{evil}\n{evil},z\n"));
    let run = |args| folder.run(&format!("graph g.csv --from a {args}"));
    for args in [
        "--to z --explain",
        "--to z --json",
        "--to z --corridor -",
        "--distances -",
        "--to nowhere",
    ] {
        let ran = run(args);
        let written = ran.stdout + &ran.stderr;
        assert!(
            written.contains("[2J") && !written.contains(['\x1b', '\u{9b}', '\u{202e}']),
            "{written}"
        );
    }
    assert!(run("--distances -").ok().contains("\n'=cmd(),1\n"));
    assert_eq!(run("--to z --json").json(0)["path"], json!(["a", "=cmd()", evil, "z"]));
}

#[test]
fn usage_faults_are_refused_and_spoil_nothing() {
    let folder = Folder::new().with("g.csv", "a,b\n");
    for (args, words) in [
        ("g.csv", "--from"),
        ("missing.csv --from a", "missing.csv: No such file"),
        ("g.csv --from a -q", "--quiet needs a target"),
        ("g.csv --from a --corridor c.csv", "--corridor needs a target"),
        ("g.csv --from a --distances d.npy", "end the name in .csv"),
        ("g.csv --from a --distances ./g.csv", "--distances and the input"),
        ("g.csv --from a --to b --distances d.csv --corridor d.csv", "would both use"),
        ("g.csv --from a --to c --distances d.csv", "no node 'c'"),
        ("g.csv --from a --columns 1", "two or three columns"),
        ("g.csv --from a --separator x", "cannot be the separator"),
        ("g.csv --from a --separator dash", "tab and blanks"),
        ("--pairs -", "both be standard input"),
    ] {
        folder.run(&format!("graph {args}")).refused(2, &[words]);
        assert_eq!((folder.files(), folder.read("g.csv")), (vec!["g.csv".into()], "a,b\n".into()));
    }
}

#[test]
fn a_separator_may_be_spelt_out() {
    for (table, name) in [("a,b", "comma"), ("a;b", "semicolon"), ("a\tb", "tab")] {
        assert_eq!(piped(table, &format!("graph --from a --to b -q --separator {name}")).ok(), "1");
    }
}
