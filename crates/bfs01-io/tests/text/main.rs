//! The shared layer and the graph readers, through the public interface.

#![allow(deprecated, reason = "`Audience` has to keep working")]

mod cost_models;
mod formats;
mod input;
mod large_files;
mod numbers;
mod output;
mod pairs;
mod support;
mod tables;
