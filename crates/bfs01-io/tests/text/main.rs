//! The shared layer and the graph readers, through the public interface.

mod input;
mod numbers;
mod output;
mod pairs;
