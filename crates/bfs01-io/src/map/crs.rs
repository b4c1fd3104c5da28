//! Coordinate systems, which are carried from file to file and never interpreted.

use serde::{Deserialize, Serialize};

const MODEL_TYPE: u16 = 1024;
const PROJECTED: u16 = 1;
const GEOGRAPHIC: u16 = 2;
const USER_DEFINED: u16 = 32767;
const RASTER_TYPE: u16 = 1025;
const AREA: u16 = 1;
const POINT: u16 = 2;
const GEOGRAPHIC_CODE: u16 = 2048;
const PROJECTED_CODE: u16 = 3072;
const CITATION: u16 = 3073;
const IN_ASCII: u16 = 34737;
/// GDAL and ArcGIS read well-known text from a citation that starts so.
const WKT_MARK: &str = "ESRI PE String = ";

/// A coordinate system in the forms that are known: for a GeoTIFF, and for a `.prj`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Crs {
    pub keys: GeoKeys,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub wkt: Option<String>,
}

impl Crs {
    pub fn from_keys(keys: GeoKeys) -> Self {
        let cited = keys.ascii.split('|').find_map(|citation| citation.strip_prefix(WKT_MARK));
        Self { wkt: cited.map(String::from), keys }
    }

    pub fn from_wkt(wkt: &str) -> Self {
        let (wkt, mut ascii) = (wkt.trim(), String::new());
        let model_and_key = match (wkt.get(..4), epsg_of(wkt)) {
            (Some("PROJ"), Some(code)) => Some((PROJECTED, [PROJECTED_CODE, 0, 1, code])),
            (Some("GEOG"), Some(code)) => Some((GEOGRAPHIC, [GEOGRAPHIC_CODE, 0, 1, code])),
            // The `.prj` of ArcInfo is no well-known text.
            _ if !wkt.ends_with(']') => None,
            _ => {
                ascii = format!("{WKT_MARK}{wkt}|");
                ascii.len().try_into().ok().map(|len| (USER_DEFINED, [CITATION, IN_ASCII, len, 0]))
            }
        };
        let directory = model_and_key.map_or(Vec::new(), |(model, key)| {
            [[1, 1, 0, 3], [MODEL_TYPE, 0, 1, model], [RASTER_TYPE, 0, 1, AREA], key].concat()
        });
        let wkt = (!wkt.is_empty()).then(|| wkt.to_owned());
        Self { keys: GeoKeys { directory, doubles: Vec::new(), ascii }, wkt }
    }

    pub fn is_known(&self) -> bool {
        let keys = [MODEL_TYPE, GEOGRAPHIC_CODE, PROJECTED_CODE];
        self.wkt.is_some() || keys.iter().any(|&key| self.keys.position(key).is_some())
    }
}

/// The code that ends the outermost element: `AUTHORITY["EPSG","4326"]]` or `ID["EPSG",4326]]`.
fn epsg_of(wkt: &str) -> Option<u16> {
    let code = wkt.rsplit_once("[\"EPSG\",")?.1.strip_suffix(']')?.trim_end().strip_suffix(']')?;
    code.trim().trim_matches('"').parse().ok().filter(|&code| code < USER_DEFINED)
}

/// A GeoTIFF's coordinate system, kept as stored so that it can be written back unchanged.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct GeoKeys {
    /// A header of four numbers, then four for each key: id, where it is stored, count, value.
    pub directory: Vec<u16>,
    pub doubles: Vec<f64>,
    pub ascii: String,
}

impl GeoKeys {
    /// Where in the directory the value of a key stands.
    fn position(&self, id: u16) -> Option<usize> {
        let mut keys = self.directory.chunks_exact(4).skip(1);
        keys.position(|key| key[0] == id && key[1] == 0).map(|key| 4 * (key + 1) + 3)
    }

    pub fn epsg(&self) -> Option<u16> {
        let get = |id| self.position(id).map(|at| self.directory[at]);
        let key =
            if get(MODEL_TYPE) == Some(GEOGRAPHIC) { GEOGRAPHIC_CODE } else { PROJECTED_CODE };
        get(key).filter(|code| (1..USER_DEFINED).contains(code))
    }

    /// Declares that coordinates name the corners of cells, and says whether they named centers.
    pub fn anchor_at_corners(&mut self) -> bool {
        self.position(RASTER_TYPE)
            .is_some_and(|at| std::mem::replace(&mut self.directory[at], AREA) == POINT)
    }
}
