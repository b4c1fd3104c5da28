//! A board as rules for the tile kernel.

use super::moves::{Moves, PlainStep};
use crate::Result;
use crate::kernels::tiles::Tuning;
use crate::kernels::tiles::board::{BoardKernel, Plane, Rule, Rules};

impl Moves {
    /// `None` if the tile kernel does not make these moves.
    pub fn kernel(&self, tuning: Tuning) -> Result<Option<BoardKernel>> {
        let plane = |mask: Option<usize>| mask.map_or(Plane::EVERY_CELL, |mask| Plane(mask + 1));
        let rule = move |from_layer: usize, step: &PlainStep| Rule {
            offset: step.offset,
            cost: step.cost,
            from_layer,
            to_layer: step.to_layer.map_or(from_layer, |layer| layer as usize),
            leave: plane(step.leave),
            enter: plane(step.enter),
            parity: None,
        };
        let in_layer = |layer| self.forward.steps_in(layer).map(move |step| rule(layer, step));
        let rules = Rules {
            extents: self.extents,
            wrap: [self.wrap.rows(), self.wrap.cols()],
            rules: (0..self.extents[0]).flat_map(in_layer),
            links: &self.forward.links,
        };
        BoardKernel::new(rules, tuning, |planes| {
            self.masks.iter().try_for_each(|mask| planes.add_mask(mask))
        })
    }
}
