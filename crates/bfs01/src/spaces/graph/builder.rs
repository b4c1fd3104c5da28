//! From a caller's edges, checked, to the arcs of a cost model.

use std::borrow::Cow;

use super::Graph;
use super::index::GraphIndex;
use super::input::Input;
use super::network::Network;
use super::origins::Origins;
use super::transit::Transit;
use crate::kernels::csr::columns::{Column, Columns, OwnedColumns};
use crate::kernels::split_arcs::Tuning;
use crate::kernels::split_arcs::{SplitGraph, Symmetry};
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
    walking: Option<u32>,
    keep_order: bool,
    pub(super) tuning: Tuning,
}

impl GraphBuilder {
    pub(super) fn new(nodes: usize) -> Self {
        let (pay_for, tuning) = Default::default();
        Self { nodes, directed: true, pay_for, walking: None, keep_order: false, tuning }
    }

    /// Whether an edge leads one way only, as it does by default.
    pub fn directed(self, directed: bool) -> Self {
        Self { directed, ..self }
    }

    /// Chooses the cost model.
    pub fn pay_for(self, pay_for: GraphPayFor) -> Self {
        Self { pay_for, ..self }
    }

    /// When paying for [changes](GraphPayFor::Changes), has the edges of this line walked, not boarded.
    /// A path then costs its boardings after the first. The graph [keeps its order](Self::keep_order).
    ///
    /// ```
    /// use bfs01::{Graph, GraphPayFor, Query};
    ///
    /// let (red, blue, on_foot) = (1, 2, 0);
    /// let builder = Graph::builder(4).pay_for(GraphPayFor::Changes).walking(on_foot);
    /// let graph = builder.build([(0, 1, red), (1, 2, on_foot), (2, 3, blue)])?;
    /// assert_eq!(graph.cost(&Query::between(0, 3))?, Some(1));
    /// # Ok::<(), bfs01::Error>(())
    /// ```
    pub fn walking(self, line: u32) -> Self {
        Self { walking: Some(line), ..self }
    }

    /// Whether to keep a packed copy of the edges, for [`Graph::edges_of`]. By default none is kept.
    /// It takes 5 bytes an edge for a million nodes, and less if the edges are sorted or join near ids.
    pub fn keep_order(self, keep_order: bool) -> Self {
        Self { keep_order, ..self }
    }

