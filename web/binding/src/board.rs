//! Building a board. Steps name their masks by place in a list, so that each is copied once.

use std::rc::Rc;

use bfs01::{Board, Mask, Step, Wrap};
use js_sys::{Float64Array, Uint8Array};
use wasm_bindgen::prelude::*;

use crate::adapter::{AnySpace, board_cell};
use crate::arrays;
use crate::failure::Result;
use crate::space::Space;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "import('../boundary.js').BoardPlan")]
    pub type BoardPlan;

    #[wasm_bindgen(method, getter)]
    fn layers(this: &BoardPlan) -> usize;
    #[wasm_bindgen(method, getter)]
    fn rows(this: &BoardPlan) -> usize;
    #[wasm_bindgen(method, getter)]
    fn cols(this: &BoardPlan) -> usize;
    #[wasm_bindgen(method, getter, js_name = wrapRows)]
    fn wrap_rows(this: &BoardPlan) -> bool;
    #[wasm_bindgen(method, getter, js_name = wrapCols)]
    fn wrap_cols(this: &BoardPlan) -> bool;
    #[wasm_bindgen(method, getter)]
    fn steps(this: &BoardPlan) -> Vec<StepPlan>;
    #[wasm_bindgen(method, getter)]
    fn masks(this: &BoardPlan) -> Vec<Uint8Array>;
    #[wasm_bindgen(method, getter)]
    fn links(this: &BoardPlan) -> Float64Array;

    type StepPlan;

    #[wasm_bindgen(method, getter)]
    fn down(this: &StepPlan) -> i32;
    #[wasm_bindgen(method, getter)]
    fn right(this: &StepPlan) -> i32;
    #[wasm_bindgen(method, getter)]
    fn cost(this: &StepPlan) -> u32;
    #[wasm_bindgen(method, getter)]
    fn leave(this: &StepPlan) -> Option<usize>;
    #[wasm_bindgen(method, getter)]
    fn enter(this: &StepPlan) -> Option<usize>;
    #[wasm_bindgen(method, getter)]
    fn layer(this: &StepPlan) -> Option<usize>;
    #[wasm_bindgen(method, getter, js_name = toLayer)]
    fn to_layer(this: &StepPlan) -> Option<usize>;
}

#[wasm_bindgen]
impl Space {
    pub fn board(plan: &BoardPlan) -> Result<Space> {
        let shape @ [layers, rows, cols] = [plan.layers(), plan.rows(), plan.cols()];
        let masks = plan.masks().iter().map(arrays::mask).collect::<Result<Vec<_>>>()?;
        let links = arrays::numbers(&plan.links())?;
        let link =
            |link: &[f64]| (board_cell(shape, link[0]), board_cell(shape, link[1]), link[2] as u32);
        let board = Board::builder(&[rows, cols])
            .layers(layers)
            .wrap(Wrap::new(plan.wrap_rows(), plan.wrap_cols()))
            .links(links.chunks_exact(3).map(link))
            .build(plan.steps().iter().map(|step| step.among(&masks)))?;
        Ok(Space::holding(AnySpace::Board(Rc::new(board))))
    }
}

impl StepPlan {
    fn among(&self, masks: &[Mask]) -> Step {
        let mask = |place: Option<usize>| place.map(|place| masks[place].clone()).into_iter();
        let mut step = Step::new((self.down(), self.right()), self.cost());
        step = mask(self.leave()).fold(step, Step::leaving);
        step = mask(self.enter()).fold(step, Step::entering);
        step = self.layer().into_iter().fold(step, Step::in_layer);
        self.to_layer().into_iter().fold(step, Step::onto_layer)
    }
}
