//! A row of distances for each of many sources: together where they share work, else one by one.

use crate::threads;

use super::Binary;
use super::arcs::Direction;
use super::climb::Climb;
use super::lanes::{Core, Lanes};
use crate::Result;
use crate::ends::Roots;
use crate::kernels::bits::Bits;
use crate::memory::{self, zeroed};
use crate::options::Options;
use crate::spaces::graph::value::RowValue;

/// Fewer sources than this are searched without the arcs backwards, unless those are at hand.
const FEW: usize = 4;

impl Binary {
    /// Fills `matrix`, which has a row for each of `sources`, of which there is at least one.
    pub fn fill_rows<T: RowValue>(
        &self,
        sources: &[u32],
        options: &Options,
        matrix: &mut [T],
    ) -> Result<()> {
        if let &[source] = sources {
            return self.fill_row(source, options, matrix);
        }
        let direction =
            Direction { along: self.along(), against: Some(self.against()?), tuning: self.tuning };
        let fewest = FEW * self.tuning.sources_per_level;
        let core = if sources.len() < fewest { None } else { Some(self.core(direction, options)?) };

        const BATCH: usize = Lanes::<8>::SOURCES;
        threads::try_chunks(matrix, BATCH.saturating_mul(self.nodes()), |batch, rows| {
            let sources = &sources[batch * BATCH..][..rows.len() / self.nodes()];
            let shared = match core
                .as_ref()
                .filter(|core| core.depth * self.tuning.sources_per_level <= sources.len())
            {
                Some(core) if sources.len() <= Lanes::<2>::SOURCES => {
                    Lanes::<2>::fill(direction, core, sources, options, rows)?
                }
                Some(core) => Lanes::<8>::fill(direction, core, sources, options, rows)?,
                None => false,
            };
            if shared {
                return Ok(());
            }
            threads::try_chunks(rows, self.nodes(), |at, row| {
                self.fill_row(sources[at], options, row)
            })
        })
    }

    fn fill_row<T: RowValue>(&self, source: u32, options: &Options, row: &mut [T]) -> Result<()> {
        self.spread(Roots::new(&mut [(source, 0)])?, options, |climb| climb.write(row))
    }

    /// Surveys the graph from the node with the most free arcs.
    fn core(&self, direction: Direction<'_>, options: &Options) -> Result<Core> {
        let ([free, paid], [free_in, _]) = (self.along(), self.against()?);
        let rank = |&node: &u32| (free.degree(node).min(free_in.degree(node)), paid.degree(node));
        let pivot = (0..self.nodes() as u32).max_by_key(rank).unwrap_or(0);
        let reversed = direction.reversed().unwrap_or(direction);
        let mut to_pivot = zeroed(self.nodes())?;
        let depth = self.with_scratch(|scratch| {
            let roots = &mut [(pivot, 0)];
            let mut climb = Climb::new(&mut scratch.forward, reversed, Roots::new(roots)?, options);
            climb.finish()?;
            climb.write(&mut to_pivot)?;
            Ok(climb.wave.level_at(climb.wave.order().len() * 9 / 10) + 1)
        })?;
        let closure = |direction: Direction<'_>| {
            self.with_scratch(|scratch| {
                let wave = &mut scratch.forward;
                wave.reset();
                wave.seed(pivot);
                wave.advance(&direction, usize::MAX, 0);
                Ok(Bits { words: memory::collect(wave.seen().words.iter().copied())? })
            })
        };
        Ok(Core { to_pivot, upstream: closure(reversed)?, downstream: closure(direction)?, depth })
    }
}
