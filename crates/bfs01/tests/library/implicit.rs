//! Known answers, limits and failures of implicit spaces.

use std::num::ParseIntError;
use std::ops::ControlFlow;

use bfs01::{
    Claim, Distances, Error, Event, Hashed, Indexed, Line, Op, Path, Place, Query, Values,
};

fn listed(states: usize, edges: &[(usize, usize, u32)]) -> Indexed<impl bfs01::Moves<usize>> {
    Indexed::new(states, move |&state| {
        edges.iter().filter(move |edge| edge.0 == state).map(|&(_, to, cost)| (to, cost))
    })
}

#[test]
fn the_order_of_moves_changes_nothing() {
    let moves = [(Op::Sub(1), 1), (Op::Add(1), 1), (Op::Mul(2), 0)];
    for order in [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]] {
        let moves = order.map(|index| moves[index]);
        let line = Line::new(0..=100, moves).unwrap();
        let mut indexed = Indexed::new(101, |&n| {
            let moves = moves
                .into_iter()
                .filter_map(move |(op, cost)| Some((op.apply(n as i64)? as usize, cost)));
            moves.filter(|&(next, _)| next <= 100)
        });
        for (from, to, cost) in [(1, 2, 0), (4, 6, 1)] {
            assert_eq!(line.cost(&Query::between(from, to)).unwrap(), Some(cost));
            assert_eq!(
                indexed.cost(&Query::between(from as usize, to as usize)).unwrap(),
                Some(cost)
            );
        }
    }
}

#[test]
fn a_state_improved_by_a_free_move_leaves_a_stale_entry() {
    let mut story = Vec::new();
    let listener = |event: Event<'_, usize>| {
        match event {
            Event::Pop { state, cost, .. } => story.push(format!("pop {state} at {cost}")),
            Event::Relax { to, place: Place::Front, .. } => {
                story.push(format!("{to} to the front"))
            }
            Event::Relax { to, .. } => story.push(format!("{to} to the back")),
            Event::Stale { state, .. } => story.push(format!("{state} is stale")),
            _ => {}
        }
        ControlFlow::Continue(())
    };
    listed(3, &[(0, 2, 1), (0, 1, 0), (1, 2, 0)])
        .explain(&Query::new().source(0), listener)
        .unwrap();
    let expected = "pop 0 at 0, 2 to the back, 1 to the front, pop 1 at 0, 2 to the front, pop 2 at 0, 2 is stale";
    assert_eq!(story.join(", "), expected);
}

#[test]
fn a_free_cycle_ends() {
    let mut space = listed(4, &[(0, 1, 0), (1, 2, 0), (2, 1, 0), (1, 3, 1)]);
    let path = space.path(&Query::between(0, 3)).unwrap().unwrap();
    assert_eq!((path.cost(), path.nodes()), (1, &[0, 1, 3][..]));
}

#[test]
fn an_endless_free_chain_does_not_hide_a_near_target() {
    let mut space = Hashed::new(|&n: &i64| [(n - 1, 0), (n + 1, 0)]).max_states(100);
    for target in [-3, 3] {
        assert_eq!(space.cost(&Query::between(0, target)).unwrap(), Some(0));
    }
}

#[test]
fn a_state_limit_is_not_the_lack_of_a_path() {
    let mut endless = Hashed::new(|&n: &u64| [(n + 1, 1)]).max_states(10);
    assert_eq!(endless.cost(&Query::between(0, 9)).unwrap(), Some(9));
    assert!(matches!(
        endless.cost(&Query::between(0, 10)),
        Err(Error::StateLimit { limit: 10, .. })
    ));
    assert_eq!(endless.cost(&Query::between(0, 10).max_cost(9)).unwrap(), None);
    assert!(matches!(
        endless.cost(&Query::between(0, 9).cancel_when(|| true)),
        Err(Error::Cancelled)
    ));
}

