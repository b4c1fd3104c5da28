//! Drawn maps: a character a cell, spaces included.

use foldhash::HashSet;

use super::size_line::SizeLine;
use super::{Rows, SAMPLE_LINES, has_word, usual_width};
use crate::Result;
use crate::map::cells::Cells;
use crate::map::content::{Content, Markers};
use crate::map::{Map, MapReader};
use crate::text::{Line, Text};

pub(super) fn read(text: &mut Text, reader: &MapReader) -> Result<Map> {
    let sample = text.peek_lines(SAMPLE_LINES)?;
    let width = usual_width(
        sample.iter().filter(|line| !is_blank(line.text)).map(|line| cells_in(line.text)),
    );
    let rows = sample.iter().map(|line| line.text).filter(|row| cells_in(row) == width);
    let alphabet: HashSet<char> = rows.clone().flat_map(str::chars).collect();

    let warning = stray_spaces(&sample).or_else(|| spaced_out(rows).filter(|_| width > 3));

    // A line of another width is a title only if it could not be a ragged row.
    let is_title = |line: &str| {
        has_word(line) && line.chars().any(|c| c.is_alphabetic() && !alphabet.contains(&c))
    };
    text.skip_title(|line| cells_in(line) == width || !(is_blank(line) || is_title(line)))?;
    let first = text.peek_lines(1)?.pop();
    let size = SizeLine::find(first.as_ref(), reader.size_line, |size| {
        let could_be_row = first.is_some_and(|line| cells_in(line.text) == width);
        match size.is_single {
            true => !could_be_row && size.sides[0] == width as u64,
            false => !could_be_row || size.sides.contains(&(width as u64)),
        }
    })?;
    if size.is_some() {
        text.next_line()?;
    }

    let mut cells = Cells::new(reader, Content::Typed(Markers::among(alphabet.iter().copied())))?;
    let shape = read_rows(text, width, alphabet.contains(&' '), &mut cells)?;
    let size_note = size.map(|size| size.confirm(shape)).transpose()?;
    let mut map = cells.finish(&shape, "drawn map")?;
    map.notes.extend(size_note);
    map.warnings.extend(warning);
    Ok(map)
}

fn read_rows(
    text: &mut Text,
    width: usize,
    has_spaces: bool,
    cells: &mut Cells<'_>,
) -> Result<[usize; 2]> {
    let mut rows = Rows::default();
    // A blank line inside a map with spaces may be a row that an editor has trimmed.
    let mut trimmed_row = None;
    while let Some(line) = text.next_line()? {
        let (len, width) = (cells_in(line.text), rows.width.unwrap_or(width));
        if is_blank(line.text) && (len != width || len == 0) {
            if has_spaces && rows.count > 0 {
                trimmed_row.get_or_insert((line.number, len));
            }
            continue;
        }
        let (number, len) = trimmed_row.unwrap_or((line.number, len));
        rows.add(len).map_err(|error| {
            let hint = "a space is a cell, so fill every row to the same width";
            error.at(number, len.min(width) + 1).with_hint(hint)
        })?;
        cells.push_characters(line.text, line.number, 1)?;
    }
    Ok(rows.shape())
}

/// Spaces that only end the rows of a dotted map open a way round it that was hardly meant.
fn stray_spaces(sample: &[Line<'_>]) -> Option<String> {
    let mut rows = sample.iter().map(|line| line.text).filter(|row| row.contains(['.', '#']));
    let has_dots = rows.clone().any(|row| row.contains('.'));
    (has_dots && rows.all(|row| row.ends_with(' ') && !row.trim_end().contains(' ')))
        .then(|| "every row ends in a space, and a space is a cell".to_owned())
}

/// Spaces between all cells, as in `S . #`, open a lane through every wall that runs across.
fn spaced_out<'a>(mut rows: impl Iterator<Item = &'a str>) -> Option<String> {
    rows.all(|row| row.chars().skip(1).step_by(2).all(|c| c == ' ')).then(|| {
        "every other column is spaces, and a space is a cell; separate cells by commas or nothing"
            .to_owned()
    })
}

fn cells_in(line: &str) -> usize {
    line.chars().count()
}

fn is_blank(line: &str) -> bool {
    line.trim().is_empty()
}
