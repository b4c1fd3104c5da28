//! The scalar kernel for grids too thin to fill their tiles.
//!
//! It is 0-1 BFS a cell at a time, on the same bitsets. A thin grid has a new level every few cells,
//! so the loop branches neither on which end of the deque a cell goes to nor on where a level ends.
//!
//! Invariant: a reached cell's distance is final, and the deque holds the cells of the current level
//! and then those of the next.

use std::hint::select_unpredictable;

use super::layout::{Position, Terrain, split};
use super::side::Side;
use super::{Verdict, Visit};
use crate::ends::Roots;
use crate::options::POLL_INTERVAL;
use crate::query::Options;
use crate::spaces::grid::lattice::{Lattice, Step};
use crate::{Error, Result};

/// The steps that can stay on the grid. The linear layout has no guard against the others.
pub(super) fn usable_steps(lattice: &Lattice) -> impl Iterator<Item = Step> + '_ {
    lattice
        .steps
        .iter()
        .copied()
        .filter(|step| (0..3).all(|axis| step.delta[axis] == 0 || lattice.extents[axis] > 1))
}

/// Searches level by level from `roots`, and shows `watch` everything that it reaches.
pub(super) fn climb(
    lattice: &Lattice,
    terrain: &Terrain,
    side: &mut Side,
    roots: Roots<'_, Position>,
    options: &Options,
    watch: impl FnMut(u64, Visit<'_>) -> Verdict,
) -> Result<()> {
    let offsets: Vec<_> =
        usable_steps(lattice).map(|step| terrain.layout.beside([0; 3], step.delta)).collect();
    match offsets[..] {
        [back, forth] => climb_by([back, forth], terrain, side, roots, options, watch),
        [up, left, right, down] => {
            climb_by([up, left, right, down], terrain, side, roots, options, watch)
        }
        _ => climb_by(offsets, terrain, side, roots, options, watch),
    }
}

fn climb_by(
    offsets: impl AsRef<[usize]>,
    terrain: &Terrain,
    side: &mut Side,
    mut roots: Roots<'_, Position>,
    options: &Options,
    mut watch: impl FnMut(u64, Visit<'_>) -> Verdict,
) -> Result<()> {
    let ground = &terrain.ground[..];
    let mut deque = Deque::new();
    let (mut finished, mut visited) = (false, 0usize);
    let mut upcoming = roots.next_level();
    while let Some(mut level) = upcoming.filter(|&level| level <= options.limit()) {
        if roots.next_level() == Some(level) {
            enter(side, &mut deque, roots.take(level), level);
        }
        // Nothing but searching happens until this level is over.
        let mut last_level =
            roots.next_level().map_or(u64::MAX, |next| next - 1).min(options.limit());

        let marks = &mut side.front.marks[..ground.len()];
        while let Some((cell, parity)) = deque.front() {
            let is_next_level = (parity ^ level) & 1;
            if is_next_level > last_level - level {
                break;
            }
            level += is_next_level;
            deque.pop_front();
            if visited.is_multiple_of(POLL_INTERVAL) {
                options.check_cancelled()?;
            }
            visited += 1;

            let (word, bit) = split(cell);
            match watch(level, Visit { words: &[word as u32], cells: &[bit], entries: &[bit] }) {
                Verdict::Continue => {}
                Verdict::FinishLevel => (last_level, finished) = (level, true),
                Verdict::Stop => return Ok(()),
            }
            for &offset in offsets.as_ref() {
                let neighbor = cell.wrapping_add(offset);
                let (word, bit) = split(neighbor);
                if word < ground.len() && ground[word].open & !marks[word].reached & bit != 0 {
                    if marks[word].reached == 0 {
                        side.trail.extend(&[word as u32]);
                    }
                    marks[word].reached |= bit;
                    deque.push(neighbor, level, ground[word].free & bit == 0);
                }
            }
        }
        upcoming = match deque.front() {
            _ if finished || options.max_cost == Some(level) => None,
            Some(_) => Some(level.checked_add(1).ok_or(Error::Overflow)?),
            None => roots.next_level(),
        };
    }
    Ok(())
}

/// Adds the sources of `level` that no earlier level has reached. The deque holds that level's seeds.
fn enter<'a>(
    side: &mut Side,
    deque: &mut Deque,
    sources: impl Iterator<Item = &'a Position>,
    level: u64,
) {
    let mut seeds: Vec<_> = deque.cells().collect();
    seeds.sort_unstable();
    for &source in sources {
        let (word, bit) = split(source);
        let mark = &mut side.front.marks[word];
        let is_fresh = mark.reached & bit == 0;
        if is_fresh || seeds.binary_search(&source).is_ok() {
            mark.reached |= bit;
            side.trail.extend(&[word as u32]);
            side.roots.push(source);
        }
        if is_fresh {
            deque.push(source, level, false);
        }
    }
}

/// A ring of cells, each with the lowest bit of its level.
struct Deque {
    ring: Vec<u64>,
    head: usize,
    tail: usize,
}

impl Deque {
    fn new() -> Self {
        Self { ring: vec![0; 64], head: 0, tail: 0 }
    }

    #[inline(always)]
    fn len(&self) -> usize {
        self.tail.wrapping_sub(self.head)
    }

    #[inline(always)]
    fn entry(&self, place: usize) -> u64 {
        self.ring[self.head.wrapping_add(place) & (self.ring.len() - 1)]
    }

    #[inline(always)]
    fn front(&self) -> Option<(Position, u64)> {
        (self.len() > 0).then(|| ((self.entry(0) >> 1) as Position, self.entry(0) & 1))
    }

    #[inline(always)]
    fn pop_front(&mut self) {
        self.head = self.head.wrapping_add(1);
    }

    fn cells(&self) -> impl Iterator<Item = Position> {
        (0..self.len()).map(|place| (self.entry(place) >> 1) as Position)
    }

    /// A wall goes to the back, on the level after `level`, and a free cell to the front.
    #[inline(always)]
    fn push(&mut self, cell: Position, level: u64, is_wall: bool) {
        if self.len() == self.ring.len() {
            *self = Self::grown(std::mem::take(&mut self.ring), self.head, self.len());
        }
        let slot = select_unpredictable(is_wall, self.tail, self.head.wrapping_sub(1))
            & (self.ring.len() - 1);
        self.ring[slot] = (cell as u64) << 1 | (level ^ u64::from(is_wall)) & 1;
        self.head = self.head.wrapping_sub(usize::from(!is_wall));
        self.tail = self.tail.wrapping_add(usize::from(is_wall));
    }

    #[cold]
    fn grown(mut ring: Vec<u64>, head: usize, len: usize) -> Self {
        let slots = ring.len();
        ring.rotate_left(head & (slots - 1));
        ring.resize(2 * slots, 0);
        Self { ring, head: 0, tail: len }
    }
}
