//! The options that say how a path may move on a grid.

use bfs01::GridPayFor;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

pub const MODELS: [(&str, GridPayFor); 4] = [
    ("cells", GridPayFor::Cells),
    ("borders", GridPayFor::Borders),
    ("turns", GridPayFor::Turns),
    ("arrows", GridPayFor::Arrows),
];

pub type StatedMove = ((i32, i32), u32);

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct GridMoves {
    pub neighbors: Option<usize>,
    pub corner_cutting: bool,
    pay_for: String,
    pub hex: Option<String>,
    pub wrap: (bool, bool),
    pub moves: Option<Vec<StatedMove>>,
    pub turn_cost: Option<u32>,
    pub then_length: bool,
}

impl GridMoves {
    pub fn model(&self) -> PyResult<GridPayFor> {
        let name = &self.pay_for;
        MODELS.iter().find(|model| model.0 == name).map(|model| model.1).ok_or_else(|| {
            PyValueError::new_err(format!(
                "pay_for is arrows, cells, borders or turns, not {name:?}"
            ))
        })
    }
}

/// Sets [`GridMoves`] on a `GridBuilder` or a `MapReader`, whose methods are alike.
macro_rules! with_moves {
    ($builder:expr, $moves:expr) => {{
        let given: &GridMoves = $moves;
        let hex = given.hex.as_deref().map(str::parse::<bfs01::Hex>).transpose();
        let mut builder = ($builder.pay_for(given.model()?).corner_cutting(given.corner_cutting))
            .wrap(bfs01::Wrap::new(given.wrap.0, given.wrap.1));
        builder = given.neighbors.into_iter().fold(builder, |it, count| it.neighbors(count));
        builder = hex.map_err(Failure::from)?.into_iter().fold(builder, |it, hex| it.hex(hex));
        builder = given.moves.iter().fold(builder, |it, moves| it.moves(moves.iter().copied()));
        builder = builder.then(match given.then_length {
            true => bfs01::Measure::Length,
            false => bfs01::Measure::Steps,
        });
        given.turn_cost.into_iter().fold(builder, |it, cost| it.turn_cost(cost))
    }};
}
pub(crate) use with_moves;
