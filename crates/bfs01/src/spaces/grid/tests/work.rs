//! How much a search does, counted in tiles and states.

use crate::GridPayFor::{self, Borders, Cells, Turns};
use crate::kernels::tally;
use crate::{Cell, Grid, Query};

/// One value everywhere but on a wall down the middle, which has a door far from the centre.
fn hall(shape: &[usize], neighbors: usize, pay_for: GridPayFor, [floor, wall]: [u8; 2]) -> Grid {
    let cols = shape[shape.len() - 1];
    let is_wall = |cell: usize| cell % cols == cols / 2 && cell >= cols;
    let values = (0..shape.iter().product()).map(|cell| if is_wall(cell) { wall } else { floor });
    Grid::builder(shape)
        .neighbors(neighbors)
        .pay_for(pay_for)
        .build(&Vec::from_iter(values))
        .unwrap()
}

/// The most work that any question about a path between the two cells takes.
fn work(grid: &Grid, from: Cell, to: Cell) -> usize {
    let query = Query::between(from, to);
    let questions: [&dyn Fn() -> bool; 3] = [
        &|| grid.cost(&query).unwrap().is_some(),
        &|| grid.path(&query).unwrap().is_some(),
        &|| grid.path(&query.clone().any_path()).unwrap().is_some(),
    ];
    let work = questions.map(|question| {
        let (is_found, work) = tally::during(question);
        assert!(is_found && !work.is_empty());
        work.into_values().sum()
    });
    work.into_iter().max().unwrap()
}

#[test]
fn a_short_query_stays_close_to_its_ends() {
    let models = [
        (Cells, [0, 1]),
        (Cells, [1, 1]),
        (Cells, [0, 2]),
        (Cells, [1, 5]),
        (Borders, [3, 4]),
        (Turns, [0, 1]),
    ];
    let lattices: [(&[usize], _); 5] =
        [(&[600, 600], 4), (&[600, 600], 8), (&[80; 3], 6), (&[80; 3], 18), (&[80; 3], 26)];
    for (pay_for, values) in models {
        for (shape, neighbors) in lattices {
            let grid = hall(shape, neighbors, pay_for, values);
            let near_centre = |row: usize, col: usize| {
                let mut at = Vec::from_iter(shape.iter().map(|extent| extent / 2));
                (at[shape.len() - 2], at[shape.len() - 1]) =
                    (shape[0] / 2 + row, shape[0] / 2 + col);
                Cell::new(&at).unwrap()
            };
            let into_wall = (pay_for != Turns).then(|| near_centre(1, 0));
            for target in into_wall.into_iter().chain([near_centre(0, 3), near_centre(2, 3)]) {
                let work = work(&grid, near_centre(0, 2), target);
                assert!(work < grid.len() / 100, "{grid:?} of {values:?} to {target}: {work}");
            }
        }
    }
}

#[test]
fn open_country_is_crossed_in_a_line() {
    for (neighbors, floor) in [(4, 0), (4, 1), (8, 0), (4, 3), (8, 3)] {
        let grid = hall(&[1000, 1000], neighbors, Cells, [floor; 2]);
        let query = Query::between((5, 990), (900, 20));
        let (path, work) = tally::during(|| grid.path(&query).unwrap().unwrap());
        let per_step = if floor > 1 { 40 } else { 4 };
        assert!(work.values().sum::<usize>() < per_step * path.steps(), "{grid:?}: {work:?}");
    }
}
