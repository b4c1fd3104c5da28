//! Paths and events as plain objects over numbered nodes.

use bfs01::{Event, Leg, Path, Place};
use js_sys::{Float64Array, Object, Uint32Array};
use wasm_bindgen::prelude::*;

use crate::adapter::Adapter;
use crate::arrays::{collected, exact, words_of};
use crate::failure::Result;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "import('../boundary.js').PathFields")]
    pub type PathFields;

    #[wasm_bindgen(method, setter)]
    fn set_cost(this: &PathFields, cost: f64);
    #[wasm_bindgen(method, setter)]
    fn set_steps(this: &PathFields, steps: usize);
    #[wasm_bindgen(method, setter)]
    fn set_arrived(this: &PathFields, arrived: bool);
    #[wasm_bindgen(method, setter)]
    fn set_nodes(this: &PathFields, nodes: Uint32Array);
    #[wasm_bindgen(method, setter, js_name = paidSteps)]
    fn set_paid_steps(this: &PathFields, steps: Uint32Array);
    #[wasm_bindgen(method, setter, js_name = paidCosts)]
    fn set_paid_costs(this: &PathFields, costs: Uint32Array);
    #[wasm_bindgen(method, setter)]
    fn set_length(this: &PathFields, length: f64);
    #[wasm_bindgen(method, setter)]
    fn set_edges(this: &PathFields, edges: Uint32Array);
    #[wasm_bindgen(method, setter)]
    fn set_lines(this: &PathFields, lines: Uint32Array);
    #[wasm_bindgen(method, setter, js_name = legSteps)]
    fn set_leg_steps(this: &PathFields, steps: Uint32Array);

    #[wasm_bindgen(typescript_type = "import('../boundary.js').EventFields")]
    pub type EventFields;

    #[wasm_bindgen(method, setter)]
    fn set_kind(this: &EventFields, kind: &str);
    #[wasm_bindgen(method, setter)]
    fn set_node(this: &EventFields, node: u32);
    #[wasm_bindgen(method, setter)]
    fn set_total(this: &EventFields, total: f64);
    #[wasm_bindgen(method, setter, js_name = stepCost)]
    fn set_step_cost(this: &EventFields, cost: u32);
    #[wasm_bindgen(method, setter)]
    fn set_place(this: &EventFields, place: &str);
    #[wasm_bindgen(method, setter)]
    fn set_queued(this: &EventFields, nodes: Uint32Array);
    #[wasm_bindgen(method, setter)]
    fn set_totals(this: &EventFields, totals: Float64Array);
}

pub fn path<A: Adapter>(space: &A, path: &Path<A::Node>) -> Result<PathFields> {
    let fields: PathFields = Object::new().unchecked_into();
    fields.set_cost(exact(path.cost())?);
    fields.set_steps(path.steps());
    fields.set_arrived(path.arrived());
    fields.set_nodes(words_of(path.nodes().iter().map(|node| space.number(node)))?);
    fields.set_paid_steps(words_of(path.paid().map(|paid| paid.step() as u32))?);
    fields.set_paid_costs(words_of(path.paid().map(|paid| paid.cost()))?);
    if let Some(length) = path.length() {
        fields.set_length(length);
    }
    if let Some(edges) = space.edges_taken(path) {
        fields.set_edges(words_of(edges?.into_iter().map(|edge| edge as u32))?);
    }
    if let Some(legs) = space.legs_ridden(path) {
        fields.set_lines(words_of(legs.iter().map(Leg::line))?);
        fields.set_leg_steps(words_of(legs.iter().map(|leg| leg.steps() as u32))?);
    }
    Ok(fields)
}

/// `None` for a kind of event that the package does not know.
pub fn event<A: Adapter>(space: &A, event: Event<'_, A::Node>) -> Result<Option<EventFields>> {
    let fields: EventFields = Object::new().unchecked_into();
    let (kind, node, total, step_cost) = match event {
        Event::Source { state, cost, .. } => ("source", Some(state), Some(cost), None),
        Event::Pop { state, cost, .. } => ("pop", Some(state), Some(cost), None),
        Event::Found { state, cost, .. } => ("found", Some(state), Some(cost), None),
        Event::Stale { state, .. } => ("stale", Some(state), None, None),
        Event::OverLimit { to, step_cost, .. } => ("over-limit", Some(to), None, Some(step_cost)),
        Event::Pass { to, step_cost, total, .. } => {
            ("pass", Some(to), Some(total), Some(step_cost))
        }
        Event::Relax { to, step_cost, total, place, .. } => {
            fields.set_place(match place {
                Place::Front => "front",
                Place::Back => "back",
                _ => "bucket",
            });
            ("relax", Some(to), Some(total), Some(step_cost))
        }
        Event::Deque { states, .. } => {
            exact(states.iter().map(|queued| queued.1).max().unwrap_or(0))?;
            fields.set_queued(words_of(states.iter().map(|(node, _)| space.number(node)))?);
            fields.set_totals(collected(states.iter().map(|queued| queued.1 as f64))?[..].into());
            ("deque", None, None, None)
        }
        _ => return Ok(None),
    };
    fields.set_kind(kind);
    node.inspect(|node| fields.set_node(space.number(node)));
    total.map(exact).transpose()?.inspect(|&total| fields.set_total(total));
    step_cost.inspect(|&cost| fields.set_step_cost(cost));
    Ok(Some(fields))
}
