//! A file of queries: a start and an end on each line.

use crate::Setting::Named;
use crate::message::message;
use crate::text::{Field, Line, MAX_TITLE_LINES, Separator, Text, header, title_note};
use crate::{Error, Input, Result, memory};

const SAMPLE_LINES: usize = 100;

/// Queries as text, `FROM TO` on each line.
///
/// The two are separated by blanks, a tab, a comma or a semicolon, and quoted if need be. Cells
/// may be written `0,0 5,7` or as four (or six) columns of numbers. Blank lines, `#` comments and
/// a title above a header are passed over. A header such as `from,to` or
/// `from_row,from_col,to_row,to_col` picks its columns, which may have others beside them.
///
/// ```
/// use bfs01_io::{Input, Pairs, number};
///
/// let pairs = Pairs::read(Input::bytes("pairs.csv", "from,to\n5,17\n4,6\n"))?;
/// assert_eq!(pairs.resolve(number::integer)?, [(5, 17), (4, 6)]);
/// # Ok::<(), bfs01_io::Error>(())
/// ```
#[derive(Debug)]
pub struct Pairs {
    name: String,
    text: String,
    /// How many lines of title stand above the header.
    titles: usize,
    separator: Separator,
    warnings: Vec<String>,
}

impl Pairs {
    /// Reads the whole file.
    pub fn read(input: Input) -> Result<Self> {
        let name = input.name().to_owned();
        let (text, warnings) = input.read_rows(read_text)?;
        let mut pairs = Self { name, separator: separator_of(&text), text, titles: 0, warnings };
        pairs.titles = pairs.count_titles();
        let titles: Vec<_> = pairs.lines().take(pairs.titles).map(title_note).collect();
        pairs.warnings.extend(titles.into_iter().flatten());
        if pairs.text.trim().is_empty() {
            pairs.warnings.push(format!("{} holds no queries", pairs.name));
        }
        Ok(pairs)
    }

    /// What was assumed or skipped in reading.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The queries in order, each end turned into a state by `state`, whose errors are given the
    /// file, line and column.
    pub fn resolve<S>(&self, state: impl Fn(&str) -> Result<S>) -> Result<Vec<(S, S)>> {
        self.resolve_apart(&state, &state)
    }

    /// As [`resolve`](Self::resolve), where not every target can be a source.
    pub fn resolve_apart<S>(
        &self,
        source: impl Fn(&str) -> Result<S>,
        target: impl Fn(&str) -> Result<S>,
    ) -> Result<Vec<(S, S)>> {
        let (mut pairs, mut picked, mut names) = (Vec::new(), None, Vec::new());
        for line in self.lines().skip(self.titles) {
            if line.is_blank(self.separator) || line.text.trim_start().starts_with("# ") {
                continue;
            }
            // Trying comes first, since nodes may be called `#rust`, or `start` and `end`.
            match self.pair(line, picked.as_ref(), &source, &target) {
                Ok(pair) => memory::push(&mut pairs, pair)?,
                Err(_) if is_comment(line.text) && !holds_pair(line.text, self.separator) => {}
                Err(error) => {
                    // Files that were joined each bring their header.
                    let header = Header::of(line, self.separator, &self.text);
                    let header = header.filter(|header| pairs.is_empty() || header.names == names);
                    let header = header.ok_or_else(|| error.in_file(&self.name))?;
                    let is_plain = header.columns.iter().copied().eq(0..header.names.len());
                    names = header.names.clone();
                    picked = (!is_plain).then_some(header);
                }
            }
        }
        Ok(pairs)
    }

    fn lines(&self) -> impl Iterator<Item = Line<'_>> {
        numbered(&self.text)
    }

    fn pair<S>(
        &self,
        line: Line<'_>,
        picked: Option<&Header>,
        source: &dyn Fn(&str) -> Result<S>,
        target: &dyn Fn(&str) -> Result<S>,
    ) -> Result<(S, S)> {
        let mut fields = line.fields(self.separator).collect::<Result<Vec<_>>>()?;
        match picked {
            Some(Header { columns, names })
                if fields.len() <= names.len() && columns.iter().all(|&at| at < fields.len()) =>
            {
                fields = columns.iter().map(|&column| fields[column].clone()).collect();
            }
            None if is_pair(&fields) => {}
            _ => {
                let expected = picked.map_or(2, |header| header.names.len());
                let cause = format!(
                    "expected {expected} fields, for FROM and TO, but found {}",
                    fields.len()
                );
                let hint = "put names that hold blanks in \"quotes\"; write cells as 0,0 5,7";
                return Err(Error::new(cause).with_hint(hint).at_line(line.number));
            }
        }
        let (from, to) = fields.split_at(fields.len() / 2);
        let end = |parts: &[Field<'_>], state: &dyn Fn(&str) -> Result<S>| {
            // The blank keeps two coordinates from passing for a number with a decimal comma.
            let texts: Vec<&str> = parts.iter().map(|part| &*part.text).collect();
            state(&texts.join(", ")).map_err(|error| parts[0].locate(error))
        };
        Ok((end(from, source)?, end(to, target)?))
    }

    /// Only a header shows that the lines above it are no queries gone wrong.
    fn count_titles(&self) -> usize {
        let titles = header_line(&self.text, self.separator).unwrap_or(0);
        let is_query =
            |line: Line<'_>| !is_comment(line.text) && holds_pair(line.text, self.separator);
        if self.lines().take(titles).any(is_query) { 0 } else { titles }
    }
}

