//! XML as elements that are taken one at a time, so that a file of any size needs little memory.

use std::error::Error as _;
use std::io::{Read, Take};
use std::sync::Arc;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion, escape};

use super::Text;
use crate::{Error, Result, memory};

/// The longest tag or run of text, in bytes.
const MAX_PIECE: u64 = 16 << 20;
const MAX_DEPTH: usize = 200;

pub(crate) struct Xml<'a> {
    reader: Reader<Take<&'a mut Text>>,
    buffer: Vec<u8>,
    depth: usize,
}

/// The tag that opens an element.
pub(crate) struct Tag(BytesStart<'static>);

impl<'a> Xml<'a> {
    pub(crate) fn new(text: &'a mut Text) -> Self {
        let mut reader = Reader::from_reader(text.take(MAX_PIECE));
        reader.config_mut().expand_empty_elements = true;
        Self { reader, buffer: Vec::new(), depth: 0 }
    }

    pub(crate) fn line(&self) -> u64 {
        self.reader.get_ref().get_ref().number
    }

    /// Enters the next child of the open element, or else leaves that element. Text on the way
    /// is added to `text`.
    pub(crate) fn child(&mut self, mut text: Option<&mut String>) -> Result<Option<Tag>> {
        loop {
            self.buffer.clear();
            self.reader.get_mut().set_limit(MAX_PIECE);
            let event = self.reader.read_event_into(&mut self.buffer);
            if self.reader.get_ref().limit() == 0 || self.depth > MAX_DEPTH {
                return Err(Error::limit(format!(
                    "the XML is past the limit of {MAX_PIECE} bytes in one piece, or of {MAX_DEPTH} levels"
                )));
            }
            match (event.map_err(damaged)?, &mut text) {
                (Event::Start(tag), _) => {
                    self.depth += 1;
                    return Ok(Some(Tag(tag.into_owned())));
                }
                (Event::Eof, _) if self.depth > 0 => {
                    return Err(Error::new("the XML is cut short")
                        .with_hint("the file is incomplete; copy or download it again"));
                }
                (Event::End(_) | Event::Eof, _) => {
                    self.depth = self.depth.saturating_sub(1);
                    return Ok(None);
                }
                (Event::Text(more), Some(text)) => memory::push_str(text, &more)?,
                (Event::CData(more), Some(text)) => memory::push_str(text, &more)?,
                (Event::GeneralRef(name), Some(text)) => {
                    memory::push_str(
                        text,
                        &escape::unescape(&format!("&{};", &*name)).map_err(damaged)?,
                    )?;
                }
                _ => {}
            }
        }
    }

    /// Leaves the open element, whatever it holds.
    pub(crate) fn skip(&mut self) -> Result<()> {
        while self.child(None)?.is_some() {
            self.skip()?;
        }
        Ok(())
    }
}

impl Tag {
    /// Without its namespace.
    pub(crate) fn name(&self) -> &str {
        self.0.local_name().into_inner()
    }

    pub(crate) fn get(&self, attribute: &str) -> Result<Option<String>> {
        let found = self.0.try_get_attribute(attribute).map_err(damaged)?;
        let value = found.map(|found| found.normalized_value(XmlVersion::Implicit1_0));
        Ok(value.transpose().map_err(damaged)?.map(Into::into))
    }

    pub(crate) fn require(&self, attribute: &str) -> Result<String> {
        let missing = || Error::new(format!("this <{}> has no {attribute}", self.name()));
        self.get(attribute)?.filter(|value| !value.is_empty()).ok_or_else(missing)
    }
}

fn damaged(error: impl Into<quick_xml::Error>) -> Error {
    match error.into() {
        quick_xml::Error::Io(error) => Arc::try_unwrap(error).map_or_else(Error::new, Error::from),
        error => Error::new(format!("the XML is damaged: {}", error.source().unwrap_or(&error))),
    }
}
