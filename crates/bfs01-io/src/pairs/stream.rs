//! Queries that are answered as they come.

use std::io::{BufRead, Read};

use super::layout::Layout;
use super::separator_of;
use crate::text::{Line, MAX_ROW, Separator, line_too_long};
use crate::{Error, Result};

/// The lines of [`Pairs`](crate::Pairs), read one at a time and never further, so that the writer
/// may wait for each answer. They are UTF-8, and a bad one spoils no other.
///
/// ```
/// use bfs01_io::{PairStream, number};
///
/// let mut queries = PairStream::new("5 x\n4 6\n".as_bytes());
/// let mut next = || queries.next_pair(number::integer, number::integer);
/// assert_eq!(next()?.unwrap().unwrap_err().line(), Some(1));
/// assert_eq!(next()?.unwrap()?, (4, 6));
/// assert!(next()?.is_none());
/// # Ok::<(), bfs01_io::Error>(())
/// ```
#[derive(Debug)]
pub struct PairStream<R> {
    reader: R,
    layout: Layout,
    /// That of the header. Without one, each line has its own.
    separator: Option<Separator>,
    number: u64,
}

impl<R: BufRead> PairStream<R> {
    /// Reads nothing yet.
    pub fn new(reader: R) -> Self {
        Self { reader, layout: Layout::default(), separator: None, number: 0 }
    }

    /// See [`Pairs::for_shape`](crate::Pairs::for_shape).
    #[must_use]
    pub fn for_shape(self, shape: &[usize]) -> Self {
        Self { layout: Layout::new(Some(shape.into())), ..self }
    }

    /// The number of the last line read, from 1.
    pub fn line(&self) -> u64 {
        self.number
    }

    /// Waits for the next query, or for what is wrong with its line; `None` at the end. The outer
    /// error is the reader's, after which nothing more can be read.
    pub fn next_pair<S>(
        &mut self,
        source: impl Fn(&str) -> Result<S>,
        target: impl Fn(&str) -> Result<S>,
    ) -> Result<Option<Result<(S, S)>>> {
        while let Some(text) = self.next_line()? {
            let pair = text.and_then(|text| {
                let text = text.trim_start_matches('\u{feff}').trim_end_matches(['\r', '\n']);
                let line = Line { number: self.number, text };
                let separator = self.separator.unwrap_or_else(|| separator_of(text));
                let pair = self.layout.read(line, separator, text, &source, &target);
                self.separator = self.layout.has_header().then_some(separator);
                pair
            });
            if let Some(pair) = pair.transpose() {
                return Ok(Some(pair.map_err(|error| error.at_line(self.number))));
            }
        }
        Ok(None)
    }

    fn next_line(&mut self) -> Result<Option<Result<String>>> {
        let mut bytes = Vec::new();
        if (&mut self.reader).take(MAX_ROW as u64 + 1).read_until(b'\n', &mut bytes)? == 0 {
            return Ok(None);
        }
        self.number += 1;
        if bytes.len() > MAX_ROW && !bytes.ends_with(b"\n") {
            self.reader.skip_until(b'\n')?;
            return Ok(Some(Err(line_too_long(MAX_ROW))));
        }
        let text = String::from_utf8(bytes).ok().filter(|text| !text.contains('\0'));
        Ok(Some(text.ok_or_else(|| Error::new("the line is not text in UTF-8"))))
    }
}
