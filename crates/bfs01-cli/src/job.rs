//! The flow that all subcommands share: check, search, verify, write, report.

use std::path::Path;
use std::time::Instant;

use bfs01::{Claim, Mask, Query, Regions, Space, Verbs};
use bfs01_io::Output;

use crate::answer::{Answer, Outcome, Times};
use crate::batch::Batch;
use crate::column::Column;
use crate::failure::{Failure, Result, Status, say};
use crate::flags::{PathKind, Shared};
use crate::outputs::{Named, Outputs};
use crate::source::{self, InputArgs, is_stdin};
use crate::stdout::{print, write_cost};
use crate::subject::Subject;
use crate::{explain, json, progress, report};

/// What a subcommand's own flags ask for.
#[derive(Default)]
pub(crate) struct Request<'a> {
    pub input: Option<&'a InputArgs>,
    /// Whether the command line names a source or a target.
    pub names_ends: bool,
    /// Files that show the path.
    pub path_files: Vec<Named<'a>>,
    pub other_files: Vec<Named<'a>>,
    pub or_closest: bool,
}

/// What one `--from` or `--to` stands for.
pub(crate) enum End<N> {
    Node(N),
    Nodes(Vec<N>),
    Mask(Mask),
    Regions(Regions),
}

/// One run of a subcommand.
pub(crate) struct Job<'a> {
    shared: &'a Shared,
    path_kind: PathKind,
    or_closest: bool,
    pub outputs: Outputs<'a>,
    input: Option<&'a InputArgs>,
    started: Instant,
    times: Times,
}

impl<'a> Job<'a> {
    /// Refuses flags that cannot all be honoured, before any work is done.
    pub(crate) fn start(shared: &'a Shared, request: Request<'a>) -> Result<Self> {
        let own_files = request.path_files.iter().chain(&request.other_files).copied();
        let files = Vec::from_iter(shared.column_files().chain(own_files));
        if let Some(pairs) = &shared.pairs {
            check_pairs(pairs, &request, &files)?;
        }
        let shows_path = !shared.quiet || !request.path_files.is_empty() || request.or_closest;
        let path_kind = if shows_path { shared.path } else { PathKind::None };
        let outputs = Outputs::open(files, shared.printer())?;
        if let Some(input) = request.input {
            outputs.spare(&source::open(input.file()))?;
        }
        let (started, times) = (Instant::now(), Times::default());
        let Request { input, or_closest, .. } = request;
        Ok(Self { shared, path_kind, or_closest, outputs, input, started, times })
    }

    /// Answers each line of `--pairs`.
    pub(crate) fn answer_pairs(&self, subject: &impl Subject, file: &Path) -> Result<Status> {
        let batch = Batch {
            subject,
            shared: self.shared,
            options: self.options(),
            builds_paths: self.shared.json && self.path_kind != PathKind::None,
            or_closest: self.or_closest,
        };
        subject.warnings().iter().for_each(|warning| say("note", warning));
        match self.shared.stream {
            true => batch.answer_stream(file)?,
            false => batch.answer_file(file, self.input.and_then(InputArgs::max_unzipped))?,
        }
        Ok(Status::Answered)
    }

    /// Explains, searches, verifies and writes the columns, as the flags ask.
    pub(crate) fn solve<S: Subject>(
        &mut self,
        subject: &S,
        sources: &[End<S::Node>],
        targets: &[End<S::Node>],
    ) -> Result<Answer<S::Node>> {
        self.times.read = self.started.elapsed();
        let (shared, has_target) = (self.shared, !targets.is_empty());
        if !has_target && shared.quiet && self.outputs.files().next().is_none() {
            return Err(Failure::usage("--quiet needs a target").with_hint("name one with --to"));
        }
        let query = &self.query(sources, targets)?;
        if !self.prints_report() {
            subject.warnings().iter().for_each(|warning| say("note", warning));
        }
        if shared.explain {
            explain::print(subject, query)?;
        }
        let mut answer = Answer::new(self.or_closest);
        if let Err(error) = self.search(subject, query, &mut answer, has_target) {
            let failure = Failure::from(error);
            if shared.json && failure.status() == Status::Limit {
                json::print(subject, &answer, self.times)?;
            }
            return Err(failure);
        }
        if shared.verify {
            progress::busy("verifying", || verify(subject, query, &answer))?;
        }

        let space = &subject.space();
        if let (Some(file), Some(distances)) = (&shared.distances, &answer.distances) {
            self.write_column(subject, space, distances, file)?;
        }
        if let Some(file) = &shared.corridor {
            let slack = shared.slack.unwrap_or(0);
            let corridor =
                self.timed(|| space.corridor_with_slack(query, slack))?.unwrap_or_default();
            self.write_column(subject, space, &Column::Corridor(corridor), file)?;
        }
        if let Some(file) = &shared.nearest {
            let options = self.options();
            let nearest = self.timed(|| match sources {
                [End::Regions(regions)] => space.nearest_region(regions, &options),
                _ => space.nearest(query),
            })?;
            self.write_column(subject, space, &Column::Nearest(nearest), file)?;
        }
        if let Some(file) = &shared.backlinks {
            let (distances, links, _) = self.timed(|| space.tree(query))?.into_parts();
            self.write_column(subject, space, &Column::Backlinks(links, distances), file)?;
        }
        Ok(answer)
    }

