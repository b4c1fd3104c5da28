//! The arcs of a graph before they are sorted: a few sets of columns, mostly the caller's own.

use std::ops::Range;

use crate::Result;
use crate::memory::{Grow, with_room};

/// Arcs as columns of equal length.
#[derive(Clone, Copy)]
pub(crate) struct Columns<'a> {
    pub tails: &'a [u32],
    pub heads: &'a [u32],
    pub values: Column<'a>,
    skips_loops: bool,
}

/// The costs or the lines of some arcs.
#[derive(Clone, Copy)]
pub(crate) enum Column<'a> {
    Each(&'a [u32]),
    All(u32),
}

impl Column<'_> {
    /// Whether each value is 0 or 1.
    pub fn is_binary(self) -> bool {
        match self {
            Self::Each(values) => values.iter().fold(0, |all, value| all | value) <= 1,
            Self::All(value) => value <= 1,
        }
    }

    #[inline(always)]
    pub fn get(self, arc: usize) -> u32 {
        match self {
            Self::Each(values) => values[arc],
            Self::All(value) => value,
        }
    }
}

impl<'a> Columns<'a> {
    pub fn new(tails: &'a [u32], heads: &'a [u32], values: Column<'a>) -> Self {
        Self { tails, heads, values, skips_loops: false }
    }

    /// The same arcs, each from its head to its tail.
    pub fn turned(self) -> Self {
        Self { tails: self.heads, heads: self.tails, ..self }
    }

    /// The other arc of each undirected edge. A loop is its own way back.
    pub fn ways_back(self) -> Self {
        Self { skips_loops: true, ..self.turned() }
    }

    /// Calls `each(tail, head, value)` for the arcs in `range`.
    #[inline(always)]
    pub fn for_each(self, range: Range<usize>, mut each: impl FnMut(u32, u32, u32)) {
        let ends = self.tails[range.clone()].iter().zip(&self.heads[range.clone()]);
        let mut each = |(&tail, &head): (&u32, &u32), value| {
            if !self.skips_loops || tail != head {
                each(tail, head, value);
            }
        };
        match self.values {
            Column::Each(values) => {
                ends.zip(&values[range]).for_each(|(ends, &value)| each(ends, value))
            }
            Column::All(value) => ends.for_each(|ends| each(ends, value)),
        }
    }
}

/// At least as many as there are arcs.
pub(crate) fn count(arcs: &[Columns<'_>]) -> usize {
    arcs.iter().map(|columns| columns.tails.len()).sum()
}

/// Calls `each(tail, head, value)` for part `index` of `parts` parts of about equal size.
#[inline(always)]
pub(crate) fn for_part(
    arcs: &[Columns<'_>],
    index: usize,
    parts: usize,
    mut each: impl FnMut(u32, u32, u32),
) {
    for columns in arcs {
        let start =
            |index: usize| (columns.tails.len() as u64 * index as u64 / parts as u64) as usize;
        columns.for_each(start(index)..start(index + 1), &mut each);
    }
}

/// Columns that are not the caller's.
pub(crate) struct OwnedColumns {
    pub tails: Vec<u32>,
    pub heads: Vec<u32>,
    pub values: Vec<u32>,
}

impl OwnedColumns {
    pub fn with_room(arcs: usize) -> Result<Self> {
        Ok(Self { tails: with_room(arcs)?, heads: with_room(arcs)?, values: with_room(arcs)? })
    }

    pub fn new(mut arcs: impl Iterator<Item = (u32, u32, u32)>) -> Result<Self> {
        let Self { mut tails, mut heads, mut values } = Self::with_room(arcs.size_hint().0)?;
        arcs.try_for_each(|(tail, head, value)| {
            tails.try_push(tail).and(heads.try_push(head)).and(values.try_push(value))
        })?;
        Ok(Self { tails, heads, values })
    }

    pub fn view(&self) -> Columns<'_> {
        Columns::new(&self.tails, &self.heads, Column::Each(&self.values))
    }
}
