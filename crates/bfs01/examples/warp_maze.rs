//! AtCoder ABC 176 D: walking is free, and a jump within the 5x5 square costs 1.
//!
//! `printf '1 3\n1 1\n1 3\n.#.\n' | cargo run --example warp_maze`

use std::error::Error;

use bfs01::{Indexed, Query};

/// The judge's output for its input.
pub fn solve(input: &str) -> Result<String, Box<dyn Error>> {
    let mut words = input.split_whitespace();
    let numbers = words.by_ref().take(6).map(str::parse).collect::<Result<Vec<usize>, _>>()?;
    let [rows, cols, start_row, start_col, goal_row, goal_col] = numbers[..] else {
        return Err("expected the size, the start and the goal, counted from 1".into());
    };
    let maze = &words.flat_map(str::bytes).collect::<Vec<_>>();

    let mut cells = Indexed::new(rows * cols, |&cell| {
        let square = (-2..=2).flat_map(|down| (-2..=2).map(move |right| (down, right)));
        square.filter_map(move |(down, right): (isize, isize)| {
            let col = (cell % cols).checked_add_signed(right).filter(|&col| col < cols)?;
            let next = (cell / cols).checked_add_signed(down)? * cols + col;
            (*maze.get(next)? == b'.').then_some((next, u32::from(down.abs() + right.abs() > 1)))
        })
    });
    let cell = |row, col| (row - 1) * cols + col - 1;
    let jumps =
        cells.cost(&Query::between(cell(start_row, start_col), cell(goal_row, goal_col)))?;
    Ok(jumps.map_or("-1".into(), |jumps| jumps.to_string()))
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("{}", solve(&std::io::read_to_string(std::io::stdin())?)?);
    Ok(())
}
