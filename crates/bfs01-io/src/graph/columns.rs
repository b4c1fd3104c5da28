//! Decides which columns hold an edge's ends and its value.

use super::value::Value;
use super::{CostModel, GraphReader};
use crate::Setting::Named;
use crate::escape::excerpt;
use crate::message::message;
use crate::text::header::{folded, names_end, names_start};
use crate::{Error, Result};

/// The columns of a table, or of a format that is read as one.
pub(super) struct Catalogue {
    pub width: usize,
    /// Empty where columns have no names.
    pub names: Vec<String>,
    /// The column that holds the weight, unless the user picks another.
    pub weight: Option<usize>,
}

impl Catalogue {
    /// The value of a format whose only column besides the ends is `weight`, if it has that.
    pub(super) fn fixed_value(weight: Option<usize>, options: &GraphReader) -> Result<Value> {
        let catalogue = Self { width: 0, names: Vec::new(), weight };
        catalogue.value(options)
    }

    /// The columns at which edges start and end.
    pub(super) fn ends(&self, options: &GraphReader) -> Result<(usize, usize)> {
        let Some(columns) = &options.columns else {
            return Ok(self.default_ends());
        };
        let (from, to) = (self.find(&columns.from)?, self.find(&columns.to)?);
        if from == to {
            return Err(Error::new(format!("{} was picked for both ends", self.label(from))));
        }
        Ok((from, to))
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
                    return Err(Error::new(cause).with_remedy(message!(
                        "give ",
                        Named("columns"),
                        " only FROM,TO"
                    )));
                }
                Value::PaidIf(column, condition.clone())
            }
            (CostModel::Edges, None) if picked.is_some() => {
                picked_weight.map_or(Value::Nowhere, Value::Weight)
            }
            (CostModel::Edges, None) => self.weight.map_or(Value::Nowhere, Value::Weight),
        })
    }

    /// A column as the report names it.
    pub(super) fn label(&self, column: usize) -> String {
        match self.names.get(column).filter(|name| !name.is_empty()) {
            Some(name) => excerpt(name),
            None => format!("column {}", column + 1),
        }
    }

    fn default_ends(&self) -> (usize, usize) {
        // Of `source_id` and `source`, the barer name is meant.
        let named = |fits: fn(&str) -> bool| {
            let fitting = (0..self.names.len()).filter(|&column| fits(&self.names[column]));
            fitting.min_by_key(|&column| self.names[column].len())
        };
        let (from, to) = (named(names_start), named(names_end));
        // A data frame's row numbers stand in a first column without a name.
        let first = usize::from(self.width > 2 && self.names.first().is_some_and(String::is_empty));
        from.zip(to).unwrap_or((first, first + 1))
    }

    /// The column that the user means by a name or a number from 1.
    fn find(&self, wanted: &str) -> Result<usize> {
        let wanted = wanted.trim();
        let position = |fits: &dyn Fn(&str) -> bool| self.names.iter().position(|name| fits(name));
        let by_number = wanted.parse().ok().filter(|number| (1..=self.width).contains(number));
        by_number
            .map(|number| number - 1)
            .or_else(|| position(&|name| name == wanted))
            .or_else(|| position(&|name| is_called(name, wanted)))
            .or(self.weight.filter(|_| names_weight(wanted)))
            .ok_or_else(|| self.unknown(wanted))
    }

    fn unknown(&self, wanted: &str) -> Error {
        const MAX_LISTED: usize = 30;
        let names: Vec<_> =
            (0..self.names.len().min(MAX_LISTED)).map(|column| self.label(column)).collect();
        let hint = match (self.width, self.weight) {
            _ if !names.is_empty() => format!("the columns are {}", names.join(", ")),
            (0, Some(_)) => "in this format an edge has only its 'weight'".into(),
            (0, None) => "the edges of this file have no values".into(),
            (width, _) => format!("there is no header, so columns go by number, from 1 to {width}"),
        };
        Error::new(format!("there is no column {}", excerpt(wanted))).with_hint(hint)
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
