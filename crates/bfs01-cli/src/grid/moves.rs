//! The flags that say how a path may move.

use bfs01::{GridPayFor, Hex, Measure, Wrap};
use bfs01_io::map::MapReader;
use bfs01_io::{Error, Result, number};
use clap::ValueEnum;
use clap::builder::{PossibleValuesParser, TypedValueParser};

#[derive(clap::Args)]
pub(super) struct Moves {
    /// The cells that a move can reach: 4 or 8, and in 3-D 6, 18 or 26 [default: 4 or 6]
    #[arg(long, alias = "neighbours", value_name = "N", help_heading = "Moves")]
    neighbors: Option<usize>,

    /// Forbid a diagonal move past a blocked cell
    #[arg(long, help_heading = "Moves")]
    no_corner_cutting: bool,

    /// Six neighbours: the named rows are shifted right, or the named columns down
    #[arg(
        long,
        value_name = "LAYOUT",
        help_heading = "Moves",
        conflicts_with = "no_corner_cutting"
    )]
    #[arg(value_parser = hex_parser())]
    hex: Option<Hex>,

    /// Join opposite edges
    #[arg(long, value_name = "AXES", help_heading = "Moves")]
    wrap: Option<Axes>,

    /// A move of DR rows down and DC columns right, and its cost beside the cell's; repeat it for each
    #[arg(
        long = "move",
        value_name = "DR,DC:COST",
        help_heading = "Moves",
        allow_hyphen_values = true
    )]
    #[arg(value_parser = parse_move, conflicts_with_all = ["hex", "neighbors", "no_corner_cutting"])]
    stated: Vec<((i32, i32), u32)>,

    /// What a change of heading costs, on top of the cells
    #[arg(long, value_name = "K", help_heading = "Moves")]
    #[arg(value_parser = number::cost, allow_negative_numbers = true)]
    turn_cost: Option<u32>,

    /// What costs something
    #[arg(long, value_name = "WHAT", default_value = "cells", help_heading = "Moves")]
    pay_for: Model,

    /// Which of the cheapest paths to take
    #[arg(long, value_name = "MEASURE", default_value = "steps", help_heading = "Moves")]
    then: Second,
}

#[derive(Clone, Copy, ValueEnum)]
enum Second {
    /// One with the fewest steps
    Steps,
    /// The shortest on the ground, in cells: a diagonal is the root of 2 or 3
    Length,
}

#[derive(Clone, Copy, ValueEnum)]
enum Model {
    /// Each cell entered, by its cost
    Cells,
    /// Each move between cells that hold different values
    Borders,
    /// Each change of heading; only free cells can be walked
    Turns,
    /// Each move against the arrow (^ > v <) of the cell that it leaves
    Arrows,
}

#[derive(Clone, Copy, ValueEnum)]
enum Axes {
    /// The top joins the bottom
    Rows,
    /// The sides join
    Cols,
    Both,
}

impl Moves {
    pub(super) fn set_on(&self, reader: MapReader) -> MapReader {
        let model = match self.pay_for {
            Model::Cells => GridPayFor::Cells,
            Model::Borders => GridPayFor::Borders,
            Model::Turns => GridPayFor::Turns,
            Model::Arrows => GridPayFor::Arrows,
        };
        let wrap = match self.wrap {
            None => Wrap::None,
            Some(Axes::Rows) => Wrap::Rows,
            Some(Axes::Cols) => Wrap::Cols,
            Some(Axes::Both) => Wrap::Both,
        };
        let mut reader = reader.pay_for(model).wrap(wrap).corner_cutting(!self.no_corner_cutting);
        reader = reader.then(match self.then {
            Second::Steps => Measure::Steps,
            Second::Length => Measure::Length,
        });
        if !self.stated.is_empty() {
            reader = reader.moves(self.stated.iter().copied());
        }
        reader = self.hex.into_iter().fold(reader, MapReader::hex);
        reader = self.turn_cost.into_iter().fold(reader, MapReader::turn_cost);
        self.neighbors.into_iter().fold(reader, MapReader::neighbors)
    }
}

fn hex_parser() -> impl TypedValueParser<Value = Hex> {
    let names = Hex::ALL.iter().map(|layout| layout.name());
    PossibleValuesParser::new(names).try_map(|name| name.parse::<Hex>())
}

fn parse_move(text: &str) -> Result<((i32, i32), u32)> {
    let offset = |text: &str| i32::try_from(number::integer(text.trim()).ok()?).ok();
    let parts = text.split_once(':').and_then(|(by, cost)| Some((by.split_once(',')?, cost)));
    let parts =
        parts.and_then(|((down, right), cost)| Some(((offset(down)?, offset(right)?), cost)));
    let (by, cost) =
        parts.ok_or_else(|| Error::new("write the move and its cost, as in 0,-1:1"))?;
    Ok((by, number::cost(cost)?))
}
