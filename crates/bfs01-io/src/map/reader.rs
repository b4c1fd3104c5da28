//! The settings with which maps are read.

use std::path::Path;

use bfs01::{Grid, GridBuilder, GridPayFor, Hex, Measure, Wrap};

use super::overlay::Role;
use super::{CostRule, Map, formats, radius};
use crate::Setting::Named;
use crate::message::message;
use crate::{Error, Input, Result, Scale};

/// Reads a map in any supported format, which it recognises by content.
///
/// A setting that cannot take effect on the file, such as a threshold on a drawn map, is an error.
///
/// ```
/// use bfs01::Query;
/// use bfs01_io::{Input, map::MapReader};
///
/// let input = Input::bytes("moat", "S~#G\n.~#.\n");
/// let map = MapReader::new().cost("~=3".parse()?).read(input)?;
/// let query = Query::between(map.starts()[0], map.goals()[0]);
/// assert_eq!(map.grid().cost(&query)?, Some(4));
/// # Ok::<(), bfs01_io::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct MapReader {
    pub(super) rules: Vec<CostRule>,
    pub(super) sought: Vec<String>,
    pub(super) scale: Option<Scale>,
    pub(super) threshold: Option<u8>,
    pub(super) invert: bool,
    pub(super) size_line: Option<bool>,
    pub(super) pay_for: GridPayFor,
    pub(super) role: Role,
    max_cells: Option<u64>,
    neighbors: Option<usize>,
    no_corner_cutting: bool,
    hex: Option<Hex>,
    wrap: Wrap,
    moves: Option<Vec<((i32, i32), u32)>>,
    turn_cost: Option<u32>,
    radius: Option<f64>,
    then: Measure,
}

impl MapReader {
    /// The most cells that a map may have unless [`max_cells`](Self::max_cells) says otherwise.
    pub const DEFAULT_MAX_CELLS: u64 = 1_000_000_000;
    pub(super) const DEFAULT_THRESHOLD: u8 = 128;

    /// A reader that gives each format its usual costs.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a rule for the cost of some cells.
    pub fn cost(mut self, rule: CostRule) -> Self {
        self.rules.push(rule);
        self
    }

    /// Multiplies the costs that the file gives, and rounds them. A rule's cost stays as it is.
    pub fn scale(mut self, scale: Scale) -> Self {
        self.scale = Some(scale);
        self
    }

    /// Has the cells that hold `key` listed for [`Map::located`]. Keys are those of [`CostRule`].
    pub fn locate(mut self, key: &str) -> Self {
        self.sought.push(key.to_owned());
        self
    }

    /// In a picture, pixels with a brightness below `threshold` are dark. The default is 128.
    pub fn threshold(mut self, threshold: u8) -> Self {
        self.threshold = Some(threshold);
        self
    }

    /// In a picture, makes light pixels cost 1 and dark ones free.
    pub fn invert(mut self, invert: bool) -> Self {
        self.invert = invert;
        self
    }

    /// Whether the first line of digit rows or a drawn map is a size. By default the rows decide.
    pub fn size_line(mut self, present: bool) -> Self {
        self.size_line = Some(present);
        self
    }

    /// Refuses maps with more cells, from their header if they have one.
    pub fn max_cells(mut self, cells: u64) -> Self {
        self.max_cells = Some(cells);
        self
    }

    /// See [`GridBuilder::neighbors`].
    pub fn neighbors(mut self, neighbors: usize) -> Self {
        self.neighbors = Some(neighbors);
        self
    }

    /// See [`GridBuilder::corner_cutting`].
    pub fn corner_cutting(mut self, allowed: bool) -> Self {
        self.no_corner_cutting = !allowed;
        self
    }

    /// See [`GridBuilder::hex`].
    pub fn hex(mut self, layout: Hex) -> Self {
        self.hex = Some(layout);
        self
    }

    /// See [`GridBuilder::wrap`].
    pub fn wrap(mut self, wrap: Wrap) -> Self {
        self.wrap = wrap;
        self
    }

