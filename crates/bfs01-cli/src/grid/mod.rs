//! `bfs01 grid`: maps, pictures, rasters and volumes.

mod args;
mod drawing;
mod ends;
mod moves;
mod overlays;
mod regions;
mod terrain;

use bfs01::Cell;
use bfs01_io::Input;
use bfs01_io::map::{Georeference, Picture, write_geojson_paths};

use crate::answer::Outcome;
use crate::column::Column;
use crate::failure::{Result, Status, say};
use crate::job::{End, Job, Request};
pub(crate) use args::Args;
use overlays::Overlays;
use terrain::Terrain;

pub(crate) fn run(args: &Args) -> Result<Status> {
    args.check()?;
    let request = Request {
        input: Some(&args.source),
        names_ends: !(args.ends.sources.is_empty() && args.ends.targets.is_empty()),
        path_files: args.path_files().collect(),
        other_files: args.regions.files().collect(),
        or_closest: args.or_closest,
    };
    let mut job = Job::start(&args.shared, request)?;
    let map = args.source.read(|input| args.reader().read(input))?;
    let mut terrain = Terrain::new(map, args.radius.is_some());
    if let Some(pairs) = &args.shared.pairs {
        return job.answer_pairs(&terrain, pairs);
    }
    terrain.map.files().iter().try_for_each(|file| job.outputs.spare(&Input::path(file)))?;
    for file in
        args.shared.column_files().map(|named| named.1).chain(args.regions.connect.as_deref())
    {
        terrain.array_format(file)?;
    }
    let [sources, targets] = read_ends(args, &mut terrain, &job)?;
    // The library finds a blocked source a word at a time, so ours is only for the message.
    let mut answer = job.solve(&terrain, &sources, &targets).or_else(|failure| {
        ends::check_sources(&sources, &terrain)?;
        Err(failure)
    })?;
    if let [End::Regions(regions)] = &sources[..] {
        args.regions.solve(&mut job, &terrain, regions, &mut answer)?;
    }

    let paths = answer.paths();
    if let Some(file) = &args.geojson {
        let place = terrain.map.georeference();
        job.outputs.write(file, |out| Ok(write_geojson_paths(out, paths, place)?))?;
        place.and_then(Georeference::geojson_loss).into_iter().for_each(|loss| say("note", loss));
    }
    if let Some(file) = &args.picture {
        let [starts, goals] = [&sources, &targets].map(|ends| ends::marks(ends, &terrain));
        let picture = match paths {
            [] => Picture::new(terrain.grid()).ends(&starts, &goals),
            [short] if !short.arrived() => {
                Picture::new(terrain.grid()).path(short).ends(&[], &goals)
            }
            _ => Picture::new(terrain.grid()).paths(paths),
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

/// The sources and the targets, for which other maps may have to be read.
fn read_ends(args: &Args, terrain: &mut Terrain, job: &Job<'_>) -> Result<[Vec<End<Cell>>; 2]> {
    let (reader, input, outputs) = (args.reader(), &args.source, &job.outputs);
    let mut overlays = Overlays { terrain, reader, input, outputs };
    let masks = args.ends.mask_files().into_iter().map(|file| Ok((file, overlays.mask(file)?)));
    let masks = masks.collect::<Result<Vec<_>>>()?;
    let sources = match &args.regions.regions {
        Some(file) => vec![End::Regions(overlays.regions(file)?)],
        None => args.ends.sources(terrain, &masks)?,
    };
    let targets = match args.regions.connect {
        Some(_) => Vec::new(),
        None => args.ends.targets(terrain, &masks, args.assumes_target())?,
    };
    Ok([sources, targets])
}
