//! BOI 2011, "Switch the Lamp On": turn the fewest tiles so that their wires join opposite corners.
//!
//! The states are the tiles' corners. Crossing a tile along its wire is free.
//!
//! `printf '1 1\n/\n' | cargo run --example lamp`

use std::error::Error;

/// The judge's output for its input.
pub fn solve(input: &str) -> Result<String, Box<dyn Error>> {
    let tiles: Vec<&[u8]> = input.split_whitespace().skip(2).map(str::as_bytes).collect();
    let lamp = (tiles.len(), tiles.first().ok_or("expected tiles")?.len());

    let moves = |&(row, col): &(usize, usize)| {
        let (up, left) = (row.wrapping_sub(1), col.wrapping_sub(1));
        let crossings = [
            ((up, left), (up, left), b'\\'),
            ((up, col + 1), (up, col), b'/'),
            ((row + 1, left), (row, left), b'/'),
            ((row + 1, col + 1), (row, col), b'\\'),
        ];
        crossings.into_iter().filter_map(|(corner, (row, col), wire)| {
            Some((corner, u32::from(*tiles.get(row)?.get(col)? != wire)))
        })
    };
    let path = bfs01::search((0, 0), moves, |&corner| corner == lamp)?;
    Ok(path.map_or("NO SOLUTION".into(), |path| path.cost().to_string()))
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("{}", solve(&std::io::read_to_string(std::io::stdin())?)?);
    Ok(())
}
