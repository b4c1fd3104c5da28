//! Graphs given by their edges.
//!
//! [`builder`] turns edges and a cost model into a [`network`] of arcs, and [`verbs`] picks the kernel
//! that searches it. Only the model of [`transit`] has states that are not nodes. A graph that
//! keeps its [`input`] can tell the [`origins`] of its arcs.

mod batch;
mod builder;
mod index;
mod input;
mod network;
mod origins;
#[cfg(test)]
mod tests;
mod transit;
mod verbs;

use std::fmt;

pub use self::builder::{GraphBuilder, GraphPayFor};

pub use self::index::GraphIndex;
use self::network::Network;
use self::origins::Origins;
pub use self::transit::Leg;
use self::transit::Transit;
use crate::{Error, Path, Result, Scratch, memory};

/// A graph on the nodes `0..n`, built once and searched many times, from any number of threads.
///
/// Costs of 0 and 1 take the tuned kernels, and larger ones a bucket queue. Of parallel edges the
/// cheapest counts. The graph keeps the working memory of finished searches, so a short query costs
/// what it visits.
///
/// A 0/1 graph takes 8 bytes an edge, directed or not, and under 32 bytes a node, one search's
/// memory included.
///
/// ```
/// use bfs01::{Graph, Query};
///
/// let graph = Graph::new(4, [(0, 1, 0), (1, 2, 0), (0, 2, 1), (2, 3, 1)])?;
/// let path = graph.path(&Query::between(0, 3))?.unwrap();
/// assert_eq!((path.cost(), path.nodes()), (1, &[0, 1, 2, 3][..]));
/// # Ok::<(), bfs01::Error>(())
/// ```
pub struct Graph {
    nodes: usize,
    edge_count: usize,
    directed: bool,
    pay_for: GraphPayFor,
    network: Network,
    transit: Option<Transit>,
    origins: Option<Box<Origins>>,
    scratch: Scratch,
}

impl Graph {
    /// The most nodes that a graph may have.
    pub const MAX_NODES: usize = i32::MAX as usize;

    /// The most arcs that a graph may have. An edge that can be taken both ways is two, and paying
    /// for changes makes four of each, or with walks six.
    pub const MAX_ARCS: usize = u32::MAX as usize;

    /// The greatest length that an edge may have, so that no sum overflows.
    pub const MAX_LENGTH: f64 = 1e290;

    /// A directed graph from `(from, to, cost)` edges.
    pub fn new(nodes: usize, edges: impl IntoIterator<Item = (u32, u32, u32)>) -> Result<Self> {
        Self::builder(nodes).build(edges)
    }

    /// Starts a graph that is undirected, has a cost model, or is given in another form.
    pub fn builder(nodes: usize) -> GraphBuilder {
        GraphBuilder::new(nodes)
    }

    /// The number of nodes.
    pub fn len(&self) -> usize {
        self.nodes
    }

    /// Whether there are no nodes.
    pub fn is_empty(&self) -> bool {
        self.nodes == 0
    }

    /// The number of edges that were given, parallel edges and loops included.
    pub fn edge_count(&self) -> usize {
        self.edge_count
    }

    /// Whether an edge leads one way only.
    pub fn is_directed(&self) -> bool {
        self.directed
    }

    /// The cost model.
    pub fn pay_for(&self) -> GraphPayFor {
        self.pay_for
    }

