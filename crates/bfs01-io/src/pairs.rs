//! A file of queries: a start and an end on each line.

use crate::text::{Field, Line, MAX_TITLE_LINES, Separator, header, title_note};
use crate::{Error, Input, Result};

const MAX_LINE: usize = 1 << 20;
const SAMPLE_LINES: usize = 100;

/// Queries as text, `FROM TO` on each line.
///
/// The two are separated by blanks, a tab, a comma or a semicolon, and quoted if need be. Cells
/// may be written `0,0 5,7` or as four (or six) columns of numbers. Blank lines, `#` comments and
/// a header such as `from,to`, with any title above it, are passed over.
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
    notes: Vec<String>,
}

impl Pairs {
    /// Reads the whole file.
    pub fn read(input: Input) -> Result<Self> {
        let name = input.name().to_owned();
        let (text, notes) = read_text(input).map_err(|error| error.in_file(&name))?;
        let mut pairs = Self { name, separator: separator_of(&text), text, titles: 0, notes };
        pairs.titles = pairs.count_titles();
        let titles: Vec<_> = pairs.lines().take(pairs.titles).map(title_note).collect();
        pairs.notes.extend(titles.into_iter().flatten());
        Ok(pairs)
    }

    /// What was assumed or skipped in reading.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// The queries in order, each end turned into a state by `state`, whose errors are given the
    /// file, line and column.
    pub fn resolve<S>(&self, mut state: impl FnMut(&str) -> Result<S>) -> Result<Vec<(S, S)>> {
        let mut pairs = Vec::new();
        for line in self.lines().skip(self.titles) {
            if line.is_blank(self.separator) || line.text.trim_start().starts_with("# ") {
                continue;
            }
            // Trying comes first, since nodes may be called `#rust`, or `start` and `end`.
            match self.pair(line, &mut state) {
                Ok(pair) => pairs.push(pair),
                Err(_) if is_comment(line.text) || (pairs.is_empty() && self.is_header(line)) => {}
                Err(error) => return Err(error.in_file(&self.name)),
            }
        }
        Ok(pairs)
    }

    fn lines(&self) -> impl Iterator<Item = Line<'_>> {
        let numbered = (1..).zip(self.text.lines());
        numbered.map(|(number, text)| Line { number, text })
    }

    fn pair<S>(&self, line: Line<'_>, state: &mut impl FnMut(&str) -> Result<S>) -> Result<(S, S)> {
        let fields = line.fields(self.separator).collect::<Result<Vec<_>>>()?;
        if !is_pair(&fields) {
            let cause = format!("expected two fields, FROM and TO, but found {}", fields.len());
            let error = Error::new(cause).with_hint("put names that hold blanks in \"quotes\"");
            return Err(error.at_line(line.number));
        }
        let mut end = |parts: &[Field<'_>]| {
            let texts: Vec<&str> = parts.iter().map(|part| &*part.text).collect();
            state(&texts.join(",")).map_err(|error| parts[0].locate(error))
        };
        let (from, to) = fields.split_at(fields.len() / 2);
        Ok((end(from)?, end(to)?))
    }

    fn is_header(&self, line: Line<'_>) -> bool {
        let fields: Vec<_> = line.fields(self.separator).flatten().collect();
        matches!(&fields[..], [from, to]
            if header::names_start(&from.text) && header::names_end(&to.text))
    }

    /// Only a header shows that the lines above it are no queries gone wrong.
    fn count_titles(&self) -> usize {
        let top = || self.lines().take(MAX_TITLE_LINES + 1);
        let titles = top().position(|line| self.is_header(line)).unwrap_or(0);
        let mut above = top().take(titles);
        if above.any(|line| holds_pair(line.text, self.separator)) {
            return 0;
        }
        titles
    }
}

fn read_text(input: Input) -> Result<(String, Vec<String>)> {
    let mut text = input.open()?.into_text()?;
    text.set_max_line(MAX_LINE);
    let mut content = String::new();
    while let Some(line) = text.next_line()? {
        content.extend([line.text, "\n"]);
    }
    Ok((content, text.notes()))
}

/// The separator that makes pairs of the most lines.
fn separator_of(text: &str) -> Separator {
    let sample = || text.lines().filter(|line| !line.is_empty()).take(SAMPLE_LINES);
    let pairs = |separator| sample().filter(|line| holds_pair(line, separator)).count();
    // Reversed, because the last of equals wins.
    let best = Separator::ALL.into_iter().rev().max_by_key(|&s| pairs(s));
    best.filter(|&separator| pairs(separator) > 0).unwrap_or_else(|| Separator::detect(sample()))
}

fn holds_pair(text: &str, separator: Separator) -> bool {
    let fields = Line { number: 1, text }.fields(separator);
    let fields = fields.take(7).collect::<Result<Vec<_>>>();
    !is_comment(text) && fields.is_ok_and(|fields| is_pair(&fields))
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
    let name = input.name().to_owned();
    let read = || {
        let mut text = input.open()?.into_text()?;
        text.set_max_line(MAX_LINE);
        let mut numbers = Vec::new();
        while let Some(line) = text.next_line()? {
            for field in line.fields(Separator::detect([line.text])) {
                let field = field?;
                numbers.push(field.integer()?);
                if numbers.len() > 2 {
                    let error = Error::new("expected two numbers, FROM and TO, but there are more");
                    return Err(field.locate(error.with_hint("many queries go through --pairs")));
                }
            }
        }
        let from = numbers
            .first()
            .ok_or_else(|| Error::new("expected two numbers, FROM and TO, but found none"))?;
        Ok((*from, numbers.get(1).copied()))
    };
    read().map_err(|error| error.in_file(&name))
}
