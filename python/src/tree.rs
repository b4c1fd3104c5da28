//! The routes from one search.

use bfs01::Values;
use pyo3::prelude::*;

use crate::adapter::{Adapter, AnySpace, with_adapter};
use crate::arrays::{Array, Index, copied};
use crate::path::Path;
use crate::threads::{self, SHORT};

#[pyclass(frozen, module = "bfs01._core")]
pub struct Tree {
    pub space: AnySpace,
    pub tree: bfs01::Tree,
    pub index: Index,
}

#[pymethods]
impl Tree {
    /// The distances, predecessors and nearest sources: copies, as users may write to them.
    fn arrays<'py>(&self, py: Python<'py>) -> PyResult<[Array<'py>; 3]> {
        let copy = |ids: &[i32]| self.index.array(py, copied(ids)?);
        let distances = match self.tree.distances().values() {
            Values::I32(values) => copy(values),
            Values::I64(values) => self.index.array(py, copied(values)?),
        };
        Ok([distances?, copy(self.tree.predecessors())?, copy(self.tree.nearest())?])
    }

    /// Not for the number line, whose ids are gone with the search that gave them.
    fn path(&self, py: Python<'_>, node: i64) -> PyResult<Option<Path>> {
        with_adapter!(&self.space, |on| threads::run(py, SHORT, |_| {
            let path = self.tree.path(&on.space(), &on.node_at(node))?;
            path.map(|path| Path::of(path, &**on)).transpose()
        }))
    }
}
