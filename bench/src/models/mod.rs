//! Cost models other than paying for a cell. Every time of ours includes making the masks from the
//! map's bytes, building, and allocating the search.

mod rivals;

use bfs01::{Board, Cell, Grid, GridBuilder, GridPayFor, Hex, Mask, Query, Space, Step, Verbs};
use fastrand::Rng;

use crate::Settings;
use crate::grids::textbook;
use crate::measure::time;
use crate::memory::peak_bytes;
use crate::table::Figure::{Number, Ratio, Seconds};
use crate::table::Table;
use rivals::{Moves, Square};

const PATCH: usize = 12;
const WAYS: [(i32, i32); 4] = [(-1, 0), (0, -1), (0, 1), (1, 0)];

struct Suite<'a> {
    settings: &'a Settings,
    table: Table,
}

pub fn against_textbook(settings: &Settings) {
    let columns = [
        "model",
        "cost",
        "distances",
        "cost takes",
        "path takes",
        "distances take",
        "bytes a cell: cost",
        "path",
        "distances",
    ];
    let mut suite =
        Suite { settings, table: Table::new("Cost models against the textbook", &columns) };
    let side = settings.side / 2;
    let mut rng = Rng::with_seed(settings.seed);
    let classes = Vec::from_iter((0..(side / PATCH + 1).pow(2)).map(|_| rng.u8(..6)));
    let mut draw = |value: &dyn Fn(&mut Rng, usize, usize) -> u8| {
        let cells: Vec<_> =
            (0..side * side).map(|cell| value(&mut rng, cell / side, cell % side)).collect();
        Square { side: side as u32, floor: cells.iter().map(|&value| value == 0).collect(), cells }
    };
    // The corners are kept clear, so that the ends are not walled in.
    let walls = |percent| {
        move |rng: &mut Rng, row: usize, col: usize| {
            u8::from(rng.u8(..100) < percent && (8..2 * side - 10).contains(&(row + col)))
        }
    };
    let grid =
        |builder: GridBuilder| move |map: &Square| builder.clone().build(&map.cells).unwrap();
    let paying_for = |pay_for| grid(Grid::builder(&[side, side]).pay_for(pay_for));
    let board = |steps: Vec<((i32, i32), bool)>| {
        move |map: &Square| {
            let floor = Mask::from_bools(&map.floor).unwrap();
            let step = |&(offset, is_paid): &(_, bool)| {
                Step::new(offset, is_paid.into()).entering(floor.clone())
            };
            Board::new(&[side, side], steps.iter().map(step)).unwrap()
        }
    };

    for percent in [5, 25] {
        let name = format!("turns among {percent}% walls");
        suite.race::<rivals::Turns, _>(&name, draw(&walls(percent)), paying_for(GridPayFor::Turns));
    }
    let patches = draw(&|_, row, col| classes[row / PATCH * (side / PATCH + 1) + col / PATCH]);
    suite.race::<rivals::Borders, _>(
        "borders between patches",
        patches,
        paying_for(GridPayFor::Borders),
    );
    let arrows = draw(&|rng, _, _| rivals::ARROWS[rng.usize(..4)].value());
    suite.race::<rivals::Arrows, _>("random arrows", arrows, paying_for(GridPayFor::Arrows));
    let paid_left = board(WAYS.map(|way| (way, way == (0, -1))).into());
    suite.race::<rivals::PaidLeft, _>("left moves paid, 30% walls", draw(&walls(30)), paid_left);
    let hexes = grid(Grid::builder(&[side, side]).hex(Hex::OddR));
    suite.race::<rivals::Hexes, _>("hexes, 50% paid", draw(&walls(50)), hexes);
    let jumps = (0..25).map(|code| (code / 5 - 2, code % 5 - 2)).filter(|&offset| offset != (0, 0));
    let jumps = board(jumps.map(|offset| (offset, !WAYS.contains(&offset))).collect());
    suite.race::<rivals::Jumps, _>("a paid 5x5 jump, 50% walls", draw(&walls(50)), jumps);
    suite.table.summarize();
}

impl Suite<'_> {
    /// From corner to corner.
    fn race<M: Moves, S: Space<Node = Cell>>(
        &mut self,
        name: &str,
        map: Square,
        build: impl Fn(&Square) -> S,
    ) {
        if !name.contains(&self.settings.only) {
            return;
        }
        let last = map.side as usize - 1;
        let query = Query::between(Cell::from((0, 0)), Cell::from((last, last)));
        let cost = || build(&map).cost(&query).unwrap();
        let path = || build(&map).path(&query).unwrap().map(|path| path.cost());
        let distances = || build(&map).distances(&query).unwrap();
        let known = |distance: u32| (distance != u32::MAX).then_some(u64::from(distance));

        let (our_cost, our_path) = (time(cost), time(path));
        let their_cost = textbook(|form| rivals::cost::<M>(form, &map));
        assert_eq!([our_cost.answer, our_path.answer], [known(their_cost.answer); 2], "{name}");
        let (ours, theirs) = (time(distances), textbook(|form| rivals::distances::<M>(form, &map)));
        assert!(ours.answer.iter().eq(theirs.answer.iter().copied().map(known)), "{name}");

        let cells = map.cells.len() as f64;
        let bytes = [peak_bytes(cost), peak_bytes(path), peak_bytes(distances) - 4.0 * cells];
        let ratios =
            [their_cost.seconds / our_cost.seconds, theirs.seconds / ours.seconds].map(Ratio);
        let times = [our_cost.seconds, our_path.seconds, ours.seconds].map(Seconds);
        self.table
            .row(name, &[&ratios[..], &times, &bytes.map(|bytes| Number(bytes / cells))].concat());
    }
}
