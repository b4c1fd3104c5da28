//! PNG, decoded row by row unless it is interlaced.

use std::io::{Read, Seek};

use png::{ColorType, Decoder, DecodingError, Info, Limits};

use crate::input::Seekable;
use crate::map::MapReader;
use crate::map::memory::{buffer, check_room};
use crate::map::raster::{Code, NextRow, Raster, check_complete, row_bytes, rows_of};
use crate::map::value::Pixel;
use crate::{Error, Result};

pub(super) const MAGIC: &[u8] = b"\x89PNG\r\n\x1a\n";
/// Deflate cannot shrink data more than this many times.
const MAX_COMPRESSION: u64 = 1032;

pub(super) fn open(mut file: Seekable, reader: &MapReader) -> Result<Raster<Pixel>> {
    let (size, chunks_end) = (file.size(), end_of_chunks(&mut file)?);
    let mut decoder = Decoder::new(file);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let header = decoder.read_header_info().map_err(damaged)?;
    let (rows, cols, bits) =
        (header.height as usize, header.width as usize, header.bits_per_pixel());
    reader.check_shape(&[rows, cols])?;
    let bytes = rows * row_bytes(cols, bits);
    check_complete(size, chunks_end.max(bytes as u64 / MAX_COMPRESSION))?;

    decoder.set_limits(Limits { bytes: Limits::default().bytes + row_bytes(cols, bits) });
    // The decoder keeps several rows, in a buffer that grows by doubling.
    check_room(8 * row_bytes(cols, bits))?;
    let mut png = decoder.read_info().map_err(damaged)?;
    let decode = pixel_decoder(png.info())?;
    let next_row: NextRow = if png.info().interlaced {
        let mut image = buffer(bytes)?;
        png.next_frame(&mut image).map_err(damaged)?;
        rows_of(image)
    } else {
        let mut rows_left = rows;
        Box::new(move |row, _| {
            png.read_row(row)
                .map_err(damaged)?
                .ok_or_else(|| Error::new("the PNG is damaged: rows are missing"))?;
            rows_left -= 1;
            // The last checksum comes after the last row.
            if rows_left == 0 { png.finish().map_err(damaged) } else { Ok(()) }
        })
    };
    Ok(Raster { format: "PNG", shape: vec![rows, cols], bits, next_row, decode })
}

/// Hops from chunk to chunk, to learn how long the file should be without decoding it.
fn end_of_chunks(file: &mut Seekable) -> Result<u64> {
    const FRAME: u64 = 12;
    let mut end = MAGIC.len() as u64;
    let mut skip = end;
    while end + FRAME <= file.size() {
        let mut head = [[0; 4]; 2];
        std::io::copy(&mut file.take(skip), &mut std::io::sink())?;
        file.read_exact(head.as_flattened_mut())?;
        if &head[1] == b"IEND" {
            break;
        }
        let len = u64::from(u32::from_be_bytes(head[0]));
        (end, skip) = (end + FRAME + len, len + 4);
    }
    file.rewind()?;
    Ok(end + FRAME)
}

fn pixel_decoder(info: &Info<'_>) -> Result<Box<dyn Fn(Code) -> Pixel>> {
    let transparency = info.trns.as_deref().unwrap_or_default().to_vec();
    if info.color_type == ColorType::Indexed {
        let palette = info
            .palette
            .as_deref()
            .ok_or_else(|| Error::new("the PNG is damaged: it has no palette"))?;
        let palette = palette.as_chunks::<3>().0.to_vec();
        return Ok(Box::new(move |[index, ..]| {
            let rgb = palette.get(usize::from(index)).unwrap_or(&[0; 3]).map(u16::from);
            let alpha = transparency.get(usize::from(index)).map_or(255, |&alpha| alpha.into());
            Pixel { rgb, alpha, white: 255 }
        }));
    }
    let (channels, white) = (info.color_type.samples(), u16::MAX >> (16 - info.bit_depth as u8));
    Ok(Box::new(move |code| {
        let pixel = Pixel::from_bytes(code, channels, white);
        // Without a palette, the transparency chunk names the one colour that is see-through.
        if !transparency.is_empty() && code.starts_with(&transparency) {
            Pixel { alpha: 0, ..pixel }
        } else {
            pixel
        }
    }))
}

fn damaged(error: DecodingError) -> Error {
    match error {
        DecodingError::IoError(error) if error.kind() == std::io::ErrorKind::UnexpectedEof => {
            Error::new("the file is truncated")
        }
        DecodingError::IoError(error) => error.into(),
        error => Error::new(format!("the PNG is damaged: {error}")),
    }
}
