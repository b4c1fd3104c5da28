//! The number line, whose states are their own numbers.

use std::sync::Arc;

use bfs01::{Op, Result};
use pyo3::prelude::*;

use crate::adapter::AnySpace;
use crate::arrays::{Array, array_of};
use crate::errors::Failure;
use crate::path::Path;
use crate::query::Request;
use crate::space::{Space, ask};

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
        let line = moves.and_then(|moves| bfs01::Line::new(range, moves)).map_err(Failure::from)?;
        let line = Arc::new(line.max_states(max_states.unwrap_or(usize::MAX)));
        Ok(PyClassInitializer::from(Space(AnySpace::Line(line.clone()))).add_subclass(Self(line)))
    }

    #[getter]
    fn moves(&self) -> Vec<(String, u32)> {
        self.0.moves().iter().map(|(op, cost)| (op.to_string(), *cost)).collect()
    }

    #[getter]
    fn range(&self) -> (i64, i64) {
        self.0.range().into_inner()
    }

    /// The position in `moves` of the move taken at each step.
    fn ops<'py>(&self, py: Python<'py>, path: &Path) -> PyResult<Array<'py>> {
        let taken = |step: &[i64]| {
            let moves = self.0.moves().iter().enumerate();
            let fitting = moves.filter(|(_, (op, _))| op.apply(step[0]) == Some(step[1]));
            fitting.min_by_key(|(_, (_, cost))| cost).map(|(position, _)| position)
        };
        array_of(py, path.0.nodes().windows(2).filter_map(taken))
    }

    /// The numbers reached and their costs, cheapest first. Unlike `distances`, it has all 64 bits.
    fn reached<'py>(
        &self,
        py: Python<'py>,
        query: Request,
        verify: bool,
    ) -> PyResult<(Array<'py>, Array<'py>)> {
        let reached = ask(py, &*self.0, &query, false, |query| {
            let reached = self.0.distances(&query)?;
            verify.then(|| self.0.verify_distances(&query, &reached)).transpose()?;
            Ok(reached)
        })?;
        let numbers = array_of(py, reached.iter().map(|(&number, _)| number))?;
        Ok((numbers, array_of(py, reached.iter().map(|(_, cost)| cost))?))
    }
}
