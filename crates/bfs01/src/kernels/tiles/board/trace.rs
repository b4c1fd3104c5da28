//! The fewest steps among the tight moves of a board: breadth-first search on tiles, from the targets
//! back to the sources.
//!
//! ```text
//! for each number of steps:
//!     take the moves that stay on their cell, until they find nothing new
//!     take the others, the shortest first, so that a path keeps straight where it can
//! ```
//!
//! Each state notes the rule by which it was found, and the path follows those notes forwards.

use std::cmp::Ordering;
use std::mem::take;

use foldhash::HashMap;

use super::BoardKernel;
use super::exceptions::Exception;
use super::flood::Mark;
use super::levels::Levels;
use crate::Result;
use crate::ends::Ends;
use crate::kernels::tally;
use crate::kernels::tiles::cell_set::CellSet;
use crate::kernels::tiles::ends::End;
use crate::kernels::tiles::tiling::{Patch, Position};
use crate::kernels::trail::Trail;
use crate::memory::{self, Block, Grow};
use crate::options::Options;

/// The notes on a state. Any other is the number of a rule of its layer.
const TARGET: u8 = u8::MAX;
const LINK: u8 = u8::MAX - 1;
pub(super) const MOST_RULES_IN_LAYER: usize = LINK as usize;

/// A level for each state that rises by its cost along each move of a cheapest path.
///
/// A state on such a path that neither side has finished with is at the `watershed`: the forward
/// side's last level. Any path of moves that are *tight* in this sense is a cheapest one.
#[derive(Clone, Copy)]
pub(super) struct Potential<'a> {
    pub marks: [&'a [Mark]; 2],
    pub levels: &'a Levels,
    pub watershed: u64,
    pub cost: u64,
}

impl Potential<'_> {
    /// The cells of a word that are on `level`, which is at most the cost.
    #[inline(always)]
    fn on(&self, word: usize, level: u64) -> u64 {
        let [forward, backward] = self.marks.map(|marks| marks[word].visited());
        match level.cmp(&self.watershed) {
            Ordering::Less => forward & !backward & self.levels.on(word, level),
            Ordering::Greater => backward & !forward & self.levels.on(word, self.cost - level),
            Ordering::Equal => {
                let there = forward & self.levels.on(word, level);
                there | backward & self.levels.on(word, self.cost - level) | !(forward ^ backward)
            }
        }
    }

    #[inline]
    fn at(&self, position: Position) -> u64 {
        match self.marks.map(|marks| marks[position / 64].visited() >> (position % 64) & 1) {
            [1, 0] => self.levels.at(position),
            [0, 1] => self.cost - self.levels.at(position),
            _ => self.watershed,
        }
    }
}

#[derive(Debug, Default)]
pub(super) struct Scratch {
    /// Here the waiting states are those that have been found and not yet taken up.
    marks: Block<Mark>,
    notes: Block<Notes>,
    /// For each state that a link found, where that leads and what it costs.
    links: HashMap<Position, (Position, u32)>,
    /// The words with waiting states.
    frontier: Vec<u32>,
    trail: Trail,
    goals: CellSet,
}

/// A note for each of 64 states, a word to a binary digit.
#[derive(Clone, Copy, Debug, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Notes([u64; 8]);

/// The digits of each note, each in every cell. Loading them is quicker than working them out.
static DIGITS: [[u64; 8]; 256] = {
    let (mut digits, mut i) = ([[0; 8]; 256], 0);
    while i < 256 * 8 {
        let (note, digit) = (i / 8, i % 8);
        digits[note][digit] = (note as u64 >> digit & 1).wrapping_neg();
        i += 1;
    }
    digits
};

impl Notes {
    #[inline(always)]
    fn write(&mut self, cells: u64, note: u8) {
        for (plane, digit) in self.0.iter_mut().zip(&DIGITS[usize::from(note)]) {
            *plane |= cells & digit;
        }
    }

