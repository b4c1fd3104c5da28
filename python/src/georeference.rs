//! Where a map lies.

use bfs01::Cell;
use bfs01_io::map;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::errors::Failure;

#[pyclass(frozen, module = "bfs01._core")]
pub struct Georeference(pub map::Georeference);

#[pymethods]
impl Georeference {
    #[new]
    fn new(
        transform: [f64; 6],
        rows: usize,
        cols: usize,
        wkt: Option<&str>,
    ) -> Result<Self, Failure> {
        let place = map::Georeference::new(transform, rows, cols)?;
        Ok(Self(wkt.into_iter().fold(place, map::Georeference::with_wkt)))
    }

    #[staticmethod]
    fn from_json(json: &str) -> PyResult<Self> {
        serde_json::from_str(json)
            .map(Self)
            .map_err(|cause| PyValueError::new_err(cause.to_string()))
    }

    fn to_json(&self) -> PyResult<String> {
        serde_json::to_string(&self.0).map_err(|cause| PyValueError::new_err(cause.to_string()))
    }

    #[getter]
    fn transform(&self) -> [f64; 6] {
        self.0.transform()
    }

    #[getter]
    fn epsg(&self) -> Option<u16> {
        self.0.epsg()
    }

    #[getter]
    fn wkt(&self) -> Option<&str> {
        self.0.wkt()
    }

    fn check_lines_up(&self, map: &Self) -> Result<(), Failure> {
        Ok(self.0.check_lines_up(&map.0).map_err(|error| error.in_file("the regions' file"))?)
    }

    fn cell_at(&self, x: f64, y: f64) -> Option<(usize, usize)> {
        self.0.cell_at(x, y).map(|cell| (cell.row(), cell.col()))
    }

    fn center(&self, row: usize, col: usize) -> (f64, f64) {
        self.0.center(Cell::from((row, col)))
    }
}
