//! A row of distances for each of up to 256 sources, by multi-source BFS (Then and others, 2014):
//! each source is a bit of every node's word.
//!
//! ```text
//! for each level:
//!     set the bits of the sources that start now
//!     OR words along free arcs until nothing changes
//!     record the bits that each node gained
//!     OR words along the paid arcs of those nodes, top-down or bottom-up
//! ```
//!
//! In a graph of few levels, most searches reach a node in the same two or three, so one pass over
//! an arc serves them all. Free arcs would spoil that: each search would flood the giant free
//! component from a different door. So that flood is done in advance, once: whatever search touches
//! a node upstream of the [`Pivot`] is given everything downstream in one sweep.
//! And each search starts just so late that all reach the pivot together, and go on as one.
//!
//! Invariant, between levels: bit `s` of `before[v]` and of `now[v]` is set exactly when source `s`
//! has reached node `v`. Within a level only `now` grows, and `touched` has the nodes where it did.

use std::collections::VecDeque;

use super::arcs::{Arcs, Direction};
use super::planes::{Planes, Searches, Word};
use crate::Result;
use crate::RowValue;
use crate::kernels::bits::{self, Bits};
use crate::memory::{self, Grow, prefetch, zeroed};
use crate::options::Options;
use crate::threads;

/// What one well-connected node, the pivot, tells about a graph.
pub(super) struct Pivot {
    /// The distance from each node to the pivot, or -1.
    pub to_pivot: Vec<i32>,
    /// The nodes that reach the pivot for free.
    pub upstream: Bits,
    /// The nodes that the pivot reaches for free.
    pub downstream: Bits,
    /// The levels that hold nine tenths of the nodes that reach the pivot.
    pub depth: usize,
}

/// Up to `32 * N` searches in step.
pub(super) struct MultiSource<'a, const N: usize> {
    direction: Direction<'a>,
    pivot: &'a Pivot,
    before: &'a mut [Word<N>],
    now: &'a mut [Word<N>],
    touched: Bits,
    /// The nodes that the last level touched.
    frontier: Vec<u32>,
    /// The searches that the last level took further.
    alive: Word<N>,
    /// The searches that have reached the pivot.
    through: Word<N>,
}

impl<'a, const N: usize> MultiSource<'a, N> {
    pub const SOURCES: usize = 32 * N;

    /// Writes a row for each source. Gives up, with `false`, if there are too many levels.
    pub fn fill<T: RowValue>(
        direction: Direction<'a>,
        pivot: &'a Pivot,
        sources: &[u32],
        options: &Options,
        rows: &mut [T],
    ) -> Result<bool> {
        let nodes = direction.along[0].nodes();
        let mut words = zeroed(2 * N * nodes)?;
        let (before, now) = words.as_chunks_mut().0.split_at_mut(nodes);
        let mut searches = MultiSource {
            direction,
            pivot,
            before,
            now,
            touched: Bits::new(nodes)?,
            frontier: memory::with_room(nodes)?,
            alive: [0; N],
            through: [0; N],
        };
        let mut planes = Planes::new(nodes);
        let leads = sources
            .iter()
            .map(|&source| (pivot.to_pivot[source as usize].max(0) as usize).min(2 * pivot.depth));
        let latest = leads.clone().max().unwrap_or(0);
        let starts: Vec<usize> = leads.map(|lead| latest - lead).collect();
        for level in 0.. {
            options.check_cancelled()?;
            if level > Planes::<N>::MAX_LEVEL {
                return Ok(false);
            }
            for (index, &source) in
                sources.iter().enumerate().filter(|&(index, _)| starts[index] == level)
            {
                searches.now[source as usize].add(Word::of_source(index));
                searches.touched.insert(source);
            }
            searches.close()?;
            searches.commit(&mut planes, level)?;
            if level as u64 == options.limit().saturating_add(latest as u64)
                || (!searches.follow_paid() && level >= latest)
            {
                break;
            }
        }
        drop(words);
        planes.write(rows, &starts, options).map(|()| true)
    }

