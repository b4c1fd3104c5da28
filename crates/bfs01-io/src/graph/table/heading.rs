//! Tells what stands above the first edge of a table: a title, a header, a line of counts.
//!
//! Only a sample of the rows is looked at. One rule guards every guess: a row that holds the name
//! of a node from the rows below it is an edge, unless it has the very words of a header.

use std::borrow::Cow;

use crate::graph::GraphReader;
use crate::graph::columns::{is_called, names_weight};
use crate::graph::comments::{is_surely_comment, joins_hashtags};
use crate::number::is_numeral;
use crate::text::header::{names_end, names_start};
use crate::text::{Block, Line, MAX_TITLE_LINES, Separator, has_comment_mark};
use crate::{Result, memory};

/// A row of the sample.
pub(super) struct Row<'a> {
    pub line: Line<'a>,
    /// Up to the last that is not empty.
    pub fields: Vec<Cow<'a, str>>,
    /// With the empty ones at the end.
    width: usize,
}

/// What the first row after any title is.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Top {
    Edge,
    /// A header, known by the names in it or by the user's word.
    Header,
    /// A header by its looks, as when it has words where the rows below have numbers.
    LikelyHeader,
    /// The counts of nodes and edges.
    Counts,
}

impl Top {
    pub(super) fn is_header(self) -> bool {
        matches!(self, Self::Header | Self::LikelyHeader)
    }
}

pub(super) struct Heading {
    /// How many rows of the sample are titles.
    pub titles: usize,
    pub top: Top,
    /// How many fields an edge has. Under a header of R's, that is one more than it names.
    pub width: usize,
}

/// The rows that are neither blank nor comments. Faults are left for the parser to find.
pub(super) fn sample(block: &Block, separator: Separator) -> Result<Vec<Row<'_>>> {
    let is_comment = |line: Line<'_>| {
        is_surely_comment(line.text)
            || (has_comment_mark(line.text) && !joins_hashtags(line, separator))
    };
    let lines =
        block.rows().flatten().filter(|&line| !line.is_blank(separator) && !is_comment(line));
    let row = |line| {
        let fields = Line::fields(line, separator).map(|field| field.map(|field| field.text));
        let mut fields = memory::collect(fields.map(Result::unwrap_or_default))?;
        let remark =
            fields.iter().skip(2).position(|field| field == "#" || field.starts_with("# "));
        fields.truncate(remark.map_or(usize::MAX, |index| index + 2));
        let width = if remark.is_some() { fields.len() } else { line.width(separator) };
        Ok(Row { line, fields, width })
    };
    lines.map(row).collect()
}

impl Heading {
    /// `rows` is not empty.
    pub(super) fn of(rows: &[Row<'_>], separator: Separator, options: &GraphReader) -> Self {
        if options.header != Some(false) && has_row_labels(rows, options) {
            return Self { titles: 0, top: Top::Header, width: rows[1].width };
        }
        let top_rows = 0..rows.len().min(MAX_TITLE_LINES + 1);
        let is_header = |&index: &usize| {
            has_known_names(&rows[index], options)
                && !(separator == Separator::Blanks && is_sentence(&rows[index..], options))
                && !(0..index).any(|above| recurs(rows, above, index))
                && (!recurs(rows, index, index) || has_usual_names(&rows[index..], options))
        };
        if options.header != Some(false)
            && let Some(titles) = top_rows.clone().find(is_header)
        {
            let width = rows[titles].fields.len();
            let is_sure = options.header.is_some() || !recurs(rows, titles, titles);
            return Self {
                titles,
                top: if is_sure { Top::Header } else { Top::LikelyHeader },
                width,
            };
        }

        let width = common_width(rows);
        let is_title = |&index: &usize| is_title(rows, index, width);
        let titles =
            top_rows.take(rows.len() - 1).take_while(is_title).count().min(MAX_TITLE_LINES);
        let rows = &rows[titles..];
        let holds_counts = is_two_counts(&rows[0]);
        // pandas and R leave the name above their row labels empty.
        let heads_index = rows[0].fields.len() > 2
            && rows[0].fields[0].is_empty()
            && (options.columns.is_none() || counts_rows(&rows[1..]));
        let top = match options.header {
            Some(false) => Top::Edge,
            Some(true) if holds_counts => Top::Counts,
            Some(true) => Top::Header,
            None if holds_counts && width > 2 => Top::Counts,
            None if heads_index => Top::Header,
            None if has_words_over_numbers(rows) && !recurs(rows, 0, 0) => Top::LikelyHeader,
            None => Top::Edge,
        };
        let width = match top {
            Top::Edge => width,
            Top::Counts => common_width(&rows[1..]),
            Top::Header | Top::LikelyHeader => rows[0].fields.len(),
        };
        Self { titles, top, width }
    }
}

pub(super) fn is_two_counts(row: &Row<'_>) -> bool {
    row.fields.len() == 2 && row.fields.iter().all(|field| field.parse::<u64>().is_ok())
}

/// Whether a row like `header` would be another header. Between nodes of its names, it is an edge.
pub(super) fn may_repeat(header: &Row<'_>, below: &[Row<'_>]) -> bool {
    let names = &header.fields;
    let has_one = |row: &Row<'_>| row.fields.iter().filter(|it| names.contains(it)).count() == 1;
    !names.iter().any(|name| is_numeral(name)) && (names.len() > 2 || !below.iter().any(has_one))
}

