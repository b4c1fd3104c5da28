//! Numbers as people and spreadsheets write them.
//!
//! `1`, `+1`, `1.0`, `1,0` and `0.1e1` are all 1. Thousands may be grouped where that can mean only
//! one thing (`1,234,567`, `1.234,0`, `1 234`); `1,234` could be either, and is an error.
//! Whole numbers are read exactly, never through floating point.

use std::borrow::Cow;

use crate::escape::excerpt;
use crate::{Error, Result};

/// Reads a cost: a whole number from 0 to 2^32 - 1.
///
/// ```
/// use bfs01_io::number::cost;
///
/// assert_eq!(cost("1e3")?, 1000);
/// assert_eq!(cost("1e-9").unwrap_err().cause(), "'1e-9' is not a whole number");
/// # Ok::<(), bfs01_io::Error>(())
/// ```
pub fn cost(text: &str) -> Result<u32> {
    cost_with(text, Point::Decimal)
}

/// Reads a whole number from 0 to 2^64 - 1, such as a total or a count.
pub fn unsigned(text: &str) -> Result<u64> {
    let value = whole(text, Point::Decimal)?;
    let problem = if value < 0 { "is negative" } else { TOO_LARGE };
    u64::try_from(value).map_err(|_| fault(text, problem))
}

/// Reads a whole number that fits 64 bits with its sign.
pub fn integer(text: &str) -> Result<i64> {
    integer_with(text, Point::Decimal)
}

/// Reads any number, `nan` and `inf` included.
pub fn real(text: &str) -> Result<f64> {
    real_with(text, Point::Decimal)
}

/// Whether `text` is written as a finite number, even an ambiguous one.
pub(crate) fn is_numeral(text: &str) -> bool {
    let number = text.trim();
    let has_digit = number.contains(|c: char| c.is_ascii_digit());
    has_digit && (is_grouped(number, ',') || real(number).is_ok())
}

/// What the point in `1.000` means.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Point {
    Decimal,
    MayGroup,
}

const TOO_LARGE: &str = "does not fit 64 bits";
const NO_NUMBER: &str = "is not a number";
/// Marks that can only group thousands.
const GROUPERS: [char; 5] = [' ', '\u{a0}', '\u{202f}', '\'', '_'];

pub(crate) fn cost_with(text: &str, point: Point) -> Result<u32> {
    let value = whole(text, point)?;
    u32::try_from(value).map_err(|_| {
        if value < 0 {
            fault(text, "is negative").with_hint("a cost is 0 or more")
        } else {
            fault(text, "is above the largest cost, 4294967295").with_hint("use a coarser unit")
        }
    })
}

pub(crate) fn integer_with(text: &str, point: Point) -> Result<i64> {
    i64::try_from(whole(text, point)?).map_err(|_| fault(text, TOO_LARGE))
}

pub(crate) fn real_with(text: &str, point: Point) -> Result<f64> {
    let plain = plain_form(text, point)?;
    plain.parse().map_err(|_| fault(text, NO_NUMBER))
}

/// The exact value, or the end of `i128` that it lies beyond.
fn whole(text: &str, point: Point) -> Result<i128> {
    let bare = match text.trim_end_matches('0').strip_suffix('.') {
        Some(bare) if point == Point::Decimal => bare,
        _ => text,
    };
    if let Ok(value) = bare.parse::<i64>() {
        return Ok(value.into());
    }
    let plain = plain_form(text, point)?;
    // This checks the syntax, but lets `nan` and `inf` through.
    if plain.parse::<f64>().is_err() || !plain.contains(|c: char| c.is_ascii_digit()) {
        return Err(fault(text, NO_NUMBER));
    }
    let (mantissa, exponent) = plain.split_once(['e', 'E']).unwrap_or((&plain, "0"));
    let decimals = mantissa.split_once('.').map_or(0, |(_, part)| part.len());
    let digits: String = mantissa.chars().filter(char::is_ascii_digit).collect();
    let significant = digits.trim_end_matches('0');
    if significant.is_empty() {
        return Ok(0);
    }
    let exponent = exponent.parse::<f64>().unwrap_or_default();
    let zeros = exponent + (digits.len() - significant.len()) as f64 - decimals as f64;
    if zeros < 0.0 {
        return Err(fault(text, "is not a whole number")
            .with_hint("use a finer unit, in which every value is whole, or round the values"));
    }
    let size = significant.parse().unwrap_or(i128::MAX);
    let size = size.saturating_mul(10_i128.saturating_pow(zeros as u32));
    Ok(if plain.starts_with('-') { -size } else { size })
}

/// The number as Rust writes it: no grouping, and a point for the decimals.
fn plain_form(text: &str, point: Point) -> Result<Cow<'_, str>> {
    let number = text.trim();
    let is_mark = |c: char| c == '.' || c == ',' || GROUPERS.contains(&c);
    let mut marks = number.chars().filter(|&c| is_mark(c));
    let Some(first) = marks.next() else {
        return Ok(number.into());
    };
    let (grouper, decimal) = match marks.next_back() {
        None if first == '.' && point == Point::Decimal => return Ok(number.into()),
        None if GROUPERS.contains(&first) => (first, None),
        None if is_grouped(number, first) => return Err(ambiguous(number, first)),
        None => return Ok(number.replace(',', ".").into()),
        Some(last) if last == first => (first, None),
        Some(last @ ('.' | ',')) => (first, Some(last)),
        Some(_) => return Err(fault(text, NO_NUMBER)),
    };
    let halves = decimal.and_then(|mark| number.rsplit_once(mark));
    let (thousands, decimals) = halves.unwrap_or((number, ""));
    if !is_grouped(thousands, grouper) {
        return Err(fault(text, NO_NUMBER));
    }
    Ok(format!("{}.{decimals}", thousands.replace(grouper, "")).into())
}

/// Whether `mark` stands between digits in groups of three.
fn is_grouped(number: &str, mark: char) -> bool {
    let is_digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    let mut groups = number.trim_start_matches(['+', '-']).split(mark);
    let first = groups.next().unwrap_or_default();
    (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && is_digits(first)
        && groups.all(|group| group.len() == 3 && is_digits(group))
}

fn ambiguous(number: &str, mark: char) -> Error {
    let problem = format!("is ambiguous: the '{mark}' may group thousands or start decimals");
    fault(number, &problem)
        .with_hint("save the numbers without thousands marks, and not with three decimals")
}

fn fault(text: &str, problem: &str) -> Error {
    if text.trim().is_empty() {
        return Error::new("a number is missing");
    }
    Error::new(format!("{} {problem}", excerpt(text)))
}
