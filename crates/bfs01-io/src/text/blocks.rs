//! Cuts a table into blocks of whole rows, which can then be parsed on any thread.

use super::fields::closing_quote;
use super::{Line, Separator, Text, line_ends, line_too_long};
use crate::{Result, memory};

/// Long enough to be worth a thread's while, short enough to stay in its cache.
const BLOCK: usize = 256 << 10;

/// Consecutive rows of a table.
pub(crate) struct Block {
    first_line: u64,
    pub line_ends: usize,
    text: String,
    separator: Separator,
    max_line: usize,
}

/// The rows of a block. A row is a line, or several where quotes hold line breaks.
pub(crate) struct Rows<'a> {
    block: &'a Block,
    offset: usize,
    number: u64,
}

impl Text {
    pub(crate) fn next_block(&mut self, separator: Separator) -> Result<Option<Block>> {
        let length = loop {
            let ahead = &self.buffer[self.start..];
            if ahead.len() >= BLOCK {
                match whole_rows(ahead, separator) {
                    0 if ahead.len() > self.max_line => break self.first_line_alone()?,
                    0 => {}
                    length => break length,
                }
            }
            if !self.decode_more()? {
                break self.ahead().len();
            }
        };
        let mut rest = String::new();
        rest.try_reserve(if length < BLOCK / 2 { 0 } else { 2 * BLOCK })?;
        memory::push_str(&mut rest, &self.buffer[self.start + length..])?;
        let mut text = std::mem::replace(&mut self.buffer, rest);
        text.truncate(self.start + length);
        text.drain(..std::mem::take(&mut self.start));
        let block = self.block(text, separator);
        self.number += block.line_ends as u64;
        Ok((length > 0).then_some(block))
    }

    /// A copy of up to `lines` of the next lines. Its last row may be cut short.
    pub(crate) fn peek_block(&mut self, lines: usize, separator: Separator) -> Result<Block> {
        let mut text = String::new();
        for line in self.peek_lines(lines)? {
            text.try_reserve(line.text.len() + 1)?;
            text.extend([line.text, "\n"]);
        }
        Ok(self.block(text, separator))
    }

    fn block(&self, text: String, separator: Separator) -> Block {
        let line_ends = line_ends(text.as_bytes()) as usize;
        Block { first_line: self.number, line_ends, text, separator, max_line: self.max_line }
    }

    /// No row ends within the limit. Either the line is too long, or it opens a quote that is
    /// never closed, which splitting it will show.
    fn first_line_alone(&self) -> Result<usize> {
        let end = memchr::memchr(b'\n', self.ahead());
        end.map(|end| end + 1).ok_or_else(|| line_too_long(self.max_line).at_line(self.number))
    }
}

impl Block {
    pub(crate) fn rows(&self) -> Rows<'_> {
        Rows { block: self, offset: 0, number: self.first_line }
    }
}

impl<'a> Rows<'a> {
    /// What is left, for a parser that takes simple lines on its own.
    pub(crate) fn rest(&self) -> &'a [u8] {
        &self.block.text.as_bytes()[self.offset..]
    }

    /// Moves past whole lines that were taken from [`rest`](Self::rest).
    pub(crate) fn advance(&mut self, bytes: usize, lines: usize) {
        self.offset += bytes;
        self.number += lines as u64;
    }
}

impl<'a> Iterator for Rows<'a> {
    type Item = Result<Line<'a>>;

    fn next(&mut self) -> Option<Self::Item> {
        let rest = self.block.text.get(self.offset..).filter(|rest| !rest.is_empty())?;
        let first_line = line_length(rest);
        let length = row_length(rest, first_line, self.block.separator).unwrap_or(first_line);
        let row = Line { number: self.number, text: &rest[..length] };
        self.offset += rest.len().min(length + 1);
        self.number += 1;
        if length > first_line {
            self.number += line_ends(row.text.as_bytes());
        }
        if length > self.block.max_line {
            return Some(Err(line_too_long(self.block.max_line).at_line(row.number)));
        }
        Some(Ok(row))
    }
}

/// Whether a line starts as comments do. Quotes in such a line end with it.
pub(crate) fn has_comment_mark(line: &str) -> bool {
    let line = line.trim_start();
    line.starts_with(['#', '%']) || line.starts_with("//")
}

/// The length of the complete rows at the start of `text`, with their line ends.
fn whole_rows(text: &str, separator: Separator) -> usize {
    let lines = memchr::memrchr(b'\n', text.as_bytes()).map_or(0, |end| end + 1);
    if memchr::memchr(b'"', &text.as_bytes()[..lines]).is_none() {
        return lines;
    }
    let mut rest = &text[..lines];
    while !rest.is_empty()
        && let Some(length) = row_length(rest, line_length(rest), separator)
    {
        rest = &rest[length + 1..];
    }
    lines - rest.len()
}

fn line_length(text: &str) -> usize {
    memchr::memchr(b'\n', text.as_bytes()).unwrap_or(text.len())
}

/// The length of the first row, whose first line ends at `end`; `None` if a quote stays open.
fn row_length(text: &str, mut end: usize, separator: Separator) -> Option<usize> {
    let mut from = 0;
    while let Some(offset) = memchr::memchr(b'"', &text.as_bytes()[from..end]) {
        if from == 0 && has_comment_mark(&text[..end]) {
            break;
        }
        let before = &text[..from + offset];
        from += offset + 1;
        let is_content = |c: &char| separator.splits(*c) || !separator.pads(*c);
        let opens_field = before.chars().rfind(is_content).is_none_or(|c| separator.splits(c));
        if opens_field {
            from += closing_quote(&text[from..])? + 1;
            if from > end {
                end = from + line_length(&text[from..]);
            }
        }
    }
    Some(end)
}
