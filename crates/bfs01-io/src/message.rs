//! Remedies and warnings, as data that each front end puts in its own words.

use std::ops::Add;

use crate::printable;

/// A sentence that may name settings, which the caller spells as its users would type them.
///
/// ```
/// use bfs01_io::{Message, Setting};
///
/// let remedy = Message::from("if it is an edge, give ") + Setting::Switch("header", false);
/// let worded = remedy.worded(|setting| match setting {
///     Setting::Switch(name, on) => format!("{name}: {on}"),
///     other => other.name().into(),
/// });
/// assert_eq!(worded, "if it is an edge, give header: false");
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Message(Vec<Part>);

#[derive(Clone, Debug, PartialEq)]
enum Part {
    Text(String),
    Setting(Setting),
}

/// An option of a reader, named as the method that sets it, with any value that is suggested.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Setting {
    /// An option, whatever its value.
    Named(&'static str),
    /// An option that is on or off.
    Switch(&'static str, bool),
    /// An option that takes a number.
    Number(&'static str, f64),
    /// An option that takes text.
    Text(&'static str, &'static str),
    /// The columns of a table, by their numbers from 1.
    Columns(Vec<usize>),
    /// Keys of a map, each with a cost, or with `None` to block it.
    Costs(Vec<(String, Option<u32>)>),
}

impl Setting {
    /// The name of the method that sets it.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Named(name) | Self::Switch(name, _) => name,
            Self::Number(name, _) | Self::Text(name, _) => name,
            Self::Columns(_) => "columns",
            Self::Costs(_) => "cost",
        }
    }
}

impl Message {
    /// The sentence, safe to print, with each setting as `spell` writes it.
    pub fn worded(&self, spell: impl Fn(&Setting) -> String) -> String {
        let word = |part: &Part| match part {
            Part::Text(text) => text.clone(),
            Part::Setting(setting) => spell(setting),
        };
        printable(&self.0.iter().map(word).collect::<String>()).into_owned()
    }
}

impl<T: Into<String>> From<T> for Message {
    fn from(text: T) -> Self {
        Self(vec![Part::Text(text.into())])
    }
}

impl From<Setting> for Message {
    fn from(setting: Setting) -> Self {
        Self(vec![Part::Setting(setting)])
    }
}

impl<T: Into<Message>> Add<T> for Message {
    type Output = Self;

    fn add(mut self, more: T) -> Self {
        self.0.extend(more.into().0);
        self
    }
}

/// Joins text and settings into a [`Message`].
macro_rules! message {
    ($first:expr $(, $more:expr)* $(,)?) => { $crate::Message::from($first) $(+ $more)* };
}
pub(crate) use message;

/// What a reader guessed or skipped, as messages and as ready text.
#[derive(Debug, Default)]
pub(crate) struct Warnings {
    pub messages: Vec<Message>,
    pub texts: Vec<String>,
}

impl Warnings {
    pub(crate) fn push(&mut self, warning: impl Into<Message>) {
        let warning = warning.into();
        self.texts.push(warning.worded(crate::audience::as_flag));
        self.messages.push(warning);
    }

    pub(crate) fn extend(&mut self, warnings: impl IntoIterator<Item = impl Into<Message>>) {
        warnings.into_iter().for_each(|warning| self.push(warning));
    }
}
