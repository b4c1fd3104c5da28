//! The checks of a grid that pays for cells and has no presets. They share no code with any search.

mod distances;
mod steps;

use super::Grid;
use crate::verbs::verify::Certifier;
use crate::{Distances, Problem, Result, Values};

impl Certifier for Grid {
    fn certifies(&self, problem: &Problem, claimed: &Distances) -> Result<bool> {
        match claimed.values() {
            Values::I32(claimed) => distances::hold(self, problem, claimed),
            Values::I64(_) => Ok(false),
        }
    }

    fn fewer_steps(
        &self,
        problem: &Problem,
        distances: &Distances,
        cost: u64,
        steps: usize,
    ) -> Result<Option<u32>> {
        let Values::I32(distances) = distances.values() else {
            unreachable!("only these are certified")
        };
        steps::fewer(self, problem, distances, cost, steps as u64)
    }
}
