use std::io::Read;

use proptest::prelude::*;

use super::Separator::{Bar, Blanks, Comma, Semicolon, Tab};
use super::*;
use crate::{ErrorKind, Input};

fn text(bytes: impl Into<Vec<u8>>) -> Text {
    Text::new(Input::bytes("test", bytes).open().unwrap()).unwrap()
}

fn lines(bytes: impl Into<Vec<u8>>) -> Result<Vec<String>> {
    let (mut text, mut lines) = (text(bytes), Vec::new());
    while let Some(line) = text.next_line()? {
        assert_eq!(line.number, lines.len() as u64 + 1);
        lines.push(line.text.to_owned());
    }
    Ok(lines)
}

fn fields(text: &str, separator: Separator) -> Result<Vec<String>> {
    let fields = Line { number: 1, text }.fields(separator);
    fields.map(|field| Ok(field?.text.into_owned())).collect()
}

#[test]
fn every_encoding_reads_alike() {
    let clean = "a Zürich\n\n b €\n";
    let marked = format!("\u{feff}{clean}");
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let forms: [Vec<u8>; 6] = [
        marked.clone().into(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16(clean, u16::to_le_bytes),
        utf16(clean, u16::to_be_bytes),
        b"a Z\xfcrich\n\n b \x80\n".into(),
    ];
    for form in forms {
        assert_eq!(lines(form).unwrap(), ["a Zürich", "", " b €"]);
    }
}

#[test]
fn the_encoding_is_chosen_by_the_first_accent_however_late() {
    let padding = "ascii\n".repeat(100_000);
    for accent in [&b"\xe9"[..], "é".as_bytes()] {
        let all = lines([padding.as_bytes(), accent].concat()).unwrap();
        assert_eq!(all.last().unwrap(), "é");
    }
}

#[test]
fn faults_in_the_bytes_name_their_line() {
    let mixed = lines(*b"\xc3\xa9\nb\n\xe9 c\n").unwrap_err();
    assert!(mixed.to_string().starts_with("line 3: the file starts as UTF-8"));
    let binary = lines("abc\r\nb\0").unwrap_err();
    assert!(binary.to_string().starts_with("line 2: a NUL byte"));
}

#[test]
fn a_line_past_the_limit_is_refused() {
    let mut text = text("1234\n12345\n");
    text.set_max_line(4);
    assert_eq!(text.next_line().unwrap().unwrap().text, "1234");
    let error = text.next_line().unwrap_err();
    assert_eq!((error.kind(), error.line()), (ErrorKind::Limit, Some(2)));
}

#[test]
fn a_title_is_skipped_and_noted_only_if_data_follows() {
    let mut titled = text("My maze,,\n\n010\n");
    titled.skip_title(|line| line.starts_with('0')).unwrap();
    assert_eq!(titled.next_line().unwrap().unwrap().number, 3);
    assert_eq!(titled.notes(), ["skipped the title on line 1: 'My maze'"]);

    let mut prose = text("one\ntwo\n");
    prose.skip_title(|_| false).unwrap();
    assert_eq!(prose.next_line().unwrap().unwrap().text, "one");
}

#[test]
fn fields_lose_their_quotes_and_padding() {
    let row = fields(r#" a , "b, ""c""" ,,5" disk,,"#, Comma).unwrap();
    assert_eq!(row, ["a", "b, \"c\"", "", "5\" disk"]);
    assert_eq!(fields(" a \t\"b c\"  d ", Blanks).unwrap(), ["a", "b c", "d"]);
    assert_eq!(fields("\ta b\t\tc\t", Tab).unwrap(), ["", "a b", "", "c"]);
}

#[test]
fn bad_quotes_name_their_column() {
    let open = fields("é,\"b,c", Comma).unwrap_err();
    assert_eq!(open.to_string(), "line 1, column 3: this quote is never closed");
    assert_eq!(fields("\"a\"b c", Blanks).unwrap_err().column(), Some(1));
}

#[test]
fn separators_are_told_apart() {
    for (sample, expected) in [
        ("a b\nb c", Blanks),
        ("New York,Boston\nBoston,Salem", Comma),
        ("a, b, 1\nb, c, 0", Comma),
        ("a;b;1,0\nb;c;0,0", Semicolon),
        ("a b 1,0\nb c 0,0", Blanks),
        ("1,2,2020-01-01 10:00", Comma),
        ("a,b,x;y\nb,c,z", Comma),
        ("\"a,b\" c\nc \"d,e\"", Blanks),
        ("Paris, Texas\tAustin", Tab),
        ("a\tb\nb c\nc\td", Blanks),
        ("a|b", Bar),
    ] {
        assert_eq!(Separator::detect(sample.lines()), expected, "{sample:?}");
    }
}

proptest! {
    /// The padding moves the text across the edge between two pieces of the stream.
    #[test]
    fn line_ends_become_newlines(content in "[aé\r\n]{0,12}", shift in 0..16usize) {
        let content = "x".repeat((128 << 10) - 12 + shift) + &content;
        let expected = content.replace("\r\n", "\n").replace('\r', "\n");
        let mut read = String::new();
        text(content.as_str()).read_to_string(&mut read).unwrap();
        prop_assert!(read == expected);
        prop_assert!(lines(content).unwrap().iter().eq(expected.lines()));
    }
}
