//! What is searched: each space holds its data, checks a query's ends, and picks its kernel.

pub(crate) mod board;
mod cell_verbs;
pub(crate) mod graph;
pub(crate) mod grid;
pub(crate) mod implicit;
#[cfg(test)]
mod tests;
pub(crate) mod wrap;
