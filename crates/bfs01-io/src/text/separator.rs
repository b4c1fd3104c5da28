//! What stands between fields, and how to tell from a few lines.

use std::fmt;

use super::Line;
use crate::number;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Separator {
    /// Runs of spaces and tabs.
    Blanks,
    Tab,
    Comma,
    Semicolon,
    Bar,
}

impl Separator {
    /// Least likely to occur inside a field first.
    pub(crate) const ALL: [Self; 5] =
        [Self::Tab, Self::Semicolon, Self::Comma, Self::Bar, Self::Blanks];

    /// The mark that splits the most of these lines, if it splits half of them; otherwise blanks.
    pub(crate) fn detect<'a>(lines: impl IntoIterator<Item = &'a str>) -> Self {
        let is_filled = |text: &&str| Self::ALL.iter().all(|&mark| !line(text).is_blank(mark));
        let lines: Vec<&str> = lines.into_iter().filter(is_filled).collect();
        let split_by = |mark: Self| lines.iter().filter(|text| mark.divides(text)).count();
        let marks = Self::ALL.into_iter().filter(|&mark| mark != Self::Blanks);
        let counts = marks.map(|mark| (mark, split_by(mark)));
        // Reversed, because the last of equals wins.
        let (mark, split) = match counts.rev().max_by_key(|&(_, split)| split) {
            Some((mark, split)) if split > 0 && 2 * split >= lines.len() => (mark, split),
            _ => return Self::Blanks,
        };
        let blanks_fit_better = match mark {
            Self::Comma => lines.iter().all(|text| has_only_decimal_commas(text)),
            // Where tabs and spaces are mixed, or might be further down.
            Self::Tab => {
                lines.iter().all(|text| words(text).all(is_number))
                    || (split < lines.len() && have_equally_many_words(&lines))
            }
            _ => false,
        };
        if blanks_fit_better { Self::Blanks } else { mark }
    }

    /// The separator that `mark` stands for.
    pub(crate) fn of(mark: char) -> Option<Self> {
        Self::ALL.into_iter().find(|known| known.splits(mark))
    }

    /// The two bytes that end a field; for most separators they are the same.
    pub(crate) fn bytes(self) -> [u8; 2] {
        match self {
            Self::Blanks => *b" \t",
            Self::Tab => [b'\t'; 2],
            Self::Comma => [b','; 2],
            Self::Semicolon => [b';'; 2],
            Self::Bar => [b'|'; 2],
        }
    }

    /// Whether `c` ends a field.
    pub(crate) fn splits(self, c: char) -> bool {
        let [one, other] = self.bytes();
        c == char::from(one) || c == char::from(other)
    }

    /// Whether `c` means nothing at either end of a field.
    pub(crate) fn pads(self, c: char) -> bool {
        c.is_whitespace() && !(self == Self::Tab && c == '\t')
    }

    /// Whether this separator stands between two fields of `text`.
    fn divides(self, text: &str) -> bool {
        let mut unquoted = text.split('"').step_by(2);
        unquoted.any(|part| part.contains(|c| self.splits(c)))
            && line(text).fields(self).nth(1).is_some()
    }
}

fn line(text: &str) -> Line<'_> {
    Line { number: 1, text }
}

/// The start of a line tells enough, and a map's may be very long.
fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split_ascii_whitespace().take(100)
}

fn is_number(word: &str) -> bool {
    number::real(word).is_ok()
}

fn have_equally_many_words(lines: &[&str]) -> bool {
    let count = |text| words(text).count();
    lines.windows(2).all(|two| count(two[0]) == count(two[1]))
}

/// As in `a b 1,0`.
fn has_only_decimal_commas(text: &str) -> bool {
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|b| b.is_ascii_digit());
    let fits = |word: &str| match word.split_once(',') {
        Some((whole, part)) => is_digits(whole.trim_start_matches('-')) && is_digits(part),
        None => true,
    };
    words(text).count() > 1 && words(text).all(fits)
}

impl fmt::Display for Separator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Blanks => "blanks",
            Self::Tab => "tabs",
            Self::Comma => "commas",
            Self::Semicolon => "semicolons",
            Self::Bar => "bars",
        })
    }
}
