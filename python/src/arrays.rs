//! Moves the library's vectors into NumPy arrays without a copy, and borrows NumPy's.

use bfs01::Values;
use numpy::{Element, PyArray1, PyArrayMethods, PyReadonlyArrayDyn};
use pyo3::prelude::*;

pub type Array<'py> = Bound<'py, PyAny>;

pub fn shaped<'py, T: Element>(
    py: Python<'py>,
    values: Vec<T>,
    shape: &[usize],
) -> PyResult<Array<'py>> {
    let flat = PyArray1::from_vec(py, values);
    Ok(if shape.len() == 1 { flat.into_any() } else { flat.reshape(shape)?.into_any() })
}

pub fn totals<'py>(py: Python<'py>, values: Values, shape: &[usize]) -> PyResult<Array<'py>> {
    match values {
        Values::I32(values) => shaped(py, values, shape),
        Values::I64(values) => shaped(py, values, shape),
    }
}

/// Whether every byte is 0 or 1. NumPy's booleans may hold any byte, which Rust's may not.
#[pyfunction]
pub fn is_binary(bytes: PyReadonlyArrayDyn<'_, u8>) -> PyResult<bool> {
    Ok(bytes.as_slice()?.iter().fold(0, |bits, byte| bits | byte) <= 1)
}
