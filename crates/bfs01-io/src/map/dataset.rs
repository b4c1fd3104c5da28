//! What a raster says besides its cells, in its own file and in the side files that GDAL reads.

use std::io::Read;
use std::path::{Path, PathBuf};

use quick_xml::events::Event;

use super::crs::Crs;
use super::formats::geotiff::{Band, open_mask};
use super::{Georeference, Map};
use crate::input::Stream;
use crate::{Error, Input, Result, number};

const MAX_SIDECAR_BYTES: u64 = 16 << 20;

pub(super) struct Dataset {
    /// Never opened: it keeps the path and the limits.
    input: Input,
    is_file: bool,
    pub transform: Option<[f64; 6]>,
    pub has_control_points: bool,
    pub crs: Crs,
    pub no_data: Option<String>,
    /// A stored value stands for `value * scale + offset`.
    pub scale: f64,
    offset: f64,
    files: Vec<PathBuf>,
    warnings: Vec<String>,
}

impl Dataset {
    pub fn of(input: &Input) -> Self {
        let name = input.file().and_then(Path::file_name);
        Self {
            input: input.beside(Path::new(name.unwrap_or("unnamed".as_ref()))),
            is_file: name.is_some(),
            transform: None,
            has_control_points: false,
            crs: Crs::default(),
            no_data: None,
            scale: 1.0,
            offset: 0.0,
            files: Vec::new(),
            warnings: Vec::new(),
        }
    }

    pub fn warn(&mut self, warning: String) {
        self.warnings.push(warning);
    }

    /// Reads a file in the map's folder. Errors name it.
    pub fn read<T>(&mut self, name: &Path, read: impl FnOnce(Stream) -> Result<T>) -> Result<T> {
        let input = self.input.beside(name);
        let name = input.name().to_owned();
        self.files.extend(input.file().map(Path::to_owned));
        input.open().and_then(read).map_err(|error| error.in_file(&name))
    }

    /// Amends what the file itself said, in GDAL's order of precedence, and opens any `.msk`.
    pub fn read_sidecars(&mut self, shape: &[usize]) -> Result<Option<Band>> {
        self.read_sidecar(&["*.aux.xml"], Self::read_xml);
        if self.transform.is_none() {
            self.read_sidecar(&["?w", "*w", "wld"], Self::read_world_file);
        }
        if self.transform.is_some() && !self.crs.is_known() {
            self.read_sidecar(&["prj"], |dataset, wkt| {
                dataset.crs = Crs::from_wkt(wkt);
                Ok(())
            });
        }
        let open = |stream: Stream| open_mask(stream.into_seekable()?, shape);
        self.find(&["*.msk"]).map(|name| self.read(&name, open)).transpose()
    }

    /// The first side file that exists. `*` is the map's extension, and `?` its outer letters.
    fn find(&self, extensions: &[&str]) -> Option<PathBuf> {
        let map = self.input.file().filter(|_| self.is_file)?;
        let map =
            if map.extension() == Some("gz".as_ref()) { &map.with_extension("") } else { map };
        let own = map.extension().unwrap_or_default().to_str()?;
        let outer: String = own.chars().take(1).chain(own.chars().last()).collect();
        let cases = extensions.iter().flat_map(|&end| [end.to_owned(), end.to_uppercase()]);
        let ends = cases.map(|end| end.replace('?', &outer).replace('*', own));
        let mut paths = ends.map(|end| map.with_extension(end.trim_start_matches('.')));
        paths.find(|path| path != map && path.is_file())?.file_name().map(PathBuf::from)
    }

    /// GDAL reads on past a bad side file, and so do we, with a warning.
    fn read_sidecar(&mut self, extensions: &[&str], parse: fn(&mut Self, &str) -> Result<()>) {
        let Some(name) = self.find(extensions) else { return };
        let text = self.read(&name, |stream| whole(&mut stream.into_text()?, MAX_SIDECAR_BYTES));
        if let Err(error) = text.and_then(|text| parse(self, &text)) {
            self.warn(format!("{} was ignored: {}", name.display(), error.cause()));
        }
    }

