//! Edge lists and tables: plain, CSV, SNAP and Gephi.

mod diagnostics;
mod ends;
mod heading;
mod preface;

use super::columns::{Catalogue, is_called, names_weight};
use super::edges::{Contents, Size, count};
use super::schema::{Dialect, Nodes, Schema, float_id};
use super::{GraphReader, body, foreign};
use crate::number::is_numeral;
use crate::text::header::{names_end, names_start};
use crate::text::{Line, Separator, Text, has_comment_mark, title_note};
use crate::{Error, Message, Result, memory};
use diagnostics::Reading;
use heading::{Heading, Row, Top};
use preface::Preface;

const SAMPLE_LINES: usize = 200;

pub(super) fn read(text: &mut Text, options: &GraphReader) -> Result<Contents> {
    let preface = Preface::read(text)?;
    let separator = match options.given_separator()? {
        Some(separator) => separator,
        None => detect_separator(text)?,
    };
    let block = text.peek_block(SAMPLE_LINES, separator)?;
    let rows = heading::sample(&block, separator)?;
    if rows.is_empty() {
        let hint = "a name that starts with # or % needs \"quotes\"";
        let has_marked_rows = block.rows().flatten().any(|row| has_comment_mark(row.text));
        return Err(if has_marked_rows { no_edges().with_hint(hint) } else { no_edges() });
    }
    let heading = Heading::of(&rows, separator, options);
    let (titles, rows) = rows.split_at(heading.titles);
    let (top, samples) = (&rows[0], &rows[usize::from(heading.top != Top::Edge)..]);
    if let Some(last) = if heading.top == Top::Edge { titles.last() } else { Some(top) } {
        text.skip_through(last.line)?;
    }

    titles.iter().chain([top]).try_for_each(|row| foreign::check(row.line))?;
    let has_header = heading.top.is_header();
    let catalogue = catalogue(has_header.then_some(top), heading.width, &preface, separator);
    let at_top = |error: Error| error.at_line(top.line.number);
    if catalogue.width < 2 {
        let error = Error::new("the header has one column, but an edge has two ends");
        return Err(at_top(error.with_hint("check the separator")));
    }
    let size = (heading.top == Top::Counts).then(|| size(top.line, separator)).transpose()?;
    let (picked, value) = (catalogue.picked_ends(options)?, catalogue.value(options)?);
    let ((from, to), guess) = match picked {
        None if has_header => {
            diagnostics::check_not_matrix(&catalogue.names, samples).map_err(at_top)?;
            ends::choose(&catalogue, value.column(), samples).map_err(at_top)?
        }
        ends => (ends.unwrap_or((0, 1)), None),
    };
    let may_repeat = has_header && heading::may_repeat(top, samples);
    let header = catalogue.names.iter().filter(|name| may_repeat && !name.is_empty());
    let is_numbered =
        samples.iter().all(|row| row.fields.iter().take(2).all(|end| is_numeral(end)));
    let numbered = size.filter(|_| is_numbered && from.max(to) == 1);
    let schema = Schema {
        dialect: Dialect::Table { has_header },
        separator,
        width: heading.width,
        from,
        to,
        value,
        length: catalogue.length(options)?,
        header: header.map(|name| name.to_ascii_lowercase()).collect(),
        direction: catalogue.names.iter().position(|name| is_called(name, "type")),
        nodes: match numbered {
            Some(size) => Nodes::Numbered(0..=size.nodes),
            None if holds_floats(samples, from) || holds_floats(samples, to) => Nodes::Floats,
            None => Nodes::Named,
        },
    };

    let reading = Reading {
        top: heading.top,
        first: top,
        samples,
        catalogue: &catalogue,
        schema: &schema,
        options,
    };
    let edges = body::read(text, &schema).map_err(|error| reading.explain(error))?;
    match size {
        Some(size) => size.check_edges(edges.len())?,
        None if edges.len() == 0 => return Err(no_edges()),
        None => {}
    }
    reading.check_not_nodes(&edges)?;
    let titles = titles.iter().filter_map(|row| title_note(row.line));
    let mut warnings = Vec::from_iter(titles.map(Message::from));
    warnings.extend(reading.warnings(&edges, guess));
    warnings.extend(preface.about_count(edges.len()).map(Message::from));
    let above = match heading.top {
        Top::Edge => "no header".into(),
        Top::Header | Top::LikelyHeader => format!("a header on line {}", top.line.number),
        Top::Counts => format!("the counts of nodes and edges on line {}", top.line.number),
    };
    let notes = vec![
        format!("an edge list separated by {separator}, with {above}"),
        catalogue.describe((from, to), &schema.value, options),
    ];
    Ok(Contents { edges, size: numbered, symmetric: false, notes, warnings })
}

fn detect_separator(text: &mut Text) -> Result<Separator> {
    let lines = text.peek_lines(SAMPLE_LINES)?;
    let all_marked = lines.iter().all(|line| has_comment_mark(line.text));
    // Until the separator is known, rows can only be told by counting quotes.
    let (mut rows, mut quoted): (Vec<String>, _) = (Vec::new(), false);
    for Line { text, .. } in lines {
        if !quoted && has_comment_mark(text) && !all_marked {
            continue;
        }
        rows.extend((!quoted).then(String::new));
        rows.last_mut().map(|row| memory::push_str(row, text)).transpose()?;
        quoted ^= text.matches('"').count() % 2 == 1;
    }
    Ok(Separator::detect(rows.iter().map(String::as_str)))
}

fn catalogue(
    header: Option<&Row<'_>>,
    width: usize,
    preface: &Preface,
    separator: Separator,
) -> Catalogue {
    if let Some(header) = header {
        let unnamed = std::iter::repeat_n("", width - header.fields.len());
        let names = Vec::from_iter(
            unnamed.chain(header.fields.iter().map(|name| &**name)).map(String::from),
        );
        return Catalogue {
            width,
            weight: names.iter().position(|name| names_weight(name)),
            names,
        };
    }
    let comment = Line { number: 0, text: &preface.last_comment };
    let mut names: Vec<String> =
        comment.fields(separator).flatten().map(|name| name.text.into()).collect();
    let names_ends = matches!(&names[..], [from, to, ..]
        if names_start(from) && names_end(to));
    if names.len() != width || !names_ends {
        names.clear();
    }
    let named_weight = names.iter().position(|name| names_weight(name));
    Catalogue { width, names, weight: named_weight.or((width == 3).then_some(2)) }
}

/// NumPy and pandas write whole numbers so, once their column has held a fraction or a gap.
fn holds_floats(samples: &[Row<'_>], column: usize) -> bool {
    samples.iter().all(|row| row.fields.get(column).is_some_and(|name| float_id(name).is_some()))
}

fn size(line: Line<'_>, separator: Separator) -> Result<Size> {
    let fields = line.fields(separator).take(2).collect::<Result<Vec<_>>>()?;
    Size::new(line.number, &fields[0], count(&fields[1])?)
}

fn no_edges() -> Error {
    Error::new("the file holds no edges")
}
