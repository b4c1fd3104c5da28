//! When a kernel changes its method or calls on other threads.

use crate::threads;

/// The thresholds between methods. Every setting gives the same answers, so tests force them to
/// extremes to take small graphs down the paths that only large ones would reach.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tuning {
    /// A graph with at most this many arcs a node keeps each node's free and paid rows together.
    pub sparse: usize,
    /// In such a graph, a frontier is narrow while it has fewer nodes than this for each word of a bitset.
    pub narrow: usize,
    /// A step sweeps whole bitsets when it has at least this much work for each word of one.
    pub dense: usize,
    /// A step goes bottom-up when that is expected to cost at most this share of going top-down.
    pub pull_percent: usize,
    /// The least work, in arcs, that is worth a thread.
    pub grain: usize,
    /// The fewest nodes that a search reaches between two looks at its targets.
    pub quantum: usize,
    /// Sources share a search when there are at least this many of them for each level.
    pub sources_per_level: usize,
    /// A batch contracts the graph when it would otherwise reach every node this many times.
    pub contract_after: usize,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            sparse: 5,
            narrow: 1,
            dense: 2,
            pull_percent: 100,
            grain: 1 << 14,
            quantum: 4,
            sources_per_level: 4,
            contract_after: 16,
        }
    }
}

impl Tuning {
    /// The number of threads that `work` keeps busy. Small work never wakes the pool.
    pub fn threads(self, work: usize) -> usize {
        match work / self.grain {
            0 | 1 => 1,
            most => most.min(threads::count()),
        }
    }
}
