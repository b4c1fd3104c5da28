//! The short report for a person.

use std::io::{self, Write};

use bfs01::{Move, Path};
use bfs01_io::{Output, printable};

use crate::answer::{Answer, Outcome, Times};
use crate::args::Shared;
use crate::failure::Result;
use crate::space::{Space, State};
use crate::verbs::Verbs;

/// The most states of a path, and the most items of a list, that are shown.
const MAX_STATES: usize = 16;
const MAX_ITEMS: usize = 20;
const LABEL_WIDTH: usize = 8;

/// A label and the lines beside it.
pub(crate) struct Section {
    label: &'static str,
    lines: Vec<String>,
}

impl Section {
    pub(crate) fn new(label: &'static str, lines: impl IntoIterator<Item = String>) -> Self {
        let lines = lines.into_iter().collect();
        Self { label, lines }
    }

    pub(crate) fn line(label: &'static str, line: impl ToString) -> Self {
        Self::new(label, [line.to_string()])
    }

    /// The first few `items`, or `nothing`.
    pub(crate) fn list(label: &'static str, items: impl ExactSizeIterator<Item = String>) -> Self {
        let count = items.len();
        let mut section = Self::new(label, items.take(MAX_ITEMS));
        if count == 0 {
            section.lines.push("nothing".into());
        } else if count > MAX_ITEMS {
            let more = count - MAX_ITEMS;
            section.lines.push(format!("and {more} more; --json lists all"));
        }
        section
    }
}

/// The states of a path, on one line.
pub(crate) fn route<S: Space>(space: &S, path: &Path<State<S>>) -> Section {
    let states = path.nodes();
    let labels = abridged(states.len(), |index| space.label(states[index]));
    Section::line("path", labels.join(" > "))
}

/// The paid moves of a path, one a line.
pub(crate) fn paid_moves<S: Space>(space: &S, path: &Path<State<S>>) -> Section {
    let line = |paid: Move<'_, State<S>>| {
        let (from, to) = (space.label(*paid.from()), space.label(*paid.to()));
        format!("{from} > {to} costs {}", paid.cost())
    };
    Section::list("paid", path.paid().map(line))
}

/// The labels of `count` things, with the middle left out if they are many.
pub(crate) fn abridged(count: usize, label: impl Fn(usize) -> String) -> Vec<String> {
    if count <= MAX_STATES {
        return (0..count).map(label).collect();
    }
    let kept = MAX_STATES / 2 - 2;
    let gap = format!("({} more)", count - 2 * kept);
    let (first, last) = ((0..kept).map(&label), (count - kept..count).map(&label));
    first.chain([gap]).chain(last).collect()
}

pub(crate) fn print_report<S: Space>(
    space: &S,
    answer: &Answer<S>,
    shared: &Shared,
    times: Times,
) -> Result<()> {
    let mut sections = findings(space, answer, shared);
    if shared.verify {
        sections.push(Section::line("verify", "the certificate holds"));
    }
    let (read, search) = (times.read.as_secs_f64(), times.search.as_secs_f64());
    let kernel = space.core().kernel();
    sections.extend([
        Section::new("input", space.notes()),
        Section::new("note", space.warnings()),
        Section::line(
            "search",
            format!("{search:.3} s with {kernel}, after {read:.3} s of reading"),
        ),
    ]);
    print(|out| {
        for Section { label, lines } in &sections {
            for (index, line) in lines.iter().enumerate() {
                let label = if index == 0 { label } else { "" };
                writeln!(out, "{label:LABEL_WIDTH$}{}", printable(line))?;
            }
        }
        if let Some(drawing) = space.drawing(answer.path()) {
            writeln!(out)?;
            drawing.lines().try_for_each(|row| writeln!(out, "{}", printable(row)))?;
        }
        Ok(())
    })
}

fn findings<S: Space>(space: &S, answer: &Answer<S>, shared: &Shared) -> Vec<Section> {
    let mut sections = Vec::new();
    match (answer.outcome, shared.max_cost) {
        (Outcome::Found(cost), _) => sections.push(Section::line("cost", cost)),
        (Outcome::NoPath, None) => sections.push(Section::line("cost", "no path")),
        (Outcome::NoPath, Some(limit)) => {
            sections.push(Section::line("cost", format!("no path of cost {limit} or less")));
        }
        (Outcome::Done | Outcome::Limit, _) => {}
    }
    if let Some(path) = answer.path() {
        sections.push(Section::line("steps", path.steps()));
        sections.extend(space.describe(path));
    }
    if let Some(distances) = answer.distances() {
        let tally = |(count, farthest): (u64, u64), cost| (count + 1, farthest.max(cost));
        let summary = match S::Core::reached(distances).fold((0, 0), tally) {
            (0, _) => "nothing".into(),
            (count, farthest) => {
                format!("{count} of the {}, the farthest at cost {farthest}", S::STATES)
            }
        };
        sections.push(Section::line("reached", summary));
    }
    sections
}

/// A cost on a line of its own, -1 for no path.
pub(crate) fn write_cost(out: &mut dyn Write, cost: Option<u64>) -> io::Result<()> {
    match cost {
        Some(cost) => writeln!(out, "{cost}"),
        None => out.write_all(b"-1\n"),
    }
}

/// Writes to standard output, where `println!` would panic on a closed pipe or a full disk.
pub(crate) fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    Ok(Output::write_with("-", |out| Ok(write(out)?))?)
}
