//! Plain numbers, eight bytes at a time. Nearly all of a large graph file is made of them.

const ZEROS: u64 = u64::from_ne_bytes([b'0'; 8]);

/// The number that `bytes` starts with, its length, and the byte after it.
///
/// `None` unless it is the number's one plain spelling (no sign, no leading zero) and below 2^31.
/// Also `None` within eight bytes of the end, which the caller leaves to the careful parser.
#[inline(always)]
pub(super) fn leading_number(bytes: &[u8]) -> Option<(u32, usize, u8)> {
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
