//! The layer under every text format: decoding, lines, titles, separators and quoting.

mod blocks;
mod decode;
mod fields;
pub(crate) mod header;
mod separator;
#[cfg(test)]
mod tests;
mod xml;

use std::io::{self, BufRead, Read};

use crate::escape::excerpt;
use crate::input::Stream;
use crate::{Error, Result};
pub(crate) use blocks::{Block, has_comment_mark};
use decode::Decoding;
pub(crate) use fields::{Field, Line};
pub(crate) use separator::Separator;
pub(crate) use xml::{Tag, Xml};

/// The longest line, in bytes, unless a reader sets its own limit.
pub(crate) const MAX_LINE: usize = 64 << 20;
/// The longest row of a table of edges or queries, in bytes.
pub(crate) const MAX_ROW: usize = 1 << 20;
/// The most lines that a title may take.
pub(crate) const MAX_TITLE_LINES: usize = 10;
/// A look ahead stops after the line that takes it past this many bytes.
const MAX_PEEK: usize = 4 << 20;

/// An input as numbered lines of UTF-8. Nothing is trimmed.
pub(crate) struct Text {
    decoding: Decoding,
    /// `buffer[start..]` has been decoded but not consumed.
    buffer: String,
    start: usize,
    /// The number of the line at `start`.
    number: u64,
    max_line: usize,
    titles: Vec<String>,
}

impl Text {
    pub(crate) fn new(stream: Stream) -> Result<Self> {
        Ok(Self {
            decoding: Decoding::new(stream)?,
            buffer: String::new(),
            start: 0,
            number: 1,
            max_line: MAX_LINE,
            titles: Vec::new(),
        })
    }

    pub(crate) fn set_max_line(&mut self, bytes: usize) {
        self.max_line = bytes;
    }

    pub(crate) fn next_line(&mut self) -> Result<Option<Line<'_>>> {
        let Some(length) = self.line_length(0, self.number)? else {
            return Ok(None);
        };
        let line = Line { number: self.number, text: &self.buffer[self.start..][..length] };
        self.start = self.buffer.len().min(self.start + length + 1);
        self.number += 1;
        Ok(Some(line))
    }

    /// Up to `count` of the next lines, fewer if they are long, left unconsumed.
    pub(crate) fn peek_lines(&mut self, count: usize) -> Result<Vec<Line<'_>>> {
        let (mut spans, mut offset) = (Vec::new(), 0);
        while spans.len() < count && offset <= MAX_PEEK {
            let number = self.number + spans.len() as u64;
            let Some(length) = self.line_length(offset, number)? else {
                break;
            };
            spans.push((number, offset..offset + length));
            offset += length + 1;
        }
        let ahead = &self.buffer[self.start..];
        let line = |(number, span)| Line { number, text: &ahead[span] };
        Ok(spans.into_iter().map(line).collect())
    }

    /// As [`peek_lines`](Self::peek_lines), but a line of any length is cut short, not refused.
    pub(crate) fn peek_start(&mut self, count: usize) -> Result<Vec<Line<'_>>> {
        let (mut seen, mut ends) = (0, 0);
        loop {
            ends += line_ends(&self.ahead()[seen..]);
            seen = self.ahead().len();
            if ends >= count as u64 || seen > MAX_PEEK || !self.decode_more()? {
                break;
            }
        }
        let lines = (self.number..).zip(self.buffer[self.start..].lines()).take(count);
        Ok(lines.map(|(number, text)| Line { number, text }).collect())
    }

    /// Drops the few lines above the first that `is_data`, and notes those that say something.
    /// Where no such line comes soon, nothing is dropped.
    pub(crate) fn skip_title(&mut self, mut is_data: impl FnMut(&str) -> bool) -> Result<()> {
        let lines = self.peek_lines(MAX_TITLE_LINES + 1)?;
        let count = lines.iter().position(|line| is_data(line.text));
        self.skip_title_lines(count.unwrap_or(0))
    }

    /// Drops `count` lines, and notes those that say something.
    pub(crate) fn skip_title_lines(&mut self, count: usize) -> Result<()> {
        for _ in 0..count {
            let note = self.next_line()?.and_then(title_note);
            self.titles.extend(note);
        }
        Ok(())
    }

    /// Consumes the lines up to the last of `row`, which was peeked.
    pub(crate) fn skip_through(&mut self, row: Line<'_>) -> Result<()> {
        let last = row.number + line_ends(row.text.as_bytes());
        while self.number <= last && self.next_line()?.is_some() {}
        Ok(())
    }

    /// What a report should say about how the text was read so far.
    pub(crate) fn notes(&self) -> Vec<String> {
        let encoding = self.decoding.unusual_encoding();
        let encoding = encoding.map(|name| format!("decoded as {name}"));
        encoding.into_iter().chain(self.titles.clone()).collect()
    }

    /// Decodes the whole of the line that begins `offset` bytes ahead, and measures it.
    fn line_length(&mut self, offset: usize, number: u64) -> Result<Option<usize>> {
        let mut searched = 0;
        loop {
            let ahead = self.ahead().get(offset..).unwrap_or_default();
            let end = memchr::memchr(b'\n', &ahead[searched..]).map(|end| searched + end);
            searched = end.unwrap_or(ahead.len());
            if searched > self.max_line {
                return Err(line_too_long(self.max_line).at_line(number));
            }
            if end.is_some() {
                return Ok(end);
            }
            if !self.decode_more()? {
                return Ok((searched > 0).then_some(searched));
            }
        }
    }

    fn ahead(&self) -> &[u8] {
        &self.buffer.as_bytes()[self.start..]
    }

    /// Adds to the text ahead; false at the end.
    fn decode_more(&mut self) -> Result<bool> {
        // `consume` counts bytes, and may have stopped inside a character.
        if self.buffer.is_char_boundary(self.start) {
            self.buffer.drain(..std::mem::take(&mut self.start));
        }
        self.decoding
            .append_to(&mut self.buffer)
            .map_err(|error| error.at_line(self.number + line_ends(self.ahead())))
    }
}

/// What a report says of a line that was skipped as a title; nothing if it is blank.
pub(crate) fn title_note(line: Line<'_>) -> Option<String> {
    let title = line.text.trim_matches([' ', '\t', ',', ';']);
    let note = || format!("skipped the title on line {}: {}", line.number, excerpt(title));
    (!title.is_empty()).then(note)
}

pub(crate) fn line_too_long(limit: usize) -> Error {
    Error::limit(format!("the line is longer than the limit of {limit} bytes"))
}

fn line_ends(text: &[u8]) -> u64 {
    memchr::memchr_iter(b'\n', text).count() as u64
}

/// For formats without lines, such as JSON. No limit on the length of a line applies.
impl BufRead for Text {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        while self.ahead().is_empty() && self.decode_more()? {}
        Ok(self.ahead())
    }

    fn consume(&mut self, count: usize) {
        self.number += line_ends(&self.ahead()[..count]);
        self.start += count;
    }
}

impl Read for Text {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.fill_buf()?.read(buffer)?;
        self.consume(count);
        Ok(count)
    }
}
