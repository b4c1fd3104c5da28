//! The short report for a person.

use bfs01::Path;
use bfs01_io::printable;

use crate::answer::{Answer, Outcome, Times};
use crate::failure::Result;
use crate::flags::Shared;
use crate::section::Section;
use crate::stdout;
use crate::subject::Subject;

const LABEL_WIDTH: usize = 8;
const MAX_DRAWINGS: usize = 20;

pub(crate) fn print<S: Subject>(
    subject: &S,
    answer: &Answer<S::Node>,
    shared: &Shared,
    times: Times,
) -> Result<()> {
    let mut sections = findings(subject, answer, shared);
    if shared.verify {
        sections.push(Section::line("verify", "the certificate holds"));
    }
    let (read, search) = (times.read.as_secs_f64(), times.search.as_secs_f64());
    let kernel = subject.kernel();
    sections.extend([
        Section::new("input", subject.notes()),
        Section::new("note", subject.warnings()),
        Section::line(
            "search",
            format!("{search:.3} s with {kernel}, after {read:.3} s of reading"),
        ),
    ]);
    stdout::print(|out| {
        for Section { label, lines } in &sections {
            for (index, line) in lines.iter().enumerate() {
                let label = if index == 0 { label } else { "" };
                writeln!(out, "{label:LABEL_WIDTH$}{}", printable(line))?;
            }
        }
        for path in answer.paths().iter().take(MAX_DRAWINGS) {
            let Some(drawing) = subject.drawing(path) else { break };
            writeln!(out)?;
            answer.tradeoffs.as_ref().map(|_| writeln!(out, "{}", measures(path))).transpose()?;
            drawing.lines().try_for_each(|row| writeln!(out, "{}", printable(row)))?;
        }
        Ok(())
    })
}

fn findings<S: Subject>(subject: &S, answer: &Answer<S::Node>, shared: &Shared) -> Vec<Section> {
    let mut sections = Vec::new();
    match (answer.outcome, shared.max_cost) {
        (Outcome::Found(cost), _) => sections.push(Section::line("cost", cost)),
        (Outcome::NoPath, None) => sections.push(Section::line("cost", "no path")),
        (Outcome::NoPath, Some(limit)) => {
            sections.push(Section::line("cost", format!("no path of cost {limit} or less")));
        }
        (Outcome::Done | Outcome::Limit, _) => {}
    }
    if let Some(Some(connection)) = &answer.connection {
        sections.push(Section::line("open", format!("{} of the cells", connection.mask().count())));
    }
    sections.push(Section::new("note", answer.caveat().map(String::from)));
    if let Some(paths @ [_, ..]) = answer.tradeoffs.as_deref() {
        let line = |path| format!("{}: {}", measures(path), subject.route(path).lines.concat());
        sections.push(Section::new("paths", paths.iter().map(line)));
    } else if let Some(path) = &answer.path {
        let length = Section::new("length", path.length().map(rounded));
        sections.extend([length, Section::line("steps", path.steps()), subject.route(path)]);
        sections.extend(subject.describe(path));
    }
    if let Some(distances) = &answer.distances {
        let summary = match distances.extent() {
            (0, _) => "nothing".into(),
            (count, farthest) => {
                format!("{count} of the {}, the farthest at cost {farthest}", S::NODES)
            }
        };
        sections.push(Section::line("reached", summary));
    }
    sections
}

/// One of the trade-offs in a few words.
fn measures<N>(path: &Path<N>) -> String {
    let length = path.length().map(|length| format!("length {}, ", rounded(length)));
    format!("cost {}, {}steps {}", path.cost(), length.unwrap_or_default(), path.steps())
}

/// To twelve digits, without the noise that a sum of fractions leaves in the last few.
fn rounded(length: f64) -> String {
    format!("{length:.11e}").parse().unwrap_or(length).to_string()
}
