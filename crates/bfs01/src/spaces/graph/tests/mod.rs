//! Every verb against Dijkstra, with thresholds that send small graphs down every path.

mod cases;
mod oracle;

use proptest::test_runner::{Config, RngSeed, TestRunner};

use self::cases::{Case, cases};
use crate::spaces::tests::most_cases;
use crate::{Claim, Graph, GraphPayFor, Path, Threads};

/// Runs `check` on seeded cases, with more threads than most machines that test have cores.
fn for_cases(seed: u64, count: u32, check: impl Fn(&Case, &Graph) + Sync) {
    let config = Config {
        cases: count.min(most_cases()),
        rng_seed: RngSeed::Fixed(seed),
        failure_persistence: None,
        ..Config::default()
    };
    let threads = Threads::new(3).unwrap();
    let outcome = TestRunner::new(config).run(&cases(), |case| {
        threads.run(|| check(&case, &case.graph()));
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("seed {seed}: {failure}"));
}

#[test]
fn costs_and_distances_match_dijkstra() {
    for_cases(1, 3000, |case, graph| {
        let (query, solution) = (case.query(), case.oracle().solve(&case.sources, case.max_cost));
        // The second round reuses the memory of the first, and has the arcs backwards.
        for _ in 0..2 {
            let cost = graph.cost(&query).unwrap();
            assert_eq!(cost, solution.best(&case.targets).map(|(cost, _)| cost));
            let distances = graph.distances(&query).unwrap();
            assert_eq!(distances.iter().collect::<Vec<_>>(), solution.distances(case.nodes));
            graph.verify(&query, Claim::Cost(cost)).unwrap();
            graph.verify(&query, Claim::Distances(&distances)).unwrap();
        }
    });
}

#[test]
fn paths_are_cheapest_and_then_shortest() {
    for_cases(2, 3000, |case, graph| {
        let mut case = case.clone();
        for _ in 0..3 {
            let best = case.oracle().solve(&case.sources, case.max_cost).best(&case.targets);
            let path = graph.path(&case.query()).unwrap();
            assert_eq!(path.as_ref().map(|path| (path.cost(), path.steps())), best);
            graph.verify(&case.query(), Claim::Path(path.as_ref())).unwrap();
            let any = graph.path(&case.query().any_path()).unwrap();
            assert_eq!(any.as_ref().map(Path::cost), best.map(|(cost, _)| cost));
            path.iter().chain(&any).for_each(|path| assert_walkable(&case, graph, path));
            case.targets
                .iter_mut()
                .for_each(|target| *target = (*target * 5 + 1) % case.nodes as u32);
        }
    });
}

fn assert_walkable(case: &Case, graph: &Graph, path: &Path<u32>) {
    let (oracle, nodes) = (case.oracle(), path.nodes());
    let paid: u64 = path.paid().map(|paid| u64::from(paid.cost())).sum();
    assert!(case.sources.contains(&(nodes[0], path.cost() - paid)));
    assert!(case.targets.contains(&nodes[path.steps()]));
    if case.pay_for == GraphPayFor::Changes {
        let legs = graph.legs(path);
        let rides =
            legs.iter().flat_map(|leg| leg.stations().windows(2).map(|ride| (ride, leg.line())));
        assert!(rides.clone().all(|(ride, line)| oracle.has_arc(ride[0], ride[1], line)));
        assert!(rides.map(|(ride, _)| ride).eq(nodes.windows(2)));
        assert!(
            legs.iter().skip(1).map(|leg| leg.from()).eq(path.paid().map(|change| *change.from()))
        );
        return;
    }
    for (step, arc) in nodes.windows(2).enumerate() {
        let cost = path.paid().find(|paid| paid.step() == step).map_or(0, |paid| paid.cost());
        assert_eq!(oracle.cheapest_arc(arc[0], arc[1]), Some(cost));
    }
    assert!(
        graph
            .flips(path)
            .iter()
            .all(|&flip| case.edges.iter().any(|edge| (edge.0, edge.1) == flip))
    );
}

#[test]
fn corridors_hold_every_cheapest_walk() {
    for_cases(3, 500, |case, graph| {
        let oracle = case.oracle();
        let expected = oracle.corridor(&oracle.solve(&case.sources, case.max_cost), &case.targets);
        assert_eq!(graph.corridor(&case.query()).unwrap(), expected);
    });
}

#[test]
fn trees_lead_to_the_first_nearest_source() {
    for_cases(4, 600, |case, graph| {
        let (oracle, tree) = (case.oracle(), graph.tree(&case.query()).unwrap());
        let alone: Vec<_> =
            case.sources.iter().map(|&source| oracle.solve(&[source], case.max_cost)).collect();
        assert_eq!(graph.nearest(&case.query()).unwrap(), tree.nearest());
        for node in 0..case.nodes {
            let offers = alone.iter().zip(0..).filter_map(|(solution, index)| {
                solution.best(&[node as u32]).map(|(cost, steps)| (cost, index, steps))
            });
            let best = offers.min();
            assert_eq!(tree.distances().get(node), best.map(|(cost, ..)| cost));
            assert_eq!(tree.nearest()[node], best.map_or(-1, |(_, index, _)| index));

            let before = |&node: &u32| u32::try_from(tree.predecessors()[node as usize]).ok();
            let chain: Vec<u32> =
                std::iter::successors(Some(node as u32), before).take(case.nodes + 1).collect();
            assert!(chain.len() <= case.nodes, "the predecessors form a cycle");
            match best {
                None => assert_eq!(chain.len(), 1),
                Some(_) if case.pay_for == GraphPayFor::Changes => {
                    assert!(
                        chain.windows(2).all(|arc| oracle.cheapest_arc(arc[1], arc[0]).is_some())
                    );
                }
                Some((cost, index, steps)) => {
                    let (source, start_cost) = case.sources[index as usize];
                    let paid: u64 = chain
                        .windows(2)
                        .map(|arc| u64::from(oracle.cheapest_arc(arc[1], arc[0]).unwrap()))
                        .sum();
                    assert_eq!(
                        (chain.last(), chain.len() - 1, start_cost + paid),
                        (Some(&source), steps, cost)
                    );
                }
            }
        }
    });
}

#[test]
fn rows_and_pairs_match_single_searches() {
    for_cases(5, 400, |case, graph| {
        let count = [1, 3, 33, 64, 65, 256, 259][case.edges.len() % 7];
        let distinct: Vec<u32> =
            (0..23).map(|index| (index * 29 + case.targets[0]) % case.nodes as u32).collect();
        let oracle = case.oracle();
        let solve =
            |&source: &u32| oracle.solve(&[(source, 0)], case.max_cost).distances(case.nodes);
        let solved: Vec<_> = distinct.iter().map(solve).collect();
        let sources: Vec<u32> = distinct.iter().copied().cycle().take(count).collect();
        let expected: Vec<Option<u64>> =
            solved.iter().cycle().take(count).flatten().copied().collect();

        assert_eq!(
            graph.rows(&sources, &case.options()).unwrap().iter().collect::<Vec<_>>(),
            expected
        );
        let mut floats = vec![f64::NAN; expected.len()];
        graph.fill_rows(&sources, &case.options(), &mut floats).unwrap();
        assert!(
            floats
                .into_iter()
                .eq(expected.iter().map(|cost| cost.map_or(f64::INFINITY, |cost| cost as f64)))
        );

        let entries = (0..count).map(|row| (row, row * 7 % case.nodes));
        let pairs: Vec<_> = entries.clone().map(|(row, to)| (sources[row], to as u32)).collect();
        let costs: Vec<_> = entries.map(|(row, to)| expected[row * case.nodes + to]).collect();
        assert_eq!(graph.costs(&pairs, &case.options()).unwrap(), costs);
    });
}

#[test]
fn edges_come_back_as_they_were_given() {
    for_cases(6, 500, |case, graph| {
        let canonical = |edges: Vec<(u32, u32, u32)>| {
            let mut edges: Vec<_> = (edges.into_iter())
                .map(|(from, to, value)| match case.pay_for {
                    GraphPayFor::Reversals => (from, to, 1),
                    _ if case.directed => (from, to, value),
                    _ => (from.min(to), from.max(to), value),
                })
                .collect();
            edges.sort_unstable();
            edges
        };
        assert_eq!(canonical(graph.edges().collect()), canonical(case.edges.clone()));
        assert_eq!(graph.edge_count(), case.edges.len());
    });
}
