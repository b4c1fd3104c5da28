//! Random grids with presets, with their moves spelt out for the oracle.

use fastrand::Rng;

use super::oracle::Oracle;
use super::{Kind, answers, offset, pick, shifted, sides};
use crate::GridPayFor::{self, Arrows, Borders, Cells, Turns};
use crate::kernels::tiles::Tuning;
use crate::{Grid, Hex, Wrap};

type Offset = (i32, i32);

enum Moves {
    Square { neighbors: usize, corner_cutting: bool },
    Hex(Hex),
    Stated(Vec<(Offset, u32)>),
}

struct Case {
    sides: [usize; 2],
    wrap: [bool; 2],
    moves: Moves,
    pay_for: GridPayFor,
    turn_cost: u32,
    /// `None` is blocked.
    values: Vec<Option<u32>>,
}

pub fn check(rng: &mut Rng, kind: Kind) {
    let case = Case::random(rng, kind);
    let grid = case.build(kind.tuning);
    answers::check(rng, &grid, grid.kernel(), &case.oracle());
}

impl Case {
    fn random(rng: &mut Rng, kind: Kind) -> Self {
        let (sides, mut wrap) = (sides(rng), [(); 2].map(|()| rng.u8(..3) == 0));
        let pay_for = pick(rng, &[Cells, Cells, Cells, Borders, Turns, Turns, Arrows]);
        // With costs of 0 and 1, most cases keep their sums to 1 too.
        let is_lean = rng.u8(..3) > 0;
        let moves = match rng.u8(..4) {
            0 if pay_for != Arrows => Moves::Hex(pick(rng, Hex::ALL)),
            1 => {
                let costs = if is_lean && pay_for != Cells { &[0] } else { kind.costs };
                let moves =
                    (0..rng.usize(1..9)).map(|_| (offset(rng, kind.reach), pick(rng, costs)));
                let moves = moves.map(|(by, cost)| (if by == (0, 0) { (0, 2) } else { by }, cost));
                Moves::Stated(moves.collect())
            }
            2 => Moves::Square { neighbors: 8, corner_cutting: rng.bool() },
            _ => Moves::Square { neighbors: 4, corner_cutting: true },
        };
        match moves {
            Moves::Hex(Hex::OddR | Hex::EvenR) => wrap[0] &= sides[0] % 2 == 0,
            Moves::Hex(Hex::OddQ | Hex::EvenQ) => wrap[1] &= sides[1] % 2 == 0,
            _ => {}
        }
        let turn_cost = if pay_for != Turns && rng.bool() { pick(rng, kind.costs) } else { 0 };
        let (paid, blocked) = match pay_for {
            Cells if is_lean && (turn_cost > 0 || matches!(moves, Moves::Stated(_))) => (0.0, 0.25),
            Turns => (pick(rng, &[0.0, 0.1, 0.3]), pick(rng, &[0.0, 0.1])),
            _ => (pick(rng, &[0.2, 0.6, 1.0, 1.0]), pick(rng, &[0.0, 0.0, 0.1, 0.3])),
        };
        let values = match pay_for {
            Arrows => &[1, 2, 3, 4],
            Borders => &[0, 1, 1, 2][..rng.usize(3..5)],
            _ => kind.costs,
        };
        let value = |_| {
            let value = if rng.f64() < paid { pick(rng, values) } else { 0 };
            (rng.f64() >= blocked).then_some(value)
        };
        let values = (0..sides[0] * sides[1]).map(value).collect();
        Self { sides, wrap, moves, pay_for, turn_cost, values }
    }

    fn build(&self, tuning: Tuning) -> Grid {
        let wrap = Wrap::new(self.wrap[0], self.wrap[1]);
        let mut builder = Grid::builder(&self.sides).pay_for(self.pay_for).wrap(wrap);
        builder = match self.moves {
            Moves::Square { neighbors, corner_cutting } => {
                builder.neighbors(neighbors).corner_cutting(corner_cutting)
            }
            Moves::Hex(layout) => builder.hex(layout),
            Moves::Stated(ref moves) => builder.moves(moves.clone()),
        };
        if self.pay_for != Turns {
            builder = builder.turn_cost(self.turn_cost);
        }
        builder.tuning = tuning;
        let values: Vec<_> = self.values.iter().map(|value| value.unwrap_or(u32::MAX)).collect();
        let blocked: Vec<_> = self.values.iter().map(Option::is_none).collect();
        builder.build_blocked(&values, &blocked).unwrap()
    }

