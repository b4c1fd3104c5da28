//! LeetCode 1368: change the fewest arrows so that they lead from corner to corner.
//!
//! `echo '[[1,2],[4,3]]' | cargo run --example arrows`

use std::error::Error;

use bfs01::{Grid, GridPayFor, Query};

/// The judge's output for its input.
pub fn solve(input: &str) -> Result<String, Box<dyn Error>> {
    let rows =
        input.split(']').map(|row| row.chars().filter_map(|arrow| arrow.to_digit(10)).collect());
    let map: Vec<Vec<u32>> = rows.filter(|row: &Vec<u32>| !row.is_empty()).collect();
    let (rows, cols) = (map.len(), map.first().ok_or("expected a matrix")?.len());

    let grid = Grid::builder(&[rows, cols]).pay_for(GridPayFor::Arrows).build(&map.concat())?;
    let changes = grid.cost(&Query::between((0, 0), (rows - 1, cols - 1)))?;
    Ok(changes.ok_or("no path")?.to_string())
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("{}", solve(&std::io::read_to_string(std::io::stdin())?)?);
    Ok(())
}
