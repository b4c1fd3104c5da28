//! An opened input: its content from first byte to last, with a look ahead.

use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};

use super::gzip::{self, Gunzip};
use super::source::{Device, Source};
use crate::Result;
use crate::text::Text;

/// Large enough that system calls don't show, small enough to stay in the cache.
const PIECE: usize = 128 << 10;

pub(crate) struct Stream {
    content: Content,
    /// `buffer[start..end]` has been read but not consumed.
    buffer: Vec<u8>,
    start: usize,
    end: usize,
}

enum Content {
    Plain(Source),
    Zipped(Box<Gunzip>),
}

impl Stream {
    pub(super) fn new(mut source: Source, max_unzipped: Option<u64>) -> Result<Self> {
        let mut head = Vec::new();
        let magic_length = gzip::MAGIC.len() as u64;
        source.by_ref().take(magic_length).read_to_end(&mut head)?;
        let content = if head == gzip::MAGIC {
            let head = std::mem::take(&mut head);
            Content::Zipped(Box::new(Gunzip::new(head, source, max_unzipped)))
        } else {
            Content::Plain(source)
        };
        Ok(Self { content, start: 0, end: head.len(), buffer: head })
    }

    /// The next `count` bytes, fewer only at the end, left unconsumed.
    pub(crate) fn peek(&mut self, count: usize) -> Result<&[u8]> {
        while self.end - self.start < count && self.read_more()? {}
        Ok(&self.buffer[self.start..self.end.min(self.start + count)])
    }

    /// The length of the whole content, where it is known without reading it.
    pub(crate) fn size(&self) -> Option<u64> {
        match &self.content {
            Content::Plain(source) => source.progress().total(),
            Content::Zipped(_) => None,
        }
    }

    pub(crate) fn into_text(self) -> Result<Text> {
        Text::new(self)
    }

    /// The content of a stream of which nothing was consumed, for decoders that jump about.
    /// Pipes and gzip are first copied to a temporary file without a name.
    pub(crate) fn into_seekable(mut self) -> Result<Seekable> {
        let (mut source, size) = match (self.size(), self.content) {
            (Some(size), Content::Plain(source)) => (source, size),
            (_, content) => {
                let watchers = content.source().cancel_only();
                self.content = content;
                let mut copy = tempfile::tempfile()?;
                let size = io::copy(&mut self, &mut copy)?;
                (Source::new(Device::File(copy), watchers)?, size)
            }
        };
        source.rewind()?;
        let reader = BufReader::new(source);
        Ok(Seekable { reader, size })
    }

    /// Adds to the unconsumed bytes; false at the end.
    fn read_more(&mut self) -> io::Result<bool> {
        self.buffer.copy_within(self.start..self.end, 0);
        self.end -= self.start;
        self.start = 0;
        if self.buffer.len() - self.end < PIECE / 2 {
            self.buffer.resize(self.end + PIECE, 0);
        }
        let room = &mut self.buffer[self.end..];
        let count = match &mut self.content {
            Content::Plain(source) => source.read(room)?,
            Content::Zipped(gunzip) => gunzip.read(room)?,
        };
        self.end += count;
        Ok(count > 0)
    }
}

impl Content {
    fn source(&self) -> &Source {
        match self {
            Self::Plain(source) => source,
            Self::Zipped(gunzip) => gunzip.source(),
        }
    }
}

impl BufRead for Stream {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.start == self.end {
            self.read_more()?;
        }
        Ok(&self.buffer[self.start..self.end])
    }

    fn consume(&mut self, count: usize) {
        self.start = self.end.min(self.start + count);
    }
}

impl Read for Stream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.fill_buf()?.read(buffer)?;
        self.consume(count);
        Ok(count)
    }
}

/// An input's content with random access.
pub(crate) struct Seekable {
    reader: BufReader<Source>,
    size: u64,
}

impl Seekable {
    pub(crate) fn size(&self) -> u64 {
        self.size
    }
}

impl Read for Seekable {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.reader.read(buffer)
    }
}

impl BufRead for Seekable {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        self.reader.fill_buf()
    }

    fn consume(&mut self, count: usize) {
        self.reader.consume(count);
    }
}

impl Seek for Seekable {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.reader.seek(to)
    }

    fn stream_position(&mut self) -> io::Result<u64> {
        self.reader.stream_position()
    }
}
