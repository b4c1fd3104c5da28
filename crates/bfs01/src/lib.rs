#![doc = include_str!("../README.md")]

mod distances;
mod ends;
mod engine;
mod error;
mod graph;
mod grid;
mod implicit;
mod memory;
mod path;
mod pool;
mod query;
mod threads;
mod tight;
mod verify;

pub use distances::{Distances, Values};
pub use engine::{Event, Place};
pub use error::{Error, Result};
pub use graph::*;
pub use grid::{Cell, CellValue, Grid, GridBuilder, PayFor};
pub use implicit::{Fallible, Hashed, Indexed, Line, Moves, Op, Outcome, StateDistances, search};
pub use path::{Move, Path};
pub use query::Query;
pub use threads::Threads;
pub use verify::Claim;
