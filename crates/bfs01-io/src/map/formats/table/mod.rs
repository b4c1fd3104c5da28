//! Rows of digits, packed (`0110`) or separated (`0,1,1,0`).

mod dialect;

use super::size_line::SizeLine;
use super::{HEADER_LINES, Rows, SAMPLE_LINES};
use crate::Message;
use crate::Setting::Switch;
use crate::map::cells::Cells;
use crate::map::content::{Content, Markers};
use crate::map::value::Value;
use crate::map::{Map, MapReader};
use crate::message::message;
use crate::text::{Field, Line, Text};
use crate::{Error, Result};
pub(super) use dialect::recognizes;
use dialect::{Dialect, truth};

pub(super) fn read(text: &mut Text, reader: &MapReader) -> Result<Map> {
    let dialect = Dialect::of(&text.peek_lines(HEADER_LINES)?);
    let is_heading = |text: &str| dialect.truths && counts_up(&dialect, Line { number: 0, text });
    text.skip_title(|line| dialect.is_data(line) && !is_heading(line))?;

    let sample = text.peek_lines(SAMPLE_LINES)?;
    let first = sample.first();
    let size = SizeLine::find(first, reader.size_line, |size| dialect.is_size(size, &sample))?;
    let guessed = first.filter(|_| reader.size_line.is_none());
    let warning = guessed.and_then(|&line| size_warning(&dialect, line, size.is_some()));
    let labels = first.filter(|_| sample.len() > 1 && dialect.width > 2 && !dialect.packed);
    let labels =
        labels.filter(|&&line| counts_up(&dialect, line)).map(|Line { number, .. }| {
            format!("line {number} was read as a row; if it numbers the columns, delete it")
        });
    let markers = markers(&sample);
    if size.is_some() {
        text.next_line()?;
    }

    let mut cells = Cells::new(reader, Content::Typed(markers))?;
    let shape = read_rows(text, &dialect, &mut cells)?;
    let size_note = size.map(|size| size.confirm(shape)).transpose()?;
    let mut map = cells.finish(&shape, if dialect.packed { "digit rows" } else { "table" })?;
    map.notes.extend((!dialect.packed).then(|| format!("separated by {}", dialect.separator)));
    map.notes.extend(size_note.filter(|_| warning.is_none()));
    map.warnings.extend(warning.or(labels.map(Message::from)));
    Ok(map)
}

/// Above the rows `0 1` and `1 0`, the line `2 2` may be a size or a row. Says which it was.
fn size_warning(dialect: &Dialect, first: Line<'_>, is_size: bool) -> Option<Message> {
    let could_be_row = !dialect.packed && dialect.width == 2 && dialect.cells_in(first) == 2;
    let size = SizeLine::parse(first).filter(|_| could_be_row)?;
    let line = first.number;
    let no_size = Switch("size_line", false);
    if is_size {
        Some(message!(format!("line {line} was read as a size; if it is a row, pass "), no_size))
    } else {
        let warning = format!("line {line} was read as a row, since it does not fit as a size");
        size.sides
            .iter()
            .all(|&side| side > 1)
            .then(|| message!(warning, "; ", no_size, " confirms that"))
    }
}

/// pandas heads the columns of an array `0,1,2`, which could be a row too.
fn counts_up(dialect: &Dialect, first: Line<'_>) -> bool {
    let mut fields = first.fields(dialect.separator).zip(0_u64..);
    fields.all(|(field, index)| field.is_ok_and(|field| field.text.parse() == Ok(index)))
}

/// Blanks are not cells here, and beside zeros a point is a decimal point.
fn markers(sample: &[Line<'_>]) -> Markers {
    let symbols = sample.iter().flat_map(|line| line.text.chars()).filter(|c| !c.is_whitespace());
    if symbols.clone().any(|c| c == '0') {
        Markers::On(Value::Whole(0))
    } else {
        Markers::among(symbols)
    }
}

fn read_rows(text: &mut Text, dialect: &Dialect, cells: &mut Cells<'_>) -> Result<[usize; 2]> {
    let mut rows = Rows::default();
    while let Some(line) = text.next_line()? {
        let before = cells.len();
        if !push_single_digits(line.text.as_bytes(), dialect, cells) {
            push_fields(line, dialect, cells)?;
        }
        if cells.len() > before {
            rows.add(cells.len() - before).map_err(|error| error.at_line(line.number))?;
        }
    }
    Ok(rows.shape())
}

/// The quick way for the commonest rows, `0110` and `0,1,1,0`. False if this is not one.
fn push_single_digits(row: &[u8], dialect: &Dialect, cells: &mut Cells<'_>) -> bool {
    if dialect.packed {
        // No early exit, so that the check runs on vectors.
        let all_digits = row.iter().fold(true, |all, byte| all & byte.is_ascii_digit());
        return all_digits && cells.push_plain(row.iter().copied());
    }
    let is_digit_and_separator = |pair: &[u8]| {
        pair[0].is_ascii_digit()
            && pair.get(1).is_none_or(|&next| dialect.separator.splits(next.into()))
    };
    row.chunks(2).all(is_digit_and_separator) && cells.push_plain(row.iter().step_by(2).copied())
}

fn push_fields(line: Line<'_>, dialect: &Dialect, cells: &mut Cells<'_>) -> Result<()> {
    let before = cells.len();
    for field in line.fields(dialect.separator) {
        let field = field?;
        if !dialect.packed {
            value_of(&field)
                .and_then(|value| cells.push(value))
                .map_err(|error| field.locate(error))?;
        } else if cells.len() == before {
            let column = line.column(line.text.find(&*field.text).unwrap_or(0));
            cells.push_characters(&field.text, line.number, column)?;
        } else {
            return Err(field.locate(Error::new("this row is separated, but others are packed")));
        }
    }
    Ok(())
}

fn value_of(field: &Field<'_>) -> Result<Value> {
    let mut chars = field.text.chars();
    match (chars.next(), chars.next()) {
        (None, _) => Err(Error::new("this cell is empty")
            .with_hint("every cell needs a value, and the rows and columns no labels")),
        (Some(c), None) => Ok(Value::from_char(c)),
        _ => {
            truth(&field.text).map_or_else(|| number_in(field), |bit| Ok(Value::Whole(bit as i128)))
        }
    }
}

pub(super) fn number_in(field: &Field<'_>) -> Result<Value> {
    match field.text.parse::<i64>() {
        Ok(number) => Ok(Value::Whole(number.into())),
        Err(_) => field.real().map(Value::from_f64),
    }
}
