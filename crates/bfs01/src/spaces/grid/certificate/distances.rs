//! The certificate of distances, checked a row at a time.
//!
//! No move may lower a distance, and each reached cell must be *supported*: by its starting cost, by a
//! tight move into it if it is paid, or if it is free by a supported neighbour that is as near. So
//! support starts at sources and paid cells, and is spread over the free ones last.

use std::collections::VecDeque;

use crate::kernels::bits;
use crate::memory::{self, Grow};
use crate::options::POLL_INTERVAL;
use crate::spaces::grid::Grid;
use crate::{Problem, Result};

pub(super) fn hold(grid: &Grid, problem: &Problem, distances: &[i32]) -> Result<bool> {
    let ([layers, rows, cols], is_volume) = (grid.lattice.extents, grid.lattice.axes == 3);
    let row_words = (cols + 1).div_ceil(64);
    let layer_words = row_words * (rows + usize::from(is_volume));
    let margin = usize::from(is_volume) * layer_words + row_words + 1;
    let (layout, set) = (Layout { rows, row_words, layer_words, margin }, || {
        memory::zeroed(layers * layer_words + 2 * margin)
    });
    let mut check = Check { grid, problem, distances, layout, free: set()?, supported: set()? };
    Ok(check.sources_hold() && check.rows_hold()? && check.support_spreads()?)
}

/// Where the rows of a set of cells are. Spare bits lie all round them, so a step needs no test for the edge.
#[derive(Clone, Copy)]
struct Layout {
    rows: usize,
    row_words: usize,
    layer_words: usize,
    margin: usize,
}

impl Layout {
    /// The first word of `row`, counting on across layers.
    fn start(self, row: usize) -> usize {
        self.margin + row / self.rows * self.layer_words + row % self.rows * self.row_words
    }
}

struct Check<'a> {
    grid: &'a Grid,
    problem: &'a Problem,
    distances: &'a [i32],
    layout: Layout,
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
            self.supported[self.layout.start(row) + col / 64] |=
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
                (self.layout.start(row)..).zip(packed(&free).zip(packed(&floating)))
            {
                is_sound &= floating & !self.supported[word] == 0;
                self.free[word] = free;
            }
            if !is_sound {
                return Ok(false);
            }
        }
        for (row, beside_paid) in beside_paid.chunks(cols).enumerate() {
            for (word, beside_paid) in (self.layout.start(row)..).zip(packed(beside_paid)) {
                self.supported[word] = (self.supported[word] | beside_paid) & self.free[word];
            }
        }
        Ok(true)
    }

    /// Whether it reaches every free cell. Free neighbours are known by now to be equally near.
    fn support_spreads(&mut self) -> Result<bool> {
        let Self { grid, layout, free, supported, .. } = self;
        let (free, supported) = (&free[..], &mut supported[..]);
        // Each step's offset in words, and how it moves the cells that land there.
        let mut pushes = Vec::new();
        for [layers, rows, cols] in grid.lattice.steps.iter().map(|step| step.delta) {
            let level = layers as isize * layout.layer_words as isize
                + rows as isize * layout.row_words as isize;
            let crossing: u64 = [1, 0, 1 << 63][(cols + 1) as usize];
            let turn = cols.rem_euclid(64) as u32;
            pushes.extend((level != 0).then_some((level, !crossing, turn)));
            pushes.extend((cols != 0).then_some((level + cols as isize, crossing, turn)));
        }
        let mut is_queued = memory::collect(supported.iter().map(|&cells| cells != 0))?;
        let mut queue =
            VecDeque::from(memory::collect((0..free.len()).filter(|&word| is_queued[word]))?);
        let mut turns = (0..POLL_INTERVAL).cycle();
        while let Some(word) = queue.pop_front() {
            if turns.next() == Some(0) {
                self.problem.check_cancelled()?;
            }
            let cells = along_runs(supported[word], free[word]);
            (is_queued[word], supported[word]) = (false, cells);
            for &(offset, moving, turn) in &pushes {
                let other = word.wrapping_add_signed(offset);
                let fresh = (cells & moving).rotate_left(turn) & free[other] & !supported[other];
                supported[other] |= fresh;
                if (fresh != 0) & !is_queued[other] {
                    is_queued[other] = true;
                    queue.try_push(other)?;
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
