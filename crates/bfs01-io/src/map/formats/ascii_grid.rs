//! The ASCII grids of ESRI and GRASS. The header's width ends a row; line breaks mean nothing.

use super::header::{Header, keyword};
use super::table::number_in;
use crate::map::cells::Cells;
use crate::map::content::Content;
use crate::map::dataset::Dataset;
use crate::map::memory::buffer;
use crate::map::value::Value;
use crate::map::{Georeference, Map, MapReader};
use crate::text::{Line, Separator, Text};
use crate::{Error, Result, number};

/// `dx` and `dy` are GDAL's, for cells that are not square.
const ESRI: &str =
    "ncols nrows xllcorner yllcorner xllcenter yllcenter cellsize dx dy nodata_value nodata";
const GRASS: &str = "north south east west rows cols null type multiplier";

pub(super) fn recognizes(head: &[Line<'_>]) -> bool {
    is_grass(head) || head.iter().any(|line| matches!(&*keyword(line.text).0, "ncols" | "nrows"))
}

/// Titles speak of north and south too, but not in numbers.
fn is_grass(head: &[Line<'_>]) -> bool {
    let edges = head.iter().map(|line| keyword(line.text)).filter(|(word, value)| {
        matches!(&**word, "north" | "south" | "east" | "west") && coordinate(value).is_ok()
    });
    edges.count() >= 3
}

pub(super) fn read(text: &mut Text, dataset: &mut Dataset, reader: &MapReader) -> Result<Map> {
    let (format, keywords, [rows, cols], no_data) = match is_grass(&text.peek_lines(20)?) {
        true => ("GRASS ASCII grid", GRASS, ["rows", "cols"], "*"),
        false => ("ESRI ASCII grid", ESRI, ["nrows", "ncols"], "-9999"),
    };
    let header = Header::read(text, keywords)?;
    let shape = [header.len(rows)?, header.len(cols)?];
    reader.check_shape(&shape)?;
    dataset.transform = transform(&header, shape)?;
    dataset.scale = header.number("multiplier", number::real)?.unwrap_or(1.0);
    let mut mask = dataset.read_sidecars(&shape)?;
    let mut hidden = buffer(mask.as_ref().map_or(0, |_| shape[1]))?;

    let declared =
        ["nodata_value", "nodata", "null"].into_iter().find_map(|word| header.text(word));
    let word = declared.unwrap_or(no_data);
    let no_data = number::real(&word.replace(',', ".")).map_or(Value::NoData, Value::from_f64);
    // GDAL takes the band for one of floats unless 32-bit integers will do.
    let is_float = !matches!(no_data, Value::Whole(number) if i32::try_from(number).is_ok());

    let total = shape[0] * shape[1];
    let promised = format!("{total} values that {rows} and {cols} call for");
    let separator = Separator::detect(text.peek_lines(10)?.iter().map(|line| line.text));
    let mut cells = Cells::new(reader, Content::Numbers)?;
    while let Some(line) = text.next_line()? {
        for field in line.fields(separator) {
            let field = field?;
            if cells.len() == total {
                return Err(field.locate(Error::new(format!("this value is past the {promised}"))));
            }
            if let Some(mask) = mask.as_mut().filter(|_| cells.len() % shape[1] == 0) {
                hidden.fill(false);
                mask.hide(&mut hidden)?;
            }
            let value = match number_in(&field) {
                _ if mask.is_some() && hidden[cells.len() % shape[1]] => Value::NoData,
                Err(_) if field.text.eq_ignore_ascii_case(word) => Value::NoData,
                value => value?.or_no_data(no_data, is_float),
            };
            cells.push(value).map_err(|error| field.locate(error))?;
        }
    }
    match cells.len() {
        len if len == total => cells.finish(&shape, format),
        len => Err(Error::new(format!("the file is truncated: it has {len} of the {promised}"))),
    }
}

fn transform(header: &Header, [rows, cols]: [usize; 2]) -> Result<Option<[f64; 6]>> {
    let get = |word| header.number(word, coordinate);
    let (left, bottom) = (get("xllcorner")?.or(get("west")?), get("yllcorner")?.or(get("south")?));
    let side = |word, low: Option<f64>, high, cells: usize| -> Result<_> {
        let between = low.zip(get(high)?).map(|(low, high)| (high - low) / cells as f64);
        match get(word)?.or(get("cellsize")?).or(between) {
            Some(..0.0) => Err(Error::new("the cell size is negative")),
            side => Ok(side),
        }
    };
    let (width, height) = (side("dx", left, "east", cols)?, side("dy", bottom, "north", rows)?);
    let corner = |center: Option<f64>, side: Option<f64>| Some(center? - side? / 2.0);
    let left = left.or(corner(get("xllcenter")?, width));
    match (left, bottom.or(corner(get("yllcenter")?, height)), width, height) {
        (Some(left), Some(bottom), Some(width), Some(height)) => {
            let transform = [left, width, 0.0, bottom + height * rows as f64, 0.0, -height];
            Georeference::new(transform, rows, cols).map(|_| Some(transform))
        }
        (None, None, ..) => Ok(None),
        _ => {
            Err(Error::new("the header needs xllcorner, yllcorner and cellsize, or all four edges"))
        }
    }
}

/// A number, or degrees as GRASS writes them: `45:30:15N`.
fn coordinate(text: &str) -> Result<f64> {
    let Some(angle) = text.strip_suffix(['N', 'E', 'S', 'W']) else { return number::real(text) };
    let mut parts = angle.rsplit(':').map(number::real);
    let degrees = parts.try_fold(0.0, |less, part| part.map(|part| part + less / 60.0))?;
    Ok(if text.ends_with(['S', 'W']) { -degrees } else { degrees })
}
