//! Writes a path as GeoJSON.

use std::io::{self, Write};

use bfs01::{Cell, Path};

use crate::map::Georeference;

/// The coordinate system that GeoJSON assumes.
const WGS84: u16 = 4326;

/// Writes a feature collection that holds `path` as a line through the middles of its cells, with
/// its `cost`, `steps` and any `length`. With no path the collection is empty.
///
/// Positions are in the map's own coordinates, whose EPSG code is named if it has one. Without a
/// georeference they are `[col, row]`, or `[col, row, layer]`.
pub fn write_geojson(
    out: impl Write,
    path: Option<&Path<Cell>>,
    georeference: Option<&Georeference>,
) -> io::Result<()> {
    write_geojson_paths(out, path, georeference)
}

/// As [`write_geojson`], with a feature for each of `paths`.
pub fn write_geojson_paths<'a>(
    mut out: impl Write,
    paths: impl IntoIterator<Item = &'a Path<Cell>>,
    georeference: Option<&Georeference>,
) -> io::Result<()> {
    write!(out, r#"{{"type":"FeatureCollection","#)?;
    if let Some(code) = georeference.and_then(Georeference::epsg).filter(|&code| code != WGS84) {
        write!(
            out,
            r#""crs":{{"type":"name","properties":{{"name":"urn:ogc:def:crs:EPSG::{code}"}}}},"#
        )?;
    }
    write!(out, r#""features":["#)?;
    for (index, path) in paths.into_iter().enumerate() {
        out.write_all(if index == 0 { b"" } else { b"," })?;
        let (cost, steps) = (path.cost(), path.steps());
        write!(out, r#"{{"type":"Feature","properties":{{"cost":{cost},"steps":{steps}"#)?;
        path.length().map(|length| write!(out, r#","length":{length}"#)).transpose()?;
        write!(out, r#"}},"geometry":{{"type":"LineString","coordinates":["#)?;
        // A line needs two positions, so a path of no steps repeats its cell.
        for (i, &cell) in path.nodes().iter().cycle().take(steps.max(1) + 1).enumerate() {
            let comma = if i == 0 { "" } else { "," };
            match (georeference.map(|g| g.center(cell)), cell.layer()) {
                (Some((x, y)), _) => write!(out, "{comma}[{x},{y}]")?,
                (None, Some(layer)) => {
                    write!(out, "{comma}[{},{},{layer}]", cell.col(), cell.row())?
                }
                (None, None) => write!(out, "{comma}[{},{}]", cell.col(), cell.row())?,
            }
        }
        write!(out, "]}}}}")?;
    }
    writeln!(out, "]}}")
}