/// Whether the first column numbers the rows, from 0 or from 1.
pub(super) fn counts_rows(rows: &[Row<'_>]) -> bool {
    let from = |first| {
        rows.iter().zip(first..).all(|(row, number): (_, u32)| row.fields[0] == number.to_string())
    };
    !rows.is_empty() && (from(0) || from(1))
}

/// R's `write.table` puts a label before each row, and no name above those.
fn has_row_labels(rows: &[Row<'_>], options: &GraphReader) -> bool {
    let (header, below) = (&rows[0], &rows[1..]);
    let is_quoted = |row: &Row<'_>| row.line.text.starts_with('"');
    let is_labelled = |row: &Row<'_>| is_quoted(row) && row.fields[0].parse::<u64>().is_ok();
    header.fields.len() > 1
        && below.iter().any(|row| row.fields.len() > header.fields.len())
        && below.iter().all(|row| row.width == header.fields.len() + 1)
        && !header.fields.iter().any(|name| is_numeral(name))
        && ((is_quoted(header) && below.iter().all(is_labelled))
            || (header.fields.len() > 2 && has_known_names(header, options) && counts_rows(below)))
}

/// The width of most rows, leaving out columns at the end that are empty in all.
fn common_width(rows: &[Row<'_>]) -> usize {
    let rows = || rows.iter().filter(|row| row.fields.len() > 1);
    let votes = |width| rows().filter(|row| row.width == width).count();
    let common = rows().map(|row| row.width).max_by_key(|&width| (votes(width), width));
    let filled = rows().map(|row| row.fields.len()).max();
    common.min(filled).unwrap_or(2)
}

/// Whether the row names both ends, or the weight, or a column that the user asks for.
fn has_known_names(row: &Row<'_>, options: &GraphReader) -> bool {
    let has = |fits: &dyn Fn(&str) -> bool| row.fields.iter().any(|name| fits(name));
    row.fields.len() > 1
        && !has(&is_numeral)
        && ((has(&names_start) && has(&names_end))
            || (row.fields.len() > 2 && has(&names_weight))
            || wanted_columns(options).any(|wanted| has(&|name| is_called(name, wanted))))
}

/// Whether the first row is a title that happens to hold a header's words, as `Roads from A to B`.
fn is_sentence(rows: &[Row<'_>], options: &GraphReader) -> bool {
    rows.len() > 1
        && (rows[0].width != common_width(&rows[1..])
            || has_usual_names(&rows[1..], options) && rows[1].fields != rows[0].fields)
}

/// Whether the first row is a header even if nodes have the same names, as in flow networks.
fn has_usual_names(rows: &[Row<'_>], options: &GraphReader) -> bool {
    let has = |wanted: &str| rows[0].fields.iter().any(|name| is_called(name, wanted));
    (has("source") && has("target"))
        || (has("from") && has("to"))
        || wanted_columns(options).any(has)
        || (rows[0].fields.len() > 2 && has_words_over_numbers(rows))
}

fn wanted_columns(options: &GraphReader) -> impl Iterator<Item = &str> {
    let ends = options.columns.iter().flat_map(|columns| [&*columns.from, &*columns.to]);
    ends.chain(options.model_column()).chain(options.then.as_deref())
}

/// Whether a word of row `index` comes again in the rows after `last`, other than in a copy of it.
fn recurs(rows: &[Row<'_>], index: usize, last: usize) -> bool {
    // An edge's ends are looked for in the first columns; a wide table would cost its square.
    const COLUMNS: usize = 8;
    let row = &rows[index].fields;
    let words = || row.iter().take(COLUMNS).filter(|word| !word.is_empty());
    let is_like = |below: &&Row<'_>| {
        below.fields != *row && (below.fields.len() == row.len() || row.len() == 1)
    };
    let mut below = rows[last + 1..].iter().filter(is_like);
    below.any(|below| {
        words().any(|word| below.fields.iter().take(COLUMNS).any(|other| other == word))
    })
}

/// A lone word, or words in another number than the edges have fields.
fn is_title(rows: &[Row<'_>], index: usize, width: usize) -> bool {
    let row = &rows[index];
    let is_node = |word: &Cow<'_, str>| {
        rows[index + 1..].iter().any(|below| below.fields.iter().take(2).any(|end| end == word))
    };
    let is_prose = !is_numeral(&row.fields[0]) && !row.fields.iter().take(2).any(is_node);
    let ends_are_numbers = || rows[rows.len() - 1].fields.iter().take(2).all(|end| is_numeral(end));
    let has_no_number = || !row.fields.iter().any(|word| is_numeral(word));
    match row.fields.len() {
        1 => is_prose,
        fields => {
            is_prose
                && fields != width
                && row.width != width
                && (ends_are_numbers() || has_no_number())
        }
    }
}

fn has_words_over_numbers(rows: &[Row<'_>]) -> bool {
    let (first, below) = (&rows[0].fields, &rows[1..]);
    let is_numeric = |column: usize| {
        let numbers = below
            .iter()
            .filter(|row| row.fields.get(column).is_some_and(|field| is_numeral(field)));
        // Not all, so that one bad value is reported as that.
        2 * numbers.count() > below.len()
    };
    !first.iter().any(|name| is_numeral(name))
        && (0..first.len()).any(|column| !first[column].is_empty() && is_numeric(column))
}
