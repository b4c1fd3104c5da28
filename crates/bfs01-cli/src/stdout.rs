//! Standard output.

use std::io::{self, Write};

use bfs01_io::Output;

use crate::failure::Result;

/// Writes to standard output, where `println!` would panic on a closed pipe or a full disk.
pub(crate) fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    Ok(Output::write_with("-", |out| Ok(write(out)?))?)
}

/// A cost that ends its line, -1 for no path.
pub(crate) fn write_cost(out: &mut dyn Write, cost: Option<u64>) -> io::Result<()> {
    match cost {
        Some(cost) => writeln!(out, "{cost}"),
        None => out.write_all(b"-1\n"),
    }
}
