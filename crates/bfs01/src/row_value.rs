//! The number types that callers may use for rows of distances.

/// A type that can hold a row of distances: `i32` or `i64`, with -1 for a node that was not
/// reached, or `f64`, with infinity.
pub trait RowValue: sealed::Value {}

mod sealed {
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
