//! Graphs through the public interface. Random graphs are tested beside the kernels.

mod errors;
mod known;
mod measures;
mod shapes;
