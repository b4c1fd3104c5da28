//! The quick parser, for rows of plain numbers. Nearly all of a large graph file is made of them.
//!
//! It gives up at anything else. The careful parser then takes that one row, and alone finds faults.

use super::edges::Edges;
use super::schema::{Dialect, Nodes, Schema};
use super::value::Value;

const MAX_PLAIN_WIDTH: usize = 8;
const ZEROS: u64 = u64::from_ne_bytes([b'0'; 8]);

impl Schema {
    pub(super) fn may_be_plain(&self) -> bool {
        self.width <= MAX_PLAIN_WIDTH
            && !matches!(self.value, Value::Scaled(..))
            && !matches!(&self.value, Value::PaidIf(_, condition) if !condition.is_numeric())
    }

    /// Takes rows from `text` for as long as they are plain, and says how many bytes that was.
    /// `edges` has room for them.
    pub(super) fn take_plain_rows(&self, text: &[u8], edges: &mut Edges) -> usize {
        let (lowest, highest) = match &self.nodes {
            Nodes::Numbered(ids) => ids.clone().into_inner(),
            Nodes::Named | Nodes::Floats => (0, u32::MAX),
        };
        let marks = self.separator.bytes();
        let mut numbers = [0; MAX_PLAIN_WIDTH];
        let mut rest = text;
        while let Some(after) = self.plain_row(rest, marks, &mut numbers) {
            let (from, to) = (numbers[self.from], numbers[self.to]);
            if from.min(to) < lowest || from.max(to) > highest {
                break;
            }
            edges.from.push(from);
            edges.to.push(to);
            match &self.value {
                Value::Nowhere | Value::Scaled(..) => {}
                Value::Weight(column) | Value::Line(column) => edges.values.push(numbers[*column]),
                Value::PaidIf(column, condition) => {
                    edges.values.push(condition.holds_for_number(numbers[*column]).into());
                }
            }
            if let Some(column) = self.length {
                edges.lengths.push(numbers[column].into());
            }
            rest = after;
        }
        text.len() - rest.len()
    }

    /// Reads one row of plain numbers with one of `marks` between each two, and gives what follows.
    #[inline(always)]
    fn plain_row<'a>(
        &self,
        mut text: &'a [u8],
        marks: [u8; 2],
        numbers: &mut [u32],
    ) -> Option<&'a [u8]> {
        let mut numbers = &mut numbers[..self.width];
        if self.dialect == Dialect::Dimacs {
            text = text.strip_prefix(b"a ")?;
            numbers = &mut numbers[1..];
        }
        let (last, others) = numbers.split_last_mut()?;
        for slot in others {
            let (number, length, after) = leading_number(text)?;
            if after != marks[0] && after != marks[1] {
                return None;
            }
            (*slot, text) = (number, &text[length + 1..]);
        }
        let (number, length, after) = leading_number(text)?;
        *last = number;
        match after {
            b'\n' => Some(&text[length + 1..]),
            // Many programs write whole weights as `1.0`. A name is not changed so.
            b'.' if self.ends_in_weight() => text[length..].strip_prefix(b".0\n"),
            _ => None,
        }
    }

    fn ends_in_weight(&self) -> bool {
        matches!(self.value, Value::Weight(column) if column + 1 == self.width)
    }
}

/// The number that `bytes` starts with, its length, and the byte after it, eight bytes at a time.
///
/// `None` unless it is the number's one plain spelling (no sign, no leading zero) and below 2^31.
/// Also `None` within eight bytes of the end, which the caller leaves to the careful parser.
#[inline(always)]
fn leading_number(bytes: &[u8]) -> Option<(u32, usize, u8)> {
    let word = u64::from_le_bytes(*bytes.first_chunk()?) ^ ZEROS;
    // A digit is now 0 to 9, and adding 0x76 sets the top bit of any other byte. A carry can only
    // spoil the bytes after the first of those.
    let others = (word.wrapping_add(0x7676_7676_7676_7676) | word) & 0x8080_8080_8080_8080;
    let mut length = others.trailing_zeros() as usize / 8;
    // One test rather than two: a weight of 0 or 1 would make the first unpredictable.
    let plain_lengths = if bytes[0] == b'0' { 1 } else { 8 };
    if length.wrapping_sub(1) >= plain_lengths {
        return None;
    }
    let mut value = eight_digits(word << (64 - 8 * length));
    if length == 8 {
        while let digit @ b'0'..=b'9' = *bytes.get(length)? {
            value = value * 10 + u64::from(digit - b'0');
            length += 1;
            if value >= 1 << 31 {
                return None;
            }
        }
    }
    Some((value as u32, length, bytes[length]))
}

/// Joins neighbouring digits into pairs, then fours, then all eight. The lowest byte leads.
#[inline(always)]
fn eight_digits(digits: u64) -> u64 {
    let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
    fours.wrapping_mul(10_000 << 32 | 1) >> 32
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::leading_number;

    proptest! {
        #[test]
        fn agrees_with_the_standard_library(digits in "[0-9]{0,12}", after in "[^0-9].{8}") {
            let plain = digits.parse::<i32>().ok().filter(|number| number.to_string() == digits);
            let expected = plain.map(|number| (number as u32, digits.len(), after.as_bytes()[0]));
            prop_assert_eq!(leading_number((digits + &after).as_bytes()), expected);
        }
    }
}
