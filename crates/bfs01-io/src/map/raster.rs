//! Streams the rows of a binary format into a grid, with no copy of the whole map between.

use bfs01::Cell;

use super::content::Content;
use super::formats::geotiff::Band;
use super::legend::{Entry, Legend};
use super::memory::buffer;
use super::value::Value;
use super::{Map, MapReader};
use crate::{Error, ErrorKind, Result};

/// The bytes of one cell as stored, padded with zeros. A cell of 1, 2 or 4 bits is its first byte.
pub(super) type Code = [u8; 8];

/// Fills a buffer with the next row as stored, and flags the cells that the file hides.
pub(super) type NextRow = Box<dyn FnMut(&mut [u8], &mut [bool]) -> Result<()>>;

/// An opened binary file: its header is read and checked, its cells are not.
pub(super) struct Raster<V> {
    pub format: &'static str,
    pub shape: Vec<usize>,
    /// Per cell: 1, 2 or 4, packed from the high end of a byte, or a multiple of 8 up to 64.
    pub bits: usize,
    pub next_row: NextRow,
    pub decode: Box<dyn Fn(Code) -> V>,
}

impl<V: 'static> Raster<V> {
    pub fn map(self, convert: impl Fn(V) -> Value + 'static) -> Raster<Value> {
        let Self { format, shape, bits, next_row, decode } = self;
        let decode = Box::new(move |code| convert(decode(code)));
        Raster { format, shape, bits, next_row, decode }
    }
}

impl Raster<Value> {
    pub fn read(
        mut self,
        reader: &MapReader,
        content: Content,
        mut mask: Option<Band>,
    ) -> Result<Map> {
        let builder = reader.builder(&self.shape)?;
        let mut translator = Translator {
            legend: Legend::new(reader, content)?,
            decode: self.decode,
            shape: &self.shape,
            no_data: None,
            known: vec![None; 1 << SLOT_BITS],
            plain: [NOT_PLAIN; 256],
        };
        let cols = self.shape[self.shape.len() - 1];
        let mut stored = buffer(row_bytes(cols, self.bits))?;
        let mut unpacked = buffer(if self.bits < 8 { stored.len() * (8 / self.bits) } else { 0 })?;
        let grid = builder.build_rows(|row, costs: &mut [u32], blocked| {
            (self.next_row)(&mut stored, blocked)?;
            mask.iter_mut().try_for_each(|mask| mask.hide(blocked))?;
            let row = Row { first: row * cols, costs, blocked };
            match self.bits {
                1 => translator.translate_bytes(unpack::<8>(&stored, &mut unpacked), row),
                2 => translator.translate_bytes(unpack::<4>(&stored, &mut unpacked), row),
                4 => translator.translate_bytes(unpack::<2>(&stored, &mut unpacked), row),
                8 => translator.translate_bytes(&stored, row),
                16 => translator.translate::<2>(&stored, row),
                24 => translator.translate::<3>(&stored, row),
                32 => translator.translate::<4>(&stored, row),
                48 => translator.translate::<6>(&stored, row),
                64 => translator.translate::<8>(&stored, row),
                bits => Err(Error::new(format!("cells of {bits} bits are not supported"))),
            }
        })?;
        translator.legend.finish(grid, self.format)
    }
}

/// A row of the grid being built, and the index of its first cell. Hidden cells come blocked.
struct Row<'a> {
    first: usize,
    costs: &'a mut [u32],
    blocked: &'a mut [bool],
}

const SLOT_BITS: u32 = 12;
const NOT_PLAIN: u32 = u32::MAX;

/// Looks up each code in a small cache, so that a value is decoded and judged about once a file.
struct Translator<'a> {
    legend: Legend<'a>,
    decode: Box<dyn Fn(Code) -> Value>,
    shape: &'a [usize],
    known: Vec<Option<(Code, Entry)>>,
    no_data: Option<Entry>,
    /// The cost of each one-byte code that is known, and neither blocked nor recorded.
    plain: [u32; 256],
}

