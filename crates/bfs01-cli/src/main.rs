//! The `bfs01` command.

use std::process::ExitCode;

fn main() -> ExitCode {
    bfs01_cli::run_as_process(std::env::args_os()).into()
}
