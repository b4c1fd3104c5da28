//! Refuses flags that cannot all be honoured, before any work is done.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use bfs01_io::Output;

use crate::args::Shared;
use crate::failure::{Failure, Result};
use crate::source::{InputArgs, is_stdin};

/// What a subcommand's own flags ask for.
#[derive(Default)]
pub(crate) struct Request<'a> {
    pub input: Option<&'a InputArgs>,
    /// How many sources and targets the command line names.
    pub sources: usize,
    pub targets: usize,
    /// Each flag that writes a file, and the file if it was given. `--distances` is implied.
    pub outputs: &'a [(&'static str, Option<&'a Path>)],
    /// Whether one of those files shows the path.
    pub needs_path: bool,
}

impl<'a> Request<'a> {
    /// The files to write, each with its flag.
    pub(crate) fn files(&self, shared: &'a Shared) -> Vec<(&'static str, &'a Path)> {
        let distances = [("--distances", shared.distances.as_deref())];
        let all = distances.iter().chain(self.outputs);
        all.filter_map(|&(flag, file)| Some((flag, file?))).collect()
    }

    pub(crate) fn check(&self, shared: &'a Shared) -> Result<()> {
        if let Some(pairs) = &shared.pairs {
            self.check_pairs(shared, pairs)?;
        }
        self.check_files(shared)
    }

    fn check_pairs(&self, shared: &'a Shared, pairs: &Path) -> Result<()> {
        if self.sources + self.targets > 0 {
            return Err(clash("--pairs", "a source or a target")
                .with_hint("each line of the pairs file names its own"));
        }
        if let Some((flag, _)) = self.files(shared).first() {
            return Err(clash("--pairs", flag).with_hint("--pairs gives costs only"));
        }
        if is_stdin(pairs) && self.input.is_some_and(|input| is_stdin(input.file())) {
            let cause = "the input and --pairs cannot both be standard input";
            return Err(Failure::usage(cause).with_hint("name a file for one of them"));
        }
        Ok(())
    }

    fn check_files(&self, shared: &'a Shared) -> Result<()> {
        let input = self.input.map(InputArgs::file).filter(|file| !is_stdin(file));
        let mut taken = Vec::from_iter(input.map(|file| ("the input", identity(file))));
        let printers =
            [("--json", shared.json), ("--quiet", shared.quiet), ("--explain", shared.explain)];
        let printers = printers.into_iter().filter(|&(_, given)| given);
        taken.extend(printers.map(|(flag, _)| (flag, identity(Path::new("-")))));

        for (flag, file) in self.files(shared) {
            let place = identity(file);
            if let Some((other, _)) = taken.iter().find(|(_, taken)| *taken == place) {
                let file = file.display();
                return Err(Failure::usage(format!("{flag} and {other} would both use '{file}'"))
                    .with_hint(format!("give {flag} a file of its own")));
            }
            taken.push((flag, place));
        }
        Ok(())
    }
}

/// The extension of `file`, which must be one of `allowed`. A name without one, such as a pipe's,
/// means the first, and `.txt` means `.csv`.
pub(crate) fn extension(flag: &str, file: &Path, allowed: &[&'static str]) -> Result<&'static str> {
    let Some(given) = file.extension() else {
        return Ok(allowed[0]);
    };
    let given = if given.eq_ignore_ascii_case("txt") { OsStr::new("csv") } else { given };
    let known = allowed.iter().find(|known| given.eq_ignore_ascii_case(known));
    known.copied().ok_or_else(|| {
        Failure::usage(format!("{flag} cannot write '{}'", file.display()))
            .with_hint(format!("end the name in .{}", allowed.join(" or .")))
    })
}

fn clash(flag: &str, other: &str) -> Failure {
    Failure::usage(format!("{flag} cannot be used with {other}"))
}

/// Equal for two names of one file, whether it exists yet or not.
fn identity(file: &Path) -> PathBuf {
    if Output::is_stdout(file) {
        return "-".into();
    }
    let resolved = fs::canonicalize(file).or_else(|_| std::path::absolute(file));
    resolved.unwrap_or_else(|_| file.into())
}
