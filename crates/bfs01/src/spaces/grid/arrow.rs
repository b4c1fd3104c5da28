//! What a cell holds when arrows are paid for.

/// The way out of a cell that is free under [`GridPayFor::Arrows`](crate::GridPayFor::Arrows).
/// The cell's value is the arrow's [`value`](Self::value), or 0 if it has none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Arrow {
    /// `>`
    Right = 1,
    /// `<`
    Left = 2,
    /// `v`
    Down = 3,
    /// `^`
    Up = 4,
}

impl Arrow {
    pub(super) const ALL: [Self; 4] = [Self::Right, Self::Left, Self::Down, Self::Up];

    /// The arrow that `^`, `>`, `v` or `<` draws.
    pub fn from_symbol(symbol: char) -> Option<Self> {
        Self::ALL.into_iter().find(|arrow| arrow.symbol() == symbol)
    }

    /// The arrow that a cell of this value holds.
    pub fn from_value(value: u32) -> Option<Self> {
        Self::ALL.into_iter().find(|arrow| u32::from(arrow.value()) == value)
    }

    /// `^`, `>`, `v` or `<`.
    pub fn symbol(self) -> char {
        ['>', '<', 'v', '^'][self as usize - 1]
    }

    /// The value of a cell that holds the arrow: 1 to 4, as LeetCode 1368 numbers them.
    pub fn value(self) -> u8 {
        self as u8
    }

    /// The rows down and the columns right of a step along the arrow.
    pub fn offset(self) -> (i32, i32) {
        [(0, 1), (0, -1), (1, 0), (-1, 0)][self as usize - 1]
    }
}
