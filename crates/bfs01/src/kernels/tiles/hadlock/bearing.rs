//! Which steps out of a tile lead towards the goals.

use crate::kernels::lattice::{Bounds, Coords};
use crate::kernels::tiles::bitboard::{Direction, TILE, each_way, first_cols, first_rows};

/// What a step adds to the estimate when it lands on `at`.
#[inline(always)]
pub(super) fn rise(bounds: &Bounds, way: Direction, at: Coords) -> u32 {
    let axis = if way.delta()[1] == 0 { 2 } else { 1 };
    let (at, low, high) = (at[axis], bounds.low[axis], bounds.high[axis]);
    match way.delta()[axis] {
        1 => u32::from(at > low) + u32::from(at > high),
        _ => u32::from(at < high) + u32::from(at < low),
    }
}

/// For each direction, what a step adds to the estimate.
#[derive(Clone, Copy)]
pub(super) struct Bearing {
    /// The cells of the tile on which a step lands that adds nothing.
    pub towards: [u64; 4],
    /// Those on which one lands that adds 1. Any other adds 2.
    pub alongside: [u64; 4],
    /// What a step out of the tile adds.
    pub leaving: [u32; 4],
}

impl Bearing {
    /// Of a tile that shares no row and no column with the box, which lies these two ways.
    #[inline(always)]
    pub fn diagonal(ways: [Direction; 2]) -> Self {
        let is_towards = |way| way == ways[0] || way == ways[1];
        Self {
            towards: each_way(|way| if is_towards(way) { u64::MAX } else { 0 }),
            alongside: [0; 4],
            leaving: each_way(|way| if is_towards(way) { 0 } else { 2 }),
        }
    }

    /// Of any tile, whose first cell is at `top,left`.
    #[inline(always)]
    pub fn new(bounds: &Bounds, top: u32, left: u32) -> Self {
        let [left, right] = along(bounds, 2, left, first_cols);
        let [up, down] = along(bounds, 1, top, first_rows);
        let ways = [left, right, up, down];
        Self {
            towards: each_way(|way| ways[way as usize].0),
            alongside: each_way(|way| ways[way as usize].1),
            leaving: each_way(|way| ways[way as usize].2),
        }
    }
}

/// The three parts of a bearing for the step back along an axis, and for the step on.
#[inline(always)]
fn along(
    bounds: &Bounds,
    axis: usize,
    start: u32,
    first: impl Fn(u32) -> u64,
) -> [(u64, u64, u32); 2] {
    let [low, high, start] = [bounds.low[axis], bounds.high[axis], start].map(i64::from);
    let before = |coordinate: i64| first((coordinate - start).clamp(0, TILE as i64) as u32);
    let end = start + TILE as i64;
    [
        (
            !before(high),
            before(high) & !before(low),
            u32::from(start <= high) + u32::from(start <= low),
        ),
        (
            before(low + 1),
            before(high + 1) & !before(low + 1),
            u32::from(end > low) + u32::from(end > high),
        ),
    ]
}
