//! Searching from both ends.
//!
//! The backward side is the same flood, started at the targets, each at its own cost. Both sides
//! then count the cell where they meet, so the total is the two levels less that cell's cost.
//!
//! Invariant: with the sides on levels `a` and `b` and no contact so far, no path costs less than
//! `a + b`. On such a path the `a`-th wall from the source would be no later than the `b`-th from the
//! target, and one side would have seen the other when it opened its level. The side that opens a
//! level can therefore find `a + b - 1` at best, and any other contact is `a + b`: the first is final.

use super::Visit;
use super::layout::{Ground, Position, Terrain};
use super::side::Mark;
use super::tiles::Flood;
use crate::Result;

/// A cell on a cheapest path.
pub(super) struct Meeting {
    pub cell: Position,
    /// Its level on the forward side and on the backward side.
    pub levels: [u64; 2],
    pub cost: u64,
}

/// Floods from `sources` and from `targets` in turn until the two touch, if they do within `limit`.
///
/// `watch` is shown each visit, with the number of its side and its level.
pub(super) fn meet(
    terrain: &Terrain,
    mut floods: [Flood<'_>; 2],
    sources: impl Iterator<Item = Position>,
    targets: impl Iterator<Item = Position> + Clone,
    limit: u64,
    mut watch: impl FnMut(usize, u64, Visit<'_>),
) -> Result<Option<Meeting>> {
    let [forward, backward] = &mut floods;
    let is_free = |&target: &Position| terrain.cost(target) == Some(0);
    targets.clone().filter(is_free).for_each(|target| backward.side.enter(target));
    backward.open_level();
    targets.filter(|target| !is_free(target)).for_each(|target| backward.side.enter(target));
    sources.for_each(|source| forward.side.enter(source));

    let (mut levels, mut turn) = ([0, 0], 0);
    let mut contact =
        find_contact(&terrain.ground, forward.open_level(), &backward.side.front.marks);
    let (cell, is_ahead) = loop {
        if let Some(contact) = contact {
            break contact;
        }
        // Long turns keep one side's frontier in the cache.
        let work = [forward.work, backward.work];
        if work[turn] > work[1 - turn] + work[1 - turn] / 16 {
            turn = 1 - turn;
        }
        let (own, other) =
            if turn == 0 { (&mut *forward, &*backward) } else { (&mut *backward, &*forward) };
        let others = &other.side.front.marks;
        contact = if let Some(visit) = own.visit()? {
            watch(turn, levels[turn], visit);
            find_contact(&terrain.ground, visit, others)
        } else if own.has_next_level() && levels[0] + levels[1] <= limit {
            levels[turn] += 1;
            find_contact(&terrain.ground, own.open_level(), others)
        } else {
            return Ok(None);
        };
    };
    levels[1 - turn] += u64::from(is_ahead);
    let cost = levels[0] + levels[1] - u64::from(terrain.cost(cell) == Some(1));
    Ok((cost <= limit).then_some(Meeting { cell, levels, cost }))
}

/// The best cell of `visit` that the other side has reached, and whether it is a level ahead there.
#[inline(always)]
fn find_contact(ground: &[Ground], visit: Visit<'_>, others: &[Mark]) -> Option<(Position, bool)> {
    let shared = visit
        .words
        .iter()
        .zip(visit.cells)
        .map(|(&word, &cells)| (word as usize, cells & others[word as usize].reached));
    if shared.clone().fold(0, |any, (_, cells)| any | cells) == 0 {
        return None;
    }
    let first = |choose: &dyn Fn(usize) -> u64| {
        let (word, cells) = shared
            .clone()
            .map(|(word, cells)| (word, cells & choose(word)))
            .find(|&(_, cells)| cells != 0)?;
        Some(word * 64 + cells.trailing_zeros() as usize)
    };
    let wall_of_both = first(&|word| !ground[word].free & !others[word].pending);
    let level_with_other = wall_of_both.or_else(|| first(&|word| ground[word].free));
    level_with_other.map(|cell| (cell, false)).or_else(|| Some((first(&|_| u64::MAX)?, true)))
}
