//! The YAML of a ROS map, which names a picture and says how to read it.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::Path;

use yaml_rust2::parser::{Event, Parser};

use super::{keyword, open_picture};
use crate::map::content::Content;
use crate::map::value::{Occupancy, Pixel, Value};
use crate::map::{Georeference, Map, MapReader};
use crate::text::{Line, Text};
use crate::{Error, Input, Result, number};

const MAX_BYTES: u64 = 64 << 10;

pub(super) fn recognizes(head: &[Line<'_>]) -> bool {
    head.iter().any(|line| is_setting(line.text))
}

fn is_setting(line: &str) -> bool {
    let settings = ["image", "resolution", "origin", "negate", "occupied_thresh", "free_thresh"];
    line.contains(':') && settings.contains(&keyword(line).0.as_str())
}

pub(super) fn read(text: &mut Text, sibling: &Input, reader: &MapReader) -> Result<Map> {
    text.skip_title(|line| line.contains(':') || line.starts_with(['#', '%', '-']))?;
    let settings = Settings::read(text)?;
    let scale = Scale::new(&settings)?;
    let [resolution] = settings.numbers("resolution")?;
    if resolution < 0.0 {
        return Err(Error::new("the resolution is negative"));
    }
    let [x, y, yaw] = settings.numbers("origin")?;

    let picture = sibling.beside(Path::new(settings.text("image")?));
    let name = picture.name().to_owned();
    let in_picture = |error: Error| error.in_file(&name);
    let pixels = open_picture(picture.open()?, reader).map_err(in_picture)?;
    let (rows, cols) = (pixels.shape[0], pixels.shape[1]);

    // The origin is the bottom left corner, and the map is turned about it.
    let (sin, cos) = (yaw.sin() * resolution, yaw.cos() * resolution);
    let transform = [x - sin * rows as f64, cos, sin, y + cos * rows as f64, sin, -cos];
    let georeference = Some(Georeference::new(transform, rows, cols)?);
    let map = pixels
        .map(move |pixel| Value::Occupancy(scale.occupancy(pixel)))
        .read(reader, Content::Occupancy);
    Ok(Map { format: "ROS map", georeference, ..map.map_err(in_picture)? })
}

/// From grey to occupancy.
struct Scale {
    negate: bool,
    /// The grey level is itself a percentage.
    raw: bool,
    free: f64,
    occupied: f64,
}

impl Scale {
    fn new(settings: &Settings) -> Result<Self> {
        let ([free], [occupied]) =
            (settings.numbers("free_thresh")?, settings.numbers("occupied_thresh")?);
        let negate = settings.choice(
            "negate",
            &[
                ("0", false),
                ("1", true),
                ("false", false),
                ("true", true),
                ("0.0", false),
                ("1.0", true),
            ],
        )?;
        let raw =
            settings.choice("mode", &[("trinary", false), ("scale", false), ("raw", true)])?;
        Ok(Self { negate, raw, free, occupied })
    }

    fn occupancy(&self, pixel: Pixel) -> Occupancy {
        let (grey, white) =
            (pixel.rgb.map(f64::from).iter().sum::<f64>() / 3.0, f64::from(pixel.white));
        let share = match (self.raw, self.negate) {
            (true, _) => (grey / white * 255.0).round() / 100.0,
            (false, true) => grey / white,
            (false, false) => (white - grey) / white,
        };
        match share {
            _ if pixel.alpha < pixel.white || share > 1.0 => Occupancy::Unknown,
            _ if share > self.occupied => Occupancy::Occupied,
            _ if share < self.free => Occupancy::Free,
            _ => Occupancy::Unknown,
        }
    }
}

/// The scalars under each top-level key, and the key's line.
struct Settings(BTreeMap<String, (Vec<String>, u64)>);

impl Settings {
    /// Walks the parser's events, so that aliases are never expanded and nesting costs no stack.
    fn read(text: &mut Text) -> Result<Self> {
        let lines_above = text.peek_lines(1)?.first().map_or(0, |line| line.number - 1);
        let mut yaml = Vec::new();
        if text.take(MAX_BYTES + 1).read_to_end(&mut yaml)? as u64 > MAX_BYTES {
            return Err(Error::limit(format!("a ROS map's YAML is limited to {MAX_BYTES} bytes")));
        }
        let yaml = String::from_utf8_lossy(&yaml);
        let mut parser = Parser::new_from_str(&yaml);
        let mut settings = BTreeMap::new();
        let (mut depth, mut key, mut scalars) = (0, None, Vec::new());
        loop {
            let (event, place) = parser.next_token().map_err(|fault| {
                let place = fault.marker();
                Error::new(format!("bad YAML: {}", fault.info()))
                    .at(lines_above + place.line() as u64, place.col() + 1)
            })?;
            match event {
                Event::StreamEnd => return Ok(Self(settings)),
                Event::Scalar(name, ..) if depth == 1 && key.is_none() => {
                    key = Some((name.to_ascii_lowercase(), lines_above + place.line() as u64));
                    continue;
                }
                Event::Scalar(scalar, ..) => scalars.push(scalar),
                Event::SequenceStart(..) | Event::MappingStart(..) => depth += 1,
                Event::SequenceEnd | Event::MappingEnd => depth -= 1,
                _ => {}
            }
            if depth == 1
                && let Some((name, line)) = key.take()
            {
                settings.insert(name, (std::mem::take(&mut scalars), line));
            }
        }
    }

    fn scalars<const N: usize>(&self, key: &str) -> Result<(&[String; N], u64)> {
        let (scalars, line) =
            self.0.get(key).ok_or_else(|| Error::new(format!("the ROS map lacks '{key}'")))?;
        let miscount = |_| {
            Error::new(format!("'{key}' has {} values in place of {N}", scalars.len()))
                .at_line(*line)
        };
        Ok((scalars[..].try_into().map_err(miscount)?, *line))
    }

    fn text(&self, key: &str) -> Result<&str> {
        self.scalars(key).map(|([text], _)| text.as_str())
    }

    fn numbers<const N: usize>(&self, key: &str) -> Result<[f64; N]> {
        let (scalars, line) = self.scalars::<N>(key)?;
        let mut numbers = [0.0; N];
        for (number, scalar) in numbers.iter_mut().zip(scalars) {
            *number = number::real(scalar).map_err(|error| error.at_line(line))?;
        }
        Ok(numbers)
    }

    /// One of some words, the first being the default.
    fn choice(&self, key: &str, choices: &[(&str, bool)]) -> Result<bool> {
        if !self.0.contains_key(key) {
            return Ok(choices[0].1);
        }
        let ([word], line) = self.scalars(key)?;
        let chosen = choices.iter().find(|(choice, _)| word.eq_ignore_ascii_case(choice));
        chosen.map(|&(_, meaning)| meaning).ok_or_else(|| {
            let words: Vec<_> = choices.iter().map(|&(word, _)| word).collect();
            Error::new(format!("'{key}' must be one of {}", words.join(", "))).at_line(line)
        })
    }
}
