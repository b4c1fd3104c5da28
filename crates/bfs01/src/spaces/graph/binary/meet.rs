//! Searching from both ends.
//!
//! One wave spreads from the sources and one, against the arcs, from the targets; whichever has
//! less work ahead moves. The first node that both reach lies on a cheapest path.
//!
//! Invariant: while waves in levels `a` and `b` share no node, every path costs at least `a + b`.
//! For on a cheaper one, the head of the `a`th paid arc would be known to the first wave, which
//! takes a level's paid step whole, and would lie in a complete level of the second. Likewise, once
//! level `a` is complete every path costs more than `a + b`. So a step that makes the waves touch
//! has found the least cost that is still possible.

use super::climb::{Climb, POLL_INTERVAL};
use super::wave::{Halt, Wave};
use crate::Result;
use crate::ends::Targets;

/// The level of each wave when the two first touched.
#[derive(Clone, Copy)]
pub(super) struct Meeting {
    pub forward: usize,
    pub backward: usize,
    pub cost: u64,
}

/// Finds the cost of the nearest target. The forward wave takes `lean` times the other's share.
///
/// The backward wave stays on the targets while a source is still due, or if the graph does not
/// keep its arcs backwards.
pub(super) fn meet(
    climb: &mut Climb<'_>,
    back: &mut Wave,
    targets: &Targets,
    lean: usize,
) -> Result<Option<Meeting>> {
    back.reset();
    targets.iter().for_each(|target| back.seed(target));
    let (limit, quantum) = (climb.options.limit(), climb.direction.tuning.quantum);
    let goal =
        |wave: &Wave| wave.order().len() + (wave.order().len() / 8).clamp(quantum, POLL_INTERVAL);

    let (mut checked_forward, mut checked_backward) = (0, back.order().len());
    let (mut alive, mut next_poll) = (true, 0);
    loop {
        if checked_forward + checked_backward >= next_poll {
            climb.options.check_cancelled()?;
            next_poll = checked_forward + checked_backward + POLL_INTERVAL;
        }
        let levels = first_shared(climb.wave, &mut checked_forward, back)
            .map(|level| (level, back.level()))
            .or_else(|| {
                first_shared(back, &mut checked_backward, climb.wave)
                    .map(|level| (climb.wave.level(), level))
            });
        let (forward, backward) = levels.unwrap_or((climb.wave.level(), back.level()));
        let cost = climb.cost_of(forward) + backward as u64;
        if cost > limit || (levels.is_none() && !alive) {
            return Ok(None);
        } else if levels.is_some() {
            return Ok(Some(Meeting { forward, backward, cost }));
        }

        let reversed = climb.direction.reversed().filter(|reversed| {
            climb.all_roots_entered()
                && lean * (checked_backward + back.next_work(reversed))
                    < checked_forward + climb.wave.next_work(&climb.direction)
        });
        alive = match reversed {
            Some(reversed) => {
                let last = (limit - climb.cost()).try_into().unwrap_or(usize::MAX);
                back.advance(&reversed, goal(back), last) == Halt::Paused
            }
            None => climb.advance(goal(climb.wave))?,
        };
    }
}

/// The level of the first node past `checked` in the order of `wave` that `other` has reached.
fn first_shared(wave: &Wave, checked: &mut usize, other: &Wave) -> Option<usize> {
    let from = std::mem::replace(checked, wave.order().len());
    let found = wave.order()[from..].iter().position(|&node| other.seen().contains(node));
    found.map(|offset| wave.level_at(from + offset))
}
