//! The number line.

use std::fmt;
use std::ops::{ControlFlow, RangeInclusive};
use std::str::FromStr;

use super::interned::Interned;
use super::{Moves, StateDistances};
use crate::verbs::pairs::each_alone;
use crate::{Claim, Error, Event, Path, Query, Result, Space, Verbs};

/// A move on the [`Line`]. As text it is `+k`, `-k`, `*k` or `/k`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Op {
    /// Adds a number.
    Add(i64),
    /// Subtracts a number.
    Sub(i64),
    /// Multiplies by a number.
    Mul(i64),
    /// Divides by a number, where it divides exactly.
    Div(i64),
}

impl Op {
    /// Where this move leads from `number`; `None` if it overflows or leaves a remainder.
    pub fn apply(self, number: i64) -> Option<i64> {
        match self {
            Self::Add(k) => number.checked_add(k),
            Self::Sub(k) => number.checked_sub(k),
            Self::Mul(k) => number.checked_mul(k),
            Self::Div(k) => number.checked_div(k).filter(|quotient| quotient * k == number),
        }
    }
}

impl FromStr for Op {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut symbols = text.trim().chars();
        let op = match symbols.next() {
            Some('+') => Some(Self::Add as fn(i64) -> Self),
            Some('-') => Some(Self::Sub as _),
            Some('*') => Some(Self::Mul as _),
            Some('/') => Some(Self::Div as _),
            _ => None,
        };
        op.zip(symbols.as_str().trim().parse().ok()).map(|(op, k)| op(k)).ok_or_else(|| {
            Error::invalid(format!(
                "{text:?} is not a move: write +k, -k, *k or /k, with k a whole number of 64 bits"
            ))
        })
    }
}

impl fmt::Display for Op {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Add(k) => write!(f, "+{k}"),
            Self::Sub(k) => write!(f, "-{k}"),
            Self::Mul(k) => write!(f, "*{k}"),
            Self::Div(k) => write!(f, "/{k}"),
        }
    }
}

/// The whole numbers of a range, joined by arithmetic moves.
///
/// By default the range is `0..=100_000`, `-1` and `+1` cost 1, and `*2` is free. A search costs
/// what it visits, however wide the range.
///
/// ```
/// use bfs01::{Line, Op, Query};
///
/// let line = Line::new(1..=i64::MAX, [(Op::Add(1), 1), (Op::Div(3), 0)])?;
/// let path = line.path(&Query::between(8, 1))?.unwrap();
/// assert_eq!(line.ops(&path), [Op::Add(1), Op::Div(3), Op::Div(3)]);
/// # Ok::<(), bfs01::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Line {
    range: RangeInclusive<i64>,
    moves: Vec<(Op, u32)>,
    max_states: usize,
}

impl Default for Line {
    fn default() -> Self {
        let moves = vec![(Op::Sub(1), 1), (Op::Add(1), 1), (Op::Mul(2), 0)];
        Self { range: 0..=100_000, moves, max_states: usize::MAX }
    }
}

impl Line {
    /// The numbers of `range`, with `moves` as `(operation, cost)`.
    pub fn new(
        range: RangeInclusive<i64>,
        moves: impl IntoIterator<Item = (Op, u32)>,
    ) -> Result<Self> {
        let moves: Vec<_> = moves.into_iter().collect();
        if range.is_empty() {
            let (start, end) = range.into_inner();
            return Err(Error::invalid(format!(
                "the range {start}..{end} is empty: the smaller end comes first"
            )));
        }
        if moves.iter().any(|&(op, _)| op == Op::Div(0)) {
            return Err(Error::invalid("the move /0 divides by zero"));
        }
        Ok(Self { range, moves, max_states: usize::MAX })
    }

    /// Makes a search give up with [`Error::StateLimit`] rather than visit more numbers than this.
    #[must_use]
    pub fn max_states(self, max_states: usize) -> Self {
        Self { max_states, ..self }
    }

    /// The numbers that a path may visit.
    pub fn range(&self) -> RangeInclusive<i64> {
        self.range.clone()
    }

