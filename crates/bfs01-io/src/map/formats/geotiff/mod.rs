//! TIFF as GDAL reads it: one band of values, with its masks, NoData and georeference.

mod band;
mod view;

use std::collections::VecDeque;
use std::io::ErrorKind;

use tiff::TiffError;
use tiff::tags::Tag;

use crate::input::Seekable;
use crate::map::content::Content;
use crate::map::crs::{Crs, GeoKeys};
use crate::map::dataset::Dataset;
use crate::map::raster::Raster;
use crate::map::{Map, MapReader};
use crate::{Error, Result};
pub(in crate::map) use band::Band;
use view::View;

type Tiff = tiff::decoder::Decoder<View>;

const GDAL_METADATA: Tag = Tag::Unknown(42112);

pub(super) fn recognizes(magic: &[u8]) -> bool {
    matches!(magic, [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..])
}

pub(super) fn read(file: Seekable, dataset: &mut Dataset, reader: &MapReader) -> Result<Map> {
    let file = View::new(file);
    let mut tiff = file.decoder().map_err(damaged)?;
    let (cols, rows) = tiff.dimensions().map_err(damaged)?;
    let mut shape = vec![rows as usize, cols as usize];
    reader.check_shape(&shape)?;
    let mut layers = layers(&file, &mut tiff, dataset)?;
    read_metadata(&mut tiff, dataset)?;
    let mask = dataset.read_sidecars(&shape)?;
    shape.splice(..0, (layers.len() > 1).then_some(layers.len()));

    let sample = layers[0].0.sample;
    let no_data = dataset.no_data.as_deref().map(|text| sample.no_data(text)).transpose()?;
    let next_row = Box::new(move |row: &mut [u8], hidden: &mut [bool]| {
        if layers[0].0.is_done() {
            layers.pop_front();
        }
        let (values, masks) = &mut layers[0];
        values.next_row(row, if no_data.is_some() { hidden } else { &mut [] })?;
        masks.iter_mut().try_for_each(|mask| mask.hide(hidden))
    });
    let format = if dataset.transform.is_some() { "GeoTIFF" } else { "TIFF" };
    let decode = Box::new(move |code| sample.decode(code, no_data));
    Raster { format, shape, bits: sample.bits, next_row, decode }.read(
        reader,
        Content::Numbers,
        mask,
    )
}

/// Opens the mask that GDAL keeps in a file of its own.
pub(in crate::map) fn open_mask(file: Seekable, shape: &[usize]) -> Result<Band> {
    let file = View::new(file);
    let first = file.decoder().map_err(damaged)?.ifd_pointer();
    let mask = Some(Band::open(&file, first.map_or(0, |page| page.0), 0)?);
    mask.filter(|mask| mask.shape == shape)
        .ok_or_else(|| Error::new("this mask is not of the size of its map"))
}

/// The values of each full-size page, with its masks.
fn layers(file: &View, tiff: &mut Tiff, dataset: &mut Dataset) -> Result<VecDeque<Layer>> {
    const OVERVIEW: u32 = 1;
    const MASK: u32 = 4;
    let (cols, rows) = tiff.dimensions().map_err(damaged)?;
    let (mut layers, mut seen) = (VecDeque::<Layer>::new(), foldhash::HashSet::default());
    let (mut next, mut left_out) = (tiff.ifd_pointer(), 0);
    while let Some(page) = next.filter(|page| seen.insert(page.0)) {
        let directory = tiff.read_directory(page).map_err(damaged)?;
        let mut tags = tiff.read_directory_tags(&directory);
        let mut tag = |tag| tags.find_tag_unsigned(tag).ok().flatten().unwrap_or(0_u32);
        let (role, bands) = (tag(Tag::NewSubfileType), tag(Tag::SamplesPerPixel));
        let has_alpha = bands == 2 && tag(Tag::ExtraSamples) > 0;
        match layers.back_mut() {
            Some(_) if role & OVERVIEW != 0 => {}
            Some(_) if (tag(Tag::ImageWidth), tag(Tag::ImageLength)) != (cols, rows) => {
                left_out += 1
            }
            Some((_, masks)) if role & MASK != 0 => masks.push(Band::open(file, page.0, 0)?),
            _ if bands > 1 && !has_alpha => {
                return Err(Error::new(format!("this TIFF has {bands} bands, and a map has one"))
                    .with_hint("take one with gdal_translate -b 1, or save a picture as PNG"));
            }
            last => {
                let values = Band::open(file, page.0, 0)?;
                if last.is_some_and(|(last, _)| last.sample != values.sample) {
                    return Err(Error::new(
                        "the pages of this TIFF hold numbers of different types",
                    ));
                }
                let alpha = has_alpha.then(|| Band::open(file, page.0, 1)).transpose()?;
                layers.push_back((values, Vec::from_iter(alpha)));
            }
        }
        next = directory.next();
    }
    if left_out > 0 {
        dataset.warn(format!("pages of another size than the first were left out: {left_out}"));
    }
    // Past 4 GB, ImageJ lists only the first image of a stack as a page.
    let description = text(tiff, Tag::ImageDescription).ok().flatten().unwrap_or_default();
    let images = description.lines().find_map(|line| line.strip_prefix("images=")?.parse().ok());
    if let Some(images) = images.filter(|&images: &usize| images > layers.len()) {
        dataset.warn(format!("of {images} images, only {} are pages and were read", layers.len()));
    }
    Ok(layers)
}

