//! The cost of reaching every state of a numbered space.

use std::iter::repeat_n;

use crate::memory::{self, Grow};
use crate::{Error, Result};

/// The distance from the nearest source to each node, cell or indexed state.
///
/// A grid's cells stand in row-major order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Distances {
    shape: Vec<usize>,
    values: Values,
}

/// The array behind [`Distances`], with -1 for what was not reached.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Values {
    /// Every distance fits in 32 bits.
    I32(Vec<i32>),
    /// Some distance does not.
    I64(Vec<i64>),
}

impl Distances {
    pub(crate) fn new(shape: &[usize], values: Values) -> Self {
        Self { shape: shape.to_vec(), values }
    }

    /// Rebuilds distances that were stored. Any negative value means unreached.
    pub fn from_values(shape: &[usize], values: Values) -> Result<Self> {
        let len = match &values {
            Values::I32(values) => values.len(),
            Values::I64(values) => values.len(),
        };
        if shape.iter().try_fold(1, |len: usize, &extent| len.checked_mul(extent)) != Some(len) {
            return Err(Error::invalid(format!("{len} distances do not fill the shape {shape:?}")));
        }
        Ok(Self::new(shape, values))
    }

    pub(crate) fn unreached(shape: &[usize]) -> Result<Self> {
        Ok(Self::new(shape, Values::I32(memory::filled(shape.iter().product(), -1)?)))
    }

    /// Lengthens an array of one axis to `len`, with states that are not reached.
    pub(crate) fn lengthen(&mut self, len: usize) -> Result<()> {
        let more = len - std::mem::replace(&mut self.shape[0], len);
        match &mut self.values {
            Values::I32(values) => Ok(values.try_extend(repeat_n(-1, more))?),
            Values::I64(values) => Ok(values.try_extend(repeat_n(-1, more))?),
        }
    }

    /// Stores one distance, and widens the array if it has to.
    #[inline]
    pub(crate) fn set(&mut self, index: usize, distance: u64) -> Result<()> {
        match (&mut self.values, i32::try_from(distance)) {
            (Values::I32(values), Ok(distance)) => {
                values[index] = distance;
                Ok(())
            }
            _ => self.set_wide(index, distance),
        }
    }

    #[inline(never)]
    fn set_wide(&mut self, index: usize, distance: u64) -> Result<()> {
        let distance = i64::try_from(distance).map_err(|_| Error::Overflow)?;
        match &mut self.values {
            Values::I64(values) => values[index] = distance,
            Values::I32(narrow) => {
                let mut wide = memory::zeroed(narrow.len())?;
                wide.iter_mut().zip(narrow).for_each(|(wide, narrow)| *wide = i64::from(*narrow));
                wide[index] = distance;
                self.values = Values::I64(wide);
            }
        }
        Ok(())
    }

    /// The shape of the grid, or the one length of any other space.
    pub fn shape(&self) -> &[usize] {
        &self.shape
    }

    /// The number of states, reached or not.
    pub fn len(&self) -> usize {
        self.shape.iter().product()
    }

    /// Whether the space has no states.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The distance of a state; `None` if it was not reached or does not exist.
    #[inline]
    pub fn get(&self, index: usize) -> Option<u64> {
        match &self.values {
            Values::I32(values) => u64::try_from(*values.get(index)?).ok(),
            Values::I64(values) => u64::try_from(*values.get(index)?).ok(),
        }
    }

    /// Every state's distance, in order of index.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Option<u64>> + '_ {
        (0..self.len()).map(|index| self.get(index))
    }

    /// The array itself.
    pub fn values(&self) -> &Values {
        &self.values
    }

    /// Takes the array, without a copy.
    pub fn into_values(self) -> Values {
        self.values
    }
}
