//! Single-band TIFF, with its georeference and GDAL's NoData.

mod chunks;
mod raw_values;

use std::io::ErrorKind;

use tiff::TiffError;
use tiff::decoder::{Decoder, Limits};
use tiff::tags::{ByteOrder, Tag};

use super::sample_type::{Kind, SampleType};
use crate::input::Seekable;
use crate::map::content::Content;
use crate::map::georeference::GeoKeys;
use crate::map::raster::Raster;
use crate::map::{Georeference, Map, MapReader};
use crate::{Error, Result, number};
use chunks::Chunks;
use raw_values::RawValues;
pub(super) use raw_values::short_tag;

type Tiff = Decoder<RawValues>;

pub(super) fn recognizes(magic: &[u8]) -> bool {
    matches!(magic, [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..])
}

pub(super) fn read(file: Seekable, reader: &MapReader) -> Result<Map> {
    let size = file.size();
    let mut limits = Limits::default();
    // Chunks are checked against the file, and decoded into buffers of our own.
    limits.intermediate_buffer_size = usize::MAX;
    let mut tiff = Decoder::new(RawValues::new(file)?).map_err(damaged)?.with_limits(limits);
    let (cols, rows) = tiff.dimensions().map_err(damaged)?;
    let (rows, cols) = (rows as usize, cols as usize);
    reader.check_shape(&[rows, cols])?;
    if let bands @ 2.. = integer(&mut tiff, Tag::SamplesPerPixel, 1)? {
        return Err(Error::new(format!("this TIFF has {bands} bands, and a map has one"))
            .with_hint("take one with gdal_translate -b 1, or save a picture as PNG"));
    }
    let georeference = georeference(&mut tiff, rows, cols)?;
    let no_data =
        text(&mut tiff, Tag::GdalNodata)?.map(|text| number::real(text.trim())).transpose()?;

    let (format, bits) =
        (integer(&mut tiff, Tag::SampleFormat, 1)?, integer(&mut tiff, Tag::BitsPerSample, 1)?);
    let stored_big_endian = tiff.byte_order() == ByteOrder::BigEndian;
    let unsupported =
        || Error::new(format!("TIFF samples of {bits} bits in format {format} are not supported"));
    let kind = match format {
        1 => Kind::Unsigned,
        2 => Kind::Signed,
        3 => Kind::Float,
        _ => return Err(unsupported()),
    };
    let is_raw = chunks::is_raw(&mut tiff)?;
    let big_endian = if is_raw { stored_big_endian } else { cfg!(target_endian = "big") };
    let sample = SampleType::new(kind, bits.into(), big_endian).ok_or_else(unsupported)?;

    let blank = sample.encode(no_data.unwrap_or(0.0));
    let mut chunks = Chunks::new(tiff, size, sample.bits(), blank)?;
    let raster = Raster {
        format: if georeference.is_some() { "GeoTIFF" } else { "TIFF" },
        shape: vec![rows, cols],
        bits: sample.bits(),
        next_row: Box::new(move |row| chunks.next_row(row)),
        decode: Box::new(move |code| {
            let value = sample.decode(code);
            no_data.map_or(value, |no_data| value.or_no_data(no_data))
        }),
    };
    Ok(Map { georeference, ..raster.read(reader, Content::Numbers)? })
}

fn georeference(tiff: &mut Tiff, rows: usize, cols: usize) -> Result<Option<Georeference>> {
    let matrix = doubles(tiff, Tag::ModelTransformationTag)?;
    let (tie, scale) =
        (doubles(tiff, Tag::ModelTiepointTag)?, doubles(tiff, Tag::ModelPixelScaleTag)?);
    let mut t = match (&matrix[..], &tie[..], &scale[..]) {
        (_, &[col, row, _, x, y, ..], &[width, height, ..]) => {
            [x - col * width, width, 0.0, y + row * height, 0.0, -height]
        }
        (&[a, b, _, x, c, d, _, y, ..], ..) => [x, a, b, y, c, d],
        _ => return Ok(None),
    };
    let mut keys = GeoKeys {
        directory: tiff
            .find_tag_unsigned_vec(Tag::GeoKeyDirectoryTag)
            .map_err(damaged)?
            .unwrap_or_default(),
        doubles: doubles(tiff, Tag::GeoDoubleParamsTag)?,
        ascii: text(tiff, Tag::GeoAsciiParamsTag)?.unwrap_or_default(),
    };
    if keys.anchor_at_corners() {
        t[0] -= (t[1] + t[2]) / 2.0;
        t[3] -= (t[4] + t[5]) / 2.0;
    }
    let mut georeference = Georeference::new(t, rows, cols)?;
    georeference.keys = keys;
    Ok(Some(georeference))
}

fn integer(tiff: &mut Tiff, tag: Tag, default: u16) -> Result<u16> {
    let values = tiff.find_tag_unsigned_vec(tag).map_err(damaged)?;
    Ok(values.and_then(|values| values.first().copied()).unwrap_or(default))
}

fn doubles(tiff: &mut Tiff, tag: Tag) -> Result<Vec<f64>> {
    let value = tiff.find_tag(tag).map_err(damaged)?;
    value.map_or(Ok(Vec::new()), |value| value.into_f64_vec().map_err(damaged))
}

fn text(tiff: &mut Tiff, tag: Tag) -> Result<Option<String>> {
    let value = tiff.find_tag(tag).map_err(damaged)?;
    value.map(|value| value.into_string().map_err(damaged)).transpose()
}

fn damaged(error: TiffError) -> Error {
    match error {
        TiffError::IoError(error) => match error.kind() {
            ErrorKind::UnexpectedEof => Error::new("the file is truncated"),
            ErrorKind::InvalidData | ErrorKind::InvalidInput => {
                Error::new(format!("the TIFF is damaged: {error}"))
            }
            _ => error.into(),
        },
        TiffError::UnsupportedError(error) => {
            Error::new(format!("this kind of TIFF is not supported: {error}"))
                .with_hint("convert it with gdal_translate -co COMPRESS=DEFLATE")
        }
        error => Error::new(format!("the TIFF is damaged: {error}")),
    }
}
