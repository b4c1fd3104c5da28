//! Windows bitmaps. The `image` crate decodes only whole pictures, to 3 bytes a pixel and 65,535
//! pixels a side. So the rows are fetched here, and it is asked what colour a stored pixel has.

use std::io::{Cursor, Read, Seek, SeekFrom};

use image::ImageDecoder;
use image::codecs::bmp::BmpDecoder;

use crate::input::Seekable;
use crate::map::MapReader;
use crate::map::memory::buffer;
use crate::map::raster::{Code, NextRow, Raster, check_complete, row_bytes, rows_of};
use crate::map::value::Pixel;
use crate::{Error, Result};

/// The longest header, its masks and a full palette.
const MAX_HEADERS: usize = 1200;

pub(super) fn recognizes(magic: &[u8]) -> bool {
    magic.starts_with(b"BM")
        && matches!(magic.get(14..), Some([12 | 40 | 52 | 56 | 108 | 124, 0, 0, 0, ..]))
}

pub(super) fn open(mut file: Seekable, reader: &MapReader) -> Result<Raster<Pixel>> {
    let mut head = Vec::new();
    file.by_ref().take(MAX_HEADERS as u64).read_to_end(&mut head)?;
    check_complete(file.size(), 14 + u64::from(head[14]))?;
    head.resize(MAX_HEADERS, 0);
    // Reads a field, and rewrites it for a picture of one raw pixel that follows the headers.
    let is_os2 = head[14] == 12;
    let mut swap = |at: usize, len: usize, new: fn(u32) -> u32| {
        let old = head[at..at + len].iter().rfold(0, |old, &byte| old << 8 | u32::from(byte));
        head[at..at + len].copy_from_slice(&new(old).to_le_bytes()[..len]);
        old
    };
    let (start, side) =
        (u64::from(swap(10, 4, |_| MAX_HEADERS as u32)), if is_os2 { 2 } else { 4 });
    let (cols, height) = (swap(18, side, |_| 1) as usize, swap(18 + side, side, |_| 1) as i32);
    let bits = swap(20 + 2 * side, 2, |bits| bits) as usize;
    let has_runs = !is_os2 && matches!(swap(30, 4, |old| if old < 3 { 0 } else { old }), 1 | 2);
    // Writers miscount the colours in the palette, and 0 means all.
    swap(46, if is_os2 { 0 } else { 4 }, |_| 0);
    let rows = height.unsigned_abs() as usize;
    reader.check_shape(&[rows, cols])?;
    color(&head, 0).map_err(|error| Error::new(error).with_hint("save it as PNG"))?;

    let next_row: NextRow = if has_runs {
        if !matches!(bits, 4 | 8) || height < 0 {
            return Err(Error::new("the BMP is damaged: such a picture cannot have runs"));
        }
        let mut runs = Vec::new();
        file.seek(SeekFrom::Start(start)).and_then(|_| file.read_to_end(&mut runs))?;
        // A first pass finds truncation before the image is allocated.
        expand_runs(&runs, bits, |_, _, _| {})
            .ok_or_else(|| Error::new("the file is truncated"))?;
        let mut image = buffer(rows * cols)?;
        expand_runs(&runs, bits, |x, y, index| {
            if x < cols && y < rows {
                image[(rows - 1 - y) * cols + x] = index;
            }
        });
        rows_of(image)
    } else {
        let len = row_bytes(cols, bits) as u64;
        let (stride, mut order) = (len.next_multiple_of(4), 0..rows as u64);
        check_complete(file.size(), start + (order.end - 1) * stride + len)?;
        Box::new(move |row, _| {
            let stored = if height < 0 { order.next() } else { order.next_back() };
            file.seek(SeekFrom::Start(start + stored.unwrap_or(0) * stride))?;
            Ok(file.read_exact(row)?)
        })
    };
    let decode = Box::new(move |code: Code| {
        let pixel = u64::from_le_bytes(code) << 8_usize.saturating_sub(bits);
        color(&head, pixel).expect("the headers were decoded once, and any bytes are a pixel")
    });
    let bits = if has_runs { 8 } else { bits };
    Ok(Raster { format: "BMP", shape: vec![rows, cols], bits, next_row, decode })
}

fn color(head: &[u8], pixel: u64) -> image::ImageResult<Pixel> {
    let decoder = BmpDecoder::new(Cursor::new([head, &pixel.to_le_bytes()].concat()))?;
    let (mut bytes, channels) = ([0; 8], decoder.total_bytes() as usize);
    decoder.read_image(&mut bytes[..channels])?;
    Ok(Pixel::from_bytes(bytes, channels, 255))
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
