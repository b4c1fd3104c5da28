//! `--pairs`: many queries on one input, all at once or as they come.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};

use bfs01::{Claim, Path, Query, Space, Verbs};
use bfs01_io::{Error, PairStream, Pairs};
use rayon::prelude::*;

use crate::failure::{Failure, Result, Status, say};
use crate::flags::Shared;
use crate::source::{self, is_stdin};
use crate::stdout::{print, write_cost};
use crate::subject::Subject;
use crate::{json, progress};

/// Paths are long, so only this many are held at a time.
const PATHS_AT_ONCE: usize = 1 << 14;

type Pair<S> = (<S as Subject>::Node, <S as Subject>::Node);

pub(crate) struct Batch<'a, S: Subject> {
    pub subject: &'a S,
    pub shared: &'a Shared,
    pub options: Query<S::Node>,
    pub builds_paths: bool,
    pub or_closest: bool,
}

/// The answer to each pair.
enum Found<N> {
    Costs(Vec<Option<u64>>),
    Paths(Vec<Option<Path<N>>>),
}

impl<S: Subject> Batch<'_, S> {
    /// A bad line stops the run before anything is printed.
    pub(crate) fn answer_file(
        &self,
        file: &std::path::Path,
        max_unzipped: Option<u64>,
    ) -> Result<()> {
        let subject = self.subject;
        let file = source::read(file, max_unzipped, Pairs::read)?;
        file.warnings().iter().for_each(|warning| say("note", warning));
        let pairs = (file.for_shape(&subject.space().shape()))
            .resolve_apart(|from| subject.parse_source(from), |to| subject.parse(to))?;
        for pairs in pairs.chunks(if self.builds_paths { PATHS_AT_ONCE } else { usize::MAX }) {
            let found = progress::busy("searching", || self.search(pairs))?;
            print(|out| self.write(pairs, &found, out))?;
        }
        Ok(())
    }

    pub(crate) fn answer_stream(&self, file: &std::path::Path) -> Result<()> {
        let in_file = |error: Error| error.in_file(source::open(file).name());
        let lines: Box<dyn BufRead> = match is_stdin(file) {
            true => Box::new(io::stdin().lock()),
            false => Box::new(BufReader::new(File::open(file).map_err(|e| in_file(e.into()))?)),
        };
        let subject = self.subject;
        let mut stream = PairStream::new(lines).for_shape(&subject.space().shape());
        let (source, target) =
            (|from: &str| subject.parse_source(from), |to: &str| subject.parse(to));
        while let Some(pair) = stream.next_pair(source, target).map_err(in_file)? {
            let found = pair.and_then(|pair| Ok((pair, self.search(&[pair])?)));
            match found.map_err(Failure::from) {
                Ok((pair, found)) => print(|out| self.write(&[pair], &found, out))?,
                Err(failure) if failure.status() == Status::Unverified => return Err(failure),
                Err(failure) => print(|out| json::write_failure(&failure, stream.line(), out))?,
            }
        }
        Ok(())
    }

    fn search(&self, pairs: &[Pair<S>]) -> bfs01::Result<Found<S::Node>> {
        let found = match self.builds_paths {
            true => Found::Paths(self.subject.paths(pairs, &self.options)?),
            false => Found::Costs(self.subject.costs(pairs, &self.options)?),
        };
        let verify = |(index, &(from, to)): (usize, &Pair<S>)| {
            let claim = match &found {
                Found::Costs(costs) => Claim::Cost(costs[index]),
                Found::Paths(paths) => Claim::Path(paths[index].as_ref()),
            };
            self.subject.space().verify(&self.options.clone().source(from).target(to), claim)
        };
        if self.shared.verify {
            pairs.par_iter().enumerate().try_for_each(verify)?;
        }
        Ok(found)
    }

    fn write(
        &self,
        pairs: &[Pair<S>],
        found: &Found<S::Node>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        pairs.iter().enumerate().try_for_each(|(index, &pair)| {
            let (cost, path) = match found {
                Found::Costs(costs) => (costs[index], None),
                Found::Paths(paths) => {
                    (paths[index].as_ref().map(Path::cost), paths[index].as_ref())
                }
            };
            match self.shared.json {
                true => json::write_pair(self.subject, pair, cost, path, self.or_closest, out),
                false => write_cost(out, cost),
            }
        })
    }
}
