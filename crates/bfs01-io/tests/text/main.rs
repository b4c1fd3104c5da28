//! The shared layer and the graph readers, through the public interface.

#![allow(deprecated, reason = "`Audience` has to keep working")]

mod cost_models;
mod encodings;
mod exports;
mod formats;
mod graphml;
mod input;
mod large_files;
mod networkx;
mod numbers;
mod output;
mod pairs;
mod support;
mod tables;
