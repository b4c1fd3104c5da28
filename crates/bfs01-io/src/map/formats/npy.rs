//! NumPy's `.npy`, with two or three axes, in either memory order.

use std::io::{self, BufRead, Read, Seek, SeekFrom};
use std::ops::Range;

use super::sample_type::{Kind, SampleType};
use crate::escape::excerpt;
use crate::input::Seekable;
use crate::map::content::Content;
use crate::map::raster::{NextRow, Raster, buffer, check_complete};
use crate::map::{Map, MapReader};
use crate::{Error, Result};

const MAGIC: &[u8] = b"\x93NUMPY";
const MAX_HEADER: u64 = 1 << 16;

pub(super) fn recognizes(magic: &[u8]) -> bool {
    magic.starts_with(MAGIC)
}

pub(super) fn read(mut file: Seekable, reader: &MapReader) -> Result<Map> {
    let Header { sample, shape, fortran_order } = Header::parse(&read_header(&mut file)?)?;
    if !(2..=3).contains(&shape.len()) {
        return Err(Error::new(format!(
            "a map has 2 or 3 axes, but this array has the shape {shape:?}"
        )));
    }
    reader.check_shape(&shape)?;
    let (start, item) = (file.stream_position()?, sample.bits() / 8);
    check_complete(file.size(), start + shape.iter().product::<usize>() as u64 * item as u64)?;

    let next_row: NextRow = if fortran_order {
        let mut columns = Columns::new(file, start, &shape, item);
        Box::new(move |row| columns.next_row(row))
    } else {
        Box::new(move |row| Ok(file.read_exact(row)?))
    };
    let decode = Box::new(move |code| sample.decode(code));
    Raster { format: "NumPy array", shape, bits: sample.bits(), next_row, decode }
        .read(reader, Content::Numbers)
}

fn read_header(file: &mut Seekable) -> Result<String> {
    let mut preamble = [0; 12];
    check_complete(file.size(), 12)?;
    file.read_exact(&mut preamble)?;
    let (start, len): (u64, u64) = match preamble {
        [.., 1, _, low, high, _, _] => (10, u16::from_le_bytes([low, high]).into()),
        [.., 2 | 3, _, a, b, c, d] => (12, u32::from_le_bytes([a, b, c, d]).into()),
        _ => return Err(Error::new(format!("version {} of .npy is not supported", preamble[6]))),
    };
    if len > MAX_HEADER {
        return Err(Error::new(format!(
            "the header claims {len} bytes, and no map's needs more than {MAX_HEADER}"
        )));
    }
    check_complete(file.size(), start + len)?;
    let mut header = vec![0; len as usize];
    file.seek(SeekFrom::Start(start))?;
    file.read_exact(&mut header)?;
    Ok(String::from_utf8_lossy(&header).into_owned())
}

struct Header {
    sample: SampleType,
    shape: Vec<usize>,
    fortran_order: bool,
}

impl Header {
    /// Parses a Python literal: `{'descr': '<i4', 'fortran_order': False, 'shape': (2, 3), }`.
    fn parse(literal: &str) -> Result<Self> {
        let literal = literal.replace('"', "'").replace(char::is_whitespace, "");
        let damaged = || Error::new(format!("the header is damaged: {}", excerpt(&literal)));
        let after = |key: &str| literal.split_once(key).map(|(_, rest)| rest).ok_or_else(damaged);

        let dtype =
            after("'descr':")?.trim_start_matches('\'').split('\'').next().unwrap_or_default();
        let sample = sample_type(dtype).ok_or_else(|| {
            Error::new(format!("the dtype {} is not bool, integer or float", excerpt(dtype)))
                .with_hint("convert the array with astype")
        })?;
        let (lens, _) = after("'shape':(")?.split_once(')').ok_or_else(damaged)?;
        // Python 2 wrote its long integers with an L.
        let lens = lens
            .split_terminator(',')
            .map(|len| len.trim_end_matches('L').parse().map_err(|_| damaged()));
        let fortran_order = match after("'fortran_order':")? {
            rest if rest.starts_with("True") => true,
            rest if rest.starts_with("False") => false,
            _ => return Err(damaged()),
        };
        Ok(Self { sample, shape: lens.collect::<Result<_>>()?, fortran_order })
    }
}

