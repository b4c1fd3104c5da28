//! The flow that all subcommands share: check, search, verify, write, report.

use std::path::PathBuf;
use std::time::Instant;

use bfs01::{Claim, Path, Query};
use bfs01_io::{Output, Pairs};
use rayon::prelude::*;

use crate::answer::{Answer, Outcome, Times};
use crate::args::{PathKind, Shared};
use crate::failure::{Failure, Result, Status, say};
use crate::request::Request;
use crate::source::{self, InputArgs};
use crate::space::{Space, State};
use crate::verbs::Verbs;
use crate::{explain, json, progress, report};

/// One run of a subcommand.
pub(crate) struct Job<'a> {
    shared: &'a Shared,
    path_kind: PathKind,
    /// Opened at the start, so that a bad name does not waste a long search.
    outputs: Vec<(PathBuf, Output)>,
    writes_files: bool,
    /// An output file is standard output, which leaves no room for a report.
    stdout_taken: bool,
    max_unzipped: Option<u64>,
    started: Instant,
    times: Times,
}

impl<'a> Job<'a> {
    pub(crate) fn start(shared: &'a Shared, request: Request<'_>) -> Result<Self> {
        request.check(shared)?;
        let files = request.files(shared);
        let open = |&(_, file): &(_, &std::path::Path)| Ok((file.into(), Output::create(file)?));
        let shows_path = !shared.quiet || request.needs_path;
        let path_kind = if shows_path { shared.path } else { PathKind::None };
        Ok(Self {
            shared,
            path_kind,
            outputs: files.iter().map(open).collect::<Result<_>>()?,
            writes_files: !files.is_empty(),
            stdout_taken: files.iter().any(|(_, file)| Output::is_stdout(file)),
            max_unzipped: request.input.and_then(InputArgs::max_unzipped),
            started: Instant::now(),
            times: Times::default(),
        })
    }

    pub(crate) fn has_pairs(&self) -> bool {
        self.shared.pairs.is_some()
    }

    /// Prints a cost for each line of `--pairs`.
    pub(crate) fn answer_pairs(&self, space: &impl Space) -> Result<Status> {
        let file = self.shared.pairs.as_deref().expect("has_pairs was asked first");
        let file = source::read(file, self.max_unzipped, Pairs::read)?;
        warn(space.warnings().iter().chain(file.warnings()));
        let pairs = file.resolve_apart(|from| space.parse_source(from), |to| space.parse(to))?;
        let (core, options) = (space.core(), self.options());
        let costs = progress::busy("searching", || core.costs(&pairs, &options))?;
        if self.shared.verify {
            let verify = |(&(from, to), &cost)| {
                core.verify(&options.clone().source(from).target(to), Claim::Cost(cost))
            };
            progress::busy("verifying", || pairs.par_iter().zip(&costs).try_for_each(verify))?;
        }
        report::print(|out| costs.iter().try_for_each(|&cost| report::write_cost(out, cost)))?;
        Ok(Status::Answered)
    }

    /// Explains, searches, verifies and writes `--distances`, as the flags ask.
    ///
    /// `sources` has a group for each `--from`, whose states share a starting cost.
    pub(crate) fn solve<S: Space>(
        &mut self,
        space: &S,
        sources: Vec<Vec<State<S>>>,
        targets: Vec<State<S>>,
    ) -> Result<Answer<S>> {
        self.times.read = self.started.elapsed();
        let has_target = !targets.is_empty();
        if !has_target && self.shared.quiet && !self.writes_files {
            return Err(Failure::usage("--quiet needs a target").with_hint("name one with --to"));
        }
        let mut answer = Answer {
            query: self.query(sources)?.targets(targets),
            outcome: Outcome::Limit,
            path: None,
            distances: None,
        };
        if !self.prints_report() {
            warn(space.warnings().iter());
        }
        if self.shared.explain {
            explain::print(space, &answer.query)?;
        }
        if let Err(error) = self.search(space, &mut answer, has_target) {
            let failure = Failure::from(error);
            if self.shared.json && failure.status() == Status::Limit {
                json::print(space, &answer, self.times)?;
            }
            return Err(failure);
        }
        if self.shared.verify {
            progress::busy("verifying", || answer.verify(space))?;
        }
        if let (Some(file), Some(distances)) = (&self.shared.distances, &answer.distances) {
            self.write(file, |out| space.write_distances(distances, file, out))?;
        }
        Ok(answer)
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

    /// Writes one of the files that the request named.
    pub(crate) fn write(
        &mut self,
        file: &std::path::Path,
        content: impl FnOnce(&mut Output) -> bfs01_io::Result<()>,
    ) -> Result<()> {
        let index = self.outputs.iter().position(|(opened, _)| opened == file);
        let (_, output) = self.outputs.remove(index.expect("the request names every output"));
        if Output::is_stdout(file) {
            return Ok(output.finish_with(content)?);
        }
        Ok(progress::busy("writing", || output.finish_with(content))?)
    }

    /// Prints the answer in the form that the flags ask for.
    pub(crate) fn report<S: Space>(&self, space: &S, answer: &Answer<S>) -> Result<Status> {
        if self.prints_report() {
            report::print_report(space, answer, self.shared, self.times)?;
        } else if self.shared.json {
            json::print(space, answer, self.times)?;
        } else if self.shared.quiet && answer.outcome != Outcome::Done {
            report::print(|out| report::write_cost(out, answer.cost()))?;
        }
        Ok(match answer.outcome {
            Outcome::Found(_) | Outcome::Done => Status::Answered,
            Outcome::NoPath => Status::NoPath,
            Outcome::Limit => Status::Limit,
        })
    }

    fn prints_report(&self) -> bool {
        !(self.shared.quiet || self.shared.json || self.stdout_taken)
    }

    /// A query without ends.
    fn options<T>(&self) -> Query<T> {
        self.shared.max_cost.into_iter().fold(Query::new(), Query::max_cost)
    }

    fn query<T>(&self, sources: Vec<Vec<T>>) -> Result<Query<T>> {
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
        let mut query = self.options();
        for (group, &cost) in
            sources.into_iter().zip(start_costs.iter().chain(std::iter::repeat(&0)))
        {
            query = group.into_iter().fold(query, |query, source| query.source_at(source, cost));
        }
        Ok(if self.path_kind == PathKind::Any { query.any_path() } else { query })
    }

    /// Leaves the outcome as it is if the search fails.
    fn search<S: Space>(
        &mut self,
        space: &S,
        answer: &mut Answer<S>,
        has_target: bool,
    ) -> bfs01::Result<()> {
        let (core, query) = (space.core(), &answer.query);
        if self.shared.distances.is_some() || !has_target {
            answer.distances = Some(self.timed(|| core.distances(query))?);
        }
        answer.outcome = if has_target {
            let cost = if self.path_kind == PathKind::None {
                self.timed(|| core.cost(query))?
            } else {
                answer.path = self.timed(|| core.path(query))?;
                answer.path.as_ref().map(Path::cost)
            };
            cost.map_or(Outcome::NoPath, Outcome::Found)
        } else {
            Outcome::Done
        };
        Ok(())
    }
}

fn warn<'a>(warnings: impl Iterator<Item = &'a String>) {
    warnings.for_each(|warning| say("note", warning));
}
