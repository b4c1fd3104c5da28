//! The options of a read, and the choice of format.

use std::path::Path;
use std::str::FromStr;

use super::edges::Contents;
use super::{Condition, Network, dimacs, graphml, matrix_market, networkx, table};
use crate::Setting::{Named, Switch};
use crate::escape::excerpt;
use crate::message::message;
use crate::text::{Separator, Text};
use crate::{Error, Input, Result, Scale, Setting};

/// Reads a graph file, whose format it tells from the content.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct GraphReader {
    pub(super) columns: Option<Columns>,
    pub(super) undirected: bool,
    pub(super) paid_if: Option<Condition>,
    pub(super) model: CostModel,
    pub(super) scale: Option<Scale>,
    pub(super) header: Option<bool>,
    pub(super) then: Option<String>,
    pub(super) walking: Option<String>,
    pub(super) keeps_order: bool,
    separator: Option<char>,
}

/// Columns as the user names them.
#[derive(Clone, Debug)]
pub(super) struct Columns {
    pub from: String,
    pub to: String,
    pub weight: Option<String>,
}

/// What a path pays for. As text it is `edges`, `reversals` or `changes:COLUMN`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum CostModel {
    /// Each edge costs its weight.
    #[default]
    Edges,
    /// Going along an edge is free, and going against it costs 1.
    Reversals,
    /// This column gives each edge's line. Staying on a line is free, and changing costs 1.
    Changes(String),
}

impl FromStr for CostModel {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.split_once(':') {
            None if text == "edges" => Ok(Self::Edges),
            None if text == "reversals" => Ok(Self::Reversals),
            Some(("changes", column)) if !column.is_empty() => Ok(Self::Changes(column.into())),
            _ => Err(Error::new(format!(
                "{} is not one of edges, reversals and changes:COLUMN",
                excerpt(text)
            ))),
        }
    }
}

impl GraphReader {
    /// A reader of directed graphs that pays for edges and works out the rest from the file.
    pub fn new() -> Self {
        Self::default()
    }

    /// Picks a table's columns, each by its name or by its number from 1. Without a `weight`,
    /// every edge costs 1.
    pub fn columns(mut self, from: &str, to: &str, weight: Option<&str>) -> Self {
        self.columns =
            Some(Columns { from: from.into(), to: to.into(), weight: weight.map(Into::into) });
        self
    }

    /// With `false`, every edge goes both ways. Edges that the file calls undirected always do.
    pub fn directed(mut self, directed: bool) -> Self {
        self.undirected = !directed;
        self
    }

    /// Makes the edges that match cost 1, and the rest free.
    pub fn paid_if(mut self, condition: Condition) -> Self {
        self.paid_if = Some(condition);
        self
    }

    /// Sets what a path pays for.
    pub fn pay_for(mut self, model: CostModel) -> Self {
        self.model = model;
        self
    }

    /// Picks the column of a second measure, by its name or number. Of the cheapest paths, a search
    /// then finds the shortest by it. Its values are 0 or more, and may be fractions.
    pub fn then(mut self, column: &str) -> Self {
        self.then = Some(column.into());
        self
    }

    /// Under [`CostModel::Changes`], names the line whose edges are walked and not boarded.
    pub fn walking(mut self, line: &str) -> Self {
        self.walking = Some(line.into());
        self
    }

    /// Keeps the order of the edges, a few bytes for each, so that [`Network::edges_of`] can tell it.
    pub fn keep_order(mut self, keep: bool) -> Self {
        self.keeps_order = keep;
        self
    }

    /// Multiplies the weights and rounds them, so that they may be fractions.
    pub fn scale(mut self, scale: Scale) -> Self {
        self.scale = Some(scale);
        self
    }

    /// Says whether a table's first row is a header (or the counts of nodes and edges), not an edge.
    pub fn header(mut self, header: bool) -> Self {
        self.header = Some(header);
        self
    }

