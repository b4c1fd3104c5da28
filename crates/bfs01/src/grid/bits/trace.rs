//! Finding a path in the levels that a search left behind.
//!
//! Plain descent can circle on a plateau, so this searches the tight moves, backwards from the end.
//! It is A* on the number of steps, guided by the distance to the box around the sources. That makes
//! it a small bucket search of its own: a step towards the box is free, and any other costs 1 or 2.
//!
//! Invariant: cells are settled in order of steps taken plus steps at least to go.

use super::layout::Position;
use super::levels::{Code, Levels, code, code_before};
use super::search::Search;
use super::strip::usable_steps;
use crate::Result;
use crate::ends::Roots;
use crate::grid::lattice::{Coords, Step};
use crate::query::Options;
use crate::tight::POLL_INTERVAL;

/// The notes on a cell. Any other is 1 plus the number of the step by which the trace came to it.
const UNSEEN: u8 = 0;
const END: u8 = 14;
const ROOT: u8 = 15;

#[derive(Clone, Copy)]
struct Entry {
    at: Coords,
    note: u8,
    code: Code,
}

/// The box around the roots.
struct Bounds {
    low: Coords,
    high: Coords,
    diagonals: bool,
}

impl Bounds {
    /// No root is fewer steps from `at`.
    #[inline(always)]
    fn steps_from(&self, at: Coords) -> u64 {
        let gaps = [0, 1, 2].map(|axis| {
            u64::from(
                self.low[axis].saturating_sub(at[axis]) + at[axis].saturating_sub(self.high[axis]),
            )
        });
        if self.diagonals { gaps[1].max(gaps[2]) } else { gaps[0] + gaps[1] + gaps[2] }
    }
}

impl Search<'_> {
    /// A tight path from one of `roots` to one of `ends`, which are all at `level`. It has the fewest
    /// steps if the search finished that level, unless `options` asks for any path.
    pub(super) fn trace(
        &self,
        levels: &mut Levels,
        roots: &[Position],
        ends: &[Position],
        level: u64,
        options: &Options,
    ) -> Result<Vec<Coords>> {
        let layout = &self.terrain.layout;
        let steps: Vec<_> = usable_steps(self.lattice).collect();
        let mut bounds =
            Bounds { low: [u32::MAX; 3], high: [0; 3], diagonals: self.lattice.has_diagonals() };
        for &root in roots {
            levels.set_note(root, ROOT);
            let at = layout.coords(root);
            bounds.low = [0, 1, 2].map(|axis| bounds.low[axis].min(at[axis]));
            bounds.high = [0, 1, 2].map(|axis| bounds.high[axis].max(at[axis]));
        }
        let mut ends: Vec<_> = ends
            .iter()
            .map(|&end| layout.coords(end))
            .map(|at| (at, bounds.steps_from(at)))
            .collect();
        let root =
            self.descend(levels, &steps, &bounds, Roots::new(&mut ends)?, code(level), options)?;

        let (mut nodes, mut at, mut note) = (vec![root.at], root.at, root.note);
        while note != END {
            at = steps[steps.len() - usize::from(note)].from(at);
            note = levels.note(layout.position(at));
            nodes.push(at);
        }
        Ok(nodes)
    }

    /// Notes the way on each cell that it settles, and returns the entry of the first root.
    fn descend(
        &self,
        levels: &mut Levels,
        steps: &[Step],
        bounds: &Bounds,
        mut ends: Roots<'_, Coords>,
        code: Code,
        options: &Options,
    ) -> Result<Entry> {
        let layout = self.terrain.layout;
        let is_open = |levels: &Levels, position| matches!(levels.note(position), UNSEEN | ROOT);
        let mut stacks: [Vec<Entry>; 3] = Default::default();
        let (mut estimate, mut settled) = (0, 0usize);
        loop {
            if stacks.iter().all(Vec::is_empty) {
                estimate =
                    ends.next_level().expect("a reached cell has a tight chain back to a root");
            }
            stacks[0].extend(ends.take(estimate).map(|&at| Entry { at, note: END, code }));
            while let Some(entry @ Entry { at, .. }) = stacks[0].pop() {
                let position = layout.position(at);
                match levels.note(position) {
                    UNSEEN => levels.set_note(position, entry.note),
                    ROOT => return Ok(entry),
                    _ => continue,
                }
                settled += 1;
                if settled.is_multiple_of(POLL_INTERVAL) {
                    options.check_cancelled()?;
                }

                let code = code_before(entry.code, self.terrain.cost(position).unwrap_or(0));
                // Any path will do the way the search came, and that spares a maze's dead ends.
                let stay_in_word = options.any_path && levels.was_flooded(position);
                let to_go = bounds.steps_from(at);
                for (note, step) in (1..).zip(steps) {
                    let before = layout.beside(at, step.delta);
                    if levels.code(before) != code
                        || !is_open(levels, before)
                        || (stay_in_word && before / 64 != position / 64)
                        || self.cuts_corner(at, *step)
                    {
                        continue;
                    }
                    let at = step.from(at);
                    let stack = &mut stacks[(1 + bounds.steps_from(at) - to_go) as usize];
                    if stack.len() == stack.capacity() {
                        // In open space most entries go stale, and would otherwise outgrow the grid.
                        stack.retain(|entry| is_open(levels, layout.position(entry.at)));
                        stack.reserve(stack.len());
                    }
                    stack.push(Entry { at, note, code });
                }
            }
            stacks.rotate_left(1);
            estimate += 1;
        }
    }

    #[inline(always)]
    fn cuts_corner(&self, at: Coords, step: Step) -> bool {
        self.kernel.guard_corners
            && step
                .corners(at)
                .any(|corner| self.terrain.cost(self.terrain.layout.position(corner)).is_none())
    }
}
