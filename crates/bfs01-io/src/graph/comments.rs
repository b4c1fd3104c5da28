//! Tells comments from rows whose first name starts with a comment's mark.

use super::edges::Edges;
use super::schema::{Dialect, Schema};
use crate::Result;
use crate::text::{Line, Separator, has_comment_mark};

impl Schema {
    /// Counts the lines that could be either, such as `#rust,cargo`.
    pub(super) fn is_comment(&self, row: Line<'_>, edges: &mut Edges) -> bool {
        match self.dialect {
            Dialect::Dimacs => return super::dimacs::is_comment(row.text),
            Dialect::MatrixMarket => return row.text.trim_start().starts_with('%'),
            Dialect::Table { .. } if !has_comment_mark(row.text) => return false,
            Dialect::Table { .. } => {}
        }
        if is_surely_comment(row.text) || row.width(self.separator) != self.width {
            return true;
        }
        if joins_hashtags(row, self.separator) {
            return false;
        }
        edges.ambiguous.add(row.number);
        !self.takes_ambiguous_rows()
    }

    /// Spreadsheets write no comments, and do not quote a `#`.
    pub(super) fn takes_ambiguous_rows(&self) -> bool {
        self.dialect == Dialect::Table { has_header: true } && self.separator != Separator::Blanks
    }
}

/// A comment mark with a blank after it. No name starts so.
pub(super) fn is_surely_comment(line: &str) -> bool {
    let first_word = line.split_whitespace().next().unwrap_or_default();
    has_comment_mark(line) && first_word.chars().all(|c| matches!(c, '#' | '%' | '/'))
}

/// As in `#rust #cargo`.
pub(super) fn joins_hashtags(row: Line<'_>, separator: Separator) -> bool {
    let second = row.fields(separator).nth(1).and_then(Result::ok);
    second.is_some_and(|field| has_comment_mark(&field.text) && !is_surely_comment(&field.text))
}
