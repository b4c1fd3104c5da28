//! Public graph files, against a plain reading of each and a heap Dijkstra.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};
use std::fs;

use crate::support::*;

type Edge = (String, String, u64);

#[test]
#[ignore = "needs BFS01_TEST_DATA"]
fn known_answers() {
    for (file, args, cost, steps) in [
        ("dimacs/rome99.gr", "--from 1 --to 3353", 30305, 36),
        ("dimacs/rome99.gr", "--from 1 --to 3353 --paid-if weight>200", 20, 32),
        ("snap/Wiki-Vote.txt", "--from 8297 --to 4 --pay-for reversals", 2, 3),
        (
            "csv/london.connections.csv",
            "--from 6 --to 19 --undirected --pay-for changes:line",
            2,
            33,
        ),
        (
            "csv/openflights-routes.dat",
            "--from GKA --to USH --columns 3,5 --pay-for changes:1",
            1,
            5,
        ),
    ] {
        let path = data(file);
        let object =
            Folder::new().run_on("graph", &path, &format!("{args} --json --verify")).json(0);
        assert_eq!((&object["cost"], &object["steps"]), (&cost.into(), &steps.into()), "{file}");
    }
}

#[test]
#[ignore = "needs BFS01_TEST_DATA"]
fn lists_are_read_right() {
    // The file, the flags, what marks a line that is no edge, and the columns from 0.
    for (file, args, marks, (from, to, weight)) in [
        ("csv/london.connections.csv", "", "\"", (0, 1, None)),
        ("csv/london.connections.csv", "--columns station1,station2,time", "\"", (0, 1, Some(3))),
        ("csv/openflights-routes.dat", "--columns 3,5", "", (2, 4, None)),
        ("dimacs/rome99.gr", "", "cp", (1, 2, Some(3))),
        ("snap/CA-GrQc.txt", "", "#", (0, 1, None)),
        ("snap/Wiki-Vote.txt", "", "#", (0, 1, None)),
    ] {
        let path = data(file);
        let edge = |line: &str| {
            let fields: Vec<_> = line.split([',', ' ', '\t']).collect();
            (
                fields[from].into(),
                fields[to].into(),
                weight.map_or(1, |at: usize| fields[at].parse().unwrap()),
            )
        };
        let text = fs::read_to_string(&path).unwrap();
        let edges: Vec<Edge> = text
            .lines()
            .filter(|line| line.starts_with(|c| !marks.contains(c)))
            .map(edge)
            .collect();
        assert_same_distances(&path, args, &edges);
    }
}

#[test]
#[ignore = "needs BFS01_TEST_DATA"]
fn tables_of_nodes_are_refused() {
    for file in ["csv/london.lines.csv", "csv/london.stations.csv"] {
        let path = data(file);
        Folder::new().run_on("graph", &path, "--from 1").refused(2, &["table of nodes"]);
    }
}

#[test]
#[ignore = "needs BFS01_TEST_DATA"]
fn each_matrix_is_read_right_or_refused_for_its_reason() {
    let matrices = data("mtx");
    let refusals = [
        ("skew_symmetric", "skew-symmetric"),
        ("complex", "the matrix is complex"),
        ("nist_ex1", "'10.5' is not a whole number"),
        ("vector", "this is a vector"),
        ("lp_afiro", "27 x 51"),
        ("int8", "'-128' is negative"),
        ("zenios", "is not a whole number"),
    ];
    let folders = fs::read_dir(matrices).unwrap().map(|folder| folder.unwrap().path());
    let files: Vec<_> =
        folders.flat_map(|folder| fs::read_dir(folder).unwrap()).flatten().collect();
    assert!(files.len() > refusals.len());
    for file in files {
        let (name, path) = (file.file_name().into_string().unwrap(), file.path());
        match refusals.iter().find(|(part, _)| name.contains(part)) {
            Some((_, reason)) => {
                Folder::new().run_on("graph", &path, "--from 1").refused(2, &[reason])
            }
            None => assert_same_distances(&path, "", &matrix_edges(&path)),
        }
    }
}

/// The entries, and a free loop at each node so that none is missed.
fn matrix_edges(path: &std::path::Path) -> Vec<Edge> {
    let stored = fs::read(path).unwrap();
    let unzipped = std::io::read_to_string(flate2::read::GzDecoder::new(&stored[..]));
    let text = unzipped.or_else(|_| String::from_utf8(stored)).unwrap();
    let banner = text.lines().next().unwrap();
    let symmetric = banner.ends_with("symmetric");
    let numbers = |line: &str| {
        line.split_whitespace().map(|word| word.parse::<f64>().unwrap() as u64).collect()
    };
    let rows: Vec<Vec<u64>> =
        text.lines().filter(|line| line.trim().starts_with(|c| c != '%')).map(numbers).collect();

    let side = rows[0][0];
    let places = (1..=side).flat_map(|column| (1..=side).map(move |row| (row, column)));
    let mut places = places.filter(|(row, column)| !symmetric || row >= column);
    let mut edges: Vec<_> = (1..=side).map(|node| (node, node, 0)).collect();
    for row in &rows[1..] {
        let ((from, to), cost) = match row[..] {
            [cost] => (places.next().unwrap(), cost),
            [from, to] => ((from, to), 1),
            _ => ((row[0], row[1]), row[2]),
        };
        edges.push((from, to, cost));
        edges.extend(symmetric.then_some((to, from, cost)));
    }
    edges.into_iter().map(|(from, to, cost)| (from.to_string(), to.to_string(), cost)).collect()
}

fn assert_same_distances(path: &std::path::Path, args: &str, edges: &[Edge]) {
    for (source, ..) in [&edges[0], &edges[edges.len() / 2], &edges[edges.len() - 1]] {
        let table = Folder::new()
            .run_on("graph", path, &format!("{args} --from {source} --distances -"))
            .ok();
        let rows = table.lines().skip(1).map(|row| row.split_once(',').unwrap());
        let found: BTreeMap<_, _> = rows.map(|(node, cost)| (node, cost.parse().ok())).collect();
        assert!(found == dijkstra(edges, source), "{} from {source}", path.display());
    }
}

fn dijkstra<'a>(edges: &'a [Edge], source: &'a str) -> BTreeMap<&'a str, Option<u64>> {
    let mut leaving: BTreeMap<&str, Vec<(&str, u64)>> = BTreeMap::new();
    for (from, to, cost) in edges {
        leaving.entry(from).or_default().push((to, *cost));
        leaving.entry(to).or_default();
    }
    let mut distances: BTreeMap<_, _> = leaving.keys().map(|&node| (node, None)).collect();
    let mut heap = BinaryHeap::from([Reverse((0, source))]);
    while let Some(Reverse((distance, node))) = heap.pop() {
        if distances[node].is_none() {
            distances.insert(node, Some(distance));
            heap.extend(leaving[node].iter().map(|&(to, cost)| Reverse((distance + cost, to))));
        }
    }
    distances
}
