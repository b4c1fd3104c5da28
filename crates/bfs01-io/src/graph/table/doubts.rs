//! Signs that a table was not read as it was meant: refusals, hints and warnings.

use super::heading::{self, Row, Top};
use crate::Setting::{Columns, Named, Switch};
use crate::escape::excerpt;
use crate::graph::columns::{Catalogue, is_called};
use crate::graph::edges::{Edges, Size};
use crate::graph::layout::{Layout, Nodes};
use crate::graph::value::Value;
use crate::graph::{CostModel, GraphReader};
use crate::message::message;
use crate::number::is_numeral;
use crate::{Error, Message, Result};

/// Refuses what only looks like a table of edges.
pub(super) fn check_sample(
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
pub(super) fn check_not_nodes(layout: &Layout, catalogue: &Catalogue, edges: &Edges) -> Result<()> {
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
    Err(Error::new(cause)
        .with_remedy(message!("if it does hold edges, name their ends with ", Named("columns"))))
}

/// A column that is all text is more likely no weight than a bad one.
pub(super) fn with_weight_hint(error: Error, layout: &Layout, samples: &[Row<'_>]) -> Error {
    let (Value::Weight(column), Some(first)) = (&layout.value, samples.first()) else {
        return error;
    };
    let is_text =
        samples.iter().all(|row| row.fields.get(*column).is_some_and(|field| !is_numeral(field)));
    if !is_text || error.line() != Some(first.line.number) {
        return error;
    }
    let (from, to) = (layout.from + 1, layout.to + 1);
    error.with_remedy(message!(
        format!("if column {} is no weight, give ", column + 1),
        Columns(vec![from, to]),
        "; if this row is a header, ",
        Switch("header", true)
    ))
}

/// The line of counts may have been an edge that lacks its weight.
pub(super) fn with_counts_hint(error: Error, size: Option<Size>) -> Error {
    match size {
        Some(Size { line, .. }) if error.remedy().is_none() => {
            error.with_hint(format!("line {line} was read as the counts of nodes and edges"))
        }
        _ => error,
    }
}

pub(super) fn about_top(
    top: Top,
    row: &Row<'_>,
    layout: &Layout,
    edges: &Edges,
    options: &GraphReader,
) -> Option<Message> {
    let (number, text) = (row.line.number, excerpt(row.line.text.trim()));
    match top {
        Top::Edge if options.header.is_none() && heading::is_two_counts(row) => {
            let (nodes, count) =
                (row.fields[0].parse::<u32>().ok()?, row.fields[1].parse::<usize>().ok()?);
            let mut ends = edges.from[1..].iter().chain(&edges.to[1..]);
            (count > 0 && count + 1 == edges.len() && ends.all(|&end| end <= nodes)).then(|| {
                message!(
                    format!("line {number}, {text}, was read as an edge"),
                    "; if it counts the nodes and edges, give ",
                    Switch("header", true)
                )
            })
        }
        Top::LikelyHeader if layout.width == 2 => Some(message!(
            format!("line {number}, {text}, was read as a header; if it is an edge, give "),
            Switch("header", false)
        )),
        _ => None,
    }
}

/// Columns beside the ends were passed over, and one of them may have been meant as the weight.
pub(super) fn about_spare_columns(
    top: Top,
    layout: &Layout,
    edges: &Edges,
    options: &GraphReader,
) -> Option<Message> {
    let is_plain_request = options.columns.is_none() && options.model == CostModel::Edges;
    let has_spare = layout.width > 2 && layout.direction.is_none();
    (is_plain_request && has_spare && matches!(layout.value, Value::Nowhere)).then(|| {
        if top == Top::Edge && edges.len() == layout.width {
            "each row was read as one edge; an adjacency matrix must be saved as Matrix Market"
                .into()
        } else {
            message!(
                "no column is called weight or cost, so every edge costs 1; ",
                Named("columns"),
                " can pick one"
            )
        }
    })
}

pub(super) fn about_comments(layout: &Layout, edges: &Edges) -> Option<String> {
    let (first, count) = (edges.first_doubtful?, edges.doubtful);
    let lines = if count == 1 {
        format!("line {first}")
    } else {
        format!("line {first} and {} like it", count - 1)
    };
    Some(if layout.takes_doubtful_rows() {
        format!("took {lines} for an edge; a comment needs a blank after its mark")
    } else {
        format!("took {lines} for a comment; a name that starts with # or % needs \"quotes\"")
    })
}

pub(super) fn about_floats(layout: &Layout) -> Option<String> {
    matches!(layout.nodes, Nodes::Floats)
        .then(|| "a column of nodes holds only numbers such as 7.0, which were read as 7".into())
}
