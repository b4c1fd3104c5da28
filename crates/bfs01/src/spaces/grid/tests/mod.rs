//! Every kernel and back end against the oracle. These live inside the crate to reach [`Tuning`].

mod oracle;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::bits::Tuning;
use crate::{Cell, Claim, Grid, GridPayFor, Query, Values};
use oracle::{Plain, States};

#[derive(Clone, Debug)]
struct Question {
    sources: Vec<(Index, u64)>,
    targets: Vec<Index>,
    max_cost: Option<u64>,
}

fn question() -> impl Strategy<Value = Question> {
    let start_costs = prop_oneof![
        6 => Just(vec![0; 4]),
        1 => Just(vec![7; 4]),
        3 => vec(0..6u64, 4),
        1 => vec(select(vec![0, 250, 70_000, 1 << 25, 1 << 31, 1 << 40]), 4),
        1 => vec(i32::MAX as u64 - 4..i32::MAX as u64, 4),
    ];
    let ends = || prop_oneof![vec(any::<Index>(), 1), vec(any::<Index>(), 1..5)];
    (ends(), start_costs, ends(), proptest::option::weighted(0.25, 0..9u64)).prop_map(
        |(sources, costs, targets, max_cost)| Question {
            sources: sources.into_iter().zip(costs).collect(),
            targets,
            max_cost,
        },
    )
}

/// Grids with sides around each tile and word edge, from all free to all paid.
fn plain(
    dear_values: &'static [u32],
    models: &'static [GridPayFor],
) -> impl Strategy<Value = Plain> {
    let side = || select(vec![1, 2, 3, 7, 8, 9, 15, 16, 17, 26]);
    let long = || select(vec![63, 64, 65, 120, 129]);
    let flat = prop_oneof![4 => vec(side(), 2), 1 => (side(), long()).prop_map(|(a, b)| vec![a, b]), 1 => (long(), side()).prop_map(|(a, b)| vec![a, b])];
    let lattice = prop_oneof![
        3 => (flat, select(vec![4, 4, 8])),
        1 => (vec(select(vec![1, 2, 3, 8, 9]), 3), select(vec![6, 6, 6, 18, 26])),
    ];
    let shares =
        (select(vec![0.0, 0.1, 0.3, 0.41, 0.6, 0.9, 1.0]), select(vec![0.0, 0.0, 0.1, 0.35]));
    (lattice, shares, any::<bool>(), select(models)).prop_flat_map(
        move |((shape, neighbors), (paid, blocked), cutting, pay_for)| {
            let value = (
                proptest::bool::weighted(blocked),
                proptest::bool::weighted(paid),
                select(dear_values),
            );
            let value = value.prop_map(|(blocked, paid, dear)| {
                (!blocked).then_some(if paid { dear } else { 0 })
            });
            let corner_cutting = cutting || neighbors == 2 * shape.len();
            vec(value, shape.iter().product::<usize>()).prop_map(move |values| Plain {
                shape: shape.clone(),
                values,
                neighbors,
                corner_cutting,
                pay_for,
            })
        },
    )
}

fn build(plain: &Plain, tuning: Tuning) -> Grid {
    let mut builder = Grid::builder(&plain.shape)
        .neighbors(plain.neighbors)
        .corner_cutting(plain.corner_cutting)
        .pay_for(plain.pay_for);
    builder.tuning = tuning;
    let values: Vec<_> = plain.values.iter().map(|value| value.unwrap_or(999)).collect();
    let blocked: Vec<_> = plain.values.iter().map(Option::is_none).collect();
    builder.build_blocked(&values, &blocked).unwrap()
}

/// Asks all the questions of one grid, so that each after the first runs on used scratch.
fn check(plain: &Plain, questions: &[Question], pairs: &[(Index, Index)], tuning: Tuning) {
    let (grid, states) = (build(plain, tuning), plain.states());
    let cells: Vec<_> =
        (0..grid.len()).map(|cell| Cell::new(&plain.coords(cell)).unwrap()).collect();
    assert_eq!(cells.iter().map(|&cell| grid.value(cell)).collect::<Vec<_>>(), plain.values);
    let walkable: Vec<_> = (0..grid.len()).filter(|&cell| plain.walkable(cell)).collect();
    if walkable.is_empty() {
        return;
    }
    for question in questions {
        let sources: Vec<_> =
            question.sources.iter().map(|(source, cost)| (*source.get(&walkable), *cost)).collect();
        let targets: Vec<_> =
            question.targets.iter().map(|target| target.index(grid.len())).collect();
        let options = question.max_cost.into_iter().fold(Query::new(), Query::max_cost);
        let query = sources
            .iter()
            .fold(options, |query, &(source, cost)| query.source_at(cells[source], cost));
        let query = query.targets(targets.iter().map(|&target| cells[target]));
        let asked = Asked {
            grid: &grid,
            states: &states,
            query,
            sources,
            targets,
            limit: question.max_cost.unwrap_or(u64::MAX),
        };
        asked.check_cost_and_paths();
        asked.check_distances_and_nearest();
        asked.check_corridor();
    }

    let limit = questions[0].max_cost;
    let pairs: Vec<_> = pairs
        .iter()
        .map(|(source, target)| (*source.get(&walkable), target.index(grid.len())))
        .collect();
    let expected = pairs.iter().map(|&(source, target)| {
        Some(states.cell_labels(&[(source, 0)], limit.unwrap_or(u64::MAX))[target]?.0)
    });
    let batch: Vec<_> =
        pairs.iter().map(|&(source, target)| (cells[source], cells[target])).collect();
    assert_eq!(
        grid.costs(&batch, &limit.into_iter().fold(Query::new(), Query::max_cost)).unwrap(),
        expected.collect::<Vec<_>>()
    );
}

