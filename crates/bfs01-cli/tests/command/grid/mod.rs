//! `bfs01 grid`.

mod answers;
mod files;
mod presets;
mod public_data;
mod refusals;
mod regions;
mod routes;

use crate::support::{Ran, piped};

/// Runs `bfs01 grid` on a map whose rows are separated by slashes.
fn grid(map: &str, args: &str) -> Ran {
    piped(map.replace('/', "\n"), &format!("grid {args}"))
}
