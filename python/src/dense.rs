//! The verbs whose answer is an array over all the nodes, which grids and graphs share.

use std::sync::Arc;

use bfs01::{Claim, Distances, Error, Result};
use pyo3::prelude::*;

use crate::arrays::{self, Array};
use crate::interrupt::Interrupt;
use crate::query::Request;
use crate::space::{Numbered, Space, Verbs};
use crate::threads;

pub trait Dense: Send + Sync {
    fn distances(
        &self,
        request: &Request,
        verify: bool,
        interrupt: &Interrupt,
    ) -> Result<Distances>;
    fn nearest(&self, request: &Request, interrupt: &Interrupt) -> Result<Vec<i32>>;
    fn corridor(&self, request: &Request, interrupt: &Interrupt) -> Result<Option<Vec<bool>>>;
    fn kernel(&self) -> &'static str;
}

macro_rules! forward_dense_verbs {
    ($($space:ty),*) => {$(
        impl Dense for $space {
            fn distances(&self, request: &Request, verify: bool, interrupt: &Interrupt) -> Result<Distances> {
                let query = self.query(request, interrupt);
                let distances = <$space>::distances(self, &query)?;
                if verify {
                    self.verify(&query, Claim::Distances(&distances))?;
                }
                Ok::<_, Error>(distances)
            }
            fn nearest(&self, request: &Request, interrupt: &Interrupt) -> Result<Vec<i32>> {
                <$space>::nearest(self, &self.query(request, interrupt))
            }
            fn corridor(&self, request: &Request, interrupt: &Interrupt) -> Result<Option<Vec<bool>>> {
                <$space>::corridor(self, &self.query(request, interrupt))
            }
            fn kernel(&self) -> &'static str {
                <$space>::kernel(self)
            }
        }
    )*};
}

forward_dense_verbs!(bfs01::Grid, bfs01::Graph);

#[pyclass(frozen, subclass, extends = Space, module = "bfs01._core")]
pub struct DenseSpace {
    space: Arc<dyn Dense>,
    shape: Vec<usize>,
    size: usize,
}

impl DenseSpace {
    /// The base classes of a grid or a graph whose arrays have `shape`.
    pub fn over(
        space: Arc<impl Dense + Verbs + 'static>,
        shape: &[usize],
    ) -> PyClassInitializer<Self> {
        let (shape, size) = (shape.to_vec(), space.size());
        PyClassInitializer::from(Space(space.clone())).add_subclass(Self { space, shape, size })
    }
}

#[pymethods]
impl DenseSpace {
    #[getter]
    fn kernel(&self) -> &'static str {
        self.space.kernel()
    }

    fn distances<'py>(
        &self,
        py: Python<'py>,
        query: Request,
        verify: bool,
    ) -> PyResult<Array<'py>> {
        let distances = threads::run(py, self.size, |interrupt| {
            self.space.distances(&query, verify, interrupt)
        })?;
        arrays::totals(py, distances.into_values(), &self.shape)
    }

    fn nearest<'py>(&self, py: Python<'py>, query: Request) -> PyResult<Array<'py>> {
        let nearest =
            threads::run(py, self.size, |interrupt| self.space.nearest(&query, interrupt))?;
        arrays::shaped(py, nearest, &self.shape)
    }

    fn corridor<'py>(&self, py: Python<'py>, query: Request) -> PyResult<Option<Array<'py>>> {
        let mask = threads::run(py, self.size, |interrupt| self.space.corridor(&query, interrupt))?;
        mask.map(|mask| arrays::shaped(py, mask, &self.shape)).transpose()
    }
}
