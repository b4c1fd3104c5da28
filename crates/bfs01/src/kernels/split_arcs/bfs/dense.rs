//! One step of direction-optimizing BFS, for a frontier so wide that sweeping whole bitsets costs
//! less than keeping a queue. It adds the new nodes to the queue in increasing order, so that the
//! next step reads its arcs front to back.
//!
//! ```text
//! top-down (push):   mark every head of the frontier's arcs
//! bottom-up (pull):  mark every unseen node that has an arc from a seen one, stopping at the first
//! take whichever a sample says is less work, then commit the unseen marks
//! ```
//!
//! Invariant: `seen` is only read while nodes are marked, and each thread writes words of its own.
//! So threads need no atomic operation on a node, and do not contend for cache lines.

use std::sync::atomic::{AtomicUsize, Ordering};

use crate::kernels::bits::{self, Bits};
use crate::kernels::split_arcs::arcs::{Arcs, Direction};
use crate::memory::prefetch;
use crate::threads;

/// Work is counted in arcs read top-down. Fetching a node's row costs about this many.
const ROW_WORK: usize = 4;

/// Setting up a dense step costs as much as sweeping this many words.
const STEP_WORDS: usize = 256;

/// Jobs for each thread, so that one slow job does not hold up the step.
const JOBS_PER_THREAD: usize = 4;

/// The memory of dense steps, allocated by the first that needs it.
#[derive(Default)]
pub(super) struct Dense {
    /// A set of marks for each thread.
    marks: Vec<Bits>,
    /// Set once a pull has cost far more than the push that it replaced, as happens when many arcs
    /// are out of the search's reach. Giving up then keeps the search linear.
    pull_failed: bool,
}

impl Dense {
    pub fn reset(&mut self) {
        self.pull_failed = false;
    }

    /// Follows the arcs of `cost` from `frontier`, adds the new nodes to `seen` and `queue`, and
    /// counts them. Does nothing and returns `None` if the frontier is too narrow for that to pay,
    /// or there is no memory for the marks.
    pub fn step(
        &mut self,
        direction: &Direction<'_>,
        cost: usize,
        frontier: &[u32],
        seen: &mut Bits,
        queue: &mut [u32],
    ) -> Option<usize> {
        let (along, tuning, words) = (direction.along[cost], direction.tuning, seen.words.len());
        let least = (words + STEP_WORDS).saturating_mul(tuning.dense);
        if frontier.len().saturating_mul(along.max_degree()) < least.max(1) {
            return None;
        }
        let arcs = along.estimate(frontier);
        let push_work = arcs + ROW_WORK * frontier.len();
        if push_work < least {
            return None;
        }

        let pull = direction.against.filter(|_| !self.pull_failed).and_then(|against| {
            let work = pull_work(against[cost], arcs, seen);
            (work * 100 / push_work < tuning.pull_percent).then_some((against[cost], work))
        });
        let workers = tuning.threads(pull.map_or(push_work, |(_, work)| work));
        // Each set of marks must be cleared and merged, which only enough arcs can repay.
        let sets = if pull.is_some() { 1 } else { workers.min(push_work.div_ceil(words)) };
        while self.marks.len() < sets {
            self.marks.push(Bits::new(along.nodes()).ok()?);
        }
        let job_words =
            if workers == 1 { words } else { words.div_ceil(workers * JOBS_PER_THREAD) };

        let marks = &mut self.marks[..sets];
        if let Some((against, _)) = pull {
            let pieces = (0..).step_by(job_words).zip(marks[0].words.chunks_mut(job_words));
            let read = threads::map(pieces.collect(), |(first, marks)| {
                self::pull(against, &seen.words, first, marks)
            });
            self.pull_failed = read.iter().sum::<usize>() > 4 * push_work;
        } else {
            push(along, frontier, marks);
        }
        Some(commit(marks, seen, queue, job_words))
    }
}

/// The expected work of a pull, when `frontier_arcs` of all the arcs leave the frontier.
fn pull_work(against: Arcs<'_>, frontier_arcs: usize, seen: &Bits) -> usize {
    const SAMPLE: usize = 1024;
    let stride = (seen.words.len() / SAMPLE) | 1;
    let words = against.tails().iter().step_by(stride).zip(seen.words.iter().step_by(stride));
    let unseen =
        stride * words.map(|(tails, seen)| (tails & !seen).count_ones() as usize).sum::<usize>();
    let arcs_until_hit = (against.len() / frontier_arcs.max(1)).min(against.mean_degree());
    unseen * (ROW_WORK / 2 + arcs_until_hit.max(2))
}

