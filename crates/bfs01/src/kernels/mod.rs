//! How answers are computed. A kernel knows no query and no verb.

pub(crate) mod bits;
pub(crate) mod csr;
pub(crate) mod flood;
pub(crate) mod scalar;
pub(crate) mod split_arcs;
