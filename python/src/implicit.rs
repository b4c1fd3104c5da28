//! States that a Python function makes up. These searches keep the GIL, as each step calls it.
//!
//! A dict gives the states their ids, so Python's own hashing and equality decide which are the
//! same, and an exception in either comes out like any other.

use std::sync::Arc;

use bfs01::{Claim, Error, Query, Space, Verbs};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyInt, PyList, PyTuple};

use crate::arrays::collected;
use crate::errors::Failure;
use crate::path::Path;
use crate::query::Request;

#[pyclass(frozen, module = "bfs01._core")]
#[derive(Clone)]
pub struct Implicit(Arc<Parts>);

struct Parts {
    moves: Py<PyAny>,
    /// Checks a move that is not plainly right: returns it mended, or raises.
    check_move: Py<PyAny>,
    max_states: usize,
    ids: Py<PyDict>,
    states: Py<PyList>,
}

impl Implicit {
    fn moves_from(&self, py: Python<'_>, id: u32, mut each: impl FnMut(u32, u32)) -> PyResult<()> {
        let state = self.state(py, id.into())?;
        for given in self.0.moves.bind(py).call1((&state,))?.try_iter()? {
            // The function may be written in C, and then nothing else would notice Ctrl-C.
            py.check_signals()?;
            let given = given?;
            let (next, cost) = match plain_move(&given) {
                Some(plain) => plain,
                None => self.0.check_move.bind(py).call1((&state, given))?.extract()?,
            };
            each(self.number(&next)?, cost);
        }
        Ok(())
    }

    fn state<'py>(&self, py: Python<'py>, number: i64) -> PyResult<Bound<'py, PyAny>> {
        self.0.states.bind(py).get_item(number as usize)
    }
}

impl Space for Implicit {
    type Node = i64;
    const GROWS: bool = true;

    fn nodes(&self) -> usize {
        Python::attach(|py| self.0.states.bind(py).len())
    }

    fn id(&self, &number: &i64) -> bfs01::Result<u32> {
        Ok(number as u32)
    }

    fn node(&self, id: u32) -> i64 {
        id.into()
    }

    fn moves(&self, from: u32, each: impl FnMut(u32, u32)) -> bfs01::Result<()> {
        Python::attach(|py| self.moves_from(py, from, each)).map_err(|e| Error::Callback(e.into()))
    }

    fn describe(&self, id: u32) -> String {
        let state =
            Python::attach(|py| Ok::<_, PyErr>(self.state(py, id.into())?.repr()?.to_string()));
        format!("state {}", state.unwrap_or_else(|_| id.to_string()))
    }

    fn state_limit(&self) -> usize {
        self.0.max_states
    }
}

/// The same states, searched by A*.
struct Guided<'a, 'py> {
    space: &'a Implicit,
    /// Gives a whole number that fits 64 bits, or raises.
    estimate: Bound<'py, PyAny>,
}

impl Space for Guided<'_, '_> {
    type Node = i64;
    const GROWS: bool = true;
    const GUIDED: bool = true;

    fn nodes(&self) -> usize {
        self.space.nodes()
    }

    fn id(&self, number: &i64) -> bfs01::Result<u32> {
        self.space.id(number)
    }

    fn node(&self, id: u32) -> i64 {
        self.space.node(id)
    }

    fn moves(&self, from: u32, each: impl FnMut(u32, u32)) -> bfs01::Result<()> {
        self.space.moves(from, each)
    }

    fn describe(&self, id: u32) -> String {
        self.space.describe(id)
    }

    fn state_limit(&self) -> usize {
        self.space.state_limit()
    }

    fn estimate(&self, id: u32) -> bfs01::Result<u64> {
        let state = self.space.state(self.estimate.py(), id.into());
        let left = state.and_then(|state| self.estimate.call1((state,))?.extract());
        left.map_err(|error| Error::Callback(error.into()))
    }
}

fn find_path(
    space: &impl Space<Node = i64>,
    query: &Query<i64>,
    is_goal: impl Fn(&i64) -> PyResult<bool> + Copy,
    verify: bool,
) -> Result<Option<Path>, Failure> {
    let path = space.path_where(query, is_goal)?;
    verify.then(|| space.verify_where(query, is_goal, Claim::Path(path.as_ref()))).transpose()?;
    Ok(path.map(Path))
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
        let (ids, states) = (PyDict::new(py).unbind(), PyList::empty(py).unbind());
        let max_states = max_states.unwrap_or(usize::MAX);
        Self(Arc::new(Parts { moves, check_move, max_states, ids, states }))
    }

    /// The states met so far, by number.
    #[getter(states)]
    fn met(&self) -> &Py<PyList> {
        &self.0.states
    }

    fn number(&self, state: &Bound<'_, PyAny>) -> PyResult<u32> {
        let py = state.py();
        let (ids, states) = (self.0.ids.bind(py), self.0.states.bind(py));
        if let Some(id) = ids.get_item(state)? {
            return id.extract();
        }
        // Python makes the int, so that running out of memory is an exception.
        let id = states.call_method0(intern!(py, "__len__"))?;
        ids.set_item(state, &id)?;
        states.append(state)?;
        id.extract()
    }

    #[pyo3(name = "path")]
    fn path_to(
        &self,
        py: Python<'_>,
        query: Request,
        goal: Bound<'_, PyAny>,
        estimate: Option<Bound<'_, PyAny>>,
        any_path: bool,
        verify: bool,
    ) -> Result<Option<Path>, Failure> {
        let is_goal = |&number: &i64| goal.call1((self.state(py, number)?,))?.is_truthy();
        let query = query.query(|number| number);
        let query = if any_path { query.any_path() } else { query };
        match estimate {
            Some(estimate) => find_path(&Guided { space: self, estimate }, &query, is_goal, verify),
            None => find_path(self, &query, is_goal, verify),
        }
    }

    #[pyo3(name = "tradeoffs")]
    fn tradeoffs_to(&self, query: Request, goal: Bound<'_, PyAny>) -> Result<Vec<Path>, Failure> {
        let is_goal = |&number: &i64| goal.call1((self.state(goal.py(), number)?,))?.is_truthy();
        let paths = self.tradeoffs_where(&query.query(|number| number), is_goal)?;
        collected(paths.into_iter().map(Path))
    }

    #[pyo3(name = "reach")]
    fn in_order(&self, query: Request) -> Result<Reach, Failure> {
        Ok(Reach(bfs01::Reach::new(self.clone(), &query.query(|number| number))?))
    }
}

/// The number and the cost of each state, cheapest first.
#[pyclass(module = "bfs01._core")]
pub struct Reach(bfs01::Reach<Implicit>);

#[pymethods]
impl Reach {
    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__(&mut self) -> Result<Option<(i64, u64)>, Failure> {
        Ok(self.0.next().transpose()?)
    }
}

/// A tuple of a state and an int that is a valid cost.
fn plain_move<'py>(given: &Bound<'py, PyAny>) -> Option<(Bound<'py, PyAny>, u32)> {
    let (state, cost): (_, Bound<PyInt>) = given.cast::<PyTuple>().ok()?.extract().ok()?;
    Some((state, cost.extract().ok()?))
}
