//! Under any cap on memory, a run gives its answer or exits with 3.

use crate::support::*;

const SIDE: usize = 1500;

/// One corridor that winds through the whole map.
fn serpentine() -> String {
    let wall = "1".repeat(SIDE - 1);
    let row = |row: usize| match row % 4 {
        1 => format!("{wall}0\n"),
        3 => format!("0{wall}\n"),
        _ => "0".repeat(SIDE) + "\n",
    };
    (0..=SIDE).map(row).collect()
}

/// Raises the cap until `args` is answered, from one under which the program can just start.
#[track_caller]
fn sweep(folder: &Folder, args: &str) -> String {
    let capped =
        |kb: usize, args: &str| folder.shell(&format!("ulimit -v {kb}; exec bfs01 {args}"));
    let least = (4000..).step_by(1000).find(|&kb| capped(kb, "line 1 1 -q").status == Some(0));
    let (least, inputs) = (least.unwrap(), folder.files());
    for (refusals, more) in (0..).map(|step: usize| 500 * step * step).enumerate().take(70) {
        let ran = capped(least + 500 + more, args);
        if ran.status == Some(0) {
            assert!(refusals > 0, "{args} met no cap");
            return ran.ok();
        }
        assert!(ran.stderr.contains("out of memory"), "{args}, {more} KB more: {ran:#?}");
        assert_eq!((ran.status, folder.files()), (Some(3), inputs.clone()), "{args}");
    }
    panic!("{args} was never answered");
}

#[test]
fn grids() {
    for (args, answer) in [
        ("--json", r#"{"status":"found","cost":0,"#),
        ("--cost 0=2 --cost 1=blocked --to 8,0", "cost    12008"),
        ("-q --picture out.png", "0"),
        ("-q --from value:1 --to 0,0 --nearest out.npy", "0"),
    ] {
        let folder = Folder::new().with("map.txt", serpentine());
        assert!(sweep(&folder, &format!("grid map.txt {args}")).starts_with(answer), "{args}");
    }
}

#[test]
fn graphs_and_the_line() {
    let edges: String = (0..200_000).map(|n| format!("n{n} n{} {}\n", n + 1, n % 3)).collect();
    let folder = Folder::new().with("edges.txt", edges);
    assert!(sweep(&folder, "graph edges.txt --from n0 --to n200000").starts_with("cost    199999"));
    assert_eq!(sweep(&folder, "line 0 500000 --move +1:1 --range 0..1e6 -q --threads 2"), "500000");
}

#[test]
fn a_mask_of_ends_is_not_listed() {
    // Listed, these two million cells would take 80 MB.
    let folder = Folder::new().with("map.txt", serpentine());
    let ends = "--from value:0 --to value:1 --threads 1";
    assert_eq!(folder.shell(&format!("ulimit -d 24000; bfs01 grid map.txt -q {ends}")).ok(), "1");
}
