//! Pixels, and shapes with smooth edges on them.

use std::io::{self, Write};

use super::colors::{Rgb, mix};

#[derive(Clone, Copy)]
pub(super) struct Point {
    pub x: f32,
    pub y: f32,
}

#[derive(Clone, Copy)]
pub(super) enum Shape {
    /// A line with round ends, or a disc if they coincide.
    Stroke {
        from: Point,
        to: Point,
        radius: f32,
    },
    Square {
        center: Point,
        radius: f32,
    },
}

impl Shape {
    /// How far inside the shape a point lies; negative outside.
    fn depth(self, x: f32, y: f32) -> f32 {
        match self {
            Self::Stroke { from, to, radius } => {
                let (x, y, dx, dy) = (x - from.x, y - from.y, to.x - from.x, to.y - from.y);
                let along = ((x * dx + y * dy) / (dx * dx + dy * dy).max(f32::MIN_POSITIVE))
                    .clamp(0.0, 1.0);
                radius - ((x - along * dx).powi(2) + (y - along * dy).powi(2)).sqrt()
            }
            Self::Square { center, radius } => {
                radius - (x - center.x).abs().max((y - center.y).abs())
            }
        }
    }
}

pub(super) struct Canvas {
    width: usize,
    height: usize,
    pixels: Vec<Rgb>,
}

impl Canvas {
    pub fn new((width, height): (usize, usize), background: Rgb) -> Self {
        Self { width, height, pixels: vec![background; width * height] }
    }

    pub fn set(&mut self, x: usize, y: usize, color: Rgb) {
        self.pixels[y * self.width + x] = color;
    }

    /// Paints the union of some shapes, so that no seam shows where they overlap.
    pub fn paint(&mut self, shapes: impl IntoIterator<Item = Shape>, color: Rgb) {
        let mut coverage = vec![0_u8; self.pixels.len()];
        for shape in shapes {
            let (a, b, radius) = match shape {
                Shape::Stroke { from, to, radius } => (from, to, radius),
                Shape::Square { center, radius } => (center, center, radius),
            };
            let span = |a: f32, b: f32, len: usize| {
                (a.min(b) - radius) as usize..((a.max(b) + radius + 1.0) as usize).min(len)
            };
            for y in span(a.y, b.y, self.height) {
                for x in span(a.x, b.x, self.width) {
                    let share = shape.depth(x as f32 + 0.5, y as f32 + 0.5) + 0.5;
                    let covered = &mut coverage[y * self.width + x];
                    *covered = (*covered).max((share * 255.0) as u8);
                }
            }
        }
        for (pixel, covered) in
            self.pixels.iter_mut().zip(coverage).filter(|(_, covered)| *covered > 0)
        {
            *pixel = mix(*pixel, color, f32::from(covered) / 255.0);
        }
    }

    pub fn write_png(&self, out: impl Write) -> io::Result<()> {
        let mut encoder = png::Encoder::new(out, self.width as u32, self.height as u32);
        encoder.set_color(png::ColorType::Rgb);
        let written = encoder.write_header().and_then(|mut writer| {
            writer.write_image_data(self.pixels.as_flattened())?;
            writer.finish()
        });
        written.map_err(|error| match error {
            png::EncodingError::IoError(error) => error,
            error => io::Error::other(error),
        })
    }
}
