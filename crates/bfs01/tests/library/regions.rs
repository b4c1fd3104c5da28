//! Regions, against single searches and brute force.

use bfs01::{Cell, Error, Graph, Grid, GridPayFor, Hex, Query, Regions, Space, Verbs, Wrap};
use fastrand::Rng;

use crate::routes::{fill, pick};

/// Up to `most` regions, of one or two cells that can be walked.
fn scatter(rng: &mut Rng, grid: &Grid, walkable: &[Cell], most: u32) -> Vec<u32> {
    let mut labels = vec![0; grid.len()];
    for label in (1..=most).flat_map(|number| [number * 7 % 31; 2]) {
        if rng.u8(..4) > 0 || label == 7 {
            labels[grid.index(pick(rng, walkable)).unwrap()] = label;
        }
    }
    labels
}

fn cells_of(grid: &Grid, labels: &[u32], label: u32) -> Vec<Cell> {
    (0..labels.len()).filter(|&cell| labels[cell] == label).map(|cell| grid.cell(cell)).collect()
}

#[test]
fn nearest_and_matrix_match_single_searches() {
    for seed in 0..150 {
        let rng = &mut Rng::with_seed(seed);
        let shape = [rng.usize(1..20), rng.usize(1..20)];
        let builder = Grid::builder(&shape).turn_cost(pick(rng, &[0, 0, 2]));
        let costs = pick(rng, &[&[0, 1][..], &[1, 0, 9]]);
        let (grid, walkable) = fill(rng, builder, shape[0] * shape[1], costs, 0.2);
        let labels = scatter(rng, &grid, &walkable, 11);
        let (regions, options) =
            (Regions::new(&labels).unwrap(), Query::new().max_cost(pick(rng, &[3, 999])));
        let from = |&label: &u32| options.clone().sources(cells_of(&grid, &labels, label));

        let matrix = grid.matrix(&regions, &options).unwrap();
        let costs = regions.labels().iter().flat_map(|source| {
            let cost = |&target| grid.cost(&from(source).targets(cells_of(&grid, &labels, target)));
            Vec::from_iter(regions.labels().iter().map(|target| cost(target).unwrap()))
        });
        assert!(matrix.iter().eq(costs), "seed {seed}");

        let alone = Vec::from_iter(
            regions.labels().iter().map(|label| grid.distances(&from(label)).unwrap()),
        );
        for (cell, nearest) in
            grid.nearest_region(&regions, &options).unwrap().into_iter().enumerate()
        {
            let offers = alone.iter().zip(regions.labels());
            let best =
                offers.filter_map(|(own, &label)| Some((own.get(cell)?, label as i32))).min();
            assert_eq!(nearest, best.map_or(-1, |best| best.1), "seed {seed}");
        }
    }
}

#[test]
fn a_graph_has_regions_too() {
    let graph = Graph::new(4, [(0, 1, 2), (1, 2, 3), (3, 2, 1)]).unwrap();
    let regions = Regions::new(&[9u8, 0, 4, 0]).unwrap();
    assert_eq!(graph.nearest_region(&regions, &Query::new()).unwrap(), [9, 9, 4, -1]);
    let matrix = graph.matrix(&regions, &Query::new()).unwrap();
    assert_eq!(Vec::from_iter(matrix.iter()), [Some(0), None, Some(5), Some(0)]);
}

/// Whether the regions join through free cells and those that are `opened`.
fn joins(grid: &Grid, labels: &[u32], opened: impl Fn(usize) -> bool) -> bool {
    let is_open = |cell| labels[cell] > 0 || grid.value(grid.cell(cell)) == Some(0) || opened(cell);
    let (mut seen, mut stack) =
        (vec![false; labels.len()], Vec::from_iter(labels.iter().position(|&label| label > 0)));
    while let Some(cell) = stack.pop() {
        if is_open(cell) && !std::mem::replace(&mut seen[cell], true) {
            grid.moves(cell as u32, |to, _| stack.push(to as usize)).unwrap();
            stack.extend(
                (0..labels.len())
                    .filter(|&other| labels[cell] > 0 && labels[other] == labels[cell]),
            );
        }
    }
    labels.iter().zip(seen).all(|(&label, seen)| label == 0 || seen)
}

/// Dreyfus and Wagner's recurrence, with nothing left out, relaxed to a fixed point.
fn cheapest_tree(grid: &Grid, labels: &[u32], names: &[u32]) -> Option<u64> {
    const NONE: u64 = u64::MAX / 4;
    let cells = 0..labels.len();
    let weight = |cell: usize| {
        u64::from(grid.value(grid.cell(cell)).unwrap_or(0) * u32::from(labels[cell] == 0))
    };
    let mut arcs = Vec::new();
    for cell in cells.clone().filter(|&cell| grid.value(grid.cell(cell)).is_some()) {
        grid.moves(cell as u32, |to, _| arcs.push((cell, to as usize))).unwrap();
        arcs.extend(
            cells
                .clone()
                .filter(|&to| labels[cell] > 0 && labels[to] == labels[cell])
                .map(|to| (cell, to)),
        );
    }
    let mut best = vec![vec![NONE; labels.len()]; 1 << names.len()];
    for set in 1..best.len() {
        for cell in cells.clone() {
            let halves = (1..set).filter(|half| half & set == *half);
            let sums = halves.map(|half| best[half][cell] + best[set ^ half][cell] - weight(cell));
            let is_start = set.is_power_of_two() && labels[cell] == names[set.ilog2() as usize];
            best[set][cell] = if is_start { 0 } else { sums.fold(NONE, u64::min) };
        }
        let own = &mut best[set];
        while arcs.iter().fold(false, |changed, &(from, to)| {
            let offer = own[to].min(own[from] + weight(to));
            (std::mem::replace(&mut own[to], offer) != offer) | changed
        }) {}
    }
    best.pop()?.into_iter().min().filter(|&cost| cost < NONE / 2)
}

