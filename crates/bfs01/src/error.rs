//! What can go wrong in a search.

use std::fmt::Display;

/// The result of a fallible call to this crate.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a space could not be built, or a query could not be answered.
///
/// "There is no path" is an answer, `Ok(None)`, and never an error.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The search gave up at its state limit. A path may still exist.
    #[error("gave up after {limit} states; a path may still exist")]
    #[non_exhaustive]
    StateLimit {
        /// The number of states that were allowed.
        limit: usize,
    },
    /// The query's [`cancel_when`](crate::Query::cancel_when) fired. A path may still exist.
    #[error("the search was cancelled")]
    Cancelled,
    /// A total passed `u64::MAX`, or an entry of [`Distances`](crate::Distances) passed `i64::MAX`.
    #[error(
        "a total cost does not fit in 64 bits (63 in an array of distances); lower the starting costs or set a cost limit"
    )]
    Overflow,
    /// The query has no source.
    #[error("the query has no source")]
    NoSource,
    /// A cost or a path was asked for, but the query has no target.
    #[error("the query has no target")]
    NoTarget,
    /// A source, a target or the end of a move is not in the space.
    #[error("{state} is outside {bounds}")]
    #[non_exhaustive]
    OutOfBounds {
        /// The state, such as `cell 9,9`.
        state: String,
        /// The space, such as `the 3x3 grid`.
        bounds: String,
    },
    /// A source stands on a cell that cannot be walked.
    #[error("the source {state} is blocked{}", why_blocked(*.cost))]
    #[non_exhaustive]
    BlockedSource {
        /// The cell, such as `0,0`.
        state: String,
        /// What the cell costs, if only that bars it: paying for turns walks the free cells alone.
        /// A [turn cost](crate::GridBuilder::turn_cost) pays for both.
        cost: Option<u32>,
    },
    /// The space holds more than this crate can index.
    #[error("too many {what}: the most is {limit}")]
    #[non_exhaustive]
    TooLarge {
        /// What was counted, such as `cells`.
        what: &'static str,
        /// The largest count that is allowed.
        limit: u64,
    },
    /// The system refused memory.
    #[error("out of memory: could not allocate {bytes} bytes")]
    #[non_exhaustive]
    OutOfMemory {
        /// The size of the array.
        bytes: usize,
    },
    /// An argument makes no sense, alone or together with another.
    #[error("{reason}")]
    #[non_exhaustive]
    Invalid {
        /// What is wrong, and what would be right.
        reason: String,
    },
    /// A [`Claim`](crate::Claim) is false.
    #[error("verification failed: {reason}")]
    #[non_exhaustive]
    Unverified {
        /// The first contradiction that was found.
        reason: String,
    },
    /// One of the caller's closures failed. Downcast the box to get its error back.
    #[error(transparent)]
    Callback(Box<dyn std::error::Error + Send + Sync>),
}

fn why_blocked(cost: Option<u32>) -> String {
    cost.map_or(String::new(), |cost| {
        format!(": it costs {cost}, and paying for turns walks only the cells that cost 0")
    })
}

impl Error {
    /// [`Error::OutOfBounds`], for a [`Space`](crate::Space) of your own: "`state` is outside `bounds`".
    #[cold]
    pub fn out_of_bounds(state: impl Display, bounds: impl Display) -> Self {
        Self::OutOfBounds { state: state.to_string(), bounds: bounds.to_string() }
    }

    pub(crate) fn invalid(reason: impl Into<String>) -> Self {
        Self::Invalid { reason: reason.into() }
    }

    pub(crate) fn too_many_routes(limit: usize) -> Self {
        let what = "partial routes for tradeoffs (lower the cost limit)";
        Self::TooLarge { what, limit: limit as u64 }
    }

    pub(crate) fn unverified(reason: impl Into<String>) -> Self {
        Self::Unverified { reason: reason.into() }
    }
}
