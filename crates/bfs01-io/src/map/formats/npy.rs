//! NumPy's `.npy`, with two or three axes, in either memory order.

use std::io::{BufRead, Read, Seek, SeekFrom};

use npyz::{DType, Endianness, NpyHeader, Order, TypeChar};

use super::sample_type::{Kind, SampleType};
use crate::escape::excerpt;
use crate::input::Seekable;
use crate::map::content::Content;
use crate::map::memory::buffer;
use crate::map::raster::{NextRow, Raster, check_complete, extents};
use crate::map::{Map, MapReader};
use crate::{Error, Result};

pub(super) const MAGIC: &[u8] = b"\x93NUMPY";
const MAX_HEADER: u64 = 1 << 16;
const LONG_DOUBLE_BYTES: usize = 16;

pub(super) fn read(mut file: Seekable, reader: &MapReader) -> Result<Map> {
    let header = read_header(&mut file, reader)?;
    let DType::Plain(dtype) = header.dtype() else { return Err(bad_dtype("of records")) };
    let item = dtype.size_field() as usize;
    let sample = match dtype.type_char() {
        TypeChar::Bool => SampleType::new(Kind::Bool, 8),
        TypeChar::Uint => SampleType::new(Kind::Unsigned, 8 * item),
        TypeChar::Int => SampleType::new(Kind::Signed, 8 * item),
        TypeChar::Float => SampleType::new(Kind::Float, 8 * item.min(8)),
        _ => None,
    };
    let sample = sample.ok_or_else(|| bad_dtype(&excerpt(&dtype.to_string())))?;
    let shape: Vec<usize> = header.shape().iter().map(|&len| len as usize).collect();
    if !(2..=3).contains(&shape.len()) {
        let cause = format!("a map has 2 or 3 axes, but this array has the shape {shape:?}");
        return Err(Error::new(cause));
    }
    reader.check_shape(&shape)?;
    check_complete(file.size(), file.stream_position()? + header.len() * item as u64)?;

    let mut stored_row: NextRow = match header.order() {
        Order::Fortran => transposed(file, extents(&shape), item)?,
        Order::C => Box::new(move |row, _| Ok(file.read_exact(row)?)),
    };
    let order = dtype.endianness();
    let mut wide = buffer(if item == LONG_DOUBLE_BYTES { extents(&shape)[2] } else { 0 })?;
    let next_row = Box::new(move |row: &mut [u8], hidden: &mut [bool]| {
        if item == LONG_DOUBLE_BYTES {
            stored_row(bytemuck::cast_slice_mut(&mut wide), hidden)?;
            for (cell, &bits) in row.as_chunks_mut().0.iter_mut().zip(&wide) {
                let bits = if order == Endianness::Big { u128::from_be(bits) } else { bits };
                *cell = long_double(bits).to_ne_bytes();
            }
            return Ok(());
        }
        stored_row(row, hidden)?;
        if order != Endianness::of_machine() {
            sample.swap_bytes(row);
        }
        Ok(())
    });
    let decode = Box::new(move |code| sample.decode(code, None));
    let raster = Raster { format: "NumPy array", shape, bits: sample.bits, next_row, decode };
    raster.read(reader, Content::Numbers, None)
}

