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

/// Whether a column's name is one that times have as often as nodes.
pub(crate) fn may_name_time(name: &str) -> bool {
    matches!(folded(name).as_str(), "start" | "end")
}

/// The columns that hold the coordinates of two cells, if they stand in their usual order, as in
/// `from_row,from_col,to_row,to_col` and `id,row1,col1,row2,col2,note`.
pub(crate) fn cell_columns(names: &[&str]) -> Option<Vec<usize>> {
    const AXES: [&str; 3] = ["layer", "row", "col"];
    // What is left of a column's name without the axis.
    let rest = |column: usize, axis| {
        let name = folded(names[column]).replace("column", "col");
        name.contains(axis).then(|| name.replace(axis, ""))
    };
    let are_in_order = |columns: &Vec<usize>| {
        let half = columns.len() / 2;
        let fits = |(index, &column): (usize, &usize)| {
            let names_other_end = if index < half { names_end } else { names_start };
            rest(column, AXES[3 - half + index % half]).is_some_and(|rest| !names_other_end(&rest))
        };
        matches!(columns.len(), 4 | 6) && columns.iter().enumerate().all(fits)
    };
    let tells_end = |rest: String| rest.len() == 1 || names_start(&rest) || names_end(&rest);
    let is_axis =
        |&column: &usize| AXES.iter().any(|axis| rest(column, axis).is_some_and(tells_end));
    let all = 0..names.len();
    [all.clone().collect(), all.filter(is_axis).collect()].into_iter().find(are_in_order)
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
