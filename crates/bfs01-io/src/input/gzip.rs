//! Undoes gzip, within a limit on how far it may expand.

use std::io::{self, Chain, Cursor, Read};

use flate2::read::MultiGzDecoder;

use super::source::Source;
use crate::Error;
use crate::Setting::Named;
use crate::message::message;

pub(super) const MAGIC: [u8; 2] = [0x1f, 0x8b];

/// Any stream may expand this far, however well it is compressed.
const ALWAYS_ALLOWED: u64 = 256 << 20;
/// Real edge lists shrink 3 to 10 times; deflate's utmost is about 1000.
const MAX_RATIO: u64 = 200;

pub(super) struct Gunzip {
    decoder: MultiGzDecoder<Chain<Cursor<Vec<u8>>, Source>>,
    unzipped: u64,
    limit: Option<u64>,
}

impl Gunzip {
    /// `head` is what was already taken from `source`.
    pub(super) fn new(head: Vec<u8>, source: Source, limit: Option<u64>) -> Self {
        Self { decoder: MultiGzDecoder::new(Cursor::new(head).chain(source)), unzipped: 0, limit }
    }

    pub(super) fn source(&self) -> &Source {
        self.decoder.get_ref().get_ref().1
    }

    fn limit(&self) -> u64 {
        let stored = self.source().progress().done();
        self.limit.unwrap_or(ALWAYS_ALLOWED.max(stored.saturating_mul(MAX_RATIO)))
    }
}

impl Read for Gunzip {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.decoder.read(buffer).map_err(explain)?;
        self.unzipped += count as u64;
        let limit = self.limit();
        if self.unzipped > limit {
            let cause = format!("the gzip stream expands to more than {limit} bytes");
            let error = Error::limit(cause)
                .with_remedy(message!("if that is as it should be, raise ", Named("max_unzipped")));
            return Err(error.into());
        }
        Ok(count)
    }
}

fn explain(error: io::Error) -> io::Error {
    match error.kind() {
        io::ErrorKind::UnexpectedEof => Error::new("the gzip stream is cut short")
            .with_hint("the file is incomplete; copy or download it again")
            .into(),
        io::ErrorKind::InvalidInput | io::ErrorKind::InvalidData => {
            Error::new(format!("the gzip stream is damaged: {error}")).into()
        }
        _ => error,
    }
}
