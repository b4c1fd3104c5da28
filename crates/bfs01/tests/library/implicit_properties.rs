//! The scalar search against a heap Dijkstra on `(cost, steps)`.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::ControlFlow;

use bfs01::{Claim, Hashed, Indexed, Query};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

type Moves = Vec<Vec<(usize, u32)>>;

#[derive(Clone, Debug)]
struct Question {
    sources: Vec<(usize, u64)>,
    targets: Vec<usize>,
    max_cost: Option<u64>,
}

fn dijkstra(moves: &Moves, question: &Question) -> Vec<Option<(u64, usize)>> {
    let mut labels = vec![None; moves.len()];
    let mut heap: BinaryHeap<_> =
        question.sources.iter().map(|&(state, cost)| Reverse((cost, 0, state))).collect();
    while let Some(Reverse((cost, steps, state))) = heap.pop() {
        if labels[state].is_none() && question.max_cost.is_none_or(|limit| cost <= limit) {
            labels[state] = Some((cost, steps));
            heap.extend(
                moves[state]
                    .iter()
                    .map(|&(to, step)| Reverse((cost + u64::from(step), steps + 1, to))),
            );
        }
    }
    labels
}

fn cases() -> impl Strategy<Value = (Moves, Vec<Question>)> {
    let costs: Vec<&[u32]> = vec![
        &[0],
        &[1],
        &[0, 1],
        &[0, 0, 0, 1],
        &[0, 1, 1, 1],
        &[0, 1, 2, 3],
        &[0, 1, 2, 62, 63, 64, 65, 126, 127, 128, 129, 255, 256],
        &[0, 1, 1_000_000, 1 << 31, u32::MAX],
    ];
    (select(vec![1usize, 2, 9, 40, 700]), select(costs), 2..6usize).prop_flat_map(
        |(states, costs, degree)| {
            let start_cost =
                prop_oneof![3 => Just(0), 2 => 0..4u64, 1 => 0..300u64, 1 => Just(1 << 40)];
            let max_cost = proptest::option::weighted(0.3, prop_oneof![0..4u64, 0..300u64]);
            let question = (vec((0..states, start_cost), 1..4), vec(0..states, 1..3), max_cost)
                .prop_map(|(sources, targets, max_cost)| Question { sources, targets, max_cost });
            (vec(vec((0..states, select(costs)), 0..degree), states), vec(question, 1..4))
        },
    )
}

/// Asks every question of one space, so that each after the first finds used memory.
macro_rules! check {
    ($space:ident, $moves:ident, $questions:ident, |$distances:ident, $state:ident| $get:expr) => {
        for question in &$questions {
            let labels = dijkstra(&$moves, question);
            let best = question.targets.iter().filter_map(|&target| labels[target]).min();
            let options = question.max_cost.into_iter().fold(Query::new(), Query::max_cost);
            let query = question
                .sources
                .iter()
                .fold(options, |query, &(state, cost)| query.source_at(state, cost));
            let query = query.targets(question.targets.clone());
            assert_eq!($space.cost(&query).unwrap(), best.map(|(cost, _)| cost));

            for (query, fewest_steps) in [(query.clone(), true), (query.clone().any_path(), false)]
            {
                let path = $space.path(&query).unwrap();
                $space.verify(&query, Claim::Path(path.as_ref())).unwrap();
                assert_eq!(path.is_some(), best.is_some());
                let Some((path, (cost, steps))) = path.zip(best) else { continue };
                let mut step_costs = vec![0; path.steps()];
                path.paid().for_each(|paid| step_costs[paid.step()] = paid.cost());
                let nodes = path.nodes();
                assert!(
                    nodes
                        .windows(2)
                        .zip(&step_costs)
                        .all(|(pair, &cost)| $moves[pair[0]].contains(&(pair[1], cost)))
                );
                let start_cost = cost - step_costs.iter().map(|&cost| u64::from(cost)).sum::<u64>();
                assert!(question.sources.contains(&(nodes[0], start_cost)));
                assert!(question.targets.contains(&nodes[path.steps()]));
                assert!(path.cost() == cost && (!fewest_steps || path.steps() == steps));
            }

            let expected: Vec<_> = labels.iter().map(|label| label.map(|(cost, _)| cost)).collect();
            let $distances = $space.distances(&query).unwrap();
            assert_eq!((0..$moves.len()).map(|$state| $get).collect::<Vec<_>>(), expected);

            let (mut visited, mut last) = (vec![None; $moves.len()], 0);
            let visitor = |&state: &usize, cost| {
                assert!(
                    visited[state].replace(cost).is_none()
                        && std::mem::replace(&mut last, cost) <= cost
                );
                ControlFlow::Continue(())
            };
            $space.visit(&query, visitor).unwrap();
            assert_eq!(visited, expected);
        }
    };
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::with_cases(600) })]

    #[test]
    fn hashed_states_agree_with_dijkstra((moves, questions) in cases()) {
        let mut space = Hashed::new(|&state: &usize| moves[state].iter().copied());
        check!(space, moves, questions, |distances, state| distances.get(&state));
    }

    #[test]
    fn indexed_states_agree_with_dijkstra((moves, questions) in cases()) {
        let mut space = Indexed::new(moves.len(), |&state| moves[state].iter().copied());
        check!(space, moves, questions, |distances, state| distances.get(state));
    }
}