    fn read(&self, position: Position) -> u8 {
        self.0.iter().rev().fold(0, |note, plane| note << 1 | (plane >> (position % 64) & 1) as u8)
    }
}

/// States of one layer and one level.
#[derive(Clone, Copy)]
struct Entry {
    patch: Patch,
    layer: usize,
    level: u64,
}

/// The states of a path between `ends`, and the cost of each move.
pub(super) fn fewest_steps(
    kernel: &BoardKernel,
    potential: Potential<'_>,
    ends: Ends<'_>,
    scratch: &mut Scratch,
    options: &Options,
) -> Result<(Vec<u32>, Vec<u32>)> {
    let mut trace = Trace { kernel, potential, scratch };
    trace.start(ends)?;
    let mut entries = Vec::new();
    loop {
        options.check_cancelled()?;
        assert!(!trace.scratch.frontier.is_empty(), "tight moves lead back to a source");
        entries.clear();
        while let Some(word) = trace.scratch.frontier.pop() {
            let mut patch =
                Patch { word, cells: take(&mut trace.scratch.marks[word as usize].waiting) };
            let arrived = patch.within(trace.scratch.goals.word(word as usize));
            if arrived.cells != 0 {
                return trace.follow_notes(arrived.first());
            }
            let layer = kernel.tiling.coords(patch.first())[0] as usize;
            while patch.cells != 0 {
                let level = potential.at(patch.first());
                let entry =
                    Entry { patch: patch.within(potential.on(word as usize, level)), layer, level };
                patch.cells &= !entry.patch.cells;
                entries.try_push(entry)?;
                trace.take_pieces(entry, 0)?;
                trace.take_exceptions(entry, true)?;
            }
        }
        for &length in &kernel.lengths {
            entries.iter().try_for_each(|&entry| trace.take_pieces(entry, length))?;
        }
        entries.iter().try_for_each(|&entry| trace.take_exceptions(entry, false))?;
        tally::add("board-trace", entries.len());
    }
}

struct Trace<'a> {
    kernel: &'a BoardKernel,
    potential: Potential<'a>,
    scratch: &'a mut Scratch,
}

