//! The steps of `explain`, as plain data.

use bfs01::{Event, Place};

/// The fields of Python's `Event`: kind, node, total, step cost, place and deque.
pub type EventFields = (
    &'static str,
    Option<i64>,
    Option<u64>,
    Option<u32>,
    Option<&'static str>,
    Option<Vec<(i64, u64)>>,
);

pub const CUT_SHORT: EventFields = ("cut-short", None, None, None, None, None);

pub fn fields<S>(event: Event<'_, S>, number: impl Fn(&S) -> i64) -> Option<EventFields> {
    let about = |kind, state, total, step_cost, place| {
        (kind, Some(number(state)), total, step_cost, place, None)
    };
    Some(match event {
        Event::Source { state, cost, .. } => about("source", state, Some(cost), None, None),
        Event::Pop { state, cost, .. } => about("pop", state, Some(cost), None, None),
        Event::Found { state, cost, .. } => about("found", state, Some(cost), None, None),
        Event::Stale { state, .. } => about("stale", state, None, None, None),
        Event::Pass { to, step_cost, total, .. } => {
            about("pass", to, Some(total), Some(step_cost), None)
        }
        Event::OverLimit { to, step_cost, .. } => {
            about("over-limit", to, None, Some(step_cost), None)
        }
        Event::Relax { to, step_cost, total, place, .. } => {
            let place = match place {
                Place::Front => "front",
                Place::Back => "back",
                _ => "bucket",
            };
            about("relax", to, Some(total), Some(step_cost), Some(place))
        }
        Event::Deque { states, .. } => {
            let queued = states.iter().map(|(state, cost)| (number(state), *cost)).collect();
            ("deque", None, None, None, None, Some(queued))
        }
        _ => return None,
    })
}
