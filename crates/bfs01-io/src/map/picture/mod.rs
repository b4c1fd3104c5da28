//! Draws a map with its path and distances.

mod canvas;
mod colors;
mod route;
mod sheet;
mod subject;

use std::io::{self, Write};

use bfs01::{Arrow, Board, Cell, Distances, Grid, GridPayFor, Path};

use super::memory::buffer;
use crate::Result;
pub use canvas::Pixels;
use canvas::{Canvas, Shape};
use colors::{BLACK, GAP, PAID, PATHS, Rgb, Shading, WHITE, mix};
use route::Route;
use sheet::Sheet;
use subject::Subject;

/// Arrows are left out of cells that have fewer pixels a side.
const LEAST_ARROW: f32 = 7.0;

/// A picture of a grid or a board: the floor light, dearer cells darker, blocked ones black.
///
/// A path is a red line from a white dot to a black one, with a yellow square wherever it pays
/// more than the floor costs. A jump is a dotted arc, and a step that wraps runs off the edge.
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
    subject: Subject<'a>,
    paths: &'a [Path<Cell>],
    ends: [&'a [Cell]; 2],
    distances: Option<&'a Distances>,
    longest_side: usize,
}

impl<'a> Picture<'a> {
    /// The bare map.
    pub fn new(grid: &'a Grid) -> Self {
        Self::of(Subject::Grid(grid))
    }

    /// A bare board, with its layers as one. A cell is shaded by the cheapest steps whose masks
    /// let it be entered and left, and is darker if some layers bar it.
    pub fn board(board: &'a Board) -> Self {
        Self::of(Subject::Board { board, layers_apart: false })
    }

    fn of(subject: Subject<'a>) -> Self {
        Self { subject, paths: &[], ends: [&[]; 2], distances: None, longest_side: 2048 }
    }

    /// Gives each layer of a board a panel of its own, as those of a volume always have.
    pub fn layers_apart(mut self, apart: bool) -> Self {
        if let Subject::Board { layers_apart, .. } = &mut self.subject {
            *layers_apart = apart;
        }
        self
    }

    /// Draws a path that was found on the map, in place of any given before.
    pub fn path(self, path: &'a Path<Cell>) -> Self {
        self.paths(std::slice::from_ref(path))
    }

    /// Draws several paths, in place of any given before. They run side by side where they share
    /// cells, in red, blue, green, purple, brown and pink, and then in red again.
    pub fn paths(mut self, paths: &'a [Path<Cell>]) -> Self {
        self.paths = paths;
        self
    }

    /// Gives these cells the dots of a path's ends, which shows the question where no path
    /// answers it. Cells outside the map are left out.
    pub fn ends(mut self, sources: &'a [Cell], targets: &'a [Cell]) -> Self {
        self.ends = [sources, targets];
        self
    }

