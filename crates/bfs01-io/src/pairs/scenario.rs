//! Moving AI's scenarios: `version 1`, then `BUCKET MAP WIDTH HEIGHT X Y X Y LENGTH` on each line.

use crate::text::{Field, Line, Separator};
use crate::{Error, Result, number};

pub(super) fn is_header(line: Line<'_>) -> bool {
    matches!(line.text.split_whitespace().take(3).collect::<Vec<_>>()[..], [word, version]
        if word.eq_ignore_ascii_case("version") && number::is_numeral(version))
}

/// The row and column of the start, then those of the goal.
pub(super) fn coordinates<'a>(line: Line<'a>, shape: Option<&[usize]>) -> Result<Vec<Field<'a>>> {
    let fields = line.fields(Separator::Blanks).collect::<Result<Vec<_>>>()?;
    // The map's name may hold blanks, so the numbers are counted from the end.
    let [_, _, .., width, height, from_x, from_y, to_x, to_y, _] = &fields[..] else {
        let cause = format!("a line of a scenario has 9 fields, but this has {}", fields.len());
        return Err(Error::new(cause).at_line(line.number));
    };
    let (rows, cols) = (height.cost()? as usize, width.cost()? as usize);
    if shape.is_some_and(|shape| shape != [rows, cols]) {
        let cause = format!("the scenario is for another map, of {rows} rows and {cols} columns");
        return Err(width.locate(Error::new(cause)));
    }
    Ok([from_y, from_x, to_y, to_x].map(Field::clone).into())
}
