//! Keeping a body of some size clear of what it cannot walk on.

use super::GridPayFor;
use super::presets::Presets;
use super::store::{Loader, Store};
use crate::kernels::dilation::{Axis, dilate};
use crate::kernels::lattice::Lattice;
use crate::{Error, Result, Wrap, memory};

pub(super) fn check(radii: &[f64], shape: &[usize], presets: &Presets) -> Result<()> {
    if let Some(radius) = radii.iter().find(|radius| !(0.0..f64::INFINITY).contains(*radius)) {
        Err(Error::invalid(format!("a radius is a finite number from 0 up, not {radius}")))
    } else if radii.len() != shape.len() {
        let (radii, axes) = (radii.len(), shape.len());
        Err(Error::invalid(format!("a grid of {axes} axes takes a radius for each, not {radii}")))
    } else if presets.hex.is_some() {
        Err(Error::invalid("cannot combine hex with a radius: it is measured between square cells"))
    } else {
        Ok(())
    }
}

/// Gives `loader` the cells of `store`, with those blocked too that are within `radii` of an obstacle.
pub(super) fn inflate(
    store: &Store,
    lattice: &Lattice,
    (radii, wrap, pay_for): (&[f64], Wrap, GridPayFor),
    loader: &mut Loader<'_>,
) -> Result<()> {
    let [layers, rows, cols] = lattice.extents;
    let (mut values, mut obstacles) = (memory::filled(cols, 0)?, memory::zeroed(lattice.len())?);
    for (row, obstacles) in obstacles.chunks_mut(cols).enumerate() {
        store.read_row(lattice, row, &mut values, obstacles);
        if pay_for == GridPayFor::Turns {
            obstacles
                .iter_mut()
                .zip(&values)
                .for_each(|(obstacle, &value)| *obstacle |= value != 0);
        }
    }
    let axis = |extent, radius, wraps| Axis { extent, radius, wraps };
    let across = axis(cols, radii[radii.len() - 1], wrap.cols());
    let axes = match lattice.axes {
        2 => [axis(rows, radii[0], wrap.rows()), axis(1, 0.0, false), across],
        _ => [axis(layers, radii[0], false), axis(rows, radii[1], false), across],
    };
    for (row, covered) in dilate(&obstacles, axes)?.chunks(cols).enumerate() {
        store.read_row(lattice, row, &mut values, &mut obstacles[..cols]);
        loader.push(&values, Some(covered))?;
    }
    Ok(())
}
