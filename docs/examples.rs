//! Runs the Rust examples of the manual as doctests.

#[doc = include_str!("../README.md")]
pub mod readme {}

#[doc = include_str!("library.md")]
pub mod library {}

#[doc = include_str!("boards.md")]
pub mod boards {}

#[doc = include_str!("graph-library.md")]
pub mod graph_library {}

#[doc = include_str!("routes.md")]
pub mod routes {}
