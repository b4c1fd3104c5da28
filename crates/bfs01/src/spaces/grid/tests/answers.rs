//! Each answer of a grid beside the oracle's.

use proptest::sample::Index;

use super::build;
use super::inputs::Question;
use super::oracle::{self, Plain, States};
use crate::kernels::tally;
use crate::kernels::tiles::Tuning;
use crate::{Cell, Claim, Distances, Grid, GridPayFor, Mask, Problem, Query, Space, Values};

/// Asks all the questions of one grid, so that each after the first runs on used scratch.
pub fn check(plain: &Plain, questions: &[Question], pairs: &[(Index, Index)], tuning: Tuning) {
    let (grid, states) = (build(plain, tuning), plain.states());
    let is_binary = plain.values.iter().flatten().all(|&value| value <= 1)
        && plain.pay_for == GridPayFor::Cells;
    if is_binary
        && (plain.neighbors <= 8 || plain.corner_cutting)
        && tuning.strip_cells == usize::MAX
    {
        assert!(
            grid.kernel() == "tiles-portable" || (tuning.vectors && grid.kernel() == "tiles-avx2")
        );
    }
    let cells: Vec<_> =
        (0..grid.len()).map(|cell| Cell::new(&plain.coords(cell)).unwrap()).collect();
    assert_eq!(cells.iter().map(|&cell| grid.value(cell)).collect::<Vec<_>>(), plain.values);
    let walkable: Vec<_> = (0..grid.len()).filter(|&cell| plain.walkable(cell)).collect();
    if walkable.is_empty() {
        return;
    }
    for question in questions {
        let mut sources: Vec<_> =
            question.sources.iter().map(|(source, cost)| (*source.get(&walkable), *cost)).collect();
        let targets: Vec<_> =
            question.targets.iter().map(|target| target.index(grid.len())).collect();
        let mask = |members: Vec<usize>| {
            Mask::from_fn(grid.len(), |cell| members.contains(&cell)).unwrap()
        };
        let mut query = question.max_cost.into_iter().fold(Query::new(), Query::max_cost);
        if question.masked[0] {
            sources.sort_unstable_by_key(|&(source, cost)| (cost, source));
            sources.dedup();
            for level in sources.chunk_by(|a, b| a.1 == b.1) {
                query = query.source_mask_at(
                    mask(level.iter().map(|source| source.0).collect()),
                    level[0].1,
                );
            }
        } else {
            query = sources
                .iter()
                .fold(query, |query, &(source, cost)| query.source_at(cells[source], cost));
        }
        query = match question.masked[1] {
            true => query.target_mask(mask(targets.clone())),
            false => query.targets(targets.iter().map(|&target| cells[target])),
        };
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
        asked.check_tree();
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
        assert_eq!(cost, best.map(|(cost, ..)| cost));
        for (query, fewest_steps) in
            [(self.query.clone(), true), (self.query.clone().any_path(), false)]
        {
            let (path, work) = tally::during(|| self.grid.path(&query).unwrap());
            assert_eq!(path.as_ref().map(|path| path.cost()), cost);
            self.grid.verify(&query, Claim::Path(path.as_ref())).unwrap();
            let Some(path) = path else { continue };
            let cells: Vec<_> =
                path.nodes().iter().map(|&cell| self.grid.index(cell).unwrap()).collect();
            let paid = path.paid().map(|paid| u64::from(paid.cost())).sum::<u64>();
            assert_eq!(self.states.price(&cells), Some(paid));
            assert!(self.sources.contains(&(cells[0], path.cost() - paid)));
            assert!(self.targets.contains(&cells[path.steps()]));
            assert!((1..cells.len()).all(|step| !cells[..step].contains(&cells[step])), "a loop");
            let (_, steps, length) = best.unwrap();
            assert!(!fewest_steps || path.steps() == steps);
            // Dearer paths come from the general search.
            let least_start = self.sources.iter().map(|source| source.1).min().unwrap();
            if path.cost() - least_start < u32::MAX.into()
                && !work.contains_key("greedy")
                && steps > 0
            {
                let tracer = match (self.grid.bit_search(), self.grid.kernel().starts_with("tiles"))
                {
                    (Some(_), true) if self.grid.neighbors() == 4 => "hadlock",
                    (None, true) if !work.contains_key("a-star") => "board-trace",
                    _ => "a-star",
                };
                assert!(work.contains_key(tracer), "{tracer} is not among {work:?}");
                let ours: u64 =
                    cells.windows(2).map(|ends| self.states.length(ends[0], ends[1])).sum();
                assert!(!fewest_steps || ours <= length + length / 1000, "{ours} is not {length}");
            }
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
        let expected = costs(&self.sources);
        let (distances, work) = tally::during(|| self.grid.distances(&self.query).unwrap());
        let is_plain = self.sources.iter().all(|source| source.1 == 0);
        if is_plain && self.grid.kernel().starts_with("tiles") {
            assert!(work.into_keys().eq([self.grid.kernel()]));
        }
        assert_eq!(distances.iter().collect::<Vec<_>>(), expected);
        let fits = expected.iter().flatten().all(|&distance| i32::try_from(distance).is_ok());
        match distances.values() {
            Values::I32(values) => assert!(fits && values.iter().all(|&value| value >= -1)),
            Values::I64(values) => assert!(!fits && values.iter().all(|&value| value >= -1)),
        }

        self.check_certificate(&distances);
        self.check_fewer_steps(&distances);

        let alone: Vec<_> = self.sources.chunks(1).map(costs).collect();
        let nearest = |cell: usize| {
            alone
                .iter()
                .position(|own| own[cell].is_some() && own[cell] == expected[cell])
                .map_or(-1, |source| source as i32)
        };
        let (ours, work) = tally::during(|| self.grid.nearest(&self.query).unwrap());
        assert_eq!(ours, (0..expected.len()).map(nearest).collect::<Vec<_>>());
        if is_plain && self.grid.bit_search().is_some() && self.grid.kernel() != "strip" {
            assert_eq!(work.contains_key("claims"), self.grid.neighbors() == 4);
        }
    }

    /// The row-wise check passes the right distances, and no others.
    fn check_certificate(&self, right: &Distances) {
        let (grid, Values::I32(values)) = (self.grid, right.values()) else { return };
        let problem = Problem::from_sources(grid, &self.query).unwrap();
        let passes = |values: Vec<i32>| {
            let claimed = Distances::new(grid.shape(), Values::I32(values));
            grid.certifier().is_some_and(|own| own.certifies(&problem, &claimed).unwrap())
        };
        let is_plain = grid.pay_for() == GridPayFor::Cells && !grid.guard_corners;
        assert!(passes(values.clone()) == is_plain || values.contains(&i32::MAX));
        let mut rng = fastrand::Rng::with_seed(values.len() as u64);
        for _ in 0..12 {
            let cell = rng.usize(..values.len());
            let (own, by) = (values[cell], if rng.bool() { 1 } else { -1 });
            let new = rng.choice([own.wrapping_add(by), -1, 0]).unwrap();
            // One cell, a whole level, or everything from a level on: the last two keep most moves tight.
            let change = |(at, &old): (usize, &i32)| match cell % 3 {
                0 if at == cell => new,
                1 if old == own => new,
                2 if old >= own.max(0) => old.wrapping_add(by),
                _ => old,
            };
            let wrong = Vec::from_iter(values.iter().enumerate().map(change));
            assert!(wrong == *values || !passes(wrong));
        }
    }

    /// The check of a path's steps finds the fewest if they are fewer than those claimed, and only then.
    fn check_fewer_steps(&self, distances: &Distances) {
        let (Some((cost, fewest, _)), Values::I32(_)) = (self.best(), distances.values()) else {
            return;
        };
        let Some(certifier) = self.grid.certifier() else { return };
        let problem = Problem::between(self.grid, &self.query).unwrap();
        for claimed in [fewest, fewest + 1, fewest + 9] {
            let fewer = certifier.fewer_steps(&problem, distances, cost, claimed).unwrap();
            assert_eq!(fewer, (fewest < claimed).then_some(fewest as u32));
        }
    }

    /// From one source, each route is a cheapest one with the fewest steps, whichever way it runs.
    fn check_tree(&self) {
        let (grid, root) = (self.grid, self.sources[0].0);
        let query = Query::new().source(grid.cell(root));
        let labels = self.states.cell_labels(&[(root, 0)], u64::MAX);
        if grid.bit_search().is_none() {
            return;
        }
        let (tree, work) = tally::during(|| grid.tree(&query).unwrap());
        assert_eq!(work.contains_key("tree"), grid.kernel() != "strip" && grid.neighbors() == 4);
        for tree in [tree, grid.reverse_tree(&query).unwrap()] {
            for (cell, &parent) in tree.predecessors().iter().enumerate() {
                let Some((cost, steps, _)) = labels[cell].filter(|_| cell != root) else {
                    assert_eq!(parent, -1);
                    continue;
                };
                let (before, steps_before, _) = labels[parent as usize].unwrap();
                assert_eq!(self.states.price(&[parent as usize, cell]), Some(cost - before));
                assert_eq!(steps, steps_before + 1);
            }
        }
    }

    fn check_corridor(&self) {
        let expected = self.best().map(|(best, ..)| {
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
