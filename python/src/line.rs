//! The number line, whose states are their own numbers.

use std::sync::Arc;

use bfs01::{Error, Op, Result};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};

use crate::errors::Raise;
use crate::path::Path;
use crate::query::Request;
use crate::space::{Numbered, Space};
use crate::threads;

impl Numbered for bfs01::Line {
    type State = i64;

    fn state(&self, number: i64) -> i64 {
        number
    }

    fn number(&self, state: i64) -> i64 {
        state
    }

    fn size(&self) -> usize {
        self.range().end().abs_diff(*self.range().start()).try_into().unwrap_or(usize::MAX)
    }
}

#[pyclass(frozen, extends = Space, module = "bfs01._core")]
pub struct Line(Arc<bfs01::Line>);

#[pymethods]
impl Line {
    #[new]
    fn new(
        moves: Option<Vec<(String, u32)>>,
        range: Option<(i64, i64)>,
        max_states: Option<usize>,
    ) -> PyResult<PyClassInitializer<Self>> {
        let usual = bfs01::Line::default();
        let moves: Result<Vec<(Op, u32)>> = match moves {
            Some(moves) => moves.iter().map(|(op, cost)| Ok((op.parse()?, *cost))).collect(),
            None => Ok(usual.moves().to_vec()),
        };
        let range = range.map_or(usual.range(), |(lowest, highest)| lowest..=highest);
        let line = moves.and_then(|moves| bfs01::Line::new(range, moves)).map_err(Raise::raise)?;
        let line = Arc::new(line.max_states(max_states.unwrap_or(usize::MAX)));
        Ok(PyClassInitializer::from(Space(line.clone())).add_subclass(Self(line)))
    }

    #[getter]
    fn moves(&self) -> Vec<(String, u32)> {
        self.0.moves().iter().map(|(op, cost)| (op.to_string(), *cost)).collect()
    }

    #[getter]
    fn range(&self) -> (i64, i64) {
        self.0.range().into_inner()
    }

    fn ops(&self, path: &Path) -> Vec<String> {
        self.0.ops(&path.0).iter().map(Op::to_string).collect()
    }

    fn distances<'py>(
        &self,
        py: Python<'py>,
        query: Request,
        verify: bool,
    ) -> PyResult<Bound<'py, PyDict>> {
        let distances = threads::run(py, threads::SHORT, |interrupt| {
            let query = self.0.query(&query, interrupt);
            let distances = self.0.distances(&query)?;
            if verify {
                self.0.verify_distances(&query, &distances)?;
            }
            Ok::<_, Error>(distances)
        })?;
        distances.iter().into_py_dict(py)
    }
}