impl Translator<'_> {
    /// Most rows of a mask hold only plain codes, and those need no branch.
    fn translate_bytes(&mut self, stored: &[u8], row: Row<'_>) -> Result<()> {
        let mut all_plain = memchr::memchr(1, bytemuck::cast_slice(row.blocked)).is_none();
        for (cost, &code) in row.costs.iter_mut().zip(stored) {
            *cost = self.plain[usize::from(code)];
            all_plain &= *cost != NOT_PLAIN;
        }
        if all_plain { Ok(()) } else { self.translate::<1>(stored, row) }
    }

    fn translate<const BYTES: usize>(&mut self, stored: &[u8], row: Row<'_>) -> Result<()> {
        let cells = stored.as_chunks::<BYTES>().0.iter().zip(row.costs).zip(row.blocked);
        for (((bytes, cost), blocked), index) in cells.zip(row.first..) {
            let mut code = [0; 8];
            code[..BYTES].copy_from_slice(bytes);
            let hash = u64::from_le_bytes(code).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            let slot =
                if BYTES == 1 { code[0].into() } else { (hash >> (64 - SLOT_BITS)) as usize };
            let entry = match (self.known[slot], self.no_data) {
                (Some((known, entry)), _) if known == code && !*blocked => entry,
                (_, Some(entry)) if *blocked => entry,
                _ if *blocked => *self.no_data.insert(self.legend.entry(Value::NoData)?),
                _ => self.consult_legend(code, slot).map_err(|error| self.at_cell(error, index))?,
            };
            if entry.membership != 0 {
                self.legend.record(entry, index)?;
            }
            *cost = entry.cost.unwrap_or(0);
            *blocked = entry.cost.is_none();
        }
        Ok(())
    }

    #[cold]
    fn consult_legend(&mut self, code: Code, slot: usize) -> Result<Entry> {
        let entry = self.legend.entry((self.decode)(code))?;
        self.known[slot] = Some((code, entry));
        if let Some(plain) = self.plain.get_mut(u64::from_le_bytes(code) as usize) {
            *plain = entry.cost.filter(|_| entry.membership == 0).unwrap_or(NOT_PLAIN);
        }
        Ok(entry)
    }

    fn at_cell(&self, error: Error, index: usize) -> Error {
        let cell: Cell = match *self.shape {
            _ if error.kind() != ErrorKind::Invalid => return error,
            [_, rows, cols] => (index / cols / rows, index / cols % rows, index % cols).into(),
            _ => (index / self.shape[1], index % self.shape[1]).into(),
        };
        let placed = Error::new(format!("cell {cell}: {}", error.cause()));
        error.remedy().cloned().into_iter().fold(placed, Error::with_remedy)
    }
}

/// Gives each of the cells that share a byte a byte of its own.
fn unpack<'a, const PER_BYTE: usize>(packed: &[u8], cells: &'a mut [u8]) -> &'a [u8] {
    let bits = 8 / PER_BYTE;
    for (byte, cells) in packed.iter().zip(cells.as_chunks_mut::<PER_BYTE>().0) {
        *cells = std::array::from_fn(|i| (byte << (i * bits)) >> (8 - bits));
    }
    cells
}

pub(super) fn row_bytes(cols: usize, bits: usize) -> usize {
    (cols * bits).div_ceil(8)
}

/// Layers, rows and columns, where a flat map has one layer.
pub(super) fn extents(shape: &[usize]) -> [usize; 3] {
    shape.try_into().unwrap_or([1, shape[0], shape[1]])
}

/// The rows of an image that had to be decoded whole.
pub(super) fn rows_of(image: Vec<u8>) -> NextRow {
    let mut image = std::io::Cursor::new(image);
    Box::new(move |row, _| Ok(std::io::Read::read_exact(&mut image, row)?))
}

/// Fails unless a file of `size` bytes reaches the `end` that its header implies.
pub(super) fn check_complete(size: u64, end: u64) -> Result<()> {
    let cause = || {
        format!(
            "the file is truncated: it has {size} bytes, and its header calls for at least {end}"
        )
    };
    if size < end { Err(Error::new(cause())) } else { Ok(()) }
}
