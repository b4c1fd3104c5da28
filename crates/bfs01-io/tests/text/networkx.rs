//! Edge lists with dictionaries. The Python tests hold them against NetworkX itself.

use bfs01_io::graph::GraphReader;

use crate::support::*;

#[test]
fn the_weight_is_found_among_anything_else() {
    for content in [
        "Roads\na b {'weight': 3}\nb c {'weight': 0}\n",
        "# by hand\n\na,b,{'weight': 3.0}\r\nb, c, {\"weight\": 0,}\r\n",
        "a\tb\t{'cost': np.float64(3.0)}\nb\tc\t{'cost': np.int64(0)}\n",
        "a b {'x': {'weight': 9}, 'weight': 3, 'y': [(1, 2)]}\nb c {'z': \"O'Hare, }\", 'weight': 0}",
        "a b {'x': '\\'\", \\'weight\\': 9', 'weight': '3'}\nb c {'weight': 0, 7: <POINT (1 2)>}\n",
    ] {
        assert_eq!(edges(&read(content)), "a>b:3 b>c:0", "{content:?}");
    }
    assert_eq!(edges(&read("(0, 0) (0, 1) {}\n#a b {}\n")), "#a>b:1 (0, 0)>(0, 1):1");
}

#[test]
fn an_edge_without_a_weight_costs_one() {
    let late = "a b {}\n".repeat(300) + "b c {'weight': 5, 'toll': True}\n";
    assert_eq!(cost(&read(&*late), "a", "c"), Some(6));
    assert_warns(&read(&*late), "line 1 and 299 like it");
    let tolls = GraphReader::new().paid_if("toll=True".parse().unwrap());
    assert_eq!(cost(&read_with(tolls, late), "a", "c"), Some(1));
    assert!(read("a b {}\n").warnings().is_empty());
    assert_warns(&read("a b {'km': 5}\n"), "every edge costs 1");
}

#[test]
fn attributes_are_columns() {
    let list = "a b {'km': 5, 'line': 'red'}\nb c {'line': 'blue', 'km': 7}\n";
    let picking = |weight| GraphReader::new().columns("source", "target", Some(weight));
    assert_eq!(edges(&read_with(picking("km"), list)), "a>b:5 b>c:7");
    refused_with(picking("kms"), list, &["no edge has 'kms'", "'km', 'line'"]);
    let changes = || GraphReader::new().pay_for("changes:line".parse().unwrap());
    assert_eq!(read_with(changes(), list).lines(), ["red", "blue"]);
    refused_with(changes(), &format!("{list}c d {{}}\n"), &["file:3:", "has no 'line'"]);
}

#[test]
fn a_table_that_ends_in_dictionaries_stays_a_table() {
    let picking = |weight| GraphReader::new().columns("1", "2", Some(weight));
    assert_eq!(edges(&read_with(picking("3"), "a b 5 {}\n")), "a>b:5");
    assert_eq!(edges(&read("to,from,tags\nb,a,{}\n")), "a>b:1");
    assert_eq!(edges(&read("from,to,cost,tags\na,b,5,{}\n")), "a>b:5");
}

#[test]
fn faults_name_their_line() {
    refused("a b {}\nb c {'weight': 0.5}\n", &["file:2:", "not a whole number", "--scale"]);
    refused("a b {}\nb c {'weight': 1", &["file:2:", "expected FROM TO {...}"]);
    refused("a b {}\nb c {} {}", &["file:2:", "expected FROM TO {...}"]);
    refused("New York Boston {}\n", &["file:1:", "two names", "tab"]);
}
