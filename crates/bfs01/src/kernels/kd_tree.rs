//! The squared distance to the nearest of some points, by a k-d tree (Bentley, 1975).
//!
//! The tree is an array: the middle point of each range splits the rest along their widest axis.

use crate::{Result, memory};

pub(crate) type Point = [f64; 3];

pub(crate) struct KdTree {
    /// Each with the axis along which it splits its range.
    points: Vec<(Point, u8)>,
    bounds: [Point; 2],
    /// What the square of a gap counts for, along each axis.
    weights: Point,
}

impl KdTree {
    pub fn new(points: impl Iterator<Item = Point>, weights: Point) -> Result<Self> {
        let mut points = memory::collect(points.map(|point| (point, 0)))?;
        arrange(&mut points);
        Ok(Self { bounds: bounds(&points), points, weights })
    }

    pub fn least_square(&self, from: Point) -> f64 {
        let [low, high] = self.bounds;
        let gap = |axis: usize| (low[axis] - from[axis]).max(from[axis] - high[axis]).max(0.0);
        let mut least = f64::MAX;
        self.descend(&self.points, from, [0, 1, 2].map(gap), &mut least);
        least
    }

    /// No point of `range` is nearer than `gaps`.
    fn descend(&self, range: &[(Point, u8)], from: Point, mut gaps: Point, least: &mut f64) {
        if range.is_empty() || self.square(gaps) >= *least {
            return;
        }
        let (before, (point, axis), after) =
            (&range[..range.len() / 2], range[range.len() / 2], &range[range.len() / 2 + 1..]);
        let (apart, axis) = ([0, 1, 2].map(|axis| from[axis] - point[axis]), usize::from(axis));
        *least = least.min(self.square(apart));
        let (near, far) = if apart[axis] < 0.0 { (before, after) } else { (after, before) };
        self.descend(near, from, gaps, least);
        gaps[axis] = apart[axis];
        self.descend(far, from, gaps, least);
    }

    fn square(&self, gaps: Point) -> f64 {
        (0..3).map(|axis| self.weights[axis] * gaps[axis] * gaps[axis]).sum()
    }
}

fn arrange(range: &mut [(Point, u8)]) {
    if range.len() > 1 {
        let [low, high] = bounds(range);
        let width = |axis: usize| high[axis] - low[axis];
        let axis =
            (1..3).fold(0, |widest, axis| if width(axis) > width(widest) { axis } else { widest });
        let (before, middle, after) =
            range.select_nth_unstable_by(range.len() / 2, |a, b| a.0[axis].total_cmp(&b.0[axis]));
        middle.1 = axis as u8;
        arrange(before);
        arrange(after);
    }
}

fn bounds(points: &[(Point, u8)]) -> [Point; 2] {
    points.iter().fold([[f64::MAX; 3], [f64::MIN; 3]], |[low, high], (point, _)| {
        [
            [0, 1, 2].map(|axis| low[axis].min(point[axis])),
            [0, 1, 2].map(|axis| high[axis].max(point[axis])),
        ]
    })
}
