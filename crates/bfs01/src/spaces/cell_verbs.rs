//! The verbs of grids and boards, for queries that name cells as tuples.

use crate::{Cell, Query, Result, Space};

impl<C: Into<Cell> + Copy> Query<C> {
    #[inline]
    pub(super) fn cells(&self) -> Query<Cell> {
        self.map(|&cell| cell.into())
    }

    /// With the targets checked, which a verb that does not use them would not do.
    pub(super) fn cells_of(&self, space: &impl Space<Node = Cell>) -> Result<Query<Cell>> {
        let query = self.cells();
        query.check_targets(space).map(|()| query)
    }
}

/// Needs `Cell`, `Query`, `Result` and `Verbs` in scope.
macro_rules! cell_verbs {
    ($space:ty) => {
        impl $space {
            /// The cost of the cheapest path from a source to a target.
            pub fn cost<C: Into<Cell> + Copy>(&self, query: &Query<C>) -> Result<Option<u64>> {
                Verbs::cost(self, &query.cells())
            }

            /// The cheapest path from a source to a target, and of those the one with the fewest steps.
            pub fn path<C: Into<Cell> + Copy>(
                &self,
                query: &Query<C>,
            ) -> Result<Option<$crate::Path<Cell>>> {
                Verbs::path(self, &query.cells())
            }

            /// The distance of every cell. Targets play no part.
            pub fn distances<C: Into<Cell> + Copy>(
                &self,
                query: &Query<C>,
            ) -> Result<$crate::Distances> {
                Verbs::distances(self, &query.cells_of(self)?)
            }

            /// Whether each cell lies on some cheapest walk: see [`Verbs::corridor`].
            pub fn corridor<C: Into<Cell> + Copy>(
                &self,
                query: &Query<C>,
            ) -> Result<Option<Vec<bool>>> {
                Verbs::corridor(self, &query.cells())
            }

            /// The position in the query of each cell's nearest source: see [`Verbs::nearest`].
            pub fn nearest<C: Into<Cell> + Copy>(&self, query: &Query<C>) -> Result<Vec<i32>> {
                Verbs::nearest(self, &query.cells_of(self)?)
            }

            /// Runs the deque search and tells `listener` of each step: see [`Verbs::explain`].
            pub fn explain<C: Into<Cell> + Copy>(
                &self,
                query: &Query<C>,
                listener: impl FnMut($crate::Event<'_, Cell>) -> std::ops::ControlFlow<()>,
            ) -> Result<()> {
                Verbs::explain(self, &query.cells(), listener)
            }

            /// Checks an answer by certificate, and returns
            /// [`Error::Unverified`](crate::Error::Unverified) if it is wrong.
            pub fn verify<C: Into<Cell> + Copy>(
                &self,
                query: &Query<C>,
                claim: $crate::Claim<'_, Cell>,
            ) -> Result<()> {
                Verbs::verify(self, &query.cells_of(self)?, claim)
            }
        }
    };
}

pub(super) use cell_verbs;
