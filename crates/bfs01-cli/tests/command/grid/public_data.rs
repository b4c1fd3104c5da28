//! Real maps, with answers from SciPy or a heap Dijkstra, and the judges' own samples.

use std::fs;

use serde_json::json;

use crate::support::{Folder, data};

#[test]
#[ignore = "needs BFS01_TEST_DATA"]
fn real_maps_give_the_known_cost_and_steps() {
    for (file, args, cost, steps) in [
        ("movingai/random512-40-0.map", "", 180, 1288),
        ("movingai/maze512-1-0.map", "", 1, 5174),
        ("movingai/8room_000.map", "", 0, 1028),
        ("movingai/Berlin_0_1024.map", "", 0, 2046),
        ("images/braid200.png", "--from 0,97 --to 200,185", 0, 596),
        ("images/braid200.png", "", 3, 856),
        ("raster/nlcd.tif", "--cost 4=1 --cost other=0", 29, 2590),
        ("images/tiny.png", "", 3, 18),
        ("images/normal.png", "", 3, 184),
        ("images/logo.png", "", 3, 1808),
        ("images/perfect2k.png", "", 3, 18_828),
        ("images/combo6k.png", "", 3, 19_172),
        ("raster/resistance_TestArea1.asc", "--from 2,1 --to 352,478", 4956, 891),
        ("ros/turtlebot3/map.yaml", "", 617, 766),
        (
            "ros/turtlebot3/map.yaml",
            "--from-xy -1.98,0.02 --to-xy 1.98,0.02 --cost other=blocked --cost free=0",
            0,
            85,
        ),
    ] {
        let path = data(file);
        let answer = Folder::new().run_on("grid", &path, &format!("--json {args}")).json(0);
        assert_eq!(
            (&answer["cost"], &answer["steps"]),
            (&json!(cost), &json!(steps)),
            "{file} {args}"
        );
    }
}

#[test]
#[ignore = "needs BFS01_TEST_DATA"]
fn every_scenario_of_the_maze_has_its_published_length() {
    let map = data("movingai/maze512-1-0.map");
    let scenarios = fs::read_to_string(map.with_extension("map.scen")).unwrap();
    let lengths = Vec::from_iter(scenarios.lines().filter_map(|line| line.split('\t').nth(8)));
    assert_eq!(lengths.len(), 11_960);
    let costs = Folder::new()
        .with("maze.scen", &scenarios)
        .run_on("grid", &map, "--cost .=1 --cost @=blocked --pairs maze.scen")
        .ok();
    assert!(costs.lines().eq(lengths));
}

#[test]
#[ignore = "needs BFS01_TEST_DATA"]
fn the_judges_samples_are_read_as_they_are() {
    for sample in ["boj1261/1", "boj1261/2", "boj1261/3", "leetcode2290/1", "leetcode2290/2"] {
        let input = data(&format!("judge/{sample}.in"));
        let expected = fs::read_to_string(input.with_extension("out")).unwrap();
        assert_eq!(Folder::new().run_on("grid", &input, "-q").ok(), expected.trim(), "{sample}");
    }
}
