//! The one adapter between a subcommand and the library's [`Space`].

use bfs01::{Claim, Move, Path, Query, Space, Verbs};
use bfs01_io::Output;
use serde::Serialize;

use crate::column::Column;
use crate::section::{Section, abridged};

/// A loaded input: something to search, and the words for what is found there.
pub(crate) trait Subject: Sync {
    type Node: Copy + Send + Sync;

    /// What the nodes are called, such as `cells`.
    const NODES: &'static str;

    /// What every verb is asked of.
    fn space(&self) -> impl Space<Node = Self::Node>;

    fn kernel(&self) -> &'static str;

    /// A batch needs a space that threads can share, which [`Self::space`] need not be.
    fn costs(
        &self,
        pairs: &[(Self::Node, Self::Node)],
        options: &Query<Self::Node>,
    ) -> bfs01::Result<Vec<Option<u64>>>;

    fn paths(
        &self,
        pairs: &[(Self::Node, Self::Node)],
        options: &Query<Self::Node>,
    ) -> bfs01::Result<Vec<Option<Path<Self::Node>>>>;

    fn distances(&self, query: &Query<Self::Node>) -> bfs01::Result<Column<Self::Node>> {
        self.space().distances(query).map(Column::Distances)
    }

    fn verify_distances(
        &self,
        query: &Query<Self::Node>,
        column: &Column<Self::Node>,
    ) -> bfs01::Result<()> {
        let verify = |distances| self.space().verify(query, Claim::Distances(distances));
        column.distances().map_or(Ok(()), verify)
    }

    /// Reads one end of a line of `--pairs`, and checks that a search can take it.
    fn parse(&self, text: &str) -> bfs01_io::Result<Self::Node>;

    /// As `parse`, for the end where the search starts.
    fn parse_source(&self, text: &str) -> bfs01_io::Result<Self::Node> {
        self.parse(text)
    }

    /// What the search's own states are made of, where several share one label.
    fn state_parts(&self) -> Option<&'static str> {
        None
    }

    /// A node for people. It is made safe for the terminal later.
    fn label(&self, node: Self::Node) -> String;

    fn json(&self, node: Self::Node) -> impl Serialize;

    /// Writes a column over the ids of `space`, in the format that the name of `file` asks for.
    fn write(
        &self,
        space: &impl Space<Node = Self::Node>,
        column: &Column<Self::Node>,
        file: &std::path::Path,
        out: &mut Output,
    ) -> bfs01_io::Result<()>;

    /// Completes a file that [`Self::write`] filled, now that it is in its place.
    fn finish(&self, _file: &std::path::Path) -> bfs01_io::Result<()> {
        Ok(())
    }

    /// How the input was read.
    fn notes(&self) -> Vec<String>;

    /// Guesses made in reading. Where there is no report, they go to standard error.
    fn warnings(&self) -> Vec<String> {
        Vec::new()
    }

    /// The rows of the report that follow the route.
    fn describe(&self, path: &Path<Self::Node>) -> Vec<Section>;

    /// The keys that a cost model adds to the JSON object.
    fn json_extras<'a>(&'a self, _path: Option<&'a Path<Self::Node>>) -> impl Serialize {}

    /// A picture in text, for the end of the report.
    fn drawing(&self, _path: &Path<Self::Node>) -> Option<String> {
        None
    }

    /// The nodes of a path, on one line.
    fn route(&self, path: &Path<Self::Node>) -> Section {
        let nodes = path.nodes();
        Section::line("path", abridged(nodes.len(), |index| self.label(nodes[index])).join(" > "))
    }

    /// The paid moves of a path, one a line.
    fn paid_moves(&self, path: &Path<Self::Node>) -> Section {
        let line = |paid: Move<'_, Self::Node>| {
            let (from, to) = (self.label(*paid.from()), self.label(*paid.to()));
            format!("{from} > {to} costs {}", paid.cost())
        };
        Section::list("paid", path.paid().map(line))
    }
}
