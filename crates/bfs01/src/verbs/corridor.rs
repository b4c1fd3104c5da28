//! Everything on a cheapest walk: what tight moves lead back to from the nearest targets.

use super::distances::Reached;
use crate::kernels::flood::{Arrival, Flood};
use crate::kernels::scalar::Expand;
use crate::memory::{self, Grow};
use crate::options::POLL_INTERVAL;
use crate::space::with_scratch;
use crate::{Problem, Query, Result, Space};

pub(super) fn corridor<S: Space>(space: &S, query: &Query<S::Node>) -> Result<Option<Vec<bool>>> {
    let mut problem = Problem::between(space, query)?;
    let Some(cost) = space.find_cost(&problem)? else { return Ok(None) };
    problem.options = problem.options.capped(cost);
    let reached = Reached::find(space, &problem)?;
    let mut backward = Backward::new(space, &reached, &problem)?;

    let mut inside: Vec<bool> = memory::sparse(space.nodes())?;
    with_scratch(space, |scratch| {
        let visited = &mut scratch.visited;
        visited.reset(space.states())?;
        Flood::<true>::new(&problem.options).spread(
            &mut backward,
            problem.targets().map(|target| (target, cost)),
            |state, total| reached.get(state) == Some(total),
            |Arrival { state, .. }, _| {
                inside[space.node_of(state) as usize] = true;
                visited.insert(state)
            },
        )
    })?;
    Ok(Some(inside))
}

/// The moves of a space turned round: all of them if it can list those, and else the tight ones.
struct Backward<'a, S> {
    space: &'a S,
    /// `(to, from, cost)`, sorted.
    tight: Vec<(u32, u32, u32)>,
}

impl<'a, S: Space> Backward<'a, S> {
    fn new(space: &'a S, reached: &Reached, problem: &Problem) -> Result<Self> {
        let (mut tight, mut room) = (Vec::new(), Ok(()));
        for (count, (from, total)) in reached.iter().take_while(|_| !S::REVERSIBLE).enumerate() {
            if count % POLL_INTERVAL == 0 {
                problem.check_cancelled()?;
            }
            space.moves(from, |to, cost| {
                if reached.get(to).and_then(|there| there.checked_sub(total)) == Some(cost.into()) {
                    room = room.and_then(|()| tight.try_push((to, from, cost)));
                }
            })?;
            room?;
        }
        tight.sort_unstable();
        Ok(Self { space, tight })
    }
}

impl<S: Space> Expand for Backward<'_, S> {
    fn known_states(&self) -> usize {
        self.space.states()
    }

    #[inline(always)]
    fn expand(&self, to: u32, mut each: impl FnMut(u32, u32)) -> Result<()> {
        if S::REVERSIBLE {
            return self.space.moves_into(to, each);
        }
        let from_here = self.tight[self.tight.partition_point(|arc| arc.0 < to)..].iter();
        from_here.take_while(|arc| arc.0 == to).for_each(|&(_, from, cost)| each(from, cost));
        Ok(())
    }
}
