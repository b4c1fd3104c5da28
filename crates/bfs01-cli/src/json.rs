//! The answer as one JSON object.

use std::io::{self, Write};

use bfs01::{Move, Path};
use bfs01_io::printable;
use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

use crate::answer::{Answer, Outcome, Times};
use crate::failure::Result;
use crate::stdout;
use crate::subject::Subject;

#[derive(Serialize)]
struct Object<Nodes, Moves, Extras> {
    status: &'static str,
    cost: Option<u64>,
    steps: Option<usize>,
    path: Option<Nodes>,
    paid: Option<Moves>,
    #[serde(flatten)]
    extras: Extras,
    kernel: &'static str,
    seconds: Seconds,
}

#[derive(Serialize)]
struct Paid<Node> {
    from: Node,
    to: Node,
    cost: u32,
}

#[derive(Serialize)]
struct Seconds {
    read: f64,
    search: f64,
}

pub(crate) fn print<S: Subject>(subject: &S, answer: &Answer<S::Node>, times: Times) -> Result<()> {
    let node = |state: &S::Node| subject.json(*state);
    let paid = |paid: Move<'_, S::Node>| Paid {
        from: node(paid.from()),
        to: node(paid.to()),
        cost: paid.cost(),
    };
    let path = answer.path.as_ref();
    let object = Object {
        status: match answer.outcome {
            Outcome::Found(_) => "found",
            Outcome::NoPath => "no-path",
            Outcome::Done => "done",
            Outcome::Limit => "limit",
        },
        cost: answer.cost(),
        steps: path.map(Path::steps),
        path: path.map(|path| List(move || path.nodes().iter().map(node))),
        paid: path.map(|path| List(move || path.paid().map(paid))),
        extras: subject.json_extras(path),
        kernel: subject.kernel(),
        seconds: Seconds { read: times.read.as_secs_f64(), search: times.search.as_secs_f64() },
    };
    stdout::print(|out| {
        object.serialize(&mut Serializer::with_formatter(&mut *out, Printable))?;
        writeln!(out)
    })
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
