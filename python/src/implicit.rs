//! States that a Python function makes up. These searches keep the GIL, as each step calls it.
//!
//! A dict numbers the states, so Python's own hashing and equality decide which are the same,
//! and an exception in either comes out like any other.

use bfs01::{Hashed, Moves, Query};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyInt, PyList, PyTuple};

use crate::errors::Raise;
use crate::interrupt::Interrupt;
use crate::path::Path;
use crate::query::{Nodes, Request};

#[pyclass(frozen, module = "bfs01._core")]
pub struct Implicit {
    moves: Py<PyAny>,
    /// Checks a move that is not plainly right: returns it mended, or raises.
    check_move: Py<PyAny>,
    max_states: usize,
    numbers: Py<PyDict>,
    states: Py<PyList>,
}

impl Implicit {
    fn state<'py>(&self, py: Python<'py>, number: i64) -> PyResult<Bound<'py, PyAny>> {
        self.states.bind(py).get_item(number as usize)
    }

    fn moves_from(&self, py: Python<'_>, number: i64) -> PyResult<Vec<(i64, u32)>> {
        let state = self.state(py, number)?;
        let mut moves = Vec::new();
        for given in self.moves.bind(py).call1((&state,))?.try_iter()? {
            // The function may be written in C, and then nothing else would notice Ctrl-C.
            py.check_signals()?;
            let given = given?;
            let (next, cost) = match plain_move(&given) {
                Some(plain) => plain,
                None => self.check_move.bind(py).call1((&state, given))?.extract()?,
            };
            moves.push((self.number(&next)?, cost));
        }
        Ok(moves)
    }

    fn space(&self, py: Python<'_>) -> Hashed<i64, impl Moves<i64>> {
        Hashed::fallible(move |&number: &i64| self.moves_from(py, number))
            .max_states(self.max_states)
    }
}

#[pymethods]
impl Implicit {
    #[new]
    fn new(
        py: Python<'_>,
        moves: Py<PyAny>,
        check_move: Py<PyAny>,
        max_states: Option<usize>,
    ) -> Self {
        let (numbers, states) = (PyDict::new(py).unbind(), PyList::empty(py).unbind());
        Self { moves, check_move, max_states: max_states.unwrap_or(usize::MAX), numbers, states }
    }

    fn number(&self, state: &Bound<'_, PyAny>) -> PyResult<i64> {
        let (numbers, states) = (self.numbers.bind(state.py()), self.states.bind(state.py()));
        if let Some(number) = numbers.get_item(state)? {
            return number.extract();
        }
        let number = states.len() as i64;
        numbers.set_item(state, number)?;
        states.append(state)?;
        Ok(number)
    }

    fn states<'py>(&self, py: Python<'py>, numbers: Nodes) -> PyResult<Vec<Bound<'py, PyAny>>> {
        numbers.as_slice().iter().map(|&number| self.state(py, number)).collect()
    }

    fn path(
        &self,
        py: Python<'_>,
        query: Request,
        goal: Bound<'_, PyAny>,
        any_path: bool,
    ) -> PyResult<Option<Path>> {
        let is_goal = |&number: &i64| goal.call1((self.state(py, number)?,))?.is_truthy();
        let path = answer(py, &query, |query| {
            self.space(py).path_where(&if any_path { query.any_path() } else { query }, is_goal)
        })?;
        Ok(path.map(Path))
    }

    fn distances<'py>(&self, py: Python<'py>, query: Request) -> PyResult<Bound<'py, PyDict>> {
        let distances = PyDict::new(py);
        for (&number, cost) in answer(py, &query, |query| self.space(py).distances(&query))?.iter()
        {
            distances.set_item(self.state(py, number)?, cost)?;
        }
        Ok(distances)
    }
}

fn answer<T>(
    py: Python<'_>,
    request: &Request,
    verb: impl FnOnce(Query<i64>) -> bfs01::Result<T>,
) -> PyResult<T> {
    let interrupt = Interrupt::new();
    let outcome = verb(request.query(|number| number, &interrupt));
    interrupt.finish(py)?;
    outcome.map_err(Raise::raise)
}

/// A tuple of a state and an int that is a valid cost.
fn plain_move<'py>(given: &Bound<'py, PyAny>) -> Option<(Bound<'py, PyAny>, u32)> {
    let (state, cost): (_, Bound<PyInt>) = given.cast::<PyTuple>().ok()?.extract().ok()?;
    Some((state, cost.extract().ok()?))
}
