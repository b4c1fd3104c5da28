//! Two threads against the general search, on grids wide enough for the ends to start apart.

use fastrand::Rng;

use super::TILES;
use crate::kernels::tally;
use crate::{Claim, Grid, Problem, Query, Threads};

#[test]
fn two_threads_give_the_same_answers() {
    let (two, mut shared) = (Threads::new(2).unwrap(), 0);
    for seed in 0..120 {
        let mut rng = Rng::with_seed(seed);
        let (shape, walls) = ([rng.usize(4..200), rng.usize(4..200)], rng.u8(10..100));
        let cells = 0..shape[0] * shape[1];
        let values = Vec::from_iter(cells.clone().map(|_| rng.u8(..100) < walls));
        let blocked =
            Vec::from_iter(cells.clone().map(|cell| cell > 0 && rng.u8(..100) < seed as u8 % 30));
        let mut builder = Grid::builder(&shape).neighbors(if rng.bool() { 4 } else { 8 });
        builder.tuning = TILES;
        let grid = builder.build_blocked(&values, &blocked).unwrap();
        let query = Query::between(grid.cell(0), grid.cell(rng.usize(cells)));
        let query = if seed % 4 == 0 { query.max_cost(rng.u64(..80)) } else { query };
        let problem = Problem::between(&grid, &query).unwrap();
        two.run(|| {
            let (cost, work) = tally::during(|| grid.cost(&query).unwrap());
            shared += usize::from(work.contains_key("apart"));
            assert_eq!(cost, problem.cost_in(&grid).unwrap(), "seed {seed}");
            assert_eq!(grid.distances(&query).unwrap(), problem.distances_in(&grid).unwrap());
            let any = query.clone().any_path();
            grid.verify(&any, Claim::Path(grid.path(&any).unwrap().as_ref())).unwrap();
        });
    }
    assert!(shared > 30, "{shared}");
}
