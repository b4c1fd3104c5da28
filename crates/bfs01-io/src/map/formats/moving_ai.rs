//! The `.map` files of the Moving AI benchmarks.

use super::{Rows, has_keyword, keyword};
use crate::map::cells::Cells;
use crate::map::content::Content;
use crate::map::{Map, MapReader};
use crate::text::{Line, Text};
use crate::{Error, Result, number};

const KEYWORDS: [&str; 3] = ["type", "height", "width"];

pub(super) fn recognizes(head: &[Line<'_>]) -> bool {
    KEYWORDS.iter().filter(|word| has_keyword(head, word)).count() >= 2
}

pub(super) fn read(text: &mut Text, reader: &MapReader) -> Result<Map> {
    text.skip_title(|line| KEYWORDS.contains(&keyword(line).0.as_str()))?;
    let [height, width] = read_header(text)?;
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
    if rows.count < height {
        return Err(Error::new(format!(
            "the file is truncated: it has {} of its {height} rows",
            rows.count
        )));
    }
    cells.finish(&[height, width], "Moving AI map")
}

fn read_header(text: &mut Text) -> Result<[usize; 2]> {
    let (mut height, mut width) = (None, None);
    while let Some(line) = text.next_line()? {
        let (word, value) = keyword(line.text);
        let len = || number::unsigned(value).map(|len| len.try_into().unwrap_or(usize::MAX));
        let locate = |error: Error| error.at_line(line.number);
        match (word.as_str(), height, width) {
            ("type", ..) => {}
            ("height", ..) => height = Some(len().map_err(locate)?),
            ("width", ..) => width = Some(len().map_err(locate)?),
            ("map", Some(height), Some(width)) => return Ok([height, width]),
            ("", ..) if value.is_empty() => {}
            _ => {
                return Err(locate(Error::new(
                    "expected 'type', 'height' and 'width', and then 'map'",
                )));
            }
        }
    }
    Err(Error::new("the file is truncated: it ends before the line 'map'"))
}
