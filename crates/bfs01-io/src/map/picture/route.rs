//! The shapes that trace a path.

use bfs01::{Cell, Wrap};

use super::canvas::{Point, Shape};
use super::sheet::Sheet;

/// A path on a sheet.
#[derive(Clone, Copy)]
pub(super) struct Route<'a> {
    pub cells: &'a [Cell],
    pub sheet: &'a Sheet,
    pub wrap: Wrap,
    /// How many pixels aside it runs, so that paths which share cells all show.
    pub lane: f32,
}

impl Route<'_> {
    /// The steps between neighbours. One that wraps runs off one edge and in at the other.
    pub fn lines(self) -> impl Iterator<Item = Shape> {
        let steps = (1..self.cells.len()).filter_map(move |i| Some((i - 1, i, self.offset(i)?)));
        steps.flat_map(move |(from, to, [down, right])| {
            let center = |i: usize| self.sheet.center(self.cells[i]);
            let step = plus(self.sheet.beside(self.cells[from], [down, right]), -1.0, center(from));
            // Each half starts from its own cell, which may be at another edge or in another panel.
            let half = |at, share| Shape::Stroke(at, plus(at, share, step));
            let (start, end) = (self.point(from), self.point(to));
            if self.sheet.beside(self.cells[from], [down, right]) == center(to) {
                [Shape::Stroke(start, end), Shape::disc(end)]
            } else {
                [half(start, 0.5), half(end, -0.5)]
            }
        })
    }

    /// Both ends of each step that passes over cells without touching them.
    pub fn jumps(self) -> impl Iterator<Item = [Point; 2]> {
        let jumps = (1..self.cells.len()).filter(move |&i| self.offset(i).is_none());
        jumps.map(move |i| [self.point(i - 1), self.point(i)])
    }

    /// Dots along an arc for each jump. It bows inwards, so as to stay in the picture.
    pub fn arcs(self, spacing: f32) -> impl Iterator<Item = Shape> {
        let (width, height) = self.sheet.size();
        self.jumps().flat_map(move |[from, to]| {
            let chord = plus(to, -1.0, from);
            let inwards = plus((width as f32 / 2.0, height as f32 / 2.0), -1.0, from);
            let length = chord.0.hypot(chord.1);
            let (side, rise) = (normal(chord, inwards), length.min(2.0 * width.min(height) as f32));
            let dots = (length / spacing).ceil() as usize;
            (1..dots).map(move |dot| {
                let t = dot as f32 / dots as f32;
                Shape::disc(plus(plus(from, t, chord), 0.7 * rise * t * (1.0 - t), side))
            })
        })
    }

    /// The rows and columns by which the path moves to its cell `i`, unless it jumps.
    fn offset(self, i: usize) -> Option<[i64; 2]> {
        let (from, to) = (self.cells[i - 1], self.cells[i]);
        let along = |from: usize, to: usize, len: usize, wraps| match to as i64 - from as i64 {
            offset @ -1..=1 => Some(offset),
            offset => (wraps && offset.abs() == len as i64 - 1).then_some(-offset.signum()),
        };
        Some([
            along(from.row(), to.row(), self.sheet.rows.cells, self.wrap.rows())?,
            along(from.col(), to.col(), self.sheet.cols.cells, self.wrap.cols())?,
        ])
    }

    /// Where the lane passes cell `i`: at the mitre of the steps into it and out of it.
    fn point(self, i: usize) -> Point {
        let here = self.sheet.center(self.cells[i]);
        let [before, after] = [i.saturating_sub(1), (i + 1).min(self.cells.len() - 1)]
            .map(|j| plus(self.sheet.center(self.cells[j]), -1.0, here))
            // One side for all, so that paths which run against each other keep apart too.
            .map(|step| normal(step, (1.0, -0.9)));
        plus(here, self.lane / (1.0 + dot(before, after)).max(0.5), plus(before, 1.0, after))
    }
}

fn plus(point: Point, times: f32, step: Point) -> Point {
    (point.0 + times * step.0, point.1 + times * step.1)
}

fn dot(a: Point, b: Point) -> f32 {
    a.0 * b.0 + a.1 * b.1
}

/// The unit vector at right angles to `step`, on the side of `towards`.
fn normal(step: Point, towards: Point) -> Point {
    let (across, length) = ((step.1, -step.0), dot(step, step).sqrt().max(1e-9));
    plus((0.0, 0.0), dot(across, towards).signum() / length, across)
}
