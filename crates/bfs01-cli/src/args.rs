//! The subcommands, and the flags that they share.

use std::path::PathBuf;

use bfs01::Threads;
use bfs01_io::number;
use clap::builder::RangedU64ValueParser;
use clap::{CommandFactory, Parser, Subcommand, ValueEnum};

use crate::failure::{Result, Status};
use crate::{graph, grid, line, report};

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
    Line(line::Args),
    /// Search a map: text, a picture, a raster or a volume
    Grid(Box<grid::Args>),
    /// Search a network, from a file of edges
    Graph(graph::Args),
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
            Self::Line(args) => args.shared.on_threads(|| line::run(args)),
            Self::Grid(args) => args.shared.on_threads(|| grid::run(args)),
            Self::Graph(args) => args.shared.on_threads(|| graph::run(args)),
            Self::Completions { shell } => print_completions(*shell),
        }
    }
}

fn print_completions(shell: clap_complete::Shell) -> Result<Status> {
    // The generator panics on a write that fails, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "bfs01", &mut script);
    report::print(|out| out.write_all(&script))?;
    Ok(Status::Answered)
}

#[derive(clap::Args)]
pub(crate) struct Shared {
    /// Which cheapest path to build, where one is shown; any is faster, none fastest
    #[arg(long, value_name = "WHICH", default_value = "fewest-steps", help_heading = "Search")]
    pub path: PathKind,

    /// Count nothing dearer than K as reached
    #[arg(long, value_name = "K", help_heading = "Search")]
    #[arg(value_parser = number::unsigned, allow_negative_numbers = true)]
    pub max_cost: Option<u64>,

    /// A starting cost; once for each --from, in order
    #[arg(long, value_name = "K", help_heading = "Search")]
    #[arg(value_parser = number::unsigned, allow_negative_numbers = true)]
    pub start_cost: Vec<u64>,

    /// Answer one query a line (FROM TO) with one cost or -1 a line; - is standard input
    #[arg(long, value_name = "FILE", help_heading = "Search")]
    #[arg(conflicts_with_all = ["json", "start_cost", "distances", "explain"])]
    pub pairs: Option<PathBuf>,

    /// Check the answer by certificate
    #[arg(long, help_heading = "Search")]
    pub verify: bool,

    /// How many threads to use [default: all cores]
    #[arg(long, value_name = "N", help_heading = "Search")]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(..=Threads::MAX as u64))]
    pub threads: Option<usize>,

    /// Print the cost alone, or -1 if there is no path
    #[arg(short, long, conflicts_with = "json", help_heading = "Output")]
    pub quiet: bool,

    /// Print one JSON object
    #[arg(long, help_heading = "Output")]
    pub json: bool,

    /// Show the deque search step by step
    #[arg(long, conflicts_with = "json", help_heading = "Output")]
    pub explain: bool,

    /// Write every distance, -1 where unreached; needs no target
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    pub distances: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum PathKind {
    FewestSteps,
    Any,
    None,
}

impl Shared {
    fn on_threads(&self, work: impl FnOnce() -> Result<Status> + Send) -> Result<Status> {
        match self.threads {
            Some(count) => Threads::new(count)?.run(work),
            None => work(),
        }
    }
}
