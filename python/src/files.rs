//! The command's readers and writers.

use std::io::Write;
use std::path::PathBuf;

use bfs01::{Mask, Values};
use bfs01_io::graph::GraphReader;
use bfs01_io::map::{self, ArrayFormat, CostRule, MapReader};
use bfs01_io::{Input, Output, Scale};
use numpy::{PyReadonlyArrayDyn, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString};

use crate::adapter::Adapter;
use crate::arrays::{Array, Index, array_of, collected};
use crate::errors::Failure;
use crate::georeference::Georeference;
use crate::graph::Graph;
use crate::grid::Grid;
use crate::interrupt::Interrupt;
use crate::moves::{GridMoves, with_moves};
use crate::threads;
use crate::wording::worded;

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct MapOptions {
    costs: Vec<(String, Option<u32>)>,
    moves: GridMoves,
    locate: Vec<String>,
    threshold: Option<u8>,
    invert: bool,
    size_line: Option<bool>,
    max_cells: Option<u64>,
    radius: Option<f64>,
    scale: Option<f64>,
}

impl MapOptions {
    fn reader(&self) -> PyResult<MapReader> {
        let mut reader = with_moves!(MapReader::new().invert(self.invert), &self.moves);
        for (key, cost) in &self.costs {
            reader = reader.cost(CostRule::new(key, *cost).map_err(Failure::from)?);
        }
        reader = self.locate.iter().fold(reader, |reader, key| reader.locate(key));
        let scale = self.scale.map(Scale::new).transpose().map_err(Failure::from)?;
        reader = scale.into_iter().fold(reader, MapReader::scale);
        reader = self.radius.into_iter().fold(reader, MapReader::radius);
        reader = self.threshold.into_iter().fold(reader, MapReader::threshold);
        reader = self.size_line.into_iter().fold(reader, MapReader::size_line);
        Ok(self.max_cells.into_iter().fold(reader, MapReader::max_cells))
    }
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct GraphOptions {
    columns: Option<(String, String, Option<String>)>,
    directed: bool,
    paid_if: Option<String>,
    pay_for: String,
    header: Option<bool>,
    separator: Option<char>,
    then: Option<String>,
    walking: Option<String>,
    scale: Option<f64>,
}

impl GraphOptions {
    fn reader(&self) -> bfs01_io::Result<GraphReader> {
        let mut reader = GraphReader::new().directed(self.directed).pay_for(self.pay_for.parse()?);
        if let Some((from, to, weight)) = &self.columns {
            reader = reader.columns(from, to, weight.as_deref());
        }
        if let Some(condition) = &self.paid_if {
            reader = reader.paid_if(condition.parse()?);
        }
        reader =
            self.scale.map(Scale::new).transpose()?.into_iter().fold(reader, GraphReader::scale);
        reader = self.then.iter().fold(reader.keep_order(true), |reader, name| reader.then(name));
        reader = self.walking.iter().fold(reader, |reader, line| reader.walking(line));
        reader = self.header.into_iter().fold(reader, GraphReader::header);
        Ok(self.separator.into_iter().fold(reader, GraphReader::separator))
    }
}

fn input(file: PathBuf, max_unzipped: Option<u64>, interrupt: &Interrupt) -> Input {
    max_unzipped
        .into_iter()
        .fold(Input::path(file).cancel_when(interrupt.check()), Input::max_unzipped)
}

#[pyfunction]
pub fn read_grid(
    py: Python<'_>,
    file: PathBuf,
    max_unzipped: Option<u64>,
    options: MapOptions,
) -> PyResult<(Bound<'_, Grid>, Bound<'_, PyDict>)> {
    let reader = options.reader()?;
    let map = threads::run(py, threads::LONG, |interrupt| {
        reader.read(input(file, max_unzipped, interrupt))
    })?;

    let numbers = |cells: &[_]| array_of(py, cells.iter().map(|&cell| map.grid().number_of(cell)));
    let located = |key: &String| {
        array_of(py, map.located_mask(key).into_iter().flat_map(Mask::iter).map(|cell| cell as i64))
    };
    let read = PyDict::new(py);
    read.set_item("starts", numbers(map.starts())?)?;
    read.set_item("goals", numbers(map.goals())?)?;
    read.set_item("located", options.locate.iter().map(located).collect::<PyResult<Vec<_>>>()?)?;
    read.set_item("georeference", map.georeference().cloned().map(Georeference))?;
    read.set_item("format", map.format())?;
    read.set_item("notes", map.notes())?;
    read.set_item("warnings", Vec::from_iter(map.warning_messages().iter().map(worded)))?;
    Ok((Bound::new(py, Grid::holding(map.into_grid()))?, read))
}

/// The labels, where they lie, and the reader's warnings.
#[pyfunction]
pub fn read_regions(
    py: Python<'_>,
    file: PathBuf,
    max_unzipped: Option<u64>,
    max_cells: Option<u64>,
) -> PyResult<(Array<'_>, Option<Georeference>, Vec<String>)> {
    let reader = max_cells.into_iter().fold(MapReader::new(), MapReader::max_cells);
    let (labels, overlay) = threads::run(py, threads::LONG, |interrupt| {
        let overlay = reader.read_labels(input(file, max_unzipped, interrupt))?;
        overlay.labels().map(|labels| (labels, overlay))
    })?;
    let labels = Index::Shape(overlay.shape().into()).array(py, labels)?;
    let warnings = overlay.warning_messages().iter().map(worded).collect();
    Ok((labels, overlay.georeference().cloned().map(Georeference), warnings))
}

#[pyfunction]
pub fn read_graph(
    py: Python<'_>,
    file: PathBuf,
    max_unzipped: Option<u64>,
    options: GraphOptions,
) -> PyResult<(Bound<'_, Graph>, Bound<'_, PyDict>)> {
    let network = threads::run(py, threads::LONG, |interrupt| {
        options.reader()?.read(input(file, max_unzipped, interrupt))
    })?;

    let read = PyDict::new(py);
    read.set_item("names", strings(py, network.names())?)?;
    read.set_item("lines", strings(py, network.lines())?)?;
    let two_way = network.two_way_edges().iter().map(|&edge| edge as i64);
    read.set_item("two_way", array_of(py, two_way)?)?;
    read.set_item("notes", network.notes())?;
    read.set_item("warnings", Vec::from_iter(network.warning_messages().iter().map(worded)))?;
    Ok((Graph::holding(py, network.into_graph())?, read))
}

/// As `PyList::new`, with MemoryError where that would panic.
fn strings(
    py: Python<'_>,
    texts: impl IntoIterator<Item: AsRef<str>>,
) -> PyResult<Bound<'_, PyList>> {
    let list = PyList::empty(py);
    for text in texts {
        list.append(PyString::from_bytes(py, text.as_ref().as_bytes())?)?;
    }
    Ok(list)
}

