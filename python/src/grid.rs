//! Grids, whose cells are numbered in row-major order.

use std::path::PathBuf;
use std::sync::Arc;

use bfs01::{Cell, Distances, Error, GridBuilder, GridPayFor, Values};
use bfs01_io::Output;
use bfs01_io::map::{Picture, write_geojson};
use numpy::{Element, PyArray1, PyArrayMethods, PyReadonlyArrayDyn, PyUntypedArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::arrays::{self, Array};
use crate::dense::DenseSpace;
use crate::errors::{Raise, TooLargeError};
use crate::files::Georeference;
use crate::path::Path;
use crate::space::Numbered;
use crate::threads;

const MODELS: [(&str, GridPayFor); 3] =
    [("cells", GridPayFor::Cells), ("borders", GridPayFor::Borders), ("turns", GridPayFor::Turns)];

pub fn model(name: &str) -> PyResult<GridPayFor> {
    let found = MODELS.iter().find(|model| model.0 == name).map(|model| model.1);
    found.ok_or_else(|| {
        PyValueError::new_err(format!("pay_for is cells, borders or turns, not {name:?}"))
    })
}

impl Numbered for bfs01::Grid {
    type State = Cell;

    fn state(&self, number: i64) -> Cell {
        self.cell(number as usize)
    }

    fn number(&self, cell: Cell) -> i64 {
        self.index(cell).expect("the grid gave this cell") as i64
    }

    fn size(&self) -> usize {
        self.len()
    }
}

#[pyclass(frozen, extends = DenseSpace, module = "bfs01._core")]
pub struct Grid(Arc<bfs01::Grid>);

impl Grid {
    pub fn holding(grid: bfs01::Grid) -> PyClassInitializer<Self> {
        let grid = Arc::new(grid);
        DenseSpace::over(grid.clone(), grid.shape()).add_subclass(Self(grid))
    }

    /// The costs and the blocked cells, unless a cost does not fit `T`.
    fn unpacked<T: TryFrom<u32>>(&self) -> Option<(Vec<T>, Vec<bool>)> {
        let width = *self.0.shape().last().expect("a grid has axes");
        let (mut costs, mut blocked) =
            (Vec::with_capacity(self.0.len()), vec![false; self.0.len()]);
        let mut row = vec![0; width];
        for (index, blocked) in blocked.chunks_exact_mut(width).enumerate() {
            self.0.read_row(index, &mut row, blocked);
            for (&cost, &mut blocked) in row.iter().zip(blocked) {
                costs.push(T::try_from(if blocked { 0 } else { cost }).ok()?);
            }
        }
        Some((costs, blocked))
    }

    fn arrays<'py, T: Element>(
        &self,
        py: Python<'py>,
        (costs, blocked): (Vec<T>, Vec<bool>),
    ) -> PyResult<(Array<'py>, Array<'py>)> {
        Ok((
            arrays::shaped(py, costs, self.0.shape())?,
            arrays::shaped(py, blocked, self.0.shape())?,
        ))
    }
}

#[pymethods]
impl Grid {
    #[new]
    fn new(
        py: Python<'_>,
        costs: &Bound<'_, numpy::PyUntypedArray>,
        blocked: Option<PyReadonlyArrayDyn<'_, bool>>,
        neighbors: Option<usize>,
        corner_cutting: bool,
        pay_for: &str,
    ) -> PyResult<PyClassInitializer<Self>> {
        let mut builder: GridBuilder = bfs01::Grid::builder(costs.shape())
            .corner_cutting(corner_cutting)
            .pay_for(model(pay_for)?);
        if let Some(neighbors) = neighbors {
            builder = builder.neighbors(neighbors);
        }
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

    fn border<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<i64>> {
        numbers(py, &self.0, &self.0.border())
    }

    fn unpack<'py>(&self, py: Python<'py>) -> PyResult<(Array<'py>, Array<'py>)> {
        match py.detach(|| self.unpacked::<u8>()) {
            Some(narrow) => self.arrays(py, narrow),
            None => self.arrays(py, py.detach(|| self.unpacked::<u32>()).expect("costs are u32")),
        }
    }

    fn picture(
        &self,
        py: Python<'_>,
        path: Option<&Path>,
        distances: Option<PyReadonlyArrayDyn<'_, i64>>,
        longest_side: usize,
    ) -> PyResult<Vec<u8>> {
        let path = path.map(|path| path.over(|number| self.0.state(number)));
        let values = distances.map(|totals| totals.to_vec()).transpose()?.map(Values::I64);
        let distances = values.map(|values| Distances::from_values(self.0.shape(), values));
        let distances = distances.transpose().map_err(Raise::raise)?;
        threads::run(py, self.0.len(), |_| {
            let mut picture = Picture::new(&self.0).longest_side(longest_side);
            picture = path.as_ref().map_or(picture, |path| picture.path(path));
            picture = distances.as_ref().map_or(picture, |distances| picture.distances(distances));
            Ok::<_, Error>(picture.to_png())
        })
    }

    fn write_geojson(
        &self,
        py: Python<'_>,
        file: PathBuf,
        path: Option<&Path>,
        georeference: Option<&Georeference>,
    ) -> PyResult<()> {
        let path = path.map(|path| path.over(|number| self.0.state(number)));
        let georeference = georeference.map(|place| &place.0);
        threads::run(py, threads::SHORT, |_| {
            Output::write_with(file, |out| Ok(write_geojson(out, path.as_ref(), georeference)?))
        })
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

pub fn numbers<'py>(
    py: Python<'py>,
    grid: &bfs01::Grid,
    cells: &[Cell],
) -> Bound<'py, PyArray1<i64>> {
    PyArray1::from_iter(py, cells.iter().map(|&cell| grid.number(cell)))
}
