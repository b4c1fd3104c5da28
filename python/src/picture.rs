//! Pictures of grids and boards.

use std::io::{self, Cursor, Write};
use std::iter::repeat_n;

use bfs01::{Cell, Distances, Space, Values};
use bfs01_io::map::Picture;
use numpy::PyReadonlyArrayDyn;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict};

use crate::adapter::Adapter;
use crate::arrays::{Array, Index, collected};
use crate::errors::Failure;
use crate::path::Path;
use crate::query::Nodes;
use crate::threads;

/// What to draw, as `_Drawing` in `_core.pyi` lists it.
#[derive(FromPyObject)]
pub struct Drawing<'py>(Bound<'py, PyDict>);

impl<'py> Drawing<'py> {
    pub fn png(
        &self,
        on: &impl Adapter<Node = Cell>,
        blank: Picture<'_>,
    ) -> PyResult<Bound<'py, PyBytes>> {
        let (py, item) = (self.0.py(), |key| self.0.as_any().get_item(key));
        let cells = |numbers: Nodes| collected(numbers.iter().map(|&number| on.node_at(number)));
        let (sources, targets) =
            (cells(item("sources")?.extract()?)?, cells(item("targets")?.extract()?)?);
        let paths: Vec<Bound<Path>> = item("paths")?.extract()?;
        let paths = paths.iter().map(|path| path.get().over(|number| on.node_at(number)));
        let paths = paths.collect::<Result<Vec<_>, _>>()?;
        let distances = match item("distances")?.extract::<Option<PyReadonlyArrayDyn<i64>>>()? {
            Some(totals) => {
                let values = Values::I64(collected(totals.as_slice()?.iter().copied())?);
                Some(Distances::from_values(&on.space().shape(), values).map_err(Failure::from)?)
            }
            None => None,
        };
        let picture = (distances.iter().fold(blank, Picture::distances))
            .paths(&paths)
            .ends(&sources, &targets)
            .layers_apart(item("layers_apart")?.extract()?)
            .longest_side(item("longest_side")?.extract()?);

        let mut png = Buffer(Vec::new());
        threads::run(py, on.size(), |_| {
            picture.write_png(&mut png).map_err(bfs01_io::Error::from)
        })?;
        PyBytes::new_with_writer(py, png.0.len(), |bytes| Ok(bytes.write_all(&png.0)?))
    }
}

/// The rows of a PNG file, a byte for each channel. A pickled picture has only the file.
#[pyfunction]
pub fn decode_png<'py>(py: Python<'py>, png: &[u8]) -> PyResult<Array<'py>> {
    let refused = |cause: png::DecodingError| PyValueError::new_err(cause.to_string());
    let mut decoder = png::Decoder::new(Cursor::new(png));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let mut reader = decoder.read_info().map_err(refused)?;
    let mut pixels = collected(repeat_n(0u8, reader.output_buffer_size().unwrap_or(usize::MAX)))?;
    let frame = reader.next_frame(&mut pixels).map_err(refused)?;
    let shape = vec![frame.height as usize, frame.width as usize, frame.color_type.samples()];
    Index::Shape(shape).array(py, pixels)
}

/// A `Vec` to write to, with an error where that would abort.
struct Buffer(Vec<u8>);

impl Write for Buffer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.try_reserve(bytes.len())?;
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