    /// See [`GridBuilder::moves`].
    pub fn moves(mut self, moves: impl IntoIterator<Item = ((i32, i32), u32)>) -> Self {
        self.moves = Some(moves.into_iter().collect());
        self
    }

    /// See [`GridBuilder::turn_cost`].
    pub fn turn_cost(mut self, cost: u32) -> Self {
        self.turn_cost = Some(cost);
        self
    }

    /// See [`GridBuilder::then`].
    pub fn then(mut self, measure: Measure) -> Self {
        self.then = measure;
        self
    }

    /// See [`GridBuilder::radius`]. On a map with a georeference it is in the map's own units,
    /// which on a ROS map are metres.
    pub fn radius(mut self, radius: f64) -> Self {
        self.radius = Some(radius);
        self
    }

    /// See [`GridBuilder::pay_for`]. With [`GridPayFor::Borders`] a cell may hold any value, and the
    /// grid numbers the different values in the order in which they first occur.
    ///
    /// With [`GridPayFor::Arrows`] a cell holds one of `><v^`, `→←↓↑`, `RLDU` or `1234`. `#` is
    /// blocked, and `.`, space, 0 and the markers have no arrow.
    pub fn pay_for(mut self, model: GridPayFor) -> Self {
        self.pay_for = model;
        self
    }

    /// Reads the map in a file.
    pub fn read_path(&self, path: impl AsRef<Path>) -> Result<Map> {
        self.read(Input::path(path.as_ref()))
    }

    /// Reads the map in a file, standard input or memory.
    pub fn read(&self, input: Input) -> Result<Map> {
        let name = input.name().to_owned();
        if let Some(radius) = self.radius {
            Grid::builder(&[1, 1]).radius(radius).check()?;
        }
        let map = formats::read(input, self).and_then(|map| match self.radius {
            Some(radius) => radius::inflate(map, radius, self),
            None => Ok(map),
        });
        map.map_err(|error| error.in_file(&name))
    }

    pub(super) fn cell_limit(&self) -> usize {
        self.max_cells.unwrap_or(Self::DEFAULT_MAX_CELLS).min(Grid::MAX_CELLS as u64) as usize
    }

    /// Fails unless a map of this shape has cells, and no more than the limit.
    pub(super) fn check_shape(&self, shape: &[usize]) -> Result<()> {
        let cells = shape.iter().try_fold(1, |cells: usize, &len| cells.checked_mul(len));
        if shape.contains(&0) {
            Err(Error::new("the map is empty"))
        } else if cells.is_none_or(|cells| cells > self.cell_limit()) {
            let lens: Vec<_> = shape.iter().map(usize::to_string).collect();
            Err(self.too_large(&format!("a map of {}", lens.join(" x "))))
        } else {
            Ok(())
        }
    }

    pub(super) fn too_large(&self, map: &str) -> Error {
        let error = Error::limit(format!("{map} is past the limit of {} cells", self.cell_limit()));
        if self.cell_limit() == Grid::MAX_CELLS {
            return error.with_hint("bfs01.dask, in Python, searches larger rasters");
        }
        let most = Grid::MAX_CELLS;
        error.with_remedy(message!(Named("max_cells"), format!(" raises the limit, up to {most}")))
    }

    pub(super) fn builder(&self, shape: &[usize]) -> Result<GridBuilder> {
        self.check_shape(shape)?;
        let builder =
            Grid::builder(shape).corner_cutting(!self.no_corner_cutting).pay_for(self.pay_for);
        let builder =
            self.hex.into_iter().fold(builder.wrap(self.wrap).then(self.then), GridBuilder::hex);
        let builder = self.moves.clone().into_iter().fold(builder, GridBuilder::moves);
        let builder = self.turn_cost.into_iter().fold(builder, GridBuilder::turn_cost);
        Ok(self.neighbors.into_iter().fold(builder, GridBuilder::neighbors))
    }
}
