//! The comments at the top of an edge list.

use crate::Result;
use crate::graph::comments::is_surely_comment;
use crate::text::Text;

/// What the comments at the top of a file say, as SNAP writes them.
#[derive(Default)]
pub(super) struct Preface {
    /// It may name the columns.
    pub last_comment: String,
    claimed_edges: Option<usize>,
}

impl Preface {
    pub(super) fn read(text: &mut Text) -> Result<Self> {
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
    pub(super) fn doubt_about_count(&self, found: usize) -> Option<String> {
        let claimed = self.claimed_edges.filter(|&claimed| claimed > found)?;
        Some(format!(
            "a comment claims {claimed} edges, but the file has {found}; is it cut short?"
        ))
    }
}
