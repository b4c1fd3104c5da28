//! Splits a line into fields, each of which knows where it stood.
//!
//! `csv-core` does not split at runs of blanks, misses a quote that follows a blank, takes an
//! unclosed quote without complaint and gives no columns, so this is done here.

use std::borrow::Cow;

use super::Separator;
use crate::number::{self, Point};
use crate::{Error, Result};

/// A line without its end. A row of a table is one too, though quotes may hold line breaks.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Line<'a> {
    pub number: u64,
    pub text: &'a str,
}

/// A field without its quotes and the blanks around them.
#[derive(Clone, Debug)]
pub(crate) struct Field<'a> {
    pub text: Cow<'a, str>,
    /// `None` for a value from another format, which has no column.
    line: Option<Line<'a>>,
    offset: usize,
    separator: Separator,
}

impl<'a> Line<'a> {
    /// The fields up to the last that is not empty.
    pub(crate) fn fields(self, separator: Separator) -> impl Iterator<Item = Result<Field<'a>>> {
        let mut rest = self.filled(separator);
        let length = rest.len();
        std::iter::from_fn(move || {
            rest = rest.trim_start_matches(|c| separator.pads(c));
            if rest.is_empty() {
                return None;
            }
            let offset = length - rest.len();
            Some(match split_field(std::mem::take(&mut rest), separator) {
                Ok((text, after)) => {
                    rest = after;
                    Ok(Field { text, line: Some(self), offset, separator })
                }
                Err(fault) => {
                    let error = Error::new(fault).with_hint("inside quotes, write a quote twice");
                    Err(self.locate(offset, error))
                }
            })
        })
    }

    /// How many fields there are, with the empty ones at the end.
    pub(crate) fn width(self, separator: Separator) -> usize {
        let filled = self.fields(separator).count();
        if separator == Separator::Blanks {
            return filled;
        }
        let tail = &self.text[self.filled(separator).len()..];
        filled + tail.matches(|c| separator.splits(c)).count()
    }

    /// An empty field at the end, to stand for those that [`fields`](Self::fields) leaves out.
    pub(crate) fn missing_field(self, separator: Separator) -> Field<'a> {
        Field { text: "".into(), line: Some(self), offset: self.text.len(), separator }
    }

    /// Whether there is nothing but blanks and separators.
    pub(crate) fn is_blank(self, separator: Separator) -> bool {
        self.filled(separator).is_empty()
    }

    /// The column, in characters from 1, of the byte at `offset`.
    pub(crate) fn column(self, offset: usize) -> usize {
        let before = self.text.char_indices().take_while(|&(at, _)| at < offset);
        before.fold(1, |column, (_, c)| if c == '\n' { 1 } else { column + 1 })
    }

    fn locate(self, offset: usize, error: Error) -> Error {
        let breaks = super::line_ends(&self.text.as_bytes()[..offset]);
        error.at(self.number + breaks, self.column(offset))
    }

    fn filled(self, separator: Separator) -> &'a str {
        self.text.trim_end_matches(|c| separator.pads(c) || separator.splits(c))
    }
}

impl Field<'_> {
    /// Gives an error this field's line and column.
    pub(crate) fn locate(&self, error: Error) -> Error {
        self.line.into_iter().fold(error, |error, line| line.locate(self.offset, error))
    }

    /// See [`number::cost`].
    pub(crate) fn cost(&self) -> Result<u32> {
        self.parse(number::cost_with)
    }

    /// See [`number::integer`].
    pub(crate) fn integer(&self) -> Result<i64> {
        self.parse(number::integer_with)
    }

    /// See [`number::real`].
    pub(crate) fn real(&self) -> Result<f64> {
        self.parse(number::real_with)
    }

    fn parse<T>(&self, parse: impl Fn(&str, Point) -> Result<T>) -> Result<T> {
        // Spreadsheets write semicolons where the comma is decimal and points group thousands.
        let point = match self.separator {
            Separator::Semicolon => Point::MayGroup,
            _ => Point::Decimal,
        };
        parse(&self.text, point).map_err(|error| self.locate(error))
    }
}

impl<'a> From<Cow<'a, str>> for Field<'a> {
    fn from(text: Cow<'a, str>) -> Self {
        Self { text, line: None, offset: 0, separator: Separator::Blanks }
    }
}

/// The field at the start of `text`, and what follows its separator.
fn split_field(text: &str, separator: Separator) -> Result<(Cow<'_, str>, &str), &'static str> {
    let split = |text| {
        let end = str::bytes(text).position(|byte| separator.splits(byte.into()));
        let (field, rest) = end.map_or((text, ""), |end| (&text[..end], &text[end + 1..]));
        (field.trim_end_matches(|c| separator.pads(c)), rest)
    };
    let Some(inside) = text.strip_prefix('"') else {
        let (field, rest) = split(text);
        return Ok((field.into(), rest));
    };
    let end = closing_quote(inside).ok_or("this quote is never closed")?;
    let ("", rest) = split(&inside[end + 1..]) else {
        return Err("this quoted field goes on after its closing quote");
    };
    let field = &inside[..end];
    if field.bytes().any(|byte| byte == b'"') {
        return Ok((field.replace("\"\"", "\"").into(), rest));
    }
    Ok((field.into(), rest))
}

/// The first quote that is not one of a pair.
pub(super) fn closing_quote(text: &str) -> Option<usize> {
    let mut from = 0;
    loop {
        let quote = from + text[from..].bytes().position(|byte| byte == b'"')?;
        if !text[quote + 1..].starts_with('"') {
            return Some(quote);
        }
        from = quote + 2;
    }
}
