//! Graphs, whose nodes are numbered already.

use std::sync::Arc;

use bfs01::{GraphBuilder, GraphIndex, GraphPayFor, Leg};
use numpy::{Element, PyArray1, PyReadonlyArray1, PyReadwriteArray1};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::adapter::{Adapter, AnySpace};
use crate::arrays::{Array, Index, array_of, collected};
use crate::errors::Failure;
use crate::path::Path;
use crate::query::{self, Nodes};
use crate::space::Space;
use crate::threads;

const MODELS: [(&str, GraphPayFor); 3] = [
    ("edges", GraphPayFor::Edges),
    ("reversals", GraphPayFor::Reversals),
    ("changes", GraphPayFor::Changes),
];

/// How two arrays of node numbers list the edges.
#[derive(Clone, Copy)]
enum SparseFormat<'a> {
    /// With the second measure, if there is one.
    Columns(Option<&'a [f64]>),
    Csr,
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct GraphModel {
    directed: bool,
    pay_for: String,
    walking: Option<u32>,
    keep_order: bool,
}

#[pyclass(frozen, extends = Space, module = "bfs01._core")]
pub struct Graph(Arc<bfs01::Graph>);

impl Graph {
    pub fn holding(py: Python<'_>, graph: bfs01::Graph) -> PyResult<Bound<'_, Self>> {
        let graph = Arc::new(graph);
        let space = PyClassInitializer::from(Space(AnySpace::Graph(graph.clone())));
        Bound::new(py, space.add_subclass(Self(graph)))
    }

    fn build<'py>(
        builder: GraphBuilder,
        format: SparseFormat<'_>,
        ends: [&Array<'py>; 2],
        values: Option<PyReadonlyArray1<'py, u32>>,
    ) -> PyResult<Bound<'py, Self>> {
        let values = values.as_ref().map(|values| values.as_slice()).transpose()?;
        let graph = if ends[0].is_instance_of::<PyArray1<i32>>() {
            build_from::<i32>(builder, format, ends, values)
        } else {
            build_from::<i64>(builder, format, ends, values)
        };
        Self::holding(ends[0].py(), graph?)
    }

    fn nodes(&self, numbers: &Nodes) -> Result<Vec<u32>, Failure> {
        collected(numbers.iter().map(|&number| self.0.node_at(number)))
    }
}

#[pymethods]
impl Graph {
    #[staticmethod]
    fn from_columns<'py>(
        nodes: usize,
        sources: Array<'py>,
        targets: Array<'py>,
        values: Option<PyReadonlyArray1<'py, u32>>,
        lengths: Option<PyReadonlyArray1<'py, f64>>,
        model: GraphModel,
    ) -> PyResult<Bound<'py, Self>> {
        let format = SparseFormat::Columns(lengths.as_ref().map(|it| it.as_slice()).transpose()?);
        Self::build(model.builder(nodes)?, format, [&sources, &targets], values)
    }

    #[staticmethod]
    fn from_csr<'py>(
        nodes: usize,
        offsets: Array<'py>,
        targets: Array<'py>,
        values: Option<PyReadonlyArray1<'py, u32>>,
        model: GraphModel,
    ) -> PyResult<Bound<'py, Self>> {
        Self::build(model.builder(nodes)?, SparseFormat::Csr, [&offsets, &targets], values)
    }

    #[getter]
    fn walking(&self) -> Option<u32> {
        self.0.walking()
    }

    #[getter]
    fn keeps_order(&self) -> bool {
        self.0.keeps_order()
    }

    #[getter]
    fn kernel(&self) -> &'static str {
        self.0.kernel()
    }

    #[getter]
    fn node_count(&self) -> usize {
        self.0.len()
    }

    #[getter]
    fn edge_count(&self) -> usize {
        self.0.edge_count()
    }

    #[getter]
    fn directed(&self) -> bool {
        self.0.is_directed()
    }

    #[getter]
    fn pay_for(&self) -> Option<&'static str> {
        MODELS.iter().find(|model| model.1 == self.0.pay_for()).map(|model| model.0)
    }

    fn edges<'py>(&self, py: Python<'py>) -> PyResult<(Array<'py>, Array<'py>, Array<'py>)> {
        let column = |field: fn((u32, u32, u32)) -> u32| array_of(py, self.0.edges().map(field));
        Ok((column(|edge| edge.0)?, column(|edge| edge.1)?, column(|edge| edge.2)?))
    }

    fn lengths<'py>(&self, py: Python<'py>) -> PyResult<Option<Array<'py>>> {
        self.0.lengths().map(|lengths| array_of(py, lengths.iter().copied())).transpose()
    }

    fn edges_of<'py>(&self, py: Python<'py>, path: &Path) -> PyResult<Array<'py>> {
        let path = path.over(|number| self.0.node_at(number))?;
        let edges = threads::run(py, threads::SHORT, |_| self.0.edges_of(&path))?;
        array_of(py, edges.into_iter().map(|edge| edge as i64))
    }

    fn rows<'py>(
        &self,
        py: Python<'py>,
        sources: Nodes,
        max_cost: Option<u64>,
    ) -> PyResult<Array<'py>> {
        let sources = self.nodes(&sources)?;
        let rows = threads::run(py, self.0.size().saturating_mul(sources.len()), |interrupt| {
            self.0.rows(&sources, &query::options(max_cost, interrupt))
        })?;
        Index::Shape(vec![sources.len(), self.0.len()]).totals(py, rows.into_values())
    }

    fn fill_rows(
        &self,
        py: Python<'_>,
        sources: Nodes,
        max_cost: Option<u64>,
        mut matrix: PyReadwriteArray1<'_, f64>,
    ) -> PyResult<()> {
        let (sources, matrix) = (self.nodes(&sources)?, matrix.as_slice_mut()?);
        threads::run(py, self.0.size().saturating_mul(sources.len()), |interrupt| {
            self.0.fill_rows(&sources, &query::options(max_cost, interrupt), matrix)
        })
    }

    /// The line of each leg, and its number of steps.
    fn legs<'py>(&self, py: Python<'py>, path: &Path) -> PyResult<(Array<'py>, Array<'py>)> {
        let legs = self.0.legs(&path.over(|number| self.0.node_at(number))?);
        Ok((array_of(py, legs.iter().map(Leg::line))?, array_of(py, legs.iter().map(Leg::steps))?))
    }
}

