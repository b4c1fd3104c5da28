//! Exit statuses, and the errors that lead to them.

use std::fmt::Display;
use std::io::{self, Write};

use bfs01_io::{ErrorKind, printable};

use crate::wording::worded;

pub(crate) type Result<T, E = Failure> = std::result::Result<T, E>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    Answered = 0,
    NoPath = 1,
    BadInput = 2,
    Limit = 3,
    Unverified = 4,
}

/// Why the command stops without an answer.
#[derive(Debug)]
pub(crate) struct Failure {
    status: Status,
    pub message: String,
    pub hint: Option<String>,
}

impl Failure {
    pub(crate) fn usage(cause: impl Display) -> Self {
        Self { status: Status::BadInput, message: cause.to_string(), hint: None }
    }

    pub(crate) fn with_hint(self, hint: impl Display) -> Self {
        let hint = Some(hint.to_string());
        Self { hint, ..self }
    }

    pub(crate) fn status(&self) -> Status {
        self.status
    }

    /// Writes the message to standard error.
    pub(crate) fn tell(self) -> Status {
        say("error", &self.message);
        if let Some(hint) = &self.hint {
            say("hint", hint);
        }
        self.status
    }
}

/// Writes a line to standard error. If that is closed, there is nobody left to tell.
pub(crate) fn say(kind: &str, message: &str) {
    let _ = writeln!(io::stderr(), "{kind}: {}", printable(message));
}

impl From<bfs01_io::Error> for Failure {
    fn from(error: bfs01_io::Error) -> Self {
        use bfs01::Error::{Cancelled, OutOfMemory, StateLimit, TooLarge, Unverified};

        let (status, hint) = match (error.kind(), error.search_error()) {
            (_, Some(StateLimit { .. })) => {
                let hint = "raise --max-states, or narrow the search with --range or --max-cost";
                (Status::Limit, Some(hint))
            }
            (ErrorKind::Limit | ErrorKind::Cancelled, _)
            | (_, Some(Cancelled | OutOfMemory { .. } | TooLarge { .. })) => (Status::Limit, None),
            (_, Some(Unverified { .. })) => {
                let hint = "this is a fault in bfs01, not in the input; please report it";
                (Status::Unverified, Some(hint))
            }
            _ => (Status::BadInput, None),
        };
        let message = match (error.io_error().map(io::Error::kind), error.file()) {
            (Some(io::ErrorKind::BrokenPipe), Some(file)) => {
                format!("{file}: the pipe was closed before all was written")
            }
            _ => error.to_string(),
        };
        Self { status, message, hint: error.remedy().map(worded).or(hint.map(String::from)) }
    }
}

impl From<bfs01::Error> for Failure {
    fn from(error: bfs01::Error) -> Self {
        bfs01_io::Error::from(error).into()
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        bfs01_io::Error::from(error).into()
    }
}

#[cfg(test)]
mod tests {
    use bfs01::{Claim, Line, Query};

    use super::*;

    #[test]
    fn a_false_answer_exits_with_4() {
        let refuted = Line::default().verify(&Query::between(5, 17), Claim::Cost(Some(1)));
        assert_eq!(Failure::from(refuted.unwrap_err()).status() as u8, 4);
    }
}
