//! A query as the package sends it.

use bfs01::Query;
use js_sys::{Float64Array, Uint8Array};
use wasm_bindgen::prelude::*;

use crate::adapter::Adapter;
use crate::arrays::{self, collected};
use crate::failure::Result;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "import('../boundary.js').Request")]
    pub type Request;

    #[wasm_bindgen(method, getter)]
    fn sources(this: &Request) -> Option<Ends>;
    #[wasm_bindgen(method, getter)]
    fn targets(this: &Request) -> Option<Ends>;
    #[wasm_bindgen(method, getter, js_name = startCosts)]
    fn start_costs(this: &Request) -> Option<Float64Array>;
    #[wasm_bindgen(method, getter, js_name = maxCost)]
    fn max_cost(this: &Request) -> Option<f64>;
    #[wasm_bindgen(method, getter, js_name = anyPath)]
    fn any_path(this: &Request) -> bool;
    #[wasm_bindgen(method, getter, js_name = orClosest)]
    fn or_closest(this: &Request) -> bool;
    #[wasm_bindgen(method, getter)]
    pub fn verify(this: &Request) -> bool;

    /// A list of numbers, or a mask of bytes.
    type Ends;
}

impl Request {
    pub fn query<A: Adapter>(&self, space: &A) -> Result<Query<A::Node>> {
        let mut query = Query::new();
        if let Some(sources) = self.sources() {
            // One for each source, or one for all.
            let costs = self.start_costs().as_ref().map_or(Ok(vec![0.0]), arrays::numbers)?;
            query = match sources.dyn_ref::<Uint8Array>() {
                Some(mask) => query.source_mask_at(arrays::mask(mask)?, costs[0] as u64),
                None => (arrays::numbers(sources.unchecked_ref())?
                    .iter()
                    .zip(costs.iter().cycle()))
                .fold(query, |query, (&at, &cost)| query.source_at(space.end(at), cost as u64)),
            };
        }
        if let Some(targets) = self.targets() {
            query = match targets.dyn_ref::<Uint8Array>() {
                Some(mask) => query.target_mask(arrays::mask(mask)?),
                None => {
                    let numbers = arrays::numbers(targets.unchecked_ref())?;
                    query.targets(numbers.into_iter().map(|at| space.end(at)))
                }
            };
        }
        if let Some(max_cost) = self.max_cost() {
            query = query.max_cost(max_cost as u64);
        }
        if self.or_closest() {
            query = query.or_closest();
        }
        Ok(if self.any_path() { query.any_path() } else { query })
    }
}

/// The pairs of a batch, which come as a source, its target, the next source and so on.
pub fn pairs<A: Adapter>(space: &A, ends: &Float64Array) -> Result<Vec<(A::Node, A::Node)>> {
    let ends = arrays::numbers(ends)?;
    collected(ends.chunks_exact(2).map(|pair| (space.end(pair[0]), space.end(pair[1]))))
}
