//! Makes the decoder hand over a band's values as they are stored, which is what GDAL does.
//!
//! The `tiff` crate refuses palettes and inverts "white is zero". So it is shown the file with
//! one number changed: the one that says how values map to colours.

use std::io::{self, Read, Seek, SeekFrom};

use crate::Result;
use crate::input::Seekable;

const PHOTOMETRIC_INTERPRETATION: u16 = 262;
const WHITE_IS_ZERO: u16 = 0;
const BLACK_IS_ZERO: u8 = 1;
const PALETTE: u16 = 3;

pub(super) struct RawValues {
    file: Seekable,
    position: u64,
    /// The byte that reads as `BLACK_IS_ZERO`.
    changed: Option<u64>,
}

impl RawValues {
    pub fn new(mut file: Seekable) -> Result<Self> {
        let tag = short_tag(&mut file, PHOTOMETRIC_INTERPRETATION)
            .map_err(|error| super::damaged(error.into()))?;
        file.rewind()?;
        let changed =
            tag.filter(|tag| matches!(tag.value, WHITE_IS_ZERO | PALETTE)).map(|tag| tag.low_byte);
        Ok(Self { file, position: 0, changed })
    }
}

impl Read for RawValues {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.file.read(buffer)?;
        let read = self.position..self.position + count as u64;
        if let Some(changed) = self.changed.filter(|changed| read.contains(changed)) {
            buffer[(changed - read.start) as usize] = BLACK_IS_ZERO;
        }
        self.position = read.end;
        Ok(count)
    }
}

impl Seek for RawValues {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        // Strips mostly follow each other, and a real seek would empty the buffer.
        if to != SeekFrom::Start(self.position) {
            self.position = self.file.seek(to)?;
        }
        Ok(self.position)
    }
}

/// A tag of 16 bits, and where in the file its low byte lies.
pub(in crate::map::formats) struct ShortTag {
    pub value: u16,
    low_byte: u64,
}

/// Looks for a tag in the first directory of a TIFF, or of EXIF data, which is laid out alike.
pub(in crate::map::formats) fn short_tag(
    file: &mut (impl Read + Seek),
    wanted: u16,
) -> io::Result<Option<ShortTag>> {
    const SHORT: u64 = 3;
    const BIG_TIFF: u64 = 43;
    let big_endian = number(file, 2, true)? == u64::from(u16::from_be_bytes(*b"MM"));
    let (offset_bytes, count_bytes) = match number(file, 2, big_endian)? {
        BIG_TIFF => number(file, 4, big_endian).map(|_| (8, 8))?,
        _ => (4, 2),
    };
    let directory = number(file, offset_bytes, big_endian)?;
    file.seek(SeekFrom::Start(directory))?;
    for _ in 0..number(file, count_bytes, big_endian)?.min(u16::MAX.into()) {
        let (tag, kind) = (number(file, 2, big_endian)?, number(file, 2, big_endian)?);
        number(file, offset_bytes, big_endian)?;
        let value = number(file, 2, big_endian)? as u16;
        if tag == u64::from(wanted) && kind == SHORT {
            let low_byte = file.stream_position()? - if big_endian { 1 } else { 2 };
            return Ok(Some(ShortTag { value, low_byte }));
        }
        number(file, offset_bytes - 2, big_endian)?;
    }
    Ok(None)
}

fn number(file: &mut impl Read, len: usize, big_endian: bool) -> io::Result<u64> {
    let mut bytes = [0; 8];
    file.read_exact(&mut bytes[..len])?;
    if big_endian {
        bytes[..len].reverse();
    }
    Ok(u64::from_le_bytes(bytes))
}
