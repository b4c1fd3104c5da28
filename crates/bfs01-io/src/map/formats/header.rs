//! Headers that give a keyword and its value on each line.

use std::collections::BTreeMap;

use crate::text::Text;
use crate::{Error, Result, number};

/// Splits a line such as `ncols 481` into its keyword, in lower case, and the rest.
pub(super) fn keyword(line: &str) -> (String, &str) {
    let line = line.trim_start().trim_start_matches('"');
    let end = line.find(|c: char| !c.is_ascii_alphabetic() && c != '_').unwrap_or(line.len());
    let value = line[end..].trim_matches(|c: char| c.is_whitespace() || ",;:=\"".contains(c));
    (line[..end].to_ascii_lowercase(), value)
}

/// The text after each keyword, and its line.
pub(super) struct Header(BTreeMap<String, (String, u64)>);

impl Header {
    /// Skips any title, and reads the lines that start with one of `keywords`, which blanks part.
    pub fn read(text: &mut Text, keywords: &str) -> Result<Self> {
        let is_keyword = |word: &str| keywords.split(' ').any(|keyword| keyword == word);
        text.skip_title(|line| is_keyword(&keyword(line).0))?;
        let mut entries = BTreeMap::new();
        while let Some(line) = text.peek_lines(1)?.pop() {
            let (word, value) = keyword(line.text);
            // A row may start with the word for no data, which may be `null`.
            let is_row = word == "null" && !line.text.contains(':');
            if is_keyword(&word) && !is_row {
                if entries.insert(word.clone(), (value.to_owned(), line.number)).is_some() {
                    return Err(Error::new(format!("{word} is given twice")).at_line(line.number));
                }
            } else if !(word.is_empty() && value.is_empty()) {
                break;
            }
            text.next_line()?;
        }
        Ok(Self(entries))
    }

    pub fn text(&self, word: &str) -> Option<&str> {
        self.0.get(word).map(|(text, _)| text.as_str())
    }

    /// A header has no thousands, so a comma is decimal.
    pub fn number<T>(&self, word: &str, parse: fn(&str) -> Result<T>) -> Result<Option<T>> {
        let parse = |(text, line): &(String, u64)| {
            parse(&text.replace(',', ".")).map_err(|error| error.at_line(*line))
        };
        self.0.get(word).map(parse).transpose()
    }

    pub fn len(&self, word: &str) -> Result<usize> {
        let len = self.number(word, number::unsigned)?;
        let len = len.ok_or_else(|| Error::new(format!("the header lacks {word}")))?;
        Ok(len.try_into().unwrap_or(usize::MAX))
    }
}
