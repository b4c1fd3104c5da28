//! A path over numbered nodes.

use numpy::PyArray1;
use pyo3::prelude::*;

use crate::errors::Raise;
use crate::query::Nodes;

#[pyclass(frozen, module = "bfs01._core")]
pub struct Path(pub bfs01::Path<i64>);

impl Path {
    pub fn over<S>(&self, state: impl FnMut(i64) -> S) -> bfs01::Path<S> {
        self.0.clone().map(state)
    }
}

#[pymethods]
impl Path {
    #[new]
    fn new(start_cost: u64, nodes: Nodes, step_costs: Vec<u32>) -> PyResult<Self> {
        let path = bfs01::Path::from_steps(start_cost, nodes.as_slice().to_vec(), &step_costs);
        path.map(Self).map_err(Raise::raise)
    }

    #[getter]
    fn cost(&self) -> u64 {
        self.0.cost()
    }

    #[getter]
    fn steps(&self) -> usize {
        self.0.steps()
    }

    fn nodes<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<i64>> {
        PyArray1::from_slice(py, self.0.nodes())
    }

    /// The step and the cost of each paid move.
    fn paid(&self) -> Vec<(usize, u32)> {
        self.0.paid().map(|paid| (paid.step(), paid.cost())).collect()
    }
}
