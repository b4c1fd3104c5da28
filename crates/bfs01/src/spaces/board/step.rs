//! One kind of move on a board.

use crate::Mask;

/// A move by a fixed offset, which a [`Board`](crate::Board) allows wherever its masks do.
///
/// A mask has a bit for each cell of one layer, in row-major order. Clones of a mask share its bits.
///
/// ```
/// use bfs01::{Mask, Step};
///
/// let key = Mask::from_bools(&[false, true, false, false])?;
/// let pick_up = Step::new((0, 0), 0).leaving(key).in_layer(0).onto_layer(1);
/// assert_eq!((pick_up.layer(), pick_up.to_layer()), (Some(0), Some(1)));
/// # Ok::<(), bfs01::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Step {
    offset: (i32, i32),
    cost: u32,
    pub(super) leave: Option<Mask>,
    pub(super) enter: Option<Mask>,
    layer: Option<usize>,
    to_layer: Option<usize>,
}

impl Step {
    /// A move by `offset`, in rows down and columns right, from any cell of any layer.
    pub fn new(offset: (i32, i32), cost: u32) -> Self {
        Self { offset, cost, leave: None, enter: None, layer: None, to_layer: None }
    }

    /// Only from these cells.
    pub fn leaving(self, cells: Mask) -> Self {
        Self { leave: Some(cells), ..self }
    }

    /// Only into these cells.
    pub fn entering(self, cells: Mask) -> Self {
        Self { enter: Some(cells), ..self }
    }

    /// Only from this layer.
    pub fn in_layer(self, layer: usize) -> Self {
        Self { layer: Some(layer), ..self }
    }

    /// Into this layer. By default a step stays in its own.
    pub fn onto_layer(self, layer: usize) -> Self {
        Self { to_layer: Some(layer), ..self }
    }

    /// The rows down and the columns right.
    pub fn offset(&self) -> (i32, i32) {
        self.offset
    }

    /// What the step costs.
    pub fn cost(&self) -> u32 {
        self.cost
    }

    /// The cells that it may leave; `None` for all.
    pub fn leave(&self) -> Option<&Mask> {
        self.leave.as_ref()
    }

    /// The cells that it may enter; `None` for all.
    pub fn enter(&self) -> Option<&Mask> {
        self.enter.as_ref()
    }

    /// The layer that it leaves; `None` for each.
    pub fn layer(&self) -> Option<usize> {
        self.layer
    }

    /// The layer that it enters; `None` for the one that it leaves.
    pub fn to_layer(&self) -> Option<usize> {
        self.to_layer
    }
}
