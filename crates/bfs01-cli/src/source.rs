//! The input file of a subcommand.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use bfs01_io::{Input, number};

use crate::failure::{Result, say};
use crate::progress;

#[derive(clap::Args)]
pub(crate) struct InputArgs {
    /// The file to read, gzipped or not [default: standard input]
    file: Option<PathBuf>,

    /// The most that gzip may expand to [default: 256 MiB, or 200 times its size if more]
    #[arg(long, value_name = "BYTES", value_parser = number::unsigned, help_heading = "Limits")]
    max_unzipped: Option<u64>,
}

impl InputArgs {
    pub(crate) fn file(&self) -> &Path {
        self.file.as_deref().unwrap_or(Path::new("-"))
    }

    pub(crate) fn read<T>(&self, reader: impl FnOnce(Input) -> bfs01_io::Result<T>) -> Result<T> {
        read(self.file(), self.max_unzipped, reader)
    }

    pub(crate) fn max_unzipped(&self) -> Option<u64> {
        self.max_unzipped
    }
}

pub(crate) fn is_stdin(file: &Path) -> bool {
    ["-", "/dev/stdin"].map(Path::new).contains(&file)
}

pub(crate) fn open(file: &Path) -> Input {
    if is_stdin(file) { Input::stdin() } else { Input::path(file) }
}

/// Hands `file` to `reader`, with a progress bar if that takes long.
pub(crate) fn read<T>(
    file: &Path,
    max_unzipped: Option<u64>,
    reader: impl FnOnce(Input) -> bfs01_io::Result<T>,
) -> Result<T> {
    let mut input = open(file);
    if let Some(bytes) = max_unzipped {
        input = input.max_unzipped(bytes);
    }
    if is_stdin(file) && io::stdin().is_terminal() {
        say("note", "reading standard input; end it with Ctrl-D");
        return Ok(reader(input)?);
    }
    Ok(progress::reading(input, reader)?)
}
