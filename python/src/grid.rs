//! Grids, whose cells are numbered in row-major order.

use std::iter::repeat_n;
use std::path::PathBuf;
use std::sync::Arc;

use bfs01::{GridBuilder, Hex, Measure};
use bfs01_io::Output;
use bfs01_io::map::{Picture, write_geojson};
use numpy::{Element, PyReadonlyArrayDyn, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::adapter::{Adapter, AnySpace};
use crate::arrays::{Array, Index, array_of, bytes_of, collected};
use crate::errors::{Failure, TooLargeError};
use crate::georeference::Georeference;
use crate::moves::{GridMoves, MODELS, StatedMove, with_moves};
use crate::path::Path;
use crate::picture::Drawing;
use crate::query::{self, Nodes};
use crate::regions::Regions;
use crate::space::Space;
use crate::threads;

#[pyclass(frozen, extends = Space, module = "bfs01._core")]
pub struct Grid(Arc<bfs01::Grid>);

impl Grid {
    pub fn holding(grid: bfs01::Grid) -> PyClassInitializer<Self> {
        let grid = Arc::new(grid);
        PyClassInitializer::from(Space(AnySpace::Grid(grid.clone()))).add_subclass(Self(grid))
    }

    /// The costs and the blocked cells, unless a cost does not fit `T`.
    fn unpacked<'py, T: Element + TryFrom<u32>>(
        &self,
        py: Python<'py>,
    ) -> PyResult<Option<(Array<'py>, Array<'py>)>> {
        let width = *self.0.shape().last().expect("a grid has axes");
        let (mut row, mut blocked) =
            (collected(repeat_n(0, width))?, collected(repeat_n(false, self.0.len()))?);
        let mut costs = Vec::new();
        costs.try_reserve_exact(self.0.len()).map_err(Failure::from)?;
        let fits = py.detach(|| {
            blocked.chunks_exact_mut(width).enumerate().try_for_each(|(index, blocked)| {
                self.0.read_row(index, &mut row, blocked);
                for (&cost, &mut blocked) in row.iter().zip(blocked) {
                    costs.push(T::try_from(if blocked { 0 } else { cost }).ok()?);
                }
                Some(())
            })
        });
        let index = Index::Shape(self.0.shape().into());
        fits.map(|()| Ok((index.array(py, costs)?, index.array(py, blocked)?))).transpose()
    }
}

#[pymethods]
impl Grid {
    #[new]
    fn new(
        py: Python<'_>,
        costs: &Bound<'_, numpy::PyUntypedArray>,
        blocked: Option<PyReadonlyArrayDyn<'_, bool>>,
        moves: GridMoves,
        radii: Option<Vec<f64>>,
    ) -> PyResult<PyClassInitializer<Self>> {
        let builder = with_moves!(bfs01::Grid::builder(costs.shape()), &moves);
        let builder = radii.iter().fold(builder, |builder, radii| builder.radii(radii));
        let blocked = blocked.as_ref().map(|mask| mask.as_slice()).transpose()?;
        let grid = match costs.extract::<PyReadonlyArrayDyn<u8>>() {
            Ok(narrow) => pack(py, builder, narrow.as_slice()?, blocked),
            Err(_) => {
                pack(py, builder, costs.extract::<PyReadonlyArrayDyn<u32>>()?.as_slice()?, blocked)
            }
        };
        grid.map(Self::holding)
    }

    /// Refuses a shape that is too large, before the package converts an array of it.
    #[staticmethod]
    fn check_size(shape: Vec<u64>) -> PyResult<()> {
        let (cells, most) =
            (shape.into_iter().fold(1, u64::saturating_mul), bfs01::Grid::MAX_CELLS as u64);
        if cells > most {
            let message = format!("a grid holds at most {most} cells, not {cells}: use bfs01.dask");
            return Err(TooLargeError::new_err(message));
        }
        Ok(())
    }

    #[getter]
    fn kernel(&self) -> &'static str {
        self.0.kernel()
    }

    #[getter]
    fn shape(&self) -> &[usize] {
        self.0.shape()
    }

    #[getter]
    fn neighbors(&self) -> usize {
        self.0.neighbors()
    }

    #[getter]
    fn corner_cutting(&self) -> bool {
        self.0.corner_cutting()
    }

    #[getter]
    fn pay_for(&self) -> Option<&'static str> {
        MODELS.iter().find(|model| model.1 == self.0.pay_for()).map(|model| model.0)
    }

    #[getter]
    fn hex(&self) -> Option<&'static str> {
        self.0.hex().map(Hex::name)
    }

    #[getter]
    fn wrap(&self) -> (bool, bool) {
        (self.0.wrap().rows(), self.0.wrap().cols())
    }

    #[getter]
    fn moves(&self) -> Option<Vec<StatedMove>> {
        self.0.stated_moves().map(Vec::from)
    }

    #[getter]
    fn turn_cost(&self) -> u32 {
        self.0.turn_cost()
    }

    #[getter]
    fn then_length(&self) -> bool {
        self.0.then() == Measure::Length
    }

    fn border<'py>(&self, py: Python<'py>) -> PyResult<Array<'py>> {
        array_of(py, self.0.border().into_iter().map(|cell| self.0.number_of(cell)))
    }

    fn first_blocked(&self, cells: Nodes) -> Option<i64> {
        cells.iter().copied().find(|&number| self.0.value(self.0.node_at(number)).is_none())
    }

    /// The cost, the bits of the cells to open, and whether nothing is cheaper.
    fn connect<'py>(
        &self,
        py: Python<'py>,
        regions: &Regions,
    ) -> PyResult<Option<(u64, Array<'py>, bool)>> {
        let found = threads::run(py, self.0.len(), |interrupt| {
            self.0.connect(&regions.0, &query::options(None, interrupt))
        })?;
        found.map(|it| Ok((it.cost(), bytes_of(py, it.mask())?, it.is_exact()))).transpose()
    }

    fn unpack<'py>(&self, py: Python<'py>) -> PyResult<(Array<'py>, Array<'py>)> {
        match self.unpacked::<u8>(py)? {
            Some(narrow) => Ok(narrow),
            None => Ok(self.unpacked::<u32>(py)?.expect("costs are u32")),
        }
    }

    fn picture<'py>(&self, drawing: Drawing<'py>) -> PyResult<Bound<'py, PyBytes>> {
        drawing.png(&*self.0, Picture::new(&self.0))
    }

    /// Returns what the file lost.
    fn write_geojson(
        &self,
        py: Python<'_>,
        file: PathBuf,
        path: Option<&Path>,
        georeference: Option<&Georeference>,
    ) -> PyResult<Option<&'static str>> {
        let path = path.map(|path| path.over(|number| self.0.node_at(number))).transpose()?;
        let place = georeference.map(|place| &place.0);
        threads::run(py, threads::SHORT, |_| {
            Output::write_with(file, |out| Ok(write_geojson(out, path.as_ref(), place)?))
        })?;
        Ok(place.and_then(|place| place.geojson_loss()))
    }
}

fn pack<T: bfs01::CellValue + Sync>(
    py: Python<'_>,
    builder: GridBuilder,
    costs: &[T],
    blocked: Option<&[bool]>,
) -> PyResult<bfs01::Grid> {
    threads::run(py, costs.len(), |_| match blocked {
        Some(blocked) => builder.build_blocked(costs, blocked),
        None => builder.build(costs),
    })
}
