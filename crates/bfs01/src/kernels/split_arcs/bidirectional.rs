//! The cost of the nearest target, by bidirectional search (Pohl, 1971).
//!
//! ```text
//! one search starts at the sources, and one at the targets, against the arcs
//! until a node that one has just reached is known to the other:
//!     advance whichever has less work ahead
//! the cost is the sum of their levels
//! ```
//!
//! Invariant: while searches in levels `a` and `b` share no node, every path costs at least `a + b`.
//! For on a cheaper one, the head of the `a`th paid arc would be known to the first search, which
//! takes a level's paid step whole, and would lie in a complete level of the second. Likewise, once
//! level `a` is complete every path costs more than `a + b`. So a step that makes the searches touch
//! has found the least cost that is still possible.

use super::bfs::{Bfs, Halt};
use super::forward::{ForwardSearch, POLL_INTERVAL};
use crate::Result;
use crate::ends::Targets;

/// The level of each search when the two first touched.
#[derive(Clone, Copy)]
pub(super) struct Meeting {
    pub forward: usize,
    pub backward: usize,
    pub cost: u64,
}

/// Finds the cost of the nearest target. The forward search takes `bias` times the other's share.
///
/// The backward search stays on the targets while a source is still due, or if the graph does not
/// keep its arcs backwards.
pub(super) fn bidirectional(
    search: &mut ForwardSearch<'_>,
    back: &mut Bfs,
    targets: &Targets,
    bias: usize,
) -> Result<Option<Meeting>> {
    back.reset();
    targets.iter().for_each(|target| back.seed(target));
    let (limit, quantum) = (search.options.limit(), search.direction.tuning.quantum);
    let goal =
        |bfs: &Bfs| bfs.order().len() + (bfs.order().len() / 8).clamp(quantum, POLL_INTERVAL);

    let (mut checked_forward, mut checked_backward) = (0, back.order().len());
    let (mut alive, mut next_poll) = (true, 0);
    loop {
        if checked_forward + checked_backward >= next_poll {
            search.options.check_cancelled()?;
            next_poll = checked_forward + checked_backward + POLL_INTERVAL;
        }
        let levels = first_shared(search.bfs, &mut checked_forward, back)
            .map(|level| (level, back.level()))
            .or_else(|| {
                first_shared(back, &mut checked_backward, search.bfs)
                    .map(|level| (search.bfs.level(), level))
            });
        let (forward, backward) = levels.unwrap_or((search.bfs.level(), back.level()));
        let cost = search.cost_of(forward) + backward as u64;
        if cost > limit || (levels.is_none() && !alive) {
            return Ok(None);
        } else if levels.is_some() {
            debug_assert!(forward <= search.bfs.level() && backward <= back.level());
            return Ok(Some(Meeting { forward, backward, cost }));
        }

        let reversed = search.direction.reversed().filter(|reversed| {
            search.all_roots_entered()
                && bias * (checked_backward + back.next_work(reversed))
                    < checked_forward + search.bfs.next_work(&search.direction)
        });
        alive = match reversed {
            Some(reversed) => {
                let last = (limit - search.cost()).try_into().unwrap_or(usize::MAX);
                back.advance(&reversed, goal(back), last) == Halt::Paused
            }
            None => search.advance(goal(search.bfs))?,
        };
    }
}

/// The level of the first node past `checked` in the order of `search` that `other` has reached.
fn first_shared(bfs: &Bfs, checked: &mut usize, other: &Bfs) -> Option<usize> {
    let from = std::mem::replace(checked, bfs.order().len());
    let found = bfs.order()[from..].iter().position(|&node| other.seen().contains(node));
    found.map(|offset| bfs.level_at(from + offset))
}
