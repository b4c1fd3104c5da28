//! A file for each format, and how each is recognised.

mod ascii_grid;
mod bmp;
mod drawn;
pub(super) mod geotiff;
mod header;
mod jpeg;
mod json;
mod moving_ai;
mod npy;
mod png;
mod pnm;
mod ros;
mod sample_type;
mod size_line;
mod table;

use super::content::{Content, is_marker};
use super::dataset::Dataset;
use super::raster::Raster;
use super::value::Pixel;
use super::{Map, MapReader};
use crate::Setting::Named;
use crate::input::{Seekable, Stream};
use crate::message::message;
use crate::text::Text;
use crate::{Error, Input, Result};
use header::keyword;

/// Enough bytes for every magic number, and for the first element of XML.
const MAGIC_BYTES: usize = 512;
/// Enough lines for a title and any header.
const HEADER_LINES: usize = 40;
/// How many lines a format without a header looks at to settle its dialect.
const SAMPLE_LINES: usize = 2000;

type OpenPicture = fn(Seekable, &MapReader) -> Result<Raster<Pixel>>;

/// Formats that people are likely to try in vain: how each starts, what it holds soon after, its
/// name and what to do.
const UNSUPPORTED: &[(&[u8], &str, &str, &str)] = &[
    (b"GIF87a", "", "GIF", "save it as PNG"),
    (b"GIF89a", "", "GIF", "save it as PNG"),
    (b"RIFF", "WEBP", "WebP", "save it as PNG"),
    (b"PK\x03\x04", "", "a zip archive (.npz, .xlsx)", "save the map as .npy or .csv"),
    (b"\x89HDF", "", "HDF or NetCDF", TRANSLATE),
    (b"CDF\x01", "", "HDF or NetCDF", TRANSLATE),
    (b"CDF\x02", "", "HDF or NetCDF", TRANSLATE),
    (b"EHFA_HEADER", "", "ERDAS Imagine (.img)", TRANSLATE),
    (b"SQLite format", "", "GeoPackage or MBTiles", TRANSLATE),
    (b"\0\0\0\x0cjP", "", "JPEG 2000", TRANSLATE),
    (b"DSAA", " ", "Surfer's grid", TRANSLATE),
    (b"ENVI", "samples", "ENVI", TRANSLATE),
    (b"<", "<VRTDataset", "GDAL's .vrt", TRANSLATE),
    (b"<", "<svg", "SVG", "save it as PNG"),
    (b"<", "<map ", "Tiled's .tmx", "export the layer as CSV"),
    (b"{", "\"layers\"", "Tiled's JSON", "export the layer as CSV"),
];
const TRANSLATE: &str = "save the band as GeoTIFF, with gdal_translate";

pub(super) fn read(input: Input, reader: &MapReader) -> Result<Map> {
    let mut dataset = Dataset::of(&input);
    let mut stream = input.open()?;
    let magic = stream.peek(MAGIC_BYTES)?;
    let start = magic.strip_prefix("\u{feff}".as_bytes()).unwrap_or(magic).trim_ascii_start();
    for (first, then, format, remedy) in UNSUPPORTED {
        if start.starts_with(first) && String::from_utf8_lossy(start).contains(then) {
            let cause = format!("{format} is not a supported map format");
            return Err(Error::new(cause).with_hint(remedy));
        }
    }
    let map = if picture_format(magic).is_some() {
        let content = Content::Pixels { lossy: magic.starts_with(jpeg::MAGIC) };
        let pixels = open_picture(stream, no_size_line(reader)?)?.map(Pixel::on_white);
        let mask = dataset.read_sidecars(&pixels.shape)?;
        pixels.read(reader, content, mask)?
    } else if geotiff::recognizes(magic) {
        geotiff::read(stream.into_seekable()?, &mut dataset, no_size_line(reader)?)?
    } else if magic.starts_with(npy::MAGIC) {
        npy::read(stream.into_seekable()?, no_size_line(reader)?)?
    } else {
        let mut text = stream.into_text()?;
        let mut map = read_text(&mut text, &mut dataset, reader)?;
        map.warnings.extend(text.notes());
        map
    };
    dataset.finish(map)
}

fn picture_format(magic: &[u8]) -> Option<OpenPicture> {
    match magic {
        _ if magic.starts_with(png::MAGIC) => Some(png::open),
        _ if magic.starts_with(jpeg::MAGIC) => Some(jpeg::open),
        _ if bmp::recognizes(magic) => Some(bmp::open),
        _ if pnm::recognizes(magic) => Some(pnm::open),
        _ => None,
    }
}

fn open_picture(mut stream: Stream, reader: &MapReader) -> Result<Raster<Pixel>> {
    let open = picture_format(stream.peek(MAGIC_BYTES)?);
    let open = open.ok_or_else(|| Error::new("this is not a PNG, JPEG, BMP or PGM picture"))?;
    open(stream.into_seekable()?, reader)
}

fn read_text(text: &mut Text, dataset: &mut Dataset, reader: &MapReader) -> Result<Map> {
    // JSON comes first, since it may be one line of any length.
    if json::recognizes(&text.peek_start(HEADER_LINES)?) {
        return json::read(text, no_size_line(reader)?);
    }
    match &text.peek_lines(HEADER_LINES)? {
        head if moving_ai::recognizes(head) => moving_ai::read(text, no_size_line(reader)?),
        head if ascii_grid::recognizes(head) => {
            ascii_grid::read(text, dataset, no_size_line(reader)?)
        }
        head if ros::recognizes(head) => ros::read(text, dataset, no_size_line(reader)?),
        head if table::recognizes(head) => table::read(text, reader),
        _ => drawn::read(text, reader),
    }
}

fn no_size_line(reader: &MapReader) -> Result<&MapReader> {
    match reader.size_line {
        Some(_) => Err(Error::new("only digit rows and drawn maps can have a size line")
            .with_remedy(message!("drop ", Named("size_line")))),
        None => Ok(reader),
    }
}

/// Counts rows, and holds them to one width.
#[derive(Default)]
struct Rows {
    count: usize,
    width: Option<usize>,
}

impl Rows {
    fn add(&mut self, cells: usize) -> Result<()> {
        let width = *self.width.get_or_insert(cells);
        if cells != width {
            return Err(Error::new(format!(
                "the map is ragged: this row has a width of {cells}, not {width}"
            )));
        }
        self.count += 1;
        Ok(())
    }

    fn shape(&self) -> [usize; 2] {
        [self.count, self.width.unwrap_or(0)]
    }
}

/// The width that most rows have. Of several, the later wins, as titles and sizes come first.
fn usual_width(widths: impl Iterator<Item = usize>) -> usize {
    let mut counts = foldhash::HashMap::<usize, usize>::default();
    let tally = |&width: &usize| *counts.entry(width).and_modify(|count| *count += 1).or_default();
    widths.max_by_key(tally).unwrap_or(0)
}

/// Whether two letters stand together that are not both markers.
fn has_word(text: &str) -> bool {
    let mut pairs = text.chars().zip(text.chars().skip(1)).map(<[char; 2]>::from);
    pairs.any(|pair| pair.iter().all(|c| c.is_alphabetic()) && !pair.into_iter().all(is_marker))
}
