//! JSON: a list of rows, or of layers of rows. A row is a list of cells or a string of them.

use std::cell::Cell;
use std::fmt;
use std::io::{self, BufReader, Read};

use serde::de::{self, DeserializeSeed, SeqAccess, Visitor};

use crate::map::cells::Cells;
use crate::map::content::{Content, Markers};
use crate::map::value::Value;
use crate::map::{Map, MapReader};
use crate::text::{Line, MAX_LINE, MAX_TITLE_LINES, Text};
use crate::{Error, Result, number};

const MAX_AXES: usize = 3;
const MIXED: &str = "the map is ragged: cells and lists stand side by side";

pub(super) fn recognizes(head: &[Line<'_>]) -> bool {
    let from_first_bracket =
        head.iter().skip_while(|line| !opens(line.text) && is_title(line.text));
    let mut symbols =
        from_first_bracket.flat_map(|line| line.text.chars()).filter(|c| !c.is_whitespace());
    matches!(
        (symbols.next(), symbols.next()),
        (Some('['), None | Some('[' | ']' | '"' | '\'' | '0'..='9')) | (Some('{'), Some('"'))
    )
}

fn opens(line: &str) -> bool {
    line.trim_start().starts_with(['[', '{'])
}

fn is_title(line: &str) -> bool {
    line.trim().is_empty() || super::has_word(line)
}

pub(super) fn read(text: &mut Text, reader: &MapReader) -> Result<Map> {
    let titles = text.peek_start(MAX_TITLE_LINES + 1)?.iter().position(|line| opens(line.text));
    text.skip_title_lines(titles.unwrap_or(0))?;
    let sample = text.peek_start(super::SAMPLE_LINES)?;
    let lines_above = sample.first().map_or(0, |line| line.number - 1);
    let symbols = sample.iter().flat_map(|line| line.text.chars()).filter(|c| !c.is_whitespace());
    let markers = Markers::among(symbols);
    let unused = Cell::new(0);
    let cells = Cells::new(reader, Content::Typed(markers))?;
    let mut matrix = Matrix { cells, lens: [None; _], axes: None, error: None, unused: &unused };

    let mut json =
        serde_json::Deserializer::from_reader(BufReader::new(Metered { text, unused: &unused }));
    if let Err(fault) =
        (Item { matrix: &mut matrix, depth: 0 }).deserialize(&mut json).and_then(|()| json.end())
    {
        let (line, column) = (lines_above + fault.line() as u64, fault.column().max(1));
        return Err(matrix.error.unwrap_or_else(|| bad_json(fault)).at(line, column));
    }
    let shape: Vec<usize> = matrix.lens.into_iter().flatten().collect();
    if matches!(shape[..], [len] if len > 0) {
        return Err(Error::new("this is one list, not a list of rows")
            .with_hint("for a single row, write [[0, 1, 0]]"));
    }
    matrix.cells.finish(&shape, "JSON")
}

fn bad_json(fault: serde_json::Error) -> Error {
    if fault.is_io() {
        return io::Error::from(fault).into();
    }
    let message = fault.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
    let error = Error::new(format!("bad JSON: {cause}"));
    let hint =
        "JSON has double quotes, commas only between items, and true, false and null (for NaN)";
    if fault.is_syntax() { error.with_hint(hint) } else { error }
}

/// Serde holds a string whole, so the text that one value takes is limited, as a line's is elsewhere.
struct Metered<'a> {
    text: &'a mut Text,
    unused: &'a Cell<usize>,
}

impl Read for Metered<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.unused.get() > MAX_LINE {
            let cause = format!("one value is longer than the limit of {MAX_LINE} bytes");
            return Err(Error::limit(cause).into());
        }
        let count = self.text.read(buffer)?;
        self.unused.set(self.unused.get() + count);
        Ok(count)
    }
}

struct Matrix<'a> {
    cells: Cells<'a>,
    /// The length of the lists at each depth, once one of them has ended.
    lens: [Option<usize>; MAX_AXES],
    /// The depth of the cells, once one has been read.
    axes: Option<usize>,
    /// Serde can carry only text, so the real error waits here.
    error: Option<Error>,
    /// The bytes read since the last value.
    unused: &'a Cell<usize>,
}

impl Matrix<'_> {
    fn cell(&mut self, depth: usize, value: Value) -> Result<()> {
        let is_level = *self.axes.get_or_insert(depth) == depth;
        if is_level { self.cells.push(value) } else { Err(Error::new(MIXED)) }
    }

    fn end_list(&mut self, depth: usize, len: usize) -> Result<()> {
        match *self.lens[depth].get_or_insert(len) {
            _ if self.axes.is_some_and(|axes| depth >= axes) => Err(Error::new(MIXED)),
            usual if usual != len => Err(Error::new(format!(
                "the map is ragged: this list has a length of {len}, not {usual}"
            ))),
            _ => Ok(()),
        }
    }

    /// Directly in the outer list a string is a row. Deeper, it is one cell.
    fn string(&mut self, depth: usize, text: &str) -> Result<()> {
        let len = text.chars().count();
        if depth == 1 {
            text.chars().try_for_each(|c| self.cell(2, Value::from_char(c)))?;
            self.end_list(1, len)
        } else if let Some(c) = text.chars().next().filter(|_| len == 1) {
            self.cell(depth, Value::from_char(c))
        } else {
            self.cell(depth, Value::from_f64(number::real(text)?))
        }
    }

    fn pass<E: de::Error>(&mut self, step: impl FnOnce(&mut Self) -> Result<()>) -> Result<(), E> {
        self.unused.set(0);
        step(self).map_err(|error| {
            self.error = Some(error);
            E::custom("")
        })
    }
}

/// Whatever stands inside `depth` lists.
struct Item<'m, 'a> {
    matrix: &'m mut Matrix<'a>,
    depth: usize,
}

impl Item<'_, '_> {
    fn cell<E: de::Error>(self, value: Value) -> Result<(), E> {
        self.matrix.pass(|matrix| matrix.cell(self.depth, value))
    }
}

impl<'de> DeserializeSeed<'de> for Item<'_, '_> {
    type Value = ();

    fn deserialize<D: de::Deserializer<'de>>(self, json: D) -> Result<(), D::Error> {
        json.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Item<'_, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a bare matrix such as [[0, 1], [1, 0]]")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        let Self { matrix, depth } = self;
        if depth == MAX_AXES {
            let cause =
                format!("lists are nested deeper than the {MAX_AXES} axes that a map can have");
            return matrix.pass(|_| Err(Error::new(cause)));
        }
        let mut len = 0;
        while items.next_element_seed(Item { matrix, depth: depth + 1 })?.is_some() {
            len += 1;
        }
        matrix.pass(|matrix| matrix.end_list(depth, len))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<(), E> {
        self.matrix.pass(|matrix| matrix.string(self.depth, text))
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<(), E> {
        self.cell(Value::Whole(number.into()))
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<(), E> {
        self.cell(Value::Whole(number.into()))
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<(), E> {
        self.cell(Value::from_f64(number))
    }

    fn visit_bool<E: de::Error>(self, paid: bool) -> Result<(), E> {
        self.cell(Value::Whole(paid.into()))
    }

    fn visit_unit<E: de::Error>(self) -> Result<(), E> {
        self.cell(Value::Missing)
    }
}
