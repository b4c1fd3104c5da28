//! What people call the columns of a table of edges or queries.

const STARTS: &[&str] = &["source", "src", "from", "start", "origin", "orig", "tail", "parent"];
const ENDS: &[&str] =
    &["target", "tgt", "dst", "dest", "destination", "to", "end", "goal", "sink", "head", "child"];
/// Words that say what sort of thing the column holds, as in `FromNodeId` and `start_station`.
const FILLERS: &[&str] =
    &["node", "vertex", "id", "name", "label", "station", "stop", "airport", "city", "cell"];

/// Whether a column's name says that edges start there.
pub(crate) fn names_start(name: &str) -> bool {
    STARTS.contains(&stem(name).as_str())
}

/// Whether a column's name says that edges end there.
pub(crate) fn names_end(name: &str) -> bool {
    ENDS.contains(&stem(name).as_str())
}

/// Whether the columns are the coordinates of two cells in their usual order, as in
/// `from_row,from_col,to_row,to_col` and `row1,col1,row2,col2`.
pub(crate) fn names_two_cells(names: &[&str]) -> bool {
    let axes = match names.len() {
        4 => &["row", "col"][..],
        6 => &["layer", "row", "col"],
        _ => return false,
    };
    let is_axis = |(index, name): (usize, &&str)| {
        let (name, axis) = (folded(name).replace("column", "col"), axes[index % axes.len()]);
        let names_other_end = if index < axes.len() { names_end } else { names_start };
        name.contains(axis) && !names_other_end(&name.replace(axis, ""))
    };
    names.iter().enumerate().all(is_axis)
}

/// The name in lower case, without blanks and punctuation.
pub(crate) fn folded(name: &str) -> String {
    let letters = name.chars().filter(|c| c.is_alphanumeric());
    letters.flat_map(char::to_lowercase).collect()
}

fn stem(name: &str) -> String {
    let strip = |name: String, filler: &&str| name.replace(filler, "");
    FILLERS.iter().fold(folded(name), strip)
}
