//! ESRI ASCII grids. The header's `ncols` ends a row; line breaks mean nothing.

use std::collections::BTreeMap;

use super::table::number_in;
use super::{has_keyword, keyword};
use crate::map::cells::Cells;
use crate::map::content::Content;
use crate::map::{Georeference, Map, MapReader};
use crate::text::{Line, Separator, Text};
use crate::{Error, Result, number};

/// `dx` and `dy` are GDAL's, for cells that are not square.
const KEYWORDS: [&str; 11] = [
    "ncols",
    "nrows",
    "xllcorner",
    "yllcorner",
    "xllcenter",
    "yllcenter",
    "cellsize",
    "dx",
    "dy",
    "nodata_value",
    "nodata",
];
const DEFAULT_NO_DATA: f64 = -9999.0;

pub(super) fn recognizes(head: &[Line<'_>]) -> bool {
    has_keyword(head, "ncols") || has_keyword(head, "nrows")
}

pub(super) fn read(text: &mut Text, reader: &MapReader) -> Result<Map> {
    text.skip_title(|line| KEYWORDS.contains(&keyword(line).0.as_str()))?;
    let header = Header::read(text)?;
    let shape = [header.len("nrows")?, header.len("ncols")?];
    reader.check_shape(&shape)?;
    let georeference = header.georeference(shape)?;
    let no_data = header.get("nodata_value").or(header.get("nodata")).unwrap_or(DEFAULT_NO_DATA);

    let total = shape[0] * shape[1];
    let separator = Separator::detect(text.peek_lines(10)?.iter().map(|line| line.text));
    let mut cells = Cells::new(reader, Content::Numbers)?;
    while let Some(line) = text.next_line()? {
        for field in line.fields(separator) {
            let field = field?;
            if cells.len() == total {
                return Err(field.locate(Error::new(format!(
                    "this value is past the {total} that nrows and ncols call for"
                ))));
            }
            let value = number_in(&field)?.or_no_data(no_data);
            cells.push(value).map_err(|error| field.locate(error))?;
        }
    }
    if cells.len() < total {
        return Err(Error::new(format!(
            "the file is truncated: it has {} of the {total} values that nrows and ncols call for",
            cells.len()
        )));
    }
    Ok(Map { georeference, ..cells.finish(&shape, "ESRI ASCII grid")? })
}

/// The number after each keyword, and its line.
struct Header(BTreeMap<String, (f64, u64)>);

impl Header {
    fn read(text: &mut Text) -> Result<Self> {
        let mut entries = BTreeMap::new();
        while let Some(line) = text.peek_lines(1)?.pop() {
            let (word, value) = keyword(line.text);
            let locate = |error: Error| error.at_line(line.number);
            if KEYWORDS.contains(&word.as_str()) {
                // A header has no thousands, so a comma is decimal.
                let number = number::real(&value.replace(',', ".")).map_err(locate)?;
                if entries.insert(word.clone(), (number, line.number)).is_some() {
                    return Err(locate(Error::new(format!("{word} is given twice"))));
                }
            } else if !(word.is_empty() && value.is_empty()) {
                break;
            }
            text.next_line()?;
        }
        Ok(Self(entries))
    }

    fn get(&self, word: &str) -> Option<f64> {
        self.0.get(word).map(|&(number, _)| number)
    }

    fn len(&self, word: &str) -> Result<usize> {
        match self.0.get(word) {
            Some(&(len, _)) if len >= 0.0 && len.fract() == 0.0 => Ok(len as usize),
            Some(&(len, line)) => {
                Err(Error::new(format!("{word} must be a whole number, not {len}")).at_line(line))
            }
            None => Err(Error::new(format!("the header lacks {word}"))),
        }
    }

    fn georeference(&self, [rows, cols]: [usize; 2]) -> Result<Option<Georeference>> {
        let side = |word| self.get(word).or(self.get("cellsize"));
        let (width, height) = (side("dx"), side("dy"));
        if [width, height].into_iter().flatten().any(|side| side < 0.0) {
            return Err(Error::new("the cell size is negative"));
        }
        let edge = |corner, center, side: Option<f64>| {
            self.get(corner).or_else(|| Some(self.get(center)? - side? / 2.0))
        };
        match (
            edge("xllcorner", "xllcenter", width),
            edge("yllcorner", "yllcenter", height),
            width,
            height,
        ) {
            (Some(left), Some(bottom), Some(width), Some(height)) => {
                let top = bottom + height * rows as f64;
                Georeference::new([left, width, 0.0, top, 0.0, -height], rows, cols).map(Some)
            }
            (None, None, ..) => Ok(None),
            _ => Err(Error::new("the header needs all of xllcorner, yllcorner and cellsize")),
        }
    }
}
