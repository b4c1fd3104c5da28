//! The verbs of grids and boards, for queries that name cells as tuples.

use crate::{Cell, Query, Result, Space, memory};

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

pub(super) fn cell_pairs<C: Into<Cell> + Copy>(pairs: &[(C, C)]) -> Result<Vec<(Cell, Cell)>> {
    Ok(memory::collect(pairs.iter().map(|&(source, target)| (source.into(), target.into())))?)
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

            /// The paths that no other beats in both cost and steps: see [`Verbs::tradeoffs`].
            pub fn tradeoffs<C: Into<Cell> + Copy>(
                &self,
                query: &Query<C>,
            ) -> Result<Vec<$crate::Path<Cell>>> {
                Verbs::tradeoffs(self, &query.cells())
            }

            /// The cost of each `(source, target)` pair, in order: see [`Verbs::costs`].
            pub fn costs<C: Into<Cell> + Copy>(
                &self,
                pairs: &[(C, C)],
                options: &Query<C>,
            ) -> Result<Vec<Option<u64>>> {
                let pairs = $crate::spaces::cell_verbs::cell_pairs(pairs)?;
                Verbs::costs(self, &pairs, &options.cells())
            }

            /// The path of each `(source, target)` pair, in order: see [`Verbs::paths`].
            pub fn paths<C: Into<Cell> + Copy>(
                &self,
                pairs: &[(C, C)],
                options: &Query<C>,
            ) -> Result<Vec<Option<$crate::Path<Cell>>>> {
                let pairs = $crate::spaces::cell_verbs::cell_pairs(pairs)?;
                Verbs::paths(self, &pairs, &options.cells())
            }

            /// The cheapest paths to all cells: see [`Verbs::tree`].
            pub fn tree<C: Into<Cell> + Copy>(&self, query: &Query<C>) -> Result<$crate::Tree> {
                Verbs::tree(self, &query.cells_of(self)?)
            }

            /// The cheapest paths from all cells: see [`Verbs::reverse_tree`].
            pub fn reverse_tree<C: Into<Cell> + Copy>(
                &self,
                query: &Query<C>,
            ) -> Result<$crate::Tree> {
                Verbs::reverse_tree(self, &query.cells_of(self)?)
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

            /// Whether each cell lies on a walk that is nearly the cheapest: see
            /// [`Verbs::corridor_with_slack`].
            pub fn corridor_with_slack<C: Into<Cell> + Copy>(
                &self,
                query: &Query<C>,
                slack: u64,
            ) -> Result<Option<Vec<bool>>> {
                Verbs::corridor_with_slack(self, &query.cells(), slack)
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
