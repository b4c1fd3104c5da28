//! `--explain`: the library's deque search, told step by step.

use std::ops::ControlFlow;

use bfs01::{Event, Place, Query, Verbs};
use bfs01_io::printable;

use crate::failure::Result;
use crate::section::abridged;
use crate::stdout;
use crate::subject::Subject;

/// The telling stops at the first of these; one state may have a million moves.
const MAX_POPS: usize = 100;
const MAX_LINES: usize = 1000;

pub(crate) fn print<S: Subject>(subject: &S, query: &Query<S::Node>) -> Result<()> {
    let preface = |parts| format!("a state here is {parts}, so several have the same name");
    let (mut lines, mut pops) = (Vec::from_iter(subject.state_parts().map(preface)), 0);
    subject.space().explain(query, |event| {
        let pops_now = matches!(event, Event::Pop { .. });
        if (pops_now && pops == MAX_POPS) || lines.len() == MAX_LINES {
            lines.push(format!("cut short after {pops} pops; the answer is from the whole search"));
            return ControlFlow::Break(());
        }
        pops += usize::from(pops_now);
        lines.extend(tell(subject, &event));
        ControlFlow::Continue(())
    })?;
    stdout::print(|out| {
        lines.iter().try_for_each(|line| writeln!(out, "{}", printable(line)))?;
        writeln!(out)
    })
}

fn tell<S: Subject>(subject: &S, event: &Event<'_, S::Node>) -> Option<String> {
    let label = |state: &S::Node| subject.label(*state);
    Some(match *event {
        Event::Source { state, cost, .. } => format!("start {} at cost {cost}", label(state)),
        Event::Pop { state, cost, .. } => format!("pop {} at cost {cost}", label(state)),
        Event::Stale { state, .. } => {
            format!("drop {}: stale, as it was reached more cheaply", label(state))
        }
        Event::Relax { to, step_cost, total, place, .. } => {
            let place = match place {
                Place::Front => "to the front",
                Place::Back => "to the back",
                _ => "into a later bucket",
            };
            format!("  relax {} (+{step_cost} = {total}): {place}", label(to))
        }
        Event::Pass { to, step_cost, total, .. } => {
            format!("  pass  {} (+{step_cost} = {total}): no better", label(to))
        }
        Event::OverLimit { to, step_cost, .. } => {
            format!("  pass  {} (+{step_cost}): over the cost limit", label(to))
        }
        Event::Deque { states, .. } => {
            let entries = abridged(states.len(), |index| {
                let (state, cost) = &states[index];
                format!("{}:{cost}", label(state))
            });
            format!("  deque [{}]", entries.join(" "))
        }
        Event::Found { state, cost, .. } => format!("found {} at cost {cost}", label(state)),
        _ => return None,
    })
}
