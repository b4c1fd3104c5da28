//! The answer as one JSON object.

use std::io::{self, Write};

use bfs01::{Move, Path};
use bfs01_io::printable;
use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

use crate::answer::{Answer, Outcome, Times};
use crate::failure::Result;
use crate::report;
use crate::space::{Space, State};
use crate::verbs::Verbs;

#[derive(Serialize)]
struct Object<Node, Extras> {
    status: &'static str,
    cost: Option<u64>,
    steps: Option<usize>,
    path: Option<Vec<Node>>,
    paid: Option<Vec<Paid<Node>>>,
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

pub(crate) fn print<S: Space>(space: &S, answer: &Answer<S>, times: Times) -> Result<()> {
    let node = |state: &State<S>| space.json(*state);
    let paid = |paid: Move<'_, State<S>>| Paid {
        from: node(paid.from()),
        to: node(paid.to()),
        cost: paid.cost(),
    };
    let path = answer.path();
    let object = Object {
        status: match answer.outcome {
            Outcome::Found(_) => "found",
            Outcome::NoPath => "no-path",
            Outcome::Done => "done",
            Outcome::Limit => "limit",
        },
        cost: answer.cost(),
        steps: path.map(Path::steps),
        path: path.map(|path| path.nodes().iter().map(node).collect()),
        paid: path.map(|path| path.paid().map(paid).collect()),
        extras: space.json_extras(path),
        kernel: space.core().kernel(),
        seconds: Seconds { read: times.read.as_secs_f64(), search: times.search.as_secs_f64() },
    };
    report::print(|out| {
        object.serialize(&mut Serializer::with_formatter(&mut *out, Printable))?;
        writeln!(out)
    })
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
