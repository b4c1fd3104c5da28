//! Tells from its first lines whether a text is a table, and how its rows are written.

use crate::map::content::is_marker;
use crate::map::formats::size_line::SizeLine;
use crate::map::formats::{SAMPLE_LINES, has_word, usual_width};
use crate::number;
use crate::text::{Line, Separator};

/// Whether most rows are numbers, or all are a drawn map as a spreadsheet saves it.
pub(in crate::map::formats) fn recognizes(head: &[Line<'_>]) -> bool {
    let filled = head.iter().copied().filter(|line| is_filled(line.text));
    // Titles and sizes stand above maps of every kind.
    let mut rows: Vec<_> = filled.skip_while(|line| is_prose(line.text)).collect();
    if rows.len() > 1 && SizeLine::parse(rows[0]).is_some_and(|size| !size.is_single) {
        rows.remove(0);
    }
    let numeric = rows.iter().filter(|line| is_numeric(line.text)).count();
    let is_drawn = rows.iter().any(|line| words(line.text).any(is_drawing));
    let is_spread = |mark| rows.iter().all(|line| is_spread_by(mark, line.text));
    !rows.is_empty()
        && ((2 * numeric >= rows.len() && !is_drawn) || [',', ';', '\t'].into_iter().any(is_spread))
}

pub(super) struct Dialect {
    pub separator: Separator,
    /// A row is one field, with a character for each cell.
    pub packed: bool,
    /// The cells are `True` and `False`.
    pub truths: bool,
    pub width: usize,
}

impl Dialect {
    pub fn of(sample: &[Line<'_>]) -> Self {
        let is_row = |line: &Line<'_>| is_filled(line.text) && !is_prose(line.text);
        let mut rows: Vec<_> = sample.iter().copied().filter(is_row).collect();
        // The first might be a size, which says nothing of the others.
        if rows.len() > 1 && SizeLine::parse(rows[0]).is_some() {
            rows.remove(0);
        }
        let some_end_in = |mark| rows.iter().any(|line| line.text.ends_with(mark));
        let separator = match Separator::detect(rows.iter().map(|line| line.text)) {
            // A spreadsheet may end packed rows with its separator.
            Separator::Blanks if some_end_in(',') => Separator::Comma,
            Separator::Blanks if some_end_in(';') => Separator::Semicolon,
            separator => separator,
        };
        let fields = usual_width(rows.iter().map(|line| line.fields(separator).count()));
        let is_decimal =
            |line: &Line<'_>| line.text.contains(['.', '-']) && words(line.text).all(is_number);
        let truths = rows.last().is_some_and(|line| has_truth(line.text));
        let packed = fields == 1 && !truths && !rows.iter().all(is_decimal);
        let dialect = Self { separator, packed, truths, width: 0 };
        Self { width: usual_width(rows.iter().map(|&line| dialect.cells_in(line))), ..dialect }
    }

    pub fn cells_in(&self, line: Line<'_>) -> usize {
        let fields = line.fields(self.separator).flatten();
        fields.map(|field| if self.packed { field.text.chars().count() } else { 1 }).sum()
    }

    /// Anything but a blank line or a title. A row with a slip in it is data, and so an error.
    pub fn is_data(&self, text: &str) -> bool {
        let has_numbers = if self.packed {
            has_digit(text) && words(text).count() == 1
        } else {
            words(text).any(is_number) || (self.truths && has_truth(text))
        };
        let could_be_row = has_numbers && self.cells_in(Line { number: 0, text }) == self.width;
        // R and spreadsheets name columns `V1`, `V2` and so on.
        let is_name = |word: &str| word.starts_with(char::is_alphabetic) && has_digit(word);
        let is_title = has_word(text) || (!self.packed && words(text).all(is_name));
        is_filled(text) && (could_be_row || !is_title)
    }

    /// Whether the first of `lines`, which reads as `size`, is meant as one.
    pub fn is_size(&self, size: &SizeLine, lines: &[Line<'_>]) -> bool {
        if size.is_single {
            return self.cells_in(lines[0]) != self.width && size.sides[0] == self.width as u64;
        }
        if self.packed {
            return true;
        }
        if self.width != 2 {
            // `0,,1` holds two numbers, but is a row with a gap.
            return self.cells_in(lines[0]) != self.width;
        }
        let mut rows = lines[1..].iter().filter(|line| is_filled(line.text));
        let height = rows.clone().count();
        let (shorter, longer) =
            (size.sides[0].min(size.sides[1]), size.sides[0].max(size.sides[1]));
        let fits = height > 0 && size.fits([height, 2]);
        let may_fit_further_down =
            lines.len() == SAMPLE_LINES && shorter == 2 && longer > height as u64;
        // Thousands above single digits are a size gone wrong, not a row.
        let dwarfs_the_rest =
            shorter > 999 && rows.all(|line| words(line.text).all(|word| word.len() == 1));
        fits || may_fit_further_down || dwarfs_the_rest
    }
}

/// The first few things on a line, whatever separates them.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c: char| c.is_whitespace() || matches!(c, ',' | ';' | '|' | '"'));
    words.filter(|word| !word.is_empty()).take(50)
}

fn is_filled(text: &str) -> bool {
    words(text).next().is_some()
}

fn has_digit(text: &str) -> bool {
    text.contains(|c: char| c.is_ascii_digit())
}

fn is_prose(text: &str) -> bool {
    has_word(text) && !is_numeric(text)
}

/// Whether half of a line is numbers, or more than half if it has words. Markers count too.
fn is_numeric(text: &str) -> bool {
    let is_digits = |word: &str| word.chars().all(|c| c.is_ascii_digit() || is_marker(c));
    let is_cell = |word: &&str| is_number(word) || is_digits(word) || truth(word).is_some();
    let (cells, all) = (words(text).filter(is_cell).count(), words(text).count());
    (has_digit(text) || has_truth(text)) && 2 * cells >= all + usize::from(has_word(text))
}

pub(super) fn truth(word: &str) -> Option<usize> {
    ["false", "true"].iter().position(|truth| word.eq_ignore_ascii_case(truth))
}

fn has_truth(text: &str) -> bool {
    words(text).any(|word| truth(word).is_some())
}

/// `1.` and `.1` are left to drawn maps.
fn is_number(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit())
        || (!word.starts_with('.') && !word.ends_with('.') && number::real(word).is_ok())
}

/// A stretch of a drawn map, and not a spreadsheet's `#N/A`.
fn is_drawing(word: &str) -> bool {
    word.len() > 1
        && word.contains('#')
        && word.chars().all(|c| matches!(c, '#' | '.' | '0'..='9') || is_marker(c))
}

/// Whether a line is single characters between marks, as in `S,.,#`.
fn is_spread_by(mark: char, text: &str) -> bool {
    let is_single = |cell: &str| cell.trim().trim_matches('"').chars().nth(1).is_none();
    text.trim().trim_matches(mark).contains(mark) && text.split(mark).all(is_single)
}
