//! `--regions`, and the questions that only regions have.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use bfs01::{Cell, Distances, Regions, Verbs};
use bfs01_io::map::{Array, ArrayFormat};

use super::terrain::Terrain;
use crate::answer::{Answer, Outcome};
use crate::column::Column;
use crate::failure::Result;
use crate::job::Job;
use crate::outputs::{Named, extension};
use crate::system::collected;

#[derive(clap::Args)]
pub(super) struct RegionArgs {
    /// Start from regions: another map, with a label in each cell or 0; --nearest then writes labels
    #[arg(long, value_name = "FILE", help_heading = "Regions")]
    #[arg(conflicts_with_all = ["from", "from-xy", "start_cost", "pairs"])]
    pub regions: Option<PathBuf>,

    /// Write the cost from each region to each other (.csv or .npy)
    #[arg(long, value_name = "FILE", requires = "regions", help_heading = "Regions")]
    #[arg(conflicts_with = "verify")]
    matrix: Option<PathBuf>,

    /// Write the cheapest cells to open so that all regions join; exact up to 8 regions
    #[arg(long, value_name = "FILE", requires = "regions", help_heading = "Regions")]
    #[arg(conflicts_with_all = ["to", "to-xy", "max_cost", "or_closest", "verify", "explain"])]
    #[arg(conflicts_with_all = ["corridor", "tradeoffs", "geojson", "picture"])]
    pub connect: Option<PathBuf>,
}

impl RegionArgs {
    pub fn files(&self) -> impl Iterator<Item = Named<'_>> {
        let files = [("--matrix", &self.matrix), ("--connect", &self.connect)];
        files.into_iter().filter_map(|(flag, file)| Some((flag, file.as_deref()?)))
    }

    pub fn check_extensions(&self, of_maps: &[&'static str]) -> Result<()> {
        let allowed = |flag| if flag == "--matrix" { &["csv", "npy"][..] } else { of_maps };
        self.files().try_for_each(|file| extension(file, allowed(file.0)).map(drop))
    }

    /// Writes the matrix and the cells to open. What those cost is then the answer.
    pub fn solve(
        &self,
        job: &mut Job<'_>,
        terrain: &Terrain,
        regions: &Regions,
        answer: &mut Answer<Cell>,
    ) -> Result<()> {
        let (grid, options) = (terrain.grid(), job.options());
        if let Some(file) = &self.matrix {
            let matrix = job.timed(|| grid.matrix(regions, &options))?;
            job.outputs
                .write(file, |out| Ok(write_matrix(regions.labels(), &matrix, file, out)?))?;
        }
        if let Some(file) = &self.connect {
            let connection = job.timed(|| grid.connect(regions, &options))?;
            let is_open = |cell| connection.as_ref().is_some_and(|it| it.mask().contains(cell));
            let open = Column::Corridor(collected((0..grid.len()).map(is_open))?);
            job.write_column(terrain, &grid, &open, file)?;
            answer.outcome =
                connection.as_ref().map_or(Outcome::NoPath, |it| Outcome::Found(it.cost()));
            answer.connection = Some(connection);
        }
        Ok(())
    }
}

/// In CSV the labels head the rows and the columns.
fn write_matrix(
    labels: &[u32],
    matrix: &Distances,
    file: &Path,
    mut out: impl Write,
) -> io::Result<()> {
    if ArrayFormat::of(file) == Some(ArrayFormat::Npy) {
        return Array::distances(&[labels.len(); 2], matrix.values()).write(ArrayFormat::Npy, out);
    }
    write!(out, "from")?;
    labels.iter().try_for_each(|to| write!(out, ",{to}"))?;
    let mut costs = matrix.iter().map(|cost| cost.map_or(-1, i128::from));
    for from in labels {
        write!(out, "\n{from}")?;
        costs.by_ref().take(labels.len()).try_for_each(|cost| write!(out, ",{cost}"))?;
    }
    writeln!(out)
}
