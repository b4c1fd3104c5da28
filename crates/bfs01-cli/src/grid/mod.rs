//! `bfs01 grid`: maps, pictures, rasters and volumes.

mod args;
mod drawing;
mod ends;
mod terrain;

use std::path::Path;

use bfs01_io::map::{Array, Picture, write_geojson};

use crate::answer::Answer;
use crate::failure::{Result, Status};
use crate::job::Job;
use crate::request::Request;
pub(crate) use args::Args;
use terrain::Terrain;

pub(crate) fn run(args: &Args) -> Result<Status> {
    args.check()?;
    let request = Request {
        input: Some(&args.source),
        sources: args.ends.sources.len(),
        targets: args.ends.targets.len(),
        outputs: &[
            ("--picture", args.picture.as_deref()),
            ("--geojson", args.geojson.as_deref()),
            ("--corridor", args.corridor.as_deref()),
            ("--nearest", args.nearest.as_deref()),
        ],
        needs_path: args.picture.is_some() || args.geojson.is_some(),
    };
    let mut job = Job::start(&args.shared, request)?;
    let terrain = Terrain { map: args.source.read(|input| args.reader().read(input))? };
    if job.has_pairs() {
        return job.answer_pairs(&terrain);
    }
    for (_, file) in args.array_files() {
        terrain.array_format(file)?;
    }
    let sources = args.ends.source_cells(&terrain)?;
    let targets = args.ends.target_cells(&terrain, args.assumes_target())?;
    let answer = job.solve(&terrain, sources, targets)?;
    write_files(args, &mut job, &terrain, &answer)?;
    job.report(&terrain, &answer)
}

fn write_files(
    args: &Args,
    job: &mut Job<'_>,
    terrain: &Terrain,
    answer: &Answer<Terrain>,
) -> Result<()> {
    let grid = terrain.map.grid();
    let write_array = |job: &mut Job<'_>, file: &Path, array: Array<'_>| {
        job.write(file, |out| terrain.write_array(array, file, out))
    };
    if let Some(file) = &args.corridor {
        let corridor = job.timed(|| grid.corridor(answer.query()))?;
        write_array(
            job,
            file,
            Array::mask(grid.shape(), &corridor.unwrap_or_else(|| vec![false; grid.len()])),
        )?;
    }
    if let Some(file) = &args.nearest {
        let nearest = job.timed(|| grid.nearest(answer.query()))?;
        write_array(job, file, Array::labels(grid.shape(), &nearest))?;
    }
    if let Some(file) = &args.geojson {
        job.write(file, |out| Ok(write_geojson(out, answer.path(), terrain.map.georeference())?))?;
    }
    if let Some(file) = &args.picture {
        let picture = answer.path().into_iter().fold(Picture::new(grid), Picture::path);
        let picture = answer.distances().into_iter().fold(picture, Picture::distances);
        job.write(file, |out| Ok(picture.write_png(out)?))?;
    }
    Ok(())
}
