//! The cheapest path with the fewest steps, from the two halves of a bidirectional search.
//!
//! Give each node a height: how many levels before the meeting the forward search found it (below
//! zero), or the backward search did (above zero), and zero for every other node. Call an arc tight
//! if it rises by exactly its cost. The tight paths from a source to a target are then exactly the
//! cheapest ones, and plain breadth-first search from both ends finds the shortest of them.
//!
//! ```text
//! write the heights of the nodes that the two searches reached
//! until the two sides share a node: add a layer of tight arcs to the side with less work
//! join the two chains of parents, and put the heights back to zero
//! ```

use std::mem::replace;

use super::arcs::Arcs;
use super::bfs::Bfs;
use super::bidirectional::Meeting;
use super::forward::ForwardSearch;
use crate::ends::{Roots, Targets};
use crate::kernels::bits::Bits;
use crate::memory::Grow;
use crate::options::{Options, POLL_INTERVAL};
use crate::{Path, Result, memory};

/// The memory of the search over tight arcs.
pub(super) struct FewestSteps {
    /// All zero between searches.
    heights: Vec<i32>,
    sides: [Side; 2],
}

/// One end's breadth-first search.
struct Side {
    seen: Bits,
    /// Each node reached and the position of its parent. A root is its own.
    queue: Vec<(u32, u32)>,
    /// Where the newest layer starts.
    layer: usize,
    /// The steps from a root to the newest layer.
    steps: usize,
    /// The nodes and arcs of the newest layer.
    work: usize,
}

impl FewestSteps {
    pub fn new(nodes: usize) -> Result<Self> {
        let side = |seen| Side { seen, queue: Vec::new(), layer: 0, steps: 0, work: 0 };
        Ok(Self {
            heights: memory::sparse(nodes)?,
            sides: [Bits::new(nodes)?, Bits::new(nodes)?].map(side),
        })
    }

    pub fn path(
        &mut self,
        search: &ForwardSearch<'_>,
        back: &Bfs,
        meeting: Meeting,
        sources: Roots<'_>,
        targets: &Targets,
    ) -> Result<Path<u32>> {
        let searches = [(&*search.bfs, meeting.forward, -1), (back, meeting.backward, 1)];
        for (bfs, met, sign) in searches {
            for (level, nodes) in bfs.levels_before(met).enumerate() {
                nodes
                    .iter()
                    .for_each(|&node| self.heights[node as usize] = sign * (met - level) as i32);
            }
        }

        let path = self.read_path(search, meeting, sources, targets);
        for (bfs, met, _) in searches {
            bfs.order()[..bfs.starts()[met] as usize]
                .iter()
                .for_each(|&node| self.heights[node as usize] = 0);
        }
        path
    }

    fn read_path(
        &mut self,
        search: &ForwardSearch<'_>,
        meeting: Meeting,
        sources: Roots<'_>,
        targets: &Targets,
    ) -> Result<Path<u32>> {
        let cost_at = |node: u32| {
            search.cost_of(meeting.forward - self.heights[node as usize].unsigned_abs() as usize)
        };
        let tight = sources.iter().filter(|&(source, start_cost)| cost_at(source) == start_cost);
        self.sides[0].restart(tight.map(|(source, _)| source), Some(search.direction.along))?;
        self.sides[1].restart(targets.iter(), search.direction.against)?;
        let junction = self.join(search, targets)?;

        let mut nodes = memory::with_room(self.sides[0].steps + self.sides[1].steps + 1)?;
        nodes.extend(self.sides[0].ancestry(junction));
        nodes.reverse();
        nodes.extend(self.sides[1].ancestry(junction).skip(1));
        debug_assert!(targets.contains(nodes[nodes.len() - 1]), "a path ends at a target");
        let mut height = self.heights[nodes[0] as usize];
        Path::entering(meeting.cost, nodes, |&node| {
            replace(&mut height, self.heights[node as usize]).abs_diff(height)
        })
    }

    /// Grows the sides a layer at a time until they share a node.
    fn join(&mut self, search: &ForwardSearch<'_>, targets: &Targets) -> Result<u32> {
        let ([forward, backward], heights) = (&mut self.sides, &self.heights);
        let mut junction = targets.iter().find(|&target| forward.seen.contains(target));
        loop {
            if let Some(junction) = junction {
                return Ok(junction);
            }
            junction = match search.direction.against {
                Some(against) if backward.work <= forward.work => {
                    backward.grow(against, heights, -1, &forward.seen, search.options)?
                }
                _ => forward.grow(
                    search.direction.along,
                    heights,
                    1,
                    &backward.seen,
                    search.options,
                )?,
            };
        }
    }
}

impl Side {
    fn restart(
        &mut self,
        roots: impl Iterator<Item = u32>,
        arcs: Option<[Arcs<'_>; 2]>,
    ) -> Result<()> {
        self.seen.clear(self.queue.drain(..).map(|(node, _)| node));
        for root in roots {
            self.enter(root, self.queue.len())?;
        }
        (self.layer, self.steps) = (0, 0);
        arcs.into_iter().for_each(|arcs| self.weigh_layer(arcs));
        Ok(())
    }

    /// Queues `node` unless it has been seen, and says whether it did.
    #[inline(always)]
    fn enter(&mut self, node: u32, parent: usize) -> Result<bool> {
        // Queued before it is marked, since the queue is what undoes the marks.
        let is_new = !self.seen.contains(node);
        if is_new {
            self.queue.try_push((node, parent as u32))?;
            self.seen.insert(node);
        }
        Ok(is_new)
    }

    fn weigh_layer(&mut self, [free, paid]: [Arcs<'_>; 2]) {
        self.work = self.queue[self.layer..]
            .iter()
            .map(|&(node, _)| 1 + free.degree(node) + paid.degree(node))
            .sum();
    }

    /// Adds a layer over the arcs whose height changes by `rise` for each unit of cost, and stops
    /// at the first node that is in `other`.
    fn grow(
        &mut self,
        arcs: [Arcs<'_>; 2],
        heights: &[i32],
        rise: i32,
        other: &Bits,
        options: &Options,
    ) -> Result<Option<u32>> {
        let layer = replace(&mut self.layer, self.queue.len())..self.queue.len();
        assert!(!layer.is_empty(), "searches that met are joined by a tight path");
        self.steps += 1;
        for position in layer {
            if position.is_multiple_of(POLL_INTERVAL) {
                options.check_cancelled()?;
            }
            let node = self.queue[position].0;
            let height = heights[node as usize];
            for (arcs, wanted) in arcs.into_iter().zip([height, height + rise]) {
                for &head in arcs.of(node) {
                    if heights[head as usize] == wanted
                        && self.enter(head, position)?
                        && other.contains(head)
                    {
                        return Ok(Some(head));
                    }
                }
            }
        }
        self.weigh_layer(arcs);
        Ok(None)
    }

    /// The nodes from `node` back to its root.
    fn ancestry(&self, node: u32) -> impl Iterator<Item = u32> {
        let first = self.queue.iter().rposition(|&(queued, _)| queued == node);
        let parent = |&position: &usize| {
            Some(self.queue[position].1 as usize).filter(|&parent| parent != position)
        };
        std::iter::successors(first, parent).map(|position| self.queue[position].0)
    }
}
