//! The cells' values, each grid in the narrowest form that holds them.

use crate::kernels::lattice::{Coords, Lattice};
use crate::kernels::tiles::{Packer, Terrain, Tiling};
use crate::{Result, memory};

/// A type in which a grid's costs can be given: `bool`, `u8`, `u16` or `u32`.
pub trait CellValue: sealed::CellValue {}

impl<T: sealed::CellValue> CellValue for T {}

pub(super) mod sealed {
    pub trait CellValue:
        Copy + Default + Into<u32> + std::ops::BitOr<Output = Self> + Sync
    {
    }

    impl CellValue for bool {}
    impl CellValue for u8 {}
    impl CellValue for u16 {}
    impl CellValue for u32 {}
}

#[derive(Clone, Debug)]
pub(super) enum Store {
    /// Every value is 0 or 1.
    Bits(Terrain),
    Bytes(Array<u8>),
    Words(Array<u32>),
}

#[derive(Clone, Debug)]
pub(super) struct Array<T> {
    pub values: Vec<T>,
    /// Empty if no cell is blocked.
    pub blocked: Vec<bool>,
}

/// Reading a cell by whichever of its two addresses the store prefers.
pub(super) trait Lookup {
    /// The value of a cell on the grid; `None` if it is blocked.
    fn value(&self, at: Coords, index: u32) -> Option<u32>;
}

impl<T: Copy + Into<u32>> Lookup for Array<T> {
    #[inline(always)]
    fn value(&self, _: Coords, index: u32) -> Option<u32> {
        (self.blocked.get(index as usize) != Some(&true))
            .then(|| self.values[index as usize].into())
    }
}

impl Lookup for Terrain {
    #[inline(always)]
    fn value(&self, at: Coords, _: u32) -> Option<u32> {
        self.cost(self.tiling.position(at))
    }
}

impl Lookup for Store {
    #[inline]
    fn value(&self, at: Coords, index: u32) -> Option<u32> {
        match self {
            Self::Bits(terrain) => terrain.value(at, index),
            Self::Bytes(array) => array.value(at, index),
            Self::Words(array) => array.value(at, index),
        }
    }
}

impl<T: bytemuck::Zeroable> Array<T> {
    fn new(cells: usize) -> Result<Self> {
        Ok(Self { values: memory::zeroed(cells)?, blocked: Vec::new() })
    }

    fn write(
        &mut self,
        start: usize,
        values: impl Iterator<Item = T>,
        blocked: Option<&[bool]>,
    ) -> Result<()> {
        self.values[start..].iter_mut().zip(values).for_each(|(slot, value)| *slot = value);
        if let Some(blocked) = blocked {
            if self.blocked.is_empty() {
                self.blocked = memory::zeroed(self.values.len())?;
            }
            self.blocked[start..][..blocked.len()].copy_from_slice(blocked);
        }
        Ok(())
    }
}

/// Fills a store row by row. It starts with bits, and widens when a row does not fit.
pub(super) struct Loader<'a> {
    lattice: &'a Lattice,
    store: Store,
    packer: Packer,
    rows_loaded: usize,
    pub any_blocked: bool,
}

impl<'a> Loader<'a> {
    pub fn new(lattice: &'a Lattice, tiling: Tiling) -> Result<Self> {
        Ok(Self::over(lattice, Store::Bits(Terrain::new(tiling)?)))
    }

    fn over(lattice: &'a Lattice, store: Store) -> Self {
        Self { lattice, store, packer: Packer::default(), rows_loaded: 0, any_blocked: false }
    }

    /// Takes all the rows at once if they are zeros and ones, and says whether it has.
    pub fn take_whole<T: CellValue>(&mut self, values: &[T], blocked: Option<&[bool]>) -> bool {
        let Store::Bits(terrain) = &mut self.store else { return false };
        let is_packed = terrain.pack_whole(values, blocked);
        self.any_blocked = is_packed && blocked.is_some_and(|blocked| blocked.contains(&true));
        is_packed
    }

    /// Adds one or more whole rows.
    pub fn push<T: CellValue>(&mut self, values: &[T], blocked: Option<&[bool]>) -> Result<()> {
        let blocked = blocked.filter(|blocked| blocked.iter().fold(false, |any, &cell| any | cell));
        self.any_blocked |= blocked.is_some();
        // What stands under a blocked cell is never read, and must not widen the store.
        let bits_in_use: u32 = match blocked {
            Some(blocked) => {
                values.iter().zip(blocked).fold(T::default(), |bits, (&value, &blocked)| {
                    bits | if blocked { T::default() } else { value }
                })
            }
            None => values.iter().fold(T::default(), |bits, &value| bits | value),
        }
        .into();
        let cells = self.lattice.len();
        match self.store {
            Store::Bits(_) | Store::Bytes(_) if bits_in_use > 255 => {
                self.widen(Store::Words(Array::new(cells)?))?
            }
            Store::Bits(_) if bits_in_use > 1 => self.widen(Store::Bytes(Array::new(cells)?))?,
            _ => {}
        }
        self.write(values, blocked)
    }

