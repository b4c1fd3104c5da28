//! Turns bytes into UTF-8 text whose lines end in `\n`.

use std::io::BufRead;

use encoding_rs::{Decoder, DecoderResult, Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::input::Stream;
use crate::{Error, Result};

/// Files that people take for text, by their first bytes.
const NOT_TEXT: [(&[u8], &str); 5] = [
    (b"PK\x03\x04", "a zip archive or a spreadsheet"),
    (b"\xd0\xcf\x11\xe0", "a spreadsheet"),
    (b"\xfd7zXZ", "compressed with xz"),
    (b"\x28\xb5\x2f\xfd", "compressed with zstd"),
    (b"BZh91AY&SY", "compressed with bzip2"),
];

pub(super) struct Decoding {
    stream: Stream,
    /// `None` for as long as there was only ASCII, which UTF-8 and Windows-1252 share.
    decoder: Option<Decoder>,
    /// The last piece ended in `\r`, so a `\n` that opens the next belongs to it.
    after_return: bool,
    finished: bool,
}

impl Decoding {
    pub(super) fn new(mut stream: Stream) -> Result<Self> {
        let head = stream.peek(16)?;
        if let Some((_, what)) = NOT_TEXT.iter().find(|(magic, _)| head.starts_with(magic)) {
            return Err(Error::new(format!("the file is {what}, not text"))
                .with_hint("unpack it, or save it as CSV; only gzip is read directly"));
        }
        let encoding = match (Encoding::for_bom(head), head) {
            (Some((encoding, _)), _) => Some(encoding),
            (None, [b' '..=b'~', 0, b'\t'..=b'~', 0, ..]) => Some(UTF_16LE),
            (None, [0, b' '..=b'~', 0, b'\t'..=b'~', ..]) => Some(UTF_16BE),
            (None, _) => None,
        };
        Ok(Self {
            stream,
            decoder: encoding.map(Encoding::new_decoder_with_bom_removal),
            after_return: false,
            finished: false,
        })
    }

    /// The encoding's name, unless it is UTF-8.
    pub(super) fn unusual_encoding(&self) -> Option<&'static str> {
        let encoding = self.decoder.as_ref()?.encoding();
        (encoding != UTF_8).then(|| encoding.name())
    }

    /// Appends the next piece to `text`; false at the end. After an error, `text` ends at the fault.
    pub(super) fn append_to(&mut self, text: &mut String) -> Result<bool> {
        if self.finished {
            return Ok(false);
        }
        let start = text.len();
        let decoded = self.decode(text);
        if self.after_return || memchr::memchr2(b'\r', 0, &text.as_bytes()[start..]).is_some() {
            let piece = text.split_off(start);
            let before_nul = piece.split('\0').next().unwrap_or_default();
            self.append_with_plain_ends(before_nul, text);
            if before_nul.len() < piece.len() {
                return Err(Error::new("a NUL byte: the file is binary, not text"));
            }
        }
        decoded.map(|()| true)
    }

    fn decode(&mut self, text: &mut String) -> Result<()> {
        if self.decoder.is_none() && !self.stream.peek(1)?.is_ascii() {
            self.decoder = Some(self.choose_encoding()?.new_decoder_without_bom_handling());
        }
        let bytes = self.stream.fill_buf()?;
        self.finished = bytes.is_empty();
        let Some(decoder) = &mut self.decoder else {
            let ascii = Encoding::ascii_valid_up_to(bytes);
            text.push_str(&UTF_8.decode_without_bom_handling(&bytes[..ascii]).0);
            self.stream.consume(ascii);
            return Ok(());
        };
        // Room for one character at the least; what does not fit stays in the stream.
        text.reserve(bytes.len() + 4);
        let (result, used) =
            decoder.decode_to_string_without_replacement(bytes, text, self.finished);
        self.stream.consume(used);
        match result {
            DecoderResult::Malformed(..) => {
                let encoding = decoder.encoding().name();
                Err(Error::new(format!(
                    "the file starts as {encoding}, but these bytes are not {encoding}"
                ))
                .with_hint("it is cut short, binary, or mixes encodings; save it again as UTF-8"))
            }
            DecoderResult::InputEmpty | DecoderResult::OutputFull => Ok(()),
        }
    }

    /// The first line that is not ASCII decides: other encodings are hardly ever valid UTF-8.
    fn choose_encoding(&mut self) -> Result<&'static Encoding> {
        const SAMPLE: usize = 256;
        let ahead = self.stream.peek(SAMPLE)?;
        let line = &ahead[..memchr::memchr2(b'\n', b'\r', ahead).unwrap_or(ahead.len())];
        Ok(match str::from_utf8(line) {
            Err(fault) if fault.error_len().is_some() || line.len() < SAMPLE => WINDOWS_1252,
            _ => UTF_8,
        })
    }

    fn append_with_plain_ends(&mut self, piece: &str, text: &mut String) {
        let mut start = 0;
        for end in memchr::memchr_iter(b'\r', piece.as_bytes()).chain([piece.len()]) {
            let mut run = &piece[start..end];
            if !run.is_empty() && std::mem::take(&mut self.after_return) {
                run = run.strip_prefix('\n').unwrap_or(run);
            }
            text.push_str(run);
            if end < piece.len() {
                text.push('\n');
                self.after_return = true;
            }
            start = end + 1;
        }
    }
}
