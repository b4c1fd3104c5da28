//! Random boards, with their moves spelt out for the oracle.

use fastrand::Rng;

use super::oracle::Oracle;
use super::{Kind, answers, offset, pick, shifted, sides};
use crate::{Board, Cell, Mask, Step, Wrap};

pub fn check(rng: &mut Rng, kind: Kind) {
    let (sides, layers) = (sides(rng), pick(rng, &[1, 1, 1, 2, 2, 3, 5]));
    let (cells, wrap) = (sides[0] * sides[1], [(); 2].map(|()| rng.u8(..3) == 0));
    let masks: Vec<_> = (0..rng.usize(1..5))
        .map(|_| {
            let share = pick(rng, &[0.0, 0.05, 0.3, 0.5, 0.6, 0.7, 0.9, 0.9, 1.0]);
            Mask::from_fn(cells, |_| rng.f64() < share).unwrap()
        })
        .collect();
    let steps: Vec<_> =
        (0..rng.usize(..8 + 4 * layers)).map(|_| step(rng, kind, layers, &masks)).collect();
    let links: Vec<_> = (0..pick(rng, &[0, 0, 1, 4, 30]))
        .map(|_| {
            let mut places = [(); 2].map(|()| rng.usize(..cells));
            places[1] = places[usize::from(rng.u8(..4) > 0)];
            let [from, to] = places.map(|place| {
                let (row, col) = (place / sides[1], place % sides[1]);
                if rng.bool() {
                    Cell::from((row, col))
                } else {
                    (rng.usize(..layers), row, col).into()
                }
            });
            (from, to, pick(rng, kind.costs))
        })
        .collect();

    let mut arcs = vec![Vec::new(); layers * cells];
    for (state, arcs) in arcs.iter_mut().enumerate() {
        let (layer, from) = (state / cells, state % cells);
        let has = |mask: Option<&Mask>, cell| mask.is_none_or(|mask| mask.contains(cell));
        for step in steps.iter().filter(|step| step.layer().unwrap_or(layer) == layer) {
            let to = shifted(sides, wrap, from, step.offset());
            if let Some(to) = to.filter(|&to| has(step.leave(), from) && has(step.enter(), to)) {
                arcs.push((step.to_layer().unwrap_or(layer) * cells + to, step.cost()));
            }
        }
        let place = |cell: Cell| cell.row() * sides[1] + cell.col();
        for &(start, end, cost) in &links {
            if (start.layer().unwrap_or(layer), place(start)) == (layer, from) {
                arcs.push((end.layer().unwrap_or(layer) * cells + place(end), cost));
            }
        }
    }

    let mut builder = Board::builder(&sides)
        .layers(layers)
        .wrap(Wrap::new(wrap[0], wrap[1]))
        .links(links.clone());
    builder.tuning = kind.tuning;
    let board = builder.build(steps.clone()).unwrap();
    assert_eq!((board.steps(), board.links()), (&steps[..], &links[..]));
    answers::check(
        rng,
        &board,
        board.kernel(),
        &Oracle { cells, headings: 1, arcs, walkable: (0..cells).collect() },
    );
}

fn step(rng: &mut Rng, kind: Kind, layers: usize, masks: &[Mask]) -> Step {
    let offset = if rng.u8(..6) == 0 { (0, 0) } else { offset(rng, kind.reach) };
    let mut step = Step::new(offset, pick(rng, kind.costs));
    for limit in [Step::leaving, Step::entering] {
        if rng.bool() {
            step = limit(step, masks[rng.usize(..masks.len())].clone());
        }
    }
    for limit in [Step::in_layer, Step::onto_layer] {
        if rng.bool() {
            step = limit(step, rng.usize(..layers));
        }
    }
    step
}
