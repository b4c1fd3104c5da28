//! A cheapest path in any space that can estimate the cost left: A* (Hart, Nilsson and Raphael, 1968).
//!
//! ```text
//! until a goal is taken:
//!     take the state with the least total + estimate; of those, the least estimate
//!     for each move that improves on what is known: queue its state, even if it was taken before
//! ```
//!
//! Taking a state again keeps the cost exact for an estimate that never overestimates but is not
//! consistent. The last tie goes to the fewest steps, so that a free plateau is crossed breadth first.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::iter::successors;

use foldhash::HashMap;

use super::scalar::{Expand, Plan};
use crate::memory::{self, Grow};
use crate::{Error, Path, Result};

/// An estimate that says that no goal can be reached.
const DEAD_END: u64 = u64::MAX;
/// The caller's estimates may be slow, so the cancel callback is asked often.
const POLL_INTERVAL: usize = 256;

/// The best way to a state so far.
#[derive(Clone, Copy)]
struct Label {
    total: u64,
    estimate: u64,
    steps: u32,
    /// The state itself at a root.
    parent: u32,
    was_taken: bool,
}

/// In the order in which states are taken.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    bound: u64,
    estimate: u64,
    steps: u32,
    state: u32,
}

struct Search<F> {
    labels: HashMap<u32, Label>,
    queue: BinaryHeap<Reverse<Entry>>,
    estimate: F,
    max_cost: Option<u64>,
    /// Whether a way was dropped only because its total does not fit.
    overflowed: bool,
}

pub(crate) fn path(
    space: &impl Expand,
    plan: Plan<'_>,
    estimate: impl FnMut(u32) -> Result<u64>,
    mut is_goal: impl FnMut(u32) -> Result<bool>,
) -> Result<Option<Path<u32>>> {
    let ((labels, queue), max_cost) = (Default::default(), plan.options.max_cost);
    let mut search = Search { labels, queue, estimate, max_cost, overflowed: false };
    plan.roots.iter().try_for_each(|(root, total)| search.offer(root, Some(total), 0, root))?;
    let (mut moves, mut visited, mut turns) = (Vec::new(), 0, (0..POLL_INTERVAL).cycle());
    while let Some(Reverse(Entry { bound, estimate, steps, state })) = search.queue.pop() {
        if turns.next() == Some(0) {
            plan.options.check_cancelled()?;
        }
        let total = bound - estimate;
        let is_current = |label: &&mut Label| (label.total, label.steps) == (total, steps);
        let Some(label) = search.labels.get_mut(&state).filter(is_current) else { continue };
        visited += usize::from(!std::mem::replace(&mut label.was_taken, true));
        if visited > plan.max_states {
            return Err(Error::StateLimit { limit: plan.max_states });
        } else if is_goal(state)? {
            return search.path_to(state).map(Some);
        }
        // The space is busy while it lists moves, and cannot estimate.
        let mut room = Ok(());
        space.expand(state, |to, cost| room = room.and_then(|()| moves.try_push((to, cost))))?;
        room?;
        for (to, cost) in moves.drain(..) {
            search.offer(to, total.checked_add(cost.into()), steps + 1, state)?;
        }
    }
    if search.overflowed && max_cost.is_none() { Err(Error::Overflow) } else { Ok(None) }
}

impl<F: FnMut(u32) -> Result<u64>> Search<F> {
    fn offer(&mut self, state: u32, total: Option<u64>, steps: u32, parent: u32) -> Result<()> {
        let known = self.labels.get(&state).copied();
        let Some(total) = total else {
            self.overflowed |= known.is_none();
            return Ok(());
        };
        let fewer_steps = |known: Label| total == known.total && steps < known.steps;
        let estimate = match known {
            None => (self.estimate)(state)?,
            Some(known) if total < known.total || (fewer_steps(known) && !known.was_taken) => {
                known.estimate
            }
            Some(_) => return Ok(()),
        };
        let was_taken = known.is_some_and(|known| known.was_taken);
        memory::make_map_room(&mut self.labels, 1)?;
        self.labels.insert(state, Label { total, estimate, steps, parent, was_taken });
        match total.checked_add(estimate) {
            _ if estimate == DEAD_END => {}
            Some(bound) if self.max_cost.is_some_and(|limit| bound > limit) => {}
            Some(bound) => self.queue.try_push(Reverse(Entry { bound, estimate, steps, state }))?,
            None => self.overflowed = true,
        }
        Ok(())
    }

    /// An error if the path itself shows an estimate to be too high.
    fn path_to(&self, goal: u32) -> Result<Path<u32>> {
        let parent =
            |&state: &u32| Some(self.labels[&state].parent).filter(|&parent| parent != state);
        let mut states = memory::collect(successors(Some(goal), parent))?;
        states.reverse();
        let labels = memory::collect(states.iter().map(|state| self.labels[state]))?;
        let cost = self.labels[&goal].total;
        if let Some((moves, label)) =
            labels.iter().enumerate().find(|(_, label)| label.estimate > cost - label.total)
        {
            return Err(Error::invalid(format!(
                "the heuristic overestimates: {moves} moves along the path found, it gives {} where the rest costs {}",
                label.estimate,
                cost - label.total
            )));
        }
        Path::new(
            cost,
            states,
            labels.windows(2).map(|ends| (ends[1].total - ends[0].total) as u32),
        )
    }
}
