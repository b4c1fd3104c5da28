//! Pixels, and shapes with smooth edges on them.

use std::io::{self, Write};

use super::colors::{Rgb, mix};
use crate::Result;
use crate::map::memory::buffer;

/// Across and down, in pixels.
pub(super) type Point = (f32, f32);

#[derive(Clone, Copy)]
pub(super) enum Shape {
    /// A line with round ends, or a disc if they coincide.
    Stroke(Point, Point),
    Square(Point),
}

impl Shape {
    pub fn disc(center: Point) -> Self {
        Self::Stroke(center, center)
    }

    /// How far a point lies from the line or the middle, in the measure that gives the shape.
    fn distance(self, x: f32, y: f32) -> f32 {
        match self {
            Self::Stroke(from, to) => {
                let (x, y, dx, dy) = (x - from.0, y - from.1, to.0 - from.0, to.1 - from.1);
                let along = (x * dx + y * dy) / (dx * dx + dy * dy).max(f32::MIN_POSITIVE);
                let along = along.clamp(0.0, 1.0);
                ((x - along * dx).powi(2) + (y - along * dy).powi(2)).sqrt()
            }
            Self::Square(center) => (x - center.0).abs().max((y - center.1).abs()),
        }
    }
}

pub(super) struct Canvas {
    pub image: Pixels,
    /// How much of each pixel the shapes being painted cover.
    coverage: Vec<u8>,
}

impl Canvas {
    pub fn new((width, height): (usize, usize), background: Rgb) -> Result<Self> {
        let mut colors = buffer(width * height)?;
        colors.fill(background);
        Ok(Self { image: Pixels { width, colors }, coverage: buffer(width * height)? })
    }

    pub fn set(&mut self, x: usize, y: usize, color: Rgb) {
        self.image.colors[y * self.image.width + x] = color;
    }

    /// Paints the union of some shapes, so that no seam shows where they overlap.
    pub fn paint(&mut self, shapes: impl IntoIterator<Item = Shape>, radius: f32, color: Rgb) {
        let (width, height, mut touched) = (self.image.width, self.image.height(), 0);
        for shape in shapes {
            let (Shape::Stroke(a, b) | Shape::Square(a @ b)) = shape;
            let span = |a: f32, b: f32, len: usize| {
                (a.min(b) - radius) as usize..((a.max(b) + radius + 1.0) as usize).min(len)
            };
            for y in span(a.1, b.1, height) {
                touched = touched.max((y + 1) * width);
                for x in span(a.0, b.0, width) {
                    let share = radius - shape.distance(x as f32 + 0.5, y as f32 + 0.5) + 0.5;
                    let covered = &mut self.coverage[y * width + x];
                    *covered = (*covered).max((share * 255.0) as u8);
                }
            }
        }
        let pixels = self.image.colors.iter_mut().zip(&mut self.coverage[..touched]);
        for (pixel, covered) in pixels.filter(|(_, covered)| **covered > 0) {
            *pixel = mix(*pixel, color, f32::from(std::mem::take(covered)) / 255.0);
        }
    }
}

/// A finished [`Picture`](super::Picture).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pixels {
    width: usize,
    colors: Vec<Rgb>,
}

impl Pixels {
    /// The pixels in a row.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.colors.len() / self.width
    }

    /// A byte each of red, green and blue for every pixel, row by row from the top.
    pub fn rgb(&self) -> &[u8] {
        self.colors.as_flattened()
    }

    /// Takes out the bytes of [`rgb`](Self::rgb).
    pub fn into_rgb(self) -> Vec<u8> {
        self.colors.into_flattened()
    }

    /// Writes the pixels as a PNG.
    pub fn write_png(&self, out: impl Write) -> io::Result<()> {
        let mut encoder = png::Encoder::new(out, self.width as u32, self.height() as u32);
        encoder.set_color(png::ColorType::Rgb);
        let written = encoder.write_header().and_then(|mut writer| {
            let mut stream = writer.stream_writer_with_size(64 << 10)?;
            stream.write_all(self.rgb())?;
            stream.finish()?;
            writer.finish()
        });
        written.map_err(|error| match error {
            png::EncodingError::IoError(error) => error,
            error => io::Error::other(error),
        })
    }
}
