//! A graph together with the names that its file gave.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::ops::Range;

use bfs01::{Graph, GraphPayFor, Path};

use super::edges::{Contents, Edges, Size};
use super::names::Names;
use super::{CostModel, GraphReader};
use crate::escape::excerpt;
use crate::message::Warnings;
use crate::{Error, Message, Result, memory};

/// How many nodes a header may claim beyond those that its edges could touch. Each takes memory,
/// and a few bytes of header must not be able to ask for gigabytes.
const MAX_UNTOUCHED: u64 = 1 << 24;

/// A graph read from a file, with the names of its nodes and an account of the reading.
///
/// Names are text: `007` is not `7`. The nodes whose names are plain numbers come first, in rising
/// order, and the rest follow in the order of the file.
#[derive(Debug)]
pub struct Network {
    graph: Graph,
    names: Names,
    lines: Vec<String>,
    /// The file's edges that the graph has again at its end, turned round.
    twins: Vec<usize>,
    notes: Vec<String>,
    warnings: Warnings,
}

impl Network {
    /// The graph to search.
    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    /// The graph without its names.
    pub fn into_graph(self) -> Graph {
        self.graph
    }

    /// The node called `name`. If there is none, the error's hint suggests near names.
    pub fn node(&self, name: &str) -> Result<u32> {
        self.names.find(name).ok_or_else(|| {
            Error::new(format!("there is no node {}", excerpt(name))).with_hint(self.suggest(name))
        })
    }

    /// The name of `node`.
    ///
    /// # Panics
    ///
    /// If the graph has no such node.
    pub fn name(&self, node: u32) -> Cow<'_, str> {
        self.names.get(node as usize)
    }

    /// Every node's name, in the order of the nodes.
    pub fn names(&self) -> impl ExactSizeIterator<Item = Cow<'_, str>> {
        self.names.iter()
    }

    /// Under [`CostModel::Changes`], the name of each line, by its number.
    pub fn lines(&self) -> &[String] {
        &self.lines
    }

    /// The position among the file's edges, from 0, of each that `path` takes. The reader must have
    /// been told to [keep their order](GraphReader::keep_order).
    pub fn edges_of(&self, path: &Path<u32>) -> Result<Vec<usize>> {
        let mut edges = self.graph.edges_of(path)?;
        let rows = self.graph.edge_count() - self.twins.len();
        for edge in edges.iter_mut().filter(|edge| **edge >= rows) {
            *edge = self.twins[*edge - rows];
        }
        Ok(edges)
    }

    /// Where only some of the file's edges are undirected, their positions. The graph has the
    /// file's edges in order, and then these again, turned round.
    pub fn two_way_edges(&self) -> &[usize] {
        &self.twins
    }

    /// How the file was read: its format, the columns chosen, the size.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Guesses that were made, and lines that were skipped as titles.
    pub fn warnings(&self) -> &[String] {
        &self.warnings.texts
    }

    /// The [`warnings`](Self::warnings), for a caller that spells settings in its own way.
    pub fn warning_messages(&self) -> &[Message] {
        &self.warnings.messages
    }

    pub(super) fn build(contents: Contents, options: &GraphReader) -> Result<Self> {
        let Contents { mut edges, size, symmetric, mut notes, warnings: found } = contents;
        let mut warnings = Warnings::default();
        warnings.extend(found);
        let (rows, two_way) = (edges.len(), edges.two_way.len());
        let directed = !(options.undirected || symmetric || (two_way > 0 && two_way == rows));
        let twins = if directed { edges.add_ways_back()? } else { Vec::new() };
        if !directed && options.model == CostModel::Reversals {
            return Err(Error::new(
                "the file's edges are undirected, so there is nothing to reverse",
            ));
        }
        if let Some(condition) = &options.paid_if {
            if !edges.values.contains(&1) {
                warnings.push(format!("no edge has {condition}, so all are free"));
            } else if !edges.values.contains(&0) {
                warnings.push(format!("every edge has {condition}, so none is free"));
            }
        }
        match options.scale.map(|scale| scale.note(edges.freed)) {
            Some(note) if edges.freed > 0 => warnings.push(note),
            note => notes.extend(note),
        }

        let counted = size.map(|size| counted_nodes(size, &edges)).transpose()?;
        let Edges { mut from, mut to, mut values, mut declared, nodes, lines, lengths, .. } = edges;
        let names = match counted {
            Some(numbers) => Names::counted(numbers, &mut [&mut from, &mut to]),
            None => Names::of(nodes, &mut [&mut from, &mut to, &mut declared]),
        }?;
        let mut builder =
            Graph::builder(names.len()).directed(directed).keep_order(options.keeps_order);
        let (pay_for, lines) = match options.model {
            CostModel::Edges => (GraphPayFor::Edges, Vec::new()),
            CostModel::Reversals => (GraphPayFor::Reversals, Vec::new()),
            CostModel::Changes(_) => {
                let names = Names::of(lines, &mut [&mut values])?;
                if let Some(line) = &options.walking {
                    builder = builder.walking(find_line(&names, line)?);
                    notes.push(format!("the line {} is walked", excerpt(line)));
                }
                let mut lines = memory::collect(names.iter().map(|_| String::new()))?;
                let mut each = lines.iter_mut().zip(names.iter());
                each.try_for_each(|(line, name)| memory::push_str(line, &name))?;
                (GraphPayFor::Changes, lines)
            }
        };
        let values = (values.len() == from.len()).then_some(&values[..]);
        let graph = match &options.then {
            Some(column) => {
                notes.push(format!("of the cheapest paths, the shortest by {}", excerpt(column)));
                builder.pay_for(pay_for).build_measured(&from, &to, values, &lengths)
            }
            None => builder.pay_for(pay_for).build_columns(&from, &to, values),
        }?;

        let kind = match (directed, two_way) {
            (false, _) => "undirected".into(),
            (true, 0) => "directed".into(),
            (true, _) => format!("{two_way} of them undirected"),
        };
        notes.push(format!("nodes: {}, edges: {rows}, {kind}", names.len()));
        Ok(Self { graph, names, lines, twins, notes, warnings })
    }

    fn suggest(&self, wanted: &str) -> String {
        const SHOWN: usize = 3;
        let wanted = wanted.trim().to_lowercase();
        let mut near = Vec::new();
        for name in self.names() {
            let Some(unlikeness) = unlikeness(&wanted, &name) else { continue };
            // People mistype the start of a name least.
            let same =
                name.to_lowercase().chars().zip(wanted.chars()).take_while(|(a, b)| a == b).count();
            near.push(((unlikeness, Reverse(same)), name));
            near.sort_by_key(|&(rank, _)| rank);
            near.truncate(SHOWN);
        }
        let near = Vec::from_iter(near.iter().map(|(_, name)| excerpt(name)));
        let first = Vec::from_iter(self.names().take(SHOWN).map(|name| excerpt(&name)));
        match (&near[..], &first[..]) {
            (_, []) => "the graph has no nodes".into(),
            ([], _) => format!("the nodes have names such as {}", first.join(", ")),
            _ => format!("did you mean {}?", near.join(" or ")),
        }
    }
}

