//! Where a query starts and ends: flags first, then markers, then the corners.

use bfs01::Cell;
use bfs01_io::{Error, Result, number};
use clap::{Arg, ArgAction, ArgMatches, Command, FromArgMatches};

use super::terrain::{Terrain, parse_cell};

/// The value of one flag, which may stand for many cells.
#[derive(Clone)]
pub(super) enum Place {
    Cell(Cell),
    Border,
    Value(String),
    Point(f64, f64),
}

/// Parsed by hand, since `--from` and `--from-xy` must keep their order among each other:
/// starting costs and the indices of `--nearest` follow it.
pub(super) struct Ends {
    pub sources: Vec<Place>,
    pub targets: Vec<Place>,
}

impl clap::Args for Ends {
    fn augment_args(command: Command) -> Command {
        let flag = |name: &'static str, help: &'static str| {
            Arg::new(name).long(name).help(help).action(ArgAction::Append).allow_hyphen_values(true)
        };
        let cell = |name, help| flag(name, help).value_name("CELL").value_parser(parse_place);
        let point = |name, help| flag(name, help).value_name("X,Y").value_parser(parse_point);
        command.args([
            cell("from", "Start at ROW,COL (from 0; LAYER,ROW,COL in 3-D), at the border, or at every value:KEY; repeat it for several [default: every S, or the top left]"),
            cell("to", "A cell to reach, written like --from; repeat it for the nearest of several [default: every G and E, or the bottom right]"),
            point("from-xy", "Start at a point in a georeferenced map's own coordinates"),
            point("to-xy", "A point to reach in a georeferenced map's own coordinates"),
        ])
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Ends {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let in_order = |flags: [&str; 2]| {
            let given = flags.into_iter().filter_map(|flag| {
                Some(matches.indices_of(flag)?.zip(matches.get_many::<Place>(flag)?))
            });
            let mut places: Vec<_> = given.flatten().collect();
            places.sort_by_key(|&(index, _)| index);
            places.into_iter().map(|(_, place)| place.clone()).collect()
        };
        Ok(Self { sources: in_order(["from", "from-xy"]), targets: in_order(["to", "to-xy"]) })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|ends| *self = ends)
    }
}

impl Ends {
    /// The keys of every `value:KEY`.
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.sources.iter().chain(&self.targets).filter_map(|place| match place {
            Place::Value(key) => Some(key.as_str()),
            _ => None,
        })
    }

    /// A group of cells for each flag or marker.
    pub fn source_cells(&self, terrain: &Terrain) -> Result<Vec<Vec<Cell>>> {
        let map = &terrain.map;
        let groups = match (&self.sources[..], map.starts()) {
            ([], []) => vec![vec![map.grid().cell(0)]],
            ([], markers) => markers.iter().map(|&marker| vec![marker]).collect(),
            (places, _) => {
                places.iter().map(|place| place.cells(terrain)).collect::<Result<_>>()?
            }
        };
        for &cell in groups.iter().flatten() {
            terrain.check_source(cell, "start elsewhere with --from")?;
        }
        Ok(groups)
    }

    pub fn target_cells(&self, terrain: &Terrain, assume_one: bool) -> Result<Vec<Cell>> {
        let map = &terrain.map;
        match (&self.targets[..], map.goals()) {
            ([], []) if assume_one => Ok(vec![map.grid().cell(map.grid().len() - 1)]),
            ([], markers) => Ok(markers.to_vec()),
            (places, _) => Ok(places
                .iter()
                .map(|place| place.cells(terrain))
                .collect::<Result<Vec<_>>>()?
                .concat()),
        }
    }
}

impl Place {
    fn cells(&self, terrain: &Terrain) -> Result<Vec<Cell>> {
        let some = |cells: Vec<Cell>, cause: String| {
            if cells.is_empty() { Err(Error::new(cause)) } else { Ok(cells) }
        };
        match self {
            Self::Cell(cell) => Ok(vec![terrain.check(*cell)?]),
            Self::Point(x, y) => Ok(vec![terrain.cell_at(*x, *y)?]),
            Self::Border => {
                some(terrain.map.grid().border(), "every cell of the border is blocked".into())
            }
            Self::Value(key) => {
                some(terrain.map.located(key).to_vec(), format!("no cell holds '{key}'"))
            }
        }
    }
}

fn parse_place(text: &str) -> Result<Place> {
    match text.strip_prefix("value:") {
        Some(key) => Ok(Place::Value(key.to_owned())),
        None if text == "border" => Ok(Place::Border),
        None => parse_cell(text)
            .map(Place::Cell)
            .map_err(|error| Error::new(format!("{error}; 'border' and 'value:KEY' work too"))),
    }
}

fn parse_point(text: &str) -> Result<Place> {
    match text.split(',').collect::<Vec<_>>()[..] {
        [x, y] => Ok(Place::Point(number::real(x.trim())?, number::real(y.trim())?)),
        _ => Err(Error::new("write a point as X,Y, with points for decimals")),
    }
}
