//! The `.map` files of the Moving AI benchmarks.

use super::Rows;
use super::header::{Header, keyword};
use crate::map::cells::Cells;
use crate::map::content::Content;
use crate::map::{Map, MapReader};
use crate::text::{Line, Text};
use crate::{Error, Result};

const KEYWORDS: &str = "type height width";

pub(super) fn recognizes(head: &[Line<'_>]) -> bool {
    let is_there = |word: &&str| head.iter().any(|line| keyword(line.text).0 == *word);
    KEYWORDS.split(' ').filter(is_there).count() >= 2
}

pub(super) fn read(text: &mut Text, reader: &MapReader) -> Result<Map> {
    let header = Header::read(text, KEYWORDS)?;
    let end = text.next_line()?;
    let end =
        end.ok_or_else(|| Error::new("the file is truncated: it ends before the line 'map'"))?;
    if keyword(end.text).0 != "map" {
        let cause = "expected 'type', 'height' and 'width', and then 'map'";
        return Err(Error::new(cause).at_line(end.number));
    }
    let (height, width) = (header.len("height")?, header.len("width")?);
    reader.check_shape(&[height, width])?;

    let mut cells = Cells::new(reader, Content::Terrain)?;
    let mut rows = Rows { count: 0, width: Some(width) };
    while let Some(line) = text.next_line()? {
        // No terrain is written as a blank.
        let line = Line { text: line.text.trim(), ..line };
        if line.text.is_empty() {
            continue;
        }
        if rows.count == height {
            return Err(Error::new(format!("this row is past the header's height of {height}"))
                .at_line(line.number));
        }
        rows.add(line.text.chars().count()).map_err(|error| error.at_line(line.number))?;
        cells.push_characters(line.text, line.number, 1)?;
    }
    match rows.count {
        count if count == height => cells.finish(&[height, width], "Moving AI map"),
        count => {
            Err(Error::new(format!("the file is truncated: it has {count} of its {height} rows")))
        }
    }
}
