//! The other maps that a run lays on the first: `mask:FILE` and `--regions`.

use std::path::Path;

use bfs01::{Mask, Regions};
use bfs01_io::map::{MapReader, Overlay};
use bfs01_io::{Error, Input};

use super::terrain::Terrain;
use crate::failure::{Failure, Result};
use crate::outputs::Outputs;
use crate::source::{self, InputArgs, is_stdin};
use crate::wording::worded;

/// Reads them, checks that they line up, and adds what was seen to the terrain's notes.
pub(super) struct Overlays<'a> {
    pub terrain: &'a mut Terrain,
    pub reader: MapReader,
    pub input: &'a InputArgs,
    pub outputs: &'a Outputs<'a>,
}

impl Overlays<'_> {
    pub fn mask(&mut self, file: &Path) -> Result<Mask> {
        let mask = self.read(file, MapReader::read_mask)?.mask()?;
        self.count(file, "cells", mask.count())?;
        Ok(mask)
    }

    pub fn regions(&mut self, file: &Path) -> Result<Regions> {
        let regions = self.read(file, MapReader::read_labels)?.regions()?;
        self.count(file, "regions", regions.labels().len())?;
        Ok(regions)
    }

    fn read(
        &mut self,
        file: &Path,
        read: fn(&MapReader, Input) -> bfs01_io::Result<Overlay>,
    ) -> Result<Overlay> {
        if is_stdin(file) && is_stdin(self.input.file()) {
            return Err(Failure::usage("two maps cannot both be standard input")
                .with_hint("name a file for one of them"));
        }
        self.outputs.spare(&source::open(file))?;
        let overlay = source::read(file, self.input.max_unzipped(), |it| read(&self.reader, it))?;
        overlay.files().iter().try_for_each(|file| self.outputs.spare(&Input::path(file)))?;
        let unplaced = overlay.check_fits(&self.terrain.map)?.map(String::from);
        let warnings = overlay.warning_messages().iter().map(worded).chain(unplaced);
        self.terrain.warnings.extend(warnings.map(|it| format!("{}: {it}", file.display())));
        Ok(overlay)
    }

    fn count(&mut self, file: &Path, what: &str, count: usize) -> Result<()> {
        if count == 0 {
            return Err(Error::new("every cell is 0").in_file(source::open(file).name()).into());
        }
        self.terrain.notes.push(format!("{what} in {}: {count}", file.display()));
        Ok(())
    }
}
