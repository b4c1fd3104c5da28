//! The subcommands.

use clap::{CommandFactory, Parser, Subcommand};

use crate::failure::{Result, Status};
use crate::system::on_threads;
use crate::{graph, grid, line, stdout, template};

const EXAMPLES: &str = "\
Examples:
  bfs01 line 5 17                                  fewest paid moves from 5 to 17
  bfs01 grid maze.txt                              fewest walls to break
  bfs01 graph roads.csv --from Bern --to Sion      cheapest route over an edge list
  bfs01 help grid                                  all about one subcommand

Exit status:
  0 an answer, 1 no path, 2 bad input or usage, 3 a limit reached, 4 --verify failed";

/// Cheapest paths where a move is free or costs one (0-1 BFS)
#[derive(Parser)]
#[command(name = "bfs01", bin_name = "bfs01", version, after_help = EXAMPLES, max_term_width = 100)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Search the whole numbers, with moves such as +1 and *2
    Line(Box<line::Args>),
    /// Search a map: text, a picture, a raster or a volume
    Grid(Box<grid::Args>),
    /// Search a network, from a file of edges
    Graph(Box<graph::Args>),
    /// Print a 0-1 BFS in one file, for an online judge
    #[command(after_help = template::EXAMPLE)]
    Template {
        /// The language to write in
        language: template::Language,
    },
    /// Print a script that completes bfs01's flags in a shell
    #[command(after_help = "Example:\n  source <(bfs01 completions bash)")]
    Completions {
        /// The shell to write for
        shell: clap_complete::Shell,
    },
}

impl Command {
    pub(crate) fn run(&self) -> Result<Status> {
        match self {
            Self::Line(args) => on_threads(args.shared.threads, || line::run(args)),
            Self::Grid(args) => on_threads(args.shared.threads, || grid::run(args)),
            Self::Graph(args) => on_threads(args.shared.threads, || graph::run(args)),
            Self::Template { language } => template::print(*language),
            Self::Completions { shell } => print_completions(*shell),
        }
    }
}

fn print_completions(shell: clap_complete::Shell) -> Result<Status> {
    // The generator panics on a write that fails, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "bfs01", &mut script);
    stdout::print(|out| out.write_all(&script))?;
    Ok(Status::Answered)
}
