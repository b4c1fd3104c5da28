//! JPEG, decoded whole and turned as its EXIF data says, the way viewers show it.

use std::io::Read;

use image::metadata::Orientation;
use zune_jpeg::JpegDecoder;
use zune_jpeg::errors::DecodeErrors;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use crate::input::Seekable;
use crate::map::MapReader;
use crate::map::memory::{buffer, check_room};
use crate::map::raster::{Raster, check_complete};
use crate::map::value::Pixel;
use crate::{Error, Result};

pub(super) const MAGIC: &[u8] = &[0xff, 0xd8, 0xff];
const START_OF_SCAN: &[u8] = &[0xff, 0xda];
const END_OF_IMAGE: &[u8] = &[0xff, 0xd9];
/// A block of 64 pixels takes at least one bit.
const MAX_PIXELS_PER_BYTE: usize = 64 * 8;

pub(super) fn open(mut file: Seekable, reader: &MapReader) -> Result<Raster<Pixel>> {
    let mut bytes = buffer(file.size() as usize)?;
    file.read_exact(&mut bytes)?;
    let options = DecoderOptions::default()
        .set_strict_mode(true)
        .set_max_width(usize::MAX)
        .set_max_height(usize::MAX);
    let mut jpeg = JpegDecoder::new_with_options(ZCursor::new(&bytes), options);
    jpeg.decode_headers().map_err(damaged)?;
    let (width, height) = jpeg.dimensions().unwrap_or_default();
    reader.check_shape(&[height, width])?;
    check_complete(file.size(), (width * height / MAX_PIXELS_PER_BYTE) as u64)?;
    if !has_end(&bytes) {
        return Err(Error::new("the file is truncated: the JPEG has no end mark"));
    }

    let grey = jpeg.input_colorspace().filter(|&colors| colors == ColorSpace::Luma);
    let colors = grey.unwrap_or(ColorSpace::RGB);
    jpeg.set_options(options.jpeg_set_out_colorspace(colors));
    let channels = colors.num_components();
    let mut image = buffer(width * height * channels)?;
    if let Some(info) = jpeg.info().filter(|info| info.sof.is_progressive()) {
        // The decoder holds two bytes for each sample, in whole blocks.
        check_room(2 * (width + 32) * (height + 32) * usize::from(info.components))?;
    }
    jpeg.decode_into(&mut image).map_err(damaged)?;

    let orientation = jpeg.exif().and_then(|exif| Orientation::from_exif_chunk(exif));
    let orientation = orientation.map_or(1, Orientation::to_exif);
    let transposed = matches!(orientation, 5..=8);
    let (mirror_x, mirror_y) =
        (matches!(orientation, 2 | 3 | 7 | 8), matches!(orientation, 3 | 4 | 6 | 7));
    let mut row = 0;
    let next_row = Box::new(move |pixels: &mut [u8], _: &mut [bool]| {
        for (col, pixel) in pixels.chunks_exact_mut(channels).enumerate() {
            let (x, y) = if transposed { (row, col) } else { (col, row) };
            let x = if mirror_x { width - 1 - x } else { x };
            let y = if mirror_y { height - 1 - y } else { y };
            pixel.copy_from_slice(&image[(y * width + x) * channels..][..channels]);
        }
        row += 1;
        Ok(())
    });
    let shape = if transposed { vec![width, height] } else { vec![height, width] };
    let decode = Box::new(move |code| Pixel::from_bytes(code, channels, 255));
    Ok(Raster { format: "JPEG", shape, bits: 8 * channels, next_row, decode })
}

/// Whether an end mark follows the last scan. Phones append videos, so it need not come last.
fn has_end(bytes: &[u8]) -> bool {
    // A thumbnail has scans and an end of its own, so hop over the segments above the first scan.
    let mut rest = &bytes[2..];
    while let [0xff, kind, high, low, ..] = *rest
        && !rest.starts_with(START_OF_SCAN)
    {
        let len = if kind == 0xff { 1 } else { 2 + usize::from(u16::from_be_bytes([high, low])) };
        rest = rest.get(len..).unwrap_or_default();
    }
    memchr::memmem::find(rest, END_OF_IMAGE).is_some()
}

fn damaged(error: DecodeErrors) -> Error {
    Error::new(format!("the JPEG is damaged or truncated: {}", error.to_string().trim()))
}
