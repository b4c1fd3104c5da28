//! Writes CSV and ESRI ASCII grids.

use std::io::{self, BufWriter, Write};

use super::{Array, Data};

pub(super) fn write_asc(array: &Array<'_>, out: &mut impl Write) -> io::Result<()> {
    let (rows, cols) = (array.shape[0], array.shape[1]);
    let unit_cells = [0.0, 1.0, 0.0, rows as f64, 0.0, -1.0];
    let [left, width, _, top, _, step] = array.georeference.map_or(unit_cells, |g| g.transform());
    let (bottom, height) = (top + step * rows as f64, -step);

    writeln!(out, "ncols {cols}\nnrows {rows}\nxllcorner {left}\nyllcorner {bottom}")?;
    if (width - height).abs() <= width * 1e-12 {
        writeln!(out, "cellsize {width}")?;
    } else {
        // GDAL's extension of the format, for cells that are not square.
        writeln!(out, "dx {width}\ndy {height}")?;
    }
    writeln!(out, "NODATA_value -1")?;
    write_matrix(array, b' ', out)
}

pub(super) fn write_matrix(array: &Array<'_>, separator: u8, out: impl Write) -> io::Result<()> {
    let (cols, mut out) = (array.shape[1], BufWriter::with_capacity(128 << 10, out));
    let (mut digits, mut col) = (itoa::Buffer::new(), 0);
    let mut write = |value: i64| {
        col = if col == cols { 1 } else { col + 1 };
        out.write_all(digits.format(value).as_bytes())?;
        out.write_all(&[if col == cols { b'\n' } else { separator }])
    };
    match array.data {
        Data::Mask(values) => values.iter().try_for_each(|&value| write(value.into())),
        Data::I32(values) => values.iter().try_for_each(|&value| write(value.into())),
        Data::I64(values) => values.iter().try_for_each(|&value| write(value)),
    }?;
    out.flush()
}
