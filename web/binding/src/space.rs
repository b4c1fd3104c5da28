//! The verbs of every space, each written once.

use std::ops::ControlFlow;

use bfs01::{Claim, Verbs};
use js_sys::{Array, Float64Array, Int32Array, Uint8Array};
use wasm_bindgen::prelude::*;

use crate::adapter::{AnySpace, with_adapter};
use crate::arrays::{self, Totals, exact};
use crate::failure::Result;
use crate::query::{self, Request};
use crate::results::{self, PathFields};

#[wasm_bindgen]
pub struct Space(AnySpace);

impl Space {
    pub fn holding(space: AnySpace) -> Self {
        Self(space)
    }

    pub fn any(&self) -> &AnySpace {
        &self.0
    }
}

#[wasm_bindgen]
impl Space {
    pub fn cost(&self, request: &Request) -> Result<Option<f64>> {
        with_adapter!(&self.0, |space| {
            let query = request.query(space)?;
            let cost = Verbs::cost(space, &query)?;
            if request.verify() {
                Verbs::verify(space, &query, Claim::Cost(cost))?;
            }
            cost.map(exact).transpose()
        })
    }

    pub fn path(&self, request: &Request) -> Result<Option<PathFields>> {
        with_adapter!(&self.0, |space| {
            let query = request.query(space)?;
            let path = Verbs::path(space, &query)?;
            if request.verify() {
                Verbs::verify(space, &query, Claim::Path(path.as_ref()))?;
            }
            path.map(|path| results::path(space, &path)).transpose()
        })
    }

    #[wasm_bindgen(unchecked_return_type = "import('../boundary.js').PathFields[]")]
    pub fn tradeoffs(&self, request: &Request) -> Result<Array> {
        with_adapter!(&self.0, |space| {
            let paths = Verbs::tradeoffs(space, &request.query(space)?)?;
            paths.iter().map(|path| results::path(space, path)).collect()
        })
    }

    pub fn costs(&self, ends: &Float64Array, options: &Request) -> Result<Totals> {
        let costs = with_adapter!(&self.0, |space| {
            Verbs::costs(space, &query::pairs(space, ends)?, &options.query(space)?)?
        });
        arrays::totals(costs.iter().copied())
    }

    #[wasm_bindgen(unchecked_return_type = "(import('../boundary.js').PathFields | undefined)[]")]
    pub fn paths(&self, ends: &Float64Array, options: &Request) -> Result<Array> {
        with_adapter!(&self.0, |space| {
            let paths = Verbs::paths(space, &query::pairs(space, ends)?, &options.query(space)?)?;
            let fields = |path: Option<_>| path.map(|path| results::path(space, &path)).transpose();
            paths.into_iter().map(|path| fields(path).map(JsValue::from)).collect()
        })
    }

    pub fn distances(&self, request: &Request) -> Result<Totals> {
        with_adapter!(&self.0, |space| {
            let query = request.query(space)?;
            let distances = Verbs::distances(space, &query)?;
            if request.verify() {
                Verbs::verify(space, &query, Claim::Distances(&distances))?;
            }
            arrays::distances(&distances)
        })
    }

    pub fn nearest(&self, request: &Request) -> Result<Int32Array> {
        let nearest =
            with_adapter!(&self.0, |space| Verbs::nearest(space, &request.query(space)?)?);
        Ok(nearest[..].into())
    }

    pub fn corridor(&self, request: &Request, slack: f64) -> Result<Option<Uint8Array>> {
        let inside = with_adapter!(&self.0, |space| {
            Verbs::corridor_with_slack(space, &request.query(space)?, slack as u64)?
        });
        Ok(inside.map(arrays::flags_of))
    }

    /// The first `most` events.
    #[wasm_bindgen(unchecked_return_type = "import('../boundary.js').EventFields[]")]
    pub fn explain(&self, request: &Request, most: u32) -> Result<Array> {
        let (mut events, mut outcome) = (Array::new(), Ok(()));
        with_adapter!(&self.0, |space| Verbs::explain(space, &request.query(space)?, |event| {
            outcome = results::event(space, event).map(|fields| events.extend(fields));
            if outcome.is_ok() && events.length() < most {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        })?);
        outcome.map(|()| events)
    }
}
