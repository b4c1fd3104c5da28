//! Hexagons in a rectangular array.

use std::fmt;
use std::str::FromStr;

use crate::{Error, Result};

/// How an array's cells stand as hexagons, each with six neighbours. Rows and columns count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Hex {
    /// The odd rows are shifted half a cell right.
    OddR,
    /// The even rows are shifted half a cell right.
    EvenR,
    /// The odd columns are shifted half a cell down.
    OddQ,
    /// The even columns are shifted half a cell down.
    EvenQ,
    /// Each row is half a cell right of the one above, as on a Hex board.
    Axial,
}

impl Hex {
    /// Every layout.
    pub const ALL: &[Self] = &[Self::OddR, Self::EvenR, Self::OddQ, Self::EvenQ, Self::Axial];

    /// The usual name, such as `odd-r`, which [`str::parse`] reads.
    pub fn name(self) -> &'static str {
        match self {
            Self::OddR => "odd-r",
            Self::EvenR => "even-r",
            Self::OddQ => "odd-q",
            Self::EvenQ => "even-q",
            Self::Axial => "axial",
        }
    }

    /// Whether rows (0) or columns (1) are shifted, and whether those are the odd ones.
    pub(crate) fn shifted(self) -> Option<(usize, bool)> {
        match self {
            Self::OddR => Some((0, true)),
            Self::EvenR => Some((0, false)),
            Self::OddQ => Some((1, true)),
            Self::EvenQ => Some((1, false)),
            Self::Axial => None,
        }
    }
}

impl fmt::Display for Hex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Hex {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        Self::ALL.iter().copied().find(|hex| hex.name() == name).ok_or_else(|| {
            let names: Vec<_> = Self::ALL.iter().map(|hex| hex.name()).collect();
            Error::invalid(format!("hex is one of {}, not {name:?}", names.join(", ")))
        })
    }
}
