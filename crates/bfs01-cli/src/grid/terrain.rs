//! A map as the shared flow sees it: cells in, words and files out.

use bfs01::{Cell, Grid, GridPayFor, Move, Path, Query, Space};
use bfs01_io::map::{Array, ArrayFormat, Map};
use bfs01_io::{Error, Output, Result, number};
use serde::{Serialize, Serializer};

use super::drawing;
use crate::column::Column;
use crate::failure::say;
use crate::section::Section;
use crate::subject::Subject;
use crate::system::filled;
use crate::wording::worded;

const TURN_COST: &str = "pay for both cells and turns with --turn-cost 1 in its place";

pub(super) struct Terrain {
    pub map: Map,
    pub has_radius: bool,
    /// What there is to say of the masks and regions that were laid on the map.
    pub notes: Vec<String>,
    pub warnings: Vec<String>,
}

/// Reads `row,col` or `layer,row,col`, in brackets or not.
pub(super) fn parse_cell(text: &str) -> Result<Cell> {
    let coords = text.trim().trim_matches(['(', ')', '[', ']']).split(',');
    let coords: Option<Vec<usize>> =
        coords.map(|coord| number::unsigned(coord.trim()).ok()?.try_into().ok()).collect();
    let cell = coords.and_then(|coords| Cell::new(&coords).ok());
    cell.ok_or_else(|| {
        Error::new(format!(
            "'{text}' is not a cell: write ROW,COL or LAYER,ROW,COL, counting from 0"
        ))
    })
}

impl Terrain {
    pub fn new(map: Map, has_radius: bool) -> Self {
        let warnings = map.warning_messages().iter().map(worded).collect();
        Self { notes: map.notes().to_vec(), map, has_radius, warnings }
    }

    pub fn grid(&self) -> &Grid {
        self.map.grid()
    }

    /// Fails unless the cell is on the map.
    pub fn check(&self, cell: Cell) -> Result<Cell> {
        let grid = self.grid();
        let axes = if grid.shape().len() == 3 { "LAYER,ROW,COL" } else { "ROW,COL" };
        let hint =
            || format!("cells are {axes}, from {} to {}", grid.cell(0), grid.cell(grid.len() - 1));
        grid.index(cell).map(|_| cell).map_err(|error| Error::from(error).with_hint(hint()))
    }

    /// Fails unless a search can start at this cell of the map.
    pub fn check_source(&self, cell: Cell, hint: &str) -> Result<Cell> {
        let (fault, cure) = match (self.grid().value(cell), self.grid().pay_for()) {
            (None, _) if self.has_radius => {
                ("is blocked, or within --radius of a cell that is", "give a smaller radius")
            }
            (None, _) => ("is blocked", "change what the cell costs with --cost"),
            (Some(1..), GridPayFor::Turns) => {
                ("is not free, and --pay-for turns walks only free cells", TURN_COST)
            }
            _ => return Ok(cell),
        };
        Err(Error::new(format!("the start {cell} {fault}")).with_hint(format!("{hint}, or {cure}")))
    }

    /// Why there may be no path, where the map alone does not show it.
    pub fn hidden_barrier(&self) -> Option<String> {
        let grid = self.grid();
        let costs = |index| matches!(grid.value(grid.cell(index)), Some(1..));
        (grid.pay_for() == GridPayFor::Turns && (0..grid.len()).any(costs))
            .then(|| format!("--pay-for turns walks no cell that costs: {TURN_COST}"))
    }

    pub fn cell_at(&self, x: f64, y: f64) -> Result<Cell> {
        let georeference = self.map.georeference().ok_or_else(|| {
            Error::new("this map has no coordinates of its own")
                .with_hint("name cells with --from and --to")
        })?;
        georeference.cell_at(x, y).ok_or_else(|| {
            let corner = |index| georeference.center(self.grid().cell(index));
            let ((left, top), (right, bottom)) = (corner(0), corner(self.grid().len() - 1));
            Error::new(format!("the point {x},{y} is outside the map"))
                .with_hint(format!("its top left cell is at {left:.4},{top:.4} and its bottom right at {right:.4},{bottom:.4}"))
        })
    }

