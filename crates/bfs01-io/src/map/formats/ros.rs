//! The YAML of a ROS map, which names a picture and says how `map_server` is to read it.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::path::Path;
use std::rc::Rc;

use serde_saphyr::options::{DuplicateKeyPolicy, NonFiniteFloatPolicy};
use serde_saphyr::{Spanned, from_str_with_options, options};

use super::{keyword, open_picture};
use crate::map::content::Content;
use crate::map::dataset::{Dataset, whole};
use crate::map::value::Occupancy::{Free, Occupied, Unknown};
use crate::map::value::{Pixel, Value};
use crate::map::{Map, MapReader};
use crate::text::{Line, Text};
use crate::{Error, Result, number};

const MAX_BYTES: u64 = 64 << 10;
/// The grey in which `map_saver` writes unknown cells.
const UNKNOWN_GREY: Option<[u8; 3]> = Some([205; 3]);

pub(super) fn recognizes(head: &[Line<'_>]) -> bool {
    let settings = ["image", "resolution", "origin", "negate", "occupied_thresh", "free_thresh"];
    head.iter().any(|line| line.text.contains(':') && settings.contains(&&*keyword(line.text).0))
}

pub(super) fn read(text: &mut Text, dataset: &mut Dataset, reader: &MapReader) -> Result<Map> {
    text.skip_title(|line| line.contains(':') || line.starts_with(['#', '%', '-']))?;
    let settings = Settings::read(text)?;
    let ([free], [occupied]) =
        (settings.numbers("free_thresh")?, settings.numbers("occupied_thresh")?);
    let negate = ["0", "1", "false", "true", "0.0", "1.0"];
    let negate = matches!(settings.choice("negate", &negate)?, "1" | "true" | "1.0");
    let mode = settings.choice("mode", &["trinary", "scale", "raw"])?;
    let ([resolution], [x, y, yaw]) =
        (settings.numbers("resolution")?, settings.numbers("origin")?);
    if resolution < 0.0 {
        return Err(Error::new("the resolution is negative"));
    }

    let unknown_is_free = Rc::new(Cell::new(false));
    let found = unknown_is_free.clone();
    let occupancy = move |pixel: Pixel| {
        let shade = pixel.rgb.map(f64::from).iter().sum::<f64>() / 3.0;
        let white = f64::from(pixel.white);
        let share = if negate { shade } else { white - shade } / white;
        let percent = match mode {
            _ if pixel.alpha < pixel.white => f64::NAN,
            "raw" => (shade / white * 255.0).round(),
            _ if share > occupied => 100.0,
            _ if share < free => 0.0,
            "scale" => ((share - free) / (occupied - free) * 100.0).round_ties_even(),
            _ => f64::NAN,
        };
        let is_lost = percent == 0.0 && mode == "trinary" && pixel.on_white().rgb() == UNKNOWN_GREY;
        found.set(found.get() || is_lost);
        match percent {
            0.0 => Value::Occupancy(Free),
            100.0 => Value::Occupancy(Occupied),
            0.0..100.0 => Value::Whole(percent as i128),
            _ => Value::Occupancy(Unknown),
        }
    };
    let content = Content::Occupancy { graded: mode != "trinary" };
    let ([image], _) = settings.scalars("image")?;
    let map = dataset.read(Path::new(&image), |picture| {
        open_picture(picture, reader)?.map(occupancy).read(reader, content, None)
    })?;
    if unknown_is_free.get() {
        dataset.warn(format!(
            "grey 205, which map_saver writes for unknown, reads as free under free_thresh {free}; \
             0.196 keeps it unknown"
        ));
    }
    // The origin is the bottom left corner, and the map is turned about it. `map_saver` writes a
    // yaw of `-nan` for a map that has no orientation.
    let (sin, cos) = if yaw.is_nan() { (0.0, 1.0) } else { yaw.sin_cos() };
    let (sin, cos, rows) = (sin * resolution, cos * resolution, map.grid.shape()[0] as f64);
    dataset.transform = Some([x - sin * rows, cos, sin, y + cos * rows, sin, -cos]);
    Ok(Map { format: "ROS map", ..map })
}

/// The value under each top-level key, and its line.
struct Settings(BTreeMap<String, Spanned<serde_json::Value>>);

impl Settings {
    fn read(text: &mut Text) -> Result<Self> {
        let lines_above = text.peek_lines(1)?.first().map_or(0, |line| line.number - 1);
        let yaml = "\n".repeat(lines_above as usize) + &whole(text, MAX_BYTES)?;
        let options = options! {
            duplicate_keys: DuplicateKeyPolicy::LastWins,
            non_finite_float_policy: NonFiniteFloatPolicy::AsString,
            with_snippet: false,
        };
        let settings: BTreeMap<String, _> =
            from_str_with_options(&yaml, options).map_err(|fault| {
                let (message, place) = (fault.to_string(), fault.location());
                let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
                let error = Error::new(format!("bad YAML: {cause}"));
                place.into_iter().fold(error, |error, at| error.at(at.line(), at.column() as usize))
            })?;
        Ok(Self(settings.into_iter().map(|(key, value)| (key.to_lowercase(), value)).collect()))
    }

    fn scalars<const N: usize>(&self, key: &str) -> Result<([String; N], u64)> {
        let Spanned { value, referenced, .. } =
            self.0.get(key).ok_or_else(|| Error::new(format!("the ROS map lacks '{key}'")))?;
        let values = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
        let values: &[_; N] = values.try_into().map_err(|_| {
            let cause = format!("'{key}' has {} values in place of {N}", values.len());
            Error::new(cause).at_line(referenced.line())
        })?;
        let texts =
            values.each_ref().map(|value| value.as_str().map_or(value.to_string(), Into::into));
        Ok((texts, referenced.line()))
    }

    fn numbers<const N: usize>(&self, key: &str) -> Result<[f64; N]> {
        let ((texts, line), mut numbers) = (self.scalars::<N>(key)?, [0.0; N]);
        for (number, text) in numbers.iter_mut().zip(texts) {
            *number = number::real(&text.to_lowercase().replace(".nan", "nan"))
                .map_err(|error| error.at_line(line))?;
        }
        Ok(numbers)
    }

    /// One of some words, the first being the default.
    fn choice(&self, key: &str, words: &[&'static str]) -> Result<&'static str> {
        if !self.0.contains_key(key) {
            return Ok(words[0]);
        }
        let ([given], line) = self.scalars(key)?;
        let other =
            || Error::new(format!("'{key}' must be one of {}", words.join(", "))).at_line(line);
        words.iter().copied().find(|word| given.eq_ignore_ascii_case(word)).ok_or_else(other)
    }
}
