//! Turns bytes into UTF-8 text whose lines end in `\n`.
//!
//! `encoding_rs_io` would replace bad bytes where we must refuse them, and needs the encoding
//! before the first byte, though a pipe may show its first accent gigabytes later.

use std::io::BufRead;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Decoder, DecoderResult, Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::input::Stream;
use crate::{Error, Result};

/// Files that people take for text, by their first bytes.
const NOT_TEXT: [(&[u8], &str); 6] = [
    (b"PK\x03\x04", "a zip archive or a spreadsheet"),
    (b"\xd0\xcf\x11\xe0", "a spreadsheet"),
    (b"PAR1\x15", "a Parquet table"),
    (b"\xfd7zXZ", "compressed with xz"),
    (b"\x28\xb5\x2f\xfd", "compressed with zstd"),
    (b"BZh91AY&SY", "compressed with bzip2"),
];

pub(super) struct Decoding {
    stream: Stream,
    decoder: Decoder,
    /// No byte has told the encoding yet.
    all_ascii: bool,
    piece: String,
    finished: bool,
}

impl Decoding {
    pub(super) fn new(mut stream: Stream) -> Result<Self> {
        let head = stream.peek(16)?;
        if let Some((_, what)) = NOT_TEXT.iter().find(|(magic, _)| head.starts_with(magic)) {
            return Err(Error::new(format!("the file is {what}, not text"))
                .with_hint("unpack it, or save it as CSV; only gzip is read directly"));
        }
        // The detector does not know UTF-16.
        let encoding = match head {
            [b' '..=b'~', 0, b'\t'..=b'~', 0, ..] => Some(UTF_16LE),
            [0, b' '..=b'~', 0, b'\t'..=b'~', ..] => Some(UTF_16BE),
            _ => Encoding::for_bom(head).map(|(encoding, _)| encoding),
        };
        let decoder = encoding.unwrap_or(UTF_8).new_decoder_without_bom_handling();
        Ok(Self {
            stream,
            decoder,
            all_ascii: encoding.is_none(),
            piece: "".into(),
            finished: false,
        })
    }

    /// The encoding's name, unless it is UTF-8.
    pub(super) fn unusual_encoding(&self) -> Option<&'static str> {
        Some(self.decoder.encoding()).filter(|&encoding| encoding != UTF_8).map(Encoding::name)
    }

    /// Appends the next piece to `text`; false at the end. After an error, `text` ends at the fault.
    pub(super) fn append_to(&mut self, text: &mut String) -> Result<bool> {
        if self.finished {
            return Ok(false);
        }
        if self.all_ascii && !self.stream.fill_buf()?.is_ascii() {
            self.decoder = detect(&mut self.stream)?.new_decoder_without_bom_handling();
            self.all_ascii = false;
        }
        let (bytes, piece) = (self.stream.fill_buf()?, &mut self.piece);
        let after_return = piece.ends_with('\r');
        self.finished = bytes.is_empty();
        piece.clear();
        // Room for one character at the least; what does not fit stays in the stream.
        piece.try_reserve(bytes.len() + 16)?;
        let (result, used) =
            self.decoder.decode_to_string_without_replacement(bytes, piece, self.finished);
        self.stream.consume(used);
        append_plain(piece.strip_prefix('\n').filter(|_| after_return).unwrap_or(piece), text)?;
        // A pipe may deliver half of the line feed that follows.
        piece.extend((after_return && piece.is_empty()).then_some('\r'));
        if let DecoderResult::Malformed(..) = result {
            let name = self.decoder.encoding().name();
            let cause = format!("the file starts as {name}, but these bytes are not {name}");
            let hint = "it is cut short, binary, or mixes encodings; save it again as UTF-8";
            return Err(Error::new(cause).with_hint(hint));
        }
        Ok(true)
    }
}

/// A first accented line in UTF-8 settles it, so that a mix of encodings is an error.
fn detect(stream: &mut Stream) -> Result<&'static Encoding> {
    const SAMPLE: usize = 16 << 10;
    // Without a Western country to lean to, the detector takes `Liège` for Czech.
    const COUNTRY: &[u8] = b"fr";
    let ascii = Encoding::ascii_valid_up_to(stream.fill_buf()?);
    let sample = stream.peek(ascii + SAMPLE)?;
    let end = memchr::memchr2(b'\n', b'\r', &sample[ascii..]).map(|end| ascii + end + 1);
    let (first, rest) = sample.split_at(end.unwrap_or(sample.len()));
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(first, rest.is_empty() && sample.len() < ascii + SAMPLE);
    if !rest.is_empty() && detector.guess(Some(COUNTRY), Utf8Detection::Allow) != UTF_8 {
        detector.feed(rest, false);
    }
    Ok(detector.guess(Some(COUNTRY), Utf8Detection::Allow))
}

/// Makes every line end `\n`, and drops byte order marks, which `cat` leaves anywhere.
fn append_plain(piece: &str, text: &mut String) -> Result<()> {
    text.try_reserve(piece.len())?;
    let mut start = 0;
    for at in memchr::memchr3_iter(b'\r', 0, 0xef, piece.as_bytes()) {
        text.push_str(&piece[start..at]);
        start = match piece.as_bytes()[at..] {
            [0, ..] => return Err(Error::new("a NUL byte: the file is binary, not text")),
            [b'\r', b'\n', ..] => at + 1,
            [b'\r', ..] => {
                text.push('\n');
                at + 1
            }
            [0xef, 0xbb, 0xbf, ..] => at + 3,
            _ => at,
        };
    }
    text.push_str(&piece[start..]);
    Ok(())
}