#[test]
fn a_visit_ends_when_the_caller_says() {
    let mut seen = Vec::new();
    let visitor = |&n: &u32, cost| {
        seen.push((n, cost));
        if cost < 4 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    Hashed::new(|&n: &u32| [(n + 1, 2)]).visit(&Query::new().source(7), visitor).unwrap();
    assert_eq!(seen, [(7, 0), (8, 2), (9, 4)]);
}

#[test]
fn a_callback_error_comes_back_and_the_space_still_works() {
    let words = ["1", "2", "x"];
    let mut space = Indexed::fallible(3, |&state| words[state].parse().map(|next| [(next, 1)]));
    let Err(Error::Callback(cause)) = space.distances(&Query::new().source(0)) else { panic!() };
    assert!(cause.is::<ParseIntError>());
    let failed =
        space.cost_where(&Query::new().source(0), |_| Err::<bool, _>("no goal")).unwrap_err();
    assert_eq!(failed.to_string(), "no goal");
    assert_eq!(space.cost(&Query::between(0, 2)).unwrap(), Some(2));
}

#[test]
fn states_outside_the_space_are_named() {
    let message = |query| listed(2, &[(0, 5, 1)]).cost(&query).unwrap_err().to_string();
    assert_eq!(message(Query::between(0, 1)), "state 5 is outside the space of 2 states");
    assert_eq!(message(Query::between(0, 2)), "state 2 is outside the space of 2 states");
    assert_eq!(message(Query::new().source(0)), "the query has no target");
    assert_eq!(message(Query::new().target(0)), "the query has no source");
}

#[test]
fn totals_are_exact_to_the_last_bit() {
    let mut space = listed(3, &[(0, 1, 1), (1, 0, 7), (1, 2, 1)]);
    let from = Query::new().source_at(0, u64::MAX - 1);
    assert_eq!(space.cost(&from.clone().target(1)).unwrap(), Some(u64::MAX));
    assert!(matches!(space.cost(&from.clone().target(2)), Err(Error::Overflow)));
    assert_eq!(space.cost(&from.clone().target(2).max_cost(u64::MAX)).unwrap(), None);
    assert!(matches!(space.distances(&from), Err(Error::Overflow)));
}

#[test]
fn the_widest_line_neither_overflows_nor_fills_memory() {
    let moves = [(Op::Mul(2), 0), (Op::Mul(-1), 1), (Op::Div(-1), 1), (Op::Sub(1), 1)];
    let line = Line::new(i64::MIN..=i64::MAX, moves).unwrap().max_states(100_000);
    assert_eq!(line.cost(&Query::between(-1, i64::MIN)).unwrap(), Some(0));
    assert!(matches!(line.cost(&Query::between(i64::MIN, 0)), Ok(None)));
}

#[test]
fn false_claims_fail_the_certificate() {
    let mut space = listed(4, &[(0, 1, 0), (1, 2, 1), (0, 2, 1), (2, 3, 0), (3, 2, 0)]);
    let query = Query::between(0, 2);
    let mut holds = |claim: Claim<'_, usize>| match space.verify(&query, claim) {
        Err(Error::Unverified { .. }) => false,
        other => other.map(|()| true).unwrap(),
    };
    for (cost, is_right) in [(Some(1), true), (Some(0), false), (Some(2), false), (None, false)] {
        assert_eq!(holds(Claim::Cost(cost)), is_right, "{cost:?}");
    }
    let paths: [(&[usize], &[u32], bool); 4] = [
        (&[0, 2], &[1], true),
        (&[0, 1, 2], &[0, 1], false),
        (&[1, 2], &[1], false),
        (&[0, 3], &[1], false),
    ];
    for (nodes, costs, is_right) in paths {
        let path = Path::from_steps(0, nodes.to_vec(), costs).unwrap();
        assert_eq!(holds(Claim::Path(Some(&path))), is_right, "{nodes:?}");
    }
    // The second has a free cycle that no move lowers, and no source explains.
    for (values, is_right) in
        [([0, 0, 1, 1], true), ([0, 0, 0, 0], false), ([0, 1, 1, 1], false), ([0, 0, 1, -1], false)]
    {
        let distances = Distances::from_values(&[4], Values::I32(values.to_vec())).unwrap();
        assert_eq!(holds(Claim::Distances(&distances)), is_right, "{values:?}");
    }
}