type Layer = (Band, Vec<Band>);

fn read_metadata(tiff: &mut Tiff, dataset: &mut Dataset) -> Result<()> {
    dataset.no_data = text(tiff, Tag::GdalNodata)?;
    let xml = text(tiff, GDAL_METADATA).and_then(|xml| dataset.read_xml(&xml.unwrap_or_default()));
    xml.unwrap_or_else(|error| dataset.warn(format!("GDAL's metadata was ignored: {error}")));
    let directory = tiff.find_tag_unsigned_vec(Tag::GeoKeyDirectoryTag).map_err(damaged)?;
    let ascii = text(tiff, Tag::GeoAsciiParamsTag)?.unwrap_or_default();
    let mut doubles = |tag| {
        let value = tiff.find_tag(tag).map_err(damaged)?;
        value.map_or(Ok(Vec::new()), |value| value.into_f64_vec().map_err(damaged))
    };
    let (tie, scale) = (doubles(Tag::ModelTiepointTag)?, doubles(Tag::ModelPixelScaleTag)?);
    dataset.transform = match (&doubles(Tag::ModelTransformationTag)?[..], &tie[..], &scale[..]) {
        (_, &[col, row, _, x, y, ..], &[width, height, ..]) => {
            Some([x - col * width, width, 0.0, y + row * height, 0.0, -height])
        }
        (&[a, b, _, x, c, d, _, y, ..], ..) => Some([x, a, b, y, c, d]),
        _ => None,
    };
    dataset.has_control_points = !tie.is_empty();
    let doubles = doubles(Tag::GeoDoubleParamsTag)?;
    let mut keys = GeoKeys { directory: directory.unwrap_or_default(), doubles, ascii };
    if keys.anchor_at_corners() {
        dataset.anchor_at_corners();
    }
    dataset.crs = Crs::from_keys(keys);
    Ok(())
}

/// The first number of a tag whose default is 1.
fn integer(tiff: &mut Tiff, tag: Tag) -> Result<usize> {
    let values = tiff.find_tag_unsigned_vec::<u16>(tag).map_err(damaged)?;
    Ok(values.and_then(|values| values.first().copied()).unwrap_or(1).into())
}

fn text(tiff: &mut Tiff, tag: Tag) -> Result<Option<String>> {
    let value = tiff.find_tag(tag).map_err(damaged)?;
    value.map(|value| value.into_string().map_err(damaged)).transpose()
}

fn damaged(error: TiffError) -> Error {
    match error {
        TiffError::IoError(error) if error.kind() == ErrorKind::UnexpectedEof => {
            Error::new("the file is truncated")
        }
        TiffError::IoError(error) => match error.downcast::<Error>() {
            Ok(ours) => ours,
            Err(error) if error.raw_os_error().is_some() => error.into(),
            Err(error) => Error::new(format!("the TIFF is damaged: {error}")),
        },
        TiffError::UnsupportedError(error) => {
            Error::new(format!("this kind of TIFF is not supported: {error}"))
                .with_hint("convert it with gdal_translate -co COMPRESS=DEFLATE")
        }
        error => Error::new(format!("the TIFF is damaged: {error}")),
    }
}
