//! The short report for a person.

use bfs01_io::printable;

use crate::answer::{Answer, Outcome, Times};
use crate::failure::Result;
use crate::flags::Shared;
use crate::section::Section;
use crate::stdout;
use crate::subject::Subject;

const LABEL_WIDTH: usize = 8;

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
        if let Some(drawing) = answer.path.as_ref().and_then(|path| subject.drawing(path)) {
            writeln!(out)?;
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
    if let Some(path) = &answer.path {
        sections.extend([Section::line("steps", path.steps()), subject.route(path)]);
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
