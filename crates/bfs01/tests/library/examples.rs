//! Each example on an input of our own, and on its judge's samples.

use std::error::Error;
use std::fs;
use std::path::PathBuf;

fn check_samples(problem: &str, solve: fn(&str) -> Result<String, Box<dyn Error>>) {
    let data = std::env::var_os("BFS01_TEST_DATA").expect("BFS01_TEST_DATA is not set");
    let files = fs::read_dir(PathBuf::from(data).join("judge").join(problem)).unwrap();
    let mut inputs: Vec<_> = files.map(|file| file.unwrap().path()).collect();
    inputs.retain(|path| path.extension().is_some_and(|extension| extension == "in"));
    assert!(!inputs.is_empty());
    for input in inputs {
        let expected = fs::read_to_string(input.with_extension("out")).unwrap();
        let answer = solve(&fs::read_to_string(&input).unwrap()).unwrap();
        assert!(answer.lines().eq(expected.lines()), "{}: got {answer}", input.display());
    }
}

macro_rules! examples {
    ($($name:ident in $file:literal solves $problem:literal: $input:literal => $output:literal;)*) => {$(
        #[expect(dead_code, reason = "the example's `main`")]
        #[path = $file]
        mod $name;

        #[test]
        fn $name() {
            assert_eq!($name::solve($input).unwrap(), $output);
        }
    )*
        mod samples {$(
            #[test]
            #[ignore = "needs BFS01_TEST_DATA"]
            fn $name() {
                super::check_samples($problem, super::$name::solve);
            }
        )*}
    };
}

examples! {
    hide_and_seek in "../../examples/hide_and_seek.rs" solves "boj13549": "4 6\n" => "1";
    paid_doubling in "../../examples/paid_doubling.rs" solves "boj1697": "4 6\n" => "2";
    break_walls in "../../examples/break_walls.rs" solves "boj1261": "3 2\n011\n110\n" => "2";
    lamp in "../../examples/lamp.rs" solves "boi2011-lamp": "1 2\n\\/\n" => "NO SOLUTION";
    arrows in "../../examples/arrows.rs" solves "leetcode1368": "[[2,2],[2,2]]\n" => "2";
    warp_maze in "../../examples/warp_maze.rs" solves "abc176d": "1 3\n1 1\n1 3\n.#.\n" => "1";
    jailbreak in "../../examples/jailbreak.rs" solves "jailbreak": "1\n3 4\n*#**\n*$$*\n****\n" => "1";
}

#[expect(dead_code, reason = "the example's `main`")]
#[path = "../../examples/toll_roads.rs"]
mod toll_roads;

#[test]
fn a_petgraph_graph_is_searched_in_place() {
    let report = "1 toll: Aston, Burton, Cowley, Eton\nalso on a cheapest route: Denby";
    assert_eq!(toll_roads::plan().unwrap(), report);
}
