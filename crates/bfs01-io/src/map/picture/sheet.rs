//! Where cells fall in a picture.

use std::ops::Range;

use bfs01::Cell;

use super::canvas::Point;

/// The most pixels along a cell.
const MAX_ZOOM: usize = 48;
/// A thin map is stretched to this many pixels, so that it can be seen.
const MIN_SIDE: usize = 24;
const MAX_PANELS: usize = 256;
/// The distance between lines of hexes that are 1 wide: √3 / 2.
const PITCH: f64 = 0.866_025_403_784_438_6;

/// Cells spread evenly over bins, which are no more than the cells.
#[derive(Clone, Copy)]
pub(super) struct Axis {
    pub cells: usize,
    pub bins: usize,
}

impl Axis {
    pub fn cells_in(self, bin: usize) -> Range<usize> {
        let edge = |bin: usize| (bin as u64 * self.cells as u64 / self.bins as u64) as usize;
        edge(bin)..edge(bin + 1)
    }

    /// The bin at a position that is counted in cells.
    fn bin_at(self, position: f64) -> Option<usize> {
        let bin = (position * self.bins as f64 / self.cells as f64) as usize;
        (position >= 0.0 && bin < self.bins).then_some(bin)
    }
}

/// Lines of hexes: rows, or columns if the hexes have flat tops.
#[derive(Clone, Copy)]
pub(super) struct Honeycomb {
    pub flat_tops: bool,
    /// How far a line is shifted along itself, in cells.
    pub shift: fn(f64) -> f64,
}

impl Honeycomb {
    /// Takes across and down to along and between the lines, and back.
    fn turn(self, (x, y): (f64, f64)) -> (f64, f64) {
        if self.flat_tops { (y, x) } else { (x, y) }
    }

    fn extent(self, cols_and_rows: (f64, f64)) -> (f64, f64) {
        let (len, lines) = self.turn(cols_and_rows);
        let shift = (self.shift)(lines - 1.0).max(0.5);
        self.turn((len + shift, (lines + 1.0 / 3.0) * PITCH))
    }

    fn center(self, col_and_row: (f64, f64)) -> (f64, f64) {
        let (place, line) = self.turn(col_and_row);
        self.turn((place + 0.5 + (self.shift)(line), (line + 2.0 / 3.0) * PITCH))
    }

    /// The column and row of the hex at a point, and how far inside its outline the point lies.
    fn hex_at(self, point: (f64, f64)) -> ((f64, f64), f64) {
        let (along, between) = self.turn(point);
        let between = between / PITCH - 2.0 / 3.0;
        let [above, below] = [between.floor(), between.floor() + 1.0].map(|line| {
            let along = along - (self.shift)(line);
            let place = along.floor();
            let (dx, dy) = ((along - place - 0.5).abs(), (between - line).abs());
            (self.turn((place, line)), 0.5 - dx.max(0.5 * dx + 0.75 * dy))
        });
        if above.1 > below.1 { above } else { below }
    }
}

/// Panels side by side, each showing a layer. A flat map has one.
pub(super) struct Sheet {
    /// The bins of this axis are the panels.
    pub layers: Axis,
    pub rows: Axis,
    pub cols: Axis,
    /// The width and height of a panel, in pixels.
    pub panel: (usize, usize),
    /// Pixels to the width of a cell, across and down.
    scale: (f64, f64),
    honeycomb: Option<Honeycomb>,
    across: usize,
    gap: usize,
}

