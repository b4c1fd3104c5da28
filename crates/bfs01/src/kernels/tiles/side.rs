//! The memory of a flood from one end.

use super::levels::Levels;
use super::terrain::Ground;
use super::tiling::{Patch, Tiling};
use super::work_list::WorkList;
use crate::Result;
use crate::kernels::trail::Trail;
use crate::memory::Block;

/// The state of 64 cells. It starts as zeros, so that untouched memory is never written.
#[derive(Clone, Copy, Debug, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(16))]
pub(super) struct Mark {
    pub reached: u64,
    /// Reached cells that have not spread yet: free ones belong to this level, walls to the next.
    pub pending: u64,
}

/// What spreading reads and writes.
#[derive(Debug, Default)]
pub(super) struct Front {
    pub marks: Block<Mark>,
    /// Words with pending free cells.
    pub now: WorkList,
    /// Words with pending walls.
    pub next: WorkList,
}

#[derive(Debug, Default)]
pub(super) struct Side {
    pub front: Front,
    /// The words that are being visited and, in the first round of a level, the seeds of each.
    pub round: WorkList,
    pub seeds: Vec<u64>,
    pub trail: Trail,
    /// What is recorded for tracing a path.
    pub levels: Levels,
}

impl Side {
    /// Forgets the last search, in time proportional to what it visited.
    pub fn cleared(&mut self, tiling: &Tiling) -> Result<&mut Self> {
        let Self { front: Front { marks, now, next }, round, trail, levels, .. } = self;
        if marks.is_empty() {
            (*trail, *marks) = (Trail::new(tiling.words)?, Block::zeroed(tiling.words)?);
        }
        for list in [now, next, round] {
            trail.extend(list.items());
            list.len = 0;
        }
        levels.forget(trail);
        trail.erase(marks);
        Ok(self)
    }

    /// Abandons the next level. Its walls stay reached, and will never spread.
    pub fn drop_pending(&mut self) {
        let Front { marks, next, .. } = &mut self.front;
        next.items().iter().for_each(|&word| marks[word as usize].pending = 0);
        self.trail.extend(next.items());
        next.len = 0;
    }

    /// Makes sources pending for the next level, and returns those that no earlier level has reached.
    /// No free cell may be pending.
    #[inline]
    pub fn enter(&mut self, sources: Patch) -> Result<Patch> {
        let Front { marks, next, .. } = &mut self.front;
        let mark = &mut marks[sources.word as usize];
        let fresh = sources.within(!mark.reached | mark.pending);
        if fresh.cells != 0 && mark.pending == 0 {
            next.push(sources.word)?;
        }
        mark.reached |= fresh.cells;
        mark.pending |= fresh.cells;
        Ok(fresh)
    }

    /// Takes over the levels that `backward` recorded, as distances from the sources on a path of `cost`.
    pub fn absorb(&mut self, backward: &Self, ground: &[Ground], cost: u64) {
        let Self { trail, round, levels, .. } = backward;
        let mut absorb = |word: usize| self.levels.absorb(levels, word, ground[word], cost);
        let Some(visited) = trail.indices() else {
            self.trail.give_up();
            return (0..ground.len()).for_each(absorb);
        };
        for words in [visited, round.items()] {
            words.iter().for_each(|&word| absorb(word as usize));
            self.trail.extend(words);
        }
    }
}
