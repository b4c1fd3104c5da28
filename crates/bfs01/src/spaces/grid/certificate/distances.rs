//! The certificate of distances on a grid that pays for cells, checked a row at a time. It shares no
//! code with any search.
//!
//! No move may lower a distance, and each reached cell must be *supported*: by its starting cost, by a
//! tight move into it if it is paid, or if it is free by a supported neighbour that is as near. So
//! support starts at sources and paid cells, and is spread over the free ones last.

use std::collections::VecDeque;

use super::{Grid, GridPayFor};
use crate::kernels::bits;
use crate::kernels::lattice::moved;
use crate::memory::{self, Grow};
use crate::options::POLL_INTERVAL;
use crate::{Distances, Problem, Result, Values};

impl Grid {
    /// False if they are wrong, or if the grid is of another kind.
    pub(super) fn certifies(&self, problem: &Problem, distances: &Distances) -> Result<bool> {
        let is_plain =
            self.pay_for == GridPayFor::Cells && !self.has_presets && !self.guard_corners;
        let (Values::I32(distances), true) = (distances.values(), is_plain) else {
            return Ok(false);
        };
        let [layers, rows, cols] = self.lattice.extents;
        let (words, set) =
            (cols.div_ceil(64), || memory::zeroed(layers * rows * cols.div_ceil(64)));
        let mut check =
            Check { grid: self, problem, distances, words, free: set()?, supported: set()? };
        Ok(check.sources_hold() && check.rows_hold()? && check.support_spreads()?)
    }
}

struct Check<'a> {
    grid: &'a Grid,
    problem: &'a Problem,
    distances: &'a [i32],
    /// The words of a row in the sets below.
    words: usize,
    /// The reached cells that are free.
    free: Vec<u64>,
    supported: Vec<u64>,
}

