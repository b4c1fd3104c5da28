//! Gathers the cells of a text format, whose size is certain only at its end.

use super::content::Content;
use super::legend::{Entry, Legend};
use super::memory::push;
use super::value::Value;
use super::{Map, MapReader};
use crate::{Error, Result};

/// In `Cells::codes`, any other byte is the cost itself.
const BLOCKED: u8 = u8::MAX;
const LARGE: u8 = u8::MAX - 1;

/// Costs in row-major order, a byte each unless they are large.
pub(super) struct Cells<'a> {
    legend: Legend<'a>,
    /// The entries of the first 256 characters and the first 256 numbers.
    common: [Option<Entry>; 512],
    /// The code of each ASCII character that is known and needs no more than that; else `LARGE`.
    plain: [u8; 256],
    codes: Vec<u8>,
    /// The cost of each `LARGE` cell.
    large: Vec<u32>,
}

impl<'a> Cells<'a> {
    pub fn new(reader: &'a MapReader, content: Content) -> Result<Self> {
        let (legend, common) = (Legend::new(reader, content)?, [None; 512]);
        Ok(Self { legend, common, plain: [LARGE; 256], codes: Vec::new(), large: Vec::new() })
    }

    pub fn len(&self) -> usize {
        self.codes.len()
    }

    #[inline]
    pub fn push(&mut self, value: Value) -> Result<()> {
        if self.codes.len() == self.codes.capacity() {
            self.grow()?;
        }
        let slot = match value {
            Value::Char(c @ ..='\u{ff}') => Some(c as usize),
            Value::Whole(number @ 0..=0xff) => Some(256 + number as usize),
            _ => None,
        };
        let entry = match slot.map(|slot| &mut self.common[slot]) {
            Some(Some(entry)) => *entry,
            Some(vacant) => *vacant.insert(self.legend.entry(value)?),
            None => self.legend.entry(value)?,
        };
        self.legend.record(entry, self.codes.len())?;
        let code = match entry.cost {
            None => BLOCKED,
            Some(cost) if cost < LARGE.into() => cost as u8,
            Some(cost) => push(&mut self.large, cost).map(|()| LARGE)?,
        };
        self.codes.push(code);
        match value {
            _ if entry.membership != 0 => {}
            Value::Char(c) if c.is_ascii() => self.plain[c as usize] = code,
            Value::Whole(digit @ 0..=9) => self.plain[usize::from(b'0' + digit as u8)] = code,
            _ => {}
        }
        Ok(())
    }

    /// Pushes a cell for each character of `text`, which starts at this line and column.
    pub fn push_characters(&mut self, text: &str, line: u64, column: usize) -> Result<()> {
        if self.push_plain(text.bytes()) {
            return Ok(());
        }
        for (c, column) in text.chars().zip(column..) {
            self.push(Value::from_char(c)).map_err(|error| error.at(line, column))?;
        }
        Ok(())
    }

    /// Pushes all of these characters if all are plain and there is room, or else none. Nearly
    /// every row of a large map passes, with a table look-up for each cell.
    pub fn push_plain(&mut self, characters: impl ExactSizeIterator<Item = u8>) -> bool {
        let start = self.len();
        if characters.len() > self.codes.capacity() - start {
            return false;
        }
        self.codes.extend(characters.map(|byte| self.plain[usize::from(byte)]));
        let all_plain = memchr::memchr(LARGE, &self.codes[start..]).is_none();
        if !all_plain {
            self.codes.truncate(start);
        }
        all_plain
    }

    /// Doubles the room, but never past the limit, so that only a full buffer needs checking.
    #[cold]
    fn grow(&mut self) -> Result<()> {
        let (reader, len) = (self.legend.reader, self.len());
        let room = reader.cell_limit().saturating_sub(len);
        if room == 0 {
            return Err(reader.too_large("the map"));
        }
        Ok(self.codes.try_reserve_exact(len.max(4096).min(room))?)
    }

    /// Builds the map, if `shape` accounts for every cell pushed.
    pub fn finish(self, shape: &[usize], format: &'static str) -> Result<Map> {
        let builder = self.legend.reader.builder(shape)?;
        if shape.iter().product::<usize>() != self.len() {
            let cause = format!("the {} cells do not fill the shape {shape:?}", self.len());
            return Err(Error::new(cause));
        }
        let mut large = self.large.into_iter();
        let grid = builder.build_rows(|row, costs: &mut [u32], blocked| -> Result<()> {
            let codes = &self.codes[row * costs.len()..];
            for ((cost, blocked), &code) in costs.iter_mut().zip(blocked).zip(codes) {
                *blocked = code == BLOCKED;
                *cost = match code {
                    BLOCKED => 0,
                    LARGE => large.next().expect("a cost was kept for each large cell"),
                    cost => cost.into(),
                };
            }
            Ok(())
        })?;
        self.legend.finish(grid, format)
    }
}
