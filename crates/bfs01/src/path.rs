//! A cheapest path, and what it paid for.

use crate::{Error, Result};

/// A cheapest path from a source to a target.
///
/// ```
/// use bfs01::{Line, Query};
///
/// let path = Line::default().path(&Query::between(3, 13))?.unwrap();
/// assert_eq!(path.nodes(), [3, 6, 12, 13]);
/// let paid: Vec<_> = path.paid().map(|m| (*m.from(), *m.to())).collect();
/// assert_eq!(paid, [(12, 13)]);
/// # Ok::<(), bfs01::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Path<S> {
    cost: u64,
    nodes: Vec<S>,
    /// The step and the cost of each move that is not free. Steps fit, as states have `u32` ids.
    paid: Vec<(u32, u32)>,
}

impl<S> Path<S> {
    /// `step_costs` has the cost of each move, in order.
    pub(crate) fn new(cost: u64, nodes: Vec<S>, step_costs: impl IntoIterator<Item = u32>) -> Self {
        let paid = (0..).zip(step_costs).filter(|&(_, cost)| cost != 0).collect();
        Self { cost, nodes, paid }
    }

    /// A path on which each move pays for the node that it enters.
    pub(crate) fn entering(cost: u64, nodes: Vec<S>, cost_of: impl FnMut(&S) -> u32) -> Self {
        let paid = Path::<S>::new(cost, Vec::new(), nodes[1..].iter().map(cost_of)).paid;
        Self { cost, nodes, paid }
    }

    /// Rebuilds a path that was stored, from its nodes and the cost of each move between them.
    pub fn from_steps(start_cost: u64, nodes: Vec<S>, step_costs: &[u32]) -> Result<Self> {
        if nodes.len() != step_costs.len() + 1 || u32::try_from(step_costs.len()).is_err() {
            let (nodes, steps) = (nodes.len(), step_costs.len());
            return Err(Error::invalid(format!(
                "a path of {nodes} nodes cannot have {steps} steps"
            )));
        }
        let cost =
            step_costs.iter().try_fold(start_cost, |total, &cost| total.checked_add(cost.into()));
        Ok(Self::new(cost.ok_or(Error::Overflow)?, nodes, step_costs.iter().copied()))
    }

    /// The total cost, the source's starting cost included.
    pub fn cost(&self) -> u64 {
        self.cost
    }

    /// The number of moves: one fewer than there are nodes.
    pub fn steps(&self) -> usize {
        self.nodes.len() - 1
    }

    /// Every state on the path, from the source to the target.
    pub fn nodes(&self) -> &[S] {
        &self.nodes
    }

    /// Takes the [`nodes`](Self::nodes) out of the path.
    pub fn into_nodes(self) -> Vec<S> {
        self.nodes
    }

    /// The moves that cost something, in order.
    pub fn paid(&self) -> impl ExactSizeIterator<Item = Move<'_, S>> + DoubleEndedIterator {
        self.paid.iter().map(|&(step, cost)| {
            let step = step as usize;
            Move { from: &self.nodes[step], to: &self.nodes[step + 1], cost, step }
        })
    }

    /// The same path with each node replaced, by its name for instance.
    pub fn map<T>(self, replace: impl FnMut(S) -> T) -> Path<T> {
        Path {
            cost: self.cost,
            nodes: self.nodes.into_iter().map(replace).collect(),
            paid: self.paid,
        }
    }
}

/// One paid move of a [`Path`].
#[derive(Debug, PartialEq, Eq)]
pub struct Move<'a, S> {
    from: &'a S,
    to: &'a S,
    cost: u32,
    step: usize,
}

impl<'a, S> Move<'a, S> {
    /// The state that the move leaves.
    pub fn from(&self) -> &'a S {
        self.from
    }

    /// The state that the move enters.
    pub fn to(&self) -> &'a S {
        self.to
    }

    /// What the move costs.
    pub fn cost(&self) -> u32 {
        self.cost
    }

    /// Where [`from`](Self::from) stands in [`Path::nodes`].
    pub fn step(&self) -> usize {
        self.step
    }
}

impl<S> Clone for Move<'_, S> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<S> Copy for Move<'_, S> {}
