//! What has been read of a file, before it becomes a graph.

use bfs01::Graph;

use super::names::Texts;
use crate::escape::excerpt;
use crate::text::Field;
use crate::{Error, Message, Result, memory};

/// Edges in the order of the file, a column for each part.
#[derive(Default)]
pub(super) struct Edges {
    /// Keys of `nodes`.
    pub from: Vec<u32>,
    pub to: Vec<u32>,
    /// Costs, or keys of `lines`. Empty where edges have no value.
    pub values: Vec<u32>,
    /// The second measure. Empty where there is none.
    pub lengths: Vec<f64>,
    /// Nodes that the file lists, whether or not an edge touches them.
    pub declared: Vec<u32>,
    pub nodes: Texts,
    pub lines: Texts,
    /// The places of the edges that their own rows call undirected.
    pub two_way: Vec<usize>,
    /// Lines that could be a comment or an edge.
    pub ambiguous: Sightings,
    /// Lines that repeat the header.
    pub headers: Sightings,
    /// How many non-zero costs scaling made free.
    pub freed: u64,
}

/// Lines of one sort, for a warning.
#[derive(Clone, Copy, Default)]
pub(super) struct Sightings {
    first: Option<u64>,
    pub count: u64,
}

impl Sightings {
    pub(super) fn add(&mut self, line: u64) {
        self.append(Self { first: Some(line), count: 1 });
    }

    fn append(&mut self, later: Self) {
        *self = Self { first: self.first.or(later.first), count: self.count + later.count };
    }

    pub(super) fn lines(self) -> Option<String> {
        self.first.map(|first| match self.count {
            1 => format!("line {first}"),
            count => format!("line {first} and {} like it", count - 1),
        })
    }
}

impl Edges {
    pub(super) fn len(&self) -> usize {
        self.from.len()
    }

    /// Adds an edge, but for its value.
    pub(super) fn push(&mut self, from: u32, to: u32) -> Result<()> {
        memory::push(&mut self.from, from)?;
        memory::push(&mut self.to, to)
    }

    /// Adds the second measure that `field` gives an edge.
    pub(super) fn push_length(&mut self, field: &Field<'_>) -> Result<()> {
        let problem = match field.real()? {
            length @ 0.0..=Graph::MAX_LENGTH => return memory::push(&mut self.lengths, length),
            ..0.0 => "is negative",
            length if length.is_nan() => "is not a number",
            _ => "is too large",
        };
        let error = Error::new(format!("{} {problem}", excerpt(&field.text)));
        Err(field.locate(error.with_hint("the second measure is a finite number, 0 or more")))
    }

    pub(super) fn make_last_two_way(&mut self) -> Result<()> {
        memory::push(&mut self.two_way, self.from.len() - 1)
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
            column.try_reserve(more.len())?;
            column.extend(more);
        }
        self.lengths.try_reserve(next.lengths.len())?;
        self.lengths.extend(next.lengths);
        self.two_way.try_reserve(next.two_way.len())?;
        self.two_way.extend(next.two_way.iter().map(|place| before + place));
        self.ambiguous.append(next.ambiguous);
        self.headers.append(next.headers);
        self.freed += next.freed;
        Ok(())
    }

    /// Gives each of the `two_way` edges a twin in the other direction, and returns their places.
    pub(super) fn add_ways_back(&mut self) -> Result<Vec<usize>> {
        let places = std::mem::take(&mut self.two_way);
        for &place in &places {
            self.push(self.to[place], self.from[place])?;
            if let Some(&value) = self.values.get(place) {
                memory::push(&mut self.values, value)?;
            }
            if let Some(&length) = self.lengths.get(place) {
                memory::push(&mut self.lengths, length)?;
            }
        }
        Ok(places)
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
    pub warnings: Vec<Message>,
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
