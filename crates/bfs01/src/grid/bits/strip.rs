//! The scalar kernel for grids too thin to fill their tiles.
//!
//! It takes a cell at a time, on the same bitsets. A cell is marked when it is first met, and joins
//! this level's stack if it is free or the next level's if it is a wall.
//!
//! Invariant: a reached cell's distance is final, and is the current level at most unless the cell
//! is on the next level's stack.

use super::layout::{Position, Terrain, split};
use super::side::Side;
use super::{Verdict, Visit};
use crate::ends::Roots;
use crate::grid::lattice::{Lattice, Step};
use crate::query::Options;
use crate::tight::POLL_INTERVAL;
use crate::{Error, Result};

/// The steps that can stay on the grid. The linear layout has no guard against the others.
pub(super) fn usable_steps(lattice: &Lattice) -> impl Iterator<Item = Step> + '_ {
    lattice
        .steps
        .iter()
        .copied()
        .filter(|step| (0..3).all(|axis| step.delta[axis] == 0 || lattice.extents[axis] > 1))
}

/// Searches level by level from `roots`, and shows `watch` everything that it reaches.
pub(super) fn climb(
    lattice: &Lattice,
    terrain: &Terrain,
    side: &mut Side,
    roots: Roots<'_, Position>,
    options: &Options,
    watch: impl FnMut(u64, Visit<'_>) -> Verdict,
) -> Result<()> {
    let offsets: Vec<_> =
        usable_steps(lattice).map(|step| terrain.layout.beside([0; 3], step.delta)).collect();
    match offsets[..] {
        [back, forth] => climb_by([back, forth], terrain, side, roots, options, watch),
        [up, left, right, down] => {
            climb_by([up, left, right, down], terrain, side, roots, options, watch)
        }
        _ => climb_by(offsets, terrain, side, roots, options, watch),
    }
}

fn climb_by(
    offsets: impl AsRef<[usize]>,
    terrain: &Terrain,
    side: &mut Side,
    mut roots: Roots<'_, Position>,
    options: &Options,
    mut watch: impl FnMut(u64, Visit<'_>) -> Verdict,
) -> Result<()> {
    let ground = &terrain.ground[..];
    let Side { front, trail, roots: entered, .. } = side;
    let marks = &mut front.marks[..ground.len()];
    let (mut now, mut next) = (Vec::new(), Vec::new());
    let (mut last_level, mut visited) = (options.max_cost, 0usize);
    let mut upcoming = roots.next_level();

    while let Some(level) = upcoming.filter(|&level| level <= options.limit()) {
        std::mem::swap(&mut now, &mut next);
        if roots.next_level() == Some(level) {
            now.sort_unstable();
            let seeds = now.len();
            for &root in roots.take(level) {
                let (word, bit) = split(root);
                if marks[word].reached & bit == 0 {
                    marks[word].reached |= bit;
                    trail.extend(&[word as u32]);
                    now.push(root);
                } else if now[..seeds].binary_search(&root).is_err() {
                    continue;
                }
                entered.push(root);
            }
        }

        while let Some(cell) = now.pop() {
            if visited.is_multiple_of(POLL_INTERVAL) {
                options.check_cancelled()?;
            }
            visited += 1;
            let (word, bit) = split(cell);
            match watch(level, Visit { words: &[word as u32], cells: &[bit], entries: &[bit] }) {
                Verdict::Continue => {}
                Verdict::FinishLevel => last_level = Some(level),
                Verdict::Stop => return Ok(()),
            }
            for &offset in offsets.as_ref() {
                let neighbor = cell.wrapping_add(offset);
                let (word, bit) = split(neighbor);
                if word < ground.len() && ground[word].open & !marks[word].reached & bit != 0 {
                    if marks[word].reached == 0 {
                        trail.extend(&[word as u32]);
                    }
                    marks[word].reached |= bit;
                    if ground[word].free & bit != 0 {
                        now.push(neighbor)
                    } else {
                        next.push(neighbor)
                    }
                }
            }
        }
        if last_level == Some(level) {
            break;
        }
        upcoming = match next.is_empty() {
            false => Some(level.checked_add(1).ok_or(Error::Overflow)?),
            true => roots.next_level(),
        };
    }
    Ok(())
}
