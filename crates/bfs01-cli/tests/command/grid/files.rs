//! The files that `bfs01 grid` writes.

use serde_json::{Value, json};

use super::grid;
use crate::support::Folder;

const RASTER: &str =
    "ncols 3\nnrows 2\nxllcorner -30\nyllcorner 50\ncellsize 10\n0 1 0\n-9999 5 1\n";

#[test]
fn every_output_can_come_from_one_run_and_keeps_the_georeference() {
    let folder = Folder::new().with("in.asc", RASTER);
    let outputs =
        "--distances d.asc --corridor c.tif --nearest n.npy --geojson p.json --picture p.png";
    assert_eq!(
        folder.run(&format!("grid in.asc --from-xy -25,65 --to-xy -5,55 -q {outputs}")).ok(),
        "2"
    );
    assert_eq!(folder.files(), ["c.tif", "d.asc", "in.asc", "n.npy", "p.json", "p.png"]);

    let header = "ncols 3\nnrows 2\nxllcorner -30\nyllcorner 50\ncellsize 10\nNODATA_value -1\n";
    assert_eq!(folder.read("d.asc"), format!("{header}0 1 1\n-1 6 2\n"));
    assert_eq!(folder.run("grid c.tif --from-xy -25,55 --distances -").ok(), "1,1,2\n0,0,1");
    assert_eq!(folder.run("grid n.npy --cost -1=blocked --distances -").ok(), "0,0,0\n-1,0,0");
    let path: Value = serde_json::from_str(&folder.read("p.json")).unwrap();
    assert_eq!(
        path["features"][0]["geometry"]["coordinates"],
        json!([[-25, 65], [-15, 65], [-5, 65], [-5, 55]])
    );
    assert!(folder.run("grid p.png").ok().contains("PNG, 96 x 144 cells"));
}

#[test]
fn sources_count_in_the_order_of_their_flags() {
    assert_eq!(grid(RASTER, "--from-xy -5,65 --from 0,0 --nearest -").ok(), "1,0,0\n-1,0,0");
    assert_eq!(grid(RASTER, "--from 0,0 --from-xy -5,65 --nearest -").ok(), "0,0,1\n-1,0,1");
    assert_eq!(grid("S#.#S", "--nearest -").ok(), "0,0,0,1,1");
}

#[test]
fn the_corridor_has_dead_ends_and_is_empty_without_a_path() {
    assert_eq!(grid("S.G/#.#/###/...", "--corridor -").ok(), "1,1,1\n0,1,0\n0,0,0\n0,0,0");
    assert_eq!(grid("S#G", "--cost #=blocked --corridor -").exited(1), "0,0,0");
}

#[test]
fn distances_assume_no_target_but_keep_a_marked_one() {
    let status =
        |map| Folder::new().pipe(map, "grid --distances d.csv --json").json(0)["status"].clone();
    assert_eq!(status("..#"), "done");
    assert_eq!(status("SG#"), "found");
}

#[test]
fn pairs_take_cells_and_name_a_bad_line() {
    let folder = Folder::new().with("map.txt", ".#.\n.~.\n");
    assert_eq!(
        folder.pipe("0,0 0,2\n0,0 1,1\n", "grid map.txt --cost ~=blocked --pairs -").ok(),
        "1\n-1"
    );
    folder
        .pipe("0,0 0,2\n0,0 2,0\n", "grid map.txt --cost ~=0 --pairs -")
        .refused(2, &[":2:5:", "outside"]);
    folder
        .pipe("0,0 0,2\n1,1 0,0\n", "grid map.txt --cost ~=blocked --pairs -")
        .refused(2, &["1,1", "blocked"]);
}

#[test]
fn a_run_that_fails_leaves_old_files_alone() {
    let folder = Folder::new().with("old.png", "precious");
    folder
        .pipe("[[[0]]]", "grid --picture old.png --distances d.tif")
        .refused(2, &["d.tif", ".npy"]);
    assert_eq!(
        (folder.files(), folder.read("old.png")),
        (vec!["old.png".to_owned()], "precious".to_owned())
    );
}
