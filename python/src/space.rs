//! The verbs of every space, each written once.

use std::ops::ControlFlow;

use bfs01::{Claim, Query, Verbs};
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::adapter::{Adapter, AnySpace, with_adapter};
use crate::arrays::{self, Array, Index, collected};
use crate::errors::Failure;
use crate::events::{self, EventFields};
use crate::path::Path;
use crate::query::{self, Nodes, Request};
use crate::regions::Regions;
use crate::threads::{self, SHORT};
use crate::tree::Tree;

#[pyclass(frozen, subclass, module = "bfs01._core")]
pub struct Space(pub AnySpace);

#[pymethods]
impl Space {
    fn cost(&self, py: Python<'_>, query: Request, verify: bool) -> PyResult<Option<u64>> {
        with_adapter!(&self.0, |on| ask(py, &**on, &query, verify, |query| {
            let cost = on.space().cost(&query)?;
            verify.then(|| on.space().verify(&query, Claim::Cost(cost))).transpose()?;
            Ok(cost)
        }))
    }

    fn path(
        &self,
        py: Python<'_>,
        query: Request,
        any_path: bool,
        or_closest: bool,
        verify: bool,
    ) -> PyResult<Option<Path>> {
        with_adapter!(&self.0, |on| ask(py, &**on, &query, verify, |query| {
            let query = if any_path { query.any_path() } else { query };
            let query = if or_closest { query.or_closest() } else { query };
            let path = on.space().path(&query)?;
            verify.then(|| on.space().verify(&query, Claim::Path(path.as_ref()))).transpose()?;
            path.map(|path| Path::of(path, &**on)).transpose()
        }))
    }

