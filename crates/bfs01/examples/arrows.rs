//! LeetCode 1368: change the fewest arrows so that they lead from corner to corner.
//!
//! `echo '[[1,2],[4,3]]' | cargo run --example arrows`

use std::error::Error;

use bfs01::{Hashed, Query};

/// The arrows 1 to 4 point right, left, down and up.
const ARROWS: [(u8, isize, isize); 4] = [(b'1', 0, 1), (b'2', 0, -1), (b'3', 1, 0), (b'4', -1, 0)];

/// The judge's output for its input.
pub fn solve(input: &str) -> Result<String, Box<dyn Error>> {
    let rows = input.split(']').map(|row| row.bytes().filter(u8::is_ascii_digit).collect());
    let map: &[Vec<u8>] = &rows.filter(|row: &Vec<u8>| !row.is_empty()).collect::<Vec<_>>();
    let corner = (map.len().wrapping_sub(1), map.last().ok_or("expected a matrix")?.len() - 1);

    let mut cells = Hashed::new(|&(row, col): &(usize, usize)| {
        ARROWS.into_iter().filter_map(move |(arrow, down, right)| {
            let next = (row.checked_add_signed(down)?, col.checked_add_signed(right)?);
            map.get(next.0)?.get(next.1)?;
            Some((next, u32::from(map[row][col] != arrow)))
        })
    });
    Ok(cells.cost(&Query::between((0, 0), corner))?.ok_or("no path")?.to_string())
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("{}", solve(&std::io::read_to_string(std::io::stdin())?)?);
    Ok(())
}
