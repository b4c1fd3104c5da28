//! The flags that say how a path may move.

use crate::support::*;

#[test]
fn each_preset_changes_the_answer() {
    for (map, args, cost) in [
        ("011/111/111", "", "4"),
        ("011/111/111", "--hex odd-r", "3"),
        ("011/111/111", "--hex axial --from 0,2 --to 2,0", "2"),
        ("011/111/111", "--wrap rows", "3"),
        ("011/111/111", "--wrap both", "2"),
        ("011/111/111", "--turn-cost 5", "9"),
        ("0000", "--from 0,3 --to 0,0 --move 0,-1:1 --move 0,1:0", "3"),
        ("0911", "--move 0,2:0 --move 0,1:5", "7"),
        (">>v/^<</>>>", "--pay-for arrows", "1"),
    ] {
        let ran = piped(map.replace('/', "\n"), &format!("grid -q --verify {args}"));
        assert_eq!(ran.ok(), cost, "{args}");
    }
}

#[test]
fn the_report_shows_the_model() {
    let hexes = piped("...\n...\n", "grid --hex odd-r --wrap cols --turn-cost 2 --to 0,1").ok();
    assert!(hexes.contains("odd-r hexes, the sides join, a turn costs 2"), "{hexes}");
    assert!(hexes.contains("\nS G .\n . . .\n"), "{hexes}");
    let arrows = piped(">><<\n^^^^\n", "grid --pay-for arrows --to 0,3").ok();
    assert!(arrows.contains("\nS*XG\n^^^^\n"), "{arrows}");
}

#[test]
fn flags_that_do_not_go_together_are_named() {
    for (args, words) in [
        ("--hex odd-r --move 0,1:0", ["--hex", "--move"]),
        ("--hex odd-r --neighbors 8", ["hex", "neighbo"]),
        ("--move 0,1:0 --neighbors 8", ["--move", "--neighbors"]),
        ("--hex odd-r --pay-for arrows", ["hex", "arrows"]),
        ("--turn-cost 1 --pay-for turns", ["turn", "cost"]),
        ("--move 1:1", ["--move", "DR,DC:COST"]),
    ] {
        piped("..\n..\n", &format!("grid {args}")).refused(2, &words);
    }
}

#[test]
fn turns_says_when_a_cost_is_what_bars_the_way() {
    piped("10", "grid --pay-for turns").refused(2, &["not free", "--turn-cost"]);
    let barred = piped("010", "grid --pay-for turns -q");
    assert!(barred.stderr.contains("--turn-cost"), "{barred:#?}");
    assert_eq!(barred.exited(1), "-1");
    assert_eq!(piped("010", "grid --pay-for turns -q --cost 1=blocked").stderr, "");
}

#[test]
fn a_picture_without_a_path_shows_the_ends() {
    let folder = Folder::new().with("map.txt", "0100\n0100\n");
    let picture = |target| {
        folder.run(&format!("grid map.txt --max-cost 0 --to {target} --picture p.png")).exited(1);
        std::fs::read(folder.path("p.png")).unwrap()
    };
    assert_ne!(picture("0,3"), picture("1,2"));
}