fn sample_type(dtype: &str) -> Option<SampleType> {
    let &[order @ (b'<' | b'>' | b'|' | b'='), kind, bytes @ b'1'..=b'8'] = dtype.as_bytes() else {
        return None;
    };
    let kind = match kind {
        b'b' | b'u' => Kind::Unsigned,
        b'i' => Kind::Signed,
        b'f' => Kind::Float,
        _ => return None,
    };
    let big_endian = order == b'>' || (order == b'=' && cfg!(target_endian = "big"));
    SampleType::new(kind, usize::from(bytes - b'0') * 8, big_endian)
}

/// Turns Fortran order into rows, a band of them for each pass over the file.
struct Columns {
    file: Seekable,
    start: u64,
    layers: usize,
    rows: usize,
    cols: usize,
    /// The bytes of a cell.
    item: usize,
    band_rows: usize,
    /// The rows that `band` holds, column after column, counted on across layers.
    loaded: Range<usize>,
    band: Vec<u8>,
    next: usize,
}

impl Columns {
    fn new(file: Seekable, start: u64, shape: &[usize], item: usize) -> Self {
        let (layers, rows, cols) = match *shape {
            [layers, rows, cols] => (layers, rows, cols),
            _ => (1, shape[0], shape[1]),
        };
        // A quarter of a byte a cell: less than the search will take, and few passes.
        let band_bytes = (layers * rows * cols / 4).max(1 << 20);
        let band_rows = (band_bytes / (cols * item)).clamp(1, layers * rows);
        Self {
            file,
            start,
            layers,
            rows,
            cols,
            item,
            band_rows,
            loaded: 0..0,
            band: Vec::new(),
            next: 0,
        }
    }

    fn next_row(&mut self, row: &mut [u8]) -> Result<()> {
        if self.next == self.loaded.end {
            self.load_band()?;
        }
        let offset = (self.next - self.loaded.start) * self.item;
        let columns = self.band.chunks_exact(self.band_rows * self.item);
        for (cell, column) in row.chunks_exact_mut(self.item).zip(columns) {
            copy_cell(cell, &column[offset..]);
        }
        self.next += 1;
        Ok(())
    }

    fn load_band(&mut self) -> Result<()> {
        let (layers, rows, item) = (self.layers, self.rows, self.item);
        self.loaded = self.next..(self.next + self.band_rows).min(layers * rows);
        if self.band.is_empty() {
            self.band = buffer(self.band_rows * self.cols * item)?;
        }
        // The file holds column after column, and within each the layers vary fastest.
        let places: Vec<usize> =
            self.loaded.clone().map(|row| (row % rows * layers + row / rows) * item).collect();
        let (first, last) =
            places.iter().fold((usize::MAX, 0), |(first, last), &at| (first.min(at), last.max(at)));
        let mut span = buffer(last + item - first)?;
        let gap = layers * rows * item - span.len();
        self.file.seek(SeekFrom::Start(self.start + first as u64))?;
        for column in self.band.chunks_exact_mut(self.band_rows * item) {
            self.file.read_exact(&mut span)?;
            for (cell, at) in column.chunks_exact_mut(item).zip(&places) {
                copy_cell(cell, &span[at - first..]);
            }
            skip(&mut self.file, gap)?;
        }
        Ok(())
    }
}

#[inline]
fn copy_cell(cell: &mut [u8], from: &[u8]) {
    match cell {
        [byte] => *byte = from[0],
        _ => cell.copy_from_slice(&from[..cell.len()]),
    }
}

/// Seeks forward, but keeps what is buffered if it reaches that far.
fn skip(file: &mut Seekable, bytes: usize) -> io::Result<()> {
    if bytes <= file.fill_buf()?.len() {
        file.consume(bytes);
        return Ok(());
    }
    file.seek_relative(bytes as i64)
}
