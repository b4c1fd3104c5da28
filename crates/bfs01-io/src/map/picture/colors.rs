//! The colour of each cell.

use bfs01::{Distances, Grid, GridPayFor};

use crate::Result;
use crate::map::memory::buffer;

pub(super) type Rgb = [u8; 3];

pub(super) const WHITE: Rgb = [255, 255, 255];
pub(super) const BLACK: Rgb = [17, 19, 24];
pub(super) const GAP: Rgb = [160, 164, 172];
pub(super) const PATH: Rgb = [222, 60, 22];
pub(super) const PAID: Rgb = [255, 214, 51];
const FREE: Rgb = [248, 246, 240];
const DEAREST: Rgb = [84, 94, 112];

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

/// Colours a grid row by row.
pub(super) struct Shading<'a> {
    grid: &'a Grid,
    distances: Option<&'a Distances>,
    farthest: f32,
    /// The range of the costs, as fourth roots: one dear cell must not wash out the rest.
    cheapest: f32,
    dearest: f32,
    values: Vec<u32>,
    blocked: Vec<bool>,
    colors: Vec<Rgb>,
}

impl<'a> Shading<'a> {
    pub fn new(grid: &'a Grid, distances: Option<&'a Distances>) -> Result<Self> {
        let cols = grid.shape()[grid.shape().len() - 1];
        let (mut values, mut blocked) = (buffer(cols)?, buffer::<bool>(cols)?);
        let (mut cheapest, mut dearest) = (u32::MAX, 0);
        for row in 0..grid.len() / cols {
            grid.read_row(row, &mut values, &mut blocked);
            for (&value, _) in values.iter().zip(&blocked).filter(|(_, blocked)| !**blocked) {
                (cheapest, dearest) = (cheapest.min(value), dearest.max(value));
            }
        }
        let farthest = distances.and_then(|distances| distances.iter().flatten().max());
        Ok(Self {
            grid,
            distances,
            farthest: farthest.unwrap_or(0).max(1) as f32,
            // Where every cell costs 1, they are walls. Where all cost the same and more, ground.
            cheapest: if dearest > 1 { fourth_root(cheapest) } else { 0.0 },
            dearest: fourth_root(dearest),
            values,
            blocked,
            colors: buffer(cols)?,
        })
    }

    pub fn row(&mut self, row: usize) -> &[Rgb] {
        self.grid.read_row(row, &mut self.values, &mut self.blocked);
        let cols = self.colors.len();
        for col in 0..cols {
            let distance = self.distances.and_then(|distances| distances.get(row * cols + col));
            self.colors[col] =
                if self.blocked[col] { BLACK } else { self.color(self.values[col], distance) };
        }
        &self.colors
    }

    fn color(&self, value: u32, distance: Option<u64>) -> Rgb {
        let heat = distance.map(|distance| heat(distance as f32 / self.farthest));
        if self.grid.pay_for() == GridPayFor::Borders {
            return heat.unwrap_or(rgb(REGIONS[value as usize % REGIONS.len()]));
        }
        let weight =
            (fourth_root(value) - self.cheapest) / (self.dearest - self.cheapest).max(f32::EPSILON);
        match heat {
            Some(heat) => mix(heat, BLACK, 0.45 * weight),
            None => mix(FREE, DEAREST, weight),
        }
    }
}

fn fourth_root(cost: u32) -> f32 {
    (cost as f32).sqrt().sqrt()
}