    fn read_world_file(&mut self, text: &str) -> Result<()> {
        let [a, d, b, e, x, y] = six_numbers(text.replace(',', ".").split_whitespace())?;
        self.transform = Some(Georeference::new([x, a, b, y, d, e], 1, 1)?.transform());
        self.anchor_at_corners();
        Ok(())
    }

    /// Moves an origin that names the middle of the first cell to its corner.
    pub fn anchor_at_corners(&mut self) {
        if let Some(t) = &mut self.transform {
            (t[0], t[3]) = (t[0] - (t[1] + t[2]) / 2.0, t[3] - (t[4] + t[5]) / 2.0);
        }
    }

    /// Reads an `.aux.xml`, or the metadata in a TIFF, which has a role where that has an element.
    pub fn read_xml(&mut self, xml: &str) -> Result<()> {
        let mut reader = quick_xml::Reader::from_str(xml);
        loop {
            let element = match reader.read_event().map_err(Error::new)? {
                Event::Start(element) => element,
                Event::Eof => return Ok(()),
                _ => continue,
            };
            let attribute = |name| Some(element.try_get_attribute(name).ok()??.value);
            let mut text = || -> Result<String> {
                let text = reader.read_text(element.name()).map_err(Error::new)?;
                Ok(quick_xml::escape::unescape(&text).map_err(Error::new)?.into_owned())
            };
            let is_other_band = attribute("band").is_some_and(|band| band != "1")
                || attribute("sample").is_some_and(|sample| sample != "0");
            match attribute("role").as_deref().unwrap_or(element.name().0) {
                _ if is_other_band => drop(text()),
                "SRS" => self.crs = Crs::from_wkt(&text()?),
                "GeoTransform" => {
                    let transform = six_numbers(text()?.split(','))?;
                    self.transform = Some(Georeference::new(transform, 1, 1)?.transform());
                }
                "GCPList" | "SourceGCPs" => self.has_control_points = true,
                "NoDataValue" => self.no_data = Some(text()?),
                "Scale" | "scale" => self.scale = number::real(&text()?)?,
                "Offset" | "offset" => self.offset = number::real(&text()?)?,
                _ => {}
            }
        }
    }

    pub fn finish(mut self, mut map: Map) -> Result<Map> {
        match (self.transform, map.grid.shape()) {
            (Some(transform), &[rows, cols]) => {
                let placed = map.georeference.insert(Georeference::new(transform, rows, cols)?);
                placed.crs = std::mem::take(&mut self.crs);
            }
            (Some(_), _) => self.warn("the georeference was left out: a volume has none".into()),
            (None, _) if self.has_control_points => self.warn(
                "the control points were left out: gdalwarp makes a georeference of them".into(),
            ),
            (None, _) => {}
        }
        let Self { scale, offset, .. } = self;
        if (scale, offset) != (1.0, 0.0) {
            self.warn(format!(
                "values were read as stored, without the file's scale {scale} and offset {offset}"
            ));
        }
        let files = self.files.iter().filter_map(|file| file.file_name()?.to_str());
        map.notes.extend(files.map(|name| format!("with {}", crate::printable(name))));
        map.warnings.extend(self.warnings);
        Ok(Map { files: self.files, ..map })
    }
}

/// All of a small text.
pub(super) fn whole(text: impl Read, max_bytes: u64) -> Result<String> {
    let mut bytes = Vec::new();
    if text.take(max_bytes + 1).read_to_end(&mut bytes)? as u64 > max_bytes {
        return Err(Error::limit(format!("such a file is limited to {max_bytes} bytes")));
    }
    String::from_utf8(bytes).map_err(Error::new)
}

fn six_numbers<'a>(words: impl Iterator<Item = &'a str>) -> Result<[f64; 6]> {
    let numbers = words.take(6).map(number::real).collect::<Result<Vec<_>>>()?;
    numbers.try_into().map_err(|_| Error::new("it does not hold six numbers"))
}
