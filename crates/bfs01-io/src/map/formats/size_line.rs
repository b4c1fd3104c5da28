//! The line above a map that gives its size, as contest inputs have it.

use crate::Setting::{Named, Switch};
use crate::message::message;
use crate::text::Line;
use crate::{Error, Result, number};

/// Two numbers in either order, since judges disagree, or the side of a square.
#[derive(Clone, Copy)]
pub(super) struct SizeLine {
    line: u64,
    pub sides: [u64; 2],
    pub is_single: bool,
}

impl SizeLine {
    pub fn parse(line: Line<'_>) -> Option<Self> {
        let numbers = |separators: &'static str| {
            let words = line.text.split(move |c: char| c.is_whitespace() || separators.contains(c));
            let words = words.filter(|word| !word.is_empty()).take(3);
            words.map(|word| number::unsigned(word).ok()).collect::<Option<Vec<u64>>>()
        };
        // A comma is a separator, unless that gives too many numbers, as in `3,0;3,0`.
        let mut readings = [",;|\"", ";|\""].into_iter().filter_map(numbers);
        let (sides, is_single) = readings.find_map(|numbers| match numbers[..] {
            [side] => Some(([side; 2], true)),
            [first, second] => Some(([first, second], false)),
            _ => None,
        })?;
        Some(Self { line: line.number, sides, is_single })
    }

    /// The size on `line`, if the user says that there is one, or if `likely` does.
    pub fn find(
        line: Option<&Line<'_>>,
        declared: Option<bool>,
        likely: impl Fn(&Self) -> bool,
    ) -> Result<Option<Self>> {
        let Some(&line) = line else { return Ok(None) };
        match (declared, Self::parse(line)) {
            (Some(true), None) => Err(Error::new("expected a size such as '4 6'")
                .with_remedy(message!("drop ", Named("size_line")))
                .at_line(line.number)),
            (declared, size) => Ok(size.filter(|size| declared.unwrap_or_else(|| likely(size)))),
        }
    }

    pub fn fits(&self, shape: [usize; 2]) -> bool {
        let [rows, cols] = shape.map(|len| len as u64);
        self.sides == [rows, cols] || self.sides == [cols, rows]
    }

    /// Compares the size with the rows that followed it, and says how it was read.
    pub fn confirm(&self, shape: [usize; 2]) -> Result<String> {
        let ([first, second], [rows, cols]) = (self.sides, shape);
        if !self.fits(shape) {
            let cause = format!(
                "as a size, {first} x {second} fits the map neither way round: its height is {rows} and its width {cols}"
            );
            return Err(Error::new(cause).at_line(self.line).with_remedy(message!(
                "if the line is a row, pass ",
                Switch("size_line", false),
                "; a ragged row must be filled up"
            )));
        }
        let order = match first == rows as u64 {
            _ if rows == cols => "",
            true => ", height first",
            false => ", width first",
        };
        Ok(format!("line {} is the size{order}", self.line))
    }
}
