//! The one error type of every reader and writer.

use std::collections::TryReserveError;
use std::fmt::{self, Display};
use std::io;

use crate::audience::{as_flag, as_keyword};
use crate::{Message, printable};

/// The result of reading or writing.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong, where, and what would help.
///
/// It displays as `file:line:column: cause`, without the parts that are not known.
///
/// ```
/// use bfs01_io::{Error, Message, Setting};
///
/// let error = Error::new("'x' has no cost")
///     .with_remedy(Message::from("set ") + Setting::Named("cost"))
///     .at(3, 7)
///     .in_file("maze.txt");
/// assert_eq!(error.to_string(), "maze.txt:3:7: 'x' has no cost");
/// assert_eq!(error.remedy().unwrap().worded(|setting| setting.name().into()), "set cost");
/// ```
#[derive(Debug)]
pub struct Error(Box<Details>);

/// The sort of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input, or an option given with it, makes no sense.
    Invalid,
    /// The input is past a stated limit, or memory ran out; then there is an [`Error::io_error`].
    Limit,
    /// The operating system refused; see [`Error::io_error`].
    Io,
    /// The caller asked to stop.
    Cancelled,
    /// The search library refused; see [`Error::search_error`].
    Search,
}

#[derive(Debug)]
struct Details {
    kind: ErrorKind,
    cause: String,
    file: Option<String>,
    line: Option<u64>,
    column: Option<usize>,
    remedy: Option<Message>,
    /// The remedy for each `Audience`.
    hints: Option<[String; 2]>,
    origin: Option<Box<dyn std::error::Error + Send + Sync>>,
}

impl Error {
    /// An error of the kind [`ErrorKind::Invalid`].
    pub fn new(cause: impl Display) -> Self {
        Self::of_kind(ErrorKind::Invalid, cause)
    }

    /// An error of the kind [`ErrorKind::Limit`].
    pub fn limit(cause: impl Display) -> Self {
        Self::of_kind(ErrorKind::Limit, cause)
    }

    pub(crate) fn cancelled() -> Self {
        Self::of_kind(ErrorKind::Cancelled, "cancelled")
    }

    #[cold]
    fn of_kind(kind: ErrorKind, cause: impl Display) -> Self {
        Self(Box::new(Details {
            kind,
            cause: plain(cause),
            file: None,
            line: None,
            column: None,
            remedy: None,
            hints: None,
            origin: None,
        }))
    }

    /// Sets the line and the column, both from 1, unless a line is already known.
    #[must_use]
    pub fn at(mut self, line: u64, column: usize) -> Self {
        if self.0.line.is_none() {
            self.0.column = Some(column);
        }
        self.at_line(line)
    }

    /// Sets the line, from 1, unless it is already known.
    #[must_use]
    pub fn at_line(mut self, line: u64) -> Self {
        self.0.line.get_or_insert(line);
        self
    }

    /// Sets the file's name, unless it is already known.
    #[must_use]
    pub fn in_file(mut self, name: &str) -> Self {
        self.0.file.get_or_insert_with(|| plain(name));
        self
    }

    /// Says what would help, in the same words for everyone.
    #[must_use]
    pub fn with_hint(self, hint: impl Display) -> Self {
        self.with_remedy(hint.to_string().into())
    }

    /// Says what would help, and with which settings.
    #[must_use]
    pub fn with_remedy(mut self, remedy: Message) -> Self {
        self.0.hints = Some([remedy.worded(as_flag), remedy.worded(as_keyword)]);
        self.0.remedy = Some(remedy);
        self
    }

    /// Says what would help, in words for each [`Audience`](crate::Audience).
    #[deprecated(note = "use `with_remedy`")]
    #[must_use]
    pub fn with_hints(self, for_command: impl Display, for_python: impl Display) -> Self {
        let mut error = self.with_hint(&for_command);
        error.0.hints = Some([plain(for_command), plain(for_python)]);
        error
    }

    /// The sort of error.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// What went wrong, without the place.
    pub fn cause(&self) -> &str {
        &self.0.cause
    }

    /// The name of the file.
    pub fn file(&self) -> Option<&str> {
        self.0.file.as_deref()
    }

    /// The line, from 1.
    pub fn line(&self) -> Option<u64> {
        self.0.line
    }

    /// The column, in characters from 1.
    pub fn column(&self) -> Option<usize> {
        self.0.column
    }

    /// What would help.
    pub fn remedy(&self) -> Option<&Message> {
        self.0.remedy.as_ref()
    }

    /// What would help, in words for `audience`.
    #[deprecated(note = "word `remedy` with `Message::worded`")]
    #[allow(deprecated)]
    pub fn hint(&self, audience: crate::Audience) -> Option<&str> {
        Some(&self.0.hints.as_ref()?[audience as usize])
    }

    /// The operating system's error, if the kind is [`ErrorKind::Io`] or memory ran out.
    pub fn io_error(&self) -> Option<&io::Error> {
        self.0.origin.as_ref()?.downcast_ref()
    }

    /// The library's error, if the kind is [`ErrorKind::Search`].
    pub fn search_error(&self) -> Option<&bfs01::Error> {
        self.0.origin.as_ref()?.downcast_ref()
    }

    fn wrapping(kind: ErrorKind, origin: impl std::error::Error + Send + Sync + 'static) -> Self {
        let mut error = Self::of_kind(kind, &origin);
        error.0.origin = Some(Box::new(origin));
        error
    }
}

/// Messages quote the input, and end up on terminals.
fn plain(text: impl Display) -> String {
    printable(&text.to_string()).into_owned()
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.file(), self.line(), self.column()) {
            (Some(file), Some(line), Some(column)) => write!(f, "{file}:{line}:{column}: ")?,
            (Some(file), Some(line), None) => write!(f, "{file}:{line}: ")?,
            (Some(file), None, _) => write!(f, "{file}: ")?,
            (None, Some(line), Some(column)) => write!(f, "line {line}, column {column}: ")?,
            (None, Some(line), None) => write!(f, "line {line}: ")?,
            (None, None, _) => {}
        }
        f.write_str(self.cause())
    }
}

impl std::error::Error for Error {}

impl From<io::Error> for Error {
    /// An [`Error`] that crossed a decoder inside an [`io::Error`] comes back out unchanged.
    fn from(error: io::Error) -> Self {
        error.downcast().unwrap_or_else(|error| match error.kind() {
            io::ErrorKind::OutOfMemory => {
                crate::memory::free_spare();
                Self::wrapping(ErrorKind::Limit, error)
            }
            _ => Self::wrapping(ErrorKind::Io, error),
        })
    }
}

impl From<TryReserveError> for Error {
    fn from(error: TryReserveError) -> Self {
        io::Error::from(error).into()
    }
}

impl From<bfs01::Error> for Error {
    fn from(error: bfs01::Error) -> Self {
        Self::wrapping(ErrorKind::Search, error)
    }
}

impl From<Error> for io::Error {
    fn from(error: Error) -> Self {
        Self::other(error)
    }
}
