//! A tree, which keeps its space alive to give paths.

use js_sys::Int32Array;
use wasm_bindgen::prelude::*;

use crate::adapter::{Adapter, AnySpace, with_adapter};
use crate::arrays::{self, Totals};
use crate::failure::Result;
use crate::query::Request;
use crate::results::{self, PathFields};
use crate::space::Space;

#[wasm_bindgen]
pub struct Tree {
    tree: bfs01::Tree,
    space: AnySpace,
}

#[wasm_bindgen]
impl Tree {
    #[wasm_bindgen(constructor)]
    pub fn new(space: &Space, request: &Request, reverse: bool) -> Result<Tree> {
        let tree = with_adapter!(space.any(), |space| {
            let grow = if reverse { bfs01::Verbs::reverse_tree } else { bfs01::Verbs::tree };
            grow(space, &request.query(space)?)?
        });
        Ok(Self { tree, space: space.any().clone() })
    }

    pub fn distances(&self) -> Result<Totals> {
        arrays::distances(self.tree.distances())
    }

    pub fn predecessors(&self) -> Int32Array {
        self.tree.predecessors().into()
    }

    pub fn nearest(&self) -> Int32Array {
        self.tree.nearest().into()
    }

    pub fn path(&self, number: f64) -> Result<Option<PathFields>> {
        with_adapter!(&self.space, |space| {
            let path = self.tree.path(space, &space.end(number))?;
            path.map(|path| results::path(space, &path)).transpose()
        })
    }
}
