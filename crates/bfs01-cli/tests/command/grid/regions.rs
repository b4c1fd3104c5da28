//! `--regions` with its three questions, and `mask:FILE`.

use serde_json::json;

use crate::support::*;

fn rooms() -> Folder {
    Folder::new().with("map.txt", "..#.\n####\n#.##\n").with("rooms.txt", "77#2\n####\n#4##\n")
}

fn asc(x: u32, rows: &str) -> String {
    format!("ncols 3\nnrows 1\nxllcorner {x}\nyllcorner 0\ncellsize 10\n{rows}\n")
}

#[test]
fn nearest_and_matrix_go_by_label() {
    let run = |flags| rooms().run(&format!("grid map.txt --regions rooms.txt {flags}")).ok();
    assert_eq!(run("--nearest -"), "7,7,2,2\n7,4,2,2\n4,4,4,2");
    assert_eq!(run("--matrix -"), "from,2,4,7\n2,0,2,1\n4,2,0,1\n7,1,1,0");
    assert_eq!(run("--matrix - --max-cost 1"), "from,2,4,7\n2,0,-1,1\n4,-1,0,1\n7,1,1,0");
    assert_eq!(run("--to 2,0 -q --verify"), "1");
}

#[test]
fn connect_writes_the_cells_to_open_and_answers_with_their_cost() {
    let (folder, args) = (rooms(), "grid map.txt --regions rooms.txt --connect open.csv");
    assert_eq!(folder.run(&format!("{args} -q")).ok(), "2");
    assert_eq!(folder.read("open.csv"), "0,0,1,0\n0,1,0,0\n0,0,0,0\n");
    let found = folder.run(&format!("{args} --json")).json(0);
    assert_eq!(
        [&found["cost"], &found["opened"], &found["exact"]],
        [&json!(2), &json!(2), &json!(true)]
    );
    assert_eq!(folder.run(&format!("{args} -q --cost #=blocked")).exited(1), "-1");

    let many =
        Folder::new().with("map.txt", ".#".repeat(9)).with("rooms.txt", "1#2#3#4#5#6#7#8#9#");
    assert!(many.run(args).ok().contains("maybe not the cheapest"));
}

#[test]
fn a_mask_is_an_end() {
    let folder = rooms().with("mask.csv", "0,0,0,0.5\n0,0,0,0\n-1,0,0,0\n");
    assert_eq!(folder.run("grid map.txt --to mask:mask.csv -q").ok(), "1");
    let nearest = folder.run("grid map.txt --from mask:mask.csv --nearest -").ok();
    assert_eq!(nearest, "0,0,0,0\n1,1,0,0\n1,1,1,0");
}

#[test]
fn files_that_are_used_together_must_line_up() {
    let folder = Folder::new()
        .with("map.asc", asc(100, "0 1 0"))
        .with("same.asc", asc(100, "1 0 2"))
        .with("moved.asc", asc(110, "1 0 2"))
        .with("short.txt", "12")
        .with("none.txt", "000")
        .with("bare.txt", "102");
    for flag in ["--regions ", "--from mask:", "--to mask:"] {
        let run = |file: &str| folder.run(&format!("grid map.asc {flag}{file} -q"));
        assert_eq!(run("same.asc").stderr, "");
        run("moved.asc").refused(2, &["moved.asc", "top left corner", "110", "100"]);
        run("short.txt").refused(2, &["short.txt", "1 x 2", "1 x 3"]);
        run("none.txt").refused(2, &["none.txt", "every cell is 0"]);
        run("same.asc --distances same.asc").refused(2, &["would both use"]);
        assert!(run("bare.txt").stderr.contains("no georeference"));
    }
    folder.run("grid map.asc --regions same.asc --connect open.asc").ok();
    assert!(folder.read("open.asc").contains("xllcorner 100\n"));
}

#[test]
fn what_regions_cannot_do_is_refused_by_name() {
    for (flags, words) in [
        ("--matrix m.csv", ["--regions", "required"]),
        ("--regions rooms.txt --from 0,0", ["--regions", "--from"]),
        ("--regions rooms.txt --matrix m.tif", ["--matrix", ".csv or .npy"]),
        ("--regions rooms.txt --connect c.csv --to 0,0", ["--connect", "--to"]),
        ("--regions rooms.txt --connect c.csv --picture p.png", ["--connect", "--picture"]),
        ("--regions rooms.txt --connect c.csv --turn-cost 1", ["turn cost", "cells to open"]),
        ("--regions rooms.txt --cost .=blocked", ["0,0 is blocked", "its region"]),
    ] {
        let folder = rooms();
        folder.run(&format!("grid map.txt {flags}")).refused(2, &words);
        assert_eq!(folder.files().len(), 2, "{flags}");
    }
}