/// `npyz` believes any length, nesting and shape, so those are checked before it sees them.
fn read_header(file: &mut Seekable, reader: &MapReader) -> Result<NpyHeader> {
    let mut preamble = [0; 12];
    check_complete(file.size(), 12)?;
    file.read_exact(&mut preamble)?;
    let (start, len): (u64, u64) = match preamble {
        [.., 1, _, low, high, _, _] => (10, u16::from_le_bytes([low, high]).into()),
        [.., 2 | 3, _, a, b, c, d] => (12, u32::from_le_bytes([a, b, c, d]).into()),
        _ => return Err(Error::new(format!("version {} of .npy is not supported", preamble[6]))),
    };
    if len > MAX_HEADER {
        return Err(Error::new(format!("the header claims {len} bytes, not {MAX_HEADER} at most")));
    }
    check_complete(file.size(), start + len)?;
    let mut literal = vec![0; len as usize];
    file.seek(SeekFrom::Start(start))?;
    file.read_exact(&mut literal)?;
    // Python 2 wrote its long integers with an L, and `=` is the machine's byte order.
    literal.retain(|&byte| byte != b'L' && !byte.is_ascii_whitespace());
    let literal = String::from_utf8_lossy(&literal).replace('=', Endianness::of_machine().to_str());
    let damaged = || Error::new(format!("the header is damaged: {}", excerpt(&literal)));
    let (lens, _) = literal.split_once('(').and_then(|(_, rest)| rest.split_once(')')).unzip();
    if literal.matches(['(', '[', '{']).count() > 2 {
        return Err(if literal.contains(":[(") { bad_dtype("of records") } else { damaged() });
    }
    let lens = lens.ok_or_else(damaged)?.split_terminator(',').map(|len| len.parse().ok());
    reader.check_shape(&lens.collect::<Option<Vec<_>>>().ok_or_else(damaged)?)?;
    let header = [MAGIC, &[2, 0], &(literal.len() as u32).to_le_bytes(), literal.as_bytes()];
    NpyHeader::from_reader(&header.concat()[..]).map_err(|_| damaged())
}

fn bad_dtype(dtype: &str) -> Error {
    Error::new(format!("the dtype {dtype} is not bool, integer or float"))
        .with_hint("convert the array with astype")
}

/// As NumPy takes it on this machine: x87's 80 bits, or quadruple precision. Lost digits set the
/// last bit, so that no fraction becomes a whole number.
fn long_double(bits: u128) -> f64 {
    let (head, fraction) = match cfg!(any(target_arch = "x86", target_arch = "x86_64")) {
        true => ((bits >> 64) as u16, bits << 65),
        false => ((bits >> 112) as u16, bits << 16),
    };
    let fraction = (fraction >> 76) as u64 | u64::from(fraction << 52 != 0);
    let (exponent, fraction) = match head & 0x7fff {
        0 => (0, fraction),
        0x7fff => (0x7ff, fraction),
        exponent => ((i32::from(exponent) - 16383 + 1023).clamp(1, 0x7fe) as u64, fraction),
    };
    f64::from_bits(u64::from(head >> 15) << 63 | exponent << 52 | fraction)
}

/// Turns Fortran order into rows, a band of them for each pass over the file.
fn transposed(
    mut file: Seekable,
    [layers, rows, cols]: [usize; 3],
    item: usize,
) -> Result<NextRow> {
    let (start, all_rows) = (file.stream_position()?, layers * rows);
    // A quarter of a byte a cell: less than the search will take, and few passes.
    let band_rows = ((all_rows * cols / 4).max(1 << 20) / (cols * item)).clamp(1, all_rows);
    let (mut band, mut next) = (buffer(band_rows * cols * item)?, 0);
    let copy = move |cell: &mut [u8], from: &[u8]| match cell {
        [byte] => *byte = from[0],
        _ => cell.copy_from_slice(&from[..item]),
    };
    Ok(Box::new(move |row, _| {
        if next % band_rows == 0 {
            // The file holds column after column, and within each the layers vary fastest.
            let mut places = buffer(band_rows.min(all_rows - next))?;
            for (place, row) in places.iter_mut().zip(next..) {
                *place = (row % rows * layers + row / rows) * item;
            }
            let first = *places.iter().min().unwrap_or(&0);
            let mut span = buffer(places.iter().max().unwrap_or(&0) + item - first)?;
            let gap = all_rows * item - span.len();
            file.seek(SeekFrom::Start(start + first as u64))?;
            for column in band.chunks_exact_mut(band_rows * item) {
                file.read_exact(&mut span)?;
                let cells = column.chunks_exact_mut(item).zip(&places);
                cells.for_each(|(cell, at)| copy(cell, &span[at - first..]));
                // A seek would empty the buffer.
                match gap <= file.fill_buf()?.len() {
                    true => file.consume(gap),
                    false => file.seek_relative(gap as i64)?,
                }
            }
        }
        let cells = row.chunks_exact_mut(item).zip(band.chunks_exact(band_rows * item));
        cells.for_each(|(cell, column)| copy(cell, &column[next % band_rows * item..]));
        next += 1;
        Ok(())
    }))
}
