//! Finding a path in the levels that a search left behind.
//!
//! Plain descent can circle on a plateau, so this searches the tight moves, backwards from the end.
//! It is A* on the number of steps, guided by the distance to the box around the sources. That makes
//! it a small bucket search of its own: a step towards the box is free, and any other costs 1 or 2.
//!
//! Invariant: cells are settled in order of steps taken plus steps at least to go.

use super::layout::{Position, split};
use super::levels::{Code, Levels, code, code_before};
use super::search::Search;
use super::strip::usable_steps;
use crate::Result;
use crate::ends::Roots;
use crate::options::POLL_INTERVAL;
use crate::query::Options;
use crate::spaces::grid::lattice::{Coords, Delta, corners, moved};

/// The notes on a cell. Any other is 1 plus the number of the step by which the trace came to it.
const UNSEEN: u8 = 0;
const END: u8 = 14;
const ROOT: u8 = 15;

const FOUR_WAYS: [Delta; 4] = [[0, -1, 0], [0, 0, -1], [0, 0, 1], [0, 1, 0]];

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
    /// Appends to `nodes` a tight path from one of `roots` to one of `ends`, which are all at `level`. It has the fewest
    /// steps if the search finished that level, unless `options` asks for any path.
    pub(super) fn trace(
        &self,
        levels: &mut Levels,
        roots: &[Position],
        ends: &[Position],
        level: u64,
        options: &Options,
        nodes: &mut Vec<Coords>,
    ) -> Result<()> {
        let layout = &self.terrain.layout;
        let deltas: Vec<_> = usable_steps(self.lattice).map(|step| step.delta).collect();
        let mut bounds =
            Bounds { low: [u32::MAX; 3], high: [0; 3], diagonals: self.lattice.has_diagonals() };
        for &root in roots {
            levels.reader().set_note(root, ROOT);
            let at = layout.coords(root);
            bounds.low = [0, 1, 2].map(|axis| bounds.low[axis].min(at[axis]));
            bounds.high = [0, 1, 2].map(|axis| bounds.high[axis].max(at[axis]));
        }
        let mut ends: Vec<_> = ends
            .iter()
            .map(|&end| layout.coords(end))
            .map(|at| (at, bounds.steps_from(at)))
            .collect();
        let ends = Roots::new(&mut ends)?;
        // With constant moves the compiler unrolls the commonest case.
        let root = if deltas == FOUR_WAYS {
            self.descend(levels, &FOUR_WAYS, &bounds, ends, code(level), options)?
        } else {
            self.descend(levels, &deltas, &bounds, ends, code(level), options)?
        };

        let (mut at, mut note) = (root.at, root.note);
        nodes.push(at);
        while note != END {
            at = moved(at, deltas[deltas.len() - usize::from(note)]);
            note = levels.reader().note(layout.position(at));
            nodes.push(at);
        }
        Ok(())
    }

    /// Notes the way on each cell that it settles, and returns the entry of the first root.
    #[inline(always)]
    fn descend(
        &self,
        levels: &mut Levels,
        deltas: &[Delta],
        bounds: &Bounds,
        mut ends: Roots<'_, Coords>,
        code: Code,
        options: &Options,
    ) -> Result<Entry> {
        let (layout, ground) = (self.terrain.layout, &self.terrain.ground[..]);
        let mut levels = levels.reader();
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
                // Any path may as well go the way the search came, which spares a maze's dead ends.
                let stay_in_word = options.any_path && levels.was_flooded(position);
                match levels.note(position) {
                    UNSEEN => levels.settle(position, entry.note),
                    ROOT => return Ok(entry),
                    _ => continue,
                }
                settled += 1;
                if settled.is_multiple_of(POLL_INTERVAL) {
                    options.check_cancelled()?;
                }

                let (word, bit) = split(position);
                let code = code_before(entry.code, u32::from(ground[word].free & bit == 0));
                let mut tight = 0u32;
                for (number, &delta) in deltas.iter().enumerate() {
                    let before = layout.beside(at, delta);
                    let is_allowed = !stay_in_word | (before / 64 == word);
                    tight |= u32::from((levels.code(before) == code) & is_allowed) << number;
                }
                while tight != 0 {
                    let number = tight.trailing_zeros() as usize;
                    tight &= tight - 1;
                    if self.cuts_corner(at, deltas[number]) {
                        continue;
                    }
                    let before = moved(at, deltas[number]);
                    let stack = &mut stacks
                        [(1 + bounds.steps_from(before) - bounds.steps_from(at)) as usize];
                    if stack.len() == stack.capacity() {
                        // In open space most entries go stale, and would otherwise outgrow the grid.
                        stack.retain(|entry| {
                            matches!(levels.note(layout.position(entry.at)), UNSEEN | ROOT)
                        });
                        stack.reserve(stack.len());
                    }
                    stack.push(Entry { at: before, note: number as u8 + 1, code });
                }
            }
            if options.any_path {
                // The latest detour is the one nearest the roots.
                let detour = stacks[1].pop().or_else(|| stacks[2].pop());
                stacks[0].extend(detour);
            } else {
                stacks.rotate_left(1);
            }
            estimate += 1;
        }
    }

    #[inline(always)]
    fn cuts_corner(&self, at: Coords, delta: Delta) -> bool {
        self.kernel.guard_corners
            && corners(at, delta)
                .any(|corner| self.terrain.cost(self.terrain.layout.position(corner)).is_none())
    }
}
