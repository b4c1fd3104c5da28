//! BOI 2011, "Switch the Lamp On": turn the fewest tiles so that their wires join opposite corners.
//!
//! The board's cells are the tiles' corners. Crossing a tile along its wire is free.
//!
//! `printf '1 1\n/\n' | cargo run --example lamp`

use std::error::Error;

use bfs01::{Board, Mask, Query, Step};

/// The judge's output for its input.
pub fn solve(input: &str) -> Result<String, Box<dyn Error>> {
    let tiles: Vec<&[u8]> = input.split_whitespace().skip(2).map(str::as_bytes).collect();
    let (rows, cols) = (tiles.len() + 1, tiles.first().ok_or("expected tiles")?.len() + 1);

    // The corners that have such a wire in the tile below them, `left` columns to the left.
    let above = |wire: u8, left: usize| {
        let tile =
            |corner: usize| tiles.get(corner / cols)?.get((corner % cols).checked_sub(left)?);
        Mask::from_fn(rows * cols, |corner| tile(corner) == Some(&wire))
    };
    let mut steps = Vec::new();
    for (right, tops) in [(1, above(b'\\', 0)?), (-1, above(b'/', 1)?)] {
        let (down, up) = ((1, right), (-1, -right));
        steps.extend([Step::new(down, 0).leaving(tops.clone()), Step::new(up, 0).entering(tops)]);
        steps.extend([Step::new(down, 1), Step::new(up, 1)]);
    }
    let board = Board::new(&[rows, cols], steps)?;
    let turned = board.cost(&Query::between((0, 0), (rows - 1, cols - 1)))?;
    Ok(turned.map_or("NO SOLUTION".into(), |turned| turned.to_string()))
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("{}", solve(&std::io::read_to_string(std::io::stdin())?)?);
    Ok(())
}
