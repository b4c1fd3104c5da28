//! Files of many blocks, in which the quick parser, the careful one and the threads all take part.

use std::fmt::Write;

use bfs01::Threads;
use proptest::prelude::*;

use crate::support::*;

/// Numbers that are dense, gappy, far apart and too large to be keys; and text.
fn name(kind: u8, id: u64) -> String {
    match kind {
        0 => id.to_string(),
        1 => (3 * id + 7).to_string(),
        2 => (id * 700_001).to_string(),
        3 => (id * 900_000_011).to_string(),
        _ if id.is_multiple_of(3) => id.to_string(),
        _ => format!("é \"{id}\",\n# x"),
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 12, max_shrink_iters: 0, ..Default::default() })]

    #[test]
    fn every_edge_arrives(
        kind in 0..6u8,
        separator in "[ ,;\t]",
        threads in 1..4usize,
        pattern in prop::collection::vec((0..3000u64, 0..3000u64, 0..3u32, 0..12u8), 50..99),
    ) {
        let (mut file, mut expected) = (format!("from{separator}to{separator}cost\n"), Vec::new());
        for (row, &(from, to, cost, style)) in (0..70_000).zip(pattern.iter().cycle()) {
            let [from, to] = [from + row, to + row / 7].map(|id| name(kind, id % 3000));
            let field = |name: &str| match name.parse::<u64>() {
                Ok(_) if style > 0 => name.to_owned(),
                _ => format!("\"{}\"", name.replace('"', "\"\"")),
            };
            let end = ["\n", ".0\n", "\r\n", " \n\n", "e0\n# \"\n"].get(style as usize).unwrap_or(&"\n");
            write!(file, "{}{separator}{}{separator}{cost}{end}", field(&from), field(&to)).unwrap();
            expected.push(format!("{from}>{to}:{cost}"));
        }
        expected.sort();
        let network = Threads::new(threads).unwrap().run(|| read(file));
        prop_assert!(edges(&network) == expected.join(" "));
        for (node, name) in (0..).zip(network.names()) {
            prop_assert_eq!(network.node(&name).unwrap(), node);
        }
    }
}

#[test]
fn the_first_fault_is_the_one_told_with_its_line() {
    let rows = "10 20 1\n\"a\nb\" 20 0\n".repeat(100_000);
    refused(&format!("{rows}1 2 x\n{rows}1 2 y\n\0"), &["file:300001:5:", "'x'"]);
    refused(&format!("{rows}1 2 \0"), &["file:300001:", "NUL"]);
}

#[test]
fn a_quote_left_open_does_not_swallow_the_file() {
    let rows = "10,20\n".repeat(500_000);
    refused(&format!("{rows}1,\"2\n{rows}"), &["file:500001:3:", "never closed"]);
}

#[test]
fn a_row_may_be_a_mebibyte_long() {
    let rows = "10 20\n".repeat(100_000);
    let file = |length: usize| format!("{rows}1 {}\n{rows}", "x".repeat(length - 2));
    assert_eq!(read(file(1 << 20)).graph().len(), 4);
    refused(&file((1 << 20) + 1), &["file:100001:", "longer than"]);
    refused(&file(3 << 20), &["file:100001:", "longer than"]);
}
