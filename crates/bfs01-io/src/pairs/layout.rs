//! Makes a query of each line, as the headers above it say.

use super::scenario;
use crate::text::{Field, Line, Separator, header};
use crate::{Error, Result};

/// Turns the text of one end into a state.
type Resolve<'a, S> = &'a dyn Fn(&str) -> Result<S>;

/// What the lines so far have told of those to come.
#[derive(Debug, Default)]
pub(super) struct Layout {
    header: Option<Header>,
    is_scenario: bool,
    has_queries: bool,
    /// Of the map that a scenario must be for.
    shape: Option<Vec<usize>>,
}

impl Layout {
    pub(super) fn new(shape: Option<Vec<usize>>) -> Self {
        Self { shape, ..Self::default() }
    }

    pub(super) fn has_header(&self) -> bool {
        self.header.is_some()
    }

    /// The query on `line` of `file`, unless it is blank, a comment or a header.
    pub(super) fn read<S>(
        &mut self,
        line: Line<'_>,
        separator: Separator,
        file: &str,
        source: Resolve<'_, S>,
        target: Resolve<'_, S>,
    ) -> Result<Option<(S, S)>> {
        if line.is_blank(separator) || line.text.trim_start().starts_with("# ") {
            return Ok(None);
        }
        let fields = match self.is_scenario {
            true => scenario::coordinates(line, self.shape.as_deref()),
            false => self.ends(line, separator),
        };
        // Trying comes first, since nodes may be called `#rust`, or `start` and `end`.
        match fields.and_then(|fields| resolve(&fields, source, target)) {
            Ok(pair) => {
                self.has_queries = true;
                return Ok(Some(pair));
            }
            Err(_) if is_comment(line.text) && !holds_pair(line.text, separator) => {}
            Err(_) if scenario::is_header(line) && (self.is_scenario || !self.has_queries) => {
                self.is_scenario = true;
            }
            Err(error) => {
                // Files that were joined each bring their header.
                let names = self.header.as_ref().map(|header| &header.names);
                let header = Header::of(line, separator, file)
                    .filter(|header| !self.has_queries || Some(&header.names) == names);
                self.header = Some(header.ok_or(error)?);
            }
        }
        Ok(None)
    }

    /// The fields of the source, then as many of the target.
    fn ends<'a>(&self, line: Line<'a>, separator: Separator) -> Result<Vec<Field<'a>>> {
        let fields = line.fields(separator).collect::<Result<Vec<_>>>()?;
        let picks = |header: &&Header| !header.columns.iter().copied().eq(0..header.names.len());
        match self.header.as_ref().filter(picks) {
            Some(Header { columns, names })
                if fields.len() <= names.len() && columns.iter().all(|&at| at < fields.len()) =>
            {
                Ok(columns.iter().map(|&column| fields[column].clone()).collect())
            }
            None if is_pair(&fields) => Ok(fields),
            picked => {
                let expected = picked.map_or(2, |header| header.names.len());
                let cause = format!(
                    "expected {expected} fields, for FROM and TO, but found {}",
                    fields.len()
                );
                let hint = "put names that hold blanks in \"quotes\"; write cells as 0,0 5,7";
                Err(Error::new(cause).with_hint(hint).at_line(line.number))
            }
        }
    }
}

fn resolve<S>(
    fields: &[Field<'_>],
    source: Resolve<'_, S>,
    target: Resolve<'_, S>,
) -> Result<(S, S)> {
    let (from, to) = fields.split_at(fields.len() / 2);
    let end = |parts: &[Field<'_>], state: Resolve<'_, S>| {
        // The blank keeps two coordinates from passing for a number with a decimal comma.
        let texts: Vec<&str> = parts.iter().map(|part| &*part.text).collect();
        state(&texts.join(", ")).map_err(|error| parts[0].locate(error))
    };
    Ok((end(from, source)?, end(to, target)?))
}

#[derive(Debug)]
pub(super) struct Header {
    /// The columns of the source, then as many of the target, from 0.
    columns: Vec<usize>,
    /// All its names, folded and sorted.
    names: Vec<String>,
}

impl Header {
    pub(super) fn of(line: Line<'_>, separator: Separator, file: &str) -> Option<Self> {
        let fields = line.fields(separator).collect::<Result<Vec<_>>>().ok()?;
        let (names, width) = (Vec::from_iter(fields.iter().map(|name| &*name.text)), fields.len());
        let mut sorted = Vec::from_iter(names.iter().map(|name| header::folded(name)));
        sorted.sort();
        if let Some(columns) = header::cell_columns(&names) {
            return Some(Self { columns, names: sorted });
        }
        let column = |fits: fn(&str) -> bool| names.iter().position(|name| fits(name));
        let (from, to) = (column(header::names_start)?, column(header::names_end)?);
        // A sentence may hold both words, but is seldom just as wide as the rows.
        let last = file.lines().rfind(|text| !text.trim().is_empty() && !is_comment(text));
        let heads_rows =
            last.is_some_and(|text| Line { number: 0, text }.width(separator) == width);
        let is_sentence = separator == Separator::Blanks && from.max(to) > 1 && !heads_rows;
        (!is_sentence).then(|| Self { columns: vec![from, to], names: sorted })
    }
}

pub(super) fn holds_pair(text: &str, separator: Separator) -> bool {
    let fields = Line { number: 1, text }.fields(separator);
    fields.take(7).collect::<Result<Vec<_>>>().is_ok_and(|fields| is_pair(&fields))
}

fn is_pair(fields: &[Field<'_>]) -> bool {
    let are_coordinates = || fields.iter().all(|field| field.integer().is_ok());
    fields.len() == 2 || (matches!(fields.len(), 4 | 6) && are_coordinates())
}

pub(super) fn is_comment(text: &str) -> bool {
    text.trim_start().starts_with('#')
}
