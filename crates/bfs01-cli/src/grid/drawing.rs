//! A small map with its path, in text.

use bfs01::{Arrow, Cell, Grid, GridPayFor, Hex, Path};

const MAX_ROWS: usize = 50;
const MAX_COLS: usize = 100;
const BLOCKED: char = '@';

/// Nothing if the map is too large for a terminal, has layers, or has columns that are shifted.
pub(super) fn draw(grid: &Grid, path: &Path<Cell>) -> Option<String> {
    let &[rows @ 1..=MAX_ROWS, cols @ 1..=MAX_COLS] = grid.shape() else { return None };
    let row =
        |row: usize| (0..cols).map(|col| symbol(grid.pay_for(), grid.value((row, col)))).collect();
    let mut symbols: Vec<Vec<char>> = (0..rows).map(row).collect();
    let mut mark = |cell: &Cell, symbol: char| symbols[cell.row()][cell.col()] = symbol;

    let cells = path.nodes();
    cells.iter().for_each(|cell| mark(cell, '*'));
    let pays_on_leaving = matches!(grid.pay_for(), GridPayFor::Turns | GridPayFor::Arrows);
    for step in path.paid() {
        mark(if pays_on_leaving { step.from() } else { step.to() }, 'X');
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
    let line = |(row, symbols): (usize, &Vec<char>)| {
        let indent = match grid.hex() {
            None => return Some(String::from_iter(symbols)),
            Some(Hex::OddR) => row % 2,
            Some(Hex::EvenR) => 1 - row % 2,
            Some(Hex::Axial) => row,
            Some(_) => return None,
        };
        Some(" ".repeat(indent) + &Vec::from_iter(symbols.iter().map(char::to_string)).join(" "))
    };
    let lines: Option<Vec<_>> = symbols.iter().enumerate().map(line).chain([Some(key)]).collect();
    Some(lines?.join("\n"))
}

fn symbol(model: GridPayFor, value: Option<u32>) -> char {
    match (model, value) {
        (_, None) => BLOCKED,
        (GridPayFor::Borders, Some(region)) => char::from(b'a' + (region % 26) as u8),
        (GridPayFor::Arrows, Some(value)) => Arrow::from_value(value).map_or('.', Arrow::symbol),
        (_, Some(0)) => '.',
        (_, Some(1)) => '#',
        (_, Some(cost)) => char::from_digit(cost, 10).unwrap_or('+'),
    }
}
