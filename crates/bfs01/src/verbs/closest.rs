//! Where to go when no target can be reached: the reached cells nearest to one in a straight line.

use super::distances::Reached;
use crate::ends::Targets;
use crate::geometry::Geometry;
use crate::kernels::kd_tree::KdTree;
use crate::memory::Grow;
use crate::options::POLL_INTERVAL;
use crate::{Error, Path, Problem, Result, Space};

pub(super) fn path<S: Space>(space: &S, mut problem: Problem) -> Result<Option<Path<S::Node>>> {
    geometry(space)?;
    if let Some(path) = space.find_path(&problem)? {
        return Ok(Some(path));
    }
    problem.targets = stand_ins(space, &problem, &Reached::find(space, &problem)?)?;
    if problem.targets.is_empty() {
        return Ok(None);
    }
    Ok(space.find_path(&problem)?.map(|path| path.with_arrived(false)))
}

/// All the reached states that are equally near, so that cost and steps can break the tie.
pub(super) fn stand_ins(
    space: &impl Space,
    problem: &Problem,
    reached: &Reached,
) -> Result<Targets> {
    let geometry = geometry(space)?;
    let mut last = None;
    let cells = problem.targets().map(|state| space.node_of(state));
    let cells = cells.filter(|&cell| last.replace(cell) != Some(cell));
    let targets = KdTree::new(cells.map(|cell| geometry.middle(cell)), geometry.weights())?;
    let (mut closest, mut least, mut too_far) = (Vec::new(), f64::MAX, 0..0);
    for (count, (state, _)) in reached.iter().enumerate() {
        if count % POLL_INTERVAL == 0 {
            problem.check_cancelled()?;
        }
        let cell = space.node_of(state);
        if too_far.contains(&cell) {
            continue;
        }
        let square =
            geometry.images(cell).map(|at| targets.least_square(at)).fold(f64::MAX, f64::min);
        if square < least {
            least = square;
            closest.clear();
        }
        if square == least {
            // Kernels take a target to be every state of a node, as those of a query are.
            closest.try_extend(space.states_at(cell))?;
        }
        too_far = geometry.row_within(cell, square.sqrt() - least.sqrt());
    }
    Ok(Targets::new(closest))
}

fn geometry(space: &impl Space) -> Result<Geometry<'_>> {
    space.geometry().ok_or_else(|| {
        Error::invalid(
            "only a grid or a board has a closest cell: other spaces have no straight lines",
        )
    })
}
