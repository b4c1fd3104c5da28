//! Assembles rows from a TIFF's strips or tiles, holding one row of them at a time.

use std::io::{Read, Seek, SeekFrom};

use tiff::decoder::ChunkType;
use tiff::tags::Tag;

use super::{Tiff, damaged, integer};
use crate::map::raster::{Code, buffer, check_complete, row_bytes};
use crate::{Error, Result};

const UNCOMPRESSED: u16 = 1;
const FAX: u16 = 4;
/// No method but fax coding shrinks data more than this many times.
const MAX_COMPRESSION: u64 = 4096;

/// Whether rows can be read straight from the file, in its byte order. That spares holding a
/// strip, which in such files often is the whole image.
pub(super) fn is_raw(tiff: &mut Tiff) -> Result<bool> {
    Ok(tiff.get_chunk_type() == ChunkType::Strip
        && integer(tiff, Tag::Compression, UNCOMPRESSED)? == UNCOMPRESSED
        && integer(tiff, Tag::Predictor, 1)? == 1)
}

pub(super) struct Chunks {
    tiff: Tiff,
    is_raw: bool,
    bits: usize,
    /// Each chunk's offset, or `None` where GDAL left out a chunk that is all `blank`.
    offsets: Vec<Option<u64>>,
    blank: Code,
    chunk_rows: usize,
    across: usize,
    /// The decoded chunks that hold the next row, each with the bytes in a row of it.
    band: Vec<(Vec<u8>, usize)>,
    next: usize,
}

impl Chunks {
    pub fn new(mut tiff: Tiff, file_size: u64, bits: usize, blank: Code) -> Result<Self> {
        let (offsets, lens) = match tiff.get_chunk_type() {
            ChunkType::Strip => (Tag::StripOffsets, Tag::StripByteCounts),
            ChunkType::Tile => (Tag::TileOffsets, Tag::TileByteCounts),
        };
        let offsets = tiff.get_tag_u64_vec(offsets).map_err(damaged)?;
        let lens = tiff.get_tag_u64_vec(lens).map_err(damaged)?;
        let (chunk_cols, chunk_rows) = tiff.chunk_dimensions();
        let across = tiff.dimensions().map_err(damaged)?.0.div_ceil(chunk_cols) as usize;
        if across > 1 && !(chunk_cols as usize * bits).is_multiple_of(8) {
            return Err(Error::new("the TIFF is damaged: its tiles do not end on whole bytes"));
        }
        let ratio = match integer(&mut tiff, Tag::Compression, UNCOMPRESSED)? {
            UNCOMPRESSED => 1,
            FAX => u64::MAX,
            _ => MAX_COMPRESSION,
        };
        for (index, (&offset, &len)) in
            offsets.iter().zip(&lens).enumerate().filter(|(_, (_, len))| **len > 0)
        {
            let rows = u64::from(tiff.chunk_data_dimensions(index as u32).1);
            let decoded = rows.saturating_mul(row_bytes(chunk_cols as usize, bits) as u64);
            check_complete(file_size, offset.saturating_add(len.max(decoded / ratio)))?;
        }
        Ok(Self {
            is_raw: is_raw(&mut tiff)?,
            tiff,
            bits,
            offsets: offsets
                .into_iter()
                .zip(lens)
                .map(|(offset, len)| (len > 0).then_some(offset))
                .collect(),
            blank,
            chunk_rows: chunk_rows as usize,
            across,
            band: Vec::new(),
            next: 0,
        })
    }

    pub fn next_row(&mut self, mut row: &mut [u8]) -> Result<()> {
        let (first, within) =
            (self.next / self.chunk_rows * self.across, self.next % self.chunk_rows);
        self.next += 1;
        if self.is_raw
            && let Some(offset) = self.offsets[first]
        {
            self.tiff.inner().seek(SeekFrom::Start(offset + (within * row.len()) as u64))?;
            return Ok(self.tiff.inner().read_exact(row)?);
        }
        if within == 0 {
            self.band.clear();
            self.band = (first..first + self.across)
                .map(|index| self.decode(index))
                .collect::<Result<_>>()?;
        }
        for (chunk, stride) in &self.band {
            let (part, rest) = row.split_at_mut(*stride);
            part.copy_from_slice(&chunk[within * stride..][..*stride]);
            row = rest;
        }
        Ok(())
    }

    fn decode(&mut self, index: usize) -> Result<(Vec<u8>, usize)> {
        let (cols, rows) = self.tiff.chunk_data_dimensions(index as u32);
        let stride = row_bytes(cols as usize, self.bits);
        let mut chunk = buffer(stride * rows as usize)?;
        if self.offsets[index].is_some() {
            self.tiff.read_chunk_bytes(index as u32, &mut chunk).map_err(damaged)?;
        } else {
            let blank = self.blank[..self.bits.div_ceil(8)].iter().cycle();
            chunk.iter_mut().zip(blank).for_each(|(byte, blank)| *byte = *blank);
        }
        Ok((chunk, stride))
    }
}