impl GraphModel {
    fn builder(&self, nodes: usize) -> PyResult<GraphBuilder> {
        let Some(&(_, model)) = MODELS.iter().find(|model| model.0 == self.pay_for) else {
            let message = format!("pay_for is edges, reversals or changes, not {:?}", self.pay_for);
            return Err(PyValueError::new_err(message));
        };
        let builder = bfs01::Graph::builder(nodes).directed(self.directed).pay_for(model);
        Ok(self
            .walking
            .into_iter()
            .fold(builder.keep_order(self.keep_order), GraphBuilder::walking))
    }
}

fn build_from<I: GraphIndex + Element>(
    builder: GraphBuilder,
    format: SparseFormat<'_>,
    [first, second]: [&Array<'_>; 2],
    values: Option<&[u32]>,
) -> PyResult<bfs01::Graph> {
    let py = first.py();
    let (first, second): (PyReadonlyArray1<I>, PyReadonlyArray1<I>) =
        (first.extract()?, second.extract()?);
    let (first, second) = (first.as_slice()?, second.as_slice()?);
    threads::run(py, first.len() + second.len(), |_| match format {
        SparseFormat::Columns(None) => builder.build_columns(first, second, values),
        SparseFormat::Columns(Some(by)) => builder.build_measured(first, second, values, by),
        SparseFormat::Csr => builder.build_csr(first, second, values),
    })
}
