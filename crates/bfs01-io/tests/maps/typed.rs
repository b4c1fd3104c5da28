//! The formats that people type: digit rows, drawn maps, JSON and Moving AI.

use bfs01::Cell;
use bfs01_io::map::MapReader;
use bfs01_io::{Audience, ErrorKind, Input};
use proptest::prelude::*;

use crate::{assert_refused, read, refusal, show, with_costs};

fn costs(content: impl AsRef<[u8]>) -> String {
    show(&read(&MapReader::new(), content))
}

#[test]
fn every_way_to_write_one_map_reads_alike() {
    for content in [
        "011\n100\n",
        "011\n100",
        " 011 \n\n100,\n\n\n",
        "0 1 1\n1 0 0\n",
        "0\t1\t1\r\n1\t0\t0\r\n",
        "0,1,1\r1,0,0\r",
        "\u{feff}0;1;1;\n;;;\n1;0;0;\n",
        "0.0;1,0;1\n1;0,0;0\n",
        "\"0\",\"1\",\"1\"\n\"1\",\"0\",\"0\"\n",
        "0.000e+00 1.000e+00 1.000e+00\n1.000e+00 0.000e+00 0.000e+00\n",
        "2 3\n011\n100\n",
        "3 2\n011\n100\n",
        "2,3\n0,1,1\n1,0,0\n",
        "2 3\n0,1,1\n1,0,0\n",
        "Level 1\n\n2 3\n011\n100\n",
        "# saved by savetxt\n0 1 1\n1 0 0\n",
        "west,middle,east\n0,1,1\n1,0,0\n",
        "V1,V2,V3\n0,1,1\n1,0,0\n",
        ".##\n#..\n",
        " ##\n#  \n\n",
        "2 3\n.##\n#..\n",
        "The east wing\n\n.##\n\n#..\n",
        "S##\n#.G\n",
        "S11\n10G\n",
        "S 1 1\n1 0 G\n",
        ".,#,#\n#,.,.\n",
        "[[0,1,1],[1,0,0]]",
        "[\n  [false, true, 1.0],\n  [\"1\", \"0\", 0e0]\n]\n",
        "[\"S##\", \"#.G\"]",
        "[[\".\",\"#\",\"#\"],[\"#\",\".\",\".\"]]",
        "type octile\nheight 2\nwidth 3\nmap\n.@T\nWGS\n",
        "Type octile\r\n\r\nWIDTH  3\r\nHeight 2\r\nMAP\r\n.@O\r\n@..\r\n\r\n",
    ] {
        assert_eq!(costs(content), "0 1 1/1 0 0", "{content:?}");
    }
    let utf16: Vec<u8> =
        "\u{feff}.##\r\n#..\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(costs(utf16), "0 1 1/1 0 0");
}

#[test]
fn the_smallest_maps_are_read() {
    for (content, expected) in [
        ("0", "0"),
        ("1 1\n1\n", "1"),
        ("1\n0\n", "1/0"),
        ("0 1\n", "0 1"),
        ("2\n01\n10\n", "0 1/1 0"),
        ("1.0\n12.0\n", "1/12"),
        ("SG\n", "0 0"),
        ("2 1\n.#\n", "0 1"),
        ("1 2\n.\n#\n", "0/1"),
        ("0 16777216 4294967295\n", "0 16777216 4294967295"),
    ] {
        assert_eq!(costs(content), expected, "{content:?}");
    }
}

#[test]
fn a_line_that_may_be_a_size_or_a_row_is_reported_and_can_be_settled() {
    let content = "2 2\n0 1\n1 0\n";
    let guessed = read(&MapReader::new(), content);
    assert_eq!(show(&guessed), "0 1/1 0");
    assert!(guessed.warnings()[0].contains("--size-line no"));

    let as_row = read(&MapReader::new().size_line(false), content);
    assert_eq!((show(&as_row).as_str(), as_row.warnings()), ("2 2/0 1/1 0", &[][..]));
    assert!(read(&MapReader::new().size_line(true), content).warnings().is_empty());

    let misfit = read(&MapReader::new(), "5 2\n0 1\n1 0\n");
    assert_eq!(show(&misfit), "5 2/0 1/1 0");
    assert!(misfit.warnings()[0].contains("read as a row"));
}

#[test]
fn a_size_above_thousands_of_narrow_rows_is_still_a_size() {
    let map = read(&MapReader::new(), format!("5000 2\n{}", "0 1\n".repeat(5000)));
    assert_eq!(map.grid().shape(), [5000, 2]);
}

#[test]
fn markers_and_dear_cells_keep_their_places_among_many_plain_rows() {
    let reader = with_costs(&["7=1000", "1=blocked"]).locate("2");
    for separator in ["", ","] {
        let rows = [["0", "1", "3"], ["0", "7", "S"], ["2", "0", "1"]]
            .map(|row| row.join(separator) + "\n");
        let map = read(&reader, rows.concat().repeat(1000));
        assert_eq!(show(&map), ["0 x 3/0 1000 0/2 0 x"; 1000].join("/"));
        assert_eq!((map.starts().len(), map.starts()[999]), (1000, (2998, 2).into()));
        assert_eq!((map.located("2").len(), map.located("2")[999]), (1000, (2999, 0).into()));
    }
}