    /// The format for `file`, if it can hold this map. A name without an extension means CSV.
    pub fn array_format(&self, file: &std::path::Path) -> Result<ArrayFormat> {
        let format = ArrayFormat::of(file).unwrap_or(ArrayFormat::Csv);
        let checked = format.check(self.grid().shape(), self.map.georeference());
        checked.map(|()| format).map_err(|error| Error::new(error).in_file(&file.to_string_lossy()))
    }
}

impl Subject for Terrain {
    type Node = Cell;

    const NODES: &'static str = "cells";

    fn space(&self) -> impl Space<Node = Cell> {
        self.grid()
    }

    fn kernel(&self) -> &'static str {
        self.grid().kernel()
    }

    fn costs(
        &self,
        pairs: &[(Cell, Cell)],
        options: &Query<Cell>,
    ) -> bfs01::Result<Vec<Option<u64>>> {
        self.grid().costs(pairs, options)
    }

    fn paths(
        &self,
        pairs: &[(Cell, Cell)],
        options: &Query<Cell>,
    ) -> bfs01::Result<Vec<Option<Path<Cell>>>> {
        self.grid().paths(pairs, options)
    }

    fn parse(&self, text: &str) -> Result<Cell> {
        self.check(parse_cell(text)?)
    }

    fn parse_source(&self, text: &str) -> Result<Cell> {
        self.check_source(self.parse(text)?, "leave this line out")
    }

    fn state_parts(&self) -> Option<&'static str> {
        let has_heading = self.grid().pay_for() == GridPayFor::Turns || self.grid().turn_cost() > 0;
        has_heading.then_some("a cell and a heading")
    }

    fn label(&self, cell: Cell) -> String {
        cell.to_string()
    }

    fn json(&self, cell: Cell) -> impl Serialize {
        Coords(cell)
    }

    fn write(
        &self,
        _: &impl Space<Node = Cell>,
        column: &Column<Cell>,
        file: &std::path::Path,
        out: &mut Output,
    ) -> Result<()> {
        let (shape, nothing) = (self.grid().shape(), &mut Vec::new());
        let array = match column {
            Column::Nearest(ids) | Column::Backlinks(ids, _) => Array::labels(shape, ids),
            Column::Corridor(inside) if inside.is_empty() => {
                *nothing = filled(false, self.grid().len())?;
                Array::mask(shape, nothing)
            }
            Column::Corridor(inside) => Array::mask(shape, inside),
            Column::Distances(distances) => Array::distances(shape, distances.values()),
            Column::Reached(reached) => Array::distances(shape, reached.values()),
        };
        Ok(array.georeference(self.map.georeference()).write(self.array_format(file)?, out)?)
    }

    fn finish(&self, file: &std::path::Path) -> Result<()> {
        let loss = self.array_format(file)?.finish(file, self.map.georeference())?;
        loss.into_iter().for_each(|loss| say("note", loss));
        Ok(())
    }

    fn notes(&self) -> Vec<String> {
        let grid = self.grid();
        let shape: Vec<_> = grid.shape().iter().map(usize::to_string).collect();
        let mut summary = format!(
            "{}, {} cells, {} neighbours",
            self.map.format(),
            shape.join(" x "),
            grid.neighbors()
        );
        let clauses = [
            grid.hex().map(|hex| format!("{} hexes", hex.name())),
            grid.wrap().rows().then(|| "the top joins the bottom".into()),
            grid.wrap().cols().then(|| "the sides join".into()),
            (grid.turn_cost() > 0).then(|| format!("a turn costs {}", grid.turn_cost())),
        ];
        summary.extend(clauses.into_iter().flatten().map(|clause| format!(", {clause}")));
        if let Some(code) = self.map.georeference().and_then(|georeference| georeference.epsg()) {
            summary += &format!(", EPSG:{code}");
        }
        std::iter::once(summary).chain(self.notes.iter().cloned()).collect()
    }

    fn warnings(&self) -> Vec<String> {
        self.warnings.clone()
    }

    fn describe(&self, path: &Path<Cell>) -> Vec<Section> {
        let paid = match self.grid().pay_for() {
            GridPayFor::Turns => Section::list(
                "paid",
                path.paid().map(|turn: Move<'_, Cell>| format!("a turn at {}", turn.from())),
            ),
            _ => self.paid_moves(path),
        };
        vec![paid]
    }

    fn drawing(&self, path: &Path<Cell>) -> Option<String> {
        drawing::draw(self.grid(), path)
    }
}

struct Coords(Cell);

impl Serialize for Coords {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.coords())
    }
}
