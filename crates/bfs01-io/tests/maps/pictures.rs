//! PNG, JPEG, BMP and Netpbm.

use std::io::Write;

use bfs01_io::map::MapReader;
use bfs01_io::{ErrorKind, Input};
use flate2::{Compression, write::ZlibEncoder};

use crate::{
    assert_holds, assert_refused, fixture, fixture_cost, fixtures, read, refusal, show, with_costs,
};

fn is_dark(row: usize, col: usize) -> bool {
    fixture_cost(row, col) == 0
}

#[test]
fn dark_costs_one_in_every_format_and_depth() {
    for (name, content) in fixtures("picture-") {
        let map = read(&MapReader::new(), &content);
        assert_holds(&name, map.grid(), |row, col| Some(is_dark(row, col).into()));
        let inverted = read(&MapReader::new().invert(true), &content);
        assert_holds(&name, inverted.grid(), |row, col| Some((!is_dark(row, col)).into()));
    }
}

#[test]
fn colours_are_keys() {
    for (name, content) in [fixtures("picture-colour"), fixtures("picture-palette")].concat() {
        let map = read(&with_costs(&["#00A=blocked", "#ffdd00=3"]), content);
        assert_holds(&name, map.grid(), |row, col| (!is_dark(row, col)).then_some(3));
    }
}

#[test]
fn the_threshold_and_grey_levels_part_the_pixels() {
    let greys = "P2\n# a ramp\n5 1\n255\n0 127 128 205 255\n";
    assert_eq!(show(&read(&MapReader::new(), greys)), "1 1 0 0 0");
    assert_eq!(show(&read(&MapReader::new().threshold(206), greys)), "1 1 1 1 0");
    assert_eq!(
        show(&read(&with_costs(&["dark=blocked", "black=2", "200..210=7"]), greys)),
        "2 x 0 7 0"
    );
}

#[test]
fn netpbm_headers_vary() {
    for content in [
        &b"P1\n3 1\n101"[..],
        b"P1 3 1 1 0\n1\n",
        b"P2 3 1 1000 0 999 3",
        b"P4\n#c\n3#c\n1\n\xa0",
        b"P5\r\n3 1\r\n255\r\n\n\xff\x20",
    ] {
        assert_eq!(show(&read(&MapReader::new(), content)), "1 0 1");
    }
}

/// A PNG of one-byte grey pixels from its filtered rows.
fn png(width: u32, height: u32, interlaced: bool, rows: &[u8]) -> Vec<u8> {
    let mut data = ZlibEncoder::new(Vec::new(), Compression::fast());
    data.write_all(rows).unwrap();
    let header =
        [&width.to_be_bytes()[..], &height.to_be_bytes(), &[8, 0, 0, 0, interlaced.into()]]
            .concat();
    let mut file = b"\x89PNG\r\n\x1a\n".to_vec();
    for (kind, content) in
        [(b"IHDR", header), (b"IDAT", data.finish().unwrap()), (b"IEND", Vec::new())]
    {
        let chunk = [kind, &content[..]].concat();
        let mut crc = flate2::Crc::new();
        crc.update(&chunk);
        file.extend(
            [&(content.len() as u32).to_be_bytes()[..], &chunk, &crc.sum().to_be_bytes()].concat(),
        );
    }
    file
}

#[test]
fn an_interlaced_png_is_put_together() {
    // Passes 1, 6 and 7 hold the top left pixel, the top right one and the bottom row.
    assert_eq!(
        show(&read(&MapReader::new(), png(2, 2, true, &[0, 0, 0, 255, 0, 0, 0]))),
        "1 0/1 1"
    );
}

/// A BMP whose palette is black and white.
fn bmp(width: i32, height: i32, bits: u32, compression: u32, pixels: &[u8]) -> Vec<u8> {
    let fields = [
        0,
        0,
        62,
        40,
        width as u32,
        height as u32,
        bits << 16 | 1,
        compression,
        0,
        0,
        0,
        2,
        0,
        0,
        0xff_ffff,
    ];
    [b"BM", fields.map(u32::to_le_bytes).as_flattened(), pixels].concat()
}

#[test]
fn a_bmp_may_be_top_down_short_pixelled_or_run_length_coded() {
    for content in [
        bmp(3, -2, 8, 0, &[0, 1, 0, 9, 1, 1, 0, 9]),
        bmp(3, 2, 16, 0, &[0xff, 0x7f, 0xff, 0x7f, 0, 0, 9, 9, 0, 0, 0xff, 0x7f, 0, 0, 9, 9]),
        bmp(3, 2, 8, 1, &[2, 1, 1, 0, 0, 0, 0, 3, 0, 1, 0, 9, 0, 1]),
        bmp(3, 2, 4, 2, &[0, 3, 0x11, 0x00, 0, 0, 3, 0x01, 0, 1]),
    ] {
        assert_eq!(show(&read(&MapReader::new(), content)), "1 0 1/0 0 1");
    }
}

#[test]
fn a_header_past_the_limit_or_past_the_file_is_refused() {
    for content in [
        png(40_000, 40_000, false, &[0]),
        bmp(40_000, 40_000, 8, 0, &[]),
        b"P4 99999999999999999999999 9\n".to_vec(),
    ] {
        assert_eq!(refusal(&MapReader::new(), content).kind(), ErrorKind::Limit);
    }
    assert_refused(&[
        (png(30_000, 30_000, true, &[0]), ": the file is truncated"),
        (bmp(30_000, 30_000, 8, 0, &[]), ": the file is truncated"),
        (bmp(30_000, 30_000, 8, 1, &[9, 1]), ": the file is truncated"),
        (b"P5 30000 30000 255\n".to_vec(), ": the file is truncated"),
        (b"P2 2 1 9\n3 10\n".to_vec(), ":2: a level is above"),
        (b"P2 2 1 0\n0 0\n".to_vec(), ":1: the largest level"),
        (b"P2 2 1 9\n3 x\n".to_vec(), ":2: expected a digit"),
    ]);
}

#[test]
fn a_file_cut_short_anywhere_is_refused_or_has_lost_nothing() {
    for (name, content) in [fixtures("picture-"), fixtures("array-")].concat() {
        let whole = show(&read(&MapReader::new(), &content));
        for len in (4..content.len()).step_by(7) {
            if let Ok(map) = MapReader::new().read(Input::bytes(&name, &content[..len])) {
                assert_eq!(show(&map), whole, "{name} cut to {len} bytes");
            }
        }
    }
}

#[test]
fn a_flipped_bit_in_a_png_is_noticed() {
    let mut content = fixture("picture-grey.png");
    let checksum = content.len() - 13;
    content[checksum] ^= 1;
    assert!(refusal(&MapReader::new(), content).cause().contains("damaged"));
}
