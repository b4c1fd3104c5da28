//! The number types that callers may use for nodes and for distances.

use std::borrow::Cow;
use std::fmt::Display;

/// An integer type that can number the nodes of a graph: `u32`, `i32`, `u64`, `i64` or `usize`.
pub trait GraphIndex: sealed::Index {}

/// A type that can hold a row of distances: `i32` or `i64`, with -1 for a node that was not
/// reached, or `f64`, with infinity.
pub trait RowValue: sealed::Value {}

mod sealed {
    use super::{Cow, Display};
    use crate::{Result, memory};

    pub trait Index: bytemuck::Pod + Ord + Display {
        /// The value, or something far past any limit if it is negative.
        fn widen(self) -> u64;

        /// A column whose numbers all fit in 32 bits, copied only if they take more.
        fn narrow(column: &[Self]) -> Result<Cow<'_, [u32]>> {
            if size_of::<Self>() == size_of::<u32>() {
                Ok(bytemuck::cast_slice(column).into())
            } else {
                Ok(memory::collect(column.iter().map(|index| index.widen() as u32))?.into())
            }
        }
    }

    pub trait Value: Copy + Send + Sync + bytemuck::Zeroable {
        const UNREACHED: Self;
        /// The largest distance that is held exactly.
        const MAX: u64;

        /// A distance of at most `MAX`.
        fn from_distance(distance: u64) -> Self;

        /// A small distance, or -1 for none.
        fn from_level(level: i32) -> Self;
    }
}

macro_rules! indices {
    ($($integer:ty),*) => {$(
        impl GraphIndex for $integer {}

        impl sealed::Index for $integer {
            #[inline]
            fn widen(self) -> u64 {
                self as u64
            }
        }
    )*};
}

indices!(u32, i32, u64, i64, usize);

macro_rules! values {
    ($($number:ty: unreached $unreached:expr, max $max:expr;)*) => {$(
        impl RowValue for $number {}

        impl sealed::Value for $number {
            const UNREACHED: Self = $unreached;
            const MAX: u64 = $max as u64;

            #[inline]
            fn from_distance(distance: u64) -> Self {
                distance as i64 as Self
            }

            #[inline]
            fn from_level(level: i32) -> Self {
                if level == -1 { Self::UNREACHED } else { level.into() }
            }
        }
    )*};
}

values! {
    i32: unreached -1, max i32::MAX;
    i64: unreached -1, max i64::MAX;
    f64: unreached f64::INFINITY, max 1u64 << f64::MANTISSA_DIGITS;
}
