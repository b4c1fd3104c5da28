//! The memory of a search from one end.

use super::layout::{Position, split};
use super::levels::Levels;
use crate::Result;
use crate::memory::Block;

/// Once a search has visited more than this share of the words, clearing them all is cheap.
const TRAIL_SHARE: usize = 16;

/// The state of 64 cells. It starts as zeros, so that untouched memory is never written.
#[derive(Clone, Copy, Debug, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(16))]
pub(super) struct Mark {
    pub reached: u64,
    /// Reached cells that have not spread yet: free ones belong to this level, walls to the next.
    pub pending: u64,
}

/// A list of words that can be appended to without a branch: write, then count it or not.
#[derive(Debug, Default)]
pub(super) struct WorkList {
    pub slots: Vec<u32>,
    pub len: usize,
}

impl WorkList {
    /// Makes sure of `count` slots past the end.
    #[inline(always)]
    pub fn make_room(&mut self, count: usize) {
        if self.slots.len() < self.len + count {
            self.slots.resize(self.len + count, 0);
        }
    }

    /// Appends those of at most 64 `words` whose bit is set in `chosen`.
    #[inline(always)]
    pub fn extend_chosen(&mut self, words: &[u32], mut chosen: u64) {
        self.make_room(words.len());
        let (slots, mut len) = (&mut self.slots[..], self.len);
        for &word in words {
            slots[len] = word;
            len += (chosen & 1) as usize;
            chosen >>= 1;
        }
        self.len = len;
    }

    pub fn swap_remove(&mut self, index: usize) -> u32 {
        self.len -= 1;
        self.slots.swap(index, self.len);
        self.slots[self.len]
    }

    #[inline(always)]
    pub fn words(&self) -> &[u32] {
        &self.slots[..self.len]
    }
}

/// The words that a search has written, until there are too many to be worth a list.
#[derive(Debug)]
pub(super) struct Trail {
    words: Vec<u32>,
    room: usize,
}

impl Trail {
    #[inline(always)]
    pub fn extend(&mut self, words: &[u32]) {
        if self.words.len() < self.room {
            self.words.extend_from_slice(words);
        }
    }
}

/// What spreading reads and writes.
#[derive(Debug)]
pub(super) struct Front {
    pub marks: Block<Mark>,
    /// Words with pending free cells.
    pub now: WorkList,
    /// Words with pending walls.
    pub next: WorkList,
}

#[derive(Debug)]
pub(super) struct Side {
    pub front: Front,
    /// The words that are being visited and, in the first wave of a level, the seeds of each.
    pub wave: WorkList,
    pub seeds: Vec<u64>,
    pub trail: Trail,
    /// The sources whose starting cost is their distance.
    pub roots: Vec<Position>,
}

impl Side {
    pub fn new(words: usize) -> Result<Self> {
        let front = Front {
            marks: Block::zeroed(words)?,
            now: WorkList::default(),
            next: WorkList::default(),
        };
        let trail = Trail { words: Vec::new(), room: words / TRAIL_SHARE };
        Ok(Self { front, wave: WorkList::default(), seeds: Vec::new(), trail, roots: Vec::new() })
    }

    /// Forgets the last search, in time proportional to what it visited.
    pub fn reset(&mut self, levels: &mut Levels) {
        let Self { front: Front { marks, now, next }, wave, trail, .. } = self;
        if trail.words.len() < trail.room {
            for &word in
                [&trail.words[..], now.words(), next.words(), wave.words()].into_iter().flatten()
            {
                marks[word as usize] = Mark::default();
                levels.forget(word as usize);
            }
        } else if !self.roots.is_empty() {
            marks.fill(Mark::default());
            *levels = Levels::default();
        }
        (now.len, next.len, wave.len) = (0, 0, 0);
        trail.words.clear();
        self.roots.clear();
    }

    /// Abandons the next level. Its walls stay reached, and will never spread.
    pub fn drop_pending(&mut self) {
        let Front { marks, next, .. } = &mut self.front;
        next.words().iter().for_each(|&word| marks[word as usize].pending = 0);
        self.trail.extend(next.words());
        next.len = 0;
    }

    /// Makes a source pending for the next level, unless an earlier level has reached it.
    /// No free cell may be pending.
    pub fn enter(&mut self, source: Position) {
        let (word, bit) = split(source);
        let Front { marks, next, .. } = &mut self.front;
        let mark = &mut marks[word];
        if mark.reached & !mark.pending & bit == 0 {
            next.extend_chosen(&[word as u32], u64::from(mark.pending == 0));
            mark.reached |= bit;
            mark.pending |= bit;
            self.roots.push(source);
        }
    }
}

/// A side, and what it has recorded for tracing a path. The two are cleared together.
#[derive(Debug)]
pub(super) struct Scratch {
    pub side: Side,
    pub levels: Levels,
}
