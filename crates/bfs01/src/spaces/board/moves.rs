//! A board's steps and links as plain data, and its moves a state at a time.

use foldhash::HashMap;

use super::Step;
use crate::memory::{self, Grow};
use crate::spaces::wrap::along;
use crate::{Mask, Result, Wrap};

/// A [`Step`] whose masks are numbered.
#[derive(Clone, Copy, Debug)]
pub(super) struct PlainStep {
    /// Rows and columns.
    pub offset: [i64; 2],
    pub cost: u32,
    /// Indices into [`Moves::masks`]; `None` is every cell.
    pub leave: Option<usize>,
    pub enter: Option<usize>,
    /// `None` is every layer.
    pub layer: Option<u32>,
    /// `None` is the layer that was left, and comes only with a `layer` of `None`.
    pub to_layer: Option<u32>,
}

/// From a state, to a state, and the cost.
type Link = (u32, u32, u32);

#[derive(Clone, Debug)]
pub(super) struct Moves {
    /// Layers, rows and columns.
    pub extents: [usize; 3],
    pub wrap: Wrap,
    /// No two are equal.
    pub masks: Vec<Mask>,
    pub forward: Direction,
    /// The same moves, turned round.
    backward: Direction,
}

#[derive(Clone, Debug)]
pub(super) struct Direction {
    /// In order of `layer`.
    pub steps: Vec<PlainStep>,
    /// Where the steps of each layer start. Those before the first are of every layer.
    starts: Vec<usize>,
    /// Sorted.
    pub links: Vec<Link>,
}

impl Direction {
    fn new(layers: usize, mut steps: Vec<PlainStep>, mut links: Vec<Link>) -> Result<Self> {
        memory::sort_by_key(&mut steps, |step| step.layer);
        links.sort_unstable();
        let start = |layer| steps.partition_point(|step| step.layer < Some(layer));
        Ok(Self { starts: memory::collect((0..=layers as u32).map(start))?, steps, links })
    }

    /// The steps that leave `layer`.
    #[inline(always)]
    pub fn steps_in(&self, layer: usize) -> impl Iterator<Item = &PlainStep> {
        let own = &self.steps[self.starts[layer]..self.starts[layer + 1]];
        self.steps[..self.starts[0]].iter().chain(own)
    }
}

impl Moves {
    /// Also makes the equal masks of `steps` share their bits.
    pub fn new(
        extents: [usize; 3],
        wrap: Wrap,
        steps: &mut [Step],
        links: Vec<Link>,
    ) -> Result<Self> {
        let (plain, masks) = number_masks(steps)?;
        for (step, plain) in steps.iter_mut().zip(&plain) {
            [step.leave, step.enter] =
                [plain.leave, plain.enter].map(|mask| Some(masks[mask?].clone()));
        }
        let reversed = plain.iter().map(|&step| PlainStep {
            offset: step.offset.map(|by| -by),
            leave: step.enter,
            enter: step.leave,
            layer: step.to_layer,
            to_layer: step.layer,
            ..step
        });
        let backward = Direction::new(
            extents[0],
            memory::collect(reversed)?,
            memory::collect(links.iter().map(|&(from, to, cost)| (to, from, cost)))?,
        )?;
        Ok(Self {
            extents,
            wrap,
            masks,
            forward: Direction::new(extents[0], plain, links)?,
            backward,
        })
    }

    /// The cells of one layer.
    #[inline(always)]
    pub fn places(&self) -> u32 {
        (self.extents[1] * self.extents[2]) as u32
    }

    #[inline(always)]
    pub fn state(&self, layer: u32, place: u32) -> u32 {
        layer * self.places() + place
    }

    /// Calls `each(state, cost)` for every move out of `from`, or with `REVERSED` into it.
    #[inline(always)]
    pub fn each<const REVERSED: bool>(&self, from: u32, mut each: impl FnMut(u32, u32)) {
        let direction = if REVERSED { &self.backward } else { &self.forward };
        let [layers, rows, cols] = self.extents;
        let (layer, place) = (from / self.places(), from % self.places());
        let (row, col) = (place / cols as u32, place % cols as u32);
        let allows = |mask: Option<usize>, place: u32| {
            mask.is_none_or(|mask| self.masks[mask].contains(place as usize))
        };
        for step in direction.steps_in(layer as usize) {
            if allows(step.leave, place)
                && let Some(row) = along(row, step.offset[0], rows, self.wrap.rows())
                && let Some(col) = along(col, step.offset[1], cols, self.wrap.cols())
                && let to = row * cols as u32 + col
                && allows(step.enter, to)
            {
                match (step.layer, step.to_layer) {
                    // Turned round, a step from every layer into one leads to them all.
                    (Some(_), None) if REVERSED => {
                        (0..layers as u32).for_each(|layer| each(self.state(layer, to), step.cost))
                    }
                    (_, to_layer) => each(self.state(to_layer.unwrap_or(layer), to), step.cost),
                }
            }
        }
        let links = &direction.links[direction.links.partition_point(|link| link.0 < from)..];
        links.iter().take_while(|link| link.0 == from).for_each(|&(_, to, cost)| each(to, cost));
    }
}

/// The steps as plain data, and their distinct masks.
fn number_masks(steps: &[Step]) -> Result<(Vec<PlainStep>, Vec<Mask>)> {
    let (mut plain, mut masks) = (memory::with_room(steps.len())?, Vec::new());
    // Clones are known by their address, so that a mask is read once however many steps have it.
    let (mut by_address, mut by_content) = (HashMap::default(), HashMap::default());
    for step in steps {
        masks.make_room(2)?;
        memory::make_map_room(&mut by_address, 2)?;
        memory::make_map_room(&mut by_content, 2)?;
        let [leave, enter] = [step.leave(), step.enter()].map(|mask| {
            let mask = mask?;
            Some(*by_address.entry(mask.words().as_ptr()).or_insert_with(|| {
                *by_content.entry(mask.words()).or_insert_with(|| {
                    masks.push(mask.clone());
                    masks.len() - 1
                })
            }))
        });
        let (layer, (down, right)) = (step.layer().map(|layer| layer as u32), step.offset());
        let to_layer = step.to_layer().map(|layer| layer as u32).or(layer);
        let offset = [down.into(), right.into()];
        plain.push(PlainStep { offset, cost: step.cost(), leave, enter, layer, to_layer });
    }
    Ok((plain, masks))
}
