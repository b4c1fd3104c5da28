//! The options that change a grid's moves, and those moves as plain data.

use super::{Arrow, Grid, GridPayFor, Hex};
use crate::kernels::lattice::{Delta, Lattice};
use crate::{Error, Result, Wrap};

/// An offset in rows and columns, and a cost.
pub(super) type Stated = ((i32, i32), u32);

/// As the caller gave them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Presets {
    pub hex: Option<Hex>,
    pub wrap: Wrap,
    pub moves: Option<Vec<Stated>>,
    pub turn_cost: Option<u32>,
}

/// One way out of a cell.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct GridMove {
    /// Layers, rows and columns.
    pub offset: Delta,
    /// What the move costs, on top of what the grid pays for.
    pub cost: u32,
    /// Rows (0) or columns (1), and whether the move starts only from the odd ones or only the even.
    pub parity: Option<(usize, bool)>,
    /// Moves that point the same way have the same heading. Headings count from 0.
    pub heading: u32,
    /// The arrow that points the same way.
    pub arrow: Option<Arrow>,
    /// The cells that a diagonal squeezes past, as a bit for the move to each.
    pub corners: u32,
}

impl Presets {
    /// Refuses the options that do not go together.
    pub fn check(
        &self,
        shape: &[usize],
        neighbors: Option<usize>,
        corner_cutting: bool,
        pay_for: GridPayFor,
    ) -> Result<()> {
        let hex = self.hex.map(|_| "hex");
        let moves = self.moves.as_ref().map(|_| "stated moves");
        let wrap = (self.wrap != Wrap::None).then_some("wrap");
        let arrows = (pay_for == GridPayFor::Arrows).then_some("paying for arrows");
        let turns = (pay_for == GridPayFor::Turns).then_some("paying for turns");
        let turn_cost = self.turn_cost.map(|_| "a turn cost");
        let volume = (shape.len() == 3).then_some("a 3-D grid");
        let no_cutting = (!corner_cutting).then_some("a ban on corner cutting");
        let counted = neighbors.map(|_| "a number of neighbors");
        let clashes = [
            (hex.or(moves).or(wrap).or(arrows), volume, "it needs a 2-D one"),
            (hex, moves, "each says what the moves are"),
            (hex, counted.filter(|_| neighbors != Some(6)), "a hexagon has 6"),
            (moves, counted, "each says what the moves are"),
            (hex, no_cutting, "no move between hexagons passes a corner"),
            (moves, no_cutting, "a stated move jumps over what lies between"),
            (hex, arrows, "the four arrows do not point at a hexagon's neighbors"),
            (turn_cost, turns, "there a turn costs 1; pay for cells, and block the walls"),
        ];
        for clash in clashes {
            if let (Some(one), Some(other), why) = clash {
                return Err(Error::invalid(format!("cannot combine {one} with {other}: {why}")));
            }
        }
        self.check_seam(shape)?;
        self.moves.as_deref().map_or(Ok(()), check_stated)
    }

    /// Shifted and unshifted lines must alternate across a joined edge too.
    fn check_seam(&self, shape: &[usize]) -> Result<()> {
        if let Some(hex) = self.hex
            && let Some((axis, _)) = hex.shifted()
            && [self.wrap.rows(), self.wrap.cols()][axis]
            && let Some(count) = shape.get(axis).filter(|&count| count % 2 == 1)
        {
            let lines = ["rows", "columns"][axis];
            return Err(Error::invalid(format!(
                "hex {hex} can wrap only an even number of {lines}, not {count}"
            )));
        }
        Ok(())
    }

    /// The moves of a grid. Without hexes or stated moves they are the lattice's steps, in order.
    pub fn grid_moves(&self, lattice: &Lattice) -> Vec<GridMove> {
        let mut moves: Vec<_> = match (self.hex, &self.moves) {
            (Some(hex), _) => return hex_moves(hex),
            (_, Some(stated)) => {
                let plain = |&((down, right), cost): &Stated| GridMove {
                    offset: [0, down, right],
                    cost,
                    ..GridMove::default()
                };
                stated.iter().map(plain).collect()
            }
            _ => (lattice.steps.iter())
                .map(|step| GridMove {
                    offset: step.delta,
                    corners: step.corners,
                    ..GridMove::default()
                })
                .collect(),
        };
        let mut headings = 0;
        for number in 0..moves.len() {
            let points_along = |other| is_same_way(moves[number].offset, other);
            let earlier = moves[..number].iter().find(|other| points_along(other.offset));
            let heading = earlier.map_or(headings, |other| other.heading);
            let arrow = Arrow::ALL
                .into_iter()
                .find(|arrow| points_along([0, arrow.offset().0, arrow.offset().1]));
            headings = headings.max(heading + 1);
            (moves[number].heading, moves[number].arrow) = (heading, arrow);
        }
        moves
    }
}

fn check_stated(moves: &[Stated]) -> Result<()> {
    if moves.len() > Grid::MAX_MOVES {
        return Err(Error::TooLarge { what: "stated moves", limit: Grid::MAX_MOVES as u64 });
    }
    match moves {
        [] => Err(Error::invalid("the stated moves are empty: give at least one")),
        _ if moves.iter().any(|&(offset, _)| offset == (0, 0)) => {
            Err(Error::invalid("the stated move 0,0 goes nowhere"))
        }
        _ => Ok(()),
    }
}

fn is_same_way(a: Delta, b: Delta) -> bool {
    let product = |i: usize, j: usize| i64::from(a[i]) * i64::from(b[j]);
    a.map(i32::signum) == b.map(i32::signum)
        && (0..3).all(|axis| product(axis, (axis + 1) % 3) == product((axis + 1) % 3, axis))
}

/// The opposite of heading `h` is `5 - h`.
fn hex_moves(hex: Hex) -> Vec<GridMove> {
    // Lines crossed, and half cells along a line.
    const AROUND: [[i32; 2]; 6] = [[-1, -1], [-1, 1], [0, -2], [0, 2], [1, -1], [1, 1]];
    let mut moves = Vec::new();
    for (heading, [across, halves]) in (0..).zip(AROUND) {
        let mut add = |axis: usize, halves: i32, parity| {
            let offset = if axis == 0 { [0, across, halves / 2] } else { [0, halves / 2, across] };
            moves.push(GridMove { offset, parity, heading, ..GridMove::default() });
        };
        match hex.shifted() {
            None => add(0, halves - across, None),
            Some((axis, _)) if across == 0 => add(axis, halves, None),
            Some((axis, is_odd)) => {
                add(axis, halves + 1, Some((axis, is_odd)));
                add(axis, halves - 1, Some((axis, !is_odd)));
            }
        }
    }
    moves
}
