//! The flags of `bfs01 grid`.

use std::path::PathBuf;

use bfs01_io::map::{CostRule, MapReader};
use bfs01_io::{Error, Scale, number};
use clap::builder::BoolishValueParser;

use super::ends::Ends;
use super::moves::Moves;
use super::regions::RegionArgs;
use crate::failure::{Failure, Result};
use crate::flags::{PathKind, Shared};
use crate::outputs::{Named, extension};
use crate::source::InputArgs;

const EXAMPLES: &str = "\
Formats, recognised by content:
  digit rows, drawn maps (# wall, . or space free, S start, G or E goal), JSON, Moving AI,
  PNG, JPEG, BMP, PBM, PGM, ROS map YAML, ESRI and GRASS ASCII, GeoTIFF and NumPy .npy (2-D or 3-D)
A file out that has a value for each cell is .csv, .npy, .asc or .tif.

Examples:
  bfs01 grid castle.txt                                     fewest walls from S to G
  echo '[[0,1],[1,0]]' | bfs01 grid -q                      corner to corner, the cost alone
  bfs01 grid maze.png --to border --picture way-out.png
  bfs01 grid map.yaml --from-xy -2,0 --to-xy 2,0 --cost occupied=blocked --radius 0.15
  bfs01 grid cover.tif --cost 20..29=1 --cost other=0 --from value:11 --distances far.tif
  bfs01 grid cover.tif --regions patches.tif --matrix between.csv
  bfs01 grid arena.map --pairs arena.map.scen --json
  bfs01 grid floor.txt --pay-for turns
  bfs01 grid world.txt --hex odd-r --wrap cols --turn-cost 2";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(flatten)]
    pub(super) ends: Ends,

    /// If no target can be reached, go to the cell that is nearest to one in a straight line
    #[arg(long, conflicts_with = "tradeoffs")]
    pub(super) or_closest: bool,

    /// Give cells a cost, or "blocked"; repeat it for each key
    ///
    /// KEY is a character, a value, a range such as 20..29, a colour such as '#ff8800', or one of
    /// space, dark, light, free, occupied, unknown and nodata. The key "other" covers all that no
    /// key names, except markers and NoData. Where keys overlap, the narrowest counts.
    #[arg(
        long = "cost",
        value_name = "KEY=COST",
        allow_hyphen_values = true,
        help_heading = "Map"
    )]
    rules: Vec<CostRule>,

    /// Multiply the costs by K and round them, so that they may be fractional
    #[arg(long, value_name = "K", allow_negative_numbers = true, help_heading = "Map")]
    scale: Option<Scale>,

    /// In a picture, a brightness below this, from 0 to 255, is dark [default: 128]
    #[arg(long, value_name = "LEVEL", value_parser = parse_level, help_heading = "Map")]
    threshold: Option<u8>,

    /// In a picture, light costs 1 and dark is free
    #[arg(long, help_heading = "Map")]
    invert: bool,

    /// Also block all within R of a blocked cell; in cells, or in a georeferenced map's own units
    #[arg(long, value_name = "R", value_parser = number::real, help_heading = "Map")]
    #[arg(allow_negative_numbers = true)]
    pub(super) radius: Option<f64>,

    /// Whether the first line is a size such as "4 6" [default: the rows decide]
    #[arg(long, value_name = "yes|no", hide_possible_values = true, help_heading = "Map")]
    #[arg(value_parser = BoolishValueParser::new())]
    size_line: Option<bool>,

    #[command(flatten)]
    moves: Moves,

    #[command(flatten)]
    pub shared: Shared,

    /// Draw the map and the path, over the distances if they are computed (.png)
    #[arg(long, value_name = "FILE", help_heading = "Files out")]
    pub(super) picture: Option<PathBuf>,

    /// Write the path as GeoJSON
    #[arg(long, value_name = "FILE", help_heading = "Files out")]
    pub(super) geojson: Option<PathBuf>,

    #[command(flatten)]
    pub(super) regions: RegionArgs,

    #[command(flatten)]
    pub(super) source: InputArgs,

    /// Refuse a map with more cells
    #[arg(long, value_name = "N", value_parser = number::unsigned, help_heading = "Limits")]
    #[arg(default_value_t = MapReader::DEFAULT_MAX_CELLS)]
    max_cells: u64,
}

fn parse_level(text: &str) -> bfs01_io::Result<u8> {
    let level = number::unsigned(text).ok().and_then(|level| level.try_into().ok());
    level.ok_or_else(|| Error::new("a brightness is a whole number from 0 (black) to 255 (white)"))
}

impl Args {
    /// Refuses what can be refused before the map is read.
    pub(super) fn check(&self) -> Result<()> {
        const ARRAYS: &[&str] = &["csv", "npy", "asc", "tif", "tiff"];
        self.shared.check_extensions(ARRAYS)?;
        self.regions.check_extensions(ARRAYS)?;
        if let Some(file) = &self.picture {
            extension(("--picture", file), &["png"])?;
        }
        if self.geojson.is_some() && self.shared.path == PathKind::None {
            return Err(Failure::usage("--geojson cannot be used with --path none")
                .with_hint("it writes the path"));
        }
        if self.or_closest && self.shared.path == PathKind::None {
            return Err(Failure::usage("--or-closest cannot be used with --path none")
                .with_hint("it is the path that tells where it ends"));
        }
        if self.or_closest && self.shared.pairs.is_some() && !self.shared.json {
            return Err(Failure::usage("--or-closest with --pairs needs --json")
                .with_hint("a cost alone would not tell which paths arrive"));
        }
        Ok(())
    }

    /// The files that show the path.
    pub(super) fn path_files(&self) -> impl Iterator<Item = Named<'_>> {
        let files = [("--picture", &self.picture), ("--geojson", &self.geojson)];
        files.into_iter().filter_map(|(flag, file)| Some((flag, file.as_deref()?)))
    }

    /// Whether the last cell is the target if nothing names one.
    pub(super) fn assumes_target(&self) -> bool {
        let needs_none = self.shared.maps_all() || self.regions.files().next().is_some();
        self.shared.needs_target().is_some()
            || self.geojson.is_some()
            || self.or_closest
            || !needs_none
    }

    pub(super) fn reader(&self) -> MapReader {
        let mut reader =
            self.moves.set_on(MapReader::new().invert(self.invert).max_cells(self.max_cells));
        reader = self.rules.iter().cloned().fold(reader, MapReader::cost);
        reader = self.ends.keys().fold(reader, MapReader::locate);
        reader = self.scale.into_iter().fold(reader, MapReader::scale);
        reader = self.radius.into_iter().fold(reader, MapReader::radius);
        reader = self.threshold.into_iter().fold(reader, MapReader::threshold);
        self.size_line.into_iter().fold(reader, MapReader::size_line)
    }
}
