//! The fewest pushes in Sokoban, where walking is free: with a heuristic and without.

use std::cell::Cell;

use bfs01::{Hashed, Query};

use crate::measure::time;
use crate::table::Figure::{Count, Seconds};
use crate::table::Table;

const WIDTH: i32 = 10;
const LEVEL: &str = concat!(
    "##########",
    "#@       #",
    "#  $  $  #",
    "#   ##   #",
    "#  $   . #",
    "#     .. #",
    "##########",
);

/// The keeper's cell, and a bit for each box.
type State = (i32, u128);

fn cells(mark: u8) -> impl Iterator<Item = i32> + Clone {
    (0..).zip(LEVEL.bytes()).filter(move |cell| cell.1 == mark).map(|cell| cell.0)
}

pub fn run() {
    let [walls, boxes, goals] =
        [b'#', b'$', b'.'].map(|mark| cells(mark).map(|cell| 1u128 << cell).sum::<u128>());
    let expanded = Cell::new(0);
    let moves = |&(keeper, boxes): &State| {
        expanded.set(expanded.get() + 1);
        [-WIDTH, -1, 1, WIDTH].into_iter().filter_map(move |way| {
            let (next, here) = (keeper + way, 1u128 << (keeper + way));
            if (walls | boxes) & here == 0 {
                return Some(((next, boxes), 0));
            }
            let beyond = (boxes & here != 0).then(|| 1u128 << (next + way))?;
            ((walls | boxes) & beyond == 0).then_some(((next, boxes ^ here ^ beyond), 1))
        })
    };
    let gap = |a: i32, b: i32| (a / WIDTH).abs_diff(b / WIDTH) + (a % WIDTH).abs_diff(b % WIDTH);
    let gaps =
        Vec::from_iter((0..128).map(|cell| cells(b'.').map(|goal| gap(cell, goal)).min().unwrap()));
    let pushes_left = |&(_, boxes): &State| {
        let rests = std::iter::successors(Some(boxes), |rest| {
            Some(rest & (rest - 1)).filter(|&rest| rest != 0)
        });
        rests.map(|rest| u64::from(gaps[rest.trailing_zeros() as usize])).sum::<u64>()
    };
    let (start, is_solved) =
        (Query::new().source((cells(b'@').next().unwrap(), boxes)), |state: &State| {
            state.1 == goals
        });
    let counted = |search: &dyn Fn() -> Option<u64>| {
        time(|| {
            expanded.set(0);
            (search(), expanded.get())
        })
    };
    let blind = counted(&|| Hashed::new(moves).cost_where(&start, is_solved).unwrap());
    let guided = counted(&|| {
        Hashed::new(moves).heuristic(pushes_left).cost_where(&start, is_solved).unwrap()
    });
    assert!(blind.answer.0.is_some() && blind.answer.0 == guided.answer.0);

    let mut table =
        Table::new("A Sokoban of three boxes", &["heuristic", "states expanded", "time"]);
    for (name, run) in [("none", blind), ("each box's gap to a goal", guided)] {
        table.row(name, &[Count(run.answer.1), Seconds(run.seconds)]);
    }
}
