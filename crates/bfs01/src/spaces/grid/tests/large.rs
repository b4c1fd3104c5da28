//! What only a larger grid comes to: levels far apart in one tile, and work cut into shares.

use fastrand::Rng;

use crate::{Grid, Problem, Query, Threads};

#[test]
fn a_tile_holds_levels_that_are_far_apart() {
    for (shape, walls) in [(&[21, 333][..], 100), (&[21, 333], 60), (&[3, 10, 205], 90)] {
        let (cols, mut rng) = (shape[shape.len() - 1], Rng::with_seed(1));
        let cells = 0..shape.iter().product();
        // One corridor, which turns at each end of the rows. Its layers are blocked alike.
        let is_blocked = |cell: usize| {
            let (row, col) = (cell / cols % shape[shape.len() - 2], cell % cols);
            row % 2 == 1 && col != [cols - 1, 0][row / 2 % 2]
        };
        let blocked = Vec::from_iter(cells.clone().map(is_blocked));
        let values = Vec::from_iter(cells.map(|_| rng.u8(..100) < walls));
        let grid = Grid::builder(shape).build_blocked(&values, &blocked).unwrap();
        for query in [
            Query::new(),
            Query::new().max_cost(700),
            Query::new().source_at(grid.cell(9 * cols - 1), 200),
        ] {
            let query = query.source(grid.cell(0));
            let expected =
                Problem::from_sources(&grid, &query).unwrap().distances_in(&grid).unwrap();
            assert!(expected.iter().flatten().max() > Some(300));
            assert_eq!(grid.distances(&query).unwrap(), expected);
        }
    }
}

#[test]
fn a_tile_holds_sources_whose_positions_are_far_apart() {
    let grid = Grid::new(&[40, 50], &[true; 2000]).unwrap();
    let mut cells = Vec::from_iter(0..grid.len());
    Rng::with_seed(1).shuffle(&mut cells);
    let nearest =
        grid.nearest(&Query::new().sources(cells.iter().map(|&cell| grid.cell(cell)))).unwrap();
    assert!(cells.iter().map(|&cell| nearest[cell]).eq(0..2000));
}

#[test]
fn shares_of_packing_and_of_writing_meet() {
    for shape in [&[2101, 4099][..], &[90, 301, 333]] {
        let (cols, len) = (shape[shape.len() - 1], shape.iter().product());
        // Each column is free or a wall, so a cell's distance is the count of walls up to it.
        let mut rng = Rng::with_seed(2);
        let row = Vec::from_iter((0..cols).map(|col| u8::from(col > 0 && rng.u8(..100) < 5)));
        let totals = Vec::from_iter(row.iter().scan(0, |total, &wall| {
            *total += u64::from(wall);
            Some(Some(*total))
        }));
        let mut values = row.repeat(len / cols);
        Threads::new(2).unwrap().run(|| {
            let grid = Grid::new(shape, &values).unwrap();
            let distances = grid.distances(&Query::new().source(grid.cell(0))).unwrap();
            assert!(distances.iter().eq(totals.iter().copied().cycle().take(len)));

            values[len - 1] = 2;
            let grid = Grid::new(shape, &values).unwrap();
            let sample = (0..len).rev().step_by(1009);
            assert!(
                sample.clone().all(|cell| grid.value(grid.cell(cell)) == Some(values[cell].into()))
            );
        });
    }
}
