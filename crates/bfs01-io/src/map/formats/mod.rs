//! A file for each format, and how each is recognised.

mod bmp;
mod drawn;
mod esri;
mod geotiff;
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

use std::path::Path;

use super::content::{Content, is_marker};
use super::raster::Raster;
use super::value::Pixel;
use super::{Map, MapReader};
use crate::Setting::Named;
use crate::input::{Seekable, Stream};
use crate::message::message;
use crate::text::{Line, Text};
use crate::{Error, Input, Result};

/// Enough bytes for every magic number.
const MAGIC_BYTES: usize = 18;
/// Enough lines for a title and any header.
const HEADER_LINES: usize = 40;
/// How many lines a format without a header looks at to settle its layout.
const SAMPLE_LINES: usize = 2000;

type OpenPicture = fn(Seekable, &MapReader) -> Result<Raster<Pixel>>;
type ReadArray = fn(Seekable, &MapReader) -> Result<Map>;

pub(super) fn read(input: Input, reader: &MapReader) -> Result<Map> {
    // Never opened: it keeps the folder and the limits for a file that this one refers to.
    let sibling = input.beside(Path::new("sibling"));
    let mut stream = input.open()?;
    let magic = stream.peek(MAGIC_BYTES)?;
    if let Some(open) = picture_format(magic) {
        refuse_size_line(reader)?;
        let content = Content::Pixels { lossy: jpeg::recognizes(magic) };
        open(stream.into_seekable()?, reader)?.map(Pixel::on_white).read(reader, content)
    } else if let Some(read) = array_format(magic) {
        refuse_size_line(reader)?;
        read(stream.into_seekable()?, reader)
    } else if let Some(error) = unsupported(magic) {
        Err(error)
    } else {
        let mut text = stream.into_text()?;
        let mut map = read_text(&mut text, &sibling, reader)?;
        map.warnings.extend(text.notes());
        Ok(map)
    }
}

fn picture_format(magic: &[u8]) -> Option<OpenPicture> {
    match magic {
        _ if png::recognizes(magic) => Some(png::open),
        _ if jpeg::recognizes(magic) => Some(jpeg::open),
        _ if bmp::recognizes(magic) => Some(bmp::open),
        _ if pnm::recognizes(magic) => Some(pnm::open),
        _ => None,
    }
}

fn array_format(magic: &[u8]) -> Option<ReadArray> {
    match magic {
        _ if geotiff::recognizes(magic) => Some(geotiff::read),
        _ if npy::recognizes(magic) => Some(npy::read),
        _ => None,
    }
}

/// Names the formats that people are likely to try in vain.
fn unsupported(magic: &[u8]) -> Option<Error> {
    let (format, remedy) = match magic {
        [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', ..] => ("GIF", "save it as PNG"),
        _ if magic.starts_with(b"RIFF") && magic.get(8..12) == Some(b"WEBP") => {
            ("WebP", "save it as PNG")
        }
        [b'P', b'K', 3, 4, ..] => ("a zip archive (.npz, .xlsx)", "save the map as .npy or .csv"),
        [0x89, b'H', b'D', b'F', ..] | [b'C', b'D', b'F', 1 | 2, ..] => {
            ("HDF or NetCDF", "save the band as GeoTIFF")
        }
        _ => return None,
    };
    Some(Error::new(format!("{format} is not a supported map format")).with_hint(remedy))
}

fn read_text(text: &mut Text, sibling: &Input, reader: &MapReader) -> Result<Map> {
    // JSON comes first, since it may be one line of any length.
    if json::recognizes(&text.peek_start(HEADER_LINES)?) {
        refuse_size_line(reader)?;
        return json::read(text, reader);
    }
    let head = text.peek_lines(HEADER_LINES)?;
    let read: fn(&mut Text, &MapReader) -> Result<Map> = if moving_ai::recognizes(&head) {
        moving_ai::read
    } else if esri::recognizes(&head) {
        esri::read
    } else if ros::recognizes(&head) {
        refuse_size_line(reader)?;
        return ros::read(text, sibling, reader);
    } else if table::recognizes(&head) {
        return table::read(text, reader);
    } else {
        return drawn::read(text, reader);
    };
    refuse_size_line(reader)?;
    read(text, reader)
}

/// Opens a file that must be a picture.
fn open_picture(mut stream: Stream, reader: &MapReader) -> Result<Raster<Pixel>> {
    let open = picture_format(stream.peek(MAGIC_BYTES)?);
    let open = open.ok_or_else(|| Error::new("this is not a PNG, JPEG, BMP or PGM picture"))?;
    open(stream.into_seekable()?, reader)
}

fn refuse_size_line(reader: &MapReader) -> Result<()> {
    match reader.size_line {
        Some(_) => Err(Error::new("only digit rows and drawn maps can have a size line")
            .with_remedy(message!("drop ", Named("size_line")))),
        None => Ok(()),
    }
}

/// Splits a line such as `ncols 481` into its keyword, in lower case, and the rest.
fn keyword(line: &str) -> (String, &str) {
    let line = line.trim_start().trim_start_matches('"');
    let (word, rest) = line
        .split_at(line.find(|c: char| !c.is_ascii_alphabetic() && c != '_').unwrap_or(line.len()));
    let value = rest.trim_matches(|c: char| c.is_whitespace() || ",;:=\"".contains(c));
    (word.to_ascii_lowercase(), value)
}

fn has_keyword(lines: &[Line<'_>], wanted: &str) -> bool {
    lines.iter().any(|line| keyword(line.text).0 == wanted)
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
