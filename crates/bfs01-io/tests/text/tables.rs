use bfs01_io::Audience;
use bfs01_io::graph::GraphReader;

use crate::support::*;

#[test]
fn untidy_forms_read_like_the_clean_one() {
    for form in [
        "a b 1\nb c 0\n",
        "a\tb\t1\r\nb\tc\t0",
        "  a   b 1.0 \n\n \nb\tc 0e0\n\n\n",
        "a b 1,0\nb c 0,0\n",
        "a;b;1,0;\rb;c;0;\r;;;\r",
        "a|b|1\nb|c|0\n",
        "a, b, 1\nb, c, 0\n",
        "\u{feff}\"a\",\"b\",\"1\"\n\"b\",\"c\",\"0\"\n",
        "# roads, \"old\n% more\n// still more\na b 1 # first\n# between\nb c 0\n",
        "Roads\n\na,b,1\nb,c,0\n",
        "The roads of Bern\na b 1\nb c 0\n",
        "Distances from town to town\nu v weight\na b 1\nb c 0\n",
        "Roads from A to B\na b 1\nb c 0\n",
        "Travel cost table\nu v weight\na b 1\nb c 0\n",
        "source,target,weight\na,b,1\nb,c,0\n",
        " Cost (EUR) ;TO_NODE; From Node \n1;b;a\n0;c;b\n",
        "u v weight\na b 1\nb c 0\n",
        "sep=;\nRoads;;\nExported;2024-05-01;\n;;\nsource;target;weight\na;b;1\nb;c;0\n",
        ",u,v,weight\n0,a,b,1\n1,b,c,0\n",
        "Source,Target,Type,Id,Label,timeset,Weight\ra,b,Directed,0,,,1.0\rb,c,Directed,1,\"x\ry\",,0.0\r",
        "source_id,source,target_id,target,cost,note\n7,a,8,b,1,\n8,b,9,c,0,\n",
        "3 2\na b 1\nb c 0\n",
    ] {
        assert_eq!(edges(&read(form)), "a>b:1 b>c:0", "{form:?}");
    }
}

#[test]
fn the_weight_is_the_third_column_only_of_three_without_a_header() {
    for content in ["a b\n", "a b 5 6\n", "from,to,km\na,b,5\n", "x,y,km\na,b,5\n"] {
        assert_eq!(edges(&read(content)), "a>b:1", "{content:?}");
    }
    assert_warns(&read("from,to,km\na,b,5\n"), "every edge costs 1");
}

#[test]
fn columns_go_by_name_or_number() {
    let table = "km,Start Town,line,End Town\n5,a,red,b\n";
    let picked =
        |from, to, weight| edges(&read_with(GraphReader::new().columns(from, to, weight), table));
    assert_eq!(picked("start town", "END_TOWN", Some("km")), "a>b:5");
    assert_eq!(picked("4", "2", Some("1")), "b>a:5");
    assert_eq!(picked("2", "line", None), "a>red:1");

    let picking = |from, to| GraphReader::new().columns(from, to, None);
    refused_with(picking("km", "stop"), table, &["no column 'stop'", "'End Town'"]);
    refused_with(picking("km", "1"), table, &["both ends"]);
    refused_with(picking("1", "3"), "a b\n", &["no column '3'", "from 1 to 2"]);
    refused_with(picking("0", "1"), "a b\n", &["no column '0'"]);
}

#[test]
fn names_are_text() {
    let network = read("007 7\n7 7.0\n7.0 +7\n+7 4000000000\n4000000000 2147483647\n");
    assert!(network.names().eq(["7", "2147483647", "007", "7.0", "+7", "4000000000"]));
    assert_eq!(cost(&network, "007", "2147483647"), Some(5));

    let network = read("\"King's Cross, \"\"old\"\"\",東京\n東京,\"two\nlines\"\n");
    assert_eq!(cost(&network, "King's Cross, \"old\"", "two\nlines"), Some(2));
}

#[test]
fn a_whole_column_of_floats_holds_numbers() {
    for content in ["1 2.0\n2 30.0\n", "1.000e+00 2.000e+00\n2.000e+00 3.000e+01\n"] {
        assert_eq!(edges(&read(content)), "1>2:1 2>30:1");
        assert_warns(&read(content), "read as 7");
    }
    assert_eq!(edges(&read("1.0 1.1\n1.1 2.0\n")), "1.0>1.1:1 1.1>2.0:1");
}

#[test]
fn an_accent_is_the_same_however_it_is_stored() {
    let network = read("a Zu\u{308}rich\nZürich b\n");
    assert_eq!(cost(&network, "a", "b"), Some(2));
    assert_eq!(cost(&network, "Zu\u{308}rich", "b"), Some(1));
}

#[test]
fn an_edge_that_looks_like_something_else_is_kept() {
    for (content, expected) in [
        ("start end\nend x\n", "end>x:1 start>end:1"),
        ("s a\nsource sink\na source\n", "a>source:1 s>a:1 source>sink:1"),
        ("s t\n1 2\n2 3\n3 t\n", "1>2:1 2>3:1 3>t:1 s>t:1"),
        ("c d 1\na 1 2\np c 0\n", "a>1:2 c>d:1 p>c:0"),
        ("#rust #cargo\n#cargo #crates\n", "#cargo>#crates:1 #rust>#cargo:1"),
        ("from,to\n#1,b\n", "#1>b:1"),
        ("3 2\n2 1\n1 0\n", "1>0:1 2>1:1 3>2:1"),
    ] {
        assert_eq!(edges(&read(content)), expected, "{content:?}");
    }
}

