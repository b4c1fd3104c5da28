//! What the rows of a file look like, and the careful parser that makes an edge of each.

use std::ops::RangeInclusive;

use super::edges::Edges;
use super::names::Texts;
use super::value::Value;
use crate::escape::excerpt;
use crate::text::{Block, Field, Line, Separator};
use crate::{Error, Result, memory, number};

pub(super) struct Schema {
    pub dialect: Dialect,
    pub separator: Separator,
    /// How many fields a row has. Columns count from 0.
    pub width: usize,
    pub from: usize,
    pub to: usize,
    pub value: Value,
    /// The column of the second measure.
    pub length: Option<usize>,
    /// Gephi's column that says `Directed` or `Undirected`.
    pub direction: Option<usize>,
    pub nodes: Nodes,
    /// The names in the header, in lower case. It comes again where files were joined.
    pub header: Vec<String>,
}

/// How the ends of an edge are written.
pub(super) enum Nodes {
    Named,
    /// Named by whole numbers that went through floating point, so that `7.0` is `7`.
    Floats,
    /// By a number in this range, however it is spelt.
    Numbered(RangeInclusive<u32>),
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

impl Schema {
    /// Of a format whose rows are the numbers of two nodes and then any value, between blanks.
    pub(super) fn numbered(
        dialect: Dialect,
        width: usize,
        value: Value,
        length: Option<usize>,
        ids: RangeInclusive<u32>,
    ) -> Self {
        let (from, nodes) = (usize::from(dialect == Dialect::Dimacs), Nodes::Numbered(ids));
        let (separator, direction, header) = (Separator::Blanks, None, Vec::new());
        Self {
            dialect,
            separator,
            width,
            from,
            to: from + 1,
            value,
            length,
            direction,
            nodes,
            header,
        }
    }

    pub(super) fn parse(&self, block: &Block) -> Result<Edges> {
        let (mut edges, mut fields) = (Edges::default(), Vec::new());
        for column in [&mut edges.from, &mut edges.to, &mut edges.values] {
            column.try_reserve_exact(block.line_ends + 1)?;
        }
        edges.lengths.try_reserve_exact(self.length.map_or(0, |_| block.line_ends + 1))?;
        let mut rows = block.rows();
        let may_be_plain = self.may_be_plain();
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
            memory::push(fields, field)?;
        }
        if self.repeats_header(fields)? {
            edges.headers.add(row.number);
            return Ok(());
        }
        self.check_shape(row, fields)?;
        fields.resize(self.width, row.missing_field(self.separator));

        let from = self.node(&fields[self.from], &mut edges.nodes)?;
        let to = self.node(&fields[self.to], &mut edges.nodes)?;
        edges.push(from, to)?;
        if let Some(column) = self.value.column() {
            self.value.push(&fields[column], edges)?;
        }
        if let Some(column) = self.length {
            edges.push_length(&fields[column])?;
        }
        let is_two_way = |column: usize| fields[column].text.eq_ignore_ascii_case("undirected");
        if self.direction.is_some_and(is_two_way) { edges.make_last_two_way() } else { Ok(()) }
    }

    fn repeats_header(&self, fields: &[Field<'_>]) -> Result<bool> {
        let words = || fields.iter().map(|field| &*field.text).filter(|word| !word.is_empty());
        let is_name = |word: &str| self.header.iter().any(|name| name.eq_ignore_ascii_case(word));
        if !words().next().is_some_and(is_name) || words().count() != self.header.len() {
            return Ok(false);
        }
        let mut words = Vec::from_iter(words().map(str::to_ascii_lowercase));
        let mut names = self.header.clone();
        if words == names {
            return Ok(true);
        }
        words.sort();
        names.sort();
        if words != names {
            return Ok(false);
        }
        let error = Error::new("the header comes again, with its columns in another order");
        Err(fields[0].locate(error.with_hint("give all the files that were joined one order")))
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
            Some(extra) if matches!(self.nodes, Nodes::Numbered(_)) => Err(extra.locate(error())),
            Some(extra) => {
                let hint = format!("put names that hold {} in \"quotes\"", self.separator);
                Err(extra.locate(error().with_hint(hint)))
            }
            None if found < self.width => {
                let hint = format!("the row is {}", excerpt(row.text));
                Err(row.missing_field(self.separator).locate(error().with_hint(hint)))
            }
            None => Ok(()),
        }
    }

    fn node(&self, field: &Field<'_>, nodes: &mut Texts) -> Result<u32> {
        let ids = match &self.nodes {
            Nodes::Numbered(ids) => ids,
            Nodes::Named => return nodes.key_of(field, "node"),
            Nodes::Floats => {
                let whole = float_id(&field.text).map(|id| nodes.key(&id.to_string()));
                return whole.unwrap_or_else(|| nodes.key_of(field, "node"));
            }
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

/// The whole number that `name` spells with decimals, as `7.0` and `7.000e+00` do.
pub(super) fn float_id(name: &str) -> Option<i64> {
    let (_, decimals) = name.split_once(['.', ','])?;
    let is_printed_so = decimals == "0" || decimals.contains("e+") || decimals == "000000";
    number::integer(name).ok().filter(|_| is_printed_so)
}
