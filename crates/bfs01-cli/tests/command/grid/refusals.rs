//! Bad input, flags that clash, and limits.

use super::grid;
use crate::support::piped;

#[test]
fn bad_input_exits_with_2_and_says_what_would_help() {
    for (map, args, words) in [
        ("", "", &["<stdin>", "empty"][..]),
        ("010/01/010", "", &["<stdin>:2", "ragged"]),
        ("S~G", "", &["<stdin>:1:2", "--cost '~=1'", "other"]),
        ("0 0.5 0", "", &["<stdin>:1:3", "whole number", "--cost"]),
        ("2000000000 2000000000/01/10", "", &["<stdin>:1", "--size-line no"]),
        ("01/10", "--to 2,0", &["2,0", "outside", "from 0,0 to 1,1"]),
        ("01/10", "--from 0,0,0", &["ROW,COL"]),
        ("01/10", "--from -1,0", &["'-1,0' is not a cell"]),
        ("01/10", "--to value:7", &["no cell holds '7'"]),
        ("10/00", "--cost 1=blocked", &["0,0 is blocked", "--from"]),
        ("11/11", "--cost 1=blocked --from border", &["border is blocked"]),
        ("01/10", "--from-xy 1,1", &["no coordinates"]),
        (
            "ncols 1/nrows 1/xllcorner 0/yllcorner 0/cellsize 1/0",
            "--to-xy 5,5",
            &["5,5 is outside"],
        ),
        ("01/10", "--cost wall=1", &["not a key"]),
        ("01/10", "--cost 1=-1", &["negative"]),
        ("01/10", "--cost 1=inf", &["'blocked'"]),
        ("01/10", "--threshold 0.5", &["0 (black) to 255"]),
        ("10/00", "--pay-for turns", &["0,0 is not free"]),
        ("[[True]]", "", &["bad JSON", "true, false and null"]),
    ] {
        grid(map, args).refused(2, words);
    }
    piped([0, 159, 146, 150, 0, 0, 7], "grid").refused(2, &["binary"]);
}

#[test]
fn a_blocked_start_among_pairs_is_named_with_its_line() {
    let folder = crate::support::Folder::new().with("map", "01\n00\n");
    let args = "grid map --cost 1=blocked --neighbours 8 --size-line false --pairs -";
    assert_eq!(folder.pipe("0,0 0,1\n", args).ok(), "-1");
    folder.pipe("0,0 1,1\n0,1 1,1\n", args).refused(2, &["<stdin>:2:1", "0,1 is blocked"]);
}

#[test]
fn flags_that_cannot_take_effect_are_errors() {
    for (args, word) in [
        ("--neighbors 6", "neighbors"),
        ("--no-corner-cutting", "diagonal"),
        ("--threshold 9", "picture"),
        ("--cost occupied=1", "occupied"),
        ("--picture out.jpg", ".png"),
        ("--corridor out.png", ".npy"),
        ("--geojson out.json --path none", "--path none"),
        ("--pairs pairs.txt --picture out.png", "--picture"),
        ("--pairs pairs.txt --from-xy 0,0", "--pairs"),
        ("--corridor out.csv --nearest out.csv", "both"),
    ] {
        grid("01/10", args).refused(2, &[word]);
    }
}

#[test]
fn a_map_past_the_limit_exits_with_3_and_names_the_flag() {
    grid("011/100", "--max-cells 5").refused(3, &["limit of 5 cells", "--max-cells"]);
    grid("P4 40000 40000/", "").refused(3, &["40000 x 40000", "--max-cells"]);
    grid("P4 40000 40000/", "--max-cells 2e9").refused(2, &["truncated"]);
}

/// The cap leaves no room for any of these maps, so an allocation before the check would abort.
#[cfg(target_os = "linux")]
#[test]
fn huge_and_endless_input_is_refused_under_a_memory_cap() {
    let npy = |side: u32| {
        let header =
            format!("{{'descr': '|b1', 'fortran_order': True, 'shape': ({side}, {side})}}");
        [b"\x93NUMPY\x01\x00", &[header.len() as u8, 0][..], header.as_bytes()].concat()
    };
    let folder =
        crate::support::Folder::new().with("huge.npy", npy(90_000)).with("cut.npy", npy(30_000));
    for (input, status, word) in [
        ("cat huge.npy", 3, "limit"),
        ("cat cut.npy", 2, "truncated"),
        ("echo P5 30000 30000 255", 2, "truncated"),
        ("printf 'ncols 30000\\nnrows 30000\\n0 0'", 2, "truncated"),
        ("printf 'ncols 90000\\nnrows 90000\\n0 0'", 3, "limit"),
        ("printf 'type octile\\nheight 30000\\nwidth 30000\\nmap\\n'", 2, "truncated"),
        ("printf '30000 30000\\n01\\n'", 2, "size"),
        ("yes '[' ", 2, "nested"),
    ] {
        folder
            .shell(&format!("{input} | (ulimit -v 200000; bfs01 grid --threads 1)"))
            .refused(status, &[word]);
    }
    folder
        .shell("yes 0101 | (ulimit -v 200000; bfs01 grid --threads 1 --max-cells 1e6)")
        .refused(3, &["--max-cells"]);
    // A line is held whole until it passes its own limit, which takes more room.
    folder
        .shell("yes 0 | tr -d '\\n' | (ulimit -v 400000; bfs01 grid --threads 1)")
        .refused(3, &["line"]);
}
