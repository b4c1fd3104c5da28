//! Readers and writers of maps and graphs for [`bfs01`].
//!
//! Every reader takes an [`Input`] (a file, standard input or bytes, gzipped or not), recognises
//! the format by its content, and fails with an [`Error`] that names the place and the cause.
//! Writers take any [`std::io::Write`]; an [`Output`] is one that appears whole or not at all.

mod audience;
mod error;
mod escape;
pub mod graph;
mod input;
pub mod map;
mod memory;
mod message;
pub mod number;
mod output;
mod pairs;
mod scale;
mod text;

#[allow(deprecated)]
pub use audience::Audience;
pub use error::{Error, ErrorKind, Result};
pub use escape::{csv_field, printable};
pub use input::{Input, Progress};
pub use message::{Message, Setting};
pub use output::Output;
pub use pairs::{PairStream, Pairs, read_ends};
pub use scale::Scale;
