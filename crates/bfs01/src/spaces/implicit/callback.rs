//! The shapes that the caller's closures may have.

use std::error::Error as StdError;
use std::ops::ControlFlow;

use crate::{Error, Result};

/// A closure that lists the moves out of a state, as `(next state, cost)`.
///
/// Never implement this: it is what the constructors of [`Hashed`](crate::Hashed) and
/// [`Indexed`](crate::Indexed) make of your closure, and is public so that you can name a space.
pub trait Moves<S>: sealed::Moves<S> {}

impl<S, M: sealed::Moves<S>> Moves<S> for M {}

/// A closure of moves that returns a `Result`.
#[derive(Clone, Copy, Debug)]
pub struct Fallible<F>(pub(super) F);

/// The moves of a space together with its heuristic.
#[derive(Clone, Copy, Debug)]
pub struct Guided<M, H>(pub(super) M, pub(super) H);

/// The moves of a space, lent to one of its searches.
pub(super) struct Borrowed<'a, M>(pub &'a mut M);

/// What a goal, a visitor or a heuristic may return: a plain `T`, or a `Result` of one.
///
/// An error ends the search and comes back as [`Error::Callback`].
pub trait Outcome<T>: sealed::Outcome<T> {}

impl<T, R: sealed::Outcome<T>> Outcome<T> for R {}

pub(super) const fn is_guided<S, M: Moves<S>>() -> bool {
    <M::IsGuided as sealed::Truth>::HOLDS
}

pub(super) mod sealed {
    use super::*;

    pub trait Truth {
        const HOLDS: bool;
    }

    pub struct Is<const HOLDS: bool>;

    impl<const HOLDS: bool> Truth for Is<HOLDS> {
        const HOLDS: bool = HOLDS;
    }

    pub trait Moves<S> {
        type List: IntoIterator<Item = (S, u32)>;

        /// Whether there is an estimate. A constant would keep this trait from being used as `dyn`.
        type IsGuided: Truth
        where
            Self: Sized;

        fn list(&mut self, state: &S) -> Result<Self::List>;

        fn estimate(&mut self, _: &S) -> Result<u64> {
            Ok(0)
        }
    }

    impl<S, I: IntoIterator<Item = (S, u32)>, F: FnMut(&S) -> I> Moves<S> for F {
        type List = I;
        type IsGuided = Is<false>;

        #[inline(always)]
        fn list(&mut self, state: &S) -> Result<I> {
            Ok(self(state))
        }
    }

    impl<S, I, E, F> Moves<S> for Fallible<F>
    where
        I: IntoIterator<Item = (S, u32)>,
        E: Into<Box<dyn StdError + Send + Sync>>,
        F: FnMut(&S) -> Result<I, E>,
    {
        type List = I;
        type IsGuided = Is<false>;

        #[inline(always)]
        fn list(&mut self, state: &S) -> Result<I> {
            (self.0)(state).into_result()
        }
    }

    impl<S, M: Moves<S>> Moves<S> for Borrowed<'_, M> {
        type List = M::List;
        type IsGuided = M::IsGuided;

        #[inline(always)]
        fn list(&mut self, state: &S) -> Result<M::List> {
            self.0.list(state)
        }

        fn estimate(&mut self, state: &S) -> Result<u64> {
            self.0.estimate(state)
        }
    }

    impl<S, M: Moves<S>, R: Outcome<u64>, H: FnMut(&S) -> R> Moves<S> for Guided<M, H> {
        type List = M::List;
        type IsGuided = Is<true>;

        #[inline(always)]
        fn list(&mut self, state: &S) -> Result<M::List> {
            self.0.list(state)
        }

        fn estimate(&mut self, state: &S) -> Result<u64> {
            (self.1)(state).into_result()
        }
    }

    pub trait Outcome<T> {
        fn into_result(self) -> Result<T>;
    }

    impl Outcome<bool> for bool {
        fn into_result(self) -> Result<bool> {
            Ok(self)
        }
    }

    impl Outcome<u64> for u64 {
        fn into_result(self) -> Result<u64> {
            Ok(self)
        }
    }

    impl Outcome<ControlFlow<()>> for ControlFlow<()> {
        fn into_result(self) -> Result<Self> {
            Ok(self)
        }
    }

    impl<T, E: Into<Box<dyn StdError + Send + Sync>>> Outcome<T> for Result<T, E> {
        fn into_result(self) -> Result<T> {
            self.map_err(|cause| Error::Callback(cause.into()))
        }
    }
}
