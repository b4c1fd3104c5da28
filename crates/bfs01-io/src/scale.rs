//! Turns fractional costs into whole ones.

use std::str::FromStr;

use crate::{Error, Result, number};

/// A factor by which costs are multiplied before they are rounded.
///
/// The product is taken in double precision and halves go to the even neighbour, so the result is
/// NumPy's `rint(costs * factor)`.
///
/// ```
/// let (scale, mut freed) = (bfs01_io::Scale::new(10.0)?, 0);
/// assert_eq!(scale.cost(1.26, &mut freed)?, 13);
/// assert_eq!(scale.cost(0.04, &mut freed)?, 0);
/// assert_eq!(scale.note(freed), "costs were multiplied by 10 and rounded; 1 non-zero cost became free");
/// # Ok::<(), bfs01_io::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scale(f64);

impl Scale {
    /// Fails unless `factor` is finite and above 0.
    pub fn new(factor: f64) -> Result<Self> {
        let scale = (factor.is_finite() && factor > 0.0).then_some(Self(factor));
        scale.ok_or_else(|| Error::new(format!("the scale must be a number above 0, not {factor}")))
    }

    /// The whole cost of `value`. Adds 1 to `freed` if that is 0 and `value` is not.
    #[inline]
    pub fn cost(self, value: f64, freed: &mut u64) -> Result<u32> {
        let cost = (value * self.0).round_ties_even();
        if value >= 0.0 && cost <= u32::MAX.into() {
            *freed += u64::from(cost == 0.0 && value > 0.0);
            return Ok(cost as u32);
        }
        Err(if value > 0.0 && value.is_finite() {
            Error::new(format!("{value} times {} is above the largest cost, {}", self.0, u32::MAX))
                .with_hint("use a smaller scale")
        } else {
            Error::new(format!("{value} is not a cost"))
                .with_hint("a cost is finite, and 0 or more")
        })
    }

    /// What a report says once `freed` non-zero costs became free. Above 0, it is a warning.
    pub fn note(self, freed: u64) -> String {
        let costs = if freed == 1 { "cost" } else { "costs" };
        format!(
            "costs were multiplied by {} and rounded; {freed} non-zero {costs} became free",
            self.0
        )
    }
}

impl FromStr for Scale {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::new(number::real(text)?)
    }
}
