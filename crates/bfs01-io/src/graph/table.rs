//! Edge lists and tables: plain, CSV, SNAP and Gephi.

use super::columns::{Catalogue, is_called, names_weight};
use super::edges::{Contents, Edges, Size, count};
use super::heading::{self, Heading, Row, Top};
use super::layout::{Dialect, Layout, Value, is_surely_comment};
use super::{CostModel, GraphReader, body};
use crate::escape::excerpt;
use crate::number::is_numeral;
use crate::text::{Line, Separator, Text, has_comment_mark, title_note};
use crate::{Error, Result};

const SAMPLE_LINES: usize = 200;

pub(super) fn read(text: &mut Text, options: &GraphReader) -> Result<Contents> {
    let preface = Preface::read(text)?;
    let separator = match options.given_separator()? {
        Some(separator) => separator,
        None => detect_separator(text)?,
    };
    let block = text.peek_block(SAMPLE_LINES, separator)?;
    let rows = heading::sample(&block, separator);
    if rows.is_empty() {
        return Err(
            no_edges().with_hint("a name that starts with # or % needs \"quotes\" or a header")
        );
    }
    let heading = Heading::of(&rows, options);
    let (titles, rows) = rows.split_at(heading.titles);
    let mut warnings: Vec<_> = titles.iter().filter_map(|row| title_note(row.line)).collect();
    let (top, samples) = (&rows[0], &rows[usize::from(heading.top != Top::Edge)..]);
    if let Some(last) = if heading.top == Top::Edge { titles.last() } else { Some(top) } {
        text.skip_through(last.line)?;
    }

    let has_header = matches!(heading.top, Top::Header | Top::LikelyHeader);
    let catalogue = catalogue(has_header.then_some(top), heading.width, &preface, separator);
    check_sample(top, samples, &catalogue, options)?;
    let size = (heading.top == Top::Counts).then(|| size(top.line, separator)).transpose()?;
    let (from, to) =
        if has_header || options.columns.is_some() { catalogue.ends(options)? } else { (0, 1) };
    let is_numbered =
        samples.iter().all(|row| row.fields.iter().take(2).all(|end| is_numeral(end)));
    let numbered = size.filter(|_| is_numbered && from.max(to) == 1);
    let layout = Layout {
        dialect: Dialect::Table { has_header },
        separator,
        width: heading.width,
        from,
        to,
        value: catalogue.value(options)?,
        direction: catalogue.names.iter().position(|name| is_called(name, "type")),
        ids: numbered.map(|size| 0..=size.nodes),
    };

    let edges =
        body::read(text, &layout).map_err(|error| with_weight_hint(error, &layout, samples))?;
    match size {
        Some(size) => size.check_edges(edges.len())?,
        None if edges.len() == 0 => return Err(no_edges()),
        None => {}
    }
    if has_header && options.columns.is_none() {
        check_not_nodes(&layout, &catalogue, &edges)
            .map_err(|error| error.at_line(top.line.number))?;
    }
    warnings.extend(doubts_about_top(heading.top, top, &layout, &edges, options));
    warnings.extend(doubtful_comments(&layout, has_header, &edges));
    warnings.extend(preface.doubt_about_count(edges.len()));
    Ok(Contents {
        edges,
        size: numbered,
        symmetric: false,
        notes: notes(heading.top, top.line, &layout, &catalogue, options),
        warnings,
    })
}

/// What the comments at the top of a file say, as SNAP writes them.
#[derive(Default)]
struct Preface {
    /// It may name the columns.
    last_comment: String,
    claimed_edges: Option<usize>,
}

impl Preface {
    fn read(text: &mut Text) -> Result<Self> {
        let mut preface = Self::default();
        while let Some(line) = text.peek_lines(1)?.pop() {
            if is_surely_comment(line.text) {
                let words = line.text.trim_start_matches(['#', '%', '/', ' ', '\t']);
                let claim =
                    words.split_once("Edges:").and_then(|(_, count)| count.trim().parse().ok());
                preface.claimed_edges = claim.or(preface.claimed_edges);
                preface.last_comment = words.to_owned();
            } else if !line.text.trim().is_empty() {
                break;
            }
            text.next_line()?;
        }
        Ok(preface)
    }

