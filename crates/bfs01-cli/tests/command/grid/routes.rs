//! `--backlinks`, `--or-closest`, `--radius` and `--slack`.

use serde_json::json;

use super::grid;
use crate::support::*;

const PLACE: &str = "xllcorner 100\nyllcorner 200\ncellsize 10\nNODATA_value 9";

#[test]
fn backlinks_are_flat_indices_names_or_numbers() {
    assert_eq!(
        grid("0#0/0#0/000", "--cost #=blocked --backlinks -").ok(),
        "-1,-1,5\n0,-1,8\n3,6,7"
    );
    let names = piped("a,b\nb,=c\nd,a", "graph --from a --backlinks -").ok();
    assert_eq!(names, "node,backlink\na,\nb,a\n'=c,b\nd,");
    let numbers = bfs01("line -1 --range -2..1 --move +1:1 --backlinks -").ok();
    assert_eq!(numbers, "node,backlink\n-2,\n-1,\n0,-1\n1,0");
}

#[test]
fn backlinks_keep_the_georeference() {
    let folder = Folder::new().with("map.asc", format!("ncols 3\nnrows 1\n{PLACE}\n0 1 0"));
    folder.run("grid map.asc --backlinks links.asc").ok();
    let links = folder.read("links.asc");
    assert!(links.contains("xllcorner 100\n") && links.ends_with("-1 0 1\n"), "{links}");
}

#[test]
fn or_closest_says_whether_it_arrived() {
    let args = "--cost #=blocked --or-closest --verify";
    let short = grid("01#0", &format!("{args} --json")).json(0);
    assert_eq!((&short["path"], &short["arrived"]), (&json!([[0, 0], [0, 1]]), &json!(false)));
    assert_eq!(grid("01#0", &format!("{args} --json --to 0,1")).json(0)["arrived"], true);
    assert!(grid("01#0", args).ok().contains("no target can be reached"));
    let quiet = grid("01#0", &format!("{args} -q"));
    assert!(quiet.stderr.contains("no target can be reached"), "{quiet:#?}");
    assert_eq!(quiet.ok(), "1");

    let folder = Folder::new().with("pairs", "0,0 0,3");
    assert_eq!(
        folder.pipe("01#0", &format!("grid {args} --pairs pairs --json")).json(0)["arrived"],
        false
    );
    folder
        .pipe("01#0", &format!("grid {args} --pairs pairs"))
        .refused(2, &["--or-closest", "--json"]);
}

#[test]
fn a_radius_is_in_cells_or_in_the_units_of_the_map() {
    let reached = "--from 0,4 --distances -";
    assert_eq!(
        grid("#....", &format!("--cost #=blocked --radius 2 {reached}")).ok(),
        "-1,-1,-1,0,0"
    );
    let asc = format!("ncols 5/nrows 1/{PLACE}/9 0 0 0 0");
    assert_eq!(grid(&asc, &format!("--radius 20 {reached}")).ok(), "-1,-1,-1,0,0");
    assert_eq!(grid(&asc, &format!("--radius 19.9 {reached}")).ok(), "-1,-1,0,0,0");
    assert!(grid(&asc, &format!("--radius 2 {reached}")).stderr.contains("less than one cell"));
    assert!(grid("#....", &format!("--radius 2 {reached}")).stderr.contains("no cell is blocked"));
    grid(&asc, "--radius 20 --from 0,1").refused(2, &["0,1", "--radius"]);
    grid(&asc, "--radius -1").refused(2, &["radius", "-1"]);
}

#[test]
fn slack_widens_the_corridor() {
    assert_eq!(grid("000/111/555", "--to 0,2 --corridor - --slack 0").ok(), "1,1,1\n0,0,0\n0,0,0");
    assert_eq!(grid("000/111/555", "--to 0,2 --corridor - --slack 1").ok(), "1,1,1\n1,1,1\n0,0,0");
}
