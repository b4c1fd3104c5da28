//! Regions, whose labels the package has checked and put in the order of the nodes.

use numpy::{Element, PyReadonlyArray1};
use pyo3::prelude::*;

use crate::arrays::Array;
use crate::threads;

#[pyclass(frozen, module = "bfs01._core")]
pub struct Regions(pub bfs01::Regions);

#[pymethods]
impl Regions {
    #[new]
    fn new(labels: Array<'_>) -> PyResult<Self> {
        if let Ok(narrow) = labels.extract() {
            Self::of::<u8>(narrow)
        } else if let Ok(middling) = labels.extract() {
            Self::of::<u16>(middling)
        } else {
            Self::of::<u32>(labels.extract()?)
        }
    }
}

impl Regions {
    fn of<T: Element + Into<u32> + Copy>(labels: PyReadonlyArray1<'_, T>) -> PyResult<Self> {
        let (py, labels) = (labels.py(), labels.as_slice()?);
        threads::run(py, threads::SHORT, |_| bfs01::Regions::new(labels)).map(Self)
    }
}
