//! `bfs01 grid`: maps, pictures, rasters and volumes.

mod args;
mod drawing;
mod ends;
mod moves;
mod terrain;

use bfs01_io::Input;
use bfs01_io::map::{Georeference, Picture, write_geojson};

use crate::answer::Outcome;
use crate::column::Column;
use crate::failure::{Result, Status, say};
use crate::job::{Job, Request};
pub(crate) use args::Args;
use terrain::Terrain;

pub(crate) fn run(args: &Args) -> Result<Status> {
    args.check()?;
    let request = Request {
        input: Some(&args.source),
        names_ends: !(args.ends.sources.is_empty() && args.ends.targets.is_empty()),
        path_files: args.path_files().collect(),
    };
    let mut job = Job::start(&args.shared, request)?;
    let terrain = Terrain { map: args.source.read(|input| args.reader().read(input))? };
    if let Some(pairs) = &args.shared.pairs {
        return job.answer_pairs(&terrain, pairs);
    }
    terrain.map.files().iter().try_for_each(|file| job.outputs.spare(&Input::path(file)))?;
    for (_, file) in args.shared.column_files() {
        terrain.array_format(file)?;
    }
    let sources = args.ends.sources(&terrain)?;
    let targets = args.ends.targets(&terrain, args.assumes_target())?;
    // The library finds a blocked source a word at a time, so ours is only for the message.
    let answer = job.solve(&terrain, &sources, &targets).or_else(|failure| {
        ends::check_sources(&sources, &terrain)?;
        Err(failure)
    })?;

    let path = answer.path.as_ref();
    if let Some(file) = &args.geojson {
        let place = terrain.map.georeference();
        job.outputs.write(file, |out| Ok(write_geojson(out, path, place)?))?;
        place.and_then(Georeference::geojson_loss).into_iter().for_each(|loss| say("note", loss));
    }
    if let Some(file) = &args.picture {
        let [starts, goals] = [&sources, &targets].map(|ends| ends::marks(ends, &terrain));
        let picture = match path {
            Some(path) => Picture::new(terrain.grid()).path(path),
            None => Picture::new(terrain.grid()).ends(&starts, &goals),
        };
        let distances = answer.distances.iter().filter_map(Column::distances);
        job.outputs
            .write(file, |out| Ok(distances.fold(picture, Picture::distances).write_png(out)?))?;
    }
    if answer.outcome == Outcome::NoPath {
        terrain.hidden_barrier().iter().for_each(|cause| say("note", cause));
    }
    job.report(&terrain, &answer)
}
