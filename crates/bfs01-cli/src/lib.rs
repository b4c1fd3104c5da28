//! The `bfs01` command, as a function, so that the Python package can ship it too.
//!
//! A subcommand reads its input into a `Subject` and names the ends of the query. A `Job` does all
//! that the subcommands share: the flags, the search, the checks and the report.

mod answer;
mod args;
mod batch;
mod column;
mod explain;
mod failure;
mod flags;
mod graph;
mod grid;
mod job;
mod json;
#[cfg(unix)]
mod last_resort;
mod line;
mod outputs;
mod progress;
mod report;
mod section;
mod source;
mod stdout;
mod subject;
mod system;
mod template;
mod wording;

use std::ffi::OsString;

use clap::Parser;

use args::Cli;
use failure::Status;

/// Runs the command on `args`, the program's name first, and returns its exit status.
///
/// ```
/// assert_eq!(bfs01_cli::run(["bfs01", "line", "5", "17", "--quiet"]), 0);
/// ```
pub fn run(args: impl IntoIterator<Item = impl Into<OsString>>) -> u8 {
    let status = match Cli::try_parse_from(args.into_iter().map(Into::into)) {
        Ok(cli) => cli.command.run().unwrap_or_else(|failure| failure.tell()),
        // Help and the version arrive as errors too.
        Err(message) => match message.print() {
            Ok(()) if !message.use_stderr() => Status::Answered,
            _ => Status::BadInput,
        },
    };
    status as u8
}

/// As [`run`], for a process that does nothing else. On Unix it sets a handler for `SIGABRT`, so
/// that the process exits with 3 wherever memory runs out.
pub fn run_as_process(args: impl IntoIterator<Item = impl Into<OsString>>) -> u8 {
    #[cfg(unix)]
    last_resort::install();
    run(args)
}
