//! `--then`, `--tradeoffs`, `--walking`, and the edges of a path.

use serde_json::{Value, json};

use crate::support::*;

const SNAKE: &str = "000\n110\n000\n011\n000";
const TUBE: &str = "from,to,line,time\na,b,red,9\na,b,blue,2\nb,c,red,1\nb,c,green,1.5\n";

#[test]
fn length_is_on_the_ground() {
    let found = piped("000\n000", "grid --neighbors 8 --then length --json --verify").json(0);
    assert!((found["length"].as_f64().unwrap() - 1.0 - 2_f64.sqrt()).abs() < 1e-12);
    assert!(
        piped("000\n000", "grid --neighbors 8 --then length")
            .ok()
            .contains("length  2.41421356237\n")
    );
    assert_eq!(
        piped("01", "grid --then length --json --max-cost 0").json(1).get("length"),
        Some(&Value::Null)
    );
    assert_eq!(piped("01", "grid --json").json(0).get("length"), None);
}

#[test]
fn tradeoffs_are_listed_cheapest_first() {
    let run = |flags: &str| piped(SNAKE, &format!("grid --to 4,0 --tradeoffs {flags}"));
    assert_eq!(run("-q").ok(), "0 8\n1 4");
    assert_eq!(run("-q --max-cost 0").ok(), "0 8");
    assert_eq!(run("-q --max-cost 0 --start-cost 1").exited(1), "-1");
    assert!(run("").ok().contains("cost 1, steps 4: 0,0 > 1,0 > 2,0 > 3,0 > 4,0\n"));
    let found = run("--json").json(0);
    assert_eq!((&found["steps"], &found["tradeoffs"][1]["steps"]), (&json!(8), &json!(4)));
    let features = &run("--geojson -").json(0)["features"];
    assert_eq!(features[1]["properties"], json!({"cost": 1, "steps": 4}));
    run("--verify").refused(2, &["--tradeoffs", "--verify"]);
    piped(TUBE, "graph --from a --tradeoffs").refused(2, &["--tradeoffs needs a target"]);
    assert_eq!(
        bfs01("line 1 8 --move +1:0 --move *2:1 --range 1..8 --tradeoffs -q").ok(),
        "0 7\n1 4\n2 3"
    );
}

#[test]
fn a_second_column_chooses_among_parallel_edges() {
    let args = "graph --from a --to c --pay-for changes:line --then time";
    assert_eq!(piped(TUBE, &format!("{args} --tradeoffs -q")).ok(), "0 10\n1 3");
    let found = piped(TUBE, &format!("{args} --tradeoffs --json")).json(0);
    assert_eq!(
        (&found["edges"], &found["tradeoffs"][1]["edges"]),
        (&json!([0, 2]), &json!([1, 2]))
    );
    let walked = piped(TUBE, &format!("{args} --walking blue --verify")).ok();
    assert!(
        walked.starts_with("cost    0\nlength  3\n") && walked.contains("on foot from a to b"),
        "{walked}"
    );
}

#[test]
fn every_format_has_a_second_measure() {
    let graphml = r#"<graphml><key id="w" for="edge" attr.name="weight"/><graph edgedefault="directed">
        <edge source="1" target="2"><data key="w">7</data></edge>
        <edge source="1" target="2"><data key="w">6.5</data></edge></graph></graphml>"#;
    for content in [
        "1 2 7\n1 2 6.5\n",
        "1 2 {'weight': 7}\n1 2 {'weight': 6.5}\n",
        "p sp 2 2\na 1 2 7\na 1 2 6.5\n",
        "%%MatrixMarket matrix coordinate real general\n2 2 2\n1 2 7\n1 2 6.5\n",
        "%%MatrixMarket matrix array real symmetric\n2 2\n7\n6.5\n7\n",
        graphml,
    ] {
        let found =
            piped(content, "graph --from 1 --to 2 --paid-if weight>5 --then weight --json").json(0);
        assert_eq!((&found["length"], &found["edges"]), (&json!(6.5), &json!([1])), "{content}");
    }
}

#[test]
fn plain_rows_keep_their_measures_and_places_across_blocks() {
    let rows: String =
        (0..200_000).map(|row| format!("{} {} 1 {row}\n", row % 1000, row / 7)).collect();
    let found = piped(rows, "graph --from 999 --to 28571 --columns 1,2,3 --then 4 --json").json(0);
    assert_eq!((&found["length"], &found["edges"]), (&json!(199_999.0), &json!([199_999])));
}

#[test]
fn a_bad_measure_or_line_is_placed_and_named() {
    for (last, flags, words) in [
        ("c,d,red,-1", "--then time", ["<stdin>:6:9", "'-1' is negative"]),
        ("c,d,red,NaN", "--then time", ["<stdin>:6:9", "is not a number"]),
        ("c,d,red,", "--then time", ["<stdin>:6:9", "a number is missing"]),
        ("", "--then km", ["no column 'km'", "'time'"]),
        ("", "--walking red", ["--walking", "changes:COLUMN"]),
        ("", "--pay-for changes:line --walking foot", ["line 'foot'", "'red', 'blue'"]),
    ] {
        piped(format!("{TUBE}{last}"), &format!("graph --from a --to c {flags}"))
            .refused(2, &words);
    }
}