    /// Prints the answer in the form that the flags ask for.
    pub(crate) fn report<S: Subject>(
        &self,
        subject: &S,
        answer: &Answer<S::Node>,
    ) -> Result<Status> {
        if self.prints_report() {
            report::print(subject, answer, self.shared, self.times)?;
        } else if self.shared.json {
            json::print(subject, answer, self.times)?;
        } else if let (true, Some(paths @ [_, ..])) =
            (self.shared.quiet, answer.tradeoffs.as_deref())
        {
            let line =
                |path: &bfs01::Path<_>| (path.cost(), path.length().unwrap_or(path.steps() as f64));
            print(|out| {
                paths.iter().map(line).try_for_each(|(cost, by)| writeln!(out, "{cost} {by}"))
            })?;
        } else if self.shared.quiet && answer.outcome != Outcome::Done {
            print(|out| write_cost(out, answer.cost()))?;
        }
        if !self.prints_report() && !self.shared.json {
            answer.caveat().into_iter().for_each(|caveat| say("note", caveat));
        }
        Ok(match answer.outcome {
            Outcome::Found(_) | Outcome::Done => Status::Answered,
            Outcome::NoPath => Status::NoPath,
            Outcome::Limit => Status::Limit,
        })
    }

    /// An output file that is standard output leaves no room for a report.
    fn prints_report(&self) -> bool {
        let stdout_taken = self.outputs.files().any(|(_, file)| Output::is_stdout(file));
        !(self.shared.quiet || self.shared.json || stdout_taken)
    }

    /// A query without ends.
    pub(crate) fn options<N>(&self) -> Query<N> {
        let query = self.shared.max_cost.into_iter().fold(Query::new(), Query::max_cost);
        let query = if self.or_closest { query.or_closest() } else { query };
        if self.path_kind == PathKind::Any { query.any_path() } else { query }
    }

    fn query<N: Copy>(&self, sources: &[End<N>], targets: &[End<N>]) -> Result<Query<N>> {
        let start_costs = &self.shared.start_cost;
        if !start_costs.is_empty() && start_costs.len() != sources.len() {
            let (costs, sources) = (start_costs.len(), sources.len());
            let cause = format!(
                "the starting costs ({costs}) and the sources ({sources}) differ in number"
            );
            return Err(
                Failure::usage(cause).with_hint("give --start-cost once for each --from, in order")
            );
        }
        let sources = sources.iter().zip(start_costs.iter().chain(std::iter::repeat(&0)));
        let query = sources.fold(self.options(), |query, (end, &cost)| match end {
            End::Node(node) => query.source_at(*node, cost),
            End::Nodes(all) => all.iter().fold(query, |query, &node| query.source_at(node, cost)),
            End::Mask(mask) => query.source_mask_at(mask.clone(), cost),
            End::Regions(regions) => query.source_regions(regions),
        });
        Ok(targets.iter().fold(query, |query, end| match end {
            End::Node(node) => query.target(*node),
            End::Nodes(all) => query.targets(all.iter().copied()),
            End::Mask(mask) => query.target_mask(mask.clone()),
            End::Regions(regions) => query.target_mask(regions.mask().clone()),
        }))
    }

    /// Leaves the outcome as it is if the search fails.
    fn search<S: Subject>(
        &mut self,
        subject: &S,
        query: &Query<S::Node>,
        answer: &mut Answer<S::Node>,
        has_target: bool,
    ) -> bfs01::Result<()> {
        if self.shared.distances.is_some() || !has_target {
            answer.distances = Some(self.timed(|| subject.distances(query))?);
        }
        answer.outcome = if has_target {
            let cost = if self.shared.tradeoffs {
                let paths =
                    answer.tradeoffs.insert(self.timed(|| subject.space().tradeoffs(query))?);
                answer.path = paths.first().cloned();
                paths.first().map(bfs01::Path::cost)
            } else if self.path_kind == PathKind::None {
                self.timed(|| subject.space().cost(query))?
            } else {
                answer.path = self.timed(|| subject.space().path(query))?;
                answer.path.as_ref().map(bfs01::Path::cost)
            };
            cost.map_or(Outcome::NoPath, Outcome::Found)
        } else {
            Outcome::Done
        };
        Ok(())
    }

    /// Runs a search, and adds its time to the report's.
    pub(crate) fn timed<T>(&mut self, search: impl FnOnce() -> T) -> T {
        progress::busy("searching", || {
            let started = Instant::now();
            let result = search();
            self.times.search += started.elapsed();
            result
        })
    }

    pub(crate) fn write_column<S: Subject>(
        &mut self,
        subject: &S,
        space: &impl Space<Node = S::Node>,
        column: &Column<S::Node>,
        file: &Path,
    ) -> Result<()> {
        self.outputs.write(file, |out| subject.write(space, column, file, out))?;
        Ok(subject.finish(file)?)
    }
}

/// Checks every part of the answer by certificate.
fn verify<S: Subject>(
    subject: &S,
    query: &Query<S::Node>,
    answer: &Answer<S::Node>,
) -> bfs01::Result<()> {
    answer.distances.iter().try_for_each(|column| subject.verify_distances(query, column))?;
    match (answer.outcome, &answer.path) {
        (Outcome::Done, _) => Ok(()),
        (_, Some(path)) => subject.space().verify(query, Claim::Path(Some(path))),
        (_, None) => subject.space().verify(query, Claim::Cost(answer.cost())),
    }
}

fn check_pairs(pairs: &Path, request: &Request<'_>, files: &[Named<'_>]) -> Result<()> {
    let clash = |other| Failure::usage(format!("--pairs cannot be used with {other}"));
    if request.names_ends {
        return Err(
            clash("a source or a target").with_hint("each line of the pairs file names its own")
        );
    }
    if let Some((flag, _)) = files.first() {
        return Err(
            clash(flag).with_hint("--pairs prints its answers, and with --json their paths")
        );
    }
    if is_stdin(pairs) && request.input.is_some_and(|input| is_stdin(input.file())) {
        let cause = "the input and --pairs cannot both be standard input";
        return Err(Failure::usage(cause).with_hint("name a file for one of them"));
    }
    Ok(())
}
