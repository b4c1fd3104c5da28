//! A small map with its path, in text.

use bfs01::{Cell, Grid, GridPayFor, Path};

const MAX_ROWS: usize = 50;
const MAX_COLS: usize = 100;
const BLOCKED: char = '@';

/// Nothing if the map is too large for a terminal, or has layers.
pub(super) fn draw(grid: &Grid, path: &Path<Cell>) -> Option<String> {
    let &[rows @ 1..=MAX_ROWS, cols @ 1..=MAX_COLS] = grid.shape() else { return None };
    let row =
        |row: usize| (0..cols).map(|col| symbol(grid.pay_for(), grid.value((row, col)))).collect();
    let mut symbols: Vec<Vec<char>> = (0..rows).map(row).collect();
    let mut mark = |cell: &Cell, symbol: char| symbols[cell.row()][cell.col()] = symbol;

    let cells = path.nodes();
    cells.iter().for_each(|cell| mark(cell, '*'));
    for step in path.paid() {
        mark(if grid.pay_for() == GridPayFor::Turns { step.from() } else { step.to() }, 'X');
    }
    mark(cells.last()?, 'G');
    mark(cells.first()?, 'S');

    let mut key = String::from("* path, X paid");
    if symbols.iter().flatten().any(|&symbol| symbol == BLOCKED) {
        key += &format!(", {BLOCKED} blocked");
    }
    if grid.pay_for() == GridPayFor::Borders {
        key += ", a small letter for each value";
    }
    Some(symbols.iter().map(String::from_iter).chain([key]).collect::<Vec<_>>().join("\n"))
}

fn symbol(model: GridPayFor, value: Option<u32>) -> char {
    match (model, value) {
        (_, None) => BLOCKED,
        (GridPayFor::Borders, Some(region)) => char::from(b'a' + (region % 26) as u8),
        (_, Some(0)) => '.',
        (_, Some(1)) => '#',
        (_, Some(cost)) => char::from_digit(cost, 10).unwrap_or('+'),
    }
}
