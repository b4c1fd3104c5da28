//! The path with the fewest steps over given moves on a lattice, and of those the shortest on the
//! ground.
//!
//! It is A* (Hart, Nilsson and Raphael, 1968) on the pair (steps, excess length of the diagonals),
//! guided by the way across open ground to the box around the goals. A step changes the estimate of
//! the steps by 0, 1 or 2, so three lists hold the frontier.
//!
//! ```text
//! for each estimate of the steps, lowest first:
//!     while its list has an entry: take the one with the least excess, the latest of equals
//!         unless its state is settled: note the step that led there, and list the neighbours
//! ```
//!
//! Invariant: states are settled in order of that pair, taken so far plus at least to go.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::lattice::{Bounds, Coords, Lattice, moved};
use super::tally;
use super::trail::Trail;
use crate::Result;
use crate::memory::{self, Grow, NoRoom};
use crate::options::Options;

/// The number of states between two looks at the cancel callback.
const POLL_INTERVAL: usize = 1 << 13;

/// The notes on a state. Any other is 1 plus the number of the step that led to it.
const UNSEEN: u8 = 0;
const SEED: u8 = u8::MAX;

/// The moves that a path may take.
pub(crate) trait Moves {
    /// A state is `cell * headings + heading`. If there are several, one to each step, a state can
    /// only be left against its heading.
    fn headings(&self) -> u32 {
        1
    }

    /// Calls `each(step, to)` for every move out of `state`, whose cell is `at`, to a state that `is_unseen`.
    fn moves(
        &self,
        state: u32,
        at: Coords,
        is_unseen: impl Fn(u32) -> bool,
        each: impl FnMut(usize, u32),
    );

    fn is_goal(&self, state: u32, at: Coords) -> bool;
}

#[derive(Clone, Copy)]
pub(crate) struct Limits {
    pub most_steps: u64,
    /// How many states may be settled for each step of the way across open ground.
    pub effort: usize,
}

impl Limits {
    pub const NONE: Self = Self { most_steps: u64::MAX, effort: usize::MAX };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    /// It saturates on paths of half a billion diagonals, which then merely look less straight.
    excess: u32,
    state: u32,
    note: u8,
}

#[derive(Debug, Default)]
pub(crate) struct Scratch {
    notes: Vec<u8>,
    trail: Trail,
    /// For this estimate of the steps and the next two. The first is in falling order of excess.
    lists: [Vec<Entry>; 3],
    /// Entries for this estimate that would spoil that order.
    longer: BinaryHeap<Reverse<Entry>>,
}

/// The states of a path, from a goal in `bounds` back to one of `seeds`. `None` if there is none
/// within the limits.
pub(crate) fn path(
    lattice: &Lattice,
    scratch: &mut Scratch,
    moves: &impl Moves,
    seeds: impl Iterator<Item = u32>,
    bounds: Bounds,
    limits: Limits,
    options: &Options,
) -> Result<Option<Vec<u32>>> {
    let headings = moves.headings();
    scratch.reset(lattice.len() * headings as usize)?;
    let coords = |state: u32| lattice.coords(if headings == 1 { state } else { state / headings });
    let to_go = |at| lattice.across_open_ground(bounds.gaps(at));
    let mut seeds = memory::collect(seeds.map(|state| {
        let (steps, excess) = to_go(coords(state));
        (steps, Entry { excess, state, note: SEED })
    }))?;
    seeds.sort_unstable_by_key(|&(steps, _)| Reverse(steps));

    let budget = seeds.last().map_or(0, |seed| limits.effort.saturating_mul(seed.0 as usize + 8));
    let (mut estimate, mut settled) = (0, 0usize);
    let mut state = 'search: loop {
        if scratch.lists.iter().all(Vec::is_empty) {
            let Some(&(steps, _)) = seeds.last() else { return Ok(None) };
            estimate = steps;
        }
        if estimate > limits.most_steps {
            return Ok(None);
        }
        while let Some((_, seed)) = seeds.pop_if(|seed| seed.0 == estimate) {
            scratch.lists[0].try_push(seed)?;
        }
        scratch.open_list();
        while let Some(Entry { excess, state, note }) = scratch.pop() {
            if scratch.notes[state as usize] != UNSEEN {
                continue;
            }
            scratch.notes[state as usize] = note;
            scratch.trail.extend(&[state]);
            tally::add("a-star", 1);
            let at = coords(state);
            let (steps_left, excess_left) = to_go(at);
            if steps_left == 0 && moves.is_goal(state, at) {
                break 'search state;
            }
            settled += 1;
            if settled > budget {
                return Ok(None);
            }
            if settled.is_multiple_of(POLL_INTERVAL) {
                options.check_cancelled()?;
            }

            let (notes, mut room) = (&scratch.notes[..], Ok(()));
            let is_unseen = |state: u32| notes[state as usize] == UNSEEN;
            moves.moves(state, at, is_unseen, |number, to| {
                let step = &lattice.steps[number];
                let (steps, left) = to_go(moved(at, step.delta));
                let total = (excess - excess_left).saturating_add(step.excess + left);
                let entry = Entry { excess: total, state: to, note: number as u8 + 1 };
                room = room.and(match (1 + steps - steps_left) as usize {
                    0 if total > excess => scratch.longer.try_push(Reverse(entry)),
                    more_steps => list(&mut scratch.lists[more_steps], entry, notes),
                });
            });
            room?;
        }
        scratch.lists.rotate_left(1);
        estimate += 1;
    };

    let mut states = memory::with_room(estimate as usize + 1)?;
    states.push(state);
    while scratch.notes[state as usize] != SEED {
        let back = lattice.steps.len() - usize::from(scratch.notes[state as usize]);
        let cell = (state / headings).wrapping_add(lattice.steps[back].offset as u32);
        state = cell * headings + back as u32 % headings;
        states.push(state);
    }
    debug_assert_eq!(states.len() as u64, estimate + 1, "at a goal the estimate is exact");
    Ok(Some(states))
}

impl Scratch {
    fn reset(&mut self, states: usize) -> Result<()> {
        if self.notes.is_empty() {
            (self.trail, self.notes) = (Trail::new(states / 4)?, memory::sparse(states)?);
        }
        self.trail.erase(&mut self.notes);
        self.lists.iter_mut().for_each(Vec::clear);
        self.longer.clear();
        Ok(())
    }

    fn open_list(&mut self) {
        drop_settled(&mut self.lists[0], &self.notes);
        self.lists[0].sort_unstable_by_key(|entry| Reverse(entry.excess));
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<Entry> {
        match (self.lists[0].last(), self.longer.peek()) {
            (Some(listed), Some(Reverse(longer))) if listed.excess <= longer.excess => {
                self.lists[0].pop()
            }
            (_, None) => self.lists[0].pop(),
            _ => self.longer.pop().map(|Reverse(entry)| entry),
        }
    }
}

#[inline(always)]
fn list(list: &mut Vec<Entry>, entry: Entry, notes: &[u8]) -> Result<(), NoRoom> {
    if list.len() == list.capacity() {
        // In open ground most entries go stale, and would otherwise outgrow the grid.
        drop_settled(list, notes);
        list.make_room(list.len() + 1)?;
    }
    list.push(entry);
    Ok(())
}

#[inline(never)]
fn drop_settled(list: &mut Vec<Entry>, notes: &[u8]) {
    list.retain(|entry| notes[entry.state as usize] == UNSEEN);
}
