//! Matrix Market files. The entry in row `i` and column `j` is an edge from `i` to `j`, and a
//! stored zero is a free one.

use super::columns::Catalogue;
use super::edges::{Contents, Edges, Size, count};
use super::schema::{Dialect, Schema};
use super::value::Value;
use super::{GraphReader, body};
use crate::escape::excerpt;
use crate::text::{Line, MAX_TITLE_LINES, Separator, Text};
use crate::{Error, Result};

const WEIGHT: usize = 2;

/// What the first line says of the matrix.
struct Banner {
    dense: bool,
    has_values: bool,
    symmetric: bool,
    words: String,
}

pub(super) fn recognise(text: &mut Text) -> Result<bool> {
    let lines = text.peek_lines(MAX_TITLE_LINES + 1)?;
    let found = lines.iter().any(|line| is_banner(line.text));
    text.skip_title(is_banner)?;
    Ok(found)
}

pub(super) fn read(text: &mut Text, options: &GraphReader) -> Result<Contents> {
    let banner = next_content(text, "banner", |_| true, Banner::parse)?;
    let size = next_content(text, "size line", is_content, |line| banner.size(line))?;
    let catalogue = Catalogue::fixed(banner.has_values.then_some(WEIGHT));
    let (value, length) = (catalogue.value(options)?, catalogue.length(options)?);
    let notes = vec![
        format!("Matrix Market, {}", banner.words),
        value.describe(options, |_| "the stored value".into()),
    ];
    let mut warnings = Vec::new();
    let edges = if banner.dense {
        warnings.push("every entry of an array is an edge, and a zero is a free one".into());
        read_array(text, size, banner.symmetric, &value, length.is_some())?
    } else {
        let (width, nodes) = (WEIGHT + usize::from(banner.has_values), 1..=size.nodes);
        body::read(text, &Schema::numbered(Dialect::MatrixMarket, width, value, length, nodes))?
    };
    size.check_edges(edges.len())?;
    Ok(Contents { edges, size: Some(size), symmetric: banner.symmetric, notes, warnings })
}

impl Banner {
    fn parse(line: Line<'_>) -> Result<Self> {
        let lower = line.text.to_lowercase();
        let words: Vec<&str> =
            lower.split_whitespace().skip_while(|word| !word.ends_with("market")).skip(1).collect();
        let refuse = |cause: &str| Err(Error::new(cause).at_line(line.number));
        match words[..] {
            ["vector", ..] => refuse("this is a vector, not the square matrix of a graph"),
            ["matrix", _, "complex", _] | ["matrix", _, _, "hermitian"] => {
                refuse("the matrix is complex, but a cost is a whole number")
            }
            ["matrix", _, _, "skew-symmetric"] => refuse(
                "the matrix is skew-symmetric: each entry's mirror has the other sign, but no cost is negative",
            ),
            [
                "matrix",
                format @ ("coordinate" | "array"),
                field @ ("real" | "double" | "integer" | "unsigned-integer" | "pattern"),
                symmetry @ ("general" | "symmetric"),
            ] if (format, field) != ("array", "pattern") => Ok(Self {
                dense: format == "array",
                has_values: field != "pattern",
                symmetric: symmetry == "symmetric",
                words: words[1..].join(" "),
            }),
            _ => refuse(&format!(
                "the banner {} is not 'matrix coordinate|array real|integer|pattern general|symmetric'",
                excerpt(&words.join(" "))
            )),
        }
    }

    fn size(&self, line: Line<'_>) -> Result<Size> {
        let fields = line.fields(Separator::Blanks).take(4).collect::<Result<Vec<_>>>()?;
        let counts = fields.iter().map(count).collect::<Result<Vec<_>>>()?;
        let refuse = |cause: String| Err(Error::new(cause).at_line(line.number));
        let entries = match (self.dense, &counts[..]) {
            (false, &[rows, columns, _]) | (true, &[rows, columns]) if rows != columns => {
                return refuse(format!(
                    "the matrix is {rows} x {columns}, but a graph's is square"
                ));
            }
            (false, &[_, _, entries]) => entries,
            (true, &[side, _]) if self.symmetric => side.saturating_mul(side.saturating_add(1)) / 2,
            (true, &[side, _]) => side.saturating_mul(side),
            (dense, _) => {
                let expected = if dense { "ROWS COLUMNS" } else { "ROWS COLUMNS ENTRIES" };
                return refuse(format!(
                    "expected the size, {expected}, but found {}",
                    excerpt(line.text)
                ));
            }
        };
        Size::new(line.number, &fields[0], entries)
    }
}

/// Entries come column by column; those of a symmetric matrix from the diagonal down.
fn read_array(
    text: &mut Text,
    size: Size,
    symmetric: bool,
    value: &Value,
    is_length: bool,
) -> Result<Edges> {
    let rows_of =
        |column| (if symmetric { column } else { 1 }..=size.nodes).map(move |row| (row, column));
    let mut places = (1..=size.nodes).flat_map(rows_of);
    let mut edges = Edges::default();
    while let Some(line) = text.next_line()? {
        for field in line.fields(Separator::Blanks).take_while(|_| is_content(line.text)) {
            let field = field?;
            let Some((row, column)) = places.next() else {
                let cause =
                    format!("the header promises {} entries, but there are more", size.edges);
                return Err(field.locate(Error::new(cause)));
            };
            edges.push(row, column)?;
            value.push(&field, &mut edges)?;
            is_length.then(|| edges.push_length(&field)).transpose()?;
        }
    }
    Ok(edges)
}

/// Parses the next line that is `wanted`.
fn next_content<T>(
    text: &mut Text,
    what: &str,
    wanted: fn(&str) -> bool,
    parse: impl Fn(Line<'_>) -> Result<T>,
) -> Result<T> {
    let mut last = 1;
    while let Some(line) = text.next_line()? {
        if wanted(line.text) {
            return parse(line);
        }
        last = line.number;
    }
    Err(Error::new(format!("the file ends before its {what}")).at_line(last))
}

fn is_banner(line: &str) -> bool {
    const BANNER: &str = "matrixmarket";
    let line = line.trim_start();
    let word = line.trim_start_matches(['%', ' ']).get(..BANNER.len());
    line.starts_with('%') && word.is_some_and(|word| word.eq_ignore_ascii_case(BANNER))
}

fn is_content(line: &str) -> bool {
    line.trim_start().starts_with(|c| c != '%')
}
