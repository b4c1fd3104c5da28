//! Implicit spaces, grids and the examples, through the public interface.

mod examples;
mod grids;
mod implicit;
mod implicit_properties;
