//! Tells from a header which columns hold an edge's ends.

use foldhash::HashSet;

use super::heading::Row;
use crate::Setting::{Columns, Named};
use crate::graph::columns::{Catalogue, is_called};
use crate::message::message;
use crate::text::header::{folded, may_name_time, names_end, names_start};
use crate::{Error, Message, Result};

/// What pandas, R, QGIS and ArcGIS call the columns that they put in front, and an edge's own id.
const ROW_LABELS: [&str; 14] = [
    "",
    "unnamed0",
    "unnamed01",
    "rowid",
    "rownames",
    "fid",
    "ogcfid",
    "objectid",
    "edgeid",
    "linkid",
    "wkt",
    "wktgeom",
    "geometry",
    "geom",
];
/// Names of a first column that may number the edges, or the nodes that they start from.
const IDS: [&str; 7] = ["id", "index", "no", "nr", "gid", "edge", "link"];

/// The columns whose names say that they are the ends.
pub(super) fn named(names: &[String]) -> Option<(usize, usize)> {
    // Of `source_id` and `source`, the barer name is meant.
    let find = |fits: fn(&str) -> bool| {
        let fitting = (0..names.len()).filter(|&column| fits(&names[column]));
        fitting.min_by_key(|&column| (may_name_time(&names[column]), names[column].len()))
    };
    let as_osmnx = || find(|name| is_called(name, "u")).zip(find(|name| is_called(name, "v")));
    find(names_start).zip(find(names_end)).or_else(as_osmnx)
}

/// The ends, and a warning if other columns could have been them. `value` is the column of the costs.
pub(super) fn choose(
    catalogue: &Catalogue,
    value: Option<usize>,
    samples: &[Row<'_>],
) -> Result<((usize, usize), Option<Message>)> {
    let names = &catalogue.names;
    let guess = |(from, to), is_sure: bool| {
        let (first, second) = (catalogue.label(from), catalogue.label(to));
        let warning = format!("the ends were taken to be {first} and {second}; ");
        Ok((
            (from, to),
            (!is_sure).then(|| message!(warning, Named("columns"), " can pick others")),
        ))
    };

    if let Some(ends) = named(names) {
        return guess(ends, true);
    }

    let is_label = |name: &str| name == "...1" || ROW_LABELS.contains(&folded(name).as_str());
    let is_free = |&column: &usize| !is_label(&names[column]) && Some(column) != catalogue.weight;
    // R's `read.csv` calls the unnamed column X.
    let is_id =
        |column: usize| names[column] == "X" || IDS.contains(&folded(&names[column]).as_str());
    let twins = |one: usize, other: usize| are_twins(&folded(&names[one]), &folded(&names[other]));
    let values =
        |column| HashSet::from_iter(samples.iter().filter_map(|row| row.fields.get(column)));
    let meet = |one: usize, other: usize| !values(one).is_disjoint(&values(other));
    let may_number_edges = |id: usize, from: usize, to: usize| {
        (is_id(id) || twins(from, to))
            && !["parent", "parentid", "name", "y"].contains(&folded(&names[from]).as_str())
            && values(id).len() == samples.len()
            && meet(from, to)
    };
    match Vec::from_iter((0..names.len()).filter(is_free))[..] {
        [from, to, ..] if twins(from, to) => guess((from, to), true),
        [id, from, to, ..] if is_id(id) && twins(from, to) => guess((from, to), true),
        [id, from, to, ..] if may_number_edges(id, from, to) => {
            let picking = |ends: [usize; 2]| {
                Columns(ends.into_iter().chain(catalogue.weight).map(|column| column + 1).collect())
            };
            let remedy =
                message!("say which, with ", picking([id, from]), " or ", picking([from, to]));
            let [id, from, to] = [id, from, to].map(|column| catalogue.label(column));
            let cause = format!("edges may go from {id} to {from}, or from {from} to {to}");
            Err(Error::new(cause).with_remedy(remedy))
        }
        [from, to, ref others @ ..] => {
            let are_nodes = meet(from, to);
            let is_no_end =
                |&other: &usize| Some(other) == value || (are_nodes && !meet(to, other));
            guess((from, to), others.iter().all(is_no_end))
        }
        _ => {
            let first = usize::from(names.len() > 2 && names[0].is_empty());
            guess((first, first + 1), true)
        }
    }
}

/// As `station1` and `station2`, `a` and `b`, or `fnode` and `tnode`.
fn are_twins(one: &str, other: &str) -> bool {
    let mut differences = one.chars().zip(other.chars()).filter(|(a, b)| a != b);
    one.len() == other.len()
        && matches!(
            differences.next(),
            Some(('0', '1') | ('1', '2') | ('a', 'b') | ('i', 'j') | ('u', 'v') | ('f', 't'))
        )
        && differences.next().is_none()
}
