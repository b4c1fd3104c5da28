//! What the rows of a file look like, and how each becomes an edge.
//!
//! Rows of plain numbers take a quick parser, which gives up at anything else; the careful parser
//! then takes that one row, and alone finds faults. Both must read a plain row alike.

use std::ops::RangeInclusive;

use super::digits::leading_number;
use super::edges::Edges;
use super::names::Texts;
use super::{Condition, CostModel, GraphReader};
use crate::escape::excerpt;
use crate::text::{Block, Field, Line, Separator, has_comment_mark};
use crate::{Error, Result};

/// The most columns that the quick parser takes.
const MAX_PLAIN_WIDTH: usize = 8;

pub(super) struct Layout {
    pub dialect: Dialect,
    pub separator: Separator,
    /// How many fields a row has. Columns count from 0.
    pub width: usize,
    pub from: usize,
    pub to: usize,
    pub value: Value,
    /// Gephi's column that says `Directed` or `Undirected`.
    pub direction: Option<usize>,
    /// The numbers that nodes may have; `None` where they have names.
    pub ids: Option<RangeInclusive<u32>>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Dialect {
    Table {
        has_header: bool,
    },
    /// Column 0 is the letter `a`.
    Dimacs,
    MatrixMarket,
}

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
            Self::Line(_) => key(&mut edges.lines, field, "line")?,
        };
        edges.values.push(value);
        Ok(())
    }
}

impl Layout {
    pub(super) fn parse(&self, block: &Block) -> Result<Edges> {
        let (mut edges, mut fields) = (Edges::default(), Vec::new());
        let mut rows = block.rows();
        let may_be_plain = self.width <= MAX_PLAIN_WIDTH
            && !matches!(&self.value, Value::PaidIf(_, condition) if !condition.is_numeric());
        loop {
            if may_be_plain {
                let before = edges.len();
                let taken = self.take_plain_rows(rows.rest(), &mut edges);
                rows.advance(taken, edges.len() - before);
            }
            match rows.next() {
                Some(row) => self.take_row(row?, &mut fields, &mut edges)?,
                None => return Ok(edges),
            }
        }
    }

    /// Takes rows from `text` for as long as they are plain, and says how many bytes that was.
    fn take_plain_rows(&self, text: &[u8], edges: &mut Edges) -> usize {
        let (lowest, highest) = self.ids.clone().map_or((0, u32::MAX), RangeInclusive::into_inner);
        let marks = self.separator.bytes();
        let mut numbers = [0; MAX_PLAIN_WIDTH];
        let mut rest = text;
        while let Some(after) = self.plain_row(rest, marks, &mut numbers) {
            let (from, to) = (numbers[self.from], numbers[self.to]);
            if from.min(to) < lowest || from.max(to) > highest {
                break;
            }
            edges.from.push(from);
            edges.to.push(to);
            match &self.value {
                Value::Nowhere => {}
                Value::Weight(column) | Value::Line(column) => edges.values.push(numbers[*column]),
                Value::PaidIf(column, condition) => {
                    edges.values.push(condition.holds_for_number(numbers[*column]).into());
                }
            }
            rest = after;
        }
        text.len() - rest.len()
    }

