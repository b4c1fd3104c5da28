//! Where a map's cells lie in the world.

use bfs01::Cell;
use serde::{Deserialize, Serialize};

use super::crs::Crs;
use crate::{Error, Result};

/// The link between a map's cells and its own coordinates, as its file states it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Georeference {
    transform: [f64; 6],
    rows: usize,
    cols: usize,
    #[serde(flatten)]
    pub(super) crs: Crs,
}

impl Georeference {
    /// Places a map of `rows` by `cols` cells by an affine [`transform`](Self::transform).
    pub fn new(transform: [f64; 6], rows: usize, cols: usize) -> Result<Self> {
        let georeference = Self { transform, rows, cols, crs: Crs::default() };
        if transform.iter().all(|term| term.is_finite()) && georeference.cell_area().is_normal() {
            Ok(georeference)
        } else {
            Err(Error::new("the georeference needs a finite origin and a cell size above zero"))
        }
    }

    /// Sets the coordinate system from its well-known text, as GDAL, PROJ or a `.prj` has it.
    #[must_use]
    pub fn with_wkt(self, wkt: &str) -> Self {
        Self { crs: Crs::from_wkt(wkt), ..self }
    }

    /// The affine transform in GDAL's order. The top left corner of the cell `row,col` lies at
    /// `x = t[0] + col * t[1] + row * t[2]`, `y = t[3] + col * t[4] + row * t[5]`.
    pub fn transform(&self) -> [f64; 6] {
        self.transform
    }

    /// The EPSG code of the coordinate system, if the file gives one.
    pub fn epsg(&self) -> Option<u16> {
        self.crs.keys.epsg()
    }

    /// The coordinate system as well-known text, if the file gives it so.
    pub fn wkt(&self) -> Option<&str> {
        self.crs.wkt.as_deref()
    }

    /// What to tell the user if GeoJSON cannot name the coordinate system.
    pub fn geojson_loss(&self) -> Option<&'static str> {
        let loss = "the coordinate system has no EPSG code, so the GeoJSON does not name it";
        (self.crs.is_known() && self.epsg().is_none()).then_some(loss)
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
        self.corner(cell.row() as f64 + 0.5, cell.col() as f64 + 0.5)
    }

    /// Fails, with the cause, unless each cell lies where that cell of `map` does. Coordinate
    /// systems are compared where both have an EPSG code.
    pub fn check_lines_up(&self, map: &Self) -> Result<()> {
        // Headers in text are rounded, so a small part of a cell makes no difference.
        const TOLERANCE: f64 = 0.05;
        let [height, width] = map.cell_size();
        let agree_at = |(row, col)| {
            let ((x, y), (map_x, map_y)) = (self.corner(row, col), map.corner(row, col));
            (x - map_x).hypot(y - map_y) <= TOLERANCE * height.min(width)
        };
        let (rows, cols) = (map.rows as f64, map.cols as f64);
        let differ = |what: &str, of: &dyn Fn(&Self) -> String| {
            let cause = format!("its {what} {}, but the map's {}", of(self), of(map));
            Err(Error::new(cause).with_hint("resample it to the map's cells, as gdalwarp does"))
        };
        let corner = |row, col| move |it: &Self| format!("is at {:?}", it.corner(row, col));
        if self.epsg().zip(map.epsg()).is_some_and(|(own, wanted)| own != wanted) {
            differ("coordinate system", &|it| format!("is EPSG:{}", it.epsg().unwrap_or_default()))
        } else if (self.rows, self.cols) != (map.rows, map.cols) {
            differ("size", &|it| format!("is {} x {}", it.rows, it.cols))
        } else if !agree_at((0.0, 0.0)) {
            differ("top left corner", &corner(0.0, 0.0))
        } else if !agree_at((0.0, cols)) {
            differ("top right corner", &corner(0.0, cols))
        } else if !agree_at((rows, 0.0)) {
            differ("bottom left corner", &corner(rows, 0.0))
        } else {
            Ok(())
        }
    }

    /// How far it is from one row to the next, and from one column to the next.
    pub(super) fn cell_size(&self) -> [f64; 2] {
        let t = self.transform;
        [t[2].hypot(t[5]), t[1].hypot(t[4])]
    }

    /// The top left corner of a cell.
    fn corner(&self, row: f64, col: f64) -> (f64, f64) {
        let t = self.transform;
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
