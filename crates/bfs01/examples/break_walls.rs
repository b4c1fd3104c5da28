//! Baekjoon 1261: the fewest walls to break from corner to corner. The width comes first.
//!
//! `printf '3 2\n011\n110\n' | cargo run --example break_walls`

use std::error::Error;

use bfs01::{Grid, Query};

/// The judge's output for its input.
pub fn solve(input: &str) -> Result<String, Box<dyn Error>> {
    let mut words = input.split_whitespace();
    let cols: usize = words.next().ok_or("expected the width")?.parse()?;
    let rows: usize = words.next().ok_or("expected the height")?.parse()?;
    let walls: Vec<bool> = words.flat_map(str::chars).map(|digit| digit == '1').collect();

    let grid = Grid::new(&[rows, cols], &walls)?;
    let broken = grid.cost(&Query::between((0, 0), (rows - 1, cols - 1)))?;
    Ok(broken.ok_or("no path")?.to_string())
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("{}", solve(&std::io::read_to_string(std::io::stdin())?)?);
    Ok(())
}
