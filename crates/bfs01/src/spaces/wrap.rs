//! Edges that join.

/// Which opposite edges of a [`Grid`](crate::Grid) or a [`Board`](crate::Board) join.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Wrap {
    /// No move crosses an edge.
    #[default]
    None,
    /// The first row follows the last.
    Rows,
    /// The first column follows the last.
    Cols,
    /// Both: a torus.
    Both,
}

impl Wrap {
    /// From a choice for each axis.
    pub fn new(rows: bool, cols: bool) -> Self {
        match (rows, cols) {
            (false, false) => Self::None,
            (true, false) => Self::Rows,
            (false, true) => Self::Cols,
            (true, true) => Self::Both,
        }
    }

    /// Whether the first row follows the last.
    pub fn rows(self) -> bool {
        matches!(self, Self::Rows | Self::Both)
    }

    /// Whether the first column follows the last.
    pub fn cols(self) -> bool {
        matches!(self, Self::Cols | Self::Both)
    }
}

/// Where a move of `by` from `at` lands on an axis of `extent` cells, unless it falls off.
#[inline(always)]
pub(super) fn along(at: u32, by: i64, extent: usize, wraps: bool) -> Option<u32> {
    let to = i64::from(at) + by;
    match (to as u64) < extent as u64 {
        true => Some(to as u32),
        false => wraps.then(|| to.rem_euclid(extent as i64) as u32),
    }
}
