//! The cells to open so that all regions join.

use super::{Cell, Grid, GridPayFor};
use crate::kernels::bits;
use crate::kernels::steiner::{self, Weighted};
use crate::memory::{self, Grow};
use crate::options::{Options, POLL_INTERVAL};
use crate::{Error, Mask, Problem, Query, Regions, Result, Space};

/// What joins some regions: see [`Grid::connect`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Connection {
    cost: u64,
    mask: Mask,
    is_exact: bool,
}

impl Connection {
    /// The sum of the costs of the cells to open.
    pub fn cost(&self) -> u64 {
        self.cost
    }

    /// The cells to open. None of them is free, or in a region.
    pub fn mask(&self) -> &Mask {
        &self.mask
    }

    /// Whether nothing cheaper joins the regions. It is true at least up to 8 regions.
    pub fn is_exact(&self) -> bool {
        self.is_exact
    }
}

impl Grid {
    /// The cheapest cells to open so that all regions join; `None` if blocked cells part them.
    ///
    /// Each cell is paid for once. A region's own cells are free, and count as joined to each other.
    /// Past 8 regions the answer is good but may not be [the cheapest](Connection::is_exact). The grid
    /// must pay for cells alone, and `options` may carry only a way to cancel.
    ///
    /// ```
    /// use bfs01::{Grid, Query, Regions};
    ///
    /// let rooms: [u8; 6] = [
    ///     1, 0, 2,
    ///     0, 3, 0,
    /// ];
    /// let rock = Grid::new(&[2, 3], &[1u8; 6])?;
    /// let tunnels = rock.connect(&Regions::new(&rooms)?, &Query::new())?.unwrap();
    /// assert_eq!(tunnels.mask().iter().collect::<Vec<_>>(), [1]);
    /// # Ok::<(), bfs01::Error>(())
    /// ```
    pub fn connect(&self, regions: &Regions, options: &Query<Cell>) -> Result<Option<Connection>> {
        let limits = options.batch_options()?;
        if self.pay_for != GridPayFor::Cells || !self.is_two_way() {
            return Err(Error::invalid(
                "only a grid that pays for cells, with no stated moves or turn cost, has cells to open",
            ));
        } else if limits.max_cost.is_some() {
            return Err(Error::invalid("joining regions takes no cost limit"));
        }
        Problem::from_sources(self, &options.clone().source_regions(regions))?;
        let graph = Contracted::new(self, regions, limits)?;
        let firsts = regions.each().filter_map(|mut cells| cells.next());
        let mut terminals = memory::collect(firsts.map(|cell| graph.leaders[cell as usize]))?;
        terminals.sort_unstable();
        terminals.dedup();

        let Some(tree) = steiner::tree(&graph, &terminals, limits)? else { return Ok(None) };
        let (mut words, mut cost) = (memory::sparse(self.len().div_ceil(64))?, 0);
        for cell in tree.into_iter().filter(|&cell| graph.weight(cell) > 0) {
            cost += u64::from(graph.weight(cell));
            bits::insert(&mut words, cell);
        }
        let is_exact = terminals.len() <= steiner::MAX_EXACT;
        Ok(Some(Connection { cost, mask: Mask::from_words(self.len(), words)?, is_exact }))
    }
}

/// The grid with each stretch of free cells, and each region, as one node: its first cell.
struct Contracted<'a> {
    grid: &'a Grid,
    weights: Vec<u32>,
    /// The node of each cell.
    leaders: Vec<u32>,
    /// Each free node with each paid cell beside it, sorted.
    rims: Vec<(u32, u32)>,
}

impl<'a> Contracted<'a> {
    fn new(grid: &'a Grid, regions: &Regions, options: &Options) -> Result<Self> {
        let (mut weights, cols) = (memory::zeroed(grid.len())?, grid.lattice.extents[2]);
        let mut blocked = memory::zeroed(grid.len())?;
        for (row, (weights, blocked)) in
            weights.chunks_mut(cols).zip(blocked.chunks_mut(cols)).enumerate()
        {
            grid.read_row(row, weights, blocked);
        }
        let mut leaders = memory::collect(0..grid.len() as u32)?;
        for cells in regions.each() {
            let mut first = None;
            cells.for_each(|cell| {
                (weights[cell as usize], leaders[cell as usize]) = (0, *first.get_or_insert(cell))
            });
        }
        let (mut rims, mut room) = (Vec::new(), Ok(()));
        let free = (0..grid.len()).filter(|&cell| weights[cell] == 0 && !blocked[cell]);
        for (count, cell) in free.enumerate() {
            if count % POLL_INTERVAL == 0 {
                options.check_cancelled()?;
            }
            grid.moves(cell as u32, |next, _| match weights[next as usize] {
                0 => unite(&mut leaders, cell as u32, next),
                _ => room = room.and_then(|()| rims.try_push((cell as u32, next))),
            })?;
            room?;
        }
        // A leader comes before the cells that it leads.
        (0..leaders.len()).for_each(|cell| leaders[cell] = leaders[leaders[cell] as usize]);
        rims.iter_mut().for_each(|rim| rim.0 = leaders[rim.0 as usize]);
        rims.sort_unstable();
        rims.dedup();
        Ok(Self { grid, weights, leaders, rims })
    }
}

/// Union-find, with path halving.
fn unite(leaders: &mut [u32], a: u32, b: u32) {
    let [a, b] = [a, b].map(|mut cell| {
        while leaders[cell as usize] != cell {
            leaders[cell as usize] = leaders[leaders[cell as usize] as usize];
            cell = leaders[cell as usize];
        }
        cell
    });
    leaders[a.max(b) as usize] = a.min(b);
}

impl Weighted for Contracted<'_> {
    fn bound(&self) -> usize {
        self.grid.len()
    }

    fn weight(&self, node: u32) -> u32 {
        self.weights[node as usize]
    }

    fn neighbors(&self, node: u32, mut each: impl FnMut(u32)) {
        if self.weight(node) > 0 {
            // A grid's moves cannot fail.
            _ = self.grid.moves(node, |cell, _| each(self.leaders[cell as usize]));
        } else {
            let from_here = self.rims[self.rims.partition_point(|rim| rim.0 < node)..].iter();
            from_here.take_while(|rim| rim.0 == node).for_each(|rim| each(rim.1));
        }
    }
}
