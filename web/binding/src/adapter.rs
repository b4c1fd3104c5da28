//! The one adapter between the package, which knows a node by a number, and the library's [`Space`].

use std::rc::Rc;

use bfs01::{Board, Cell, Graph, GraphPayFor, Grid, Leg, Path, Space};

pub trait Adapter: Space<Node: Copy + Send + Sync> + Sync {
    /// The node that an end of a query names. The package has checked its range.
    fn end(&self, number: f64) -> Self::Node {
        self.node(number as u32)
    }

    fn number(&self, node: &Self::Node) -> u32 {
        self.id(node).expect("the space gave this node")
    }

    /// The position in the input of each edge of a path, in a space that has edges.
    fn edges_taken(&self, _: &Path<Self::Node>) -> Option<bfs01::Result<Vec<usize>>> {
        None
    }

    /// The legs of a path, where changes of line are paid for.
    fn legs_ridden(&self, _: &Path<Self::Node>) -> Option<Vec<Leg>> {
        None
    }
}

impl Adapter for Grid {}

impl Adapter for Graph {
    fn edges_taken(&self, path: &Path<u32>) -> Option<bfs01::Result<Vec<usize>>> {
        Some(self.edges_of(path))
    }

    fn legs_ridden(&self, path: &Path<u32>) -> Option<Vec<Leg>> {
        (self.pay_for() == GraphPayFor::Changes).then(|| self.legs(path))
    }
}

/// A bare cell, which stands for every layer, lies in one layer more.
impl Adapter for Board {
    fn end(&self, number: f64) -> Cell {
        board_cell([self.layers(), self.rows(), self.cols()], number)
    }
}

pub fn board_cell(shape: [usize; 3], number: f64) -> Cell {
    let [layers, rows, cols] = shape.map(|extent| extent as u64);
    let (line, col) = (number as u64 / cols, (number as u64 % cols) as usize);
    let (layer, row) = (line / rows, (line % rows) as usize);
    if layers == 1 || layer == layers {
        (row, col).into()
    } else {
        (layer as usize, row, col).into()
    }
}

/// Any space, so that one class has the verbs of all.
#[derive(Clone)]
pub enum AnySpace {
    Grid(Rc<Grid>),
    Board(Rc<Board>),
    Graph(Rc<Graph>),
}

/// Evaluates `$body` with `$space` as the [`Adapter`] inside an [`AnySpace`]. A closure would do,
/// if it could be generic.
macro_rules! with_adapter {
    ($any:expr, |$space:ident| $body:expr) => {
        match $any {
            AnySpace::Grid(shared) => with_adapter!(@one shared, $space, $body),
            AnySpace::Board(shared) => with_adapter!(@one shared, $space, $body),
            AnySpace::Graph(shared) => with_adapter!(@one shared, $space, $body),
        }
    };
    (@one $shared:ident, $space:ident, $body:expr) => {{
        let $space = &**$shared;
        $body
    }};
}
pub(crate) use with_adapter;
