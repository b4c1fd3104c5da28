//! Searches with a heuristic, against those without.

use std::cell::Cell;

use bfs01::{Claim, Error, Hashed, Indexed, Query};
use fastrand::Rng;

use crate::routes::pick;

#[test]
fn any_heuristic_that_never_overestimates_gives_the_least_cost() {
    for seed in 0..600 {
        let rng = &mut Rng::with_seed(seed);
        let (states, costs) = (rng.usize(1..50), pick(rng, &[&[0, 1][..], &[0, 1, 1, 4, 900]]));
        let mut moves_of = |_| {
            Vec::from_iter((0..rng.usize(..5)).map(|_| (rng.usize(..states), pick(rng, costs))))
        };
        let arcs = Vec::from_iter((0..states).map(&mut moves_of));
        let (moves, targets) =
            (|&from: &usize| arcs[from].clone(), [(); 2].map(|()| rng.usize(..states)));
        let mut plain = Indexed::new(states, moves);
        // Each is drawn alone, so together they are not consistent.
        let estimates = Vec::from_iter((0..states).map(|from| {
            let left = plain.cost(&Query::new().source(from).targets(targets)).unwrap();
            left.map_or(pick(rng, &[0, 5, u64::MAX]), |left| pick(rng, &[0, left / 2, left, left]))
        }));
        let query =
            Query::new().source_at(0, rng.u64(..3)).source(rng.usize(..states)).targets(targets);
        let query = if rng.bool() { query.max_cost(rng.u64(..6)) } else { query };
        let (cost, estimate) = (plain.cost(&query).unwrap(), |&state: &usize| estimates[state]);

        let (mut indexed, mut hashed) = (
            Indexed::new(states, moves).heuristic(estimate),
            Hashed::new(moves).heuristic(estimate),
        );
        assert_eq!(
            [indexed.cost(&query).unwrap(), hashed.cost(&query).unwrap()],
            [cost; 2],
            "seed {seed}"
        );
        for path in [indexed.path(&query).unwrap(), hashed.path(&query).unwrap()] {
            plain.verify(&query.clone().any_path(), Claim::Path(path.as_ref())).unwrap();
            hashed.verify(&query, Claim::Path(path.as_ref())).unwrap();
        }
    }
}

#[test]
fn ties_are_broken_towards_the_goal() {
    let expanded = Cell::new(0);
    let moves = |&(x, y): &(u32, u32)| {
        expanded.set(expanded.get() + 1);
        [((x + 1, y), 1), ((x, y + 1), 1)]
    };
    let left = |&(x, y): &(u32, u32)| u64::from(x.abs_diff(40) + y.abs_diff(60));
    let path = Hashed::new(moves)
        .heuristic(left)
        .path_where(&Query::new().source((0, 0)), |&at| at == (40, 60));
    assert_eq!((path.unwrap().unwrap().cost(), expanded.get()), (100, 100));
}

#[test]
fn a_heuristic_can_fail_or_be_caught_overestimating() {
    let (counting, query) = (|| Hashed::new(|&n: &u64| [(n + 1, 1)]), Query::between(0, 3));
    let error = counting().heuristic(|&n| 2 * 3u64.saturating_sub(n)).cost(&query).unwrap_err();
    assert!(error.to_string().ends_with("it gives 6 where the rest costs 3"), "{error}");
    let error = counting().heuristic(|_| Err::<u64, _>("no idea")).cost(&query).unwrap_err();
    assert!(matches!(error, Error::Callback(_)));
    let error = counting().heuristic(|_| 0).max_states(2).cost(&query).unwrap_err();
    assert!(matches!(error, Error::StateLimit { .. }));
    let error = counting().heuristic(|_| 0).cost(&query.cancel_when(|| true)).unwrap_err();
    assert!(matches!(error, Error::Cancelled));
}
