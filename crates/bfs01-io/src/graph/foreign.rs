//! Formats of graphs that we do not read, and name rather than stumble over.

use crate::text::Line;
use crate::{Error, Result};

/// Refuses a file whose first `line` is that of another format.
pub(super) fn check(line: Line<'_>) -> Result<()> {
    let text = line.text.trim();
    let starts = |marks: &[&str]| marks.iter().any(|mark| text.starts_with(mark));
    let (format, export) = if starts(&["<NUMBER OF "]) {
        ("a TNTP road network", "its links as CSV, under the header from,to,cost")
    } else if starts(&["<?xml", "<gexf", "<!DOCTYPE", "<html"]) {
        ("XML other than GraphML, such as GEXF", "GraphML, or the edges as CSV")
    } else if starts(&["{\"", "[{", "[["]) || matches!(text, "{" | "[") {
        ("JSON", "the edges as CSV")
    } else if starts(&["*Vertices ", "*vertices ", "*Network "]) {
        ("a Pajek network", "GraphML, or the edges as CSV")
    } else if text == "graph [" || starts(&["Creator \""]) {
        ("GML", "GraphML, or the edges as CSV")
    } else if starts(&["digraph", "graph", "strict "]) && text.ends_with('{') {
        ("DOT", "the edges as CSV")
    } else {
        return Ok(());
    };
    let error = Error::new(format!("this is {format}, which is not read as a graph"));
    Err(error.with_hint(format!("export {export}")).at_line(line.number))
}
