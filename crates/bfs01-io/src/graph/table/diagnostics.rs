//! Signs that a table was not read as it was meant: refusals, remedies and warnings.

use super::ends;
use super::heading::{self, Row, Top};
use crate::Setting::{Columns, Named, Switch};
use crate::escape::excerpt;
use crate::graph::GraphReader;
use crate::graph::columns::{Catalogue, is_called};
use crate::graph::edges::Edges;
use crate::graph::schema::{Nodes, Schema};
use crate::graph::value::Value;
use crate::message::message;
use crate::number::{self, is_numeral};
use crate::text::Separator;
use crate::{Error, Message, Result, memory};

const EXPORT_MATRIX: &str = "an adjacency matrix must be saved as Matrix Market, or as its edges";

/// The top of a table, and what was made of it.
pub(super) struct Reading<'a> {
    pub top: Top,
    pub first: &'a Row<'a>,
    /// The first edges.
    pub samples: &'a [Row<'a>],
    pub catalogue: &'a Catalogue,
    pub schema: &'a Schema,
    pub options: &'a GraphReader,
}

/// A matrix whose rows and columns have the same labels, as pandas and R write one.
pub(super) fn check_not_matrix(names: &[String], samples: &[Row<'_>]) -> Result<()> {
    let is_row_of = |(row, name): (&Row<'_>, &String)| {
        row.fields[0] == *name && row.fields[1..].iter().all(|it| it.is_empty() || is_numeral(it))
    };
    let is_matrix = names.len() > 2
        && ((names.len() - 1).min(super::SAMPLE_LINES / 2)..names.len()).contains(&samples.len())
        && samples.iter().zip(&names[1..]).all(is_row_of);
    let error = || Error::new("this is an adjacency matrix, not a list of edges");
    if is_matrix { Err(error().with_hint(EXPORT_MATRIX)) } else { Ok(()) }
}

impl Reading<'_> {
    /// Adds to a fault in a row the guess that may have led to it.
    pub(super) fn explain(&self, error: Error) -> Error {
        // A column that is all text is more likely no weight than a bad one.
        if let (Value::Weight(column), Some(first)) = (&self.schema.value, self.samples.first())
            && error.line() == Some(first.line.number)
            && self
                .samples
                .iter()
                .all(|row| row.fields.get(*column).is_some_and(|it| !is_numeral(it)))
        {
            return error.with_remedy(message!(
                format!("if column {} is no weight, give ", column + 1),
                Columns(vec![self.schema.from + 1, self.schema.to + 1]),
                "; if this row is a header, ",
                Switch("header", true)
            ));
        }
        // The line of counts may have been an edge that lacks its weight.
        let hint =
            format!("line {} was read as the counts of nodes and edges", self.first.line.number);
        if self.top == Top::Counts && error.remedy().is_none() {
            error.with_hint(hint)
        } else {
            error
        }
    }

    /// Networks often come as two files, and the one that lists the nodes is easily given by mistake.
    pub(super) fn check_not_nodes(&self, edges: &Edges) -> Result<()> {
        let ends = [self.schema.from, self.schema.to];
        let mut names = ends.iter().filter_map(|&column| self.catalogue.names.get(column));
        let describes_node =
            |name: &String| ["id", "name", "label"].iter().any(|it| is_called(name, it));
        if !self.top.is_header() || self.options.columns.is_some() || !names.any(describes_node) {
            return Ok(());
        }
        let mut starts = memory::collect(edges.from.iter().copied())?;
        starts.sort_unstable();
        if edges.to.iter().any(|end| starts.binary_search(end).is_ok()) {
            return Ok(());
        }
        let [from, to] = ends.map(|column| self.catalogue.label(column));
        let cause = format!(
            "this looks like a table of nodes, not of edges: {from} and {to} have no value in common"
        );
        let remedy = message!("if it does hold edges, name their ends with ", Named("columns"));
        Err(Error::new(cause).with_remedy(remedy).at_line(self.first.line.number))
    }

    /// `guess` is the warning about the choice of ends, if there is one.
    pub(super) fn warnings(&self, edges: &Edges, guess: Option<Message>) -> Vec<Message> {
        let Self { catalogue, schema, options, .. } = self;
        let is_open = options.columns.is_none()
            && self.top != Top::Counts
            && ends::named(&catalogue.names).is_none();
        let ends = || self.about_matrix(edges).or(guess).or_else(|| self.about_row_numbers());
        let spare = catalogue.about_spare_columns(&schema.value, options);
        let comments = edges.ambiguous.lines().map(|lines| match schema.takes_ambiguous_rows() {
            true => format!("took {lines} for an edge; a comment needs a blank after its mark"),
            false => format!(
                "took {lines} for a comment; a name that starts with # or % needs \"quotes\""
            ),
        });
        let floats = "a column of nodes holds only numbers such as 7.0, which were read as 7";
        let all = [
            self.about_top(edges),
            is_open.then(ends).flatten(),
            spare.filter(|_| schema.direction.is_none()),
            edges.headers.lines().map(|lines| message!("skipped the repeated header on ", lines)),
            comments.map(Message::from),
            matches!(schema.nodes, Nodes::Floats).then(|| floats.into()),
        ];
        all.into_iter().flatten().collect()
    }

    fn about_top(&self, edges: &Edges) -> Option<Message> {
        let Row { line, fields, .. } = self.first;
        let unless = |taken: &str, other: &str, header| {
            let (number, text) = (line.number, excerpt(line.text.trim()));
            let warning =
                format!("line {number}, {text}, was read as {taken}; if it {other}, give ");
            message!(warning, Switch("header", header))
        };
        let numbers_columns = fields.iter().enumerate().all(|(at, it)| *it == at.to_string());
        match self.top {
            Top::Edge if self.options.header.is_some() => None,
            Top::Edge if heading::is_two_counts(self.first) => {
                let (nodes, count) =
                    (fields[0].parse::<u32>().ok()?, fields[1].parse::<usize>().ok()?);
                let mut ends = edges.from[1..].iter().chain(&edges.to[1..]);
                (count > 0 && count == edges.len() - 1 && ends.all(|&end| end <= nodes))
                    .then(|| unless("an edge", "counts the nodes and edges", true))
            }
            // So pandas heads the columns that have no names.
            Top::Edge
                if numbers_columns
                    && fields.len() > 2
                    && self.schema.separator != Separator::Blanks =>
            {
                Some(unless("an edge", "numbers the columns", true))
            }
            Top::LikelyHeader if self.schema.width == 2 => {
                Some(unless("a header", "is an edge", false))
            }
            Top::Header if fields.len() < self.schema.width => {
                Some("the header is one name short, so column 1 was read as row labels".into())
            }
            _ => None,
        }
    }

    /// A square of numbers. Three weighted edges make one too, so that needs a matrix's other marks.
    fn about_matrix(&self, edges: &Edges) -> Option<Message> {
        let labels = self.schema.from.min(self.schema.to);
        let (side, rows) = (self.schema.width - labels, self.samples);
        let entry = |row: usize, column: usize| {
            number::real(rows.get(row)?.fields.get(labels + column)?).ok()
        };
        let all = |holds: &dyn Fn(usize, usize) -> bool| {
            (0..rows.len()).all(|row| (0..side).all(|column| holds(row, column)))
        };
        let is_matrix = side == edges.len()
            && side > 2
            && !(self.top.is_header() && self.catalogue.weight.is_some())
            && all(&|row, column| entry(row, column).is_some())
            && (side > 3
                || all(&|row, _| entry(row, row) == Some(0.0))
                || all(&|row, column| entry(row, column) == entry(column, row))
                || all(&|row, column| matches!(entry(row, column), Some(0.0 | 1.0))));
        is_matrix.then(|| message!("each row was read as one edge; ", EXPORT_MATRIX))
    }

    /// Without a header, nothing else tells row numbers from a chain of nodes.
    fn about_row_numbers(&self) -> Option<Message> {
        let (rows, width) = (self.samples, self.schema.width);
        let is_chain = rows.windows(2).all(|two| two[0].fields.get(1) == two[1].fields.first());
        let warning = "column 1 counts the rows, but was read as nodes; if it is an index, give ";
        (self.top == Top::Edge
            && width > 2
            && rows.len() > 2
            && heading::counts_rows(rows)
            && !is_chain)
            .then(|| message!(warning, Columns((2..=width.min(4)).collect())))
    }
}
