use bfs01_io::{Input, PairStream, Pairs, Result, number};

fn pairs(content: &str) -> Pairs {
    Pairs::read(Input::bytes("pairs", content)).unwrap()
}

fn names(content: &str) -> Result<Vec<String>> {
    let pairs = pairs(content).resolve(|name| Ok(name.replace(", ", ",")))?;
    Ok(pairs.into_iter().flat_map(<[_; 2]>::from).collect())
}

#[test]
fn cells_in_every_layout() {
    for line in ["0,1 2,3", "0,1;2,3", "0,1\t2,3", "\"0,1\",\"2,3\"", "0,1,2,3", "0 1 2 3"] {
        assert_eq!(names(line).unwrap(), ["0,1", "2,3"], "{line}");
    }
    assert_eq!(names("0,1,2 3,4,5").unwrap(), ["0,1,2", "3,4,5"]);
}

#[test]
fn names_with_blanks() {
    for line in ["\"New York\" Boston", "New York,Boston", "New York\tBoston"] {
        assert_eq!(names(line).unwrap(), ["New York", "Boston"], "{line}");
    }
}

#[test]
fn titles_headers_and_comments_are_passed_over() {
    let file = pairs("Trips of May\n\nSource;Target\n1;2\n# later\n;\n3;4;\n");
    assert_eq!(file.resolve(number::integer).unwrap(), [(1, 2), (3, 4)]);
    assert_eq!(file.warnings(), ["skipped the title on line 1: 'Trips of May'"]);
}

#[test]
fn a_header_picks_its_columns() {
    let file = pairs("trip,to,from,note\nfirst,2,1,\nsecond,4,3,late\n");
    assert_eq!(file.resolve(number::integer).unwrap(), [(1, 2), (3, 4)]);
}

#[test]
fn nothing_that_could_be_a_query_is_dropped_or_bent() {
    for content in ["1,2\n#DIV/0!,3\n", "1 2\n5 0 17 0\n", "1 2\nfrom to\n"] {
        assert_eq!(pairs(content).resolve(number::integer).unwrap_err().line(), Some(2));
    }
}

#[test]
fn nodes_may_look_like_a_header_or_a_comment() {
    assert_eq!(names("start end\n#a #b").unwrap(), ["start", "end", "#a", "#b"]);
}

#[test]
fn a_bad_line_is_an_error_even_at_the_top() {
    assert_eq!(names("1 2 3\n4 5\n").unwrap_err().line(), Some(1));
    let error = pairs("1 2\n3 x\n").resolve(number::integer).unwrap_err();
    assert_eq!(error.to_string(), "pairs:2:3: 'x' is not a number");
}

#[test]
fn a_header_may_name_the_coordinates_of_cells_in_their_order() {
    let under = |header: &str| {
        let file = pairs(&format!("{header}\n0,1,2,3\n"));
        file.resolve(|cell| Ok(cell.to_owned()))
    };
    for header in ["from_row,from_col,to_row,to_col", "Row 1,Column 1,Row 2,Column 2"] {
        assert_eq!(under(header).unwrap(), [("0, 1".into(), "2, 3".into())], "{header}");
    }
    for header in ["x1,y1,x2,y2", "col1,row1,col2,row2", "to_row,to_col,from_row,from_col"] {
        assert_eq!(under(header).unwrap_err().line(), Some(1), "{header}");
    }
}

#[test]
fn named_columns_may_have_others_beside_them() {
    let numbered = |text: &str| {
        text.split(", ").try_for_each(|part| number::integer(part).map(drop))?;
        Ok(text.replace(", ", ","))
    };
    for (content, from, to) in [
        ("id,from_row,from_col,to_row,to_col,color\n9,0,1,2,3,red\n", "0,1", "2,3"),
        (",row1,col1,protocol,row2,col2\n9,0,1,8,2,3\n", "0,1", "2,3"),
        ("id,layer1,row1,col1,layer2,row2,col2\n9,0,1,2,3,4,5\n", "0,1,2", "3,4,5"),
        ("id from to cost\n9 1 2 8\n", "1", "2"),
        ("from,to,id,cost\n1,2,9,8\n", "1", "2"),
        ("Trips from A to B\nid from to\n9 1 2\n", "1", "2"),
    ] {
        let found = pairs(content).resolve(numbered).unwrap();
        assert_eq!(found, [(from.into(), to.into())], "{content:?}");
    }
}

#[test]
fn joined_files_each_bring_their_header() {
    let file = pairs("\u{feff}from,to\n1,2\n\u{feff}to,from\n4,3\n");
    assert_eq!(file.resolve(number::integer).unwrap(), [(1, 2), (3, 4)]);
    let unlike = pairs("from,to\n1,2\nstart,end\n");
    assert_eq!(unlike.resolve(number::integer).unwrap_err().line(), Some(3));
}

#[test]
fn a_scenario_gives_rows_and_columns_of_its_own_map() {
    let scenario =
        "version 1\n0\tmy maps/a.map\t9\t7\t1\t2\t3\t4\t2.83\nversion 1.0\n0 a 9 7 8 6 0 0 9\n";
    let cell = |text: &str| {
        let (row, col) = text.split_once(", ").ok_or_else(|| bfs01_io::Error::new("no cell"))?;
        Ok((number::integer(row)?, number::integer(col)?))
    };
    let found = pairs(scenario).for_shape(&[7, 9]).resolve(cell).unwrap();
    assert_eq!(found, [((2, 1), (4, 3)), ((6, 8), (0, 0))]);
    let error = pairs(scenario).for_shape(&[9, 7]).resolve(cell).unwrap_err();
    assert!(
        error.to_string().starts_with("pairs:2:17: the scenario is for another map"),
        "{error}"
    );
    assert_eq!(pairs("version 1\n0 a 9 7 8 6\n").resolve(cell).unwrap_err().line(), Some(2));
    assert_eq!(names("version 1").unwrap(), ["version", "1"]);
}

#[test]
fn a_stream_goes_on_after_any_bad_line() {
    let long = "7".repeat(3 << 20);
    let lines: [&[u8]; 8] =
        [b"\xef\xbb\xbf1 2\r", b"1 \xff", long.as_bytes(), b"", b"# a", b"3,4", b"\"5", b"6;7"];
    let content = lines.join(&b'\n');
    assert_eq!(streamed(&content), [Ok((1, 2)), Err(2), Err(3), Ok((3, 4)), Err(7), Ok((6, 7))]);
    assert_eq!(streamed(b"id,to,from\nx,2,1\n3 4\n"), [Ok((1, 2)), Err(3)]);
}

/// Each query, or the line of its error.
fn streamed(content: &[u8]) -> Vec<Result<(i64, i64), u64>> {
    let mut stream = PairStream::new(content);
    let all = std::iter::from_fn(|| stream.next_pair(number::integer, number::integer).unwrap());
    all.map(|pair| pair.map_err(|error| error.line().unwrap())).collect()
}
