//! Random grids, and random questions about them.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::oracle::Plain;
use crate::GridPayFor;

#[derive(Clone, Debug)]
pub struct Question {
    pub sources: Vec<(Index, u64)>,
    pub targets: Vec<Index>,
    /// Whether the sources, and the targets, are given as masks.
    pub masked: [bool; 2],
    pub max_cost: Option<u64>,
}

pub fn question() -> impl Strategy<Value = Question> {
    let start_costs = prop_oneof![
        6 => Just(vec![0; 4]),
        1 => Just(vec![7; 4]),
        3 => vec(0..6u64, 4),
        1 => vec(select(vec![0, 250, 70_000, 1 << 25, 1 << 31, 1 << 40]), 4),
        1 => vec(i32::MAX as u64 - 4..i32::MAX as u64, 4),
    ];
    let ends = |most| prop_oneof![4 => vec(any::<Index>(), 1), 3 => vec(any::<Index>(), 1..5), 1 => vec(any::<Index>(), 1..most)];
    let masked = [proptest::bool::weighted(0.2); 2];
    (ends(12), start_costs, ends(80), masked, proptest::option::weighted(0.25, 0..9u64)).prop_map(
        |(sources, costs, targets, masked, max_cost)| Question {
            sources: sources.into_iter().zip(costs.into_iter().cycle()).collect(),
            targets,
            masked,
            max_cost,
        },
    )
}

/// Shapes with sides around each tile and word edge, and their numbers of neighbours.
pub fn small() -> impl Strategy<Value = (Vec<usize>, usize)> {
    let side = || select(vec![1, 2, 3, 7, 8, 9, 15, 16, 17, 26, 41]);
    let long = || select(vec![63, 64, 65, 120, 129]);
    let flat = prop_oneof![
        4 => vec(side(), 2),
        1 => (side(), long()).prop_map(|(a, b)| vec![a, b]),
        1 => (long(), side()).prop_map(|(a, b)| vec![a, b]),
    ];
    prop_oneof![
        3 => (flat, select(vec![4, 4, 8])),
        1 => (vec(select(vec![1, 2, 3, 8, 9, 17]), 3), select(vec![6, 6, 18, 26])),
    ]
}

/// Strips of two and three lanes, lying either way.
pub fn thin() -> impl Strategy<Value = (Vec<usize>, usize)> {
    (2..4usize, 2..70usize, any::<bool>()).prop_map(|(lanes, rungs, lies_flat)| {
        (if lies_flat { vec![lanes, rungs] } else { vec![rungs, lanes] }, 4)
    })
}

/// Shapes on both sides of the width from which rows of tiles are padded.
pub fn wide() -> impl Strategy<Value = (Vec<usize>, usize)> {
    let cols = || select(vec![503, 504, 511, 512, 521, 559, 560, 577]);
    prop_oneof![
        4 => ((9..20usize, cols()).prop_map(|(rows, cols)| vec![rows, cols]), select(vec![4, 4, 8])),
        1 => cols().prop_map(|cols| (vec![2, 9, cols], 6)),
    ]
}

/// Grids from all `floor` to all of `dear_values`.
pub fn plain(
    lattices: impl Strategy<Value = (Vec<usize>, usize)>,
    (floor, dear_values): (u32, &'static [u32]),
    models: &'static [GridPayFor],
) -> impl Strategy<Value = Plain> {
    let paid = select(vec![0.0, 0.0, 0.1, 0.3, 0.41, 0.6, 0.9, 1.0, 1.0]);
    let blocked = select(vec![0.0, 0.0, 0.1, 0.25, 0.35]);
    (lattices, paid, blocked, any::<bool>(), select(models), any::<u64>()).prop_map(
        move |((shape, neighbors), paid, blocked, cutting, pay_for, seed)| {
            let mut rng = fastrand::Rng::with_seed(seed);
            let value = |_| {
                let value = if rng.f64() < paid {
                    dear_values[rng.usize(..dear_values.len())]
                } else {
                    floor
                };
                (rng.f64() >= blocked).then_some(value)
            };
            Plain {
                values: (0..shape.iter().product()).map(value).collect(),
                corner_cutting: cutting || neighbors == 2 * shape.len(),
                shape,
                neighbors,
                pay_for,
            }
        },
    )
}
