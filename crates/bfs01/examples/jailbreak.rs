//! BAPC 2013, "Jailbreak": open the fewest doors so that both prisoners can reach the outside.
//!
//! The three ways meet in some cell, so add up the distances from each prisoner and from outside.
//!
//! `printf '1\n3 4\n*#**\n*$$*\n****\n' | cargo run --example jailbreak`

use std::error::Error;

use bfs01::{Grid, Query};

/// The judge's output for its input.
pub fn solve(input: &str) -> Result<String, Box<dyn Error>> {
    let mut words = input.split_whitespace().skip(1);
    let mut answers = Vec::new();
    while let (Some(rows), Some(cols)) = (words.next(), words.next()) {
        let (rows, cols): (usize, usize) = (rows.parse()?, cols.parse()?);
        // A free ring round the prison is the outside.
        let ring = ".".repeat(cols + 2);
        let inside: String = words.by_ref().take(rows).flat_map(|row| [".", row, "."]).collect();
        let map = format!("{ring}{inside}{ring}");
        let [doors, walls] =
            ['#', '*'].map(|kind| map.chars().map(|cell| cell == kind).collect::<Vec<_>>());
        let grid = Grid::builder(&[rows + 2, cols + 2]).build_blocked(&doors, &walls)?;

        let starts = map.match_indices('$').map(|(prisoner, _)| prisoner).chain([0]);
        let from_each = starts.map(|start| grid.distances(&Query::new().source(grid.cell(start))));
        let from_each = from_each.collect::<Result<Vec<_>, _>>()?;
        let meeting_at = |cell: usize| {
            let total: u64 =
                from_each.iter().map(|distances| distances.get(cell)).sum::<Option<_>>()?;
            // All three have paid for a door at the meeting place, which opens only once.
            Some(total - 2 * u64::from(doors[cell]))
        };
        answers.push((0..grid.len()).filter_map(meeting_at).min().ok_or("no way out")?.to_string());
    }
    Ok(answers.join("\n"))
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("{}", solve(&std::io::read_to_string(std::io::stdin())?)?);
    Ok(())
}
