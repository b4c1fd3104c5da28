//! Where a map's cells lie in the world.

use bfs01::Cell;
use serde::{Deserialize, Serialize};

use crate::{Error, Result};

/// The link between a map's cells and its own coordinates, as its file states it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Georeference {
    transform: [f64; 6],
    rows: usize,
    cols: usize,
    pub(super) keys: GeoKeys,
}

impl Georeference {
    pub(super) fn new(transform: [f64; 6], rows: usize, cols: usize) -> Result<Self> {
        let keys = GeoKeys::default();
        let georeference = Self { transform, rows, cols, keys };
        if transform.iter().all(|term| term.is_finite()) && georeference.cell_area().is_normal() {
            Ok(georeference)
        } else {
            Err(Error::new("the georeference needs a finite origin and a cell size above zero"))
        }
    }

    /// The affine transform in GDAL's order. The top left corner of the cell `row,col` lies at
    /// `x = t[0] + col * t[1] + row * t[2]`, `y = t[3] + col * t[4] + row * t[5]`.
    pub fn transform(&self) -> [f64; 6] {
        self.transform
    }

    /// The EPSG code of the coordinate system, if the file gives one.
    pub fn epsg(&self) -> Option<u16> {
        self.keys.epsg()
    }

    /// The cell that holds a point, or `None` if it is off the map. The map's edge belongs to it.
    pub fn cell_at(&self, x: f64, y: f64) -> Option<Cell> {
        let t = self.transform;
        let (x, y) = (x - t[0], y - t[3]);
        let row = (y * t[1] - x * t[4]) / self.cell_area();
        let col = (x * t[5] - y * t[2]) / self.cell_area();
        Some(Cell::from((index_at(row, self.rows)?, index_at(col, self.cols)?)))
    }

    /// The coordinates `(x, y)` of the middle of a cell.
    pub fn center(&self, cell: Cell) -> (f64, f64) {
        let t = self.transform;
        let (row, col) = (cell.row() as f64 + 0.5, cell.col() as f64 + 0.5);
        (t[0] + col * t[1] + row * t[2], t[3] + col * t[4] + row * t[5])
    }

    /// Signed: negative for the usual map, whose rows run south.
    fn cell_area(&self) -> f64 {
        let t = self.transform;
        t[1] * t[5] - t[2] * t[4]
    }
}

/// The cell at a position measured in cells, along an axis of `len` of them.
fn index_at(position: f64, len: usize) -> Option<usize> {
    // Rounding must not push a point that lies on a line between cells to its other side.
    const SLACK: f64 = 1e-7;
    (-SLACK..=len as f64 + SLACK)
        .contains(&position)
        .then(|| ((position + SLACK) as usize).min(len.saturating_sub(1)))
}

/// A GeoTIFF's coordinate system, kept as stored so that it can be written back unchanged.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct GeoKeys {
    /// A header of four numbers, then four for each key: id, where it is stored, count, value.
    pub directory: Vec<u16>,
    pub doubles: Vec<f64>,
    pub ascii: String,
}

impl GeoKeys {
    const MODEL_TYPE: u16 = 1024;
    const RASTER_TYPE: u16 = 1025;
    const GEOGRAPHIC_CODE: u16 = 2048;
    const PROJECTED_CODE: u16 = 3072;

    /// Where in the directory the value of a key stands.
    fn position(&self, id: u16) -> Option<usize> {
        let mut keys = self.directory.chunks_exact(4).skip(1);
        keys.position(|key| key[0] == id && key[1] == 0).map(|key| 4 * (key + 1) + 3)
    }

    fn get(&self, id: u16) -> Option<u16> {
        self.position(id).map(|at| self.directory[at])
    }

    fn epsg(&self) -> Option<u16> {
        const GEOGRAPHIC: u16 = 2;
        const USER_DEFINED: u16 = 32767;
        let code = match self.get(Self::MODEL_TYPE) {
            Some(GEOGRAPHIC) => self.get(Self::GEOGRAPHIC_CODE),
            _ => self.get(Self::PROJECTED_CODE),
        };
        code.filter(|code| (1..USER_DEFINED).contains(code))
    }

    /// Declares that coordinates name the corners of cells, and says whether they named centers.
    pub fn anchor_at_corners(&mut self) -> bool {
        const AREA: u16 = 1;
        const POINT: u16 = 2;
        self.position(Self::RASTER_TYPE)
            .is_some_and(|at| std::mem::replace(&mut self.directory[at], AREA) == POINT)
    }
}
