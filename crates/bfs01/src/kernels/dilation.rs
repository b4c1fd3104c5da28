//! The cells within an ellipsoid around any obstacle, exactly and in linear time.
//!
//! It is the Euclidean distance transform of Felzenszwalb and Huttenlocher (2012), an axis at a time,
//! with each axis measured in its own radius. A cell is covered if it has *used* at most 1.
//!
//! ```text
//! sweep the first axis down and then up; for each slice:
//!     used = the square of the gap back to an obstacle
//!     in a volume: used = the lower envelope of its parabolas, down each column
//!     along each row: a cell covers as many on either side as what it has left allows
//! ```

use crate::Result;
use crate::memory::{self, Grow};

/// A radius such as 0.15 / 0.05 falls just short of the whole number that was meant.
const ALL: f64 = 1.0 + 1e-12;
/// Far longer than any grid, and safe to square.
const LONGEST: f64 = 1e15;
const NO_OBSTACLE: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(crate) struct Axis {
    pub extent: usize,
    pub radius: f64,
    /// The middle axis cannot wrap.
    pub wraps: bool,
}

impl Axis {
    /// Each place in turn. If the axis wraps, a first lap brings what lies before the start.
    fn laps(self, is_reversed: bool) -> impl Iterator<Item = usize> {
        let lap =
            (0..self.extent).map(move |at| if is_reversed { self.extent - 1 - at } else { at });
        lap.clone().take(if self.wraps { self.extent } else { 0 }).chain(lap)
    }
}

/// A plane has a middle axis of one cell.
pub(crate) fn dilate(obstacles: &[bool], axes: [Axis; 3]) -> Result<Vec<bool>> {
    let [first, middle, last] = axes.map(|axis| Axis { radius: axis.radius.min(LONGEST), ..axis });
    let slice = middle.extent * last.extent;
    let mut covered = memory::zeroed(obstacles.len())?;
    let (mut gaps, mut used) = (memory::filled(slice, 0)?, memory::filled(slice, 0.0)?);
    let (mut reaches, mut hull) = (memory::filled(last.extent, 0)?, Vec::new());
    hull.make_room(middle.extent)?;
    for is_reversed in [false, true] {
        gaps.fill(NO_OBSTACLE);
        for at in first.laps(is_reversed) {
            let cells = gaps.iter_mut().zip(&mut used).zip(&obstacles[at * slice..]);
            for ((gap, used), &is_obstacle) in cells {
                *gap = if is_obstacle { 0 } else { gap.saturating_add(1) };
                *used = match *gap {
                    0 => 0.0,
                    NO_OBSTACLE => f64::INFINITY,
                    gap => (f64::from(gap) / first.radius).powi(2),
                };
            }
            if middle.extent > 1 && middle.radius > 0.5 {
                for col in 0..last.extent {
                    lower_envelope(&mut used[col..], last.extent, middle.radius, &mut hull);
                }
            }
            let rows = covered[at * slice..].chunks_mut(last.extent);
            for (used, covered) in used.chunks(last.extent).zip(rows) {
                cover_row(used, last, &mut reaches, covered);
            }
        }
    }
    Ok(covered)
}

struct Parabola {
    vertex: f64,
    height: f64,
    /// Where it becomes the lowest.
    start: f64,
}

/// Lets each entry, of those `stride` apart, take what another has used plus the gap between them.
fn lower_envelope(used: &mut [f64], stride: usize, radius: f64, hull: &mut Vec<Parabola>) {
    hull.clear();
    for (at, &used) in used.iter().step_by(stride).enumerate().filter(|(_, used)| **used <= ALL) {
        let (vertex, height, mut start) = (at as f64, used * radius * radius, f64::NEG_INFINITY);
        while let Some(last) = hull.last() {
            let crossing =
                ((height - last.height) / (vertex - last.vertex) + vertex + last.vertex) / 2.0;
            if crossing > last.start {
                start = crossing;
                break;
            }
            hull.pop();
        }
        hull.push(Parabola { vertex, height, start });
    }
    let mut ahead = &hull[..];
    for (at, used) in used.iter_mut().step_by(stride).enumerate() {
        while ahead.get(1).is_some_and(|next| next.start <= at as f64) {
            ahead = &ahead[1..];
        }
        let Some(lowest) = ahead.first() else { return };
        *used = (lowest.height + (at as f64 - lowest.vertex).powi(2)) / (radius * radius);
    }
}

fn cover_row(used: &[f64], axis: Axis, reaches: &mut [u32], covered: &mut [bool]) {
    for (reach, &used) in reaches.iter_mut().zip(used) {
        *reach = if used <= ALL { (1.0 + axis.radius * (ALL - used).sqrt()) as u32 } else { 0 };
    }
    for is_reversed in [false, true] {
        let mut left = 0u32;
        axis.laps(is_reversed).for_each(|at| {
            left = left.saturating_sub(1).max(reaches[at]);
            covered[at] |= left > 0;
        });
    }
}
