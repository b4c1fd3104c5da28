//! Where cells fall in a picture.

use std::ops::Range;

use bfs01::Cell;

use super::canvas::Point;
use crate::map::raster::extents;

/// The most pixels along a cell.
const MAX_ZOOM: usize = 48;
/// A thin map is stretched to this many pixels, so that it can be seen.
const MIN_SIDE: usize = 24;
const MAX_PANELS: usize = 256;

/// Cells spread evenly over pixels, whichever are more.
pub(super) struct Axis {
    pub cells: usize,
    pub pixels: usize,
}

impl Axis {
    pub fn cells_under(&self, pixel: usize) -> Range<usize> {
        let edge = |pixel: usize| (pixel as u64 * self.cells as u64 / self.pixels as u64) as usize;
        edge(pixel)..edge(pixel + 1).max(edge(pixel) + 1)
    }

    fn center(&self, cell: usize) -> f32 {
        ((cell as f64 + 0.5) * self.pixels as f64 / self.cells as f64) as f32
    }
}

/// Panels side by side, each showing a layer. A flat map has one.
pub(super) struct Sheet {
    /// The "pixels" of this axis are the panels.
    pub layers: Axis,
    pub rows: Axis,
    pub cols: Axis,
    across: usize,
    gap: usize,
}

impl Sheet {
    pub fn new(shape: &[usize], longest_side: usize) -> Self {
        let [layers, rows, cols] = extents(shape);
        let panels = layers.min(MAX_PANELS);
        let across = (panels - 1).isqrt() + 1;
        let gap = longest_side / 128;
        let room = (longest_side + gap) / across - gap;
        let longest = rows.max(cols);
        // Whole factors keep every cell the same size, and so keep patterns free of moiré.
        let (zoom, shrink) = ((room / longest).clamp(1, MAX_ZOOM), longest.div_ceil(room));
        let axis = |cells: usize| Axis {
            cells,
            pixels: (cells * zoom).div_ceil(shrink).max(MIN_SIDE.min(room)),
        };
        let layers = Axis { cells: layers, pixels: panels };
        Self { layers, rows: axis(rows), cols: axis(cols), across, gap }
    }

    /// Width and height.
    pub fn size(&self) -> (usize, usize) {
        let side = |panels: usize, axis: &Axis| panels * (axis.pixels + self.gap) - self.gap;
        (side(self.across, &self.cols), side(self.layers.pixels.div_ceil(self.across), &self.rows))
    }

    /// The top left pixel of a panel.
    pub fn corner(&self, panel: usize) -> (usize, usize) {
        let (across, down) = (panel % self.across, panel / self.across);
        (across * (self.cols.pixels + self.gap), down * (self.rows.pixels + self.gap))
    }

    pub fn center(&self, cell: Cell) -> Point {
        let (left, top) = self.corner(self.layers.center(cell.layer().unwrap_or(0)) as usize);
        (left as f32 + self.cols.center(cell.col()), top as f32 + self.rows.center(cell.row()))
    }

    /// The side of a cell, in pixels.
    pub fn cell_pixels(&self) -> f32 {
        let side = |axis: &Axis| axis.pixels as f32 / axis.cells as f32;
        side(&self.rows).min(side(&self.cols))
    }
}
