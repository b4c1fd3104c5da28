//! A query as the package sends it, with each node as a number.

use std::ops::Deref;

use bfs01::{Mask, Query};
use numpy::{Element, PyReadonlyArray1};
use pyo3::prelude::*;
use pyo3::types::PyInt;

use crate::arrays::collected;
use crate::errors::Failure;
use crate::interrupt::Interrupt;
use crate::regions::Regions;

/// One integer or an array of them.
pub enum Integers<T> {
    One(T),
    Many(Vec<T>),
}

pub type Nodes = Integers<i64>;

impl<T> Deref for Integers<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        match self {
            Self::One(number) => std::slice::from_ref(number),
            Self::Many(numbers) => numbers,
        }
    }
}

// Not derived: the derived form builds an exception for each variant that it passes over.
impl<'py, T: Element + Copy + FromPyObjectOwned<'py>> FromPyObject<'_, 'py> for Integers<T> {
    type Error = PyErr;

    fn extract(given: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        if given.is_instance_of::<PyInt>() {
            return given.extract::<T>().map(Self::One).map_err(Into::into);
        }
        let array = given.extract::<PyReadonlyArray1<T>>()?;
        Ok(Self::Many(collected(array.as_array().iter().copied())?))
    }
}

/// A mask. It is made ahead of the call, so that NumPy's copy of the bits is gone by then.
#[pyclass(frozen, module = "bfs01._core")]
pub struct Bits(pub Mask);

#[pymethods]
impl Bits {
    /// The lowest bit comes first.
    #[new]
    fn new(len: usize, bits: PyReadonlyArray1<'_, u8>) -> PyResult<Self> {
        let word = |bytes: &[u8]| bytes.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte));
        let words = collected(bits.as_slice()?.chunks(8).map(word))?;
        Ok(Self(Mask::from_words(len, words).map_err(Failure::from)?))
    }
}

/// The sources or the targets.
enum Ends {
    Nodes(Nodes),
    Mask(Mask),
    Regions(bfs01::Regions),
}

impl<'py> FromPyObject<'_, 'py> for Ends {
    type Error = PyErr;

    fn extract(given: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        if given.is_instance_of::<Bits>() {
            return Ok(Self::Mask(given.cast::<Bits>()?.get().0.clone()));
        }
        if given.is_instance_of::<Regions>() {
            return Ok(Self::Regions(given.cast::<Regions>()?.get().0.clone()));
        }
        given.extract().map(Self::Nodes)
    }
}

/// Sources, targets, a starting cost for each source or one for all, and the cost limit.
pub struct Request(Ends, Option<Ends>, Option<Integers<u64>>, Option<u64>);

// Not derived: the derived form would turn a MemoryError into a TypeError.
impl<'py> FromPyObject<'_, 'py> for Request {
    type Error = PyErr;

    fn extract(given: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        let (sources, targets, start_costs, max_cost) = given.extract()?;
        Ok(Self(sources, targets, start_costs, max_cost))
    }
}

impl Request {
    /// The library's query, over the nodes that `node` gives for the numbers.
    pub fn query<N>(&self, node: impl Fn(i64) -> N) -> Query<N> {
        let Self(sources, targets, start_costs, max_cost) = self;
        let start_costs = start_costs.as_deref().unwrap_or(&[0]);
        let query = max_cost.iter().copied().fold(Query::new(), Query::max_cost);
        let query = match sources {
            Ends::Mask(mask) => query.source_mask_at(mask.clone(), start_costs[0]),
            Ends::Regions(regions) => query.source_regions(regions),
            Ends::Nodes(numbers) => (numbers.iter().zip(start_costs.iter().cycle()))
                .fold(query, |query, (&number, &cost)| query.source_at(node(number), cost)),
        };
        match targets {
            Some(Ends::Mask(mask)) => query.target_mask(mask.clone()),
            Some(Ends::Regions(regions)) => query.target_mask(regions.mask().clone()),
            Some(Ends::Nodes(numbers)) => query.targets(numbers.iter().map(|&number| node(number))),
            None => query,
        }
    }
}

/// A query with no ends, as the verbs for many searches take it.
pub fn options<N>(max_cost: Option<u64>, interrupt: &Interrupt) -> Query<N> {
    max_cost.into_iter().fold(Query::new().cancel_when(interrupt.check()), Query::max_cost)
}
