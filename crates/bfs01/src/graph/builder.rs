//! From a caller's edges, checked, to the arcs of a cost model.

use super::Graph;
use super::binary::Symmetry;
use super::csr::{ArcList, turned};
use super::jobs::Tuning;
use super::network::Network;
use super::transit::Transit;
use super::value::GraphIndex;
use crate::{Error, Result, memory};

/// What a path through a [`Graph`] pays for, and so what the value of an edge means.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GraphPayFor {
    /// Each edge taken. Its value is its cost.
    #[default]
    Edges,
    /// Going against an edge costs 1, and going along it is free. Values are ignored.
    /// [`Graph::flips`] lists the edges that a path goes against.
    Reversals,
    /// Changing from one line to another costs 1; boarding the first and staying on are free.
    /// An edge's value is the number of its line. [`Graph::legs`] gives a path's itinerary.
    Changes,
}

/// The options of a [`Graph`], and the forms in which its edges can be given.
///
/// Building takes time in proportion to the nodes and edges. An edge whose end is not a node is
/// [`Error::OutOfBounds`].
///
/// ```
/// use bfs01::{Graph, Query};
///
/// let graph = Graph::builder(3).directed(false).build_columns(&[0, 1], &[1, 2], Some(&[0, 1]))?;
/// assert_eq!(graph.cost(&Query::between(2, 0))?, Some(1));
/// # Ok::<(), bfs01::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct GraphBuilder {
    nodes: usize,
    directed: bool,
    pay_for: GraphPayFor,
    pub(super) tuning: Tuning,
}

impl GraphBuilder {
    pub(super) fn new(nodes: usize) -> Self {
        Self { nodes, directed: true, pay_for: GraphPayFor::Edges, tuning: Tuning::default() }
    }

    /// Whether an edge leads one way only, as it does by default.
    pub fn directed(self, directed: bool) -> Self {
        Self { directed, ..self }
    }

    /// Chooses the cost model.
    pub fn pay_for(self, pay_for: GraphPayFor) -> Self {
        Self { pay_for, ..self }
    }

    /// Builds from `(from, to, value)` edges.
    pub fn build(self, edges: impl IntoIterator<Item = (u32, u32, u32)>) -> Result<Graph> {
        self.check_size(0)?;
        let (from, to, values): (Vec<_>, Vec<_>, Vec<_>) =
            edges.into_iter().take(Graph::MAX_ARCS.saturating_add(1)).collect();
        self.build_columns(&from, &to, Some(&values))
    }

    /// Builds a graph in which the edges that `paid` accepts cost 1 and the rest are free.
    ///
    /// ```
    /// use bfs01::{Graph, Query};
    ///
    /// let roads = [(0, 1, "toll"), (1, 3, "toll"), (0, 2, "lane"), (2, 3, "toll")];
    /// let graph = Graph::builder(4).build_paid_if(roads, |&kind| kind == "toll")?;
    /// assert_eq!(graph.path(&Query::between(0, 3))?.unwrap().nodes(), [0, 2, 3]);
    /// # Ok::<(), bfs01::Error>(())
    /// ```
    pub fn build_paid_if<E>(
        self,
        edges: impl IntoIterator<Item = (u32, u32, E)>,
        mut paid: impl FnMut(&E) -> bool,
    ) -> Result<Graph> {
        if self.pay_for != GraphPayFor::Edges {
            return Err(Error::invalid(
                "a rule for paid edges cannot be combined with paying for reversals or changes",
            ));
        }
        self.build(edges.into_iter().map(|(from, to, edge)| (from, to, paid(&edge).into())))
    }

    /// Builds from columns of equal length, without copying them. With no `values`, each is 1.
    pub fn build_columns<I: GraphIndex>(
        self,
        from: &[I],
        to: &[I],
        values: Option<&[u32]>,
    ) -> Result<Graph> {
        self.check_size(to.len())?;
        check_length("starts", from.len(), to.len())?;
        self.check_nodes(from)?;
        self.assemble(from, to, values, Symmetry::Directed)
    }

    /// Builds from compressed sparse rows: the edges out of node `v` are those at
    /// `offsets[v]..offsets[v + 1]` in `targets` and `values`, in any order.
    ///
    /// A matrix is often converted for a single search, so the arcs of a directed 0/1 graph are
    /// sorted backwards, which speeds up every search, only when it is searched again.
    pub fn build_csr<I: GraphIndex>(
        self,
        offsets: &[I],
        targets: &[I],
        values: Option<&[u32]>,
    ) -> Result<Graph> {
        self.check_size(targets.len())?;
        let (nodes, edges) = (self.nodes, targets.len());
        if offsets.len() != nodes + 1 {
            return Err(Error::invalid(format!(
                "{nodes} nodes need {} offsets, not {}",
                nodes + 1,
                offsets.len()
            )));
        }
        if offsets[0].widen() != 0 || offsets[nodes].widen() != edges as u64 || !offsets.is_sorted()
        {
            return Err(Error::invalid(format!(
                "the offsets must rise from 0 to the number of edges, {edges}"
            )));
        }
        // An edge's row is the number of rows that end at or before it.
        let mut from = memory::zeroed::<u32>(edges + 1)?;
        offsets[1..].iter().zip(1..).for_each(|(end, rows)| from[end.widen() as usize] = rows);
        from.iter_mut().fold(0, |row, slot| {
            *slot = row.max(*slot);
            *slot
        });
        self.assemble(&from[..edges], targets, values, Symmetry::DirectedOnDemand)
    }