    /// Builds from `(from, to, value)` edges.
    pub fn build(self, edges: impl IntoIterator<Item = (u32, u32, u32)>) -> Result<Graph> {
        self.check_size(0)?;
        let edges = OwnedColumns::new(edges.into_iter().take(Graph::MAX_ARCS.saturating_add(1)))?;
        self.build_columns(&edges.tails, &edges.heads, Some(&edges.values))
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

    /// Builds from columns of equal length, which are not copied if their numbers have 32 bits. With no `values`, each is 1.
    pub fn build_columns<I: GraphIndex>(
        self,
        from: &[I],
        to: &[I],
        values: Option<&[u32]>,
    ) -> Result<Graph> {
        self.assemble_columns(from, to, values, None)
    }

    /// As [`build_columns`](Self::build_columns), with a second measure: of the cheapest paths, the one
    /// with the least sum of `lengths` is taken. Each is from 0 to [`Graph::MAX_LENGTH`], whichever way
    /// its edge is taken. The graph [keeps its order](Self::keep_order).
    ///
    /// ```
    /// use bfs01::{Graph, Query};
    ///
    /// let (tolls, minutes) = ([0, 0, 0], [30.0, 10.0, 12.5]);
    /// let roads = Graph::builder(3).build_measured(&[0, 0, 1], &[2, 1, 2], Some(&tolls), &minutes)?;
    /// let path = roads.path(&Query::between(0, 2))?.unwrap();
    /// assert_eq!((path.nodes(), path.length()), (&[0, 1, 2][..], Some(22.5)));
    /// # Ok::<(), bfs01::Error>(())
    /// ```
    pub fn build_measured<I: GraphIndex>(
        self,
        from: &[I],
        to: &[I],
        values: Option<&[u32]>,
        lengths: &[f64],
    ) -> Result<Graph> {
        check_length("lengths", lengths.len(), to.len())?;
        if let Some(edge) = lengths.iter().position(|own| !(0.0..=Graph::MAX_LENGTH).contains(own))
        {
            return Err(Error::invalid(format!(
                "the length of edge {edge} is {:?}, but a length is a number from 0 to {:?}",
                lengths[edge],
                Graph::MAX_LENGTH
            )));
        }
        self.assemble_columns(from, to, values, Some(lengths))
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
        let targets = self.checked_nodes(targets)?;
        self.assemble_rows(&I::narrow(offsets)?, &targets, self.checked_values(values, edges)?)
    }

    fn assemble_columns<I: GraphIndex>(
        self,
        from: &[I],
        to: &[I],
        values: Option<&[u32]>,
        lengths: Option<&[f64]>,
    ) -> Result<Graph> {
        self.check_size(to.len())?;
        check_length("starts", from.len(), to.len())?;
        let (from, to) = (self.checked_nodes(from)?, self.checked_nodes(to)?);
        self.assemble(Columns::new(&from, &to, self.checked_values(values, to.len())?), lengths)
    }

    fn assemble_rows(self, offsets: &[u32], targets: &[u32], values: Column<'_>) -> Result<Graph> {
        let is_plain = self.directed && self.pay_for == GraphPayFor::Edges && !self.keeps_order();
        if is_plain && values.is_binary() {
            let network =
                Network::binary(SplitGraph::from_rows(offsets, targets, values, self.tuning)?);
            return Ok(self.finish(targets.len(), network, None));
        }
        // An edge's row is the number of rows that end at or before it.
        let mut from = memory::zeroed::<u32>(targets.len() + 1)?;
        offsets[1..].iter().zip(1..).for_each(|(&end, rows)| from[end as usize] = rows);
        from.iter_mut().fold(0, |row, slot| {
            *slot = row.max(*slot);
            *slot
        });
        self.assemble(Columns::new(&from[..targets.len()], targets, values), None)
    }

    /// Turns edges into the arcs of the cost model.
    fn assemble(self, edges: Columns<'_>, lengths: Option<&[f64]>) -> Result<Graph> {
        if self.walking.is_some() && self.pay_for != GraphPayFor::Changes {
            return Err(Error::invalid("a line can be walked only when paying for changes"));
        }
        let Self { nodes, tuning, .. } = self;
        let (arcs, symmetry) = match self.directed {
            true => (&[edges][..], Symmetry::Directed),
            false => (&[edges, edges.ways_back()][..], Symmetry::Undirected),
        };
        let (network, transit) = match self.pay_for {
            GraphPayFor::Edges if edges.values.is_binary() => {
                (Network::binary(SplitGraph::new(nodes, arcs, symmetry, tuning)?), None)
            }
            GraphPayFor::Edges => (Network::weighted(nodes, arcs, symmetry, tuning)?, None),
            GraphPayFor::Reversals if !self.directed => {
                return Err(Error::invalid(
                    "an undirected graph has no edge to reverse; make it directed",
                ));
            }
            GraphPayFor::Reversals => {
                let along = Columns::new(edges.tails, edges.heads, Column::All(0));
                let against = Columns::new(edges.heads, edges.tails, Column::All(1));
                (
                    Network::binary(SplitGraph::new(
                        nodes,
                        &[along, against],
                        Symmetry::Reversals,
                        tuning,
                    )?),
                    None,
                )
            }
            GraphPayFor::Changes => Transit::build(nodes, arcs, self.walking, tuning)
                .map(|(transit, network)| (network, Some(transit)))?,
        };
        let mut graph = self.finish(edges.tails.len(), network, transit);
        if self.keeps_order() || lengths.is_some() {
            let ignores_values = self.pay_for == GraphPayFor::Reversals;
            let values = if ignores_values { Column::All(1) } else { edges.values };
            let input = Input::new(Columns::new(edges.tails, edges.heads, values), lengths)?;
            graph.origins = Some(Box::new(Origins::new(input)));
        }
        Ok(graph)
    }

    fn keeps_order(self) -> bool {
        self.keep_order || self.walking.is_some()
    }

    fn finish(self, edge_count: usize, network: Network, transit: Option<Transit>) -> Graph {
        let Self { nodes, directed, pay_for, .. } = self;
        Graph {
            nodes,
            edge_count,
            directed,
            pay_for,
            network,
            transit,
            origins: None,
            scratch: Default::default(),
        }
    }

    fn check_size(self, edges: usize) -> Result<()> {
        let ways = if self.directed && self.pay_for != GraphPayFor::Reversals { 1 } else { 2 };
        let per_ride = if self.walking.is_some() { 6 } else { 4 };
        let most_edges = Graph::MAX_ARCS
            / ways
            / if self.pay_for == GraphPayFor::Changes { per_ride } else { 1 };
        if self.nodes > Graph::MAX_NODES {
            Err(Error::TooLarge { what: "nodes", limit: Graph::MAX_NODES as u64 })
        } else if edges > most_edges {
            Err(Error::TooLarge { what: "edges", limit: most_edges as u64 })
        } else {
            Ok(())
        }
    }

    fn checked_values(self, values: Option<&[u32]>, edges: usize) -> Result<Column<'_>> {
        match values {
            Some(values) => {
                check_length("values", values.len(), edges).map(|()| Column::Each(values))
            }
            None if self.pay_for == GraphPayFor::Changes => {
                Err(Error::invalid("paying for changes needs the line of each edge"))
            }
            None => Ok(Column::All(1)),
        }
    }

    fn checked_nodes<I: GraphIndex>(self, column: &[I]) -> Result<Cow<'_, [u32]>> {
        // Without an early exit and in 32 bits, the scan of a good column is vectorised.
        let nodes = self.nodes as u32;
        let outside = |node: &I| (node.widen() >> 32 != 0) | (node.widen() as u32 >= nodes);
        let any_outside = column.iter().fold(false, |any, node| any | outside(node));
        match any_outside.then(|| column.iter().position(outside)).flatten() {
            Some(edge) => {
                Err(super::outside(format_args!("{} of edge {edge}", column[edge]), self.nodes))
            }
            None => I::narrow(column),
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
