//! Writes CSV and ESRI ASCII grids.

use std::io::{self, Write};

use super::{Array, Data};

pub(super) fn write_csv(array: &Array<'_>, out: &mut impl Write) -> io::Result<()> {
    write_matrix(array, b',', out)
}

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

fn write_matrix(array: &Array<'_>, separator: u8, out: &mut impl Write) -> io::Result<()> {
    let cols = array.shape[1];
    match array.data {
        Data::Mask(values) => write_rows::<u8>(bytemuck::cast_slice(values), cols, separator, out),
        Data::I32(values) => write_rows(values, cols, separator, out),
        Data::I64(values) => write_rows(values, cols, separator, out),
    }
}

fn write_rows<T: itoa::Integer>(
    values: &[T],
    cols: usize,
    separator: u8,
    out: &mut impl Write,
) -> io::Result<()> {
    let mut digits = itoa::Buffer::new();
    let mut line = Vec::new();
    for row in values.chunks(cols) {
        line.clear();
        for &value in row {
            line.extend_from_slice(digits.format(value).as_bytes());
            line.push(separator);
        }
        line.pop();
        line.push(b'\n');
        out.write_all(&line)?;
    }
    Ok(())
}
