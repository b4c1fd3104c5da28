//! A cheapest path, and what it paid for.

use crate::memory::{self, Grow};
use crate::space::{self, has_layers, stays};
use crate::{Error, Result, Space};

/// The bits of no number.
const NO_LENGTH: u64 = u64::MAX;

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
    /// The moves that are no steps.
    stays: u32,
    /// The step and the cost of each move that is not free. Steps fit, as states have `u32` ids.
    paid: Vec<(u32, u32)>,
    /// The bits of an `f64`, so that paths can be `Eq`.
    length: u64,
    arrived: bool,
}

impl<S> Path<S> {
    /// `step_costs` has the cost of each move, in order.
    pub(crate) fn new(
        cost: u64,
        nodes: Vec<S>,
        step_costs: impl IntoIterator<Item = u32>,
    ) -> Result<Self> {
        Ok(Self {
            cost,
            nodes,
            stays: 0,
            paid: paid_steps(step_costs)?,
            length: NO_LENGTH,
            arrived: true,
        })
    }

    /// A path on which each move pays for the node that it enters.
    pub(crate) fn entering(
        cost: u64,
        nodes: Vec<S>,
        cost_of: impl FnMut(&S) -> u32,
    ) -> Result<Self> {
        let paid = paid_steps(nodes[1..].iter().map(cost_of))?;
        Ok(Self { cost, nodes, stays: 0, paid, length: NO_LENGTH, arrived: true })
    }

    /// The cost of each move, in order.
    pub(crate) fn step_costs(&self) -> impl Iterator<Item = u32> {
        let mut paid = self.paid.iter().peekable();
        (0..self.moves() as u32)
            .map(move |step| paid.next_if(|paid| paid.0 == step).map_or(0, |paid| paid.1))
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
        Self::new(cost.ok_or(Error::Overflow)?, nodes, step_costs.iter().copied())
    }

    /// Restores the [`steps`](Self::steps) of a stored path, on which not every move was one.
    pub fn with_steps(self, steps: usize) -> Result<Self> {
        let moves = self.moves();
        let stays = moves.checked_sub(steps).ok_or_else(|| {
            Error::invalid(format!("a path of {moves} moves cannot have {steps} steps"))
        })?;
        Ok(Self { stays: stays as u32, ..self })
    }

    /// Restores the [`length`](Self::length) of a stored path.
    pub fn with_length(self, length: f64) -> Result<Self> {
        match (0.0..f64::INFINITY).contains(&length) {
            true => Ok(Self { length: length.abs().to_bits(), ..self }),
            false => Err(Error::invalid(format!("a path cannot have the length {length}"))),
        }
    }

    /// Restores [`arrived`](Self::arrived) for a stored path.
    #[must_use]
    pub fn with_arrived(self, arrived: bool) -> Self {
        Self { arrived, ..self }
    }

    /// Whether the path ends at a target, and not just at the [closest](crate::Query::or_closest) cell.
    pub fn arrived(&self) -> bool {
        self.arrived
    }

    /// The total cost, the source's starting cost included.
    pub fn cost(&self) -> u64 {
        self.cost
    }

    /// The number of [`moves`](Self::moves), but for those that stay on their cell of a
    /// [`Board`](crate::Board).
    pub fn steps(&self) -> usize {
        self.moves() - self.stays as usize
    }

    /// The sum of the second measure, if the space has one: see [`GridBuilder::then`](crate::GridBuilder::then)
    /// and [`GraphBuilder::build_measured`](crate::GraphBuilder::build_measured).
    pub fn length(&self) -> Option<f64> {
        (self.length != NO_LENGTH).then_some(f64::from_bits(self.length))
    }

    /// The number of moves: one fewer than there are nodes.
    pub fn moves(&self) -> usize {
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
        let Self { cost, nodes, stays, paid, length, arrived } = self;
        Path { cost, nodes: nodes.into_iter().map(replace).collect(), stays, paid, length, arrived }
    }

    /// As [`map`](Self::map), but [`Error::OutOfMemory`] if there is no room for the new nodes.
    pub fn try_map<T>(self, replace: impl FnMut(S) -> T) -> Result<Path<T>> {
        if size_of::<T>() == size_of::<S>() && align_of::<T>() == align_of::<S>() {
            // The standard library then maps in place.
            return Ok(self.map(replace));
        }
        let Self { cost, nodes, stays, paid, length, arrived } = self;
        Ok(Path {
            cost,
            nodes: memory::collect(nodes.into_iter().map(replace))?,
            stays,
            paid,
            length,
            arrived,
        })
    }
}

impl Path<u32> {
    /// This path of states as one of the nodes of `space`.
    pub(crate) fn through<S: Space>(mut self, space: &S) -> Result<Path<S::Node>> {
        if space.has_lengths() {
            let mut moves = self.nodes.windows(2).zip(self.step_costs());
            let length = moves.try_fold(0.0, |sum, (ends, cost)| {
                space::length(space, ends[0], ends[1], cost).map(|length| sum + length)
            })?;
            drop(moves);
            self = self.with_length(length)?;
        }
        if has_layers(space) {
            let steps = self.nodes.iter().zip(self.step_costs()).enumerate();
            self.paid =
                paid_steps(steps.map(|(step, (&from, cost))| space.shown_cost(step, from, cost)))?;
        }
        let moves = self.nodes.windows(2);
        self.stays = moves.filter(|pair| stays(space, pair[0], pair[1])).count() as u32;
        self.try_map(|state| space.node(space.node_of(state)))
    }
}

fn paid_steps(step_costs: impl IntoIterator<Item = u32>) -> Result<Vec<(u32, u32)>> {
    let mut paid = Vec::new();
    for step in (0..).zip(step_costs).filter(|&(_, cost)| cost != 0) {
        // A free path allocates nothing here, and a short one only once.
        paid.make_room(if paid.is_empty() { 16 } else { 1 })?;
        paid.push(step);
    }
    Ok(paid)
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
