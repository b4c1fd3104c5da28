//! The comments at the top of an edge list.

use super::SAMPLE_LINES;
use crate::Result;
use crate::graph::comments::is_surely_comment;
use crate::text::{Line, Text, has_comment_mark};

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
        // Comments without a blank after their mark are left to the parser, which counts the
        // ambiguous ones, unless they would crowd the edges out of the sample.
        while text.peek_lines(SAMPLE_LINES / 2)?.into_iter().filter(is_marked).count()
            == SAMPLE_LINES / 2
        {
            for _ in 0..SAMPLE_LINES / 4 {
                text.next_line()?;
            }
        }
        Ok(preface)
    }

    /// No error, as published files get this wrong, or count both directions as one.
    pub(super) fn about_count(&self, found: usize) -> Option<String> {
        let claimed = self.claimed_edges.filter(|&claimed| claimed > found)?;
        Some(format!(
            "a comment claims {claimed} edges, but the file has {found}; is it cut short?"
        ))
    }
}

/// Blank, or with a comment's mark at the start and no other, as a row of hashtags would have.
fn is_marked(line: &Line<'_>) -> bool {
    let after_mark = line.text.trim_start_matches(['#', '%', '/', ' ', '\t']);
    after_mark.is_empty() || (has_comment_mark(line.text) && !after_mark.contains('#'))
}
