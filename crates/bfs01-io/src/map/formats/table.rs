//! Rows of digits, packed (`0110`) or separated (`0,1,1,0`).

use super::size_line::SizeLine;
use super::{Rows, SAMPLE_LINES, has_word, usual_width};
use crate::map::cells::Cells;
use crate::map::content::{Content, Markers, is_marker};
use crate::map::value::Value;
use crate::map::{Map, MapReader};
use crate::text::{Field, Line, Separator, Text};
use crate::{Error, Result, number};

/// Whether most lines are numbers, or are a drawn map as a spreadsheet saves it.
pub(super) fn recognizes(head: &[Line<'_>]) -> bool {
    let filled: Vec<_> = head.iter().filter(|line| words(line.text).next().is_some()).collect();
    // Titles and sizes stand above maps of every kind.
    let titles =
        filled.iter().take_while(|line| has_word(line.text) && !is_numeric(line.text)).count();
    let rows = match &filled[titles..] {
        [size, rest @ ..]
            if !rest.is_empty() && SizeLine::parse(**size).is_some_and(|size| !size.is_single) =>
        {
            rest
        }
        rows => rows,
    };
    let is_spread = |mark: char| {
        let is_row = |text: &str| {
            text.trim().len() > 1
                && text.split(mark).all(|cell| unquoted(cell).chars().count() <= 1)
        };
        rows.iter()
            .all(|line| is_row(line.text) && line.text.trim().trim_matches(mark).contains(mark))
    };
    let has_drawing =
        rows.iter().any(|line| words(line.text).any(|word| word.len() > 1 && word.contains('#')));
    let numeric = rows.iter().filter(|line| is_numeric(line.text)).count();
    !rows.is_empty()
        && ((2 * numeric >= rows.len() && !has_drawing)
            || [',', ';', '\t'].into_iter().any(is_spread))
}

pub(super) fn read(text: &mut Text, reader: &MapReader) -> Result<Map> {
    let layout = Layout::of(&text.peek_lines(SAMPLE_LINES)?);
    text.skip_title(|line| layout.is_data(line))?;

    let sample = text.peek_lines(SAMPLE_LINES)?;
    let size =
        SizeLine::find(sample.first(), reader.size_line, |size| layout.is_size(size, &sample))?;
    // Under `2 2`, the rows `0 1` and `1 0` may be all of a map or the rest of one.
    let doubt = sample.first().filter(|&&line| {
        let could_be_size = size.is_some()
            || SizeLine::parse(line).is_some_and(|size| size.sides.iter().all(|&side| side > 1));
        reader.size_line.is_none()
            && could_be_size
            && !layout.packed
            && layout.width == 2
            && layout.cells_in(line) == 2
    });
    let warning = doubt.map(|line| match size {
        Some(_) => {
            format!("line {} was read as a size; if it is a row, pass --size-line no", line.number)
        }
        None => format!(
            "line {} was read as a row, since as a size it does not fit; --size-line no says so",
            line.number
        ),
    });
    let symbols = sample.iter().flat_map(|line| line.text.chars()).filter(|c| !c.is_whitespace());
    let markers = Markers::among(symbols.filter(|&c| c != '.' || !layout.has_zeros));
    if size.is_some() {
        text.next_line()?;
    }

    let mut cells = Cells::new(reader, Content::Typed(markers))?;
    let mut rows = Rows::default();
    while let Some(line) = text.next_line()? {
        if !line.is_blank(layout.separator) {
            let before = cells.len();
            layout.push_row(line, &mut cells)?;
            rows.add(cells.len() - before).map_err(|error| error.at_line(line.number))?;
        }
    }
    let size_note = size.map(|size| size.confirm(rows.shape())).transpose()?;
    let mut map =
        cells.finish(&rows.shape(), if layout.packed { "digit rows" } else { "table" })?;
    map.notes.extend((!layout.packed).then(|| format!("separated by {}", layout.separator)));
    map.notes.extend(size_note.filter(|_| warning.is_none()));
    map.warnings.extend(warning);
    Ok(map)
}

/// How the rows are written.
struct Layout {
    separator: Separator,
    /// A row is one field, with a character for each cell.
    packed: bool,
    width: usize,
    has_zeros: bool,
}

impl Layout {
    fn of(sample: &[Line<'_>]) -> Self {
        let is_row = |line: &&Line<'_>| {
            words(line.text).next().is_some() && (is_numeric(line.text) || !has_word(line.text))
        };
        let mut rows: Vec<Line<'_>> = sample.iter().filter(is_row).copied().collect();
        // The first might be a size, which says nothing of the others.
        if rows.len() > 1 && SizeLine::parse(rows[0]).is_some() {
            rows.remove(0);
        }
        let separator = match Separator::detect(rows.iter().map(|line| line.text)) {
            // A spreadsheet may end packed rows with its separator.
            Separator::Blanks if rows.iter().any(|line| line.text.ends_with(',')) => {
                Separator::Comma
            }
            Separator::Blanks if rows.iter().any(|line| line.text.ends_with(';')) => {
                Separator::Semicolon
            }
            separator => separator,
        };
        let fields = usual_width(rows.iter().map(|line| line.fields(separator).count()));
        let is_decimal =
            |line: &Line<'_>| line.text.contains(['.', '-']) && words(line.text).all(is_number);
        let packed = fields == 1 && !rows.iter().all(is_decimal);
        let has_zeros = rows.iter().any(|line| line.text.contains('0'));
        let mut layout = Self { separator, packed, width: 0, has_zeros };
        layout.width = usual_width(rows.iter().map(|&line| layout.cells_in(line)));
        layout
    }

    fn cells_in(&self, line: Line<'_>) -> usize {
        let fields = line.fields(self.separator).flatten();
        if self.packed {
            fields.map(|field| field.text.chars().count()).sum()
        } else {
            fields.count()
        }
    }

    /// Anything but a blank line or a title. A row with a slip in it is data, and so an error.
    fn is_data(&self, text: &str) -> bool {
        let line = Line { number: 0, text };
        let has_numbers = match self.packed {
            true => text.contains(|c: char| c.is_ascii_digit()) && words(text).count() == 1,
            false => words(text).any(is_number),
        };
        let is_title = has_word(text) && !(has_numbers && self.cells_in(line) == self.width);
        words(text).next().is_some() && !is_title
    }

    /// Whether the first of `lines`, which reads as `size`, is meant as one.
    fn is_size(&self, size: &SizeLine, lines: &[Line<'_>]) -> bool {
        let rest = || lines[1..].iter().filter(|line| !line.is_blank(self.separator));
        let width = self.width as u64;
        if size.is_single {
            return self.cells_in(lines[0]) != self.width && size.sides[0] == width;
        }
        if self.packed || self.width != 2 {
            return true;
        }
        let height = rest().count();
        let may_fit_further_down = lines.len() == SAMPLE_LINES
            && size.sides.contains(&2)
            && size.sides.iter().any(|&side| side > height as u64);
        let dwarfs_the_rest = size.sides.iter().all(|&side| side > 999)
            && rest().all(|line| words(line.text).all(|word| word.len() == 1));
        (height > 0 && size.fits([height, 2])) || may_fit_further_down || dwarfs_the_rest
    }

    fn push_row(&self, line: Line<'_>, cells: &mut Cells<'_>) -> Result<()> {
        for (field, count) in line.fields(self.separator).zip(1..) {
            let field = field?;
            if !self.packed {
                value_of(&field)
                    .and_then(|value| cells.push(value))
                    .map_err(|error| field.locate(error))?;
            } else if count > 1 {
                return Err(
                    field.locate(Error::new("this row is separated, but the others are packed"))
                );
            } else {
                let start = line.column(line.text.find(&*field.text).unwrap_or(0));
                for (c, column) in field.text.chars().zip(start..) {
                    cells
                        .push(Value::from_char(c))
                        .map_err(|error| error.at(line.number, column))?;
                }
            }
        }
        Ok(())
    }
}

fn value_of(field: &Field<'_>) -> Result<Value> {
    let mut chars = field.text.chars();
    match (chars.next(), chars.next()) {
        (None, _) => Err(Error::new("this cell is empty")),
        (Some(c), None) => Ok(Value::from_char(c)),
        _ => number_in(field),
    }
}

pub(super) fn number_in(field: &Field<'_>) -> Result<Value> {
    match field.text.parse::<i64>() {
        Ok(number) => Ok(Value::Whole(number.into())),
        Err(_) => field.real().map(Value::from_f64),
    }
}

/// The first few things on a line, whatever separates them.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c: char| c.is_whitespace() || ",;|\"".contains(c));
    words.filter(|word| !word.is_empty()).take(50)
}

fn unquoted(cell: &str) -> &str {
    cell.trim().trim_matches('"')
}

/// `1.` and `.1` are left to drawn maps.
fn is_number(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit())
        || (!word.starts_with('.') && !word.ends_with('.') && number::real(word).is_ok())
}

/// Whether at least half of a line is numbers. Markers may stand among digits.
fn is_numeric(text: &str) -> bool {
    let is_cell =
        |word: &str| is_number(word) || word.chars().all(|c| c.is_ascii_digit() || is_marker(c));
    let cells = words(text).filter(|word| is_cell(word)).count();
    let needed =
        if has_word(text) { words(text).count() / 2 + 1 } else { words(text).count().div_ceil(2) };
    text.contains(|c: char| c.is_ascii_digit()) && cells >= needed
}
