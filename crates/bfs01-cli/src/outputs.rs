//! The files that a run writes.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use bfs01_io::{Input, Output};

use crate::failure::{Failure, Result};
use crate::progress;

/// A file, and the flag that names it.
pub(crate) type Named<'a> = (&'static str, &'a Path);

/// Opened at the start, so that a bad name does not waste a long search.
pub(crate) struct Outputs<'a>(Vec<(Named<'a>, Option<Output>)>);

impl<'a> Outputs<'a> {
    /// Refuses two flags that would use one file. `printer` is a flag that uses standard output.
    pub(crate) fn open(files: Vec<Named<'a>>, printer: Option<&'static str>) -> Result<Self> {
        let mut taken = Vec::from_iter(printer.map(|flag| (flag, identity(Path::new("-")))));
        for &(flag, file) in &files {
            let place = identity(file);
            if let Some((other, _)) = taken.iter().find(|(_, taken)| *taken == place) {
                return Err(shared_file((flag, file), other));
            }
            taken.push((flag, place));
        }
        let open = |named: Named<'a>| Ok((named, Some(Output::create(named.1)?)));
        files.into_iter().map(open).collect::<Result<_>>().map(Self)
    }

    /// Refuses to go on if an output would replace `input`.
    pub(crate) fn spare(&self, input: &Input) -> Result<()> {
        let replaces = |(_, file): &Named<'_>| !Output::is_stdout(file) && input.is_stored_at(file);
        self.files().find(replaces).map_or(Ok(()), |named| Err(shared_file(named, "the input")))
    }

    pub(crate) fn files(&self) -> impl Iterator<Item = Named<'a>> {
        self.0.iter().map(|(named, _)| *named)
    }

    /// Fills one of the files, whole or not at all.
    pub(crate) fn write(
        &mut self,
        file: &Path,
        content: impl FnOnce(&mut Output) -> bfs01_io::Result<()>,
    ) -> Result<()> {
        let opened = self.0.iter_mut().find(|((_, opened), _)| *opened == file);
        let output = opened.and_then(|(_, output)| output.take()).expect("each is written once");
        if Output::is_stdout(file) {
            return Ok(output.finish_with(content)?);
        }
        Ok(progress::busy("writing", || output.finish_with(content))?)
    }
}

/// The extension of a file, which must be one of `allowed`. A name without one, such as a pipe's,
/// means the first, and `.txt` means `.csv`.
pub(crate) fn extension((flag, file): Named<'_>, allowed: &[&'static str]) -> Result<&'static str> {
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

fn shared_file((flag, file): Named<'_>, other: &str) -> Failure {
    Failure::usage(format!("{flag} and {other} would both use '{}'", file.display()))
        .with_hint(format!("give {flag} a file of its own"))
}

/// Equal for two names of one file, whether it exists yet or not.
fn identity(file: &Path) -> PathBuf {
    if Output::is_stdout(file) { "-".into() } else { Output::destination(file) }
}