    fn is_walkable(&self, cell: usize) -> bool {
        self.values[cell].is_some_and(|value| value == 0 || self.pay_for != Turns)
    }

    /// Each offset from `cell`, its own cost, and its bearing on the ground.
    fn ways(&self, cell: usize) -> Vec<(Offset, u32, f64)> {
        let around = (-1..=1).flat_map(|down| (-1..=1).map(move |right| (down, right)));
        let flat = |(by, cost): (Offset, u32)| (by, cost, f64::atan2(by.0.into(), by.1.into()));
        match self.moves {
            Moves::Stated(ref moves) => moves.iter().copied().map(flat).collect(),
            Moves::Square { neighbors, corner_cutting } => {
                let is_open = |by| {
                    shifted(self.sides, self.wrap, cell, by).is_some_and(|at| self.is_walkable(at))
                };
                let is_move = |&(down, right): &Offset| match down.abs() + right.abs() {
                    2 => {
                        neighbors == 8
                            && (corner_cutting || is_open((down, 0)) && is_open((0, right)))
                    }
                    length => length == 1,
                };
                around.filter(is_move).map(|by| flat((by, 0))).collect()
            }
            Moves::Hex(layout) => {
                let (row, col) = ((cell / self.sides[1]) as i32, (cell % self.sides[1]) as i32);
                let touching = |by: Offset| {
                    let [here, there] =
                        [(0, 0), by].map(|by| centre(layout, row + by.0, col + by.1));
                    let (y, x) = (there.0 - here.0, there.1 - here.1);
                    ((y.hypot(x) - 1.0).abs() < 1e-6).then(|| (by, 0, y.atan2(x)))
                };
                around.filter_map(touching).collect()
            }
        }
    }

    /// A state is a cell, and no bearing yet or the one by which it was entered.
    fn oracle(&self) -> Oracle {
        let cells = self.values.len();
        let turn_cost = if self.pay_for == Turns { 1 } else { self.turn_cost };
        let mut bearings: Vec<f64> = Vec::new();
        let mut ways_out = vec![Vec::new(); cells];
        let walkable: Vec<_> = (0..cells).filter(|&cell| self.is_walkable(cell)).collect();
        for &from in &walkable {
            for (by, own, bearing) in self.ways(from) {
                let to = shifted(self.sides, self.wrap, from, by);
                let Some(to) = to.filter(|&to| self.is_walkable(to)) else { continue };
                let (here, there) = (self.values[from].unwrap(), self.values[to].unwrap());
                let arrow = [(0, 0), (0, 1), (0, -1), (1, 0), (-1, 0)].get(here as usize);
                let paid = match self.pay_for {
                    Cells | Turns => there,
                    Borders => (here != there).into(),
                    Arrows => (arrow != Some(&(by.0.signum(), by.1.signum()))).into(),
                };
                let known = bearings.iter().position(|other| (other - bearing).abs() < 1e-9);
                let heading = 1 + known.unwrap_or(bearings.len());
                bearings.extend(known.is_none().then_some(bearing));
                ways_out[from].push((to, if turn_cost > 0 { heading } else { 0 }, own + paid));
            }
        }
        let headings = if turn_cost > 0 { 1 + bearings.len() } else { 1 };
        let arcs = |state: usize| {
            let arc = |&(to, heading, cost): &(usize, usize, u32)| {
                let turns = ![0, heading].contains(&(state % headings));
                (to * headings + heading, cost + turn_cost * u32::from(turns))
            };
            ways_out[state / headings].iter().map(arc).collect()
        };
        Oracle { cells, headings, arcs: (0..cells * headings).map(arcs).collect(), walkable }
    }
}

/// The middle of a hexagon that is one unit from each of its neighbours, as y and x.
fn centre(layout: Hex, row: i32, col: i32) -> (f64, f64) {
    let (y, x, pitch) = (f64::from(row), f64::from(col), 0.75f64.sqrt());
    let half_if_odd = |line: i32| f64::from(line & 1) / 2.0;
    match layout {
        Hex::OddR => (y * pitch, x + half_if_odd(row)),
        Hex::EvenR => (y * pitch, x + half_if_odd(row + 1)),
        Hex::OddQ => (y + half_if_odd(col), x * pitch),
        Hex::EvenQ => (y + half_if_odd(col + 1), x * pitch),
        Hex::Axial => (y * pitch, x + y / 2.0),
    }
}
