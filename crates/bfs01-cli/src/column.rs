//! An answer with a value for each node.

use std::fmt::Display;
use std::io::{self, Write};

use bfs01::{Distances, StateDistances};

use crate::stdout::write_cost;

pub(crate) enum Column<N> {
    Distances(Distances),
    /// Distances in a space that lists only what it reached, and whose totals have all 64 bits.
    Reached(StateDistances<N>),
    /// The position of each node's nearest source.
    Nearest(Vec<i32>),
    /// The id of the node before each, and the distances, which tell a source from the unreached.
    Backlinks(Vec<i32>, Distances),
    /// Empty if there is no path.
    Corridor(Vec<bool>),
}

impl<N> Column<N> {
    /// The backlink of a node where paths start.
    pub(crate) const SOURCE: u64 = u64::MAX;

    pub(crate) fn distances(&self) -> Option<&Distances> {
        match self {
            Self::Distances(distances) => Some(distances),
            Self::Reached(reached) => Some(reached),
            _ => None,
        }
    }

    /// The value of the node with this id, if it was reached or is in the corridor.
    pub(crate) fn get(&self, id: usize) -> Option<u64> {
        match self {
            Self::Nearest(sources) => (*sources.get(id)?).try_into().ok(),
            Self::Backlinks(links, distances) => {
                distances.get(id).map(|_| links[id].try_into().unwrap_or(Self::SOURCE))
            }
            Self::Corridor(inside) => inside.get(id)?.then_some(1),
            _ => self.distances()?.get(id),
        }
    }

    /// How many nodes have a distance, and the largest.
    pub(crate) fn extent(&self) -> (u64, u64) {
        let tally = |(count, farthest): (u64, u64), cost| (count + 1, farthest.max(cost));
        match self {
            Self::Distances(distances) => distances.iter().flatten().fold((0, 0), tally),
            Self::Reached(reached) => reached.iter().map(|(_, cost)| cost).fold((0, 0), tally),
            _ => (0, 0),
        }
    }

    /// Writes CSV from each node's field and value. A corridor is a list of its nodes.
    /// A backlink is the field that `name` gives for its id, or empty.
    pub(crate) fn write_table<Name: Display>(
        &self,
        mut rows: impl Iterator<Item = (impl Display, Option<u64>)>,
        name: impl Fn(u32) -> Name,
        out: &mut impl Write,
    ) -> io::Result<()> {
        if let Self::Corridor(_) = self {
            writeln!(out, "node")?;
            let mut inside = rows.filter(|(_, value)| value.is_some());
            return inside.try_for_each(|(node, _)| writeln!(out, "{node}"));
        }
        if let Self::Backlinks(..) = self {
            writeln!(out, "node,backlink")?;
            return rows.try_for_each(|(node, link)| match link {
                None | Some(Self::SOURCE) => writeln!(out, "{node},"),
                Some(id) => writeln!(out, "{node},{}", name(id as u32)),
            });
        }
        writeln!(out, "node,{}", if self.distances().is_some() { "cost" } else { "nearest" })?;
        rows.try_for_each(|(node, value)| {
            write!(out, "{node},")?;
            write_cost(out, value)
        })
    }
}
