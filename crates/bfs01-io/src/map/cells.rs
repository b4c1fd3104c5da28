//! Gathers the cells of a text format, whose size is certain only at its end.

use super::content::{Content, no_cost};
use super::legend::{Entry, Legend};
use super::value::Value;
use super::{Map, MapReader};
use crate::{Error, Result};

/// In `Cells::codes`, any other byte is the cost itself.
const BLOCKED: u8 = u8::MAX;
const DEAR: u8 = u8::MAX - 1;

/// Costs in row-major order, a byte each unless they are large.
pub(super) struct Cells<'a> {
    legend: Legend<'a>,
    /// The entries of the first 256 characters and the first 256 numbers.
    common: [Option<Entry>; 512],
    codes: Vec<u8>,
    /// The cost of each `DEAR` cell.
    dear: Vec<u32>,
}

impl<'a> Cells<'a> {
    pub fn new(reader: &'a MapReader, content: Content) -> Result<Self> {
        let legend = Legend::new(reader, content)?;
        Ok(Self { legend, common: [None; 512], codes: Vec::new(), dear: Vec::new() })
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
        let mut consult_legend = || self.legend.entry(value).ok_or_else(|| no_cost(value, None));
        let entry = match slot.map(|slot| &mut self.common[slot]) {
            Some(Some(entry)) => *entry,
            Some(vacant) => *vacant.insert(consult_legend()?),
            None => consult_legend()?,
        };
        if entry.wanted {
            self.legend.record(value, self.codes.len());
        }
        self.codes.push(match entry.cost {
            None => BLOCKED,
            Some(cost) if cost < DEAR.into() => cost as u8,
            Some(cost) => {
                self.dear.push(cost);
                DEAR
            }
        });
        Ok(())
    }

    /// Pushes a cell for each character of `text`, which starts at this line and column.
    pub fn push_characters(&mut self, text: &str, line: u64, column: usize) -> Result<()> {
        for (c, column) in text.chars().zip(column..) {
            self.push(Value::from_char(c)).map_err(|error| error.at(line, column))?;
        }
        Ok(())
    }

    /// Doubles the room, but never past the limit, so that only a full buffer needs checking.
    #[cold]
    fn grow(&mut self) -> Result<()> {
        let (reader, len) = (self.legend.reader, self.len());
        let room = reader.cell_limit().saturating_sub(len);
        if room == 0 {
            return Err(reader.too_large("the map"));
        }
        self.codes
            .try_reserve_exact(len.max(4096).min(room))
            .map_err(|_| Error::limit(format!("out of memory after {len} cells")))
    }

    /// Builds the map. `shape` must account for every cell pushed.
    pub fn finish(self, shape: &[usize], format: &'static str) -> Result<Map> {
        let builder = self.legend.reader.builder(shape)?;
        let mut dear = self.dear.into_iter();
        let grid = builder.build_rows(|row, costs: &mut [u32], blocked| -> Result<()> {
            let codes = &self.codes[row * costs.len()..];
            for ((cost, blocked), &code) in costs.iter_mut().zip(blocked).zip(codes) {
                *blocked = code == BLOCKED;
                *cost = match code {
                    BLOCKED => 0,
                    DEAR => dear.next().expect("a cost was kept for each dear cell"),
                    cost => cost.into(),
                };
            }
            Ok(())
        })?;
        Ok(self.legend.finish(grid, format))
    }
}