impl Trace<'_> {
    fn start(&mut self, Ends { mut sources, targets }: Ends<'_>) -> Result<()> {
        let (BoardKernel { lattice, tiling, .. }, potential) = (self.kernel, self.potential);
        let Scratch { marks, notes, links, frontier, trail, goals } = self.scratch;
        if marks.is_empty() {
            (*trail, *notes, *marks) = (
                Trail::new(tiling.words)?,
                Block::sparse(tiling.words)?,
                Block::sparse(tiling.words)?,
            );
        }
        trail.erase(marks);
        links.clear();
        frontier.clear();
        let (goals, base) = (goals.cleared(tiling)?, sources.next_level().unwrap_or(0));
        while let Some(start) = sources.next_level().filter(|start| start - base <= potential.cost)
        {
            let is_root =
                |patch: Patch| patch.within(potential.on(patch.word as usize, start - base));
            tiling.each_patch(lattice, End::Sources(sources), |patch| {
                goals.insert(tiling, is_root(patch))
            })?;
            sources.skip_through(start);
        }
        tiling.each_patch(lattice, End::Targets(targets), |patch| {
            self.find(patch, potential.cost, TARGET).map(drop)
        })
    }

    /// Takes the moves whose length squared is `length`.
    #[inline]
    fn take_pieces(&mut self, Entry { patch, layer, level }: Entry, length: i64) -> Result<()> {
        let BoardKernel { planes, programs, .. } = self.kernel;
        let (stride, bundles) = (self.kernel.layer_stride(), &programs[1][layer].bundles);
        let tile = patch.word as usize - layer * stride;
        let from_here = bundles.iter().skip_while(|bundle| bundle.length < length);
        for bundle in from_here.take_while(|bundle| bundle.length == length) {
            let Some(level) =
                level.checked_sub(bundle.cost.into()).filter(|_| patch.cells & bundle.cells != 0)
            else {
                continue;
            };
            let beside = tile.wrapping_add_signed(bundle.tile_offset);
            let word = beside + bundle.layer * stride;
            let room = self.room(word, level);
            if room == 0 {
                continue;
            }
            let (mut found, mut notes) = (0, Notes::default());
            for piece in &bundle.pieces {
                let moved = piece
                    .shift
                    .of(patch.cells & piece.cells & planes.tiles(piece.rule.leave)[tile]);
                let fresh = moved & planes.tiles(piece.rule.enter)[beside] & room & !found;
                notes.write(fresh, piece.number as u8);
                found |= fresh;
            }
            self.add(Patch { word: word as u32, cells: found }, notes)?;
        }
        Ok(())
    }

    /// Takes the exceptions that stay on their cell, or else the others.
    #[inline]
    fn take_exceptions(
        &mut self,
        Entry { patch, layer, level }: Entry,
        staying: bool,
    ) -> Result<()> {
        let kernel = self.kernel;
        let Some(plane) = kernel.exceptions.cells else { return Ok(()) };
        let patch = patch.within(
            kernel.planes.tiles(plane)[patch.word as usize - layer * kernel.layer_stride()],
        );
        kernel.each_exception(patch, true, &mut |from, Exception { to, cost, number }| {
            let (stays, to) =
                (kernel.tiling.coords(from)[1..] == to[1..], kernel.tiling.position(to));
            let Some(level) = level.checked_sub(cost.into()).filter(|_| stays == staying) else {
                return Ok(());
            };
            if self.find(Patch::at(to), level, number.map_or(LINK, |number| number as u8))?
                && number.is_none()
            {
                memory::make_map_room(&mut self.scratch.links, 1)?;
                self.scratch.links.insert(to, (from, cost));
            }
            Ok(())
        })
    }

    /// Notes those states of `patch` that are new and on `level`, and says whether there are any.
    fn find(&mut self, patch: Patch, level: u64, note: u8) -> Result<bool> {
        let (fresh, mut notes) =
            (patch.within(self.room(patch.word as usize, level)), Notes::default());
        notes.write(fresh.cells, note);
        self.add(fresh, notes).map(|()| fresh.cells != 0)
    }

    /// The states of a word that are on `level` and have not been found.
    #[inline(always)]
    fn room(&self, word: usize, level: u64) -> u64 {
        self.potential.on(word, level) & !self.scratch.marks[word].reached
    }

    #[inline(always)]
    fn add(&mut self, Patch { word, cells }: Patch, new: Notes) -> Result<()> {
        if cells == 0 {
            return Ok(());
        }
        let Scratch { marks, notes, frontier, trail, .. } = self.scratch;
        let (mark, notes) = (&mut marks[word as usize], &mut notes[word as usize]);
        if mark.reached == 0 {
            trail.extend(&[word]);
            *notes = Notes::default();
        }
        if mark.waiting == 0 {
            frontier.try_push(word)?;
        }
        *mark = Mark { reached: mark.reached | cells, waiting: mark.waiting | cells };
        notes.0.iter_mut().zip(new.0).for_each(|(plane, new)| *plane |= new);
        Ok(())
    }

    fn follow_notes(&self, mut position: Position) -> Result<(Vec<u32>, Vec<u32>)> {
        let BoardKernel { lattice, tiling, rules, .. } = self.kernel;
        let (mut states, mut costs) = (Vec::new(), Vec::new());
        loop {
            let at = tiling.coords(position);
            states.try_push(lattice.index(at))?;
            let cost;
            (position, cost) = match self.scratch.notes[position / 64].read(position) {
                TARGET => return Ok((states, costs)),
                LINK => self.scratch.links[&position],
                number => {
                    let rule = &rules[at[0] as usize][usize::from(number)];
                    let (to, _) = self.kernel.destination(rule, at).expect("the move was made");
                    (tiling.position(to), rule.cost)
                }
            };
            costs.try_push(cost)?;
        }
    }
}
