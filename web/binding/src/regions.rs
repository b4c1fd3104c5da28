//! The verbs that take regions, which come as a label for each node.

use bfs01::{Query, Regions, Verbs};
use js_sys::{Int32Array, Object, Uint8Array, Uint32Array};
use wasm_bindgen::prelude::*;

use crate::adapter::{AnySpace, with_adapter};
use crate::arrays::{self, Totals, collected, exact};
use crate::failure::{Failure, Result};
use crate::query::Request;
use crate::space::Space;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "import('../results.js').Matrix")]
    pub type Matrix;

    #[wasm_bindgen(method, setter)]
    fn set_labels(this: &Matrix, labels: Uint32Array);
    #[wasm_bindgen(method, setter)]
    fn set_costs(this: &Matrix, costs: Totals);

    #[wasm_bindgen(typescript_type = "import('../results.js').Connection")]
    pub type Connection;

    #[wasm_bindgen(method, setter)]
    fn set_cost(this: &Connection, cost: f64);
    #[wasm_bindgen(method, setter)]
    fn set_mask(this: &Connection, mask: Uint8Array);
    #[wasm_bindgen(method, setter)]
    fn set_exact(this: &Connection, exact: bool);
}

fn regions(labels: &Uint32Array) -> Result<Regions> {
    Ok(Regions::new(&arrays::words(labels)?)?)
}

#[wasm_bindgen]
impl Space {
    #[wasm_bindgen(js_name = nearestRegion)]
    pub fn nearest_region(&self, labels: &Uint32Array, options: &Request) -> Result<Int32Array> {
        let regions = regions(labels)?;
        let nearest = with_adapter!(self.any(), |space| {
            Verbs::nearest_region(space, &regions, &options.query(space)?)?
        });
        Ok(nearest[..].into())
    }

    pub fn matrix(&self, labels: &Uint32Array, options: &Request) -> Result<Matrix> {
        let regions = regions(labels)?;
        let costs = with_adapter!(self.any(), |space| {
            Verbs::matrix(space, &regions, &options.query(space)?)?
        });
        let matrix: Matrix = Object::new().unchecked_into();
        matrix.set_labels(regions.labels().into());
        matrix.set_costs(arrays::distances(&costs)?);
        Ok(matrix)
    }

    pub fn connect(&self, labels: &Uint32Array) -> Result<Option<Connection>> {
        let AnySpace::Grid(grid) = self.any() else {
            return Err(Failure::new("invalid", "only a grid connects regions"));
        };
        let Some(found) = grid.connect(&regions(labels)?, &Query::new())? else { return Ok(None) };
        let opened = collected((0..grid.len()).map(|cell| found.mask().contains(cell)))?;
        let connection: Connection = Object::new().unchecked_into();
        connection.set_cost(exact(found.cost())?);
        connection.set_mask(arrays::flags_of(opened));
        connection.set_exact(found.is_exact());
        Ok(Some(connection))
    }
}
