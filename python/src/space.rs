//! The verbs that grids, graphs and the number line share, written once.

use std::ops::ControlFlow;
use std::sync::Arc;

use bfs01::{Claim, Error, Event, Place, Query, Result, Values};
use pyo3::prelude::*;

use crate::arrays::{self, Array};
use crate::interrupt::Interrupt;
use crate::path::Path;
use crate::query::{self, Nodes, Request};
use crate::threads;

/// How Python's numbers stand for the states of one of the library's spaces.
pub trait Numbered: Send + Sync {
    type State: Copy;

    /// A number out of range gives a state out of range, which the library then refuses.
    fn state(&self, number: i64) -> Self::State;
    fn number(&self, state: Self::State) -> i64;
    /// About how many cells or arcs a search of everything touches.
    fn size(&self) -> usize;

    fn query(&self, request: &Request, interrupt: &Interrupt) -> Query<Self::State> {
        request.query(|number| self.state(number), interrupt)
    }
}

/// The library's verbs, which have the same names on each space but belong to no trait.
pub trait Verbs: Numbered {
    fn costs(
        &self,
        pairs: &[(Self::State, Self::State)],
        options: &Query<Self::State>,
    ) -> Result<Vec<Option<u64>>>;
    fn cost(&self, query: &Query<Self::State>) -> Result<Option<u64>>;
    fn path(&self, query: &Query<Self::State>) -> Result<Option<bfs01::Path<Self::State>>>;
    fn verify(&self, query: &Query<Self::State>, claim: Claim<'_, Self::State>) -> Result<()>;
    fn explain(
        &self,
        query: &Query<Self::State>,
        listener: Listener<'_, Self::State>,
    ) -> Result<()>;
}

type Listener<'a, S> = &'a mut dyn FnMut(Event<'_, S>) -> ControlFlow<()>;

macro_rules! forward_verbs {
    ($($space:ty),*) => {$(
        impl Verbs for $space {
            fn costs(&self, pairs: &[(Self::State, Self::State)], options: &Query<Self::State>) -> Result<Vec<Option<u64>>> {
                <$space>::costs(self, pairs, options)
            }
            fn cost(&self, query: &Query<Self::State>) -> Result<Option<u64>> {
                <$space>::cost(self, query)
            }
            fn path(&self, query: &Query<Self::State>) -> Result<Option<bfs01::Path<Self::State>>> {
                <$space>::path(self, query)
            }
            fn verify(&self, query: &Query<Self::State>, claim: Claim<'_, Self::State>) -> Result<()> {
                <$space>::verify(self, query, claim)
            }
            fn explain(&self, query: &Query<Self::State>, listener: Listener<'_, Self::State>) -> Result<()> {
                <$space>::explain(self, query, listener)
            }
        }
    )*};
}

forward_verbs!(bfs01::Grid, bfs01::Graph, bfs01::Line);

/// The same over numbers, so that one Python class can hold any space.
pub trait AnySpace: Send + Sync {
    fn cost(&self, py: Python<'_>, request: Request, verify: bool) -> PyResult<Option<u64>>;
    fn path(
        &self,
        py: Python<'_>,
        request: Request,
        any_path: bool,
        verify: bool,
    ) -> PyResult<Option<Path>>;
    fn costs(&self, py: Python<'_>, ends: [Nodes; 2], max_cost: Option<u64>) -> PyResult<Values>;
    fn explain(&self, py: Python<'_>, request: Request, max_events: usize) -> PyResult<Vec<Told>>;
}

impl<V: Verbs> AnySpace for V {
    fn cost(&self, py: Python<'_>, request: Request, verify: bool) -> PyResult<Option<u64>> {
        threads::run(py, size_of_search(self, verify), |interrupt| {
            let query = self.query(&request, interrupt);
            let cost = Verbs::cost(self, &query)?;
            if verify {
                self.verify(&query, Claim::Cost(cost))?;
            }
            Ok::<_, Error>(cost)
        })
    }

    fn path(
        &self,
        py: Python<'_>,
        request: Request,
        any_path: bool,
        verify: bool,
    ) -> PyResult<Option<Path>> {
        threads::run(py, size_of_search(self, verify), |interrupt| {
            let query = self.query(&request, interrupt);
            let query = if any_path { query.any_path() } else { query };
            let path = Verbs::path(self, &query)?;
            if verify {
                self.verify(&query, Claim::Path(path.as_ref()))?;
            }
            Ok::<_, Error>(path.map(|path| Path(path.map(|state| self.number(state)))))
        })
    }

    fn costs(&self, py: Python<'_>, ends: [Nodes; 2], max_cost: Option<u64>) -> PyResult<Values> {
        let [sources, targets] = ends.each_ref().map(Nodes::as_slice);
        threads::run(py, self.size().saturating_mul(sources.len()), |interrupt| {
            let pairs = sources.iter().zip(targets).map(|(&s, &t)| (self.state(s), self.state(t)));
            exported(&Verbs::costs(
                self,
                &Vec::from_iter(pairs),
                &query::options(max_cost, interrupt),
            )?)
        })
    }

    fn explain(&self, py: Python<'_>, request: Request, max_events: usize) -> PyResult<Vec<Told>> {
        threads::run(py, threads::SHORT, |interrupt| {
            let mut events = Vec::new();
            Verbs::explain(self, &self.query(&request, interrupt), &mut |event| {
                if events.len() == max_events {
                    events.push(("cut-short", None, None, None, None, None));
                    return ControlFlow::Break(());
                }
                events.extend(told(event, |&state| self.number(state)));
                ControlFlow::Continue(())
            })?;
            Ok::<_, Error>(events)
        })
    }
}

fn size_of_search(space: &impl Numbered, verify: bool) -> usize {
    if verify { space.size() } else { threads::SHORT }
}

/// -1 for no path, and 32 bits each unless a cost does not fit.
fn exported(costs: &[Option<u64>]) -> Result<Values> {
    fn all<T: TryFrom<u64> + From<i8>>(costs: &[Option<u64>]) -> Option<Vec<T>> {
        costs
            .iter()
            .map(|cost| cost.map_or(Some(T::from(-1)), |cost| cost.try_into().ok()))
            .collect()
    }
    all(costs).map(Values::I32).or_else(|| all(costs).map(Values::I64)).ok_or(Error::Overflow)
}

/// The fields of Python's `Event`: kind, node, total, step cost, place and deque.
type Told = (
    &'static str,
    Option<i64>,
    Option<u64>,
    Option<u32>,
    Option<&'static str>,
    Option<Vec<(i64, u64)>>,
);

fn told<S>(event: Event<'_, S>, number: impl Fn(&S) -> i64) -> Option<Told> {
    let about = |kind, state, total, step_cost, place| {
        (kind, Some(number(state)), total, step_cost, place, None)
    };
    Some(match event {
        Event::Source { state, cost, .. } => about("source", state, Some(cost), None, None),
        Event::Pop { state, cost, .. } => about("pop", state, Some(cost), None, None),
        Event::Found { state, cost, .. } => about("found", state, Some(cost), None, None),
        Event::Stale { state, .. } => about("stale", state, None, None, None),
        Event::Pass { to, step_cost, total, .. } => {
            about("pass", to, Some(total), Some(step_cost), None)
        }
        Event::OverLimit { to, step_cost, .. } => {
            about("over-limit", to, None, Some(step_cost), None)
        }
        Event::Relax { to, step_cost, total, place, .. } => {
            let place = match place {
                Place::Front => "front",
                Place::Back => "back",
                _ => "bucket",
            };
            about("relax", to, Some(total), Some(step_cost), Some(place))
        }
        Event::Deque { states, .. } => {
            let queued = states.iter().map(|(state, cost)| (number(state), *cost)).collect();
            ("deque", None, None, None, None, Some(queued))
        }
        _ => return None,
    })
}

#[pyclass(frozen, subclass, module = "bfs01._core")]
pub struct Space(pub Arc<dyn AnySpace>);

#[pymethods]
impl Space {
    fn cost(&self, py: Python<'_>, query: Request, verify: bool) -> PyResult<Option<u64>> {
        self.0.cost(py, query, verify)
    }

    fn path(
        &self,
        py: Python<'_>,
        query: Request,
        any_path: bool,
        verify: bool,
    ) -> PyResult<Option<Path>> {
        self.0.path(py, query, any_path, verify)
    }

    fn costs<'py>(
        &self,
        py: Python<'py>,
        sources: Nodes,
        targets: Nodes,
        max_cost: Option<u64>,
    ) -> PyResult<Array<'py>> {
        let shape = [sources.as_slice().len()];
        arrays::totals(py, self.0.costs(py, [sources, targets], max_cost)?, &shape)
    }

    fn explain(&self, py: Python<'_>, query: Request, max_events: usize) -> PyResult<Vec<Told>> {
        self.0.explain(py, query, max_events)
    }
}
