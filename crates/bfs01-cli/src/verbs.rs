//! The library's spaces behind one trait, so that the flow of a search is written once.

use std::ops::ControlFlow;

use bfs01::{Claim, Event, Line, Path, Query, Result, StateDistances};

pub(crate) trait Verbs: Sync {
    type State: Copy + Send + Sync;
    type Distances;

    fn kernel(&self) -> &'static str;
    fn cost(&self, query: &Query<Self::State>) -> Result<Option<u64>>;
    fn path(&self, query: &Query<Self::State>) -> Result<Option<Path<Self::State>>>;
    fn distances(&self, query: &Query<Self::State>) -> Result<Self::Distances>;
    fn costs(
        &self,
        pairs: &[(Self::State, Self::State)],
        options: &Query<Self::State>,
    ) -> Result<Vec<Option<u64>>>;
    fn verify(&self, query: &Query<Self::State>, claim: Claim<'_, Self::State>) -> Result<()>;
    fn verify_distances(&self, query: &Query<Self::State>, claim: &Self::Distances) -> Result<()>;
    fn explain(
        &self,
        query: &Query<Self::State>,
        listener: impl FnMut(Event<'_, Self::State>) -> ControlFlow<()>,
    ) -> Result<()>;

    /// The distance of each state that was reached.
    fn reached(distances: &Self::Distances) -> impl Iterator<Item = u64>;
}

/// The methods that every space has under the same name.
macro_rules! common_verbs {
    () => {
        fn kernel(&self) -> &'static str {
            self.kernel()
        }

        fn costs(
            &self,
            pairs: &[(Self::State, Self::State)],
            options: &Query<Self::State>,
        ) -> Result<Vec<Option<u64>>> {
            self.costs(pairs, options)
        }

        fn cost(&self, query: &Query<Self::State>) -> Result<Option<u64>> {
            self.cost(query)
        }

        fn path(&self, query: &Query<Self::State>) -> Result<Option<Path<Self::State>>> {
            self.path(query)
        }

        fn distances(&self, query: &Query<Self::State>) -> Result<Self::Distances> {
            self.distances(query)
        }

        fn verify(&self, query: &Query<Self::State>, claim: Claim<'_, Self::State>) -> Result<()> {
            self.verify(query, claim)
        }

        fn explain(
            &self,
            query: &Query<Self::State>,
            listener: impl FnMut(Event<'_, Self::State>) -> ControlFlow<()>,
        ) -> Result<()> {
            self.explain(query, listener)
        }
    };
}

/// Implements [`Verbs`] for a space whose distances are one array.
macro_rules! dense_verbs {
    ($space:ty, $state:ty) => {
        impl Verbs for $space {
            type State = $state;
            type Distances = bfs01::Distances;

            common_verbs!();

            fn verify_distances(
                &self,
                query: &Query<$state>,
                claim: &Self::Distances,
            ) -> Result<()> {
                self.verify(query, Claim::Distances(claim))
            }

            fn reached(distances: &Self::Distances) -> impl Iterator<Item = u64> {
                distances.iter().flatten()
            }
        }
    };
}

dense_verbs!(bfs01::Grid, bfs01::Cell);
dense_verbs!(bfs01::Graph, u32);

impl Verbs for Line {
    type State = i64;
    type Distances = StateDistances<i64>;

    common_verbs!();

    fn verify_distances(&self, query: &Query<i64>, claim: &Self::Distances) -> Result<()> {
        self.verify_distances(query, claim)
    }

    fn reached(distances: &Self::Distances) -> impl Iterator<Item = u64> {
        distances.iter().map(|(_, cost)| cost)
    }
}
