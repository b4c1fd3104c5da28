//! Cheapest paths where a move is free or costs one: 0-1 BFS.
//!
//! How few walls must be broken, edges reversed, lines changed, turns made? Every space answers
//! such questions with the same [`Verbs`], of which the first are `cost`, `path` and `distances`.
//!
//! | Space | Given as | For |
//! |---|---|---|
//! | [`search`], [`Hashed`], [`Indexed`], [`Line`] | a closure from a state to its moves | puzzles, planners |
//! | [`Grid`] | a 2-D or 3-D array of costs | maps, images, rasters, volumes |
//! | [`Board`] | the steps that may be made on a grid | games, routing with keys or headings |
//! | [`Graph`] | a list of edges | networks |
//! | a type of your own | an implementation of [`Space`] | data that you already hold |
//!
//! ```
//! use bfs01::{Graph, Grid, Query};
//!
//! // From 5 to 17, where doubling is free and a step of one costs 1.
//! let moves = |&n: &u8| [(n.saturating_mul(2), 0), (n.saturating_sub(1), 1), (n.saturating_add(1), 1)];
//! let path = bfs01::search(5, moves, |&n| n == 17)?.unwrap();
//! assert_eq!((path.cost(), path.steps()), (2, 4));
//!
//! let grid = Grid::new(&[2, 3], &[0u8, 1, 0, 0, 1, 0])?;
//! assert_eq!(grid.cost(&Query::between((0, 0), (1, 2)))?, Some(1));
//!
//! let graph = Graph::new(3, [(0, 1, 0), (1, 2, 0), (0, 2, 1)])?;
//! assert_eq!(graph.distances(&Query::new().source(0))?.get(2), Some(0));
//! # Ok::<(), bfs01::Error>(())
//! ```
//!
//! A cost is any `u32`, and totals are exact. Costs of 0 and 1 take the tuned kernels. A [`Path`] is
//! the cheapest, and among the cheapest has the fewest steps. A [`Query`] may have several sources
//! and targets. No path is `Ok(None)`; a search that gave up is an [`Error`].

mod distances;
mod ends;
mod error;
mod few;
mod geometry;
mod kernels;
mod mask;
mod memory;
mod options;
mod path;
mod pool;
mod problem;
mod query;
mod regions;
mod row_value;
mod space;
mod spaces;
mod threads;
mod verbs;

pub use distances::{Distances, Values};
pub use error::{Error, Result};
pub use mask::Mask;
pub use path::{Move, Path};
pub use problem::Problem;
pub use query::Query;
pub use regions::Regions;
pub use row_value::RowValue;
pub use space::{Scratch, Space};
pub use spaces::board::{Board, BoardBuilder, Step};
pub use spaces::graph::{Graph, GraphBuilder, GraphIndex, GraphPayFor, Leg};
pub use spaces::grid::{
    Arrow, Cell, CellValue, Connection, Grid, GridBuilder, GridPayFor, Hex, Measure,
};
pub use spaces::implicit::{
    Fallible, Guided, Hashed, Indexed, Line, Moves, Op, Outcome, StateDistances, search,
};
pub use spaces::wrap::Wrap;
pub use threads::Threads;
pub use verbs::{Claim, Event, Place, Reach, Tree, Verbs};