impl Sheet {
    pub fn new(extents: [usize; 3], honeycomb: Option<Honeycomb>, longest_side: usize) -> Self {
        let [layers, rows, cols] = extents;
        let axis = |cells: usize, most: usize| Axis { cells, bins: cells.min(most) };
        let layers = axis(layers, MAX_PANELS);
        let across = (layers.bins - 1).isqrt() + 1;
        let gap = longest_side / 128;
        let room = (longest_side + gap) / across - gap;
        let cells = (cols as f64, rows as f64);
        let (width, height) = honeycomb.map_or(cells, |hexes| hexes.extent(cells));
        let longest = width.max(height).ceil() as usize;
        // Whole factors keep every cell the same size, and so keep patterns free of moiré.
        let (zoom, shrink) = ((room / longest).clamp(1, MAX_ZOOM), longest.div_ceil(room));
        let pixels = |side: f64| {
            ((side * zoom as f64).ceil() as usize).div_ceil(shrink).max(MIN_SIDE.min(room))
        };
        let panel = (pixels(width), pixels(height));
        let (rows, cols) = (axis(rows, panel.1), axis(cols, panel.0));
        let scale = (panel.0 as f64 / width, panel.1 as f64 / height);
        Self { layers, rows, cols, panel, scale, honeycomb, across, gap }
    }

    /// Width and height.
    pub fn size(&self) -> (usize, usize) {
        let side = |panels: usize, pixels: usize| panels * (pixels + self.gap) - self.gap;
        (
            side(self.across, self.panel.0),
            side(self.layers.bins.div_ceil(self.across), self.panel.1),
        )
    }

    /// The top left pixel of a panel.
    pub fn corner(&self, panel: usize) -> (usize, usize) {
        let (across, down) = (panel % self.across, panel / self.across);
        (across * (self.panel.0 + self.gap), down * (self.panel.1 + self.gap))
    }

    /// The bin under a pixel of a panel, in row-major order, and how much of the pixel is outline.
    pub fn bin_at(&self, x: usize, y: usize) -> Option<(usize, f32)> {
        let (mut x, mut y) = ((x as f64 + 0.5) / self.scale.0, (y as f64 + 0.5) / self.scale.1);
        let mut outline = 0.0;
        if let Some(hexes) = self.honeycomb {
            let ((col, row), depth) = hexes.hex_at((x, y));
            (x, y) = (col + 0.5, row + 0.5);
            // Outlines fade as the hexes get too small to hold them.
            let strength = ((self.cell_pixels() - 4.0) / 12.0).clamp(0.0, 1.0);
            outline = (1.0 - depth as f32 * self.cell_pixels()).max(0.0) * strength;
        }
        Some((self.rows.bin_at(y)? * self.cols.bins + self.cols.bin_at(x)?, outline))
    }

    pub fn center(&self, cell: Cell) -> Point {
        self.beside(cell, [0, 0])
    }

    /// The middles of a cell: none if it is off the map, and one in every panel if it has no layer.
    pub fn places(&self, cell: Cell) -> impl Iterator<Item = Point> + Clone {
        let layers = match cell.layer() {
            _ if cell.row() >= self.rows.cells || cell.col() >= self.cols.cells => 0..0,
            Some(layer) if self.layers.cells > 1 => layer..self.layers.cells.min(layer + 1),
            _ => 0..self.layers.cells,
        };
        layers.map(move |layer| self.center((layer, cell.row(), cell.col()).into()))
    }

    /// The middle of the cell that lies some rows and columns from `cell`, on the map or off it.
    pub fn beside(&self, cell: Cell, [down, right]: [i64; 2]) -> Point {
        let panel = self.layers.bin_at(cell.layer().unwrap_or(0) as f64 + 0.5);
        let (left, top) = self.corner(panel.unwrap_or(0));
        let at = (cell.col() as f64 + right as f64, cell.row() as f64 + down as f64);
        let (x, y) = self.honeycomb.map_or((at.0 + 0.5, at.1 + 0.5), |hexes| hexes.center(at));
        ((left as f64 + x * self.scale.0) as f32, (top as f64 + y * self.scale.1) as f32)
    }

    /// The width of a cell, in pixels.
    pub fn cell_pixels(&self) -> f32 {
        self.scale.0.min(self.scale.1) as f32
    }
}
