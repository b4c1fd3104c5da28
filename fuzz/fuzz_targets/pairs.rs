//! Files of queries, and with them gzip and the decoding of text.

#![no_main]

use bfs01_io::{Input, PairStream, Pairs, number, read_ends};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let input = || Input::bytes("fuzz", bytes).max_unzipped(1 << 20);
    let mut errors = Vec::from_iter(read_ends(input()).err());
    match Pairs::read(input()) {
        Ok(pairs) => errors.extend(pairs.resolve(number::integer).err()),
        Err(error) => errors.push(error),
    }
    assert!(errors.iter().all(|error| error.file() == Some("fuzz")));

    let mut stream = PairStream::new(bytes).for_shape(&[4, 4]);
    while let Some(pair) = stream.next_pair(number::integer, number::integer).unwrap() {
        assert!(pair.err().is_none_or(|error| error.line() == Some(stream.line())));
    }
});
