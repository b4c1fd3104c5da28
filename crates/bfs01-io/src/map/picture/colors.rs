//! The colour of each cell.

use bfs01::{Distances, GridPayFor};

use super::subject::Subject;
use crate::Result;
use crate::map::memory::buffer;

pub(super) type Rgb = [u8; 3];

pub(super) const WHITE: Rgb = [255, 255, 255];
pub(super) const BLACK: Rgb = [17, 19, 24];
pub(super) const GAP: Rgb = [160, 164, 172];
pub(super) const PAID: Rgb = [255, 214, 51];
const FREE: Rgb = [248, 246, 240];
const DEAREST: Rgb = [84, 94, 112];

/// Red, blue, green, purple, brown and pink, for the paths in turn.
pub(super) const PATHS: [Rgb; 6] =
    [[222, 60, 22], [0, 92, 204], [0, 150, 105], [120, 40, 150], [110, 66, 10], [240, 110, 180]];
/// From near to far. Lightness falls all the way, so the order needs no sense of hue.
const HEAT: [u32; 6] = [0xfdf6be, 0xbae4ac, 0x68c6ba, 0x389cc6, 0x3a6ab8, 0x4c3a92];
const REGIONS: [u32; 8] =
    [0xeee8d5, 0x7ea0c4, 0xb0d0a0, 0xceaac8, 0xe8c48c, 0x8cc8cc, 0xa8a094, 0xc4ccec];

fn rgb(hex: u32) -> Rgb {
    [16, 8, 0].map(|shift| (hex >> shift) as u8)
}

/// Goes `share` of the way from one colour to another.
pub(super) fn mix(from: Rgb, to: Rgb, share: f32) -> Rgb {
    std::array::from_fn(|i| {
        (f32::from(from[i]) * (1.0 - share) + f32::from(to[i]) * share + 0.5) as u8
    })
}

fn heat(share: f32) -> Rgb {
    let position = share * (HEAT.len() - 1) as f32;
    let stop = (position as usize).min(HEAT.len() - 2);
    mix(rgb(HEAT[stop]), rgb(HEAT[stop + 1]), position - stop as f32)
}

/// Colours a map row by row.
pub(super) struct Shading<'a> {
    subject: Subject<'a>,
    distances: Option<&'a Distances>,
    farthest: u64,
    /// What plain ground costs. It is drawn light, and walking it earns no mark.
    pub floor: u32,
    dearest: u32,
    values: Vec<u32>,
    blocked: Vec<bool>,
}

impl<'a> Shading<'a> {
    pub fn new(subject: Subject<'a>, distances: Option<&'a Distances>) -> Result<Self> {
        let [layers, rows, cols] = subject.extents();
        let (values, blocked) = (buffer(cols)?, buffer(cols)?);
        let mut shading =
            Self { subject, distances, farthest: 1, floor: 0, dearest: 0, values, blocked };
        let (mut open, mut free, mut least_paid) = (0, 0, u32::MAX);
        for row in 0..layers * rows {
            subject.read_row(row, &mut shading.values, &mut shading.blocked)?;
            for (&value, _) in shading.values.iter().zip(&shading.blocked).filter(|cell| !cell.1) {
                (open, free) = (open + 1, free + usize::from(value == 0));
                least_paid = least_paid.min(if value == 0 { u32::MAX } else { value });
                shading.dearest = shading.dearest.max(value);
            }
        }
        let cells = layers * rows * cols;
        if distances.is_some() {
            shading.farthest = (0..cells).filter_map(|at| shading.distance(at)).fold(1, u64::max);
        }
        // `S` and `G` are free whatever the floor costs, so a few free cells do not make the
        // floor, unless all else costs 1 and may well be walls.
        let only_markers = free <= (open / 100).max(2) && 4 * free < open;
        let may_be_walls = shading.dearest == 1 && open == cells && free > 0;
        if only_markers && !may_be_walls && subject.pay_for() == GridPayFor::Cells {
            shading.floor = least_paid;
        }
        Ok(shading)
    }

    pub fn row(&mut self, row: usize, colors: &mut [Rgb]) -> Result<()> {
        self.subject.read_row(row, &mut self.values, &mut self.blocked)?;
        let first = row * colors.len();
        for (col, color) in colors.iter_mut().enumerate() {
            let distance = self.distance(first + col);
            *color = if self.blocked[col] { BLACK } else { self.color(self.values[col], distance) };
        }
        Ok(())
    }

    /// Where layers are drawn as one, the nearest counts.
    fn distance(&self, index: usize) -> Option<u64> {
        let (distances, cells) = (self.distances?, self.subject.extents().iter().product());
        (index..distances.len()).step_by(cells).filter_map(|state| distances.get(state)).min()
    }

    fn color(&self, value: u32, distance: Option<u64>) -> Rgb {
        let heat = distance.map(|distance| heat(distance as f32 / self.farthest as f32));
        let region = rgb(REGIONS[value as usize % REGIONS.len()]);
        // Fourth roots, since one dear cell must not wash out the rest.
        let excess = |cost: u32| (cost as f32).sqrt().sqrt() - (self.floor as f32).sqrt().sqrt();
        let weight = match self.subject.pay_for() {
            GridPayFor::Borders => return heat.unwrap_or(region),
            // A tint for each direction shows the flow where cells are too small for arrows.
            GridPayFor::Arrows if value > 0 => return heat.unwrap_or(mix(FREE, region, 0.4)),
            _ if value > self.floor => excess(value) / excess(self.dearest).max(f32::EPSILON),
            _ => 0.0,
        };
        heat.map_or_else(|| mix(FREE, DEAREST, weight), |heat| mix(heat, BLACK, 0.45 * weight))
    }
}