    /// `from` has been checked. `one_way` is the symmetry to use if there is no other.
    fn assemble<F: GraphIndex, T: GraphIndex>(
        self,
        from: &[F],
        to: &[T],
        values: Option<&[u32]>,
        one_way: Symmetry,
    ) -> Result<Graph> {
        self.check_nodes(to)?;
        let ends = from.iter().zip(to).map(|(from, to)| (from.widen() as u32, to.widen() as u32));
        let (network, transit) = match (self.pay_for, values) {
            (GraphPayFor::Reversals, _) if !self.directed => {
                return Err(Error::invalid(
                    "an undirected graph has no edge to reverse; make it directed",
                ));
            }
            (GraphPayFor::Reversals, _) => {
                let arcs = ends
                    .clone()
                    .map(|(from, to)| (from, to, 0))
                    .chain(ends.map(|(from, to)| (to, from, 1)));
                (Network::binary(self.nodes, arcs, Symmetry::Reversals, self.tuning)?, None)
            }
            (GraphPayFor::Changes, None) => {
                return Err(Error::invalid("paying for changes needs the line of each edge"));
            }
            (_, None) => self.connect(ends.map(|(from, to)| (from, to, 1)), true, one_way)?,
            (_, Some(values)) => {
                check_length("values", values.len(), to.len())?;
                let binary = values.iter().fold(0, |all, value| all | value) <= 1;
                self.connect(
                    ends.zip(values).map(|((from, to), &value)| (from, to, value)),
                    binary,
                    one_way,
                )?
            }
        };
        let Self { nodes, directed, pay_for, .. } = self;
        Ok(Graph { nodes, edge_count: to.len(), directed, pay_for, network, transit })
    }

    /// The network of edges whose values are costs or lines.
    fn connect(
        self,
        edges: impl ArcList,
        binary: bool,
        one_way: Symmetry,
    ) -> Result<(Network, Option<Transit>)> {
        // A loop is its own way back.
        let back =
            (!self.directed).then(|| turned(edges.clone()).filter(|(from, to, _)| from != to));
        let arcs = edges.chain(back.into_iter().flatten());
        let symmetry = if self.directed { one_way } else { Symmetry::Undirected };
        Ok(if self.pay_for == GraphPayFor::Changes {
            let (transit, network) = Transit::build(self.nodes, arcs, self.tuning)?;
            (network, Some(transit))
        } else if binary {
            (Network::binary(self.nodes, arcs, symmetry, self.tuning)?, None)
        } else {
            (Network::weighted(self.nodes, arcs, symmetry, self.tuning)?, None)
        })
    }

    fn check_size(self, edges: usize) -> Result<()> {
        let ways = if self.directed && self.pay_for != GraphPayFor::Reversals { 1 } else { 2 };
        let most_edges =
            Graph::MAX_ARCS / ways / if self.pay_for == GraphPayFor::Changes { 4 } else { 1 };
        if self.nodes > Graph::MAX_NODES {
            Err(Error::TooLarge { what: "nodes", limit: Graph::MAX_NODES as u64 })
        } else if edges > most_edges {
            Err(Error::TooLarge { what: "edges", limit: most_edges as u64 })
        } else {
            Ok(())
        }
    }

    fn check_nodes<I: GraphIndex>(self, column: &[I]) -> Result<()> {
        // Without an early exit and in 32 bits, the scan of a good column is vectorised.
        let nodes = self.nodes as u32;
        let outside = |node: &I| (node.widen() >> 32 != 0) | (node.widen() as u32 >= nodes);
        let any_outside = column.iter().fold(false, |any, node| any | outside(node));
        match any_outside.then(|| column.iter().position(outside)).flatten() {
            Some(edge) => {
                Err(super::outside(format_args!("{} of edge {edge}", column[edge]), self.nodes))
            }
            None => Ok(()),
        }
    }
}

fn check_length(what: &str, len: usize, edges: usize) -> Result<()> {
    if len == edges {
        Ok(())
    } else {
        Err(Error::invalid(format!("there are {len} {what} for {edges} edges")))
    }
}
