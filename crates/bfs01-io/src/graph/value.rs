//! An edge's cost or line, from the field that holds it.

use super::edges::Edges;
use super::{Condition, CostModel, GraphReader};
use crate::Setting::{Number, Text};
use crate::message::message;
use crate::text::Field;
use crate::{Error, Result, Scale, memory};

/// Where an edge's value comes from.
pub(super) enum Value {
    Nowhere,
    Weight(usize),
    Scaled(usize, Scale),
    PaidIf(usize, Condition),
    Line(usize),
}

impl Value {
    pub(super) fn column(&self) -> Option<usize> {
        match *self {
            Self::Nowhere => None,
            Self::Weight(column) | Self::Line(column) => Some(column),
            Self::Scaled(column, _) | Self::PaidIf(column, _) => Some(column),
        }
    }

    pub(super) fn is_weight(&self) -> bool {
        matches!(self, Self::Weight(_) | Self::Scaled(..))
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
            Self::Weight(column) | Self::Scaled(column, _) => {
                format!("the cost is {}", label(*column))
            }
            Self::PaidIf(_, condition) => format!("an edge costs 1 if {condition}"),
            Self::Line(column) => format!("a change of {} costs 1", label(*column)),
        }
    }

    /// Adds the value that `field` gives an edge.
    pub(super) fn push(&self, field: &Field<'_>, edges: &mut Edges) -> Result<()> {
        let value = match self {
            Self::Nowhere => return Ok(()),
            Self::Weight(_) => field.cost().map_err(|error| with_weight_hint(error, field))?,
            Self::Scaled(_, scale) => {
                scale.cost(field.real()?, &mut edges.freed).map_err(|error| field.locate(error))?
            }
            Self::PaidIf(_, condition) => condition.holds_for(field)?.into(),
            Self::Line(_) => edges.lines.key_of(field, "line")?,
        };
        memory::push(&mut edges.values, value)
    }
}

fn with_weight_hint(error: Error, field: &Field<'_>) -> Error {
    match field.real() {
        Ok(weight) if weight.fract() > 0.0 => error.with_remedy(message!(
            "multiply and round the weights, as with ",
            Number("scale", 100.0),
            ", or count edges with ",
            Text("paid_if", "weight>LIMIT")
        )),
        _ => error,
    }
}
