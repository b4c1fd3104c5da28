//! What a subcommand tells the shared flow about its input.

use bfs01::Path;
use bfs01_io::Output;
use serde::Serialize;

use crate::report::{self, Section};
use crate::verbs::Verbs;

pub(crate) type State<S> = <<S as Space>::Core as Verbs>::State;
pub(crate) type Distances<S> = <<S as Space>::Core as Verbs>::Distances;

/// A loaded input: something to search, and the words for what is found there.
pub(crate) trait Space: Sized {
    type Core: Verbs;

    /// What the states are called, such as `cells`.
    const STATES: &'static str;

    fn core(&self) -> &Self::Core;

    /// Reads one end of a line of `--pairs`, and checks that a search can take it.
    fn parse(&self, text: &str) -> bfs01_io::Result<State<Self>>;

    /// As `parse`, for the end where the search starts.
    fn parse_source(&self, text: &str) -> bfs01_io::Result<State<Self>> {
        self.parse(text)
    }

    /// What the search's own states are made of, where several share one label.
    fn state_parts(&self) -> Option<&'static str> {
        None
    }

    /// A state for people. It is made safe for the terminal later.
    fn label(&self, state: State<Self>) -> String;

    fn json(&self, state: State<Self>) -> impl Serialize;

    /// Writes `--distances` in the format that the name of `file` asks for.
    fn write_distances(
        &self,
        distances: &Distances<Self>,
        file: &std::path::Path,
        out: &mut Output,
    ) -> bfs01_io::Result<()>;

    /// How the input was read.
    fn notes(&self) -> Vec<String>;

    /// Guesses made in reading. Where there is no report, they go to standard error.
    fn warnings(&self) -> Vec<String> {
        Vec::new()
    }

    /// The rows of the report that tell of the path.
    fn describe(&self, path: &Path<State<Self>>) -> Vec<Section> {
        vec![report::route(self, path), report::paid_moves(self, path)]
    }

    /// The keys that a cost model adds to the JSON object.
    fn json_extras(&self, _path: Option<&Path<State<Self>>>) -> impl Serialize {}

    /// A picture in text, for the end of the report.
    fn drawing(&self, _path: Option<&Path<State<Self>>>) -> Option<String> {
        None
    }
}
