//! Implicit spaces. Every contender gets the same closure, and finds the cost of the farthest state.

use std::collections::VecDeque;

use bfs01::{Hashed, Indexed, Query};

use crate::Settings;
use crate::measure::time;
use crate::table::Figure::{Ratio, Seconds};
use crate::table::Table;

pub fn run(settings: &Settings) {
    let columns = [
        "space",
        "hashed against `pathfinding`",
        "indexed against the loop by hand",
        "hashed takes",
        "indexed takes",
    ];
    let mut race = Race { table: Table::new("Implicit spaces", &columns), only: &settings.only };

    for (name, last) in [("number line to 10^5", 100_000), ("number line to 10^7", 10_000_000)] {
        race.run(name, last + 1, 5, move |&n| {
            let moves = [(n.wrapping_sub(1), 1), (n + 1, 1), (2 * n, 0)];
            moves.into_iter().filter(move |&(next, _)| next <= last)
        });
    }

    // Four bits each for the places of the blank and of four tiles. Moving any other tile is free.
    race.run("15-puzzle pattern database", 1 << 20, 0x43210, |&state| {
        let blank = state & 15;
        let slides = [(blank >= 4, -4), (blank % 4 > 0, -1), (blank % 4 < 3, 1), (blank < 12, 4)];
        slides.into_iter().filter(|&(possible, _)| possible).map(move |(_, by)| {
            let to = blank.wrapping_add_signed(by);
            let tile = (1..5).find(|tile| state >> (4 * tile) & 15 == to);
            let swapped = tile.map_or(0, |tile| (blank ^ to) << (4 * tile));
            (state ^ blank ^ to ^ swapped, u32::from(tile.is_some()))
        })
    });

    // Going straight is free and a quarter turn costs 1. The rim and a fifth of the cells are blocked.
    const SIDE: usize = 1024;
    let mut rng = fastrand::Rng::with_seed(settings.seed);
    let is_inside = |at| (1..SIDE - 1).contains(&at);
    let open: Vec<_> = (0..SIDE * SIDE)
        .map(|cell| is_inside(cell / SIDE) && is_inside(cell % SIDE) && rng.u32(..5) > 0)
        .collect();
    let open = &open[..];
    race.run(
        "1024x1024 grid with headings",
        4 * SIDE * SIDE,
        4 * (SIDE * SIDE / 2 + SIDE / 2),
        |&state| {
            let (cell, heading) = (state / 4, state % 4);
            let ahead = [cell + 1, cell + SIDE, cell - 1, cell - SIDE][heading];
            let turns = [(4 * cell + (heading + 1) % 4, 1), (4 * cell + (heading + 3) % 4, 1)];
            open[ahead].then_some((4 * ahead + heading, 0)).into_iter().chain(turns)
        },
    );
    race.table.summarize();
}

struct Race<'a> {
    table: Table,
    only: &'a str,
}

impl Race<'_> {
    fn run<I: Iterator<Item = (usize, u32)>>(
        &mut self,
        name: &str,
        states: usize,
        source: usize,
        moves: impl Fn(&usize) -> I + Copy,
    ) {
        if !name.contains(self.only) {
            return;
        }
        let all = by_hand(states, source, usize::MAX, moves);
        let target = (0..states).max_by_key(|&state| all[state].wrapping_add(1)).unwrap();
        let query = Query::between(source, target);

        let hashed = time(|| Hashed::new(moves).cost(&query).unwrap());
        let peer = time(|| {
            pathfinding::prelude::dijkstra(&source, moves, |&state| state == target)
                .map(|(_, cost)| cost.into())
        });
        let indexed = time(|| Indexed::new(states, moves).cost(&query).unwrap());
        let hand = time(|| Some(by_hand(states, source, target, moves)[target].into()));
        assert_eq!([hashed.answer, indexed.answer, peer.answer], [hand.answer; 3], "{name}");
        let ratios = [Ratio(peer.seconds / hashed.seconds), Ratio(hand.seconds / indexed.seconds)];
        self.table
            .row(name, &[ratios, [Seconds(hashed.seconds), Seconds(indexed.seconds)]].concat());
    }
}

fn by_hand<I: Iterator<Item = (usize, u32)>>(
    states: usize,
    source: usize,
    target: usize,
    moves: impl Fn(&usize) -> I,
) -> Vec<u32> {
    let mut distances = vec![u32::MAX; states];
    distances[source] = 0;
    let mut deque = VecDeque::from([source as u32]);
    while let Some(state) =
        deque.pop_front().map(|state| state as usize).filter(|&state| state != target)
    {
        let here = distances[state];
        moves(&state).for_each(|(next, cost)| {
            if here + cost < distances[next] {
                distances[next] = here + cost;
                if cost == 0 { deque.push_front(next as u32) } else { deque.push_back(next as u32) }
            }
        });
    }
    distances
}
