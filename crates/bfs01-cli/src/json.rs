//! Answers as JSON, an object a line.

use std::io::{self, Write};

use bfs01::{Connection, Move, Path, Space};
use bfs01_io::printable;
use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

use crate::answer::{Answer, Outcome, Times};
use crate::failure::{Failure, Result, Status};
use crate::stdout;
use crate::subject::Subject;

#[derive(Serialize)]
struct Object<Route, Routes> {
    status: &'static str,
    #[serde(flatten)]
    route: Route,
    #[serde(skip_serializing_if = "Option::is_none")]
    tradeoffs: Option<Routes>,
    #[serde(flatten)]
    connection: Option<Joined>,
    kernel: &'static str,
    seconds: Seconds,
}

#[derive(Serialize)]
struct Pair<Node, Route> {
    status: &'static str,
    from: Node,
    to: Node,
    #[serde(flatten)]
    route: Route,
}

#[derive(Serialize)]
struct BadLine<'a> {
    status: &'static str,
    line: u64,
    error: &'a str,
    hint: Option<&'a str>,
}

#[derive(Serialize)]
struct Route<Nodes, Moves, Extras> {
    cost: Option<u64>,
    steps: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    length: Option<Option<f64>>,
    path: Option<Nodes>,
    paid: Option<Moves>,
    #[serde(skip_serializing_if = "Option::is_none")]
    arrived: Option<bool>,
    #[serde(flatten)]
    extras: Extras,
}

#[derive(Serialize)]
struct Paid<Node> {
    from: Node,
    to: Node,
    cost: u32,
}

#[derive(Serialize)]
struct Joined {
    opened: Option<usize>,
    exact: Option<bool>,
}

#[derive(Serialize)]
struct Seconds {
    read: f64,
    search: f64,
}

pub(crate) fn print<S: Subject>(subject: &S, answer: &Answer<S::Node>, times: Times) -> Result<()> {
    let object = Object {
        status: status(answer.outcome),
        route: route(subject, answer.cost(), answer.path.as_ref(), answer.or_closest),
        tradeoffs: answer.tradeoffs.as_ref().map(|paths| {
            List(move || {
                paths.iter().map(|path| route(subject, Some(path.cost()), Some(path), false))
            })
        }),
        connection: answer.connection.as_ref().map(Option::as_ref).map(|found| Joined {
            opened: found.map(|connection| connection.mask().count()),
            exact: found.map(Connection::is_exact),
        }),
        kernel: subject.kernel(),
        seconds: Seconds { read: times.read.as_secs_f64(), search: times.search.as_secs_f64() },
    };
    stdout::print(|out| write_line(&object, out))
}

/// The answer to one line of `--pairs`.
pub(crate) fn write_pair<S: Subject>(
    subject: &S,
    (from, to): (S::Node, S::Node),
    cost: Option<u64>,
    path: Option<&Path<S::Node>>,
    or_closest: bool,
    out: &mut dyn Write,
) -> io::Result<()> {
    let status = status(cost.map_or(Outcome::NoPath, Outcome::Found));
    let (from, to) = (subject.json(from), subject.json(to));
    write_line(&Pair { status, from, to, route: route(subject, cost, path, or_closest) }, out)
}

/// Why a line of a stream has no answer.
pub(crate) fn write_failure(failure: &Failure, line: u64, out: &mut dyn Write) -> io::Result<()> {
    let status = if failure.status() == Status::Limit { "limit" } else { "error" };
    write_line(
        &BadLine { status, line, error: &failure.message, hint: failure.hint.as_deref() },
        out,
    )
}

fn status(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Found(_) => "found",
        Outcome::NoPath => "no-path",
        Outcome::Done => "done",
        Outcome::Limit => "limit",
    }
}

fn route<'a, S: Subject>(
    subject: &'a S,
    cost: Option<u64>,
    path: Option<&'a Path<S::Node>>,
    or_closest: bool,
) -> impl Serialize {
    let node = move |state: &S::Node| subject.json(*state);
    let paid = move |paid: Move<'_, S::Node>| Paid {
        from: node(paid.from()),
        to: node(paid.to()),
        cost: paid.cost(),
    };
    Route {
        cost,
        steps: path.map(Path::steps),
        length: subject.space().has_lengths().then(|| path.and_then(Path::length)),
        path: path.map(|path| List(move || path.nodes().iter().map(node))),
        paid: path.map(|path| List(move || path.paid().map(paid))),
        arrived: or_closest.then(|| path.is_some_and(Path::arrived)),
        extras: subject.json_extras(path),
    }
}

fn write_line(object: &impl Serialize, out: &mut dyn Write) -> io::Result<()> {
    object.serialize(&mut Serializer::with_formatter(&mut *out, Printable))?;
    writeln!(out)
}

/// A list that is made as it is written, however long.
struct List<F>(F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for List<F> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

/// Also escapes the control characters that JSON lets through but a terminal obeys.
struct Printable;

impl Formatter for Printable {
    fn write_string_fragment<W: ?Sized + Write>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        text.split_inclusive(|_| true).try_for_each(|character| {
            if printable(character) == character {
                return out.write_all(character.as_bytes());
            }
            character.encode_utf16().try_for_each(|unit| write!(out, "\\u{unit:04x}"))
        })
    }
}
