//! The shared layer and the graph readers, through the public interface.

mod cost_models;
mod formats;
mod input;
mod large_files;
mod numbers;
mod output;
mod pairs;
mod support;
mod tables;
