//! The kinds of content that maps have, and what their cells cost when no rule says otherwise.

use bfs01::Arrow;

use super::rule::Key;
use super::value::{Occupancy, Value};
use crate::Error;
use crate::Setting::{Costs, Number};
use crate::message::message;

/// What a format's cells are.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Content {
    /// Characters and numbers that a person typed.
    Typed(Markers),
    /// The characters of a Moving AI map.
    Terrain,
    Numbers,
    /// `lossy` pixels are too noisy for each colour to be a region.
    Pixels {
        lossy: bool,
    },
    /// A ROS map. A `graded` one has the percentages between free and occupied too.
    Occupancy {
        graded: bool,
    },
}

/// What `S`, `G` and `E` are where borders are paid for. Elsewhere they always are markers.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Markers {
    /// Markers that stand on this value.
    On(Value),
    /// Markers, each a region of its own.
    Alone,
    /// Letters like any other.
    Letters,
}

impl Markers {
    /// Decides from the characters of a map: with no floor, and other capitals around them, the
    /// three letters are names of regions.
    pub fn among(cells: impl Iterator<Item = char> + Clone) -> Self {
        let has = |wanted: fn(char) -> bool| cells.clone().any(wanted);
        if has(|c| c == '.' || c == ' ') {
            Self::On(Value::Char('.'))
        } else if has(|c| c == '0') {
            Self::On(Value::Whole(0))
        } else if has(|c| c.is_uppercase() && !is_marker(c)) {
            Self::Letters
        } else {
            Self::Alone
        }
    }
}

pub(super) fn is_marker(c: char) -> bool {
    matches!(c, 'S' | 'G' | 'E')
}

impl Content {
    /// Whether `key` could pick a cell of such a map.
    pub fn has(self, key: Key) -> bool {
        match key {
            Key::Char(_) => matches!(self, Self::Typed(_) | Self::Terrain),
            Key::Range(..) => self != Self::Occupancy { graded: false },
            Key::Color(_) | Key::Dark | Key::Light => matches!(self, Self::Pixels { .. }),
            Key::Occupancy(_) => matches!(self, Self::Occupancy { .. }),
            Key::NoData => matches!(self, Self::Typed(_) | Self::Numbers),
            Key::Other => true,
        }
    }

    /// The keys of such a map, in words.
    pub fn keys(self) -> &'static str {
        match self {
            Self::Typed(_) => "characters, values and ranges",
            Self::Terrain => "characters",
            Self::Numbers => "values, ranges and nodata",
            Self::Pixels { .. } => "colours such as #ff8800, grey levels, dark and light",
            Self::Occupancy { .. } => "free, occupied and unknown",
        }
    }

    /// The cost that the format gives to a character or an occupancy, with the key for it.
    pub fn convention(self, value: Value) -> Option<(Key, u32)> {
        match (self, value) {
            (Self::Terrain, Value::Char(c)) => {
                Some((Key::Char(c), (!matches!(c, '.' | 'G' | 'S')).into()))
            }
            (Self::Terrain, Value::Whole(digit)) => {
                Some((Key::Range(digit as f64, digit as f64), 1))
            }
            (_, Value::Char(c @ ('.' | ' '))) => Some((Key::Char(c), 0)),
            (_, Value::Char('#')) => Some((Key::Char('#'), 1)),
            (_, Value::Occupancy(Occupancy::Free)) => Some((Key::Occupancy(Occupancy::Free), 0)),
            (Self::Occupancy { graded }, Value::Occupancy(state)) => {
                Some((Key::Occupancy(state), if graded { 100 } else { 1 }))
            }
            _ => None,
        }
    }
}

/// The arrow that a cell holds. The numbers are those of LeetCode 1368.
pub(super) fn arrow(value: Value) -> Option<Arrow> {
    match value {
        Value::Char('>' | '→' | 'R') | Value::Whole(1) => Some(Arrow::Right),
        Value::Char('<' | '←' | 'L') | Value::Whole(2) => Some(Arrow::Left),
        Value::Char('v' | 'V' | '↓' | 'D') | Value::Whole(3) => Some(Arrow::Down),
        Value::Char('^' | '↑' | 'U') | Value::Whole(4) => Some(Arrow::Up),
        _ => None,
    }
}

pub(super) fn no_arrow(value: Value) -> Error {
    let rule = |cost| Costs(vec![(value.to_string(), cost)]);
    Error::new(format!("'{value}' is not an arrow: those are > < v ^, R L D U and 1 2 3 4"))
        .with_remedy(message!(
            "block it with ",
            rule(None),
            ", or make it floor with ",
            rule(Some(0))
        ))
}

/// Says why `value` has no cost, and how to give it one.
pub(super) fn no_cost(value: Value) -> Error {
    let rule = |key: &str, cost| Costs(vec![(key.to_owned(), cost)]);
    let mut remedy =
        message!("give such cells a cost, or block them: ", rule(&value.to_string(), None));
    let cause = match (value, value.number()) {
        (Value::Char(c), _) => {
            remedy = message!("give it a cost with ", rule(&c.to_string(), Some(1)), "; ");
            remedy =
                remedy + rule("other", Some(1)) + " sets all that no other key names, # and . too";
            format!("unknown character {c:?}")
        }
        (_, None) => "NaN or null is not a cost".to_owned(),
        (_, Some(..0.0)) => format!("the cost {value} is negative"),
        (_, Some(4_294_967_295.0..)) => {
            format!("the cost {value} is above the largest, {}", u32::MAX)
        }
        _ => {
            let ranges = Costs(vec![("0..0.5".into(), Some(0)), ("other".into(), Some(1))]);
            remedy = message!("scale and round the values with ", Number("scale", 100.0));
            remedy = remedy + ", or give ranges a cost: " + ranges;
            format!("the cost {value} is not a whole number")
        }
    };
    Error::new(cause).with_remedy(remedy)
}
