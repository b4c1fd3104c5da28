//! Shows the `tiff` crate one page of a file, with the tags changed that it would trip over.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io::{self, Read, Seek, SeekFrom};
use std::rc::Rc;

use tiff::TiffResult;
use tiff::decoder::{Decoder, Limits};
use tiff::tags::{Tag, Type};

use crate::input::Seekable;

#[derive(Clone)]
pub(super) struct View {
    /// Shared with other views, so it is kept with where it really stands.
    file: Rc<RefCell<(Seekable, u64)>>,
    pub size: u64,
    position: u64,
    changed: BTreeMap<u64, u8>,
}

impl View {
    pub fn new(file: Seekable) -> Self {
        let size = file.size();
        Self { file: Rc::new(RefCell::new((file, 0))), size, position: 0, changed: BTreeMap::new() }
    }

    pub fn decoder(&self) -> TiffResult<Decoder<Self>> {
        let mut limits = Limits::default();
        // Chunks are checked against the file, and decoded into buffers of our own.
        limits.intermediate_buffer_size = usize::MAX;
        Ok(Decoder::new(Self { position: 0, ..self.clone() })?.with_limits(limits))
    }

    /// A decoder of the page whose directory is at `offset`, and the page's true width.
    pub fn page(mut self, offset: u64) -> TiffResult<(Decoder<Self>, u32)> {
        let mut magic = [0; 4];
        self.read_exact(&mut magic)?;
        let (word, count_bytes) = if magic.contains(&43) { (8, 8) } else { (4, 2) };
        let stored = |number: u64, len: usize| match magic[0] {
            b'M' => number.to_be_bytes()[8 - len..].to_vec(),
            _ => number.to_le_bytes()[..len].to_vec(),
        };
        self.changed.extend((word as u64..).zip(stored(offset, word)));
        let mut tiff = self.decoder()?;
        let (cols, chunk_cols) = (tiff.dimensions()?.0, tiff.chunk_dimensions().0);
        let changes = [
            // Plain grey leaves values as stored. Palettes and masks are refused, and 0 inverts.
            (Tag::PhotometricInterpretation, 1),
            // A tile that the edge cuts is decoded in scraps, on which the LZW decoder stalls.
            (Tag::ImageWidth, u64::from(cols).next_multiple_of(chunk_cols.into())),
        ];
        let mut entry = vec![0; 4 + 2 * word];
        self.position = offset + count_bytes;
        for _ in 0..tiff.image_ifd().directory().len() {
            let after_tag = self.position + 2;
            self.read_exact(&mut entry)?;
            let is_here = |tag: Tag| entry[..2] == stored(tag.to_u16().into(), 2);
            if let Some(&(_, value)) = changes.iter().find(|(tag, _)| is_here(*tag)) {
                let fields =
                    [stored(Type::LONG.to_u16().into(), 2), stored(1, word), stored(value, 4)];
                self.changed.extend((after_tag..).zip(fields.concat()));
            }
        }
        Ok((self.decoder()?, cols))
    }
}

impl Read for View {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let ((file, at), start) = (&mut *self.file.borrow_mut(), self.position.min(self.size));
        // Strips mostly follow each other, and a real seek would empty the buffer.
        if *at != start {
            *at = file.seek(SeekFrom::Start(start))?;
        }
        let count = file.read(buffer)?;
        *at += count as u64;
        self.position = *at;
        for (&at, &byte) in self.changed.range(start..self.position) {
            buffer[(at - start) as usize] = byte;
        }
        Ok(count)
    }
}

impl Seek for View {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.position = match to {
            SeekFrom::Start(offset) => offset,
            SeekFrom::Current(step) => self.position.saturating_add_signed(step),
            SeekFrom::End(step) => self.size.saturating_add_signed(step),
        };
        Ok(self.position)
    }
}