struct Header {
    /// The columns of the source, then as many of the target, from 0.
    columns: Vec<usize>,
    /// All its names, folded and sorted.
    names: Vec<String>,
}

impl Header {
    fn of(line: Line<'_>, separator: Separator, file: &str) -> Option<Self> {
        let fields = line.fields(separator).collect::<Result<Vec<_>>>().ok()?;
        let (names, width) = (Vec::from_iter(fields.iter().map(|name| &*name.text)), fields.len());
        let mut sorted = Vec::from_iter(names.iter().map(|name| header::folded(name)));
        sorted.sort();
        if let Some(columns) = header::cell_columns(&names) {
            return Some(Self { columns, names: sorted });
        }
        let column = |fits: fn(&str) -> bool| names.iter().position(|name| fits(name));
        let (from, to) = (column(header::names_start)?, column(header::names_end)?);
        // A sentence may hold both words, but is seldom just as wide as the rows.
        let last = file.lines().rfind(|text| !text.trim().is_empty() && !is_comment(text));
        let heads_rows =
            last.is_some_and(|text| Line { number: 0, text }.width(separator) == width);
        let is_sentence = separator == Separator::Blanks && from.max(to) > 1 && !heads_rows;
        (!is_sentence).then(|| Self { columns: vec![from, to], names: sorted })
    }
}

fn numbered(text: &str) -> impl Iterator<Item = Line<'_>> {
    (1..).zip(text.lines()).map(|(number, text)| Line { number, text })
}

fn header_line(text: &str, separator: Separator) -> Option<usize> {
    let mut top = numbered(text).take(MAX_TITLE_LINES + 1);
    top.position(|line| Header::of(line, separator, text).is_some())
}

fn read_text(text: &mut Text) -> Result<(String, Vec<String>)> {
    let mut content = String::new();
    while let Some(line) = text.next_line()? {
        content.try_reserve(line.text.len() + 1)?;
        content.extend([line.text, "\n"]);
    }
    Ok((content, text.notes()))
}

/// The separator of the header, or else the one that makes pairs of the most lines.
fn separator_of(text: &str) -> Separator {
    let sample = || text.lines().filter(|line| !line.is_empty()).take(SAMPLE_LINES);
    let score = |separator| {
        let pairs = sample().filter(|line| holds_pair(line, separator)).count();
        (header_line(text, separator).is_some(), pairs)
    };
    // Reversed, because the last of equals wins.
    let best = Separator::ALL.into_iter().rev().max_by_key(|&separator| score(separator));
    best.filter(|&best| score(best) > (false, 0)).unwrap_or_else(|| Separator::detect(sample()))
}

fn holds_pair(text: &str, separator: Separator) -> bool {
    let fields = Line { number: 1, text }.fields(separator);
    fields.take(7).collect::<Result<Vec<_>>>().is_ok_and(|fields| is_pair(&fields))
}

fn is_pair(fields: &[Field<'_>]) -> bool {
    let are_coordinates = || fields.iter().all(|field| field.integer().is_ok());
    fields.len() == 2 || (matches!(fields.len(), 4 | 6) && are_coordinates())
}

fn is_comment(text: &str) -> bool {
    text.trim_start().starts_with('#')
}

/// Reads the ends of one query on the number line: one or two whole numbers, on one line or two.
///
/// ```
/// use bfs01_io::{Input, read_ends};
///
/// assert_eq!(read_ends(Input::bytes("sample", "5 17\n"))?, (5, Some(17)));
/// # Ok::<(), bfs01_io::Error>(())
/// ```
pub fn read_ends(input: Input) -> Result<(i64, Option<i64>)> {
    input.read_rows(|text| {
        let mut numbers = Vec::new();
        while let Some(line) = text.next_line()? {
            for field in line.fields(Separator::detect([line.text])) {
                let field = field?;
                numbers.push(field.integer()?);
                if numbers.len() > 2 {
                    let error = Error::new("expected two numbers, FROM and TO, but there are more");
                    let remedy = message!("many queries go through ", Named("pairs"));
                    return Err(field.locate(error.with_remedy(remedy)));
                }
            }
        }
        let from = numbers
            .first()
            .ok_or_else(|| Error::new("expected two numbers, FROM and TO, but found none"))?;
        Ok((*from, numbers.get(1).copied()))
    })
}
