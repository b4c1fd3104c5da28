//! `bfs01._core`: the library, as the Python package needs it.
//!
//! This layer converts and waits, and nothing else. The package has already checked the user's
//! input and turned each node into a number; `_core.pyi` lists what it may call.

mod adapter;
mod arrays;
mod board;
mod chunks;
mod errors;
mod events;
mod files;
mod georeference;
mod graph;
mod grid;
mod implicit;
mod interrupt;
mod line;
mod moves;
mod path;
mod picture;
mod query;
mod regions;
mod space;
mod threads;
mod tree;
mod wording;

use pyo3::prelude::*;

// A fork is safe because the lock in `threads` is only ever taken under the GIL.
#[pymodule(gil_used = true)]
mod _core {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        arrays::is_binary,
        board::Board,
        chunks::spread_labels,
        files::{
            canonical_name, read_graph, read_grid, read_regions, scale_note, write_array,
            write_bytes,
        },
        georeference::Georeference,
        graph::Graph,
        grid::Grid,
        implicit::{Implicit, Reach},
        line::Line,
        path::Path,
        picture::decode_png,
        query::Bits,
        regions::Regions,
        space::Space,
        threads::{forget_threads, get_threads, set_threads},
        tree::Tree,
    };

    #[pymodule_export]
    #[expect(non_upper_case_globals, reason = "Python's name for it")]
    const __version__: &str = env!("CARGO_PKG_VERSION");

    #[pyfunction]
    fn run_command(py: Python<'_>, args: Vec<OsString>) -> u8 {
        py.detach(|| bfs01_cli::run_as_process(args))
    }
}
