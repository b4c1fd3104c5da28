//! Baekjoon 1697: from N to K, where a step of one and a doubling each take a second.
//!
//! `echo 5 17 | cargo run --example paid_doubling`

use std::error::Error;

use bfs01::{Line, Op, Query};

/// The judge's output for its input.
pub fn solve(input: &str) -> Result<String, Box<dyn Error>> {
    let (from, to) = input.trim().split_once(' ').ok_or("expected N and K")?;
    let line = Line::new(0..=100_000, [(Op::Sub(1), 1), (Op::Add(1), 1), (Op::Mul(2), 1)])?;
    let seconds = line.cost(&Query::between(from.parse()?, to.parse()?))?;
    Ok(seconds.ok_or("no path")?.to_string())
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("{}", solve(&std::io::read_to_string(std::io::stdin())?)?);
    Ok(())
}
