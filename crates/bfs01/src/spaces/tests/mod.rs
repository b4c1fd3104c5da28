//! Random boards, and grids with presets, against the oracle. These live inside the crate to reach
//! [`Tuning`].

mod answers;
mod boards;
mod oracle;
mod presets;

use std::panic::{AssertUnwindSafe, catch_unwind};

use fastrand::Rng;

use crate::kernels::tiles::Tuning;

/// Mostly free moves and paid ones, and then a few that are dearer.
const BITS: &[u32] = &[0, 1];
const DEAR: &[u32] = &[0, 0, 1, 1, 2, 5, 127, 128, 300, 1 << 29];

/// How random cases are made and searched.
#[derive(Clone, Copy)]
struct Kind {
    costs: &'static [u32],
    /// The longest offset.
    reach: i32,
    tuning: Tuning,
}

fn vector() -> Kind {
    Kind { costs: BITS, reach: 8, tuning: Tuning { strip_cells: usize::MAX, ..Tuning::default() } }
}

fn portable() -> Kind {
    Kind { tuning: Tuning { vectors: false, ..vector().tuning }, ..vector() }
}

/// proptest's own variable shortens these tests too, as an emulator needs.
pub(super) fn most_cases() -> u32 {
    std::env::var("PROPTEST_CASES").map_or(u32::MAX, |cases| cases.parse().unwrap())
}

macro_rules! agrees_with_dijkstra {
    ($($name:ident: $seeds:expr, $check:path, $kind:expr;)*) => {$(
        #[test]
        fn $name() {
            for seed in $seeds.take(most_cases() as usize) {
                let case = AssertUnwindSafe(|| $check(&mut Rng::with_seed(seed), $kind));
                assert!(catch_unwind(case).is_ok(), "seed {seed}");
            }
        }
    )*};
}

agrees_with_dijkstra! {
    vector_boards: 0..300, boards::check, vector();
    portable_boards: 1000..1300, boards::check, portable();
    boards_with_far_steps: 2000..2100, boards::check, Kind { reach: 40, ..vector() };
    boards_with_dear_steps: 3000..3150, boards::check, Kind { costs: DEAR, ..vector() };
    vector_presets: 0..300, presets::check, vector();
    portable_presets: 1000..1300, presets::check, portable();
    presets_with_far_moves: 2000..2060, presets::check, Kind { reach: 40, ..vector() };
    presets_with_dear_cells: 3000..3200, presets::check, Kind { costs: DEAR, ..vector() };
}

fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

/// Rows and columns around each tile and word edge.
fn sides(rng: &mut Rng) -> [usize; 2] {
    let mut sides = [(); 2].map(|()| pick(rng, &[1, 2, 3, 6, 7, 8, 9, 15, 16, 17, 26, 34]));
    if rng.u8(..6) == 0 {
        sides[rng.usize(..2)] = pick(rng, &[63, 64, 65, 130]);
    }
    sides
}

/// Mostly to a neighbour.
fn offset(rng: &mut Rng, reach: i32) -> (i32, i32) {
    match pick(rng, &[0, 0, 0, 1, 1, 2, reach]) {
        0 => pick(rng, &[(0, 1), (1, 0), (0, -1), (-1, 0)]),
        most => (rng.i32(-most..=most), rng.i32(-most..=most)),
    }
}

/// The index of the cell at an offset from `from`, unless that is off the map.
fn shifted(sides: [usize; 2], wrap: [bool; 2], from: usize, by: (i32, i32)) -> Option<usize> {
    let [rows, cols] = sides.map(|side| side as i32);
    let (row, col) = (from as i32 / cols + by.0, from as i32 % cols + by.1);
    let stays_on = (wrap[0] || (0..rows).contains(&row)) && (wrap[1] || (0..cols).contains(&col));
    stays_on.then(|| (row.rem_euclid(rows) * cols + col.rem_euclid(cols)) as usize)
}
