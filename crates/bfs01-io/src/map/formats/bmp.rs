//! Windows bitmaps. Their rows are stored raw, so they are read from the file one at a time.

use std::io::{Read, Seek, SeekFrom};

use crate::input::Seekable;
use crate::map::MapReader;
use crate::map::raster::{Code, NextRow, Raster, buffer, check_complete, row_bytes, rows_of};
use crate::map::value::Pixel;
use crate::{Error, Result};

const FILE_HEADER: usize = 14;
/// The longest header, its masks and a full palette.
const MAX_HEADERS: u64 = 2048;

const UNCOMPRESSED: u32 = 0;
const RUNS_OF_8: u32 = 1;
const RUNS_OF_4: u32 = 2;
const MASKED: u32 = 3;

pub(super) fn recognizes(magic: &[u8]) -> bool {
    magic.starts_with(b"BM")
        && matches!(magic.get(FILE_HEADER..), Some([12 | 40 | 52 | 56 | 108 | 124, 0, 0, 0, ..]))
}

pub(super) fn open(mut file: Seekable, reader: &MapReader) -> Result<Raster<Pixel>> {
    let mut headers = Vec::new();
    file.by_ref().take(MAX_HEADERS).read_to_end(&mut headers)?;
    check_complete(file.size(), FILE_HEADER as u64 + u64::from(headers[FILE_HEADER]))?;
    headers.resize(MAX_HEADERS as usize, 0);
    let header = Header::parse(&headers);
    let Header { rows, cols, bits, start, top_down, .. } = header;
    reader.check_shape(&[rows, cols])?;

    let (bits, next_row): (_, NextRow) = match (header.compression, bits) {
        (UNCOMPRESSED, 1 | 2 | 4 | 8 | 24) | (UNCOMPRESSED | MASKED, 16 | 32) => {
            let stride = row_bytes(cols, bits).next_multiple_of(4) as u64;
            check_complete(
                file.size(),
                start + (rows as u64 - 1) * stride + row_bytes(cols, bits) as u64,
            )?;
            let mut order = 0..rows as u64;
            let next_row = move |row: &mut [u8]| {
                let stored = if top_down { order.next() } else { order.next_back() };
                file.seek(SeekFrom::Start(start + stored.unwrap_or(0) * stride))?;
                Ok(file.read_exact(row)?)
            };
            (bits, Box::new(next_row))
        }
        (RUNS_OF_8, 8) | (RUNS_OF_4, 4) if !top_down => {
            let mut runs = Vec::new();
            file.seek(SeekFrom::Start(start))?;
            file.read_to_end(&mut runs)?;
            // A first pass finds truncation before the image is allocated.
            expand_runs(&runs, bits, |_, _, _| {})
                .ok_or_else(|| Error::new("the file is truncated"))?;
            let mut image = buffer(rows * cols)?;
            expand_runs(&runs, bits, |x, y, index| {
                if x < cols && y < rows {
                    image[(rows - 1 - y) * cols + x] = index;
                }
            });
            (8, rows_of(image))
        }
        (compression, bits) => {
            let cause =
                format!("a BMP of {bits} bits with compression {compression} is not supported");
            return Err(Error::new(cause).with_hint("save it as PNG"));
        }
    };
    let decode = Box::new(move |code| header.pixel(code));
    Ok(Raster { format: "BMP", shape: vec![rows, cols], bits, next_row, decode })
}

struct Header {
    start: u64,
    rows: usize,
    cols: usize,
    top_down: bool,
    bits: usize,
    compression: u32,
    /// The bits of red, green, blue and alpha.
    masks: [u32; 4],
    palette: Vec<[u16; 3]>,
}

impl Header {
    fn parse(bytes: &[u8]) -> Self {
        let short = |at: usize| u16::from_le_bytes([bytes[at], bytes[at + 1]]);
        let long = |at: usize| u32::from(short(at)) | u32::from(short(at + 2)) << 16;
        let len = usize::from(bytes[FILE_HEADER]);
        let (cols, height, bits, compression, entry) = match len {
            // The short header of OS/2.
            12 => (short(18).into(), short(20).into(), short(24), UNCOMPRESSED, 3),
            _ => (long(18), long(22).cast_signed(), short(28), long(30), 4),
        };
        let masks = match (compression, bits) {
            (MASKED, _) => [long(54), long(58), long(62), if len >= 56 { long(66) } else { 0 }],
            (_, 16) => [0x7c00, 0x03e0, 0x001f, 0],
            _ => [0xff_0000, 0x00_ff00, 0x00_00ff, 0],
        };
        let entries = bytes[FILE_HEADER + len..].chunks_exact(entry).take(256);
        Self {
            start: long(10).into(),
            rows: height.unsigned_abs() as usize,
            cols: cols as usize,
            top_down: height < 0,
            bits: bits.into(),
            compression,
            masks,
            palette: entries.map(|bgr| [bgr[2], bgr[1], bgr[0]].map(u16::from)).collect(),
        }
    }

    fn pixel(&self, code: Code) -> Pixel {
        if self.bits <= 8 {
            return Pixel::from_channels(&self.palette[usize::from(code[0])], 255);
        }
        let word = u64::from_le_bytes(code);
        let channel = |mask: u32| match u64::from(mask) {
            0 => 255,
            mask => (((word & mask) * 255 + mask / 2) / mask) as u16,
        };
        Pixel::from_channels(&self.masks.map(channel), 255)
    }
}

/// Calls `put` with x, y from the bottom, and the palette index. `None` if the end mark is missing.
fn expand_runs(mut runs: &[u8], bits: usize, mut put: impl FnMut(usize, usize, u8)) -> Option<()> {
    let index = |byte: u8, i: usize| if bits == 8 { byte } else { (byte << (i % 2 * 4)) >> 4 };
    let (mut x, mut y) = (0, 0);
    loop {
        match *runs.split_off(..2)? {
            [0, 0] => (x, y) = (0, y + 1),
            [0, 1] => return Some(()),
            [0, 2] => {
                let jump = runs.split_off(..2)?;
                (x, y) = (x + usize::from(jump[0]), y + usize::from(jump[1]));
            }
            [0, count] => {
                let literal =
                    runs.split_off(..row_bytes(count.into(), bits).next_multiple_of(2))?;
                (0..count.into()).for_each(|i| put(x + i, y, index(literal[i * bits / 8], i)));
                x += usize::from(count);
            }
            [count, byte] => {
                (0..count.into()).for_each(|i| put(x + i, y, index(byte, i)));
                x += usize::from(count);
            }
            _ => return None,
        }
    }
}
