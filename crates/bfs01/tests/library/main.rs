//! The verbs, implicit spaces, grids, boards and the examples, through the public interface.

mod boards;
mod cancellation;
mod examples;
mod grids;
mod heuristics;
mod implicit;
mod implicit_properties;
mod measures;
mod memory;
mod presets;
mod regions;
mod routes;
mod verbs;
