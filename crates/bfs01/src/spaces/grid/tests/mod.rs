//! Every kernel and back end against the oracle. These live inside the crate to reach [`Tuning`].

mod answers;
mod inputs;
mod large;
mod oracle;
#[cfg(feature = "threads")]
mod threads;
mod work;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use crate::Grid;
use crate::GridPayFor::{Borders, Cells, Turns};
use crate::kernels::tiles::Tuning;
use inputs::{plain, question, small, thin, wide};
use oracle::Plain;

fn build(plain: &Plain, tuning: Tuning) -> Grid {
    let mut builder = Grid::builder(&plain.shape)
        .neighbors(plain.neighbors)
        .corner_cutting(plain.corner_cutting)
        .pay_for(plain.pay_for);
    builder.tuning = tuning;
    // What stands under a blocked cell decides how the grid is packed.
    let unread = [999, 1][plain.values.iter().flatten().count() % 2];
    let values: Vec<_> = plain.values.iter().map(|value| value.unwrap_or(unread)).collect();
    let blocked: Vec<_> = plain.values.iter().map(Option::is_none).collect();
    builder.build_blocked(&values, &blocked).unwrap()
}

macro_rules! agrees_with_dijkstra {
    ($($name:ident: $cases:expr, $grids:expr, $tuning:expr;)*) => {$(
        proptest! {
            #![proptest_config(ProptestConfig { cases: $cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 500, ..ProptestConfig::default() })]
            #[test]
            fn $name(plain in $grids, questions in vec(question(), 1..4), pairs in vec(any::<(Index, Index)>(), 0..7)) {
                answers::check(&plain, &questions, &pairs, $tuning);
            }
        }
    )*};
}

const BITS: (u32, &[u32]) = (0, &[1]);
const TILES: Tuning = Tuning {
    vectors: true,
    strip_cells: usize::MAX,
    pairs_per_region: 2,
    rounds_before_best_first: 2,
    head_start: Some(64),
    seeds_per_batch: 3,
    threaded_cells: 2,
};
/// The floods then decide what the direct search would have, on a grid this small.
const PORTABLE: Tuning = Tuning { vectors: false, head_start: None, threaded_cells: 2000, ..TILES };

agrees_with_dijkstra! {
    vector_tiles: 256, plain(small(), BITS, &[Cells]), TILES;
    portable_tiles: 256, plain(small(), BITS, &[Cells]), PORTABLE;
    wide_vector_tiles: 24, plain(wide(), BITS, &[Cells]), TILES;
    wide_portable_tiles: 24, plain(wide(), BITS, &[Cells]), PORTABLE;
    strips: 256, plain(small(), BITS, &[Cells]), Tuning { strip_cells: 0, ..TILES };
    lanes: 256, plain(thin(), BITS, &[Cells]), Tuning { strip_cells: 0, ..TILES };
    small_costs: 192, plain(small(), (0, &[1, 1, 2, 3, 9, 63, 64, 127, 128, 255]), &[Cells]), TILES;
    dear_floor: 192, plain(small(), (2, &[3, 5, 5, 300]), &[Cells]), TILES;
    large_costs: 128, plain(small(), (0, &[1, 256, 1 << 24, u32::MAX]), &[Cells]), TILES;
    borders_and_turns: 192, plain(small(), (0, &[1, 1, 1, 2]), &[Borders, Turns]), Tuning { strip_cells: 100, ..TILES };
}
