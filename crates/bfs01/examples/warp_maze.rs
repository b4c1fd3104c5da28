//! AtCoder ABC 176 D: walking is free, and a jump within the 5x5 square costs 1.
//!
//! `printf '1 3\n1 1\n1 3\n.#.\n' | cargo run --example warp_maze`

use std::error::Error;

use bfs01::{Grid, Query};

/// The judge's output for its input.
pub fn solve(input: &str) -> Result<String, Box<dyn Error>> {
    let mut words = input.split_whitespace();
    let numbers = words.by_ref().take(6).map(str::parse).collect::<Result<Vec<usize>, _>>()?;
    let [rows, cols, start_row, start_col, goal_row, goal_col] = numbers[..] else {
        return Err("expected the size, the start and the goal, counted from 1".into());
    };
    let walls: Vec<_> = words.flat_map(str::bytes).map(|cell| cell == b'#').collect();

    let square = (-2..=2).flat_map(|down| (-2..=2).map(move |right| (down, right)));
    let moves = square
        .filter(|&offset| offset != (0, 0))
        .map(|(down, right): (i32, i32)| ((down, right), u32::from(down.abs() + right.abs() > 1)));
    let floor = vec![0u8; walls.len()];
    let maze = Grid::builder(&[rows, cols]).moves(moves).build_blocked(&floor, &walls)?;
    let cell = |row: usize, col: usize| (row.wrapping_sub(1), col.wrapping_sub(1));
    let jumps = maze.cost(&Query::between(cell(start_row, start_col), cell(goal_row, goal_col)))?;
    Ok(jumps.map_or("-1".into(), |jumps| jumps.to_string()))
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("{}", solve(&std::io::read_to_string(std::io::stdin())?)?);
    Ok(())
}