    /// The name of the kernel that searches this graph, for reports.
    pub fn kernel(&self) -> &'static str {
        if self.network.as_binary().is_some() { "split-arcs" } else { "buckets" }
    }

    /// The line whose edges are [walked](GraphBuilder::walking).
    pub fn walking(&self) -> Option<u32> {
        self.transit.as_ref()?.walking
    }

    /// Whether the graph [keeps the order](GraphBuilder::keep_order) of its edges.
    pub fn keeps_order(&self) -> bool {
        self.origins.is_some()
    }

    /// What was given to [`GraphBuilder::build_measured`]: the length of each of the [`edges`](Self::edges).
    #[inline]
    pub fn lengths(&self) -> Option<&[f64]> {
        self.origins.as_ref()?.input.lengths.as_deref()
    }

    /// Each edge once, as `(from, to, value)`, in no particular order unless the graph
    /// [keeps it](GraphBuilder::keep_order). Building from these with the same options gives the same graph.
    pub fn edges(&self) -> impl Iterator<Item = (u32, u32, u32)> + '_ {
        let arcs = self.origins.is_none().then(|| self.network.forward().arcs());
        let edges =
            arcs.into_iter().flatten().filter_map(|(tail, head, cost)| match &self.transit {
                Some(transit) => Some((
                    transit.station(tail),
                    transit.station(head),
                    transit.line(tail).and(transit.line(head))?,
                )),
                None if self.pay_for == GraphPayFor::Reversals => {
                    (cost == 0).then_some((tail, head, 1))
                }
                None => Some((tail, head, cost)),
            });
        let given = self.origins.iter().flat_map(|origins| origins.input.iter());
        given.chain(edges.filter(|(from, to, _)| self.directed || from <= to))
    }

    /// The position in the input of each edge that a path of this graph takes, counted from 0. The graph
    /// must [keep their order](GraphBuilder::keep_order). Of parallel edges that would do, it is the
    /// shortest, then that of the lowest line, then the first.
    ///
    /// Each of the first few calls passes over the edges. The next sorts them, into 12 bytes an arc.
    ///
    /// ```
    /// use bfs01::{Graph, Query};
    ///
    /// let graph = Graph::builder(3).keep_order(true).build([(1, 2, 0), (0, 1, 1), (0, 1, 0)])?;
    /// assert_eq!(graph.edges_of(&graph.path(&Query::between(0, 2))?.unwrap())?, [2, 0]);
    /// # Ok::<(), bfs01::Error>(())
    /// ```
    pub fn edges_of(&self, path: &Path<u32>) -> Result<Vec<usize>> {
        let origins = self.origins.as_ref().ok_or_else(|| {
            Error::invalid(
                "the graph has not kept the order of its edges: build it with keep_order",
            )
        })?;
        Ok(memory::collect(origins.edges_of(self, path)?.into_iter().map(|edge| edge as usize))?)
    }

    /// The edges that `path` goes against, each as it was given. Empty unless the graph pays for
    /// [reversals](GraphPayFor::Reversals).
    ///
    /// ```
    /// use bfs01::{Graph, GraphPayFor, Query};
    ///
    /// let graph = Graph::builder(3).pay_for(GraphPayFor::Reversals).build_columns(&[0, 2], &[1, 1], None)?;
    /// let path = graph.path(&Query::between(0, 2))?.unwrap();
    /// assert_eq!(graph.flips(&path), [(2, 1)]);
    /// # Ok::<(), bfs01::Error>(())
    /// ```
    pub fn flips(&self, path: &Path<u32>) -> Vec<(u32, u32)> {
        let against = path.paid().filter(|_| self.pay_for == GraphPayFor::Reversals);
        against.map(|paid| (*paid.to(), *paid.from())).collect()
    }

    /// The itinerary of a path that this graph gave. Empty unless the graph pays for
    /// [changes](GraphPayFor::Changes).
    ///
    /// ```
    /// use bfs01::{Graph, GraphPayFor, Query};
    ///
    /// let graph = Graph::builder(4).pay_for(GraphPayFor::Changes).build([(0, 1, 7), (1, 2, 7), (2, 3, 9)])?;
    /// let legs = graph.legs(&graph.path(&Query::between(0, 3))?.unwrap());
    /// assert_eq!((legs[0].line(), legs[0].stations()), (7, &[0, 1, 2][..]));
    /// assert_eq!((legs[1].line(), legs[1].stations()), (9, &[2, 3][..]));
    /// # Ok::<(), bfs01::Error>(())
    /// ```
    pub fn legs(&self, path: &Path<u32>) -> Vec<Leg> {
        let Some(transit) = &self.transit else { return Vec::new() };
        match &self.origins {
            // The stations alone then do not tell the lines.
            Some(origins) if transit.walking.is_some() || self.lengths().is_some() => {
                let edges = origins.edges_of(self, path).unwrap_or_default();
                Leg::along(path, edges.iter().map(|&edge| origins.input.value(edge)))
            }
            _ => transit.legs(self.network.forward(), path),
        }
    }
}

impl fmt::Debug for Graph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Graph")
            .field("nodes", &self.nodes)
            .field("edges", &self.edge_count)
            .field("directed", &self.directed)
            .field("pay_for", &self.pay_for)
            .finish_non_exhaustive()
    }
}

#[cold]
fn outside(node: impl fmt::Display, nodes: usize) -> Error {
    Error::out_of_bounds(format_args!("node {node}"), format_args!("the graph of {nodes} nodes"))
}
