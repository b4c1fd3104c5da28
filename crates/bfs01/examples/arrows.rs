//! LeetCode 1368: change the fewest arrows so that they lead from corner to corner.
//!
//! `echo '[[1,2],[4,3]]' | cargo run --example arrows`

use std::error::Error;

use bfs01::{Arrow, Grid, GridPayFor, Query};

/// What the judge's 1 to 4 stand for.
const ARROWS: [Arrow; 4] = [Arrow::Right, Arrow::Left, Arrow::Down, Arrow::Up];

/// The judge's output for its input.
pub fn solve(input: &str) -> Result<String, Box<dyn Error>> {
    let arrow = |digit| Some(ARROWS["1234".find(digit)?].value());
    let rows = input.split(']').map(|row| row.chars().filter_map(arrow).collect());
    let map: Vec<Vec<u8>> = rows.filter(|row: &Vec<u8>| !row.is_empty()).collect();
    let (rows, cols) = (map.len(), map.first().ok_or("expected a matrix")?.len());

    let grid = Grid::builder(&[rows, cols]).pay_for(GridPayFor::Arrows).build(&map.concat())?;
    let changes = grid.cost(&Query::between((0, 0), (rows - 1, cols - 1)))?;
    Ok(changes.ok_or("no path")?.to_string())
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("{}", solve(&std::io::read_to_string(std::io::stdin())?)?);
    Ok(())
}