fn random_rooms(rng: &mut Rng, sides: std::ops::Range<usize>, most: u32) -> (Grid, Vec<u32>) {
    let shape = [rng.usize(sides.clone()), rng.usize(sides)];
    let builder = match rng.u8(..5) {
        0 => Grid::builder(&shape).neighbors(8).corner_cutting(rng.bool()),
        1 => Grid::builder(&shape).hex(Hex::OddR),
        2 => Grid::builder(&shape).wrap(Wrap::Both),
        _ => Grid::builder(&shape),
    };
    let costs = pick(rng, &[&[1][..], &[1, 1, 1, 0], &[1, 2, 3, 9, 0], &[4_000_000_000, 1 << 31]]);
    let (grid, walkable) = fill(rng, builder, shape[0] * shape[1], costs, 0.12);
    let labels = scatter(rng, &grid, &walkable, most);
    (grid, labels)
}

/// The cost of a connection that is valid, and whether it claims to be the least.
fn connect(grid: &Grid, labels: &[u32]) -> Option<(u64, bool)> {
    let found = grid.connect(&Regions::new(labels).unwrap(), &Query::new()).unwrap()?;
    let costs = found.mask().iter().map(|cell| grid.value(grid.cell(cell)).unwrap());
    assert_eq!(costs.map(u64::from).sum::<u64>(), found.cost());
    assert!(joins(grid, labels, |cell| found.mask().contains(cell)));
    Some((found.cost(), found.is_exact()))
}

#[test]
fn connect_matches_trying_every_set_of_cells() {
    for seed in 0..60 {
        let (grid, labels) = random_rooms(&mut Rng::with_seed(seed), 3..5, 3);
        let cost = |cell| grid.value(grid.cell(cell)).filter(|_| labels[cell] == 0).unwrap_or(0);
        let paid = Vec::from_iter((0..grid.len()).filter(|&cell| cost(cell) > 0));
        let sets = (0..1u32 << paid.len()).map(|set| {
            Vec::from_iter(
                paid.iter().enumerate().filter(|own| set >> own.0 & 1 == 1).map(|own| *own.1),
            )
        });
        let joining = sets.filter(|set| joins(&grid, &labels, |cell| set.contains(&cell)));
        let least =
            joining.map(|set| set.into_iter().map(|cell| u64::from(cost(cell))).sum()).min();
        assert_eq!(connect(&grid, &labels), least.map(|least| (least, true)), "seed {seed}");
    }
}

#[test]
fn connect_is_exact_up_to_eight_regions() {
    for seed in 0..240 {
        let (grid, labels) = random_rooms(&mut Rng::with_seed(seed), 6..15, 3 + seed as u32 % 6);
        let least = cheapest_tree(&grid, &labels, Regions::new(&labels).unwrap().labels());
        assert_eq!(connect(&grid, &labels), least.map(|least| (least, true)), "seed {seed}");
    }
}

#[test]
fn past_eight_regions_connect_is_close_and_says_that_it_may_not_be_exact() {
    let (mut ours, mut least) = (0, 0);
    for seed in 0..8 {
        let rng = &mut Rng::with_seed(seed);
        let (grid, _) = fill(rng, Grid::builder(&[15, 15]), 225, &[1, 2, 3], 0.0);
        let mut labels = vec![0; 225];
        (0..9).for_each(|room| {
            labels[(room / 3 * 5 + rng.usize(..4)) * 15 + room % 3 * 5 + rng.usize(..4)] =
                room as u32 + 1
        });
        let (cost, is_exact) = connect(&grid, &labels).unwrap();
        assert!(!is_exact);
        (ours, least) =
            (ours + cost, least + cheapest_tree(&grid, &labels, &Vec::from_iter(1..10)).unwrap());
    }
    assert!((least..least * 11 / 10).contains(&ours), "{ours} against {least}");
}

#[test]
fn bad_regions_are_refused() {
    let grid = Grid::builder(&[1, 3]).build_blocked(&[1u8; 3], &[false, false, true]).unwrap();
    let refusal = |labels: &[u32]| {
        let (regions, none) = (Regions::new(labels).unwrap(), Query::new());
        let error = grid.connect(&regions, &none).unwrap_err().to_string();
        assert_eq!(grid.matrix(&regions, &none).unwrap_err().to_string(), error);
        assert_eq!(grid.nearest_region(&regions, &none).unwrap_err().to_string(), error);
        error
    };
    assert_eq!(refusal(&[1, 0, 2]), "the source 0,2 is blocked");
    assert_eq!(refusal(&[1, 2]), "the mask has 2 entries, but the space has 3");
    assert_eq!(refusal(&[0, 0, 0]), "the query has no source");
    assert!(matches!(Regions::new(&[1u32 << 31]), Err(Error::Invalid { .. })));

    let borders = Grid::builder(&[1, 2]).pay_for(GridPayFor::Borders).build(&[0u8, 1]).unwrap();
    let error = borders.connect(&Regions::new(&[1u8, 2]).unwrap(), &Query::new()).unwrap_err();
    assert!(error.to_string().starts_with("only a grid that pays for cells"));
}
