//! A path over numbered nodes.

use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::adapter::Adapter;
use crate::arrays::{Array, array_of, collected, copied};
use crate::errors::Failure;
use crate::query::{Integers, Nodes};

#[pyclass(frozen, module = "bfs01._core")]
pub struct Path(pub bfs01::Path<i64>);

impl Path {
    pub fn of<A: Adapter>(path: bfs01::Path<A::Node>, on: &A) -> Result<Self, Failure> {
        Ok(Self(path.try_map(|node| on.number_of(node))?))
    }

    pub fn list<'py, A: Adapter>(
        py: Python<'py>,
        paths: impl IntoIterator<Item = Option<bfs01::Path<A::Node>>>,
        on: &A,
    ) -> PyResult<Bound<'py, PyList>> {
        let list = PyList::empty(py);
        for path in paths {
            list.append(path.map(|path| Self::of(path, on)).transpose()?)?;
        }
        Ok(list)
    }

    /// The same path over the nodes that `node` gives for the numbers.
    pub fn over<N>(&self, node: impl Fn(i64) -> N) -> Result<bfs01::Path<N>, Failure> {
        let mut step_costs = collected(std::iter::repeat_n(0, self.0.moves()))?;
        self.0.paid().for_each(|paid| step_costs[paid.step()] = paid.cost());
        let start_cost =
            self.0.paid().fold(self.0.cost(), |left, paid| left - u64::from(paid.cost()));
        let nodes = collected(self.0.nodes().iter().map(|&number| node(number)))?;
        let path = bfs01::Path::from_steps(start_cost, nodes, &step_costs)?;
        Ok(self.0.length().into_iter().try_fold(path, bfs01::Path::with_length)?)
    }
}

#[pymethods]
impl Path {
    #[new]
    #[pyo3(signature = (start_cost, nodes, step_costs, length=None))]
    fn new(
        start_cost: u64,
        nodes: Nodes,
        step_costs: Integers<u32>,
        length: Option<f64>,
    ) -> Result<Self, Failure> {
        let path = bfs01::Path::from_steps(start_cost, copied(&nodes)?, &step_costs)?;
        Ok(Self(length.into_iter().try_fold(path, bfs01::Path::with_length)?))
    }

    #[getter]
    fn cost(&self) -> u64 {
        self.0.cost()
    }

    #[getter]
    fn steps(&self) -> usize {
        self.0.steps()
    }

    #[getter]
    fn arrived(&self) -> bool {
        self.0.arrived()
    }

    #[getter]
    fn length(&self) -> Option<f64> {
        self.0.length()
    }

    fn nodes<'py>(&self, py: Python<'py>) -> PyResult<Array<'py>> {
        array_of(py, self.0.nodes().iter().copied())
    }

    /// The steps of the paid moves, and their costs.
    fn paid<'py>(&self, py: Python<'py>) -> PyResult<(Array<'py>, Array<'py>)> {
        let steps = array_of(py, self.0.paid().map(|paid| paid.step()))?;
        Ok((steps, array_of(py, self.0.paid().map(|paid| paid.cost()))?))
    }
}