impl Check<'_> {
    fn sources_hold(&mut self) -> bool {
        let (cols, limit) = (self.grid.lattice.extents[2], self.problem.options.limit());
        self.problem.sources().filter(|source| source.1 <= limit).all(|(source, start_cost)| {
            let (row, col) = (source as usize / cols, source as usize % cols);
            let own = u64::try_from(self.distances[source as usize]).ok();
            self.supported[row * self.words + col / 64] |=
                u64::from(own == Some(start_cost)) << (col % 64);
            own.is_some_and(|own| own <= start_cost)
        })
    }

    /// Checks each cell against its neighbours, and has each paid one support those that are as near.
    fn rows_hold(&mut self) -> Result<bool> {
        let (lattice, distances) = (&self.grid.lattice, self.distances);
        let (cols, limit) = (lattice.extents[2], self.problem.options.limit());
        // An offer past this is either past the limit, or a distance that the array lacks.
        let (most, is_capped) = (limit.min(i32::MAX as u64 - 1) as i32, limit < i32::MAX as u64);
        let (mut costs, mut blocked) = (memory::filled(cols, 0)?, memory::filled(cols, false)?);
        let (mut least, mut lent) = (memory::filled(cols, 0)?, memory::filled(cols, 0)?);
        let (mut free, mut floating) = (memory::filled(cols, 0)?, memory::filled(cols, 0)?);
        let mut beside_paid: Vec<u8> = memory::zeroed(distances.len())?;
        for (row, own) in distances.chunks(cols).enumerate() {
            if row % POLL_INTERVAL.div_ceil(cols) == 0 {
                self.problem.check_cancelled()?;
            }
            self.grid.read_row(row, &mut costs, &mut blocked);
            for ((lent, &own), &cost) in lent.iter_mut().zip(own).zip(&costs) {
                *lent = if cost == 0 { -1 } else { own };
            }
            least.fill(i32::MAX);
            for (col, first, len) in
                lattice.steps.iter().filter_map(|step| lattice.overlap(row, step.delta))
            {
                let others = &distances[first..][..len];
                // The mask makes -1 the greatest number.
                least[col..]
                    .iter_mut()
                    .zip(others)
                    .for_each(|(least, other)| *least = (*least).min(other & i32::MAX));
                let pairs = beside_paid[first..].iter_mut().zip(lent[col..].iter().zip(others));
                pairs.for_each(|(flag, (lent, other))| *flag |= u8::from(lent == other));
            }

            let mut is_sound = true;
            let cells = own.iter().zip(&least).zip(costs.iter().zip(&blocked));
            for (((&own, &least), (&cost, &is_blocked)), (free, floating)) in
                cells.zip(free.iter_mut().zip(&mut floating))
            {
                let cost = cost.min(i32::MAX as u32) as i32;
                let (is_reached, before) =
                    ((own >= 0) & (own <= most) & !is_blocked, own.wrapping_sub(cost));
                let is_offered =
                    (least < i32::MAX) & !is_blocked & (!is_capped | (least <= most - cost));
                is_sound &= is_reached & (before <= least) | (own == -1) & !is_offered;
                *free = u8::from(is_reached & (cost == 0));
                *floating = u8::from(is_reached & (cost != 0) & (before != least));
            }
            for (word, (free, floating)) in
                (row * self.words..).zip(packed(&free).zip(packed(&floating)))
            {
                is_sound &= floating & !self.supported[word] == 0;
                self.free[word] = free;
            }
            if !is_sound {
                return Ok(false);
            }
        }
        let sets = self.supported.iter_mut().zip(&self.free);
        for ((supported, free), beside_paid) in sets.zip(beside_paid.chunks(cols).flat_map(packed))
        {
            *supported = (*supported | beside_paid) & free;
        }
        Ok(true)
    }

    /// Whether it reaches every free cell. Free neighbours are known by now to be equally near.
    fn support_spreads(&mut self) -> Result<bool> {
        let Self { grid: Grid { lattice, .. }, words, free, supported, .. } = self;
        let mut is_queued =
            memory::collect(free.iter().zip(&*supported).map(|(free, own)| free != own))?;
        let mut queue =
            VecDeque::from(memory::collect((0..free.len()).filter(|&word| is_queued[word]))?);
        let mut turns = (0..POLL_INTERVAL).cycle();
        while let Some(word) = queue.pop_front() {
            if turns.next() == Some(0) {
                self.problem.check_cancelled()?;
            }
            is_queued[word] = false;
            let (start, along) =
                (lattice.coords((word / *words * lattice.extents[2]) as u32), word % *words);
            // For each step: the word of the row that it leads to, the one beside that, and the way.
            let around = lattice.steps.iter().filter_map(|step| {
                let [layers, rows, cols] = step.delta;
                let [layer, row, _] =
                    Some(moved(start, [layers, rows, 0])).filter(|&at| lattice.contains(at))?;
                let first = (layer as usize * lattice.extents[1] + row as usize) * *words;
                let beside =
                    along.checked_add_signed(cols as isize).filter(|&beside| beside < *words);
                Some((first + along, beside.map(|beside| first + beside), cols))
            });
            let mut cells = around.clone().fold(supported[word], |cells, (level, beside, way)| {
                let (level, beside) =
                    (supported[level], beside.map_or(0, |beside| supported[beside]));
                cells
                    | [level << 1 | beside >> 63, level, level >> 1 | beside << 63]
                        [(way + 1) as usize]
            });
            cells = along_runs(cells & free[word], free[word]);
            if std::mem::replace(&mut supported[word], cells) != cells {
                for other in around.flat_map(|(level, beside, _)| [level, beside.unwrap_or(level)])
                {
                    if free[other] != supported[other]
                        && !std::mem::replace(&mut is_queued[other], true)
                    {
                        queue.try_push(other)?;
                    }
                }
            }
        }
        Ok(free == supported)
    }
}

/// Flags, each 0 or 1, as words.
fn packed(flags: &[u8]) -> impl Iterator<Item = u64> {
    let (whole, rest) = flags.as_chunks();
    let last = rest.iter().rev().fold(0, |word, &flag| word << 1 | u64::from(flag));
    whole.iter().map(bits::pack).chain((!rest.is_empty()).then_some(last))
}

/// The runs of `room` that hold any of `cells`.
fn along_runs(mut cells: u64, room: u64) -> u64 {
    let [mut up, mut down] = [room; 2];
    for steps in [1, 2, 4, 8, 16, 32] {
        cells |= cells << steps & up | cells >> steps & down;
        (up, down) = (up & up << steps, down & down >> steps);
    }
    cells
}
