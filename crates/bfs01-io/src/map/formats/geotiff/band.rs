//! Assembles the rows of one band from strips or tiles, holding one row of those at a time.

use std::io::{Read, Seek, SeekFrom};

use tiff::decoder::ChunkType;
use tiff::tags::{ByteOrder, CompressionMethod, Tag};

use super::{Tiff, View, damaged, integer};
use crate::map::formats::sample_type::{Kind, SampleType};
use crate::map::memory::buffer;
use crate::map::raster::{check_complete, row_bytes};
use crate::{Error, Result};

pub(in crate::map) struct Band {
    tiff: Tiff,
    pub(super) shape: [usize; 2],
    pub(super) sample: SampleType,
    /// Which of how many samples is this band's, in each pixel of a chunk.
    interleave: (usize, usize),
    /// The index of this band's first chunk.
    first: usize,
    /// Each chunk's offset and length. GDAL gives length 0 to one that holds no data.
    chunks: (Vec<u64>, Vec<u64>),
    /// Rows are read straight from the file. That spares a strip, which often is the whole image.
    is_raw: bool,
    decoded: Vec<Vec<u8>>,
    next: usize,
}

impl Band {
    /// Band `index`, from 0, of the page whose directory is at `offset`.
    pub(super) fn open(file: &View, offset: u64, index: usize) -> Result<Self> {
        let (mut tiff, cols) = file.clone().page(offset).map_err(damaged)?;
        let shape = [tiff.dimensions().map_err(damaged)?.1 as usize, cols as usize];
        let (offsets, lens) = match tiff.get_chunk_type() {
            ChunkType::Strip => (Tag::StripOffsets, Tag::StripByteCounts),
            ChunkType::Tile => (Tag::TileOffsets, Tag::TileByteCounts),
        };
        let mut list = |tag| tiff.get_tag_u64_vec(tag).map_err(damaged);
        let chunks = (list(offsets)?, list(lens)?);

        let mut tag = |tag| integer(&mut tiff, tag);
        let (bands, bits) = (tag(Tag::SamplesPerPixel)?, tag(Tag::BitsPerSample)?);
        let (interleave, first) = match tag(Tag::PlanarConfiguration)? {
            1 => ((index, bands), 0),
            _ => ((0, 1), index * chunks.0.len() / bands),
        };
        let format = tag(Tag::SampleFormat)?;
        let kind = [Kind::Unsigned, Kind::Signed, Kind::Float].get(format.wrapping_sub(1));
        let sample = kind.filter(|_| bits >= 8 || interleave.1 == 1);
        let sample = sample.and_then(|&kind| SampleType::new(kind, bits)).ok_or_else(|| {
            Error::new(format!("TIFF samples of {bits} bits in format {format} are not supported"))
        })?;
        // The most that the method can shrink data.
        let ratio = match CompressionMethod::from_u16_exhaustive(tag(Tag::Compression)? as u16) {
            CompressionMethod::None => 1,
            CompressionMethod::Fax4 => u64::MAX,
            CompressionMethod::ZSTD | CompressionMethod::Unknown(_) => 1 << 15,
            _ => 1 << 12,
        };
        let is_raw = ratio == 1 && tag(Tag::Predictor)? == 1 && interleave.1 == 1;
        let stride = row_bytes(tiff.chunk_dimensions().0 as usize, bits * interleave.1) as u64;
        for (index, (&offset, &len)) in (0..).zip(chunks.0.iter().zip(&chunks.1)) {
            let least = stride.saturating_mul(tiff.chunk_data_dimensions(index).1.into()) / ratio;
            if len > 0 {
                check_complete(file.size, offset.saturating_add(len.max(least)))?;
            }
        }
        let is_raw = is_raw && tiff.get_chunk_type() == ChunkType::Strip;
        Ok(Self {
            tiff,
            shape,
            sample,
            interleave,
            first,
            chunks,
            is_raw,
            decoded: vec![],
            next: 0,
        })
    }

    pub(super) fn is_done(&self) -> bool {
        self.next == self.shape[0]
    }

    /// Fills `row` in this machine's byte order. A chunk that was left out is zeros, and `absent`.
    pub(super) fn next_row(&mut self, row: &mut [u8], absent: &mut [bool]) -> Result<()> {
        let (cols, rows) = self.tiff.chunk_dimensions();
        let (cols, rows, bits) = (cols as usize, rows as usize, self.sample.bits);
        let (across, stride) = (self.shape[1].div_ceil(cols), row_bytes(cols, bits));
        let (first, within) = (self.first + self.next / rows * across, self.next % rows);
        self.next += 1;
        if self.is_raw && self.chunks.1[first] > 0 {
            let offset = self.chunks.0[first] + (within * stride) as u64;
            self.tiff.inner().seek(SeekFrom::Start(offset))?;
            self.tiff.inner().read_exact(row)?;
            if self.tiff.byte_order() != ByteOrder::native() {
                self.sample.swap_bytes(row);
            }
            return Ok(());
        }
        if across > 1 && !(cols * bits).is_multiple_of(8) {
            return Err(Error::new("the TIFF is damaged: its tiles do not end on whole bytes"));
        }
        if within == 0 {
            self.decoded.clear();
            let chunks = (first..first + across).map(|index| self.decode(index, stride));
            self.decoded = chunks.collect::<Result<_>>()?;
        }
        let mut absent = absent.chunks_mut(cols);
        for (part, chunk) in row.chunks_mut(stride).zip(&self.decoded) {
            let absent = absent.next().unwrap_or_default();
            if chunk.is_empty() {
                part.fill(0);
                absent.fill(true);
            } else {
                part.copy_from_slice(&chunk[within * stride..][..part.len()]);
            }
        }
        Ok(())
    }

    /// Reads the next row, if there is one, as a mask: a zero hides its cell.
    pub fn hide(&mut self, hidden: &mut [bool]) -> Result<()> {
        if self.is_done() {
            return Ok(());
        }
        let bits = self.sample.bits;
        let mut row = buffer(row_bytes(hidden.len(), bits))?;
        self.next_row(&mut row, &mut [])?;
        for (hidden, bit) in hidden.iter_mut().zip((0..).step_by(bits)) {
            *hidden |= match bits {
                ..=8 => (row[bit / 8] << (bit % 8)) >> (8 - bits) == 0,
                _ => row[bit / 8..][..bits / 8].iter().all(|&byte| byte == 0),
            };
        }
        Ok(())
    }

    fn decode(&mut self, index: usize, stride: usize) -> Result<Vec<u8>> {
        if self.chunks.1[index] == 0 {
            return Ok(Vec::new());
        }
        let ((band, bands), item) = (self.interleave, self.sample.bits / 8);
        let len = stride * self.tiff.chunk_data_dimensions(index as u32).1 as usize;
        let mut chunk = buffer(len * bands)?;
        self.tiff.read_chunk_bytes(index as u32, &mut chunk).map_err(damaged)?;
        if bands > 1 {
            for at in (0..len).step_by(item) {
                chunk.copy_within(at * bands + band * item..at * bands + (band + 1) * item, at);
            }
        }
        Ok(chunk)
    }
}
