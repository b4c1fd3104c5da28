//! Moves the library's vectors into NumPy arrays without a copy.
//!
//! Whatever grows with the input goes to Python as an array, never as a list: PyO3 panics where
//! Python would raise MemoryError.

use bfs01::{Error, Mask, Values};
use numpy::{Element, PyArray1, PyArrayMethods, PyReadonlyArrayDyn};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use crate::errors::Failure;

pub type Array<'py> = Bound<'py, PyAny>;

/// What the entries of an array stand for.
pub enum Index {
    Shape(Vec<usize>),
    /// The nodes that a search met. Python gets a pair of arrays: these, and their entries.
    Numbers(Vec<i64>),
}

impl Index {
    pub fn array<'py, T: Element>(&self, py: Python<'py>, values: Vec<T>) -> PyResult<Array<'py>> {
        let flat = PyArray1::from_vec(py, values);
        match self {
            Self::Shape(shape) if shape.len() == 1 => Ok(flat.into_any()),
            Self::Shape(shape) => Ok(flat.reshape(&shape[..])?.into_any()),
            Self::Numbers(all) => (array_of(py, all.iter().copied())?, flat).into_bound_py_any(py),
        }
    }

    pub fn totals<'py>(&self, py: Python<'py>, values: Values) -> PyResult<Array<'py>> {
        match values {
            Values::I32(values) => self.array(py, values),
            Values::I64(values) => self.array(py, values),
        }
    }
}

/// As `collect`, with an error where that would abort.
pub fn collected<T>(items: impl Iterator<Item = T>) -> Result<Vec<T>, Failure> {
    let mut all = Vec::new();
    all.try_reserve_exact(items.size_hint().0)?;
    for item in items {
        all.try_reserve(1)?;
        all.push(item);
    }
    Ok(all)
}

/// As `to_vec`, with an error where that would abort.
pub fn copied<T: Copy>(items: &[T]) -> Result<Vec<T>, Failure> {
    let mut all = Vec::new();
    all.try_reserve_exact(items.len())?;
    all.extend_from_slice(items);
    Ok(all)
}

pub fn array_of<T: Element>(py: Python<'_>, items: impl Iterator<Item = T>) -> PyResult<Array<'_>> {
    Ok(PyArray1::from_vec(py, collected(items)?).into_any())
}

/// The bits of a mask, the lowest first.
pub fn bytes_of<'py>(py: Python<'py>, mask: &Mask) -> PyResult<Array<'py>> {
    array_of(py, mask.words().iter().flat_map(|word| word.to_le_bytes()))
}

/// -1 for no path, and 32 bits each unless a cost does not fit.
pub fn exported(costs: &[Option<u64>]) -> Result<Values, Failure> {
    let signed = costs.iter().map(|cost| cost.map_or(-1, |cost| cost as i64));
    match costs.iter().flatten().max().map_or(Ok(0), |&most| i64::try_from(most)) {
        Ok(..=0x7fff_ffff) => collected(signed.map(|cost| cost as i32)).map(Values::I32),
        Ok(_) => collected(signed).map(Values::I64),
        Err(_) => Err(Error::Overflow.into()),
    }
}

/// Whether every byte is 0 or 1. NumPy's booleans may hold any byte, which Rust's may not.
#[pyfunction]
pub fn is_binary(bytes: PyReadonlyArrayDyn<'_, u8>) -> PyResult<bool> {
    Ok(bytes.as_slice()?.iter().fold(0, |bits, byte| bits | byte) <= 1)
}
