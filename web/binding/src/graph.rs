//! Building a graph, and the verb that only graphs have.

use std::rc::Rc;

use bfs01::{Graph, GraphBuilder, GraphPayFor};
use js_sys::{Float64Array, Uint32Array};
use wasm_bindgen::prelude::*;

use crate::adapter::AnySpace;
use crate::arrays::{self, Totals};
use crate::failure::{Failure, Result};
use crate::query::Request;
use crate::space::Space;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "import('../boundary.js').GraphPlan")]
    pub type GraphPlan;

    #[wasm_bindgen(method, getter)]
    fn nodes(this: &GraphPlan) -> usize;
    #[wasm_bindgen(method, getter, js_name = from)]
    fn starts(this: &GraphPlan) -> Uint32Array;
    #[wasm_bindgen(method, getter, js_name = to)]
    fn ends(this: &GraphPlan) -> Uint32Array;
    #[wasm_bindgen(method, getter)]
    fn values(this: &GraphPlan) -> Option<Uint32Array>;
    #[wasm_bindgen(method, getter)]
    fn directed(this: &GraphPlan) -> bool;
    #[wasm_bindgen(method, getter, js_name = payFor)]
    fn pay_for(this: &GraphPlan) -> String;
    #[wasm_bindgen(method, getter)]
    fn lengths(this: &GraphPlan) -> Option<Float64Array>;
    #[wasm_bindgen(method, getter)]
    fn walking(this: &GraphPlan) -> Option<u32>;
}

#[wasm_bindgen]
impl Space {
    pub fn graph(plan: &GraphPlan) -> Result<Space> {
        let pay_for = match &*plan.pay_for() {
            "reversals" => GraphPayFor::Reversals,
            "changes" => GraphPayFor::Changes,
            _ => GraphPayFor::Edges,
        };
        let (starts, ends) = (arrays::words(&plan.starts())?, arrays::words(&plan.ends())?);
        let values = plan.values().as_ref().map(arrays::words).transpose()?;
        let builder = Graph::builder(plan.nodes()).directed(plan.directed()).pay_for(pay_for);
        let builder =
            plan.walking().into_iter().fold(builder.keep_order(true), GraphBuilder::walking);
        let graph = match plan.lengths().as_ref().map(arrays::numbers).transpose()? {
            Some(lengths) => builder.build_measured(&starts, &ends, values.as_deref(), &lengths)?,
            None => builder.build_columns(&starts, &ends, values.as_deref())?,
        };
        Ok(Space::holding(AnySpace::Graph(Rc::new(graph))))
    }

    pub fn rows(&self, sources: &Uint32Array, options: &Request) -> Result<Totals> {
        let AnySpace::Graph(graph) = self.any() else {
            return Err(Failure::new("invalid", "only a graph has rows"));
        };
        arrays::distances(&graph.rows(&arrays::words(sources)?, &options.query(&**graph)?)?)
    }
}
