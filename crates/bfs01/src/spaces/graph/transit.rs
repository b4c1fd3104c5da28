//! The cost model of changes between lines, as a 0/1 network.
//!
//! A traveller at a station is either on its platform, free to board any line, or aboard one line.
//! Every move rides exactly one edge, and then either stays aboard for free or gets off, which
//! costs the change. So steps count the edges ridden, and a ride is four arcs however many lines
//! meet at its ends. Nobody gets off at the end of a journey: any state of a station counts as there.
//!
//! Where one line is walked, getting off may lead to no other ride, so the change is paid on boarding.
//! The platform is then for those who have not ridden yet. Those who have, and are on foot, count as
//! aboard the walked line, which calls everywhere.
//!
//! State `v` is the platform of station `v`. The states aboard follow, by station and then by line.

use std::ops::Range;

use super::Graph;
use super::network::{Moves, Network};
use crate::kernels::csr::Csr;
use crate::kernels::csr::columns::{self, Column, Columns, OwnedColumns, for_part};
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
    pub walking: Option<u32>,
}

impl Transit {
    /// `rides` have lines for values, and hold both directions of an undirected edge.
    pub fn build(
        stations: usize,
        rides: &[Columns<'_>],
        walking: Option<u32>,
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
            if let Some(line) = walking
                && let Err(place) = calling.binary_search(&line)
            {
                let later = calling[place..].chunk_by(u32::eq).count();
                aboard.make_room(1)?;
                aboard.insert(aboard.len() - later, (station, line));
            }
            if stations + aboard.len() > Graph::MAX_NODES {
                return Err(Error::TooLarge {
                    what: "stations and stops of lines",
                    limit: Graph::MAX_NODES as u64,
                });
            }
            first_aboard.push((stations + aboard.len()) as u32);
        }
        drop(lines);

        let transit = Self { first_aboard, aboard, walking };
        let network = |arcs: &[Columns<'_>]| {
            SplitGraph::new(transit.states(), arcs, Symmetry::Directed, tuning).map(Network::binary)
        };
        if walking.is_some() {
            let mut arcs = OwnedColumns::with_room(6 * columns::count(rides))?;
            for_part(rides, 0, 1, |from, to, line| {
                transit.arcs_of(from, to, line, |tail, head, cost| {
                    arcs.tails.push(tail);
                    arcs.heads.push(head);
                    arcs.values.push(cost);
                });
            });
            return network(&[arcs.view()]).map(|network| (transit, network));
        }
        // The arcs of `arcs_of`, from a third of the memory.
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
        network(arcs).map(|network| (transit, network))
    }

    /// Calls `each(tail, head, cost)` for every arc of one ride or walk.
    pub fn arcs_of(&self, from: u32, to: u32, line: u32, mut each: impl FnMut(u32, u32, u32)) {
        let (aboard, next_aboard) = (self.state(from, line), self.state(to, line));
        let (tails, heads): (&[_], &[_]) = match self.walking {
            None => (&[(from, 0), (aboard, 0)], &[(next_aboard, 0), (to, 1)]),
            Some(walk) if walk == line => {
                each(from, to, 0);
                return each(aboard, next_aboard, 0);
            }
            Some(walk) => (
                &[(from, 0), (aboard, 0), (self.state(from, walk), 1)],
                &[(next_aboard, 0), (self.state(to, walk), 0)],
            ),
        };
        for &(tail, on) in tails {
            heads.iter().for_each(|&(head, off)| each(tail, head, on + off));
        }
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
    /// The legs of `path`, given the line of each of its moves.
    pub(super) fn along(path: &Path<u32>, lines: impl Iterator<Item = u32>) -> Vec<Self> {
        let mut legs = Vec::<Self>::new();
        for ((line, cost), ends) in lines.zip(path.step_costs()).zip(path.nodes().windows(2)) {
            match legs.last_mut() {
                Some(leg) if leg.line == line && cost == 0 => leg.stations.push(ends[1]),
                _ => legs.push(Self { line, stations: ends.to_vec() }),
            }
        }
        legs
    }

    /// The line ridden or walked. Where several would do, the one with the lowest number.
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
