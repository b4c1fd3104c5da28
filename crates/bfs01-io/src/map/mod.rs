//! Maps: text, pictures, rasters and volumes in; arrays, GeoJSON and pictures out.
//!
//! [`MapReader`] turns a file into a [`Map`], whose [`Grid`] does the searching. [`Array`],
//! [`write_geojson`] and [`Picture`] write the answers.

// A format yields values; the legend turns them into costs; `cells` (text) or `raster` (binary)
// carries those into the grid.
mod cells;
mod content;
mod crs;
mod dataset;
mod formats;
mod georeference;
mod legend;
mod memory;
mod overlay;
mod picture;
mod radius;
mod raster;
mod reader;
mod rule;
mod value;
mod write;

use std::path::PathBuf;
use std::sync::OnceLock;

use bfs01::{Cell, Grid, Mask};

use crate::Message;
use crate::message::Warnings;

pub use georeference::Georeference;
pub use overlay::Overlay;
pub use picture::{Picture, Pixels};
pub use reader::MapReader;
pub use rule::CostRule;
pub use write::{Array, ArrayFormat, write_geojson, write_geojson_paths};

/// A grid, with what else its file had to say.
#[derive(Debug)]
pub struct Map {
    grid: Grid,
    starts: Vec<Cell>,
    goals: Vec<Cell>,
    located: Vec<(String, Mask, OnceLock<Vec<Cell>>)>,
    files: Vec<PathBuf>,
    georeference: Option<Georeference>,
    format: &'static str,
    notes: Vec<String>,
    warnings: Warnings,
}

impl Map {
    /// The grid to search.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The grid alone.
    pub fn into_grid(self) -> Grid {
        self.grid
    }

    /// The cells marked `S`, in reading order.
    pub fn starts(&self) -> &[Cell] {
        &self.starts
    }

    /// The cells marked `G` or `E`, in reading order.
    pub fn goals(&self) -> &[Cell] {
        &self.goals
    }

    /// The cells that hold `key`, in reading order, if it was given to [`MapReader::locate`].
    pub fn located(&self, key: &str) -> &[Cell] {
        let Some((_, mask, cells)) = self.located.iter().find(|found| found.0 == key) else {
            return &[];
        };
        cells.get_or_init(|| mask.iter().map(|index| self.grid.cell(index)).collect())
    }

    /// The [`located`](Self::located) cells at a bit each, which suits a key that many hold.
    pub fn located_mask(&self, key: &str) -> Option<&Mask> {
        self.located.iter().find(|found| found.0 == key).map(|found| &found.1)
    }

    /// The other files that were read: a ROS map's picture, or a raster's side files.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// Where the map lies, if its file says.
    pub fn georeference(&self) -> Option<&Georeference> {
        self.georeference.as_ref()
    }

    /// The name of the file's format, for people.
    pub fn format(&self) -> &'static str {
        self.format
    }

    /// How the file was read, for people: the costs given, the separator, the size line.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// What the reader had to guess or skip, and rules that picked no cell.
    pub fn warnings(&self) -> &[String] {
        &self.warnings.texts
    }

    /// The [`warnings`](Self::warnings), for a caller that spells settings in its own way.
    pub fn warning_messages(&self) -> &[Message] {
        &self.warnings.messages
    }
}
