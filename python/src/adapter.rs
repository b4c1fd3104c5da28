//! The one adapter between the package, which knows a node by a number, and the library's [`Space`].

use std::sync::Arc;

use bfs01::{Board, Cell, Graph, Grid, Line, Space};

pub trait Adapter: Sync {
    type Node: Copy + Send + Sync;

    /// What every verb is asked of.
    fn space(&self) -> impl Space<Node = Self::Node>;
    /// A number out of range gives a node out of range, which the library then refuses.
    fn node_at(&self, number: i64) -> Self::Node;
    fn number_of(&self, node: Self::Node) -> i64;
    /// About how many cells or arcs a search of everything touches.
    fn size(&self) -> usize;
}

/// Any space, so that one Python class has the verbs of all.
#[derive(Clone)]
pub enum AnySpace {
    Grid(Arc<Grid>),
    Board(Arc<Board>),
    Graph(Arc<Graph>),
    Line(Arc<Line>),
}

/// Evaluates `$body` with `$adapter` as the [`Adapter`] inside an [`AnySpace`]. A closure would
/// do, if it could be generic. A batch is asked of the adapter itself, which threads can share.
macro_rules! with_adapter {
    ($any:expr, |$adapter:ident| $body:expr) => {
        match $any {
            AnySpace::Grid($adapter) => $body,
            AnySpace::Board($adapter) => $body,
            AnySpace::Graph($adapter) => $body,
            AnySpace::Line($adapter) => $body,
        }
    };
}
pub(crate) use with_adapter;

/// Cells are numbered in row-major order.
impl Adapter for Grid {
    type Node = Cell;

    fn space(&self) -> impl Space<Node = Cell> {
        self
    }

    fn node_at(&self, number: i64) -> Cell {
        self.cell(number as usize)
    }

    fn number_of(&self, cell: Cell) -> i64 {
        self.index(cell).expect("the grid gave this cell") as i64
    }

    fn size(&self) -> usize {
        self.len()
    }
}

/// As a grid's. A bare cell, which stands for every layer, lies in one layer more.
impl Adapter for Board {
    type Node = Cell;

    fn space(&self) -> impl Space<Node = Cell> {
        self
    }

    fn node_at(&self, number: i64) -> Cell {
        match (number as usize).checked_sub(self.len()) {
            Some(bare) => Cell::from((bare / self.cols(), bare % self.cols())),
            None => self.cell(number as usize),
        }
    }

    fn number_of(&self, cell: Cell) -> i64 {
        self.index(cell).expect("the board gave this cell") as i64
    }

    fn size(&self) -> usize {
        self.len()
    }
}

impl Adapter for Graph {
    type Node = u32;

    fn space(&self) -> impl Space<Node = u32> {
        self
    }

    fn node_at(&self, number: i64) -> u32 {
        number.try_into().unwrap_or(u32::MAX)
    }

    fn number_of(&self, node: u32) -> i64 {
        node.into()
    }

    fn size(&self) -> usize {
        self.len() + self.edge_count()
    }
}

impl Adapter for Line {
    type Node = i64;

    fn space(&self) -> impl Space<Node = i64> {
        Line::space(self)
    }

    fn node_at(&self, number: i64) -> i64 {
        number
    }

    fn number_of(&self, node: i64) -> i64 {
        node
    }

    fn size(&self) -> usize {
        self.range().end().abs_diff(*self.range().start()).try_into().unwrap_or(usize::MAX)
    }
}
