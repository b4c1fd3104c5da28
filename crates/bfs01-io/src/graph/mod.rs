//! Graphs from files: edge lists and CSV tables, SNAP, Gephi, NetworkX, GraphML, DIMACS and
//! Matrix Market.
//!
//! ```
//! use bfs01::Query;
//! use bfs01_io::{Input, graph::GraphReader};
//!
//! let roads = "from,to,toll\nBern,Thun,yes\nThun,Spiez,no\n";
//! let network = GraphReader::new()
//!     .paid_if("toll=yes".parse()?)
//!     .read(Input::bytes("roads.csv", roads))?;
//! let query = Query::between(network.node("Bern")?, network.node("Spiez")?);
//! assert_eq!(network.graph().cost(&query)?, Some(1));
//! # Ok::<(), bfs01_io::Error>(())
//! ```

// A format's module reads the top of the file and says what the rows below look like: a `Schema`.
// `body` parses those rows on all threads, `names` numbers the nodes, and `network` builds the graph.
// Formats whose edges have named attributes hand them to `records` one by one instead.
mod body;
mod columns;
mod comments;
mod condition;
mod dimacs;
mod edges;
mod foreign;
mod graphml;
mod matrix_market;
mod names;
mod network;
mod networkx;
mod plain;
mod reader;
mod records;
mod schema;
mod table;
mod value;

pub use condition::Condition;
pub use names::canonical_name;
pub use network::Network;
pub use reader::{CostModel, GraphReader};
