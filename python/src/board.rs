//! Boards. Steps name their masks by place in a list, so that those which share one share its bits.

use std::sync::Arc;

use bfs01::{Cell, Mask, Step, Wrap};
use bfs01_io::map::Picture;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::adapter::AnySpace;
use crate::arrays::{Array, bytes_of};
use crate::errors::Failure;
use crate::picture::Drawing;
use crate::query::Bits;
use crate::space::Space;
use crate::threads;

/// The offset, the cost, the places of the masks to leave and to enter, and the two layers.
type StepFields = ((i32, i32), u32, Option<usize>, Option<usize>, Option<usize>, Option<usize>);
type Link = (Vec<usize>, Vec<usize>, u32);

#[pyclass(frozen, extends = Space, module = "bfs01._core")]
pub struct Board(Arc<bfs01::Board>);

#[pymethods]
impl Board {
    #[new]
    fn new(
        py: Python<'_>,
        shape: [usize; 2],
        layers: usize,
        wrap: (bool, bool),
        steps: Vec<StepFields>,
        masks: Vec<Py<Bits>>,
        links: Vec<Link>,
    ) -> PyResult<PyClassInitializer<Self>> {
        let mask =
            |place: Option<usize>| place.map(|place| masks[place].get().0.clone()).into_iter();
        let step = |(offset, cost, leave, enter, layer, to_layer): StepFields| {
            let step = mask(leave).fold(Step::new(offset, cost), Step::leaving);
            let step =
                layer.into_iter().fold(mask(enter).fold(step, Step::entering), Step::in_layer);
            to_layer.into_iter().fold(step, Step::onto_layer)
        };
        let link = |(from, to, cost): &Link| Ok((Cell::new(from)?, Cell::new(to)?, *cost));
        let size = shape.into_iter().fold(layers, usize::saturating_mul);
        let board = Arc::new(threads::run(py, size, |_| {
            let links = links.iter().map(link).collect::<Result<Vec<_>, Failure>>()?;
            let builder =
                bfs01::Board::builder(&shape).layers(layers).wrap(Wrap::new(wrap.0, wrap.1));
            Ok::<_, Failure>(builder.links(links).build(steps.into_iter().map(step))?)
        })?);
        Ok(PyClassInitializer::from(Space(AnySpace::Board(board.clone())))
            .add_subclass(Self(board)))
    }

    #[getter]
    fn kernel(&self) -> &'static str {
        self.0.kernel()
    }

    #[getter]
    fn wrap(&self) -> (bool, bool) {
        (self.0.wrap().rows(), self.0.wrap().cols())
    }

    /// The steps, and the bytes of each distinct mask.
    fn steps<'py>(&self, py: Python<'py>) -> PyResult<(Vec<StepFields>, Vec<Array<'py>>)> {
        let mut masks: Vec<Mask> = Vec::new();
        let mut place = |mask: &Mask| {
            masks.iter().position(|known| known == mask).unwrap_or_else(|| {
                masks.push(mask.clone());
                masks.len() - 1
            })
        };
        let fields = |step: &Step| {
            let (leave, enter) = (step.leave().map(&mut place), step.enter().map(&mut place));
            (step.offset(), step.cost(), leave, enter, step.layer(), step.to_layer())
        };
        let steps = self.0.steps().iter().map(fields).collect();
        Ok((steps, masks.iter().map(|mask| bytes_of(py, mask)).collect::<PyResult<_>>()?))
    }

    fn links(&self) -> Vec<Link> {
        let coords = |cell: &Cell| cell.coords().collect();
        self.0.links().iter().map(|(from, to, cost)| (coords(from), coords(to), *cost)).collect()
    }

    fn picture<'py>(&self, drawing: Drawing<'py>) -> PyResult<Bound<'py, PyBytes>> {
        drawing.png(&*self.0, Picture::board(&self.0))
    }
}
