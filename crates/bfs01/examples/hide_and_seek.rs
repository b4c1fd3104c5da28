//! Baekjoon 13549: from N to K, where a step of one takes a second and doubling takes none.
//!
//! `echo 5 17 | cargo run --example hide_and_seek`

use std::error::Error;

use bfs01::{Indexed, Query};

const LAST: usize = 100_000;

/// The judge's output for its input.
pub fn solve(input: &str) -> Result<String, Box<dyn Error>> {
    let (from, to) = input.trim().split_once(' ').ok_or("expected N and K")?;
    let mut line = Indexed::new(LAST + 1, |&n| {
        let moves = [(n.wrapping_sub(1), 1), (n + 1, 1), (2 * n, 0)];
        moves.into_iter().filter(|&(next, _)| next <= LAST)
    });
    let seconds = line.cost(&Query::between(from.parse()?, to.parse()?))?;
    Ok(seconds.ok_or("no path")?.to_string())
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("{}", solve(&std::io::read_to_string(std::io::stdin())?)?);
    Ok(())
}
