//! Tables as other programs leave them, and files that only look like tables of edges.

use bfs01_io::graph::GraphReader;

use crate::support::*;

/// The edges 1>2:4, 2>3:1 and 3>1:1 under `header`, each with its number in front.
fn numbered(header: &str) -> String {
    format!("{header}\n1,1,2,4\n2,2,3,1\n3,3,1,1\n")
}
const TRIANGLE: &str = "1>2:4 2>3:1 3>1:1";

#[test]
fn a_column_of_ids_is_not_an_end() {
    for header in [
        "edge_id,u,v,cost",
        "osmid,u,v,weight",
        "id,a,b,cost",
        "index,station1,station2,cost",
        "X,i,j,weight",
        "OBJECTID,FNODE_,TNODE_,COST",
        "fid,here,there,cost",
        "Unnamed: 0,here,there,cost",
        "...1,here,there,cost",
        "\"\",\"here\",\"there\",\"cost\"",
    ] {
        let network = read(numbered(header));
        assert_eq!(edges(&network), TRIANGLE, "{header}");
        assert_eq!(network.warnings(), [""; 0], "{header}");
    }
}

#[test]
fn other_columns_may_stand_in_front_or_have_like_names() {
    for content in [
        "WKT,fid,here,there,cost\n\"LINESTRING (0 0,1 1)\",1,a,b,4\n",
        ",Unnamed: 0,here,there,cost\n0,0,a,b,4\n",
        "cost,here,there\n4,a,b\n",
        "Source,Target,Start,End,Weight\na,b,1999,2001,4\n",
        "here,there,lane1,lane2,cost\na,b,1,2,4\n",
    ] {
        assert_eq!(edges(&read(content)), "a>b:4", "{content:?}");
    }
    assert_eq!(edges(&read("id,boss,name\n2,1,Ann\n3,2,Bob\n")), "2>1:1 3>2:1");
    for header in ["id,parent,km", "x,y,km"] {
        assert_eq!(edges(&read(format!("{header}\n2,1,1\n3,2,1\n"))), "2>1:1 3>2:1", "{header}");
    }
    assert!(read("here,there,cost,line\na,b,1,red\nb,c,1,red\n").warnings().is_empty());
    assert_eq!(edges(&read(",here,there\n0,a,b\n")), "a>b:1");
}

#[test]
fn ends_in_doubt_are_refused_or_told() {
    let words = ["file:1:", "'id' to 'here'", "'here' to 'there'", "--columns 2,3,4"];
    refused(&numbered("id,here,there,cost"), &words);
    refused(&numbered("road,a,b,cost"), &["'road' to 'a'"]);
    assert_warns(&read(numbered("road,here,there,cost")), "taken to be 'road' and 'here'");
    assert_warns(&read("0,7,8\n1,8,9\n2,9,5\n3,5,7\n"), "if it is an index, give --columns 2,3");
    assert_warns(&read("0,1,2\n7,8,4\n"), "if it numbers the columns, give --header yes");
    assert!(read("0 1 5\n1 2 3\n2 3 1\n").warnings().is_empty());
}

#[test]
fn a_header_may_lack_a_name_for_the_row_labels() {
    let quoted = numbered("\"x\",\"y\",\"cost\"").replace("\n1,", "\n\"1\",");
    let quoted = quoted.replace("\n2,", "\n\"5\",").replace("\n3,", "\n\"9\",");
    for content in [quoted, numbered("from,to,cost")] {
        for separator in [" ", "\t", ","] {
            let network = read(content.replace(',', separator));
            assert_eq!(edges(&network), TRIANGLE, "{content:?}");
            assert_warns(&network, "row labels");
        }
    }
    assert_eq!(edges(&read("from,to,cost\n1,2,4,\n2,3,1,\n3,1,1,\n")), TRIANGLE);
    refused("from,to\n1,2,5\n2,3,1\n", &["expected 2 fields"]);
}

#[test]
fn the_headers_of_joined_files_are_no_edges() {
    for (content, expected) in [
        ("from,to\na,b\nfrom,to\nb,c\n", "a>b:1 b>c:1"),
        ("\u{feff}from,to,cost\na,b,2\n\u{feff}From,To,Cost\nb,c,0\n", "a>b:2 b>c:0"),
        (",u,v\n0,a,b\n,u,v\n0,b,c\n", "a>b:1 b>c:1"),
        ("u v\n1 2\nu v\n2 3\n", "1>2:1 2>3:1"),
    ] {
        assert_eq!(edges(&read(content)), expected, "{content:?}");
        assert_warns(&read(content), "repeated header on line 3");
    }
    refused("from,to\na,b\nto,from\nc,b\n", &["file:3:", "another order"]);
    let flow = read("source,target\nsource,a\nsource,target\n");
    assert_eq!(edges(&flow), "source>a:1 source>target:1");
}

#[test]
fn a_matrix_is_not_taken_for_edges_in_silence() {
    for content in [
        "0 1 0\n1 0 1\n0 1 0\n",
        "0,5,0\n0,0,7\n2,0,0\n",
        "1 1 0\n0 1 1\n0 0 1\n",
        "0.000e+00 1.000e+00 0.000e+00\n1.000e+00 0.000e+00 1.000e+00\n0.000e+00 1.000e+00 0.000e+00\n",
        "a,b,c\n0,1,0\n1,0,1\n0,1,0\n",
        "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",0,1,0\n\"2\",1,0,1\n\"3\",0,1,0\n",
    ] {
        assert_warns(&read(content), "adjacency matrix");
    }
    refused(",a,b,c\na,0,1,0\nb,1,0,1\nc,0,1,0\n", &["file:1:", "adjacency matrix"]);
    refused(",0,1\n0,0.0,1.0\n1,1.0,0.0\n", &["adjacency matrix"]);
    assert!(read("0 1 0\n1 2 0\n0 2 1\n").warnings().is_empty());
    let picked = GraphReader::new().columns("1", "2", Some("3"));
    assert!(read_with(picked, "0 1 0\n1 0 1\n0 1 0\n").warnings().is_empty());
}

#[test]
fn a_format_that_is_not_read_is_named() {
    let tntp = "<NUMBER OF ZONES> 2\n<NUMBER OF NODES> 2\n<END OF METADATA>\n\n\
        ~\tinit_node\tterm_node\tlength\t;\n\t1\t2\t6\t;\n";
    for (content, name) in [
        (tntp, "TNTP"),
        ("<?xml version=\"1.0\"?>\n<gexf>\n", "GEXF"),
        ("{\"directed\": true, \"graph\": {}}\n", "JSON"),
        ("*Vertices 2\n1 a\n2 b\n*Arcs\n1 2\n", "Pajek"),
        ("graph [\n  node [\n", "GML"),
        ("// roads\nstrict digraph {\na -> b\n}\n", "DOT"),
    ] {
        refused(content, &[name, "export"]);
    }
}
