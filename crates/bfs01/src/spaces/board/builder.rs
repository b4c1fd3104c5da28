//! Building a board.

use super::moves::Moves;
use super::{Board, Step, locate};
use crate::kernels::lattice::{Lattice, describe};
use crate::kernels::tiles::Tuning;
use crate::memory::{self, Grow, NoRoom};
use crate::{Cell, Error, Result, Wrap};

/// The options of a [`Board`], from [`Board::builder`].
///
/// ```
/// use bfs01::{Board, Query, Step, Wrap};
///
/// let ring = Board::builder(&[1, 9]).wrap(Wrap::Cols).links([((0, 1), (0, 5), 0)]);
/// let board = ring.build([Step::new((0, 1), 1)])?;
/// assert_eq!(board.cost(&Query::between((0, 8), (0, 6)))?, Some(3));
/// # Ok::<(), bfs01::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct BoardBuilder {
    shape: Vec<usize>,
    layers: usize,
    wrap: Wrap,
    links: Vec<(Cell, Cell, u32)>,
    /// Memory that was refused is the error of `build`.
    room: Result<(), NoRoom>,
    pub(crate) tuning: Tuning,
}

impl BoardBuilder {
    pub(super) fn new(shape: &[usize]) -> Self {
        let (wrap, links, tuning) = Default::default();
        Self { shape: shape.to_vec(), layers: 1, wrap, links, room: Ok(()), tuning }
    }

    /// How many layers there are: 1 by default, and at most [`Board::MAX_LAYERS`].
    pub fn layers(self, layers: usize) -> Self {
        Self { layers, ..self }
    }

    /// Which opposite edges join.
    pub fn wrap(self, wrap: Wrap) -> Self {
        Self { wrap, ..self }
    }

    /// Adds one-way portals, each as `(from, to, cost)`.
    ///
    /// As with a step, a `from` with no layer is in every layer, and a `to` with none stays in its own.
    pub fn links<F: Into<Cell>, T: Into<Cell>>(
        mut self,
        links: impl IntoIterator<Item = (F, T, u32)>,
    ) -> Self {
        let links = links.into_iter().map(|(from, to, cost)| (from.into(), to.into(), cost));
        self.room = self.room.and_then(|()| self.links.try_extend(links));
        self
    }

    /// Builds the board from at most [`Board::MAX_STEPS`] steps.
    pub fn build(self, steps: impl IntoIterator<Item = Step>) -> Result<Board> {
        self.room?;
        let lattice = self.lattice()?;
        let mut steps = memory::collect(steps.into_iter().take(Board::MAX_STEPS + 1))?;
        at_most(Board::MAX_STEPS, "steps", steps.len())?;
        steps.iter().enumerate().try_for_each(|(number, step)| self.check_step(number, step))?;
        let moves =
            Moves::new(lattice.extents, self.wrap, &mut steps, self.state_links(&lattice)?)?;
        let tiles = moves.kernel(self.tuning)?;
        Ok(Board { lattice, steps, links: self.links, moves, tiles, scratch: Default::default() })
    }

    fn lattice(&self) -> Result<Lattice> {
        let [rows, cols] = self.shape[..] else {
            let axes = self.shape.len();
            return Err(Error::invalid(format!(
                "a board's shape has 2 axes, not {axes}; its layers are given apart"
            )));
        };
        if rows == 0 || cols == 0 {
            return Err(Error::invalid(format!("the {rows}x{cols} board has no cells")));
        }
        if self.layers == 0 {
            return Err(Error::invalid("a board has at least 1 layer"));
        }
        at_most(Board::MAX_LAYERS, "layers", self.layers)?;
        let states = self.layers.saturating_mul(rows).saturating_mul(cols);
        at_most(Board::MAX_STATES, "states (layers times cells)", states)?;
        Lattice::new(&[self.layers, rows, cols][usize::from(self.layers == 1)..], None)
    }

    fn check_step(&self, number: usize, step: &Step) -> Result<()> {
        let (cells, layers) = (self.shape.iter().product(), self.layers);
        for (name, mask) in [("leave", step.leave()), ("enter", step.enter())] {
            if let Some(len) = mask.map(|mask| mask.len()).filter(|&len| len != cells) {
                let sides = describe(&self.shape);
                return Err(Error::invalid(format!(
                    "step {number}: the {name} mask has {len} cells, but the {sides} board has {cells}"
                )));
            }
        }
        for (name, layer) in [("layer", step.layer()), ("to_layer", step.to_layer())] {
            if let Some(layer) = layer.filter(|&layer| layer >= layers) {
                let has = match layers {
                    1 => "only layer 0".into(),
                    _ => format!("the layers 0 to {}", layers - 1),
                };
                return Err(Error::invalid(format!(
                    "step {number}: {name} is {layer}, but the board has {has}"
                )));
            }
        }
        Ok(())
    }

    /// The links between states.
    fn state_links(&self, lattice: &Lattice) -> Result<Vec<(u32, u32, u32)>> {
        let (mut links, cells) = (Vec::new(), (lattice.len() / self.layers) as u32);
        for (number, &(from, to, cost)) in self.links.iter().enumerate() {
            let locate = |cell| {
                locate(lattice, cell)
                    .map_err(|outside| Error::invalid(format!("link {number}: {outside}")))
            };
            let ((layer, from), (to_layer, to)) = (locate(from)?, locate(to)?);
            let layers = layer.map_or(0..self.layers as u32, |layer| layer..layer + 1);
            links.try_extend(layers.map(|layer| {
                (layer * cells + from, to_layer.unwrap_or(layer) * cells + to, cost)
            }))?;
        }
        Ok(links)
    }
}

fn at_most(limit: usize, what: &'static str, count: usize) -> Result<()> {
    if count <= limit { Ok(()) } else { Err(Error::TooLarge { what, limit: limit as u64 }) }
}