struct Asked<'a> {
    grid: &'a Grid,
    states: &'a States,
    query: Query<Cell>,
    sources: Vec<(usize, u64)>,
    targets: Vec<usize>,
    limit: u64,
}

impl Asked<'_> {
    fn best(&self) -> oracle::Label {
        let labels = self.states.cell_labels(&self.sources, self.limit);
        self.targets.iter().filter_map(|&target| labels[target]).min()
    }

    fn check_cost_and_paths(&self) {
        let best = self.best();
        let cost = self.grid.cost(&self.query).unwrap();
        assert_eq!(cost, best.map(|(cost, _)| cost));
        for (query, fewest_steps) in
            [(self.query.clone(), true), (self.query.clone().any_path(), false)]
        {
            let path = self.grid.path(&query).unwrap();
            assert_eq!(path.as_ref().map(|path| path.cost()), cost);
            self.grid.verify(&query, Claim::Path(path.as_ref())).unwrap();
            let Some(path) = path else { continue };
            let cells: Vec<_> =
                path.nodes().iter().map(|&cell| self.grid.index(cell).unwrap()).collect();
            let paid = path.paid().map(|paid| u64::from(paid.cost())).sum::<u64>();
            assert_eq!(self.states.price(&cells), Some(paid));
            assert!(self.sources.contains(&(cells[0], path.cost() - paid)));
            assert!(self.targets.contains(&cells[path.steps()]));
            assert!(!fewest_steps || Some((path.cost(), path.steps())) == best);
        }
    }

    fn check_distances_and_nearest(&self) {
        let costs = |sources| {
            self.states
                .cell_labels(sources, self.limit)
                .into_iter()
                .map(|label| Some(label?.0))
                .collect::<Vec<_>>()
        };
        let (expected, distances) =
            (costs(&self.sources), self.grid.distances(&self.query).unwrap());
        assert_eq!(distances.iter().collect::<Vec<_>>(), expected);
        let fits = expected.iter().flatten().all(|&distance| i32::try_from(distance).is_ok());
        match distances.values() {
            Values::I32(values) => assert!(fits && values.iter().all(|&value| value >= -1)),
            Values::I64(values) => assert!(!fits && values.iter().all(|&value| value >= -1)),
        }

        let alone: Vec<_> = self.sources.chunks(1).map(costs).collect();
        let nearest = |cell: usize| {
            alone
                .iter()
                .position(|own| own[cell].is_some() && own[cell] == expected[cell])
                .map_or(-1, |source| source as i32)
        };
        assert_eq!(
            self.grid.nearest(&self.query).unwrap(),
            (0..expected.len()).map(nearest).collect::<Vec<_>>()
        );
    }

    fn check_corridor(&self) {
        let expected = self.best().map(|(best, _)| {
            let there = self.states.state_labels(&self.sources, u64::MAX);
            let targets: Vec<_> = self.targets.iter().map(|&target| (target, 0)).collect();
            let onward = self.states.reversed().state_labels(&targets, u64::MAX);
            let on_walk: Vec<_> = there
                .iter()
                .zip(onward)
                .map(|(there, onward)| there.zip(onward).is_some_and(|(a, b)| a.0 + b.0 == best))
                .collect();
            on_walk
                .chunks(self.states.headings)
                .map(|states| states.contains(&true))
                .collect::<Vec<_>>()
        });
        assert_eq!(self.grid.corridor(&self.query).unwrap(), expected);
    }
}

macro_rules! agrees_with_dijkstra {
    ($($name:ident: $values:expr, $models:expr, $tuning:expr;)*) => {
        proptest! {
            #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 2000, ..ProptestConfig::default() })]
            $(#[test]
            fn $name(plain in plain($values, $models), questions in vec(question(), 1..4), pairs in vec(any::<(Index, Index)>(), 0..7)) {
                check(&plain, &questions, &pairs, $tuning);
            })*
        }
    };
}

const TILES: Tuning =
    Tuning { vectors: true, strip_cells: usize::MAX, pairs_per_hub: 2, waves_before_scout: 2 };

agrees_with_dijkstra! {
    vector_tiles: &[1], &[GridPayFor::Cells], TILES;
    portable_tiles: &[1], &[GridPayFor::Cells], Tuning { vectors: false, ..TILES };
    strips: &[1], &[GridPayFor::Cells], Tuning { strip_cells: 0, ..TILES };
    small_costs: &[1, 1, 2, 3, 9, 63, 64, 127, 128, 255], &[GridPayFor::Cells], TILES;
    large_costs: &[1, 256, 1 << 24, u32::MAX], &[GridPayFor::Cells], TILES;
    borders_and_turns: &[1, 1, 1, 2], &[GridPayFor::Borders, GridPayFor::Turns], Tuning { strip_cells: 100, ..TILES };
}
