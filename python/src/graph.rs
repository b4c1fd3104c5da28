//! Graphs, whose nodes are numbered already.

use std::sync::Arc;

use bfs01::{GraphBuilder, GraphIndex, GraphPayFor};
use numpy::{Element, PyArray1, PyReadonlyArray1, PyReadwriteArray1};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::arrays::{self, Array};
use crate::dense::DenseSpace;
use crate::path::Path;
use crate::query::{self, Nodes, Request};
use crate::space::Numbered;
use crate::threads;

const MODELS: [(&str, GraphPayFor); 3] = [
    ("edges", GraphPayFor::Edges),
    ("reversals", GraphPayFor::Reversals),
    ("changes", GraphPayFor::Changes),
];

impl Numbered for bfs01::Graph {
    type State = u32;

    fn state(&self, number: i64) -> u32 {
        number.try_into().unwrap_or(u32::MAX)
    }

    fn number(&self, node: u32) -> i64 {
        node.into()
    }

    fn size(&self) -> usize {
        self.len() + self.edge_count()
    }
}

/// How two arrays of node numbers list the edges.
#[derive(Clone, Copy)]
enum Layout {
    Columns,
    Csr,
}

type Column<'py> = Bound<'py, PyArray1<u32>>;

#[pyclass(frozen, extends = DenseSpace, module = "bfs01._core")]
pub struct Graph(Arc<bfs01::Graph>);

impl Graph {
    pub fn holding(py: Python<'_>, graph: bfs01::Graph) -> PyResult<Bound<'_, Self>> {
        let graph = Arc::new(graph);
        Bound::new(py, DenseSpace::over(graph.clone(), &[graph.len()]).add_subclass(Self(graph)))
    }

    fn build<'py>(
        builder: GraphBuilder,
        layout: Layout,
        ends: [&Array<'py>; 2],
        values: Option<PyReadonlyArray1<'py, u32>>,
    ) -> PyResult<Bound<'py, Self>> {
        let values = values.as_ref().map(|values| values.as_slice()).transpose()?;
        let graph = if ends[0].is_instance_of::<PyArray1<i32>>() {
            build_from::<i32>(builder, layout, ends, values)
        } else {
            build_from::<i64>(builder, layout, ends, values)
        };
        Self::holding(ends[0].py(), graph?)
    }

    fn nodes(&self, numbers: &Nodes) -> Vec<u32> {
        numbers.as_slice().iter().map(|&number| self.0.state(number)).collect()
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
        directed: bool,
        pay_for: &str,
    ) -> PyResult<Bound<'py, Self>> {
        Self::build(
            builder(nodes, directed, pay_for)?,
            Layout::Columns,
            [&sources, &targets],
            values,
        )
    }

    #[staticmethod]
    fn from_csr<'py>(
        nodes: usize,
        offsets: Array<'py>,
        targets: Array<'py>,
        values: Option<PyReadonlyArray1<'py, u32>>,
        directed: bool,
        pay_for: &str,
    ) -> PyResult<Bound<'py, Self>> {
        Self::build(builder(nodes, directed, pay_for)?, Layout::Csr, [&offsets, &targets], values)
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

    fn edges<'py>(&self, py: Python<'py>) -> (Column<'py>, Column<'py>, Column<'py>) {
        let (from, to, values): (Vec<_>, Vec<_>, Vec<_>) = py.detach(|| self.0.edges().collect());
        [from, to, values].map(|column| PyArray1::from_vec(py, column)).into()
    }

    fn tree<'py>(
        &self,
        py: Python<'py>,
        query: Request,
    ) -> PyResult<(Array<'py>, Array<'py>, Array<'py>)> {
        let tree = threads::run(py, self.0.size(), |interrupt| {
            self.0.tree(&self.0.query(&query, interrupt))
        })?;
        let ((distances, predecessors, nearest), shape) = (tree.into_parts(), [self.0.len()]);
        Ok((
            arrays::totals(py, distances.into_values(), &shape)?,
            arrays::shaped(py, predecessors, &shape)?,
            arrays::shaped(py, nearest, &shape)?,
        ))
    }

    fn rows<'py>(
        &self,
        py: Python<'py>,
        sources: Nodes,
        max_cost: Option<u64>,
    ) -> PyResult<Array<'py>> {
        let sources = self.nodes(&sources);
        let rows = threads::run(py, self.0.size().saturating_mul(sources.len()), |interrupt| {
            self.0.rows(&sources, &query::options(max_cost, interrupt))
        })?;
        arrays::totals(py, rows.into_values(), &[sources.len(), self.0.len()])
    }

    fn fill_rows(
        &self,
        py: Python<'_>,
        sources: Nodes,
        max_cost: Option<u64>,
        mut matrix: PyReadwriteArray1<'_, f64>,
    ) -> PyResult<()> {
        let (sources, matrix) = (self.nodes(&sources), matrix.as_slice_mut()?);
        threads::run(py, self.0.size().saturating_mul(sources.len()), |interrupt| {
            self.0.fill_rows(&sources, &query::options(max_cost, interrupt), matrix)
        })
    }

    fn flips(&self, path: &Path) -> Vec<(u32, u32)> {
        self.0.flips(&path.over(|number| self.0.state(number)))
    }

    fn legs<'py>(&self, py: Python<'py>, path: &Path) -> Vec<(u32, Bound<'py, PyArray1<i64>>)> {
        let legs = self.0.legs(&path.over(|number| self.0.state(number)));
        let numbers =
            |stations: &[u32]| PyArray1::from_iter(py, stations.iter().map(|&node| node.into()));
        legs.iter().map(|leg| (leg.line(), numbers(leg.stations()))).collect()
    }
}

fn builder(nodes: usize, directed: bool, pay_for: &str) -> PyResult<GraphBuilder> {
    let Some(&(_, model)) = MODELS.iter().find(|model| model.0 == pay_for) else {
        return Err(PyValueError::new_err(format!(
            "pay_for is edges, reversals or changes, not {pay_for:?}"
        )));
    };
    Ok(bfs01::Graph::builder(nodes).directed(directed).pay_for(model))
}

fn build_from<I: GraphIndex + Element>(
    builder: GraphBuilder,
    layout: Layout,
    [first, second]: [&Array<'_>; 2],
    values: Option<&[u32]>,
) -> PyResult<bfs01::Graph> {
    let py = first.py();
    let (first, second): (PyReadonlyArray1<I>, PyReadonlyArray1<I>) =
        (first.extract()?, second.extract()?);
    let (first, second) = (first.as_slice()?, second.as_slice()?);
    threads::run(py, first.len() + second.len(), |_| match layout {
        Layout::Columns => builder.build_columns(first, second, values),
        Layout::Csr => builder.build_csr(first, second, values),
    })
}
