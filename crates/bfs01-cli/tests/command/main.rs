//! The command, run as its users run it.

mod batch;
mod flags;
mod graph;
mod graph_data;
mod grid;
mod line;
#[cfg(unix)]
mod manual;
#[cfg(target_os = "linux")]
mod memory;
mod outputs;
mod second_measure;
mod support;
#[cfg(target_os = "linux")]
mod system;
