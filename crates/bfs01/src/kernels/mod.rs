//! How answers are computed. A kernel knows no query and no verb.

pub(crate) mod a_star;
pub(crate) mod bidirectional;
pub(crate) mod bits;
pub(crate) mod csr;
pub(crate) mod dial;
pub(crate) mod flood;
pub(crate) mod lattice;
pub(crate) mod scalar;
pub(crate) mod split_arcs;
pub(crate) mod tally;
pub(crate) mod tiles;
mod trail;
