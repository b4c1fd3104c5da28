use std::io::Write;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use bfs01_io::{Audience, ErrorKind, Input, Pairs, Result, number};
use flate2::{Compression, write::GzEncoder};

pub fn gzip(content: &str) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(content.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

fn read(input: Input) -> Result<Vec<(i64, i64)>> {
    Pairs::read(input)?.resolve(number::integer)
}

#[test]
fn every_member_of_a_gzip_file_is_read() {
    let members = [gzip("1 2\n"), gzip("3 4\n")].concat();
    assert_eq!(read(Input::bytes("z", members)).unwrap(), [(1, 2), (3, 4)]);
}

#[test]
fn gzip_cut_anywhere_is_an_error() {
    let whole = gzip("1 2\n3 4\n5 6\n");
    for length in 2..whole.len() {
        let error = read(Input::bytes("z", &whole[..length])).unwrap_err();
        assert_eq!(error.cause(), "the gzip stream is cut short", "at {length}");
    }
}

#[test]
fn a_wrong_checksum_is_an_error() {
    let mut zipped = gzip("1 2\n");
    let checksum = zipped.len() - 8;
    zipped[checksum] ^= 1;
    let error = read(Input::bytes("z", zipped)).unwrap_err();
    assert!(error.cause().contains("damaged"), "{error}");
}

#[test]
fn gzip_may_expand_up_to_the_limit() {
    let input = |limit| Input::bytes("z", gzip(&"1 2\n".repeat(1000))).max_unzipped(limit);
    assert_eq!(read(input(4000)).unwrap().len(), 1000);
    let error = read(input(3999)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit);
    assert!(error.hint(Audience::Command).unwrap().contains("--max-unzipped"));
    assert!(error.hint(Audience::Python).unwrap().contains("max_unzipped="));
}

#[test]
fn progress_reaches_the_size_and_cancelling_stops_short_of_it() {
    let content = "1 2\n".repeat(100_000);
    let done = Arc::new(AtomicU64::new(0));
    let watched = || {
        let done = done.clone();
        Input::bytes("big", content.as_str()).on_progress(move |progress| {
            assert_eq!(progress.total(), Some(400_000));
            done.store(progress.done(), Relaxed);
        })
    };
    Pairs::read(watched()).unwrap();
    assert_eq!(done.swap(0, Relaxed), 400_000);

    let seen = done.clone();
    let error = read(watched().cancel_when(move || seen.load(Relaxed) > 1000)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Cancelled);
    assert!(done.load(Relaxed) < 400_000);
}

#[test]
fn a_missing_file_is_named() {
    let error = read(Input::path("no/such/file")).unwrap_err();
    assert_eq!(error.file(), Some("no/such/file"));
    assert_eq!(error.io_error().unwrap().kind(), std::io::ErrorKind::NotFound);
}
