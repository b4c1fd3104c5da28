//! Draws a map with its path and distances.

mod canvas;
mod colors;
mod sheet;

use std::io::{self, Write};

use bfs01::{Cell, Distances, Grid, GridPayFor, Path};

use canvas::{Canvas, Shape};
use colors::{BLACK, Shading, WHITE};
use sheet::Sheet;

/// A picture of a grid: free cells light, paid ones darker, blocked ones black.
///
/// A path is a red line from a white dot to a black one, with a yellow square wherever it pays.
/// Distances are a heat map in colours that stay in order for colour-blind eyes and in grey.
/// A volume is drawn as a sheet of its layers.
///
/// ```
/// use bfs01::{Grid, Query};
/// use bfs01_io::map::Picture;
///
/// let grid = Grid::new(&[1, 3], &[0_u8, 1, 0])?;
/// let path = grid.path(&Query::between((0, 0), (0, 2)))?.expect("nothing is blocked");
/// assert!(Picture::new(&grid).path(&path).to_png().starts_with(b"\x89PNG"));
/// # Ok::<(), bfs01::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Picture<'a> {
    grid: &'a Grid,
    path: Option<&'a Path<Cell>>,
    distances: Option<&'a Distances>,
    longest_side: usize,
}

impl<'a> Picture<'a> {
    /// The bare map.
    pub fn new(grid: &'a Grid) -> Self {
        Self { grid, path: None, distances: None, longest_side: 2048 }
    }

    /// Draws a path that was found on the grid.
    pub fn path(mut self, path: &'a Path<Cell>) -> Self {
        self.path = Some(path);
        self
    }

    /// Colours the cells by distances that were computed on the grid.
    pub fn distances(mut self, distances: &'a Distances) -> Self {
        self.distances = Some(distances);
        self
    }

    /// The most pixels along a side: from 128 to 16384, and 2048 by default. A small map is
    /// enlarged towards it, and a larger one is averaged down.
    pub fn longest_side(mut self, pixels: usize) -> Self {
        self.longest_side = pixels.clamp(128, 16384);
        self
    }

    /// Writes the picture as a PNG.
    pub fn write_png(&self, out: impl Write) -> io::Result<()> {
        let sheet = Sheet::new(self.grid.shape(), self.longest_side);
        let mut canvas = Canvas::new(sheet.size(), colors::GAP)?;
        self.draw_cells(&sheet, &mut canvas)?;
        if let Some(path) = self.path {
            self.draw_path(path, &sheet, &mut canvas);
        }
        canvas.write_png(out)
    }

    /// The picture as the bytes of a PNG. It panics where [`write_png`](Self::write_png) would
    /// report that memory ran out.
    pub fn to_png(&self) -> Vec<u8> {
        let mut png = Vec::new();
        self.write_png(&mut png).expect("memory for the picture");
        png
    }

    /// Gives each pixel the mean colour of the cells under it.
    fn draw_cells(&self, sheet: &Sheet, canvas: &mut Canvas) -> crate::Result<()> {
        let mut shading = Shading::new(self.grid, self.distances)?;
        let mut sums = vec![[0_u64; 3]; sheet.cols.pixels];
        for panel in 0..sheet.layers.pixels {
            let first_row = sheet.layers.cells_under(panel).start * sheet.rows.cells;
            let (left, top) = sheet.corner(panel);
            for y in 0..sheet.rows.pixels {
                let rows = sheet.rows.cells_under(y);
                sums.fill([0; 3]);
                for row in rows.clone() {
                    let colors = shading.row(first_row + row);
                    for (x, sum) in sums.iter_mut().enumerate() {
                        for color in &colors[sheet.cols.cells_under(x)] {
                            *sum = std::array::from_fn(|i| sum[i] + u64::from(color[i]));
                        }
                    }
                }
                for (x, sum) in sums.iter().enumerate() {
                    let cells = (rows.len() * sheet.cols.cells_under(x).len()) as u64;
                    canvas.set(left + x, top + y, sum.map(|channel| (channel / cells) as u8));
                }
            }
        }
        Ok(())
    }

    fn draw_path(&self, path: &Path<Cell>, sheet: &Sheet, canvas: &mut Canvas) {
        let cells = path.nodes();
        let line = cells.windows(2).map(|step| {
            // A step to another layer lands in another panel.
            let from = if step[0].layer() == step[1].layer() { step[0] } else { step[1] };
            Shape::Stroke(sheet.center(from), sheet.center(step[1]))
        });
        let turns = self.grid.pay_for() == GridPayFor::Turns;
        let paid = || path.paid().map(|step| *if turns { step.from() } else { step.to() });
        let paid = || paid().map(|cell| Shape::Square(sheet.center(cell)));

        // Marks grow with the cells, but never get too small to see. The line thins where it is
        // long enough to cover the picture.
        let (width, height) = sheet.size();
        let least = (width.max(height) as f32 / 600.0).max(1.0);
        let length = cells.len() as f32 * sheet.cell_pixels();
        let uncrowded = (width * height) as f32 / length / 40.0;
        let radius = (sheet.cell_pixels() * 0.13).max(least.min(uncrowded)).max(0.8);
        // A few squares can be large, and then show from under the dots. Many merge into a band.
        let least_mark = least * if path.paid().len() <= 50 { 4.0 } else { 2.0 };
        let mark = (sheet.cell_pixels() * 0.36).max(least_mark);
        let rim = (mark * 0.16).max(1.0);

        canvas.paint(line.clone(), radius * 1.6, WHITE);
        canvas.paint(paid(), mark + rim, BLACK);
        canvas.paint(paid(), mark, colors::PAID);
        canvas.paint(line, radius, colors::PATH);
        let radius = (sheet.cell_pixels() * 0.26).max(least * 2.6);
        for (end, outside, inside) in [(0, BLACK, WHITE), (cells.len() - 1, WHITE, BLACK)] {
            let dot = [Shape::Stroke(sheet.center(cells[end]), sheet.center(cells[end]))];
            canvas.paint(dot, radius * 1.35, outside);
            canvas.paint(dot, radius, inside);
        }
    }
}
