//! DIMACS and Matrix Market.

use bfs01_io::graph::GraphReader;

use crate::input::gzip;
use crate::support::*;

const COORDINATE: &str = "%%MatrixMarket matrix coordinate real general\n";

#[test]
fn free_edges_survive_every_format() {
    for content in [
        "1 2 0\n2 3 0\n1 3 1\n",
        "# FromNodeId\tToNodeId\tWeight\n1\t2\t0\n2\t3\t0\n1\t3\t1\n",
        "Source,Target,Type,Weight\n1,2,Directed,0.0\n2,3,Directed,0.0\n1,3,Directed,1.0\n",
        "c roads\n\np sp 3 3\na 1 2 0\nc between\na  2\t3 0.0\na 1 3 1\n",
        "Roads\np sp 3 3\na 1 2 0\na 2 3 0\na 1 3 1\n",
        "a 1 2 0\na 2 3 0\na 1 3 1\n",
        "%%MatrixMarket matrix coordinate real general\n% note\n\n3 3 3\n1 2 0\n2 3 0.\n1 3 1e0\n",
        "Roads\n %matrixmarket MATRIX Coordinate Integer General\n3 3 3\n1 2 0\n2 3 0\n1 3 1",
    ] {
        assert_eq!(edges(&read(content)), "1>2:0 1>3:1 2>3:0", "{content:?}");
        assert_eq!(cost(&read(gzip(content)), "1", "3"), Some(0), "{content:?}");
    }
}

#[test]
fn counted_nodes_exist_without_edges() {
    assert!(read("p sp 3 1\na 1 2 5\n").names().eq(["1", "2", "3"]));
    assert!(read("p sp 3 1\na 0 1 5\n").names().eq(["0", "1", "2"]));
    assert!(read(format!("{COORDINATE}2 2 0\n")).names().eq(["1", "2"]));
    assert!(read("a 0 2000000000 5\n").names().eq(["0", "2000000000"]));
}

#[test]
fn a_symmetric_matrix_is_undirected() {
    let network = read("%%MatrixMarket matrix coordinate pattern symmetric\n3 3 2\n3 1\n3 2\n");
    assert_eq!(cost(&network, "1", "2"), Some(2));
}

#[test]
fn an_array_is_read_column_by_column() {
    let general = read("%%MatrixMarket matrix array integer general\n2 2\n0\n21\n12\n22\n");
    assert_eq!(edges(&general), "1>1:0 1>2:12 2>1:21 2>2:22");
    let lower = read("%%MatrixMarket matrix array real symmetric\n3 3\n0\n21\n31\n0\n32\n0\n");
    let costs = [("1", "2"), ("1", "3"), ("2", "3")].map(|(from, to)| cost(&lower, from, to));
    assert_eq!(costs, [21, 31, 32].map(Some));
}

#[test]
fn dimacs_faults() {
    refused("p sp 3 2\na 1 2 5\n", &["file:1:", "promises 2 edges", "cut short"]);
    refused("p sp 3 1\na 1 2 5\na 2 3 5\n", &["file:1:", "the file has 2"]);
    refused("p sp 3 2\na 1 2 5\na 2 3", &["file:3:6:", "expected 4 fields"]);
    refused("p sp 3 1\na 1 4 5\n", &["file:2:5:", "no node 4", "last is 3"]);
    refused("p sp 3 1\na 0 3 5\n", &["file:1:", "both 0 and 3"]);
    refused("p sp 3 1\na 1 x 5\n", &["file:2:5:", "'x' is not a number"]);
    refused("p sp 3 1\ne 1 2\n", &["file:2:1:", "expected an arc"]);
    refused("p max 3 1\na 1 2 5\n", &["file:1:", "not a shortest-path problem"]);
    refused("p sp 1000000000000 1\na 1 2 5\n", &["file:1:", "claims 1000000000000 nodes"]);
    refused("p sp 2000000000 1\na 1 2 5\n", &["file:1:", "have no edge"]);
    refused_with(
        GraphReader::new().columns("1", "2", None),
        "p sp 2 0\n",
        &["DIMACS", "--columns"],
    );
}

#[test]
fn matrix_market_faults() {
    let coordinate = |rest, words| refused(&format!("{COORDINATE}{rest}"), words);
    coordinate("", &["file:1:", "before its size line"]);
    coordinate("2 3 0\n", &["file:2:", "2 x 3", "square"]);
    coordinate("2 2\n", &["file:2:", "ROWS COLUMNS ENTRIES"]);
    coordinate("2 2 2\n1 2 1\n", &["file:2:", "cut short"]);
    coordinate("2 2 1\n0 1 1\n", &["file:3:1:", "the first is 1"]);
    coordinate("2 2 1\n1 2 0.5\n", &["file:3:5:", "not a whole number"]);
    coordinate("1000000000000 1000000000000 1\n1 2 1\n", &["file:2:", "claims"]);

    let banner = |rest, words| refused(&format!("%%MatrixMarket {rest}"), words);
    banner("vector coordinate real general\n", &["vector"]);
    banner("matrix coordinate complex general\n", &["complex"]);
    banner("matrix coordinate real skew-symmetric\n", &["skew-symmetric"]);
    banner("matrix array pattern general\n", &["banner"]);
    banner("matrix array real general\n2 2\n1\n2\n3\n", &["cut short"]);
    banner("matrix array real general\n1 1\n1\n2\n", &["file:4:1:", "there are more"]);
}
