//! DIMACS shortest-path files: `c` comments, `p sp NODES ARCS`, and arcs `a FROM TO WEIGHT`.

use bfs01::Graph;

use super::columns::Catalogue;
use super::edges::{Contents, Size, count};
use super::schema::{Dialect, Schema};
use super::{GraphReader, body};
use crate::escape::excerpt;
use crate::number::is_numeral;
use crate::text::{Line, Separator, Text};
use crate::{Error, Result};

/// Room for the longest opening comment that one meets.
const SAMPLE_LINES: usize = 2000;
const WEIGHT: usize = 3;

/// Nodes may be called `a`, `c` or `p`, so the first letter of a line is not enough to go by.
pub(super) fn recognise(text: &mut Text) -> Result<bool> {
    let lines = text.peek_lines(SAMPLE_LINES)?;
    let texts = lines.iter().map(|line| line.text);
    let mut content = texts.filter(|line| !is_filler(line));
    let first = content.next();
    if first.is_some_and(|line| is_problem(line) || is_arc(line)) {
        return Ok(first.is_some_and(is_problem)
            || content.take(2).all(|line| words(line).next() == Some("a")));
    }
    // A title may stand above the problem line.
    let is_titled = content
        .take(crate::text::MAX_TITLE_LINES)
        .any(|line| is_problem(line) && words(line).nth(1) == Some("sp"));
    if is_titled {
        text.skip_title(|line| is_comment(line) || is_problem(line))?;
    }
    Ok(is_titled)
}

pub(super) fn read(text: &mut Text, options: &GraphReader) -> Result<Contents> {
    let size = read_problem(text)?;
    let catalogue = Catalogue::fixed(Some(WEIGHT));
    let (value, length) = (catalogue.value(options)?, catalogue.length(options)?);
    let nodes = 0..=size.map_or(Graph::MAX_NODES as u32, |size| size.nodes);
    let schema = Schema::numbered(Dialect::Dimacs, WEIGHT + 1, value, length, nodes);
    let edges = body::read(text, &schema)?;
    size.map(|size| size.check_edges(edges.len())).transpose()?;
    let format = if size.is_some() { "DIMACS" } else { "DIMACS without a 'p' line" };
    let costs = schema.value.describe(options, |_| "the weight".into());
    Ok(Contents { edges, size, notes: vec![format.into(), costs], ..Contents::default() })
}

pub(super) fn is_comment(line: &str) -> bool {
    let rest = line.trim_start().strip_prefix('c');
    rest.is_some_and(|rest| !rest.starts_with(char::is_alphanumeric))
}

/// Reads up to the first arc.
fn read_problem(text: &mut Text) -> Result<Option<Size>> {
    while let Some(line) = text.peek_lines(1)?.pop() {
        if is_problem(line.text) {
            return text.next_line()?.map(size).transpose();
        }
        if !is_filler(line.text) {
            break;
        }
        text.next_line()?;
    }
    Ok(None)
}

fn size(line: Line<'_>) -> Result<Size> {
    let fields = line.fields(Separator::Blanks).collect::<Result<Vec<_>>>()?;
    match &fields[..] {
        [_, problem, nodes, arcs] if problem.text == "sp" => {
            Size::new(line.number, nodes, count(arcs)?)
        }
        _ => {
            let cause =
                format!("{} is not a shortest-path problem, 'p sp NODES ARCS'", excerpt(line.text));
            Err(Error::new(cause).at_line(line.number))
        }
    }
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split_whitespace().take(5)
}

fn is_filler(line: &str) -> bool {
    line.trim().is_empty() || is_comment(line)
}

fn is_problem(line: &str) -> bool {
    const PROBLEMS: [&str; 7] = ["sp", "edge", "col", "max", "min", "asn", "tw"];
    matches!(words(line).collect::<Vec<_>>()[..], ["p", problem, nodes, _]
        if PROBLEMS.contains(&problem) && is_numeral(nodes))
}

fn is_arc(line: &str) -> bool {
    matches!(words(line).collect::<Vec<_>>()[..], ["a", from, to, _] if is_numeral(from) && is_numeral(to))
}