fn find_line(lines: &Names, wanted: &str) -> Result<u32> {
    const SHOWN: usize = 20;
    lines.find(wanted).ok_or_else(|| {
        let first = Vec::from_iter(lines.iter().take(SHOWN).map(|name| excerpt(&name)));
        let more = if lines.len() > SHOWN { " and more" } else { "" };
        Error::new(format!("no edge is on the line {}", excerpt(wanted)))
            .with_hint(format!("the lines are {}{more}", first.join(", ")))
    })
}

/// How far `name` is from the lower-case `wanted`; `None` if too far to be what was meant.
fn unlikeness(wanted: &str, name: &str) -> Option<usize> {
    // Comparing costs the product of the lengths.
    const LONGEST: usize = 100;
    let name = name.to_lowercase();
    let is_same_number = wanted.parse::<f64>().is_ok_and(|number| name.parse() == Ok(number));
    let allowed = wanted.len().div_ceil(4);
    if is_same_number {
        return Some(0);
    }
    if wanted.len() <= LONGEST && name.len().abs_diff(wanted.len()) <= allowed {
        let edits = strsim::osa_distance(wanted, &name);
        if edits <= allowed && edits < wanted.len() {
            return Some(edits);
        }
    }
    (wanted.len() > 2 && name.contains(wanted)).then_some(allowed + 1)
}

/// The numbers of the nodes that a header counts: from 1, or from 0 if an edge touches 0.
fn counted_nodes(size: Size, edges: &Edges) -> Result<Range<u32>> {
    let Size { line, nodes, .. } = size;
    if u64::from(nodes) > MAX_UNTOUCHED + 2 * edges.len() as u64 {
        let cause = format!(
            "the header claims {nodes} nodes, of which more than {MAX_UNTOUCHED} have no edge"
        );
        let hint =
            "if that is right, give the edges as a plain list, where unused numbers cost nothing";
        return Err(Error::new(cause).with_hint(hint).at_line(line));
    }
    let touches = |node| edges.from.contains(&node) || edges.to.contains(&node);
    if !touches(0) {
        return Ok(1..nodes + 1);
    }
    if touches(nodes) {
        let cause =
            format!("the header counts {nodes} nodes, but the edges touch both 0 and {nodes}");
        return Err(Error::new(cause).at_line(line));
    }
    Ok(0..nodes)
}