/// Marks the heads of the arcs that leave `frontier`, a thread for each set of marks.
fn push(along: Arcs<'_>, frontier: &[u32], marks: &mut [Bits]) {
    let piece = frontier.len().div_ceil(marks.len() * marks.len().min(JOBS_PER_THREAD).pow(2));
    let next = AtomicUsize::new(0);
    threads::map(marks.iter_mut().collect(), |marks| {
        let marks = &mut marks.words[..];
        marks.fill(0);
        while let Some(nodes) = frontier.chunks(piece).nth(next.fetch_add(1, Ordering::Relaxed)) {
            along.gather(nodes, |heads| mark(heads, marks));
        }
    });
}

#[inline]
fn mark(heads: &[u32], marks: &mut [u64]) {
    for &head in heads {
        bits::insert(marks, head);
    }
}

/// An unseen node, and its arcs that have not been tried.
#[derive(Clone, Copy, Default)]
struct Probe {
    node: u32,
    next: u32,
    last: u32,
}

/// Marks the unseen nodes that have an arc from a seen one, among those of the words `first..`
/// that `marks` covers. Returns the number of arcs read.
///
/// Stopping at each node's first hit would be a branch that cannot be predicted. Instead a block of
/// nodes is sifted in rounds: each tries two arcs, and only those that missed stay for the next.
fn pull(against: Arcs<'_>, seen: &[u64], first: usize, marks: &mut [u64]) -> usize {
    const BLOCK_WORDS: usize = 8;
    const BLOCK: usize = BLOCK_WORDS * 64;
    let mut probes = [Probe::default(); BLOCK];
    let mut read = 0;
    for (first, marks) in (first..).step_by(BLOCK_WORDS).zip(marks.chunks_mut(BLOCK_WORDS)) {
        let mut len = 0;
        for (index, seen) in (first..).zip(&seen[first..first + marks.len()]) {
            for node in bits::members(index, against.tails()[index] & !seen) {
                let span = against.span(node);
                prefetch(against.heads, span.start);
                probes[len % BLOCK] = Probe {
                    node: node - first as u32 * 64,
                    next: span.start as u32,
                    last: span.end as u32 - 1,
                };
                len += 1;
            }
        }
        let mut hits = [0u8; BLOCK];
        while len > 0 {
            read += 2 * len;
            for index in 0..std::mem::take(&mut len) {
                let probe = probes[index % BLOCK];
                let second = probe.last.min(probe.next + 1);
                let hit = bits::contains(seen, against.heads[probe.next as usize])
                    | bits::contains(seen, against.heads[second as usize]);
                hits[probe.node as usize % BLOCK] = u8::from(hit);
                probes[len % BLOCK] = Probe { next: second + 1, ..probe };
                len += usize::from(!hit & (second < probe.last));
            }
        }
        for (word, hits) in marks.iter_mut().zip(hits.as_chunks().0) {
            *word = bits::pack(hits);
        }
    }
    read
}

/// Adds the marked nodes that are unseen to `seen` and to `queue`, and counts them.
fn commit(marks: &mut [Bits], seen: &mut Bits, mut queue: &mut [u32], job_words: usize) -> usize {
    debug_assert!(marks.iter().all(|marks| marks.words.len() == seen.words.len()));
    let (fresh, others) = marks.split_first_mut().expect("a step marks at least one set");
    let firsts = (0..).step_by(job_words);
    let pieces = fresh.words.chunks_mut(job_words).zip(seen.words.chunks_mut(job_words));
    let counts = threads::map(firsts.clone().zip(pieces).collect(), |(first, (fresh, seen))| {
        for other in others.iter() {
            fresh.iter_mut().zip(&other.words[first..]).for_each(|(fresh, other)| *fresh |= other);
        }
        let mut count = 0;
        for (fresh, seen) in fresh.iter_mut().zip(seen) {
            *fresh &= !*seen;
            *seen |= *fresh;
            count += fresh.count_ones() as usize;
        }
        count
    });

    let slots = counts.iter().map(|&count| threads::claim(&mut queue, count));
    let pieces = firsts.zip(fresh.words.chunks(job_words)).zip(slots);
    threads::map(pieces.collect(), |((first, fresh), slots)| list_members(first, fresh, slots));
    counts.iter().sum()
}

/// Writes the members of `words`, which are the words `first..` of a set, to `slots`.
fn list_members(first: usize, words: &[u64], slots: &mut [u32]) {
    const BURST: usize = 8;
    let mut len = 0;
    for (index, &word) in (first..).zip(words) {
        let (mut rest, end) = (word, len + word.count_ones() as usize);
        // Whole bursts overshoot, which the next word mends, but their count is easier to predict.
        while len < end {
            let Some(burst) = slots[len..].first_chunk_mut::<BURST>() else {
                slots[len..]
                    .iter_mut()
                    .zip(bits::members(index, rest))
                    .for_each(|(slot, node)| *slot = node);
                break;
            };
            for slot in burst {
                *slot = index as u32 * 64 + rest.trailing_zeros();
                rest &= rest.wrapping_sub(1);
            }
            len += BURST;
        }
        len = end;
    }
}
