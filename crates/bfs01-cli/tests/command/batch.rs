//! `--pairs` with `--json`, with `--stream`, and from a scenario.

use std::io::{BufRead, BufReader, Write};

use serde_json::{Value, json};

use crate::support::*;

fn objects(ran: Ran) -> Vec<Value> {
    ran.ok().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn json_gives_each_pair_its_path() {
    let expected = [
        json!({
            "status": "found", "from": 3, "to": 13, "cost": 1, "steps": 3,
            "path": [3, 6, 12, 13], "paid": [{"from": 12, "to": 13, "cost": 1}],
        }),
        json!({
            "status": "no-path", "from": 5, "to": 17, "cost": null, "steps": null,
            "path": null, "paid": null,
        }),
    ];
    for flags in ["", "--verify", "--stream --verify"] {
        let args = format!("line --pairs - --json --max-cost 1 {flags}");
        assert_eq!(objects(piped("3 13\n5 17\n", &args)), expected);
    }
    let bare = &objects(piped("3 13", "line --pairs - --json --path none"))[0];
    assert_eq!((&bare["cost"], &bare["path"]), (&json!(1), &Value::Null));
}

#[test]
fn a_stream_answers_each_line_before_the_next_is_written() {
    let folder = Folder::new().with("edges.txt", "a b 1\nb c 2\n");
    let args = "graph edges.txt --pairs - --stream".split(' ');
    let mut child = folder.command(PROGRAM).args(args).spawn().unwrap();
    let mut questions = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    let mut ask = |line: &[u8]| -> Value {
        questions.write_all(line).unwrap();
        serde_json::from_str(&answers.next().unwrap().unwrap()).unwrap()
    };
    assert_eq!(ask(b"a c\n"), 3);
    let unknown = ask(b"\na \x1b[2J\n");
    assert_eq!((&unknown["status"], &unknown["line"]), (&json!("error"), &json!(3)));
    assert!(unknown["error"].as_str().unwrap().contains(r"no node '\u{1b}[2J'"), "{unknown}");
    assert_eq!(ask(b"\xff\n")["line"], 4);
    assert_eq!(ask(b"c,a\r\n"), -1);
    drop(questions);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_limit_spoils_one_line_of_a_stream() {
    let found = objects(piped("0 99999\n1 2\n", "line --pairs - --stream --json --max-states 9"));
    assert_eq!((&found[0]["status"], &found[1]["cost"]), (&json!("limit"), &json!(0)));
}

#[test]
fn a_scenario_has_its_columns_first_and_must_be_for_the_map() {
    let scenario = "version 1\n0\tm.map\t3\t2\t0\t0\t2\t1\t3\n";
    let folder = Folder::new().with("m.scen", scenario);
    for flags in ["", "--stream"] {
        let found =
            objects(folder.pipe("111\n111", &format!("grid --pairs m.scen --json {flags}")));
        assert_eq!((&found[0]["to"], &found[0]["cost"]), (&json!([1, 2]), &json!(3)));
    }
    folder.pipe("111\n111\n111", "grid --pairs m.scen").refused(2, &["m.scen:2:", "another map"]);
}
