//! Building a grid.

use std::rc::Rc;

use bfs01::{CellValue, Grid, GridBuilder, GridPayFor, Measure, Wrap};
use js_sys::{Float64Array, Uint8Array};
use wasm_bindgen::prelude::*;

use crate::adapter::AnySpace;
use crate::arrays;
use crate::failure::Result;
use crate::space::Space;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "import('../boundary.js').GridPlan")]
    pub type GridPlan;

    #[wasm_bindgen(method, getter)]
    fn shape(this: &GridPlan) -> Vec<usize>;
    #[wasm_bindgen(method, getter)]
    fn values(this: &GridPlan) -> JsValue;
    #[wasm_bindgen(method, getter)]
    fn blocked(this: &GridPlan) -> Option<Uint8Array>;
    #[wasm_bindgen(method, getter)]
    fn neighbors(this: &GridPlan) -> Option<usize>;
    #[wasm_bindgen(method, getter, js_name = cornerCutting)]
    fn corner_cutting(this: &GridPlan) -> bool;
    #[wasm_bindgen(method, getter, js_name = payFor)]
    fn pay_for(this: &GridPlan) -> String;
    #[wasm_bindgen(method, getter)]
    fn hex(this: &GridPlan) -> Option<String>;
    #[wasm_bindgen(method, getter, js_name = wrapRows)]
    fn wrap_rows(this: &GridPlan) -> bool;
    #[wasm_bindgen(method, getter, js_name = wrapCols)]
    fn wrap_cols(this: &GridPlan) -> bool;
    #[wasm_bindgen(method, getter)]
    fn moves(this: &GridPlan) -> Option<Float64Array>;
    #[wasm_bindgen(method, getter, js_name = turnCost)]
    fn turn_cost(this: &GridPlan) -> Option<u32>;
    #[wasm_bindgen(method, getter)]
    fn radius(this: &GridPlan) -> Option<f64>;
    #[wasm_bindgen(method, getter, js_name = byLength)]
    fn by_length(this: &GridPlan) -> bool;
}

#[wasm_bindgen]
impl Space {
    pub fn grid(plan: &GridPlan) -> Result<Space> {
        let values = plan.values();
        let grid = match values.dyn_ref() {
            Some(narrow) => plan.build(&arrays::bytes(narrow)?),
            None => plan.build(&arrays::words(values.unchecked_ref())?),
        };
        Ok(Space::holding(AnySpace::Grid(Rc::new(grid?))))
    }
}

impl GridPlan {
    fn build<T: CellValue>(&self, values: &[T]) -> Result<Grid> {
        Ok(match self.blocked() {
            Some(blocked) => self.builder()?.build_blocked(values, &arrays::flags(&blocked)?)?,
            None => self.builder()?.build(values)?,
        })
    }

    fn builder(&self) -> Result<GridBuilder> {
        let pay_for = match &*self.pay_for() {
            "borders" => GridPayFor::Borders,
            "turns" => GridPayFor::Turns,
            "arrows" => GridPayFor::Arrows,
            _ => GridPayFor::Cells,
        };
        let mut builder = Grid::builder(&self.shape())
            .pay_for(pay_for)
            .corner_cutting(self.corner_cutting())
            .wrap(Wrap::new(self.wrap_rows(), self.wrap_cols()));
        builder = self.neighbors().into_iter().fold(builder, GridBuilder::neighbors);
        builder = self.turn_cost().into_iter().fold(builder, GridBuilder::turn_cost);
        builder = self.radius().into_iter().fold(builder, GridBuilder::radius);
        if self.by_length() {
            builder = builder.then(Measure::Length);
        }
        if let Some(layout) = self.hex() {
            builder = builder.hex(layout.parse()?);
        }
        if let Some(moves) = self.moves() {
            let moves = arrays::numbers(&moves)?;
            let stated = |way: &[f64]| ((way[0] as i32, way[1] as i32), way[2] as u32);
            builder = builder.moves(moves.chunks_exact(3).map(stated));
        }
        Ok(builder)
    }
}