    /// Reads one row of plain numbers with one of `marks` between each two, and gives what follows.
    #[inline(always)]
    fn plain_row<'a>(
        &self,
        mut text: &'a [u8],
        marks: [u8; 2],
        numbers: &mut [u32],
    ) -> Option<&'a [u8]> {
        let mut numbers = &mut numbers[..self.width];
        if self.dialect == Dialect::Dimacs {
            text = text.strip_prefix(b"a ")?;
            numbers = &mut numbers[1..];
        }
        let (last, others) = numbers.split_last_mut()?;
        for slot in others {
            let (number, length, after) = leading_number(text)?;
            if after != marks[0] && after != marks[1] {
                return None;
            }
            (*slot, text) = (number, &text[length + 1..]);
        }
        let (number, length, after) = leading_number(text)?;
        *last = number;
        match after {
            b'\n' => Some(&text[length + 1..]),
            // Many programs write whole weights as `1.0`. A name is not changed so.
            b'.' if self.ends_in_weight() => text[length..].strip_prefix(b".0\n"),
            _ => None,
        }
    }

    fn ends_in_weight(&self) -> bool {
        matches!(self.value, Value::Weight(column) if column + 1 == self.width)
    }

    /// `fields` is only room to work in.
    fn take_row<'a>(
        &self,
        row: Line<'a>,
        fields: &mut Vec<Field<'a>>,
        edges: &mut Edges,
    ) -> Result<()> {
        if row.is_blank(self.separator) || self.is_comment(row, edges) {
            return Ok(());
        }
        fields.clear();
        for field in row.fields(self.separator) {
            let field = field?;
            if fields.len() >= self.width && field.text.starts_with('#') {
                break;
            }
            fields.push(field);
        }
        self.check_shape(row, fields)?;
        fields.resize(self.width, row.missing_field(self.separator));

        edges.from.push(self.node(&fields[self.from], &mut edges.nodes)?);
        edges.to.push(self.node(&fields[self.to], &mut edges.nodes)?);
        if let Some(column) = self.value.column() {
            self.value.push(&fields[column], edges)?;
        }
        if self
            .direction
            .is_some_and(|column| fields[column].text.eq_ignore_ascii_case("undirected"))
        {
            edges.two_way.push(edges.len() - 1);
        }
        Ok(())
    }

    /// Counts the lines that could be either, such as `#rust,cargo`.
    fn is_comment(&self, row: Line<'_>, edges: &mut Edges) -> bool {
        let has_header = match self.dialect {
            Dialect::Dimacs => return super::dimacs::is_comment(row.text),
            Dialect::MatrixMarket => return row.text.trim_start().starts_with('%'),
            Dialect::Table { .. } if !has_comment_mark(row.text) => return false,
            Dialect::Table { has_header } => has_header,
        };
        if is_surely_comment(row.text) || row.width(self.separator) != self.width {
            return true;
        }
        if joins_hashtags(row, self.separator) {
            return false;
        }
        edges.first_doubtful.get_or_insert(row.number);
        edges.doubtful += 1;
        !self.takes_doubtful_rows(has_header)
    }

    /// Spreadsheets write no comments, and do not quote a `#`.
    pub(super) fn takes_doubtful_rows(&self, has_header: bool) -> bool {
        has_header && self.separator != Separator::Blanks
    }

    fn check_shape(&self, row: Line<'_>, fields: &[Field<'_>]) -> Result<()> {
        if self.dialect == Dialect::Dimacs && fields[0].text != "a" {
            let cause =
                format!("expected an arc, 'a FROM TO WEIGHT', but found {}", excerpt(row.text));
            return Err(fields[0].locate(Error::new(cause)));
        }
        let found =
            if fields.len() < self.width { row.width(self.separator) } else { fields.len() };
        let error = || Error::new(format!("expected {} fields, but found {found}", self.width));
        match fields.get(self.width) {
            Some(extra) if self.ids.is_some() => Err(extra.locate(error())),
            Some(extra) => {
                let hint = format!("put names that hold {} in \"quotes\"", self.separator);
                Err(extra.locate(error().with_hint(hint)))
            }
            None if found < self.width => Err(row.missing_field(self.separator).locate(error())),
            None => Ok(()),
        }
    }

    fn node(&self, field: &Field<'_>, nodes: &mut Texts) -> Result<u32> {
        let Some(ids) = &self.ids else {
            return key(nodes, field, "node");
        };
        let id = field.integer()?;
        u32::try_from(id).ok().filter(|id| ids.contains(id)).ok_or_else(|| {
            let cause = match *ids.end() {
                last if id > last.into() => format!("there is no node {id}: the last is {last}"),
                _ => format!("there is no node {id}: the first is {}", ids.start()),
            };
            field.locate(Error::new(cause))
        })
    }
}

/// A comment mark with a blank after it. No name starts so.
pub(super) fn is_surely_comment(line: &str) -> bool {
    let first_word = line.split_whitespace().next().unwrap_or_default();
    has_comment_mark(line) && first_word.chars().all(|c| matches!(c, '#' | '%' | '/'))
}

/// As in `#rust #cargo`.
pub(super) fn joins_hashtags(row: Line<'_>, separator: Separator) -> bool {
    let second = row.fields(separator).nth(1).and_then(Result::ok);
    second.is_some_and(|field| has_comment_mark(&field.text) && !is_surely_comment(&field.text))
}

fn key(texts: &mut Texts, field: &Field<'_>, what: &str) -> Result<u32> {
    if field.text.is_empty() {
        return Err(field.locate(Error::new(format!("the name of a {what} is missing"))));
    }
    Ok(texts.key(&field.text))
}

fn with_weight_hint(error: Error, field: &Field<'_>) -> Error {
    match field.real() {
        Ok(weight) if weight.fract() > 0.0 => error.with_hints(
            "scale the weights to whole numbers, or count edges with --paid-if 'weight>LIMIT'",
            "scale the weights to whole numbers, or count edges with paid_if='weight>LIMIT'",
        ),
        _ => error,
    }
}