    /// Colours the cells by distances that were computed on the map.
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
        self.to_pixels()?.write_png(out)
    }

    /// The picture as the bytes of a PNG. It panics where [`write_png`](Self::write_png) would
    /// report that memory ran out.
    pub fn to_png(&self) -> Vec<u8> {
        let mut png = Vec::new();
        self.write_png(&mut png).expect("memory for the picture");
        png
    }

    /// Draws the picture. It fails only if memory runs out.
    pub fn to_pixels(&self) -> Result<Pixels> {
        let sheet = Sheet::new(self.subject.extents(), self.subject.honeycomb(), self.longest_side);
        let mut canvas = Canvas::new(sheet.size(), GAP)?;
        let mut shading = Shading::new(self.subject, self.distances)?;
        draw_cells(&mut shading, &sheet, &mut canvas)?;
        self.draw_marks(shading.floor, &sheet, &mut canvas);
        Ok(canvas.image)
    }

    fn draw_marks(&self, floor: u32, sheet: &Sheet, canvas: &mut Canvas) {
        // Marks grow with the cells, but never get too small to see. Lines thin where they are
        // long enough to cover the picture, and where several must fit in a cell.
        let ((width, height), cell) = (sheet.size(), sheet.cell_pixels());
        let least = (width.max(height) as f32 / 600.0).max(1.0);
        let cells: usize = self.paths.iter().map(|path| path.nodes().len()).sum();
        let uncrowded = (width * height) as f32 / (cells as f32 * cell) / 40.0;
        let lanes = self.paths.len().min(PATHS.len());
        let radius =
            (cell * (0.2 / lanes as f32).clamp(0.055, 0.13)).max(least.min(uncrowded)).max(0.8);
        let routes = |lane: usize| {
            let aside = (2 * lane + 1) as f32 - lanes as f32;
            let (wrap, paths) = (self.subject.wrap(), self.paths[lane..].iter().step_by(lanes));
            paths.map(move |path| Route { cells: path.nodes(), sheet, wrap, lane: aside * radius })
        };
        let trace = |canvas: &mut Canvas, lane, halo: f32, color| {
            let (lines, dots) = (Route::lines, |route| Route::arcs(route, 3.0 * radius));
            let landings = routes(lane).flat_map(Route::jumps).flatten().map(Shape::disc);
            canvas.paint(routes(lane).flat_map(lines), radius * (1.0 + halo), color);
            canvas.paint(routes(lane).flat_map(dots), radius * (0.75 + halo), color);
            canvas.paint(landings, radius * (1.5 + halo), color);
        };
        (0..lanes).for_each(|lane| trace(canvas, lane, 0.6, WHITE));

        // A few squares can be large, and then show from under the dots. Many merge into a band.
        let paid = || self.paths.iter().flat_map(Path::paid);
        let paid = || paid().filter_map(|step| self.subject.paid_at(step, floor));
        let (count, squares) =
            (paid().count(), || paid().map(|at| Shape::Square(sheet.center(at))));
        let side = (cell * 0.36).max(least * if count <= 50 { 4.0 } else { 2.0 });
        // On terrain, most steps cost more than the least, and marking them would say nothing.
        if floor == 0 || count <= (cells / 2).max(8) {
            canvas.paint(squares(), side + (side * 0.16).max(1.0), BLACK);
            canvas.paint(squares(), side, PAID);
        }
        (0..lanes).for_each(|lane| trace(canvas, lane, 0.0, PATHS[lane]));

        let radius = (cell * 0.26).max(least * 2.6);
        for (end, outside, inside) in [(0, BLACK, WHITE), (1, WHITE, BLACK)] {
            let nodes = self.paths.iter().map(Path::nodes);
            let of_paths = nodes.map(|nodes| nodes[end * (nodes.len() - 1)]);
            let cells = of_paths.chain(self.ends[end].iter().copied());
            let dots = cells.flat_map(|cell| sheet.places(cell)).map(Shape::disc);
            canvas.paint(dots.clone(), radius * 1.35, outside);
            canvas.paint(dots, radius, inside);
        }
        if let Subject::Grid(grid) = self.subject
            && grid.pay_for() == GridPayFor::Arrows
            && cell >= LEAST_ARROW
        {
            canvas.paint(arrows(grid, sheet), (cell * 0.03).max(0.6), BLACK);
        }
    }
}

/// Averages the cells of each bin, then gives each pixel the colour of the bin under it.
fn draw_cells(shading: &mut Shading<'_>, sheet: &Sheet, canvas: &mut Canvas) -> Result<()> {
    let Sheet { layers, rows, cols, .. } = *sheet;
    let (mut colors, mut sums) = (buffer::<Rgb>(cols.cells)?, buffer::<[u64; 3]>(cols.bins)?);
    let mut means = buffer::<Rgb>(rows.bins * cols.bins)?;
    for panel in 0..layers.bins {
        for (y, means) in means.chunks_mut(cols.bins).enumerate() {
            for row in rows.cells_in(y) {
                shading.row(layers.cells_in(panel).start * rows.cells + row, &mut colors)?;
                for (x, sum) in sums.iter_mut().enumerate() {
                    for color in &colors[cols.cells_in(x)] {
                        *sum = std::array::from_fn(|i| sum[i] + u64::from(color[i]));
                    }
                }
            }
            for (x, (mean, sum)) in means.iter_mut().zip(&mut sums).enumerate() {
                let cells = (rows.cells_in(y).len() * cols.cells_in(x).len()) as u64;
                *mean = std::mem::take(sum).map(|channel| (channel / cells) as u8);
            }
        }
        let (left, top) = sheet.corner(panel);
        for (x, y) in (0..sheet.panel.1).flat_map(|y| (0..sheet.panel.0).map(move |x| (x, y))) {
            if let Some((bin, outline)) = sheet.bin_at(x, y) {
                canvas.set(left + x, top + y, mix(means[bin], GAP, outline));
            }
        }
    }
    Ok(())
}

/// A shaft and two barbs for each cell that holds an arrow.
fn arrows(grid: &Grid, sheet: &Sheet) -> impl Iterator<Item = Shape> {
    let cells = (0..grid.len()).map(|index| grid.cell(index));
    let held = cells.filter_map(|cell| Some((cell, Arrow::from_value(grid.value(cell)?)?)));
    held.flat_map(|(cell, arrow)| {
        let ((x, y), (down, right)) = (sheet.center(cell), arrow.offset());
        let [dx, dy] = [right, down].map(|step| step as f32 * sheet.cell_pixels() * 0.24);
        let tails = [(x - dx, y - dy), (x + 0.9 * dy, y + 0.9 * dx), (x - 0.9 * dy, y - 0.9 * dx)];
        tails.map(|tail| Shape::Stroke(tail, (x + dx, y + dy)))
    })
}