    /// No error, as published files get this wrong, or count both directions as one.
    fn doubt_about_count(&self, found: usize) -> Option<String> {
        let claimed = self.claimed_edges.filter(|&claimed| claimed > found)?;
        Some(format!(
            "a comment claims {claimed} edges, but the file has {found}; is it cut short?"
        ))
    }
}

fn detect_separator(text: &mut Text) -> Result<Separator> {
    let lines = text.peek_lines(SAMPLE_LINES)?;
    let all_marked = lines.iter().all(|line| has_comment_mark(line.text));
    // Until the separator is known, rows can only be told by counting quotes.
    let (mut rows, mut quoted): (Vec<String>, _) = (Vec::new(), false);
    for Line { text, .. } in lines {
        match rows.last_mut() {
            Some(row) if quoted => row.push_str(text),
            _ if has_comment_mark(text) && !all_marked => continue,
            _ => rows.push(text.into()),
        }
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
        let weight = header.fields.iter().position(|name| names_weight(name));
        return Catalogue { width, names: header.fields.clone(), weight };
    }
    let comment = Line { number: 0, text: &preface.last_comment };
    let mut names: Vec<String> =
        comment.fields(separator).flatten().map(|name| name.text.into()).collect();
    let names_ends = matches!(&names[..], [from, to, ..]
        if crate::text::header::names_start(from) && crate::text::header::names_end(to));
    if names.len() != width || !names_ends {
        names.clear();
    }
    let named_weight = names.iter().position(|name| names_weight(name));
    Catalogue { width, names, weight: named_weight.or((width == 3).then_some(2)) }
}

/// Refuses what only looks like a table of edges.
fn check_sample(
    top: &Row<'_>,
    samples: &[Row<'_>],
    catalogue: &Catalogue,
    options: &GraphReader,
) -> Result<()> {
    let refuse = |row: &Row<'_>, cause: &str, hint: &str| {
        Err(Error::new(cause).with_hint(hint).at_line(row.line.number))
    };
    let start = top.line.text.trim_start();
    if ["<?xml", "<graphml", "<gexf", "<!DOCTYPE", "<html", "{\"", "[{", "[["]
        .iter()
        .any(|mark| start.starts_with(mark))
        || matches!(start.trim_end(), "{" | "[" | "graph [")
        || (start.ends_with('{') && (start.starts_with("digraph") || start.starts_with("graph")))
    {
        return refuse(
            top,
            "this is XML, JSON, GML or DOT, not a table of edges",
            "export the edges as CSV",
        );
    }
    if catalogue.width < 2 {
        return refuse(
            top,
            "the header has one column, but an edge has two ends",
            "check the separator",
        );
    }
    let holds_dict = |row: &&Row<'_>| {
        row.fields.get(2).is_some_and(|field| field.starts_with("{'") || field == "{}")
    };
    if let Some(row) = samples.first().or(Some(top)).filter(holds_dict)
        && options.columns.is_none()
    {
        let hint = "in NetworkX, write the list with data=['weight'] or data=False";
        return refuse(row, "the edges carry Python dictionaries", hint);
    }
    Ok(())
}

/// Networks often come as two files, and the one that lists the nodes is easily given by mistake.
fn check_not_nodes(layout: &Layout, catalogue: &Catalogue, edges: &Edges) -> Result<()> {
    let describes_node = |column: usize| {
        ["id", "name", "label"].iter().any(|word| is_called(&catalogue.names[column], word))
    };
    let edges_meet = || {
        let starts: foldhash::HashSet<u32> = edges.from.iter().copied().collect();
        edges.to.iter().any(|end| starts.contains(end))
    };
    if !(describes_node(layout.from) || describes_node(layout.to)) || edges_meet() {
        return Ok(());
    }
    let (from, to) = (catalogue.label(layout.from), catalogue.label(layout.to));
    let cause = format!(
        "this looks like a table of nodes, not of edges: {from} and {to} have no value in common"
    );
    Err(Error::new(cause).with_hints(
        "if it does hold edges, name their ends with --columns",
        "if it does hold edges, name their ends with columns=",
    ))
}

