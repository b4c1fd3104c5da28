//! Edges that carry named attributes, read as a table whose columns are the ends and then those.

use std::borrow::Cow;

use super::GraphReader;
use super::columns::{Catalogue, names_weight};
use super::edges::{Contents, Edges, Sightings};
use super::value::Value;
use crate::{Error, Result};

pub(super) struct Records<'a> {
    options: &'a GraphReader,
    catalogue: Catalogue,
    ends: (usize, usize),
    value: Value,
    length: Option<usize>,
    /// The edges that lack the attribute of `value`.
    lacking: Sightings,
    pub edges: Edges,
}

impl<'a> Records<'a> {
    /// The attribute that `options` ask for need not be among `attributes` until the end.
    pub(super) fn new(attributes: &[String], options: &'a GraphReader) -> Result<Self> {
        let mut names = [&["source".into(), "target".into()], attributes].concat();
        let weight = names.iter().position(|name| name == "weight");
        let weight = weight.or(names.iter().position(|name| names_weight(name)));
        let mut catalogue = Catalogue { width: names.len(), names: names.clone(), weight };
        let wanted = options.value_column().unwrap_or("weight");
        if catalogue.find(wanted).is_err() {
            catalogue.weight = weight.or(Some(names.len()));
            names.push(wanted.into());
            catalogue.names = names;
        }
        let unseen = options.then.iter().find(|name| catalogue.find(name).is_err());
        catalogue.names.extend(unseen.cloned());
        let length = catalogue.length(options)?;
        let ends = catalogue.picked_ends(options)?.unwrap_or((0, 1));
        let (value, (lacking, edges)) = (catalogue.value(options)?, Default::default());
        Ok(Self { options, catalogue, ends, value, length, lacking, edges })
    }

    /// Adds the edge on `line`, whose attributes `get` gives by their names.
    pub(super) fn push<'t>(
        &mut self,
        line: u64,
        ends: [&'t str; 2],
        get: impl Fn(&str) -> Option<Cow<'t, str>>,
    ) -> Result<()> {
        let field = |column: usize| match ends.get(column) {
            Some(&end) => Some(end.into()),
            None => get(&self.catalogue.names[column]).filter(|text| !text.is_empty()),
        };
        let mut node =
            |end| self.edges.nodes.key_of(&field(end).unwrap_or_default().into(), "node");
        let (from, to) = (node(self.ends.0)?, node(self.ends.1)?);
        self.edges.push(from, to)?;
        if let Some(column) = self.length {
            let text = field(column).ok_or_else(|| self.lacks("this edge has no", column))?;
            self.edges.push_length(&text.into())?;
        }
        let Some(column) = self.value.column() else { return Ok(()) };
        if let Some(text) = field(column) {
            return self.value.push(&text.into(), &mut self.edges);
        }
        self.lacking.add(line);
        // NetworkX gives such an edge the weight 1.
        let text = Cow::from(if self.value.is_weight() { "1" } else { "" });
        self.value
            .push(&text.into(), &mut self.edges)
            .map_err(|_| self.lacks("this edge has no", column))
    }

    pub(super) fn finish(mut self, format: &str) -> Result<Contents> {
        let mut warnings = Vec::new();
        if let (Some(column), Some(lines)) = (self.value.column(), self.lacking.lines()) {
            if self.lacking.count < self.edges.len() as u64 {
                let label = self.catalogue.label(column);
                let warning = format!("the edge on {lines} has no {label}, and was given 1");
                warnings.extend(self.value.is_weight().then(|| warning.into()));
            } else if self.options.value_column().is_some() || self.options.scale.is_some() {
                return Err(self.lacks("no edge has", column));
            } else {
                (self.value, self.edges.values) = (Value::Nowhere, Vec::new());
            }
        }
        warnings.extend(self.catalogue.about_spare_columns(&self.value, self.options));
        let notes =
            vec![format.into(), self.catalogue.describe(self.ends, &self.value, self.options)];
        Ok(Contents { edges: self.edges, notes, warnings, ..Contents::default() })
    }

    fn lacks(&self, subject: &str, column: usize) -> Error {
        Error::new(format!("{subject} {}", self.catalogue.label(column)))
            .with_hint(self.catalogue.listed())
    }
}