    /// Says what stands between a table's fields: `,`, `;`, `|`, a tab, or a space for any blanks.
    pub fn separator(mut self, separator: char) -> Self {
        self.separator = Some(separator);
        self
    }

    /// Reads the file at `path`.
    pub fn read_path(&self, path: impl AsRef<Path>) -> Result<Network> {
        self.read(Input::path(path.as_ref()))
    }

    /// Reads `input`, on the threads of the current pool.
    pub fn read(&self, input: Input) -> Result<Network> {
        self.check_model()?;
        input.read_rows(|text| {
            let mut contents = self.read_any_format(text)?;
            contents.warnings.splice(0..0, text.notes().into_iter().map(Into::into));
            Network::build(contents, self)
        })
    }

    fn read_any_format(&self, text: &mut Text) -> Result<Contents> {
        if graphml::recognise(text)? {
            self.check_fixed("GraphML", false)?;
            graphml::read(text, self)
        } else if matrix_market::recognise(text)? {
            self.check_fixed("Matrix Market", true)?;
            matrix_market::read(text, self)
        } else if dimacs::recognise(text)? {
            self.check_fixed("DIMACS", true)?;
            dimacs::read(text, self)
        } else if networkx::recognise(text, self)? {
            networkx::read(text, self)
        } else {
            table::read(text, self)
        }
    }

    /// The column from which the user wants the edges' values.
    pub(super) fn value_column(&self) -> Option<&str> {
        let weight = self.columns.as_ref().and_then(|columns| columns.weight.as_deref());
        weight.or(self.model_column())
    }

    /// The column of the lines, or of the condition.
    pub(super) fn model_column(&self) -> Option<&str> {
        match &self.model {
            CostModel::Changes(column) => Some(column),
            _ => self.paid_if.as_ref().map(Condition::column),
        }
    }

    pub(super) fn given_separator(&self) -> Result<Option<Separator>> {
        let unknown = |mark| {
            Error::new(format!("{mark:?} cannot be the separator"))
                .with_hint("use a comma, a semicolon, a bar, a tab or a space")
        };
        self.separator.map(|mark| Separator::of(mark).ok_or_else(|| unknown(mark))).transpose()
    }

    fn check_model(&self) -> Result<()> {
        let picks_weight = self.columns.as_ref().is_some_and(|columns| columns.weight.is_some());
        let is_preset = self.model != CostModel::Edges;
        let (cause, remedy) = if is_preset && self.paid_if.is_some() {
            let remedy = message!("use either ", Named("paid_if"), " or ", Named("pay_for"));
            ("two cost models were asked for", remedy)
        } else if is_preset && picks_weight {
            let remedy = message!("give ", Named("columns"), " only FROM,TO");
            ("weights play no part in reversals or changes", remedy)
        } else if self.scale.is_some() && (is_preset || self.paid_if.is_some()) {
            ("this cost model has no weights to scale", message!("leave out ", Named("scale")))
        } else if self.undirected && self.model == CostModel::Reversals {
            let remedy = message!("leave out ", Switch("directed", false));
            ("an undirected graph has nothing to reverse", remedy)
        } else if self.walking.is_some() && !matches!(self.model, CostModel::Changes(_)) {
            let remedy = message!(
                "give ",
                Setting::Text("pay_for", "changes:COLUMN"),
                " with ",
                Named("walking")
            );
            ("only where changes are paid for is a line walked", remedy)
        } else {
            return Ok(());
        };
        Err(Error::new(cause).with_remedy(remedy))
    }

    /// Refuses the options that only a table has a use for.
    fn check_fixed(&self, format: &str, has_fixed_columns: bool) -> Result<()> {
        let given = [
            ("columns", has_fixed_columns && self.columns.is_some()),
            ("header", self.header.is_some()),
            ("separator", self.separator.is_some()),
        ];
        let Some((option, _)) = given.into_iter().find(|&(_, given)| given) else { return Ok(()) };
        let error = Error::new(format!("this is a {format} file, whose layout is fixed"));
        Err(error.with_remedy(message!("leave out ", Named(option))))
    }
}
