//! Where the cells of a tile lead in one move.

use crate::kernels::tiles::bitboard::Direction::{self, Down, Left, Right, Up};
use crate::kernels::tiles::bitboard::each_way;
use crate::kernels::tiles::terrain::Ground;

/// Moves cells a row up or down: those that stay in the tile, and those that enter the next.
#[inline(always)]
fn shift_rows(cells: u64, delta: isize) -> [u64; 2] {
    shift(if delta < 0 { Up } else { Down }, cells)
}

/// As [`shift_rows`], for a column left or right.
#[inline(always)]
fn shift_cols(cells: u64, delta: isize) -> [u64; 2] {
    shift(if delta < 0 { Left } else { Right }, cells)
}

#[inline(always)]
fn shift(direction: Direction, cells: u64) -> [u64; 2] {
    [direction.inside(cells), direction.across(cells)]
}

#[inline(always)]
fn above_and_below(cells: u64) -> u64 {
    Up.inside(cells) | Down.inside(cells)
}

#[inline(always)]
fn left_and_right(cells: u64) -> u64 {
    Left.inside(cells) | Right.inside(cells)
}

/// The cells that a tile hands to the tiles around it.
#[derive(Clone, Copy, Default)]
pub(super) struct Spill {
    /// For the tiles to the left, to the right, above and below.
    pub edges: [u64; 4],
    /// For the four tiles at the corners, or else for the layers before and behind.
    pub others: [u64; 4],
}

pub(super) trait Neighborhood {
    /// Whether [`Spill::others`] is in use.
    const HAS_OTHERS: bool;
    /// Whether [`inside`](Self::inside) looks at `open`.
    const NEEDS_OPEN: bool = false;

    /// Whether a diagonal can lead to the next layer.
    const CHANGES_LAYER: bool = false;

    /// If it can, the neighbours of `cells` there: in the tile straight on, and in those around it.
    #[inline(always)]
    fn in_next_layer(_cells: u64) -> (u64, Spill) {
        (0, Spill::default())
    }

    /// The neighbours of `cells` in their own tile.
    fn inside(cells: u64, open: u64) -> u64;

    /// The neighbours of `cells` in other tiles. `around(rows, cols)` is the tile that far away.
    fn outside(cells: u64, around: impl Fn(isize, isize) -> Ground) -> Spill;

    /// Adds to `cells` at least their neighbours in `room`, and nothing that those do not lead to.
    #[inline(always)]
    fn grow(cells: u64, room: u64, open: u64) -> u64 {
        cells | Self::inside(cells, open) & room
    }
}

/// Four neighbours and, with `LAYERS`, the two in the next layers.
pub(super) struct Straight<const LAYERS: bool>;

impl<const LAYERS: bool> Neighborhood for Straight<LAYERS> {
    const HAS_OTHERS: bool = LAYERS;

    #[inline(always)]
    fn inside(cells: u64, _: u64) -> u64 {
        above_and_below(cells) | left_and_right(cells)
    }

    #[inline(always)]
    fn outside(cells: u64, _: impl Fn(isize, isize) -> Ground) -> Spill {
        Spill { edges: each_way(|way| way.across(cells)), others: [cells, cells, 0, 0] }
    }

    #[inline(always)]
    fn grow(cells: u64, room: u64, _: u64) -> u64 {
        // One axis after the other turns a corner in a single round.
        let cells = cells | above_and_below(cells) & room;
        cells | left_and_right(cells) & room
    }
}

/// Eight neighbours. With `GUARDED`, a diagonal needs both cells beside it to be open.
pub(super) struct Diagonal<const GUARDED: bool>;

const DIAGONALS: [(isize, isize); 4] = [(-1, -1), (-1, 1), (1, -1), (1, 1)];

impl<const GUARDED: bool> Neighborhood for Diagonal<GUARDED> {
    const HAS_OTHERS: bool = true;
    const NEEDS_OPEN: bool = GUARDED;

    #[inline(always)]
    fn inside(cells: u64, open: u64) -> u64 {
        let mut reached = Straight::<false>::inside(cells, open);
        if !GUARDED {
            return reached | left_and_right(above_and_below(cells));
        }
        for (rows, cols) in DIAGONALS {
            let movers = cells & shift_rows(open, -rows)[0] & shift_cols(open, -cols)[0];
            reached |= shift_cols(shift_rows(movers, rows)[0], cols)[0];
        }
        reached
    }

    #[inline(always)]
    fn outside(cells: u64, around: impl Fn(isize, isize) -> Ground) -> Spill {
        let mut spill = Straight::<false>::outside(cells, &around);
        for (corner, (rows, cols)) in DIAGONALS.into_iter().enumerate() {
            let mut movers = cells;
            if GUARDED {
                let open = around(0, 0).open;
                movers &= shift_rows(open, -rows)[0] | shift_rows(around(rows, 0).open, -rows)[1];
                movers &= shift_cols(open, -cols)[0] | shift_cols(around(0, cols).open, -cols)[1];
            }
            let [[_, sideways], [vertical, across]] =
                shift_rows(movers, rows).map(|part| shift_cols(part, cols));
            spill.edges[usize::from(cols > 0)] |= sideways;
            spill.edges[2 + usize::from(rows > 0)] |= vertical;
            spill.others[corner] = across;
        }
        spill
    }
}

/// In a volume, eight neighbours in the same layer. In each next one, the cell straight on and its
/// neighbours by `N`: 18 in all, or 26.
pub(super) struct Solid<N>(N);

impl<N: Neighborhood> Neighborhood for Solid<N> {
    const HAS_OTHERS: bool = true;
    const CHANGES_LAYER: bool = true;

    #[inline(always)]
    fn in_next_layer(cells: u64) -> (u64, Spill) {
        let Spill { edges, others } = N::outside(cells, |_, _| Ground::default());
        (
            cells | N::inside(cells, 0),
            Spill { edges, others: if N::HAS_OTHERS { others } else { [0; 4] } },
        )
    }

    #[inline(always)]
    fn inside(cells: u64, open: u64) -> u64 {
        Diagonal::<false>::inside(cells, open)
    }

    #[inline(always)]
    fn outside(cells: u64, around: impl Fn(isize, isize) -> Ground) -> Spill {
        Diagonal::<false>::outside(cells, around)
    }
}
