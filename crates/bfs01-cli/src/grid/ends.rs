//! Where a query starts and ends: flags first, then markers, then the corners.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use bfs01::{Cell, Mask};
use bfs01_io::{Error, Result, number};
use clap::{Arg, ArgAction, ArgMatches, Command, FromArgMatches};

use super::terrain::{Terrain, parse_cell};
use crate::job::End;
use crate::system::collected;

/// The value of one flag, which may stand for many cells.
#[derive(Clone)]
pub(super) enum Place {
    Cell(Cell),
    Border,
    Value(String),
    Point(f64, f64),
    Mask(PathBuf),
}

/// The cells of each `mask:FILE`.
pub(super) type Masks<'a> = [(&'a Path, Mask)];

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
            cell("from", "Start at ROW,COL (from 0; LAYER,ROW,COL in 3-D), at the border, at every value:KEY, or at the non-zero cells of mask:FILE; repeat it for several [default: every S, or the top left]"),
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

    /// The file of every `mask:FILE`, once each.
    pub fn mask_files(&self) -> BTreeSet<&Path> {
        let files = self.sources.iter().chain(&self.targets).filter_map(|place| match place {
            Place::Mask(file) => Some(file.as_path()),
            _ => None,
        });
        files.collect()
    }

    /// An end for each flag or marker.
    pub fn sources(&self, terrain: &Terrain, masks: &Masks<'_>) -> Result<Vec<End<Cell>>> {
        resolve(&self.sources, terrain.map.starts(), Some(terrain.grid().cell(0)), terrain, masks)
    }

    pub fn targets(
        &self,
        terrain: &Terrain,
        masks: &Masks<'_>,
        assume_one: bool,
    ) -> Result<Vec<End<Cell>>> {
        let corner = assume_one.then(|| terrain.grid().cell(terrain.grid().len() - 1));
        resolve(&self.targets, terrain.map.goals(), corner, terrain, masks)
    }
}

fn resolve(
    places: &[Place],
    markers: &[Cell],
    corner: Option<Cell>,
    terrain: &Terrain,
    masks: &Masks<'_>,
) -> Result<Vec<End<Cell>>> {
    match (places, markers) {
        ([], []) => Ok(Vec::from_iter(corner.map(End::Node))),
        ([], _) => collected(markers.iter().copied().map(End::Node)),
        _ => places.iter().map(|place| place.end(terrain, masks)).collect(),
    }
}

/// Fails, in the command's words, at the first source where no search can start.
pub(super) fn check_sources(sources: &[End<Cell>], terrain: &Terrain) -> Result<()> {
    let check = |cell| terrain.check_source(cell, "start elsewhere with --from").map(drop);
    let check_region = |cell| terrain.check_source(cell, "leave it out of its region").map(drop);
    sources.iter().try_for_each(|end| match end {
        End::Node(cell) => check(*cell),
        End::Nodes(cells) => cells.iter().copied().try_for_each(check),
        End::Mask(mask) => mask.iter().try_for_each(|index| check(terrain.grid().cell(index))),
        End::Regions(regions) => {
            regions.mask().iter().try_for_each(|index| check_region(terrain.grid().cell(index)))
        }
    })
}

/// The cells to mark in a picture. An end with too many to tell apart is left out.
pub(super) fn marks(ends: &[End<Cell>], terrain: &Terrain) -> Vec<Cell> {
    const MOST: usize = 1000;
    let cells = |end: &End<Cell>| match end {
        End::Node(cell) => vec![*cell],
        End::Nodes(cells) if cells.len() <= MOST => cells.clone(),
        End::Mask(mask) if mask.count() <= MOST => {
            mask.iter().map(|index| terrain.grid().cell(index)).collect()
        }
        _ => Vec::new(),
    };
    ends.iter().flat_map(cells).collect()
}

impl Place {
    fn end(&self, terrain: &Terrain, masks: &Masks<'_>) -> Result<End<Cell>> {
        match self {
            Self::Cell(cell) => terrain.check(*cell).map(End::Node),
            Self::Point(x, y) => terrain.cell_at(*x, *y).map(End::Node),
            Self::Mask(file) => {
                let (_, mask) = masks.iter().find(|(read, _)| read == file).expect("each was read");
                Ok(End::Mask(mask.clone()))
            }
            Self::Border => match terrain.grid().border() {
                cells if cells.is_empty() => Err(Error::new("every cell of the border is blocked")),
                cells => Ok(End::Nodes(cells)),
            },
            Self::Value(key) => match terrain.map.located_mask(key) {
                Some(mask) if mask.count() > 0 => Ok(End::Mask(mask.clone())),
                _ => Err(Error::new(format!("no cell holds '{key}'"))),
            },
        }
    }
}

fn parse_place(text: &str) -> Result<Place> {
    match text.split_once(':') {
        Some(("value", key)) => Ok(Place::Value(key.into())),
        Some(("mask", file)) if !file.is_empty() => Ok(Place::Mask(file.into())),
        _ if text == "border" => Ok(Place::Border),
        _ => parse_cell(text).map(Place::Cell).map_err(|error| {
            Error::new(format!("{error}; 'border' and 'value:KEY' work too, as does 'mask:FILE'"))
        }),
    }
}

fn parse_point(text: &str) -> Result<Place> {
    match text.split(',').collect::<Vec<_>>()[..] {
        [x, y] => Ok(Place::Point(number::real(x.trim())?, number::real(y.trim())?)),
        _ => Err(Error::new("write a point as X,Y, with points for decimals")),
    }
}
