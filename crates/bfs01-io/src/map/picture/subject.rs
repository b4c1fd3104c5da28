//! What a picture needs to know of a grid or a board.

use bfs01::{Board, Cell, Grid, GridPayFor, Hex, Mask, Move, Step, Wrap};

use super::sheet::Honeycomb;
use crate::Result;
use crate::map::raster::extents;
use crate::memory::collect;

#[derive(Clone, Copy, Debug)]
pub(super) enum Subject<'a> {
    Grid(&'a Grid),
    Board { board: &'a Board, layers_apart: bool },
}

impl Subject<'_> {
    /// The layers, rows and columns that are drawn.
    pub fn extents(self) -> [usize; 3] {
        match self {
            Self::Grid(grid) => extents(grid.shape()),
            Self::Board { board, layers_apart: true } => extents(board.shape()),
            Self::Board { board, .. } => [1, board.rows(), board.cols()],
        }
    }

    pub fn honeycomb(self) -> Option<Honeycomb> {
        let Self::Grid(grid) = self else { return None };
        let hex = grid.hex()?;
        let shift: fn(f64) -> f64 = match hex {
            Hex::OddR | Hex::OddQ => |line| (line / 2.0).fract().abs(),
            Hex::EvenR | Hex::EvenQ => |line| 0.5 - (line / 2.0).fract().abs(),
            _ => |line| line / 2.0,
        };
        Some(Honeycomb { flat_tops: matches!(hex, Hex::OddQ | Hex::EvenQ), shift })
    }

    pub fn wrap(self) -> Wrap {
        match self {
            Self::Grid(grid) => grid.wrap(),
            Self::Board { board, .. } => board.wrap(),
        }
    }

    pub fn pay_for(self) -> GridPayFor {
        if let Self::Grid(grid) = self { grid.pay_for() } else { GridPayFor::Cells }
    }

    /// As [`Grid::read_row`]. Where layers are drawn as one, a cell costs the least that it does in
    /// any, and one more if some layer bars it, so that a door shows.
    pub fn read_row(self, row: usize, values: &mut [u32], blocked: &mut [bool]) -> Result<()> {
        let (board, apart) = match self {
            Self::Grid(grid) => {
                grid.read_row(row, values, blocked);
                return Ok(());
            }
            Self::Board { board, layers_apart } => (board, layers_apart),
        };
        let (layer, first) = (row / board.rows(), row % board.rows() * board.cols());
        values.fill(u32::MAX);
        blocked.fill(false);
        for layer in if apart { layer..layer + 1 } else { 0..board.layers() } {
            let cost_at = costs_in(board, layer)?;
            for ((value, barred), cell) in values.iter_mut().zip(&mut *blocked).zip(first..) {
                match cost_at(cell) {
                    Some(cost) => *value = cost.min(*value).min(u32::MAX - 1),
                    None => *barred = true,
                }
            }
        }
        for (value, barred) in values.iter_mut().zip(blocked) {
            (*value, *barred) = (value.saturating_add((*barred).into()), *value == u32::MAX);
        }
        Ok(())
    }

    /// Where to mark a move that costs more than one over plain `floor`.
    pub fn paid_at(self, step: Move<'_, Cell>, floor: u32) -> Option<Cell> {
        let (from, to) = (*step.from(), *step.to());
        let Self::Grid(grid) = self else {
            let stays = (from.row(), from.col()) == (to.row(), to.col());
            return (step.cost() > floor || stays).then_some(to);
        };
        let toll = grid.stated_moves().into_iter().flatten().map(|stated| stated.1).min();
        let on_leaving = match grid.pay_for() {
            GridPayFor::Cells => grid.turn_cost() > 0 && grid.value(to) <= Some(floor),
            GridPayFor::Borders => grid.turn_cost() > 0 && grid.value(to) == grid.value(from),
            _ => true,
        };
        let is_dear = step.cost() > floor.saturating_add(toll.unwrap_or(0));
        is_dear.then_some(if on_leaving { from } else { to })
    }
}

/// A board has no values, so a cell stands for the dearer of the cheapest step whose mask lets it
/// be entered and the cheapest that lets it be left. Without both it is blocked.
fn costs_in(board: &Board, layer: usize) -> Result<impl Fn(usize) -> Option<u32>> {
    let moving = board.steps().iter().filter(|step| step.offset() != (0, 0));
    let applies = |stated: Option<usize>| stated.is_none_or(|stated| stated == layer);
    let entering = moving.clone().filter(|step| applies(step.to_layer().or(step.layer())));
    let leaving = moving.filter(|step| applies(step.layer()));
    type MaskOf = fn(&Step) -> Option<&Mask>;
    let sides: [(_, MaskOf); 2] =
        [(collect(entering)?, Step::enter), (collect(leaving)?, Step::leave)];
    Ok(move |cell| {
        sides.iter().filter(|side| !side.0.is_empty()).try_fold(0, |dearer, (steps, mask)| {
            let open =
                steps.iter().filter(|step| mask(step).is_none_or(|mask| mask.contains(cell)));
            Some(open.map(|step| step.cost()).min()?.max(dearer))
        })
    })
}
