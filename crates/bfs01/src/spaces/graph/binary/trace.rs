//! The path with the fewest steps, from two waves that have met.
//!
//! Give each node a height: how many levels before the meeting the forward wave found it (below
//! zero), or the backward wave did (above zero), and zero for every other node. Call an arc tight
//! if it rises by exactly its cost. The tight paths from a source to a target are then exactly the
//! cheapest ones, and plain breadth-first search from both ends finds the shortest of them.

use std::mem::replace;

use super::arcs::Arcs;
use super::climb::Climb;
use super::meet::Meeting;
use super::wave::Wave;
use crate::ends::{Roots, Targets};
use crate::kernels::bits::Bits;
use crate::memory::Grow;
use crate::options::{Options, POLL_INTERVAL};
use crate::{Path, Result, memory};

/// The memory of the search over tight arcs.
pub(super) struct Tracer {
    /// All zero between searches.
    heights: Vec<i32>,
    trails: [Trail; 2],
}

/// One end's breadth-first search.
struct Trail {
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

impl Tracer {
    pub fn new(nodes: usize) -> Result<Self> {
        let trail = |seen| Trail { seen, queue: Vec::new(), layer: 0, steps: 0, work: 0 };
        Ok(Self {
            heights: memory::sparse(nodes)?,
            trails: [Bits::new(nodes)?, Bits::new(nodes)?].map(trail),
        })
    }

    pub fn trace(
        &mut self,
        climb: &Climb<'_>,
        back: &Wave,
        meeting: Meeting,
        sources: Roots<'_>,
        targets: &Targets,
    ) -> Result<Path<u32>> {
        let waves = [(&*climb.wave, meeting.forward, -1), (back, meeting.backward, 1)];
        for (wave, met, sign) in waves {
            for (level, nodes) in wave.levels_before(met).enumerate() {
                nodes
                    .iter()
                    .for_each(|&node| self.heights[node as usize] = sign * (met - level) as i32);
            }
        }

        let path = self.read_path(climb, meeting, sources, targets);
        for (wave, met, _) in waves {
            wave.order()[..wave.starts()[met] as usize]
                .iter()
                .for_each(|&node| self.heights[node as usize] = 0);
        }
        path
    }

    fn read_path(
        &mut self,
        climb: &Climb<'_>,
        meeting: Meeting,
        sources: Roots<'_>,
        targets: &Targets,
    ) -> Result<Path<u32>> {
        let cost_at = |node: u32| {
            climb.cost_of(meeting.forward - self.heights[node as usize].unsigned_abs() as usize)
        };
        let tight = sources.iter().filter(|&(source, start_cost)| cost_at(source) == start_cost);
        self.trails[0].restart(tight.map(|(source, _)| source), Some(climb.direction.along))?;
        self.trails[1].restart(targets.iter(), climb.direction.against)?;
        let junction = self.join(climb, targets)?;

        let mut nodes = memory::with_room(self.trails[0].steps + self.trails[1].steps + 1)?;
        nodes.extend(self.trails[0].ancestry(junction));
        nodes.reverse();
        nodes.extend(self.trails[1].ancestry(junction).skip(1));
        let mut height = self.heights[nodes[0] as usize];
        Path::entering(meeting.cost, nodes, |&node| {
            replace(&mut height, self.heights[node as usize]).abs_diff(height)
        })
    }

    /// Grows the trails a layer at a time until they share a node.
    fn join(&mut self, climb: &Climb<'_>, targets: &Targets) -> Result<u32> {
        let ([forward, backward], heights) = (&mut self.trails, &self.heights);
        let mut junction = targets.iter().find(|&target| forward.seen.contains(target));
        loop {
            if let Some(junction) = junction {
                return Ok(junction);
            }
            junction = match climb.direction.against {
                Some(against) if backward.work <= forward.work => {
                    backward.grow(against, heights, -1, &forward.seen, climb.options)?
                }
                _ => forward.grow(
                    climb.direction.along,
                    heights,
                    1,
                    &backward.seen,
                    climb.options,
                )?,
            };
        }
    }
}

impl Trail {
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
        assert!(!layer.is_empty(), "waves that met are joined by a tight path");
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
