//! What has been read of a file, before it becomes a graph.

use bfs01::Graph;

use super::names::Texts;
use crate::text::Field;
use crate::{Error, Result};

/// Edges in the order of the file, a column for each part.
#[derive(Default)]
pub(super) struct Edges {
    /// Keys of `nodes`.
    pub from: Vec<u32>,
    pub to: Vec<u32>,
    /// Costs, or keys of `lines`. Empty where edges have no value.
    pub values: Vec<u32>,
    pub nodes: Texts,
    pub lines: Texts,
    /// The places of the edges that their own rows call undirected.
    pub two_way: Vec<usize>,
    /// The first line that could be a comment or an edge, and how many of those there are.
    pub first_doubtful: Option<u64>,
    pub doubtful: u64,
}

impl Edges {
    pub(super) fn len(&self) -> usize {
        self.from.len()
    }

    /// Adds the edges of the next block.
    pub(super) fn append(&mut self, mut next: Self) -> Result<()> {
        let before = self.len();
        if before + next.len() > Graph::MAX_ARCS {
            return Err(Error::limit(format!("there are more than {} edges", Graph::MAX_ARCS)));
        }
        self.nodes.absorb(&next.nodes, [&mut next.from, &mut next.to])?;
        self.lines.absorb(&next.lines, [&mut next.values])?;
        let ours = [&mut self.from, &mut self.to, &mut self.values];
        for (column, more) in ours.into_iter().zip([next.from, next.to, next.values]) {
            column
                .try_reserve(more.len())
                .map_err(|_| Error::limit(format!("out of memory after {before} edges")))?;
            column.extend(more);
        }
        self.two_way.extend(next.two_way.iter().map(|place| before + place));
        self.first_doubtful = self.first_doubtful.or(next.first_doubtful);
        self.doubtful += next.doubtful;
        Ok(())
    }

    /// Gives each of the `two_way` edges a twin in the other direction.
    pub(super) fn add_ways_back(&mut self) {
        for place in std::mem::take(&mut self.two_way) {
            let (from, to) = (self.from[place], self.to[place]);
            self.from.push(to);
            self.to.push(from);
            self.values.extend(self.values.get(place).copied());
        }
    }
}

/// A whole file's edges, and what its header said of them.
#[derive(Default)]
pub(super) struct Contents {
    pub edges: Edges,
    /// Present where the nodes are numbered, so that those without an edge exist too.
    pub size: Option<Size>,
    pub symmetric: bool,
    /// The format first, then how it was taken.
    pub notes: Vec<String>,
    pub warnings: Vec<crate::Message>,
}

/// The counts that a header gives.
#[derive(Clone, Copy)]
pub(super) struct Size {
    pub line: u64,
    pub nodes: u32,
    pub edges: u64,
}

impl Size {
    pub(super) fn new(line: u64, nodes: &Field<'_>, edges: u64) -> Result<Self> {
        let claimed = count(nodes)?;
        if claimed > Graph::MAX_NODES as u64 || edges > Graph::MAX_ARCS as u64 {
            let cause = format!(
                "the header claims {claimed} nodes and {edges} edges; a graph holds at most {} and {}",
                Graph::MAX_NODES,
                Graph::MAX_ARCS
            );
            return Err(Error::new(cause).at_line(line));
        }
        let nodes = claimed as u32;
        Ok(Self { line, nodes, edges })
    }

    /// The only sign that a file was cut at the end of a line.
    pub(super) fn check_edges(&self, found: usize) -> Result<()> {
        if found as u64 == self.edges {
            return Ok(());
        }
        let cause = format!("the header promises {} edges, but the file has {found}", self.edges);
        let hint = if (found as u64) < self.edges {
            "the file is cut short, or the header is wrong"
        } else {
            "correct the header, or remove what does not belong"
        };
        Err(Error::new(cause).with_hint(hint).at_line(self.line))
    }
}

pub(super) fn count(field: &Field<'_>) -> Result<u64> {
    crate::number::unsigned(&field.text).map_err(|error| field.locate(error))
}