#[test]
fn nodes_may_share_the_words_of_the_header() {
    for content in [
        "source,target\nsource,a\n",
        "u,source,weight\nsource,a,1\n",
        "from,to,toll\nsource,a,toll\n",
    ] {
        assert_eq!(edges(&read(content)), "source>a:1", "{content:?}");
    }
    assert_warns(&read("source target\nsource a\n"), "--header no");
}

#[test]
fn a_long_opening_comment_hides_no_edge() {
    for comment in ["# licence\n", "#licence\n", "%licence, in full, and more\n\n"] {
        assert_eq!(edges(&read(comment.repeat(1000) + "a;b\n")), "a>b:1", "{comment:?}");
    }
    assert_eq!(read("#a #b\n".repeat(1000)).graph().edge_count(), 1000);
}

#[test]
fn guesses_are_told_and_can_be_overruled() {
    assert_warns(&read("Roads of May\n\nfrom,to\na,b\n"), "title on line 1: 'Roads of May'");
    assert_warns(&read("a b\n#b c\n"), "line 2 for a comment");
    assert_warns(&read("# Nodes: 9 Edges: 20\n1 2\n"), "claims 20 edges");

    let header = |header, content| read_with(GraphReader::new().header(header), content);
    assert_warns(&read("u v\n1 2\n"), "--header no");
    assert_eq!(edges(&header(false, "u v\n1 2\n")), "1>2:1 u>v:1");
    assert_eq!(edges(&header(true, "person friend\nann bob\n")), "ann>bob:1");
    assert_warns(&read("4 2\n1 2\n2 3\n"), "--header yes");
    let counted = header(true, "4 2\n1 2\n2 3\n");
    assert_eq!((edges(&counted), cost(&counted, "1", "4")), ("1>2:1 2>3:1".into(), None));

    assert_eq!(edges(&read_with(GraphReader::new().separator(' '), "a,b c\n")), "a,b>c:1");
}

#[test]
fn gephi_says_which_edges_go_both_ways() {
    let mixed = read("Source,Target,Type,Weight\na,b,Undirected,2\nb,c,Directed,3\n");
    assert_eq!(edges(&mixed), "a>b:2 b>a:2 b>c:3");
    assert!(!read("Source,Target,Type\na,b,undirected\n").graph().is_directed());
}

#[test]
fn faults_name_their_place_and_cause() {
    refused("", &["no edges"]);
    refused("# only a comment\n", &["no edges"]);
    refused("source,target\n", &["no edges"]);
    refused("a b 1\nb c 1e-9\n", &["file:2:5:", "not a whole number", "--paid-if"]);
    refused("a b 1\nb c -1\n", &["file:2:5:", "negative"]);
    refused("a b 1\nb c NaN\n", &["file:2:5:", "not a number"]);
    refused("a b x\nb c 1\n", &["file:1:5:", "not a number"]);
    refused("a b 4294967296\n", &["file:1:5:", "largest cost"]);
    refused("a;b;1\nb;c;2.000\n", &["file:2:5:", "ambiguous"]);
    refused("a,b,red\nb,c,blue\n", &["file:1:5:", "--columns 1,2"]);
    refused("a b 1\nb c", &["file:2:4:", "expected 3 fields, but found 2"]);
    refused("a b\nb c\nNew York c\n", &["file:3:10:", "found 3", "quotes"]);
    refused("a\na b\nb c\n", &["file:1:", "found 1"]);
    refused("a,b,1\nb,c,\n", &["file:2:5:", "a number is missing"]);
    refused("from,to,cost\na,b,1\nTotal,,1\n", &["file:3:7:", "name of a node is missing"]);
    refused("from,to\n\"a\nb\",c\nc,\"d\nd,e\n", &["file:4:3:", "never closed"]);
    refused("3 3\n1 2 1\n2 3 1\n", &["file:1:", "promises 3 edges", "cut short"]);
    refused("1 2\n2 3 5\n", &["file:2:1:", "line 1 was read as the counts"]);
    refused("<?xml version=\"1.0\"?>\n<graphml a b>\n", &["XML"]);
    refused("id,name\n1,Bern\n2,Thun\n", &["table of nodes", "--columns"]);
}

#[test]
fn an_unknown_node_suggests_near_names() {
    let network = read("Zürich,Bern\nBern,King's Cross\nBerne,007\n");
    let hint = |name| network.node(name).unwrap_err().hint(Audience::Command).unwrap().to_owned();
    assert_eq!(hint("zurich"), "did you mean 'Zürich'?");
    assert_eq!(hint("bern"), "did you mean 'Bern' or 'Berne'?");
    assert_eq!(hint("cross"), "did you mean 'King's Cross'?");
    assert_eq!(hint("7"), "did you mean '007'?");
    assert!(hint("Oslo").starts_with("the nodes have names such as"));
}

#[test]
fn columns_that_were_passed_over_get_a_warning() {
    assert_warns(&read("a b 5 x\nb c 7 y\n"), "every edge costs 1");
    assert_warns(&read("from,to,km,toll\na,b,5,no\n"), "every edge costs 1");
    assert_warns(&read("0 1 0 1\n0 0 1 1\n1 0 0 1\n0 0 0 0\n"), "adjacency matrix");
}
