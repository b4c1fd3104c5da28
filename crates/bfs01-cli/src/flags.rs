//! The flags that all subcommands share.

use std::path::PathBuf;

use bfs01::Threads;
use bfs01_io::number;
use clap::ValueEnum;
use clap::builder::RangedU64ValueParser;

use crate::failure::{Failure, Result};
use crate::outputs::{Named, extension};

#[derive(clap::Args)]
pub(crate) struct Shared {
    /// Which cheapest path to build, where one is shown; any can be sooner on a 0/1 grid with free cells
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

    /// List the paths that no other beats in both cost and steps (or --then), cheapest first
    ///
    /// With --max-cost K, the last is the shortest way that pays at most K.
    #[arg(long, conflicts_with_all = ["path", "pairs", "verify"], help_heading = "Search")]
    pub tradeoffs: bool,

    /// Check the answer by certificate
    #[arg(long, help_heading = "Search")]
    pub verify: bool,

    /// How many threads to use [default: all cores]
    #[arg(long, value_name = "N", help_heading = "Search")]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(..=Threads::MAX as u64))]
    pub threads: Option<usize>,

    /// Answer one query a line (FROM TO), or a Moving AI .scen; - is standard input
    ///
    /// Each gets a line with its cost or -1, or under --json an object with its path.
    #[arg(long, value_name = "FILE", help_heading = "Many queries")]
    #[arg(conflicts_with_all = ["start_cost", "distances", "explain"])]
    pub pairs: Option<PathBuf>,

    /// Answer each line of --pairs as it comes; a bad line gets an error object, and the run goes on
    #[arg(long, requires = "pairs", help_heading = "Many queries")]
    pub stream: bool,

    /// Print the cost alone, or -1 if there is no path
    #[arg(short, long, conflicts_with = "json", help_heading = "Output")]
    pub quiet: bool,

    /// Print one JSON object, or one for each line of --pairs
    #[arg(long, help_heading = "Output")]
    pub json: bool,

    /// Show the deque search step by step
    #[arg(long, conflicts_with = "json", help_heading = "Output")]
    pub explain: bool,

    /// Write every distance, -1 where unreached; needs no target
    #[arg(long, value_name = "FILE", help_heading = "Files out")]
    pub distances: Option<PathBuf>,

    /// Write which source is nearest to each place, counting from 0; needs no target
    #[arg(long, value_name = "FILE", help_heading = "Files out")]
    pub nearest: Option<PathBuf>,

    /// Write the place before each on its cheapest path; needs no target
    #[arg(long, value_name = "FILE", help_heading = "Files out")]
    pub backlinks: Option<PathBuf>,

    /// Write all that lies on some cheapest walk
    #[arg(long, value_name = "FILE", help_heading = "Files out")]
    pub corridor: Option<PathBuf>,

    /// Widen --corridor to the walks that cost at most K more than the cheapest
    #[arg(long, value_name = "K", requires = "corridor", help_heading = "Files out")]
    #[arg(value_parser = number::unsigned, allow_negative_numbers = true)]
    pub slack: Option<u64>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum PathKind {
    FewestSteps,
    Any,
    None,
}

impl Shared {
    /// The files that hold a value for each node.
    pub(crate) fn column_files(&self) -> impl Iterator<Item = Named<'_>> {
        let files = [
            ("--distances", &self.distances),
            ("--corridor", &self.corridor),
            ("--nearest", &self.nearest),
            ("--backlinks", &self.backlinks),
        ];
        files.into_iter().filter_map(|(flag, file)| Some((flag, file.as_deref()?)))
    }

    /// Fails unless each of those has one of the `allowed` extensions.
    pub(crate) fn check_extensions(&self, allowed: &[&'static str]) -> Result<()> {
        self.column_files().try_for_each(|file| extension(file, allowed).map(drop))
    }

    /// Whether something was asked for that has a meaning without a target.
    pub(crate) fn maps_all(&self) -> bool {
        self.distances.is_some() || self.nearest.is_some() || self.backlinks.is_some()
    }

    pub(crate) fn check_target(&self, has_target: bool) -> Result<()> {
        match self.needs_target().filter(|_| !has_target) {
            Some(flag) => {
                Err(Failure::usage(format!("{flag} needs a target"))
                    .with_hint("name one with --to"))
            }
            None => Ok(()),
        }
    }

    /// A flag that has no meaning without a target.
    pub(crate) fn needs_target(&self) -> Option<&'static str> {
        let flags = [("--corridor", self.corridor.is_some()), ("--tradeoffs", self.tradeoffs)];
        flags.into_iter().find_map(|(flag, given)| given.then_some(flag))
    }

    /// A flag that has standard output to itself.
    pub(crate) fn printer(&self) -> Option<&'static str> {
        let printers =
            [("--json", self.json), ("--quiet", self.quiet), ("--explain", self.explain)];
        printers.into_iter().find_map(|(flag, given)| given.then_some(flag))
    }
}
