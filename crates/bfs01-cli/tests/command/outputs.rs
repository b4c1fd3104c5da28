//! The files that every subcommand writes, and those that none may replace.

use crate::support::*;

const EDGES: &str = "a b 1\nb c 1\nd c 0\ne a 1\n";

#[test]
fn nearest_on_every_space() {
    let graph = piped(EDGES, "graph --from a --from d --nearest -").ok();
    assert_eq!(graph, "node,nearest\na,0\nb,0\nc,1\nd,1\ne,-1");
    let line = bfs01("line --from 5 --from 1 --move +1:1 --range 0..6 --nearest -").ok();
    assert_eq!(line, "node,nearest\n0,-1\n1,1\n2,1\n3,1\n4,1\n5,0\n6,0");
    assert_eq!(piped("1111", "grid --from 0,3 --from 0,0 --nearest -").ok(), "1,1,0,0");
}

#[test]
fn a_corridor_on_the_line() {
    assert_eq!(bfs01("line 3 13 --range 0..20 --corridor -").ok(), "node\n3\n6\n12\n13");
    assert_eq!(bfs01("line 3 13 --max-cost 0 --corridor -").exited(1), "node");
    bfs01("line 3 --distances d.csv --corridor c.csv").refused(2, &["--corridor needs a target"]);
}

#[test]
fn the_lines_distances_have_all_64_bits() {
    let most = u64::MAX;
    let table =
        bfs01(&format!("line 1 --range 1..2 --move *2:0 --start-cost {most} --distances -"));
    assert_eq!(table.ok(), format!("node,cost\n1,{most}\n2,{most}"));
}

#[test]
fn a_scale_makes_fractions_whole_and_is_reported() {
    let note = "multiplied by 10 and rounded; 1 non-zero cost became free";
    let graph = piped("a b 1.26\nb c 0.04\n", "graph --from a --to c --scale 10").ok();
    let grid = piped("0,1.26,0.04\n", "grid --scale 10").ok();
    for report in [graph, grid] {
        assert!(report.starts_with("cost    13\n") && report.contains(note), "{report}");
    }
    piped("01", "grid --scale -1").refused(2, &["above 0"]);
}

#[cfg(unix)]
#[test]
fn no_output_replaces_what_the_run_reads() {
    let yaml = "image: map.png\nresolution: 1\norigin: [0, 0, 0]\nnegate: 0\n\
        occupied_thresh: 0.65\nfree_thresh: 0.196\n";
    let folder =
        Folder::new().with("x.csv", "0,1\n1,0\n").with("map.yaml", yaml).with("n.txt", "5");
    folder
        .shell("bfs01 grid x.csv --picture map.png && ln -s x.csv link.csv && ln -s new.csv to.csv")
        .ok();
    let contents =
        || ["x.csv", "map.png", "n.txt"].map(|file| std::fs::read(folder.path(file)).unwrap());
    let before = contents();
    for script in [
        "bfs01 grid map.yaml --picture map.png",
        "bfs01 grid --distances x.csv < x.csv",
        "bfs01 grid /dev/stdin --nearest link.csv < x.csv",
        "bfs01 graph link.csv --from 0 --nearest ./x.csv",
        "bfs01 line --distances n.txt < n.txt",
        "bfs01 grid x.csv --distances new.csv --nearest to.csv",
    ] {
        folder.shell(script).refused(2, &["would both use"]);
        assert_eq!(contents(), before, "{script}");
    }
}
