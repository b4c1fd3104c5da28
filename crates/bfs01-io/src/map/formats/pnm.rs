//! Netpbm's PBM, PGM and PPM, binary or plain.

use std::io::{BufRead, Read, Seek};

use crate::input::Seekable;
use crate::map::MapReader;
use crate::map::raster::{Code, NextRow, Raster, check_complete, row_bytes};
use crate::map::value::Pixel;
use crate::{Error, Result};

pub(super) fn recognizes(magic: &[u8]) -> bool {
    matches!(magic, [b'P', b'1'..=b'6', next, ..] if next.is_ascii_whitespace())
}

pub(super) fn open(mut file: Seekable, reader: &MapReader) -> Result<Raster<Pixel>> {
    let mut magic = [0; 2];
    file.read_exact(&mut magic)?;
    let is_plain = magic[1] <= b'3';
    let (format, channels) = match magic[1] {
        b'1' | b'4' => ("PBM", 1),
        b'2' | b'5' => ("PGM", 1),
        _ => ("PPM", 3),
    };
    let is_bitmap = format == "PBM";

    let mut words = Words { file, line: 1, in_comment: false };
    let (cols, rows) = (words.number(usize::MAX)?, words.number(usize::MAX)?);
    reader.check_shape(&[rows, cols])?;
    let white = if is_bitmap { 1 } else { words.number(usize::MAX)? };
    let Ok(white @ 1..) = u16::try_from(white) else {
        return Err(Error::new(format!("the largest level must be from 1 to 65535, not {white}"))
            .at_line(words.line));
    };
    let sample_bytes = if white > 255 { 2 } else { 1 };
    let bits = if is_bitmap && !is_plain { 1 } else { 8 * sample_bytes * channels };
    let least = if is_plain { rows * cols * channels } else { rows * row_bytes(cols, bits) };
    // One blank parts the header from the pixels.
    let start = words.file.stream_position()? + 1;
    check_complete(words.file.size(), start + least as u64)?;

    let next_row: NextRow = if is_plain {
        // The digits of a bitmap need no blanks between them.
        let digits = if is_bitmap { 1 } else { usize::MAX };
        Box::new(move |row, _| {
            for sample in row.chunks_exact_mut(sample_bytes) {
                let level =
                    u16::try_from(words.number(digits)?).ok().filter(|&level| level <= white);
                let level = level.ok_or_else(|| {
                    Error::new(format!("a level is above the largest, {white}")).at_line(words.line)
                })?;
                sample.copy_from_slice(&level.to_be_bytes()[2 - sample_bytes..]);
            }
            Ok(())
        })
    } else {
        let mut file = words.file;
        // A header saved with CRLF has two, which shows in the length of the file.
        let has_crlf =
            file.fill_buf()?.starts_with(b"\r\n") && file.size() == start + 1 + least as u64;
        file.seek_relative(if has_crlf { 2 } else { 1 })?;
        Box::new(move |row, _| Ok(file.read_exact(row)?))
    };
    let decode = Box::new(move |code: Code| match is_bitmap {
        // In a bitmap, 1 is ink.
        true => Pixel::from_channels(&[if code[0] == 0 { 255 } else { 0 }], 255),
        false => Pixel::from_bytes(code, channels, white),
    });
    Ok(Raster { format, shape: vec![rows, cols], bits, next_row, decode })
}

/// Numbers between blanks and comments. Pixels may follow, so this cannot be decoded as text.
struct Words {
    file: Seekable,
    line: u64,
    in_comment: bool,
}

impl Words {
    fn number(&mut self, max_digits: usize) -> Result<usize> {
        let (mut number, mut digits) = (0_usize, 0);
        while digits < max_digits
            && let Some(&byte) = self.file.fill_buf()?.first()
        {
            match byte {
                b'\n' | b'\r' if digits == 0 => {
                    self.line += u64::from(byte == b'\n');
                    self.in_comment = false;
                }
                _ if self.in_comment => {}
                b'0'..=b'9' => {
                    number = number.saturating_mul(10).saturating_add((byte - b'0').into());
                    digits += 1;
                }
                _ if byte != b'#' && !byte.is_ascii_whitespace() => {
                    let cause = format!("expected a digit, not {:?}", char::from(byte));
                    return Err(Error::new(cause).at_line(self.line));
                }
                _ if digits > 0 => break,
                _ => self.in_comment = byte == b'#',
            }
            self.file.consume(1);
        }
        let truncated = || Error::new("the file is truncated").at_line(self.line);
        (digits > 0).then_some(number).ok_or_else(truncated)
    }
}
