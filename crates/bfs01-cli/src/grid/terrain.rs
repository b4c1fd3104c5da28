//! A map as the shared flow sees it: cells in, words and files out.

use bfs01::{Cell, Distances, Grid, GridPayFor, Move, Path};
use bfs01_io::map::{Array, ArrayFormat, Map};
use bfs01_io::{Error, Output, Result, number};
use serde::{Serialize, Serializer};

use super::drawing;
use crate::report::{self, Section};
use crate::space::Space;
use crate::wording::worded;

pub(super) struct Terrain {
    pub map: Map,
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
    /// Fails unless the cell is on the map.
    pub fn check(&self, cell: Cell) -> Result<Cell> {
        let grid = self.core();
        let axes = if grid.shape().len() == 3 { "LAYER,ROW,COL" } else { "ROW,COL" };
        let hint =
            || format!("cells are {axes}, from {} to {}", grid.cell(0), grid.cell(grid.len() - 1));
        grid.index(cell).map(|_| cell).map_err(|error| Error::from(error).with_hint(hint()))
    }

    /// Fails unless a search can start at this cell of the map.
    pub fn check_source(&self, cell: Cell, hint: &str) -> Result<Cell> {
        let fault = match (self.core().value(cell), self.core().pay_for()) {
            (None, _) => "is blocked",
            (Some(1..), GridPayFor::Turns) => {
                "is not free, and --pay-for turns walks only free cells"
            }
            _ => return Ok(cell),
        };
        Err(Error::new(format!("the start {cell} {fault}"))
            .with_hint(format!("{hint}, or change what the cell costs with --cost")))
    }

    pub fn cell_at(&self, x: f64, y: f64) -> Result<Cell> {
        let georeference = self.map.georeference().ok_or_else(|| {
            Error::new("this map has no coordinates of its own")
                .with_hint("name cells with --from and --to")
        })?;
        georeference.cell_at(x, y).ok_or_else(|| {
            let corner = |index| georeference.center(self.core().cell(index));
            let ((left, top), (right, bottom)) = (corner(0), corner(self.core().len() - 1));
            Error::new(format!("the point {x},{y} is outside the map"))
                .with_hint(format!("its top left cell is at {left:.4},{top:.4} and its bottom right at {right:.4},{bottom:.4}"))
        })
    }

    /// The format for `file`, if it can hold this map. A name without an extension means CSV.
    pub fn array_format(&self, file: &std::path::Path) -> Result<ArrayFormat> {
        let format = ArrayFormat::of(file).unwrap_or(ArrayFormat::Csv);
        let checked = format.check(self.core().shape(), self.map.georeference());
        checked.map(|()| format).map_err(|error| Error::new(error).in_file(&file.to_string_lossy()))
    }

    pub fn write_array(
        &self,
        array: Array<'_>,
        file: &std::path::Path,
        out: &mut Output,
    ) -> Result<()> {
        Ok(array.georeference(self.map.georeference()).write(self.array_format(file)?, out)?)
    }
}

impl Space for Terrain {
    type Core = Grid;

    const STATES: &'static str = "cells";

    fn core(&self) -> &Grid {
        self.map.grid()
    }

    fn parse(&self, text: &str) -> Result<Cell> {
        self.check(parse_cell(text)?)
    }

    fn parse_source(&self, text: &str) -> Result<Cell> {
        self.check_source(self.parse(text)?, "leave this line out")
    }

    fn state_parts(&self) -> Option<&'static str> {
        (self.core().pay_for() == GridPayFor::Turns).then_some("a cell and a heading")
    }

    fn label(&self, cell: Cell) -> String {
        cell.to_string()
    }

    fn json(&self, cell: Cell) -> impl Serialize {
        Coords(cell)
    }

    fn write_distances(
        &self,
        distances: &Distances,
        file: &std::path::Path,
        out: &mut Output,
    ) -> Result<()> {
        self.write_array(Array::distances(distances.shape(), distances.values()), file, out)
    }

    fn notes(&self) -> Vec<String> {
        let grid = self.core();
        let shape: Vec<_> = grid.shape().iter().map(usize::to_string).collect();
        let mut summary = format!(
            "{}, {} cells, {} neighbours",
            self.map.format(),
            shape.join(" x "),
            grid.neighbors()
        );
        if let Some(code) = self.map.georeference().and_then(|georeference| georeference.epsg()) {
            summary += &format!(", EPSG:{code}");
        }
        std::iter::once(summary).chain(self.map.notes().iter().cloned()).collect()
    }

    fn warnings(&self) -> Vec<String> {
        self.map.warning_messages().iter().map(worded).collect()
    }

    fn describe(&self, path: &Path<Cell>) -> Vec<Section> {
        let paid = match self.core().pay_for() {
            GridPayFor::Turns => Section::list(
                "paid",
                path.paid().map(|turn: Move<'_, Cell>| format!("a turn at {}", turn.from())),
            ),
            _ => report::paid_moves(self, path),
        };
        vec![report::route(self, path), paid]
    }

    fn drawing(&self, path: Option<&Path<Cell>>) -> Option<String> {
        drawing::draw(self.core(), path?)
    }
}

struct Coords(Cell);

impl Serialize for Coords {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.coords())
    }
}
