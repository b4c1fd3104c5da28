//! A file of queries: a start and an end on each line.

mod layout;
mod scenario;
mod stream;

use crate::Setting::Named;
use crate::message::message;
use crate::text::{Line, MAX_TITLE_LINES, Separator, Text, title_note};
use crate::{Error, Input, Result, memory};
use layout::{Header, Layout, holds_pair, is_comment};
pub use stream::PairStream;

const SAMPLE_LINES: usize = 100;

/// Queries as text, `FROM TO` on each line.
///
/// The two are separated by blanks, a tab, a comma or a semicolon, and quoted if need be. Cells
/// may be written `0,0 5,7` or as four (or six) columns of numbers. Blank lines, `#` comments and
/// a title above a header are passed over. A header such as `from,to` or
/// `from_row,from_col,to_row,to_col` picks its columns, which may have others beside them. A
/// Moving AI scenario gives its starts and goals, each as `ROW, COL`.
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
    shape: Option<Vec<usize>>,
    warnings: Vec<String>,
}

impl Pairs {
    /// Reads the whole file.
    pub fn read(input: Input) -> Result<Self> {
        let name = input.name().to_owned();
        let (text, warnings) = input.read_rows(read_text)?;
        let separator = separator_of(&text);
        let mut pairs = Self { name, separator, text, titles: 0, shape: None, warnings };
        pairs.titles = pairs.count_titles();
        let titles: Vec<_> = pairs.lines().take(pairs.titles).map(title_note).collect();
        pairs.warnings.extend(titles.into_iter().flatten());
        if pairs.text.trim().is_empty() {
            pairs.warnings.push(format!("{} holds no queries", pairs.name));
        }
        Ok(pairs)
    }

    /// Has a scenario refused unless it is for a map of this shape.
    #[must_use]
    pub fn for_shape(self, shape: &[usize]) -> Self {
        Self { shape: Some(shape.into()), ..self }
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
        let (mut pairs, mut layout) = (Vec::new(), Layout::new(self.shape.clone()));
        for line in self.lines().skip(self.titles) {
            let pair = layout.read(line, self.separator, &self.text, &source, &target);
            if let Some(pair) = pair.map_err(|error| error.in_file(&self.name))? {
                memory::push(&mut pairs, pair)?;
            }
        }
        Ok(pairs)
    }

    fn lines(&self) -> impl Iterator<Item = Line<'_>> {
        numbered(&self.text)
    }

    /// Only a header shows that the lines above it are no queries gone wrong.
    fn count_titles(&self) -> usize {
        let titles = header_line(&self.text, self.separator).unwrap_or(0);
        let is_query =
            |line: Line<'_>| !is_comment(line.text) && holds_pair(line.text, self.separator);
        if self.lines().take(titles).any(is_query) { 0 } else { titles }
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
