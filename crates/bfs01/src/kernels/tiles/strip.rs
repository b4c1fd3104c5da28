//! Reaches the cells of a grid too thin to fill its tiles, level by level.
//!
//! It is 0-1 BFS a cell at a time, on the same bitsets. A thin grid has a new level every few cells,
//! so the loop branches neither on which end of the deque a cell goes to nor on where a level ends.
//!
//! Invariant: a reached cell's distance is final, and the deque holds the cells of the current level
//! and then those of the next.

use std::hint::select_unpredictable;
use std::ops::ControlFlow;

use super::cell_set::CellSet;
use super::ends::End;
use super::side::Side;
use super::tiling::{Patch, Position};
use super::{Search, Visit};
use crate::ends::Roots;
use crate::kernels::tally;
use crate::memory::{self, Grow, NoRoom};
use crate::options::Options;
use crate::{Error, Result};

/// The number of cells between two looks at the cancel callback.
const POLL_INTERVAL: usize = 1 << 14;

/// See [`Search::flood`].
pub(super) fn flood(
    search: &Search<'_>,
    side: &mut Side,
    roots: Roots<'_>,
    entered: Option<&mut CellSet>,
    options: &Options,
    watch: impl FnMut(u64, Visit<'_>) -> ControlFlow<()>,
) -> Result<()> {
    // A strip has no guard against the steps along an axis of one cell.
    let (lattice, tiling) = (search.lattice, &search.terrain.tiling);
    let deltas = lattice.steps.iter().map(|step| step.delta);
    let usable = deltas.filter(|by| (0..3).all(|axis| by[axis] == 0 || lattice.extents[axis] > 1));
    let offsets: Vec<_> = usable.map(|delta| tiling.beside([0; 3], delta)).collect();
    match offsets[..] {
        [back, forth] => flood_by([back, forth], search, side, roots, entered, options, watch),
        [up, left, right, down] => {
            flood_by([up, left, right, down], search, side, roots, entered, options, watch)
        }
        _ => flood_by(offsets, search, side, roots, entered, options, watch),
    }
}

fn flood_by(
    offsets: impl AsRef<[usize]>,
    search: &Search<'_>,
    side: &mut Side,
    mut roots: Roots<'_>,
    mut entered: Option<&mut CellSet>,
    options: &Options,
    mut watch: impl FnMut(u64, Visit<'_>) -> ControlFlow<()>,
) -> Result<()> {
    let ground = &search.terrain.ground[..];
    let (Side { front, trail, levels, .. }, records) = (side, entered.is_some());
    let marks = &mut front.marks[..ground.len()];
    let mut show = |level, cell| {
        let Patch { word, cells } = Patch::at(cell);
        let visit = Visit { words: &[word], cells: &[cells], entries: &[cells] };
        if records {
            levels.record(level, visit);
        }
        watch(level, visit)
    };
    let (mut deque, mut visited) = (Deque::new(), 0usize);
    let mut upcoming = roots.next_level();
    while let Some(mut level) = upcoming.filter(|&level| level <= options.limit()) {
        if roots.next_level() == Some(level) {
            let mut seeds = memory::collect(deque.cells_of(level))?;
            seeds.sort_unstable();
            search.each_patch(End::Sources(roots), |patch| {
                let (mark, source) = (&mut marks[patch.word as usize], patch.first());
                if mark.reached & patch.cells == 0 {
                    mark.reached |= patch.cells;
                    trail.extend(&[patch.word]);
                    deque.push(source, level, false)?;
                } else if seeds.binary_search(&source).is_err() {
                    return Ok(());
                }
                entered.as_mut().map_or(Ok(()), |set| set.insert(&search.terrain.tiling, patch))
            })?;
            roots.skip_through(level);
        }
        // Nothing but searching happens until this level is over.
        let last_level = roots.next_level().map_or(u64::MAX, |next| next - 1).min(options.limit());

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
            tally::add("strip", 1);

            if show(level, cell).is_break() {
                deque.cells_of(level).for_each(|seed| _ = show(level, seed));
                return Ok(());
            }
            for &offset in offsets.as_ref() {
                let neighbor = cell.wrapping_add(offset);
                let (word, bit) = (neighbor / 64, 1 << (neighbor % 64));
                if word < ground.len() && ground[word].open & !marks[word].reached & bit != 0 {
                    if marks[word].reached == 0 {
                        trail.extend(&[word as u32]);
                    }
                    marks[word].reached |= bit;
                    deque.push(neighbor, level, ground[word].free & bit == 0)?;
                }
            }
        }
        upcoming = match deque.front() {
            _ if options.max_cost == Some(level) => None,
            Some(_) => Some(level.checked_add(1).ok_or(Error::Overflow)?),
            None => roots.next_level(),
        };
    }
    Ok(())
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

    /// The waiting cells of `level`, which must be the first that has any.
    fn cells_of(&self, level: u64) -> impl Iterator<Item = Position> {
        let entries = (0..self.len()).map(|place| self.entry(place));
        entries
            .take_while(move |entry| (entry ^ level) & 1 == 0)
            .map(|entry| (entry >> 1) as Position)
    }

    /// A wall goes to the back, on the level after `level`, and a free cell to the front.
    #[inline(always)]
    fn push(&mut self, cell: Position, level: u64, is_wall: bool) -> Result<(), NoRoom> {
        if self.len() == self.ring.len() {
            *self = Self::grown(std::mem::take(&mut self.ring), self.head)?;
        }
        let slot = select_unpredictable(is_wall, self.tail, self.head.wrapping_sub(1))
            & (self.ring.len() - 1);
        self.ring[slot] = (cell as u64) << 1 | (level ^ u64::from(is_wall)) & 1;
        self.head = self.head.wrapping_sub(usize::from(!is_wall));
        self.tail = self.tail.wrapping_add(usize::from(is_wall));
        Ok(())
    }

    #[cold]
    fn grown(mut full: Vec<u64>, head: usize) -> Result<Self, NoRoom> {
        let len = full.len();
        full.rotate_left(head & (len - 1));
        full.try_extend(std::iter::repeat_n(0, len))?;
        Ok(Self { ring: full, head: 0, tail: len })
    }
}