    fn write<T: CellValue>(&mut self, values: &[T], blocked: Option<&[bool]>) -> Result<()> {
        let cols = self.lattice.extents[2];
        let start = self.rows_loaded * cols;
        let words = values.iter().map(|&value| value.into());
        match &mut self.store {
            Store::Bits(terrain) => self.packer.push(terrain, values, blocked)?,
            Store::Bytes(array) => array.write(start, words.map(|value| value as u8), blocked)?,
            Store::Words(array) => array.write(start, words, blocked)?,
        }
        self.rows_loaded += values.len() / cols;
        Ok(())
    }

    fn widen(&mut self, wider: Store) -> Result<()> {
        let any_blocked = self.any_blocked;
        let narrow =
            std::mem::replace(self, Self { any_blocked, ..Self::over(self.lattice, wider) });
        let rows = narrow.rows_loaded;
        let narrow = narrow.finish();
        let cols = if rows == 0 { 0 } else { self.lattice.extents[2] };
        let (mut values, mut blocked) = (memory::filled(cols, 0)?, memory::filled(cols, false)?);
        for row in 0..rows {
            narrow.read_row(self.lattice, row, &mut values, &mut blocked);
            self.write(&values, any_blocked.then_some(&blocked))?;
        }
        Ok(())
    }

    pub fn finish(mut self) -> Store {
        if let Store::Bits(terrain) = &mut self.store {
            self.packer.flush(terrain);
        }
        self.store
    }
}

impl<T: Copy + Ord + Into<u32>> Array<T> {
    fn read(&self, start: usize, values: &mut [u32], blocked: &mut [bool]) {
        match self.blocked.get(start..start + blocked.len()) {
            Some(own) => blocked.copy_from_slice(own),
            None => blocked.fill(false),
        }
        for ((value, &mut blocked), &own) in
            values.iter_mut().zip(blocked).zip(&self.values[start..])
        {
            *value = if blocked { 0 } else { own.into() };
        }
    }

    fn ceiling(&self) -> u32 {
        if self.blocked.is_empty() {
            return self.values.iter().copied().max().map_or(0, T::into);
        }
        (0..self.values.len() as u32).filter_map(|cell| self.value([0; 3], cell)).max().unwrap_or(0)
    }

    fn step_price(&self) -> u32 {
        let Some(dearest) = self.values.iter().copied().max() else { return 0 };
        let open_or_dearest = |(&value, &blocked)| if blocked { dearest } else { value };
        let least: u32 = match self.blocked.is_empty() {
            true => self.values.iter().copied().min(),
            false => self.values.iter().zip(&self.blocked).map(open_or_dearest).min(),
        }
        .map_or(0, T::into);
        // An odd stride does not keep to a few columns of the usual widths.
        let sample = (0..self.values.len() as u32).step_by(self.values.len() >> 12 | 1);
        let open = sample.filter_map(|cell| self.value([0; 3], cell));
        let cheap = open.clone().filter(|value| value / 2 <= least);
        if 8 * cheap.count() >= open.count() { least } else { 0 }
    }
}

impl Store {
    /// The least value of a cell, if cells about that cheap are common; else 0.
    pub fn step_price(&self) -> u32 {
        match self {
            Self::Bits(terrain) => u32::from(!terrain.has_free_cells()),
            Self::Bytes(array) => array.step_price(),
            Self::Words(array) => array.step_price(),
        }
    }

    /// The greatest value of a cell that is not blocked; for bits, 1.
    pub fn ceiling(&self) -> u32 {
        match self {
            Self::Bits(_) => 1,
            Self::Bytes(array) => array.ceiling(),
            Self::Words(array) => array.ceiling(),
        }
    }

    /// Copies a row out. A blocked cell's value reads as 0.
    pub fn read_row(
        &self,
        lattice: &Lattice,
        row: usize,
        values: &mut [u32],
        blocked: &mut [bool],
    ) {
        let start = row * lattice.extents[2];
        match self {
            Self::Bits(terrain) => terrain.read_row(lattice.coords(start as u32), values, blocked),
            Self::Bytes(array) => array.read(start, values, blocked),
            Self::Words(array) => array.read(start, values, blocked),
        }
    }
}
