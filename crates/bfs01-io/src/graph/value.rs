//! An edge's cost or line, from the field that holds it.

use super::edges::Edges;
use super::{Condition, CostModel, GraphReader};
use crate::Setting::Text;
use crate::message::message;
use crate::text::Field;
use crate::{Error, Result};

/// Where an edge's value comes from.
pub(super) enum Value {
    Nowhere,
    Weight(usize),
    PaidIf(usize, Condition),
    Line(usize),
}

impl Value {
    pub(super) fn column(&self) -> Option<usize> {
        match *self {
            Self::Nowhere => None,
            Self::Weight(column) | Self::PaidIf(column, _) | Self::Line(column) => Some(column),
        }
    }

    /// The cost model in words, with `label` naming a column.
    pub(super) fn describe(
        &self,
        options: &GraphReader,
        label: impl Fn(usize) -> String,
    ) -> String {
        match self {
            Self::Nowhere if options.model == CostModel::Reversals => {
                "going against an edge costs 1".into()
            }
            Self::Nowhere => "every edge costs 1".into(),
            Self::Weight(column) => format!("the cost is {}", label(*column)),
            Self::PaidIf(_, condition) => format!("an edge costs 1 if {condition}"),
            Self::Line(column) => format!("a change of {} costs 1", label(*column)),
        }
    }

    /// Adds the value that `field` gives an edge.
    pub(super) fn push(&self, field: &Field<'_>, edges: &mut Edges) -> Result<()> {
        let value = match self {
            Self::Nowhere => return Ok(()),
            Self::Weight(_) => field.cost().map_err(|error| with_weight_hint(error, field))?,
            Self::PaidIf(_, condition) => condition.holds_for(field)?.into(),
            Self::Line(_) => edges.lines.key_of(field, "line")?,
        };
        edges.values.push(value);
        Ok(())
    }
}

fn with_weight_hint(error: Error, field: &Field<'_>) -> Error {
    match field.real() {
        Ok(weight) if weight.fract() > 0.0 => error.with_remedy(message!(
            "scale the weights to whole numbers, or count edges with ",
            Text("paid_if", "weight>LIMIT")
        )),
        _ => error,
    }
}
