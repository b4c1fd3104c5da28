//! The test that says which edges are paid.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use super::names::canonical_name;
use crate::escape::excerpt;
use crate::text::Field;
use crate::{Error, Result, number};

/// A comparison of one column with a value, such as `toll=yes` or `length > 200.5`.
///
/// The operators are `=`, `!=`, `<`, `<=`, `>` and `>=`. The column is a name or a number from 1;
/// `weight` names the weight where columns have no names. A value that reads as a number is
/// compared as one, and any other, or one in quotes, as text.
///
/// ```
/// let condition: bfs01_io::graph::Condition = "road type != \"A 1\"".parse()?;
/// assert_eq!(condition.to_string(), "road type != 'A 1'");
/// # Ok::<(), bfs01_io::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Condition {
    column: String,
    operator: Operator,
    value: Value,
}

/// An operator's sign, and the orderings that satisfy it.
type Operator = (&'static str, fn(Ordering) -> bool);

const SIGNS: [char; 3] = ['=', '<', '>'];

/// Longer signs first, so that `<=` is not taken for `<`.
const OPERATORS: [Operator; 8] = [
    ("==", Ordering::is_eq),
    ("!=", Ordering::is_ne),
    ("<>", Ordering::is_ne),
    ("<=", Ordering::is_le),
    (">=", Ordering::is_ge),
    ("=", Ordering::is_eq),
    ("<", Ordering::is_lt),
    (">", Ordering::is_gt),
];

#[derive(Clone, Debug)]
enum Value {
    /// `exact` tells apart the whole numbers that round to one `f64`, as long ids do.
    Number {
        rounded: f64,
        exact: Option<i64>,
    },
    Text(String),
    /// Unquoted text that starts like a number: a date, or a slip such as `200m`.
    NearNumber(String),
}

impl Condition {
    pub(super) fn column(&self) -> &str {
        &self.column
    }

    pub(super) fn is_numeric(&self) -> bool {
        matches!(self.value, Value::Number { .. })
    }

    /// The test of a plain number, for a condition that [`is_numeric`](Self::is_numeric).
    #[inline]
    pub(super) fn holds_for_number(&self, number: u32) -> bool {
        matches!(self.value, Value::Number { rounded, .. }
            if f64::from(number).partial_cmp(&rounded).is_some_and(self.operator.1))
    }

    pub(super) fn holds_for(&self, field: &Field<'_>) -> Result<bool> {
        let (_, holds) = self.operator;
        let (rounded, exact) = match self.value {
            Value::NearNumber(ref text)
                if is_ordering(holds) && number::is_numeral(&field.text) =>
            {
                let cause =
                    format!("{} is a number, but {} is not", excerpt(&field.text), excerpt(text));
                let hint = "give the condition a plain number, or quote its value to compare text";
                return Err(field.locate(Error::new(cause).with_hint(hint)));
            }
            Value::Text(ref text) | Value::NearNumber(ref text) => {
                return Ok(holds(canonical_name(&field.text).as_ref().cmp(text)));
            }
            Value::Number { rounded, exact } => (rounded, exact),
        };
        let ordering = match field.real() {
            Ok(number) => number.partial_cmp(&rounded),
            Err(error) if number::is_numeral(&field.text) => return Err(error),
            Err(_) => None,
        };
        match (ordering, exact) {
            (Some(Ordering::Equal), Some(exact)) => {
                Ok(holds(field.integer().map_or(Ordering::Equal, |whole| whole.cmp(&exact))))
            }
            (Some(ordering), _) => Ok(holds(ordering)),
            // Text differs from every number, but is neither above nor below one.
            (None, _) if !is_ordering(holds) => Ok(holds(Ordering::Less)),
            (None, _) => {
                let cause = format!("{} is not a number, which {self} needs", excerpt(&field.text));
                Err(field.locate(Error::new(cause)))
            }
        }
    }
}

impl FromStr for Condition {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let parts = || {
            let (column, rest) = text.split_at(text.find(['=', '!', '<', '>'])?);
            let operator = OPERATORS.into_iter().find(|(sign, _)| rest.starts_with(sign))?;
            let (column, value) = (column.trim(), rest[operator.0.len()..].trim());
            let lacks_bound = value.is_empty() && is_ordering(operator.1);
            let is_sound = !column.is_empty() && !lacks_bound && !value.starts_with(SIGNS);
            is_sound.then_some((column, operator, value))
        };
        let Some((column, operator, value)) = parts() else {
            return Err(Error::new(format!(
                "{} is not COLUMN OP VALUE, with OP one of = != < <= > >=",
                excerpt(text)
            )));
        };
        if value.contains(SIGNS) && !is_one_quotation(value) {
            return Err(Error::new(format!(
                "{} holds more than one comparison; a value with = < or > in it needs quotes",
                excerpt(text)
            )));
        }
        let value = match number::real(value) {
            Ok(rounded) if !rounded.is_nan() => {
                Value::Number { rounded, exact: number::integer(value).ok() }
            }
            Err(error) if number::is_numeral(value) => return Err(error),
            _ if value
                .trim_start_matches(['-', '+', '.'])
                .starts_with(|c: char| c.is_ascii_digit()) =>
            {
                Value::NearNumber(canonical_name(value).into_owned())
            }
            _ => Value::Text(canonical_name(unquoted(value)).into_owned()),
        };
        Ok(Self { column: unquoted(column).into(), operator, value })
    }
}

/// Whether an operator tells less from greater, as `=` and `!=` do not.
fn is_ordering(holds: fn(Ordering) -> bool) -> bool {
    holds(Ordering::Less) != holds(Ordering::Greater)
}

/// True of `'a=b'`, but not of `'a' or b='c'`.
fn is_one_quotation(text: &str) -> bool {
    let inside = unquoted(text);
    inside != text && !inside.contains(&text[..1])
}

fn unquoted(text: &str) -> &str {
    let inside = |quote| text.strip_prefix(quote)?.strip_suffix(quote);
    inside('"').or_else(|| inside('\'')).unwrap_or(text)
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} ", self.column, self.operator.0)?;
        match &self.value {
            Value::Number { exact: Some(exact), .. } => write!(f, "{exact}"),
            Value::Number { rounded, .. } => write!(f, "{rounded}"),
            Value::Text(text) | Value::NearNumber(text) => write!(f, "'{text}'"),
        }
    }
}