    /// Follows free arcs from the touched nodes until nothing changes.
    fn close(&mut self) -> Result<()> {
        let (free, pivot) = (self.direction.along[0], self.pivot);
        let both = |a: &[u64], b: &[u64]| {
            memory::collect(a.iter().zip(b).map(|(a, b)| a & b)).map(|words| Bits { words })
        };
        let mut queued = both(free.tails(), &self.touched.words)?;

        let upstream = both(&pivot.upstream.words, &self.touched.words)?;
        let arrived = upstream.iter().fold([0; N], |word, node| word.with(self.now[node as usize]));
        if arrived.exceeds(self.through) {
            self.through.add(arrived);
            pivot.downstream.iter().for_each(|node| self.now[node as usize].add(arrived));
            self.touched
                .words
                .iter_mut()
                .zip(&pivot.downstream.words)
                .for_each(|(touched, more)| *touched |= more);
        }

        let mut queue = VecDeque::from(memory::collect(queued.iter())?);
        while let Some(tail) = queue.pop_front() {
            if let Some(&soon) = queue.get(8) {
                prefetch(self.now, soon as usize);
                free.of(soon).iter().take(4).for_each(|&head| prefetch(self.now, head as usize));
            }
            queued.remove(tail);
            let mut word = self.now[tail as usize];
            if pivot.downstream.contains(tail) {
                word = word.without(self.through);
            }
            if !word.exceeds(self.before[tail as usize]) {
                continue;
            }
            for &head in free.of(tail) {
                if word.exceeds(self.now[head as usize]) {
                    self.now[head as usize].add(word);
                    self.touched.insert(head);
                    if bits::contains(free.tails(), head) && queued.insert(head) {
                        queue.try_push(head)?;
                    }
                }
            }
        }
        Ok(())
    }

    /// Ends a level: records what it added, and makes the touched nodes the frontier.
    fn commit(&mut self, planes: &mut Planes<N>, level: usize) -> Result<()> {
        self.frontier.clear();
        self.frontier.extend(self.touched.iter());
        self.touched.words.fill(0);
        let (before, now) = (&mut self.before, &self.now);
        self.alive = planes.record(level, &self.frontier, |node| {
            debug_assert!(!before[node].exceeds(now[node]), "a search never loses a node");
            now[node].without(std::mem::replace(&mut before[node], now[node]))
        })?;
        Ok(())
    }

    /// Follows the paid arcs out of the frontier. False if that reaches nothing new.
    fn follow_paid(&mut self) -> bool {
        let (paid, tuning) = (self.direction.along[1], self.direction.tuning);
        let push_work = 4 * paid.estimate(&self.frontier);
        match self.direction.against {
            Some([_, against])
                if paid.len() * 100 < push_work.saturating_mul(tuning.pull_percent) =>
            {
                let job_words = self.touched.words.len().div_ceil(4 * tuning.threads(paid.len()));
                let pieces = self
                    .now
                    .chunks_mut(64 * job_words)
                    .zip(self.touched.words.chunks_mut(job_words));
                threads::map(
                    (0..).step_by(job_words).zip(pieces).collect(),
                    |(first, (now, touched))| {
                        pull(against, self.before, self.alive, first, now, touched);
                    },
                );
            }
            _ => self.push(paid),
        }
        self.touched.words.iter().any(|&word| word != 0)
    }

    fn push(&mut self, paid: Arcs<'_>) {
        for (position, &tail) in self.frontier.iter().enumerate() {
            if let Some(&soon) = self.frontier.get(position + 4) {
                paid.of(soon).iter().take(16).for_each(|&head| prefetch(self.now, head as usize));
            }
            let word = self.before[tail as usize];
            for &head in paid.of(tail) {
                let known = &mut self.now[head as usize];
                self.touched.words[head as usize / 64] |=
                    u64::from(word.exceeds(*known)) << (head % 64);
                known.add(word);
            }
        }
    }
}

/// Lets each node of the words `first..` take in the searches of the nodes with an arc to it,
/// stopping as soon as it has all that are `alive`.
fn pull<const N: usize>(
    against: Arcs<'_>,
    before: &[Word<N>],
    alive: Word<N>,
    first: usize,
    now: &mut [Word<N>],
    touched: &mut [u64],
) {
    const BURST: usize = 16;
    for (index, (now, touched)) in (first..).zip(now.chunks_mut(64).zip(touched)) {
        let wanting = now
            .iter()
            .rev()
            .fold(0, |wanting, &word| wanting << 1 | u64::from(alive.exceeds(word)));
        let wanting = wanting & against.tails()[index];
        for node in bits::members(index, wanting) {
            against.of(node).iter().take(BURST).for_each(|&tail| prefetch(before, tail as usize));
        }
        for node in bits::members(index, wanting) {
            let known = &mut now[node as usize % 64];
            let mut word = *known;
            for tails in against.of(node).chunks(BURST) {
                word = tails.iter().fold(word, |word, &tail| word.with(before[tail as usize]));
                if !alive.exceeds(word) {
                    break;
                }
            }
            *touched |= u64::from(word.exceeds(*known)) << (node % 64);
            *known = word;
        }
    }
}
