//! Blocks the cells that are too near an obstacle for a body of some size.

use bfs01::GridPayFor;

use super::{Georeference, Map, MapReader};
use crate::Setting::{Costs, Named};
use crate::message::message;
use crate::{Error, Result};

/// Builds the grid anew, since a file may tell the size of its cells only after them.
pub(super) fn inflate(mut map: Map, radius: f64, reader: &MapReader) -> Result<Map> {
    let shape = map.grid.shape();
    let radii = match &map.georeference {
        Some(place) => in_cells(radius, place)?.into(),
        None => vec![radius; shape.len()],
    };
    let (mut has_obstacle, walks_free) = (false, reader.pay_for == GridPayFor::Turns);
    let builder = reader.builder(shape)?.radii(&radii);
    map.grid = builder.build_rows(|row, values: &mut [u32], blocked| -> Result<()> {
        map.grid.read_row(row, values, blocked);
        has_obstacle = has_obstacle || blocked.contains(&true);
        has_obstacle = has_obstacle || (walks_free && values.iter().any(|&value| value != 0));
        Ok(())
    })?;

    let mut cells = Vec::from_iter(radii.iter().map(|radius| format!("{radius:.2}")));
    cells.dedup();
    map.notes.push(format!("blocked too: all within {} cells of an obstacle", cells.join(" by ")));
    if !has_obstacle {
        let block = match map.format == "ROS map" {
            true => Costs(vec![("occupied".into(), None), ("unknown".into(), None)]),
            false => Named("cost"),
        };
        let idle = message!("no cell is blocked, so ", Named("radius"), " changes nothing: ");
        map.warnings.push(idle + "block the obstacles with " + block);
    } else if map.georeference.is_some() && radius > 0.0 && radii.iter().all(|&cells| cells < 1.0) {
        let units = " is in the map's own units, and less than one cell, so it changes nothing";
        map.warnings.push(message!(Named("radius"), units));
    }
    Ok(map)
}

/// The radius along each axis.
fn in_cells(radius: f64, place: &Georeference) -> Result<[f64; 2]> {
    // 0.15 m must reach the third cell of 0.05 m, be that size rounded to single precision.
    const SLACK: f64 = 1e-7;
    let ([height, width], t) = (place.cell_size(), place.transform());
    if (t[1] * t[2] + t[4] * t[5]).abs() > 1e-6 * height * width {
        let error = Error::new("the cells are skewed, so a radius is no circle on them");
        return Err(error.with_hint("resample the map, as gdalwarp does"));
    }
    Ok([height, width].map(|size| radius / size * (1.0 + SLACK)))
}
