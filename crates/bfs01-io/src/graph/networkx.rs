//! NetworkX's default edge list: two names and a Python dictionary, `a b {'weight': 3}`.

use std::borrow::Cow;

use super::GraphReader;
use super::edges::Contents;
use super::records::Records;
use crate::escape::excerpt;
use crate::number::is_numeral;
use crate::text::{Line, MAX_TITLE_LINES, Separator, Text, has_comment_mark};
use crate::{Error, Result, memory};

const SAMPLE_LINES: usize = 200;

type Entries<'a> = Vec<(Cow<'a, str>, &'a str)>;

/// A table may end in a column of dictionaries too. It then has a header or more columns, or is
/// read by the numbers of its columns.
pub(super) fn recognise(text: &mut Text, options: &GraphReader) -> Result<bool> {
    let picks = options.columns.is_some();
    if options.header == Some(true) || (picks && options.value_column().is_some_and(is_numeral)) {
        return Ok(false);
    }
    let lines = text.peek_lines(SAMPLE_LINES)?;
    let rows = Vec::from_iter(lines.iter().map(|line| line.text).filter(|line| !is_filler(line)));
    let is_edge = |(index, row): (usize, &&str)| {
        let is_usual = |names: &str| !picks && names.ends_with(' ');
        split(row).is_ok_and(|(names, _)| is_usual(names) || (index == 0 && ends(names).is_ok()))
            && rows.get(index + 1).is_none_or(|next| next.contains('{'))
    };
    let found = rows.iter().take(MAX_TITLE_LINES).enumerate().any(is_edge);
    if found {
        text.skip_title(|line| split(line).is_ok() || has_comment_mark(line))?;
    }
    Ok(found)
}

pub(super) fn read(text: &mut Text, options: &GraphReader) -> Result<Contents> {
    let mut attributes: Vec<String> = Vec::new();
    let sample = text.peek_lines(SAMPLE_LINES)?;
    for (key, _) in sample.iter().flat_map(|line| split(line.text)).flat_map(|(_, entries)| entries)
    {
        if attributes.len() < SAMPLE_LINES && !attributes.iter().any(|known| *known == key) {
            attributes.push(key.into());
        }
    }
    let mut records = Records::new(&attributes, options)?;
    while let Some(Line { number, text }) = text.next_line()? {
        let mut take = || {
            let (names, entries) = split(text)?;
            let [from, to] = ends(names)?;
            let get = |name: &str| {
                entries.iter().rfind(|(key, _)| key == name).map(|entry| literal(entry.1))
            };
            records.push(number, [&from, &to], get)
        };
        if !is_filler(text) {
            take().map_err(|error| error.at_line(number))?;
        }
    }
    records.finish("a NetworkX edge list with dictionaries")
}

/// Blank, or a comment. A node may be called `#rust`.
fn is_filler(line: &str) -> bool {
    let is_comment = || super::comments::is_surely_comment(line) || !line.contains('{');
    line.trim().is_empty() || (has_comment_mark(line) && is_comment())
}

/// The two names in `text`, which ends with their separator.
fn ends(text: &str) -> Result<[Cow<'_, str>; 2]> {
    let last = text.trim_end_matches(' ').chars().next_back().unwrap_or(' ');
    let separator = Separator::of(last).unwrap_or(Separator::Blanks);
    // Nodes that are tuples, as in a grid graph.
    if let Some(end) = text.find(") (").filter(|_| text.starts_with('(')) {
        return Ok([text[..=end].into(), text[end + 1..].trim().into()]);
    }
    let mut fields = Line { number: 0, text }.fields(separator);
    match [fields.next(), fields.next(), fields.next()] {
        [Some(Ok(from)), Some(Ok(to)), None] => Ok([from.text, to.text]),
        _ => Err(Error::new(format!("expected two names, but found {}", excerpt(text.trim())))
            .with_hint("where names hold blanks, have NetworkX write with a tab as its delimiter")),
    }
}

/// What stands before the dictionary, and its keys, each with its value as Python wrote it.
fn split(line: &str) -> Result<(&str, Entries<'_>)> {
    let fault = || Error::new(format!("expected FROM TO {{...}}, but found {}", excerpt(line)));
    let (names, inside) = line.trim().split_once('{').ok_or_else(fault)?;
    let (mut entries, mut key, mut start) = (Vec::new(), None, 0);
    let (mut depth, mut quote, mut bytes) = (0, None, inside.bytes().enumerate());
    while let Some((at, byte)) = bytes.next() {
        match (byte, quote, depth) {
            (b'\\', Some(_), _) => _ = bytes.next(),
            (_, Some(open), _) => quote = (byte != open).then_some(open),
            (b'\'' | b'"', ..) => quote = Some(byte),
            (b':', _, 0) if key.is_none() => (key, start) = (Some(&inside[start..at]), at + 1),
            (b',' | b'}', _, 0) => {
                match (key.take(), inside[start..at].trim()) {
                    (Some(key), value) => memory::push(&mut entries, (literal(key.trim()), value))?,
                    (None, "") => {}
                    (None, _) => break,
                }
                if byte == b'}' {
                    return (at + 1 == inside.len()).then_some((names, entries)).ok_or_else(fault);
                }
                start = at + 1;
            }
            (b'(' | b'[' | b'{', ..) => depth += 1,
            (b')' | b']' | b'}', ..) => depth -= 1,
            _ => {}
        }
    }
    Err(fault())
}

/// A value without its quotes, and without NumPy's wrapping, as in `np.float64(2.5)` and `np.True_`.
fn literal(value: &str) -> Cow<'_, str> {
    let value = value.strip_prefix("np.").map_or(value, |numpy| {
        numpy
            .split_once('(')
            .map_or(numpy.trim_end_matches('_'), |call| call.1.trim_end_matches(')'))
    });
    match ['\'', '"'].into_iter().find_map(|quote| value.strip_prefix(quote)?.strip_suffix(quote)) {
        Some(text) if text.contains('\\') => text.replace("\\'", "'").replace("\\\\", "\\").into(),
        text => text.unwrap_or(value).into(),
    }
}
