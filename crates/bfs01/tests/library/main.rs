//! The verbs, implicit spaces, grids and the examples, through the public interface.

mod cancellation;
mod examples;
mod grids;
mod implicit;
mod implicit_properties;
mod memory;
mod verbs;
