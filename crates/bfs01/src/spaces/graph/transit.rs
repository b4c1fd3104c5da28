//! The cost model of changes between lines, as a 0/1 network.
//!
//! A traveller at a station is either on its platform, free to board any line, or aboard one line.
//! Every move rides exactly one edge, and then either stays aboard for free or gets off, which
//! costs the change. So steps count the edges ridden, and a ride is four arcs however many lines
//! meet at its ends. Nobody gets off at the end of a journey: any state of a station counts as there.
//!
//! State `v` is the platform of station `v`. The states aboard follow, by station and then by line.

use std::ops::Range;

use super::Graph;
use super::network::{Moves, Network};
use crate::kernels::csr::Csr;
use crate::kernels::csr::columns::{self, Column, Columns, for_part};
use crate::kernels::split_arcs::Tuning;
use crate::kernels::split_arcs::{SplitGraph, Symmetry};
use crate::memory::{self, Grow};
use crate::{Error, Path, Result};

/// Which station and line each state stands for.
pub(super) struct Transit {
    /// The states aboard at station `v` are `first_aboard[v]..first_aboard[v + 1]`.
    first_aboard: Vec<u32>,
    /// The station and the line of each state aboard.
    aboard: Vec<(u32, u32)>,
}

impl Transit {
    /// `rides` have lines for values, and hold both directions of an undirected edge.
    pub fn build(
        stations: usize,
        rides: &[Columns<'_>],
        tuning: Tuning,
    ) -> Result<(Self, Network)> {
        let stops: Vec<_> = rides.iter().flat_map(|&rides| [rides, rides.turned()]).collect();
        let mut lines =
            Csr::sort(stations, &stops, |station, _, line| (station, line), tuning.grain)?;
        let (mut first_aboard, mut aboard) = (memory::with_room(stations + 1)?, Vec::new());
        first_aboard.push(stations as u32);
        for station in 0..stations as u32 {
            let span = lines.span(station);
            let calling = &mut lines.entries[span];
            calling.sort_unstable();
            aboard.try_extend(calling.chunk_by(u32::eq).map(|same| (station, same[0])))?;
            if stations + aboard.len() > Graph::MAX_NODES {
                return Err(Error::TooLarge {
                    what: "stations and stops of lines",
                    limit: Graph::MAX_NODES as u64,
                });
            }
            first_aboard.push((stations + aboard.len()) as u32);
        }
        drop(lines);

        let transit = Self { first_aboard, aboard };
        let column = || memory::with_room(columns::count(rides));
        let [mut platform, mut next_platform, mut aboard, mut next_aboard] =
            [column()?, column()?, column()?, column()?];
        for_part(rides, 0, 1, |from, to, line| {
            platform.push(from);
            next_platform.push(to);
            aboard.push(transit.state(from, line));
            next_aboard.push(transit.state(to, line));
        });
        let arcs = &[
            Columns::new(&platform, &next_aboard, Column::All(0)),
            Columns::new(&aboard, &next_aboard, Column::All(0)),
            Columns::new(&platform, &next_platform, Column::All(1)),
            Columns::new(&aboard, &next_platform, Column::All(1)),
        ];
        let network =
            Network::binary(SplitGraph::new(transit.states(), arcs, Symmetry::Directed, tuning)?);
        Ok((transit, network))
    }

    fn stations(&self) -> usize {
        self.first_aboard.len() - 1
    }

    pub fn states(&self) -> usize {
        self.stations() + self.aboard.len()
    }

    pub fn aboard_at(&self, station: u32) -> Range<u32> {
        self.first_aboard[station as usize]..self.first_aboard[station as usize + 1]
    }

    /// The state aboard `line`, which calls at `station`.
    fn state(&self, station: u32, line: u32) -> u32 {
        let Range { start, end } = self.aboard_at(station);
        let calling =
            &self.aboard[start as usize - self.stations()..end as usize - self.stations()];
        start + calling.partition_point(|&(_, other)| other < line) as u32
    }

    pub fn station(&self, state: u32) -> u32 {
        (state as usize).checked_sub(self.stations()).map_or(state, |index| self.aboard[index].0)
    }

    /// The line that a state is aboard; `None` on a platform.
    pub fn line(&self, state: u32) -> Option<u32> {
        (state as usize).checked_sub(self.stations()).map(|index| self.aboard[index].1)
    }

    /// The stretches of `path` between changes, each with a line that runs its whole length.
    pub fn legs(&self, moves: Moves<'_>, path: &Path<u32>) -> Vec<Leg> {
        let mut start = 0;
        let ends = path.paid().map(|change| change.step()).chain([path.steps()]);
        let stretches = ends.map(|end| &path.nodes()[std::mem::replace(&mut start, end)..=end]);
        let leg = |stations: &[u32]| {
            Some(Leg { line: self.line_along(moves, stations)?, stations: stations.to_vec() })
        };
        stretches.filter_map(leg).collect()
    }

    fn line_along(&self, moves: Moves<'_>, stations: &[u32]) -> Option<u32> {
        let (&boarding, onward) =
            stations.split_first().filter(|&(&first, _)| (first as usize) < self.stations())?;
        let mut states = vec![boarding];
        for &station in onward {
            let free =
                states.iter().flat_map(|&state| moves.of(state).take_while(|&(_, cost)| cost == 0));
            states = free
                .map(|(state, _)| state)
                .filter(|&state| self.station(state) == station)
                .collect();
            states.sort_unstable();
            states.dedup();
        }
        self.line(*states.first()?)
    }
}

/// A stretch of a journey on one line. See [`Graph::legs`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Leg {
    line: u32,
    stations: Vec<u32>,
}

impl Leg {
    /// The line ridden. Where several would do, the one with the lowest number.
    pub fn line(&self) -> u32 {
        self.line
    }

    /// The stations passed, from boarding to getting off.
    pub fn stations(&self) -> &[u32] {
        &self.stations
    }

    /// The station where the leg begins.
    pub fn from(&self) -> u32 {
        self.stations[0]
    }

    /// The station where the leg ends.
    pub fn to(&self) -> u32 {
        self.stations[self.steps()]
    }

    /// The number of edges ridden.
    pub fn steps(&self) -> usize {
        self.stations.len() - 1
    }
}