#[test]
fn spaces_are_cells_wherever_they_stand() {
    assert_eq!(costs("   \n # \n   \n"), "0 0 0/0 1 0/0 0 0");
    assert_eq!(costs("# #\n# #\n"), "1 0 1/1 0 1");
}

#[test]
fn spaces_after_a_dotted_map_are_cells_but_get_a_warning() {
    let map = read(&MapReader::new(), ".# \n#. \n");
    assert_eq!(show(&map), "0 1 0/1 0 0");
    assert_eq!(map.warnings(), ["every row ends in a space, and a space is a cell"]);
}

#[test]
fn spaces_between_all_cells_get_a_warning() {
    let warnings = |content| read(&MapReader::new(), content).warnings().concat();
    assert!(warnings("S # .\n# # #\n. # G\n").contains("every other column is spaces"));
    assert_eq!(warnings("S # .\n#####\n. # G\n"), "");
}

#[test]
fn a_row_that_may_number_the_columns_gets_a_warning() {
    let warnings = |content| read(&MapReader::new(), content).warnings().concat();
    assert!(warnings("0,1,2\n0,1,0\n").contains("numbers the columns"));
    assert_eq!(warnings("0,1,3\n0,1,0\n"), "");
}

#[test]
fn json_on_one_line_has_no_limit_but_one_value_has() {
    let row = format!("[0,1],{}", " ".repeat(1 << 20));
    let map = read(&MapReader::new(), format!("My map\n[{}[1,0]]", row.repeat(65)));
    assert_eq!(map.grid().shape(), [66, 2]);

    let endless = Input::bytes("map", format!("[\"{}", "0".repeat(65 << 20)));
    assert_eq!(MapReader::new().read(endless).unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn markers_are_found_in_reading_order_but_not_in_moving_ai_terrain() {
    let map = read(&MapReader::new(), "S.E\nG#S\n");
    assert_eq!(map.starts(), [(0, 0), (1, 2)].map(Cell::from));
    assert_eq!(map.goals(), [(0, 2), (1, 0)].map(Cell::from));

    let map = read(&MapReader::new(), "type octile\nheight 1\nwidth 2\nmap\nSG\n");
    assert!(map.starts().is_empty() && map.goals().is_empty());
}

#[test]
fn a_skipped_title_is_named() {
    let map = read(&MapReader::new(), "My maze\n.#\n..\n");
    assert!(map.warnings().iter().any(|note| note.contains("My maze")));
}

#[test]
fn json_may_have_layers() {
    let map = read(&MapReader::new(), "[[[0,1,2]],[[3,4,5]]]");
    assert_eq!((map.grid().shape(), show(&map).as_str()), (&[2, 1, 3][..], "0 1 2/3 4 5"));
}

#[test]
fn bad_text_is_refused_with_its_place_and_cause() {
    assert_refused(&[
        ("", ": the map is empty"),
        ("\n \n\n", ": the map is empty"),
        ("[]", ": the map is empty"),
        ("[[],[]]", ": the map is empty"),
        ("010\n01\n010\n", ":2: the map is ragged"),
        ("0 1 0\n0 1\n", ":2: the map is ragged"),
        ("S..#\n..#\n..G\n", ":2:4: the map is ragged"),
        ("# #\n\n# #\n", ":2:1: the map is ragged"),
        ("0,1,0\n0,,1\n", ":2:3: this cell is empty"),
        ("0,,1\n0,1,0\n", ":1:3: this cell is empty"),
        (",0,1\n0,0,1\n1,1,0\n", ":1:1: this cell is empty"),
        ("..\n.~\n", ":2:2: unknown character '~'"),
        ("010\n0x0\n", ":2:2: unknown character 'x'"),
        ("0 x 1\n0 0 0\n", ":1:3: unknown character 'x'"),
        ("0,1,0\n0,#DIV/0!,1\n", ":2:3: '#DIV/0!' is not a number"),
        ("0 oops 1\n0 0 0\n", ":1:3: "),
        ("0 1 0\n0 -1 0\n", ":2:3: the cost -1 is negative"),
        ("0 1e-9 0\n", ":1:3: the cost 1e-9 is not a whole number"),
        ("0 nan 0\n", ":1:3: NaN or null is not a cost"),
        ("0 4294967296 0\n", ":1:3: the cost 4294967296 is above the largest"),
        ("3 3\n01\n10\n", ":1: as a size, 3 x 3 fits the map neither way round"),
        ("3 3\n..\n#.\n", ":1: as a size"),
        ("100000 100000\n01\n10\n", ":1: as a size"),
        ("100000 100000\n0 1\n1 0\n", ":1: as a size"),
        ("100000 100000\n", ":1: as a size"),
        ("[[0,1],\n [1]]", ":2:"),
        ("[[0,1],2]", ":1:"),
        ("[[0,[1]]]", ":1:"),
        ("[[0,1],[1,0]", ":1:12: bad JSON"),
        ("[[0]] [[1]]", ":1:7: bad JSON"),
        ("[0,1]", ": this is one list"),
        ("{\"grid\": [[0]]}", ":1:"),
        (&"[".repeat(100_000), ":1:"),
        ("type octile\nheight 3\nwidth 2\nmap\n..\n", ": the file is truncated"),
        ("type octile\nheight 1\nwidth 2\nmap\n..\n..\n", ":6: this row is past"),
        ("type octile\nheight 1\nwidth 2\nmap\n...\n", ":5: the map is ragged"),
        ("type octile\nheight x\nwidth 2\nmap\n", ":2: "),
        ("GIF89a\0\0", ": GIF is not a supported map format"),
    ]);
}

#[test]
fn an_unknown_character_suggests_its_key() {
    let error = refusal(&MapReader::new(), "S~G\n");
    assert!(error.hint(Audience::Command).unwrap().contains("--cost '~=1'"));
    assert!(error.hint(Audience::Python).unwrap().contains("costs={'~': 1}"));
}

#[test]
fn the_size_limit_is_exact() {
    for content in [
        "011\n100\n",
        ".##\n#..\n",
        "[[0,1,1],[1,0,0]]",
        "type x\nheight 2\nwidth 3\nmap\n...\n...\n",
    ] {
        assert_eq!(read(&MapReader::new().max_cells(6), content).grid().len(), 6);
        assert_eq!(refusal(&MapReader::new().max_cells(5), content).kind(), ErrorKind::Limit);
    }
}

fn matrices(largest: u32) -> impl Strategy<Value = Vec<Vec<u32>>> {
    (1..9_usize).prop_flat_map(move |cols| {
        prop::collection::vec(prop::collection::vec(0..=largest, cols), 1..9)
    })
}

fn join(
    matrix: &[Vec<u32>],
    cell: impl Fn(u32) -> String,
    between_cells: &str,
    between_rows: &str,
) -> String {
    let row =
        |row: &Vec<u32>| row.iter().map(|&cost| cell(cost)).collect::<Vec<_>>().join(between_cells);
    matrix.iter().map(row).collect::<Vec<_>>().join(between_rows)
}

proptest! {
    #[test]
    fn any_digits_are_read_back(
        matrix in prop_oneof![matrices(1), matrices(9)],
        separator in prop::sample::select(&["", " ", ",", ";", "\t", ", "][..]),
        size in 0..3,
    ) {
        let (rows, cols) = (matrix.len(), matrix[0].len());
        let size_line = [String::new(), format!("{rows} {cols}\n"), format!("{cols} {rows}\n")];
        let content = size_line[size as usize].clone() + &join(&matrix, |cost| cost.to_string(), separator, "\n");
        let map = read(&MapReader::new(), &content);
        let was_ambiguous = size == 0 && cols == 2 && !map.warnings().is_empty();
        prop_assume!(!was_ambiguous);
        prop_assert_eq!(show(&map), join(&matrix, |cost| cost.to_string(), " ", "/"), "{:?}", content);
    }

    #[test]
    fn any_drawing_is_read_back(matrix in matrices(4), with_size: bool) {
        let size_line = if with_size { format!("{} {}\n", matrix.len(), matrix[0].len()) } else { String::new() };
        let drawing = join(&matrix, |kind| ["#", ".", " ", "S", "G"][kind as usize].into(), "", "\n");
        prop_assume!(!drawing.trim().is_empty());
        let expected = join(&matrix, |kind| u32::from(kind == 0).to_string(), " ", "/");
        prop_assert_eq!(costs(size_line + &drawing), expected, "{:?}", drawing);
    }
}

#[test]
fn a_blank_row_cannot_vouch_for_the_ragged_rows_after_it() {
    // The first row and the blank one are two cells wide, and most rows four.
    assert_refused(&[("S.\n  \n. .#\n. .G\n", ":3:3: the map is ragged")]);
}

#[test]
fn truth_values_are_one_and_zero() {
    for content in [
        "True,False\nFalse,True\n",
        "0,1\nTrue,False\nFalse,True\n",
        "\"V1\" \"V2\"\nTRUE FALSE\nFALSE TRUE\n",
        "The true walls\ntrue;false\nfalse;true",
    ] {
        assert_eq!(show(&read(&MapReader::new(), content)), "1 0/0 1");
    }
    assert_eq!(show(&read(&MapReader::new(), "True\nFalse\n")), "1/0");
    assert_refused(&[
        ("True,Flase\nTrue,True\nTrue,True\n", ":1:6: "),
        ("True,True,x1\nTrue,True,x2\n", ":1:11: "),
    ]);
}

#[test]
fn formats_that_are_not_read_are_named() {
    assert_refused(&[
        ("<?xml version=\"1.0\"?>\n<map version=\"1.10\" width=\"2\">", ": Tiled's .tmx is not"),
        ("{ \"compressionlevel\":-1,\n \"layers\":[", ": Tiled's JSON is not"),
        ("<VRTDataset rasterXSize=\"2\">", ": GDAL's .vrt is not"),
        ("DSAA\n2 2\n0 1\n0 1\n0 1\n0 1\n1 0\n", ": Surfer's grid is not"),
    ]);
}
