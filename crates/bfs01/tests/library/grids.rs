//! Known answers, limits and failures of grids.

use bfs01::{Cell, Claim, Distances, Error, Grid, GridPayFor, Query, Threads, Values};

/// Rows of digits with `/` between them; `x` is blocked.
fn grid(text: &str) -> Grid {
    let rows: Vec<_> = text.split('/').collect();
    let cells = || rows.iter().flat_map(|row| row.chars());
    let costs: Vec<_> = cells().map(|cell| cell.to_digit(10).unwrap_or(0)).collect();
    let blocked: Vec<_> = cells().map(|cell| cell == 'x').collect();
    Grid::builder(&[rows.len(), rows[0].len()]).build_blocked(&costs, &blocked).unwrap()
}

fn from_corner() -> Query<(usize, usize)> {
    Query::new().source((0, 0))
}

#[test]
fn known_costs() {
    let cases = [
        ("0001/1111/0100", Some(1)),
        ("100", Some(0)),
        ("01000/01010/00010", Some(0)),
        ("0x0", None),
        ("00x", None),
    ];
    for (text, cost) in cases {
        let grid = grid(text);
        let query = Query::between(grid.cell(0), grid.cell(grid.len() - 1));
        assert_eq!(grid.cost(&query).unwrap(), cost, "{text}");
    }
}

#[test]
fn a_free_path_does_not_wander() {
    let open = Grid::new(&[20, 20], &[false; 400]).unwrap();
    let path = open.path(&Query::between((10, 2), (10, 17))).unwrap().unwrap();
    assert_eq!((path.cost(), path.steps()), (0, 15));
}

#[test]
fn a_cost_limit_bounds_the_distances() {
    let distances = grid("0111").distances(&from_corner().max_cost(1)).unwrap();
    assert_eq!(distances.values(), &Values::I32(vec![0, 1, -1, -1]));
    assert_eq!([(0, 1), (0, 2), (1, 0)].map(|cell| distances.at(cell)), [Some(1), None, None]);
}

#[test]
fn totals_keep_their_precision() {
    let row = Grid::new(&[1, 4], &[0u32, 16_777_216, 1, 1]).unwrap();
    let expected = Values::I32(vec![0, 16_777_216, 16_777_217, 16_777_218]);
    assert_eq!(row.distances(&from_corner()).unwrap().values(), &expected);
}

#[test]
fn a_second_query_leaves_the_first_result_alone() {
    let grid = grid("011");
    let first = grid.distances(&from_corner()).unwrap();
    let second = grid.distances(&Query::new().source((0, 2))).unwrap();
    assert_eq!(
        [first.values(), second.values()],
        [&Values::I32(vec![0, 1, 2]), &Values::I32(vec![1, 1, 0])]
    );
}

#[test]
fn every_kernel_reports_overflow_and_cancellation() {
    let grids = [([9, 9], 1u8), ([1, 5000], 1), ([2, 5000], 1), ([9, 9], 2)]
        .map(|(shape, cost)| Grid::new(&shape, &vec![cost; shape[0] * shape[1]]).unwrap());
    for grid in grids {
        let step = u64::from(grid.value((0, 1)).unwrap());
        let high = Query::new().source_at((0, 0), u64::MAX - step);
        for query in [high.clone(), high.source_at((0, 0), u64::MAX)] {
            assert_eq!(grid.cost(&query.clone().target((0, 1))).unwrap(), Some(u64::MAX));
            assert_eq!(grid.path(&query.clone().target((0, 1))).unwrap().unwrap().cost(), u64::MAX);
            assert!(matches!(grid.cost(&query.clone().target((0, 2))), Err(Error::Overflow)));
            assert_eq!(grid.cost(&query.clone().target((0, 2)).max_cost(u64::MAX)).unwrap(), None);
            assert!(matches!(grid.distances(&query), Err(Error::Overflow)));
        }
        let cancelled = from_corner().target((0, 8)).cancel_when(|| true);
        assert!(matches!(grid.cost(&cancelled), Err(Error::Cancelled)));
        assert!(matches!(grid.distances(&cancelled), Err(Error::Cancelled)));
        assert_eq!(grid.cost(&from_corner().target((0, 8))).unwrap(), Some(8 * step));
    }
}

