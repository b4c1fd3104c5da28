//! The WebAssembly module under the npm package. It converts arguments and results, and no more.
//!
//! The TypeScript in `../lib` checks every argument and knows a node by a number. It describes the
//! objects that cross in `boundary.ts`. Results are copied out, so only a space needs freeing.

mod adapter;
mod arrays;
mod board;
mod failure;
mod graph;
mod grid;
mod query;
mod regions;
mod results;
mod space;
mod tree;
