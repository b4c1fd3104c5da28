//! Cost rules, and the keys by which they pick cells.

use std::fmt;
use std::str::FromStr;

use super::value::{Occupancy, Value};
use crate::{Error, Result, number};

/// Gives a cost to every cell that holds a key, or blocks those cells.
///
/// | Key | Picks |
/// |---|---|
/// | `#`, `~`, `space` | a character |
/// | `4`, `0.5`, `20..29`, `100..`, `..-1` | a value or grey level, or a range with both its ends |
/// | `#ff8800`, `#f80`, `black`, `white` | a colour |
/// | `dark`, `light` | the pixels on one side of the threshold |
/// | `free`, `occupied`, `unknown` | the cells of a ROS map |
/// | `nodata` | NoData, NaN and null |
/// | `other` | whatever no rule picks, except markers and `nodata` |
///
/// Where several rules pick a cell, the narrowest counts.
///
/// ```
/// use bfs01_io::map::CostRule;
///
/// assert_eq!("20..29=blocked".parse::<CostRule>()?, CostRule::new("20..29", None)?);
/// # Ok::<(), bfs01_io::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct CostRule {
    pub(super) key: Key,
    pub(super) cost: Option<u32>,
}

impl CostRule {
    /// A rule for `key`. A cost of `None` blocks the cells.
    pub fn new(key: &str, cost: Option<u32>) -> Result<Self> {
        Ok(Self { key: key.parse()?, cost })
    }
}

/// Parses `KEY=COST`, where the cost is a number or `blocked`.
impl FromStr for CostRule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        // The last sign, since `=` can be a key too.
        let Some((key, cost)) = text.rsplit_once('=') else {
            return Err(Error::new("expected KEY=COST, such as '#=5' or 20..29=blocked"));
        };
        let number =
            (!cost.trim().eq_ignore_ascii_case("blocked")).then(|| number::cost(cost.trim()));
        let cost = number.transpose().map_err(|error| {
            Error::new(format!("{}; a cost is a whole number or 'blocked'", error.cause()))
        })?;
        Self::new(key, cost)
    }
}

impl fmt::Display for CostRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.cost {
            Some(cost) => write!(f, "{}={cost}", self.key),
            None => write!(f, "{}=blocked", self.key),
        }
    }
}

/// A set of values, as a user names it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Key {
    Char(char),
    Range(f64, f64),
    Color([u8; 3]),
    Dark,
    Light,
    Occupancy(Occupancy),
    NoData,
    Other,
}

impl Key {
    /// Whether the key names `value`. `other` names nothing by itself.
    pub fn picks(self, value: Value, threshold: u8) -> bool {
        match self {
            Self::Char(c) => value == Value::Char(c),
            Self::Range(low, high) => value.is_within(low, high),
            Self::Color(rgb) => value.rgb() == Some(rgb),
            Self::Dark => value.brightness().is_some_and(|level| level < threshold),
            Self::Light => value.brightness().is_some_and(|level| level >= threshold),
            Self::Occupancy(state) => value == Value::Occupancy(state),
            Self::NoData => matches!(value, Value::NoData | Value::Missing),
            Self::Other => false,
        }
    }

    /// Ranks keys by how much they pick.
    pub fn breadth(self) -> f64 {
        match self {
            Self::Range(low, high) if low < high => (high - low).min(f64::MAX),
            Self::Dark | Self::Light | Self::Other => f64::INFINITY,
            _ => 0.0,
        }
    }
}

impl FromStr for Key {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut chars = text.chars();
        if let (Some(c), None) = (chars.next(), chars.next())
            && !c.is_ascii_digit()
        {
            return Ok(Self::Char(c));
        }
        let word = text.trim().to_ascii_lowercase();
        let named = NAMES.iter().find(|(name, _)| *name == word).map(|&(_, key)| key);
        match named.or_else(|| color(&word)).or_else(|| range(&word)) {
            Some(Self::Range(low, high)) if low > high => {
                Err(Error::new(format!("the range {word} is empty: put its lower end first")))
            }
            Some(key) => Ok(key),
            None => Err(Error::new(format!(
                "'{text}' is not a key: use one character, a number, a range such as 20..29, \
                 a colour such as #ff8800, or one of space, dark, light, free, occupied, \
                 unknown, nodata and other"
            ))),
        }
    }
}

const NAMES: [(&str, Key); 11] = [
    ("space", Key::Char(' ')),
    ("black", Key::Color([0; 3])),
    ("white", Key::Color([255; 3])),
    ("dark", Key::Dark),
    ("light", Key::Light),
    ("free", Key::Occupancy(Occupancy::Free)),
    ("occupied", Key::Occupancy(Occupancy::Occupied)),
    ("unknown", Key::Occupancy(Occupancy::Unknown)),
    ("nodata", Key::NoData),
    ("nan", Key::NoData),
    ("other", Key::Other),
];

fn color(text: &str) -> Option<Key> {
    let digits = text.strip_prefix('#')?.chars().map(|c| c.to_digit(16).map(|digit| digit as u8));
    match digits.collect::<Option<Vec<u8>>>()?[..] {
        [red, green, blue] => Some(Key::Color([red * 17, green * 17, blue * 17])),
        [r1, r0, g1, g0, b1, b0] => Some(Key::Color([r1 * 16 + r0, g1 * 16 + g0, b1 * 16 + b0])),
        _ => None,
    }
}

fn range(text: &str) -> Option<Key> {
    let end = |text: &str| number::real(text).ok().filter(|end| !end.is_nan());
    match text.split_once("..").unwrap_or((text, text)) {
        ("", high) => Some(Key::Range(f64::NEG_INFINITY, end(high)?)),
        (low, "") => Some(Key::Range(end(low)?, f64::INFINITY)),
        (low, high) => Some(Key::Range(end(low)?, end(high)?)),
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Char(c) => Value::Char(c).fmt(f),
            Self::Range(low, high) => match (Value::from_f64(low), Value::from_f64(high)) {
                (from, to) if from == to => from.fmt(f),
                (from, _) if high.is_infinite() => write!(f, "{from}.."),
                (_, to) if low.is_infinite() => write!(f, "..{to}"),
                (from, to) => write!(f, "{from}..{to}"),
            },
            Self::Color(rgb) => Value::Color(rgb).fmt(f),
            key => {
                f.write_str(NAMES.iter().find(|named| named.1 == key).map_or("", |named| named.0))
            }
        }
    }
}
