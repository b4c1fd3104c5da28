//! Finds the columns that the user asks for, and the one that holds an edge's value.

use super::value::Value;
use super::{CostModel, GraphReader};
use crate::Setting::Named;
use crate::escape::excerpt;
use crate::message::message;
use crate::text::header::folded;
use crate::{Error, Message, Result};

/// The columns of a table, or of a format that is read as one.
pub(super) struct Catalogue {
    pub width: usize,
    /// Empty where columns have no names.
    pub names: Vec<String>,
    /// The column that holds the weight, unless the user picks another.
    pub weight: Option<usize>,
}

impl Catalogue {
    /// Those of a format whose only column besides the ends is `weight`, if it has that.
    pub(super) fn fixed(weight: Option<usize>) -> Self {
        Self { width: 0, names: Vec::new(), weight }
    }

    /// The columns at which the user says that edges start and end.
    pub(super) fn picked_ends(&self, options: &GraphReader) -> Result<Option<(usize, usize)>> {
        let Some(columns) = &options.columns else { return Ok(None) };
        let (from, to) = (self.find(&columns.from)?, self.find(&columns.to)?);
        if from == to {
            return Err(Error::new(format!("{} was picked for both ends", self.label(from))));
        }
        Ok(Some((from, to)))
    }

    pub(super) fn value(&self, options: &GraphReader) -> Result<Value> {
        let picked = options.columns.as_ref().map(|columns| &columns.weight);
        let picked_weight =
            picked.and_then(Option::as_deref).map(|weight| self.find(weight)).transpose()?;
        let find = |name: &str| match picked_weight {
            Some(column) if names_weight(name) => Ok(column),
            _ => self.find(name),
        };
        Ok(match (&options.model, &options.paid_if) {
            (CostModel::Reversals, _) => Value::Nowhere,
            (CostModel::Changes(line), _) => Value::Line(find(line)?),
            (CostModel::Edges, Some(condition)) => {
                let column = find(condition.column())?;
                if picked_weight.is_some_and(|weight| weight != column) {
                    let cause =
                        format!("the weights play no part when edges are paid if {condition}");
                    let remedy = message!("give ", Named("columns"), " only FROM,TO");
                    return Err(Error::new(cause).with_remedy(remedy));
                }
                Value::PaidIf(column, condition.clone())
            }
            (CostModel::Edges, None) => {
                match (if picked.is_some() { picked_weight } else { self.weight }, options.scale) {
                    (Some(column), Some(scale)) => Value::Scaled(column, scale),
                    (column, None) => column.map_or(Value::Nowhere, Value::Weight),
                    (None, Some(_)) => {
                        let remedy = message!("pick their column with ", Named("columns"));
                        let error = Error::new("there are no weights to scale");
                        return Err(if self.width > 2 { error.with_remedy(remedy) } else { error });
                    }
                }
            }
        })
    }

    /// The column of the second measure.
    pub(super) fn length(&self, options: &GraphReader) -> Result<Option<usize>> {
        options.then.as_deref().map(|column| self.find(column)).transpose()
    }

    /// What the report says of the columns that were read.
    pub(super) fn describe(
        &self,
        ends: (usize, usize),
        value: &Value,
        options: &GraphReader,
    ) -> String {
        let costs = value.describe(options, |column| self.label(column));
        format!("edges go from {} to {}; {costs}", self.label(ends.0), self.label(ends.1))
    }

    /// Columns beside the ends were passed over, and one of them may have been meant as the weight.
    pub(super) fn about_spare_columns(
        &self,
        value: &Value,
        options: &GraphReader,
    ) -> Option<Message> {
        let is_plain_request = options.columns.is_none() && options.model == CostModel::Edges;
        let warning = "no column is called weight or cost, so every edge costs 1; ";
        (is_plain_request && self.width > 2 && value.column().is_none())
            .then(|| message!(warning, Named("columns"), " can pick one"))
    }

    /// A column as the report names it.
    pub(super) fn label(&self, column: usize) -> String {
        match self.names.get(column).filter(|name| !name.is_empty()) {
            Some(name) => excerpt(name),
            None => format!("column {}", column + 1),
        }
    }

    /// The column that the user means by a name or a number from 1.
    pub(super) fn find(&self, wanted: &str) -> Result<usize> {
        let wanted = wanted.trim();
        let position = |fits: &dyn Fn(&str) -> bool| self.names.iter().position(|name| fits(name));
        let by_number = wanted.parse().ok().filter(|number| (1..=self.width).contains(number));
        by_number
            .map(|number| number - 1)
            .or_else(|| position(&|name| name == wanted))
            .or_else(|| position(&|name| is_called(name, wanted)))
            .or(self.weight.filter(|_| names_weight(wanted)))
            .ok_or_else(|| {
                Error::new(format!("there is no column {}", excerpt(wanted)))
                    .with_hint(self.listed())
            })
    }

    /// What columns there are.
    pub(super) fn listed(&self) -> String {
        const MAX_LISTED: usize = 30;
        let names: Vec<_> = (0..self.names.len().min(self.width).min(MAX_LISTED))
            .map(|column| self.label(column))
            .collect();
        match (self.width, self.weight) {
            _ if !names.is_empty() => format!("the columns are {}", names.join(", ")),
            (0, Some(_)) => "in this format an edge has only its 'weight'".into(),
            (0, None) => "the edges of this file have no values".into(),
            (width, _) => format!("there is no header, so columns go by number, from 1 to {width}"),
        }
    }
}

/// Whether `name` is `wanted`, but for case, blanks and punctuation.
pub(super) fn is_called(name: &str, wanted: &str) -> bool {
    let name = folded(name);
    !name.is_empty() && name == folded(wanted)
}

/// As in `Weight`, `costs` and `cost (EUR)`.
pub(super) fn names_weight(name: &str) -> bool {
    let without_unit = name.split(['(', '[']).next().unwrap_or_default();
    matches!(folded(without_unit).as_str(), "weight" | "weights" | "cost" | "costs")
}
