//! Rules, compiled for tiles.
//!
//! The cells of a tile that move by one offset land in at most four tiles. Each of those *pieces* is a
//! mask and a shift. Here the offset is two down and three right:
//!
//! ```text
//! a a a a a b b b     a stays in the tile
//! : : : : : : : :     b lands in the tile to the right
//! a a a a a b b b     c in the one below
//! c c c c c d d d     d in the one below that to the right
//! c c c c c d d d
//! ```

use std::collections::BTreeMap;

use super::{Plane, Rule};
use crate::kernels::tiles::bitboard::{TILE, first_cols, first_rows};
use crate::kernels::tiles::tiling::Tiling;

/// A shift either way, which needs no branch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Shift {
    left: u32,
    right: u32,
}

impl Shift {
    #[inline(always)]
    pub fn of(self, cells: u64) -> u64 {
        cells.wrapping_shl(self.left).wrapping_shr(self.right)
    }
}

/// The part of a rule that lands in one tile.
#[derive(Clone, Copy, Debug)]
pub(super) struct Piece {
    pub rule: Rule,
    /// The place of the rule, as it runs forwards, among those of its layer.
    pub number: usize,
    pub cells: u64,
    pub shift: Shift,
    /// From the tile that it leaves to the one in which it lands, within a layer.
    pub tile_offset: isize,
}

/// Some cells of the visited tile, and where they go. Planes are named by their place in [`Program::reads`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Term {
    pub leave: usize,
    pub cells: u64,
    pub shift: Shift,
}

/// Moves of one cost that land on one plane.
#[derive(Clone, Debug)]
pub(super) struct Arm {
    pub terms: Vec<Term>,
    pub enter: Plane,
}

/// What a visit hands to one word.
#[derive(Clone, Debug)]
pub(super) struct Port {
    pub tile_offset: isize,
    pub layer: usize,
    pub free: Option<Arm>,
    pub paid: Option<Arm>,
    /// Whether the two arms have the same terms.
    pub is_shared: bool,
}

/// The pieces of one length and cost that land in one word.
#[derive(Clone, Debug)]
pub(super) struct Bundle {
    pub length: i64,
    pub cost: u32,
    pub layer: usize,
    pub tile_offset: isize,
    /// Those of any piece.
    pub cells: u64,
    pub pieces: Vec<Piece>,
}

/// All that leaves one layer.
#[derive(Clone, Debug, Default)]
pub(super) struct Program {
    /// The planes that a visit reads at its own tile.
    pub reads: Vec<Plane>,
    /// The free moves that stay in the word, by shift, each with the plane on which it must land.
    pub inner: Vec<(Shift, Vec<(Term, usize)>)>,
    pub ports: Vec<Port>,
    /// Each rule, with its [number](Piece::number).
    pub rules: Vec<(Rule, usize)>,
    /// The pieces, shortest first.
    pub bundles: Vec<Bundle>,
}

/// A program for each layer.
pub(super) fn compile(rules: &[Vec<Rule>], tiling: &Tiling, is_reversed: bool) -> Vec<Program> {
    let mut leaving = vec![Vec::new(); rules.len()];
    for (number, &rule) in rules.iter().flat_map(|rules| rules.iter().enumerate()) {
        let rule = if is_reversed { rule.reversed() } else { rule };
        leaving[rule.from_layer].push((rule, number));
    }
    leaving
        .into_iter()
        .map(|rules| Program::new(rules, tiling.tile_strides()[1] as isize))
        .collect()
}

fn split(rule: Rule, number: usize, stride: isize) -> impl Iterator<Item = Piece> {
    let pattern = rule.parity.map_or(u64::MAX, |(axis, is_odd)| {
        let even = [0x5555_5555_5555_5555, 0x00ff_00ff_00ff_00ff][axis];
        if is_odd { !even } else { even }
    });
    (0..9).filter_map(move |tile: i64| {
        let [down, right] = [tile / 3 - 1, tile % 3 - 1];
        let [rows, cols] =
            [rule.offset[0] - TILE as i64 * down, rule.offset[1] - TILE as i64 * right];
        let staying = |by: i64, first: fn(u32) -> u64| {
            let before = |end: i64| first(end.clamp(0, TILE as i64) as u32);
            before(TILE as i64 - by) & !before(-by)
        };
        let (cells, bits) = (
            pattern & staying(rows, first_rows) & staying(cols, first_cols),
            rows + TILE as i64 * cols,
        );
        let shift = Shift { left: bits.max(0) as u32, right: (-bits).max(0) as u32 };
        (cells != 0).then_some(Piece {
            rule,
            number,
            cells,
            shift,
            tile_offset: down as isize * stride + right as isize,
        })
    })
}

impl Program {
    fn new(rules: Vec<(Rule, usize)>, stride: isize) -> Self {
        let pieces =
            Vec::from_iter(rules.iter().flat_map(|&(rule, number)| split(rule, number, stride)));
        let mut program = Self::default();
        let mut inner = BTreeMap::<_, Vec<_>>::new();
        let mut arms = BTreeMap::<_, [BTreeMap<_, Vec<Term>>; 2]>::new();
        for &Piece { rule, cells, shift, tile_offset, .. } in &pieces {
            let term = Term { leave: program.read(rule.leave), cells, shift };
            if rule.cost == 0 && tile_offset == 0 && rule.to_layer == rule.from_layer {
                inner.entry(shift).or_default().push((term, program.read(rule.enter)));
                continue;
            }
            let terms = arms.entry((rule.to_layer, tile_offset)).or_default()[rule.cost as usize]
                .entry(rule.enter)
                .or_default();
            match terms.iter_mut().find(|other| (other.leave, other.shift) == (term.leave, shift)) {
                Some(other) => other.cells |= cells,
                None => terms.push(term),
            }
        }
        for ((layer, tile_offset), by_cost) in arms {
            let [mut free, mut paid] =
                by_cost.map(|arms| arms.into_iter().map(|(enter, terms)| Arm { terms, enter }));
            while let pair @ ((Some(_), _) | (_, Some(_))) = (free.next(), paid.next()) {
                let is_shared =
                    matches!(&pair, (Some(free), Some(paid)) if free.terms == paid.terms);
                program.ports.push(Port {
                    tile_offset,
                    layer,
                    free: pair.0,
                    paid: pair.1,
                    is_shared,
                });
            }
        }
        Self { inner: inner.into_iter().collect(), rules, bundles: bundle(pieces), ..program }
    }

    fn read(&mut self, plane: Plane) -> usize {
        self.reads.iter().position(|&read| read == plane).unwrap_or_else(|| {
            self.reads.push(plane);
            self.reads.len() - 1
        })
    }
}

fn bundle(pieces: Vec<Piece>) -> Vec<Bundle> {
    let mut bundles = BTreeMap::<_, Vec<_>>::new();
    for piece @ Piece { rule, tile_offset, .. } in pieces {
        bundles
            .entry((rule.length(), rule.cost, rule.to_layer, tile_offset))
            .or_default()
            .push(piece);
    }
    let bundle = |((length, cost, layer, tile_offset), pieces): (_, Vec<Piece>)| {
        let cells = pieces.iter().fold(0, |cells, piece| cells | piece.cells);
        Bundle { length, cost, layer, tile_offset, cells, pieces }
    };
    bundles.into_iter().map(bundle).collect()
}