    /// The moves and their costs.
    pub fn moves(&self) -> &[(Op, u32)] {
        &self.moves
    }

    /// The name of the kernel that searches this line, for reports. The names may change.
    pub fn kernel(&self) -> &'static str {
        "hashed"
    }

    /// The move taken at each step of a path on this line: the cheapest that fits, and the first
    /// given of those.
    pub fn ops(&self, path: &Path<i64>) -> Vec<Op> {
        let taken = |pair: &[i64]| {
            let fitting = self.moves.iter().filter(|(op, _)| op.apply(pair[0]) == Some(pair[1]));
            fitting.min_by_key(|(_, cost)| cost).map(|&(op, _)| op)
        };
        path.nodes().windows(2).filter_map(taken).collect()
    }

    /// The line as a [`Space`], which has all the [`Verbs`]. As with
    /// [`Hashed::space`](super::Hashed::space), it gives numbers their ids as it meets them.
    pub fn space(&self) -> impl Space<Node = i64> {
        self.numbered()
    }

    /// The cost of the cheapest path from a source to a target.
    pub fn cost(&self, query: &Query<i64>) -> Result<Option<u64>> {
        self.numbered().cost(query)
    }

    /// The cost of each `(source, target)` pair, in order, on all threads. `options` may carry a
    /// cost limit and a way to cancel, but no ends.
    pub fn costs(&self, pairs: &[(i64, i64)], options: &Query<i64>) -> Result<Vec<Option<u64>>> {
        each_alone(pairs, options, |query| self.cost(query))
    }

    /// As [`costs`](Self::costs), with the path of each pair.
    pub fn paths(
        &self,
        pairs: &[(i64, i64)],
        options: &Query<i64>,
    ) -> Result<Vec<Option<Path<i64>>>> {
        each_alone(pairs, options, |query| self.path(query))
    }

    /// The cheapest path from a source to a target.
    pub fn path(&self, query: &Query<i64>) -> Result<Option<Path<i64>>> {
        self.numbered().path(query)
    }

    /// The paths that no other beats in both cost and steps: see [`Verbs::tradeoffs`].
    pub fn tradeoffs(&self, query: &Query<i64>) -> Result<Vec<Path<i64>>> {
        self.numbered().tradeoffs(query)
    }

    /// The distance of every number that the sources reach. Targets play no part.
    pub fn distances(&self, query: &Query<i64>) -> Result<StateDistances<i64>> {
        query.check_targets(&self.numbered())?;
        self.numbered().into_distances(query)
    }

    /// Runs the deque search and tells `listener` of each step, until it breaks.
    pub fn explain(
        &self,
        query: &Query<i64>,
        listener: impl FnMut(Event<'_, i64>) -> ControlFlow<()>,
    ) -> Result<()> {
        self.numbered().explain(query, listener)
    }

    /// Checks an answer by certificate, and returns [`Error::Unverified`] if it is wrong.
    pub fn verify(&self, query: &Query<i64>, claim: Claim<'_, i64>) -> Result<()> {
        self.numbered().verify(query, claim)
    }

    /// Checks distances by certificate, and returns [`Error::Unverified`] if they are wrong.
    pub fn verify_distances(
        &self,
        query: &Query<i64>,
        distances: &StateDistances<i64>,
    ) -> Result<()> {
        query.check_targets(&self.numbered())?;
        self.numbered().verify_distances(query, distances)
    }

    fn numbered(&self) -> Interned<'_, i64, impl Moves<i64>, impl Fn(&i64) -> Result<()>> {
        let (start, end) = (self.range.start(), self.range.end());
        let check = move |number: &i64| match self.range.contains(number) {
            true => Ok(()),
            false => Err(Error::out_of_bounds(number, format_args!("the range {start}..{end}"))),
        };
        let moves = move |&number: &i64| {
            let moves =
                self.moves.iter().filter_map(move |&(op, cost)| Some((op.apply(number)?, cost)));
            moves.filter(|(next, _)| self.range.contains(next))
        };
        Interned::new(moves, check, None, self.max_states)
    }
}
