//! What a cell of a map file holds, before it is given a cost.

use std::fmt;

/// The content of a cell. Two values are equal exactly if a person would call them the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Value {
    /// Any character but a digit.
    Char(char),
    Whole(i128),
    /// The bits of an `f64` that is not whole.
    Double(u64),
    /// The bits of an `f32` that is not whole. Widening it would part it from the key `0.1`.
    Single(u32),
    /// NaN or null: no number, although the file does not declare it to be NoData.
    Missing,
    NoData,
    Grey {
        level: u16,
        white: u16,
    },
    Color([u8; 3]),
    Occupancy(Occupancy),
}

/// What a robot knows of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Occupancy {
    Free,
    Occupied,
    Unknown,
}

impl Value {
    pub fn from_char(c: char) -> Self {
        c.to_digit(10).map_or(Self::Char(c), |digit| Self::Whole(digit.into()))
    }

    pub fn from_f64(number: f64) -> Self {
        if number.is_nan() {
            Self::Missing
        } else if number.abs() < 1e19 && number as i128 as f64 == number {
            Self::Whole(number as i128)
        } else {
            Self::Double(number.to_bits())
        }
    }

    pub fn from_f32(number: f32) -> Self {
        match Self::from_f64(number.into()) {
            Self::Double(_) => Self::Single(number.to_bits()),
            value => value,
        }
    }

    /// The number that this is: a grey level, or a ROS map's percentage, counts too.
    pub fn number(self) -> Option<f64> {
        match self {
            Self::Whole(number) => Some(number as f64),
            Self::Double(bits) => Some(f64::from_bits(bits)),
            Self::Single(bits) => Some(f32::from_bits(bits).into()),
            Self::Grey { level, .. } => Some(level.into()),
            Self::Occupancy(Occupancy::Free) => Some(0.0),
            Self::Occupancy(Occupancy::Occupied) => Some(100.0),
            _ => None,
        }
    }

    pub fn is_within(self, low: f64, high: f64) -> bool {
        match self {
            Self::Single(bits) => (low as f32..=high as f32).contains(&f32::from_bits(bits)),
            _ => self.number().is_some_and(|number| (low..=high).contains(&number)),
        }
    }

    /// This value, or NoData if GDAL takes it for the `declared` one: in a band of floats, a few
    /// steps of single precision make no difference.
    pub fn or_no_data(self, declared: Self, is_float: bool) -> Self {
        // The ends of f32 are a common choice, and writers round their 39 digits as they please.
        let is_near = |(a, b): (f64, f64)| {
            (a - b).abs() < 2.0 * f64::from(f32::EPSILON) * (a + b).abs()
                || a.min(b) >= 3.4e38
                || a.max(b) <= -3.4e38
        };
        let near = is_float && self.number().zip(declared.number()).is_some_and(is_near);
        if near || self == declared { Self::NoData } else { self }
    }

    pub fn rgb(self) -> Option<[u8; 3]> {
        match self {
            Self::Grey { level, white } => Some([to_byte(level.into(), white.into()); 3]),
            Self::Color(rgb) => Some(rgb),
            _ => None,
        }
    }

    /// How light a pixel looks, from 0 to 255 (the luma of ITU-R BT.601).
    pub fn brightness(self) -> Option<u8> {
        let [red, green, blue] = self.rgb()?.map(u64::from);
        Some(to_byte(299 * red + 587 * green + 114 * blue, 255_000))
    }
}

/// Writes the value as the key that names it.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Char(' ') => f.write_str("space"),
            Self::Char(c) => write!(f, "{c}"),
            Self::Whole(number) => write!(f, "{number}"),
            Self::Double(bits) => write!(f, "{:?}", f64::from_bits(bits)),
            Self::Single(bits) => write!(f, "{:?}", f32::from_bits(bits)),
            Self::Missing | Self::NoData => f.write_str("nodata"),
            Self::Grey { level, .. } => write!(f, "{level}"),
            Self::Color([red, green, blue]) => write!(f, "#{red:02x}{green:02x}{blue:02x}"),
            Self::Occupancy(state) => f.write_str(&format!("{state:?}").to_lowercase()),
        }
    }
}

/// A pixel as its file stores it, every channel running from 0 to `white`.
#[derive(Clone, Copy)]
pub(super) struct Pixel {
    pub rgb: [u16; 3],
    pub alpha: u16,
    pub white: u16,
}

impl Pixel {
    /// From grey, grey and alpha, RGB or RGBA.
    pub fn from_channels(channels: &[u16], white: u16) -> Self {
        let (rgb, alpha) = match *channels {
            [red, green, blue, ref alpha @ ..] => ([red, green, blue], alpha.first()),
            [grey, ref alpha @ ..] => ([grey; 3], alpha.first()),
            [] => ([0; 3], None),
        };
        let alpha = alpha.map_or(white, |&alpha| alpha.min(white));
        Self { rgb: rgb.map(|channel| channel.min(white)), alpha, white }
    }

    /// From the first `channels` samples of `bytes`: a byte each, or two (high first) past 255.
    pub fn from_bytes(bytes: [u8; 8], channels: usize, white: u16) -> Self {
        let samples: [u16; 4] = std::array::from_fn(|i| match white {
            ..=255 => bytes[i].into(),
            _ => u16::from_be_bytes([bytes[2 * i], bytes[2 * i + 1]]),
        });
        Self::from_channels(&samples[..channels], white)
    }

    /// The pixel as it looks on white paper.
    pub fn on_white(self) -> Value {
        let (alpha, white) = (u64::from(self.alpha), u64::from(self.white));
        let blend =
            |ink: u16| (u64::from(ink) * alpha + white * (white - alpha) + white / 2) / white;
        match self.rgb.map(blend) {
            [red, green, blue] if red == green && green == blue => {
                Value::Grey { level: red as u16, white: self.white }
            }
            rgb => Value::Color(rgb.map(|channel| to_byte(channel, white))),
        }
    }
}

/// Rescales `0..=full` to `0..=255`.
fn to_byte(level: u64, full: u64) -> u8 {
    ((level * 255 + full / 2) / full) as u8
}
