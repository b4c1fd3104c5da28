//! Writers of a value for each cell, and of paths.

mod geojson;
mod geotiff;
mod text;

use std::io::{self, Write};
use std::path::Path;

use bfs01::Values;
use npyz::WriterBuilder;

use super::Georeference;
use crate::{Output, Result};

pub use geojson::{write_geojson, write_geojson_paths};

/// A file format for an [`Array`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ArrayFormat {
    /// NumPy's `.npy`, with any number of axes.
    Npy,
    /// The bare matrix, separated by commas.
    Csv,
    /// An ESRI ASCII grid.
    Asc,
    /// A compressed single-band GeoTIFF.
    Tif,
}

impl ArrayFormat {
    /// The format that the extension of `path` names.
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "npy" => Some(Self::Npy),
            "csv" => Some(Self::Csv),
            "asc" => Some(Self::Asc),
            "tif" | "tiff" => Some(Self::Tif),
            _ => None,
        }
    }

    /// Fails if the format cannot hold such an array, which is worth knowing before a search.
    pub fn check(self, shape: &[usize], georeference: Option<&Georeference>) -> io::Result<()> {
        let transform = georeference.map(Georeference::transform);
        let north_up =
            transform.is_none_or(|t| t[1] > 0.0 && t[2] == 0.0 && t[4] == 0.0 && t[5] < 0.0);
        match (self, shape) {
            (Self::Npy, _) => Ok(()),
            (Self::Asc, _) if !north_up => {
                Err(invalid("an .asc file cannot hold a rotated or flipped map: write .tif"))
            }
            (_, &[rows, cols]) if rows > 0 && cols > 0 => Ok(()),
            _ => Err(invalid("this format holds only rows and columns: write .npy")),
        }
    }

    /// Completes an array that was written to `file`: an `.asc` gets its `.prj`. If the raster is
    /// left without its coordinate system, this returns what to tell the user.
    pub fn finish(self, file: &Path, place: Option<&Georeference>) -> Result<Option<&'static str>> {
        let Some(crs) = place.map(|place| &place.crs).filter(|crs| crs.is_known()) else {
            return Ok(None);
        };
        let prj = file.with_extension("prj");
        match (self, &crs.wkt) {
            // The `.prj` of that name may be the one that was read.
            (Self::Asc, Some(wkt))
                if !std::fs::read(&prj).is_ok_and(|old| old.trim_ascii() == wkt.as_bytes()) =>
            {
                Output::write_with(prj, |out| Ok(out.write_all(wkt.as_bytes())?)).map(|()| None)
            }
            (Self::Asc, None) => {
                Ok(Some("the .asc is without the coordinate system: a .tif keeps it"))
            }
            (Self::Tif, _) if crs.keys.directory.is_empty() => {
                Ok(Some("the .tif is without the coordinate system: an .asc keeps it"))
            }
            _ => Ok(None),
        }
    }
}

/// A value for each cell of a map, in row-major order, ready to be written.
///
/// ```
/// use bfs01_io::map::{Array, ArrayFormat};
///
/// let mut csv = Vec::new();
/// Array::labels(&[2, 2], &[0, 0, 1, -1]).write(ArrayFormat::Csv, &mut csv)?;
/// assert_eq!(csv, b"0,0\n1,-1\n");
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Array<'a> {
    shape: &'a [usize],
    data: Data<'a>,
    georeference: Option<&'a Georeference>,
}

#[derive(Clone, Copy, Debug)]
enum Data<'a> {
    Mask(&'a [bool]),
    I32(&'a [i32]),
    I64(&'a [i64]),
}

impl Data<'_> {
    fn len_and_bytes(self) -> (usize, usize) {
        match self {
            Self::Mask(values) => (values.len(), size_of_val(values)),
            Self::I32(values) => (values.len(), size_of_val(values)),
            Self::I64(values) => (values.len(), size_of_val(values)),
        }
    }
}

impl<'a> Array<'a> {
    /// Distances, where -1 is NoData.
    pub fn distances(shape: &'a [usize], values: &'a Values) -> Self {
        match values {
            Values::I32(values) => Self::new(shape, Data::I32(values)),
            Values::I64(values) => Self::new(shape, Data::I64(values)),
        }
    }

    /// Labels such as nearest sources, where -1 is NoData.
    pub fn labels(shape: &'a [usize], labels: &'a [i32]) -> Self {
        Self::new(shape, Data::I32(labels))
    }

    /// A mask such as a corridor, written as 0 and 1.
    pub fn mask(shape: &'a [usize], mask: &'a [bool]) -> Self {
        Self::new(shape, Data::Mask(mask))
    }

    fn new(shape: &'a [usize], data: Data<'a>) -> Self {
        Self { shape, data, georeference: None }
    }

    /// Places the array in the world, in the formats that can say where.
    pub fn georeference(mut self, georeference: Option<&'a Georeference>) -> Self {
        self.georeference = georeference;
        self
    }

    /// Writes the array.
    pub fn write(&self, format: ArrayFormat, mut out: impl Write) -> io::Result<()> {
        format.check(self.shape, self.georeference)?;
        let (len, _) = self.data.len_and_bytes();
        if self.shape.iter().try_fold(1, |cells: usize, &len| cells.checked_mul(len)) != Some(len) {
            return Err(invalid(&format!("{len} values do not fill the shape {:?}", self.shape)));
        }
        match (format, self.data) {
            (ArrayFormat::Npy, Data::Mask(values)) => write_npy(self.shape, values, out),
            (ArrayFormat::Npy, Data::I32(values)) => write_npy(self.shape, values, out),
            (ArrayFormat::Npy, Data::I64(values)) => write_npy(self.shape, values, out),
            (ArrayFormat::Csv, _) => text::write_matrix(self, b',', out),
            (ArrayFormat::Asc, _) => text::write_asc(self, &mut out),
            (ArrayFormat::Tif, _) => geotiff::write(self, &mut out),
        }
    }
}

/// `npyz` writes the header. The values follow in one piece, which is faster than one by one.
fn write_npy<T>(shape: &[usize], values: &[T], mut out: impl Write) -> io::Result<()>
where
    T: npyz::AutoSerialize + bytemuck::NoUninit,
{
    let shape: Vec<_> = shape.iter().map(|&len| len as u64).collect();
    npyz::WriteOptions::<T>::new().default_dtype().shape(&shape).writer(&mut out).begin_nd()?;
    out.write_all(bytemuck::cast_slice(values))
}

fn invalid(cause: &str) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidInput, cause)
}
