//! Keeps users' text from acting on the terminal or the spreadsheet that shows it.

use std::borrow::Cow;

/// Spells out the characters that a terminal would obey instead of showing.
///
/// ```
/// assert_eq!(bfs01_io::printable("Zürich"), "Zürich");
/// assert_eq!(bfs01_io::printable("\x1b[2Jgone\n"), r"\u{1b}[2Jgone\n");
/// ```
pub fn printable(text: &str) -> Cow<'_, str> {
    escape_where(text, is_active)
}

/// Writes text as one CSV field that a spreadsheet shows as text.
///
/// What would start a formula gets an apostrophe in front. Line breaks and tabs are kept, in
/// quotes; other control characters are spelt out as by [`printable`].
///
/// ```
/// use bfs01_io::csv_field;
///
/// assert_eq!(csv_field("King's Cross, north"), "\"King's Cross, north\"");
/// assert_eq!(csv_field("=1+2"), "'=1+2");
/// assert_eq!(csv_field("-12"), "-12");
/// ```
pub fn csv_field(text: &str) -> Cow<'_, str> {
    let mut field = escape_where(text, |c| is_active(c) && !matches!(c, '\n' | '\t'));
    if is_formula(text) {
        field = format!("'{field}").into();
    }
    // Spreadsheets in many countries split at semicolons.
    if field.contains(['"', ',', ';', '\n', '\t']) || field.trim() != field {
        field = format!("\"{}\"", field.replace('"', "\"\"")).into();
    }
    field
}

/// The start of a piece of the input, in quotes, short enough for a message.
pub(crate) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 60;
    match text.char_indices().nth(LONGEST) {
        Some((cut, _)) => format!("'{}...'", printable(&text[..cut])),
        None => format!("'{}'", printable(text)),
    }
}

fn is_formula(text: &str) -> bool {
    text.trim_start().starts_with(['=', '+', '-', '@'])
        && !text.parse::<f64>().is_ok_and(f64::is_finite)
}

/// Control characters, and the marks that reorder the text around them.
fn is_active(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

fn escape_where(text: &str, escaped: impl Fn(char) -> bool) -> Cow<'_, str> {
    if !text.contains(&escaped) {
        return text.into();
    }
    let mut plain = String::with_capacity(text.len() + 8);
    for c in text.chars() {
        if escaped(c) {
            plain.extend(c.escape_default());
        } else {
            plain.push(c);
        }
    }
    plain.into()
}
