//! The verbs, implicit spaces, grids, boards and the examples, through the public interface.

mod boards;
mod cancellation;
mod examples;
mod grids;
mod implicit;
mod implicit_properties;
mod memory;
mod presets;
mod verbs;