#[test]
fn a_long_winding_corridor_counts_every_level() {
    // Over 65,536 levels, which takes three bytes a cell to record.
    let side = 401;
    let is_blocked =
        |cell: usize| cell / side % 2 == 1 && cell % side != [side - 1, 0][cell / side / 2 % 2];
    let blocked: Vec<_> = (0..side * side).map(is_blocked).collect();
    let grid =
        Grid::builder(&[side, side]).build_blocked(&vec![true; side * side], &blocked).unwrap();
    let distances = grid.distances(&from_corner()).unwrap();
    let open = blocked.iter().filter(|&&blocked| !blocked).count() as u64;
    assert_eq!(distances.at((side - 1, side - 1)), Some(open - 1));
    for (cell, distance) in distances.iter().enumerate().filter(|&(cell, _)| cell / side % 4 == 0) {
        assert_eq!(distance, Some((cell / side / 2 * (side + 1) + cell % side) as u64));
    }
}

#[test]
fn rows_may_turn_out_wider_than_the_first_ones() {
    let (rows, cols) = (43, 2000);
    let value = |row: usize, col: usize| {
        (col % 7 != 3).then_some([1, 1, 200, 70_000][row / 13] * (col as u32 % 2))
    };
    let fill = |row, values: &mut [u32], blocked: &mut [bool]| {
        for col in 0..cols {
            (values[col], blocked[col]) = (value(row, col).unwrap_or(5), value(row, col).is_none());
        }
        Ok::<(), Error>(())
    };
    let grid = Grid::builder(&[rows, cols]).build_rows(fill).unwrap();
    assert!(
        (0..rows * cols).all(|cell| grid.value(grid.cell(cell)) == value(cell / cols, cell % cols))
    );
}

#[test]
fn a_batch_gives_the_single_answers_on_any_number_of_threads() {
    let walls: Vec<_> = (0..90_000u64)
        .map(|cell| (cell * cell).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 57 < 52)
        .collect();
    let grid = Grid::new(&[300, 300], &walls).unwrap();
    let pairs: Vec<_> =
        (0..400).map(|n| (grid.cell(n * 211), grid.cell(n * 7919 % 90_000))).collect();
    let alone: Vec<_> = pairs
        .iter()
        .map(|&(from, to)| grid.distances(&Query::new().source(from)).unwrap().at(to))
        .collect();
    for threads in [1, 3] {
        assert_eq!(
            Threads::new(threads).unwrap().run(|| grid.costs(&pairs, &Query::new())).unwrap(),
            alone
        );
    }
}

#[test]
fn the_border_holds_only_cells_that_can_be_walked() {
    let border =
        |grid: Grid| grid.border().iter().map(Cell::to_string).collect::<Vec<_>>().join(" ");
    assert_eq!(border(grid("0x0/101/000")), "0,0 0,2 1,0 1,2 2,0 2,1 2,2");
    assert_eq!(
        border(Grid::builder(&[1, 3]).pay_for(GridPayFor::Turns).build(&[0u8, 1, 0]).unwrap()),
        "0,0 0,2"
    );
    assert_eq!(Grid::new(&[3, 4, 5], &[0u8; 60]).unwrap().border().len(), 60 - 6);
}

#[test]
fn false_distances_fail_verification() {
    let claimed = Distances::from_values(&[1, 3], Values::I32(vec![0, 1, 1])).unwrap();
    let failure = grid("011").verify(&from_corner(), Claim::Distances(&claimed)).unwrap_err();
    assert_eq!(
        failure.to_string(),
        "verification failed: the distance of cell 0,2 is not the certified one"
    );
}

#[test]
fn errors_name_their_cause() {
    let built = |builder: bfs01::GridBuilder| builder.build(&[0u8; 4]).unwrap_err().to_string();
    assert_eq!(built(Grid::builder(&[2, 3])), "the 2x3 grid needs 6 values, not 4");
    assert_eq!(built(Grid::builder(&[0, 3])), "the 0x3 grid has no cells");
    assert_eq!(built(Grid::builder(&[4])), "a grid has 2 or 3 axes, not 1");
    assert_eq!(built(Grid::builder(&[usize::MAX, 2])), "too many cells: the most is 4000000000");
    assert_eq!(
        built(Grid::builder(&[2, 2]).neighbors(6)),
        "a cell of a 2-D grid has 4 or 8 neighbors, not 6"
    );
    assert!(built(Grid::builder(&[2, 2]).corner_cutting(false)).contains("no move is diagonal"));

    let asked =
        |from: Cell, to: Cell| grid("0x").cost(&Query::between(from, to)).unwrap_err().to_string();
    assert_eq!(asked((0, 1).into(), (0, 0).into()), "the source 0,1 is blocked");
    assert_eq!(asked((0, 0).into(), (1, 0).into()), "cell 1,0 is outside the 1x2 grid");
    assert_eq!(asked((0, 0, 0).into(), (0, 0).into()), "cell 0,0,0 is outside the 1x2 grid");
}
