//! A grid's cost model and presets as rules for the tile kernel of boards.
//!
//! Where turns cost, the kernel has a layer for each heading, and a turn is a move on the spot.

use super::presets::GridMove;
use super::store::{Array, Store};
use super::{Grid, GridPayFor};
use crate::Result;
use crate::kernels::tiles::Tuning;
use crate::kernels::tiles::board::{BoardKernel, Plane, Planes, Rule, Rules};
use crate::spaces::wrap::along;

/// A mask that the rules need. None has a blocked cell.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Cells {
    Open,
    Holding(u32),
    /// Those whose value the cell at this offset has too.
    Like([i32; 2]),
}

impl Grid {
    /// `None` if the kernel does not make this grid's moves.
    pub(super) fn board_kernel(
        &self,
        any_blocked: bool,
        tuning: Tuning,
    ) -> Result<Option<BoardKernel>> {
        let [_, rows, cols] = self.lattice.extents;
        let has_dear_cells =
            self.pay_for == GridPayFor::Cells && !matches!(self.store, Store::Bits(_));
        if self.lattice.axes == 3 || self.guard_corners || has_dear_cells {
            return Ok(None);
        }
        let (mut masks, mut rules, layers) = (Vec::new(), Vec::new(), self.kernel_layers());
        let mut plane = |cells: Option<Cells>| match cells {
            Some(cells) if cells != Cells::Open || any_blocked => {
                if !masks.contains(&cells) {
                    masks.push(cells);
                }
                Plane(1 + masks.iter().take_while(|&&other| other != cells).count())
            }
            _ => Plane::EVERY_CELL,
        };
        for way in &self.moves {
            let layer = self.kernel_layer(way.heading);
            rules.extend(self.cases(way).into_iter().map(|(leave, enter, paid)| Rule {
                offset: [way.offset[1].into(), way.offset[2].into()],
                cost: way.cost.saturating_add(paid),
                from_layer: layer,
                to_layer: layer,
                leave: plane(leave),
                enter: plane(Some(enter)),
                parity: way.parity,
            }));
        }
        let pairs = (0..layers).flat_map(|from| (0..layers).map(move |to| (from, to)));
        let turns = pairs.filter(|(from, to)| from != to).map(|(from_layer, to_layer)| Rule {
            offset: [0; 2],
            cost: self.price_of_turn(),
            from_layer,
            to_layer,
            leave: Plane::EVERY_CELL,
            enter: Plane::EVERY_CELL,
            parity: None,
        });
        let wrap = [self.wrap().rows(), self.wrap().cols()];
        let rules = Rules {
            extents: [layers, rows, cols],
            wrap,
            rules: rules.into_iter().chain(turns),
            links: &[],
        };
        BoardKernel::new(rules, tuning, |planes| {
            masks.iter().try_for_each(|&cells| self.draw(cells, planes))
        })
    }

    pub(super) fn kernel_layers(&self) -> usize {
        (0..self.headings).map(|heading| self.kernel_layer(heading) + 1).max().unwrap_or(1)
    }

    /// Unless the moves are stated, to turn right round only leads back. So that may as well be free,
    /// and opposite headings share a layer.
    fn kernel_layer(&self, heading: u32) -> usize {
        match (self.headings, self.stated_moves()) {
            (1, _) => 0,
            (_, Some(_)) => heading as usize,
            (headings, None) => heading.min(headings - 1 - heading) as usize,
        }
    }

    /// The cells that a move may leave and enter, and what it then pays. The cheapest case counts.
    fn cases(&self, way: &GridMove) -> Vec<(Option<Cells>, Cells, u32)> {
        let (paid, [_, down, right]) = ((None, Cells::Open, 1), way.offset);
        let free = match (self.pay_for, &self.store) {
            (GridPayFor::Cells, Store::Bits(terrain)) if !terrain.has_walls() => {
                return vec![(None, Cells::Open, 0)];
            }
            (GridPayFor::Turns, _) => return vec![(None, Cells::Holding(0), 0)],
            (GridPayFor::Cells, _) => vec![(None, Cells::Holding(0), 0)],
            (GridPayFor::Arrows, _) => Vec::from_iter(
                way.arrow.map(|arrow| (Some(Cells::Holding(arrow as u32)), Cells::Open, 0)),
            ),
            (GridPayFor::Borders, Store::Bits(_)) => {
                [0, 1].map(|class| (Some(Cells::Holding(class)), Cells::Holding(class), 0)).into()
            }
            // A move and its opposite share a mask.
            (GridPayFor::Borders, _) if (down, right) > (0, 0) => {
                vec![(Some(Cells::Like([down, right])), Cells::Open, 0)]
            }
            (GridPayFor::Borders, _) => {
                vec![(None, Cells::Like([down, right].map(i32::saturating_neg)), 0)]
            }
        };
        [free, vec![paid]].concat()
    }

    fn draw(&self, cells: Cells, planes: &mut Planes) -> Result<()> {
        match &self.store {
            Store::Bits(terrain) => planes.add_terrain(terrain, |value| {
                [Cells::Open, Cells::Holding(value)].contains(&cells)
            }),
            Store::Bytes(array) => self.draw_from(array, cells, planes),
            Store::Words(array) => self.draw_from(array, cells, planes),
        }
    }

    fn draw_from<T: Copy + Eq + TryFrom<u32>>(
        &self,
        array: &Array<T>,
        cells: Cells,
        planes: &mut Planes,
    ) -> Result<()> {
        let [_, rows, cols] = self.lattice.extents;
        let unblocked = |members: &mut [bool], first: usize| {
            let blocked = array.blocked.get(first..).unwrap_or(&[]);
            members.iter_mut().zip(blocked).for_each(|(member, blocked)| *member &= !blocked);
        };
        planes.add_rows(|row, members| {
            let values = &array.values[row * cols..][..cols];
            members.fill(cells == Cells::Open);
            match cells {
                Cells::Open => {}
                Cells::Holding(value) => {
                    let Ok(wanted) = T::try_from(value) else { return };
                    members
                        .iter_mut()
                        .zip(values)
                        .for_each(|(member, &value)| *member = value == wanted);
                }
                Cells::Like([down, right]) => {
                    let Some(other) = along(row as u32, down.into(), rows, self.wrap().rows())
                    else {
                        return;
                    };
                    // The row is compared in two runs if it wraps.
                    let (width, wraps) = (cols as i64, self.wrap().cols());
                    let shift =
                        if wraps { i64::from(right).rem_euclid(width) } else { right.into() };
                    for shift in [shift, shift - width].into_iter().take(1 + usize::from(wraps)) {
                        let [start, end] =
                            [-shift, width - shift].map(|col| col.clamp(0, width) as usize);
                        let first = other as usize * cols + shift.clamp(0, width) as usize;
                        let pairs = values[start..end].iter().zip(&array.values[first..]);
                        members[start..end]
                            .iter_mut()
                            .zip(pairs)
                            .for_each(|(member, (own, other))| *member = own == other);
                        unblocked(&mut members[start..end], first);
                    }
                }
            }
            unblocked(members, row * cols);
        })
    }
}