    fn costs<'py>(
        &self,
        py: Python<'py>,
        sources: Nodes,
        targets: Nodes,
        max_cost: Option<u64>,
    ) -> PyResult<Array<'py>> {
        let ends = sources.iter().zip(&*targets);
        let costs = with_adapter!(&self.0, |on| {
            let pairs = collected(ends.map(|(&from, &to)| (on.node_at(from), on.node_at(to))))?;
            threads::run(py, on.size().saturating_mul(pairs.len()), |interrupt| {
                on.costs(&pairs, &query::options(max_cost, interrupt))
            })?
        });
        Index::Shape(vec![costs.len()]).totals(py, arrays::exported(&costs)?)
    }

    fn paths<'py>(
        &self,
        py: Python<'py>,
        sources: Nodes,
        targets: Nodes,
        max_cost: Option<u64>,
        or_closest: bool,
    ) -> PyResult<Bound<'py, PyList>> {
        let ends = sources.iter().zip(&*targets);
        with_adapter!(&self.0, |on| {
            let pairs = collected(ends.map(|(&from, &to)| (on.node_at(from), on.node_at(to))))?;
            let paths = threads::run(py, on.size().saturating_mul(pairs.len()), |interrupt| {
                let options = query::options(max_cost, interrupt);
                on.paths(&pairs, &if or_closest { options.or_closest() } else { options })
            })?;
            Path::list(py, paths, &**on)
        })
    }

    fn tradeoffs<'py>(&self, py: Python<'py>, query: Request) -> PyResult<Bound<'py, PyList>> {
        with_adapter!(&self.0, |on| {
            let paths = ask(py, &**on, &query, false, |query| Ok(on.space().tradeoffs(&query)?))?;
            Path::list(py, paths.into_iter().map(Some), &**on)
        })
    }

    fn matrix<'py>(
        &self,
        py: Python<'py>,
        regions: &Regions,
        max_cost: Option<u64>,
    ) -> PyResult<Array<'py>> {
        let (regions, size) = (&regions.0, with_adapter!(&self.0, |on| on.size()));
        let count = regions.labels().len();
        let matrix = threads::run(py, size.saturating_mul(count), |interrupt| match &self.0 {
            AnySpace::Grid(on) => on.matrix(regions, &query::options(max_cost, interrupt)),
            AnySpace::Board(on) => on.matrix(regions, &query::options(max_cost, interrupt)),
            AnySpace::Graph(on) => on.matrix(regions, &query::options(max_cost, interrupt)),
            AnySpace::Line(_) => unreachable!("the package gives the line no matrix"),
        })?;
        Index::Shape(vec![count; 2]).totals(py, matrix.into_values())
    }

    fn distances<'py>(
        &self,
        py: Python<'py>,
        query: Request,
        verify: bool,
    ) -> PyResult<Array<'py>> {
        let (distances, index) =
            with_adapter!(&self.0, |on| ask(py, &**on, &query, true, |query| {
                let space = on.space();
                let distances = space.distances(&query)?;
                verify.then(|| space.verify(&query, Claim::Distances(&distances))).transpose()?;
                Ok((distances, index(&**on, &space)?))
            }))?;
        index.totals(py, distances.into_values())
    }

    fn nearest<'py>(&self, py: Python<'py>, query: Request) -> PyResult<Array<'py>> {
        let (nearest, index) =
            with_adapter!(&self.0, |on| ask(py, &**on, &query, true, |query| {
                let space = on.space();
                Ok((space.nearest(&query)?, index(&**on, &space)?))
            }))?;
        index.array(py, nearest)
    }

    fn corridor<'py>(
        &self,
        py: Python<'py>,
        query: Request,
        slack: u64,
    ) -> PyResult<Option<Array<'py>>> {
        let (inside, index) = with_adapter!(&self.0, |on| ask(py, &**on, &query, true, |query| {
            let space = on.space();
            Ok((space.corridor_with_slack(&query, slack)?, index(&**on, &space)?))
        }))?;
        inside.map(|inside| index.array(py, inside)).transpose()
    }

    fn tree(&self, py: Python<'_>, query: Request, reverse: bool) -> PyResult<Tree> {
        let (tree, index) = with_adapter!(&self.0, |on| ask(py, &**on, &query, true, |query| {
            let space = on.space();
            let tree = if reverse { space.reverse_tree(&query) } else { space.tree(&query) };
            Ok((tree?, index(&**on, &space)?))
        }))?;
        Ok(Tree { space: self.0.clone(), tree, index })
    }

    fn explain(
        &self,
        py: Python<'_>,
        query: Request,
        max_events: usize,
    ) -> PyResult<Vec<EventFields>> {
        with_adapter!(&self.0, |on| ask(py, &**on, &query, false, |query| {
            let mut all = Vec::new();
            on.space().explain(&query, |event| {
                if all.len() == max_events {
                    all.push(events::CUT_SHORT);
                    return ControlFlow::Break(());
                }
                all.extend(events::fields(event, |&node| on.number_of(node)));
                ControlFlow::Continue(())
            })?;
            Ok(all)
        }))
    }
}

/// Runs `verb` without the GIL. Unless it `visits_all`, it may end after a few states.
pub fn ask<A: Adapter, T: Send>(
    py: Python<'_>,
    adapter: &A,
    request: &Request,
    visits_all: bool,
    verb: impl FnOnce(Query<A::Node>) -> Result<T, Failure> + Send,
) -> PyResult<T> {
    threads::run(py, if visits_all { adapter.size() } else { SHORT }, |interrupt| {
        verb(request.query(|number| adapter.node_at(number)).cancel_when(interrupt.check()))
    })
}

/// What the entries of an array that `space` has just given stand for.
fn index<A: Adapter, S: bfs01::Space<Node = A::Node>>(
    adapter: &A,
    space: &S,
) -> Result<Index, Failure> {
    if !S::GROWS {
        return Ok(Index::Shape(space.shape()));
    }
    collected((0..space.nodes() as u32).map(|id| adapter.number_of(space.node(id))))
        .map(Index::Numbers)
}
