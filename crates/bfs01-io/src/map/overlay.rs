//! A second map that picks cells of the first: a mask, or the labels of regions.

use std::path::PathBuf;

use bfs01::{Grid, Mask, Regions};

use super::content::Content;
use super::memory::buffer;
use super::value::Value;
use super::{Georeference, Map, MapReader};
use crate::{Error, Input, Message, Result, memory};

const MAX_LABEL: u32 = Regions::MAX_LABEL;

/// What the cells of a file are read as.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Role {
    #[default]
    Costs,
    Mask,
    Labels,
}

/// A label for each cell of a map, or 0 for none. Any format that holds a map can hold one.
///
/// ```
/// use bfs01_io::{Input, map::MapReader};
///
/// let map = MapReader::new().read(Input::bytes("map", "010\n010\n"))?;
/// let lakes = MapReader::new().read_mask(Input::bytes("lakes", "0,0,2.5\n0,0,-1\n"))?;
/// lakes.check_fits(&map)?;
/// assert_eq!(Vec::from_iter(lakes.mask()?.iter()), [2, 5]);
/// # Ok::<(), bfs01_io::Error>(())
/// ```
#[derive(Debug)]
pub struct Overlay {
    name: String,
    /// Its costs are the labels.
    map: Map,
}

impl MapReader {
    /// Reads a mask, whose label is 1 wherever a cell is neither 0 nor NoData. As on a map, `#` and
    /// dark pixels are not 0. Of this reader's settings only the limit on cells applies.
    pub fn read_mask(&self, input: Input) -> Result<Overlay> {
        self.read_overlay(input, Role::Mask)
    }

    /// Reads labels: whole numbers up to 2^31 - 1, or a picture's grey levels. NoData, `.`, `#` and
    /// a space are 0. Of this reader's settings only the limit on cells applies.
    pub fn read_labels(&self, input: Input) -> Result<Overlay> {
        self.read_overlay(input, Role::Labels)
    }

    fn read_overlay(&self, input: Input, role: Role) -> Result<Overlay> {
        let mut reader = Self::new().max_cells(self.cell_limit() as u64);
        reader.role = role;
        Ok(Overlay { name: input.name().into(), map: reader.read(input)? })
    }
}

impl Overlay {
    /// The length of each axis.
    pub fn shape(&self) -> &[usize] {
        self.map.grid.shape()
    }

    /// Where the cells lie, if the file says.
    pub fn georeference(&self) -> Option<&Georeference> {
        self.map.georeference()
    }

    /// The side files that were read.
    pub fn files(&self) -> &[PathBuf] {
        self.map.files()
    }

    /// What the reader had to guess or skip.
    pub fn warning_messages(&self) -> &[Message] {
        self.map.warning_messages()
    }

    /// Fails unless each cell is the same place as that cell of `map`. If only one of the two says
    /// where it lies, this returns what to tell the user.
    pub fn check_fits(&self, map: &Map) -> Result<Option<&'static str>> {
        let size = |shape: &[usize]| Vec::from_iter(shape.iter().map(usize::to_string)).join(" x ");
        let checked = match (self.georeference(), map.georeference()) {
            _ if self.shape() != map.grid.shape() => {
                let (own, wanted) = (size(self.shape()), size(map.grid.shape()));
                Err(Error::new(format!("it has {own} cells, but the map has {wanted}")))
            }
            (Some(own), Some(wanted)) => own.check_lines_up(wanted).map(|()| None),
            (None, None) => Ok(None),
            (None, _) => {
                Ok(Some("it has no georeference, so it was laid on the map cell for cell"))
            }
            (_, None) => Ok(Some("the map has no georeference, so it was laid on cell for cell")),
        };
        checked.map_err(|error| error.in_file(&self.name))
    }

    /// The cells that have a label.
    pub fn mask(&self) -> Result<Mask> {
        let mut label = in_turn(&self.map.grid)?;
        Ok(Mask::from_fn(self.map.grid.len(), |_| label() != 0)?)
    }

    /// A region for each label.
    pub fn regions(&self) -> Result<Regions> {
        let mut label = in_turn(&self.map.grid)?;
        Ok(Regions::from_fn(self.map.grid.len(), |_| label())?)
    }

    /// The label of each cell, in row-major order.
    pub fn labels(&self) -> Result<Vec<u32>> {
        let mut label = in_turn(&self.map.grid)?;
        memory::collect((0..self.map.grid.len()).map(|_| label()))
    }
}

/// Gives the value of the next cell at each call, unpacking a row at a time.
fn in_turn(grid: &Grid) -> Result<impl FnMut() -> u32> {
    let cols = grid.shape()[grid.shape().len() - 1];
    let (mut values, mut blocked) = (buffer(cols)?, buffer(cols)?);
    let (mut row, mut col) = (0, cols);
    Ok(move || {
        if col == cols {
            grid.read_row(row, &mut values, &mut blocked);
            (row, col) = (row + 1, 0);
        }
        col += 1;
        values[col - 1]
    })
}

impl Role {
    /// The label that a cell of an overlay holds.
    pub(super) fn label(self, value: Value, content: Content) -> Result<u32> {
        let refuse = |cause: String, hint: &str| Err(Error::new(cause).with_hint(hint));
        match (self, value) {
            (_, Value::NoData | Value::Missing | Value::Char('.' | ' ')) => Ok(0),
            (Self::Mask, _) => Ok(match (value.brightness(), content.convention(value)) {
                (Some(brightness), _) => brightness < MapReader::DEFAULT_THRESHOLD,
                (None, Some((_, cost))) => cost != 0,
                (None, None) => value != Value::Whole(0),
            }
            .into()),
            _ if content == (Content::Pixels { lossy: true }) => {
                refuse("JPEG does not keep labels exactly".into(), "save them as PNG or TIFF")
            }
            (_, Value::Char('#')) => Ok(0),
            (_, Value::Grey { level, .. }) => Ok(level.into()),
            (_, Value::Whole(label)) if (0..=MAX_LABEL.into()).contains(&label) => Ok(label as u32),
            (_, Value::Color(_)) => {
                refuse(format!("the colour {value} is no label"), "save labels as grey levels")
            }
            _ => refuse(
                format!("'{value}' is no label, which is a whole number from 1 to {MAX_LABEL}"),
                "where there is no region, put 0 or NoData",
            ),
        }
    }

    /// How a picture was read, since its maker may have meant it the other way round.
    pub(super) fn about_pixels(self) -> Option<&'static str> {
        match self {
            Self::Costs => None,
            Self::Mask => Some("the mask is the picture's dark pixels"),
            Self::Labels => Some("each grey level of the picture is a label, and black is none"),
        }
    }
}