/// The spelling under which a file's node is kept.
#[pyfunction]
pub fn canonical_name(name: &str) -> String {
    bfs01_io::graph::canonical_name(name).into()
}

/// The readers' words for what a scale did. Fails if `factor` is no scale.
#[pyfunction]
pub fn scale_note(factor: f64, freed: u64) -> PyResult<String> {
    Ok(Scale::new(factor).map_err(Failure::from)?.note(freed))
}

/// Writes an array of booleans, of int32 or of int64, and returns what that lost.
#[pyfunction]
pub fn write_array(
    py: Python<'_>,
    file: PathBuf,
    values: &Bound<'_, PyUntypedArray>,
    georeference: Option<&Georeference>,
) -> PyResult<Option<&'static str>> {
    let Some(format) = ArrayFormat::of(&file) else {
        return Err(PyValueError::new_err(format!(
            "{} must end in .npy, .csv, .asc or .tif",
            file.display()
        )));
    };
    let write = |array: map::Array<'_>| {
        let place = georeference.map(|place| &place.0);
        threads::run(py, values.len(), |_| {
            Output::write_with(&file, |out| Ok(array.georeference(place).write(format, out)?))?;
            format.finish(&file, place)
        })
    };
    if let Ok(mask) = values.extract::<PyReadonlyArrayDyn<bool>>() {
        write(map::Array::mask(values.shape(), mask.as_slice()?))
    } else if let Ok(narrow) = values.extract::<PyReadonlyArrayDyn<i32>>() {
        write(map::Array::labels(values.shape(), narrow.as_slice()?))
    } else {
        let wide = values.extract::<PyReadonlyArrayDyn<i64>>()?;
        let wide = Values::I64(collected(wide.as_slice()?.iter().copied())?);
        write(map::Array::distances(values.shape(), &wide))
    }
}

#[pyfunction]
pub fn write_bytes(py: Python<'_>, file: PathBuf, content: &[u8]) -> PyResult<()> {
    threads::run(py, threads::SHORT, |_| {
        Output::write_with(file, |out| Ok(out.write_all(content)?))
    })
}
