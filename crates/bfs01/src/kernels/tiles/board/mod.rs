//! 0-1 BFS on tiles for moves that are given as data: the kernel of boards, and of a grid's cost
//! models other than paying for cells.
//!
//! A [`Rule`] moves by an offset between two masks and two layers. Each layer's rules are compiled
//! once into a [`program`] of shifts and masks, which the [`flood`] interprets for sixteen tiles at a
//! time. Links, and moves that wrap round an edge, are few: they are [`exceptions`], made a cell at a
//! time. [`search`] floods from both ends, and [`trace`] finds the fewest steps.

mod exceptions;
mod flood;
mod levels;
mod planes;
mod program;
mod search;
mod trace;
mod visit;

use std::collections::BTreeSet;

pub(crate) use planes::{Plane, Planes};

use super::Tuning;
use super::bitboard::TILE;
use super::flood::Backend;
use super::tiling::Tiling;
use crate::Result;
use crate::kernels::lattice::Lattice;
use crate::memory::{self, Grow};
use crate::pool::Pool;
use exceptions::Exceptions;
use program::Program;

/// The most rules that are compiled, in all layers together.
const MOST_RULES: usize = 1 << 15;

/// A move from any cell of one layer.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rule {
    /// Rows and columns.
    pub offset: [i64; 2],
    pub cost: u32,
    pub from_layer: usize,
    pub to_layer: usize,
    pub leave: Plane,
    pub enter: Plane,
    /// An axis, and whether the move starts only from its odd coordinates or only from its even ones.
    pub parity: Option<(usize, bool)>,
}

impl Rule {
    /// The square of the move's length.
    fn length(&self) -> i64 {
        self.offset.iter().map(|by| by * by).sum()
    }

    fn reversed(self) -> Self {
        Self {
            offset: self.offset.map(|by| -by),
            from_layer: self.to_layer,
            to_layer: self.from_layer,
            leave: self.enter,
            enter: self.leave,
            parity: self
                .parity
                .map(|(axis, is_odd)| (axis, is_odd != (self.offset[axis] % 2 != 0))),
            ..self
        }
    }
}

/// A move between two states, and its cost. A state is a cell's index among all layers.
pub(crate) type Link = (u32, u32, u32);

/// The moves of a board, but for its masks.
pub(crate) struct Rules<'a, I> {
    /// Layers, rows and columns.
    pub extents: [usize; 3],
    pub wrap: [bool; 2],
    pub rules: I,
    pub links: &'a [Link],
}

#[derive(Clone, Debug)]
pub(crate) struct BoardKernel {
    lattice: Lattice,
    tiling: Tiling,
    backend: Backend,
    tuning: Tuning,
    planes: Planes,
    /// The rules that leave each layer.
    rules: Vec<Vec<Rule>>,
    /// For each layer: forwards, and backwards.
    programs: [Vec<Program>; 2],
    /// The squared lengths of the moves that leave their cell, rising.
    lengths: Vec<i64>,
    exceptions: Exceptions,
    scratch: Pool<search::Scratch>,
}

impl BoardKernel {
    /// `None` for moves that the kernel does not make; else `draw` adds the masks that the rules name.
    pub fn new(
        Rules { extents, wrap, rules, links }: Rules<'_, impl Iterator<Item = Rule>>,
        tuning: Tuning,
        draw: impl FnOnce(&mut Planes) -> Result<()>,
    ) -> Result<Option<Self>> {
        let mut all = memory::collect(rules.take(MOST_RULES + 1))?;
        if all.len() > MOST_RULES {
            return Ok(None);
        }
        let sides = [extents[1] as i64, extents[2] as i64];
        for rule in &mut all {
            for axis in (0..2).filter(|&axis| wrap[axis]) {
                rule.offset[axis] =
                    (rule.offset[axis] + sides[axis] / 2).rem_euclid(sides[axis]) - sides[axis] / 2;
            }
        }
        all.retain(|rule| (0..2).all(|axis| rule.offset[axis].abs() < sides[axis]));
        let reach = [0, 1].map(|axis| {
            all.iter().map(|rule| rule.offset[axis].unsigned_abs()).max().unwrap_or(0) as usize
        });
        let mut costs = all.iter().map(|rule| rule.cost).chain(links.iter().map(|link| link.2));
        if costs.any(|cost| cost > 1)
            || reach[0].max(reach[1]) > TILE
            || Tiling::is_strip(extents, tuning)
        {
            return Ok(None);
        }
        let mut rules = memory::filled(extents[0], Vec::new())?;
        all.into_iter().try_for_each(|rule| rules[rule.from_layer].try_push(rule))?;
        if rules.iter().any(|rules| rules.len() > trace::MOST_RULES_IN_LAYER) {
            return Ok(None);
        }

        let (lattice, tiling) =
            (Lattice::new(&extents, None)?, Tiling::tiled(extents, reach[1].max(1), 0));
        let mut planes = Planes::new(extents, reach[1].max(1))?;
        draw(&mut planes)?;
        let exceptions = Exceptions::new(&lattice, &mut planes, wrap, reach, links)?;
        let programs =
            [false, true].map(|is_reversed| program::compile(&rules, &tiling, is_reversed));
        let lengths = BTreeSet::from_iter(
            rules.iter().flatten().map(Rule::length).filter(|&length| length > 0),
        );
        let lengths = Vec::from_iter(lengths);
        let (backend, scratch) = (Backend::new(tuning.vectors), Pool::default());
        Ok(Some(Self {
            lattice,
            tiling,
            backend,
            tuning,
            planes,
            rules,
            programs,
            lengths,
            exceptions,
            scratch,
        }))
    }

    pub fn name(&self) -> &'static str {
        self.backend.name()
    }

    /// Words from one layer to the next.
    #[inline(always)]
    fn layer_stride(&self) -> usize {
        self.tiling.tile_strides()[0]
    }
}
