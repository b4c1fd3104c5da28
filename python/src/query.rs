//! A query as the package sends it, with each node as a number.

use bfs01::Query;
use numpy::PyReadonlyArray1;
use pyo3::prelude::*;
use pyo3::types::PyInt;

use crate::interrupt::Interrupt;

/// One node or an array of them.
pub enum Nodes {
    One(i64),
    Many(Vec<i64>),
}

impl Nodes {
    pub fn as_slice(&self) -> &[i64] {
        match self {
            Self::One(number) => std::slice::from_ref(number),
            Self::Many(numbers) => numbers,
        }
    }
}

// Not derived: the derived form builds an exception for each variant that it passes over.
impl<'py> FromPyObject<'_, 'py> for Nodes {
    type Error = PyErr;

    fn extract(nodes: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        if nodes.is_instance_of::<PyInt>() {
            return nodes.extract().map(Self::One);
        }
        Ok(Self::Many(nodes.extract::<PyReadonlyArray1<i64>>()?.as_array().to_vec()))
    }
}

pub struct Request {
    sources: Nodes,
    targets: Option<Nodes>,
    start_costs: Vec<u64>,
    max_cost: Option<u64>,
}

impl<'py> FromPyObject<'_, 'py> for Request {
    type Error = PyErr;

    fn extract(request: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        let (sources, targets, start_costs, max_cost): (_, _, Option<PyReadonlyArray1<u64>>, _) =
            request.extract()?;
        let start_costs = start_costs.map_or(Vec::new(), |costs| costs.as_array().to_vec());
        Ok(Self { sources, targets, start_costs, max_cost })
    }
}

impl Request {
    /// The library's query, over the states that `state` gives for the numbers.
    pub fn query<S>(&self, state: impl Fn(i64) -> S, interrupt: &Interrupt) -> Query<S> {
        let targets = self.targets.iter().flat_map(Nodes::as_slice).map(|&number| state(number));
        let mut query = options(self.max_cost, interrupt).targets(targets);
        for (index, &source) in self.sources.as_slice().iter().enumerate() {
            query = query.source_at(state(source), self.start_costs.get(index).map_or(0, |&k| k));
        }
        query
    }
}

/// A query with no ends, as the verbs for many searches take it.
pub fn options<S>(max_cost: Option<u64>, interrupt: &Interrupt) -> Query<S> {
    let query = Query::new().cancel_when(interrupt.check());
    match max_cost {
        Some(max_cost) => query.max_cost(max_cost),
        None => query,
    }
}
