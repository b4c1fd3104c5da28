//! The files beside a raster. python/tests/test_rasters.py has those that GDAL writes.

use std::fs;

use bfs01_io::map::{ArrayFormat, Georeference, Map, MapReader};
use tempfile::TempDir;

use crate::{fixture, show};

const ASC: &[u8] = b"ncols 2\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 1\n0 1\n";
const LOCAL: &str = r#"PROJCS["site",GEOGCS["WGS 84",AUTHORITY["EPSG","4326"]],UNIT["metre",1,AUTHORITY["EPSG","9001"]]]"#;
const WORLD: &[u8] = b"2\r\n0\r\n0\r\n-2,0\r\n11\r\n99\r\n";

/// Writes the files, and reads the first.
fn read_among(files: &[(&str, &[u8])]) -> (TempDir, bfs01_io::Result<Map>) {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, content)| fs::write(folder.path().join(name), content).unwrap());
    let map = MapReader::new().read_path(folder.path().join(files[0].0));
    (folder, map)
}

#[test]
fn a_world_file_has_many_names_and_yields_to_the_files_own_place() {
    let png = fixture("picture-grey.png");
    for (name, world) in
        [("a.png", "a.pgw"), ("a.png", "a.pngw"), ("A.PNG", "A.PGW"), ("a.png.gz", "a.wld")]
    {
        let (folder, map) = read_among(&[(name, &png), (world, WORLD)]);
        let map = map.unwrap();
        assert_eq!(map.georeference().unwrap().transform(), [10.0, 2.0, 0.0, 100.0, 0.0, -2.0]);
        assert_eq!(map.files(), [folder.path().join(world)]);
    }
    let map = read_among(&[("a.tif", &fixture("array-lzw.tif")), ("a.tfw", WORLD)]).1.unwrap();
    assert_eq!(map.georeference().unwrap().transform()[0], 500_000.0);
}

#[test]
fn no_data_in_an_aux_xml_blocks() {
    let xml = br#"<PAMDataset><PAMRasterBand band="2"><Scale>5</Scale></PAMRasterBand>
        <PAMRasterBand band="1"><NoDataValue>3.0E+00</NoDataValue></PAMRasterBand></PAMDataset>"#;
    let map =
        read_among(&[("a.tif", &fixture("array-lzw.tif")), ("a.tif.aux.xml", xml)]).1.unwrap();
    assert!(show(&map).starts_with("0 x 1 4 2 0 x") && map.warnings().is_empty());
}

#[test]
fn a_bad_side_file_is_said_and_a_bad_mask_is_refused() {
    let png = fixture("picture-grey.png");
    for (name, content) in
        [("a.pgw", "1 2"), ("a.pgw", "0 0 0 0 0 0"), ("a.png.aux.xml", "<a></b>")]
    {
        let map = read_among(&[("a.png", &png), (name, content.as_bytes())]).1.unwrap();
        assert!(map.warnings()[0].starts_with(&format!("{name} was ignored: ")));
        assert_eq!(map.georeference(), None);
    }
    let error =
        read_among(&[("a.asc", ASC), ("a.asc.msk", &fixture("array-lzw.tif"))]).1.unwrap_err();
    assert!(error.to_string().ends_with("a.asc.msk: this mask is not of the size of its map"));
}

#[test]
fn a_prj_goes_with_an_asc_and_what_is_lost_is_said() {
    let prj = format!("{LOCAL}\r\n");
    let (folder, map) = read_among(&[("a.asc", ASC), ("a.prj", prj.as_bytes())]);
    let place = map.as_ref().unwrap().georeference();
    let finish =
        |format: ArrayFormat, name, place| format.finish(&folder.path().join(name), place).unwrap();
    for (name, beside, content) in [("b.asc", "b.prj", LOCAL), ("a.ASC", "a.prj", &prj)] {
        assert_eq!(finish(ArrayFormat::Asc, name, place), None);
        assert_eq!(fs::read_to_string(folder.path().join(beside)).unwrap(), content);
    }
    assert!(place.unwrap().geojson_loss().unwrap().contains("no EPSG code"));

    let coded = crate::read(&MapReader::new(), fixture("array-lzw.tif"));
    assert!(finish(ArrayFormat::Asc, "c.asc", coded.georeference()).unwrap().contains("without"));
    assert_eq!(coded.georeference().unwrap().geojson_loss(), None);
    let arc_info = place.unwrap().clone().with_wkt("Projection UTM\nZone 12");
    assert!(finish(ArrayFormat::Tif, "c.tif", Some(&arc_info)).unwrap().contains("without"));
}

#[test]
fn only_the_outermost_code_of_well_known_text_counts() {
    let place = Georeference::new([0.0, 1.0, 0.0, 0.0, 0.0, -1.0], 1, 1).unwrap();
    for (wkt, code) in [
        (LOCAL, None),
        (r#"GEOGCS["WGS 84",AUTHORITY["EPSG","4326"]]"#, Some(4326)),
        (r#"PROJCRS["LAEA",BASEGEOGCRS["ETRS89",ID["EPSG",4258]],ID["EPSG",3035]]"#, Some(3035)),
    ] {
        let place = place.clone().with_wkt(wkt);
        assert_eq!(place.epsg(), code);
        let stored = serde_json::to_string(&place).unwrap();
        assert_eq!(serde_json::from_str::<Georeference>(&stored).unwrap(), place);
    }
}
