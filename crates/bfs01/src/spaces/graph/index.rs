//! The number types that callers may use for nodes.

use std::borrow::Cow;
use std::fmt::Display;

/// An integer type that can number the nodes of a graph: `u32`, `i32`, `u64`, `i64` or `usize`.
pub trait GraphIndex: sealed::Index {}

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
