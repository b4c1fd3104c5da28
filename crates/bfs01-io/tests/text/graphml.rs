//! The Python tests hold this reader against the programs that write the format.

use bfs01_io::graph::GraphReader;
use bfs01_io::{ErrorKind, Input};

use crate::support::*;

const WEIGHT: &str = r#"<key id="w" for="edge" attr.name="weight"/>"#;

/// `body` starts on line 4.
fn graphml(keys: &str, default: &str, body: &str) -> String {
    format!(
        "<?xml version='1.0'?>\n<graphml xmlns:y='y'>{keys}\n<graph edgedefault='{default}'>\n{body}\n</graph></graphml>\n"
    )
}

fn edge(from: &str, to: &str, data: &str) -> String {
    format!("<edge source='{from}' target='{to}'><data key='w'>{data}</data></edge>\n")
}

#[test]
fn names_and_values_are_unescaped() {
    let body =
        edge("a &amp; b", "Z&#252;rich", " <![CDATA[1]]>&#48;<!-- ten --> ") + "<node id='lone'/>";
    let network = read(graphml(WEIGHT, "directed", &body));
    assert_eq!(edges(&network), "a & b>Zürich:10");
    assert_eq!(cost(&network, "Zürich", "lone"), None);
}

#[test]
fn a_name_may_have_several_keys_and_a_default() {
    let keys = format!("{WEIGHT}<key id='v' attr.name='weight'><default>7</default></key>");
    let body = edge("a", "b", "0")
        + "<edge source='b' target='c'><data key='v'>2.0</data></edge><edge source='c' target='d'/>";
    assert_eq!(edges(&read(graphml(&keys, "directed", &body))), "a>b:0 b>c:2 c>d:7");
    let network = read(graphml(WEIGHT, "directed", &body));
    assert_eq!(edges(&network), "a>b:0 b>c:1 c>d:1");
    assert_warns(&network, "line 5 and 1 like it");
}

#[test]
fn an_edge_may_overrule_the_direction_of_its_graph() {
    let body = |own| {
        format!("<edge source='a' target='b'/><edge source='b' target='c' directed='{own}'/>")
    };
    assert_eq!(edges(&read(graphml("", "directed", &body(false)))), "a>b:1 b>c:1 c>b:1");
    assert_eq!(edges(&read(graphml("", "undirected", &body(true)))), "a>b:1 b>a:1 b>c:1");
    assert!(!read(graphml("", "undirected", &body(false))).graph().is_directed());
}

#[test]
fn drawings_go_by_their_labels_if_those_differ() {
    let keys = "<key id='n' for='node' yfiles.type='nodegraphics'/>\
        <key id='w' for='edge' yfiles.type='edgegraphics'/>";
    let node = |id, label, inside: &str| {
        format!(
            "<node id='{id}'><data key='n'>\n<y:ShapeNode><y:NodeLabel>{label}<y:LabelModel>\n\
            </y:LabelModel></y:NodeLabel><y:NodeLabel>Folder</y:NodeLabel></y:ShapeNode></data>{inside}</node>"
        )
    };
    let drawing = |label| {
        let group = format!("<graph edgedefault='directed'>{}</graph>", node("n1::n0", label, ""));
        let arrow =
            edge("n0", "n1::n0", "<y:PolyLineEdge><y:EdgeLabel>4</y:EdgeLabel></y:PolyLineEdge>");
        let content =
            graphml(keys, "directed", &(node("n0", "2", "") + &node("n1", "All", &group) + &arrow));
        read_with(GraphReader::new().columns("source", "target", Some("label")), content)
    };
    assert_eq!(edges(&drawing("Thun")), "2>Thun:4");
    assert_eq!(edges(&drawing("2")), "n0>n1::n0:4");
    assert_warns(&drawing("2"), "go by their ids");
}

#[test]
fn a_file_cut_anywhere_is_an_error() {
    let whole = graphml(WEIGHT, "directed", &edge("a", "b", "12"));
    for length in 0..whole.trim_end().len() {
        let cut = Input::bytes("cut", &whole[..length]);
        assert!(length < 6 || GraphReader::new().read(cut).is_err(), "{}", &whole[..length]);
    }
}

#[test]
fn faults_name_their_line() {
    let body = |body: &str, words| refused(&graphml(WEIGHT, "directed", body), words);
    body(&edge("a", "b", "0.5"), &["file:4:", "not a whole number", "--scale"]);
    body("<edge source='a'/>", &["file:4:", "<edge> has no target"]);
    body("<node id='a'></edge>", &["file:4:", "damaged"]);
    body(&edge("a", "b", "&secret;"), &["file:4:", "secret"]);
    body("<hyperedge/>", &["file:4:", "hyperedge"]);
    body("</graph><graph>", &["file:4:", "one graph"]);
    refused(&graphml("", "directed", "").repeat(2), &["file:7:", "one graph"]);
    refused_with(GraphReader::new().header(true), &graphml("", "directed", ""), &["--header"]);
}

#[test]
fn depth_and_length_are_limited() {
    for body in ["<node id='a'><graph>".repeat(10_000), "x".repeat(17 << 20)] {
        let error = GraphReader::new().read(Input::bytes("big", graphml("", "directed", &body)));
        assert_eq!(error.unwrap_err().kind(), ErrorKind::Limit);
    }
}