fn size(line: Line<'_>, separator: Separator) -> Result<Size> {
    let fields = line.fields(separator).take(2).collect::<Result<Vec<_>>>()?;
    Size::new(line.number, &fields[0], count(&fields[1])?)
}

fn no_edges() -> Error {
    Error::new("the file holds no edges")
}

/// A column that is text from the top is more likely no weight than a bad one.
fn with_weight_hint(error: Error, layout: &Layout, samples: &[Row<'_>]) -> Error {
    let (Value::Weight(column), Some(first)) = (&layout.value, samples.first()) else {
        return error;
    };
    let is_text = first.fields.get(*column).is_some_and(|field| !is_numeral(field));
    if !is_text || error.line() != Some(first.line.number) {
        return error;
    }
    let (from, to) = (layout.from + 1, layout.to + 1);
    error.with_hints(
        format!("if column {} is no weight, give --columns {from},{to}; if this row is a header, --header yes", column + 1),
        format!("if column {} is no weight, pass columns=({from}, {to}); if this row is a header, header=True", column + 1),
    )
}

fn doubts_about_top(
    top: Top,
    row: &Row<'_>,
    layout: &Layout,
    edges: &Edges,
    options: &GraphReader,
) -> Option<String> {
    let (number, text) = (row.line.number, excerpt(row.line.text.trim()));
    let is_plain_request = options.columns.is_none() && options.model == CostModel::Edges;
    match top {
        Top::Edge if options.header.is_none() && heading::is_two_counts(row) => {
            let (nodes, count) = (row.fields[0].parse::<u32>().ok()?, row.fields[1].parse::<usize>().ok()?);
            let mut ends = edges.from[1..].iter().chain(&edges.to[1..]);
            (count > 0 && count + 1 == edges.len() && ends.all(|&end| end <= nodes)).then(|| {
                format!("line {number}, {text}, was read as an edge; if it counts the nodes and edges, give --header yes")
            })
        }
        Top::LikelyHeader if layout.width == 2 => {
            Some(format!("line {number}, {text}, was read as a header; if it is an edge, give --header no"))
        }
        Top::Header | Top::LikelyHeader if layout.width == 3 && is_plain_request && layout.direction.is_none() => {
            matches!(layout.value, Value::Nowhere)
                .then(|| "no column is called weight or cost, so every edge costs 1; --columns can pick one".into())
        }
        _ => None,
    }
}

fn doubtful_comments(layout: &Layout, has_header: bool, edges: &Edges) -> Option<String> {
    let (first, count) = (edges.first_doubtful?, edges.doubtful);
    let lines = if count == 1 {
        format!("line {first}")
    } else {
        format!("line {first} and {} like it", count - 1)
    };
    Some(if layout.takes_doubtful_rows(has_header) {
        format!("took {lines} for an edge; a comment needs a blank after its mark")
    } else {
        format!("took {lines} for a comment; a name that starts with # or % needs \"quotes\"")
    })
}

fn notes(
    top: Top,
    line: Line<'_>,
    layout: &Layout,
    catalogue: &Catalogue,
    options: &GraphReader,
) -> Vec<String> {
    let heading = match top {
        Top::Edge => "no header".into(),
        Top::Header | Top::LikelyHeader => format!("a header on line {}", line.number),
        Top::Counts => format!("the counts of nodes and edges on line {}", line.number),
    };
    let (from, to) = (catalogue.label(layout.from), catalogue.label(layout.to));
    let costs = layout.value.describe(options, |column| catalogue.label(column));
    vec![
        format!("an edge list separated by {}, with {heading}", layout.separator),
        format!("edges go from {from} to {to}; {costs}"),
    ]
}
