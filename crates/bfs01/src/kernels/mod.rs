//! How answers are computed. A kernel knows no query and no verb.

pub(crate) mod a_star;
pub(crate) mod backlinks;
pub(crate) mod bidirectional;
pub(crate) mod bits;
pub(crate) mod csr;
pub(crate) mod dial;
pub(crate) mod dilation;
pub(crate) mod flood;
pub(crate) mod heuristic;
pub(crate) mod jump_points;
pub(crate) mod kd_tree;
pub(crate) mod labels;
pub(crate) mod lattice;
pub(crate) mod scalar;
pub(crate) mod split_arcs;
pub(crate) mod steiner;
pub(crate) mod tally;
pub(crate) mod tiles;
mod trail;
